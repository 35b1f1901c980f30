"""The words of a description that tell of harm, by which to see what an ability as read leaves out."""

import re

from bloodied.core.abilities import Outcome
from bloodied.formats.abilities.outcomes import CONDITION, CONDITIONS, SCORE

MILD = {"shaken", "sickened", "dazzled", "deafened", "fatigued", "prone", "temporary hit points"}
DETAILS = {"recurs", "recovery", "grappled"}
_HINDERING = {"entangled", "grappled", "poisoned", "diseased"}
_DISABLING = set(CONDITIONS.values()) - MILD - _HINDERING

_DOING = {"blinds": "blinded", "cowers": "cowering", "dazes": "dazed", "entangles": "entangled", "stuns": "stunned"}
_DOING |= {"paralyzes": "paralyzed", "petrifies": "petrified", "staggers": "staggered", "nauseates": "nauseated"}
_DOING |= {"deafens": "deafened", "sickens": "sickened", "dazzles": "dazzled", "confuses": "confused"}
VERBS = "|".join(_DOING)
_ING = {f"{verb.removesuffix('s').removesuffix('e')}ing": to for verb, to in _DOING.items()} | {"stunning": "stunned"}
_NAMES = CONDITIONS | _DOING | _ING
_HARM = re.compile(
    r"\b(?:(?P<dice>[0-9]+d[0-9]+)(?![0-9]|(?:\+[0-9]+)? (?:round|minute|hour|day))"
    rf"|(?!slow (?!spell|effect))(?!(?<=not )sleep|(?<=from )sleep)(?P<condition>{'|'.join(_DOING)}|{CONDITION}"
    rf"|(?:{'|'.join(_ING)})(?= (?:\w+ )?(?:foe|target|opponent|victim|enem)))"
    rf"|(?<=[0-9] )(?:points? of )?(?P<score>{SCORE})"
    r"|(?P<death>(?<!hit )die(?! roll)|dies|(?<!of )death|slain|slay(?:s|ing)?|kills?|killed|suffocat\w+|drown\w*"
    r"|coma\w*)"
    r"|(?P<levels>(?:negative |(?<=[0-9] ))levels?)"
    r"|(?P<other>bleed|penalty|motionless|curse|engulf(?:s|ed)?|unable to|temporary hit points)"
    r"|(?P<recurs>(?:each|every|per) round)"
    r"|(?P<recovery>(?:new|another|second) (?:dc [0-9]+ )?(?:\w+ )?sav\w+))\b"
)


def harms_in(text: str) -> set[str]:
    """Each by one name, however it is worded: "2d6", "paralyzed", "con", "death". `text` is in lower case."""
    found = set()
    for harm in _HARM.finditer(text):
        word = harm[harm.lastgroup or 0]
        if harm.lastgroup in ("death", "levels", "recurs", "recovery"):
            found.add(harm.lastgroup)
        else:
            found.add(word[:3] if harm.lastgroup == "score" else _NAMES.get(word, word))
    return found


def disables(outcome: Outcome) -> bool:
    """Whether it takes its victim out of a fight, or nearly."""
    return outcome.kind == "death" or (outcome.kind == "effect" and outcome.to in _DISABLING)


def is_endless(outcome: Outcome) -> bool:
    return (
        outcome.kind == "effect" and disables(outcome) and not (outcome.lasts or outcome.until_saved or outcome.until)
    )
