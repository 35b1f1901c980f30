"""Rolling initiative: once or for each round, by each creature or by each side."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.status import Count
from bloodied.combat.scene import Scene
from bloodied.core.chance import Chance, Foreseen
from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Side
from bloodied.core.sway import Sway

SIDES: tuple[Side, ...] = ("party", "foes")
SIDE_DIE = 6


def by_side(scene: Scene[Any]) -> bool:
    return scene.system.initiative == "side"


def roll_for(scene: Scene[Any], creature: Creature) -> int:
    return roll(figures_of(creature), scene.now.dice_of(creature))


def figures_of(creature: Creature) -> tuple[Dice, Sway]:
    game = creature.build.game
    bonus = creature.build.initiative(creature.health)
    return dice(1, game.initiative_die, bonus), game.sway(creature.fighter, "dex_check")


def roll(figures: tuple[Dice, Sway], chance: Chance) -> int:
    die, sway = figures
    return sway.total(die.bonus, "initiative", chance) if any(sway) else chance.total(die, "initiative")


def rank_of(creature: Creature, number: int) -> float:
    """A tie goes to the higher modifier, and then to the lower `number`."""
    return number / 1e6 - creature.sheet.initiative


def foresee(scene: Scene[Any], rollers: Iterable[Creature]) -> None:
    """So that the players can all be asked at once."""
    if scene.system.game.initiative_die == 20 and not by_side(scene):
        party = (each for each in rollers if each.sheet.side == "party")
        scene.chance.foresee(
            [Foreseen(each.name, "initiative", each.build.initiative(each.health), "", each.id) for each in party]
        )


def roll_sides(scene: Scene[Any], given: Mapping[Side, int]) -> tuple[int, ...]:
    """A figure for each of SIDES. A tie is rolled again."""
    scene.chance.speak_of("")
    while True:
        rolls = [given[side] if side in given else _roll_side(scene, side) for side in SIDES]
        if len(set(rolls)) > 1:
            return tuple(rolls)
        scene.say("", "a tie, which is rolled again")
        given = {}


def _roll_side(scene: Scene[Any], side: Side) -> int:
    return scene.chance.total(dice(1, SIDE_DIE), f"initiative for the {side}")


def side_count(rolls: tuple[int, ...], side: Side) -> Count:
    """All of a side share one."""
    return Count(rolls[SIDES.index(side)], SIDES.index(side))


def roll_again(scene: Scene[Any]) -> None:
    """As a round starts. What a creature has put on still ends as its turn comes, wherever that now falls."""
    fight, moved = scene.state.fight, dict[Count | None, Count]()
    if by_side(scene):
        scene.state.fight = replace(fight, sides=(rolls := roll_sides(scene, {})))
        moved = {side_count(fight.sides, side): side_count(rolls, side) for side in SIDES}
    for creature in scene.everyone():
        if not (place := creature.place):
            continue
        if place.count not in moved and not creature.inert:
            moved[place.count] = place.count._replace(initiative=roll_for(scene, creature))
        if count := moved.get(place.count):
            scene.put(creature.but(place=replace(place, initiative=count.initiative, delaying=False, resumes=False)))
    for creature in scene.everyone():
        if any(each.count in moved for each in creature.status.effects):
            effects = tuple(replace(each, count=moved.get(each.count, each.count)) for each in creature.status.effects)
            scene.put(creature.but(status=creature.status.but(effects=effects)))
    if not by_side(scene):
        scene.say("", order_words(scene))


def order_words(scene: Scene[Any]) -> str:
    order = (each for each in scene.state.turn_order() if not each.inert)
    return "order: " + ", ".join(f"{each.name} ({each.place.initiative})" for each in order)
