"""A Pathfinder fighter, rogue, cleric and wizard at any level, with the usual gear and spells."""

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
        {"str": 17, "con": 14, "dex": 14, "wis": 12, "int": 10, "cha": 8},
        ("fort",),
        {
            **{"weapon focus (longsword)": 1, "power attack": 1, "toughness": 3},
            **{"weapon specialization (longsword)": 4, "dodge": 7, "lightning reflexes": 9},
            **{"iron will": 5, "improved initiative": 6, "greater weapon focus (longsword)": 8},
            **{"improved critical (longsword)": 10, "greater weapon specialization (longsword)": 12},
        },
        "fighting",
        14,
    ),
    "rogue": Career(
        8,
        {"dex": 18, "con": 13, "str": 12, "wis": 10, "int": 12, "cha": 10},
        ("ref",),
        {
            **{"weapon finesse": 1, "dodge": 1, "weapon focus (rapier)": 3, "improved initiative": 5},
            **{"toughness": 7, "iron will": 9, "improved critical (rapier)": 11, "great fortitude": 13},
        },
        "skilled",
        15,
    ),
    "cleric": Career(
        8,
        {"wis": 17, "con": 14, "str": 14, "dex": 10, "int": 10, "cha": 12},
        ("fort", "will"),
        {"combat casting": 1, "toughness": 3, "weapon focus (heavy mace)": 5, "improved initiative": 7}
        | {"selective channeling": 1, "lightning reflexes": 9},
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
ROGUE_TALENTS = {"evasion": 2, "uncanny dodge": 4, "improved evasion": 10}
FLASKS, LAST_WITH_FLASKS = "alchemist's fire (ranged touch, 1d6 fire, 2/day)", 6  # for swarms, which no blade can hurt


class Prepared(NamedTuple):
    name: str
    tier: int
    gained: tuple[int, ...]  # the levels that each add a cast a day
    last: int = 20  # the last level at which it is worth a slot


# These take the slots that the cures leave.
CLERIC_SPELLS = (
    Prepared("bless", 1, (1, 4), 12),
    Prepared("shield of faith", 1, (2,), 5),
    Prepared("lesser restoration", 2, (4, 6)),
    Prepared("bull's strength", 2, (3,), 5),
    Prepared("remove paralysis", 2, (5,)),
    Prepared("prayer", 3, (5, 8)),
    Prepared("remove disease", 3, (6,), 10),
    Prepared("restoration", 4, (7, 12)),
    Prepared("neutralize poison", 4, (8,), 10),
    Prepared("freedom of movement", 4, (11,)),
    Prepared("death ward", 4, (8,)),
    Prepared("flame strike", 5, (9, 10), 14),
    Prepared("breath of life", 5, (9, 12)),
    Prepared("heal", 6, (11, 12, 14)),
    Prepared("mass cure serious wounds", 7, (13, 14), 16),
    Prepared("destruction", 7, (13, 16)),
    Prepared("fire storm", 8, (15, 16)),
    Prepared("mass heal", 9, (17, 18, 20)),
)
WIZARD_SPELLS = (
    Prepared("magic missile", 1, (1, 1, 4, 7)),
    Prepared("burning hands", 1, (1, 3), 4),
    Prepared("shield", 1, (2, 6)),
    Prepared("scorching ray", 2, (3, 4), 10),
    Prepared("false life", 2, (3,)),
    Prepared("fireball", 3, (5, 6), 14),
    Prepared("haste", 3, (5, 8, 10)),
    Prepared("greater invisibility", 4, (7, 8)),
    Prepared("stoneskin", 4, (9,)),
    Prepared("cone of cold", 5, (9, 10), 16),
    Prepared("chain lightning", 6, (11, 12)),
    Prepared("disintegrate", 6, (11, 14)),
    Prepared("stone to flesh", 6, (12,)),
    Prepared("delayed blast fireball", 7, (13, 14)),
    Prepared("horrid wilting", 8, (15, 16)),
    Prepared("meteor swarm", 9, (17, 18)),
)
EVOCATIONS = ("burning hands", "fireball", "cone of cold", "chain lightning", "delayed blast fireball", "meteor swarm")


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
        if ability == "con":
            return self.career.scores[ability] + 2 * self.reached(10, 14, 18)
        return self.career.scores[ability]

    def bonus(self, ability: str) -> int:
        return modifier(self.score(ability))

    @property
    def bab(self) -> int:
        return base_attack((self.career.die,) * self.level)

    def save(self, name: str, ability: str, feat: str) -> int:
        base = 2 + self.level // 2 if name in self.career.good_saves else self.level // 3
        cloak = self.reached(3, 7, 10, 13, 16)
        return base + self.bonus(ability) + cloak + (2 if self.has(feat) else 0)

    def defence(self, armor: int, max_dex: int, shield: int = 0, unworn: int = 0) -> Fields:
        natural, deflection, dodge = self.reached(7, 12, 15, 18, 20), self.reached(6, 11, 14, 17, 19), self.has("dodge")
        ac = 10 + armor + unworn + shield + min(self.bonus("dex"), max_dex) + natural + deflection + dodge
        parts: Fields = {"armor": armor, "shield": shield, "natural_armor": natural, "dodge": int(dodge)}
        cmd = 10 + self.bab + self.bonus("str") + min(self.bonus("dex"), max_dex) + deflection + dodge
        return parts | {"ac": ac, "touch_ac": ac - armor - unworn - shield - natural, "cmd": cmd}

    def attack(self, weapon: str, plus: int, to_hit: int, die: str, damage: int, critical: str = "") -> str:
        masterwork = not plus and self.level > 1
        first = self.bab + to_hit + plus + masterwork
        bonuses = "/".join(f"{first - lower:+}" for lower in range(0, max(1, self.bab), 5))
        quality = f"+{plus} " if plus else "mwk " if masterwork else ""
        return f"{quality}{weapon} {bonuses} ({die}{damage + plus:+}{critical})"

    @property
    def flasks(self) -> list[str]:
        return [FLASKS] if self.level <= LAST_WITH_FLASKS else []

    def spells(self, prepared: tuple[Prepared, ...], score: str) -> list[str]:
        """As items of the `abilities` field."""
        listed = []
        for name, tier, gained, last in prepared:
            if (casts := self.reached(*gained)) and self.level <= last:
                focus = 1 if name in EVOCATIONS and self.has("spell focus") else 0
                listed.append(f"{name} (CL {self.level}, DC {10 + tier + self.bonus(score) + focus}, {casts}/day)")
        return listed


def _fighter(build: Build) -> Fields:
    training, strength = build.reached(5, 9, 13, 17), build.bonus("str")
    to_hit = strength + training + build.has("weapon focus") + build.has("greater weapon focus")
    damage = strength + training + 2 * (build.has("weapon specialization") + build.has("greater weapon specialization"))
    critical = "/17-20" if build.has("improved critical") else "/19-20"
    if build.reached(20):
        critical += "/x3"
    # Scale mail, then a breastplate, then full plate.
    armor, max_dex = {1: (5, 3), 2: (6, 3), 3: (6, 3)}.get(build.level, (9, 1 + build.reached(3, 7, 11, 15)))
    return build.defence(armor + build.reached(5, 9, 12, 15, 18), max_dex, 2 + build.reached(6, 10, 13, 16, 19)) | {
        "melee": build.attack("longsword", build.reached(4, 8, 12, 15, 18), to_hit, "1d8", damage, critical),
        "ranged": build.attack("composite longbow", build.reached(9, 16), build.bonus("dex"), "1d8", 3, "/x3"),
        "abilities": build.flasks,
        "dr": "5/-" if build.reached(19) else "",
    }


def _rogue(build: Build) -> Fields:
    to_hit = build.bonus("dex") + build.has("weapon focus")
    critical = "/15-20" if build.has("improved critical") else "/18-20"
    # Studded leather, then a mithral shirt.
    armor, max_dex = (3, 5) if build.level < 4 else (4 + build.reached(5, 9, 12, 15, 18), 6)
    return build.defence(armor, max_dex) | {
        "melee": build.attack("rapier", build.reached(4, 8, 12, 15, 18), to_hit, "1d6", build.bonus("str"), critical),
        "ranged": build.attack("shortbow", build.reached(9, 16), build.bonus("dex"), "1d6", 0, "/x3"),
        "abilities": build.flasks,
        "sneak": (build.level + 1) // 2,
        "special": [talent for talent, level in ROGUE_TALENTS.items() if build.reached(level)],
    }


def _cleric(build: Build) -> Fields:
    strength = build.bonus("str")
    armor = (5 if build.level == 1 else 6) + build.reached(4, 9, 12, 15, 18)  # scale mail, then a breastplate
    mace, charisma = build.reached(5, 10, 14, 18), build.bonus("cha")
    dice, dc = (build.level + 1) // 2, 10 + build.level // 2 + charisma
    channel = f"channel positive energy ({dice}d6, DC {dc}, {3 + charisma}/day)"
    return build.defence(armor, 3, 2 + build.reached(6, 10, 13, 16, 19)) | {
        "melee": build.attack("heavy mace", mace, strength + build.has("weapon focus"), "1d8", strength),
        "cures": {tier: 2 + build.reached(2 * tier + 2) for tier in range(1, 5) if build.level >= 2 * tier - 1},
        "heal_skill": build.level + 3 + build.bonus("wis"),
        "abilities": [channel, *build.spells(CLERIC_SPELLS, "wis")],
    }


def _wizard(build: Build) -> Fields:
    # Mage armor and then bracers, neither of which is worn armour.
    return build.defence(0, 10, unworn=4 + build.reached(13, 15, 17, 19)) | {
        "melee": build.attack("quarterstaff", build.reached(9), build.bonus("str"), "1d6", build.bonus("str")),
        "ranged": f"light crossbow {build.bab + build.bonus('dex'):+} (1d8/19-20)",
        "special": ["already mage-armor"],
        "abilities": build.spells(WIZARD_SPELLS, "int"),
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
