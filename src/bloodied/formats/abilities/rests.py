"""How much the sentences that are left out of a played ability could matter."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.clock import DAY
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.asides import AFTERWARDS, SLIGHT, without_asides
from bloodied.formats.abilities.bearing import of_power
from bloodied.formats.abilities.clauses import VICTIM, named
from bloodied.formats.abilities.doubts import SENTENCE, limits, only_details
from bloodied.formats.abilities.harms import DETAILS, MILD, disables, harms_in, is_endless
from bloodied.formats.abilities.occasions import is_rare, is_wide

# These say that what is played is too much, too little, or for the wrong time.
_AMENDS = re.compile(
    r"\b(?:instead|alternatively|rather|reduces?|but not|until|(?:as|so) long as|continues?|persists?|remains?|lasts?"
    r"|each round|every round|per round|swift|free action|choose|choice|secondary|arcs?|maintain|subsequent"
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
# It spares, or does something else to, creatures that no character is.
_OTHERS = re.compile(
    rf"^(?:(?:an?y?|all|other) )?(?:(?:OWNER|undead|constructs?|plants?|oozes?|eyeless|mindless|sightless)\b(?!'s)"
    rf"(?: {VICTIM}| or \w+)? (?:within|in|caught|are|have)\b|\w+ or OWNER within"
    rf"|{VICTIM} (?:that (?:are|is) )?(?:immune to \w+|that (?:do not|don't|does not) (?:need to )?\w+"
    r"|with(?:out)? (?:the \w+ subtype|blood|eyes|flesh)) (?:are|is) (?:immune|unaffected))(?![^.]*\bhealed\b.*OWNER)"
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
    rf"(?:an?y? )?{VICTIM} (?:that (?:grapples|swallows|bites)|(?:attacking|that \w+) OWNER with (?:an? )?(?:unarmed"
    r"|natural))"
)
_WHILE_IT_HOLDS = re.compile(rf"^(?:as long as|while) (?:an?|the) {VICTIM} is [\w ]+ by (?:this|the) \w+, ")
_ONE_MORE = re.compile(r"\b(?:must (?:also|then)|also must|(?:also|then) (?:takes?|deals?))\b")
_FEARS = {"frightened", "panicked"}  # which it is said not to cause
_FIGURE = re.compile(r"\b[0-9]+(?:d[0-9]+)?\b(?![ -](?:f[eo]|ft))")


def share_of_rest(ability: Ability, rest: str, sheet: Sheet) -> float:
    """Of one side's damage. It is 1 where there is no telling."""
    if not ability.outcomes or not rest.rstrip(")").endswith(".") or rest.endswith("..."):
        return 1
    if any(is_endless(each) and each.to != "petrified" for each in ability.outcomes):
        return 1
    if ability.course and ability.course.every >= DAY and not re.search(r"round|immediately|stench", rest):
        return SLIGHT
    played = ability.text.lower().replace(rest, "")
    return sum(_share(sentence, ability, played, sheet) for sentence in SENTENCE.split(rest))


def _share(sentence: str, ability: Ability, played: str, sheet: Sheet) -> float:
    more = harms_in(sentence) - harms_in(played)
    if _ONE_MORE.search(sentence) and harms_in(sentence) & harms_in(played) - MILD - DETAILS:
        return 1  # the same dice or condition once more, and not a retelling
    if only_details(sentence):
        return 0
    if ability.trigger == "hit" and re.search(r"\b(?:cone|line|spread|cloud|radius|per day)\b", sentence):
        return 1
    if _SLIGHT.search(sentence) and not any(harm[0].isdigit() or harm == "death" for harm in more):
        return SLIGHT
    if _ESCAPE.search(sentence) and not any(map(disables, ability.outcomes)) and not more - _FEARS - {"recovery"}:
        return SLIGHT
    if _OTHERS.match(named(sentence, sheet.name)) and not re.search("[0-9]d[0-9]", sentence):
        return SLIGHT
    if _LITTLE.search(sentence := named(sentence, sheet.name)) and not more - {"recovery"}:
        return SLIGHT
    met_once = ability.uses == 1 or (ability.trigger == "aura" and not ability.once_a_turn)
    if met_once and not more and _SAFE_AFTER.search(sentence):
        return 0
    if _UNARMED.match(sentence) and not re.search(r"\bweapons?\b(?<!natural weapon)(?<!natural weapons)", sentence):
        return 2 * SLIGHT
    sentence = _WHILE_IT_HOLDS.sub("", sentence) if more else sentence
    amends = _AMENDS.search(sentence) or limits(sentence)
    amends = amends or not (more or set(_FIGURE.findall(sentence)) <= set(_FIGURE.findall(played)))
    gaps = of_power(ability.name, [sentence], sheet, played=ability)
    if any(gap.decisive and not gap.share for gap in gaps):
        return 1
    share = sum(gap.share for gap in gaps) * (1 if is_rare(sentence) or is_wide(sentence) else min(ability.targets, 3))
    aside = (more <= MILD and without_asides(sentence, sheet)[1]) or any(gap.why == AFTERWARDS for gap in gaps)
    if not amends or aside or (is_rare(sentence) and (more or "instead" in sentence)):
        return share
    # Whatever it changes, it can't be further off than the whole of what is played.
    return share + SLIGHT if all(each.kind == "effect" and each.to in MILD for each in ability.outcomes) else 1
