"""The reports of `odds`, `simulate` and `compare`, for people."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

from bloodied.combat.contract.options import settings, spelled
from bloodied.core.clock import span_words
from bloodied.lab.estimates import Estimate, exact
from bloodied.lab.figures import DuelFigures
from bloodied.lab.figures import Figures as Simulation
from bloodied.lab.reports.document import Block, Bullets, Chart, Document, Grid, Heading, Panel, Paragraph
from bloodied.lab.scenario.combatants import UNARMED
from bloodied.lab.scenario.day import MAX_ROUNDS, Member, Scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import Rules

Figure = Callable[[Simulation], Estimate | None]


def side_words(members: Sequence[Member]) -> str:
    names = Counter(member.sheet.name for member in members)
    words = [f"{number} × {name}" if number > 1 else name for name, number in names.items()]
    return ", ".join(words if len(words) <= 6 else [*words[:5], f"and {len(words) - 5} more"])


def scenario_title(scenario: Scenario) -> str:
    foes = (
        side_words(scenario.fights[0].foes)
        if len(scenario.fights) == 1
        else f"the foes of {len(scenario.fights)} fights"
    )
    return f"{side_words(scenario.party)} against {foes}"


def assumptions(tactics: Tactics, rules: Sequence[Rules], not_modelled: Mapping[str, Sequence[str]]) -> Iterator[str]:
    yield "Tactics: " + ", ".join(f"{each.name}={spelled(each.value)}" for each in settings(tactics))
    for each in rules:
        shown = [
            setting for setting in settings(each.system.options) if setting.choices or setting.value != setting.default
        ]
        yield f"Options of {each.house or each.name}: " + (
            ", ".join(f"{s.name}={spelled(s.value)}" for s in shown) or "none"
        )
    yield "Not modelled for anyone: movement, range, flanking, morale, and magic other than cures and damage"
    yield from (f"Not modelled for {name}: {', '.join(abilities)}" for name, abilities in not_modelled.items())


def unarmed_warning(not_modelled: Mapping[str, Sequence[str]]) -> Iterator[Block]:
    if unarmed := [name for name, abilities in not_modelled.items() if UNARMED in abilities]:
        yield Paragraph(f"Warning: with no attack on the sheet, these never strike back: {', '.join(unarmed)}.")


def wounds_note(scenario: Scenario, rules: Sequence[Rules]) -> Iterator[str]:
    wounded = [
        member.wounds
        for side in (scenario.party, *(f.foes for f in scenario.fights))
        for member in side
        if member.wounds
    ]
    if wounded:
        yield "Creatures from the campaign start with their present wounds, and with all their spells and cures"
    if wounded and any(each.name != wounded[0].rules.name for each in rules):
        yield f"Under rules other than {wounded[0].rules.name}, each starts as near to dropping as it is now"


def simulation_report(results: Sequence[Simulation]) -> Document:
    scenario, rules = results[0].scenario, [result.rules for result in results]
    left_out = {name: abilities for result in results for name, abilities in result.not_modelled.items()}
    blocks: list[Block] = [
        *unarmed_warning(left_out),
        Paragraph("Every figure is sampled, and its 95% interval follows it in brackets."),
        *_outcome(results),
        *_characters(results),
        *_length(results),
        Heading("What this assumes"),
        Bullets([*wounds_note(scenario, rules), *assumptions(scenario.tactics, rules, left_out)]),
        Bullets([_provenance(result) for result in results]),
    ]
    return Document(scenario_title(scenario), blocks)


def _provenance(result: Simulation) -> str:
    death = (
        f"Someone dies in run {result.death_run}: give simulate these same settings and --replay {result.death_run}"
        if result.death_run
        else "Nobody died"
    )
    return f"{result.rules.label}: {result.runs:,} runs from seed {result.seed}. {death}."


def _grid(corner: str, results: Sequence[Simulation], figures: Mapping[str, Figure]) -> Grid:
    rows = [[corner, *(result.rules.label for result in results)]]
    rows += [[name, *(str(figure(result) or "–") for result in results)] for name, figure in figures.items()]
    return Grid(rows[0], rows[1:])


def _outcome(results: Sequence[Simulation]) -> Iterator[Block]:
    figures: dict[str, Figure] = {
        "Party wins": lambda result: result.win,
        "Party is wiped out": lambda result: result.wipe,
        f"Draw after {MAX_ROUNDS} rounds": lambda result: result.draw if result.draw.value else None,
        "Someone dies": lambda result: result.any_death,
        "Rounds": lambda result: result.rounds,
        "Cures cast": lambda result: result.cures_spent if result.cures_spent.value else None,
        **{
            f"{name.replace('_', ' ').capitalize()} spent": _spent(name)
            for name in (r.reserve for r in results)
            if name
        },
        "Days until fit, after a win": lambda result: result.days_to_fit,
        "Never fit by rest alone": lambda result: result.never_fit if result.never_fit.value else None,
    }
    figures = {name: figure for name, figure in figures.items() if any(map(figure, results))}
    labels = [result.rules.label for result in results]
    if len(results) > 1:
        charted = ("Party wins", "Someone dies", "Days until fit, after a win")
        panels = [Panel(name, labels, {"": list(map(figures[name], results))}) for name in charted if name in figures]
        yield Chart("The outcome under each system. The thin lines are 95% intervals.", "bars", panels)
    yield _grid("Outcome", results, figures)
    if results[0].by_targeting:
        yield Heading("Targeting matters")
        yield Paragraph(" ".join(map(_range_words, results)))
        yield _grid("Someone dies, if all attack", results, {words: _targeted(name) for name, words in TARGETS.items()})


TARGETS = {"focus": "the first foe standing", "random": "a foe at random", "weakest": "the weakest foe"}


def _spent(reserve: str) -> Figure:
    return lambda result: result.surges_spent if result.reserve == reserve else None


def _targeted(targeting: str) -> Figure:
    return lambda result: result.by_targeting[targeting]


def _range_words(result: Simulation) -> str:
    least, *_, most = sorted(result.by_targeting.values())
    return f"Under {result.rules.label}, the chance of a death runs from {least.figure()} to {most.figure()}."


def _characters(results: Sequence[Simulation]) -> Iterator[Block]:
    names = [fate.name for fate in results[0].characters]
    yield Heading("Each character")
    panels = [
        Panel(
            title,
            names[:12],
            {result.rules.label: [getattr(fate, field) for fate in result.characters[:12]] for result in results},
        )
        for title, field in (("Drops", "drop"), ("Dies", "death"))
    ]
    yield Chart("Each character's chance to drop and to die, with 95% intervals.", "bars", panels)
    rows = [
        [f"{name} {verb}", *(str(getattr(result.characters[number], field)) for result in results)]
        for number, name in enumerate(names)
        for verb, field in (("drops", "drop"), ("dies", "death"), ("is poisoned", "poisoned"))
        if field != "poisoned" or any(result.characters[number].poisoned.value for result in results)
    ]
    yield Grid(["Character", *(result.rules.label for result in results)], rows)


def _length(results: Sequence[Simulation]) -> Iterator[Block]:
    fights, labels = results[0].scenario.fights, [result.rules.label for result in results]
    if len(fights) > 1:
        yield Heading("Fight by fight")
        gaps = [f", then {fight.then} {span_words(fight.seconds)}" if fight.seconds else "" for fight in fights]
        yield Bullets(
            [
                f"Fight {n}: {side_words(fight.foes)}{gap}"
                for n, (fight, gap) in enumerate(zip(fights, gaps, strict=True), 1)
            ]
        )
        rows = [
            [
                f"Fight {n + 1} {what}",
                *(str(getattr(r.fights[n], field)) if r.fights[n].reached.value else "–" for r in results),
            ]
            for n in range(len(fights))
            for what, field in (("won, if reached", "win"), ("rounds", "rounds"))
        ]
        yield Grid(["Fight", *labels], rows)
    panels = [_spread("How long a fight lasts", "rounds", {r.rules.label: r.rounds_spread for r in results})]
    if all(result.days_to_fit for result in results):
        panels.append(
            _spread("Rest needed after a win", "days, rounded up", {r.rules.label: r.days_spread for r in results})
        )
    yield Chart("The spread of rounds and of days of rest. The bands are 95% intervals.", "lines", panels)


def _spread(title: str, axis: str, series: Mapping[str, Sequence[Estimate]]) -> Panel:
    bins = len(next(iter(series.values())))
    last = max((at for shares in series.values() for at, each in enumerate(shares) if each.value > 0.002), default=0)
    labels = [f"{at}+" if at == bins - 1 else str(at) for at in range(min(bins, last + 2))]
    return Panel(title, labels, {name: shares[: len(labels)] for name, shares in series.items()}, axis)


def odds_report(odds: DuelFigures) -> Document:
    sides = odds.party, odds.foe
    rows = [
        ["Wins", *(f"{side.win:.2%}" for side in sides)],
        ["Dropped by one hit", *(f"{side.one_hit.drops:.2%}" for side in sides)],
        ["Killed by one hit", *(f"{side.one_hit.kills:.2%}" for side in sides)],
    ]
    for pool in odds.party.pools | odds.foe.pools:
        left = ("{:.1f} of {}".format(*side.pools[pool]) if pool in side.pools else "–" for side in sides)
        rows.append([f"Mean {pool} left, if it wins", *left])
    for condition in odds.party.conditions | odds.foe.conditions:
        rows.append(
            [f"{condition.capitalize()}, if it wins", *(f"{side.conditions.get(condition, 0):.1%}" for side in sides)]
        )
    over = dict(zip(odds.rounds, accumulate(odds.rounds.values()), strict=True))
    shown = [number for number, p in odds.rounds.items() if p >= 0.005] or list(odds.rounds)[:1]
    unresolved = f" {odds.unresolved:.4%} of fights are still going when the count stops." * (odds.unresolved > 1e-9)
    spread = Panel(
        "How long it lasts", list(map(str, shown)), {"": [exact(odds.rounds[number]) for number in shown]}, "rounds"
    )
    blocks: list[Block] = [
        *unarmed_warning(odds.not_modelled),
        Paragraph(f"Under {odds.rules.label}. These figures are exact, not sampled.{unresolved}"),
        Grid(["", *(side.name for side in sides)], rows),
        Heading(f"Rounds: {odds.mean_rounds:.2f} on average" if odds.unresolved < 0.5 else "Rounds: it seldom ends"),
        Chart("The chance that the duel ends in each round.", "lines", [spread]),
        Grid(
            ["Round", "Ends then", "Over by then"],
            [[str(n), f"{odds.rounds[n]:.1%}", f"{over[n]:.1%}"] for n in shown[:: len(shown) // 16 + 1]],
        ),
        Heading("What this assumes"),
        Bullets(
            [
                *wounds_note(odds.scenario, [odds.rules]),
                *assumptions(odds.scenario.tactics, [odds.rules], odds.not_modelled),
            ]
        ),
    ]
    return Document(scenario_title(odds.scenario), blocks)
