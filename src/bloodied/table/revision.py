"""What else on a sheet moves when a score, a level or the system changes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bloodied.combat.contract.build import Build, Growth
from bloodied.combat.contract.games import derived_hit_points, grow, hardiness
from bloodied.core.sheet import Attack, Sheet, base_attack, modifier
from bloodied.systems import System


def maxima(build: Build[Any]) -> dict[str, int]:
    return {pool.name: pool.max for pool in build.pools(build.fresh)}


def pinned(sheet: Sheet, pool: str, points: int) -> Sheet:
    return replace(sheet, maxima=tuple(sorted((dict(sheet.maxima) | {pool: max(1, points)}).items())))


def follow(system: System[Any], old: Sheet, new: Sheet, fixed: Collection[str] = ()) -> Sheet:
    """Move the printed totals and rolled maxima as far as the change moves what lies behind them."""
    con, dex, wis = (
        modifier(getattr(new, score)) - modifier(getattr(old, score))
        for score in ("constitution", "dexterity", "wisdom")
    )
    moved = {"fort": con, "ref": dex, "ac": dex, "initiative": dex, "will": wis, "heal_skill": wis}
    moved["ac"] += sum(
        getattr(new, part) - getattr(old, part) for part in ("armor", "natural_armor", "shield", "dodge")
    )
    moved["bab"] = base_attack(new.hit_dice + new.racial_hit_dice) - base_attack(old.hit_dice + old.racial_hit_dice)
    new = replace(new, **{name: getattr(new, name) + by for name, by in moved.items() if name not in fixed})
    new = replace(new, bab=max(0, new.bab))
    attacks = tuple(each if each.kind in fixed else _follow_attack(each, old, new) for each in new.attacks)
    new = replace(new, attacks=attacks)
    return new if old.plain or new.plain else _follow_maxima(system, old, new, fixed)


def _follow_maxima(system: System[Any], old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
    def moved(points: int, was: int, now: int, before: Growth | None, after: Growth | None) -> int:
        if before and after and old.level == new.level:
            # A rolled total moves by the whole modifier, even where average dice would stop at 1 each.
            now -= after.floor_points - before.floor_points
        return max(min(points, new.level), points + now - was)

    if new.hp and "hp" not in fixed:
        was_hp, now_hp = (derived_hit_points(sheet, system.game)[0] for sheet in (old, new))
        growths = (grow(sheet, "hp", hardiness(sheet, system.game)) for sheet in (old, new))
        new = replace(new, hp=moved(new.hp, was_hp, now_hp, *growths))
    before, after = (system.build(replace(sheet, maxima=())) for sheet in (old, new))
    was, now = maxima(before), maxima(after)
    for pool, points in old.maxima:
        if f"max.{pool}" in fixed or pool not in was or pool not in now:
            continue
        if after.growth and after.growth.pool == pool:
            printed = new.hp and _is_base_hp(system, new, pool)
            points = moved(points, was[pool], now[pool], before.growth, None if printed else after.growth)
        else:
            points += now[pool] - was[pool]
        new = pinned(new, pool, now[pool] if "hp" in fixed and _is_base_hp(system, new, pool) else points)
    return new


def _is_base_hp(system: System[Any], sheet: Sheet, pool: str) -> bool:
    """Whether the system takes this pool from the base game's HP."""
    few, many = (maxima(system.build(replace(sheet, hp=hp, maxima=()))).get(pool) for hp in (1, 2))
    return few != many


def for_another_system(sheet: Sheet, old: System[Any], new: System[Any]) -> Sheet:
    """A maximum rolled under one system isn't another's, though the pools share a name, unless both are base HP."""
    if sheet.plain:
        return sheet
    shared = maxima(old.build(sheet)).keys() & maxima(new.build(sheet)).keys()
    base = next((points for pool, points in sheet.maxima if _is_base_hp(old, sheet, pool)), sheet.hp)
    return replace(sheet, hp=base, maxima=tuple(each for each in sheet.maxima if each[0] not in shared))


def _follow_attack(attack: Attack, old: Sheet, new: Sheet) -> Attack:
    bonuses = tuple(bonus + new.bab + new.aim(attack) - old.bab - old.aim(attack) for bonus in attack.bonuses)
    if attack.grip != "natural" and not attack.off_hand and not attack.touch and len(bonuses) == old.attacks_a_round:
        bonuses = (
            tuple(bonuses[0] - 5 * later for later in range(new.attacks_a_round)) if new.bab != old.bab else bonuses
        )
    gain = attack.strength_damage(modifier(new.strength)) - attack.strength_damage(modifier(old.strength))
    return attack._replace(bonuses=bonuses, damage=attack.damage.plus(gain))
