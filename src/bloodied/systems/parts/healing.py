"""The base games' healing. Unless a part says otherwise, magic heals point for point from the inside out."""

from typing import Any

from bloodied.combat.contract.build import Pool
from bloodied.core.chance import Chance
from bloodied.core.errors import Refused
from bloodied.systems.parts.health import Health
from bloodied.systems.parts.part import Part


class Cures(Part):
    summary = "Magic heals point for point, and stabilises"


class TreatedCures(Cures):
    summary = "Magic heals point for point, and stabilises; so does Treat Deadly Wounds, once a day"
    for_a_day = ("treated",)

    def treatable(self, health: Health) -> tuple[int, int]:
        """The points of the outer pool and of flesh that treatment could restore."""
        return self.outer_lost(health), self.flesh_lost(health)

    def treat(self, health: Health, amount: int, chance: Chance) -> Health:
        if health.treated:
            raise Refused("Treat Deadly Wounds works once a day, and has been used today")
        outer, flesh = self.treatable(health)
        if not outer and not flesh:
            raise Refused("there is no wound to treat")
        flesh = min(flesh, amount)
        health = health._replace(treated=True)
        return self.tended(
            self.regain(health, min(outer, amount - flesh), flesh, "Treat Deadly Wounds", chance), chance
        )


class TreatedFlesh(TreatedCures):
    """Treatment is for wounds, and does nothing for the pool above them."""

    def treatable(self, health: Health) -> tuple[int, int]:
        return (0, self.flesh_lost(health)) if self.flesh else super().treatable(health)


class Reserve(Part):
    """A pool that damage never touches, and that is spent on healing."""

    reserve_max, reserve_field = 0, ""

    @staticmethod
    def check(options: Any, assembled: type[Part]) -> None:
        if sum(issubclass(base, Reserve) for base in assembled.__bases__) > 1:
            raise Refused("These parts don't fit together: a creature can't spend both surges and hit dice on healing.")

    def hold(self, name: str, label: str, most: int) -> None:
        self.reserve, self.reserve_label, self.reserve_max = name, label, most
        self.reserve_field = f"{name}_lost"

    def in_reserve(self, health: Health) -> int:
        spent: int = getattr(health, self.reserve_field, 0)
        return self.reserve_max - spent

    def fit(self, health: Health) -> bool:
        return super().fit(health) and self.in_reserve(health) == self.reserve_max

    def pools(self, health: Health) -> list[Pool]:
        pools = super().pools(health)
        if self.reserve:
            pools.append(Pool(self.reserve, self.reserve_label, self.in_reserve(health), self.reserve_max))
        return pools

    def on_settle(self, health: Health) -> Health:
        overdrawn = self.in_reserve(health) < 0
        return health._replace(**{self.reserve_field: self.reserve_max}) if overdrawn else health
