"""What hangs on the light, worked into the lab's copy of a sheet: darkness, sunlight, and powers of the shadows."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.descriptions.prose import described, shown
from bloodied.formats.abilities.descriptions.sentences import Owner
from bloodied.formats.abilities.families import veil_of
from bloodied.formats.abilities.folds.darkness import LIGHTS, Brightness, Lighting, best_darkness, with_darkness
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.reading import reworded, written
from bloodied.formats.abilities.spells import formula_for
from bloodied.formats.dialect import reading_in
from bloodied.formats.words import regex
from bloodied.games import DND35, PATHFINDER

# What the sun does to one that has been out in it for a while
_IN_THE_SUN = {
    "(?:day)?light (?:blindness|sensitivity)": "dazzled",
    "(?:sun|day)light powerlessness": "staggered, no_attacks=true",
    "light aversion": "attack=-4 damage=-4 save=-4 check=-4",
    "aversion to daylight": "attack=-4 save=-4 check=-4",
}
_SUNLIGHT = re.compile(r"\b(?:sun ?light|bright light|in (?:full |direct )?daylight|vampire weakness)")
_BY_THE_HOUR = re.compile(r"\b(?:every|each|per) (?:full )?(?:hour|minute|day)\b")
_OF_THE_LIGHT = re.compile(r"dark|light|illuminat|vampire weak", re.I)
_NAMES = {
    "bright": {Brightness.BRIGHT},
    "(?:sun|day)light": {Brightness.BRIGHT},
    "normal": {Brightness.NORMAL},
    "dim|shadowy": {Brightness.DIM},
    "(?:magical|supernatural) darkness": {Brightness.UTTER},
    "(?<!al )darkness|darker": {Brightness.DARK, Brightness.UTTER},
}
_LEVEL = (
    r"(?:(?:an? |any )?(?:areas?|conditions?) of )?(?:(?:bright|normal|dim|shadowy)(?: light(?:ing)?| illumination)?"
    r"|(?:full |direct |natural )?(?:sun|day)light|(?:total |magical |supernatural )?darkness|darker)"
)
_LEVELS = rf"(?:{_LEVEL}(?:,? or |,? and |, (?=\w+(?: light)?,? or )))*{_LEVEL}(?<!dim)(?<!normal)(?<!bright)"
_WHILE = r"(?:while|when(?:ever)?|if|as long as) (?:[\w' -]{1,40}? (?:is|remains|stands) )?"
_OPENS = re.compile(
    rf"^(?:(?:as an? [\w-]+ action|[\w ]{{1,20}} per day),? ){{0,3}}(?P<condition>(?:{_WHILE})?(?:with)?in )"
    rf"(?P<other>[\w ]{{1,40}} other than )?(?P<levels>{_LEVELS})(?: conditions)?, "
)
_CLOSES = re.compile(rf"(?P<condition>,? (?:only )?{_WHILE})(?:with)?in (?P<other>)(?P<levels>{_LEVELS})(?=\.$)")
_ANOTHER = re.compile(rf"\bin {_LEVELS}")
_FROM_AFAR = re.compile(r"\b(?:can|may)\b(?! (?:see|hide|use (?:the )?stealth))|\branged\b|\bwithin [0-9]")
_NOTHING = re.compile(r"(?:it|she|he) has no concealment\.")


def as_lit(sheet: Sheet, light: str, game: Game, allies: Collection[Sheet], foes: Collection[Sheet]) -> Sheet:
    """Its `assumed` says which light was taken, wherever that mattered. It is among its own `allies`."""
    if not has_lighting(game) or not minds_light(sheet):
        return sheet
    lighting = LIGHTS[light]
    with reading_in(game):
        darkened = best_darkness(sheet, lighting, allies, foes)
        sheet = with_darkness(sheet, lighting, allies, foes)
        if darkened:
            lighting = Lighting(f"in its own {darkened[0].name}", darkened[1].brightness, darkened[1].brightness)
        for name in (*sheet.special, *(each.name for each in sheet.abilities)):
            sheet = _in_that_light(sheet, name, lighting)
    return sheet


def blinds(side: Collection[Sheet], foes: Collection[Sheet], light: str, game: Game) -> bool:
    """Whether any of that side would cast a darkness in which a foe can't see at all."""
    with reading_in(game):
        casts = (best_darkness(each, LIGHTS[light], side, foes) for each in side if minds_light(each))
        return has_lighting(game) and any(each and each[1].blinds for each in casts)


def has_lighting(game: Game) -> bool:
    return game in (PATHFINDER, DND35)


@lru_cache(maxsize=1024)
def minds_light(sheet: Sheet) -> bool:
    """Most don't, and are spared the rest."""
    return any(map(_OF_THE_LIGHT.search, (*sheet.special, *(each.text for each in sheet.abilities))))


def _in_that_light(sheet: Sheet, name: str, light: Lighting) -> Sheet:
    own = next((each for each in sheet.abilities if each.name == name), None)
    words, sunny = own.left_out.lower() if own else "", light.lit == Brightness.BRIGHT
    if figures := next((each for names, each in _IN_THE_SUN.items() if regex(names).fullmatch(name)), ""):
        if not sunny:
            return sheet
        flees = [f"{name}, which would make it flee"] * ("no_attacks" in figures)
        sheet = replace(sheet, unread=(*sheet.unread, *flees))
        return _replaced(sheet, name, written(name, ["running", figures]), "in force", light)
    if name.endswith((" spells", " gear")) or (own and own.trigger and formula_for(name)):
        return sheet
    if own and own.trigger == "running" and words.endswith("light takes it away"):
        return _replaced(sheet, name, None if sunny else own, "idle" if sunny else "in force", light)
    sentences = SENTENCE.split(words)
    if own and (held := _held(sentences, light, apart=bool(own.trigger))) != sentences:
        rules = " ".join(held) if not all(is_idle(each) or _NOTHING.fullmatch(each) for each in held) else ""
        if own.trigger:
            return _replaced(sheet, name, reworded(own, (), [rules]), "far as the light allows", light)
        ability = _reread(name, rules, sheet) if rules else None
        if not (sunny and ability and not ability.trigger):
            return _replaced(sheet, name, ability, "far as the light allows" if ability else "idle", light)
    if sunny and _SUNLIGHT.search(f"{name} {words}") and not _BY_THE_HOUR.search(words):
        return replace(sheet, unread=(*sheet.unread, f"{name}, in daylight"))
    return sheet


def _held(sentences: list[str], light: Lighting, *, apart: bool) -> list[str]:
    """What is left of an ability that is played may come from anywhere in its description."""
    runs = [[each] for each in sentences] if apart else [sentences]
    return [each for run in runs for each in _as_they_hold(run, light)]


def _as_they_hold(sentences: list[str], light: Lighting) -> Iterator[str]:
    """Without their conditions, or not at all. One that has none goes with the last that opened with one."""
    holds = True
    for each in sentences:
        opens = _OPENS.search(each)
        found = opens or _CLOSES.search(each)
        if not found:
            afresh = re.match(r"(?:in addition|additionally|otherwise|regardless|in (?:all |any )?other)\b", each)
            yield from [each] * bool(holds or afresh)
            continue
        rest = each[: found.start("condition")] + each[found.end() :]
        # What it can do from a distance, it does from beyond the torches.
        within_reach = set(range(light.unlit, light.lit + 1)) if _FROM_AFAR.search(rest) else {light.lit}
        met = any((one in _named(found["levels"])) != bool(found["other"]) for one in within_reach)
        if _ANOTHER.search(rest) and not within_reach.isdisjoint(_named(rest)):
            met, rest = True, each
        holds = met or not opens
        yield from [rest] * met


def _named(words: str) -> set[int]:
    return {one for name, levels in _NAMES.items() if regex(name).search(words) for one in levels}


def _reread(name: str, prose: str, sheet: Sheet) -> Ability:
    """One that would come with a hit is left unplayed, as no attack names it."""
    owner = Owner(sheet.name, sheet.attacks, [each.name for each in sheet.abilities])
    ability = veil_of(name, prose) or described(name, prose, owner=owner)
    return shown(name, (), prose) if ability.trigger == "hit" else ability


def _replaced(sheet: Sheet, name: str, ability: Ability | None, how: str, light: Lighting) -> Sheet:
    abilities = (*(each for each in sheet.abilities if each.name != name), *filter(None, [ability]))
    note = f"{name} ({IN_THE_LAB} {how}, since {GUESSED} the fight is {light.words})"
    special = tuple(each for each in sheet.special if each != name)
    return replace(sheet, abilities=abilities, special=special, assumed=(*sheet.assumed, note))
