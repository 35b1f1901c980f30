"""Changing a creature's sheet: overrides, levels and Con drain. The damage that it has taken is kept."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bloodied.core.build import Build, Growth
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Attack, Sheet, base_attack, modifier
from bloodied.core.transfer import rebuild
from bloodied.importers.fields import field_named, read_fields, write_fields
from bloodied.systems import System
from bloodied.systems.common.games import derived_hit_points, grow, hardiness
from bloodied.table.names import check_name
from bloodied.table.scene import Scene, Target
from bloodied.table.words import Word, joined, run_on, whole


def maxima(build: Build[Any]) -> dict[str, int]:
    return {pool.name: pool.max for pool in build.pools(build.fresh)}


def pinned(sheet: Sheet, pool: str, points: int) -> Sheet:
    return replace(sheet, maxima=tuple(sorted((dict(sheet.maxima) | {pool: max(1, points)}).items())))


def roll_growth(scene: Scene, sheet: Sheet, growth: Growth) -> int:
    scene.chance.speak_of(sheet.name, sheet.role == "character")
    return sum(max(1, scene.chance.total(roll, "hit die")) for roll in growth.rolls)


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


def refit(scene: Scene, key: int, sheet: Sheet) -> None:
    """Build a creature anew, from this sheet under the present rules."""
    old = scene[key]
    build = scene.system.build(sheet)
    health = rebuild(old.build, old.health, build)
    scene.put(replace(old, build=build, health=health).under(old.imposed))
    was = maxima(old.build)
    for pool in build.pools(build.fresh):
        if pool.max != was.get(pool.name):
            scene.say(sheet.name, f"maximum {pool.label} {was.get(pool.name, 0)} → {pool.max}; damage taken is kept")


def drain(scene: Scene, key: int, points: int) -> None:
    old = scene[key].sheet
    score = max(0, (old.constitution or 0) - points)
    scene.say(old.name, f"Con {old.constitution} → {score}" + ("" if score else ", which is death"))
    refit(scene, key, follow(scene.system, old, replace(old, constitution=score, drained=old.drained + points)))
    if not score:
        scene.set_health(scene[key], scene[key].health._replace(dead=True))


def override(scene: Scene, target: Target, words: list[Word]) -> None:
    words = run_on(words)
    if not words or not all(word.key for word in words):
        raise Refused("set takes FIELD=VALUE, such as: set con=16, or set now.hp=12")
    figures = {word.key[4:].lower(): word.text for word in words if word.key.lower().startswith("now.")}
    fields = {field_named(word.key) or word.key: word.text for word in words if not word.key.lower().startswith("now.")}
    if fields:
        _set_fields(scene, target.id, fields)
    for name, text in figures.items():
        creature = scene[target.id]
        with scene.about(creature):
            scene.set_health(creature, creature.build.override(creature.health, name, whole(text, name, -1_000_000)))
        scene.say(creature.name, f"{name} set to {text} by hand")


def _set_fields(scene: Scene, key: int, fields: dict[str, str]) -> None:
    old = scene[key].sheet
    new = read_fields(write_fields(old) | ({"drained": 0} if "con" in fields else {}) | fields)
    if new.name != old.name:
        check_name(new.name, [each for each in scene.everyone() if each.id != key])
    was = maxima(scene[key].build)
    scene.say(old.name, "set by hand: " + ", ".join(f"{name}={value}" for name, value in fields.items()))
    refit(scene, key, follow(scene.system, old, new, fields))
    if "hp" in fields and new.hp != old.hp and maxima(scene[key].build) == was:
        pool = next(iter(was))
        scene.say(
            new.name, f"these rules make their own maximum: set max.{pool} for it, or now.{pool} for what is left"
        )


def level_up(scene: Scene, target: Target, words: list[Word]) -> None:
    creature, rolled = scene[target.id], any(word.plain == "rolled" for word in words) or bool(scene.chance.given)
    old, named = creature.sheet, joined([word for word in words if word.plain != "rolled"])
    if old.plain or not (named or old.hit_dice):
        raise Refused(
            f"{old.name} has no class die to go by. " + ("Set its hit_dice." if old.plain else "Try: level d10")
        )
    die = parse_dice(named or f"d{old.hit_dice[-1]}")
    if die.bonus or [term.number for term in die.terms] != [1]:
        raise Refused(f"A level adds one die, such as d10, not {quoted(named)}.")
    dice = "+".join(filter(None, [str(write_fields(old).get("hit_dice", "")), str(die)]))
    new = follow(scene.system, old, read_fields(write_fields(old) | {"hit_dice": dice}))
    build = scene.system.build(new)
    if rolled and build.growth and creature.build.growth:
        pool, gained = build.growth.pool, list(build.growth.rolls)
        for roll in creature.build.growth.rolls:
            if roll in gained:
                gained.remove(roll)
        luck = (
            roll_growth(scene, new, Growth(pool, tuple(gained[-1:])))
            - build.growth.average
            + creature.build.growth.average
        )
        new = pinned(new, pool, maxima(build)[pool] + luck)
    scene.say(
        old.name,
        f"level {new.level}, with a d{die.terms[0].sides}; BAB {new.bab:+}. Saves depend on class: set them by hand",
    )
    refit(scene, target.id, new)
