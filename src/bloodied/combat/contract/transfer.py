"""Keeping a creature's wounds when its build changes."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, H, Health
from bloodied.combat.contract.conditions import Stance
from bloodied.core.chance import Chance, outcomes
from bloodied.core.errors import Refused


def rebuild(old: Build[Any], health: Health, new: Build[H], chance: Chance | None = None, *, inward: bool = True) -> H:
    """The same damage on a new build under the same system: after a level, Con loss or a changed option.

    Damage that no longer fits a pool passes `inward`, or else is dropped. With no `chance`, any save that this
    calls for goes well.
    """
    fields, before = new.fresh._asdict(), [pool for pool in old.pools(health) if pool.name != old.reserve]
    maxima = {pool.name: pool.max for pool in new.pools(new.fresh) if pool.name != new.reserve}
    deepened = len(maxima) > len(before) and any(pool.now < 0 for pool in before)
    if deepened or any(f"{pool.name}_lost" not in fields for pool in before):
        return carry(old, health, new)
    kept = new.fresh._replace(**{name: value for name, value in health._asdict().items() if name in fields})
    outer = inner = 0
    for pool in before:
        lost, most = pool.max - pool.now, maxima.get(pool.name, pool.max)
        if not inward or health.dead or most >= pool.max or lost < most:
            continue
        # It starts from the points that it had and loses the rest, so that dropping has its usual consequences.
        fitting = max(0, most - pool.now)
        kept = kept._replace(**{f"{pool.name}_lost": fitting})
        if pool is before[0]:
            outer += lost - fitting
        else:
            inner += lost - fitting
    kept = new.settle(kept)
    if type(old) is not type(new) and not outer and not inner and not health.dead:
        # The way of dying may be another, and changing that isn't meant to kill or endanger anyone.
        return carry(old, health, new) if kept.dead else _no_worse(old.stance(health), kept, new)
    if kept.dead or not (outer or inner):
        return kept
    hit = Hit(outer, wounding=inner, trauma=False)
    if chance:
        chance.explain("damage that no longer fits:")
        return new.spill(kept, hit, chance)
    ways = outcomes(lambda dice: new.spill(kept, hit, dice))
    return min(ways, key=lambda way: (way.dead, new.stance(way).in_danger, -new.stance(way).actions))


def carry(old: Build[Any], health: Health, new: Build[H]) -> H:
    """The nearest thing to these wounds under other rules: the least damage that puts it in as much peril.

    As far as those rules allow, it stays on its feet or off them, and in danger or out of it.
    """
    if health.dead:
        return new.fresh._replace(dead=True)
    was, new = old.under(()).stance(health), new.under(())
    damages = range(3 * sum(pool.max for pool in new.pools(new.fresh)) + 100)

    def after(damage: int) -> H:
        ways = outcomes(lambda chance: new.hit(new.fresh, Hit(damage), chance) if damage else new.fresh)
        return min(
            ways, key=lambda way: (way.dead, new.stance(way).in_danger != was.in_danger, -new.stance(way).actions)
        )

    def least(enough: Callable[[H], bool]) -> int:
        return bisect_left(damages, True, key=lambda damage: (hurt := after(damage)).dead or enough(hurt))

    deadly, dropping = least(lambda hurt: False), least(lambda hurt: new.stance(hurt).out)
    damage = least(lambda hurt: new.peril(hurt) >= old.peril(health) - 1e-9)
    if not was.out:
        damage = min(damage, dropping - 1)
    elif dropping < deadly or new.sheet.role == "character":
        endangering = least(lambda hurt: new.stance(hurt).in_danger) if was.in_danger else 0
        damage = min(max(damage, dropping, endangering if endangering < deadly else 0), deadly - 1)
    else:
        damage = deadly  # a monster that is down, under rules where that is death
    # Only the wounds are translated. Lasting harm and a spent reserve stay as they are, where both rules have them.
    same = {"temp", *new.lasting, f"{new.reserve}_lost"} & health._asdict().keys()
    hurt = after(damage)._replace(**dict.fromkeys(new.lasting, 0) | {field: getattr(health, field) for field in same})
    return _no_worse(was, new.settle(hurt), new)


def _no_worse(was: Stance, health: H, build: Build[H]) -> H:
    """One who was out of danger under the old rules is out of danger under the new."""
    if build.stance(health).in_danger and not was.in_danger:
        with suppress(Refused):
            return next(iter(outcomes(lambda chance: build.first_aid(health, chance))))
    return health
