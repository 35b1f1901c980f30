"""What an exact duel leaves out, a step at a time, until the rest fits its budget."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bloodied.combat.contract.game import Game
from bloodied.combat.creature.abilities import usable
from bloodied.core.abilities import Ability
from bloodied.core.clock import ROUND
from bloodied.lab.exact.states import HORIZON
from bloodied.lab.scenario.combatants import LeftOut
from bloodied.lab.scenario.day import Member, Scenario
from bloodied.lab.scenario.purposes import is_buff, is_care


class Cut(NamedTuple):
    scenario: Scenario
    left_out: LeftOut


def _is_slow(ability: Ability) -> bool:
    onset = ability.course and ability.course.onset
    return bool(onset and onset.number.minimum * onset.unit > HORIZON * ROUND)


def _is_more_than_damage(ability: Ability) -> bool:
    return ability.on == "foes" and any(each.kind != "damage" for each in ability.outcomes)


# Those that multiply a creature's states most for the least, first
_CUTS: tuple[Callable[[Ability], bool], ...] = (
    lambda each: is_buff(each) and each.trigger != "running",
    lambda each: bool(each.course),
    lambda each: each.trigger == "running",
    _is_more_than_damage,
    is_care,
    lambda each: bool(each.trigger),
)


def cuts(scenario: Scenario, game: Game) -> Iterator[Cut]:
    """The whole duel, and then ever plainer ones. A disease that can't set in during one is never missed."""
    scenario, left_out = _without(scenario, game, _is_slow).scenario, dict[str, list[str]]()
    yield Cut(scenario, left_out)
    for unwanted in _CUTS:
        scenario, gone = _without(scenario, game, unwanted)
        if gone:
            left_out = {name: left_out.get(name, []) + gone.get(name, []) for name in left_out | gone}
            yield Cut(scenario, left_out)


def _without(scenario: Scenario, game: Game, unwanted: Callable[[Ability], bool]) -> Cut:
    left_out: LeftOut = {}

    def plainer(member: Member) -> Member:
        sheet = member.sheet
        gone = dict.fromkeys(
            each.name for each in (*sheet.abilities, *usable(sheet, game)) if each.trigger and unwanted(each)
        )
        if not gone:
            return member
        left_out.setdefault(sheet.name, []).extend(f"{name}, which is past the budget for exact odds" for name in gone)
        sheet = replace(
            sheet,
            abilities=tuple(each for each in sheet.abilities if each.name not in gone),
            spells=tuple(each for each in sheet.spells if each.name.lower() not in gone),
            cures=tuple((tier, casts) for tier, casts in sheet.cures if f"cure {tier}" not in gone),
        )
        return member._replace(sheet=sheet)

    (fight,) = scenario.fights
    party, foes = (plainer(scenario.party[0]),), (plainer(fight.foes[0]),)
    return Cut(replace(scenario, party=party, fights=(fight._replace(foes=foes),)), left_out)
