"""Injury, after Unearthed Arcana: no pools, and each hit is a Fortitude save."""

from typing import NamedTuple

from bloodied.systems import Build, Condition, System


class Health(NamedTuple):
    hits: int = 0
    down: bool = False
    temp: int = 0
    dead: bool = False


class Injured(Build):
    fresh = Health()

    def __init__(self, sheet, options):
        super().__init__(sheet)

    def pools(self, health):
        return []

    def wounds(self, health):
        if health.hits:
            yield Condition("injured", f"{health.hits} hits")
        if health.down:
            yield Condition("unconscious", "failed a save by 10")

    def peril(self, health):
        return 1 if health.down else health.hits / 11

    def hit(self, health, hit, chance):
        dc = 15 - (-hit.amount // 5) + health.hits
        if self.fortitude(health, dc, "injury", chance):
            return health
        if self.fortitude(health, dc - 9, "a grave injury", chance):
            return health._replace(hits=min(10, health.hits + 1))
        return health._replace(down=True, dead=health.down)

    def heal(self, health, amount, chance):
        return health._replace(hits=max(0, health.hits - 1 - amount // 5), down=False)

    def end_day(self, health, chance):
        return self.heal(health, 0, chance)


class Injury(System):
    name = "injury"
    summary = "Each hit is a Fortitude save"
    builds = Injured

    def convert(self, sheet):
        return Injured(sheet, self.options)
