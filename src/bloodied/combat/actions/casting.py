"""Around the use of an ability: its slot and its choice, concentration, and the attacks that it makes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from bloodied.combat import upkeep
from bloodied.combat.actions.action import OnEach, Target
from bloodied.combat.actions.harm import MakeAttack, Strike
from bloodied.combat.creature import costs
from bloodied.combat.creature.affecting import end_on, put_on
from bloodied.combat.creature.attacking import check_able, check_not_charmed
from bloodied.combat.creature.concentration import focus_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.kinds import seconds_of
from bloodied.combat.creature.status import added, tallied
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Ability, Modifier
from bloodied.core.errors import Refused, unknown
from bloodied.core.sheet import Attack


class Resist(OnEach, frozen=True):
    """Marks off a use of legendary resistance, for a save that wasn't rolled here."""

    def to(self, creature: Creature, now: Moment) -> Creature:
        return costs.spend_resistance(creature, now)


class MarkSpent(OnEach, frozen=True):
    cost: str = "reaction"

    def to(self, creature: Creature, now: Moment) -> Creature:
        if not now.game.has_advantage:
            raise Refused(f"the {now.game.name} game has no reactions or bonus actions")
        check_able(creature)
        if not now.fighting:
            raise Refused("only a fight counts bonus actions and reactions")
        return costs.mark(creature, self.cost, now)


def prepare(
    scene: Scene[Any], key: int, ability: Ability, targets: Sequence[Target], slot: int, choice: str
) -> Ability:
    """The ability as it is about to be used."""
    user = scene[key]
    if not scene.system.game.has_advantage:
        return ability
    for target in targets if ability.on == "foes" else ():
        check_not_charmed(user, scene[target.id])
    if "out of a fight" in ability.kinds and scene.state.fight:
        raise Refused(f"{ability.name} takes too long to cast in a fight.")
    if ability.legendary and user.place and user.place.surprised:
        scene.chance.caution(user.name, "it is surprised, and so should have no legendary actions before its turn")
    ability = _chosen(ability, choice, scene[targets[0].id] if targets else user)
    if not slot and (earlier := costs.kept_up(user, ability)) is not None:
        scene.say(user.name, f"{ability.name} is still running, and takes no new slot")
        again = costs.from_slot(ability, earlier) if earlier else ability
        return again._replace(slot=0, uses=0, sustained=0, kinds=(*ability.kinds, "again"))
    if slot and not ability.slot:
        raise Refused(f"{ability.name} takes no spell slot.")
    if slot and (slot < ability.slot or not costs.slots_left(user).get(slot)):
        why = f"{ability.name} is of level {ability.slot}" if slot < ability.slot else "it has none left"
        raise Refused(f"{user.name} can't use a slot of level {slot}: {why}.")
    if ability.concentration:
        upkeep.make_way(scene, key, ability.name)
    if ability.is_spell:
        scene.put(end_on(scene[key], "casting", scene.now))
    if ability.slot and (level := slot or costs.least_slot(user, ability)) > ability.slot:
        scene.say(user.name, f"casts {ability.name} from a slot of level {level}")
        return costs.from_slot(ability, level)
    return ability


def count_spell(scene: Scene[Any], key: int, ability: Ability) -> None:
    """Among those of its caster's own turn. As with a second bonus action, the game master may allow one too many."""
    caster, fight = scene[key], scene.state.fight
    if not (sort := scene.now.game.casting(ability, caster.sheet)) or not fight:
        return
    if sort == "bonus" and not ability.cost:  # one that is only named
        caster = costs.mark(caster, "bonus", scene.now)
    if sort != "cantrip" and (fight.turn == key or fight.side == caster.sheet.side):
        landed = caster.status.landed
        if tallied(landed, "bonus spell") or (sort == "bonus" and tallied(landed, "other spell")):
            rule = "a turn with a bonus action's spell allows no other but a cantrip of one action"
            scene.chance.caution(caster.name, f"{ability.name} is one spell too many: {rule}. Undo it, or allow it")
        caster = caster.but(status=caster.status.but(landed=added(landed, f"{sort} spell", 1)))
    scene.put(caster)


def _chosen(ability: Ability, choice: str, target: Creature) -> Ability:
    """Left unsaid, it is the first that the target has, or else the first."""
    if not ability.one_of:
        if choice:
            raise Refused(f"{ability.name} has nothing to choose.")
        return ability
    fitting = [each for each in ability.outcomes if (choice in each.to if choice else target.has(each.to))]
    if choice and not fitting:
        raise unknown(f"choice for {ability.name}:", choice, [each.to for each in ability.outcomes])
    if not choice and ability.outcomes[0].kind != "end":
        fitting = []
    return ability._replace(outcomes=tuple((fitting or ability.outcomes)[:1]))


def follow_up(scene: Scene[Any], key: int, ability: Ability, targets: Sequence[Target]) -> None:
    """Once its outcomes have landed."""
    first, *others = [each.id for each in targets] or [0]
    if ability.strikes and first:
        strikes = tuple(_strike(scene[key], name) for name in ability.strikes)
        MakeAttack(strikes, first, tuple(others), stops=bool(others)).happen(scene)
    if ability.concentration and "again" not in ability.kinds:
        lasts = ability.sustained or max(map(seconds_of, ability.outcomes), default=0)
        upkeep.keep_up(scene, key, ability.name, lasts, slot=ability.slot if ability.sustained else None)
    elif ability.sustained:
        effect = replace(scene.now.catalogue["sustaining"], modifiers=(Modifier("slot", ability.slot),))
        scene.put(put_on(scene[key], effect, ability.sustained, scene.now, cause=ability.name))


def attack_named(attacks: Sequence[Attack], name: str) -> Attack | None:
    """A "claw" is one of its "claws". With "full", it is the first."""
    exact = (each for each in attacks if name == "full" or each.name.removesuffix("s") == name.removesuffix("s"))
    return next(exact, None) or next((each for each in attacks if name in each.name), None)


def _strike(user: Creature, name: str) -> Strike:
    if not (attack := attack_named(user.build.attacks, name)):
        raise Refused(f"{user.name} has no attack called {name}.")
    return Strike(user.id, attack.name, attack.kind, attack.routine, full=name == "full")


@contextmanager
def linked(scene: Scene[Any], key: int, ability: Ability) -> Iterator[None]:
    """Around an effect that the game master links to a caster. More of the same are part of the one spell."""
    focus = focus_of(scene[key]) if ability.concentration else None
    if ability.concentration and not (focus and focus.cause == ability.name):
        upkeep.make_way(scene, key, ability.name)
    yield
    if ability.concentration and not focus_of(scene[key]):
        upkeep.keep_up(scene, key, ability.name, 0)
