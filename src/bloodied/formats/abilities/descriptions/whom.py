"""Whom a description limits an ability to, as phrases for its brackets."""

import re

from bloodied.core.sheet import SIZES
from bloodied.core.whom import CONDITIONS, SUBTYPES
from bloodied.formats.classes import TYPE_DICE
from bloodied.formats.words import regex

_PEOPLES = {"elves": "elf", "dwarves": "dwarf", "gnomes": "gnome", "halflings": "halfling", "humans": "human"}
_TYPES = "|".join(sorted((*TYPE_DICE, *_PEOPLES), key=len, reverse=True))
_SIDE = "good|evil|lawful|chaotic"
_ANYONE = "(?:creature|foe|opponent|target)s?"
SORTS = rf"\b(?:{_TYPES}|{_SIDE}|living)s?\b"
_SORT = rf"(?:(?:{_TYPES})s?(?: {_ANYONE})?|(?:{_SIDE})(?:-aligned)? {_ANYONE})"
_SORTS = rf"{_SORT}(?:(?:,| and| or|, and|, or) {_SORT})*"
_SPARED = re.compile(
    rf"^(?P<immune>{_SORTS}) (?:(?:are immune|have immunity)(?: to (?:this|the|its)(?: [\w'-]+){{1,3}})?"
    r"|are (?:un|not )affected)\.?$"
    rf"|\b(?:any|all|an?) non-?(?P<non>{_SORTS})\b"
)
_UNFEELING = re.compile(
    rf"^{_ANYONE} that (?:(?:do|does) not|don't) (?:need to )?(?:eat|breathe) (?:are|is) immune[\w ]*\.?$"
)
_BY_DICE = re.compile(
    r" (?:with|of) ([0-9]{1,2}) (?:or (fewer|less) (?:hd|hit dice)|(?:hd|hit dice) or (fewer|less))\b"
)
_BY_SENSE = re.compile(rf"\b(hearing|seeing|sighted) (?={_ANYONE})")
_SIZE = "|".join(SIZES[:-1])
_BY_SIZE = re.compile(
    rf"\b({_SIZE}) (?:and|or) smaller (?={_ANYONE})| of ({_SIZE}) (?:size or smaller|or smaller size)"
)
_SMALLER = re.compile(r" (?:that is )?(?:at least one size(?: category)? )?smaller than (?:itself|it|OWNER)\b")
# Each with the limit that it comes to
_NARROWED = {
    rf"\bintelligent (?=(?:living )?{_ANYONE})| with an intelligence (?:score )?of (?:at least 3|3 or (?:higher"
    rf"|more))": "only 3 int or more",
    rf"^{_ANYONE} with (?:an )?intelligence (?:scores? )?of 2 or (?:less|lower) (?:is|are) immune[\w ]*\.?$": (
        "only 3 int or more"
    ),
    rf"(?<=a )humanoid (?={_ANYONE}|victim)": "only humanoid",
    rf"\bcorporeal (?={_ANYONE})": "not incorporeal",
}
_IN_A_STATE = re.compile(rf" ?\bagainst (?:an? )?({'|'.join(CONDITIONS)}) {_ANYONE}")
_NOT_OF_A_KIND = re.compile(rf"\b(?:living,? )?non-({'|'.join(SUBTYPES)}|plant|undead|outsider) (?={_ANYONE})")
# Those of a name that is no type, people or alignment are some other monsters.
_OTHER_MONSTERS = re.compile(
    rf"\b(?:any|all) non-(?!{_TYPES}|{_SIDE}|living|{'|'.join(SUBTYPES)}|neutral|fl|magic|cast)\w+"
    rf"(?: or non-\w+)?(?: {_ANYONE})?(?= within)"
)
_CHOSEN = re.compile(
    rf"\b(?P<living>living {_ANYONE})\b"
    rf"|(?:\b(?:any|all|an?) |^)(?P<sorts>{_SORTS}) (?=within|in the|must|bitten|struck|hit|damaged)"
)


def whom(sentence: str) -> tuple[list[str], str]:
    """The phrases, and the sentence as it would be if it were about anyone."""
    phrases: list[str] = []

    def spare(found: re.Match[str]) -> str:
        phrases.append(f"not {_choices(found['immune'] or found['non'])}")
        return "" if found["immune"] else "any creature"

    def choose(found: re.Match[str]) -> str:
        phrases.append(f"only {_choices(found['living'] or found['sorts'])}")
        return "creature" if found["living"] else "any creature "

    if _UNFEELING.fullmatch(sentence):
        return ["only living"], ""
    for words, limit in _NARROWED.items():
        sentence, found = regex(words).subn("", sentence)
        phrases += [limit] * bool(found)
    if (state := _IN_A_STATE.search(sentence)) and re.search(r"\b(?:extra|additional) ", sentence):
        phrases.append(f"only {state[1]}")
        sentence = sentence.replace(state[0], "")
    if len(sizes := _BY_SIZE.findall(sentence)) == 1 and not re.search(r"\blarger\b", sentence):
        phrases.append(f"only below {SIZES[SIZES.index(''.join(sizes[0])) + 1]}")
        sentence = _BY_SIZE.sub("", sentence)
    phrases += ["only smaller"] * bool(_SMALLER.search(sentence))
    phrases += [f"not {kind}" for kind in _NOT_OF_A_KIND.findall(sentence)]
    sentence = _NOT_OF_A_KIND.sub(lambda found: "living " * found[0].startswith("living"), _SMALLER.sub("", sentence))
    if len(counts := _BY_DICE.findall(sentence)) == 1 and not re.search(r"\bmore\b|\bimmune|\binstead", sentence):
        phrases.append(f"only {counts[0][0]} hit dice or fewer")
        sentence = _BY_DICE.sub("", sentence)
    phrases += ["not deafened" if sense == "hearing" else "not blinded" for sense in _BY_SENSE.findall(sentence)]
    sentence = _OTHER_MONSTERS.sub("any creature", _BY_SENSE.sub("", sentence))
    rest = _CHOSEN.sub(choose, _SPARED.sub(spare, sentence))
    return phrases, rest


def sorts_in(words: str) -> str:
    """The types and peoples that they name, as one limit of `core.whom`: "human or undead"."""
    others = re.findall(rf"\b({'|'.join(SUBTYPES)})s?\b(?! outsiders)", words)
    kinds = re.sub(r"humanoids? \(|\w+ humanoids?", lambda kind: kind[0] * ("monstrous" in kind[0]), words)
    types = [each for each in _choices(kinds).split(" or ") if each not in _SIDE.split("|")]
    return " or ".join(dict.fromkeys(filter(None, (*types, *others))))


def _choices(words: str) -> str:
    sorts = re.findall(rf"\b({_TYPES}|{_SIDE}|living)s?\b", words)
    return " or ".join(dict.fromkeys(_PEOPLES.get(sort, sort) for sort in sorts))
