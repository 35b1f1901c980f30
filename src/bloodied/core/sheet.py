"""A creature as its base game prints it, before any system converts it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bloodied.core.abilities import SCORES, Ability, Modifier, Save
from bloodied.core.dice import Dice
from bloodied.core.frozen import Compared
from bloodied.core.missiles import missile_strength

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive")
EDGES = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
# What a weapon can be, for getting past DR.
WEAPON_TAGS = (
    *("bludgeoning", "piercing", "slashing"),
    *("magic", "epic", "silver", "cold iron", "adamantine"),
    *("good", "evil", "lawful", "chaotic"),
)

Grip = Literal["light", "one-handed", "two-handed", "natural", "ranged"]
Side = Literal["party", "foes"]


def modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


def base_attack(hit_dice: tuple[int, ...]) -> int:
    """The base attack bonus that goes with these dice: full for d10 and d12, 3/4 for d8, else half."""
    return sum(4 if sides >= 10 else 3 if sides == 8 else 2 for sides in hit_dice) // 4


class Extra(NamedTuple):
    """Damage on top of a weapon's, rolled once even on a critical: the `1d6 fire` of a flaming sword."""

    damage: Dice
    energy: str = ""


class Attack(NamedTuple):
    name: str
    kind: Literal["melee", "ranged"]
    bonuses: tuple[int, ...]  # printed totals, one for each iterative attack; none for a swarm, which always hits
    damage: Dice  # Dice() for an attack that deals none
    threat: int = 20
    multiplier: int = 2
    number: int = 1  # 2 for "2 claws"
    routine: int = 0  # attacks of one kind and routine make one full attack; each "or" starts the next
    grip: Grip = "one-handed"
    off_hand: bool = False  # the base game gave it half the Strength bonus
    finesse: bool = False  # the base game's Weapon Finesse works with it
    touch: bool = False
    nonlethal: bool = False
    energy: str = ""  # set when all of its damage is energy
    extras: tuple[Extra, ...] = ()
    tags: frozenset[str] = frozenset()  # from WEAPON_TAGS
    poison: int = 0  # the save's DC
    riders: tuple[str, ...] = ()  # what comes with a hit: the name of an ability, "grab", "trip", or words not modelled
    enhancement: int = 0  # the 3 of a +3 longsword

    def strength_damage(self, strength: int) -> int:
        """What the base game adds to its damage for this Strength modifier. Penalties aren't multiplied."""
        if self.energy or self.damage == Dice():
            return 0
        if self.kind == "ranged":
            return missile_strength(self.name, strength, self.damage.bonus - self.enhancement)
        if strength <= 0:
            return strength
        return strength // 2 if self.off_hand else strength * 3 // 2 if self.grip == "two-handed" else strength


class Reduction(NamedTuple):
    """DR 5/silver. `bypass` is "-", or tags joined by "and" and "or"."""

    amount: int
    bypass: str = "-"

    def __str__(self) -> str:
        return f"{self.amount}/{self.bypass}"

    def bypassed_by(self, tags: frozenset[str]) -> bool:
        return any(tags.issuperset(way.split(" and ")) for way in self.bypass.split(" or "))


class DamageShorthand(NamedTuple):
    """An entry of the `spells` field, kept as it was written. It is only ever played as an Ability."""

    name: str
    damage: Dice
    energy: str = ""
    dc: int = 0  # 0 allows no save; a successful save halves
    save: Save = "ref"
    targets: int = 1
    casts: int = 1  # a day


@dataclass(frozen=True, slots=True, eq=False)
class Sheet(Compared):
    """Every figure is a printed total. The importers fill in what a source leaves out."""

    name: str
    role: Literal["character", "monster"] = "monster"  # which rules it gets
    side: Side = "foes"  # whom it fights for
    hidden: bool = False  # it arrives on the table hidden
    hit_dice: tuple[int, ...] = ()  # the sides of each class die, first level first
    racial_hit_dice: tuple[int, ...] = ()
    npc_levels: int = 0  # how many of the class dice are from NPC classes, such as warrior
    hp: int | None = None  # the base game's maximum
    maxima: tuple[tuple[str, int], ...] = ()  # one system's rolled maxima, by pool
    size: str = "medium"
    type: str = ""  # lower case and without subtypes: "undead", "magical beast"
    cr: str = ""  # "1/3", "12"
    strength: int | None = 10
    dexterity: int | None = 10
    constitution: int | None = 10
    intelligence: int | None = 10
    wisdom: int | None = 10
    charisma: int | None = 10
    drained: int = 0  # Constitution already lost to drain
    sapped: int = 0  # points of Con modifier lost to damage that leaves the score alone
    ac: int = 10
    touch_ac: int | None = None  # left out, these four are derived
    flat_footed_ac: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    sr: int = 0
    armor: int = 0  # the parts of ac: worn armour with its enhancement, and so on
    natural_armor: int = 0
    shield: int = 0
    dodge: int = 0
    bab: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    save: int | None = None  # an old-school saving throw, to reach on a d20
    initiative: int = 0
    heal_skill: int = 0  # for first aid
    class_group: str = ""  # "fighting", "arcane", or anything else
    bloodied_at: int | None = None  # in percent of maximum HP
    wounded_at: int | None = None
    dead_at: int | None = None
    feats: tuple[str, ...] = ()  # lower case
    special: tuple[str, ...] = ()  # other abilities that matter in a fight, lower case: "ferocity", "evasion", "swarm"
    dr: tuple[Reduction, ...] = ()
    resist: tuple[tuple[str, int], ...] = ()  # 0 is fifth edition's resistance, which halves
    immune: tuple[str, ...] = ()  # lower case: energies, "poison", "critical hits", "nonlethal damage", ...
    vulnerable: tuple[str, ...] = ()
    fast_healing: int = 0
    regeneration: int = 0
    regeneration_stopped_by: tuple[str, ...] = ()  # energies and weapon tags
    sneak: int = 0  # d6s
    attacks: tuple[Attack, ...] = ()  # melee first, in printed order
    cures: tuple[tuple[int, int], ...] = ()  # tier and casts a day
    caster_level: int = 0  # for cures; 0 means its level
    spells: tuple[DamageShorthand, ...] = ()
    abilities: tuple[Ability, ...] = ()
    notes: str = ""  # the game master's own
    source: str = ""  # the text that it was read from
    unread: tuple[str, ...] = ()  # combat text that the importer did not understand
    assumed: tuple[str, ...] = ()  # what the source lacked, and what stands in for it
    subtypes: tuple[str, ...] = ()  # lower case: "elf", "evil", "aquatic"
    alignment: str = ""  # "LG" to "CE", or "N"
    max_dex: int | None = None  # the most Dex bonus that its armour allows to AC
    bonuses: tuple[Modifier, ...] = ()  # typed ones in its totals already, as a ring's is. An effect overlaps them
    grapple: int | None = None  # 3.5's printed bonus. Left out, it is derived
    game: str = ""  # whose figures these are. Empty if it never said, and then they are taken as they stand
    morale: int | None = None  # more than this on 2d6, and it flees
    career: str = ""  # an old-school class
    saves: tuple[int, ...] = ()  # the five old-school numbers, where they aren't left to its class or hit dice
    hd_bonus: int = 0  # the 1 of an old-school monster's 4+1 hit dice
    hd_stars: int = 0  # and their asterisks
    xp: int | None = None
    appearing: str = ""  # its numbers in a dungeon and in its lair: "1d6 (1d8)"
    only_harmed_by: tuple[str, ...] = ()  # "silver", "magic" and energies
    speed: str = ""  # in feet a round, as in "30, fly 60". Only the lab reads it
    follower: bool = False  # a hireling, a companion, a mount or a summoned creature
    # With a save for each score, `fort`, `ref` and `will` hold those of Con, Dex and Wis. Left out, it is the modifier
    str_save: int | None = None
    int_save: int | None = None
    cha_save: int | None = None
    athletics: int | None = None  # left out, these two are the modifiers of Str and Dex
    acrobatics: int | None = None
    legendary_actions: int = 0  # a round
    legendary_resistance: int = 0  # a day
    casts: tuple[str, ...] = ()  # the spells that it knows, which are among its abilities too
    slots: tuple[tuple[int, int], ...] = ()  # each level, and how many of it
    spell_dc: int = 0
    spell_attack: int | None = None

    @property
    def level(self) -> int:
        return max(1, len(self.hit_dice) + len(self.racial_hit_dice))

    @property
    def attacks_a_round(self) -> int:
        """From base attack bonus: one more at 6, 11 and 16."""
        return min(4, max(1, (self.bab + 4) // 5))

    @property
    def plain(self) -> bool:
        """With no hit dice there is nothing to convert: one pool, dead at 0."""
        return not self.hit_dice and not self.racial_hit_dice

    @property
    def flies(self) -> bool:
        return "fly" in self.speed

    @property
    def pace(self) -> int:
        """Its best speed. One that gives none has a human's."""
        return max(map(int, re.findall("[0-9]+", self.speed)), default=30)

    @property
    def lifeless(self) -> bool:
        return self.type in ("undead", "construct")

    @property
    def healed_by_negative(self) -> bool:
        """And harmed by positive energy, as the undead are."""
        affinity = "negative energy affinity"
        return self.type == "undead" or self.has(affinity) or any(each.name == affinity for each in self.abilities)

    @property
    def con_modifier(self) -> int:
        return modifier(self.constitution) - self.sapped

    @property
    def size_modifier(self) -> int:
        """On attacks and AC. Combat manoeuvres take the opposite."""
        return (8, 4, 2, 1, 0, -1, -2, -4, -8)[SIZES.index(self.size)]

    @property
    def steps_above_medium(self) -> int:
        return SIZES.index(self.size) - SIZES.index("medium")

    def has(self, ability: str) -> bool:
        return ability in self.feats or ability in self.special

    def figure(self, words: str) -> int | None:
        """The 4 of "channel resistance +4" in `special`, where `words` has # in the figure's place."""
        pattern = words.replace("#", r"\+?(-?[0-9]+)")
        return next((int(found[1]) for each in self.special if (found := re.fullmatch(pattern, each))), None)

    def harmed_by(self, energy: str) -> bool:
        """Positive energy harms only the undead, and negative only the living."""
        if energy == "negative":
            return not self.lifeless and not self.healed_by_negative
        return energy != "positive" or self.healed_by_negative

    def score(self, short: str) -> int | None:
        score: int | None = getattr(self, SCORES[short])
        return score

    def aim(self, attack: Attack, stronger: int = 0, nimbler: int = 0) -> int:
        """The ability modifier that the base game puts into this attack's bonus, with Str and Dex moved so far."""
        strength, dexterity = modifier(self.strength) + stronger, modifier(self.dexterity) + nimbler
        finessed = attack.finesse and self.has("weapon finesse") and dexterity > strength
        return dexterity if finessed or attack.kind == "ranged" or self.strength is None else strength

    def maximum(self, pool: str) -> int | None:
        return dict(self.maxima).get(pool)
