"""How much the sentences that are left out of a played ability could matter."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.clock import DAY
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.asides import SLIGHT, without_asides
from bloodied.formats.abilities.bearing import is_plain, of_sentence
from bloodied.formats.abilities.bounds import at_most
from bloodied.formats.abilities.clauses import VICTIM, named
from bloodied.formats.abilities.doubts import SENTENCE, limits, only_details
from bloodied.formats.abilities.harms import disables, harms_in, is_endless

# These say that what is played is too much, too little, or for the wrong time.
_AMENDS = re.compile(
    r"\b(?:instead|alternatively|rather|reduces?|but not|until|(?:as|so) long as|continues?|persists?|remains?|lasts?"
    r"|each round|every round|per round|swift|free action|choose|choice|secondary|arcs?|maintain|subsequent"
    r"|hal(?:f|ves)"
    r"|new (?:dc [0-9]+ )?(?:\w+ )?sav)"
)
_SELDOM = re.compile(r"\bcritical(?:ly)? hit|\balready\b|\ba second time\b")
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
    if without_asides(named(sentence, sheet.name), sheet)[1]:
        gaps = of_sentence(ability.name, sentence, sheet)
        if all(gap.share or not gap.decisive for gap in gaps):
            return sum(gap.share for gap in gaps)
    if not is_plain(sentence):
        return 1
    if more and _SELDOM.search(sentence):
        return at_most(sentence, sheet, more, ability.dc)
    if _AMENDS.search(sentence) or limits(sentence):
        return 1
    if not more:  # it may only tell again what is played
        return 0 if set(_FIGURE.findall(sentence)) <= set(_FIGURE.findall(played)) else 1
    return at_most(sentence, sheet, more, ability.dc) * min(ability.targets, 3)
