"""Made-up monsters, spread around the typical figures of their challenge rating."""

from dataclasses import replace
from functools import cache
from math import exp
from random import Random
from typing import Any, NamedTuple

from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields

Fields = dict[str, object]


class Typical(NamedTuple):
    """A row of the Pathfinder Bestiary's table of monster statistics. Damage is a round's, if every attack hits."""

    hp: int
    ac: int
    high_attack: int
    low_attack: int
    high_damage: int
    low_damage: int
    dc: int
    good_save: int
    poor_save: int


TYPICAL = {
    "1/2": Typical(10, 11, 1, 0, 4, 3, 11, 3, 0),
    "1": Typical(15, 12, 2, 1, 7, 5, 12, 4, 1),
    "2": Typical(20, 14, 4, 3, 10, 7, 13, 5, 1),
    "3": Typical(30, 15, 6, 4, 13, 9, 14, 6, 2),
    "4": Typical(40, 17, 8, 6, 16, 12, 15, 7, 3),
    "5": Typical(55, 18, 10, 7, 20, 15, 15, 8, 4),
    "6": Typical(70, 19, 12, 8, 25, 18, 16, 9, 5),
    "7": Typical(85, 20, 13, 10, 30, 22, 17, 10, 6),
    "8": Typical(100, 21, 15, 11, 35, 26, 18, 11, 7),
    "9": Typical(115, 23, 17, 12, 40, 30, 18, 12, 8),
    "10": Typical(130, 24, 18, 13, 45, 33, 19, 13, 9),
    "11": Typical(145, 25, 19, 14, 50, 37, 20, 14, 10),
    "12": Typical(160, 27, 21, 15, 55, 41, 21, 15, 11),
    "13": Typical(180, 28, 22, 16, 60, 45, 21, 16, 12),
    "14": Typical(200, 29, 23, 17, 65, 48, 22, 17, 12),
    "15": Typical(220, 30, 24, 18, 70, 52, 23, 18, 13),
    "16": Typical(240, 31, 26, 19, 80, 60, 24, 19, 14),
    "17": Typical(270, 32, 27, 20, 90, 67, 24, 20, 15),
    "18": Typical(300, 33, 28, 21, 100, 75, 25, 20, 16),
    "19": Typical(330, 34, 29, 22, 110, 82, 26, 21, 16),
    "20": Typical(370, 36, 30, 23, 120, 90, 27, 22, 17),
}
# Standard deviations around those figures
HP_SPREAD, DAMAGE_SPREAD, BONUS_SPREAD = 0.12, 0.2, 1.5


class DrawnWeapon(NamedTuple):
    name: str
    sides: int
    number: int = 1  # 0 for one that is wielded, which gets its attacks from the base attack bonus
    critical: str = ""


class Shape(NamedTuple):
    name: str
    type: str
    weapons: tuple[DrawnWeapon, ...]
    knacks: tuple[str, ...]  # it has one of these, and "" is none
    good_saves: tuple[str, ...] = ("fort", "ref")
    nimble: bool = False  # it relies on Dex, and not on size and Str
    armour: int = 0  # worn
    ranged: bool = False


SHAPES = (
    Shape(
        "Brute", "humanoid", (DrawnWeapon("greataxe", 6, 0, "/x3"),), ("", "power attack", "fast healing"), ("fort",)
    ),
    Shape(
        "Beast", "magical beast", (DrawnWeapon("bite", 8), DrawnWeapon("claws", 6, 2)), ("", "rend", "grab", "breath")
    ),
    Shape("Knight", "humanoid", (DrawnWeapon("longsword", 8, 0, "/19-20"),), ("", "power attack"), ("fort",), armour=6),
    Shape("Serpent", "magical beast", (DrawnWeapon("bite", 8),), ("poison", "constrict", "trip", "breath")),
    Shape("Horror", "aberration", (DrawnWeapon("tentacles", 6, 4),), ("", "grab", "paralysis"), ("will",)),
    Shape(
        "Stalker",
        "fey",
        (DrawnWeapon("rapier", 6, 0, "/18-20"),),
        ("", "bleed", "poison"),
        ("ref", "will"),
        nimble=True,
    ),
    Shape(
        "Fiend",
        "outsider",
        (DrawnWeapon("claws", 6, 2), DrawnWeapon("gore", 6)),
        ("", "dr", "fear", "breath"),
        ("fort", "will"),
    ),
    Shape("Archer", "humanoid", (DrawnWeapon("longbow", 8, 0, "/x3"),), ("",), nimble=True, armour=3, ranged=True),
    Shape(
        "Revenant", "undead", (DrawnWeapon("slams", 6, 2),), ("", "dr", "paralysis", "energy drain", "fear"), ("will",)
    ),
)
RIDERS = {"constrict": "grab"} | {
    name: name for name in ("poison", "grab", "trip", "paralysis", "bleed", "energy drain")
}
# The Bestiary gives the table's low figures to monsters that have some other threat.
THREATS = ("poison", "constrict", "paralysis", "energy drain", "breath", "rend")
LEAST_RATING = {"energy drain": 3, "breath": 3, "rend": 3, "dr": 2, "fast healing": 3, "fear": 3}


class _Middling(Random):
    """Every draw is its middle one, and every choice the first."""

    def gauss(self, mu: float = 0, sigma: float = 1) -> float:
        return mu

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(mu)

    def choice(self, seq: Any) -> Any:
        return seq[0]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return start // 2


@cache
def plain_monster(cr: str, kind: str) -> Sheet:
    """One of that type with the table's own figures, and no powers. None is weaker than the table's first row."""
    shape = next((each for each in SHAPES if each.type == kind and not each.nimble), SHAPES[1])
    return replace(made_up(cr if cr in TYPICAL else "1/2", shape._replace(type=kind), _Middling()), cr=cr)


def made_up(cr: str, shape: Shape, random: Random) -> Sheet:
    typical, rating = TYPICAL[cr], list(TYPICAL).index(cr)
    knack = random.choice([each for each in shape.knacks if rating >= LEAST_RATING.get(each, 0)])
    attack, damage = typical.high_attack, typical.high_damage
    if knack in THREATS:
        attack, damage = (attack + typical.low_attack) // 2, typical.low_damage

    def near(bonus: int) -> int:
        return round(random.gauss(bonus, BONUS_SPREAD))

    hit_dice, sides = 1 + rating * 6 // 5, 8 if shape.type in ("undead", "aberration") else 10
    toughness = round(typical.hp * random.lognormvariate(0, HP_SPREAD) / hit_dice - (sides + 1) / 2)
    strength, dexterity = (rating // 5, 2 + rating // 3) if shape.nimble else (1 + rating * 3 // 5, random.randrange(4))
    steps_up = 0 if shape.nimble else min(3, (rating + random.randrange(5)) // 7)
    ac = near(typical.ac)
    armour = min(shape.armour, max(0, ac - 10 - dexterity))
    fields: Fields = {
        "name": f"{shape.name} (CR {cr}, {knack})" if knack else f"{shape.name} (CR {cr})",
        "cr": cr,
        "type": shape.type,
        "size": ("medium", "large", "huge", "gargantuan")[steps_up],
        "racial_hit_dice": f"{hit_dice}d{sides}",
        "hp": int(hit_dice * ((sides + 1) / 2 + toughness)),
        "str": 10 + 2 * strength,
        "dex": 10 + 2 * dexterity,
        "con": 10 + 2 * toughness,
        "ac": ac,
        "armor": armour,
        "natural_armor": max(0, ac - 10 - dexterity - armour + (0, 1, 2, 4)[steps_up]),
        "initiative": dexterity + random.choice((0, 4)),
    }
    if shape.type == "undead":
        fields |= {"con": "none", "cha": fields["con"]}
    for save in ("fort", "ref", "will"):
        fields[save] = near(typical.good_save if save in shape.good_saves else typical.poor_save)
    a_round = damage * random.lognormvariate(0, DAMAGE_SPREAD)
    attacks, each_hit = _attacks(shape, hit_dice, near(attack), a_round, strength, RIDERS.get(knack, ""))
    fields["ranged" if shape.ranged else "melee"] = attacks
    return read_fields(fields | _knack(knack, rating, near(typical.dc), each_hit))


def _attacks(shape: Shape, hit_dice: int, bonus: int, a_round: float, strength: int, rider: str) -> tuple[str, Dice]:
    """Its full attack in a stat block's words, and the damage of one hit. The rider comes with its first weapon."""
    lower = range(0, min(hit_dice, 20), 5)
    each_hit = a_round / sum(weapon.number or len(lower) for weapon in shape.weapons)
    words: list[str] = []
    for weapon in shape.weapons:
        number = max(1, round((each_hit - strength) / ((weapon.sides + 1) / 2)))
        damage = dice(number, weapon.sides, round(each_hit - number * (weapon.sides + 1) / 2))
        name = f"{weapon.number} {weapon.name}" if weapon.number > 1 else weapon.name
        bonuses = f"{bonus:+}" if weapon.number else "/".join(f"{bonus - step:+}" for step in lower)
        plus = f" plus {rider}" if rider and not words else ""
        words.append(f"{name} {bonuses} ({damage}{weapon.critical}{plus})")
    return ", ".join(words), damage


def _knack(knack: str, rating: int, dc: int, each_hit: Dice) -> Fields:
    venom = f"1d{2 + rating // 5} {'Con' if rating % 2 else 'Str'}"
    abilities = {
        "poison": f"poison (Fort DC {dc}; frequency 1/round for 6 rounds; effect {venom}; cure 1 save)",
        "constrict": f"constrict ({each_hit})",
        "rend": f"rend (2 claws, {each_hit})",
        "breath": f"breath weapon (30-ft. cone, {rating + 1}d6 fire, Reflex DC {dc} half, every 1d4 rounds)",
        "paralysis": f"paralysis (1d4+1 rounds, DC {dc})",
        "energy drain": f"energy drain ({1 + rating // 9} levels, DC {dc})",
        "bleed": f"bleed ({1 + rating // 3})",
        "fear": f"frightful presence (30 ft., DC {dc})",
    }
    if knack in abilities:
        return {"abilities": [abilities[knack]]}
    others: dict[str, Fields] = {
        "power attack": {"feats": "power attack"},
        "fast healing": {"fast_healing": 2 + rating // 3},
        "dr": {"dr": f"{5 * (1 + rating // 9)}/good"},
    }
    return others.get(knack, {})
