"""What is seen to after each action, in a game with concentration: who keeps what up, and who gets up."""

from typing import Any

from msgspec.structs import replace

from bloodied.combat.creature import living
from bloodied.combat.creature.affecting import put_on, take_off
from bloodied.combat.creature.attacking import SNEAKED
from bloodied.combat.creature.concentration import CONCENTRATING, can_concentrate, focus_of, stop_concentrating
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import Running, Ties, added, tallied
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Modifier
from bloodied.core.errors import Refused


def end_turns(scene: Scene[Any]) -> None:
    """Of the creature, or the side, whose turn it is."""
    fight = scene.state.fight
    for creature in scene.state.turn_order():
        if creature.id == fight.turn or (creature.sheet.side == fight.side and not creature.place.surprised):
            scene.change(creature.id, living.end_turn)
    if scene.system.game.has_advantage:
        for each in scene.everyone():  # a sneak attack is once in anyone's turn
            if used := tallied(each.status.landed, SNEAKED):
                scene.put(each.but(status=each.status.but(landed=added(each.status.landed, SNEAKED, -used))))
        end_links(scene)


def make_way(scene: Scene[Any], key: int, spell: str) -> None:
    """For a new spell that needs concentration."""
    if not can_concentrate(scene[key]):
        raise Refused(f"{scene[key].name} is incapacitated, and can't concentrate.")
    scene.put(stop_concentrating(scene[key], scene.now, f"{spell} needs it"))
    end_links(scene)


def keep_up(scene: Scene[Any], key: int, spell: str, seconds: int, *, slot: int | None = None) -> None:
    """With no `slot` to use it again from, it is over once nobody is under it."""
    if not can_concentrate(scene[key]) or (slot is None and not _is_felt(scene, key)):
        return
    figures = () if slot is None else (Modifier("slot", slot),)
    effect, ties = replace(scene.now.catalogue[CONCENTRATING], modifiers=figures), Ties(key * (slot is None))
    scene.put(put_on(scene[key], effect, seconds, scene.now, cause=spell, ties=ties))


def _is_felt(scene: Scene[Any], maker: int) -> bool:
    return any(it.ties.linked and it.ties.maker == maker for each in scene.living() for it in each.status.effects)


def end_links(scene: Scene[Any]) -> None:
    now = scene.now
    for caster in scene.everyone():
        if not (focus := focus_of(caster)):
            continue
        if not can_concentrate(caster):
            scene.put(stop_concentrating(caster, now, "it is incapacitated"))
        elif focus.ties.maker and not _is_felt(scene, caster.id):
            scene.put(stop_concentrating(caster, now, "nobody is under it any more"))
    keeping = {each.id for each in scene.everyone() if focus_of(each)}

    def has_lapsed(running: Running) -> bool:
        return running.ties.linked and running.ties.maker not in keeping

    for creature in scene.everyone():
        scene.put(take_off(creature, has_lapsed, now, "ends with its caster's concentration"))


def come_round(creature: Creature, now: Moment) -> Creature:
    """It fell prone as it lost consciousness, and gets up as its turn starts unless it is held fast."""
    if creature.has("unconscious") or creature.has("prone"):
        return creature
    fallen = replace(now.catalogue["prone"], ended_by=("fight",) if creature.stance.rooted else ("turn", "fight"))
    return put_on(creature, fallen, 0, now, cause="it was unconscious")


def settle(scene: Scene[Any], before: list[Creature]) -> None:
    end_links(scene)
    for was in before:
        creature = scene.state.creatures.get(was.id)
        if not creature or creature is was or creature.health.dead:
            continue
        if not scene.state.fight:
            scene.put(creature.but(status=creature.status.but(landed=())))
        elif scene.state.fight.turn != creature.id and was.has("unconscious"):
            scene.change(creature.id, come_round)
