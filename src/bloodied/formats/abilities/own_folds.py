"""What the lab works into its copy of a sheet for one who acts twice, or whose weapon would split its foe."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.stirs import would_split
from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import written

TWICE = "dual initiative"
IMPROVISED = 4  # off the attack roll


def own_folds(foes: Collection[Sheet]) -> list[tuple[str, str, Callable[[Sheet], Sheet]]]:
    knows = f"one more routine, at -{IMPROVISED}, since {GUESSED} it knows what would split its foe"
    return [
        ("improvised club", knows, partial(_club, foes=foes)),
        (TWICE, f"two full attacks in one turn, since {GUESSED} it spends both of its turns so", _twice),
    ]


def _club(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """For one with hands, if each of its melee attacks would split a foe and a club would not."""

    def splits(attack: Attack) -> bool:
        return any(would_split(Blow(Dice(), tags=attack.tags), attack.energy, foe) for foe in foes)

    melee = [each for each in sheet.attacks if each.kind == "melee" and each.bonuses]
    if not melee or not all(map(splits, melee)) or all(each.grip == "natural" for each in melee):
        return sheet
    strength = modifier(sheet.strength)
    aim = sheet.bab + strength + sheet.size_modifier - IMPROVISED
    bonuses, routine = tuple(aim - 5 * n for n in range(sheet.attacks_a_round)), 1 + max(it.routine for it in melee)
    blunt = frozenset({"bludgeoning"})
    club = Attack("improvised club", "melee", bonuses, dice(1, 6).plus(strength), routine=routine, tags=blunt)
    attacks = sorted((*sheet.attacks, club), key=lambda each: (each.kind, each.routine))
    return sheet if splits(club) else replace(sheet, attacks=tuple(attacks))


def _twice(sheet: Sheet) -> Sheet:
    """One with spells or a breath might do better with its second turn, and keeps the gap."""
    if TWICE not in sheet.special or sheet.spells or any(each.trigger == "action" for each in sheet.abilities):
        return sheet
    special, doubled = (
        (each for each in sheet.special if each != TWICE),
        written(TWICE, ["running", "double_attacks=true"]),
    )
    return replace(sheet, special=tuple(special), abilities=(*sheet.abilities, doubled))
