"""What a creature's body does to one who strikes it from close by, as a fire elemental's does."""

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.reaching import inflict
from bloodied.core.abilities import Ability


def _of(struck: Creature) -> list[Ability]:
    return [each for each in struck.sheet.abilities if each.trigger == "struck"]


def meet_reprisals(attacker: Creature, struck: Creature, now: Moment) -> Creature:
    """After a hit in melee, even one that has killed."""
    for ability in () if "far" in now.said else _of(struck):
        now.say(struck, "{}, on {}", ability.name, attacker.name)
        attacker = inflict(attacker, Delivery(ability, holder=struck.id), now)
        if ability.unplayed:
            now.chance.caution(struck.name, f"this part of {ability.name} is yours to settle: {ability.unplayed}")
    return attacker


def name_reprisals(struck: Creature, now: Moment) -> None:
    """Where the line doesn't say who struck it, or whether that was a touch."""
    for ability in _of(struck):
        line = f"{struck.name} uses {ability.name} on …"
        now.chance.caution(struck.name, f"not applied: {ability.name}. For a touch or a hit from close by: {line}")
