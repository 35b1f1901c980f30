"""Saving throws and spell resistance (E7, E8, E10)."""

from collections.abc import Iterable

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.core.abilities import SAVES, Save
from bloodied.core.chance import Foreseen


def save_bonus(creature: Creature, save: Save) -> int:
    return creature.build.save_bonus(creature.stance, save)


def _purpose(save: Save, against: str) -> str:
    return f"{SAVES[save]} save against {against}" if against else f"{SAVES[save]} save"


def saves(creature: Creature, save: Save, dc: int, against: str, now: Moment) -> bool:
    return now.dice_of(creature).check(save_bonus(creature, save), dc, _purpose(save, against))


def foresee_saves(creatures: Iterable[Creature], save: Save, dc: int, against: str, now: Moment) -> None:
    players = (each for each in creatures if each.sheet.side == "party")
    now.chance.foresee(
        [Foreseen(each.name, _purpose(save, against), save_bonus(each, save), f"DC {dc}") for each in players]
    )


def halves_taken(creature: Creature, save: Save, saved: bool, now: Moment) -> int:
    """Of damage that a save halves: 2 for all of it, 1 for half, 0 for none."""
    sheet = creature.sheet
    improved = sheet.has("improved evasion")
    if save == "ref" and (improved or sheet.has("evasion")) and (saved or improved):
        if not creature.stance.helpless:
            now.say(creature, "evasion: it takes none" if saved else "improved evasion: it takes half")
            return 0 if saved else 1
        now.say(creature, "the helpless get no evasion")
    return 1 if saved else 2


def resists_spell(target: Creature, caster: Creature | None, caster_level: int, now: Moment) -> bool:
    """A creature lets its own side's spells through."""
    sheet = target.sheet
    if not caster_level or (caster and caster.sheet.side == sheet.side):
        return False
    if "magic" in sheet.immune:
        now.say(target, "immune to magic")
        return True
    if not sheet.sr:
        return False
    dice = now.dice_of(caster) if caster else now.dice_on(target)
    purpose = f"caster level check against {target.name}'s spell resistance"
    return not dice.check(caster_level, sheet.sr, purpose, one_fails=False, twenty_succeeds=False)
