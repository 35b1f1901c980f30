"""Creatures that a block names and gives no figures for: those that it summons, its animal companion and its mount."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from bloodied.combat.contract.game import Game
from bloodied.core.files import packaged_toml
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.gaps import IN_THE_LAB
from bloodied.formats.abilities.judging.feats import MOUNT, RIDES, trained_horse
from bloodied.formats.abilities.spells import cast
from bloodied.formats.dialect import reading_in
from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER

# The class that gives each, and the levels by which its companion lags
_BONDS = {"nature bond": ("druid", 0), "hunter's bond": ("ranger", 3), "divine bond": ("paladin", 0)}
_HIT_DICE = (2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15, 15, 16)  # by its master's level
_STRONGER_AT = (4, 9, 14, 20)  # its increases, all taken in Str
_FEATS = ("toughness", "weapon focus", "power attack", "dodge")  # in the order that it takes them
_STEEDS = ("horse", "warhorse", "pony", "camel")
CELESTIAL = 11  # from this level, a paladin's mount is more than an animal


class _Stage(msgspec.Struct, frozen=True):
    size: str
    natural: int
    scores: tuple[int, int, int, int]
    attacks: tuple[str, ...]
    level: int = 1
    special: tuple[str, ...] = ()


class _Lists(msgspec.Struct, frozen=True):
    summoned: dict[str, str]
    companions: dict[str, dict[str, _Stage]]


@cache
def _lists() -> _Lists:
    return msgspec.convert(packaged_toml(Path(__file__).with_suffix(".toml")), _Lists)


def stand_in(name: str, game: Game) -> str:
    """The creature that the game's own spell calls from the list that has this one; or nothing."""
    with reading_in(game):
        for numeral, names in _lists().summoned.items():
            if re.fullmatch(names, name):
                return next((each.to for each in cast(f"summon nature's ally {numeral}", 1, 0, 1).outcomes), "")
    return ""


@lru_cache(maxsize=256)
def with_companion(sheet: Sheet) -> tuple[Sheet, ...]:
    """The sheet, and any animals that fight beside it. They are then no longer among its gaps."""
    animals = []
    for find in (_bonded, _ridden) if sheet.game in ("", PATHFINDER.name) else ():
        if found := find(sheet):
            feature, kind, level = found
            note = f"{feature} ({IN_THE_LAB} one more foe: a {kind}, as a companion of level {level})"
            abilities = tuple(each for each in sheet.abilities if each.name != feature)
            special = (*sheet.special, *[RIDES] * (kind in _STEEDS or feature == "divine bond"))
            sheet = replace(sheet, abilities=abilities, assumed=(*sheet.assumed, note), special=special)
            animals.append(companion(f"{sheet.name}'s {kind}"[-60:], kind, level))
    return sheet, *animals


def as_summoned_by(summoner: Sheet, sheet: Sheet, spell: str) -> Sheet:
    """Augment Summoning gives +4 Str and Con to what a summoning spell calls."""
    if not summoner.has("augment summoning") or not spell.startswith("summon ") or sheet.constitution is None:
        return sheet

    def stronger(attack: Attack) -> Attack:
        if attack.kind != "melee" or not attack.bonuses:
            return attack
        return attack._replace(bonuses=tuple(each + 2 for each in attack.bonuses), damage=attack.damage.plus(2))

    sheet = replace(sheet, strength=sheet.strength and sheet.strength + 4, constitution=sheet.constitution + 4)
    hp = sheet.hp and sheet.hp + 2 * sheet.level
    return replace(sheet, hp=hp, fort=sheet.fort + 2, attacks=tuple(map(stronger, sheet.attacks)))


def _bonded(sheet: Sheet) -> tuple[str, str, int] | None:
    for ability in (each for each in sheet.abilities if each.name in _BONDS):
        career, lag = _BONDS[ability.name]
        words, printed = ability.left_out.lower(), re.search(rf"\b{career} ([0-9]{{1,2}})\b", sheet.source, re.I)
        level = min(20, int(printed[1]) if printed else len(sheet.hit_dice)) - lag
        if words == "mount":
            words = "pony" if sheet.size == "small" else "horse"
        named = re.search(rf"(?<!dire )(?<!giant )\b(?:{'|'.join(_lists().companions)})\b", words)
        if named and level > 0 and (career != "paladin" or level < CELESTIAL):
            return ability.name, named[0], level
    return None


def _ridden(sheet: Sheet) -> tuple[str, str, int] | None:
    """A trained horse is about as strong as a first companion, and a heavy one as a third."""
    if not sheet.has("mounted combat") or not (horse := trained_horse(sheet)) or MOUNT not in decisive(sheet):
        return None
    return "its mount", "pony" if "pony" in horse else "horse", 3 if "heavy" in horse else 1


def companion(name: str, kind: str, level: int) -> Sheet:
    """By the druid's table. Its feats are a guess, and a lone attack gains a second from 9th level."""
    stages = next(stages for kinds, stages in _lists().companions.items() if re.fullmatch(kinds, kind))
    stage = stages["grown" if level >= stages["grown"].level else "young"]
    dice, growth, (strength, dexterity, constitution, wisdom) = _HIT_DICE[level - 1], level // 3, stage.scores
    strength, dexterity = strength + growth + sum(level >= each for each in _STRONGER_AT), dexterity + growth
    feats, natural, bab = _FEATS[: (dice + 1) // 2], stage.natural + 2 * growth, dice * 3 // 4
    size = Sheet(name, size=stage.size).size_modifier
    lone = len(stage.attacks) == 1 and stage.attacks[0].startswith("1 ")

    def attack(place: int, words: str) -> str:
        number, weapon, roll, *rider = words.split()
        secondary, might = weapon == "hooves" and place > 0, modifier(strength)
        bonus = bab + might + size + (not place and "weapon focus" in feats) - secondary * (2 if level >= 9 else 5)
        bonuses = f"{bonus:+}" + f"/{bonus - 5:+}" * (lone and level >= 9)
        more = might // 2 if secondary else might * 3 // 2 if lone else might
        return f"{number} {weapon} {bonuses} ({' plus '.join((f'{roll}{more:+}', *rider))})".removeprefix("1 ")

    evasion = ["improved evasion"] if level >= 15 else ["evasion"] * (level >= 3)
    fields = {
        **{"name": name, "type": "animal", "size": stage.size, "alignment": "N", "racial_hit_dice": f"{dice}d8"},
        **{"str": strength, "dex": dexterity, "con": constitution, "int": 2, "wis": wisdom, "bab": bab},
        "hp": dice * 9 // 2 + dice * modifier(constitution) + max(3, dice),
        "ac": 10 + natural + modifier(dexterity) + size + ("dodge" in feats),
        "natural_armor": natural,
        "fort": 2 + dice // 2 + modifier(constitution),
        "ref": 2 + dice // 2 + modifier(dexterity),
        "will": dice // 3 + modifier(wisdom),
        "melee": ", ".join(attack(*each) for each in enumerate(stage.attacks)),
        **{"feats": list(feats), "special": [*stage.special, *evasion], "follower": True},
    }
    return read_fields(fields, PATHFINDER)
