"""The phrases for what an ability does to its own user, and for what sets that off."""

import re
from collections.abc import Callable
from typing import Any

from bloodied.core.abilities import Outcome, Stir
from bloodied.core.errors import Refused
from bloodied.core.sheet import EDGES, ENERGIES
from bloodied.formats.abilities.outcomes import amount_of

KIND = "|".join((*EDGES, *ENERGIES))
SAPS = ("ability-damage", "ability-drain", "energy-drain")  # the harms that are counted in points or levels


def _stir(draft: Any, **changes: Any) -> None:
    draft.set(trigger="damaged", on="self", stir=draft.fields.get("stir", Stir())._replace(**changes))


def _above_0(number: str) -> int:
    if not int(number):
        raise Refused("0 is too low a figure. It must be 1 or more.")
    return int(number)


def _gains(draft: Any, found: re.Match[str]) -> None:
    draft.outcomes = draft.gains


READERS: dict[str, Callable[[Any, re.Match[str]], None]] = {
    r"once hurt\b": lambda to, it: to.set(cue="hurt"),
    r"at half hp\b": lambda to, it: to.set(cue="half"),
    r"its user(?: gains| is)?\b": _gains,
    r"fast healing ([0-9]{1,3})\b": lambda to, it: to.outcomes.add(Outcome("ongoing", amount_of(it[1]), "healing")),
    r"for each point\b": lambda to, it: to.set(per_point=True),
    r"the excess as temporary hp\b": lambda to, it: to.set(overflows=True),
    rf"when dealt ((?:{KIND})(?: or (?:{KIND}))*)": lambda to, it: _stir(to, by=tuple(it[1].split(" or "))),
    r"by magic\b": lambda to, it: _stir(to, by_magic=True),
    r"by a critical\b": lambda to, it: _stir(to, by_critical=True),
    r"unharmed by it\b": lambda to, it: _stir(to, unharmed=True),
    r"splits above ([0-9]{1,5}) hp\b": lambda to, it: _stir(to, splits_above=_above_0(it[1])),
    r"heals 1 in ([0-9]{1,3})\b": lambda to, it: _stir(to, heals_one_in=_above_0(it[1])),
}


def _can_be_gained(outcome: Outcome) -> bool:
    return (outcome.kind in ("heal", "effect") or outcome.to == "healing") and not outcome.rolls_figures


def senseless(fields: dict[str, Any], outcomes: tuple[Outcome, ...]) -> str:
    """Why these phrases don't make an ability, if they don't."""
    stir, gains, trigger = fields.get("stir"), fields.get("gains", ()), fields["trigger"]
    own = outcomes if stir else gains
    sapping = len(outcomes) == 1 and outcomes[0].kind in SAPS
    reasons = {
        "it needs a kind of damage, as in 'when dealt fire'": stir and not (stir.by and trigger == "damaged"),
        "its user can gain only healing and effects": not all(map(_can_be_gained, own)),
        "only what harms a foe can feed its user": gains and fields.get("on", "foes") != "foes",
        "only a hit can feed its user and do nothing else": gains and not outcomes and trigger != "hit",
        "'for each point' needs one harm, to a score or to levels": fields.get("per_point") and not (gains and sapping),
        "only an action or a free action can wait for a wound": fields.get("cue") and trigger not in ("action", "aura"),
    }
    return next((f"{why}." for why, holds in reasons.items() if holds), "")
