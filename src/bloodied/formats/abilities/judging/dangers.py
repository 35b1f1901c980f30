"""The words by which a sentence tells of some power in a fight, other than the harms that `harms_in` knows."""

import re

from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.judging.asides import SKILLS
from bloodied.formats.abilities.spell_ranks import level_of

FIGHTING = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|dc\b|hit point|hp\b|ac\b|armor class|immun|resist|grappl|combat|spell|roll|foe"
    r"|opponent|victim|enem|target|conceal|invisib|miss|summon|heal|action|bonus|penalt"
    r"|weapon|strike|grab|immobil|mythic|bardic|diseas|ethereal|darkness|incorporeal|functions|works like"
    r"|as (?:per|if)|cannot|can't)"
)
_HAS = (
    r"\b(?:gain|grant|receiv|provid|ha[sv]|benefit|becom|giv|bestow|acquir|creat|turn|los[ei]|render|is|are)"
    r"(?:e|es|s|ing)?\b(?: [\w'+/-]+,?){0,6}? "
)
_DOES = (
    "summon|conjur|animat|control|command|dominat|dispel|absorb|reflect|deflect|negat|split|engulf|constrict|heal|regain"
    "|regenerat|drain|channel|redirect|inject|incorporat|restor|cast|expos|afflict|compel|disrupt|swallow|hypnoti[sz]|implant"
)
# These tell of some power, whatever else their sentence is about.
_POWER = re.compile(
    # Defences
    rf"{_HAS}(?:(?:damage reduction|dr|hardness|fast healing|(?:spell|energy) resistance|resist\w* (?:\w+ )*[0-9]+"
    r"|darkness"
    r"|hit points?|subtype|hexes|cover|weapon (?:quality|property)|special abilit\w+|statistics of|ethereal)\b"
    r"|regenerat"
    r"|conceal|invisib|incorporeal|immun|unaffected)|\bloses its natural armor|\bdr\b|impervious"
    r"|miss chance|[0-9]%|weapon quality|special ability|bardic performance ability|\b(?:no|half|double|triple|maximum"
    r"|minimum) (?:damage|effect|actions?)|returns? to (?:un)?life"
    r"|(?:can(?:not|'t) be|is never) (?:harmed|hit|targeted)"
    # Helpers, luck and magic
    rf"|(?<!be )\b(?:{_DOES})(?:e|es|s|ed|led|ing)?\b(?! (?:checks?|skill|time|effect|damage|light|class|is|arrows)\b)"
    r"|re-?roll|roll\w* (?:\w+ ){0,3}(?:twice|two)|two saving|\b(?:rage|haste|pe)\b|\bas an? [0-9]+\w\w-level "
    r"(?!caster)"
    r"|(?:following|additional|one of the) (?:[\w-]+ )?(?:abilit|effect|benefit)|(?:listed|described|see) below"
    r"|see above|(?<!not )\bsubject(?:ed)? to\b|each of which|\brules for [^.]*(?:traits|abilit)"
    # More attacks
    r"|(?:additional|extra|second|another|free(?! action)|two|three|multiple|number of) (?:[\w-]+ ){0,2}(?:attacks?"
    r"|turns?|damage)|(?:additional|extra) \w* ?action"
    r"|\b(?:can|may) (?:\w+ly |also )?(?:attack|grapple|bite|hurl|fling|throw|spit|spray|launch|gaze|possess|target"
    r"|rake|pin)\b"
    r"|\b(?:makes?|attempts?|take) [\w ,-]{1,30}(?:attack|grapple)(?! (?:roll|action))|\battack roll (?:for|~)"
    r"|as touch attacks|sneak attack|stunning fist|flurry of blows"
    r"|automatically (?:hit|confirm|deal|grap|add)|lash(?:es)? out|in the same round"
    r"|\b(?:use|cast|trigger)\w* (?:one|any) of (?:its|her|his) spell|\bre-?forms?\b|\b(?:infuse|imbue)\b[^.]*\b"
    r"(?:weapon|arrow|sword)"
    # Harms
    r"|(?<!treat )\b(?:poison|venom|breath weapon|frightful presence|burn\b|slaying|rend\b)"
    r"|\b(?:cannot|can't|unable to) (?:cast|attack|act|take|move|(?:use|make) (?:its|her|his) \w+ attack)"
    r"|\b(?:deal|inflict|take|add)(?:s|ing)? (?:[\w'-]+ ){0,8}damage|\bmust\b[^.]*\b(?:sav|check)"
    r"|\bsav(?:e|ing throw) or\b"
    r"|\brequires? [\w ]*concentration check"
)
_QUICKLY = re.compile(r"\b(?:swift|immediate|free) action\b")
_STRIKES = re.compile(r"\b(?:attack|grab|grappl|trip|strik|bite|foe|opponent|target|enem|victim|effect\b)")
_LIKE = re.compile(
    r"\b(?:(?:functions?|acts?|works?|operates?)\b[\w ]{0,25}? (?:as|like|to)|identical to|similar to|as per"
    r"|as (?:if|though) (?:it (?:were|had) )?(?:affected by|using|by|with|under|casting)|(?:effects?|benefits?) of"
    r"|as the spell|can (?:also )?(?:use|cast)|may (?:use|cast)|affected by|equivalent (?:of|to))"
    r" (?:(?:if|though) (?:it were )?)?(?:(?:using|by|with|(?:under )?the (?:constant )?effects? of) )?"
    r"(?:how )?(?:(?:an?|the|its|her|his) )?(?:\w+'s )?"
    r"(?:(?:spell|constant|continuous|permanent) )? ?((?:[\w'/+-]+ ?){1,4})"
)
_USES = re.compile(r"\b(?:as|per|like|uses?|using)(?= (?:(?:an?|the|its|her|his) )?(?:spell )?((?:[\w'-]+ ?){1,4}))")
_ITSELF = re.compile(rf"(?:this|these|it|them|each|either|any|both|\+[1-5]|masterwork|charge|to|{SKILLS})\b")
_OF_THE_SENSES = re.compile(
    r"scent|change shape|freeze|(?:wild )?empathy|blindsight|\w+(?:sense|vision)|aid another|bag of holding"
    r"|countersong|freedom of movement"
    r"|zone of truth|endure elements"
)
_BESIDE_THE_POINT = re.compile(
    r"\(?\b(?:caster level|cl) (?!check)(?:equals? )?[\w' ]{1,25}\)?|\barcane spell failure|\bdie rolls?"
    r"|\(as the spell\)"
    r"|(?<!can make )(?<!can make an )\b(?:(?:(?!an )\w+ )?(?:additional|extra) )?attacks? of opportunity"
    r"|\btriple damage on a critical hit"
    r"|\bbypassing hardness"
    r"|\b(?:when(?:ever)?|if|until|upon|once|after) (?:an?|the|it|its|she|he|her|his|one|OWNER)\b[\w' -]{0,30}"
    r" (?:dies|is (?:killed|slain)|death)(?=[,)])|\(hardness [^)]*\)|\bsummon (?:its|her|his) weapon"
    r"|\bcan use (?=(?:its|her|his) (?:own )?(?:\w+ ){1,3}(?:to|as) "
    r"(?:a signal|dig|excavate|root|climb|hold|carry|manipulate|move))"
    r"|\bsees? invisible|\bwhen (?:killed|slain)(?= \(|\.)|\bis otherwise treated|\bsummon a burst|\bimmunities that"
    r"|\bcontrol (?:the|its) (?:color|appearance|temperature|flight|intensity)|\b(?:additional|extra) move action"
    r"|\banimated\b|\bcast by|\bheal(?= skill)|\bnever gains the \w+ subtype|\bmakes? th(?:is|ese) attacks?"
    r"|\bcast off\b|\bcasts? (?:its|her|his) (?:\w+ )?(?:gaze|eye|shadow)|\b(?:full |no |measure of )control over"
    r"|\bopened to expose|\b[0-9]+% chance per caster level|\bas (?:a secondary|its primary) attack"
    r"|\bcan be sundered|\bcannot be dispelled"
    r"|(?<=structure) deals double damage|\b(?:does|deals) no damage to OWNER|\bcan choose not to [\w ]+"
    r"|\b(?:can't|cannot) be (?:\w+, )*dispelled"
    r"|\bretains its [\w ]+?(?= but|,|\.)|\bare unaffected\b(?! by)|\b(?:has|with) no effect(?=\.)"
    r"|\bwithout being (?:damaged|harmed)|\bcan only attack with\b"
)


def in_short(sentence: str) -> str:
    """Without what only sounds like a power."""
    return (
        _BESIDE_THE_POINT.sub(lambda found: "provoke" * ("opportunity" in found[0]), sentence)
        .replace(" ,", ",")
        .replace("  ", " ")
    )


def is_dangerous(sentence: str, *, firmly: bool = False) -> bool:
    """A likeness to anything counts, unless that is known to be harmless.

    Asked `firmly`, a verb such as "channels" counts only if the creature is said to be able to do it.
    """
    if firmly and not re.search(r"\b(?:can|may|able|ability|allow\w*)\b", sentence):
        sentence = re.sub(
            r"\b(?:channel|absorb|control|drain|disrupt|incorporat|animat|inject)\w*|\bvenom", "~", sentence
        )
    quick = _QUICKLY.search(sentence) and _STRIKES.search(sentence)
    if any(level_of(name) or name == "invisibility" for words in _USES.findall(sentence) for name in _starts(words)):
        return True
    for found in _LIKE.finditer(sentence):
        if not (name := _harmless_likeness(found[1])) and not _ITSELF.match(found[1]):
            return True
        sentence = sentence.replace(found[0], found[0].replace(name, "").replace("cast", ""))
    return bool(
        quick or _POWER.search(sentence) or re.search(r"\bfunctions?\b(?!\.| (?:as|like|at|for|much|\w+ly))", sentence)
    )


def spells_named(words: str) -> set[str]:
    """Those of some use in a fight, which the words use or are likened to."""
    starts = (*_USES.findall(words), *_LIKE.findall(words))
    return {name for each in starts for name in _starts(each) if level_of(name)}


def has_harmless_likeness(sentence: str) -> bool:
    return any(_harmless_likeness(found[1]) for found in _LIKE.finditer(sentence))


def _harmless_likeness(words: str) -> str:
    """The harmless spell or ability that they start with."""
    for name in _starts(words):
        if level_of(name):
            return ""
        if any(harmless(group, name) for group in ("spells", "ground_spells")) or _OF_THE_SENSES.fullmatch(name):
            return "" if re.search("invisib|ethereal|darkness|dispel|control|rage|vanish|keen|calm", name) else name
    return ""


def _starts(words: str) -> list[str]:
    """The names that they may start with, the longest first."""
    first = words.split()
    return [" ".join(first[:length]) for length in range(len(first), 0, -1)]
