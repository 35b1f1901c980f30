"""The three stages of an attack: the swing, the blow that connects, and the hit that gets through."""

from functools import cache
from typing import Literal

from bloodied.core.abilities import Ability, AtZero
from bloodied.core.dice import Dice
from bloodied.core.frozen import Frozen
from bloodied.core.sheet import Attack, Extra


class Swing(Frozen, frozen=True):
    attack: Attack
    bonus: int | None  # None always hits, as a swarm does
    sneak: bool = False
    coup: bool = False  # a coup de grace, if the target is helpless
    shift: int | None = None  # Strength moved from damage to attack, where a system allows it
    flanks: bool = False  # which brings sneak dice, against one who can be flanked
    concealed: bool = False  # its target is, so that no sneak dice come
    apart: bool = False  # the two are held in different grapples
    said: tuple[str, ...] = ()  # by the game master: "advantage", "disadvantage", and "near" or "far"
    rapid: bool = False  # it is part of a Rapid Shot
    arrows: int = 1  # that hit on its one attack roll, each with its own damage


class Blow(Frozen, frozen=True):
    """Damage not yet rolled or reduced."""

    damage: Dice
    source: Literal["weapon", "spell", "fall", "ongoing"] = "weapon"
    energy: str = ""
    extras: tuple[Extra, ...] = ()
    tags: frozenset[str] = frozenset()
    typed: bool = False  # a total from the table, which already holds any multiplying and sneak dice
    dice: int = 0  # how many dice a typed total came from
    critical: bool = False
    multiplier: int = 2
    sneak: int = 0
    coup: bool = False
    nonlethal: bool = False
    wounding: int = 0
    rider: int = 0  # wounding that counts only if some damage gets through
    pierce: int = 0  # DR/– that it ignores
    ignores_dr: bool = False
    poison: int = 0  # the DC of one that was typed with it
    half: bool = False
    area: bool = False
    at_zero: AtZero = ""
    times: int = 1  # what its total is multiplied by, once it is rolled
    melee: bool = False
    missile: bool = False
    failed_save: bool = False
    doubled: bool = False  # a spell's critical, whose dice are doubled already


FIGMENT = Blow(Dice(), typed=True, tags=frozenset({"figment"}))  # it strikes a double, and does nothing else


class Hit(Frozen, frozen=True):
    """What is left after DR and resistance."""

    amount: int
    wounding: int = 0  # on top of `amount`, and past the outer pool where there is one
    nonlethal: bool = False
    critical: bool = False
    trauma: bool = True  # from a weapon or a fall
    searing: int = 0  # how much of it was of a kind that stops the target's regeneration
    coup: bool = False
    kinds: frozenset[str] = frozenset()  # of the damage that got through: "slashing", "fire", ...
    dice: int = 0  # how many it came from; set only for negative energy
    heals: int = 0  # negative energy, to the undead
    stopped: tuple[tuple[str, int], ...] = ()  # points, for each protection that has a limit
    at_zero: AtZero = ""
    melee: bool = False
    missile: bool = False  # shot or thrown, or a ray
    failed_save: bool = False
    doubled: bool = False  # a spell's critical, which no system has made anything else of
    necrotic: int | None = None  # how much of it was, where it had that type and another
    stirs: tuple[tuple[Ability, int], ...] = ()  # those of its target's that it sets off, each with the points that did


# What a build may leave out of its `reads`, each with the fields that are then blanked for the lab
DETAILS: dict[str, dict[str, object]] = {
    "critical": {"critical": False, "doubled": False},
    "failed_save": {"failed_save": False},
    "melee": {"melee": False},
    "missile": {"missile": False},
    "kinds": {"kinds": frozenset(), "dice": 0},
}


@cache
def blanks(reads: tuple[str, ...]) -> dict[str, object]:
    return {field: blank for detail in DETAILS if detail not in reads for field, blank in DETAILS[detail].items()}


def swings(attack: Attack) -> list[Swing]:
    """Every swing that a full attack makes with it."""
    return [Swing(attack, bonus) for bonus in attack.bonuses or (None,) for _ in range(attack.number)]
