"""Sentences that tell only of the ins and outs of a hold, of breath, or of worn gear."""

import re

from bloodied.core.sheet import SIZES, Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM
from bloodied.formats.abilities.gaps import Gap, passed, weighed
from bloodied.formats.abilities.harms import harms_in

HOLDING = "it bears only on how a hold is kept or broken"
BREATH = "breath can be held for longer than a fight"
GEAR = "worn gear outlasts a fight"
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
    r"|suffocat|trampl|rak(?:e|ing)|subject to|aloft|fling|throw|drop|cannot (?:cut|escape|get free)|can't (?:cut"
    r"|escape|get free)"
    r"|only (?:via|by))"
)
_DEALS = re.compile(
    r"(?<!no )\bdamage\b(?! reduction)|\b(?:makes?|free|secondary) (?:[\w-]+ ){0,3}attacks?\b(?! of)"
    r"|\battack\b.*\bfree action"
)
_GIVES_A_HOLD = re.compile(
    r"\b(?:attempts?|starts?|initiates?|makes?) (?:to |an? )(?:free |single )?(?:start a )?(?:grappl|grab|pin"
    r"|combat maneuver)"
    r"|\b(?:can|may|to) (?:\w+ ){0,3}(?:swallow|engulf|pin|constrict|rake)\b|fast swallow"
    r"|\b(?:is|are|becomes?) (?:\w+ly )?(?:pinned|swallowed|engulfed)\b|gains? the pinned|\b(?:on|to) (?:attack|ac\b)"
)
_KEEPING = re.compile(
    r"\b(?:not|n't|without|never|neither|nor) (?:itself )?(?:gain\w*|ha(?:ve|s)|considered|count as|treated as) "
    r"(?:the |to be )?grappl|\b(?:bonus|penalty|[+-][0-9]+)\b[^.]*\b(?:cm[bd]|grappl|combat maneuver)"
    r"|\b(?:cm[bd]|grappl\w+)\b[^.]*\b(?:bonus|penalty|higher)\b|\bcan (?:release|detach|let go)"
    r"|\b(?:size|larger|smaller)\b|\b(?:moves?|transfer\w*|pulls?|draws?|drags?|carr(?:y|ies)|shunts?)\b"
    r"|\b(?:cannot|can't) (?:attack|use|perform|constrict)\b(?! spell)|\bwith the same strength"
    r"|\b(?:at a time|at one time|at once|simultaneously)\b|\b(?:maintain|hold)\w* (?:\w+ ){0,4}(?:grapples?|holds?)\b"
)
_OF_WRESTLING = re.compile(
    rf"{LIMB}|{VICTIM}|{'|'.join(SIZES)}|s|t|an?|the|its?|itself|her|she|he|his|they|their|them|th(?:is|at|ese)|and"
    r"|or|but"
    r"|nor|not|no|if|when|while|as|at|by|in|into|on|of|to|from|with|without|for|up|than|is|are|has|have|be|does|doesn"
    r"|can|cannot|may|though|even|so|only|also|still|any|each|other|one|two|three|four|six|eight|both|more|once"
    r"|time|same"
    r"|grappl\w+|grab\w*|hold\w*|held|maintain\w*|releas\w+|detach\w*|attach\w*|mov(?:e|es|ing)|transfer\w*|pull\w*"
    r"|draw\w*|shunt|closer|toward|gain\w*|tak(?:e|es|ing)|us(?:e|es|ing)|condition|checks?|combat|maneuvers?|cm[bd]"
    r"|bonus|penalty|racial|circumstance|size|categor\w+|larger|smaller|speed|full|normal(?:ly)?|usual|free|swift"
    r"|standard|action|ability|way|manner|bite|slam|attacks?|reach|feet|provok\w+|opportunity|requiring|strength"
    r"|against|pinning|hindered|otherwise|stomachs?|swallowed|swallows|whole|deals?|damage|instead|simultaneously"
)
_CUTTING = re.compile(
    r"\b(?:cuts?|cutting|hack|smash)\b[^.]*\b(?:out|free)\b|\bstomachs?\b[^.]*\b(?:hit points|ac|hp)\b"
    rf"|\b(?:sever|sunder)\w*\b[^.]*\b{LIMB}\b|\b{LIMB}\b[^.]*\b(?:sever|sunder|ac (?:of )?[0-9]|[0-9] h(?:p"
    r"|it points))"
)
_GETS_FREE = re.compile(
    r"\b(?:can|may) (?:\w+ ){0,4}(?:escape|break free|pry|pried|remove[d]?|pull\w* (?:\w+ )?(?:free|off)|burst)\b"
    r"[^.]*\b(?:(?:strength|escape artist|grapple|combat maneuver) check|(?:full-round|standard|move) action)"
    r"|\bcheck is (?:needed|required) to (?:pry|remove)"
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
_MORE_THAN_BREATH = re.compile(r"\b(?:buried|trapped|pinned|see|blind|spells?|die|dies|sav\w+|and (?:is|are|can))\b")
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
_CHEWS_ARMOUR = re.compile(r"\bfree sunder (?:attempt|combat maneuver) against (?:the \w+'s )?(?:armor|shield)\b")
_SEIZES_THE_HELPLESS = re.compile(
    rf"^OWNER can automatically (?:engulf|grapple) an? (?:paralyzed|helpless) {VICTIM}\.$"
)
_BARE_HANDED = re.compile(
    rf"\ban? {VICTIM} (?:that )?(?:successfully )?(?:hits|strikes|becomes stuck to) (?:it|OWNER) (?:with|via) an? "
    r"(?:natural attack|unarmed strike)"
)
_GRAPPLES_IT = re.compile(
    rf"^(?:in addition, )?(?:an?y? )?{VICTIM} (?:(?:that|who) (?:successfully )?(?:grapples?|pins?|swallows?"
    r"|attempts? (?:to grapple"
    r"|a combat maneuver))|grappling|pinning)\b(?![^.]*\b(?:grappled by|natural|weapon|strik))"
)


def trifle_of_a_hold(sentence: str, sheet: Sheet) -> Gap | None:
    """None if it may tell of more. `sentence` is `named`."""
    return trifle(sentence, grabs=can_grab(sheet))


def trifle(sentence: str, *, grabs: bool) -> Gap | None:
    harms = harms_in(sentence) - _EVERYDAY
    if _GRAPPLES_IT.search(sentence if grabs else sentence.replace("grappled by", "")):
        return weighed("", LITTLE)  # the lab's characters never do
    if _BARE_HANDED.search(sentence) and not harms and not re.search(r"(?<!natural )weapon|\bmelee", sentence):
        return weighed("", 2 * LITTLE)
    if _NO_MATTER.search(sentence):
        return weighed("", LITTLE / 4)
    if (_CHEWS_ARMOUR.search(sentence) and not harms) or _SEIZES_THE_HELPLESS.search(sentence):
        return weighed("", 2 * LITTLE)
    if _WORN.search(sentence) and not re.search(r"\bweapon (?:that|takes)|random|broken|destroy(?!ed after)", sentence):
        return passed("", GEAR)
    if _NO_AIR.search(sentence) and not (harms - {"death"} or _AT_ONCE.search(sentence) or _DEALS.search(sentence)):
        return None if _MORE_THAN_BREATH.search(sentence) else passed("", BREATH)
    if harms or _TELLING.search(sentence):
        return None
    if _CUTTING.search(sentence) and not re.search(r"\bdc [0-9]+ (?!str)|\b(?:grows?|splits?|becomes?)\b", sentence):
        return weighed("", LITTLE / 2)
    if _DEALS.search(sentence) or _GIVES_A_HOLD.search(sentence):
        return None
    if _GETS_FREE.search(sentence) or _TETHER.search(sentence) or _FOOTING.search(sentence):
        return None if "penalty" in sentence else passed("", HOLDING)
    strange = [word for word in re.findall("[a-z]+", sentence) if not _OF_WRESTLING.fullmatch(word)]
    only_wrestles = _OF_A_HOLD.search(sentence) and _KEEPING.search(sentence) and len(strange) <= _colour(sentence)
    return weighed("", LITTLE) if only_wrestles else None


def _colour(sentence: str) -> int:
    """The words that it may have besides those of wrestling. What it does with a victim must be told in no others."""
    return 0 if re.search(r"\b(?:can|may) (?!release|detach|attempt)", sentence) else 4


def can_grab(sheet: Sheet) -> bool:
    return any({"grab", "attach"} & {*each.riders} for each in sheet.attacks) or sheet.has("snatch")
