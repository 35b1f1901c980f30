"""What a sentence still says once the words that were read are struck out.

A reading is trusted only if nothing of the rules is left: no figure, no harm, and no word that limits whom or when.
"""

import re

from bloodied.formats.abilities.descriptions.clauses import STEELED, VICTIM
from bloodied.formats.abilities.descriptions.whom import SORTS
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.outcomes import CONDITION

DAYS_IMMUNITY = re.compile(STEELED)
# Whole sentences that change nothing in a fight.
_IDLE = re.compile(
    r"(?:the|this|these|its|both) (?:save |saving throw |save and \w+ )?(?:dcs?|saves?|ability)"
    r"(?: (?:for|of|against|to) [\w' -]{1,40})? "
    r"(?:(?:is|are) (?:\w+-? ?based\b[^.]*|[0-9]+(?: for the fortitude save[\w ]*)?)"
    r"|includes an? \+[0-9] racial (?:bonus|modifier))"
    r"|(?:th(?:is|e|ese)|OWNER's)(?: [\w'-]+){0,4} (?:is|are)(?: an?)? "
    r"(?:(?:[a-z]+-? ?(?:affecting|based|dependent)|sonic|fear|poison|disease|curse|death|emotion|pain|sleep|charm"
    r"|compulsion"
    r"|illusion|pattern|glamer|phantasm|enchantment|necromancy|divination|polymorph|visual|auditory|light|evil"
    r"|good|force"
    r"|(?:negative|positive) energy|paralysis|supernatural|extraordinary|gaze|and),? |[()] ?)+"
    r"(?:[ae]ffect|ability|attack)s?"
    r"|[\w' -]{1,40} can (?:suppress|cease|activate|begin|resume|dismiss|stop|end)(?: (?:or|and) \w+)? "
    r"(?:this|the|its|her|his) [\w' -]{1,30}(?: (?:at will )?as a (?:free|swift) action| at will)"
    r"|[\w' -]{1,40} (?:is|are) (?:an? )?(?:primary|secondary) (?:natural )?(?:attack|weapon)s?"
    r"|[\w' -]{1,50} (?:is|are) treated as [\w ,-]{1,40} overcoming damage reduction"
    r"|[^.]{0,60}\b(?:slain|killed|who dies|that dies)\b[^.]{0,80}\b(?:rises?|becomes?|spawn)\b.*"
    r"|(?:attacking with )?(?:melee )?(?:an? )?weapons? (?:with|that provides?) (?:exceptional )?reach\b[^.]*"
    r"|(?:this|the) (?:attack|ability|ray|effect) has an? (?:maximum )?range (?:increment )?of [0-9]+ feet"
    r"(?: with no range increment)?"
    r"|half(?: of)? (?:this|the) damage is (?:bludgeoning|piercing|slashing)[\w ,]*"
    r"|multiple wounds do not .*|the bleeding can be stopped by .*|.*\bcannot be (?:brought back|raised)\b.*"
    r"|(?:other )?OWNER(?: and [\w ]{1,20})? (?:(?:are|is) (?:immune to|unaffected by)|have immunity to) "
    r"(?:this|these|the|its|their|her|his)"
    r" [\w' -]{1,50}"
    r"|(?:it is a dc [0-9]+ fortitude save|the (?:save )?dc) to remove (?:\w+ )?negative levels? [^.]*"
)
_PLAIN = re.compile(
    r"\(?\b(?:other than|except(?: for)?|aside from) (?:other |another )?(?:OWNER|itself)\)?|\bnon-OWNER"
    r"|,? (?:that|which) (?:doesn't|does not|provokes?)(?: provoke)? (?:an )?attacks? of opportunity"
    r"|\bwhen OWNER (?=~)|\beffective both on the surface and underwater|\b(?:with|and) no range increment"
    r"|\binstead of (?:biting|attacking)|\bat will|\bin addition(?:,| to (?:its |the |normal )+damage)"
    r"|\b(?:(?:must|can|may) (?:also |each |immediately |then )?)?"
    r"(?:succeeds? (?:on|at)|succeeding (?:on|at)|makes?|making"
    r"|attempts?|requiring|allows)(?: an?| the| its| their| this)?(?: successful)?(?= ~)|\bmust(?= ~)"
    r"|\ban? successful(?= ~)|(?<=~ )is successful|\b(?:only|instead|merely)(?= ~|\.|$)"
    r"|(?<=~ )against (?:this|the|OWNER's) \w+(?: weapon)?"
    r"|\bforces the \w+ to(?= make)|\(minimum 1(?: point)?\)|\bby the water|\bwhen in \w+ form,"
    r"|\btreat this as an?(?= ~)"
    r"|^the first time(?= ~)|\(see above\)|\b(?:an|another) (?=~)|\bcatch fire and(?= take ~)"
    r"|\bjust as if it had been injured"
    r"|\(or ~ if (?:it|they) (?:was|were|is) already ~\)|\bnon-?mindless"
    r"|\bexcept (?:for )?(?:other )?(?:undead|outsiders|constructs|plants|\w+s)(?= within| ~)"
    r"|\b(?:that|who) (?:can )?(?:clearly )?(?:sees?|hears?|looks? directly at|meets?|sets? eyes upon)\b"
    r"|\bwhen(?:ever)? (?=(?:it|OWNER) (?:sings|howls|roars|shrieks|screams|bays|barks|wails|moans|croaks)\b)"
    r"|\(as (?:per )?(?:the spell|flesh to stone)\)|,? as the spell,|, as the spell\b|\badditional\b|\bextra\b"
    r"|\bgains? (?=~)|(?<=~), otherwise\b|\bwhen it uses its\b|\b(?:melee )?or engulf attack|\bpermanently"
    r"|\bcontinues to ~, losing 1 hit point|\bexcept (?:other )?evil outsiders|\bwith each successful\b"
    r"|\(this damage is not modified by strength\)|\((?:multiple [\w ]+|this \w+) do(?:es)? not stack\)"
    r"|\((?:caster level|cl) [0-9]+\w*\)|\bautomatically(?= \w+ ~)"
)
# Sentences that are shown, but that tell only of a cure or of some small gain.
_DETAIL = re.compile(
    r"[\w', ]{1,80} gains [0-9] temporary hit points[\w ]*|[\w', ]{1,30} negates the effects?[\w' ]*|its kind of energy"
    r"|[^;]*\b(?:restored to flesh|enough blood to|(?:can (?:only )?be|is) (?:cured|removed|healed) (?:by|with)"
    r"|must wait [0-9]+ hours|does not (?:inflict|deal) (?:any )?additional|does not use this ability)\b[^;]*"
)
SENTENCE = re.compile(r"(?<=[.!?])(?<! ft\.)(?<! vs\.)(?<! lb\.) |(?<=\.\)) ")
_LIMITING = re.compile(
    r"\b(?:(?<!as )if|when(?:ever)?|any ?time|each time|every time|unless|while|only|except|other than|aside from"
    r"|different|the third|respectively|one of the following|second time|splash|objects?|after|once"
    r"|upon (?:death|being)|against|already|twice|following|during"
    r"|non-\w+|(?:spell)?casters?|hit dice|hd|(?:or|size) (?:smaller|larger)|made of|critical(?:ly)?|charg(?:es|ing)"
    r"|under ?water|submerged|(?:the|body of) water|in (?:any|an) area|helpless|sleeping|willing|worn by|chance|choice"
    r"|frequency|onset|immediate action|with stored)\b|; effect\b"
)
_RULES = re.compile(
    r"[0-9]|\b(?:spells?|functions?|works like|as (?:per|the|though)|heal(?:s|ed|ing)?|gains?|loses?|bonus|immun\w+"
    r"|cannot|can't|unable|no actions?|automatic(?:ally)?|otherwise|succe\w+|reduc\w+|hal(?:f|ves|ved)"
    r"|nonlethal|stacks?"
    r"|permanent(?:ly)?|checks?|(?:swift|move) action|starts? (?:of )?its turn|turns?\b(?! to)|rounds?|concentrat\w+"
    r"|total cover|statistics|see below|drain(?:s|ed|ing)? (?:all|an?)|destroy\w*|conceal\w*|invisib\w+"
    r"|until|(?:as|so) long as|before|first|chooses?|either|alternatively|instead|random(?:ly)?"
    r"|affected (?:by|as)|effects? of|an? \w+ effect|suffers? from|must|forc(?:es|ed|ing)|compel\w*|drops?|flees?"
    r"|refuses?"
    r"|treat(?:s|ed)|considered|maneuver|catch(?:es)? (?:on )?fire"
    r"|swallow\w*|expos(?:ed|es|ing)|contracts?|infect\w*|subject(?:ed)? to(?! this)|transform\w*|trip|doubl\w+"
    r"|increas\w+)\b"
)
_GAME_WORDS = re.compile(
    rf"\b(?:{VICTIM}|effects?|ability|attacks?|damage|sav(?:es?|ing)|dc|rounds?|actions?|spells?"
    r"|fast healing|regeneration|concealment|cover|resistance|invisible|incorporeal|penalty|treated as"
    r"|maintain|checks?|hit points?\b(?! [0-9]))\b"
    rf"|\b(?:immune|affect\w*|bonus|lasts?|{CONDITION})\b|^(?:th(?:is|ese)|it) "
)
_CLOSING = re.compile(r"\bdcs? (?:[\w']+ ){0,5}(?:is|are) \w+-? ?based")
# A victim is anyone, or whoever is near or is hit. Any other word beside it may pick some out from the rest.
_ODD_VICTIM = re.compile(
    rf"\b(?:an?|any|all) (?!(?:single|other|affected|targeted|grabbed|grappled|of) )[\w-]+ {VICTIM}\b"
    rf"|\b{VICTIM} (?:(?:it|she|he) (?:has|is)"
    r"|(?:that|who|which) (?!~|must|(?:is|are) (?:hit|struck|bitten|damaged|stung|wounded) by"
    r"|takes damage from|(?:starts|begins) its turn)|whose|capable|suffering|passing|standing|wearing"
    r"|carrying|holding|touching|striking|attacking|entering|without|with (?:an? )?\w+ (?:score|subtype|alignment)"
    r"|\w+ly\b|(?:on|of|at least) )"
)


def is_idle(sentence: str) -> bool:
    """`sentence` is `named`."""
    sentence = sentence.strip().rstrip(".")
    return bool(_IDLE.fullmatch(sentence)) or all(map(_IDLE.fullmatch, re.split(",? and (?=the |other )", sentence)))


def plain_part(rest: str) -> str:
    """What no clause took, without what goes without saying."""
    return _PLAIN.sub("~", rest).replace("OWNER", "~")


def limits(words: str) -> bool:
    """Whether they say that it works only on some, or only at times."""
    sorts = re.search(rf"(?:^|\b(?:an?|any|all|to|affects) ){SORTS}", words)
    return bool(sorts or _LIMITING.search(words) or _ODD_VICTIM.search(words))


def says_more(words: str) -> bool:
    """Whether they hold anything but colour."""
    return bool(limits(words) or _RULES.search(words) or harms_in(words))


def without_lore(sentences: list[str], least: int = 1) -> list[str]:
    """An entry's last ability may run on into its lore, which has none of the game's words.

    The `least` first are rules, and so are those up to a DC. After the one on what that is based on, only harms count.
    """
    told = next((place for place, each in enumerate(sentences, 1) if re.search(r"\bdc [0-9]", each)), least)
    kept, closed = sentences[:told], any(map(_CLOSING.search, sentences[:told]))
    for sentence in sentences[told:]:
        harms = harms_in(sentence)
        if _GAME_WORDS.search(sentence) and (harms or not closed or sentence.startswith("this effect")):
            kept.append(sentence)
        closed = closed or bool(_CLOSING.search(sentence))
    return list(filter(None, kept))


def only_details(sentences: str) -> bool:
    return all(_DETAIL.fullmatch(sentence.rstrip(".")) for sentence in SENTENCE.split(sentences))
