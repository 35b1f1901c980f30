"""What a few sentences do to their victim, once it is known when they come."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.descriptions.clauses import named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, plain_part, says_more
from bloodied.formats.abilities.descriptions.prose import described, shown
from bloodied.formats.abilities.descriptions.sentences import Owner, stem
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.reading import phrases_of, written
from bloodied.formats.abilities.special.holding.occasions import HIT, plainly
from bloodied.formats.words import regex

_NAMELESS = "harm"  # a name that says nothing of when it comes
_ALSO = r",? ?(?:\b(?:and|or|but) )?(?:(?:it|they) )?"
_BRINGS = re.compile(
    rf"{_ALSO}(?:(?:is|are|be) )?(?:each )?(?:exposed to|subject(?:ed)? to|affected by(?: 1 dose of)?|suffers from) "
    r"(?:OWNER's|its) ([a-z]+(?: (?!attack|ability|and)[a-z]+)?)(?: and ([a-z]+)(?=[,.]))?(?: attack| ability)?(?=[,.])"
    rf"|{_ALSO}risks? being (poison)ed"
)
_BLOW = (
    r"\b(?:(twice|double) )?(?:(?:its|their|OWNER's) )?(?:normal )?<blow>s? damage(?: \([^()]*\))?"
    r"|\b(?:an amount of )?damage (?:equal to (?:its|OWNER's) <blow>s? damage"
    r"|(as if) OWNER had (?:struck|hit) [\w ]+ with its <blow>(?:e?s)?)"
)
# "Must save to avoid being stung. Each time it is stung, it takes..."
_OR_BE = re.compile(r"(?:or be|to avoid being) (\w+) by [\w ]+\.$")
_FREE_BLOW = re.compile(
    r"\b(?:can |may |to )?makes? (?:an? )?(?:\w+ )?(bite|claw|slam|tentacle|sting) attack"
    r"(?: \(\+([0-9]+)(?: attack| melee)?, ([0-9]+d[0-9]+(?:\+[0-9]+)?)\)| (?:at|with) an? \+([0-9]+) bonus)"
    r"(?: against (?:that|the|a) \w+)?"
)
_WHILE_HELD = r"(?: (?:for )?(?:as long as|while|until)\b[^.,]*\b(?:grappl\w+|hold|held|attached)(?: [a-z]+){0,2})?"
_STIFLED = {
    rf"{_ALSO}(?:cannot|can't) (?:see, )?speak,? or cast spells with verbal components": "no_spells=true",
    rf"{_ALSO}(?:is|are|becomes?|(?:causing the \w+ to )?gains? the) blinded(?: condition)?{_WHILE_HELD}(?=[,.])"
    r"|(?<=cannot )see(?=, speak)": "blinded",
    rf"{_ALSO}(?:is|are|becomes?|gains? the) pinned(?: condition)?(?=[,.]| and)": "pinned",
}
# What goes without saying of one who is held or engulfed
_ROUTINE = re.compile(
    rf"{_ALSO}(?:must hold (?:its|their) breath(?: \(see [^()]*\))?(?:, unless [^.]*head)?|(?:cannot|can't) breathe"
    r"|(?:is|are) in danger of suffocating|risks? suffocation|(?:is|are) trapped within [\w' ]+ no longer pinned)"
)
_PINNED = re.compile(rf"{_ALSO}(?:gains? the pinned condition(?: as normal)?|(?:is|are) pinned)")


class HoldHarm(NamedTuple):
    phrases: list[str]
    brings: list[str]  # the names of its user's other abilities
    left: list[str]  # the sentences that aren't played
    strikes: bool = False  # it has an attack roll of its own, as a rake has


def parts_of(ability: Ability) -> tuple[str, list[str]]:
    """What its brackets play, and the sentences that they only show."""
    return phrases_of(ability), SENTENCE.split(ability.left_out) if ability.left_out else []


def as_shown(sentences: Sequence[str]) -> list[str]:
    return parts_of(shown(_NAMELESS, (), " ".join(sentences)))[1] if sentences else []


def harm_of(
    first: str, later: Sequence[str], owner: Owner, riders: Collection[str], *, held: bool, inside: bool
) -> HoldHarm | None:
    """`first` is named, and has lost its occasion. `riders` are the abilities that it could bring."""

    def plain(sentence: str) -> str:
        return _with_dice(plainly(sentence, lasting=held or inside), owner.attacks)

    first, later = _in_one_step(first, later, owner.name)
    if held and (blow := _FREE_BLOW.search(first)):
        dealt = f"it deals {blow[3]} points of damage" if blow[3] else "it lashes out"
        later = [re.sub(r"^if it hits, ", "", each) for each in later]
        harm = harm_of(first.replace(blow[0], dealt), later, owner, riders, held=held, inside=inside)
        return harm and harm._replace(phrases=[f"1 hit +{blow[2] or blow[4]}", *harm.phrases], strikes=True)
    brings, stifles, first = list[str](), list[str](), plain(first)
    if found := _BRINGS.search(first):
        brings = [each.replace("venom", "poison") for each in found.groups() if each]
        first = first.replace(found[0], "")
    energies = [str(it.damage) + f" {it.energy}" for each in owner.attacks for it in each.extras if it.energy in brings]
    if any(each not in riders for each in brings if not any(each in it for it in energies)):
        return None
    if held or inside:
        first = _ROUTINE.sub("", _PINNED.sub("", first) if inside else first)
    if held and not re.search(r"\bsav(?:e|ing)|\bfor [0-9]", first):
        stifles = [f"{does} while held" for words, does in _STIFLED.items() if regex(words).search(first)]
        first = re.sub("|".join(_STIFLED), "", first)
    phrases, brings = [*energies[:1], *stifles], [each for each in brings if each in riders]
    if (phrases or inside) and not says_more(plain_part(first)):
        return HoldHarm(phrases, brings, as_shown(later))
    originals = {plain(each): each for each in later}
    if not harms_in(" ".join([first, *originals][:3])) and not re.search(
        "[0-9] points? of", " ".join([first, *later[:1]])
    ):
        return None
    told = described(_NAMELESS, " ".join((first, *originals)), likely=HIT, owner=Owner(owner.name))
    played, left = parts_of(told)
    if told.trigger != "hit" or told.course or (told.dc and phrases) or any(it.lower() not in originals for it in left):
        return None
    left = as_shown([originals[each.lower()] for each in left])
    return HoldHarm([played.removeprefix(HIT).lstrip(", "), *phrases], brings, left)


def _with_dice(sentence: str, attacks: Sequence[Attack]) -> str:
    """With the figures of "twice its bite damage"."""
    for blow in attacks:
        found = re.search(_BLOW.replace("<blow>", re.escape(stem(blow.name))), sentence)
        if found and blow.damage != Dice() and not re.search(r"[0-9] (?:points of )?$", sentence[: found.start()]):
            dealt = [(_twice(blow.damage) if found[1] else blow.damage, blow.energy), *blow.extras]
            harms = " and ".join(f"{amount} points of {energy} damage".replace("  ", " ") for amount, energy in dealt)
            poisons = " and is exposed to its poison" * ("poison" in blow.riders and bool(found[2]))
            return sentence.replace(found[0], harms + poisons)
    return sentence


def _twice(roll: Dice) -> Dice:
    return parse_dice(re.sub(r"(?<![d0-9])[0-9]+", lambda number: str(2 * int(number[0])), str(roll)))


def _in_one_step(first: str, later: Sequence[str], name: str) -> tuple[str, Sequence[str]]:
    if (befalls := _OR_BE.search(first)) and later:
        then = re.match(rf"(?:each time )?an? \w+ (?:that )?is {befalls[1]} by [\w ]+?(?:, it)? (?=takes)", later[0])
        if then:
            return f"{first[: befalls.start()]}or {named(later[0][then.end() :], name)}", later[1:]
    return first, later


def amended(ability: Ability, more: Sequence[str] = (), left: Sequence[str] | None = None) -> Ability:
    """With more phrases, and perhaps other sentences left out."""
    played, was_left = parts_of(ability)
    played = (
        re.sub(r"^unharmed inside,? ?|, unharmed inside", "", played)
        if any(each[0].isdigit() for each in more)
        else played
    )
    return written(ability.name, [played, *more], was_left if left is None else left)
