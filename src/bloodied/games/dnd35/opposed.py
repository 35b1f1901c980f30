"""Grapples and trips, which are opposed checks."""

from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.sheet import Sheet, modifier
from bloodied.games.d20.reach import foregone
from bloodied.games.dnd35.weapons import borrowed_bab

A_SIZE = FEAT = STABLE = 4
MOST_TIES = 12  # in a row, which is once in 20¹². Exact odds need an end


def grapple_bonus(fighter: Fighter) -> int:
    """A grapple check is like an attack roll, so what moves every attack moves it too."""
    sheet, stance = fighter.build.sheet, fighter.stance
    printed = sheet.grapple
    if printed is None:
        bulk = A_SIZE * sheet.steps_above_medium
        printed = sheet.bab + modifier(sheet.strength) + bulk + FEAT * sheet.has("improved grapple")
    return printed + stance.strength + stance.attack + stance.grapple + borrowed_bab(fighter)


def trip_bonus(fighter: Fighter) -> int:
    sheet, stance = fighter.build.sheet, fighter.stance
    printed = sheet.figure("trip #")
    if printed is None:
        printed = modifier(sheet.strength) + A_SIZE * sheet.steps_above_medium + FEAT * sheet.has("improved trip")
    return printed + stance.strength + stance.check


def footing(fighter: Fighter) -> int:
    """Its bonus against being tripped."""
    sheet, stance = fighter.build.sheet, fighter.stance
    better = max(modifier(sheet.strength) + stance.strength, modifier(sheet.dexterity) + stance.dexterity)
    stable = sheet.has("stability") or "dwarf" in sheet.subtypes
    return better + A_SIZE * sheet.steps_above_medium + STABLE * stable + stance.check


def _wins(one: Sheet, bonus: int, other: Sheet, against: int, purposes: tuple[str, str], chance: Chance) -> bool:
    """A tie goes to the higher bonus, and with equal bonuses both roll again."""

    def contest(so_far: str, chance: Chance) -> str:
        if so_far != "tie":
            return so_far
        total = chance.total(dice(1, 20).plus(bonus), purposes[0])

        def verdict(face: int) -> str:
            margin = face + against - total or against - bonus
            return "success" if margin > 0 else "failure" if margin else "tie"

        chance.speak_of(other.name, other.side == "party")
        result = chance.judge(20, verdict, purposes[1], against, f"{one.name}'s {total}")
        chance.speak_of(one.name, one.side == "party")
        return result

    return chance.in_turn("tie", [contest] * MOST_TIES) == "failure"


def succeeds(attacker: Fighter, target: Fighter, name: str, chance: Chance) -> bool:
    """Improved grab takes only smaller creatures, unless its entry says otherwise."""
    if (result := foregone(attacker, target, name, -1, chance)) is not None:
        return result
    one, other = attacker.build.sheet, target.build.sheet
    if name == "trip":
        purposes = f"Str check to trip {other.name}", "check to stay on its feet"
        return _wins(one, trip_bonus(attacker), other, footing(target), purposes, chance)
    aims = (f"escape from {other.name}", "hold on") if name == "escape" else (f"hold {other.name}", "resist")
    purposes = f"grapple check to {aims[0]}", f"grapple check to {aims[1]}"
    return _wins(one, grapple_bonus(attacker), other, grapple_bonus(target), purposes, chance)
