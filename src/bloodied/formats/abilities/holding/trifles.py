"""Sentences that tell only of the ins and outs of a hold, and descriptions that need a hold or a long wait."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.clauses import VICTIM, named
from bloodied.formats.abilities.doubts import SENTENCE
from bloodied.formats.abilities.gaps import GUESSED, Gap, passed, weighed
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.weights import might

HOLDING = "it bears only on how a hold is kept or broken"
BREATH = "breath can be held for longer than a fight"
GEAR = "worn gear outlasts a fight"
NO_HOLD = "it needs a hold, and none of its attacks grabs"
HATCHES = "what it implants takes longer than a fight"
LITTLE = 0.04  # of one side's damage

LIMB = (
    r"(?:tentacle|tendril|tongue|vine|strand|root|filament|tail|arm|coil|claw|pincer|proboscis|stalk|ribbon|chain"
    r"|mouth|jaw|whip|thread|appendage|limb)s?"
)
_OF_A_HOLD = re.compile(r"\b(?:grappl|grab|swallow|engulf|attach|constrict|pinned\b)|\bcuts? (?:its|their|itself|the)")
_EVERYDAY = {"grappled", "pinned", "recurs", "engulf", "engulfs", "engulfed", "penalty", "prone", "unable to"}
# With any of these, a sentence may give the creature something that tells in a fight.
_TELLING = re.compile(
    r"\b(?:spell|immun|conceal|cover\b|heal(?:s|ing)\b(?! repairs)|half|double|twice|teleport|plane|automatic|coup de"
    r"|sav(?:e|es|ing)\b(?! (?:that|for|as)\b)|possess|control|dominat|additional|extra\b|dispel|level|drain|drown"
    r"|suffocat|aloft|fling|throw|drop|cannot (?:cut|escape|get free)|can't (?:cut|escape|get free)|only (?:via|by))"
)
_DEALS = re.compile(
    r"(?<!no )\bdamage\b(?! reduction)|\b(?:makes?|free|secondary) (?:[\w-]+ ){0,3}attacks?\b(?! of)|\battack\b.*\bfree action"
)
_GIVES_A_HOLD = re.compile(
    r"\b(?:attempts?|starts?|initiates?|makes?) (?:to |an? )(?:free )?(?:start a )?(?:grappl|grab|pin|combat maneuver)"
    r"|\b(?:can|may|to) (?:\w+ ){0,3}(?:swallow|engulf|pin|constrict|rake)\b|fast swallow"
    r"|\b(?:is|are|becomes?) (?:\w+ly )?(?:pinned|swallowed|engulfed)\b|gains? the pinned|\b(?:on|to) (?:attack|ac\b)"
)
_KEEPING = re.compile(
    r"\b(?:not|n't|without|never|neither|nor) (?:itself )?(?:gain\w*|ha(?:ve|s)|considered|count as|treated as) "
    r"(?:the |to be )?grappl|\b(?:bonus|penalty|[+-][0-9]+)\b[^.]*\b(?:cm[bd]|grappl|combat maneuver)"
    r"|\b(?:cm[bd]|grappl\w+)\b[^.]*\b(?:bonus|penalty|higher)\b|\bcan (?:release|detach|let go)"
    r"|\b(?:size|larger|smaller)\b|\b(?:moves?|transfer\w*|pulls?|draws?|drags?|carr(?:y|ies)|shunts?)\b"
    r"|\b(?:at a time|at once|simultaneously)\b|\b(?:maintain|hold)\w* (?:\w+ ){0,4}(?:grapples?|holds?)\b"
)
_CUTTING = re.compile(
    r"\b(?:cuts?|cutting|hack|smash)\b[^.]*\b(?:out|free)\b|\bstomachs?\b[^.]*\b(?:hit points|ac|hp)\b"
    rf"|\b(?:sever|sunder)\w*\b[^.]*\b{LIMB}\b|\b{LIMB}\b[^.]*\b(?:sever|sunder|ac (?:of )?[0-9]|[0-9] h(?:p|it points))"
)
_GETS_FREE = re.compile(
    r"\b(?:can|may) (?:\w+ ){0,4}(?:escape|break free|pry|pried|remove[d]?|pull\w* (?:\w+ )?(?:free|off)|burst)\b"
    r"[^.]*\b(?:strength|escape artist|grapple|combat maneuver) check|\bcheck is (?:needed|required) to (?:pry|remove)"
)
_TETHER = re.compile(r"^[\w' ]{1,40} can(?:not|'t) move (?:more than [0-9]+ feet )?(?:away )?from\b")
_FOOTING = re.compile(
    r"\bbonus\b[^.]*\b(?:to resist|against) (?:\w+ ){0,2}(?:bull rush|trip|reposition|drag)"
    r"|\b(?:establish|release)\w* (?:or \w+ )?(?:the )?suction"
)
_NO_AIR = re.compile(r"\bhold(?:ing)? (?:its|their|his|her) breath|\b(?:risks?|danger of|fear) (?:suffocat|drown)")
_AT_ONCE = re.compile(
    r"immediately|(?:cannot|can't|unable to) hold|constitution check|reduce|decrease|instead|each round"
)
_WORN = re.compile(
    r"\b(?:armor|clothing|equipment)\b[^.]* takes? (?:the same amount of|[1-3]d[46] )|^ammunition\b"
    r"|\b(?:prevents|negates) (?:the )?damage to (?:\w+ )?(?:clothing|armor|items)"
    r"|\bin contact with\b[^.]*\b(?:object|material)\b[^.]*\bfull round|\b(?:wooden|metal) (?:weapons|objects)\b"
    r"[^.]*\b(?:safely|chance of)"
)
# Foes that no character is, a glue that wears off, and a hunger that a fight won't sate
_NO_MATTER = re.compile(
    rf"^(?:against )?{VICTIM} made of metal\b|^(?:this ability has no effect on )?{VICTIM} that (?:do not|don't) "
    r"[\w ]*\btheir heads\b|\b(?:alcohol|solvent)\b[^.]*\bdissolves?\b|\b(?:it|she|he) is (?:fully )?sated\b"
    r"|^the [\w ]{1,40} (?:fades?|breaks down)(?: naturally)? [0-9] rounds? after"
)
_GRAPPLES_IT = re.compile(
    rf"^(?:in addition, )?(?:an?y? )?{VICTIM} (?:(?:that|who) (?:successfully )?(?:grapples?|pins?|swallows?|attempts? (?:to grapple"
    r"|a combat maneuver))|grappling|pinning)\b(?![^.]*\b(?:grappled by|natural|weapon|strik))"
)

_LEAVES_IT = re.compile(rf"^(?:if|when(?:ever)?) an? {VICTIM} (?:leaves|moves out of|exits) OWNER(?:'s)?\b")
_NEEDS_A_HOLD = re.compile(
    rf"\b(?:grappled|pinned)(?:,? (?:or )?(?:helpless|willing|pinned))* (?:\w+ )?(?:{VICTIM}|humanoid|mortal)"
    rf"|\b{VICTIM} (?:that )?(?:it|she|he|OWNER) (?:is (?:currently )?grappling|has (?:grappled|pinned))"
    rf"|^(?:if|when|once) (?:OWNER|it|she|he) (?:has )?(?:successfully )?(?:pins|pinned)\b|^OWNER that has pinned"
    rf"|\b{VICTIM} must be (?:grappled|pinned)"
)
_WITHOUT_A_HOLD = re.compile(
    r"\b(?:attempt|start|initiate)s? (?:to |an? )(?:start a )?grapple|\bautomatically grappl|\bgrab\b|\balso\b"
    r"|\b(?:fascinated|stunned|charmed|entangled|prone|dazed|adjacent|unaware)\b|\balternatively\b|\bin addition,"
)
_GRAVE = re.compile(r"possess|dominat|coup de grace|instant|control|petrif|transform|soul|plane|suggestion")
_IMPLANTS = re.compile(
    r"\b(?:implant|inject|lay|deposit)\w*\b[^.]{0,60}\b(?:eggs?|larvae?|seeds?|young|spawn|embryo)\b"
)
_LATER = re.compile(
    r"\b(?:[0-9d+]+|an?|one|each|every|per(?<!once per)(?<!times per)) (?:minute|hour|day|week|month)s?\b"
)
_SOON = re.compile(r"(?<!full-)(?<!full)\brounds?\b")


def trifle_of_a_hold(sentence: str, sheet: Sheet) -> Gap | None:
    """None if it may tell of more. `sentence` is `named`."""
    harms = harms_in(sentence) - _EVERYDAY
    if _GRAPPLES_IT.search(sentence if _grabs(sheet) else sentence.replace("grappled by", "")):
        return weighed("", LITTLE)  # the lab's characters never do
    if _NO_MATTER.search(sentence):
        return weighed("", LITTLE / 4)
    if _WORN.search(sentence) and not re.search(r"\bweapon (?:that|takes)|broken|destroy(?!ed after)", sentence):
        return passed("", GEAR)
    if _NO_AIR.search(sentence) and not (harms - {"death"} or _AT_ONCE.search(sentence) or _DEALS.search(sentence)):
        dangers = re.search(r"\b(?:buried|trapped|pinned|see|blind|spells?|die|dies|sav\w+)\b", sentence)
        return None if dangers else passed("", BREATH)
    if harms or _TELLING.search(sentence):
        return None
    if _CUTTING.search(sentence) and not re.search(r"\bdc [0-9]+ (?!str)|\b(?:grows?|splits?|becomes?)\b", sentence):
        return weighed("", LITTLE / 2)
    if _DEALS.search(sentence) or _GIVES_A_HOLD.search(sentence):
        return None
    if _GETS_FREE.search(sentence) or _TETHER.search(sentence) or _FOOTING.search(sentence):
        return None if "penalty" in sentence else passed("", HOLDING)
    return weighed("", LITTLE) if _OF_A_HOLD.search(sentence) and _KEEPING.search(sentence) else None


def need_of_a_hold(name: str, words: str, sheet: Sheet) -> Gap | None:
    """For a whole description, in lower case, that waits on something which a fight seldom brings."""
    sentences = [named(each, sheet.name) for each in SENTENCE.split(words)]
    if sheet.has("swarm") and _LEAVES_IT.search(sentences[0]):
        return Gap(f"{name} ({GUESSED} its victims stay in the swarm)", False)
    if _IMPLANTS.search(" ".join(sentences[:2])) and _hatches_later(sentences):
        return passed(name, HATCHES)
    fells = any(each.to in ("asleep", "paralyzed", "helpless") for own in sheet.abilities for each in own.outcomes)
    if (
        _grabs(sheet)
        or fells
        or not _NEEDS_A_HOLD.search(sentences[0])
        or _WITHOUT_A_HOLD.search(words)
        or _GRAVE.search(words)
    ):
        return None
    # Two turns and a check for one victim are a poor trade, unless it kills or the creature's attacks are feeble.
    return passed(name, NO_HOLD) if "death" not in harms_in(words) and might(sheet) >= 0.5 else None


def _grabs(sheet: Sheet) -> bool:
    return any({"grab", "attach"} & {*each.riders} for each in sheet.attacks) or sheet.has("snatch")


def _hatches_later(sentences: list[str]) -> bool:
    """Whether all but a slight harm comes only after minutes or more."""
    later = next((place for place, each in enumerate(sentences) if _LATER.search(each)), None)
    if later is None or any(_SOON.search(each) for each in sentences[: later + 2]):
        return False
    early = harms_in(" ".join(sentences[:later]))
    return early <= MILD | {"helpless", "grappled", "pinned", "1d2", "1d3", "1d4"}
