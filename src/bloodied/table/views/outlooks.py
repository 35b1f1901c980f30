"""A creature's outlook, in figures and in words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypedDict

from bloodied.combat.creature.outlook import Outlook, outlook
from bloodied.core.chance import Enumerator
from bloodied.core.clock import HOUR, span_words
from bloodied.table.state import Creature, State


class OutlookJson(TypedDict):
    name: str
    death_unaided: float
    hours_to_full: float | None  # the median among survivors
    hours_range: list[float | None]  # nine in ten of them fall within it; None is never
    exact: bool
    runs: int | None  # in the sample, if it isn't
    death_error: float
    hours_followed: float | None  # if it couldn't be followed to its end, how far the figures go
    words: str


def outlook_json(creature: Creature, state: State) -> OutlookJson:
    found = outlook(creature.but(place=None), state.moment(Enumerator[object]()))
    return OutlookJson(
        name=creature.name,
        death_unaided=round(found.death_unaided, 14),
        hours_to_full=_hours(found.seconds_to_full),
        hours_range=[_hours(found.soonest), _hours(found.latest)],
        exact=not found.runs,
        runs=found.runs or None,
        death_error=round(found.error, 6),
        hours_followed=_hours(found.followed),
        words="dead" if creature.health.dead else "; ".join(_words(creature, found)),
    )


def _hours(seconds: int | None) -> float | None:
    return None if seconds is None else seconds // HOUR if seconds % HOUR == 0 else seconds / HOUR


def _words(creature: Creature, found: Outlook) -> Iterator[str]:
    causes = [each.name for each in creature.status.afflictions]
    causes += [each.name for each in creature.status.effects if each.name in ("bleed", "ongoing")]
    counting = f", counting its {' and '.join(dict.fromkeys(causes))}" if causes else ""
    within = "" if found.followed is None else f" in the next {span_words(found.followed)}"
    yield f"{_sampled_death(found) if found.runs else _exact_death(found.death_unaided)}{within}{counting}"
    yield from _recovery(found)
    if found.runs:
        yield f"sampled from {found.runs:,} runs, as an exact answer would take too long"


def _exact_death(death: float) -> str:
    if not death:
        return "in no danger of dying"
    fraction = Fraction(death).limit_denominator(20_000)
    exact = f" ({fraction})" if fraction.denominator > 1 and abs(fraction - death) < 1e-13 else ""
    return f"{f'{death:.2%}' if death >= 0.00005 else 'under 0.01%'}{exact} chance of dying unaided"


def _sampled_death(found: Outlook) -> str:
    """A sample never shows that anything is certain."""
    death, error = found.death_unaided, max(found.error, 0.001)
    if death < error:
        return f"under {death + error:.1%} chance of dying unaided"
    if death > 1 - error:
        return f"over {death - error:.1%} chance of dying unaided"
    return f"about {death:.1%} (± {100 * error:.1f}) chance of dying unaided"


def _recovery(found: Outlook) -> Iterator[str]:
    death, seconds, soonest, latest, _, followed = found
    who = "a survivor is " if death else ""
    if followed is not None and seconds is None:
        yield "it can't be followed further than that"
    elif seconds is None and death < 1 - 1e-9:
        yield "rest alone won't bring full health" if soonest is None else "rest alone may never bring full health"
    elif seconds == 0:
        yield "at full health"
    elif seconds and soonest == latest:
        yield f"{who}at full health after {span_words(seconds)} of rest"
    elif seconds:
        last = span_words(latest) if latest else "never" if followed is None else f"over {span_words(followed)}"
        spread = f"from {span_words(soonest or 0)} to {last}"
        yield f"{who}typically at full health after {span_words(seconds)} of rest ({spread})"
