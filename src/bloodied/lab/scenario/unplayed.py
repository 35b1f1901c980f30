"""What the table runs and the lab does not, mostly in a game with concentration and reactions."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bloodied.combat.creature.creature import Moment
from bloodied.combat.creature.kinds import effect_of
from bloodied.combat.creature.status import Status, Ties
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Sheet
from bloodied.lab.scenario import castings, purposes

KEPT_UP = ("concentrating", "sustaining")
RUNNING_SPELLS = "concentration on a spell that is running already, which lasts its time"


def passed_over(sheet: Sheet, abilities: Sequence[Ability], now: Moment) -> Iterator[tuple[str, bool]]:
    """Each with whether it may decide a fight. A character's spell is one choice of many. A monster's may not be."""
    if not now.game.has_advantage:
        return
    for ability in abilities:
        if castings.is_unplayed(ability, now):
            fights = ability.on == "foes" or ability.cost == "reaction" or bool(ability.legendary)
            yield f"{ability.name}, which the lab never uses", fights and sheet.role != "character"
        elif castings.is_guard(ability):
            yield f"{ability.name} against spells", False
        elif ability.sustained and (ability.uses or purposes.STAYS in ability.kinds):
            yield f"{ability.name} after the round in which it is cast", False
    for ability in sheet.abilities:
        effects = [effect for each in ability.outcomes if (effect := effect_of(each, now))]
        if ability.trigger == "hit" and any(each.name == "charmed" for each in effects):
            yield f"whom the charm of {ability.name} protects", True
    if sheet.legendary_actions and not any(each.legendary for each in abilities):
        yield "its legendary actions", True
    if noted := re.search(r"Not played: ([^.]+)", sheet.notes):
        yield noted[1], False


def untied(status: Status) -> Status:
    """With nothing that hangs on another creature or on a fight that is under way."""
    effects = (each for each in status.effects if each.name not in KEPT_UP)
    loose = (replace(each, ties=Ties(0, False, *each.ties[2:])) for each in effects)
    return status.but(effects=tuple(loose), uncharged=(), legendary=0)


def is_tied(status: Status) -> bool:
    return any(each.name in KEPT_UP or each.ties.maker for each in status.effects)
