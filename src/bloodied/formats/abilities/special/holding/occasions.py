"""When a sentence's harm comes: with a grab, on one who is held or swallowed, or on one who strikes the creature."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bloodied.formats.abilities.descriptions.clauses import HELD, IT, ITS_OWN, STRUCK, VICTIM
from bloodied.formats.abilities.judging.hold_trifles import LIMB
from bloodied.formats.words import regex

GRIP, INSIDE, HIT, KEPT = "with a grab", "inside", "on a hit", f"{HELD} by a grapple check"
WITH = "with "  # and the name of the ability that it comes with
ACTION = " as an action"

_ONE = (
    r"(?:(?:an?y?|the|each|that|its|her|his|one|all|every) )?(?:single )?(?:(?:sentient|living|corporeal) )*"
    rf"(?:(?:medium|large|huge|gargantuan) or smaller )?(?:{VICTIM}|prey|attackers?)"
    r"(?: of (?:medium|large|huge) size or smaller)?"
)
_WHEN = (
    r"(?:if|when(?:ever)?|once|while|as long as|(?:each|every|any) ?time|(?:each|every|any) round(?: that| in which)?)"
)
_NAMELY = rf"(?:{IT}(?: of [\w-]+)?|(?:an?|the) (?!{VICTIM}|ally|attacker)[\w'-]+)"  # it may go by a second name
_DOES = rf"(?:\b{_WHEN} {_NAMELY}(?: grappling {_ONE})?|(?<=OWNER )(?:of [\w-]+ )?(?:that|who)) (?:successfully )?"
_PART = rf"(?: (?:with|in|by) (?:one of |either of )?{ITS_OWN} [\w-]+(?: attacks?)?)?"
_HER_FOE = rf"(?: (?:on |with |against )?(?:an? grappled {VICTIM}|{_ONE})(?: (?:that )?{IT} is grappling)?)?"
_CHECK = r"(?:grapple|combat maneuver|grapple combat maneuver)(?: check)?"
_THAT_IS = r"(?:(?:that|who) (?:is|are|has been) |currently |(?:is|are) )?"
_ARM = (
    r"(?:an?|or|and|its|any|unarmed|natural|non-?reach|melee|hand-?held|metal(?:lic)?|wooden|manufactured|slashing"
    r"|piercing|bludgeoning|light|one-handed|weapons?|strikes?|attacks?|made of metal|without reach|with an?"
    r"|that (?:doesn't|does not) have reach|as part of an?)\b"
)
_ARMS = rf"{_ARM}(?:,? {_ARM})*(?<! a)(?<! an)(?<! or)(?<! and)"
_STRIKES = (
    r"(?:strik(?:es?|ing)|hit(?:s|ting)?|attack(?:s|ing)?|damag(?:es?|ing)|(?:deals?|dealing) (?:\w+ or \w+ "
    r"|\w+ )?damage to"
    r"|(?:makes?|making) an? (?:[\w-]+ ){1,3}attacks? against)"
)
_EACH = re.compile(
    r"\b(?:each|every|per) round(?: (?:that )?(?:the (?:grapple|hold|pin) (?:persists|is maintained|continues)"
    rf"|{IT} (?:maintains (?:the|{ITS_OWN}) (?:grapple|hold|pin)|does so|remains \w+)|until the grapple is broken))?"
    rf"|,? ?\b(?:at the (?:end|start|beginning) of|on) (?:each of )?(?:{ITS_OWN}|their) turns?"
    rf"|\bfor as long as {IT} maintains the (?:grapple|pin|hold)"
)
_BY_AN_ACTION = re.compile(r",? ?\b(?:as|spend|using) an? (?:standard|full-? ?round) action,?")
_TO_DAMAGE = re.compile(r"\bcheck to (?:[\w ]+ grapple and )?(?:deal )?damage")  # which is made in place of its attacks
_QUICKLY = re.compile(r",? ?\bas (?:an? (?:free|swift|move)|(?:a standard action or )?part of a full-round) action,?")
# Other ways of touching it, which the lab's characters never take
_TOUCHES = re.compile(
    r",? (?:or |and )(?:who |that )?(?:otherwise )?(?:touches|comes into contact with|grapples|attempts to grapple) "
    r"(?:OWNER|it)(?: \(including [^()]*\))?,?|(?<=that )(?:touches OWNER|grapples) or |\bgrappling or (?=making"
    r"|attack)"
)
_PLAIN = re.compile(
    r"\bautomatically |\bimmediately |,? ?\bin addition to any other effects[\w ]*,?|\b(?:grappled|grabbed|held"
    r"|pinned|gnawed) "
    rf"(?={VICTIM})|,? (?:that|which) (?:does not |doesn't )?provokes? (?:an )?attacks? of opportunity|\balso "
    r"|\bper successful hit|\b(?:on|with) each successful hit(?: with such a weapon)?|\(no save\)"
    r"|^this functions (?:much )?(?:as|like) the constrict ability, except (?:that )?|, rather than dealing \w+ damage"
    r"|\b(?:cannot|can't) move (?:more than [0-9]+ feet )?(?:away )?from OWNER and |\(this \w+ does not stack[^()]*\)"
    r"| unless (?:they|it) (?:uses?|wields?|is using|are using) (?:an? )?reach weapons?"
    r"|\(regardless of [^()]*\)|\bcan attempt to |\bcan try to "
)


class HoldOccasion(NamedTuple):
    when: str  # as a phrase of an ability's brackets, or INSIDE
    words: str  # that told of it


def _struck(found: re.Match[str]) -> str:
    words = found[0]
    edges = re.findall(r"slashing|piercing|bludgeoning|light|one-handed", words)
    bare = bool(re.search("natural|unarmed", words))
    armed = bool(re.search(r"(?<!natural )weapon|melee(?! attack with)", words))
    if bare and not armed:
        sorts = ["natural"]
    elif edges:
        sorts = edges
    elif made := re.findall(r"metal|wooden", words):
        sorts = [*made, *["natural"] * bare]
    else:
        sorts = ["manufactured"] * ("manufactured" in words and not bare)
    return f"{STRUCK}, by {' or '.join(dict.fromkeys(sorts))}" if sorts else STRUCK


# In the order in which they are looked for
_OCCASIONS: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"{_DOES}(?:deals constrict damage|has {_ONE} (?:grappled|grabbed)){_PART}|^OWNER's constrict(?: attack| ability)?"
    r"(?= (?:also )?(?:deals|inflicts))|\b(?:that|who) (?:begins|starts|ends) its turn (?:grappled"
    r"|held) by OWNER": GRIP,
    rf"^while (?:grappled|held) (?:by|in) (?:OWNER|the {LIMB})(?:, \w+ or not)?(?=,)": HELD,
    rf"(?<=^a )pinned (?={VICTIM} (?:takes|must))": KEPT,
    rf"\b{_WHEN} OWNER (?:is (?:struck|hit|damaged) (?:in melee|(?:by|with) {_ARMS})|takes (?:\w+ or )?\w+ damage "
    r"from an? melee (?:attack|weapon))(?=, (?:the|its) attacker)": _struck,
    rf"{_DOES}(?:begins|starts) (?:{ITS_OWN} turn|a round) (?:with (?:an? (?:grappled|grabbed) {VICTIM}|{_ONE} "
    rf"(?:grappled|grabbed|held))|grappling {_ONE}|attached to {_ONE}){_PART}": HELD,
    rf"{_DOES}(?:(?:establishes or )?maintains (?:a|{ITS_OWN}|the) (?:grapple|hold|pin)|pins|has pinned"
    rf"|succeeds (?:at|on) a {_CHECK} to (?:maintain|continue) (?:a|the|{ITS_OWN}) grapple(?: and deal damage)?)"
    rf"{_HER_FOE}(?: to which {IT} is attached)?": KEPT,
    rf"{_DOES}(?:grapples|grabs|constricts|is grappling|has (?:successfully )?grappled|(?:makes|succeeds (?:at|on)) a "
    rf"(?:successful )?(?:grapple(?: combat maneuver)? check|{_CHECK} to grapple)"
    rf"|uses {ITS_OWN} \w+(?: attacks?)? to grab"
    rf"|deals damage(?: to {_ONE})? with {ITS_OWN} constrict(?: attack)?){_HER_FOE}{_PART}(?!,? and\b)": GRIP,
    rf"(?<=OWNER )grappling {_ONE}|\bthe target of an?y? successful {_CHECK} made by OWNER"
    rf"|\b{_ONE} (?:that )?OWNER (?:successfully )?(?:grapples|grabs|constricts)": GRIP,
    rf"\b(?:(?:that|who) grapples (?:OWNER )?or is |{_THAT_IS})(?:grappled|grabbed|constricted|held) (?:by|in) "
    rf"(?:OWNER(?:'s [\w-]+(?: attacks?)?)?|its [\w-]+(?: [\w-]+(?=,))?|one\b|the {LIMB})": GRIP,
    rf"\b(?:(?:an? )?(?:helpless|willing)(?: {VICTIM})?,? (?:or )?(?:from )?)*"
    rf"{_ONE} (?:that )?{IT} (?:is (?:currently )?grappling|has grappled)(?: or (?:from )?an? helpless {VICTIM})?"
    rf"|\ban? (?:(?:helpless|willing),? )+or grappled {VICTIM}|\ban? grappled or helpless {VICTIM}"
    rf"|(?<=[a-z] )an? grappled {VICTIM}": HELD,
    rf"\b{_THAT_IS}(?:swallowed(?: whole)?|engulfed) by (?:OWNER|it\b)|\b(?:swallowed|engulfed)(?= {VICTIM})"
    r"|\b(?:that )?(?:remains |begins its turn |trapped )?(?:with)?in OWNER's (?:stomach|gullet|gizzard)"
    r"|\bthat (?:begins|starts) its turn engulfed": INSIDE,
    rf"\b(?:{_THAT_IS}(?:damaged|hit|struck) by|(?:that|who) takes? damage from) OWNER's (trample|rend|constrict)"
    rf"(?: attack| ability)?|\b{_THAT_IS}(trample)d by OWNER"
    rf"|{_DOES}(?:damages {_ONE} with {ITS_OWN} (trample|rend)(?: attack| ability)?|(rend|trample)s {_ONE})": (
        lambda it: WITH + it[it.lastindex or 0]
    ),
    rf"(?:\b{_WHEN} {_ONE} |(?:(?<=, )|(?<=or )|\b(?:that|who) |(?=\w+ing )))(?:successfully )?{_STRIKES} (?:OWNER"
    r"|it)\b(?!')"
    rf"(?: in melee)?(?: (?:with|using|(?=as part)) ?{_ARMS})?(?: in melee)?"
    r"|^(?:unarmed|natural) (?:\w+ )?and (?:unarmed|natural) \w+ (?:made )?against OWNER": _struck,
    rf"\b(?:{_THAT_IS}(?:struck|hit|damaged|stung) by|(?:that"
    r"|who) takes damage from) OWNER's [\w-]+(?: slap)?(?: attacks?)?"
    r"|\bbitten (?=or)": HIT,
}


def occasions_in(sentence: str) -> tuple[list[HoldOccasion], str]:
    """Each that a `named` sentence tells of, and the rest of it, as if it told of a plain hit."""
    found, rest = list[HoldOccasion](), _TOUCHES.sub(lambda it: " " * it[0].startswith((",", " ")), sentence)
    for pattern, when in _OCCASIONS.items():
        if told := regex(pattern).search(rest):
            found.append(HoldOccasion(when if isinstance(when, str) else when(told), told[0]))
            clause = re.match(rf"(?:{_WHEN}|of \S+|that|who)\b", told[0])
            whom = "a creature" if re.search(rf"\b{VICTIM}\b", told[0]) and not clause else ""
            rest = f"{rest[: told.start()]}§{whom}§{rest[told.end() :]}"
    if [each.when for each in found] == [HELD] and not re.search(r"\baction|\bturn\b|\bround\b|\battack \(", sentence):
        return [], sentence  # it only mentions one who is held
    if {GRIP, HELD} <= {each.when for each in found}:  # two ways of saying that it has hold
        found = [each for each in found if each.when != HELD]
    found = [each for place, each in enumerate(found) if each.when not in (it.when for it in found[:place])]
    acts = _BY_AN_ACTION.search(_QUICKLY.sub("", rest)) or _TO_DAMAGE.search(sentence)
    if acts and {each.when for each in found} <= {GRIP, HELD, KEPT}:
        found = [each._replace(when=(KEPT if each.when == KEPT else HELD) + ACTION) for each in found[:1]]
        rest = _BY_AN_ACTION.sub(" ", rest)
    elif any(each.when in (GRIP, HELD, KEPT) for each in found):
        rest = _QUICKLY.sub(" ", rest)
    return found, " ".join(re.sub(r"§,? (?:or|and) (?:that |who )?§|§,? §|§", " ", rest).split()).replace(" ,", ",")


def takes_an_action(sentence: str) -> bool:
    """Whether a `named` sentence says so of what its creature does, and not of a way to get free."""
    return bool(re.match(rf"(?:{IT}|this|doing so)\b(?!')", sentence) and _BY_AN_ACTION.search(sentence))


def recurs(sentence: str) -> bool:
    return bool(
        _EACH.search(sentence) or re.search(r"\b(?:while|as long as|any round)\b|OWNER grappling|s its turn", sentence)
    )


def plainly(sentence: str, *, lasting: bool) -> str:
    """Without what its occasion has said already. One that is `lasting` comes each round by itself."""
    sentence = (
        _EACH.sub("", sentence)
        if lasting and not re.search(r"round (?:for|thereafter|until it)", sentence)
        else sentence
    )
    sentence = re.sub(r"\b(?:for )?as long as the \w+ (?:is|remains) attached", "for 1 minute", sentence)
    return " ".join(_PLAIN.sub("", sentence).split()).replace(" .", ".").replace(" ,", ",").lstrip(", ")
