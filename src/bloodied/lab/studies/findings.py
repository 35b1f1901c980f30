"""A review's figures in plain sentences. A difference is reported only when it is outside its 95% interval."""

from collections.abc import Iterator
from math import log
from typing import TYPE_CHECKING

from bloodied.lab.estimates import Estimate

if TYPE_CHECKING:
    from bloodied.lab.studies.review import Measure, Review, Side

TIERS = (range(1, 5), range(5, 11), range(11, 21))
EVERY_LEVEL = range(1, 21)
NOTICEABLE = 0.05  # a smaller relative difference isn't worth a sentence, however sure


def findings(review: "Review") -> list[str]:
    found = [sentence for find in (_deaths, _swing, _spiral, _pace, _classes, _options) for sentence in find(review)]
    return found or [f"No difference from {review.theirs.rules.label} is outside the error. More --runs may find one."]


def span(side: "Side", among: range) -> str:
    levels = [level.level for level in side.levels if level.level in among]
    if len(levels) <= levels[-1] - levels[0]:
        return f"levels {', '.join(map(str, levels))}"
    return f"level {levels[0]}" if len(levels) == 1 else f"levels {levels[0]}–{levels[-1]}"


def careers(side: "Side") -> list[range]:
    """From the first level played to the end of each tier."""
    return list(dict.fromkeys(levels for tier in TIERS if (levels := side.career_levels(tier[-1]))))


def _differ(ours: Estimate | None, theirs: Estimate | None) -> int:
    if not ours or not theirs or ours.figure() == theirs.figure():
        return 0
    gap = ours.minus(theirs)
    return gap.sign if abs(gap.value) >= NOTICEABLE * max(abs(ours.value), abs(theirs.value)) else 0


def _contrast(review: "Review", measure: "Measure", among: range = EVERY_LEVEL) -> tuple[int, str, str]:
    """Which way ours differs, if it does, and the two figures."""
    ours, theirs = review.ours.pooled(measure, among), review.theirs.pooled(measure, among)
    return _differ(ours, theirs), ours.figure() if ours else "", theirs.figure() if theirs else ""


def _deaths(review: "Review") -> Iterator[str]:
    name, rival = review.ours.rules.label, review.theirs.rules.label
    words = {1: "deadlier", -1: "less deadly"}
    way, ours, theirs = _contrast(review, lambda level: level.fights.any_death)
    if way:
        yield f"{name} is {words[way]} than {rival}: someone dies in {ours} of fights, against {theirs}."
    for tier in TIERS:
        turned, ours, theirs = _contrast(review, lambda level: level.fights.any_death, tier)
        if turned and turned != way:
            yield f"At {span(review.ours, tier)} it is {words[turned]}: a death in {ours} of fights, against {theirs}."
    # The longest career that anyone is likely to see the end of
    for levels in reversed(careers(review.ours)):
        chances = [side.career(levels[-1]) for side in (review.ours, review.theirs)]
        if max(chances).value > 0.01 and _differ(*chances):
            ours, theirs = (chance.figure() for chance in chances)
            yield f"A character's chance to survive {span(review.ours, levels)} is {ours}, against {theirs}."
            return


def _swing(review: "Review") -> Iterator[str]:
    for tier in TIERS:
        way, ours, theirs = _contrast(review, lambda level: level.one_hit_drops, tier)
        pooled = [side.pooled(lambda level: level.one_hit_drops, tier) for side in (review.ours, review.theirs)]
        if way and max(each.value for each in pooled if each) >= 0.005:
            yield (
                f"At {span(review.ours, tier)} it is {'swingier' if way > 0 else 'less swingy'}:"
                f" one hit drops an unhurt character {ours} of the time, against {theirs}."
            )
            return


def _points(estimate: Estimate | None) -> str:
    return f"{100 * estimate.value:.1f}" if estimate else "–"


def _spiral(review: "Review") -> Iterator[str]:
    sides = review.ours, review.theirs
    if way := _contrast(review, lambda level: level.first_wound)[0]:
        ours, theirs = (_points(side.pooled(lambda level: level.first_wound)) for side in sides)
        matters = f"The first hit of an even duel matters {'more' if way > 0 else 'less'}"
        yield f"{matters}: it takes {ours} points off the chance to win, against {theirs}."
    if _contrast(review, lambda level: level.spiral)[0]:
        ours, theirs = (_spiral_words(side.pooled(lambda level: level.spiral)) for side in sides)
        rival = review.theirs.rules.label
        yield f"After the first hit of an even duel, wound penalties {ours}. Under {rival} they {theirs}."


def _spiral_words(cost: Estimate | None) -> str:
    if not cost or not cost.sign:
        return "make no difference"
    points = f"{_points(cost).lstrip('-')} points"
    if cost.sign < 0:
        return f"help the one behind by {points}"
    return f"make a death spiral, costing the one behind {points}"


def _pace(review: "Review") -> Iterator[str]:
    way, ours, theirs = _contrast(review, lambda level: level.fights.rounds)
    if way:
        yield f"Fights are {'longer' if way > 0 else 'shorter'}: {ours} rounds, against {theirs}."
    way, ours, theirs = _contrast(review, lambda level: level.fights_in_a_row)
    if way:
        yield f"The party needs a rest {'later' if way > 0 else 'sooner'}: after {ours} fights, against {theirs}."
    way, ours, theirs = _contrast(review, lambda level: level.fights.downtime)
    if way:
        yield f"Recovery after a fight is {'slower' if way > 0 else 'faster'}: {ours} days of rest, against {theirs}."


def class_deaths(side: "Side", name: str) -> Estimate | None:
    return side.pooled(lambda level: level.fights.class_deaths[name])


def _classes(review: "Review") -> Iterator[str]:
    """The class that fares best and the one that fares worst, if their changes in risk really differ."""
    changes: list[tuple[Estimate, str]] = []
    for name in review.ours.levels[0].fights.class_deaths:
        ours, theirs = class_deaths(review.ours, name), class_deaths(review.theirs, name)
        if ours and theirs and ours.low > 0 and theirs.low > 0:
            ratio = Estimate(log(ours.value), log(ours.low), log(ours.high)).minus(
                Estimate(log(theirs.value), log(theirs.low), log(theirs.high))
            )
            changes.append(
                (ratio, f"the {name.lower()} (dies in {ours.figure()} of fights, against {theirs.figure()})")
            )
    if changes and max(changes)[0].minus(min(changes)[0]).sign:
        yield f"In proportion, {min(changes)[1]} comes off best, and {max(changes)[1]} worst."


def _options(review: "Review") -> Iterator[str]:
    for effect in [effect for effect in review.options if effect.on_deaths.sign][:1]:
        way = "raises" if effect.on_deaths.value > 0 else "lowers"
        yield (
            f"The option that matters most to deaths is {effect.option}:"
            f" it {way} the chance that someone dies by {_points(effect.on_deaths).lstrip('-')} points."
        )
    slow = [(days, effect) for effect in review.options if (days := effect.on_downtime) and days.sign]
    if slow:
        days, effect = max(slow, key=lambda each: abs(each[0].value))
        change = f"{abs(days.value):.2f} days {'more' if days.value > 0 else 'less'} after a fight"
        caveat = ", but more of the badly hurt die" * (days.sign < 0 < effect.on_deaths.sign)
        yield f"The option that matters most to recovery is {effect.option}: {change}{caveat}."
