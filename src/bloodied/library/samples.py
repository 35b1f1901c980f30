"""A Pathfinder fighter, rogue, cleric and wizard at any level, with the gear that their wealth would buy."""

from functools import cache
from typing import NamedTuple

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Sheet, base_attack, modifier
from bloodied.formats.fields import read_fields

Fields = dict[str, object]


class Career(NamedTuple):
    die: int
    scores: dict[str, int]  # at first level, best first
    good_saves: tuple[str, ...]
    feats: dict[str, int]  # with the level that brings each
    group: str
    first_save: int  # the old-school saving throw, one better with each level


CAREERS = {
    "fighter": Career(
        10,
        {"str": 17, "con": 14, "dex": 14, "wis": 12, "cha": 8},
        ("fort",),
        {
            **{
                "weapon focus (longsword)": 1,
                "power attack": 1,
                "toughness": 3,
                "weapon specialization (longsword)": 4,
            },
            **{"iron will": 5, "improved initiative": 6, "greater weapon focus (longsword)": 8},
            **{"improved critical (longsword)": 10, "greater weapon specialization (longsword)": 12},
        },
        "fighting",
        14,
    ),
    "rogue": Career(
        8,
        {"dex": 18, "con": 13, "str": 12, "wis": 10, "cha": 10},
        ("ref",),
        {
            **{"weapon finesse": 1, "dodge": 1, "weapon focus (rapier)": 3, "improved initiative": 5},
            **{"toughness": 7, "iron will": 9, "improved critical (rapier)": 11},
        },
        "skilled",
        15,
    ),
    "cleric": Career(
        8,
        {"wis": 17, "con": 14, "str": 14, "dex": 10, "cha": 12},
        ("fort", "will"),
        {"combat casting": 1, "toughness": 3, "weapon focus (heavy mace)": 5, "improved initiative": 7},
        "divine",
        15,
    ),
    "wizard": Career(
        6,
        {"int": 18, "con": 13, "dex": 14, "wis": 12, "str": 8, "cha": 10},
        ("will",),
        {"improved initiative": 1, "spell focus (evocation)": 1, "toughness": 3, "great fortitude": 7},
        "arcane",
        15,
    ),
}
# Name, spell level, most dice, energy and targets. Each deals 1d6 a level.
BLASTS = (
    ("fireball", 3, 10, "fire", 3),
    ("cone of cold", 5, 15, "cold", 3),
    ("chain lightning", 6, 20, "electricity", 4),
    ("delayed blast fireball", 7, 20, "fire", 3),
)


class Build(NamedTuple):
    career: Career
    level: int

    def reached(self, *levels: int) -> int:
        """How many of these levels it has reached: the size of a bonus that grows at each."""
        return sum(self.level >= level for level in levels)

    def has(self, feat: str) -> bool:
        return any(name.startswith(feat) and self.level >= level for name, level in self.career.feats.items())

    def score(self, ability: str) -> int:
        """The best score takes every increase and the first belt or headband; Con takes the second."""
        if ability == next(iter(self.career.scores)):
            return self.career.scores[ability] + self.level // 4 + 2 * self.reached(6, 11, 15)
        return self.career.scores[ability] + 2 * self.reached(10, 14, 18) * (ability == "con")

    def bonus(self, ability: str) -> int:
        return modifier(self.score(ability))

    @property
    def bab(self) -> int:
        return base_attack((self.career.die,) * self.level)

    def save(self, name: str, ability: str, feat: str) -> int:
        base = 2 + self.level // 2 if name in self.career.good_saves else self.level // 3
        return base + self.bonus(ability) + 2 * self.has(feat) + self.reached(3, 7, 10, 13, 16)

    def defence(self, armor: int, max_dex: int, shield: int = 0, unworn: int = 0) -> Fields:
        natural, deflection, dodge = self.reached(7, 12, 15, 18, 20), self.reached(6, 11, 14, 17, 19), self.has("dodge")
        ac = 10 + armor + unworn + shield + min(self.bonus("dex"), max_dex) + natural + deflection + dodge
        return {"ac": ac, "armor": armor, "shield": shield, "natural_armor": natural, "dodge": int(dodge)}

    def attack(self, weapon: str, plus: int, to_hit: int, die: str, damage: int, critical: str = "") -> str:
        masterwork = not plus and self.level > 1
        first = self.bab + to_hit + plus + masterwork
        bonuses = "/".join(f"{first - lower:+}" for lower in range(0, max(1, self.bab), 5))
        return f"{f'+{plus} ' if plus else 'mwk ' * masterwork}{weapon} {bonuses} ({die}{damage + plus:+}{critical})"


def _fighter(build: Build) -> Fields:
    training, strength = build.reached(5, 9, 13, 17), build.bonus("str")
    to_hit = strength + training + build.has("weapon focus") + build.has("greater weapon focus")
    damage = strength + training + 2 * (build.has("weapon specialization") + build.has("greater weapon specialization"))
    critical = ("/17-20" if build.has("improved critical") else "/19-20") + "/x3" * build.reached(20)
    # Scale mail, then a breastplate, then full plate.
    armor, max_dex = {1: (5, 3), 2: (6, 3), 3: (6, 3)}.get(build.level, (9, 1 + build.reached(3, 7, 11, 15)))
    return build.defence(armor + build.reached(5, 9, 12, 15, 18), max_dex, 2 + build.reached(6, 10, 13, 16, 19)) | {
        "melee": build.attack("longsword", build.reached(4, 8, 12, 15, 18), to_hit, "1d8", damage, critical),
        "ranged": build.attack("composite longbow", build.reached(9, 16), build.bonus("dex"), "1d8", 3, "/x3"),
        "dr": "5/-" * build.reached(19),
    }


def _rogue(build: Build) -> Fields:
    to_hit = build.bonus("dex") + build.has("weapon focus")
    critical = "/15-20" if build.has("improved critical") else "/18-20"
    # Studded leather, then a mithral shirt.
    armor, max_dex = (3, 5) if build.level < 4 else (4 + build.reached(5, 9, 12, 15, 18), 6)
    return build.defence(armor, max_dex) | {
        "melee": build.attack("rapier", build.reached(4, 8, 12, 15, 18), to_hit, "1d6", build.bonus("str"), critical),
        "ranged": build.attack("shortbow", build.reached(9, 16), build.bonus("dex"), "1d6", 0, "/x3"),
        "sneak": (build.level + 1) // 2,
        "special": ["evasion"] * build.reached(2) + ["uncanny dodge"] * build.reached(4),
    }


def _cleric(build: Build) -> Fields:
    strength = build.bonus("str")
    armor = (5 if build.level == 1 else 6) + build.reached(4, 9, 12, 15, 18)  # scale mail, then a breastplate
    mace = build.reached(5, 10, 14, 18)
    return build.defence(armor, 3, 2 + build.reached(6, 10, 13, 16, 19)) | {
        "melee": build.attack("heavy mace", mace, strength + build.has("weapon focus"), "1d8", strength),
        "cures": {tier: 2 + build.reached(2 * tier + 2) for tier in range(1, 5) if build.level >= 2 * tier - 1},
        "heal_skill": build.level + 3 + build.bonus("wis"),
    }


def _wizard(build: Build) -> Fields:
    level, dc = build.level, 11 + build.bonus("int")  # with Spell Focus
    blasts = [
        f"{name} ({min(level, most)}d6 {energy}, DC {dc + tier} ref, {targets} targets, {1 + (level >= 2 * tier)}/day)"
        for name, tier, most, energy, targets in BLASTS
        if level >= 2 * tier - 1
    ]
    missiles = min(5, (level + 1) // 2)
    spells = [
        *reversed(blasts[-3:]),
        *[f"burning hands ({level}d4 fire, DC {dc + 1} ref, 2 targets, {1 + (level > 2)}/day)"] * (level < 5),
        f"magic missile ({missiles}d4+{missiles} force, {2 + build.reached(4, 7)}/day)",
    ]
    # Mage armor and then bracers, neither of which is worn armour.
    return build.defence(0, 10, unworn=4 + build.reached(13, 15, 17, 19)) | {
        "melee": build.attack("quarterstaff", build.reached(9), build.bonus("str"), "1d6", build.bonus("str")),
        "ranged": f"light crossbow {build.bab + build.bonus('dex'):+} (1d8/19-20)",
        "spells": spells,
    }


_KITS = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}


@cache
def sample(name: str, level: int) -> Sheet:
    if name not in CAREERS:
        raise unknown("sample character", name, CAREERS)
    if not 1 <= level <= 20:
        raise Refused(f"The sample characters have levels 1 to 20, not {quoted(level)}.")
    career = CAREERS[name]
    build = Build(career, level)
    common: Fields = {
        "name": name.title(),
        "type": "humanoid",
        "hit_dice": f"{level}d{career.die}",
        **{ability: build.score(ability) for ability in career.scores},
        "fort": build.save("fort", "con", "great fortitude"),
        "ref": build.save("ref", "dex", "lightning reflexes"),
        "will": build.save("will", "wis", "iron will"),
        "save": max(career.first_save - 10, career.first_save + 1 - level),
        "class_group": career.group,
        "feats": [feat for feat, first in career.feats.items() if level >= first],
    }
    return read_fields(common | _KITS[name](build))


def sample_party(level: int) -> list[Sheet]:
    return [sample(name, level) for name in CAREERS]
