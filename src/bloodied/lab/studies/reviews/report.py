"""A review, for people: what the rule is, the verdict, the party and foes, and then the figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from bloodied.formats.converting import conversion_notes
from bloodied.lab.estimates import Estimate
from bloodied.lab.reports.answers import doubt
from bloodied.lab.reports.charts import Chart, Panel
from bloodied.lab.reports.document import Block, Bullets, Document, Grid, Heading, Headline, Paragraph
from bloodied.lab.reports.words import assumptions, group_words, listed, merged_by_rules
from bloodied.lab.scenario.tactics import FOES_PLAY
from bloodied.lab.studies.reviews.causes import deaths_rest_on
from bloodied.lab.studies.reviews.duels import DUEL_RUNS
from bloodied.lab.studies.reviews.findings import findings, headline, unsettled, withheld
from bloodied.lab.studies.reviews.results import Measure, Results, Side, named, of_days, of_fights
from bloodied.lab.studies.reviews.verdicts import span
from bloodied.systems import Rules

Figure = Callable[[Side, Sequence[int]], Estimate | None]  # over some levels


def _pooled(measure: Measure) -> Figure:
    return lambda side, levels: side.pooled(measure, levels)


def _of_duels(name: str) -> Figure:
    return lambda side, levels: side.spiral(name, levels)


SECTIONS: dict[str, tuple[str, dict[str, Figure]]] = {
    "Deaths and defeats": (
        "Each fight starts with the party unhurt. The foes spare the fallen, unless the tactics say otherwise."
        " Petrification, death effects, and lost scores or levels kill whatever hit points are left, so they are not"
        " counted as wounds. A party that retreats is defeated.",
        {
            "Someone dies": _pooled(of_fights("any_death")),
            "Someone dies of wounds": _pooled(of_fights("wound_death")),
            "A death skips hit points": _pooled(of_fights("outright_death")),
            "The party is defeated": _pooled(of_fights("defeat")),
            "It retreats": _pooled(of_fights("fled")),
        },
    ),
    "What a fight costs": (
        "In d20 books, a fight of the party's own CR takes a fifth to a quarter of its resources, and rarely kills.",
        {
            "HP lost": _pooled(of_fights("hp_spent")),
            "Cures spent": _pooled(of_fights("cures_share")),
            "Other spells spent": _pooled(of_fights("spells_share")),
        },
    ),
    "Swinginess": (
        "What a monster's first attack does to an unhurt character if it hits, criticals included.",
        {"One hit drops": _pooled(of_fights("one_hit_drops")), "One hit kills": _pooled(of_fights("one_hit_kills"))},
    ),
    "The death spiral": (
        "The sample fighter duels its own double, so it starts at 50%. The first figure is how much of that it loses"
        " by starting one ordinary hit down. The second is the part of that loss which goes away"
        " if neither has wound penalties.",
        {"Win chance lost to the first hit": _of_duels("first_wound"), "Lost to penalties": _of_duels("penalties")},
    ),
    "Pace": (
        "Downtime is the rest that makes everyone fit after a fight that was won, where rest can.",
        {"Rounds in a fight": _pooled(of_fights("rounds")), "Days of downtime": _pooled(of_fights("downtime"))},
    ),
    "A long day": (
        "Six fights with an hour's rest between them, which is more than a party is meant to manage.",
        {
            "All six are won": _pooled(of_days("win")),
            "Won before one leaves anyone down": _pooled(of_days("fights_in_a_row")),
            "HP gone at its end": _pooled(of_days("hp_spent")),
            "Someone dies that day": _pooled(of_days("any_death")),
        },
    ),
}


def review_report(results: Results) -> Document:
    blocks: list[Block] = [*_rule(results), *_verdict(results), *_foes_play(results), *_party_and_foes(results)]
    for title, (meaning, figures) in SECTIONS.items():
        blocks += _section(results, title, meaning, figures)
    for part in (_careers, _conditions, _classes, _options, _method):
        blocks += part(results)
    return Document(f"{results.ours.rules.label} beside {results.theirs.rules.label}", blocks)


def _words(figure: Estimate | None) -> str:
    return str(figure) if figure else "–"


def _described(rules: Rules) -> list[str]:
    system, *changes = rules.describe_parts()
    credit = rules.as_written().system.credit
    return [f"{system} By {credit}." if credit else system, *changes]


def _rule(results: Results) -> Iterator[Block]:
    if not results.reliable:
        yield Headline(doubt(results.decisive), warning=True)
    yield Heading("The rule")
    system, *changes = _described(results.ours.rules)
    yield Paragraph(f"It starts from {system}" if changes else system)
    if changes:
        yield Bullets(changes)
    theirs = " ".join(_described(results.theirs.rules))
    yield Paragraph(f"It is set beside {'that system as written.' if theirs == system else theirs}")


def _verdict(results: Results) -> Iterator[Block]:
    if results.reliable:
        yield from (Heading("The verdict"), Headline(headline(results)))
    else:
        yield Heading("The verdict, without what is left out")
    yield Bullets([*unsettled(results), *findings(results)])
    if resting := deaths_rest_on(results):
        yield from (Paragraph("What the deaths rest on:"), Bullets(resting))
    if doubtful := withheld(results):
        yield from (Paragraph("These are withheld, since they may not hold at your table:"), Bullets(doubtful))


def _foes_play(results: Results) -> Iterator[Block]:
    yield Paragraph(
        "How the foes play changes the risk of a death or a defeat, and no interval here covers that. This is for"
        f" the first few encounters of each level. All other figures are for {results.method.tactics.foes_play} foes."
    )
    rows = [
        [f"{side.rules.label}, {span(tier)}", *(_figure(results.by_foes_play(side, play, tier)) for play in FOES_PLAY)]
        for tier in results.tiers
        for side in results.sides
    ]
    yield Grid(["Risk", *map(str.capitalize, FOES_PLAY)], rows)


def _figure(figure: Estimate | None) -> str:
    return figure.figure() if figure else "–"


def _deadliest(results: Results) -> list[str]:
    """A few encounters cause most deaths, and the reader should know which."""
    fights = {
        foes: trial.any_death.value
        for level in results.theirs.levels
        for foes, trial in zip(results.encounters([level.level]), level.usual.fights, strict=True)
    }
    worst = sorted(fights.items(), key=lambda each: -each[1])[:3]
    return [f"{foes} ({chance:.0%})" for foes, chance in worst if chance >= 0.05]


def _party_and_foes(results: Results) -> Iterator[Block]:
    method, draws = results.method, results.draws
    party = group_words(sheet.name for sheet in method.party_at(results.levels[0]))
    whose = "the sample characters, grown to each level" if method.party_grows else "unhurt, and the same at any level"
    rating = f"{method.difficulty:+} from the party's" if method.difficulty else "equal to the party's level"
    source = (
        method.foes.source if method.foes else "the bestiary (a third), and monsters made up around typical figures"
    )
    drawn = f"Each has a CR {rating}"
    if draws.by_the_game and not method.foes:
        source = "the game's bestiary"
    if method.game.rated_by != "CR":
        harder = f", at difficulty {method.difficulty:+}" if method.difficulty else ""
        drawn = f"They are drawn by hit dice and number appearing{harder}"
    met = [*method.party, *(sheet for draw in draws.by_level.values() for each in draw.encounters for sheet in each)]
    by_number = groupby(results.levels, lambda level: len(draws.by_level[level].encounters))
    numbers = [f"{number} encounters a level at {span(list(levels))}" for number, levels in by_number]
    lines = [
        f"Both are played in the game {method.game_name}",
        f"The party is {party}: {whose}",
        f"It meets {listed(numbers)}, the same under both sets of rules. {drawn}. The foes come from {source}",
    ]
    if worst := _deadliest(results):
        lines.append(f"Under {results.theirs.rules.label}, someone dies most often against {'; '.join(worst)}")
    if converted := list(dict.fromkeys(sheet.name for sheet in met if conversion_notes(sheet))):
        lines.append(f"Converted from another game, with their printed figures: {listed(converted, 12)}")
    if draws.unmatched:
        lines.append(f"Not played: {span(draws.unmatched)}, for which those foes make no fight of the right strength")
    if draws.passed_over:
        lines.append(f"Passed over, as the lab doesn't play a threat of theirs: {listed(draws.passed_over, 12)}")
    if method.foes and method.foes.problems:
        lines.append(f"Not used: {listed([problem.rstrip('.') for problem in method.foes.problems], 4)}")
    yield from (Heading("The party and its foes"), Bullets(lines))
    yield Paragraph("The 95% intervals, in brackets and as bands in the charts, cover the draw of foes and the dice.")
    rows = [
        [str(level), "; ".join(group_words(sheet.name for sheet in each) for each in draw.encounters)]
        for level, draw in draws.by_level.items()
    ]
    yield Grid(["Foes by level", "Encounters"], rows, detail=True)


def _header(results: Results, corner: str) -> list[str]:
    return [corner, *(side.rules.label for side in results.sides)]


def _by_tier(results: Results, corner: str, figures: Mapping[str, Figure]) -> Grid:
    rows = [
        [f"{name}, {span(tier)}", *(_words(figure(side, tier)) for side in results.sides)]
        for name, figure in figures.items()
        for tier in results.tiers
    ]
    return Grid(_header(results, corner), rows)


def _section(results: Results, title: str, meaning: str, figures: Mapping[str, Figure]) -> Iterator[Block]:
    figures = {name: figure for name, figure in figures.items() if figure(results.ours, results.levels)}
    if not figures:
        return
    levels = [str(level) for level in results.levels]
    panels = [
        Panel(name, levels, {s.rules.label: [figure(s, [n]) for n in results.levels] for s in results.sides}, "level")
        for name, figure in figures.items()
    ]
    yield from (Heading(title), Paragraph(meaning))
    if len(levels) > 1:
        yield Chart(f"{title}, by level.", "lines", panels)
    yield _by_tier(results, title, figures)
    rows = [
        [f"{panel.title}, level {level}", *(_words(series[at]) for series in panel.series.values())]
        for panel in panels
        for at, level in enumerate(levels)
    ]
    yield Grid(_header(results, f"{title}, level by level"), rows, detail=True)


def _carrying(side: Side, harm: str, level: int) -> str:
    return str(side.lived[level].harm.get(harm, "none")) if side.lived else "–"


def _careers(results: Results) -> Iterator[Block]:
    if not results.careers:
        return
    carried = "Harm that outlasts a week's rest and a temple's cures goes along, from fight to fight."
    if not any(side.lived for side in results.sides):
        carried = "Neither set of rules was seen to leave harm that outlasts a week's rest and a temple's cures."
    yield Heading("Careers")
    yield Paragraph(f"A level takes {results.method.fights_a_level:.1f} fights, and nobody is raised. {carried}")
    longest = results.careers[-1]
    if len(longest) > 1:
        alive = {
            side.rules.label: [side.survival(range(longest[0], last + 1)) for last in longest] for side in results.sides
        }
        panel = Panel("A character is still alive", list(map(str, longest)), dict(alive), "after level")
        yield Chart("A character's chance to be alive at the end of each level.", "lines", [panel])
    rows = [
        [f"Survives {span(career)}", *(str(side.survival(career)) for side in results.sides)]
        for career in results.careers
    ]
    for name in sorted({name for side in results.sides for lived in side.lived.values() for name in lived.harm}):
        rows += [
            [f"If alive, has {name} after level {last}", *(_carrying(side, name, last) for side in results.sides)]
            for *_, last in results.careers
        ]
    yield Grid(_header(results, "A character"), rows)


def _conditions(results: Results) -> Iterator[Block]:
    def chance(name: str, side: Side, levels: Sequence[int]) -> Estimate | None:
        return side.pooled(named("conditions", name), levels) if name in side.names("conditions") else None

    if names := sorted({name for side in results.sides for name in side.names("conditions")}):
        yield Heading("Conditions")
        yield Paragraph("A character's chance, in one fight, to have each condition that the rules give for wounds.")
        yield _by_tier(results, "Condition", {name.capitalize(): partial(chance, name) for name in names})


def _classes(results: Results) -> Iterator[Block]:
    figures = {
        f"{name} {verb}": _pooled(named(table, name))
        for name in results.ours.names("class_deaths")
        for verb, table in (("drops", "class_drops"), ("dies", "class_deaths"))
    }
    yield from (Heading("Who gains"), _by_tier(results, "In a fight", figures))


def _options(results: Results) -> Iterator[Block]:
    if not results.options:
        return
    active, levels = [effect for effect in results.options if not effect.idle], list(results.options[0].any_death)
    yield Heading("What each option does")
    yield Paragraph(
        f"Each is changed alone, in a quarter of the fights at {span(levels)}."
        " Where an interval spans 0, it is unsettled which way the option goes."
    )
    for title, field in (("Change in the chance of a death", "any_death"), ("Change in days of downtime", "downtime")):
        changes = {effect.option: getattr(effect, field) for effect in active}
        rows = [
            [option, *(str(by_level[level].change) if level in by_level else "–" for level in levels)]
            for option, by_level in changes.items()
        ]
        if rows:
            yield Grid([title, *(f"Level {level}" for level in levels)], rows)
    if idle := [effect.option for effect in results.options if effect.idle]:
        yield Paragraph(f"Alone, these changed nothing in those fights, though they may in others: {', '.join(idle)}.")


def _method(results: Results) -> Iterator[Block]:
    method, checks = results.method, list(results.ours.levels[0].checks)
    left_out = merged_by_rules(results.not_modelled.items())
    heroes = {name: left_out[name] for name in results.ours.names("class_deaths") if name in left_out}
    yield Heading("Method")
    yield Bullets(
        [
            f"Each encounter is fought {method.runs_at(1):,} times at levels 1–10 and"
            f" {method.runs:,} above; each duel {method.runs * DUEL_RUNS:,} times;"
            f" all from seed {method.seed}",
            f"A finding is withheld if it is slight, or goes the other way with {' or with '.join(checks)}",
            *assumptions(method.tactics, [side.rules for side in results.sides], heroes),
        ]
    )
    if left_out:
        yield Grid(["Not modelled", "Abilities"], [[name, ", ".join(left)] for name, left in left_out.items()], True)
