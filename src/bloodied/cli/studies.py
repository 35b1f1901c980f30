"""The designer's commands: review and sweep."""

from typing import Annotated

import typer

from bloodied.cli.common import AsCsv, AsJson, AsMarkdown, GameName, Sets, one_format, options_from
from bloodied.cli.lab import ManyRules, with_options
from bloodied.cli.output import write_file
from bloodied.cli.reporting import (
    Allow,
    Error,
    Foes,
    FoesPlay,
    Html,
    LabSeed,
    Party,
    Plot,
    Runs,
    ScenarioFile,
    TacticSets,
    Then,
    Workers,
    check_plot,
    check_writable,
    progress_bar,
    publish,
    scenario_of,
    tactics_from,
)

Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]


def review(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="A system, a house-rule .toml file or a .py file.")],
    against: Annotated[str | None, typer.Option(metavar="RULES", help="Left out: what RULES departs from.")] = None,
    game: GameName = None,
    sets: Sets = None,
    levels: Annotated[
        str | None, typer.Option(metavar="LIST", help="Such as 1..5 or 1,5,10. Left out: all, or that of --party.")
    ] = None,
    party: Party = None,
    foes: Annotated[
        str | None, typer.Option(metavar="FILE", help='Draw encounters from this file or folder, or from "library".')
    ] = None,
    encounters: Annotated[
        int | None, typer.Option(metavar="N", help="How many are drawn for each level. Left out: as many as it needs.")
    ] = None,
    difficulty: Annotated[int, typer.Option(metavar="N", help="How much harder each fight is, in steps of CR.")] = 0,
    options: Annotated[bool, typer.Option(help="Also try each of its options.")] = True,
    tactics: TacticSets = None,
    foes_play: FoesPlay = None,
    runs: Annotated[int, typer.Option(metavar="N", help="Runs of each fight; low levels get more.")] = 60,
    seed: LabSeed = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    html: Html = None,
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """What a system does to play, levels 1 to 20, beside another."""
    from bloodied import lab
    from bloodied.lab.studies.sweep import parse_values
    from bloodied.systems import load_rules
    from bloodied.table.language.words import whole

    form = one_format(json=as_json, markdown=as_markdown)
    check_writable(html)
    with lab.executor_for(workers, scheduler) as executor, progress_bar("Reviewing") as progress:
        result = lab.review(
            load_rules(rules, options_from(sets), game=game),
            against,
            game=game,
            levels=[whole(level, "A level", 1, 20) for level in parse_values(levels)] if levels else None,
            party=party,
            foes=foes,
            encounters=encounters,
            runs=runs,
            seed=seed,
            difficulty=difficulty,
            tactics=tactics_from(tactics, foes_play),
            options=options,
            executor=executor,
            progress=progress,
        )
    publish(result, html, form)


def sweep(
    vary: Annotated[
        list[str],
        typer.Option(metavar="NAME=VALUES", help="An option, tactic, creature or level: ogre=1..4. Repeat it."),
    ],
    file: ScenarioFile = None,
    party: Party = None,
    foes: Foes = None,
    then: Then = "rest 1h",
    rules: ManyRules = None,
    game: GameName = None,
    sets: Sets = None,
    tactics: TacticSets = None,
    foes_play: FoesPlay = None,
    allow: Allow = None,
    runs: Runs = None,
    error: Error = 0.005,
    seed: LabSeed = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
    plot: Plot = None,
    html: Html = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """One scenario over a grid of options or creature counts."""
    from bloodied import lab
    from bloodied.core.tabular import to_csv
    from bloodied.lab.scenario.settling import settled
    from bloodied.lab.studies.sweep import parse_values

    form = one_format(json=as_json, csv=as_csv)
    check_writable(html)
    check_plot(plot)
    scenario = scenario_of(file, party, foes, then, tactics_from(tactics, foes_play), rules or [], game, allow)
    systems = with_options(settled(scenario, rules or [], game)[1], options_from(sets))
    if len(options_from(vary)) < len(vary):
        raise typer.BadParameter("each thing can be varied only once")
    grid = {name: parse_values(values) for name, values in options_from(vary).items()}
    with lab.executor_for(workers, scheduler) as executor, progress_bar("Sweeping") as progress:
        result = lab.sweep(
            scenario, systems, grid, runs=runs, error=error, seed=seed, executor=executor, progress=progress
        )
    if as_csv:
        print(to_csv(result.rows()), end="")
    if plot:
        write_file(plot, result.chart().svg())
    publish(result, html, form)
