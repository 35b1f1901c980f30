"""Class features that a block gives by name and figures, worked into the lab's copy of its sheet where they matter."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bloodied.core.abilities import Ability
from bloodied.core.sheet import Sheet, modifier
from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.judging.armoury import BANE
from bloodied.formats.abilities.judging.features import OWN_HEXES, figure_in, hexes_in
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import best_routine, blows
from bloodied.games import DND35

Feature = Callable[[str, Sheet], list[Ability]]  # from its words. None of it is played if they aren't understood

MOST_WORDS = 70  # characters of figures. With more, it is described in its own way
SWIFT_PERFORMER, FRIGHTENS = 7, 14  # a bard's levels: for starting with a move action, and for frightening tune

_HEXES = {
    "slumber": "asleep for {} rounds, mind-affecting, only living, not elf, Will",
    "agony": "nauseated for {} rounds until a save, Fort",
}
_PERFORMS = re.compile(r"\bas an? ([0-9]{1,2})\w\w-level bard|\bof an? ([0-9]{1,2})\w\w-level bard")
_OWN_RULES = re.compile(r"[0-9]d[0-9]|\bdc\b|\bexcept\b|\bin addition\b|\balso\b|\binstead\b|\bsav(?:e|ing)\b")


def _level(sheet: Sheet, career: str) -> int:
    """Its hit dice, if its block gives no level in that class."""
    return figure_in(rf"\b{career} ([0-9]{{1,2}})\b", sheet.source.lower()) or sheet.level


def _judgment(words: str, sheet: Sheet) -> list[Ability]:
    """Justice first, then destruction, then protection. Its uses a day bound its level."""
    if not (uses := figure_in(r"^([1-9])/day", words)):
        return []
    level = min(3 * uses, _level(sheet, "inquisitor"))
    bonuses = [f"attack=+{1 + level // 5}", f"damage=+{1 + level // 3}", f"ac=+{1 + level // 5}"][: 1 + level // 8]
    figures = " ".join(f"{each}:sacred" for each in bonuses)
    return [written("judgment", ["free action", "self", f"{figures} for 2 minutes", f"{uses}/day"])]


def _bane(words: str, sheet: Sheet) -> list[Ability]:
    if not (rounds := figure_in(r"^([0-9]{1,2}) rounds/day$", words)):
        return []
    more = BANE + 7 * (rounds >= 12)  # it is a greater bane by then
    return [written("bane weapon", ["free action", "self", f"attack=+2 damage=+{more} for {rounds} rounds", "1/day"])]


def _with_a_blow(name: str, does: str, words: str, sheet: Sheet) -> list[Ability]:
    """Once a turn, with an attack roll of its own at its best bonus."""
    bonuses = [bonus for attack, bonus in blows(best_routine(sheet)) if attack.kind == "melee"]
    if len(words) > MOST_WORDS or not bonuses or not (dc := figure_in(r"\bdc ([0-9]{1,2})\b", words)):
        return []
    uses = figure_in(r"([0-9]{1,2})/day", words) or 1
    phrases = ["free action", "1 target", "once a turn", "melee touch", does, f"Fort DC {dc}", f"{uses}/day"]
    return [written(name, [*phrases, "only living"])._replace(attack_bonus=max(bonuses))]


def _stunning_fist(words: str, sheet: Sheet) -> list[Ability]:
    monk = figure_in(r"\bmonk ([0-9]{1,2})\b", sheet.source.lower())
    does = "paralyzed for 1d6+1 rounds" if monk >= 20 else "blinded" if monk >= 16 else "stunned for 1 round"
    return _with_a_blow("stunning blow", does, words, sheet)


def _bramble_armor(words: str, sheet: Sheet) -> list[Ability]:
    dealt = re.match(r"1d6\+[0-9]{1,2}\b", words)
    return [written("bramble armor", ["when hit in melee", f"{dealt[0]} piercing"])] if dealt else []


def _performance(words: str, sheet: Sheet) -> list[Ability]:
    """As a bard's of the level that it gives. One that has a frightening tune keeps the gap."""
    told = _PERFORMS.search(words)
    level = int(told[1] or told[2]) if told else FRIGHTENS
    barred = "countersong" in words and "inspire courage" not in words
    if level >= FRIGHTENS or barred or _OWN_RULES.search(words):
        return []
    bonus = 1 + (level + 1) // 6
    figures = f"inspired attack=+{bonus}:competence damage=+{bonus}:competence"
    return [written("inspire courage", ["free action" * (level >= SWIFT_PERFORMER), "allies", figures])]


def _hexes(words: str, sheet: Sheet) -> list[Ability]:
    if OWN_HEXES.search(words):
        return []
    listed = hexes_in(words)
    level = figure_in(r"([0-9]{1,2})\w\w-level witch", words) or _level(sheet, "witch")
    dc = figure_in(r"\bdc\b[^.,;0-9]*([0-9]{2})\b", words) or 10 + level // 2 + modifier(sheet.intelligence or 10)
    own = {each.name for each in sheet.abilities}
    names = [each for each in listed if each in _HEXES and f"{each} hex" not in own]
    played = [
        written(each, ["an action", f"{_HEXES[each].format(level)} DC {dc}", "once a day each"]) for each in names
    ]
    rest = ", ".join(each for each in listed if each not in names)
    return [*played, *([written("hexes", (), [rest])] if rest else [])] if played else []


_FEATURES: list[tuple[str, str, Feature]] = [
    ("judgment", "a bonus for the whole fight", _judgment),
    ("(?:greater )?bane", "a bonus against every foe, for its rounds a day", _bane),
    ("stunning fist", "one more attack roll each turn, for that alone", _stunning_fist),
    ("quivering palm", "one more attack roll, for that alone", partial(_with_a_blow, "deadly palm", "death")),
    ("bramble armor", "a reprisal, from the first round", _bramble_armor),
    ("bardic performance", "inspire courage", _performance),
    (r"(?:\w+ )?hexes", "slumber or agony", _hexes),
]


def class_folds() -> Iterator[tuple[str, str, Callable[[Sheet], Sheet]]]:
    """As `folding` takes them."""
    for names, how, feature in _FEATURES:
        yield re.sub(r"\(.*\)\?", "", names), how, partial(_fold, names, feature)


def _fold(names: str, feature: Feature, sheet: Sheet) -> Sheet:
    printed = next((each for each in sheet.abilities if not each.trigger and re.fullmatch(names, each.name)), None)
    if not printed or sheet.game == DND35.name or printed.name not in decisive(sheet):
        return sheet
    if not (played := feature(printed.left_out.lower(), sheet)):
        return sheet
    abilities = (*(each for each in sheet.abilities if each is not printed), *played)
    return replace(sheet, abilities=abilities, feats=tuple(each for each in sheet.feats if each != printed.name))
