"""Fitting out a sample character, in the ways that 3.5 and Pathfinder share."""

from collections.abc import Mapping
from typing import NamedTuple

from bloodied.combat.contract.game import Fields
from bloodied.core.sheet import modifier

# For swarms, which no blade can hurt
FLASKS, LAST_WITH_FLASKS = "alchemist's fire (ranged touch, splash, 1d6 fire, 1d6 fire a round for 1 round, 2/day)", 6
EVOCATIONS = ("burning hands", "fireball", "cone of cold", "chain lightning", "delayed blast fireball", "meteor swarm")

Steps = tuple[int, ...]  # the levels at which something grows by one


class Career(NamedTuple):
    die: int
    scores: dict[str, int]  # at first level, best first
    good_saves: tuple[str, ...]
    feats: dict[str, int]  # with the level that brings each
    group: str
    first_save: int  # the old-school saving throw, one better with each level


class PreparedSpell(NamedTuple):
    name: str
    tier: int
    gained: Steps  # of casts a day
    last: int = 20  # the last level at which it is worth a slot
    boost: int = 0  # to its caster level


class Armour(NamedTuple):
    name: str
    bonus: int
    max_dex: int


class Upgrades(NamedTuple):
    """Of the gear that every career has."""

    cloak: Steps
    ring: Steps
    amulet: Steps
    shield: Steps
    bracers: Steps  # from +4
    first_masterwork: Mapping[str, int]  # other weapons are affordable at level 2


class Outfit:
    """One character as it is being fitted out."""

    def __init__(self, career: Career, level: int, bab: int, upgrades: Upgrades) -> None:
        self.career, self.level, self.bab, self.upgrades = career, level, bab, upgrades
        self.gear: list[str] = []
        self.bonuses: list[str] = []
        self.best = next(iter(career.scores))
        self.enhanced: dict[str, int] = {}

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

    def enhance(self, item: str, steps: Steps, *scores: str) -> None:
        self.enhanced |= dict.fromkeys(scores, self.wear(item, 2 * self.reached(*steps), "enhancement", *scores))

    def carry(self, item: str, plus: int = 0, *, masterwork: bool = False) -> str:
        self.gear.append(f"+{plus} {item}" if plus else f"mwk {item}" if masterwork else item)
        return self.gear[-1]

    def score(self, ability: str) -> int:
        increases = self.level // 4 if ability == self.best else 0
        return self.career.scores[ability] + increases + self.enhanced.get(ability, 0)

    def bonus(self, ability: str) -> int:
        return modifier(self.score(ability))

    def armour(self, worn: Armour, plus: int, training: int = 0) -> Fields:
        self.carry(worn.name, plus)
        return {"armor": worn.bonus + plus} | self.defence(worn.max_dex + training)

    def shield(self) -> Fields:
        self.carry("heavy wooden shield", plus := self.reached(*self.upgrades.shield))
        return {"shield": 2 + plus}

    def force_armour(self) -> list[str]:
        """Mage armor and then bracers, neither of which is worn armour. It gives what `special` should say."""
        if better := self.reached(*self.upgrades.bracers):
            self.wear("bracers of armor", 4 + better, "armor", "ac")
            return []
        self.bonuses.append("ac=+4:armor")
        return ["already mage-armor"]

    def defence(self, max_dex: int | None, dodge: int = 0) -> Fields:
        natural = self.wear("amulet of natural armor", self.reached(*self.upgrades.amulet), "natural", "ac")
        ring = self.wear("ring of protection", self.reached(*self.upgrades.ring), "deflection", "ac")
        dex = self.bonus("dex")
        return {
            "natural_armor": natural,
            "dodge": dodge,
            "touch_ac": 10 + (dex if max_dex is None else min(dex, max_dex)) + ring + dodge,
        } | ({} if max_dex is None else {"max_dex": max_dex})

    def attack(self, weapon: str, plus: int, to_hit: int, die: str, damage: int, critical: str = "") -> str:
        masterwork = not plus and self.level >= self.upgrades.first_masterwork.get(weapon, 2)
        first = self.bab + to_hit + plus + masterwork
        bonuses = "/".join(f"{first - lower:+}" for lower in range(0, max(1, self.bab), 5))
        return f"{self.carry(weapon, plus, masterwork=masterwork)} {bonuses} ({die}{damage + plus:+}{critical})"

    def longsword(self, plus: int, training: int = 0, multiplier: str = "") -> str:
        to_hit = self.bonus("str") + training + self.has("weapon focus") + self.has("greater weapon focus")
        special = self.has("weapon specialization") + self.has("greater weapon specialization")
        critical = ("/17-20" if self.has("improved critical") else "/19-20") + multiplier
        return self.attack("longsword", plus, to_hit, "1d8", self.bonus("str") + training + 2 * special, critical)

    def rogues_arms(self, blade: int, bow: int) -> Fields:
        to_hit = self.bonus("dex" if self.has("weapon finesse") else "str") + self.has("weapon focus")
        critical = "/15-20" if self.has("improved critical") else "/18-20"
        return {
            "melee": self.attack("rapier", blade, to_hit, "1d6", self.bonus("str"), critical),
            "ranged": self.attack("shortbow", bow, self.bonus("dex"), "1d6", 0, "/x3"),
            "abilities": self.flasks,
            "sneak": (self.level + 1) // 2,
        }

    def clerics_arms(self, mace: int, cures: Mapping[int, Steps]) -> Fields:
        strength = self.bonus("str")
        return {
            "melee": self.attack("heavy mace", mace, strength + self.has("weapon focus"), "1d8", strength),
            "cures": {tier: casts for tier, gained in cures.items() if (casts := self.reached(*gained))},
            "heal_skill": self.level + 3 + self.bonus("wis"),
        }

    def wizards_arms(self, staff: int) -> Fields:
        return {
            "melee": self.attack("quarterstaff", staff, self.bonus("str"), "1d6", self.bonus("str")),
            "ranged": f"{self.carry('light crossbow')} {self.bab + self.bonus('dex'):+} (1d8/19-20)",
        }

    @property
    def flasks(self) -> list[str]:
        return [FLASKS] if self.level <= LAST_WITH_FLASKS else []

    def spells(self, prepared: tuple[PreparedSpell, ...]) -> list[str]:
        """As items of the `abilities` field."""
        listed = []
        for name, tier, gained, last, boost in prepared:
            if (casts := self.reached(*gained)) and self.level <= last:
                focus = 1 if name in EVOCATIONS and self.has("spell focus") else 0
                dc = 10 + tier + self.bonus(self.best) + focus
                listed.append(f"{name} (CL {self.level + boost}, DC {dc}, {casts}/day)")
        return listed

    def finished(self, name: str, own: Fields) -> Fields:
        """With all that every career has. `own` is what its own gear and class give."""
        career, level = self.career, self.level
        cloak = self.wear("cloak of resistance", self.reached(*self.upgrades.cloak), "resistance", "save")

        def save(name: str, ability: str, feat: str) -> int:
            base = 2 + level // 2 if name in career.good_saves else level // 3
            return base + self.bonus(ability) + cloak + (2 if self.has(feat) else 0)

        return own | {
            "name": name.title(),
            "type": "humanoid",
            "subtypes": ["human"],
            "alignment": "NG",
            "hit_dice": f"{level}d{career.die}",
            **{ability: self.score(ability) for ability in career.scores},
            "bab": self.bab,
            "fort": save("fort", "con", "great fortitude"),
            "ref": save("ref", "dex", "lightning reflexes"),
            "will": save("will", "wis", "iron will"),
            "save": max(career.first_save - 10, career.first_save + 1 - level),
            "class_group": career.group,
            "feats": [feat for feat, first in career.feats.items() if level >= first],
            "bonuses": self.bonuses,
            "notes": f"Gear: {', '.join(self.gear)}.",
        }
