"""What a description says befalls a weapon that strikes the creature, or that the creature strikes."""

import re

from bloodied.formats.abilities.descriptions.clauses import STRUCK
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY

_STRIKING = re.compile(
    r"\bweapons? (?:(?:that|which) (?:strikes?|hits?|damages?|deals damage to)|striking|hitting|strikes|hits"
    r"|used (?:against|to strike)) OWNER"
    r"|\b(?:strikes?|hits?|damages?|damage to) OWNER with an? (?:(?!natural)[\w-]+ ){0,4}weapon"
    r"|\bOWNER is (?:struck|hit|damaged) (?:by|with) an? (?:(?!natural)[\w-]+ ){0,4}weapon"
)
_TOUCHED = re.compile(
    r"\b(?:any|a) metal (?:object|item|weapon)s? (?:(?:that )?(?:they|it|OWNER) (?:touch|strike|hit))"
)
_DAMAGED = re.compile(
    rf"(?:\bweapon(?: [\w ]{{1,25}} OWNER)? takes? |\bdeals? (?=[^.]*\bto the (?:metal )?weapon))({AMOUNT})"
    rf"(?: points? of)?(?: ({ENERGY}))? damage"
)
_STUCK = re.compile(r"\b(?:is|are|becomes?|weapon) stuck\b|\bsticks (?:fast|to)")
_BROKEN = re.compile(r"\bgain(?:s|ing)? the broken condition|\b(?:is|becomes?) broken")
_IN_FULL = re.compile(r"\bnot halved|\bfull damage")
_PAST_HARDNESS = re.compile(r"\b(?:exceeds|in excess of) [\w' ]*hardness[^.]*\bbroken")
_IGNORES = re.compile(r"\bignores the first ([0-9]+) (?:points of )?hardness")
_AGAIN = re.compile(r"\b(?:second|another)\b[^.]*\bdestroy|\bdestroyed\b[^.]*\bsecond\b|already[^.]*broken[^.]*destroy")
_WOOD = re.compile(r"\bwood(?:en)? weapons? (?:are|is) destroyed")
_SAVE = re.compile(r"\bdc ([0-9]{1,2}) (reflex|fort)|\b(reflex|fort)\w* (?:half |save )?\(?dc ([0-9]{1,2})")
_ITS_SAVE = re.compile(r"an? (?:successful )?dc [0-9]+ \w+ sav\w+(?: throw)? (?:negates|halves) th(?:e|is) damage\.")
_PRIED = re.compile(r"\bdc ([0-9]{1,2}) strength check")
_OF_THE_WEAPON = re.compile(
    r"\b(?:the|a|any|same|stuck|attended|metal|wood|wooden) (?:metal )?(?:weapon|object|item)s?\b|\bhardness\b"
    r"|\badhesive\b"
)
_OF_ITS_WIELDER = re.compile(
    r"\b(?:attacker|wielder|creature) (?:also )?takes\b|\bto the attacker|\bas does\b|\bgrappl|\bdisarm|\barmor\b"
    r"|\bnatural (?:attack|weapon)|\bunarmed|\bcritical|\bbonus"
)


def weapon_harm(sentences: list[str]) -> tuple[list[str], list[int]] | None:
    """The phrases of an ability, and the places of the `named` sentences that they stand for."""
    start = next((place for place, each in enumerate(sentences) if _opens(each)), None)
    if start is None:
        return None
    later = range(start + 1, len(sentences))
    places = [start, *(n for n in later if _goes_on(sentences[n]))]
    first, words = sentences[start], " ".join(sentences[place] for place in places)
    material = "metal " * bool(re.search(r"\bmetal\b", first) and not re.search(r"\bwood", first))
    if not (harm := _harm(first, words, material)):
        return None
    save = _SAVE.search(words)
    halves = bool(re.search(r"\bhalve the|\b(?:save|throw|reflex|dc [0-9]+) (?:for )?hal[fv]", words))
    saving = [f"{save[2] or save[3]} dc {save[1] or save[4]} {'half' if halves else 'negates'}"] if save else []
    edges = " or ".join(dict.fromkeys(re.findall(r"slashing|piercing|bludgeoning", first))) or "manufactured"
    when = f"{STRUCK}, by {edges}" if _STRIKING.search(first) else "on a hit"
    return [when, harm, *saving], places


def _opens(sentence: str) -> bool:
    if len(harms_in(sentence)) > bool(_DAMAGED.search(sentence)):  # its wielder suffers too
        return False
    harms = any(each.search(sentence) for each in (_DAMAGED, _STUCK, _BROKEN))
    return bool(
        (_STRIKING.search(sentence) and harms and not _OF_ITS_WIELDER.search(sentence)) or _TOUCHED.search(sentence)
    )


def _goes_on(sentence: str) -> bool:
    told = sentence.replace("or a metal creature", "")
    return bool(_OF_THE_WEAPON.search(told) or _ITS_SAVE.fullmatch(told)) and not (
        harms_in(told) - DETAILS - {"str"} or _OF_ITS_WIELDER.search(told) or _opens(told)
    )


def _harm(first: str, words: str, material: str) -> str:
    if dealt := _DAMAGED.search(first):
        softer = _IGNORES.search(words)
        halved = " halved" * bool(dealt[2] and not _IN_FULL.search(words))
        if softer and (halved or "+" in dealt[1]):
            return ""
        amount = f"{dealt[1]}+{softer[1]}" if softer else dealt[1]
        return f"{amount} to a {material}weapon{halved}{' which breaks it' * bool(_PAST_HARDNESS.search(words))}"
    if _STUCK.search(first):
        pried = _PRIED.search(words)
        return f"stuck-weapon, escape dc {pried[1]}" if pried else "stuck-weapon"
    if not _BROKEN.search(words):
        return ""
    if not _AGAIN.search(words):
        return "" if material else "broken-weapon"
    return f"ruins a {material}weapon" + ", destroys a wooden weapon" * bool(material and _WOOD.search(words))
