"""The words by which a sentence tells of some power in a fight, other than the harms that `harms_in` knows."""

import re

from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.spell_ranks import level_of

FIGHTING = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|dc\b|hit point|hp\b|ac\b|armor class|immun|resist|grappl|combat|spell|roll|foe"
    r"|opponent|victim|enem|target|conceal|invisib|miss|summon|heal|action|bonus|penalt"
    r"|weapon|strike|grab|immobil|functions|works like|as (?:per|if)|cannot|can't)"
)
_DANGER = re.compile(
    # Saves and wounds
    r"\b(?:must (?:make|succeed|attempt|save)|(?:takes?|deals?) [0-9]|points? of (?!origin)|drain|poison|venom|diseas"
    r"|infect|slaying|breath weapon|swallow|pin(?:s|ned)?\b|constrict|rak(?:e|ing)\b|rend\b|nets?\b|sneak attack"
    # Defences
    r"|immun|impervious|unaffected|(?:no|half|double|triple|maximum|minimum) damage|damage reduction|dr\b|hardness"
    r"|(?:spell|energy) resistance|resist(?:ance)? \w+ [0-9]|conceal|invisib|miss chance|[0-9]%|incorporeal|ethereal"
    r"|darkness|negat(?!ive)|reflect(?!s light)|deflects|absorb|splits?\b|duplicat"
    r"|(?:can(?:not|'t) be|is never) (?:harmed|hit|targeted)"
    r"|(?<!not )heal(?:s|ed|ing)?\b(?! check| skill| is)|regenerat|regain|hit points?|hp\b|(?:back|returns?) to life"
    # Helpers, luck and magic
    r"|summon|conjur|animat(?:e|es|ing)\b|control(?:s|led)?\b|command|mythic|re-?roll"
    r"|roll\w* (?:\w+ ){0,3}(?:twice|two)"
    r"|two saving|(?:exact|the) result of (?:one|a|any) (?:die|roll)|rage\b|(?<!their )hast(?:e|ed)\b|special ability"
    r"|weapon quality|ignores? (?!diff)"
    r"|(?:can(?:not|'t)|unable to|may|can) (?:also )?cast|casts\b|spellcast(?:ing|ers?)\b|counterspell|dispel"
    r"|inspire|bardic|as an? [0-9]+\w\w-level"
    # More attacks
    r"|automatically (?:hit|confirm|deal|grap)|(?:makes?|take) a full[- ]attack|two (?:\w+ )?attacks|as touch attacks"
    r"|(?:additional|extra|second|another|free) (?:[\w-]+ ){0,2}(?:attacks?|turns?|damage)"
    r"|(?:additional|extra) \w* ?action|number of attacks|(?:additional|following) (?:abilit|effect|benefit)"
    r"|described below"
    r"|(?:cannot|can't) (?:use|make) (?:its|her|his) \w+ attack|lash(?:es)? out|in the same round)"
)
_QUICKLY = re.compile(r"\b(?:swift|immediate|free) action\b")
_STRIKES = re.compile(r"\b(?:attack|grab|grappl|trip|strik|bite|foe|opponent|target|enem|victim|effect\b)")
_LIKE = re.compile(
    r"\b(?:(?:functions?|acts?|works?|operates?)\b[\w ]{0,25}? (?:as|like|to)|identical to|similar to|as per"
    r"|as (?:if|though) (?:it (?:were|had) )?(?:affected by|using|by|with|under|casting)|(?:effects?|benefits?) of"
    r"|as the spell|can (?:also )?(?:use|cast)|may (?:use|cast)|affected by|equivalent (?:of|to))"
    r" (?:(?:if|though) (?:it were )?)?(?:(?:using|by|with|(?:under )?the (?:constant )?effects? of) )?"
    r"(?:(?:an?|the|its|her|his) )?"
    r"(?:(?:spell|constant|continuous|permanent) )?((?:[\w'/+-]+ ?){1,4})"
)
_ITSELF = re.compile(r"(?:this|these|it|them|each|either|any|both|\+[1-5]|masterwork|charge|skill)\b")
_BESIDE_THE_POINT = re.compile(
    r"\(?\b(?:caster level|cl) (?:equals? )?[\w' ]{1,25}\)?|\barcane spell failure|\bdie rolls?|\(as the spell\)"
    r"|\b(?:(?:\w+ )?(?:additional|extra) )?attacks? of opportunity|\btriple damage on a critical hit"
    r"|\bbypassing hardness"
    r"|\b(?:when(?:ever)?|if|until|upon|once|after) (?:an?|the|it|its|she|he|her|his|one|OWNER)\b[\w' -]{0,30}"
    r" (?:dies|is (?:killed|slain)|death)(?=[,)])|\(hardness [^)]*\)|\bsummon (?:its|her|his) weapon"
    r"|\bcan use (?=(?:its|her|his) (?:own )?(?:\w+ ){1,3}(?:to|as) "
    r"(?:a signal|dig|excavate|root|climb|hold|carry|manipulate|move))"
    r"|\bsees? invisible|\bwhen (?:killed|slain)(?= \(|\.)|\bis otherwise treated|\bsummon a burst|\bimmunities that"
    r"|\bcannot be dispelled|(?<=structure) deals double damage"
)


def in_short(sentence: str) -> str:
    """Without what only sounds like a power."""
    return _BESIDE_THE_POINT.sub(lambda found: "provoke" * ("opportunity" in found[0]), sentence)


def is_dangerous(sentence: str) -> bool:
    """A likeness to anything counts, unless that is known to be harmless."""
    quick = _QUICKLY.search(sentence) and _STRIKES.search(sentence)
    for found in _LIKE.finditer(sentence):
        if not (name := _harmless_likeness(found[1])) and not _ITSELF.match(found[1]):
            return True
        sentence = sentence.replace(found[0], found[0].replace(name, "").replace("cast", ""))
    return bool(
        quick or _DANGER.search(sentence) or re.search(r"\bfunctions?\b(?! (?:as|like|at|much|\w+ly))", sentence)
    )


def has_harmless_likeness(sentence: str) -> bool:
    return any(_harmless_likeness(found[1]) for found in _LIKE.finditer(sentence))


def _harmless_likeness(words: str) -> str:
    """The harmless spell or ability that they start with."""
    first = words.split()
    for name in (" ".join(first[:length]) for length in range(len(first), 0, -1)):
        if level_of(name):
            return ""
        if any(harmless(group, name) for group in ("spells", "ground_spells")) or name in ("scent", "change shape"):
            return "" if re.search("invisib|ethereal|darkness|dispel|control|rage|vanish|keen", name) else name
    return ""
