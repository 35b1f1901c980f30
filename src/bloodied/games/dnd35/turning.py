"""Turning and rebuking the undead."""

from collections.abc import Sequence

from bloodied.combat.contract.fighter import Fighter
from bloodied.core.abilities import Outcome, Span
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Sheet, modifier
from bloodied.core.whom import hit_dice

ROUNDS = Span(Dice((), 10))
# What becomes of the undead, and of those with no more than half the cleric's level in hit dice
TURNED = Outcome("effect", to="turned", lasts=ROUNDS), Outcome("death")
REBUKED = Outcome("effect", to="rebuked", lasts=ROUNDS), Outcome("effect", to="commanded")


def _stated(sheet: Sheet, verb: str) -> bool:
    names = (*sheet.special, *(each.name for each in sheet.abilities))
    return any(each.startswith(f"{verb} undead") for each in names)


def is_turner(sheet: Sheet) -> bool:
    return _stated(sheet, "turn") or _stated(sheet, "rebuke")


def _rebukes(sheet: Sheet) -> bool:
    return _stated(sheet, "rebuke") or ("E" in sheet.alignment and not _stated(sheet, "turn"))


def turning_level(sheet: Sheet) -> int:
    stated = sheet.figure("(?:turn|rebuke) undead #")
    return (stated or sheet.caster_level or sheet.level) + sheet.has("improved turning")


def times_a_day(sheet: Sheet) -> int:
    return 3 + modifier(sheet.charisma) + 4 * sheet.has("extra turning")


def _resistance(sheet: Sheet) -> int:
    return sheet.figure("turn resistance #") or sheet.figure("# turn resistance") or 0


def turn_undead(cleric: Fighter, undead: Sequence[Fighter], chance: Chance) -> list[Outcome | None]:
    """The check sets the strongest that it can affect, and the damage how many. Those named first are the nearest."""
    sheet = cleric.build.sheet
    level, charisma = turning_level(sheet), modifier(sheet.charisma)
    check = chance.total(dice(1, 20, charisma + cleric.stance.check), "turning check")
    most = level + max(-4, min(4, (check - 10) // 3))
    chance.explain("as a cleric of level {}, it can affect undead of up to {} hit dice", level, most)
    strengths = [hit_dice(each.build.sheet) + _resistance(each.build.sheet) for each in undead]
    left = chance.total(dice(2, 6, level + charisma), "turning damage") if min(strengths) <= most else 0
    fates: list[Outcome | None] = []
    for each, strength in zip(undead, strengths, strict=True):
        if strength > min(most, left):
            why = "too many" if strength > most else f"and only {left} are left"
            chance.explain("{} counts as {} hit dice, {}", each.build.sheet.name, strength, why)
            fates.append(None)
        else:
            left -= strength
            fates.append((REBUKED if _rebukes(sheet) else TURNED)[level >= 2 * strength])
    return fates
