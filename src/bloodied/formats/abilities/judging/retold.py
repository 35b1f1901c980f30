"""A description that tells again of an attack which the block has printed: a ray, a spit or a volley of spines."""

import re
from collections.abc import Sequence

from bloodied.core.sheet import Attack, Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.weights import a_round, damage

_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_VOLLEY = re.compile(
    r"\b(?:can|may) (?:also )?(?:fire|launch|throw|fling|hurl|spit|shoot|loose|make|attack with) (?:a volley of )?"
    rf"(?:up to )?({'|'.join(_COUNTS)}|[2-8])\b(?: separate)?(?: [\w-]+(?= attacks))?(?: attacks)?"
    r"(?:(?<=attacks) [\w ]+ full-attack action)?"
)
_HOW = re.compile(
    r"\b(?:can|may) (?:also )?(?:fire|launch|throw|fling|hurl|spit|spew|shoot|emit|spray|create and throw)\b"
    r"|\(with a separate attack roll for each \w+\)|\bwith no range penalty|\bflinging (?=two|three|four)"
    r"|\bdeal(?:s|ing) (?:an amount of )?damage (?:equal to|as)(?: a thrown weapon)?|\(as (?:noted|indicated) above\)"
    r"|,? and possibly poisoning the target|^this \w+ can also heal undead creatures"
    r"|\b(?:as|using) an? (?:standard|full-? ?round) action|\bwhen (?:it|OWNER) makes a full attack,"
    r"|\b(?:(?:must |can )?make |as |with )?(?:an?|this) (?:successful )?(?:ranged(?: touch)?|(?:melee )?touch) attack"
    rf"|\bif (?:it|OWNER|th(?:e|is) attack|an? [\w ]{{1,20}}) (?:successfully )?hits\b|\b(?:an?|the|any) {VICTIM}"
    rf"(?: (?:hit|struck|damaged)\b)?|^{VICTIM} (?:hit|struck)\b|\bwithin [0-9]+ feet|\bon a (?:successful )?hit"
)
_ITS_POISON = re.compile(
    r"(?<=spit )(?:its )?(?:venom|poison)|\bmust (?:make|succeed at) (?:an? )?(?:successful )?saves? "
    r"(?:\(see above\) to avoid the effect|against OWNER's poison)"
)
_CARRIES = (
    r"\b(?:affects the target with|(?:(?:is|are) (?:also )?)?(?:exposed|subject(?:ed)?) to|exposing the \w+ to"
    r"|(?:possibly )?causes?|applies a single dose of)(?: OWNER's| its| the [\w' ]+?'s)? (?:{})(?: ability)?"
)


def attacks_meant(name: str, sheet: Sheet) -> list[Attack]:
    """Those that an ability of this name describes."""
    own = stem(name)
    return [each for each in sheet.attacks if stem(each.name) in name or re.search(rf"\b{re.escape(own)}", each.name)]


def beyond_the_attack(sentence: str, attacks: Sequence[Attack], sheet: Sheet) -> str:
    """Without how the attack is made, how many there are, and the riders that its line names. `sentence` is `named`."""

    def volley(found: re.Match[str]) -> str:
        told = _COUNTS.get(found[1]) or int(found[1])
        printed = any(each.number * max(1, len(each.bonuses)) >= told for each in attacks)
        feeble = all(each.kind != "melee" and not each.riders for each in attacks) and all(
            told * damage([each._replace(number=1)], sheet) <= a_round(sheet) for each in attacks
        )
        return "~" if printed or feeble else found[0]

    if riders := "|".join(re.escape(rider) for each in attacks for rider in each.riders):
        sentence = re.sub(_CARRIES.format(riders), "~", sentence)
    if any("poison" in each.riders for each in attacks):
        sentence = _ITS_POISON.sub("~", sentence)
    sentence = _VOLLEY.sub(volley, sentence)
    apart = all(each.kind != "melee" or each.touch for each in attacks)  # it is no part of a full attack
    return _HOW.sub("~", sentence) if apart and not _VOLLEY.search(sentence) else sentence
