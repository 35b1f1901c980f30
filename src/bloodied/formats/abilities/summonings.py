"""A summoning of named creatures: which of its choices is taken, and how much it brings."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import OWN_KIND, Ability
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.files import packaged_toml
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import challenge
from bloodied.games import PATHFINDER

ITS_CHOICE = "its choice of "  # starts what is left out of one that has several

_CALLED = re.compile(
    r"\b([1-9][0-9]?(?:d[1-9][0-9]?(?:\+[0-9])?)?) ([a-z' -]+?)(?: of the same type)?(?=,| or | [0-9]| ?[\[(]|\)|$)"
)
_ENDING = re.compile(r"(?:ves?|ies?|us(?:es?)?|ae|e?s|[aefiy])$")


class Rated(NamedTuple):
    cr: str
    type: str


class Summonable(NamedTuple):
    number: Dice
    name: str
    chance: int


def _key(name: str) -> str:
    """The same for one and for many."""
    return _ENDING.sub("", name.replace("-", " "))


@cache
def _ratings() -> dict[str, Rated]:
    table = msgspec.convert(packaged_toml(Path(__file__).with_name("ratings.toml")), dict[str, dict[str, str]])
    full = {
        name: Rated(cr, kind)
        for kind, rows in table.items()
        for cr, names in rows.items()
        for name in names.split(", ")
    }
    short: dict[str, list[Rated]] = {}
    for name, rating in full.items():
        short.setdefault(_key(name.rpartition(" ")[0]), []).append(rating)
    return {key: each[0] for key, each in short.items() if len(each) == 1} | {_key(name): full[name] for name in full}


def rated(name: str) -> Rated | None:
    """None for a creature that the Bestiaries lack."""
    return _ratings().get(_key(name))


def rated_in(name: str, game: Game) -> Rated | None:
    """The other games rate their creatures otherwise."""
    return rated(name) if game is PATHFINDER else None


def strength(number: Dice, chance: int, rating: float, summoners: float) -> float:
    """What comes on average, as a share of its summoner. Experience doubles with each 2 CR, and so does this."""

    def worth(cr: float) -> float:
        return float(2 ** ((cr - 1) / 2)) if cr >= 1 else max(cr, 1 / 8)

    return number.average * chance / 100 * worth(rating) / worth(summoners)


def summoning(spell: str, brackets: str, uses: int, owner: str, rating: float, lasts: str) -> Ability | None:
    """From "level 4, 1 bone devil, 35%". Of several choices it takes the one that brings most."""
    choices = list(_choices(re.sub(r"^(?:level|cl) \w+", "", brackets), owner))
    if not choices or re.search(r"\bany\b", brackets):
        return None

    def brings(choice: Summonable) -> float:
        known = rated(choice.name)
        theirs = rating if choice.name == OWN_KIND else challenge(known.cr, 0) if known else None
        return 0 if theirs is None else strength(choice.number, choice.chance, theirs, rating)

    number, name, chance = max(choices, key=brings)
    phrases = [f"summons {number} {name} for {lasts}", f"{chance}% chance" * (chance < 100), f"{uses or 1}/day"]
    return written(spell, phrases, [ITS_CHOICE + brackets.rstrip(")")] * (len(choices) > 1))


def _choices(words: str, owner: str) -> Iterator[Summonable]:
    own = set(re.findall(r"[a-z]+", owner.lower()))
    for each in _CALLED.finditer(words):
        chance = re.search(r"\b([1-9][0-9]?|100)%", words[each.end() :])
        kin = set(each[2].removesuffix("s").split()) <= own or each[2] in own
        as_it_is = each[1] == "1" or each[2] == "erinyes"
        name = OWN_KIND if kin else each[2] if as_it_is else re.sub("ves$", "f", each[2]).removesuffix("s")
        # In "1d3 bat or bird swarms" the bats are swarms too.
        name += " swarm" * bool(re.match(r" or [a-z]+ swarm", words[each.end() :]))
        yield Summonable(parse_dice(each[1]), name, int(chance[1]) if chance else 100)
