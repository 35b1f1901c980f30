"""Actions that put effects on, take them off, and use a creature's abilities."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from bloodied.combat.actions import casting
from bloodied.combat.actions.action import Action, OnEach, Target
from bloodied.combat.actions.raising import cast_on_the_dead, revival_of
from bloodied.combat.contract.deeds import STANCE
from bloodied.combat.creature import abilities
from bloodied.combat.creature.affecting import end_condition, end_on, give_away, put_on, sate, take_off
from bloodied.combat.creature.attacking import bring, check_able, fed_by
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.gaining import feed
from bloodied.combat.creature.grips import is_gripping
from bloodied.combat.creature.outcomes import harms
from bloodied.combat.creature.printed import PRINTED, mark, marked, printed_on, take_figures_off
from bloodied.combat.creature.reaching import hit_points_now, is_hostile
from bloodied.combat.creature.reprisals import TOUCH, meet_reprisals
from bloodied.combat.creature.saves import Throw, foresee_saves, saves
from bloodied.combat.creature.unleashing import Reached, land, unleash
from bloodied.combat.creature.whims import provoke
from bloodied.combat.creature.wounding import act, apply, check_alive
from bloodied.combat.effects.catalogue import ladder_of
from bloodied.combat.effects.effect import Effect
from bloodied.combat.scene import Scene
from bloodied.core.abilities import ONLY_A_GUESS, Ability, Modifier, Save
from bloodied.core.clock import DAY
from bloodied.core.errors import Refused, unknown
from bloodied.core.names import several

FROM_DYING = ("dying", "stable", "swooned")


def _deliver(
    scene: Scene[Any], user: int | None, targets: Sequence[Target], delivery: Delivery, resisted: dict[int, bool]
) -> Reached:
    """A target that is marked for half has made its save, if there is one."""
    marked = delivery._replace(saved=True) if delivery.ability.dc else delivery._replace(half=True)
    aimed = [(scene[target.id], marked if target.half else delivery) for target in targets]
    if "arcs" in delivery.ability.kinds:
        aimed[1:] = [(target, _weakened(how)) for target, how in aimed[1:]]
    reached = unleash(scene[user] if user else None, aimed, scene.now, resisted)
    if user and delivery.ability.attack_bonus is not None:  # what lasts for one attack roll is gone by the next ray
        scene.change(user, lambda each, now: end_on(each, "attack", now))
        for target in targets:
            scene.change(target.id, lambda each, now: end_on(each, "attacked", now))
    scene.for_each(reached, lambda one: scene.change(one[0].id, lambda each, now: _land(each, one[1], now)))
    for struck, how in reached if delivery.ability.touch == "melee" else ():
        if user and how.ability.name == delivery.ability.name and is_hostile(struck, how.ability):  # and no image
            scene.put(meet_reprisals(scene[user], struck, TOUCH, scene.now))
    return reached


def _land(target: Creature, delivery: Delivery, now: Moment) -> Creature:
    if delivery.effect and STANCE in delivery.effect.kinds:
        target, delivery = _take_up(target, delivery, delivery.effect, now)
    return land(target, delivery, now)


def _take_up(target: Creature, delivery: Delivery, stance: Effect, now: Moment) -> tuple[Creature, Delivery]:
    """A stance has its bearer's own figures, and replaces the one of its name."""
    if stance.name not in (*target.sheet.feats, *(each.name for each in now.game.stances(target.fighter))):
        why = "its sheet lacks the feat or a weapon for it, or its printed attacks count it already"
        now.chance.caution(target.name, f"yours to check, for {stance.name}: {why}")
    fitted = now.game.fitted(stance, target.fighter, now.dice_on(target))
    stale = take_off(
        target, lambda each: each.name == stance.name and each.effect != fitted and each.cause != PRINTED, now, ""
    )
    return stale, delivery._replace(effect=fitted)


def _weakened(delivery: Delivery) -> Delivery:
    """To half, before any save."""
    outcomes = tuple(each._replace(percent=each.percent // 2) for each in delivery.ability.outcomes)
    return delivery._replace(ability=delivery.ability._replace(outcomes=outcomes))


class Inflict(Action, frozen=True):
    """What an ability could do, by the game master's word: an effect, a poison, drain or its restoring."""

    targets: tuple[Target, ...]
    ability: Ability
    effect: Effect | None = None  # one whose figures were typed
    force: bool = False
    by: int = 0  # the creature that holds, charms or concentrates

    def happen(self, scene: Scene[Any]) -> None:
        delivery = Delivery(self.ability, force=self.force, effect=self.effect, holder=self.by)
        with casting.linked(scene, self.by, self.ability):
            _deliver(scene, None, self.targets, delivery, {})


class Use(Action, frozen=True):
    user: int
    ability: str
    targets: tuple[Target, ...]
    slot: int = 0  # left out: the lowest that would do
    choice: str = ""  # among the outcomes of one that has a choice
    in_lab: bool = False  # where a guess stands in for what a game master would settle

    def happen(self, scene: Scene[Any]) -> None:
        user, now = scene[self.user], scene.now
        known = (
            *abilities.usable(user.sheet, now.game),
            *(abilities.in_hands_of(user.sheet, each, now.game) for each in user.sheet.abilities),
        )
        if not (ability := next((each for each in known if each.name == self.ability), None)):
            raise unknown(f"ability of {user.name}:", self.ability, [each.name for each in known])
        if ability.trigger not in ("death", "struck"):
            check_alive(user)
        if ability.trigger == "action":
            check_able(user)
        if why := abilities.unready(user, ability):
            raise Refused(f"{user.name}: {why}.")
        by_hand = ability.is_a_guess and not self.in_lab
        now.say(user, "uses {}", ability.name if by_hand else now.game.ability_words(ability))
        ability = casting.prepare(scene, self.user, ability, self.targets, self.slot, self.choice)
        casting.count_spell(scene, self.user, ability)
        revival = revival_of(scene, user, ability, self.targets)
        if by_hand:
            rule = ability.left_out.removeprefix(ONLY_A_GUESS) + f" (DC {ability.dc})" * bool(ability.dc)
            scene.chance.caution(user.name, f"not applied, so settle it at the table: {rule}")
        elif ability.unplayed and not revival:
            what = "this part is yours to settle" if ability.trigger else "not applied, so settle it at the table"
            scene.chance.caution(user.name, f"{what}: {ability.unplayed}")
        if ability.trigger == "action" and (
            barred := [each.name for each in user.conditions if each.stance.no_attacks]
        ):
            scene.chance.caution(user.name, f"not applied: it is {barred[0]}, which may forbid this")
        if ability.is_cast and (mute := [each.name for each in user.conditions if each.stance.no_spells]):
            scene.chance.caution(user.name, f"not applied: it is {mute[0]}, which may forbid a spell")
        if ability.is_spell and user.status.levels and not ability.is_consumable:
            lost = "drained level takes its spells, and" if now.game.drain_is_for_good else "negative level"
            scene.chance.caution(user.name, f"not applied: each {lost} lowers its caster level by 1")
        before = {target.id: scene[target.id] for target in self.targets}
        if revival:
            cast_on_the_dead(scene, self.user, ability, revival, self.targets[0].id)
        elif ability.trigger and self.targets and not by_hand and (ability.outcomes or not ability.strikes):
            self._aim(scene, ability)
            for key, was in before.items():
                if key != self.user and is_hostile(was, ability) and any(harms(was, each) for each in ability.outcomes):
                    scene.put(provoke(scene[key], user.name, now))
        casting.follow_up(scene, self.user, ability, self.targets)
        levels = sum(fed_by(was, scene[key], False, now.game) for key, was in before.items())
        user = scene[self.user] if ability.is_spell or revival or ability.gains else sate(scene[self.user], levels, now)
        for key, was in before.items() if ability.gains else ():
            user = feed(user, ability, was, scene[key], now)
        user = abilities.spend(give_away(user, now) if ability.on == "foes" else user, ability, now)
        # Where a cure comes with rest, taking it must not be what breaks that rest.
        restful = user.build.heals_as_cures and not now.fighting and ability.on != "foes" and self.user in before
        scene.put(act(user, now) if ability.trigger == "action" and not restful else user)

    def _aim(self, scene: Scene[Any], ability: Ability) -> None:
        """Rays and missiles go to the targets in turn, starting again from the first."""
        ability = scene.now.game.aimed(ability, [scene[each.id].sheet for each in self.targets])
        ability = abilities.with_points(ability, hit_points_now(scene[self.user]))
        if 0 < (most := scene.now.game.most_targets(ability)) < len(self.targets):
            raise Refused(f"{ability.name} takes {several(most, 'target')}, not {len(self.targets)}.")
        if "personal" in ability.kinds and self.targets[0].id != self.user:
            raise Refused(f"{ability.name} works only on its caster.")
        spared = Target(self.user) if "breath" in ability.name and ability.on == "foes" else None
        if spared in self.targets:
            scene.say(scene[self.user].name, "immune to its own breath")
        steeled = f"{scene[self.user].name}'s {ability.name}".lower()
        if ability.once_a_day:
            ability = ability._replace(kinds=(*ability.kinds, steeled))
        volleys = [[each] for each in islice(cycle(self.targets), ability.shots)]
        resisted: dict[int, bool] = {}
        sent = Delivery(ability, holder=self.user, twice="two rays" in ability.kinds and not self.in_lab)
        for targets in (
            volleys if ability.shots > 1 else filter(None, [[each for each in self.targets if each != spared]])
        ):
            for target, delivery in _deliver(scene, self.user, targets, sent, resisted):
                for _ in range(2 * delivery.twice):
                    rays = ability._replace(outcomes=tuple(it for it in ability.outcomes if it.face), caster_level=0)
                    _deliver(scene, self.user, [Target(target.id)], Delivery(rays, holder=self.user), {})
                if ability.once_a_day and delivery.saved:
                    ward = Effect("steeled", (Modifier("immune", 1, steeled),))
                    scene.put(put_on(scene[target.id], ward, DAY, scene.now, cause=ability.name))
                for name in () if delivery.saved else ability.riders:
                    scene.put(*bring(scene[self.user], scene[target.id], name, scene.now))


class MakeSave(Action, frozen=True):
    targets: tuple[int, ...]
    save: Save
    dc: int

    def happen(self, scene: Scene[Any]) -> None:
        def roll(key: int) -> None:
            check_alive(scene[key])
            saves(Throw(scene[key], self.save, self.dc), scene.now)

        creatures = [scene[key] for key in self.targets]
        foresee_saves((Throw(each, self.save, self.dc) for each in creatures if not each.health.dead), scene.now)
        scene.for_each(self.targets, roll)


def labels_on(creature: Creature) -> set[str]:
    """What one effect or affliction can be cleared by."""
    status = creature.status
    return {word for each in status.afflictions for word in (each.name, each.label)} | {
        each.label for each in status.effects
    }


class Clear(OnEach, frozen=True):
    condition: str
    force: bool = False

    def to(self, creature: Creature, now: Moment) -> Creature:
        check_alive(creature)
        name, before = self.condition, creature
        held = [each.name for each in creature.conditions] + [each.name for each in creature.status.effects]
        if name not in held and name not in labels_on(creature):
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

    def happen(self, scene: Scene[Any]) -> None:
        # A campaign may have been stored before its printed buffs were put on.
        unmarked = [
            key for key in self.targets if self.condition in {*printed_on(scene[key].sheet)} - marked(scene[key])
        ]
        scene.put(*(mark(scene[key], scene.now) for key in unmarked))
        holders = [key for key in self.targets if self.condition == "grappled" and is_gripping(scene[key])]
        super().happen(scene)
        for key in unmarked:
            scene.put(take_figures_off(scene[key], self.condition, scene.now))
        for held in scene.everyone():
            scene.put(take_off(held, lambda each: each.holder in holders and not each.swallows, scene.now, "ends"))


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
