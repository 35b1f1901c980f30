"""A threat range that a description widens, and that the printed attacks don't have."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.weights import ROUNDS, a_round, best_routine, blows, hits, points

_WIDENS = re.compile(
    r"\bthreat range|\b(?<!if it )(?<!when it )threatens? a critical|\bis (?:a|considered a) \w* ?threat\b"
)
_ONLY_SETS_OFF = re.compile(r"^(?:if|when(?:ever)?|each time)\b[^,]*\bthreatens? a critical[^,]*,")
_IN_AN_AMBUSH = re.compile(r"\bsurprise rounds?\b")
_BRIEFLY = re.compile(r"\bonce per day\b.*\b(?:1|one|that|this|next) (?:round|turn|attack)\b|\bcharg")


def share_of_threat(words: str, sheet: Sheet) -> float:
    """What the criticals would add to its damage. With no figure for the range, every hit is taken to threaten."""
    told = [each for each in SENTENCE.split(words) if _WIDENS.search(_ONLY_SETS_OFF.sub("", each))]
    if not told or _IN_AN_AMBUSH.search(told[0]):
        return 0
    least, by = re.search(r"\b([0-9]{1,2}) ?(?:-|or) ?20\b", told[0]), re.search(r"\bby ([1-9])\b", told[0])
    if least and any(each.threat <= int(least[1]) for each in sheet.attacks):
        return 0
    extra = 0.0
    for attack, bonus in blows(best_routine(sheet)):
        faces, chance = 21 - attack.threat, hits(bonus, sheet)
        wider = 21 - int(least[1]) if least else faces + int(by[1]) if by else 2 * faces if "doubl" in told[0] else 20
        extra += max(0, min(wider / 20, chance) - faces / 20) * chance * (attack.multiplier - 1) * points(attack)
    return extra / a_round(sheet) / (ROUNDS if _BRIEFLY.search(words) else 1)
