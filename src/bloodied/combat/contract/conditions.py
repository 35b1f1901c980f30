"""Conditions, and the stance that they add up to."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

FULL, SINGLE, NONE = 2, 1, 0  # how much a creature may do on its turn


class Stance(NamedTuple):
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
    flat_footed: bool = False
    helpless: bool = False
    loses_attack: bool = False
    out: bool = False  # of the fight
    in_danger: bool = False  # may die if left alone

    def plus(self, other: "Stance") -> "Stance":
        return Stance(
            self.attack + other.attack,
            self.damage + other.damage,
            self.melee_damage + other.melee_damage,
            self.save + other.save,
            self.fort + other.fort,
            self.ref + other.ref,
            self.check + other.check,
            self.defense + other.defense,
            min(self.actions, other.actions),
            self.flat_footed or other.flat_footed,
            self.helpless or other.helpless,
            self.loses_attack or other.loses_attack,
            self.out or other.out,
            self.in_danger or other.in_danger,
        )

    def modifiers(self) -> dict[str, int]:
        damage = self.damage + self.melee_damage
        return {"attack": self.attack, "damage": damage, "save": self.save, "defense": self.defense}


def penalty(points: int, *, defense: bool = False) -> Stance:
    """The usual wound penalty: on attacks, saves and checks, and perhaps on AC."""
    return Stance(attack=-points, save=-points, check=-points, defense=-points if defense else 0)


_DOWN = Stance(actions=NONE, helpless=True, out=True)
EFFECTS = {
    "dead": _DOWN,
    "unconscious": _DOWN,
    "paralyzed": _DOWN,
    "helpless": _DOWN,
    "asleep": _DOWN,
    "dying": _DOWN._replace(in_danger=True),
    "disabled": Stance(actions=SINGLE, out=True),
    "staggered": Stance(actions=SINGLE),
    "stunned": Stance(defense=-2, actions=NONE, flat_footed=True, out=True),
    "dazed": Stance(actions=NONE, out=True),
    "nauseated": Stance(actions=NONE, out=True),
    "sickened": penalty(2)._replace(damage=-2),
    "shaken": penalty(2),
    "frightened": penalty(2),
    "fatigued": Stance(attack=-1, melee_damage=-1, ref=-1, defense=-1),  # −2 Str and Dex
    "exhausted": Stance(attack=-3, melee_damage=-3, ref=-3, defense=-3),
    "dazzled": Stance(attack=-1),
    "entangled": Stance(attack=-2, ref=-2, defense=-2),
    "blinded": Stance(defense=-2, flat_footed=True),
    "flat-footed": Stance(flat_footed=True),
    "loses-attack": Stance(loses_attack=True),
}
# A worse degree of a condition stands in for the milder one.
WORSE = {"fatigued": "exhausted", "shaken": "frightened"}
# Tracked by name, with no figure of their own.
MARKERS = ("poisoned", "prone", "grappled", "pinned", "deafened", "confused", "fascinated", "invisible")


class Condition(NamedTuple):
    name: str
    why: str
    effect: Stance | None = None  # left out: the usual effect of that name, if it has one
    passing: bool = False  # it ends by itself in a few rounds, so it puts nobody out of the fight

    @property
    def stance(self) -> Stance:
        effect = EFFECTS.get(self.name, Stance()) if self.effect is None else self.effect
        return effect._replace(out=False) if self.passing else effect


def stance_of(conditions: Iterable[Condition]) -> Stance:
    return _sum(tuple((condition.name, condition.effect, condition.passing) for condition in conditions))


@lru_cache(maxsize=4096)
def _sum(causes: tuple[tuple[str, Stance | None, bool], ...]) -> Stance:
    # One name counts once, and its lasting cause before a passing one.
    ordered = sorted(causes, key=lambda cause: not cause[2])
    by_name = {name: Condition(name, "", effect, passing) for name, effect, passing in ordered}
    stance = Stance()
    for name, condition in by_name.items():
        if WORSE.get(name) not in by_name:
            stance = stance.plus(condition.stance)
    return stance
