"""What a described ability needs before it can matter: time, a place, allies, or some sort of foe."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.descriptions.whom import sorts_in
from bloodied.formats.abilities.gaps import ALLIED, UNARMED, Gap, passed, weighed
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.judging.asides import AFTERWARDS, ELSEWHERE, SLIGHT, SLOW
from bloodied.formats.abilities.judging.dangers import FIGHTING
from bloodied.formats.abilities.judging.hold_needs import need_of_a_hold

_WEAKNESS = re.compile(r"weakness|vulnerab|susceptib|aversion|-prone|phobia|dependen|powerless|allergy")
_FOUND_OUT = re.compile(
    r"\b(?:fire|critical|slashing|piercing|bludgeoning|positive|channel\w* (?:positive|energy)\b.*\bdamage|hit points"
    r"|resistance|always|is grappling|weapons?|(?:takes|taking|is dealt|deals?) (?:any )?damage|is damaged|melee|"
    r"(?:any|a) spell)\b"
)
_HELPLESS = re.compile(
    r"\b(?:helpless|sleeping|willing|dead|dreaming|petrified),?(?: or (?:\w+ ){1,2}| \w+ or \w+ | )(?:\w+ )?"
    r"(?:creature|target|victim|foe"
    r"|opponent|humanoid|host)|\bwilling (?:\(or \w+\) )?ally"
    r"|\bwilling,? (?:\w+ ){1,2}creature"
    r"|\b(?:target|victim|host|creature) must be (?:either )?(?:willing|helpless|asleep|dead)"
)
_FELLS = re.compile(r"\bsav(?:e|ing throw)\b[^.]* or (?:be|become|fall|turn|die)\b")
_FEEDS = re.compile(
    r"\b(?:consum|devour|eat|feed|absorb|inhabit|enter|animat|harvest|extract|wrap|don)\w* [^.]{0,50}"
    r"\b(?:corpses?|dead bod\w+|carcass\w*|remains of|(?:who|that) (?:has )?died)\b"
)
_DIES = r"(?:(?:is |are )?(?:slain|killed)|dies)"
_OF_THE_DEAD = re.compile(
    rf"\b(?:{VICTIM}|humanoids?) (?:slain|killed|(?:that|who) {_DIES})\b|\bthe corpse of\b"
    # A bare "the target dies" tells what it does, and not whom it needs.
    rf"|\b(?:if|when(?:ever)?|after|once|time) (?:[\w'-]+ ){{0,3}}(?:{VICTIM}|humanoids?) {_DIES}\b"
    r"|\b(?:an?|the) (?:dead|recently slain)\b(?! or|, )"
)
_FOR_THE_LIVING = re.compile(
    r"\b(?:immediate|instant|at once|next (?:round|turn)|free action|swift action|living|helpless|explod|burst"
    r"|within [0-9]|heals?\b|regains?|temporary hit|sav(?:e|ing throw) or|frightful|bonus (?:on|to) (?:attack|damage"
    r"|ac))"
    r"|[0-9] (?:points? of|rounds?)"
)
_AT_ONCE = re.compile(r"grappl|pinned|coup de grace|instantly|immediately (?:dies|slain|kill)|nauseated|swarm attack")
_SLOW = re.compile(
    r"\b(?:requires?|takes?|over the course of|spend(?:s|ing)?|ritual that lasts) (?:at least )?(?:an?|one|[0-9d]+)"
    r" (?:full )?(?:minute|hour|day|week)s?\b|\bonset [0-9d]+ (?:minute|hour|day|week)"
    r"|\bvisit the dreams|\bfor (?:an|at least (?:an|1)) hour or|\buses (?:its|her|his) nightmare spell"
)
_ELSEWHERE = re.compile(
    r"^(?:while|when(?:ever)?|if|in|during|as long as)\b[^,]{0,70}\b(?:underwater|submerged|immersed|in (?:the )?water"
    r"|rain|storm|surprise round|(?:cold|hot) environment|sunlight|in sand|lava|blizzard|on the (?:\w+ )?plane"
    r"|(?<=in )(?:outer space|a vacuum))\b[^,]{0,60},"
    r"|\bwithin the same body of water|\bon the surface of the water|\bwater surrounding it|\bwater-breathing creatures"
    r"|\bexposed to (?:natural |direct )?sunlight|\battempting to read (?:its|the) (?:thoughts|mind)"
    r"|\bfast healing [0-9]+ (?:when|while|as long as it is) (?:in|within|touching)\b"
    r"|^as long as [^,]{1,40} is in an? (?:area|environment)"
    r"|\baction while (?:underwater|submerged|in water)|\ba submerged creature"
    r"|\bcan only be used (?:in the water|underwater)|\b(?:riverbed|lake bed|beneath the water|stir the water)\b"
    r"|\bin the area of an? (?:plant growth|hallow|unhallow|desecrate|consecrate|silence) spell"
    r"|\b(?:invisible when|an) underwater\b|^when in water\b"
    r"|\b(?:targeting|who targets) [\w ]{1,30} with a thought[ -](?:detection|reading)"
)
_ASHORE = re.compile(r"\bon land\b|\botherwise\b|\b(?:out of|above|outside of) (?:the )?water|\bin addition\b|\balso\b")
_STRIKES_IT = re.compile(
    r"\b(?:strik|attack|hit|deals damage to)\w* [^.]{0,50}\bwith (?:an? )?(?:unarmed|natural) (?:strike|attack|weapon)"
    r"|\b(?:anyone|creatures?) (?:(?:that|who) (?:grapples|swallows|bites)|grappling|attempting to grapple) "
    r"(?:or \w+ )?OWNER"
)
_ARMED_TOO = re.compile(r"(?<!natural )\bweapons?\b|\b(?:damaged|hit|struck|bitten) by|\bwithin [0-9]|melee")
_SELDOM_MET = re.compile(
    r"^(?:when(?:ever)?|if) (?:OWNER|it) (?:takes|would take|is (?:struck|targeted|hit|affected) (?:by|with)) (?:an? )?"
    r"(?:acid|cold|electric\w+|sonic|negative energy|fire)\b|^(?:an?y? )?(?:magical )?(?:attack|source|effect)s?"
    r"(?: against OWNER)? that (?:normally )?deals? (?:acid|cold|electricity|sonic|fire) damage"
)
_SPREADS = re.compile(
    r"\b(?:creatures?|foes?|opponents?|within|split\w*|cop(?:y|ies)|radius|burst|dc|destroy\w*|helpless)\b"
)
_BY_THE_DAY = re.compile(r"\bfrequency (?:1[/ ]|once per )(?:day|week|hour)")
_SOON = re.compile(r"\b(?:rounds?|immediate\w*|minutes?|poison)\b")
_LONG_ODDS = re.compile(r"\b[12]% chance (?:each|per) round")
_FELLING = ("asleep", "paralyzed", "unconscious", "petrified", "fascinated", "captivated")
_LINGERING = {"str", "dex", "int", "wis", "cha", "curse", "diseased"}
_MONSTER = r"(?:undead|construct|dragon|plant|ooze|vermin|animal|aberration|fey|outsider|giant|swarm|incorporeal)s?"
_MONSTERS = rf"{_MONSTER}(?:(?:,| and| or|, and|, or) {_MONSTER})*(?: creatures?| foes?)?"
_AGAINST = re.compile(
    rf"\b(?:against|damage to|affects?) (?:an? |only (?:other )?)?{_MONSTERS}(?=[,.]| as if| \()(?!,? (?:and|or) )"
    rf"|\bto creatures with the {_MONSTER} (?:sub)?type\b|^{_MONSTERS} (?:do|will) not (?:willingly )?(?:attack"
    r"|approach)"
    rf"|^if OWNER attacks an? {_MONSTERS},"
)
# Whom it is for, or whom it needs beside it
_LEADS = re.compile(
    rf"\b(?:control|command|direct|dominate)s? (?:over |of )?(?:up to [\w ]+ of |any |all |an? )?(?:\w+ ){{0,2}}"
    rf"(?:{_MONSTER}|haunts?|robots?)\b|\btarget any (?:\w+ )?{_MONSTER} with\b"
)
_WITH_OTHERS = re.compile(
    rf"\b(?:two|three|four|[2-9]|multiple|several|pair of|group of)(?: or more)? OWNER\b(?!'s)"
    rf"|\b(?:another|other|second|adjacent|linked) OWNER\b(?!'s)|\bat least (?:one|two) other\b"
    rf"|^(?:an?y? |all |its |her |his )?(?:allies|allied \w+|{_MONSTERS}) (?:within|that shares?|in|adjacent)\b"
    r"[^.]{0,60}\b(?:gains?|receives?|heals?)\b|\b(?:grants?|provides?|gives?)\b[^.]{0,30}\b(?:allies|an ally)\b"
    r"|^(?:all|any|each) (?:of \w+ )?(?:allies|ally|allied)\b|\b(?:an|one|single|adjacent|nearby) ally\b(?! or)"
    r"|\b(?:aid another|teamwork feat|(?:its|OWNER's|a \w+) (?:rider|master|wearer)|coven|OWNER (?:as a )?familiar)\b"
    rf"|{_LEADS.pattern}|\b(?:choose|chosen) [\w ]+ to inspire"
    r"|\b(?:cover|bonus) to allies|\bto bolster its allies|\ba pair of OWNER"
)
_BOON = re.compile(
    r"\b(?:creature|character|ally|allies|wearer|recipient)\b[^.]*\b(?:gains?|receives?) (?:an? \+|the ben)"
)
_NO_MERE_BOON = re.compile(
    r"\b(?:OWNER|it|she|he)(?: also)? (?:gains?|has|receives?|can (?:make|attack|cast|use))\b|\b(?:penalt|dc\b|foe|enem"
    r"|opponent|including|itself|herself|himself|against OWNER|attacks the|OWNER and)"
)
_BY_ITSELF = re.compile(
    r"\b(?:itself|herself|himself|including|and (?:its|her|his|all) allies|alone|lone|instead of|summon|conjure|call"
    r"|or another|or 1)\b"
)


def what_it_needs(name: str, words: str, sheet: Sheet) -> Gap | None:
    """None if it may come in any fight. `words` are its description, in lower case."""
    sentences = [named(each, sheet.name) for each in SENTENCE.split(words)]
    rules = [each for each in sentences if _is_a_rule(each)]
    opening = " ".join(sentences[:2])
    if why := more_than_a_fight(name, words, sheet):
        return passed(name, why)
    if gap := need_of_a_hold(name, words, sheet):
        return gap
    holds = "grappled by" in words and any("grab" in each.riders for each in sheet.attacks)
    if _STRIKES_IT.search(opening) and not _ARMED_TOO.search(words) and not holds:
        return Gap(name, True, against=UNARMED)
    if any(map(_SELDOM_MET.search, sentences[:2])) and not _SPREADS.search(words):
        return weighed(name, SLIGHT * (2 if "fire" in words else 1))  # such an attack heals, slows or hastens it
    if _LONG_ODDS.search(sentences[0]) and not any(harm[0].isdigit() for harm in harms_in(words)):
        return weighed(name, SLIGHT)
    if sorts := _only_against(rules) or _whom_it_is_about(sentences):
        return Gap(name, True, against=sorts)
    if (_BY_THE_DAY.search(opening) or (name == "disease" and not _SOON.search(words))) and not harms_in(
        words
    ) - MILD - _LINGERING - set(re.findall(r"\b1d[2-6]\b", words)):
        return weighed(name, SLIGHT)
    if _BOON.search(whole := " ".join(sentences)) and not _NO_MERE_BOON.search(whole) and not harms_in(words):
        return Gap(name, True, against=ALLIED)
    if rules and _needs_allies(rules) and not _BY_ITSELF.search(words):
        return Gap(name, True, against=ALLIED)
    return None


def _is_a_rule(sentence: str) -> bool:
    return bool(FIGHTING.search(sentence) or harms_in(sentence) or _LEADS.search(sentence)) and not is_idle(sentence)


def _needs_allies(rules: list[str]) -> bool:
    """Its first rule does, and no later one starts afresh with what the creature can do."""
    if _LEADS.search(rules[0]) and not re.search(r"\b(?:foe|opponent|victim|enem|humanoid|gains?\b)", " ".join(rules)):
        return True
    afresh = re.compile(rf"^(?:(?:in addition|additionally|as an? [\w-]+ action|once per \w+), )+|^(?:an?y? )?{VICTIM}")
    return bool(_WITH_OTHERS.search(rules[0])) and all(
        _WITH_OTHERS.search(each) or not (afresh.search(each) or each.startswith("OWNER")) for each in rules[1:]
    )


def _only_against(rules: list[str]) -> str:
    """The sorts of creature that each of its rules is limited to, where no character is of such a sort."""
    sorts = [sorts_in(found[0]) if (found := _AGAINST.search(each)) else "" for each in rules]
    return " or ".join(dict.fromkeys(sorts)) if all(sorts) else ""


def _whom_it_is_about(sentences: list[str]) -> str:
    """The sort of creature that it opens with, if it names no other victim."""
    opens = re.match(rf"(?:[0-9]+ ft\. )?({_MONSTERS})(?:,| (?:can|within|that)\b)", words := " ".join(sentences))
    return sorts_in(opens[1]) if opens and not re.search(VICTIM, words[opens.end() :]) else ""


def as_a_weakness(name: str, words: str, sheet: Sheet) -> str:
    """By its name, or by its place in the block."""
    line = re.search(r"^(?:.*; )?Weakness(?:es)? (.*)", sheet.source, re.M)
    listed = line and name in re.split(r"[,;] | \(", line[1].lower()) and words and not _FOUND_OUT.search(words)
    own = not re.search(r"\b(?:targets?|victims?|opponents?|foes?|struck|hit by)\b", words)
    return "it is a weakness that a party seldom finds" * bool(listed or (own and _WEAKNESS.search(name)))


def more_than_a_fight(name: str, words: str, sheet: Sheet) -> str:
    """Why a few rounds on open ground don't give it what it needs."""
    first, *later = SENTENCE.split(words)[:2]
    opening = " ".join((first, *later))
    if why := as_a_weakness(name, words, sheet):
        return why
    # What follows a save may speak of those whom it has just felled.
    needed = first if _FELLS.search(first) else opening
    if _HELPLESS.search(needed) and not _AT_ONCE.search(words) and not _preys(words, sheet):
        return "it needs a helpless or willing victim"
    if _FEEDS.search(first) and not re.search(r"\b(?:free|swift|immediate) action|automatically|living|\bdc\b", words):
        return "it needs a corpse"
    if _OF_THE_DEAD.search(first) and not _FOR_THE_LIVING.search(words):
        return AFTERWARDS
    timed = [first, *(each for each in later if not each.startswith("if "))]
    quick = re.search(r"\b(?:standard|swift|free|move|immediate) action|\bround", opening)
    if any(map(_SLOW.search, timed)) and not quick:
        return SLOW
    if any(map(_ELSEWHERE.search, (first, *later))) and not _ASHORE.search(words):
        return ELSEWHERE
    return ""


def _preys(words: str, sheet: Sheet) -> bool:
    """Whether it can leave a foe helpless itself, and then do this harm within rounds."""
    fells = any(each.to in _FELLING for own in sheet.abilities for each in own.outcomes)
    slow = re.search(r"\b(?:hour|day|week|minute)s?\b", words.replace("per day", ""))
    return fells and bool(harms_in(words)) and not slow
