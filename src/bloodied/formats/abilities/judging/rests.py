"""How much the sentences that are left out of a played ability could matter."""

import re

from bloodied.core.abilities import LEFT_OUT, Ability
from bloodied.core.clock import DAY
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM, named, parse
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, limits, only_details, says_more
from bloodied.formats.abilities.descriptions.poisons import ONE_DOSE, SAVERS_TOO
from bloodied.formats.abilities.harms import DETAILS, MILD, disables, harms_in, is_endless
from bloodied.formats.abilities.judging.asides import AFTERWARDS, SLIGHT, without_asides
from bloodied.formats.abilities.judging.bearing import of_power
from bloodied.formats.abilities.judging.dangers import is_dangerous
from bloodied.formats.abilities.judging.hold_trifles import trifle_of_a_hold
from bloodied.formats.abilities.judging.mentions import without_mentions
from bloodied.formats.abilities.judging.occasions import QUICK, is_rare, is_wide
from bloodied.formats.abilities.judging.stakes import on_one_victim, stake, victims_a_round
from bloodied.formats.abilities.judging.trifles import as_a_trifle, without_trifles
from bloodied.formats.abilities.weights import ROUNDS, fails

# These say that what is played is too much, too little, or for the wrong time.
_AMENDS = re.compile(
    r"\b(?:instead|alternatively|rather|reduces?|but not|until|(?:as|so) long as|continues?|persists?|remains?|lasts?"
    r"|each round|every round|per round|swift|(?:free|move) action|choose|choice|secondary|arcs?|maintain|subsequent"
    r"|hal(?:f|ves)"
    r"|new (?:dc [0-9]+ )?(?:\w+ )?sav)"
)
_SLIGHT = re.compile(
    r"\b(?:obscuring mist|fog cloud|light sources|(?:can|may) (?:also )?be (?:sundered|severed|removed|cured)"
    r"|half of (?:which|this damage) is|remove curse|break enchantment|golems|ignites?|set fire to"
    r"|reduced to (?:0 \w+|\w+ 0))\b"
)
_ESCAPE = re.compile(
    r"\bcan (?:escape|break free|free itself)\b|\bescape artist\b|\b(?:strength|heal) check\b|\bwash\w*|\bimmers\w+"
    r"|\bnew (?:\w+ )?sav\w+ as a full-round action|\bdropping and rolling|^multiple\b.*\b(?:not|n't)\b"
    r"|\b(?:not|n't) (?:stack|cause [\w ]+ to become frightened)|\bmore than one instance"
)
# A condition that lasts longer for coming twice, a save that is harder for a few, or a cure after the fight
_LITTLE = re.compile(
    r"^(?:(?:this|the) (?:duration|effects?)|rounds of|multiple)\b[^.]*\bstacks?\b"
    rf"|^(?:if |an? {VICTIM} (?:with|whose|that|who) )[^.]* (?:gains|takes|receives) an? [+-][1-4] (?:\w+ )?(?:bonus"
    r"|penalty) on (?:this|the|its|saves against this)\b"
    rf"|^(?:\w+ )?{VICTIM} (?:that are )?immune to \w+ are (?:also )?immune|\bcan choose not to\b|^unlike\b"
    r"|\b(?:ends when|as long as|until) (?:the|this) \w+ damage\b[\w ]*\b(?:is healed|lasts)\.$"
    r"|\bcan (?:only )?be restored (?:only )?(?:by|with)\b"
)
_SAFE_AFTER = re.compile(
    r"\b(?:immune to|(?:cannot|can't) be affected)\b[^.]* for (?:24 hours|1 (?:minute|hour|day))\.$"
)
_UNARMED = re.compile(
    rf"(?:an?y? )?{VICTIM} (?:that (?:successfully )?(?:grapples|swallows|bites)|grappling OWNER|"
    r"(?:attacking|that \w+) OWNER with (?:an? )?(?:unarmed"
    r"|natural))"
)
_WHILE_IT_HOLDS = re.compile(rf"^(?:as long as|while) (?:an?|the) {VICTIM} is [\w ]+ by (?:this|the) \w+, ")
_ONE_MORE = re.compile(r"\b(?:must (?:also|then)|also must|(?:also|then) (?:takes?|deals?))\b")
_FEARS = {"frightened", "panicked"}  # which it is said not to cause
_FIGURE = re.compile(r"\b[0-9]+(?:d[0-9]+)?\b(?![ -](?:f[eo]|ft))")


# How the victim may get out of it sooner, or be safe from it afterwards
_RELIEF = re.compile(
    r"\bimmune to\b[^.]* for (?:the next )?(?:24 hours|1 \w+)|\bbe affected\b[^.]* for (?:24 hours|1 \w+)"
    r"|\bcan (?:be )?(?:escape|break free|cut|end|remove|negate|extinguish)|\ballowing a new\b|\bnegates the effect"
    r"|\bcan (?:only )?be affected\b[^.]* once (?:per|each|a) round"
)
_STRONGER = re.compile(
    r"\b(?:twice|doubl\w+|tripl\w+|both|alternatively|choose|choice|arcs?|secondary|permanent\w*|stacks?|increas\w+"
    r"|additional|each round|every round|per round|move action|until|(?:as|so) long as|persists?|continues?|remains?)\b"
)
_LINGERS = re.compile(
    r"\b(?:cloud|fog|mist|smoke|steam|gas|fumes|area)\b[^.]*\b(?:persists?|lingers?|lasts?|hangs|remains)\b[^.]*\bround"
    r"|\b(?:remains?|stays?) (?:with)?in the (?:cloud|fog|smoke|gas)\b[^.]*\bcontinue to save"
)
_AN_END = re.compile(r"\bhow long\b|\b(?:rounds?|minutes?|until|as long as|while|new (?:\w+ ){0,3}sav|ends)\b")
_AS_IT_LOOKS = re.compile(rf"(?:while|when) \w+(?: in this way)?, (?:the|an?) {VICTIM}'s (?:skin|eyes|body|flesh) \w+")
_RECURS = re.compile(r"\b(?:(?:each|every|per|any) round|(?:start|end) of (?:each of )?its turn)")
_ITS_USE = re.compile(r"^(?:when(?:ever)?|once|each time|after) OWNER (?:uses|activates) (?:this ability|its \w+), ")
_REPLACES = re.compile(r"\b(?:instead|alternatively|rather|reduces?|but not|choose|choice|only|unless|or else)\b")
_STILL_RULES = re.compile(
    r"[0-9]|\b(?:must|takes?|deals?|gains?|loses?|becomes?|can|cannot|can't|affected|as (?:if|per|though)|spells?)\b"
)
_HALF_ON_A_SAVE = re.compile(r"\bsucce\w+ .*\b(?:half damage|halves (?:this|the) (?:\w+ )?damage)")
_GOES_WITH = {"hit": "on a hit", "action": "an action", "death": "as it dies", "grab": "with a grab"}
_DIES = re.compile(r"^(?:when|as soon as|if)\b[^.]*\b(?:0 or fewer|killed|slain|destroyed|dies|explodes)\b[\w ]*, ")


def share_of_rest(ability: Ability, rest: str, sheet: Sheet) -> float:
    """Of one side's damage. It is 1 where there is no telling."""
    if not ability.outcomes or not rest.rstrip(")").endswith(".") or rest.endswith("..."):
        return 1
    endless = any(is_endless(each) and each.to != "petrified" for each in ability.outcomes)
    if endless and _AN_END.search(rest):
        return 1
    if ability.course and ability.course.every >= DAY and not re.search(r"round|immediately|stench", rest):
        return SLIGHT
    played = ability.text.lower().replace(rest, "")
    return sum(_share(sentence, ability, played, sheet) for sentence in SENTENCE.split(rest))


def _share(sentence: str, ability: Ability, played: str, sheet: Sheet) -> float:
    more = harms_in(sentence) - harms_in(played)
    if _HALF_ON_A_SAVE.search(sentence) and not any(each.save == "halves" for each in ability.outcomes):
        return 1
    if _ONE_MORE.search(sentence) and harms_in(sentence) & harms_in(played) - MILD - DETAILS:
        return 1  # the same dice or condition once more, and not a retelling
    if only_details(sentence):
        return 0
    if trifle := trifle_of_a_hold(named(sentence, sheet.name), sheet):
        return trifle.share
    if sentence == ONE_DOSE:
        return max(0, stake(ability, sheet) - on_one_victim(ability, sheet) / ROUNDS)
    if sentence == SAVERS_TOO:
        poison = sum(on_one_victim(each, sheet) for each in sheet.abilities if each.name in ability.riders)
        return poison * victims_a_round(ability, sheet) * (1 - fails(ability.dc, sheet))
    if (share := as_a_trifle(named(sentence, sheet.name), more, ability)) is not None:
        return share
    if ability.targets > 1 and not more - MILD - DETAILS and _LINGERS.search(sentence) and "solid" not in sentence:
        return 2 * SLIGHT  # its victims walk out
    if (share := _as_it_recurs(named(sentence, sheet.name), more, ability, sheet)) is not None:
        return share
    if ability.trigger == "hit" and re.search(r"\b[0-9] times per day\b", sentence) and ability.uses > ROUNDS:
        return SLIGHT
    if ability.trigger == "hit" and re.search(r"\b(?:cone|line|spread|cloud|radius|per day)\b", sentence):
        return 1
    if _SLIGHT.search(sentence) and not any(harm[0].isdigit() or harm == "death" for harm in more):
        return SLIGHT
    if _ESCAPE.search(sentence) and not any(map(disables, ability.outcomes)) and not more - _FEARS - {"recovery"}:
        return SLIGHT
    if _LITTLE.search(sentence := named(sentence, sheet.name)) and not more - {"recovery"}:
        return SLIGHT
    met_once = ability.uses == 1 or (ability.trigger == "aura" and not ability.once_a_turn)
    if met_once and not more and _SAFE_AFTER.search(sentence):
        return 0
    if _UNARMED.match(sentence) and not re.search(r"\bweapons?\b(?<!natural weapon)(?<!natural weapons)", sentence):
        return 2 * SLIGHT
    sentence = _WHILE_IT_HOLDS.sub("", sentence) if more else sentence
    if (colour := _AS_IT_LOOKS.match(sentence)) and not more and not says_more(sentence[colour.end() :]):
        return 0
    sentence, trifles = without_trifles(_ITS_USE.sub("", sentence))
    more &= harms_in(without_mentions(sentence) if trifles else sentence)
    if trifles and not more and not _STILL_RULES.search(without_mentions(_beyond(sentence, ability))):
        return trifles
    readings = {sentence, _beyond(sentence, ability)}
    return trifles + min(_weighed(sentence, words, more, ability, sheet) for words in readings)


def _weighed(whole: str, sentence: str, more: set[str], ability: Ability, sheet: Sheet) -> float:
    """`sentence` is as much of the `whole` as has to be weighed, and `more` its harms that aren't played."""
    fresh = not more and set(_FIGURE.findall(sentence)) - set(_FIGURE.findall(_played(ability)))
    amends = bool(_AMENDS.search(sentence) or limits(sentence.replace("~", "~ ~")) or fresh)
    if more - DETAILS and not harms_in(whole) - more - DETAILS:  # its limits and times are those of its own harm
        amends = bool(_REPLACES.search(sentence))
    gaps = of_power(ability.name, [sentence], sheet, played=ability)
    if any(gap.decisive and not gap.share for gap in gaps):
        return 1
    share = sum(gap.share for gap in gaps) * (1 if is_rare(whole) or is_wide(whole) else min(ability.targets, 3))
    aside = (more <= MILD and without_asides(sentence, sheet)[1]) or any(gap.why == AFTERWARDS for gap in gaps)
    if not amends or aside or (is_rare(sentence) and (more or "instead" in sentence)):
        return share
    # Whatever it changes, it can't be further off than the whole of what is played.
    if all(each.kind == "effect" and each.to in MILD for each in ability.outcomes):
        return share + SLIGHT
    if _STRONGER.search(sentence):
        return 1
    if _RELIEF.search(whole) and not more - {"recovery"}:
        return share + stake(ability, sheet) / 2
    # A sentence that has the harm itself may be the one that says when it comes, and that may be with no action.
    occasion = ability.trigger == "action" and harms_in(whole) - more
    return 1 if fresh or occasion or QUICK.search(sentence) else share + stake(ability, sheet)


def _as_it_recurs(sentence: str, more: set[str], ability: Ability, sheet: Sheet) -> float | None:
    """Dice that are played once, and that it says come again each round, come twice more in a fight."""
    parsed = parse(sentence)
    dice = tuple(each for each in ability.outcomes if each.kind in ("damage", "ability-damage", "ability-drain"))
    told = [each for each in parsed.said("HARM") if each[0].isdigit()]
    if not _RECURS.search(sentence) or more - DETAILS or len(told) != 1 or told[0] not in _played(ability):
        return None
    if (
        not dice
        or parsed.said("WHEN")
        or "first" in sentence
        or is_dangerous(re.sub(r"\b(?:must|takes?|deal\w*)\b", "", parsed.rest))
    ):
        return None
    sooner = stake(ability, sheet) / 2 if "recovery" in more else 0
    return (ROUNDS - 1) * stake(ability._replace(outcomes=dice), sheet) + sooner


def _played(ability: Ability) -> str:
    return LEFT_OUT.split(ability.text.lower())[0]


def _beyond(sentence: str, ability: Ability) -> str:
    """Without the clauses that only tell again what is played."""
    played, parsed = _played(ability), parse(sentence)
    if parsed.said("PASS", "LATER", "EACH"):
        return sentence
    if ability.trigger == "death" and ability.targets > 1:
        sentence = re.sub(r" when (?:it|OWNER) (?:explodes|dies)(?: in this manner)?", "", _DIES.sub("~, ", sentence))
    for clause in parsed.clauses:
        says = clause.says
        again = {
            "HARM": says in played or (says[:1].isdigit() and harms_in(says) <= harms_in(played) and "d" in says[:3]),
            "SAVE": bool(ability.dc) and set(re.findall("[0-9]+", says)) <= {str(ability.dc)},
            "WHEN": says == _GOES_WITH.get(ability.trigger),
            "TOUCH": bool(ability.touch),
            "AREA": ability.targets > 1,
            "HALF": any(each.save == "halves" for each in ability.outcomes),
            **dict.fromkeys(("TIME", "OFTEN"), bool(says) and says in played),
            **dict.fromkeys(("FEET", "FAIL"), True),
        }
        if clause.kind == "SAVE" and says[:3] in ("for", "ref", "wil") and not ability.save.startswith(says[:3]):
            return sentence  # a second save, of which nothing is played
        if again.get(clause.kind) and clause.words.islower() | clause.words[:1].isdigit():
            sentence = sentence.replace(clause.words, "~", 1)
    return re.sub(
        r"\bdeal(?:s|ing)? \w+ damage(?=,)|\bmust (?:succeed (?:at|on)|make|attempt) an? (?:successful )?(?=~)",
        "",
        sentence,
    )
