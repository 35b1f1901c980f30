"""Compares the old-school game with osrlib, an independent engine for the same text.

osrlib needs Python 3.14: `pip install osrlib`, and then `python benchmarks/old_school.py`. Bloodied is given only a
class and level, or hit dice, AC and damage, so its THAC0s and saves are its own.
"""

import sys
from collections.abc import Iterator
from math import sqrt
from typing import Any

from osrlib.core import combat
from osrlib.core.monsters import MonsterInstance
from osrlib.core.rng import RngStreams
from osrlib.core.ruleset import Ruleset
from osrlib.data import load_classes, load_monsters

from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import PLAIN_SAVE
from bloodied.core.chance import outcomes
from bloodied.core.dice import dice
from bloodied.core.sheet import Attack
from bloodied.formats.fields import read_fields, sheet_json
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school import tables
from bloodied.lab import odds, scenario_from
from bloodied.systems import load_rules

RUNS = 10_000
LIMIT = 3.5  # standard errors
ARITHMETIC, MATRIX = Ruleset(thac0_arithmetic=True), Ruleset()
STREAM = RngStreams(master_seed=1).get("combat")
MONSTERS = {each.id: each for each in load_monsters().monsters}
FIELDS = {
    "goblin": {"hd": "1-1", "hp": 3, "ac": 6, "melee": "weapon (1d6)"},
    "orc": {"hd": "1", "hp": 4, "ac": 6, "melee": "weapon (1d6)"},
    "hobgoblin": {"hd": "1+1", "hp": 5, "ac": 6, "melee": "weapon (1d8)"},
    "ogre": {"hd": "4+1", "hp": 19, "ac": 5, "melee": "club (1d10)"},
    "owl_bear": {"hd": "5", "hp": 22, "ac": 5, "melee": "2 claws (1d8), bite (1d8)"},
    "minotaur": {"hd": "6", "hp": 27, "ac": 6, "melee": "gore (1d6), bite (1d6)"},
    "ghoul": {"hd": "2*", "hp": 9, "ac": 6, "melee": "2 claws (1d3 plus paralysis), bite (1d3 plus paralysis)"},
    "pit_viper": {"hd": "2*", "hp": 9, "ac": 6, "melee": "bite (1d4 plus poison)"},
    "werewolf": {"hd": "4*", "hp": 18, "ac": 5, "melee": "bite (2d4)", "only_harmed_by": "silver, magic"},
}
DUELS = (
    *(("goblin", "orc"), ("orc", "hobgoblin"), ("ogre", "minotaur"), ("minotaur", "owl_bear")),
    *(("ogre", "ghoul"), ("ogre", "pit_viper"), ("owl_bear", "werewolf")),
)
RIDERS = {"poison": combat.SaveCategory.DEATH, "paralysis": combat.SaveCategory.PARALYSIS}


class Face:
    """A stream whose next d20 is known."""

    def __init__(self, face: int) -> None:
        self.face = face

    def randbelow(self, sides: int) -> int:
        return self.face - 1


def spawn(name: str, hp: int = 1, **changes: object) -> Any:
    return MonsterInstance(id=name, template=MONSTERS[name].model_copy(update=changes), max_hp=hp, current_hp=hp)


def class_rows() -> Iterator[tuple[str, bool]]:
    for career in load_classes().classes:
        for row in career.progression:
            name = career.id.replace("_", "-")
            sheet = read_fields({"name": "It", "class": name, "level": row.level}, OLD_SCHOOL)
            saves = {save: OLD_SCHOOL.save_figure(sheet, Stance(), save) for save in tables.SAVES}
            slots = tuple(filter(None, row.spell_slots))
            ours = sheet.bab, saves, tables.CLASSES[name].spells(row.level), OLD_SCHOOL.hit_rolls(sheet)
            rolled = row.hit_dice.count * (row.hit_dice.die + 1) / 2 + row.hit_dice.bonus
            same = ours[:3] == (row.attack_bonus, row.saves.model_dump(), slots)
            yield f"{name} {row.level}", same and sum(each.average for each in ours[3] or ()) == rolled


def monster_rows() -> Iterator[tuple[str, int, int, int, int]]:
    """Each whose THAC0 or XP, worked out from its hit dice, is not what its entry prints."""
    for each in MONSTERS.values():
        hd = each.hit_dice
        if hd.count:
            words = f"{hd.count if hd.die == 8 else '1/2'}{hd.modifier:+}{'*' * hd.asterisks}"
            ours = sheet_json(read_fields({"name": "It", "hd": words}, OLD_SCHOOL))
            if (ours["thac0"], ours["xp"]) != (each.thac0, each.xp):
                yield each.id, int(str(ours["thac0"])), each.thac0, int(str(ours["xp"])), each.xp


def save_rows() -> Iterator[bool]:
    for name in FIELDS:
        theirs = spawn(name)
        sheet = read_fields({"name": "It", "hp": 1, "saves": theirs.saves.model_dump()}, OLD_SCHOOL)
        for save in combat.SaveCategory:
            for edge in range(-10, 13):
                bonus = OLD_SCHOOL.save_bonus(sheet, Stance(save=edge), save.value)
                ours = outcomes(lambda chance: OLD_SCHOOL.roll_save(bonus, PLAIN_SAVE, "", chance))  # noqa: B023
                made = sum(
                    combat.saving_throw(theirs, save, modifier=edge, stream=Face(n)).passed for n in range(1, 21)
                )
                yield round(20 * ours.get(True, 0)) == made


def attack_rows(ruleset: Any) -> Iterator[bool]:
    weapon, blow = MONSTERS["orc"].attacks[0].attacks[0], Attack("weapon", "melee", (0,), dice(1, 6))
    for thac0 in range(5, 21):
        for ac in range(-3, 10):
            pair = spawn("orc", thac0=thac0), spawn("orc", ac=ac)
            for edge in range(-3, 4):
                how = {"context": combat.AttackContext(situational_modifier=edge), "ruleset": ruleset}
                hits = sum(combat.attack_roll(*pair, weapon, stream=Face(n), **how).hit for n in range(1, 21))
                ours = outcomes(lambda chance: OLD_SCHOOL.attack_roll(blow, 19 - thac0 + edge, 19 - ac, chance))  # noqa: B023
                yield round(20 * ours["hit"]) == hits


def fells(attacker: Any, target: Any) -> bool:
    """One round of its first routine. osrlib leaves it to its caller to ask for a rider's save."""
    for attack in attacker.template.attacks[0].attacks:
        for _ in range(attack.count):
            how = {"context": combat.AttackContext(), "ruleset": ARITHMETIC, "stream": STREAM}
            hit = combat.resolve_attack(attacker, target, attack, **how).attack_roll.hit
            saves = (RIDERS[each] for each in attack.effects if hit and each in RIDERS)
            if not target.current_hp or not all(
                combat.saving_throw(target, each, stream=STREAM).passed for each in saves
            ):
                return True
    return False


def their_wins(first: str, second: str) -> float:
    wins = 0
    for _ in range(RUNS):
        one, other = (spawn(name, int(FIELDS[name]["hp"])) for name in (first, second))
        while not (won := fells(one, other)) and not fells(other, one):
            pass
        wins += won
    return wins / RUNS


def our_wins(first: str, second: str) -> float:
    """The first strikes first in each round. Both keep the saves that their entries print."""
    one, other = ({"name": name, "saves": spawn(name).saves.model_dump(), **FIELDS[name]} for name in (first, second))
    scenario = scenario_from({"game": "old-school", "party": one, "fights": {"first": "party", "foes": other}})
    return odds(scenario, load_rules("old-school", {"initiative": "individual"})).win


def main() -> bool:
    classes, saves, attacks = dict(class_rows()), list(save_rows()), list(attack_rows(ARITHMETIC))
    by_matrix, odd = list(attack_rows(MATRIX)), list(monster_rows())
    print(f"Class levels (THAC0, saves, hit dice, spells): {sum(classes.values())} of {len(classes)} agree")
    print(f"Chances to save: {sum(saves)} of {len(saves)} agree")
    print(f"Chances to hit, with osrlib's THAC0 arithmetic: {sum(attacks)} of {len(attacks)} agree")
    print(f"With its attack matrix: {sum(by_matrix)} of {len(by_matrix)} agree. The matrix never asks for more than 20")
    print("  or less than 2, which differs from subtracting AC from THAC0 once a roll has a modifier.")
    counted = sum(bool(each.hit_dice.count) for each in MONSTERS.values())
    print(f"THAC0 and XP from hit dice: {counted - len(odd)} of {counted} monsters agree. These print their own:")
    for name, thac0, printed_thac0, xp, printed_xp in odd:
        print(f"  {name}: THAC0 {printed_thac0} (by hit dice {thac0}), XP {printed_xp} (by hit dice {xp})")
    agreed = all((*classes.values(), *saves, *attacks))
    print(f"\n{'The first wins':<24}{'exact':>8}{'osrlib':>8}  errors apart, in {RUNS:,} duels")
    for first, second in DUELS:
        ours, theirs = our_wins(first, second), their_wins(first, second)
        apart = (theirs - ours) / (sqrt(ours * (1 - ours) / RUNS) or 1 / RUNS)
        print(f"{f'{first} v {second}':<24}{ours:>8.2%}{theirs:>8.2%}  {apart:+.1f}")
        agreed &= abs(apart) < LIMIT
    return agreed


if __name__ == "__main__":
    sys.exit(not main())
