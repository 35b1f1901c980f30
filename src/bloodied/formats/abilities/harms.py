"""The words of a description that tell of harm, by which to see what an ability as read leaves out."""

import re

from bloodied.formats.abilities.outcomes import CONDITION, CONDITIONS, SCORE

_HARM = re.compile(
    r"\b(?:(?P<dice>[0-9]+d[0-9]+)(?![0-9]|(?:\+[0-9]+)? (?:round|minute|hour|day))"
    rf"|(?!slow (?!spell|effect))(?P<condition>{CONDITION})|(?<=[0-9] )(?:points? of )?(?P<score>{SCORE})"
    r"|(?P<death>die|dies|(?<!of )death|slain|slays?|kills?|killed|suffocat\w+|drown\w*|coma\w*)"
    r"|(?P<levels>(?:negative |(?<=[0-9] ))levels?)|(?P<other>bleed|penalty|motionless|curse|temporary hit points)"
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
            found.add(word[:3] if harm.lastgroup == "score" else CONDITIONS.get(word, word))
    return found
