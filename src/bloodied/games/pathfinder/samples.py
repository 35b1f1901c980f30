"""A Pathfinder fighter, rogue, cleric and wizard at any level: humans of 20 points, with the usual gear and spells."""

from typing import NamedTuple

from bloodied.combat.contract.game import Fields
from bloodied.core.sheet import base_attack, modifier
from bloodied.games.pathfinder import kit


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
        {"str": 17, "con": 14, "dex": 14, "wis": 12, "int": 11, "cha": 10},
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
        {"dex": 18, "con": 13, "str": 12, "wis": 10, "int": 12, "cha": 13},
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
        {"wis": 17, "con": 14, "str": 14, "dex": 10, "int": 10, "cha": 13},
        ("fort", "will"),
        {"combat casting": 1, "toughness": 3, "weapon focus (heavy mace)": 5, "improved initiative": 7}
        | {"selective channeling": 1, "lightning reflexes": 9},
        "divine",
        15,
    ),
    "wizard": Career(
        6,
        {"int": 18, "con": 13, "dex": 14, "wis": 12, "str": 8, "cha": 12},
        ("will",),
        {"improved initiative": 1, "spell focus (evocation)": 1, "toughness": 3, "great fortitude": 7},
        "arcane",
        15,
    ),
}
ROGUE_TALENTS = {"evasion": 2, "uncanny dodge": 4, "improved evasion": 10}


class Outfit:
    """One character as it is being fitted out."""

    def __init__(self, career: Career, level: int) -> None:
        self.career, self.level = career, level
        self.bab = base_attack((career.die,) * level)
        self.gear: list[str] = []
        self.bonuses: list[str] = []
        self.best = next(iter(career.scores))
        one_belt = self.best in ("str", "dex")  # nobody can wear two
        self.enhanced = {
            self.best: 2 * self.reached(*kit.BEST_SCORE),
            "con": 2 * self.reached(*(kit.SHARED_BELT if one_belt else kit.CASTERS_BELT)),
        }
        if one_belt and self.enhanced["con"]:
            self.wear("belt of physical might", self.enhanced["con"], "enhancement", *self.enhanced)
        else:
            for score, plus in self.enhanced.items():
                self.wear(kit.SCORE_ITEMS[score], plus, "enhancement", score)
        self.cloak = self.wear("cloak of resistance", self.reached(*kit.CLOAK), "resistance", "save")

    def reached(self, *levels: int) -> int:
        """How many of these levels it has reached: the size of a bonus that grows at each."""
        return sum(self.level >= level for level in levels)

    def has(self, feat: str) -> bool:
        return any(name.startswith(feat) and self.level >= level for name, level in self.career.feats.items())

    def wear(self, item: str, plus: int, kind: str, *figures: str) -> int:
        """The item's bonus is listed with its type, so that a spell of that type overlaps it."""
        if plus:
            self.gear.append(f"{item} +{plus}")
            self.bonuses += [f"{figure}=+{plus}:{kind}" for figure in figures]
        return plus

    def carry(self, item: str, plus: int = 0, *, masterwork: bool = False) -> str:
        self.gear.append(f"+{plus} {item}" if plus else f"mwk {item}" if masterwork else item)
        return self.gear[-1]

    def score(self, ability: str) -> int:
        increases = self.level // 4 if ability == self.best else 0
        return self.career.scores[ability] + increases + self.enhanced.get(ability, 0)

    def bonus(self, ability: str) -> int:
        return modifier(self.score(ability))

    def save(self, name: str, ability: str, feat: str) -> int:
        base = 2 + self.level // 2 if name in self.career.good_saves else self.level // 3
        return base + self.bonus(ability) + self.cloak + (2 if self.has(feat) else 0)

    def armour(self, worn: kit.Armour, plus: int, training: int = 0) -> Fields:
        self.carry(worn.name, plus)
        return {"armor": worn.bonus + plus} | self.defence(worn.max_dex + training)

    def shield(self) -> Fields:
        self.carry("heavy wooden shield", plus := self.reached(*kit.SHIELD))
        return {"shield": 2 + plus}

    def defence(self, max_dex: int | None) -> Fields:
        natural = self.wear("amulet of natural armor", self.reached(*kit.AMULET), "natural", "ac")
        ring, dodge = (
            self.wear("ring of protection", self.reached(*kit.RING), "deflection", "ac"),
            int(self.has("dodge")),
        )
        dex = self.bonus("dex")
        return {
            "natural_armor": natural,
            "dodge": dodge,
            "touch_ac": 10 + (dex if max_dex is None else min(dex, max_dex)) + ring + dodge,
            "cmd": 10 + self.bab + self.bonus("str") + dex + ring + dodge,
        } | ({} if max_dex is None else {"max_dex": max_dex})

    def attack(self, weapon: str, plus: int, to_hit: int, die: str, damage: int, critical: str = "") -> str:
        masterwork = not plus and self.level >= kit.FIRST_MASTERWORK.get(weapon, 2)
        first = self.bab + to_hit + plus + masterwork
        bonuses = "/".join(f"{first - lower:+}" for lower in range(0, max(1, self.bab), 5))
        return f"{self.carry(weapon, plus, masterwork=masterwork)} {bonuses} ({die}{damage + plus:+}{critical})"

    @property
    def flasks(self) -> list[str]:
        return [kit.FLASKS] if self.level <= kit.LAST_WITH_FLASKS else []

    def spells(self, prepared: tuple[kit.PreparedSpell, ...]) -> list[str]:
        """As items of the `abilities` field."""
        listed = []
        for name, tier, gained, last in prepared:
            if (casts := self.reached(*gained)) and self.level <= last:
                focus = 1 if name in kit.EVOCATIONS and self.has("spell focus") else 0
                dc = 10 + tier + self.bonus(self.best) + focus
                listed.append(f"{name} (CL {self.level}, DC {dc}, {casts}/day)")
        return listed


def _fighter(outfit: Outfit) -> Fields:
    training, strength, dex = outfit.reached(5, 9, 13, 17), outfit.bonus("str"), outfit.bonus("dex")
    to_hit = strength + training + outfit.has("weapon focus") + outfit.has("greater weapon focus")
    damage = (
        strength + training + 2 * (outfit.has("weapon specialization") + outfit.has("greater weapon specialization"))
    )
    critical = "/17-20" if outfit.has("improved critical") else "/19-20"
    if outfit.reached(20):
        critical += "/x3"
    melee = outfit.attack("longsword", outfit.reached(*kit.BLADE), to_hit, "1d8", damage, critical)
    if outfit.level == 1:
        ranged = outfit.attack("shortbow", 0, dex, "1d6", 0, "/x3")
    else:
        archery = max(0, training - 1)  # bows are its second group of weapons
        ranged = outfit.attack("composite longbow", outfit.reached(*kit.BOW), dex + archery, "1d8", 3 + archery, "/x3")
    worn = (kit.SCALE_MAIL, kit.BREASTPLATE, kit.FULL_PLATE)[outfit.reached(2, 4)]
    bravery = outfit.reached(2, 6, 10, 14, 18)
    return {
        **outfit.armour(worn, outfit.reached(*kit.ARMOUR), training=outfit.reached(3, 7, 11, 15)),
        **outfit.shield(),
        "melee": melee,
        "ranged": ranged,
        "abilities": outfit.flasks,
        "special": [f"bravery +{bravery}"] if bravery else [],
        "dr": "5/-" if outfit.reached(19) else "",
    }


def _rogue(outfit: Outfit) -> Fields:
    to_hit = outfit.bonus("dex") + outfit.has("weapon focus")
    critical = "/15-20" if outfit.has("improved critical") else "/18-20"
    return {
        "melee": outfit.attack("rapier", outfit.reached(*kit.BLADE), to_hit, "1d6", outfit.bonus("str"), critical),
        "ranged": outfit.attack("shortbow", outfit.reached(*kit.BOW), outfit.bonus("dex"), "1d6", 0, "/x3"),
        **outfit.armour(kit.MITHRAL_SHIRT if outfit.reached(4) else kit.STUDDED_LEATHER, outfit.reached(*kit.ARMOUR)),
        "abilities": outfit.flasks,
        "sneak": (outfit.level + 1) // 2,
        "special": [talent for talent, level in ROGUE_TALENTS.items() if outfit.reached(level)],
    }


def _cleric(outfit: Outfit) -> Fields:
    strength, charisma, mace = outfit.bonus("str"), outfit.bonus("cha"), outfit.reached(5, 10, 14, 18)
    dice, dc = (outfit.level + 1) // 2, 10 + outfit.level // 2 + charisma
    channel = f"channel positive energy ({dice}d6, DC {dc}, {3 + charisma}/day)"
    return {
        "melee": outfit.attack("heavy mace", mace, strength + outfit.has("weapon focus"), "1d8", strength),
        **outfit.armour(kit.BREASTPLATE if outfit.reached(2) else kit.SCALE_MAIL, outfit.reached(4, 9, 12, 15, 18)),
        **outfit.shield(),
        "cures": {tier: casts for tier, gained in kit.CURES.items() if (casts := outfit.reached(*gained))},
        "heal_skill": outfit.level + 3 + outfit.bonus("wis"),
        "abilities": [channel, *outfit.spells(kit.CLERIC_SPELLS)],
    }


def _wizard(outfit: Outfit) -> Fields:
    """Mage armor and then bracers, neither of which is worn armour."""
    if better := outfit.reached(*kit.BRACERS):
        outfit.wear("bracers of armor", 4 + better, "armor", "ac")
    else:
        outfit.bonuses.append("ac=+4:armor")
    return {
        "melee": outfit.attack("quarterstaff", outfit.reached(9), outfit.bonus("str"), "1d6", outfit.bonus("str")),
        "ranged": f"{outfit.carry('light crossbow')} {outfit.bab + outfit.bonus('dex'):+} (1d8/19-20)",
        **outfit.defence(None),
        "special": ["intense spells", *([] if better else ["already mage-armor"])],
        "abilities": outfit.spells(kit.WIZARD_SPELLS),
    }


_KITS = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}


def sample(name: str, level: int) -> Fields:
    career = CAREERS[name]
    outfit = Outfit(career, level)
    common: Fields = {
        "name": name.title(),
        "type": "humanoid",
        "subtypes": ["human"],
        "alignment": "NG",
        "hit_dice": f"{level}d{career.die}",
        **{ability: outfit.score(ability) for ability in career.scores},
        "fort": outfit.save("fort", "con", "great fortitude"),
        "ref": outfit.save("ref", "dex", "lightning reflexes"),
        "will": outfit.save("will", "wis", "iron will"),
        "save": max(career.first_save - 10, career.first_save + 1 - level),
        "class_group": career.group,
        "feats": [feat for feat, first in career.feats.items() if level >= first],
    }
    own = _KITS[name](outfit)
    return common | own | {"bonuses": outfit.bonuses, "notes": f"Gear: {', '.join(outfit.gear)}."}
