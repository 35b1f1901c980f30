"""Actions that put effects on, take them off, and use a creature's abilities."""

from typing import Any

from bloodied.combat.actions.action import Action, OnEach, Target
from bloodied.combat.creature import abilities, saves
from bloodied.combat.creature.affecting import end_condition
from bloodied.combat.creature.attacking import check_able
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.outcomes import Delivery
from bloodied.combat.creature.wounding import act, apply, check_alive
from bloodied.combat.effects.catalogue import ladder_of
from bloodied.combat.effects.effect import Effect
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Ability, Save
from bloodied.core.errors import Refused, unknown

FROM_DYING = ("dying", "stable", "swooned")


def _deliver(scene: Scene[Any], user: int | None, targets: tuple[Target, ...], delivery: Delivery) -> None:
    creatures = [scene[target.id] for target in targets]
    deliveries = [delivery._replace(half=target.half) for target in targets]
    reached = abilities.unleash(scene[user] if user else None, creatures, deliveries, scene.now)
    scene.for_each(reached, lambda one: scene.change(one[0].id, lambda each, now: abilities.land(each, one[1], now)))


class Inflict(Action, frozen=True):
    """What an ability could do, by the game master's word: an effect, a poison, drain or its restoring."""

    targets: tuple[Target, ...]
    ability: Ability
    effect: Effect | None = None  # one whose figures were typed
    force: bool = False

    def happen(self, scene: Scene[Any]) -> None:
        _deliver(scene, None, self.targets, Delivery(self.ability, force=self.force, effect=self.effect))


class Use(Action, frozen=True):
    user: int
    ability: str
    targets: tuple[Target, ...]

    def happen(self, scene: Scene[Any]) -> None:
        user, now = scene[self.user], scene.now
        known = (*abilities.usable(user.sheet), *user.sheet.abilities)
        if not (ability := next((each for each in known if each.name == self.ability), None)):
            raise unknown(f"ability of {user.name}:", self.ability, [each.name for each in known])
        check_alive(user)
        if ability.trigger == "action":
            check_able(user)
        if why := abilities.unready(user, ability):
            raise Refused(f"{user.name}: {why}.")
        now.say(user, "uses {}", ability.text)
        if ability.left_out:
            scene.chance.caution(user.name, f"not applied, so settle it at the table: {ability.left_out}")
        levels = self._levels(scene)
        if ability.trigger and self.targets:
            _deliver(scene, self.user, self.targets, Delivery(ability, holder=self.user))
        user = abilities.spend(abilities.feed(scene[self.user], self._levels(scene) - levels, now), ability, now)
        scene.put(act(user, now) if ability.trigger == "action" else user)

    def _levels(self, scene: Scene[Any]) -> int:
        return sum(len(scene[target.id].status.levels) for target in self.targets)


class MakeSave(Action, frozen=True):
    targets: tuple[int, ...]
    save: Save
    dc: int

    def happen(self, scene: Scene[Any]) -> None:
        def roll(key: int) -> None:
            check_alive(scene[key])
            saves.saves(scene[key], self.save, self.dc, "", scene.now)

        creatures = [scene[key] for key in self.targets]
        saves.foresee_saves([each for each in creatures if not each.health.dead], self.save, self.dc, "", scene.now)
        scene.for_each(self.targets, roll)


class Clear(OnEach, frozen=True):
    condition: str
    force: bool = False

    def to(self, creature: Creature, now: Moment) -> Creature:
        check_alive(creature)
        name, before = self.condition, creature
        held = [each.name for each in creature.conditions] + [each.name for each in creature.status.effects]
        if name not in held and not any(each.name == name for each in creature.status.afflictions):
            raise unknown(f"condition on {creature.name}:", name, dict.fromkeys(held))
        creature = end_condition(creature, name, now)
        creature = apply(creature, lambda build, health, _: build.clear(health, name), now)
        cause = next((each for each in creature.conditions if each.name == name), None)
        if not cause:
            now.say(creature, "{} cleared", name)
        elif cause in creature.build.imposed:
            way = "Clear that" if cause.why in held or ladder_of(name) else "Use restore"
            raise Refused(f"{creature.name} is {name} because of {cause.why}. {way}.")
        elif self.force and name not in FROM_DYING:
            now.say(creature, "{} lifted by force, until the next hit; the wounds remain", name)
            creature = with_status(creature, creature.status.but(waived=creature.status.waived | {name}), now)
        elif creature.status != before.status:
            now.say(creature, "still {}: {}", name, cause.why)
        else:
            way = "Heal it, or use set now.POOL" if name in FROM_DYING else "Heal it, or add force"
            raise Refused(f"{creature.name} is {name} from wounds: {cause.why}. {way}.")
        return creature


class Define(Action, frozen=True):
    """Add an effect to this table's catalogue, or with no figures take it out."""

    effect: Effect

    def happen(self, scene: Scene[Any]) -> None:
        name, own = self.effect.name, dict(scene.state.effects)
        if self.effect != Effect(name):
            own[name] = self.effect
            scene.say("", f"{name} is in this table's catalogue; those who have it already keep their figures")
        elif own.pop(name, None):
            scene.say("", f"{name} is out of this table's catalogue")
        else:
            raise unknown("effect of this table's own", name, own)
        scene.state.effects = own
