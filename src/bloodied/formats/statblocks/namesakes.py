"""Finding the description of an ability that a block lists, or that an attack names, in slightly different words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import ENERGIES, Attack
from bloodied.formats.abilities.descriptions.sentences import attacks_named, stem
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.reading import read_rider
from bloodied.formats.abilities.usual import usual
from bloodied.formats.damage import is_rider

_EMPTY = {"of", "the", "or", "aura", "gaze", "attack", "attacks", "touch", "ability", "s"}
_POINTER = re.compile(r"special|see (?:text|below|description)|dc [0-9]+")
_FEARS = {"shaken", "frightened", "panicked", "cowering"}
_ANY_BLOW = re.compile(r"melee|\b(?:damaged|struck|hit) by an? [\w -]{1,30} must")
_WITH_ANY_BLOW = ("burn", "distraction", "energy drain", "bleed", "heat")  # by the universal rules
_HELD = ("grab", "trip", "attach", "pull", "push")  # which the rules describe


def _stems(name: str) -> set[str]:
    words = (SCORES.get(each, each) for each in re.findall(r"\b[a-z]+\b", name) if each not in _EMPTY)
    return {re.sub(r"(?<=\w{3})(?:ation|ating|ion|ing|ous|ness|ed|es|e|s)$", "", each) for each in words}


def namesake(name: str, headings: Collection[str]) -> str:
    """The one heading that has all of this name's words, or that differs from it by a slip of the pen."""
    stems = _stems(name)
    same = [each for each in headings if stems and stems == _stems(each)]
    wider = [each for each in headings if stems and stems < _stems(each)]
    found = same or wider or get_close_matches(name, headings if len(name) > 5 else [], cutoff=0.84)
    return found[0] if len(found) == 1 else ""


def with_described_riders(
    attacks: Iterable[Attack], paragraphs: Mapping[str, str], figured: Collection[str]
) -> tuple[Attack, ...]:
    """Each rider that has no description of its own name takes the name of the one that tells of it.

    Those that are `figured` are listed with brackets, and so need none.
    """
    attacks = tuple(attacks)
    taken = {rider for attack in attacks for rider in attack.riders}
    free = {name: prose for name, prose in paragraphs.items() if name not in taken and is_rider(name)}

    def renamed(rider: str, attack: Attack) -> str:
        settled = rider in (*paragraphs, *figured, *_HELD) or read_rider(rider)
        return rider if settled else _told_by(rider.removeprefix("or "), attack, free) or rider

    return tuple(
        attack._replace(riders=tuple(dict.fromkeys(renamed(rider, attack) for rider in attack.riders)))
        for attack in attacks
    )


def _told_by(rider: str, attack: Attack, paragraphs: Mapping[str, str]) -> str:
    # One that is used by itself, such as a breath, may share a word or a harm with a rider.
    apart = r"\b(?:cone|line|burst|radius|aura|gaze|per day)\b"
    near = {
        name: prose
        for name, prose in paragraphs.items()
        if not usual(name).words.startswith(("aura", "gaze")) and not re.search(apart, prose.partition(". ")[0])
    }
    if rider not in ("poison", "disease") and (name := namesake(rider, near)):
        return name
    of_the_blow = [name for name, prose in near.items() if attacks_named(f"{name} {_opening(prose)}", [attack])]
    if _POINTER.fullmatch(rider):
        found = [name for name in of_the_blow if attacks_named(name, [attack])]
    else:
        found = [name for name in of_the_blow if _tells_of(rider, near[name])]
    return found[0] if len(found) == 1 else ""


def carriers(rider: str, prose: str, attacks: Sequence[Attack], *, only_attack: bool) -> list[Attack]:
    """The attacks that its description names. With `only_attack`, a creature's one melee attack needs no naming."""
    also = [each for each in prose.split(". ")[2:] if re.search(rf"\balso\b.* {re.escape(rider)}\b", each)]
    opening = " ".join(map(_opening, (prose, *also)))
    named = attacks_named(opening, attacks)
    named = named or [each for each in attacks if stem(each.name) == stem(rider) and "dc" in prose]
    melee = [each for each in attacks if each.kind == "melee"]
    any_blow = _ANY_BLOW.search(opening) if prose else rider in _WITH_ANY_BLOW
    return named or melee * bool(any_blow or (only_attack and len({each.name for each in melee}) == 1))


def _opening(prose: str) -> str:
    return " ".join(prose.split(". ")[:2]).replace("bitten", "bite").replace("stung", "sting")


def _tells_of(rider: str, prose: str) -> bool:
    if rider in ENERGIES:
        return bool(re.search(rf"[0-9] (?:points? of )?{rider} damage", prose))
    told = harms_in(prose)
    if rider == "fear":
        return bool(told & _FEARS)
    word = rider.partition(" ")[0]
    named = harms_in(f"{rider} {word}s").difference(re.findall(r"\d+d\d+", rider))
    return bool(named) and named <= told
