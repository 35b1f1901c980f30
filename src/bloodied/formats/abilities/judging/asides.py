"""The clauses that sound like rules, but do little or nothing in a fight. Each is struck out, and weighed."""

import re
from collections.abc import Callable

from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM
from bloodied.formats.abilities.gaps import RESISTING, WARDED, Gap, passed, weighed
from bloodied.formats.abilities.judging.hold_trifles import trifle_of_a_hold
from bloodied.formats.abilities.outcomes import AMOUNT, SCORE
from bloodied.formats.abilities.spell_ranks import OUTCLASSED
from bloodied.formats.abilities.weights import ROUNDS, TURN, a_round, best_routine, damage, hits_a_round
from bloodied.formats.words import regex

FIGURES, PLACE, SLOW = "it is in its figures", "there is no map", "it takes longer than a fight"
SKILLED, SENSES = "it bears only on skills", "it bears only on senses or speech"
THINGS, MANOEUVRES = "it bears only on things", "it bears only on manoeuvres"
FEW_SAVES, AFTERWARDS = "it bears only on a few saves", "it bears only on the dead"
SELDOM_DONE, ELSEWHERE = "it needs what a party seldom does", "it needs the right place"
UNNOTICED = "it needs a foe who hasn't noticed it"
SLIGHT = 0.05
RANGED = 0.3  # of a party's damage, the most that comes by missiles, or by rays
SKILLS = (
    "acrobatics|bluff|climb|craft|diplomacy|disable device|disguise|escape artist|fly|handle animal|intimidate"
    "|knowledge|linguistics|perception|perform|profession|ride|sense motive|sleight of hand|spellcraft|stealth"
    "|survival|swim|use magic device|hide|move silently|spot|listen|search|jump|balance|skill|concentration"
)

_CLAUSE = r"(?:(?!,? (?:and|but|while|though) (?:it|she|he|they|its|any|all|can|gains?|OWNER|an?|the)\b)[^.;])*"
_LONG = r"(?:minute|hour|day|week|month|year)s?"
_NO_FIGHT = r"(?!.*\b(?:rounds?|immediately|instantly|(?:standard|swift|free|move|immediate) action)\b)"
_NO_GEAR = (
    rf"(?!.*\b(?:(?<!natural )weapons?|armor|shields?|attended|held|worn|carried|equipment|gear|{VICTIM}(?! object))\b)"
)
_MOVES = "bull rush|drag|reposition|overrun|feint|demoralize|pull|push|steal|trip"
# Of a party's damage, what an immunity that the sheet lacks would stop
_STOPS = {
    r"mind-? ?affecting|\bfire\b|electricity|critical hit|precision|sneak attack|positive energy": 0.1,
    r"(?:^|to |all |any |, |and |or )(?:magic(?! jar)|spells?|damage|attacks)\b"
    r"(?! (?:from|caused by|of the|that (?:read|det|rel)|relying))"
    r"|spell resistance|weapon(?<!vorpal weapon)|slashing|piercing|bludgeoning|missile|ranged|rays\b|physical|melee": 1,
}
# The points that each adds to a hit
_QUALITIES = {"flaming": 3.5, "frost": 3.5, "shock": 3.5, "corrosive": 3.5, "wounding": 2.0, "thundering": 0.5}
_QUALITIES |= dict.fromkeys(("keen", "improved critical", "returning"), 0)
_ONE_DESCRIPTOR = re.compile(
    r"(?:has|with) the (?:air|earth|water|light|darkness|sonic|acid|death) descriptor[\w ]*\.$"
)
_KEEN = 0.1  # of its damage

Judge = Callable[[re.Match[str], Sheet], Gap]


def _because(why: str) -> Judge:
    return lambda found, sheet: passed("", why)


def _at_most(share: float) -> Judge:
    return lambda found, sheet: weighed("", share)


def _only_against(sort: str) -> Judge:
    return lambda found, sheet: Gap("", True, against=sort)


def _immunity(found: re.Match[str], sheet: Sheet) -> Gap:
    if re.match(r"(?:the effects of )?(?:its|her|his) own\b", found["to"]) or _ONE_DESCRIPTOR.search(found.string):
        return weighed("", SLIGHT * bool(_ONE_DESCRIPTOR.search(found.string)))
    lacking = re.sub(
        r"\b(?:sight|gaze|vision|scent|sound)(?:-based)? attacks|\bincluding [\w ,]+", "gazes", found["to"]
    )
    for kind in sorted(sheet.immune, key=len, reverse=True):
        lacking = lacking.replace(kind.removesuffix("s"), "~")
    share = sum(share * len(regex(words).findall(lacking)) for words, share in _STOPS.items())
    return weighed("", share + 0.03) if re.search("[a-z]{4}", lacking.replace("effects", "")) else passed("", FIGURES)


def _healing(found: re.Match[str], sheet: Sheet) -> Gap:
    """What it heals in a fight, against the hit points that a party must take from it."""
    try:
        whole, points = found.string, parse_dice(found["points"].replace(" ", "")).average
    except Refused:
        return Gap("", True)
    share = points * (3 if found["each"] else 1) / (sheet.hp or 1)
    if re.search(r"\b(?:all|any) (?:\w+ )?(?:creatures|allies)|fast healing|maximum hit", whole):
        return Gap("", True)
    if re.search(r"\b(?:standard|full-?round) action", whole) and not re.search(r"attack|drain|deal", whole):
        return passed("", OUTCLASSED * (share < 1 / ROUNDS))
    return weighed("", share * (1 if "once per day" in whole else ROUNDS if "round" in whole else ROUNDS / 2))


def _volley(found: re.Match[str], sheet: Sheet) -> Gap:
    printed = any(each.number > 1 and each.name.split()[-1].rstrip("s") in found["what"] for each in sheet.attacks)
    return passed("", FIGURES * printed)


def _quality(found: re.Match[str], sheet: Sheet) -> Gap:
    """One that adds dice is in its figures, if an attack has any."""
    points = _QUALITIES[found["quality"]]
    if points > 2 and any(each.extras for each in sheet.attacks):
        return passed("", FIGURES)
    return weighed("", points * hits_a_round(sheet) / a_round(sheet) or _KEEN)


def _better_save(found: re.Match[str], sheet: Sheet) -> Gap:
    """On Will saves alone, it stops a spell in one fight of three."""
    few = re.search(r"\bwill sav|mind-? ?affecting|^if either", found.string)
    return weighed("", SLIGHT * (1 + (not found[0].startswith("if")))) if few else Gap("", True)


def _after_a_miss(found: re.Match[str], sheet: Sheet) -> Gap:
    """One more blow, in the rounds when the first went astray."""
    blow = [each._replace(number=1) for each in best_routine(sheet) if found["blow"] in each.name][:1]
    if not blow or not re.search(r"\bmisses\b", found.string):
        return Gap("", True)
    missed = 1 - damage(blow, sheet) / damage(blow, sheet, aim=20)
    return weighed("", missed ** (2 if "both" in found.string else 1) * damage(blow, sheet) / a_round(sheet))


def _fast_healing(found: re.Match[str], sheet: Sheet) -> Gap:
    """Against the hit points that a party must take from it, unless the block prints as much."""
    lacking = int(found["rate"]) - sheet.fast_healing
    return weighed("", ROUNDS * lacking / (sheet.hp or 1)) if lacking > 0 else passed("", FIGURES)


def _some_luck(found: re.Match[str], sheet: Sheet) -> Gap:
    """One roll in a fight, made good."""
    return weighed("", 2 * SLIGHT) if re.search(r"\bonce (?:per|a) day", found.string) else Gap("", True)


# A pattern from ^ to $ takes its whole sentence.
_ASIDES: dict[str, Judge] = {
    r"^.*\b(?:included|calculated|incorporated|reflected|factored|accounted for) (?:in|into|above)\b"
    r"(?<!not included in)"
    r"(?<!n't included in)[\w' ()]{0,50}\.?$": _because(FIGURES),
    r"^(?:th(?:is|ese)|both|the|all)\b[\w -]{0,40} (?:is (?:treated as|the equivalent of) an? [0-9]\w\w-level spell"
    r"|(?:ha(?:s|ve) a|functions? at) caster level[^.]*)\.?$|\b(?:functions?|resolves?) at caster level [0-9]+\w*": (
        _because(FIGURES)
    ),
    r"^OWNER casts spells as an? [\w -]+(?:, but (?:cannot|can't) [\w ]+)?\.$": lambda it, sheet: passed(
        "", FIGURES * bool(re.search("Spells (?:Known|Prepared)", sheet.source))
    ),
    r"\b(?:adds|applies|uses?) (?:its|her|his|their) "
    rf"{SCORE} (?:modifier|bonus) [\w ,]*\b(?:in place|instead) of [^.]*?{SCORE} (?:modifier|bonus){_CLAUSE}"
    r"|\b(?:a number of )?bonus hit points (?:per hit di|equal to its \w+ modifier x)[\w ()]+"
    r"|\bas a bonus to its hit points[\w ()+-]+"
    r"|\bchannel resistance \+[0-9]|^OWNER's (?:\w+ )?touch ac is modified by [\w ]+": _because(FIGURES),
    r"^(?=.*\bhalf\b)(?=.*\b(?:divine|holy|unholy|not subject to)\b)(?!.*[0-9]).*\b(?:resistance|immunity)\b.*$": (
        _only_against(RESISTING)
    ),
    r"^(?:[\w' ]+ )?(?:must |to sever )[^.]*\bsunder\b.*$|^(?:to sever|severing) .*$"
    r"|^[\w ]+ is considered a separate weapon with hardness.*$": _because(SELDOM_DONE),
    r"\b(?:is|are) never (?:surprised|(?:caught |considered )?flat-footed)(?: or [\w-]+)?"
    r"|\b(?:can|may) (?:always )?act (?:in|during) (?:the|a) surprise round[^.]*": _at_most(SLIGHT),
    r"\bignores? the (?:ac bonus|miss chance) granted [^.]*": _because(SENSES),
    r"\b(?:gains?|has|have|(?:treated )?as if (?:it|they) had|add|imbue [\w ]+ with)(?: the benefits of)? (?:the )?"
    rf"(?P<quality>{'|'.join(_QUALITIES)})(?: weapon)?(?: special ability| quality| property| feat)?": _quality,
    r"\b(?:can (?:attempt|make|roll) two saving throws|(?:can|may) roll (?:the|its) sav\w+(?: throw)? twice)"
    r"(?: and take the (?:better|higher)[\w ]*)?|^if either saving throw succeeds.*$": _better_save,
    r"^OWNER whose [\w ]+ is impaired is effectively blind.*$": _because(SELDOM_DONE),
    r"(?:making a full attack )?\bcan (?:immediately )?make (?:an additional|a second|another) (?P<blow>\w+) attack"
    r"(?: at an? -[0-9] penalty)?(?: against any creature within its reach| if its [\w ]+ misses)?": _after_a_miss,
    r"\b(?:gain(?:s|ing)?|has|grants?(?: itself)?) fast healing (?P<rate>[0-9]+)": _fast_healing,
    r"^(?!.*\b(?:cone|line|missile|melee|weapon|back|caster))(?:[\w' ]+ )?ray (?:spells|attacks|effects)\b.*"
    r"\b(?:deflected|no effect)\b.*$": _at_most(2 * SLIGHT),
    r"^[^.]*\b(?:cast\w*|spells?)\b[^.]*\b(?:requires|must (?:succeed (?:at|on)|make)) an? (?:successful )?"
    r"concentration check \(dc (?:= )?1[05] \+ (?:the )?(?:spell )?level[^.]*\.$": _at_most(3 * SLIGHT),
    r"^(?=.*\b(?:magical healing|healing spell))(?!.*[0-9]d[0-9]).*\bdc [0-9]+ caster level check.*$": (
        _at_most(2 * SLIGHT)  # a party seldom heals before the fight is over
    ),
    r"^(?=.*\bchannel)(?!.*[0-9]d[0-9]).*\bor be unable to channel\b.*$": _at_most(2 * SLIGHT),
    r"^(?!.*\b(?:or|and) all\b).*\b(?:is|are) not subject to critical hits(?: or flanking)?\.$": _at_most(3 * SLIGHT),
    r"^(?!.*\bdc\b)(?=.*\b(?:spell[ -]trigger|spell[ -]completion|somatic components?|material components?)\b)"
    r"(?!.*\b(?:creature|foe|target|opponent)).*$": _because(THINGS),
    r"\b(?:can (?:threaten and )?confirm critical hits|deals? double (?:its )?(?:\w+ )?damage) (?:against|to) "
    r"(?:unattended )?(?:objects|structures)": _because(THINGS),
    r"\bcan (?:also )?(?:choose to )?deal nonlethal damage\b[^.]*": _because(OUTCLASSED),
    r"\b(?:can (?:substitute|make|attempt) an? (?:single |special )?(?:trip|bull rush)(?: or bull rush)? (?:attack"
    r"|combat maneuver)(?: check)?(?: against any adjacent foe)?(?: as a swift action| for its normal \w+ attack))": (
        _at_most(3 * SLIGHT)
    ),
    r"^(?:[\w ]+, )?(?:this ability is just|this ability functions) like the rogue's.*$"
    r"|^(?=.*\bdenied (?:\w+ )?dexterity bonus).*\bextra (?:[0-9]+d6 points of )?damage\.$": (
        lambda it, sheet: passed("", FIGURES * bool(sheet.sneak))
    ),
    rf"\b(?:can (?:heal|repair) (?:itself|damage done to (?:either )?itself)[\w ]*?(?:,? healing| of| for)) "
    rf"(?P<points>{AMOUNT}) (?:hit points|points of damage)(?: to the target)?(?P<each>)": _healing,
    r"\bhas an? x[34] (?:critical )?(?:damage )?multiplier|\b(?:applies|uses) (?:its|her|his|[0-9/ x-]+ its) "
    rf"{SCORE} (?:modifier|bonus){_CLAUSE}|\bcan use (?:its|the) weapon finesse{_CLAUSE}"
    r"|\b(?:inflicts|deals) x[34] damage on a critical hit|^if OWNER gains (?:\w+ )?(?:class )?levels\b.*$"
    r"|\bfunctions? as (?=(?:an? )?(?:primary|secondary))": _because(FIGURES),
    rf"^{_NO_FIGHT}(?!.*\b(?:dc|sav\w+|attack)\b).*\b"
    r"(?:(?:after|spend\w*|takes?|requires?|within|in|over|per|every|each)"
    rf" (?:at least |about |only )?(?:(?:{AMOUNT}|an?|one|several) )?{_LONG}\b(?<!per day)(?<!each day)"
    r"|until dawn|upon awakening|[0-9] gp\b).*$": _because(SLOW),
    rf"^{_NO_FIGHT}(?!.*\b(?:heals?|gains?|within [0-9]|explod\w+|must)\b)"
    rf"(?:(?:an?y?|if an?|when an?|the) )?(?:\w+ )?(?:{VICTIM}|humanoids?|one) (?:that |who )?(?:is )?"
    r"(?:slain|killed|dies|destroyed)\b.*$"
    rf"|^any (?:living )?creature (?:slain|killed) by [^.]* turns to (?:stone|dust|ash|ice)\b.*$"
    rf"|\b(?:cannot|can't|can only) be (?:restored to life|raised|resurrected|brought back){_CLAUSE}": _because(
        AFTERWARDS
    ),
    rf"^{_NO_GEAR}(?=.*\b(?:objects?|structures?|ships?|vessels?)\b)(?=.*\b(?:hardness|double damage|triple damage))"
    rf"(?!.*[0-9]d[0-9]).*$|\b(?:ignor\w+|bypass\w*) (?:[\w' ]{{0,45}})hardness{_CLAUSE}"
    rf"|\bcan (?:always )?(?:activate|use|utilize) (?:\w+ )?spell[ -](?:trigger|completion){_CLAUSE}"
    r"|\b(?:cannot|can't) use spell[ -](?:trigger|completion)[^.]*": _because(THINGS),
    r"(?:\b(?:an? |any )?(?:observer|creature|character|onlooker)s? )?\b(?:must|can) "
    r"(?:succeed (?:at|on)|make|attempt) "
    rf"an? (?:successful )?(?:dc [0-9]+ )?(?!concentration|escape)(?:{SKILLS})(?: \(\w+\))? check(?: \(dc [0-9]+\))? "
    rf"to (?:notice|see|spot|recognize|identify|detect|realize|determine|tell|discern|hear){_CLAUSE}"
    rf"|\bcan (?:take (?:10|20) on|use (?:the )?(?:stealth|hide)){_CLAUSE}": _because(SKILLED),
    rf"\b(?:ignor\w+|can see (?:\w+ )?through|sees? through)\b[^.]{{0,80}}\b"
    r"(?:fog|mist|smoke|sand|snow|weather|dust|clouds?)"
    rf"\b{_CLAUSE}|\bignoring (?:the|any) (?:miss chance|concealment){_CLAUSE}"
    rf"|\bcan (?:automatically |constantly )?(?:sense|detect|discern|pinpoint|locate|smell){_CLAUSE}"
    rf"|\b(?:is|are) (?:considered|effectively) blind(?:ed)?{_CLAUSE}(?<!rounds)(?<!round)$"
    r"|\b(?:can be heard|sheds? light|shedding light|as bright as)\b[^.]*": _because(SENSES),
    r"\b(?:have|has|gains?|(?:as if|though) (?:they|it|th\w+ objects) (?:were|had)|considered to have)"
    rf"(?: the| an?)? ghost touch{_CLAUSE}"
    rf"|\b(?:deals?|have|has) (?:\w+ )?(?:full|normal) (?:damage|effect) (?:to|against|on) incorporeal{_CLAUSE}"
    rf"|\bcan (?:strike|affect) incorporeal{_CLAUSE}"
    rf"|\b(?:have|has) (?:their|its) full effect against incorporeal{_CLAUSE}": _only_against("incorporeal"),
    r"(?:\b(?:is|are) )?\b(?:treated|functions?|counts?|considered|treats? [\w ]{1,30}) (?:as )?[\w ,-]{1,90} "
    r"(?:(?:overcom|bypass|penetrat)\w*|purposes? of) (?:damage reduction|dr)\b"
    r"|^.*\ballowing it to overcome damage reduction[\w ]*\.$"
    r"|\bignores? (?:such a creature's |all )?damage reduction": (_only_against(WARDED)),
    r"(?:\b(?:receives?|gains?|has|have|grant\w* \w+|provides?) )?(?:an? )?\+[1-8] (?:\w+ )?bonus on (?:all )?(?:\w+ )?"
    rf"sav\w+ (?:throws )?(?:made )?(?:against|to|vs\.)(?![^.]*\bspells\b){_CLAUSE}": _because(FEW_SAVES),
    r"^(?:(?:[\w ]+, )?(?:OWNER|its?|she|he|they)\b[^.]{0,50}?)(?<!not )\b"
    r"(?:(?:is|are|remains?) (?:also )?(?:immune|invulnerable|impervious) "
    r"to|(?:is|are) (?:never |un|not )(?:harmed|affected) by"
    r"|(?:takes?|suffers?) no (?:\w+ )?(?:damage|penalties) (?:from|at)"
    rf"|(?:cannot|can't) be (?=flanked|surprised|knocked|tripped|disarmed|grappled)) ?(?P<to>{_CLAUSE})": _immunity,
    r"^(?=.*critical hit)(?=.*(?:negat|ignor|normal))(?!.*\b(?:spell|conceal|miss)).*\b([257][05])% chance\b.*$": (
        lambda it, sheet: weighed("", TURN * int(it[1]) / 100)
    ),
    rf"\b(?:may|can) (?:also |immediately |then )*(?:attempt|make|perform) (?:an? |to )(?:free )?(?:{_MOVES})"
    rf"(?: or (?:an? )?(?:{_MOVES}))?\b(?: combat maneuver| attempt| check)*"
    rf"(?: (?:against )?(?:its|the|that) {VICTIM})?"
    rf"(?: as an? (?:free|swift|immediate) action)?(?: against (?:its|the|that) {VICTIM})?": lambda it, sheet: weighed(
        "", SLIGHT * (2 if "trip" in it[0] and "charg" not in it.string else 1)
    ),
    r"\b(?:(?:can(?:not|'t)|is unable to) breathe(?:,| and)? )?(?:must hold (?:its|their) breath|risks? suffocat\w+)"
    r"(?: or (?:risk |begin to )?(?:suffocat|drown)\w*)?": _because(SLOW),
    r"\b(?:doesn't|does not) (?:itself )?gain the grappled condition|\bcan maintain (?:its |a )?grapples?\b"
    r"(?![^.]*(?:damage|pin))[^.]*|\bis (?:treated as|considered) \w+ for [\w ]{0,30}(?:checks|maneuvers)[^.]*": (
        _at_most(SLIGHT)
    ),
    r"^(?:(?:[0-9]+[ -]?(?:ft|feet)|dc [0-9]++)\.?,? ?)+$": lambda it, sheet: Gap("", False),  # its brackets
    r"\b(?:the )?(?:[\w']+ ){0,2}dc (?:[\w'-]+ ){0,8}(?:increases|is increased) by \+?[12]\b(?! for| per| each)"
    r"|\bincreases? the (?:save )?dc of [\w' -]{1,40} by \+?[12]\b(?! for| per| each)": _at_most(2 * SLIGHT),
    r"^all targets[\w ]{0,20} must be within [0-9]+ feet of each other\.$"
    r"|\(make an? (?:separate )?attack roll for each \w+\)"
    r"|^OWNER can (?:launch|fire|throw|hurl) (?:only |up to )*[0-9]{2}[\w ]{1,20} "
    r"(?:in any 24-hour period|per day)\.$": (_because(PLACE)),
    r"(?:\bas a standard action,? )?(?:\b(?:OWNER|it) )?\bcan (?:loose|launch|fling|hurl|fire|shake loose|throw) "
    r"(?:a volley of |up to )(?:two|three|four|five|six|[2-8]) (?P<what>[\w -]{1,40}?)"
    r"(?: at up to \w+ targets)?(?: as an? (?:standard action|ranged attack))": _volley,
    r"^any creature (?:attempting|that attempts) to cast a spell within [^.]*\bdc [0-9]+ concentration check[^.]*\.$": (
        _at_most(3 * SLIGHT)
    ),
    r"\b(?:(?:is|are|be) )?(?:pushed|pulled|knocked|blown|moved) (?:back |away )?(?:[0-9d]+(?: x [0-9]+)? feet)"
    r"(?: away| back| closer)?": _because(PLACE),
    r"\b(?:can|may) (?:choose to )?re-?roll\b[^.]*"
    r"|\b(?:select|choose) the (?:exact )?result of (?:one|a single)[^.]*": (_some_luck),
    r"\b(?:OWNER|it|she|he|which) (?:also )?(?:heals|regains|restores|gains|is (?:healed|cured) of)(?: itself"
    r"| herself)?"
    r"(?: of| for)? "
    rf"(?P<points>{AMOUNT}) (?:temporary )?(?:hit points?|points? of damage)"
    r"(?P<each> (?:for|per) (?:every |each )?point"
    rf"[^.]*)?(?: that lasts?[\w ]*)?": _healing,
}


def without_asides(sentence: str, sheet: Sheet) -> tuple[str, list[Gap]]:
    """What is left of it, and how each clause that was struck out is judged. `sentence` is `named`."""
    if trifle := trifle_of_a_hold(sentence, sheet):
        return "~", [trifle]
    gaps, rest = [], sentence
    for words, judge in _ASIDES.items():
        if found := regex(words).search(rest):
            gaps.append(judge(found, sheet))
            rest = found.re.sub("~", rest) if not found.groups() else rest.replace(found[0], "~", 1)
    return rest, gaps
