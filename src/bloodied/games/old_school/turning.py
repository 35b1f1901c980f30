"""A cleric's power over the undead."""

from collections.abc import Sequence

from bloodied.combat.contract.fighter import Fighter
from bloodied.core.abilities import Outcome
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.core.whom import hit_dice

TWO_DICE = dice(2, 6)
# Each row of the table is the one above it moved a column along. These are by the level less the column.
_RESULTS = {-2: "11", -1: "9", 0: "7", 1: "T", 2: "T"}
_STRONGEST = 9  # the hit dice at which the table ends


def result(level: int, undead: Sheet) -> str:
    """The table's entry: a number to reach, "T" to turn, "D" to destroy, or "" for no chance."""
    number = hit_dice(undead)
    column = min(8, number + (number > 2 or (number == 2 and undead.hd_stars > 0)))
    lead = level - column
    return "" if number > _STRONGEST else _RESULTS.get(lead, "D" if lead > 0 else "")


def turn(cleric: Fighter, undead: Sequence[Fighter], chance: Chance) -> list[Outcome | None]:
    sheet = cleric.build.sheet
    if sheet.career != "cleric":
        raise Refused(f"{sheet.name} is no cleric, so can't turn the undead. If that is wrong: set class=cleric")
    level, sheets = max(1, sheet.level - cleric.stance.levels_lost), [each.build.sheet for each in undead]
    results = [result(level, each) for each in sheets]
    rolled = chance.total(TWO_DICE, "turning") if any(map(str.isdecimal, results)) else 0
    open_to_it = []
    for place, (each, entry) in enumerate(zip(sheets, results, strict=True)):
        if not entry:
            chance.explain("{} is beyond a cleric of level {}", each.name, level)
        elif entry.isdecimal() and rolled < int(entry):
            chance.explain("{} needs {}, and stands firm", each.name, entry)
        else:
            open_to_it.append(place)
    fates: list[Outcome | None] = [None] * len(sheets)
    left = chance.total(TWO_DICE, "hit dice affected") if open_to_it else 0
    for rank, place in enumerate(sorted(open_to_it, key=lambda place: hit_dice(sheets[place]))):
        if rank and hit_dice(sheets[place]) > left:
            chance.explain("too few hit dice are left for {}", sheets[place].name)
            continue
        left -= hit_dice(sheets[place])
        fates[place] = Outcome("death") if results[place] == "D" else Outcome("effect", to="fleeing")
    return fates
