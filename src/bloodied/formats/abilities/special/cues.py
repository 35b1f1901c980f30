"""The words around what a creature gains: what brings it on, how often, for how long, and what is only colour."""

import re
from functools import lru_cache

from bloodied.formats.abilities.descriptions.clauses import ITS, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, says_more
from bloodied.formats.abilities.judging.asides import SKILLS
from bloodied.formats.abilities.outcomes import AMOUNT
from bloodied.formats.abilities.own_body import KIND
from bloodied.formats.abilities.special.entry import PrintedPower

WHO = "(?:OWNER|it|she|he|they)"
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "ten": "10"}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)})(?= (?:times|rounds?|minutes?|hours?|hit points?)\b)")
_A_KIND = rf"(?:{KIND}|electrical)(?: energy)?"
KINDS = rf"{_A_KIND}(?:(?:,? (?:or|and) |, ){_A_KIND})*"
_STATE = r"(?:[\w'-]+ ){0,2}?(?:state|form|rage|frenzy|fury|stance|mode|trance|ability|power|effects?|NAME)"
_FOE = r"(?:an?|the|that) (?:living )?(?:creature|target|foe|opponent|enemy|victim)"
_WHEN = r"(?:when(?:ever)?|if|once|after|as soon as|any ?time|each time|every time|the first time|while|as long as)"
_HALF = rf"(?:half|50%)(?: of)?(?: {ITS})?(?: (?:total|normal|maximum|full|original))*"
_LOW = rf"(?:(?:fewer|less) than |below )?{_HALF}"
_SPAN = rf"({AMOUNT}) ((?:round|minute|hour)s?)"
_ITS_END = r"(?:the end of (?:the )?(?:battle|combat|encounter)|(?:the )?(?:battle|combat|encounter) ends)"
_FIRST = r"(?:, whichever \w+ \w+)?"

# Each with the phrases that say so, where {0} and {1} are what it names
OCCASIONS = {
    rf"(?:{_WHEN} (?:{WHO} (?:is |has been )?)?)?(?:(?:reduced|brought|drops|falls) (?:to )?|has |at or (?=below))?"
    rf"{_LOW} hit points?(?: total)?(?: or (?:fewer|less|lower|below))?(?: \([^)]*\))?"
    rf"|{_WHEN} {ITS} hit points (?:fall|drop|are reduced|are) (?:to )?{_LOW}(?: or (?:fewer|less))?": "at half hp",
    rf"(?:{_WHEN} {WHO} |that |after |upon )(?:takes|taking|suffers|is dealt) (?:any )?damage(?: in combat)?"
    rf"|{_WHEN} (?:{WHO} is )?(?:wounded|injured|damaged)(?! by)(?: in combat)?": "once hurt",
    rf"(?:{_WHEN} (?:{WHO} )?|(?<=OWNER )that )(?:takes|would (?:normally |otherwise )?take|(?:is )?(?:subjected to"
    rf"|exposed to|(?:struck|hit|damaged|targeted|affected) (?:by|with)|dealt)) (?:an? |any )?({KINDS})"
    r"(?: damage| attack| effect)?s?(?: \([^)]*\))?": "when dealt {0}",
    rf"^({KINDS}) (?:damage|attacks?|effects?) (?:does not|doesn't|do not|don't) (?:harm|damage) OWNER": (
        "when dealt {0}, unharmed by it"
    ),
    rf"^({KINDS}) (?:damage|attacks?|effects?)(?= (?:slows?|hastes?|staggers?) )": "when dealt {0}",
    rf"\b(?:an?y? )?magical (?:attack|effect) that (?:deals|uses) ({KINDS})(?: damage)?": "when dealt {0}, by magic",
    rf"\b(?:an?y? )?(?:attack|effect) that deals ({KINDS}) damage": "when dealt {0}",
    rf"{_WHEN} {WHO} (?:successfully )?(?:hits|bites|damages|wounds|strikes|deals damage to) {_FOE}"
    rf"(?: with (?:an?|{ITS}) [\w ]{{1,20}}?(?=[,.]| it ))?": "on a hit",
    r"(?:on|during|in) the first round of (?:any )?combat": "free action",
}
ACTION = re.compile(
    r"\b(?:as|with|by (?:spending|taking)|is) an? (free|swift|immediate|move|standard|full(?=[ -]round))(?:[ -]round)?"
    r" action"
)
OFTEN = {
    r"(?:up to )?([0-9]) times (?:per|a|each) day": "{0}/day",
    r"(?:only )?once (?:per|a|each) (?:day|battle|encounter)": "1/day",
    r"twice (?:per|a|each) day": "2/day",
    r"once (?:per|every|an?) (minute|hour)": "every 1 {0}",
    rf"once every {_SPAN}": "every {0} {1}",
}
LASTS = {
    rf"(?:for |(?<=lasts ))(?:up to )?(?:a number of rounds(?: (?:per|each) day)? equal to {ITS} (?:hit dice|hd|level)"
    r"|1 round per (?:level|hit die|hd))": "for {level} rounds",
    rf"(?:for |(?<=lasts ))(?:up to )?a number of rounds(?: (?:per|each) day)? equal to {ITS} \w+ (?:modifier"
    rf"|score|bonus)"
    r" \((?:[a-z]+ )*([0-9]{1,2})[^)]*\)": "for {0} rounds",
    r"for (?:up to |a total of )?([0-9]{1,2}) ((?:round|minute)s) (?:per|each|a) day": "for {0} {1}",
    rf"(?:until {_ITS_END}|as long as the (?:battle|combat)) or (?:for )?{_SPAN}{_FIRST}": "for {0} {1}",
    rf"(?:for |(?<=lasts )|(?<=last ))(?:up to |the next )?{_SPAN}"
    rf"(?:,? or until (?:{WHO} \w+ (?:it|them)|{_ITS_END}|dismissed){_FIRST})?": "for {0} {1}",
    rf"until the (?:end|start|beginning) of {ITS} next turn|for the (?:remainder|rest) of (?:the round|{ITS} turn)"
    r"|for the (?:following|next) round": "for 1 round",
    rf"(?:remains \w+ )?until (?:{WHO} is healed [\w ]+ or )?{_ITS_END}|until either {WHO} or {ITS} opponent is dead"
    r"|for the (?:rest|remainder|duration) of the (?:battle|combat|encounter)": "for 10 minutes",
}
# Small things that it also does or can't do, which are left to the game master
DETAILS = re.compile(
    r"(?:cannot|can't) use (?:any )?(?:ability that requires patience|charisma-)[^.]*?(?=,? but |$)"
    rf"|automatically fails (?:{SKILLS}) checks|(?:cannot|can't) speak\b(?! or cast)|\(or use items [^)]*\)"
    rf"|{ITS} (?:land |base |fly )?(?:speed|reach) (?:is |are )?(?:increases?d?|reduced|decreases|drops|doubles|halved)"
    r"(?: (?:by|to) [0-9]+ f\w+)?|moves at half speed|an? \+[0-9]+[ -]f\w+ (?:\w+ )?bonus to (?:its )?(?:\w+ )?speed"
    r"|(?:also )?move through [^.,]*(?:crack|hole)[^.]*|(?:can take|gains?) (?:one|an) (?:additional|extra) move action"
    r"(?: each round)?|^true seeing [^.]*|^unlike actual total concealment[^.]*"
    r"|^(?:these|this|the) (?:\w+ )?(?:bonus(?:es)?|effects?) (?:do|does) not stack[^.,]*"
    rf"|{ITS} critical threat range (?:becomes|increases to) 1[89]-20|\b{WHO} gets no saving throw against \w+ effects"
    rf"|{ITS} \w+ attacks? deals? bludgeoning, piercing, and slashing damage"
    r"|(?:,? (?:except|but) (?:that )?|^)(?:it|this \w+|the effect) (?:cannot|can't) be dispelled"
    r"|(?<![^.])[^.]*\bnot subject to (?:the )?invisibility purge[^.]*"
    r"|(?:,? (?:and|but) )?creatures immune to [\w ]+ are immune to this effect"
)
AFTERMATH = re.compile(
    rf"(?:after which|afterwards?|at the end of (?:the|this|{ITS}) {_STATE}|{_WHEN} (?:{WHO} ends {ITS}|the|this|{ITS})"
    rf" {_STATE}(?: ends)?),? {WHO} (?:is|becomes) (?:staggered|fatigued|exhausted)(?: for {_SPAN})?"
    r"(?: and can't resume [\w ]+)?"
)
SAYS_NOTHING = re.compile(
    r"(?:,? (?:but|and) )?(?:these|the|this) (?:rounds|duration|time) (?:do not|does not|don't|need not)"
    r" (?:need to |have to )?be consecutive"
    r"|(?:cannot|can't|can|may) (?:voluntarily )?(?:end|dismiss|suppress|leave|resume|activate)(?: (?:or|and) \w+)? "
    rf"(?:the effects of )?(?:{ITS}|this|the) {_STATE}(?: voluntarily| early| at (?:any \w+|will)| as a \w+ action)*$"
    r"|^(?:reverting|returning|changing back|ending|dismissing)\b[\w ]* is an? \w+ action"
    r"|(?:that|which) does(?:n't| not) provoke (?:an )?attacks? of opportunity|\bat will\b|\(no save\)"
    r"|,? with no saving throw|(?:in |on )?(?:the following round|its next turn)"
    rf"|\b(?:while|when) (?:{WHO} is )?(?:in|using) (?:this|the|{ITS}|a) {_STATE}(?: of [\w ]+?(?=,))?"
    r"|\bwhile (?:raging|frenzied|enraged|berserk|transformed|NAME|so \w+ed)(?=,)|\bwhen it does so|\bduring this time"
    r"|\bin (?:this|that) (?:form|state)|\bin addition\b|^instead\b"
    rf"|\b(?:this|the|these|{ITS}) {_STATE}(?= lasts?\b)|\b(?:use|maintain|activate|trigger) (?:this|its|the) {_STATE}"
    rf"|{_WHEN} {WHO} is aware of [\w ]*attack|against living observers|\balways\b|\bconstantly\b|\bin combat\b"
    rf"|\b(?:unarmed strikes|{ITS} (?:melee |natural |weapon )*attacks)(?: with [^~]*?)?(?= ~)"
    r"|\bthis (?:ability|effect)\b|\bturn(?:s|ing)? (?:its \w+ )?(?:in)?to (?:stone|iron|metal|crystal|ice|wood)\b"
    r"|\bblinding speed|\billusory duplicates"
)
_JOINS = re.compile(
    r"\b(?:gains?|gaining|grants?|granting|gives?|giving|receives?|takes?|taking|lasts?|continue|suffers?|functions?)\b"
)
_OF_THE_GAME = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|creature|target|foe|opponent|enem|all(?:y|ies)|spell|action|size|feat\b|hit\b"
    r"|incorporeal|ethereal|swarm|subtype|statistic|included|calculated|reflected|corpse|ac\b|cover\b|round|victim"
    r"|any(?:one|thing)|those|whoever|larger|smaller|lose|replace|petrif|split|miss\b|see\b|ignor|resist)"
)
# Beside a gain, these tell of some need or of some other gainer
_OF_A_NEED = re.compile(
    r"\b(?:abilit|type\b|weapon|crush|consum|eat|aura|light|dark|shadow|water|dose|reach|class\b|condition|others?\b"
    r"|master|rider|wielder|host|touch|cloud|mist|fog|smoke|near|within|adjacent|ranged|missile|arrow)"
)


def sentences_of(power: PrintedPower) -> list[str]:
    """Each `named`, with figures for numbers and no full stop."""
    return list(_sentences(power.prose, power.owner.name))


@lru_cache(maxsize=1)  # each reader asks in turn
def _sentences(prose: str, owner: str) -> list[str]:
    prose = _NUMBER.sub(lambda word: _NUMBERS[word[0]], prose)
    sentences = [named(each, owner).rstrip(".") for each in SENTENCE.split(prose) if each]
    alone = not re.search(r"\b(?:an?|any|all|each|another) (?:\w+ )?creature", prose)
    return [re.sub(r"\bth(?:e|is) creature\b", "OWNER", each) if alone else each for each in sentences]


def kinds_in(words: str) -> str:
    """The edges and energies that they name, joined by "or"."""
    return " or ".join(dict.fromkeys(re.findall(KIND, words.replace("electrical", "electricity"))))


def is_colour(rest: str) -> bool:
    """Whether what is left of a sentence, with ~ for all that was read, holds no rule."""
    needy = "~" in rest
    rest = _JOINS.sub("~", SAYS_NOTHING.sub("~", rest)).replace("OWNER", "~")
    return not (says_more(rest) or _OF_THE_GAME.search(rest) or (needy and _OF_A_NEED.search(rest)))


def has_one_blow(power: PrintedPower) -> bool:
    """So that a move action costs it nothing."""
    return sum(len(each.bonuses) * each.number for each in power.owner.attacks if each.kind == "melee") < 2
