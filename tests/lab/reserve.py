"""Reserve points, after Unearthed Arcana: a second pool as big as HP, which refills them at a point a minute."""

from typing import NamedTuple

from bloodied.systems import MINUTE, PATHFINDER, Build, Condition, Pool, System, hit_points


class Health(NamedTuple):
    hp_lost: int = 0
    reserve_lost: int = 0
    temp: int = 0
    dead: bool = False
    waited: int = 0


class Reserved(Build):
    fresh = Health()
    reserve = "reserve"

    def __init__(self, sheet, options):
        super().__init__(sheet)
        self.hp = hit_points(self, PATHFINDER)

    def pools(self, health):
        lost = {"hp": health.hp_lost, "reserve": health.reserve_lost}
        return [Pool(name, name, self.hp - points, self.hp) for name, points in lost.items()]

    def wounds(self, health):
        return [Condition("unconscious", "below 0 HP")] if health.hp_lost >= self.hp else []

    def peril(self, health):
        return health.hp_lost / self.hp

    def hit(self, health, hit, chance):
        lost = health.hp_lost + hit.amount
        return health._replace(hp_lost=lost, dead=lost >= self.hp + (self.sheet.constitution or 0), waited=0)

    def heal(self, health, amount, chance):
        return health._replace(hp_lost=max(0, health.hp_lost - amount))

    def refilling(self, health, activity):
        return activity != "fight" and health.hp_lost and health.reserve_lost < self.hp

    def next_change(self, health, activity):
        return MINUTE - health.waited if self.refilling(health, activity) else None

    def elapse(self, health, seconds, activity, chance):
        if not self.refilling(health, activity):
            return health._replace(waited=0)
        minutes, waited = divmod(health.waited + seconds, MINUTE)
        moved = {"hp_lost": health.hp_lost - minutes, "reserve_lost": health.reserve_lost + minutes}
        return health._replace(waited=waited, **moved)

    def end_day(self, health, chance):
        healed = min(self.level, health.hp_lost)
        reserve_lost = max(0, health.reserve_lost - self.level + healed)
        return health._replace(hp_lost=health.hp_lost - healed, reserve_lost=reserve_lost)


class Reserve(System):
    name = "reserve"
    summary = "A reserve as big as hit points refills them between fights"
    builds = Reserved

    def convert(self, sheet):
        return Reserved(sheet, self.options)
