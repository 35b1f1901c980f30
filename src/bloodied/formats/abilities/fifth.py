"""Fifth edition's words for an ability: `fire breath (12d6 fire, Dex DC 17 half, recharge 5-6)`."""

import re
from collections.abc import Callable
from typing import Any, Protocol, get_args

from bloodied.core.abilities import Outcome, Until
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import DAMAGE_TYPES, EDGES
from bloodied.formats.abilities.outcomes import AMOUNT, SCORE, UNIT, Outcomes, amount_of, span_of

_NAME = r"([^,()]{1,100}?)(?=,|$)"
_TYPES = "|".join((*DAMAGE_TYPES, *EDGES))
_OLDER_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}


class FifthDraft(Protocol):
    """What the phrases so far have said."""

    fields: dict[str, Any]
    outcomes: Outcomes
    saving: str

    def set(self, **fields: object) -> None: ...


def _typed_damage(draft: FifthDraft, found: re.Match[str]) -> None:
    draft.outcomes.latest = len(draft.outcomes.listed)
    draft.outcomes.add(Outcome("ongoing" if found[3] else "damage", amount_of(found[1]), found[2]))


def _until(draft: FifthDraft, found: re.Match[str]) -> None:
    draft.outcomes.qualify(found[0], lambda each: each._replace(until=found[1]))


def _higher(draft: FifthDraft, found: re.Match[str]) -> None:
    adds = "amount by twos" if "two" in found[3] else "amount"
    if found[2]:
        adds = "targets" if found[2] == "target" else "shots"
    draft.set(higher=amount_of(found[1]), higher_adds=adds)


def _strikes(draft: FifthDraft, found: re.Match[str]) -> None:
    strikes = (*draft.fields.get("strikes", ()), *[found[2]] * int(found[1] or 1))
    if len(strikes) > 20:
        raise Refused("it can make at most 20 attacks.")
    draft.set(strikes=strikes)


def _kind(draft: FifthDraft, kind: str) -> None:
    draft.set(kinds=tuple(dict.fromkeys((*draft.fields.get("kinds", ()), kind))))


def _pool(draft: FifthDraft, found: re.Match[str]) -> None:
    draft.set(hit_dice=amount_of(found[1]))
    _kind(draft, "by hit points")


def _sustained(draft: FifthDraft, found: re.Match[str]) -> None:
    span = span_of(found[1], found[2])
    draft.set(sustained=span.number.maximum * span.unit)


def _older_save(draft: FifthDraft, found: re.Match[str]) -> None:
    draft.set(save=_OLDER_SAVES[found[1]])
    draft.saving = draft.saving or "half" * (found[1] == "ref")


READERS: dict[str, Callable[[FifthDraft, re.Match[str]], None]] = {
    rf"({SCORE})(?: (?:saves?|saving throw)\b)?(?!=)": lambda to, it: to.set(save=it[1][:3]),
    r"(fort|ref|will)(?:itude|lex)?\b(?: saves?\b)?(?!=)": _older_save,
    rf"({AMOUNT}) ({_TYPES})(?: damage)?( a round| each round)?\b": _typed_damage,
    rf"until ({'|'.join(sorted(filter(None, get_args(Until)), key=len, reverse=True))})\b": _until,
    r"(melee|ranged) (?:spell )?attack ([+-][0-9]{1,2})\b": lambda to, it: to.set(touch=it[1], attack_bonus=int(it[2])),
    r"recharge ([2-6])(?: ?- ?6)?\b": lambda to, it: to.set(recharge_on=int(it[1]), recharge=Dice()),
    r"([1-9][0-9]?)/(?:short )?rest\b": lambda to, it: to.set(uses=int(it[1]), per_rest=True),
    r"(bonus) action|(reaction)\b": lambda to, it: to.set(cost=it[1] or it[2]),
    r"legendary(?: ([1-9]))?\b": lambda to, it: to.set(legendary=int(it[1] or 1)),
    r"attacks full\b": lambda to, it: to.set(strikes=("full",)),
    rf"attacks with (?:([1-9]) )?{_NAME}": _strikes,
    rf"shares {_NAME}": lambda to, it: to.set(shares=it[1]),
    r"escape dc ([1-9][0-9]?)\b": lambda to, it: to.set(escape_dc=int(it[1])),
    r"slot ([1-9])\b": lambda to, it: to.set(slot=int(it[1])),
    rf"\+({AMOUNT})(?: (target|ray|missile))? (a slot|every two slots)\b": _higher,
    r"concentration\b": lambda to, it: to.set(concentration=True),
    rf"again for ([0-9]{{1,3}}) ({UNIT})": _sustained,
    r"feeds its user\b": lambda to, it: _kind(to, "feeds"),
    r"one of\b": lambda to, it: to.set(one_of=True),
    r"magical\b": lambda to, it: _kind(to, "magical"),
    rf"({AMOUNT}) hp in all": _pool,
}
