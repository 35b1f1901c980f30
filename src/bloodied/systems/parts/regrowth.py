"""A troll's regeneration, in a game where it is slow to start, never mends a burn, and brings the fallen back."""

from bloodied.combat.contract.blows import Hit
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.layers import Layered

REGROWTH = fields(burnt=0, waited=0, rises_in=0)  # points that won't regenerate, and two counts of rounds
WAIT = 3  # rounds after a wound
RISING = dice(2, 6)


def after_hit(build: Layered, health: Health, hit: Hit, chance: Chance) -> Health:
    if health.dead or not hit.searing:
        return health
    if build.at_zero(health):
        chance.explain("that kind of damage kills it for good")
        return health._replace(dead=True)
    chance.explain("{} of it won't regenerate", hit.searing)
    return health._replace(burnt=min(build.lost(health), health.burnt + hit.searing))


def regrow(build: Layered, health: Health, chance: Chance) -> Health:
    """At the start of its turn."""
    lost = build.lost(health)
    health = health._replace(burnt=min(health.burnt, lost))
    if lost == health.burnt:
        return health._replace(waited=0, rises_in=0)
    if build.at_zero(health):
        rounds = health.rises_in or chance.total(RISING, "rounds until it rises")
        health = health._replace(waited=WAIT, rises_in=rounds - 1)
        if health.rises_in:
            return health
    else:
        health = health._replace(waited=min(WAIT, health.waited + 1), rises_in=0)
        if health.waited < WAIT:
            chance.explain("regeneration starts {} rounds after a wound, and this is round {}", WAIT, health.waited)
            return health
    points = min(build.sheet.regeneration, lost - health.burnt)
    health = build.regenerate(health, points, chance, points)
    return health._replace(waited=0) if build.lost(health) == health.burnt else health
