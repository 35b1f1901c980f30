"""Descriptions that are wholly about something that wins no fight, though they may call for a save or name a spell."""

import re

from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.judging.asides import FIGURES, PLACE, SKILLED, SKILLS, SLOW
from bloodied.formats.abilities.judging.dangers import spells_named
from bloodied.formats.words import regex

MINDS, LOOKS = "it bears only on what is known or remembered", "it bears only on how it looks"

_SUBJECTS = {
    MINDS: r"\b(?:memor(?:y|ies)|recall|forget\w*|truthful\w*|read the minds?|detect thoughts|attitude"
    r"|scry\w*|divinations?"
    r"|zone of truth|augury|telepathy|empathically|worshipers)\b",
    LOOKS: r"\b(?:disguise self|illusory appearance|(?:see|sees) (?:through|past) th\w+ illusion|disbelieve|cosmetic"
    r"|glamer|masquerad\w+|(?:tree|stone|wood) shape|(?:make|makes) (?:it|itself|her|him) (?:look|appear))\b",
    PLACE: r"\b(?:or|and) (?:immediately )?(?:be|is|are) (?:pulled|pushed|teleported|moved|blown)\b"
    r"|\b(?:push|pull|draw|move) (?:an? )?creatures?\b|\bdifficult terrain|\bto travel\b|\bteleport\w*"
    r"|\b(?:meld into stone|transport via plants|shadow walk|dimension door|floating disk)\b",
    SLOW: r"\b(?:or (?:contract|become infected|be infected)|exposed to (?:this|OWNER's)[\w ]{0,20} disease)\b",
    SKILLED: rf"\b(?:bonus|penalty) on (?:all )?(?:{SKILLS})\b",
    FIGURES: r"\bprerequisites?\b|\brequiring \w+ levels|\bfunctionally identical\b|\bclass skill",
}
# A description with any of these tells of more than its subject.
_MORE = re.compile(
    r"[0-9]d[0-9]+(?:\+[0-9]+)? (?!hours|days|weeks|minutes|x |feet)|[0-9]%(?! chance per caster)"
    r"|\b(?:damage|attack rolls?|ac\b|armor class|hit points?|conceal|invisib|incorporeal|ethereal|cover\b|miss"
    r"|(?:no|any|other|extra|additional) actions?|refus|passive|compel(?!\w* [\w ]+ to answer)|control(?! water| wea)"
    r"|possess(?!es\b|ion of)|swallow|stomach|mouth|grappl|grab|summon|heal|regenerat|resistance|reduction|spell slot"
    r"|concentration check|duplicates\b|doubles?\b|flat-footed|sneak|poison|venom|insan|madness|mythic|darkness|fall"
    r"|following|below|table|roll\w* (?:twice|two)|re-?roll|(?:full|extra|additional|free|bite|melee) attack|transform"
    r"|(?:cannot|can't|unable to) (?:cast|attack|act|use|move)|loses?\b(?! (?:all )?memor)|fear|friend|all(?:y|ies)"
    r"|[+-][0-9]+ (?:\w+ )?(?:bonus|penalty) (?:on|to) (?:all )?(?:\w+ )?sav\w+(?: throws)?(?:[,.]| and| for)"
    r"|suggestion|(?:can|may) (?:also )?attack|twice"
    r"|(?:swift|immediate|free) action.*\b(?:attack|foe|opponent))"
)
_EVER_HARMLESS = {"plane shift", "teleport", "greater teleport", "modify memory", "dimension door", "shadow walk"}


def idle_subject(words: str) -> str:
    """Why they can't bear on a fight, if they can't. They are a whole description, `named`."""
    why = next((why for why, told in _SUBJECTS.items() if regex(told).search(words)), "")
    if not why or harms_in(words) - DETAILS - {"penalty", "curse", "unable to"} or _MORE.search(words):
        return ""
    sends_away = "plane shift" in words and not re.search(r"\bto travel\b|\btravel\b.*\bplane shift", words)
    return why * (not sends_away and spells_named(words) <= _EVER_HARMLESS)
