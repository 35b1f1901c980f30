"""Writing a scenario into the tables, for the kernel to play."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from bloodied.combat.creature.abilities import uses_left
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.kinds import usual_points
from bloodied.combat.creature.status import tallied
from bloodied.core.abilities import Ability
from bloodied.core.clock import DAY, ROUND
from bloodied.core.sheet import Side
from bloodied.lab.scenario.combatants import Cast, Combatant
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.scenario.plans import Plan, plan_of
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables.bodies import Habits, Kind
from bloodied.lab.simulator.tables.moves import course_of
from bloodied.lab.simulator.tables.records import BOTH, Tables
from bloodied.lab.simulator.tables.resting import Gap, Recovery, Survival

LATEST = 2**31 - 1  # about 97 days, as the kernel counts time
SIDES: dict[Side | None, int] = {None: at.NEITHER, "party": at.THE_PARTY, "foes": at.THE_FOES}
OLD_WOUNDS = "wounds from before"
Numbers = NDArray[np.int64]


def record_of(number: int) -> int:
    """Where the kernel keeps a fight's creature, counting the party first."""
    return at.CREATURES + number * at.CREATURE


def _can_revive(me: Combatant) -> bool:
    """Whether it has any way to get itself or an ally back up, but for its system's own."""
    outcomes = (outcome for ability in me.abilities for outcome in ability.outcomes)
    buffs = any(each.on != "foes" for each in me.abilities)
    return buffs or bool(me.creature.status.effects) or any(each.kind == "channel" for each in outcomes)


class Stage:
    def __init__(self, tables: Tables, scenario: Scenario, cast: Cast, wind_takes: int | None, recovers: bool) -> None:
        """`wind_takes` is the rest that a second wind needs: 0 for an action, and None if there is none."""
        self.tables, self.scenario, self.cast, self.recovers = tables, scenario, cast, recovers
        self.wind_takes = wind_takes if scenario.tactics.second_wind else None
        self.causes = [OLD_WOUNDS]
        self._first_cause: dict[Kind, int] = {}
        self.fights = [self._write_fight(number) for number in range(len(scenario.fights))]
        self.killer_tally = at.BY_FIGHT + len(self.fights) * at.FIGHT_TALLY + len(cast.party) * at.CHARACTER_TALLY
        self._settings = self._write_settings(recovers)

    def new_tally(self) -> Numbers:
        return np.zeros(self.killer_tally + 2 * len(self.causes), np.int64)

    def new_work(self) -> Numbers:
        size = len(self.cast.party) + max(map(len, self.cast.foes))
        work = np.zeros(record_of(2 * size), np.int64)
        work[: len(self._settings)] = self._settings
        work[at.PATTERN], work[at.KILLER_TALLY] = record_of(size), self.killer_tally
        return work

    def _write_settings(self, recovers: bool) -> list[int]:
        tables, tactics, settings = self.tables, self.scenario.tactics, [0] * at.SETTINGS
        settings[at.PARTY], settings[at.FIGHTS] = len(self.cast.party), len(self.fights)
        settings[at.FIGHT_LIST], settings[at.ROUND_LIMIT] = tables.arena.write(self.fights), MAX_ROUNDS
        if recovers:
            evening = self.scenario.clock_at(len(self.fights)) % DAY
            settings[at.RECOVERY] = tables.once((Recovery, evening), lambda: tables.add(Recovery(tables, evening), [0]))
            settings[at.AFTER_DEFEAT] = tables.key(Survival(tables.records[settings[at.RECOVERY]]))
            settings[at.SICK_DAY] = tables.deed(Gap("rest", evening, evening + DAY, sick=True), BOTH)
        settings[at.TARGETING], settings[at.FRONT_LINE] = TARGETING.index(tactics.targeting), tactics.front_line
        settings[at.CURE_ROUNDS] = tactics.cure_days * at.DAY_ROUNDS
        settings[at.FINISH], settings[at.SNEAK] = tactics.finish_fallen, tactics.sneak
        settings[at.FIRST_AID] = {"never": at.NEVER, "after": at.AFTER, "during": at.DURING}[tactics.first_aid]
        settings[at.HEAL_AT], settings[at.HEAL_BETWEEN_AT] = 100 * tactics.heal_at, 100 * tactics.heal_between_at
        return settings

    def _write_fight(self, number: int) -> int:
        fight, party, foes = self.scenario.fights[number], self.cast.party, self.cast.foes[number]
        record = [0] * at.PLANS
        record[at.SIZE] = len(party) + len(foes)
        record[at.FIRST] = SIDES[fight.first]
        record[at.SURPRISE] = SIDES[fight.surprise and ("foes" if fight.surprise == "party" else "party")]
        if fight.seconds:
            clock = self.scenario.clock_at(number) % DAY
            record[at.GAP] = self.tables.deed(Gap(fight.then, clock, clock + fight.seconds), BOTH)
            record[at.SICK_GAP] = self.tables.deed(Gap(fight.then, clock, clock + fight.seconds, sick=True), BOTH)
            record[at.GAP_ROUNDS] = -(-fight.seconds // ROUND)
        record[at.RESTFUL] = fight.then == "rest" and 0 < (self.wind_takes or 0) <= fight.seconds
        record[at.NEW_DAY] = fight.restores_uses
        abandoned = not any(map(_can_revive, foes))
        record += [self._plan(each, foes, abandoned=False) for each in party]
        record += [self._plan(each, party, abandoned) for each in foes]
        return self.tables.arena.write(record)

    def _kind(self, me: Combatant, abandoned: bool) -> Kind:
        tactics = self.scenario.tactics
        habits = Habits(
            tactics.power_attack and me.can_power_attack,
            100 * tactics.wind_at if self.wind_takes == 0 else None,
            abandoned,
        )
        kind = self.tables.once((Kind, id(me.fresh), habits), lambda: Kind(self.tables, me, habits))
        if kind not in self._first_cause:
            self._first_cause[kind] = len(self.causes)
            self.causes += [f"{me.fresh.name}: {cause}" for cause in kind.arms.causes]
        return kind

    def _plan(self, me: Combatant, foes: Sequence[Combatant], abandoned: bool) -> int:
        tactics = self.scenario.tactics
        key = Plan, id(me.fresh), tuple(id(foe.fresh) for foe in foes), tactics
        plan = self.tables.once(key, lambda: plan_of(me, foes, tactics, self.tables.now))
        return self._write_plan(me, self._kind(me, abandoned), plan)

    def _write_plan(self, me: Combatant, kind: Kind, plan: Plan) -> int:
        arena, record = self.tables.arena, [0] * at.PLAN

        def powers(abilities: Iterable[Ability]) -> int:
            return arena.write_list([kind.arms.power(each) for each in abilities])

        record[at.START], record[at.OWN_FLAGS] = self._write_start(me, kind, me.creature), self._own_flags(me, plan)
        record[at.CAUSES_FROM] = self._first_cause[kind]
        record[at.FULL_USES] = arena.write_list([*(each.uses or at.UNLIMITED for each in me.abilities), at.UNLIMITED])
        record[at.WEIGHT], record[at.MIGHT] = (
            round(usual_points(me.fresh.sheet)),
            min(10**6, max(0, round(10 * me.might))),
        )
        singly = [number for each in plan.beforehand for number in (1, kind.arms.power(each))]
        record[at.BEFOREHAND] = arena.write([len(plan.beforehand), *singly])
        record[at.AURAS], record[at.BUFFS], record[at.POWERS] = (
            powers(plan.auras),
            powers(plan.buffs),
            powers(plan.powers),
        )
        record[at.HEALS_NOW], record[at.HEALS_LATER] = powers(plan.heals), powers(plan.heals_later)
        record[at.REMEDIES], record[at.ANTIDOTES] = powers(plan.remedies), powers(plan.antidotes)
        return arena.write(record)

    def _own_flags(self, me: Combatant, plan: Plan) -> int:
        tactics, sheet = self.scenario.tactics, me.fresh.sheet
        has_choices = plan.buffs or plan.heals or plan.remedies or plan.powers or (sheet.sneak and tactics.sneak)
        flags = {
            at.CHOOSES: has_choices
            or (tactics.first_aid == "during" if sheet.side == "party" else tactics.finish_fallen),
            at.PICKY: tactics.targeting != "focus",
            at.OPENS: plan.beforehand or plan.auras,
            at.IN_FRONT: me.in_front,
            at.MELEE: me.melee,
            at.TEAMWORK: sheet.role == "character",
        }
        return sum(flag for flag, holds in flags.items() if holds) >> at.OWN_SHIFT

    def start_from(self, party: Sequence[Creature]) -> None:
        """Have the same party begin the day as these creatures."""
        cells = self.tables.arena.cells
        for number, (me, creature) in enumerate(zip(self.cast.party, party, strict=True)):
            start = self._write_start(me, self._kind(me, abandoned=False), creature)
            cells[cells[self.fights[0] + at.PLANS + number] + at.START] = start

    def _write_start(self, me: Combatant, kind: Kind, creature: Creature) -> int:
        """The fields of its record in the kernel."""
        status = creature.status
        fields = {at.BODY: kind.body(creature), at.STATUS: kind.statuses.of(status).offset}
        slots = [(uses_left(creature, each), tallied(status.recharging, each.name)) for each in me.abilities]
        if self.scenario.tactics.resist_breath:
            slots.append((None, 0))
        for number, (left, turns) in enumerate(slots):
            fields[at.SLOT_LIST + 2 * number + at.USES] = at.UNLIMITED if left is None else left
            fields[at.SLOT_LIST + 2 * number + at.READY] = max(0, turns - 1) * at.PLACES
        timers = kind.statuses.timers(status)[: at.MAX_TIMERS]
        for number, (rounds, ending) in enumerate(timers):
            fields[at.TIMER_LIST + 2 * number + at.DUE] = min(LATEST, rounds * at.PLACES)
            fields[at.TIMER_LIST + 2 * number + at.ENDING] = ending
        for number, each in enumerate(status.afflictions):
            ability = Ability(each.name, each.name, "hit", each.outcomes, each.printed_dc, course=each.course)
            fields[at.COURSE_LIST + 3 * number + at.STAGE] = course_of(self.tables, ability, each).offset
            fields[at.COURSE_LIST + 3 * number + at.COURSE_DUE] = -(-(each.due or 0) // ROUND)
            fields[at.COURSE_LIST + 3 * number + at.COURSE_BLAME] = 0
        fields |= {at.SLOTS: len(slots), at.TIMERS: len(timers), at.COURSES: len(status.afflictions)}
        return self.tables.arena.write([len(fields), *(number for item in fields.items() for number in item)])
