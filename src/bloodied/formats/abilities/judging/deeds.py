"""The most that a sentence could do each time that it comes, by the game's own words for harms and helps."""

import re
from collections.abc import Set
from typing import NamedTuple

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.doubts import DAYS_IMMUNITY
from bloodied.formats.abilities.harms import DETAILS, MILD, harms_in
from bloodied.formats.abilities.judging.asides import (
    FEW_SAVES,
    FIGURES,
    MANOEUVRES,
    PLACE,
    RANGED,
    SENSES,
    SKILLED,
    SKILLS,
    SLOW,
    THINGS,
)
from bloodied.formats.abilities.judging.dangers import has_harmless_likeness, in_short, is_dangerous
from bloodied.formats.abilities.judging.mentions import PHRASE, without_mentions
from bloodied.formats.abilities.judging.occasions import is_at_times, is_rare
from bloodied.formats.abilities.outcomes import SCORE
from bloodied.formats.abilities.weights import POINT, TURN, a_round, bonus_share
from bloodied.formats.words import regex

LIKE_A_SPELL = "it is as a spell of little use in a fight"
UNSTATED = 4  # a bonus that is "equal to" something
# What a sentence may be about, each with why that is passed over
_TOPICS = {
    FIGURES: r"\b(?:primary|secondary) (?:natural )?(?:attack|weapon)|threat range|threatens? a critical|proficien"
    r"|\bbonus feats?\b|\b(?:twice|double|times|full) (?:its|his|her|their) strength|\b(?:natural )?armor bonus\b"
    r"|\binitiative\b|\badds (?:its|his|her) \w+ (?:modifier|bonus)|\b(?:two|multiple) weapons\b|armor check penalt"
    r"|\b(?:is|are) treated as (?:an? )?(?:\+[1-5]|masterwork)|\bwields? (?:an? |it|them|weapons)"
    r"|\bincluded in\b|\brange increment|\b(?:bludgeoning|piercing|slashing) (?:and \w+ )?damage"
    r"|\bdamage type|\bimprovised weapon|\+[1-5] (?!\w* ?bonus)[a-z]",
    SKILLED: rf"\b(?:{SKILLS})\b[\w ,()]{{0,60}}\bchecks?\b|\bclass skills?\b|\btake 10\b",
    MANOEUVRES: r"\b(?:bonus|penalty)\b[^.]{0,60}\b(?:cm[bd]|combat maneuver|bull rush|trip|grapple"
    r"|disarm|sunder|overrun)\b|\b(?:trip|bull rush|drag|reposition|overrun) combat maneuver"
    r"|\bnot gain the grappled condition|\b(?:cannot|can't) be (?:disarmed|tripped)",
    FEW_SAVES: r"\+[1-8] (?:\w+ )?bonus on (?:all )?(?:\w+ )?"
    r"sav\w+ (?:throws )?(?:made )?(?:against|to)",
    PLACE: r"\b(?:speed|climb|cling|burrow|swim|fly|flies|flight|glid|terrain|teleport|travel|squeez|square"
    r"|provok|jump|leap"
    r"|reach\b|(?:form|shape)s?\b|move[sd]? (?:through|across|over|at|up to)"
    r"|movement|walk|underwater|breathe\b)",
    SENSES: r"\b(?:sens(?:e|es|ing)|detect|sees?|scent|knows?|telepath|speak|language"
    r"|communicat|empath|notices?\b|light\b(?! (?:weapon|armor|blind|sens|mace|cross|hammer|pick|shield|fortif))"
    r"|vision|aware|track|mimic|disguis|locat(?:e|ion))",
    THINGS: r"\b(?:objects?|structures?|traps?|ships?|boats?|craft\w*|item creation|gp)\b",
    SLOW: r"\bdiseas|\bcontagio|\binfection|\bplague\b|\b(?:miles?|days|weeks?|years?|aging|starvation|dreams?)\b",
}
_RULING = re.compile(
    r"[0-9]|\b(?:can|may|must|gains?|tak(?:es?|ing)|deal(?:s|ing)?|los(?:es?|ing)|treat\w*|becomes?|caus\w+|forc\w+"
    r"|allow\w*"
    r"|grant\w*|inflict\w*|mak(?:es?|ing)|affect\w*|suffers?|receives?|us(?:es?|ing)|rounds?|sav(?:es?|ing)|rolls?"
    r"|bonus\w*"
    r"|penalt\w+|exposed|subject\w*|damaged|struck|ac|cannot|can't|never|always|(?<!an attack )actions?|spells?"
    r"|considered|counts?|ha(?:s|ve) the|no|not)\b"
)
_FOE = re.compile(
    r"\b(?:foes?|opponents?|victims?|enem\w+|targets?|attackers?|those|anyone|(?:any|all|each) creatures?"
    r"|creatures? (?:~|within|in))"
)
_TAKES_FOES = (FIGURES, MANOEUVRES, SKILLED, SENSES, SLOW)
_ROLL = re.compile(
    r"(?:\b(?:tak|deal|inflict|suffer|caus|drain)\w* )?(?:(?:\w+ ){0,2}(?:additional|extra) )?"
    r"\+?\b(?:([0-9]{1,2})d([0-9]{1,2})(?:\+([0-9]{1,3}))?|([0-9]{1,3})(?= \w* ?point))"
    rf" (?:additional |extra )?(?:points? (?:of )?|(?=(?:\w+ )?damage))(?:\w+ (?={SCORE}))?({SCORE})?"
    r"(?:[\w ,]{0,40}?\b(?:damage|drain|bleed))?"
)
_OF = rf"({PHRASE}(?:,(?! (?:which|though|while|as|plus)\b){PHRASE})*(?: ?~)?)"
_MODIFIER = re.compile(
    r"(?:\b(?:gain|tak|receiv|ha|suffer|grant|provid|impos)\w* )?(?:an? )?(?:[+-]([0-9]{1,2}) (?:\w+ ){0,2}"
    rf"|(?=bonus [^.]*equal to)|\badds? (?:its|her|his) \w+ (?=bonus|modifier))(bonus|modifier|penalty){_OF}"
)
_SAVE = re.compile(
    r"\b(?:must (?:\w+ ){1,4}?|(?:an? )?(?:successful )?)(?<!its )(?<!their )(?:dc [0-9]+ )?\b(?:fort(?:itude)?\b"
    r"|reflex\b|will(?= sav| dc| neg| half))"
    r"(?: sav\w+)?(?: throws?)?(?: \(?dc [0-9]+\)?)?(?: (?:negates|for half|half|halves)(?: th\w+)?(?: damage"
    r"| effects?)?)?"
    r"|\b(?:on a )?fail\w+ (?:\w+ )?sav\w+"
)
# How it is done, and what was told before
_HOW = re.compile(
    r"\b(?:as|spend\w*|requires?|takes?|using|is|and|or) (?:part of )?an? (?:\w+ or )?(?:standard|full-? ?round"
    r"|move) action"
    r"|\b(?:makes? |as |with |succeed at )?an? (?:successful )?(?:melee |ranged )?touch attack|\bhalf damage\b(?! from)"
    r"|\b(?:poison|disease|curse|death) effect|'s \w+ attack\b|\bprecision damage|\bas an? \w+ bonus|\bdeflection bonus"
    r"|\bdc [0-9]+ (?:heal|escape artist|strength) check|\b(?:this|these|the) (?:\w+ )?(?:attack|damage|bonus(?:es)?"
    r"|penalt\w+|weapon(?! \w+(?:ity|ty|al)\b))\b"
    r"|\b(?:deals?|dealing) (?:both )?(?:(?:bludgeoning|piercing|slashing),? (?:and |or )?)+damage"
)
_SKILL_CHECK = re.compile(
    rf"\b(?:must (?:\w+ ){{1,4}}?)?(?:dc [0-9]+ )?(?!concentration)(?:{SKILLS}|wild empathy)(?: \(\w+\))? check"
    r"(?! or (?:be|take|lose|fall))"
)
# What the printed attack stands for
_WITH_ITS_ATTACK = re.compile(
    r"\b(?:can|may) (?:hurl|fling|throw|spit|launch)\b|\bmakes? a single (?:\w+ )?attack|\b(?:an? )?ranged attacks?"
    r"|\bdeals [\w ]+ equal to [0-9]d[0-9]"
    r"|\bdeal(?:s|ing)? (?!additional|extra|double|half|sneak|nonlethal|bleed)(?:\w+ ){0,4}damage(?! equal)"
)
_MANY = re.compile(
    r"\b(?:two|three|four|five|six|[2-9]|all|each|volley)\b(?! (?:feet|size|times))|\b(?:swift|free|immediate) action"
)
# A sentence with one of these must be about something that has no bearing.
_COUNTS = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|dc\b|ac\b|armor class|resist|grappl|grab|roll|bonus|penalt|strik"
    r"|spells?\b(?!-like)"
    r"|critical|turns? (?:in)?to|broken|stuck|doubl|trip\b|disarm\b|sunder|trapped|buried|imprison|suffer|effects? of"
    r"|immun|hit point|invisib|conceal|incorporeal|darkness|ignor|mythic|inspire|bardic|nets?\b|duplicat|diseas|infect)"
)
# And these, even in a description of a skill or a sense
_BLOWS = re.compile(
    r"\b(?:attack|damag|ac\b|armor class|grappl|strik|critical|immun|hit point|invisib|conceal|darkness|stuck|trapped"
    r"|buried)"
)
_FIRM = re.compile(
    r"[0-9]|\b(?:action|must|doubl|ignor|immun|invisib|conceal|incorporeal|darkness|grab|grappl|spells?\b|mythic|bardic"
    r"|critical|automatic|treat|considered|always|never|any|each|every)"
)
_EVEN_MENTIONED = re.compile(r"one of the following|(?<!to its )\btouch ac\b|\bethereal (?:plane|jaunt|to the)")
_GROWS = re.compile(r"\b(?:per|for (?:each|every)) (?:\w+ ){0,2}(?:hit di|hd\b|level)|\bcumulative")
# Of a victim's turn, what each condition takes
_LOST = {"staggered": 0.5, "slowed": 0.5, "entangled": 0.3, **dict.fromkeys(MILD, 0.15)}
_LOST |= dict.fromkeys(("blinded", "confused", "cowering", "dazed", "frightened", "nauseated", "stunned"), 1)
_BEARABLE = {"penalty", "curse", "bleed", "unable to"}  # of the harms that have no weight here
_FATAL = re.compile(r"\b(?:vorpal|decapitat|behead|disintegrat|finger of death|coup de grace(?! attack))")
_TO_A_THING = re.compile(r" to (?:an? |any |the )?(?:\w+ )?(?:structure|object|ship|building)s?\.$")
_ON_A_CHECK = re.compile(rf"\b(?:checks?|cm[bd]|maneuvers?|attempts|confirm|initiative|do so|{SKILLS})\b")
_MODIFIED = (
    r"\battacks?\b(?! of opp| rolls to confirm)|\bto hit\b|\ball (?:\w+ )?rolls",
    r"\bdamage\b",
    r"\b(?:ac|armor class)\b",
    r"\b(?:sav(?:es?|ing)|dcs?)\b",
    r"\b(?:strength|dexterity|constitution|str|dex|con|scores?)\b(?!-| check| bonus| modifier)",
)


class Doings(NamedTuple):
    wounds: float = 0  # to one victim, as a share of the creature's damage in a round
    hinders: float = 0  # one victim, as a share of the party's round
    helps: float = 0  # the creature, as a share of its own round, for as long as it lasts
    unknown: bool = False  # it tells of some other harm or help
    grave: bool = False  # it may kill, or take its victim out for good
    saved: bool = False
    topic: str = ""  # why what it is about has no bearing
    faint: bool = False  # if it is unknown, that is only for a word that flavour has too
    vague: bool = False  # it rules something for a foe, in none of the game's words

    @property
    def share(self) -> float:
        return self.wounds + self.hinders + self.helps


def deeds_in(
    sentence: str, sheet: Sheet, played: Set[str] = frozenset(), *, own: bool = False, placid: bool = False
) -> Doings:
    """`sentence` is `named`, and the harms that are `played` already don't count.

    It is `own` if it tells of a printed attack, and `placid` if its description is about a skill, a sense or a thing.
    """
    words = without_mentions(in_short(DAYS_IMMUNITY.sub("~", sentence)))
    topics = (why for why, told in _TOPICS.items() if regex(told).search(words))
    topic = next(topics, LIKE_A_SPELL * has_harmless_likeness(words) or FIGURES * (own and not is_at_times(sentence)))
    harms = harms_in(words) - DETAILS - played
    rest, saves = _SAVE.subn("~", _HOW.sub("~", _MODIFIER.sub("~", _ROLL.sub("~", words))))
    rest = _SKILL_CHECK.sub("~", _WITH_ITS_ATTACK.sub("~", rest) if own and not _MANY.search(words) else rest)
    others = (harms_in(rest) & harms) - set(_LOST)
    foe, rules = _FOE.search(words), _RULING.search(words)
    explained = topic in _TAKES_FOES or (topic and not foe)
    counts = rules and not explained and (_BLOWS if placid else _COUNTS).search(rest)
    wounds, hinders, helps = _weights(words, harms, sheet, played, idle=topic in (SKILLED, MANOEUVRES))
    open_ended = _EVEN_MENTIONED.search(sentence) or (wounds and _GROWS.search(sentence))
    grave = others - _BEARABLE or ("con" in harms and not is_rare(sentence)) or _FATAL.search(words)
    return Doings(
        wounds,
        hinders,
        helps,
        unknown=bool(counts or others or open_ended or is_dangerous(rest)),
        faint=not (others or open_ended or saves or _FIRM.search(words) or is_dangerous(rest, firmly=True)),
        grave=bool(grave),
        saved=bool(saves),
        topic=topic or PLACE * bool(not foe and re.search(r"provoke|change shape|\bplane\b", sentence)),
        vague=bool(foe and rules and not placid and topic in ("", PLACE)),
    )


def _weights(words: str, harms: Set[str], sheet: Sheet, played: Set[str], *, idle: bool) -> tuple[float, float, float]:
    """A hindrance lasts one round if it says so, or else two. A condition whose end isn't told counts twice over."""
    brief = re.search(r"\bfor 1 round\b", words) and not re.search(r"d[0-9]+ (?:round|minute)", words)
    turns, endless = TURN * (1 if brief else 2), 1 if re.search(r" for |\bround", words) else 2
    wounds, helps = 0.0, 0.0
    hinders = turns * sum(_LOST.get(harm, 0) * (1 if harm in MILD else endless) for harm in harms)
    for roll in _ROLL.finditer(words):
        number, sides, bonus, flat = (int(each or 0) for each in roll.groups()[:4])
        points, score = (number * (sides + 1) / 2 + bonus + flat) * (2 if "bleed" in harms else 1), (roll[5] or "")[:3]
        if f"{number}d{sides}" in played or score in played or _TO_A_THING.match(words, roll.end()):
            continue
        if score:
            hinders += points * (0.4 if score == "con" else 0.15) * TURN
        else:
            wounds += points / a_round(sheet)
    for size, kind, of in _MODIFIER.findall(words):
        share = _modifier(int(size or UNSTATED), of, sheet, idle=idle)
        hinders += share * turns * (kind == "penalty")
        helps += share * (kind != "penalty")
    return wounds, hinders, helps


def _modifier(points: int, of: str, sheet: Sheet, *, idle: bool) -> float:
    """One on skills, manoeuvres or confirming a critical comes to nothing, as does any other in an `idle` sentence."""
    if re.search(r"\btouch ac\b|\branged (?:attacks?|weapons?)", of) and not re.search(r"\bmelee|\ball\b", of):
        return POINT * points * RANGED
    attack, more, ac, saves, score = (
        points * len(regex(each).findall(of.split(" to resist")[0])) for each in _MODIFIED
    )
    if attack or more or ac or saves or score:
        return bonus_share(sheet, attack, more, ac) + POINT * (saves / 2 + score)
    against_a_few = of.strip() == "~"
    return 0 if idle or _ON_A_CHECK.search(of) else POINT * points / (4 if against_a_few else 1)
