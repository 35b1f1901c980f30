"""What a report opens with: its answer in a plain sentence, or why it has none to trust."""

from collections.abc import Iterator, Mapping, Sequence

from bloodied.lab.estimates import Estimate
from bloodied.lab.figures import DuelFigures, Figures
from bloodied.lab.reports.document import Block, Cards, Headline, Paragraph
from bloodied.lab.reports.words import LeftOut, listed, merged

# The word for a chance of a death or a defeat, up to each of these
DANGERS = {0.01: "fairly safe", 0.05: "a little risky", 0.2: "dangerous", 0.5: "deadly", 1: "a likely disaster"}
FIGHTING_ON = {"ferocity": "ferocity", "diehard": "Diehard feat"}
DISASTER = "someone dies or the whole party goes down"


def doubt(decisive: LeftOut) -> str:
    gaps = [f"{name} ({listed(abilities, 4)})" for name, abilities in decisive.items()]
    return f"No reliable answer: the lab leaves out what may decide this, for {listed(gaps, 4)}."


def warning(decisive: LeftOut) -> Iterator[Block]:
    if decisive:
        yield Headline(doubt(decisive), warning=True)
        yield Paragraph("The figures below are for a fight without those, so the real one may go quite another way.")


def how_often(chance: Estimate, runs: int) -> str:
    if chance.value in (0, 1):
        return f"in {'all' if chance.value else 'none of'} {runs:,} runs"
    rarely = f" (about 1 in {float(f'{1 / chance.value:.2g}'):,.0f})" if chance.value < 0.3 else ""
    return f"{chance.figure()} of the time{rarely}"


def _large(chance: Estimate) -> str:
    """To one decimal place like its neighbours, without rounding up to a certainty."""
    return "over 99.9%" if chance.value > 0.999 else f"{chance.value:.1%}"


def danger(result: Figures) -> str:
    """By the top of the interval, so that a few lucky runs don't make a fight safe."""
    if result.draw.value > 0.5:
        return "a stalemate"
    return next(word for most, word in DANGERS.items() if result.death_or_defeat.high <= most)


def only_undersells_the_party(result: Figures) -> bool:
    """Whether all that is left out is the party's own, so that the risk found is more likely too high than too low."""
    party = {member.sheet.name for member in result.scenario.party}
    foes = {foe.sheet.name for fight in result.scenario.fights for foe in fight.foes}
    return not result.reliable and result.decisive.keys() <= party - foes


def _ceiling(result: Figures) -> str:
    risk = how_often(result.death_or_defeat, result.runs)
    return f"That is all the party's own. Without it {DISASTER} {risk}, so the real risk is probably lower."


def answer(result: Figures) -> str:
    if only_undersells_the_party(result):
        return f"{doubt(result.decisive)} {_ceiling(result)}"
    if not result.reliable:
        return doubt(result.decisive)
    what = "this fight" if len(result.fights) == 1 else "this day"
    wins = f"{_large(result.win)} of the time" if 0 < result.win.value < 1 else how_often(result.win, result.runs)
    return (
        f"Under {result.rules.label}, {what} is {danger(result)}:"
        f" {DISASTER} {how_often(result.death_or_defeat, result.runs)}. The party wins {wins}."
    )


def _verdict(results: Sequence[Figures]) -> str:
    """Which rules are safest and which deadliest, where the error lets them be told from the rest."""
    ranked = sorted(results, key=lambda result: result.death_or_defeat.value)
    safest, deadliest = ranked[0], ranked[-1]
    least, most = safest.death_or_defeat, deadliest.death_or_defeat
    if not most.minus(least).sign:
        return f"No difference between these rules is outside the error: under each, {DISASTER} about as often."

    def level_with(end: Figures, other: Figures) -> str:
        def gap(one: Figures, two: Figures) -> Estimate:
            return one.death_or_defeat.minus(two.death_or_defeat)

        return listed([each.rules.label for each in results if not gap(each, end).sign and gap(each, other).sign])

    lower, higher = ("safer", "deadlier") if len(results) == 2 else ("safest", "deadliest")
    verdict = (
        f"It is {lower} under {level_with(safest, deadliest)}, where {DISASTER} {least.figure()} of the time."
        f" It is {higher} under {level_with(deadliest, safest)}, at {most.figure()}."
    )
    if any(risk.minus(deadliest.by_targeting[name]).sign > 0 for name, risk in safest.by_targeting.items()):
        return f"{verdict} Deaths alone can go the other way, though: see the table of targeting."
    return verdict


def uneven(left_out: Mapping[str, LeftOut]) -> Iterator[str]:
    """Fighting on below 0 HP is a rule of only some systems, here by label, and can be the whole gap between them."""
    for ability, said in FIGHTING_ON.items():
        who = {label: [name for name in left if ability in left[name]] for label, left in left_out.items()}
        lacking, playing = [label for label in who if who[label]], [label for label in who if not who[label]]
        if lacking and playing:
            yield (
                f"The {said} of {listed(who[lacking[0]])} is played under {listed(playing)}, and not under"
                f" {listed(lacking)}. That alone may set these rules apart."
            )


def opening(results: Sequence[Figures]) -> Iterator[Block]:
    """The first of `results` is the one asked about, and any others are set beside it."""
    if decisive := merged(result.decisive for result in results):
        if all(map(only_undersells_the_party, results)):
            yield from (Headline(doubt(decisive), warning=True), Paragraph(_ceiling(results[0])))
        else:
            yield from warning(decisive)
        return
    yield Headline(answer(results[0]))
    if len(results) > 1:
        left_out = {result.rules.label: result.not_modelled for result in results}
        yield Headline(" ".join((_verdict(results), *uneven(left_out))))
    yield Cards(
        {
            result.rules.label: {"a death or a defeat": result.death_or_defeat.figure(), "a win": _large(result.win)}
            for result in results
        }
    )
    if any(result.wipe.value for result in results) and not results[0].scenario.tactics.finish_fallen:
        yield Paragraph(
            "These foes walk away from the fallen, so not every defeat kills."
            " If yours would finish them, count a defeat as the death of everyone."
        )


def duel_opening(odds: DuelFigures) -> Iterator[Block]:
    if odds.reliable:
        yield Headline(f"Under {odds.rules.label}, {odds.party.name} beats {odds.foe.name} {odds.win:.2%} of the time.")
    else:
        yield from warning(odds.decisive)
        yield Paragraph("What is only past the budget for exact odds, `bloodied simulate` plays in full.")
