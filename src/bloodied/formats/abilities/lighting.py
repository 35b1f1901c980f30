"""What hangs on the light, worked into the lab's copy of a sheet: darkness, sunlight, and powers of the shadows."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.darkness import LIGHTS, Brightness, Lighting, best_darkness, with_darkness
from bloodied.formats.abilities.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.families import veil_of
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.prose import described
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.sentences import Owner
from bloodied.formats.abilities.spells import formula_for
from bloodied.formats.dialect import reading_in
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
    rf"(?:{_WHILE})?(?:with)?in (?P<other>[\w ]{{1,40}} other than )?(?P<levels>{_LEVELS})(?: conditions)?, "
)
_CLOSES = re.compile(rf",? (?:only )?{_WHILE}(?:with)?in (?P<other>)(?P<levels>{_LEVELS})(?=\.$)")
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
            lighting = lighting._replace(words=f"in its own {darkened[0].name}", lit=darkened[1].brightness)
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
    if figures := next((each for names, each in _IN_THE_SUN.items() if re.fullmatch(names, name)), ""):
        if not sunny:
            return sheet
        flees = [f"{name}, which would make it flee"] * ("no_attacks" in figures)
        sheet = replace(sheet, unread=(*sheet.unread, *flees))
        return _replaced(sheet, name, written(name, ["running", figures]), "in force", light)
    if name.endswith((" spells", " gear")) or (own and own.trigger and formula_for(name)):
        return sheet
    if own and own.trigger == "running" and words.endswith("light takes it away"):
        return _replaced(sheet, name, *((None, "idle") if sunny else (own, "in force")), light)
    sentences = SENTENCE.split(words)
    if own and not own.trigger and (held := list(_as_they_hold(sentences, light.lit))) != sentences:
        if all(is_idle(each) or _NOTHING.fullmatch(each) for each in held):
            return _replaced(sheet, name, None, "idle", light)
        if (ability := _reread(name, " ".join(held), sheet)).trigger:
            return _replaced(sheet, name, ability, "in force", light)
    if sunny and _SUNLIGHT.search(f"{name} {words}") and not _BY_THE_HOUR.search(words):
        return replace(sheet, unread=(*sheet.unread, f"{name}, in daylight"))
    return sheet


def _as_they_hold(sentences: list[str], brightness: Brightness) -> Iterator[str]:
    """Without their conditions, or not at all. One that has none goes with the last that opened with one."""
    holds = True
    for each in sentences:
        opens = _OPENS.match(each)
        found = opens or _CLOSES.search(each)
        if not found:
            afresh = re.match(r"(?:in addition|additionally|otherwise|regardless|in (?:all |any )?other)\b", each)
            yield from [each] * bool(holds or afresh)
            continue
        named = {one for words, levels in _NAMES.items() if re.search(words, found["levels"]) for one in levels}
        met = (brightness in named) != bool(found["other"])
        holds = met or not opens
        yield from [each.replace(found[0], "", 1)] * met


def _reread(name: str, prose: str, sheet: Sheet) -> Ability:
    """One that would come with a hit is left unplayed, as no attack names it."""
    owner = Owner(sheet.name, sheet.attacks, [each.name for each in sheet.abilities])
    ability = veil_of(name, prose) or described(name, prose, owner=owner)
    return ability._replace(trigger="") if ability.trigger == "hit" else ability


def _replaced(sheet: Sheet, name: str, ability: Ability | None, how: str, light: Lighting) -> Sheet:
    abilities = (*(each for each in sheet.abilities if each.name != name), *filter(None, [ability]))
    note = f"{name} ({IN_THE_LAB} {how}, since {GUESSED} the fight is {light.words})"
    special = tuple(each for each in sheet.special if each != name)
    return replace(sheet, abilities=abilities, special=special, assumed=(*sheet.assumed, note))
