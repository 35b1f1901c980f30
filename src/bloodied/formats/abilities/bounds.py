"""The most that some sentences could do in a fight, if all that they tell of is plain harm."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.harms import DETAILS, MILD, harms_in
from bloodied.formats.abilities.outcomes import SCORE
from bloodied.formats.abilities.weights import ROUNDS, TURN, a_round, criticals_a_round, fails, hits_a_round

CAUGHT = 3  # by an area
FORGONE = 0.1  # at the least, the attacks that an action takes the place of
STRUCK = 2  # times a round, in melee

_ROLL = re.compile(
    rf"\b(?:([0-9]{{1,2}})d([0-9]{{1,2}})(?:\+([0-9]{{1,3}}))?|([0-9]{{1,3}}))"
    rf" (?:additional |extra )?points? of (?:\w+ (?={SCORE}))?({SCORE})?"
)
_PENALTY = re.compile(r"-([0-9]+) (?:\w+ )?penalty")
_DC = re.compile(r"\bdc ([0-9]{1,2})\b")
_SAVE = re.compile(r"\bmust (?:\w+ ){0,4}(?:dc|fort|ref|will|sav)|\bfails?\b|\bunless (?:it|they)")
_A_ROUND = re.compile(r"\bfor 1 round\b")
_AREA = re.compile(
    r"\b(?:cone|line|burst|radius|spread|cloud|aura|area|within|all|adjacent|creatures|targets|those|gaze)\b"
)
_STRIKES_IT = re.compile(
    r"\b(?:that|who|anyone|creature) (?:successfully )?(?:strik|hit|attack|damag|touch)\w* (?:an?|the|it)\b"
)
_ON_A_CRITICAL = re.compile(r"\bcritical(?:ly)? hit|\bconfirms? a critical")
_ONCE = re.compile(
    r"\bonce per (?:day|hour|minute)|^when [^,]{0,50}\b(?:killed|slain|destroyed|dies)\b|\bfor 24 hours"
    r"|^(?:when(?:ever)?|if|while|as part of|on) [^,.]{0,40}\bcharg|\bwhen it (?:makes a )?charges?\b|\bsurprise round"
)
_AGAIN = re.compile(
    r"\b(?:already|a second time|2 consecutive)\b|\b(?:against|hits?|to) (?:an? )?(?:flat-footed|prone) "
)
_HALF_TURNS = {"staggered": 0.5, "slowed": 0.5, "entangled": 0.3}
_CONDITIONS = {"blinded", "confused", "cowering", "dazed", "fascinated", "frightened", "nauseated", "stunned"}


def at_most(words: str, sheet: Sheet, harms: set[str], dc: int = 0) -> float:
    """As a share of one side's damage. `harms` are those of `harms_in` to count, and 1 stands for no bound."""
    harms = harms - DETAILS
    if "con" in harms and not _ON_A_CRITICAL.search(words):
        return 1
    rolls = {found[0]: found for found in _ROLL.finditer(words)}
    unknown = (
        harms - MILD - _CONDITIONS - set(_HALF_TURNS) - {"penalty", "bleed", "con", "str", "dex", "int", "wis", "cha"}
    )
    if (
        not harms
        or ("bleed" in harms and not rolls)
        or any(not any(roll.startswith(harm) for roll in rolls) for harm in unknown)
    ):
        return 1
    lasts = 1 if _A_ROUND.search(words) and not re.search(r"d[0-9]+ (?:round|minute)|permanent", words) else 2
    each = sum(_cost(roll, sheet) for roll in rolls.values()) * (2 if "recurs" in harms_in(words) else 1)
    each += TURN * lasts * sum(_HALF_TURNS.get(harm, 1) for harm in harms & {*_CONDITIONS, *_HALF_TURNS})
    each += TURN * lasts * (0.15 * len(harms & MILD) + 0.08 * sum(map(int, _PENALTY.findall(words))))
    each *= 2 if "bleed" in harms else 1
    printed = max(map(int, _DC.findall(words)), default=dc)
    saved = printed and _SAVE.search(words) and not re.search(r"\bhal[fv]|\bdeals?\b", words)
    share = each * (fails(printed, sheet) if saved else 1) * _times_a_round(words, sheet)
    if "standard action" in words and not re.search(r"\b(?:free|swift|move) action|\bonce per", words):
        return share - FORGONE
    return share


def _cost(roll: re.Match[str], sheet: Sheet) -> float:
    number, sides, bonus, flat = (int(each or 0) for each in roll.groups()[:4])
    points = number * (sides + 1) / 2 + bonus + flat
    return points * (0.4 if roll[5].startswith("con") else 0.15) * TURN if roll[5] else points / a_round(sheet)


def _times_a_round(words: str, sheet: Sheet) -> float:
    if _ON_A_CRITICAL.search(words) and not re.search(r"\b(?:as an? \w+ action|aura)\b", words):
        return criticals_a_round(sheet)
    wide = _AREA.search(words) or ("action" in words and not re.search(r"\b(?:touch|single|ray)\b", words))
    times = CAUGHT if wide else STRUCK if _STRIKES_IT.search(words) else max(1, hits_a_round(sheet))
    return times / (ROUNDS if _ONCE.search(words) else 1) / (ROUNDS if _AGAIN.search(words) else 1)
