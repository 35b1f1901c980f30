"""Old-school poison, level drain, paralysis and petrification, which the figures name and leave to the rules."""

import re
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.core.names import several
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.reading import written

SAVE_DC = 15  # the DC against which an old-school save is turned into a bonus

_LEVELS = r"(?:[1-9]|one|two|double)"
_DRAIN = re.compile(
    rf"(?:{_LEVELS} )?(?:(?:energy|level|life)[ -])?drain(?:s|ing)?(?: {_LEVELS} (?:energy )?levels?)?"
    rf"(?: (?:with|per|on) (?:a )?hit)?|{_LEVELS} levels?"
)
_POISON = re.compile(
    r"(?:(?:lethal|deadly|fatal) )?(?:poison(?:ous)?|venom)(?: (?:bite|sting))?|save(?: vs\.? \w+)? or die"
)
_EASED = re.compile(r"([+-][1-6]) (?:to |on )?sav\w+(?: throws?)?|save(?: at)? ([+-][1-6])")
_NAMED = {
    "poison": _POISON,
    "energy drain": _DRAIN,
    "paralysis": re.compile(r"paraly\w+(?: touch)?"),
    "petrification": re.compile(r"petrif\w+(?: touch)?|turns? to stone"),
}
_GAZE = re.compile(r"petrif\w+ gaze|gaze (?:turns|petrifies).*")


class Riders(NamedTuple):
    attacks: tuple[Attack, ...]
    abilities: tuple[Ability, ...]
    notes: list[str]  # those that told of none of these
    assumed: list[str]


def _name(words: str) -> str:
    bare = _EASED.sub("", words).strip("() ,.")
    return next((name for name, form in _NAMED.items() if form.fullmatch(bare)), "")


def read_riders(attacks: tuple[Attack, ...], notes: list[str], line: str) -> Riders:
    """`notes` are the block's list of specials, and `line` is its attacks as printed."""
    attacks = tuple(_renamed(attack) for attack in attacks)
    if len({attack.name for attack in attacks}) == 1:
        # "Special: level drain" can only go with its one attack. Petrification may as well be a gaze or a breath.
        named = [name for name in map(_name, notes) if name and name != "petrification"]
        attacks = tuple(attack._replace(riders=tuple(dict.fromkeys((*attack.riders, *named)))) for attack in attacks)
    names = dict.fromkeys(rider for attack in attacks for rider in attack.riders if rider in _NAMED)
    found = Riders(attacks, (), [note for note in notes if _name(note) not in names and not _GAZE.fullmatch(note)], [])
    abilities = [_ability(name, " ; ".join((line, *notes)), found.assumed) for name in names]
    if any(map(_GAZE.fullmatch, notes)):
        abilities.append(written("petrifying gaze", [f"Fort DC {SAVE_DC}"]))
    return found._replace(abilities=tuple(abilities))


def _renamed(attack: Attack) -> Attack:
    riders = (_name(rider) or rider for rider in attack.riders if not _EASED.fullmatch(rider))
    return attack._replace(riders=tuple(dict.fromkeys(riders)))


def _ability(name: str, words: str, assumed: list[str]) -> Ability:
    if name == "energy drain":
        count = re.search(rf"\b({_LEVELS}) (?:(?:energy )?levels?|(?:energy )?drain)", words)
        levels = {"one": "1", "two": "2", "double": "2"}.get(count[1], count[1]) if count else "1"
        if not count:
            assumed.append("it drains one level with each hit")
        return written(name, [several(int(levels), "level")])
    eased = _EASED.search(words)
    save = f"Fort DC {SAVE_DC - (int(eased[1] or eased[2]) if eased else 0)}"
    if name == "poison":
        assumed.append("its poison is save or die")
        return written(name, [save, "death"])
    if name == "paralysis":
        assumed.append("its paralysis lasts 50 minutes, the average of 2d4 turns")
        return written(name, [save, "paralyzed for 50 minutes"])
    return written(name, [save])
