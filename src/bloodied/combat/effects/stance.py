"""The stance: all that conditions and effects do to a creature's rolls, with none of its pools."""

from collections.abc import Callable
from operator import add, call
from typing import Any

from msgspec.structs import asdict, astuple

from bloodied.core.abilities import Modifier
from bloodied.core.frozen import Frozen

FULL, SINGLE, NONE = 2, 1, 0  # how much a creature may do on its turn
SWAYS = ("advantage", "disadvantage", "fails", "attack_die", "save_die", "damage_die")
Sways = tuple[tuple[Modifier, str], ...]  # each with the condition that it comes from


class Stance(Frozen, frozen=True):
    """Modifiers and what a creature may do. It holds no pools, so few stances cover any fight."""

    attack: int = 0
    damage: int = 0
    melee_damage: int = 0
    save: int = 0
    fort: int = 0
    ref: int = 0
    check: int = 0
    defense: int = 0
    actions: int = FULL
    flat_footed: bool = False  # it has lost its Dex and dodge bonuses to AC
    helpless: bool = False
    loses_attack: bool = False
    out: bool = False  # of the fight
    in_danger: bool = False  # may die if left alone
    will: int = 0
    initiative: int = 0
    melee_attack: int = 0
    # How far the modifiers of these two scores have moved. The system says what that does to an attack.
    strength: int = 0
    dexterity: int = 0
    armor: int = 0  # the part of `defense` that touch attacks ignore
    dodge: int = 0  # the part that the flat-footed lose
    against_melee: int = 0
    against_ranged: int = 0
    miss: int = 0  # the percent chance that an attack on it misses
    own_miss: int = 0
    extra_attack: bool = False
    no_attacks: bool = False
    power_attack: bool = False
    sneak: bool = False
    unseen: bool = False
    unharmed: bool = False
    images: int = 0  # doubles of it, which attacks strike in its place
    turncoat: bool = False  # it fights for the other side
    save_fear: int = 0  # on top of its other bonuses, against that kind of effect
    save_charm: int = 0
    save_death: int = 0
    cmb: int = 0  # on top of what its attack and AC bring
    cmd: int = 0
    grapple: int = 0  # on checks to grapple or escape
    against_incorporeal: int = 0  # the armour that their touch can't pass
    strikes_back: bool = False  # at whoever has attacked it, with its next turn
    strikes_wildly: bool = False  # at the nearest creature, friend or foe
    capped: int = 0  # the change of Dex that its armour keeps out of `defense`
    morale: int = 0  # on its score
    levels_lost: int = 0  # for good, in a game where saves go by level
    least_ac: int = 0  # that a spell gives it, whatever it wears
    least_ac_ranged: int = 0
    double_attacks: bool = False
    double_damage: bool = False
    striking: bool = False  # its weapon is magical, and deals 1d6 more
    power: int = 0  # the number that it has chosen for Power Attack, where that is chosen
    full_bab: bool = False  # its base attack bonus equals its level
    grappling: bool = False  # it keeps its Dex bonus only against those in the same grapple
    immobile: bool = False  # pinned, so that its Dex counts as 0
    deadly_aim: bool = False
    rapid_shot: bool = False
    arrows: int = 0  # that it looses at once, with Manyshot
    larger: bool = False  # by one size, with its weapons
    sways: Sways = ()
    rooted: bool = False  # its speed is 0
    no_reactions: bool = False
    incapacitated: bool = False
    magic_weapons: bool = False
    half_dice: bool = False  # of its attacks' damage
    cover: int = 0  # the part of `defense` that CMD doesn't share
    ac_floor: int = 0  # that its AC never goes below, once all else is counted
    no_spells: bool = False
    sr: int = 0
    save_spell: int = 0

    def plus(self, other: "Stance") -> "Stance":
        return Stance(*map(call, _MERGERS, astuple(self), astuple(other)))

    @property
    def is_incapacitated(self) -> bool:
        return self.incapacitated or self.helpless

    @property
    def offence(self) -> tuple[object, ...]:
        """All that the base games' attack reads of the attacker's."""
        aim = (
            self.attack,
            self.melee_attack,
            self.own_miss,
            self.unseen,
            self.power_attack,
            self.double_damage,
            self.striking,
        )
        edges = self.power, self.full_bab, self.grappling, self.deadly_aim, self.larger, self.sways, self.magic_weapons
        return *aim, *edges, self.damage, self.melee_damage, self.sneak, self.strength, self.dexterity, self.half_dice

    @property
    def defence(self) -> tuple[object, ...]:
        """And of the target's."""
        armour_class = self.defense, self.against_melee, self.against_ranged, self.armor, self.dodge, self.dexterity
        return (
            *armour_class,
            self.against_incorporeal,
            self.least_ac,
            self.least_ac_ranged,
            self.ac_floor,
            self.flat_footed,
            self.helpless,
            self.miss,
            self.own_miss,
            self.images,
            self.unseen,
            self.grappling,
            self.immobile,
            self.sways,
            bool(self.sways and (self.is_incapacitated or self.rooted)),
        )


FLAGS = frozenset(field for field, default in asdict(Stance()).items() if default is False)
_HIGHEST = ("miss", "own_miss", "images", "power", "arrows", "least_ac", "least_ac_ranged", "ac_floor", "sr")
_NOT_ADDED: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys((*FLAGS, *_HIGHEST), max),
    "actions": min,
    "sways": lambda one, other: tuple(sorted({*one, *other})) if one and other else one or other,
}
_MERGERS = [_NOT_ADDED.get(field, add) for field in asdict(Stance())]


def penalty(points: int, *, defense: bool = False) -> Stance:
    """The usual wound penalty: on attacks, saves and checks, and perhaps on AC."""
    return Stance(attack=-points, save=-points, check=-points, defense=-points if defense else 0)


def from_scores(strength: int = 0, dexterity: int = 0, wisdom: int = 0) -> Stance:
    """What hangs on these changes of modifier in every system."""
    return Stance(
        strength=strength, dexterity=dexterity, defense=dexterity, ref=dexterity, initiative=dexterity, will=wisdom
    )
