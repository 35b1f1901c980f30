"""Conditions, and the stance that they add up to."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bloodied.combat.effects.catalogue import Catalogue, worse_than
from bloodied.combat.effects.stacking import Worn, stance_from
from bloodied.combat.effects.stance import FULL, SINGLE, SWAYS, Stance, penalty
from bloodied.core.abilities import Modifier

__all__ = ["FULL", "SINGLE", "Condition", "Stance", "penalty", "stance_of"]  # all that a system needs to give one

Figures = Stance | tuple[Modifier, ...] | None


class Condition(NamedTuple):
    name: str
    why: str
    effect: Figures = None  # left out: the usual effect of that name, if it has one
    passing: bool = False  # it ends by itself, so it puts nobody out of the fight

    @property
    def stance(self) -> Stance:
        """What its figures would do alone."""
        return stance_of([self])

    def as_in(self, catalogue: Catalogue) -> "Condition":
        """With the usual figures for its name, if it has none of its own."""
        if self.effect is not None:
            return self
        return Condition(
            self.name, self.why, catalogue[self.name].modifiers if self.name in catalogue else (), self.passing
        )


def stance_of(conditions: Iterable[Condition], worn: Worn = Worn()) -> Stance:  # noqa: B008
    return _sum(tuple([(name, effect, passing) for name, _, effect, passing in conditions]), worn)


@lru_cache(maxsize=8192)
def _sum(causes: tuple[tuple[str, Figures, bool], ...], worn: Worn) -> Stance:
    # One name counts once, and its lasting cause before a passing one.
    by_name = {name: (figures, passing) for name, figures, passing in sorted(causes, key=lambda cause: not cause[2])}
    stance, modifiers = Stance(), list[Modifier]()
    for name, (figures, passing) in by_name.items():
        if any(worse in by_name for worse in worse_than(name)):
            continue
        if isinstance(figures, Stance):
            stance = stance.plus(figures._replace(out=False) if passing else figures)
            continue
        modifiers += [each for each in figures or () if not (passing and each.stat == "out")]
        if sways := sorted((each, name) for each in figures or () if each.stat in SWAYS):
            stance = stance.plus(Stance(sways=tuple(sways)))
    # Initiative is a check as far as penalties go. Bonuses on checks are for skills.
    hindered = min(0, stance.check) + sum(min(0, each.amount) for each in modifiers if each.stat == "check")
    stance = stance.plus(stance_from(modifiers, worn))
    # A turncoat is lost to its side for as long as that lasts, which nothing else passing is.
    stance = stance._replace(initiative=stance.initiative + hindered, out=stance.out or stance.turncoat)
    capped = stance.dexterity - (worn.dex_in_ac(stance.dexterity) - worn.dex_in_ac())
    return stance._replace(defense=stance.defense - capped, capped=capped) if capped else stance
