"""Who answers a summoning: the creature that it names, or the lab's guess at one that the library lacks."""

from dataclasses import replace
from typing import NamedTuple

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import OWN_KIND, Ability
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.summonings import Rated, rated_in, strength
from bloodied.formats.abilities.weights import challenge
from bloodied.formats.followers import stand_in
from bloodied.library.made_up import plain_monster
from bloodied.library.shelves import find_creature

MINOR = 1 / 3  # of its summoner's strength
HIGHEST = 20  # of the CRs that have typical figures
# A published creature is about as risky as a plain monster that is so many CR higher. For other types it is 1.
FOR_POWERS = {"outsider": 3, "undead": 2, "fey": 2}


class Comer(NamedTuple):
    sheet: Sheet
    guess: str = ""
    made_up: bool = False


def answer_to(ability: Ability, summoner: Sheet, game: Game) -> Comer | None:
    name = ability.outcomes[0].to
    if sheet := summoner if name == OWN_KIND else _found(name, game):
        return Comer(sheet)
    if sheet := _found(stand_in(name, game), game):
        return Comer(sheet, f"a {sheet.name.lower()} stands in for the {name}")
    if known := rated_in(name, game):
        cr = _as_plain(known, summoner)
        sheet = replace(plain_monster(cr, known.type), name=name.title(), cr=known.cr)
        return Comer(sheet, f"the {name} fights as a plain {known.type} of CR {cr}", made_up=True)
    return None


def _as_plain(known: Rated, summoner: Sheet) -> str:
    """The CR of its stand-in, which is raised to no more than double, and never past its summoner's."""
    own = int(challenge(known.cr, 0))
    raised = min(own + FOR_POWERS.get(known.type, 1), 2 * own, int(challenge(summoner.cr, summoner.level)), HIGHEST)
    return str(raised) if raised > own else known.cr


def is_minor(ability: Ability, summoner: Sheet, called: Sheet) -> bool:
    """Whether it brings so little that the lab may be wrong about what comes."""
    ratings = challenge(called.cr, called.level), challenge(summoner.cr, summoner.level)
    return bool(called.cr) and strength(ability.outcomes[0].amount, ability.chance, *ratings) <= MINOR


def _found(name: str, game: Game) -> Sheet | None:
    try:
        return find_creature(name, game) if name else None
    except Refused:
        return None
