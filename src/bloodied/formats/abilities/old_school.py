"""The old-school game's words for an ability: `poison (save vs poison at +2, death in 1d4 turns)`."""

import re
from collections.abc import Callable
from typing import Any, Protocol

from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import PLAIN_SAVE, Course, Outcome, Span
from bloodied.core.clock import ROUND, TURN
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY, UNIT, Outcomes, amount_of, span_of
from bloodied.formats.abilities.usual import Usual
from bloodied.formats.damage import energy_named
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school.lacking import check_figures

_SAVES = {**{name: name for name in OLD_SCHOOL.saves.names}, **OLD_SCHOOL.saves.aliases}
_POISON = Usual("on a hit, poison effect, save vs poison, death", example="poison (save vs poison, death in 1 turn)")
_DRAIN = Usual("on a hit, 1 level", "{0} levels", "energy drain (2 levels)")
_USUAL = {
    "poison": _POISON,
    "disease": Usual("on a hit, disease effect, diseased"),
    "paralysis": Usual("on a hit, paralyzed, save vs paralysis", example="paralysis (2d4 turns, save vs paralysis)"),
    "petrification": Usual("on a hit, petrified, save vs paralysis"),
    "petrifying gaze": Usual("gaze, petrified, save vs paralysis"),
    "energy drain": _DRAIN,
    "level drain": _DRAIN,
    "hug": Usual("rends", "{0} weapon"),
    "bear hug": Usual("rends", "{0} weapon"),
}


class Phrased(Protocol):
    """What the phrases so far have said."""

    fields: dict[str, Any]
    course: dict[str, Any]
    outcomes: Outcomes
    saving: str

    def set(self, **fields: object) -> None: ...


def usual(name: str) -> Usual:
    if name in _USUAL:
        return _USUAL[name]
    if re.search(r"\b(?:poison|venom)$", name) and not name.startswith(("neutrali", "detect")):
        return _POISON._replace(example="")
    if re.search(r"\bbreath\b", name):
        return Usual("save vs breath, 3 targets")
    return Usual(sight[0]) if (sight := re.search(r"\b(?:aura|gaze)\b", name)) else Usual()


def in_long_rounds(span: Span | None) -> Span | None:
    """The shared words count the other games' rounds."""
    return span._replace(unit=OLD_SCHOOL.round) if span and span.unit == ROUND else span


def delayed(draft: Phrased) -> Course | None:
    """A poison or a disease that takes time has the one save, and then its effect."""
    if not draft.course:
        return None
    if draft.course.keys() != {"onset"} or draft.fields.get("save") != OLD_SCHOOL.saves.body:
        raise Refused("only what has a save vs poison can be delayed, as in 'save vs poison, death in 1 turn'.")
    diseased = "disease" in draft.fields.get("kinds", ())
    return Course(
        "diseased" if diseased else "poisoned", in_long_rounds(draft.course["onset"]), TURN, 1, saves_once=True
    )


def check(name: str, outcome: Outcome) -> None:
    check_figures(Effect(name, outcome.modifiers))
    if outcome.kind in ("channel", "ability-drain") or (outcome.kind == "ability-damage" and outcome.to != "str"):
        raise Refused(f"the old-school game has no {outcome.to} {outcome.kind.replace('-', ' ')}.")


def _save(draft: Phrased, found: re.Match[str]) -> None:
    draft.set(save=_SAVES[found[1]], dc=PLAIN_SAVE - int((found[2] or "0").replace(" ", "")))
    draft.saving = draft.saving or "half"


def _span(number: str, unit: str) -> Span:
    return Span(amount_of(number), TURN) if unit.startswith("turn") else span_of(number, unit)


def _delay(draft: Phrased, found: re.Match[str]) -> None:
    draft.course["onset"] = _span(found[1], found[2])


def _attached(draft: Phrased, found: re.Match[str]) -> None:
    def held(outcome: Outcome) -> Outcome:
        if outcome.kind != "ongoing":
            raise Refused("'attached' goes after damage by the round, as in: 1d3 a round, attached.")
        return outcome._replace(kind="engulf")

    draft.outcomes.qualify(found[0], held)


def _foreign(draft: Phrased, found: re.Match[str]) -> None:
    raise Refused(f"{quoted(found[0])} isn't of the old-school game. Write a save like 'save vs poison at -2'.")


READERS: dict[str, Callable[[Phrased, re.Match[str]], None]] = {
    rf"save (?:vs\.?|versus|against) ({'|'.join(sorted(_SAVES, key=len, reverse=True))})\b(?: ray| attacks?)?"
    r"(?: (?:at |with (?:an? )?)?([+-] ?[0-9])\b(?: bonus| penalty)?)?": _save,
    rf"(?:in|after|onset:?) ({AMOUNT}) (turns?\b|{UNIT})": _delay,
    rf"(?:for |lasts )?({AMOUNT}) ?(turns?)\b": lambda to, it: to.outcomes.last_for(_span(it[1], it[2])),
    rf"its hp(?: ({ENERGY}))?(?: damage)?": lambda to, it: to.outcomes.add(
        Outcome("damage", Dice((), 1), energy_named(it[1] or ""), of_user=True)
    ),
    r"attached\b": _attached,
    r"(?:fort(?:itude)?|ref(?:lex)?|will)\b|dc ?[0-9]+|frequency\b|ranged touch|with a grab|swallows": _foreign,
}
