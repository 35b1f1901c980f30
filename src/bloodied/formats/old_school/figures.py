"""Old-school figures as they are typed: `5 [14]`, `4+1*`, `D12 W13 P14 B15 S16`."""

import re

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.formats.damage import energy_named
from bloodied.formats.values import MAX_HIT_DICE, text, whole, words, yes_or_no
from bloodied.formats.words import NOTHING
from bloodied.games.old_school.tables import BOTH_WAYS, CLASSES, NORMAL_HUMAN, SAVES, monster_saves

_PAIR = re.compile(r"([+-]?[0-9]{1,3})(?: ?[\[(/] ?([+-]?[0-9]{1,3}) ?[\])]?)?")
_HIT_DICE = re.compile(r"(1/2|0?\.5|[0-9]{1,3})(\*{0,9}) ?(?:([+-]) ?([0-9]{1,3}))?(\*{0,9})")
_CLASS_WORDS = {name[0]: name for name in CLASSES} | {name: name for name in CLASSES}
_CLASS_WORDS |= dict.fromkeys(("mu", "m-u", "magic user", "magicuser", "mage", "wizard"), "magic-user")
_CLASS_WORDS |= {"fighting-man": "fighter", "fighting man": "fighter", "hobbit": "halfling"}
_ARMOURS = {"leather": 2, "chain": 4, "plate": 6}
_ALIGNMENTS = {"lawful": "LN", "law": "LN", "l": "LN", "chaotic": "CN", "chaos": "CN", "c": "CN", "neutrality": "N"}


def _pair(value: object, example: str) -> tuple[int, int | None]:
    if not (found := _PAIR.fullmatch(text(value))):
        raise Refused(f"{quoted(value)} is not a figure such as {example}.")
    first, second = int(found[1]), int(found[2]) if found[2] else None
    if second is not None and first + second != BOTH_WAYS:
        raise Refused(f"the two figures of {quoted(value)} should add up to {BOTH_WAYS}. Give the one that you mean.")
    return first, second


def ascending_ac(value: object) -> int:
    """A bare figure of 9 or less descends."""
    first, second = _pair(value, "5, 14 or '5 [14]'")
    return whole(0, 40)(second if second is not None else BOTH_WAYS - first if first <= 9 else first)


def bonus_for_thac0(value: object) -> int:
    if text(value).startswith("+"):
        raise Refused(f"{quoted(value)} looks like an attack bonus. Give that as attack_bonus={text(value)}.")
    return BOTH_WAYS - whole(-10, 25)(_pair(value, "17 or '17 [+2]'")[0])


def monster_dice(value: object) -> tuple[str, int, int] | None:
    """The dice, bonus and asterisks of "4+1*". None for anything else, such as "3d8"."""
    if not (found := _HIT_DICE.fullmatch(text(value).replace("½", "1/2").replace("\N{FRACTION SLASH}", "/"))):
        return None
    dice = f"{whole(1, MAX_HIT_DICE)(found[1])}d8" if found[1].isdecimal() else "1d4"
    return dice, int(found[3] + found[4]) if found[3] else 0, len(found[2] + found[5])


def career(value: object) -> str:
    if text(value) not in (*_CLASS_WORDS, *NOTHING):
        raise Refused(f"{unknown('class', text(value), CLASSES)} For another, leave it out and give thac0 and saves.")
    return _CLASS_WORDS.get(text(value), "")


def saves(value: object) -> tuple[int, ...]:
    """Five numbers, with or without their letters, or whom it saves as: "F2", "Cleric: 5", "NH"."""
    if isinstance(value, dict):
        value = " ".join(f"{str(name)[:1]}{number}" for name, number in value.items())
    said = " ".join(map(text, value)) if isinstance(value, list | tuple) else text(value)
    if said in ("nh", "nm", "normal human", "normal man"):
        return NORMAL_HUMAN.saves
    if (like := re.fullmatch(r"([a-z][a-z -]*?):? ?([0-9]{1,2})", said)) and like[1] in _CLASS_WORDS:
        name, level = _CLASS_WORDS[like[1]], int(like[2])
        return monster_saves(level) if name == "fighter" else CLASSES[name].band(level).saves
    pairs = re.findall(r"(?:([a-z])[a-z/]*[ :=]{0,2})?([0-9]{1,3})", re.sub(r"\([^()]*\)$", "", said))
    lettered = dict(pairs)
    if len(pairs) == len(SAVES) and (lettered.keys() == {""} or lettered.keys() == {name[0] for name in SAVES}):
        numbers = [number for _, number in pairs] if "" in lettered else [lettered[name[0]] for name in SAVES]
        return tuple(map(whole(1, 30), numbers))
    raise Refused(f"{quoted(value)} is not five saves such as 'D12 W13 P14 B15 S16'. For a single one, give save=14.")


def harming(value: object) -> tuple[str, ...]:
    listed = [part.removesuffix(" weapons") for word in words(value) for part in re.split(" or | and ", word)]
    found = [{"magical": "magic", "spells": "magic"}.get(word) or energy_named(word) or word for word in listed if word]
    for word in found:
        if word not in ("silver", "magic") and not energy_named(word):
            raise unknown("thing that harms it", word, ("silver", "magic", "fire", "cold", "acid", "electricity"))
    return tuple(dict.fromkeys(found))


def armour(value: object) -> int:
    """By how much it improves AC."""
    if not re.search("[a-z]{3}", said := text(value)) or said in NOTHING:
        return 0 if said in NOTHING else whole(0, 20)(value)
    worn = re.fullmatch(r"(?:\+([1-5]) )?(leather|chain|plate)(?: ?mail| armou?r)?(?: \+([1-5]))?", said)
    if not worn:
        raise unknown("armour", said, _ARMOURS)
    return _ARMOURS[worn[2]] + int(worn[1] or worn[3] or 0)


def shield(value: object) -> int:
    if carried := re.fullmatch(r"(?:\+([1-5]) )?shield(?: \+([1-5]))?", "" if isinstance(value, bool) else text(value)):
        return 1 + int(carried[1] or carried[2] or 0)
    return whole(0, 20)(value) if re.search("[0-9]", str(value)) else int(yes_or_no(value))


def alignment(value: object) -> str:
    """As the shared field has it."""
    return "" if text(value) == "any" else _ALIGNMENTS.get(text(value), text(value))
