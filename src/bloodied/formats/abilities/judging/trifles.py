"""What the sentences left out of a played ability commonly say, and that matters little to a party in a short fight."""

import re

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.clauses import THROW, VICTIM
from bloodied.formats.abilities.judging.asides import SLIGHT
from bloodied.formats.abilities.outcomes import SCORE
from bloodied.formats.words import regex

TINY = SLIGHT / 5

_LEAD = r"(?:(?:furthermore|in addition|additionally|however|finally|note that),? )?"
_ANY = r"(?:(?:an?y?|all|other|each|the) )*"
_MONSTERS = (
    r"(?:OWNER(?!'s)|undead|constructs?|plants?|oozes?|vermin|animals?|dragons?|elementals?|outsiders?|fey|aberrations?"
    r"|d[ae]+mons?|devils?|eyeless|mindless|sightless|blind|deaf|nonliving|incorporeal|aquatic|unintelligent)\b"
)
_ODD = (
    r"(?:(?:that|who) (?:is|are) )?(?:immune to [\w -]+?|(?:with|of) the [\w ,]+? (?:sub)?types?"
    r"|(?:that|who) (?:do not|don't|does not|doesn't|cannot|can't|lacks?) (?:need to )?[\w ]+?"
    r"|with(?:out| no) (?:blood|eyes|flesh|an? \w+)[\w ]*?|(?:composed|made) (?:mostly )?of \w+)"
)
_OTHERS = rf"{_ANY}(?:{_MONSTERS}(?:,? (?:(?:and|or) )?{_MONSTERS})*(?: {VICTIM})?|{VICTIM} {_ODD})"
_THEY = (
    r"(?: (?:within|in|caught)\b[^,]*?| \([^)]*\))?"
    r" (?:automatically |also |instead )?(?:are|is|ha(?:ve|s)|takes?|fail)\b"
)
_CURES = (
    r"remove (?:curse|disease|paralysis|blindness|fear)|break enchantment|restoration|stone to flesh|(?:limited )?wish"
    r"|miracle|resurrect\w*|raise dead|neutralize poison|heal (?:check|spell)|regenerate|dispel (?:evil|chaos)"
)
_ITSELF = r"(?:th(?:is|ese|e)|its|OWNER's) (?:[\w-]+ ){0,2}?\w+"
_ON_ITS_SAVE = (
    r"\b(?:gains?|takes?|receives?|grants?|has|suffers?) an? [+-][1-4] (?:\w+ )?(?:bonus|penalty) (?:on|to) "
    rf"(?:th(?:is|e)|its|their) (?:\w+ )?{THROW}(?: against th(?:is|e) \w+| to resist [\w ]+)?"
)
_TO_THE_END = r"[^.;]*"

# Whatever else such a sentence has, it is about this.
_SENTENCES = {
    # Creatures that no character is, and things
    rf"{_OTHERS}{_THEY}(?!.*\b(?:all other|everyone|including OWNER|fast healing|OWNER \w+s)\b).*": TINY,
    rf"{_ANY}(?:\w+s (?:or|and) OWNER|OWNER (?:or|and) \w+s) (?:within|in)\b[^,]* gains? an? \+[12] .*": SLIGHT,
    r"(?!(?:creature|target|victim|human|character)s)\w+s (?:and \w+ )?(?:are|is) immune to [\w ,'-]+": TINY,
    rf"{_ANY}(?:magical )?(?:items|objects|equipment|gear) [\w ]+ (?:slain|killed|destroyed) (?:by|in) .*": TINY,
    rf"{_ANY}(?:unattended|nonmagical|technological|flammable) "
    r"(?:\w+ )?(?:objects?|items?|materials?|fires?)\b.*": TINY,
    # The dead, and what is taken off or put right when the fight is over
    rf"(?:if |when )?{_ANY}(?:\w+ )?{VICTIM} (?:that |who )?(?:is |are )?(?:slain|killed|destroyed|dies)\b"
    r"(?!.*\b(?:rises?|rounds?|explod\w+|within|OWNER (?:heals|gains|regains))\b).*": TINY,
    rf"(?!.*\b(?:must|rounds?|unless)\b)(?=.*\b(?:{_CURES})\b)"
    r".*\b(?:remov|revers|restor|cur|end|negat|resurrect|lift|affected by|return|undo)\w*\b.*": TINY,
    rf"(?:[\w ]+ )?(?:{THROW}|dc)\b[\w ]* to remove\b[\w ]* negative levels?\b.*"
    r"|[\w ]* remove th\w+ negative levels? 24 hours later\b.*": TINY,
    r"(?:any )?(?:hit points|healing)\b.*\b(?:excess of|beyond|above)\b.*|these temporary hit points\b.*": TINY,
    r"any \w+ (?:who|that) gains .*\bluck bonus\b.* is immune\b.*": SLIGHT,  # few of a party have one
    r"(?:after|once|in|within) (?:an?|[0-9d+]+) (?:full )?(?:minute|hour|day|week)s?\b.*": TINY,
    r"(?!.*\b(?:rounds?|turns?|action|if|must)\b)(?=.*\b(?:each|every|per) (?:hour|day|week|24 hours)\b)"
    rf".*\b(?:can|may) (?:attempt|make) (?:a new|another) [\w ]*{THROW}\b.*": TINY,
    # What sort of thing it is, and why its user has it
    rf"(?:this|{_ITSELF}) (?:is|are) an? (?:(?:[\w-]+,?|and) ){{1,4}}effect"
    r"(?:,? and has no effect on \w+ creatures|, but the [\w ]+ is not)?": TINY,
    r"the \w+ effect of th(?:is|e) \w+ is an? [\w -]+ effect(?:, but the [\w ]+ is not)?": TINY,
    r"OWNER (?:can|may) (?:select|choose) (?:which [\w ]+ (?:are|is) affected|to (?:exclude|spare)|not to)"
    r"[\w' ]*": TINY,
    r"OWNER (?:can|may) choose to [\w ]*\bnonlethal damage\b.*|for every 5 by which\b.*\bpushed\b[\w ]*": TINY,
    rf"{_ITSELF} (?:functions at|has a) caster level \w+|the effect's (?:cl|caster level) equals [\w' ]+": TINY,
    r"half (?:of )?th\w+ damage(?: dealt)? is \w+(?: energy| damage)*,? "
    r"(?:and |while |but )?(?:the other )?half\b.*": TINY,
    r"OWNER uses? this ability to\b[^0-9]*|unlike\b.*\b(?:does not|doesn't) heal\b.*": TINY,
    r"OWNER (?:can|may) use (?:this ability|its [\w ]+?) (?:even (?:if|when|while)|while|when it is grappl)"
    r"(?!.*\b(?:attack|action|cast)).*": TINY,
    # A place, or a defence that few characters have
    rf"{_ITSELF} (?:does not|doesn't|cannot|can't) (?:function|work|be used) (?:underwater|in a vacuum)": TINY,
    rf"{_ITSELF} (?:can |also )?affects? (?:even )?(?:{_OTHERS}|{VICTIM} normally immune to \w+)(?: normally)?": TINY,
    rf"{_ITSELF} (?:ignores|bypasses|is not subject to)\b[\w ]* (?:resistance|immunity|hardness)(?: and \w+)?": SLIGHT,
    rf"{_ITSELF} (?:extends|passes|can pass) through\b[\w -]*|{VICTIM} [\w ]+ if they have (?:total )?cover": TINY,
    rf"OWNER can (?:exclude|spare|exempt) [\w ]+ from {_ITSELF}": TINY,
    r"OWNER must (?:consume|eat|drink|feed)\b[^.]* (?:each|every|per) (?:day|week)\b.*": TINY,
    rf"{_ANY}(?:\w+ )?{VICTIM} (?:appears?|seems?|looks?) (?:to be )?dead\b.*": TINY,
    rf"{_ITSELF} (?:cannot|can't) reduce [\w' ]*(?:strength|dexterity|intelligence|wisdom|charisma)\b[\w ]* 1": SLIGHT,
    r"(?!.*\b(?:hit points?|wounds?|healing)\b).*\b(?:neutralize poison|remove (?:disease|curse))\b[\w ]*"
    r" caster level check[\w ]*": TINY,
    rf"(?:if )?{_ANY}(?:\w+ )?{VICTIM} (?:(?!must|takes?|is |are )[\w'-]+,? )*{_ON_ITS_SAVE}": SLIGHT,
    # What a party has no cause to do
    rf"{_ANY}{VICTIM} (?:that|who) (?:physically )?(?:drinks?|eats?|ingests?|consumes?|swallows?|tastes?"
    r"|touch(?:es)? an? (?:creature|target|victim))\b.*": SLIGHT,
    # What takes longer than most fights to build up
    rf"(?:if |once )?{_ANY}{VICTIM} (?:that |who )?fails (?:[4-9]|four|five)\b.*": SLIGHT,
}
# And these are struck out, so that the rest of their sentence can be weighed.
_CLAUSES = {
    rf"{_ON_ITS_SAVE}(?=$|[.,;])": SLIGHT,
    r"\b(?:(?:is|are|be) (?:also )?)?(?:knocked prone and )?(?:pushed|pulled|blown|knocked (?=back))"
    r"(?: back| away| directly| up to| an additional)* [0-9][0-9dx ]* feet(?: away| back)?"
    r"(?: as (?:if|though) bull rushed)?": SLIGHT,
    rf"\b(?:the )?durations? (?:from|of) [\w ]+ (?:stacks?|(?:is|are) cumulative)\b"
    rf"|\b(?:additional|multiple|subsequent|further) [\w ]+ (?:increase|extend)s? the duration{_TO_THE_END}": SLIGHT,
    rf"\b(?:multiple|subsequent|additional) [\w ]+ (?:do not|don't) (?:increase|stack|cause){_TO_THE_END}"
    rf"|\b(?:doesn't|does not|cannot|can't) (?:cause|make)\b[^.;]*\bfrightened\b{_TO_THE_END}": TINY,
    rf"\b(?:can be defeated|is reduced) by damage reduction{_TO_THE_END}"
    r"|\bbypasses (?:all (?:forms of )?)?damage reduction"
    rf"|\b(?:is|are) not (?:reduced or )?negated by \w+ resistance{_TO_THE_END}": TINY,
    rf"\b(?:immediately )?(?:ends|(?:is|are) no longer \w+) if OWNER moves{_TO_THE_END}": SLIGHT,
    rf"\b(?:making speech impossible|(?:cannot|can't|is unable to) speak)\b"
    rf"|\bmust (?:\w+ ){{1,3}}concentration checks?\b{_TO_THE_END}": 2 * SLIGHT,
    r"\b(?:also )?extinguishes\b[^.;,]*\b(?:fires|flames)\b": TINY,
    r"\b(?:memor(?:y|ies)\b[\w ]* (?:is|are) erased|(?:cannot|can't) (?:sleep|remember)\b)[^.;]*": TINY,
    rf"\bOWNER must (?:take|spend|use) an? (?:swift|free) action to maintain{_TO_THE_END}"
    r"|\b(?:OWNER|it) can maintain [\w ]+ as an? (?:swift|free) action": SLIGHT,
}
# Of an aura, which those who fight its owner never leave
_LEAVING = re.compile(r"\b(?:(?:re-?)?enter(?:s|ing)? (?:it )?again|re-?enter\w*|leav(?:es?|ing)|exit(?:s|ing)?)\b")
_AT_ZERO = re.compile(rf"\b(?:reduced to (?:0 {SCORE}|{SCORE} 0)|{SCORE}(?: score)? (?:is reduced|drops|falls) to 0)")


def as_a_trifle(sentence: str, more: set[str], ability: Ability) -> float | None:
    """Its share, if the whole of it is one. `sentence` is `named`, and `more` are its harms that aren't played."""
    words = sentence.rstrip(".")
    if ability.trigger == "aura" and not more - {"recovery"} and _LEAVING.search(words) and "unless" not in words:
        return TINY
    if _AT_ZERO.search(words.partition(",")[0]) and "death" not in more and not re.search("stone|petrif", words):
        return SLIGHT  # its victim is out of the fight by then
    return next((share for form, share in _SENTENCES.items() if regex(f"{_LEAD}(?:{form})").fullmatch(words)), None)


def without_trifles(sentence: str) -> tuple[str, float]:
    """What is left of it, and the share of the clauses that were struck out."""
    total = 0.0
    for form, share in _CLAUSES.items():
        sentence, found = regex(form).subn("~", sentence)
        total += share * bool(found)
    return sentence, total
