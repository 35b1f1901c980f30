"""What a report opens with: its answer in a plain sentence, or why it has none to trust."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bloodied.formats.abilities.gaps import GUESSED
from bloodied.lab.allowing import UNPREPARED, shortest_name
from bloodied.lab.estimates import Estimate
from bloodied.lab.figures import DuelFigures, Figures, Findings
from bloodied.lab.reports.document import Block, Cards, Headline, Paragraph
from bloodied.lab.reports.words import LeftOut, listed, merged

# The word for a chance of a death or a defeat, up to each of these
DANGERS = {0.01: "fairly safe", 0.05: "a little risky", 0.2: "dangerous", 0.5: "deadly", 1: "a likely disaster"}
FIGHTING_ON = {"ferocity": "ferocity", "diehard": "Diehard feat"}
DISASTER = "someone dies or the party is defeated"
MOST_GUESSES = 8
MOST_NAMED = 6  # of the gaps that can be allowed


def doubt(decisive: LeftOut) -> str:
    gaps = [f"{name} ({listed(abilities, 4)})" for name, abilities in decisive.items()]
    return f"No reliable answer: the lab leaves out what may decide this, for {listed(gaps, 4)}."


def _unreliable(decisive: LeftOut, doubts: Mapping[str, str]) -> str:
    odd = f"{listed(list(doubts.values()))}, which a table would hardly let happen."
    if not decisive:
        return f"No reliable answer: {odd}"
    return doubt(decisive) + (f" Also, {odd}" if doubts else "")


def doubts_of(results: Iterable[Findings]) -> dict[str, str]:
    return {name: why for result in reversed(list(results)) for name, why in result.doubts.items()}


def allowable(decisive: LeftOut, doubts: Iterable[str] = ()) -> list[str]:
    """The names that would make a result reliable, if they were all allowed."""
    return list(dict.fromkeys([*(shortest_name(gap) for gaps in decisive.values() for gap in gaps), *doubts]))


def how_to_allow(names: Sequence[str]) -> str:
    flags = " ".join(f'--allow "{name}"' for name in names[:MOST_NAMED]) + " and so on" * (len(names) > MOST_NAMED)
    return f"If you judge that it doesn't matter, allow it on the page, or with {flags}."


def warning(decisive: LeftOut, doubts: Mapping[str, str]) -> Iterator[Block]:
    if decisive or doubts:
        without = "The figures below are for a fight without those, so the real one may go quite another way."
        lower = "The figures below are for that party, so the real risk is probably lower."
        advice = without if decisive else lower if doubts.keys() == {UNPREPARED} else "A replay shows what goes on."
        yield Headline(_unreliable(decisive, doubts), warning=True)
        yield Paragraph(f"{advice} {how_to_allow(allowable(decisive, doubts))}")


def _allowance(allowed: LeftOut) -> str:
    gaps = [f"{listed(phrases, len(phrases))} ({name})" for name, phrases in allowed.items()]
    return f"You allowed this, so the figures take no account of it: {'; '.join(gaps)}."


def allowances(allowed: LeftOut) -> Iterator[Block]:
    if allowed:
        yield Paragraph(_allowance(allowed))


def guesses(left_out: LeftOut) -> Iterator[Block]:
    """They may move the answer, so they stand beside it."""
    owners: dict[str, list[str]] = {}
    for name, gaps in left_out.items():
        for gap in (each for each in gaps if GUESSED in each):
            owners.setdefault(gap, []).append(f"{name}'s")
    if made := [f"{listed(names)} {gap}" for gap, names in owners.items()]:
        more = f"; and {len(made) - MOST_GUESSES} more" * (len(made) > MOST_GUESSES)
        yield Paragraph(f"This rests on guesses, for {'; '.join(made[:MOST_GUESSES])}{more}.")


def span_words(result: Figures) -> str:
    """As in "2.1% to 14.0%", from merciful foes to ruthless ones."""
    return " to ".join(map(short_figure, result.range.values()))


def short_figure(chance: Estimate) -> str:
    """Never 0, which no number of runs can show."""
    return chance.figure() if chance.value else f"under {max(0.001, chance.high):.1%}"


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
    return bool(result.decisive) and not result.doubts and result.decisive.keys() <= party - foes


def _ceiling(result: Figures) -> str:
    risk = how_often(result.death_or_defeat, result.runs)
    return f"That is all the party's own. Without it {DISASTER} {risk}, so the real risk is probably lower."


def _beyond_the_range(result: Figures) -> str:
    """A risk that lies outside its own range would otherwise look like a slip."""
    risk, ends, why = result.death_or_defeat, result.range, "since whom they go for can cut either way"
    if ends and ends["merciful"].minus(risk).sign > 0:
        return f" Merciful foes are the riskier here, {why}."
    if ends and risk.minus(ends["ruthless"]).sign > 0:
        return f" Ruthless foes are the safer here, {why}."
    return ""


def answer(result: Figures) -> str:
    if only_undersells_the_party(result):
        return f"{doubt(result.decisive)} {_ceiling(result)}"
    if result.doubts.keys() == {UNPREPARED} and not result.decisive:
        risk = how_often(result.death_or_defeat, result.runs)
        return f"{_unreliable({}, result.doubts)} As it is, {DISASTER} {risk}, so the real risk is probably lower."
    if not result.reliable:
        return _unreliable(result.decisive, result.doubts)
    what = "this fight" if len(result.fights) == 1 else "this day"
    wins = f"{_large(result.win)} of the time" if 0 < result.win.value < 1 else how_often(result.win, result.runs)
    risk = f"{DISASTER} {how_often(result.death_or_defeat, result.runs)}"
    if result.range:
        merciful, ruthless = map(short_figure, result.range.values())
        risk = (
            f"the risk is {merciful} with merciful foes, and {ruthless} with ruthless ones."
            f" With {result.scenario.tactics.foes_play} play, {risk}"
        )
    if result.scenario.tactics.retreat and result.win.value < 1:
        wins += f", and retreats {how_often(result.fled, result.runs)}"
    verdict = f"Under {result.rules.label}, {what} is {danger(result)}"
    return f"{verdict}: {risk}. The party wins {wins}.{_beyond_the_range(result)}"


def _verdict(results: Sequence[Figures]) -> str:
    """Which rules are safest and which deadliest, where the error lets them be told from the rest."""
    ranked = sorted(results, key=lambda result: result.death_or_defeat.value)
    safest, deadliest = ranked[0], ranked[-1]
    least, most = safest.death_or_defeat, deadliest.death_or_defeat
    if not most.minus(least).sign:
        hidden = f"{100 * most.minus(least).high:.1f}"
        return f"No difference between these rules was found. These runs leave room for one of up to {hidden} points."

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


def _card(result: Figures) -> dict[str, str]:
    span = {"the risk, from merciful foes to ruthless": span_words(result)} if result.range else {}
    figures = {"a death or a defeat": result.death_or_defeat.figure(), "a retreat": short_figure(result.fled)}
    return span | figures | {"a win": _large(result.win)}


def opening(results: Sequence[Figures]) -> Iterator[Block]:
    """The first of `results` is the one asked about, and any others are set beside it."""
    decisive, allowed = merged(each.decisive for each in results), merged(each.allowed for each in results)
    guessed = merged(each.not_modelled for each in results)
    if all(map(only_undersells_the_party, results)):
        yield Headline(doubt(decisive), warning=True)
        yield from map(Paragraph, (_ceiling(results[0]), how_to_allow(allowable(decisive))))
    else:
        yield from warning(decisive, doubts_of(results))
    if not all(result.reliable for result in results):
        yield from (*allowances(allowed), *guesses(guessed))
        return
    yield Headline(answer(results[0]))
    if len(results) > 1:
        left_out = {result.rules.label: result.not_modelled for result in results}
        yield Headline(" ".join((_verdict(results), *uneven(left_out))))
    yield from (*allowances(allowed), *guesses(guessed))
    yield Cards({result.rules.label: _card(result) for result in results})
    if any(result.wipe.value for result in results) and not results[0].scenario.tactics.finishes:
        yield Paragraph("These foes walk away from the fallen, so not every defeat kills. Ruthless ones finish them.")


def _duel_range(odds: DuelFigures) -> str:
    merciful, ruthless = (f"{chance:.2%}" for chance in odds.range.values())
    if merciful == ruthless:
        return f"The chance of a defeat is {merciful}, whether the foe is merciful or ruthless."
    ends = f"{merciful} with a merciful foe, and {ruthless} with a ruthless one, who strikes first"
    return f"The chance of a defeat is {ends}."


def duel_opening(odds: DuelFigures) -> Iterator[Block]:
    if odds.reliable:
        yield Headline(f"Under {odds.rules.label}, {odds.party.name} beats {odds.foe.name} {odds.win:.2%} of the time.")
        if odds.range:
            yield Paragraph(f"{_duel_range(odds)} Nobody retreats from a duel.")
    yield from warning(odds.decisive, odds.doubts)
    if odds.decisive:
        yield Paragraph("What is only past the budget for exact odds, `bloodied simulate` plays in full.")
    yield from (*allowances(odds.allowed), *guesses(odds.not_modelled))
