"""Changing a creature's sheet: overrides, levels and Con drain. The damage that it has taken is kept."""

from dataclasses import replace

from bloodied.combat.contract.build import Growth
from bloodied.combat.contract.transfer import rebuild
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import field_named, read_fields, write_fields
from bloodied.table.language.names import check_name
from bloodied.table.language.words import Word, joined, run_on, whole
from bloodied.table.revision import follow, maxima, pinned
from bloodied.table.scene import Scene, Target


def roll_growth(scene: Scene, sheet: Sheet, growth: Growth) -> int:
    scene.chance.speak_of(sheet.name, sheet.role == "character")
    return sum(max(1, scene.chance.total(roll, "hit die")) for roll in growth.rolls)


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
