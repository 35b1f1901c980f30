"""What else on a sheet moves when a score, a level or the system changes."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from bloodied.combat.contract.armor_class import covering, dex_to_ac, itemised
from bloodied.combat.contract.build import Build, Growth
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.hit_dice import base_growth, derived_hit_points
from bloodied.combat.contract.referee import Referee
from bloodied.core.sheet import Attack, Sheet, modifier


def maxima(build: Build[Any]) -> dict[str, int]:
    return {pool.name: pool.max for pool in build.pools(build.fresh)}


def pinned(sheet: Sheet, pool: str, points: int) -> Sheet:
    return replace(sheet, maxima=tuple(sorted((dict(sheet.maxima) | {pool: max(1, points)}).items())))


def follow(system: Referee, old: Sheet, new: Sheet, fixed: Collection[str] = ()) -> Sheet:
    """Move the printed totals and rolled maxima as far as the change moves what lies behind them."""
    new = system.game.revised(old, new, fixed) or _follow_totals(system.game, old, new, fixed)
    if not old.plain and not new.plain:
        return _follow_maxima(system, old, new, fixed)
    # With no hit dice to go by, it counts as having one.
    con = system.game.modifier(new.constitution) - system.game.modifier(old.constitution) - new.sapped + old.sapped
    if con and old.plain and new.plain and {"hp", "max.hp"}.isdisjoint(fixed):
        new = replace(new, hp=new.hp and max(1, new.hp + con))
        return replace(new, maxima=tuple((pool, max(1, points + con)) for pool, points in new.maxima))
    return new


def _follow_totals(game: Game, old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
    if "bab" not in fixed:
        was, now = (game.base_attack(each.hit_dice, each.racial_hit_dice) for each in (old, new))
        new = replace(new, bab=max(0, new.bab + now - was))
    moved: dict[str, Any] = {
        name: getattr(new, name) + by
        for name, by in _changes(itemised(old, new), new).items()
        if name not in fixed and getattr(new, name) is not None
    }
    attacks = tuple(each if each.kind in fixed else _follow_attack(each, old, new) for each in new.attacks)
    return replace(new, attacks=attacks, **moved)


def _changes(old: Sheet, new: Sheet) -> dict[str, int]:
    """How far each printed total moves."""

    def gain(figure: Callable[[Sheet], int]) -> int:
        return figure(new) - figure(old)

    strength, wisdom = gain(lambda sheet: modifier(sheet.strength)), gain(lambda sheet: modifier(sheet.wisdom))
    dex, size = gain(lambda sheet: modifier(sheet.dexterity)), gain(lambda sheet: sheet.size_modifier)
    armour = gain(covering)
    dodge, bab = new.dodge - old.dodge, new.bab - old.bab
    changes = {"fort": new.con_modifier - old.con_modifier, "ref": dex, "will": wisdom, "heal_skill": wisdom}
    changes |= {"initiative": dex, "ac": gain(dex_to_ac) + dodge + armour + size}
    changes |= {"cmb": bab + strength - size, "cmd": bab + strength + dex + dodge - size}
    changes["grapple"] = bab + strength + 4 * gain(lambda sheet: sheet.steps_above_medium)
    # An AC that was typed in moves the other two, less the parts of the change that they don't have.
    total = new.ac - old.ac or changes["ac"]
    nimble = dodge + gain(lambda sheet: max(0, dex_to_ac(sheet)))
    return changes | {"touch_ac": total - armour, "flat_footed_ac": total - nimble}


def _follow_maxima(system: Referee, old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
    def moved(points: int, was: int, now: int, before: Growth | None, after: Growth | None) -> int:
        if before and after and old.level == new.level:
            # A rolled total moves by the whole modifier, even where average dice would stop at 1 each.
            now -= after.floor_points - before.floor_points
        return max(min(points, new.level), points + now - was)

    if new.hp and "hp" not in fixed:
        was_hp, now_hp = (derived_hit_points(sheet, system.game)[0] for sheet in (old, new))
        growths = (base_growth(sheet, system.game) for sheet in (old, new))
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


def _is_base_hp(system: Referee, sheet: Sheet, pool: str) -> bool:
    """Whether the system takes this pool from the base game's HP."""
    few, many = (maxima(system.build(replace(sheet, hp=hp, maxima=()))).get(pool) for hp in (1, 2))
    return few != many


def for_another_system(sheet: Sheet, old: Referee, new: Referee) -> Sheet:
    """A maximum rolled under one system isn't another's, though the pools share a name, unless both are base HP."""
    if sheet.plain:
        return sheet
    shared = maxima(old.build(sheet)).keys() & maxima(new.build(sheet)).keys()
    base = next((points for pool, points in sheet.maxima if _is_base_hp(old, sheet, pool)), sheet.hp)
    return replace(sheet, hp=base, maxima=tuple(each for each in sheet.maxima if each[0] not in shared))


def _follow_attack(attack: Attack, old: Sheet, new: Sheet) -> Attack:
    was, now = (sheet.bab + sheet.aim(attack) + sheet.size_modifier for sheet in (old, new))
    bonuses = tuple(bonus + now - was for bonus in attack.bonuses)
    iterates = attack.grip != "natural" and not attack.off_hand and not attack.touch
    if iterates and new.bab != old.bab and len(set(bonuses)) == old.attacks_a_round:
        # Rapid Shot, haste and a flurry repeat a bonus. Those extra attacks stay.
        extra = Counter(bonuses) - Counter(set(bonuses))
        later = [max(bonuses) - 5 * step for step in range(new.attacks_a_round)]
        bonuses = tuple(sorted([*extra.elements(), *later], reverse=True))
    gain = attack.strength_damage(modifier(new.strength)) - attack.strength_damage(modifier(old.strength))
    return attack._replace(bonuses=bonuses, damage=attack.damage.plus(gain))
