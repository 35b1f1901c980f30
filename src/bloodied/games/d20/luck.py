"""Ill luck: its bearer rolls two d20s, and takes the worse."""

from collections.abc import Callable

from bloodied.combat.contract.fighter import Fighter
from bloodied.core.chance import Chance, Relay
from bloodied.core.sway import Sway

ROLLS = ("attack", "save")


def sway_on(fighter: Fighter, roll: str) -> Sway:
    causes = (name for (stat, _, on), name in fighter.stance.sways if (stat, on) == ("disadvantage", roll))
    return Sway(disadvantage=tuple(f"{fighter.build.sheet.name} is under {name}" for name in causes))


def aiming(attacker: Fighter, chance: Chance) -> Chance:
    """For an attack roll and its confirmation."""
    sway = sway_on(attacker, "attack")
    return _Unlucky(chance, sway) if sway.keeps else chance


class _Unlucky(Relay):
    def __init__(self, inner: Chance, sway: Sway) -> None:
        super().__init__(inner)
        self.sway = sway

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        if sides != 20:
            return self.inner.judge(sides, verdict, purpose, bonus, against)
        return self.sway.roll(lambda face, _: verdict(face), purpose, bonus, against, self.inner)
