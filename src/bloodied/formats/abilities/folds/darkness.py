"""Darkness and deeper darkness, worked into the lab's copy of a sheet once the light and both sides are known."""

from collections.abc import Collection
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from bloodied.core.abilities import Ability, Modifier, Outcome, Span
from bloodied.core.dice import Dice
from bloodied.core.senses import DARKVISION, SEE_IN_DARKNESS, sights
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.spells import formula_for
from bloodied.formats.dialect import game_in_use
from bloodied.games import DND35

EVERYONE_IN_IT = 12


class Brightness(IntEnum):
    UTTER = -1  # supernaturally dark
    DARK = 0
    DIM = 1
    NORMAL = 2
    BRIGHT = 3


class Lighting(NamedTuple):
    words: str  # to follow "the fight is"
    lit: Brightness
    unlit: Brightness  # without torches, which are no help in a magical darkness


LIGHTS = {
    "torches": Lighting("by torchlight", Brightness.NORMAL, Brightness.DARK),
    "shade": Lighting("in the shade, by day", Brightness.NORMAL, Brightness.NORMAL),
    "daylight": Lighting("in full daylight", Brightness.BRIGHT, Brightness.BRIGHT),
}


class Gloom(NamedTuple):
    """What one of the spells leaves."""

    brightness: Brightness
    pierced_by: str  # one of `SIGHTS`

    @property
    def blinds(self) -> bool:
        return self.brightness <= Brightness.DARK


def is_darkness(ability: Ability) -> bool:
    return bool(ability.trigger) and ability.name.endswith("darkness") and bool(_steps(ability))


def _steps(ability: Ability) -> int:
    formula = formula_for(ability.name)
    return formula.level - 1 if formula and "darkness" in formula.kinds else 0


def _gloom(spell: Ability, light: Lighting) -> Gloom:
    if game_in_use() is DND35:  # both spells shed a shadowy light of their own, in which darkvision is no help
        return Gloom(Brightness.DIM, SEE_IN_DARKNESS)
    if _steps(spell) == 2 and light.unlit <= Brightness.DIM:
        return Gloom(Brightness.UTTER, SEE_IN_DARKNESS)
    return Gloom(Brightness(max(Brightness.DARK, light.unlit - _steps(spell))), DARKVISION)


def _in_the_dark(side: Collection[Sheet], gloom: Gloom) -> list[Sheet]:
    return [each for each in side if gloom.brightness < Brightness.NORMAL and gloom.pierced_by not in sights(each)]


def _why_not(gloom: Gloom, allies: Collection[Sheet], foes: Collection[Sheet]) -> str:
    """Blind-Fight makes it worth casting even for a side that can't see in it."""
    ours, theirs = _in_the_dark(allies, gloom), _in_the_dark(foes, gloom)
    if theirs and gloom.blinds and any(map(_has_deadly_gaze, allies)):
        return "it would spare its foes a gaze"
    if not theirs:
        return "its foes would still see"
    copes = all(each.has("blind-fight") for each in ours) and not all(each.has("blind-fight") for each in theirs)
    return "it would hinder its own side as much as its foes" if ours and not copes else ""


def _has_deadly_gaze(sheet: Sheet) -> bool:
    harms = (outcome for each in sheet.abilities if "gaze" in each.kinds for outcome in each.outcomes)
    return any(each.kind == "death" or each.to in ("petrified", "paralyzed", "stunned") for each in harms)


def best_darkness(
    sheet: Sheet, light: Lighting, allies: Collection[Sheet], foes: Collection[Sheet]
) -> tuple[Ability, Gloom] | None:
    """The one that it would cast. It is among its own `allies`."""
    spells = ((each, _gloom(each, light)) for each in sheet.abilities if is_darkness(each))
    useful = [(each, gloom) for each, gloom in spells if not _why_not(gloom, allies, foes)]

    def gain(choice: tuple[Ability, Gloom]) -> tuple[bool, bool, int]:
        return not _in_the_dark(allies, choice[1]), choice[1].blinds, len(_in_the_dark(foes, choice[1]))

    return max(useful, key=gain, default=None)


def with_darkness(sheet: Sheet, light: Lighting, allies: Collection[Sheet], foes: Collection[Sheet]) -> Sheet:
    """It keeps only the spell that it would cast, with the figures that this light gives it."""
    best, kept, notes = best_darkness(sheet, light, allies, foes), [], []
    for each in sheet.abilities:
        if not is_darkness(each):
            unseen = best and best[1].blinds and "gaze" in each.kinds
            kept.append(each._replace(only=(*each.only, "not in-darkness")) if unseen else each)
        elif best and each is best[0]:
            cast, how = _as_cast(*best, allies, foes)
            kept.append(cast)
            notes.append(f"{each.name} ({IN_THE_LAB} {how.format(light.words)})")
        elif not best:
            why = _why_not(_gloom(each, light), allies, foes)
            notes.append(
                f"{each.name} ({IN_THE_LAB} never cast, since {GUESSED} the fight is {light.words}, where {why})"
            )
    return replace(sheet, abilities=tuple(kept), assumed=(*sheet.assumed, *notes))


def _as_cast(spell: Ability, gloom: Gloom, allies: Collection[Sheet], foes: Collection[Sheet]) -> tuple[Ability, str]:
    """With how it is played. What its own side can't see is put on its foes too, as their concealment."""
    effect, miss = ("in-darkness", 50) if gloom.blinds else ("in-dim-light", 20)
    groping = bool(_in_the_dark(allies, gloom))
    figures = (Modifier("miss", miss), *[Modifier("attack", 2)] * gloom.blinds) if groping else ()
    undone = any(map(_has_daylight, foes))
    lasts = Span(Dice((), 1)) if undone else spell.outcomes[0].lasts
    outcome = Outcome("effect", to=effect, lasts=lasts, modifiers=figures, only=(f"not {gloom.pierced_by}",))
    harm = "blindness" if gloom.blinds else "a 20% miss chance"
    whom = "both sides" if groping else "foes who can't see in it"
    end = "a foe's daylight ends it after a round" if undone else "nobody leaves it or dispels it"
    cast = spell._replace(text=f"{spell.name} ({effect})", outcomes=(outcome,), targets=EVERYONE_IN_IT)
    return cast, f"{harm} for {whom}, since {GUESSED} the fight is {{}}, and that {end}"


def _has_daylight(sheet: Sheet) -> bool:
    listed = (each.left_out.lower().split(", ") for each in sheet.abilities if each.name.endswith(" spells"))
    return any("daylight" in each for each in listed) or any(each.name == "daylight" for each in sheet.abilities)
