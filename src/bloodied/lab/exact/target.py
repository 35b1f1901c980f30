"""What a foe's swings and abilities do to one side of an exact duel, in each of its states."""

from collections.abc import Hashable
from functools import partial

from bloodied.combat.contract.blows import FIGMENT, Hit, Swing
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.creature import attacking, grips
from bloodied.combat.creature.affecting import lose_image
from bloodied.combat.creature.afflictions import expose
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.reaching import fails_limit, hit_points_now
from bloodied.combat.creature.status import Count
from bloodied.combat.creature.whims import provoke, whimsical
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import NO_DICE, Chance, outcomes
from bloodied.core.whom import counts_points
from bloodied.lab.exact.states import OUT, States, Ways, add, then
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.blows import Defences
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics import choices


class DuelTarget(States):
    foe: "DuelTarget"

    def __init__(self, me: Combatant, tactics: Tactics, side: int, now: Moment) -> None:
        super().__init__(me.creature, now._replace(turn=Count(0, side)))
        self.me, self.tactics = me, tactics
        self.grabs = any("grab" in each.riders for each in me.fresh.sheet.attacks)
        self._defences: dict[Hashable, Defences[deeds.Deed | None]] = {}
        self._landings: dict[Hashable, dict[tuple[deeds.Deed | None, bool | None], float]] = {}
        self._ridden: dict[Hashable, Ways] = {}
        self._reaches: dict[Hashable, dict[Delivery | None, float]] = {}
        self._deeds: dict[Hashable, dict[deeds.Deed | None, float]] = {}

    def is_held(self, state: int) -> bool:
        return state != OUT and grips.is_held_by(self.states[state].creature, deeds.HOLDER)

    def is_open_to(self, ability: Ability, user: Creature, fighter: Hashable, state: int) -> bool:
        wasted = choices.is_wasted(ability, self.states[state].creature, self.now)
        return not wasted and any(self._deliveries(ability, user, fighter, state))

    def _deliveries(
        self, ability: Ability, user: Creature, fighter: Hashable, state: int
    ) -> dict[Delivery | None, float]:
        key, target = (ability, fighter, self.fighters[state]), self.states[state].creature
        if key not in self._reaches:
            self._reaches[key] = outcomes(
                lambda dice: steps.reach(user, target, Delivery(ability), self.now._replace(chance=dice))
            )
        return self._reaches[key]

    def reached(self, ability: Ability, user: Creature, fighter: Hashable, now: Moment, state: int) -> Ways:
        found: Ways = {}
        for delivery, chance in self._deliveries(ability, user, fighter, state).items():
            ways = {state: 1.0}
            if delivery and delivery.ability.course:
                ways = self.by_rule(state, lambda victim, moment: expose(victim, ability, moment), now)
            elif delivery:
                for outcome in delivery.ability.outcomes:
                    ways = then(ways, partial(self._befalls, outcome, delivery, now))
                for name in () if delivery.saved else ability.riders:
                    ways = then(ways, partial(self.by_rule, rule=partial(_meets_rider, user, name), now=now))
            add(found, ways, chance)
        return found if ability.is_spell else then(found, partial(self.drained_since, state))

    def _befalls(self, outcome: Outcome, delivery: Delivery, now: Moment, state: int) -> Ways:
        key, target = (outcome, delivery, self.fighters[state]), self.states[state].creature
        if fails_limit(target, list(filter(counts_points, outcome.only)), hit_points_now(target)):
            return {state: 1.0}
        if key not in self._deeds:
            self._deeds[key] = outcomes(
                lambda dice: steps.deed_of(target, outcome, delivery, now._replace(chance=dice))
            )
        found: Ways = {}
        for deed, chance in self._deeds[key].items():
            add(found, self.by_deed(state, deed, now), chance)
        return found

    def struck(self, swing: Swing, attacker: Creature, fighter: Hashable, state: int) -> Ways:
        if whimsical(target := self.states[state].creature):
            state = self.number(provoke(target, attacker.name, self.now), *self.states[state][1:])
        if self.foe.grabs:  # an earlier swing of this turn may have taken hold
            attacker = (grips.grip if self.is_held(state) else grips.let_go)(attacker, self.now)
            fighter = fighter, self.is_held(state)
        key, found = (swing, fighter, self.fighters[state]), dict[int, float]()
        if key not in self._landings:
            self._landings[key] = self._land(swing, attacker, self.states[state].creature)
        for (deed, critical), chance in self._landings[key].items():
            ways = self.by_deed(state, deed, self.foe.now)
            if critical is not None:
                ways = then(ways, partial(self._rides, swing, attacker, fighter, deed, critical, state))
                for _ in range(swing.arrows - 1):
                    ways = then(ways, partial(self._later_arrow, swing, attacker, fighter))
            add(found, ways, chance)
        return found

    def _later_arrow(self, swing: Swing, attacker: Creature, fighter: Hashable, state: int) -> Ways:
        target, found = self.states[state].creature, dict[int, float]()
        blow = steps.later_blow(swing, attacker.fighter, target.fighter, self.now)
        for deed, chance in self._defences_of(target).ways(blow).items():
            ways = self.by_deed(state, deed, self.foe.now)
            add(found, then(ways, partial(self._rides, swing, attacker, fighter, deed, False, state)), chance)
        return found

    def _defences_of(self, target: Creature) -> Defences[deeds.Deed | None]:
        if (armour := steps.armour_of(target)) not in self._defences:
            self._defences[armour] = Defences(target.build, self.now, partial(deeds.wound, build=target.build))
        return self._defences[armour]

    def _land(
        self, swing: Swing, attacker: Creature, target: Creature
    ) -> dict[tuple[deeds.Deed | None, bool | None], float]:
        """Each wound; and if riders come with it, whether it is a critical."""
        now, armed = self.now, attacker.fighter
        if self.tactics.power_attack and self.foe.me.can_power_attack:
            armed = steps.with_power_attack(attacker, target, self.foe.me.routine, now)
        rides = (
            swing.attack.riders
            or swing.attack.poison
            or swing.arrows > 1
            or any(each.trigger == "rend" for each in attacker.sheet.abilities)
        )
        found: dict[tuple[deeds.Deed | None, bool | None], float] = {}
        for blow, p in steps.blows_of(swing, armed, target.fighter, now).items():
            if blow == FIGMENT:
                found[deeds.Step(lose_image), None] = p
                continue
            critical = blow.critical and has_vitals(target.sheet, now.game) if blow and rides else None
            for deed, q in (self._defences_of(target).ways(blow) if blow else {None: 1.0}).items():
                found[deed, critical] = found.get((deed, critical), 0.0) + p * q
        return found

    def _rides(
        self,
        swing: Swing,
        attacker: Creature,
        fighter: Hashable,
        deed: deeds.Deed | None,
        critical: bool,
        was: int,
        state: int,
    ) -> Ways:
        (target, rended, drained), before = self.states[state], self.states[was].creature.health
        hit = deed.hit if isinstance(deed, deeds.Wound | deeds.OddWound) else Hit(0)
        wound_dc = target.build.poison_dc(before, target.health, 0, NO_DICE)
        key = swing.attack, fighter, bool(hit.amount or hit.wounding), critical, wound_dc, state
        if key not in self._ridden:
            attack = swing.attack._replace(tags=self.now.system.readied(swing, attacker.fighter).attack.tags)
            attacker = attacker.but(id=deeds.HOLDER, status=attacker.status.but(landed=rended))
            attacker = attacker.but(health=attacker.health._replace(temp=0))  # so that what it gains shows

            def rule(chance: Chance) -> int:
                now = self.foe.now._replace(chance=chance)
                rider, victim = attacking.follow_through(attacker, target, attack, hit, critical, before, now)
                return self.number(victim, rider.status.landed, max(drained, rider.health.temp))

            self._ridden[key] = self.outcomes(rule)
        return self._ridden[key]


def _meets_rider(user: Creature, name: str, target: Creature, now: Moment) -> Creature:
    return attacking.bring(user.but(id=deeds.HOLDER), target, name, now)[1]
