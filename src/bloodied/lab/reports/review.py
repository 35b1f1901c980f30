"""A review, for people."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bloodied.lab.estimates import Estimate
from bloodied.lab.reports.document import Block, Bullets, Chart, Document, Grid, Heading, Panel, Paragraph
from bloodied.lab.reports.fights import assumptions, side_words
from bloodied.lab.studies.encounters import encounters
from bloodied.lab.studies.findings import TIERS, careers, span
from bloodied.lab.studies.measures import DAY_FIGHTS, DUEL_RUNS

if TYPE_CHECKING:
    from bloodied.lab.studies.review import Measure, Review

SECTIONS: dict[str, tuple[str, dict[str, "Measure"]]] = {
    "Deaths": (
        "Each fight starts with the party unhurt.",
        {
            "Someone dies in a fight": lambda level: level.fights.any_death,
            "The party is wiped out": lambda level: level.fights.wipe,
        },
    ),
    "Swinginess": (
        "What one hit from the level's monsters does to an unhurt character, criticals included. These are exact.",
        {"One hit drops": lambda level: level.one_hit_drops, "One hit kills": lambda level: level.one_hit_kills},
    ),
    "The death spiral": (
        "The fighter duels its own double, so it starts at 50%. The first figure is how much of that it loses by"
        " starting one ordinary hit down. The second is the part of that loss which goes away"
        " if neither has wound penalties.",
        {
            "Win chance lost to the first hit": lambda level: level.first_wound,
            "Win chance lost to penalties": lambda level: level.spiral,
        },
    ),
    "Pace": (
        f"A rest is needed once a fight leaves anyone down, even after cures. The count stops at {DAY_FIGHTS} fights,"
        " back to back. Downtime is the rest that makes everyone fit after a fight that was won.",
        {
            "Rounds in a fight": lambda level: level.fights.rounds,
            "Fights before a rest": lambda level: level.fights_in_a_row,
            "Days of downtime": lambda level: level.fights.downtime,
        },
    ),
}


def review_report(review: "Review") -> Document:
    blocks: list[Block] = [Heading("Findings"), Bullets(review.findings)]
    blocks.append(Paragraph("Sampled figures have their 95% intervals in brackets, and as bands in the charts."))
    for title, (meaning, measures) in SECTIONS.items():
        blocks += [Heading(title), Paragraph(meaning), *_section(review, title, measures)]
    blocks += [*_classes(review), *_options(review), *_method(review)]
    return Document(f"{review.ours.rules.label} beside {review.theirs.rules.label}", blocks)


def _words(figure: Estimate | None) -> str:
    return str(figure) if figure else "–"


def _section(review: "Review", title: str, measures: "dict[str, Measure]") -> Iterator[Block]:
    sides = review.ours, review.theirs
    labels, levels = [side.rules.label for side in sides], [str(level.level) for level in review.ours.levels]
    tiers = [tier for tier in TIERS if any(level.level in tier for level in review.ours.levels)]
    panels = [
        Panel(name, levels, {side.rules.label: list(map(measure, side.levels)) for side in sides}, "level")
        for name, measure in measures.items()
    ]
    rows = [
        [f"{name}, {span(review.ours, tier)}", *(_words(side.pooled(measure, tier)) for side in sides)]
        for name, measure in measures.items()
        for tier in tiers
    ]
    if title == "Deaths":
        lived = review.ours.career_levels()
        alive = {side.rules.label: [side.career(int(n)) if int(n) in lived else None for n in levels] for side in sides}
        panels.append(Panel("A character is still alive", levels, dict(alive), "after level"))
        for career in careers(review.ours):
            rows.append(
                [f"A character survives {span(review.ours, career)}", *(str(side.career(career[-1])) for side in sides)]
            )
    yield Chart(f"{title}, by level.", "lines", panels)
    yield Grid([title, *labels], rows)
    by_level = [
        [level, *(_words(series[n]) for panel in panels for series in panel.series.values())]
        for n, level in enumerate(levels)
    ]
    yield Grid(
        ["By level", *(f"{panel.title}: {label}" for panel in panels for label in labels)], by_level, detail=True
    )


def _classes(review: "Review") -> Iterator[Block]:
    sides, names = (review.ours, review.theirs), list(review.ours.levels[0].fights.class_deaths)

    def fate(field: str, name: str) -> "Measure":
        return lambda level: getattr(level.fights, field)[name]

    panels = [
        Panel(verb, names, {side.rules.label: [side.pooled(fate(field, name)) for name in names] for side in sides})
        for verb, field in (("Drops", "class_drops"), ("Dies", "class_deaths"))
    ]
    yield Heading("Who gains")
    yield Chart("Each class's chance to drop and to die in a fight, over all the levels.", "bars", panels)
    rows = [
        [f"{name} {panel.title.lower()}", *(_words(series[n]) for series in panel.series.values())]
        for n, name in enumerate(names)
        for panel in panels
    ]
    yield Grid(["In a fight", *(side.rules.label for side in sides)], rows)


def _options(review: "Review") -> Iterator[Block]:
    if not review.options:
        return
    active, levels = [effect for effect in review.options if not effect.idle], list(review.options[0].any_death)
    names = [effect.option for effect in active]
    yield Heading("What each option does")
    yield Paragraph(
        f"Each is changed alone, at level {', '.join(map(str, levels))}. An interval that spans 0 shows no effect."
    )
    if active:
        deaths = Panel("Change in the chance of a death", names, {"": [effect.on_deaths for effect in active]})
        downtime = Panel("Change in days of downtime", names, {"": [effect.on_downtime for effect in active]})
        yield Chart("The change that each option makes, averaged over those levels.", "bars", [deaths, downtime])
        rows = [[effect.option, str(effect.on_deaths), _words(effect.on_downtime)] for effect in active]
        yield Grid(["Option", deaths.title, downtime.title], rows)
        rows = [[effect.option, *map(str, effect.any_death.values())] for effect in active]
        yield Grid([deaths.title, *(f"Level {level}" for level in levels)], rows)
    if idle := [effect.option for effect in review.options if effect.idle]:
        yield Paragraph(f"Alone, these changed nothing in those fights: {', '.join(idle)}.")


def _method(review: "Review") -> Iterator[Block]:
    method, ours = review.method, review.ours
    left_out = {name: abilities for level in ours.levels for name, abilities in level.not_modelled.items()}
    rating = f"{method.difficulty:+} from that level" if method.difficulty else "equal to it"
    yield Heading("Method")
    yield Bullets(
        [
            f"The sample fighter, rogue, cleric and wizard meet three groups of monsters at each level, each of"
            f" a CR {rating}. Figures are averages over the groups, and then the levels",
            f"Each group is fought {method.runs_at(1):,} times at levels 1–4, {method.runs_at(5):,} at 5–10 and"
            f" {method.runs:,} above; each day {method.runs // 4:,} times, and each duel {method.runs * DUEL_RUNS:,};"
            f" all from seed {method.seed}",
            "The intervals cover the dice, not the choice of monsters, which is what makes the lines jagged",
            f"A career is {ours.fights_a_level:.1f} such fights a level. Nobody flees, and nobody is raised",
            *assumptions(method.tactics, [ours.rules, review.theirs.rules], {}),
            "Also not modelled: "
            + ", ".join(
                sorted(
                    {
                        ability
                        for name in left_out
                        if name in ours.levels[0].fights.class_deaths
                        for ability in left_out[name]
                    }
                )
            )
            + ", and monsters' special attacks. The HTML and JSON reports list them all",
        ]
    )
    rows = [[str(level.level), *map(side_words, encounters(level.level, method.difficulty))] for level in ours.levels]
    yield Grid(["Foes by level", "First group", "Second", "Third"], rows, detail=True)
    yield Grid(
        ["Not modelled", "Abilities"],
        [[name, ", ".join(abilities)] for name, abilities in left_out.items()],
        detail=True,
    )
