"""When a described power comes, and how often: in a fight of three rounds against four characters."""

import re
from typing import NamedTuple

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.judging.asides import AFTERWARDS, SELDOM_DONE, SLOW, UNNOTICED
from bloodied.formats.abilities.weights import ROUNDS, best_routine, blows, criticals_a_round, hits, hits_a_round
from bloodied.formats.words import regex

CAUGHT = 3  # by an area
STRUCK = 2  # times a round, in melee
SELDOM = 0.1  # times a round

_LONG = r"(?:at least |about |only )?(?:an?|one|several|[0-9d+]+) (?:full )?(?:minute|hour|day|week|month|year)s?"
_UNNOTICED = re.compile(rf"{VICTIM} (?:that|who) (?:fails? to|do(?:es)? not|do(?:es)?n't) (?:notice|spot)\b")
_NEVER = {
    SLOW: r"\b(?:after|spend\w*|(?:takes?|requires?)(?: OWNER| it)?|over(?: the course of)?"
    r"|remain\w* (?:[\w-]+ ){1,8}for"
    rf"|^by \w+ing for) {_LONG}"
    rf"|\b{_LONG} (?:later|after(?! leav)|of work)|^for (?:each|every) (?:hour|day|week)\b",
    UNNOTICED: _UNNOTICED.pattern,
    SELDOM_DONE: r"^(?:if|when(?:ever)?|an?y?|each time)\b[^,]*\b(?:aid another|silver cord"
    r"|astral project|(?:utilize|use|cast)s? an? (?:teleportation|divination|scrying)|(?:bite|swallow)s? OWNER"
    r"|damage to OWNER with a bite)",
    "it is for one with class levels": r"^OWNER (?:with \w+ levels|(?:sorcerers|clerics|druids|wizards) with)\b",
    AFTERWARDS: r"^(?:an?y? |the )?(?:destroyed|slain|dead) (?!or )"
    rf"|^(?:if |when )?(?:an?y? |the )?(?:\w+ )?(?:{VICTIM}|humanoids?) (?:that |who )?(?:is |are )?(?:slain|killed"
    r"|dies)\b",
}
_SELDOM = re.compile(
    r"^(?:\w+, )?(?:if|when(?:ever)?|each time|any ?time) (?:OWNER|it|she|he)(?:'s \w+)? (?:kills|slays"
    r"|reduces [\w ]+ to (?:below )?0)"
    r"|^[^,]*\bfails [3-9] (?:consecutive )?sav"
)
# What a party does once in a fight or two
_NOW_AND_THEN = re.compile(
    r"^(?:[\w ]+, )?(?:if|when(?:ever)?|each time|any|the first time)\b[^,]*"
    r"\b(?:spell[\w ]* (?:that )?fails to (?:penetrate|affect|overcome)|mind-? ?affecting (?:effect that fails|spell)"
    r"|(?:spell resistance|sr) protects|(?:succeeds at a saving throw|saves) against a spell"
    r"|(?:targeted with|affected by) positive energy)"
)
_SEVERAL_HITS = re.compile(
    r"^(?:if|when(?:ever)?|the second time)\b[^,]*\b(?:(?:hits|strikes|damages)\b[^,]*(?:twice|with (?:both|two|three"
    r"|all|at least \w+))|misses with both|it hits the same)"
)
_ON_A_CRITICAL = re.compile(
    r"^(?:[\w ]+, )?(?:if|when(?:ever)?|on|each time|any ?time|the first time|an?y? \w+(?= (?:that|who|struck|hit"
    r"|critically)))\b[^,]*"
    r"\b(?:critical(?:ly)? hit|confirms? a critical)|\b(?:on|upon|with) a (?:\w+ )?critical hit[\w ]*\.$"
)
_AGAIN = re.compile(
    r"^[^,]*\b(?:already|a second time|2 consecutive)\b|^(?:when(?:ever)?|if|while|as part of|on) [^,.]{0,40}\bcharg"
    r"|\bwhen it (?:makes a )?charges?\b|\b(?:surprise|first) round|\bof a charge|\b(?:against|hits?|to) (?:an? )?"
    r"(?:flat-footed|prone|entangled) "
)
_BRIEFLY = re.compile(
    r"\bcharg(?:e|es|ing)\b|\b(?:surprise|first) rounds?\b|\bonce per day\b.*\b(?:for 1 round|the roll)\b"
)
_SOON = re.compile(r"\b(?:in|after|within) [0-9d]+ rounds?\b|\brounds? later")
_ONCE = re.compile(r"\bonce (?:per|a) (?:day|hour|minute|week)|^when [^,]{0,50}\b(?:killed|slain|destroyed|dies)\b")
_AN_ACTION = re.compile(r"\b(?:as|spend\w*|requires?|using|takes?|is) an? (?:standard|full-? ?round) action\b")
QUICK = re.compile(r"\b(?:free|swift|move|immediate) action")
_AREA = re.compile(
    r"\b(?:cone|line|burst|radius|spread|cloud|aura|area|gaze|path|creatures|targets|those|foes|opponents|enemies"
    r"|anyone"
    rf"|(?:any|all|each|every) (?:\w+ )?{VICTIM} (?:with)?in|up to (?:two|three|four|five|six)|rays)\b"
)
_ANYONE = re.compile(rf"\b(?:any|all|each|every) (?:\w+ )?{VICTIM}(?![^.]*\b(?:hits?|struck|bit\w*|damaged|strik\w+))")
_ONE = re.compile(rf"\b(?:touch|ray|(?:single|one|an?|another) (?:\w+ )?{VICTIM})\b")
_STRIKES_IT = re.compile(
    r"\b(?:that|who|anyone|creature) (?:successfully )?(?:strik|hit|attack|damag|touch)\w* (?:an?|the|it|OWNER)\b"
)
_AFRESH = re.compile(
    r"^(?:in addition|additionally|alternatively|furthermore|also|finally|as an? [\w-]+ action|once (?:per|a|every)"
    r"|[0-9] times|OWNER\b(?! (?:must|cannot|can't))|(?:if|when(?:ever)?|each time) OWNER (?!succeeds|is successful"
    r"|does))"
    rf"|^(?:any|all|each) (?:\w+ )?{VICTIM}\b(?! (?:that|who) (?:fail|succ)| (?:with)?in (?:the|this) | affected"
    r"| caught)|\bas an? [\w-]+ action\b(?! to)"
)
_AT_TIMES = re.compile(
    r"\b(?:when(?:ever)?|while|if|against|after|during|each time|once|action|per day|for [0-9]|until|within|allies"
    r"|as long as|any|every|opponents?|foes?|targets?|creatures?)\b"
)
_ON_A_HIT = re.compile(
    r"\b(?:with|on) (?:each|every|a) (?:successful )?hit|\bif it hits|\b(?:each time|whenever) OWNER hits"
)


class Occasion(NamedTuple):
    times: float  # that it falls on some victim, in a round
    uptime: float = 1  # the part of the fight for which a help holds
    action: bool = False  # it takes the place of a full attack
    seldom: bool = False  # it comes so seldom that it could take a victim out each time, and still be slight
    never: str = ""  # why it doesn't come in a fight


def powers(sentences: list[str]) -> list[list[str]]:
    """Each with the sentences that go on to tell what comes of it."""
    found: list[list[str]] = []
    for sentence in sentences:
        if not found or any(each.search(sentence) for each in (_AFRESH, _ON_A_CRITICAL, _UNNOTICED)):
            found.append([])
        found[-1].append(sentence)
    return found


def occasion_of(power: list[str], sheet: Sheet) -> Occasion:
    first, words = power[0], " ".join(power)
    quick = QUICK.search(first) or _AN_ACTION.search(first)
    soon = quick or _SOON.search(first)
    never = next((why for why, told in _NEVER.items() if not soon and regex(told).search(first)), "")
    action = bool(_AN_ACTION.search(first)) and not QUICK.search(first)
    wide: float = CAUGHT if _AREA.search(words) else 1
    if _ON_A_CRITICAL.search(first) and not re.search(r"\bor\b[^,]*\bcritical", first.replace("coup de grace", "\n")):
        suffered = re.search(r"\bOWNER (?:is|takes|suffers)|(?:on|against|hits) OWNER", first)
        times = 3 * SELDOM if suffered else criticals_a_round(sheet)
        return Occasion(times * wide, times, seldom=wide == 1 and not suffered, never=never)
    if _SELDOM.search(first):
        return Occasion(SELDOM * wide, SELDOM, seldom=wide == 1, never=never)
    if wide == 1 and _NOW_AND_THEN.search(first):
        return Occasion(2 * SELDOM, 2 * SELDOM, seldom=True, never=never)
    if wide == 1 and (several := _SEVERAL_HITS.search(first)):
        needed = 3 if re.search("three|four|all", several[0]) else 2
        return Occasion(min(1, hits_a_round(sheet) / needed) ** needed, never=never)
    if wide == 1 and not (quick and _ONE.search(words)):
        anyone = quick or _ANYONE.search(words)
        wide = CAUGHT if anyone else STRUCK if _STRIKES_IT.search(words) else _hits(first, sheet)
    again = ROUNDS if _AGAIN.search(first) else 1
    once = ROUNDS if _ONCE.search(first) and not action and not re.search(r"\b(?:lasts|rounds|minute)", words) else 1
    return Occasion(wide / again / once, 1 / (ROUNDS if _BRIEFLY.search(words) else again), action, never=never)


def _hits(sentence: str, sheet: Sheet) -> float:
    """In a round, with the attacks that it names, or else with all."""
    named = [bonus for attack, bonus in blows(best_routine(sheet)) if stem(attack.name) in sentence]
    return max(1, sum(hits(bonus, sheet) for bonus in named) or hits_a_round(sheet))


def is_at_times(words: str) -> bool:
    """Whether what they tell of holds only at times, and so can't be in the printed figures."""
    return bool(_AT_TIMES.search(_ON_A_HIT.sub("", words)))


def is_rare(sentence: str) -> bool:
    """Whether it comes only with a critical hit, a kill or a second time."""
    return any(each.search(sentence) for each in (_ON_A_CRITICAL, _SELDOM, _AGAIN))


def is_on_one(power: list[str]) -> bool:
    """Whether it names one victim, and no area."""
    words = " ".join(power)
    return (
        bool(_ONE.search(power[0]) or "the target" in words) and not _AREA.search(words) and not _ANYONE.search(words)
    )


def is_wide(words: str) -> bool:
    return bool(_AREA.search(words))
