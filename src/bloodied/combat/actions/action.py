"""An action, and the one way in which any is carried out."""

from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from bloodied.combat import turn_order, upkeep
from bloodied.combat.creature import printed
from bloodied.combat.creature.abilities import newly_cued, throes
from bloodied.combat.creature.affecting import faint, take_off
from bloodied.combat.creature.costs import spend_resistance
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.gaining import SPLITTING
from bloodied.combat.creature.grips import grip, is_held_by, is_let_go, is_pinned_by, let_go
from bloodied.combat.creature.kinds import is_summoned
from bloodied.combat.creature.status import Demise, Running
from bloodied.combat.delving import ring_timers
from bloodied.combat.scene import Scene


class Target(NamedTuple):
    id: int
    half: bool = False


class Action(Struct, frozen=True, tag=True, omit_defaults=True, kw_only=True):
    """The log keeps these by the names of their classes and fields, so those names are part of the file format."""

    said: tuple[str, ...] = ()  # of its attack rolls, or else its saves: "advantage", "disadvantage", "near", "far"
    resisting: tuple[int, ...] = ()  # those who use legendary resistance against it

    def happen(self, scene: Scene[Any]) -> None:
        raise NotImplementedError


class OnEach(Action, frozen=True):
    """The same for each of several creatures, passing over those for whom it is refused."""

    targets: tuple[int, ...]

    def to(self, creature: Creature, now: Moment) -> Creature:
        raise NotImplementedError

    def happen(self, scene: Scene[Any]) -> None:
        scene.for_each([scene[key].id for key in self.targets], lambda key: scene.change(key, self.to))


def resolve(action: Action, scene: Scene[Any]) -> None:
    """Change `scene.state`, or raise Refused, after which that state is to be thrown away."""
    living = scene.living()
    scene.said, scene.resisting = action.said, action.resisting
    for key in action.resisting:
        scene.change(key, spend_resistance)
    action.happen(scene)
    if scene.system.game.has_advantage:
        upkeep.settle(scene, living)
    ring_timers(scene)
    for was in living:
        if was.sheet.abilities and (creature := scene.state.creatures.get(was.id)):
            _point_out(scene, was, creature)
    _send_back(scene, living)
    if marked := [each.id for each in scene.everyone() if each.status.effects]:
        for key in marked:
            scene.put(faint(scene[key], scene.now))
        _loosen_grips(scene, marked)
    _unprint(scene, living)
    _note_deaths(scene, living)


def _point_out(scene: Scene[Any], was: Creature, creature: Creature) -> None:
    """What its death or its wounds have set off."""
    for ability in throes(creature):  # there is no map to say whom it catches
        line = f"{creature.name} uses {ability.name} on …"
        words = scene.now.game.ability_words(ability)
        scene.chance.caution(creature.name, f"{words} goes off. Say whom it catches: {line}")
    if (splits := creature.status.effects.count(SPLITTING)) > was.status.effects.count(SPLITTING):
        due = f"{splits} blows have split it. For each" if splits > 1 else "it has split. For its other half"
        scene.chance.caution(creature.name, f"{due}, type: {creature.name} splits")
    for ability in newly_cued(was, creature) if creature.health is not was.health else ():
        line = f"{creature.name} uses {ability.name}" + " on …" * (ability.on != "self")
        scene.chance.caution(creature.name, f"its wounds bring on {ability.name}. To apply that: {line}")


def _unprint(scene: Scene[Any], before: list[Creature]) -> None:
    """Whatever has ended a printed buff, its figures go too."""
    for was in before:
        now = scene.state.creatures.get(was.id)
        if now and was.status.effects and not now.health.dead:
            for name in sorted(printed.marked(was) - printed.marked(now)):
                scene.put(printed.take_figures_off(scene[was.id], name, scene.now))


def _note_deaths(scene: Scene[Any], before: list[Creature]) -> None:
    """A span of time has noted its own, each as it came."""
    died = Demise(scene.state.clock, turn=scene.now.turn)
    alive = {each.id for each in before}
    for each in scene.everyone():
        if each.health.dead != bool(each.status.died) and (each.id in alive or not each.health.dead):
            scene.put(each.but(status=each.status.but(died=died if each.health.dead else None)))


def _send_back(scene: Scene[Any], before: list[Creature]) -> None:
    for was in before:
        now = scene.state.creatures.get(was.id)
        if now and is_summoned(was) and (now.stance.out or not is_summoned(now)):
            scene.say(now.name, "goes back where it was summoned from")
            scene.put(now.but(place=None))  # and is worth no XP
            turn_order.leave(scene, [now.id])


def _loosen_grips(scene: Scene[Any], marked: list[int]) -> None:
    def broken(held: Creature, running: Running) -> bool:
        gripper: Creature | None = scene.state.creatures.get(running.holder)
        return bool(running.holder) and (not gripper or is_let_go(held) or gripper.stance.is_incapacitated)

    for key in marked:
        scene.put(take_off(scene[key], partial(broken, scene[key]), scene.now, "ends"))
    holders = {each.holder for key in marked for each in scene[key].status.effects if each.holder}
    for key in dict.fromkeys((*marked, *holders)):
        holds = key in holders and any(is_held_by(scene[other], key) for other in marked)
        scene.put((grip if holds else let_go)(scene[key], scene.now))
        if holds and not any(is_pinned_by(scene[other], key) for other in marked):
            scene.put(take_off(scene[key], lambda each: each.name == "pinning", scene.now, "ends"))
