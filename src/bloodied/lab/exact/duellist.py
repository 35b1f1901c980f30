"""One side of an exact duel: what it chooses in each state, and what comes to it with its turns."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from bloodied.combat import morale
from bloodied.combat.contract.blows import Swing
from bloodied.combat.creature import abilities, attacking, grips, living
from bloodied.combat.creature.affecting import expire, sate_by
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.reaching import hit_points_now
from bloodied.combat.creature.status import UNTOUCHED, Count, added, tallied
from bloodied.combat.creature.wounding import apply
from bloodied.core.abilities import Ability
from bloodied.core.chance import outcomes
from bloodied.core.clock import ROUND
from bloodied.core.dice import dice
from bloodied.lab.exact.states import OUT, TooBig, Transition, Ways, refusal, then
from bloodied.lab.exact.target import DuelTarget
from bloodied.lab.scenario import castings, deeds, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics import choices
from bloodied.lab.tactics.rows import Do, Plan, Tactic, When

USED = "used in this fight: "  # marks, among its spent uses, an ability that it uses once
FORGOTTEN = "not this turn: "  # and one that it uses only in some rounds
UNPLAYED = (Do.SUMMON, Do.TURN_UNDEAD)


class Option(NamedTuple):
    """One way to spend a turn."""

    own: Transition | None = None  # what it does to the chooser
    courses: tuple[tuple[float, tuple[Transition, ...]], ...] = ((1.0, ()),)  # and to its foe, each with its chance
    wanted: Callable[[int], bool] | None = None  # against which states of its foe; if not, the next option is tried


class Duellist(DuelTarget):
    foe: "Duellist"

    def __init__(self, me: Combatant, plan: Plan, tactics: Tactics, side: int, now: Moment) -> None:
        super().__init__(me, tactics, side, now)
        self.unplayed = [each.abilities[0].name for each in plan.turn if each.do in UNPLAYED]
        plan = plan._replace(turn=tuple(each for each in plan.turn if each.do not in UNPLAYED))
        self.plan = plan
        if plan.throes and side:
            raise self.refusal(f"{plan.throes[0].name}, which may kill the winner")
        spells = [each.name for tactic in plan.turn for each in tactic.abilities if each.is_spell]
        if spells and now.system.initiative == "side":
            raise self.refusal(f"{spells[0]} under side initiative, where a hit can spoil it")
        self.start = self.number(me.creature)
        self.options, self._feeds_on = cache(self._options), cache(self._feeding)
        self.besides = cache(self._besides)
        self._wanted: dict[tuple[Ability, bool], Callable[[int], bool]] = {}

    # What comes to it whatever it chooses

    def own(self, rule: deeds.CreatureRule) -> Transition:
        return self.step(rule, lambda state: self.by_rule(state, rule, self.now))

    def own_deed(self, deed: deeds.Deed) -> Transition:
        return self.step(deed, lambda state: self.by_deed(state, deed, self.now))

    def begins(self) -> Transition:
        def ways(state: int) -> Ways:
            found = self.by_rule(state, living.start_fight, self.now)
            for buff in self.plan.beforehand:
                found = then(found, partial(self._buffed, buff))
            return found

        return self.step("begins", ways)

    def _buffed(self, tactic: Tactic, state: int) -> Ways:
        me = self.states[state].creature
        buff = self._can_act(state) and next(choices.help_for(self._ready(state, tactic), me, me, self.now), None)
        return self._use_on_itself(buff, self.now._replace(turn=None), state) if buff else {state: 1.0}

    def runs_out(self, count: Count | None) -> Transition:
        """What ends as that turn comes."""

        def rule(creature: Creature, now: Moment) -> Creature:
            return expire(creature, now._replace(turn=count), lambda each: each.count == count)

        def ways(state: int) -> Ways:
            return self.by_rule(state, rule, self.now) if self.states[state].creature.status.effects else {state: 1.0}

        return self.step(("runs out", count), ways)

    def turn(self) -> Transition:
        def rule(creature: Creature, now: Moment) -> Creature:
            creature = living.start_turn(creature, now)
            prone = any(each.name == "prone" for each in creature.status.effects) and not creature.stance.rooted
            return attacking.stand_up(creature, now) if prone and choices.is_able(creature) else creature

        def ways(state: int) -> Ways:
            state = self.number(creature := self.states[state].creature)
            if creature.status == UNTOUCHED:
                return self.by_deed(state, deeds.HealthStep(deeds.turn_starts), self.now)
            return self.by_rule(state, rule, self.now)

        if fitful := [each.abilities[0] for each in self.plan.turn if each.when == When.SOMETIMES]:
            rolls = partial(self.by_rule, rule=partial(_thinks_of, fitful), now=self.now)
            return self.step("turn", lambda state: then(ways(state), rolls))
        return self.step("turn", ways)

    def wavers(self) -> Transition:
        """One who fights alone checks its morale once."""

        def rule(me: Creature, now: Moment) -> Creature:
            if morale.is_down(me) or not morale.is_half_dead(me) or tallied(me.status.spent, USED + "morale"):
                return me
            if now.chance.total(morale.ROLL, "morale") > morale.nerve(me):
                return morale.flees(me, now)
            return _used("morale", me)

        return self.step("wavers", lambda state: self.by_rule(state, rule, self.now))

    def acts(self) -> Transition:
        acted = deeds.HealthStep(deeds.acts)
        return self.step("acts", lambda state: self.by_deed(state, acted if self._can_act(state) else None, self.now))

    def round(self) -> Transition:
        def rule(creature: Creature, now: Moment) -> Creature:
            creature = apply(creature, deeds.round_passes, now)
            creature = creature.but(status=creature.status.shifted(-ROUND))
            return living.outlast_round(creature, now._replace(turn=None))

        def ways(state: int) -> Ways:
            state = self.number(creature := self.states[state].creature)
            if creature.status == UNTOUCHED:
                return self.by_deed(state, deeds.HealthStep(deeds.round_passes), self.now)
            return self.by_rule(state, rule, self.now)

        return self.step("round", ways)

    # Its choices

    def _can_act(self, state: int) -> bool:
        return state != OUT and choices.is_able(self.states[state].creature)

    def _ready(self, state: int, tactic: Tactic) -> Tactic:
        me = self.states[state].creature
        left = (each for each in tactic.abilities if not tallied(me.status.spent, USED + each.name))
        left = (each for each in left if not tallied(me.status.spent, FORGOTTEN + each.name))
        return tactic._replace(
            abilities=tuple(it for it in left if castings.has_left(me, it) and castings.has_room(me, it))
        )

    def _options(self, state: int, opening: bool, hurried: bool) -> tuple[Option, ...]:
        """`opening` is the first round that is played, and `hurried` a surprise round."""
        if not self._can_act(state):
            return (Option(),)
        found, settled = self._by_tactics(self.plan.turn, state, opening)
        return (*found,) if settled else (*found, self._attack(state, hurried))

    def _besides(self, tactics: tuple[Tactic, ...], state: int) -> tuple[Option, ...]:
        """What it does apart from its action, which may be nothing."""
        found, settled = self._by_tactics(tactics, state, False) if self._can_act(state) else ([], False)
        return (*found,) if settled else (*found, Option())

    def _by_tactics(self, tactics: tuple[Tactic, ...], state: int, opening: bool) -> tuple[list[Option], bool]:
        """Its options in order, and whether the last of them suits any foe."""
        found, me = list[Option](), self.states[state].creature
        tactics = tactics if choices.is_own_master(me) else ()
        for tactic in (each for each in tactics if choices.holds(each, me, [me], first_round=opening)):
            if tactic.do == Do.HARM:
                found += (self._power(state, each, self.now) for each in self._ready(state, tactic).abilities)
            elif tactic.do == Do.STRIKE:
                for ability in self._ready(state, tactic).abilities:
                    swings = tuple(self._swings(state, castings.strikes_of(me, ability, self.me.routine)))
                    return [*found, Option(self._spends(ability, self.now), ((1.0, swings),))], True
            elif step := self._for_itself(tactic, state):
                return [*found, Option(step)], True
        return found, False

    def _for_itself(self, tactic: Tactic, state: int) -> Transition | None:
        me = self.states[state].creature
        match tactic.do:
            case Do.HELP:
                ability = next(choices.help_for(self._ready(state, tactic), me, me, self.now), None)
                return self.step(ability, partial(self._use_on_itself, ability, self.now)) if ability else None
            case Do.FIRST_AID:
                return self.own(_binds_itself) if choices.is_hurting(me, curably=True) else None
            case Do.SECOND_WIND:
                return self.own_deed(deeds.SecondWind(fighting=True)) if choices.wants_wind(me, tactic.peril) else None
            case Do.FINISH:
                return None  # a duel is over once either has fallen
        raise self.refusal(f"the tactic {tactic.do.name.lower().replace('_', ' ')}")

    def refusal(self, what: str) -> TooBig:
        return refusal(self.name, what)

    def feeds(self, state: int) -> tuple[Option, ...]:
        """On what its turn has drained, if it has drained anything."""
        return tuple(map(self._feeds_on, sorted(self.foe.drains)))

    def _feeding(self, points: int) -> Option:
        fed = self.own(lambda me, now: sate_by(me, points, now))
        return Option(fed, wanted=lambda state: self.foe.states[state].drained == points)

    def holds(self, state: int) -> tuple[Option, ...]:
        """It is grappled for as long as it has its foe in a grip."""
        return Option(self.own(grips.grip), wanted=self.foe.is_held), Option(self.own(grips.let_go))

    def aura(self, ability: Ability, state: int) -> tuple[Option, ...]:
        if state == OUT or abilities.unready(self.states[state].creature, ability):
            return (Option(),)
        return self._power(state, ability, self.now._replace(turn=None)), Option()

    def radiates(self, aura: Ability, state: int) -> tuple[Option, ...]:
        """A gaze or a halo, as its foe's turn starts."""
        chance = self.foe.plan.looks / 100 if aura in self.plan.gazes else self.foe.me.melee
        if state == OUT or not chance or self.states[state].creature.stance.helpless:
            return (Option(),)
        _, ((_, moves), *_), wanted = self._power(state, aura, self.foe.now)
        return Option(None, ((chance, moves), (1 - chance, ())), wanted), Option()

    def _attack(self, state: int, hurried: bool) -> Option:
        attacker, own = self.states[state].creature, None
        swings = steps.swings_of(attacker, self.me.routine, single=hurried)
        if attacker.stance.loses_attack and swings:
            swings, own = swings[1:], self.own(attacking.forfeit)

        def course(sneak: bool) -> tuple[Transition, ...]:
            return tuple(self._swings(state, (each._replace(flanks=sneak) for each in swings)))

        # Where an opening takes an ally, a duel has none.
        chances = {False: 1.0} if self.now.game.has_advantage else self.tactics.sneak_chances(attacker.sheet)
        return Option(own, tuple((p, course(sneak)) for sneak, p in chances.items()))

    def _swings(self, state: int, swings: Iterable[Swing]) -> Iterator[Transition]:
        attacker, fighter = self.states[state].creature, self.fighters[state]
        return (self.foe.step((each, fighter), partial(self.foe.struck, each, attacker, fighter)) for each in swings)

    def _spends(self, ability: Ability, now: Moment) -> Transition:
        return self.step(("spends", ability), lambda state: self.by_rule(state, partial(_spend, ability), now))

    def _power(self, state: int, ability: Ability, now: Moment) -> Option:
        user, fighter = self.states[state].creature, self.fighters[state] if ability.touch or ability.on_held else None
        dealt = abilities.with_points(castings.one_shot(ability), hit_points_now(user))
        move = self.foe.step((dealt, fighter), partial(self.foe.reached, dealt, user, fighter, now))
        if (key := (ability, bool(ability.on_held) and grips.is_gripping(user))) not in self._wanted:
            self._wanted[key] = cache(partial(self.foe.is_open_to, castings.one_shot(ability), user, fighter))
        own, shots = self._spends(ability, now), ability.shots // dealt.shots
        reaches = outcomes(lambda chance: chance.total(ability.hit_dice, "") >= ability.hit_dice_each)
        courses = tuple((chance, (move,) * shots if reached else ()) for reached, chance in reaches.items())
        return Option(own, courses, self._wanted[key])

    def _use_on_itself(self, ability: Ability, now: Moment, state: int) -> Ways:
        found = self.reached(ability, self.states[state].creature, None, now, state)
        return then(found, lambda each: self.by_rule(each, partial(_spend, ability), now))


def _binds_itself(me: Creature, now: Moment) -> Creature:
    return deeds.FirstAid()(me, now) if steps.gives_aid(me, now.system.first_aid_dc, now.chance) else me


def _thinks_of(fitful: Iterable[Ability], me: Creature, now: Moment) -> Creature:
    spent = me.status.spent
    for each in fitful:
        forgets = now.chance.total(dice(1, 100), each.name) > each.in_rounds
        spent = added(spent, FORGOTTEN + each.name, forgets - tallied(spent, FORGOTTEN + each.name))
    return me.but(status=me.status.but(spent=spent))


def _spend(ability: Ability, user: Creature, now: Moment) -> Creature:
    user = abilities.spend(user, ability, now)
    return _used(ability.name, user) if castings.is_for_once(ability, now) else user


def _used(name: str, user: Creature) -> Creature:
    return user.but(status=user.status.but(spent=added(user.status.spent, USED + name, 1)))
