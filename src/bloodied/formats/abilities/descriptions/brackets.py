"""An ability that a block tells of twice: in brackets where it is listed, and in a description."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.poisons import SAVERS_TOO
from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.abilities.descriptions.sentences import Owner
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY
from bloodied.formats.abilities.reading import understood

_HOLDS = ("engulf", "constrict", "trample", "rend", "swallow whole")  # whose brackets have rules of their own
_KIND = "Its kind of energy."
_SECOND_KIND = re.compile(rf"plus (?:half )?(?:{ENERGY}|(?:un)?holy|divine|bludgeoning|piercing|slashing)(?: damage)?")
_ANY_ENERGY = re.compile(rf"({AMOUNT}) (?:points of )?energy(?: damage)?")
_EITHER = re.compile(rf"(({AMOUNT}) [a-z ]+?) or (({AMOUNT}) .*)")


def with_its_brackets(
    name: str, prose: str, given: Sequence[str], unread: Sequence[str], likely: str, owner: Owner
) -> tuple[Ability, list[str]]:
    """The ability, and what its brackets have that is neither played nor told of in its description.

    The brackets come first. Where they are only a summary, the description may give more of it.
    """
    if name in _HOLDS:
        rest = ["; ".join(unread)]
        return described(name, prose, given, rest, likely, owner), rest
    given, rest = _sorted_out(given, unread, prose, owner)
    ability = described(name, prose, given, rest, likely, owner)
    if not ability.left_out or not prose:
        return ability, rest
    first, *later = SENTENCE.split(prose)
    frame = [each for each in given if not harms_in(each)]
    if (terse := _as_phrases(name, first)) and frame == given:
        fuller = described(name, " ".join(later), [*terse, *given], rest, likely, owner)
        return fuller if fuller.trigger else ability, rest
    if ability.trigger and frame != given:
        fuller = described(name, prose, frame, rest, likely, owner)
        if _covers(fuller, ability) and len(fuller.left_out) < len(ability.left_out):
            return fuller, rest
    return ability, rest


def _sorted_out(given: Sequence[str], unread: Sequence[str], prose: str, owner: Owner) -> tuple[list[str], list[str]]:
    """The phrases to play, and what is left."""
    phrases, left, notes = list[str](), list[str](), list[str]()
    for clause in given:
        either = _EITHER.fullmatch(clause)
        phrases.append(either[1] if either else clause)
        if either and either[2] == either[4] and re.fullmatch(rf"\S+ {ENERGY}(?: damage)?", either[3]):
            notes.append(_KIND)
        elif either:
            left.append(f"or {either[3]}")
    carried = {rider for each in owner.attacks for rider in each.riders} - {"grab", "trip"}
    for clause in unread:
        brought = clause.removeprefix("plus ")
        if not prose and brought != clause and (brought in carried or (brought == "poison" and owner.poison)):
            phrases.append(f"brings {brought}")
            notes += [SAVERS_TOO.capitalize()] * ("half" in " ".join(given))
        elif not prose and _SECOND_KIND.fullmatch(clause):  # the same dice are of two kinds
            notes.append(_KIND)
        elif dice := _ANY_ENERGY.fullmatch(clause):
            phrases.append(dice[1])
            notes.append(_KIND)
        elif not _is_described(clause, prose, owner):
            left.append(clause)
    return phrases, ["; ".join(left), *dict.fromkeys(notes)]


def _as_phrases(name: str, sentence: str) -> list[str]:
    """A description may open as brackets do: "stunned 1 round, 30 feet, will dc 15 negates"."""
    parts = re.sub(r" \(as (?:per )?the spell\)", "", sentence.rstrip(".")).split(", ")
    whole = len(parts) > 2 and " dc " in sentence and " or " not in sentence
    return parts if whole and all(understood(name, each) for each in parts) else []


def _is_described(clause: str, prose: str, owner: Owner) -> bool:
    """Whether it is only a name for something that the description has a sentence on."""
    words = clause.removeprefix("plus ")
    if not re.fullmatch(r"[a-z]{4,}(?: [a-z]+)?", words) or (words in owner.powers and words != "poison"):
        return False
    return bool(re.search(rf"\b{words.removesuffix('e')}", prose))


def _covers(fuller: Ability, brief: Ability) -> bool:
    """Whether it is the same ability, with all of the other's harms."""
    harms = [{(it.kind, it.amount, it.to, it.save) for it in each.outcomes} for each in (fuller, brief)]
    frames = {(each.trigger, each.dc, each.save, each.recharge, each.uses, each.targets) for each in (fuller, brief)}
    return len(frames) == 1 and harms[0] >= harms[1]
