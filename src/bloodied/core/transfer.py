"""Keeping a creature's wounds when its build changes."""

from bisect import bisect_left
from typing import Any

from bloodied.core.blows import Hit
from bloodied.core.build import Build, H, Health
from bloodied.core.chance import outcomes


def rebuild(old: Build[Any], health: Health, new: Build[H]) -> H:
    """The same damage on a new build under the same system: after a level, Con drain or a changed option."""
    fields = new.fresh._asdict()
    if f"{old.pools(health)[0].name}_lost" not in fields:
        return carry(old, health, new)
    return new.settle(new.fresh._replace(**{name: value for name, value in health._asdict().items() if name in fields}))


def carry(old: Build[Any], health: Health, new: Build[H]) -> H:
    """The nearest thing to these wounds under other rules: the least damage that puts it in as much peril."""
    if health.dead:
        return new.fresh._replace(dead=True)

    def after(damage: int) -> H:
        if not damage:
            return new.fresh
        ways = outcomes(lambda chance: new.hit(new.fresh, Hit(damage), chance))
        return min(ways, key=lambda way: (way.dead, new.stance(way).out, not new.stance(way).actions))

    def enough(damage: int) -> bool:
        return (hurt := after(damage)).dead or new.peril(hurt) >= old.peril(health) - 1e-9

    damage = bisect_left(range(3 * sum(pool.max for pool in new.pools(new.fresh)) + 100), True, key=enough)
    return after(max(0, damage - after(damage).dead))._replace(temp=health.temp)
