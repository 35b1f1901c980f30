"""Who is on the table, and under which rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bloodied.combat.contract.options import settings, spelled
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import field_named
from bloodied.library import read_creatures, read_file
from bloodied.systems import Rules, load_rules
from bloodied.systems.registry import named_rules
from bloodied.table.language import turns
from bloodied.table.language.names import check_name, fold
from bloodied.table.language.sheets import refit, roll_growth
from bloodied.table.language.words import Word, joined, no_more, run_on
from bloodied.table.revision import for_another_system, maxima, pinned
from bloodied.table.scene import Scene, Target
from bloodied.table.state import MAX_CREATURES, Creature

_HIT_DICE = re.compile(r"[0-9]*d[0-9]+([+-].*)?")
_FLAGS = ("rolled", "hidden")


def add(scene: Scene, words: list[Word]) -> None:
    words = run_on(words, lambda word: word.plain in _FLAGS or _HIT_DICE.fullmatch(word.plain))
    flags = {word.plain for word in words[1:]} & set(_FLAGS)
    loose = [word for word in words if not word.key and word.plain not in flags]
    fields: dict[str, object] = {field_named(word.key) or word.key.lower(): word.text for word in words if word.key}
    if loose and loose[0].plain.isdecimal():
        fields["count"] = loose.pop(0).text
    named = next((at for at, word in enumerate(loose) if at and _HIT_DICE.fullmatch(word.plain)), len(loose))
    name, hit_dice = joined(loose[:named]), joined(loose[named:])
    if not name and "from" not in fields and "name" not in fields:
        raise Refused("Add whom? Try: add Bran 4d10 con=14, or add 4 Orc hp=6, or add 2 ogre")
    if hit_dice and "hit_dice" in fields:
        raise Refused("The hit dice are given twice.")
    fields |= {"hit_dice": hit_dice} if hit_dice else {}
    from_scratch = fields.keys() & {"hp", "max.hp", "hit_dice", "racial_hit_dice", "from"}
    fields = ({"name" if from_scratch else "from": name} if name else {}) | fields
    enrol(scene, read_creatures(fields, scene.folder), rolled="rolled" in flags, hidden="hidden" in flags)


def load(scene: Scene, words: list[Word]) -> None:
    flags = {word.plain for word in words[1:]} & set(_FLAGS)
    if scene.folder is None:
        raise Refused("Files can't be loaded from here. Paste or upload the creatures instead.")
    if not (name := joined([word for word in words if word.plain not in flags])):
        raise Refused("Load which file? Try: load party.toml")
    reading = read_file(scene.folder / Path(name).expanduser())
    if not reading.sheets:
        raise Refused(" ".join(reading.problems[:5]) or f"{quoted(name)} holds no creatures.")
    enrol(scene, reading.sheets, rolled="rolled" in flags, hidden="hidden" in flags)
    for problem in reading.problems:
        scene.say("", f"not loaded: {problem}")


def enrol(scene: Scene, sheets: Sequence[Sheet], *, rolled: bool = False, hidden: bool = False) -> None:
    """Put creatures on the table. Several of one name, and more of a monster, are numbered."""
    if len(scene.state.creatures) + len(sheets) > MAX_CREATURES:
        raise Refused(f"A table holds at most {MAX_CREATURES} creatures. Remove some, or keep them in the library.")
    copies = Counter(fold(sheet.name) for sheet in sheets)
    for sheet in sheets:
        numbers = [_number(creature.name, sheet.name) for creature in scene.everyone()]
        if copies[fold(sheet.name)] > 1 or (any(numbers) and sheet.role == "monster"):
            sheet = replace(sheet, name=f"{sheet.name} {max(numbers, default=0) + 1}")
        check_name(sheet.name, scene.everyone())
        build = scene.system.build(sheet)
        if rolled and build.growth and sheet.maximum(build.growth.pool) is None:
            pool = build.growth.pool
            unrolled = maxima(scene.system.build(replace(sheet, hp=None)))[pool] - build.growth.average
            build = scene.system.build(pinned(sheet, pool, unrolled + roll_growth(scene, sheet, build.growth)))
        key = max(scene.state.creatures, default=0) + 1
        scene.put(Creature(key, build, build.fresh, hidden=hidden))
        for text in sheet.unread:
            scene.say(sheet.name, f"not understood: {text}")
        if scene.state.fight:
            turns.join(scene, key)


def _number(name: str, stem: str) -> int:
    """3 for "Orc 3" among the orcs, 1 for "Orc", and 0 for anyone else."""
    found = re.fullmatch(f"{re.escape(fold(stem))}([0-9]{{0,9}})", fold(name))
    return int(found[1] or 1) if found else 0


def remove(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    no_more(words, "remove")
    for target in targets:
        scene.say(scene[target.id].name, "leaves the table")
    turns.leave(scene, [target.id for target in targets])


def hide(hidden: bool, scene: Scene, target: Target, words: list[Word]) -> None:
    no_more(words, "hide" if hidden else "reveal")
    scene.put(replace(scene[target.id], hidden=hidden))
    scene.say(scene[target.id].name, "hidden from the players" if hidden else "revealed to the players")


def set_options(scene: Scene, words: list[Word]) -> None:
    if not words or not all(word.key for word in words):
        raise Refused("option takes NAME=VALUE, such as: option bleeding=true. Type rules to see them.")
    change_rules(scene, scene.state.rules.with_options({word.key: word.text for word in words}))


def set_rules(scene: Scene, words: list[Word]) -> None:
    name = joined([word for word in words if not word.key])
    rules = load_rules(scene.folder / name) if scene.folder and name.lower().endswith(".toml") else named_rules(name)
    change_rules(scene, rules.with_options({word.key: word.text for word in words if word.key}))


def change_rules(scene: Scene, rules: Rules) -> None:
    """From now on. Nothing in the log is worked again."""
    old = scene.state.rules
    if scene.state.fight and bool(old.system.ticks_a_round) != bool(rules.system.ticks_a_round):
        raise Refused("The turn order can't change during a fight. Type end first.")
    if rules.name != old.name:
        if hurt := [each.name for each in scene.living() if not each.build.fit(each.health) or each.drain_due]:
            raise Refused(
                f"The wounds of {', '.join(hurt[:6])} have no exact match under {rules.name}."
                " Let them heal first, or start a new campaign."
            )
        scene.say("", f"the rules change from {old.label} to {rules.label}")
    else:
        was = {each.name: each.value for each in settings(old.system.options)}
        for each in settings(rules.system.options):
            if each.value != was.get(each.name):
                scene.say("", f"option {each.name}: {spelled(was.get(each.name))} → {spelled(each.value)}")
    scene.state.rules = rules
    for creature in scene.everyone():
        sheet = creature.sheet
        if rules.name != old.name:
            health = creature.build.fresh._replace(dead=creature.health.dead, temp=creature.health.temp)
            scene.put(replace(creature, health=health))
            sheet = for_another_system(sheet, old.system, rules.system)
        refit(scene, creature.id, sheet)
