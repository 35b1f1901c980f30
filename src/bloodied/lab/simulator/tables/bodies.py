"""The bodies of a kind of creature, and the ladders that plain damage takes them down."""

from functools import partial
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.reaching import fails_limit, hit_points_now
from bloodied.combat.creature.status import Status
from bloodied.core.chance import outcomes
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.steps import NO_DICE, Rolled
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.arms import Arms
from bloodied.lab.simulator.tables.landings import Target
from bloodied.lab.simulator.tables.records import NEGLIGIBLE, Helps, Record, Rule, Tables, Within, answer
from bloodied.lab.simulator.tables.resting import Gap, Recovery, Survival
from bloodied.lab.simulator.tables.statuses import Bearing, Gritted, Look, Statuses, merged

ONE_POINT = Hit(1)
LONGEST_LADDER = 2000
MOST_FALLEN_STATES = 500
OWN_RUNGS = at.SHORT_POINTS  # for a body whose hits don't add up
ASKS_FOR_A_LADDER = 3  # laying one costs as much as many hits, so a body that is seldom hit goes without
COPIED = {at.TURN: at.TURN_CELL, at.ROUND: at.ROUND_CELL}
ROUTINE = ((deeds.turn_starts, at.ON_TURN), (deeds.acts, at.ON_ACTED), (deeds.fight_ends, at.ON_END))
TIMED_ROUTINE = (*ROUTINE, (deeds.round_passes, at.ON_ROUND))


class Habits(NamedTuple):
    """The tactics that are worked into a kind's tables."""

    power_attack: bool
    wind_at: int | None  # the peril at which it takes a second wind in a fight, if it ever does
    abandoned: bool  # a foe that nobody will help. Once it can't get up by itself, it might as well be dead


class Scratches(NamedTuple):
    """Of a body whose rules ignore them."""

    whole_body: int  # 0 if it has none, and so is that body itself
    lost: int
    left: int


class Kind:
    """Creatures with one sheet, which share their tables."""

    def __init__(self, tables: Tables, me: Combatant, habits: Habits) -> None:
        self.tables, self.fresh, self.habits = tables, me.fresh, habits
        self.arms = Arms(Target(tables, me.fresh, self._is_smooth), me, habits.power_attack)
        self.statuses = Statuses(tables, me.fresh)
        self._forms: dict[Status, Form] = {}
        self.unmarked = self.form(me.fresh.status)
        corpse = deeds.dies(me.fresh, tables.now)
        look = Look(self.arms, self.statuses, corpse, Bearing((), 0))
        self.dead = Body(self.unmarked, corpse.health, look, peril=2**30, reserve=0, scratches=None).offset

    def form(self, status: Status) -> "Form":
        if not (form := self._forms.get(status)):
            bodily = halves.bodily(status)
            form = self._forms.get(bodily) or Form(self, with_status(self.fresh, bodily, self.tables.now))
            self._forms[status] = self._forms[bodily] = form
        return form

    def body(self, creature: Creature) -> int:
        return self.dead if creature.health.dead else self.form(creature.status).body(creature.health)

    def _is_smooth(self) -> bool:
        return self.unmarked.ladder_from(self.fresh.health)[0].smooth


class Ladder:
    """Healths, each a point of plain damage past the last. All of them share its cells, each from its own rung."""

    def __init__(self, tables: Tables, healths: list[Health], smooth: bool, dead: int) -> None:
        self.healths, self.smooth = healths, smooth  # smooth: it didn't stop at a roll of the dice
        # The kernel goes no further than the last cell: death, or else one that stays empty.
        self.last = len(healths) - (1 if healths[-1].dead else 0)
        self.offset = tables.arena.reserve(self.last + at.SHORT_POINTS, 8 * len(healths))
        if healths[-1].dead:
            tables.arena.array[self.offset + self.last : self.offset + self.last + at.SHORT_POINTS] = dead


class Form:
    """A kind of creature with one build: so much Con damage, so many negative levels."""

    def __init__(self, kind: Kind, creature: Creature) -> None:
        self.kind, self.tables, self.creature, self.build = kind, kind.tables, creature, creature.build
        self.simple = deeds.is_simple(creature.status)
        self.adds_up = self.simple and kind.arms.target.adds_up
        self.bodies: dict[Health, int] = {}
        self.rungs: dict[Health, tuple[Ladder, int]] = {}
        self._fallen: dict[Health, list[tuple[Health, float]] | None] = {}
        self._looks: dict[Bearing, Look] = {}

    def build_under(self, conditions: tuple[Condition, ...]) -> Build[Any]:
        build = self.build
        return self.tables.once((self, conditions), lambda: build.under((*build.imposed, *conditions), build.waived))

    def body(self, health: Health) -> int:
        return self.bodies.get(health) or self._new_body(health)

    def _new_body(self, health: Health) -> int:
        build, dead = self.build, self.kind.dead
        if health.dead:
            return dead
        peril, scratches = steps.peril_of(build, health), self._scratches(health)
        whole = self.tables.records[scratches.whole_body] if scratches and scratches.whole_body else None
        look = whole.look if whole and self.kind.habits.wind_at is None else self._look(health, peril)
        down = self.kind.habits.abandoned and look.bare[0] & at.HELPLESS
        if down and (whole.health.dead if whole else self._stays_down(health)):
            self.bodies[health] = dead
            return dead
        reserve = sum(pool.now for pool in build.pools(health) if pool.name == build.reserve) if build.reserve else 0
        body = Body(self, health, look, peril, reserve, scratches)
        self.bodies[health] = body.offset
        if health in self.rungs:
            body.mount(*self.rungs[health])
        return body.offset

    def _scratches(self, health: Health) -> Scratches | None:
        if not self.simple or not (found := steps.unscratched(self.build, health)):
            return None
        whole, outer = found
        return Scratches(0 if whole == health else self.body(whole), outer.max - outer.now, outer.now)

    def _look(self, health: Health, peril: int) -> Look:
        wounds = tuple([(each.name, each.effect, each.passing) for each in self.build.wounds(health)])
        bearing = Bearing(wounds, self._flags(health, peril))
        if not (look := self._looks.get(bearing)):
            example = self.creature.but(health=health)
            look = self._looks[bearing] = Look(self.kind.arms, self.kind.statuses, example, bearing)
        return look

    def _flags(self, health: Health, peril: int) -> int:
        """Which of the things that come to everyone can change it."""
        flags = at.BRACED if self.creature.status.effects else 0
        if deeds.is_timed(self.build, health):
            flags |= at.TIMED
        winded = self.kind.habits.wind_at is not None and peril >= self.kind.habits.wind_at
        if winded and steps.mends([deeds.Wind(fighting=True)], self.build, health, at_once=True):
            flags |= at.WINDED
        for rule, flag in TIMED_ROUTINE if flags & at.TIMED else ROUTINE:
            try:
                if rule(self.build, health, NO_DICE) != health:
                    flags |= flag
            except Rolled:
                flags |= flag
        return flags

    def _stays_down(self, health: Health) -> bool:
        """Whether turns and rounds have no chance worth counting to get it back on its feet."""
        reached, waiting = {health: 1.0}, [health]
        while waiting:
            health = waiting.pop()
            if (ways := self._while_down(health)) is None or len(reached) > MOST_FALLEN_STATES:
                return False
            for after, chance in ways:
                if reached[health] * chance > reached.get(after, NEGLIGIBLE):
                    reached[after] = reached[health] * chance
                    waiting.append(after)
        return True

    def _while_down(self, health: Health) -> list[tuple[Health, float]] | None:
        """The living healths that a turn or a round can lead to; or None if it isn't down, or heals by itself."""
        if health not in self._fallen:
            build, sheet = self.build, self.build.sheet
            self._fallen[health] = None
            if not sheet.regeneration and not sheet.fast_healing and build.stance(health).out:
                ways = (outcomes(partial(rule, build, health)) for rule in (deeds.turn_starts, deeds.round_passes))
                self._fallen[health] = [way for each in ways for way in each.items() if not way[0].dead]
        return self._fallen[health]

    def ladder_from(self, health: Health) -> tuple[Ladder, int]:
        if health not in self.rungs and (found := steps.unscratched(self.build, health)) and found[0] not in self.rungs:
            self._lay(found[0])  # so that all of its scratches are on one
        if health not in self.rungs:
            self._lay(health)
        return self.rungs[health]

    def _lay(self, health: Health) -> None:
        healths, smooth, suffer = [health], True, self.build.suffer
        try:
            while not health.dead and health not in self.rungs and len(healths) < LONGEST_LADDER:
                if (health := suffer(health, ONE_POINT, NO_DICE)[0]) == healths[-1]:
                    break
                healths.append(health)
        except Rolled:
            smooth = False
        # If it has come to a rung of another ladder, the rest is a copy of that.
        new, met = len(healths), self.rungs.get(health)
        if met:
            new, smooth = new - 1, met[0].smooth
            healths += met[0].healths[met[1] + 1 : met[1] + LONGEST_LADDER]
        ladder, cells = Ladder(self.tables, healths, smooth, self.kind.dead), self.tables.arena.cells
        self.tables.arena.reserve(0, 300 * new)
        if met:
            old, length = met[0].offset + met[1], len(healths) - new
            cells[ladder.offset + new : ladder.offset + new + length] = cells[old : old + length]
        for rung, each in enumerate(healths[:new]):
            if not each.dead and each not in self.rungs:
                self.rungs[each] = ladder, rung
                if (offset := self.bodies.get(each)) and offset != self.kind.dead:
                    self.tables.records[offset].mount(ladder, rung)


class Body(Record):
    __slots__ = ("asked", "form", "health", "look")

    def __init__(
        self, form: Form, health: Health, look: Look, peril: int, reserve: int, scratches: Scratches | None
    ) -> None:
        super().__init__(form.tables, look.offset, 0, 0, peril, reserve, *look.bare, 0, 0, *(scratches or (0, 0, 0)))
        self.form, self.health, self.look, self.asked = form, health, look, 0
        if scratches and not scratches.whole_body:
            self.tables.arena.cells[self.offset + at.WHOLE_BODY] = self.offset

    @property
    def creature(self) -> Creature:
        return self.form.creature.but(health=self.health)

    def mount(self, ladder: Ladder, rung: int) -> None:
        self._point_at(ladder.offset + rung, ladder.offset + ladder.last)

    def _point_at(self, own: int, last: int) -> None:
        # Until both fields are seen, the kernel reads one of the zeros below RECORDS.
        arena = self.tables.arena
        arena.publish(own, self.offset)
        arena.cells[self.offset + at.LADDER], arena.cells[self.offset + at.LAST_RUNG] = own - at.NOTHING, last

    def fill(self, key: int) -> int:
        if key < at.RECORDS:
            return self._fill_rung(key)
        cell = super().fill(key)
        if key in COPIED:
            self.tables.arena.publish(self.offset + COPIED[key], cell)
        return cell

    def _fill_rung(self, key: int) -> int:
        form, arena, points = self.form, self.tables.arena, key - at.NOTHING
        self.asked += 1
        if not form.adds_up or self.health.dead:
            return self._fill_own_rung(key)
        if self.health not in form.rungs and self.asked < ASKS_FOR_A_LADDER:
            return super().fill(key)
        ladder, rung = form.ladder_from(self.health)
        if (reached := min(rung + points, ladder.last)) < len(ladder.healths):
            arena.publish(ladder.offset + reached, after := form.body(ladder.healths[reached]))
            if (look := self.tables.records[after].look) is not self.look and not look.bare[0] & at.OUT:
                arena.cells[at.FICKLE] = 1
            return after
        cell = super().fill(key)
        spills = arena.cells[self.offset + at.WHOLE_BODY] and not arena.cells[self.offset + at.UNSCRATCHED]
        if spills and cell < 0 and rung + 1 == ladder.last and points < at.SHORT_POINTS:
            arena.publish(ladder.offset + rung + points, cell)
        return cell

    def _fill_own_rung(self, key: int) -> int:
        arena = self.tables.arena
        if not arena.cells[self.offset + at.LADDER] and self.asked >= ASKS_FOR_A_LADDER:
            rungs = arena.reserve(OWN_RUNGS + 1)
            self._point_at(rungs, rungs + OWN_RUNGS)
        cell, ladder = self.cell(key), arena.cells[self.offset + at.LADDER]
        if ladder and cell > 0 and key <= OWN_RUNGS:
            arena.publish(ladder + key, cell)
        else:
            arena.put(self.offset, key, cell)
        return cell

    def _asked(self, key: int) -> tuple[Any, Build[Any]]:
        """What stands behind a key, and the build that it meets."""
        behind, build = self.tables.records.get(key), self.form.build
        if isinstance(behind, Gritted):
            build = self.form.build_under(behind.conditions)
            behind = self.tables.records.get(key := behind.key)
        return behind or deeds.Wound(Hit(key - at.NOTHING)), build

    def rule(self, key: int) -> Rule:
        return self._rule(*self._asked(key))

    def _rule(self, deed: deeds.Deed, build: Build[Any]) -> Rule:
        form, health = self.form, self.health
        if form.simple and isinstance(deed, deeds.OnHealth):
            after = deed.health_after
            return lambda chance: form.body(after(build, health, chance))
        if isinstance(deed, deeds.Wound | deeds.OddWound):
            deed = type(deed)(deed.hit._replace(stopped=()))  # protections are worn down in the status
        creature = form.creature.but(health=health, build=build)
        return lambda chance: form.kind.body(deed(creature, self.tables.moment(chance)))

    def cell(self, key: int) -> int:
        (behind, build), tables = self._asked(key), self.tables
        if isinstance(behind, Gap):
            return tables.arena.cell(merged(behind, self.creature.but(build=build), tables, self.form.kind.body))
        if isinstance(behind, deeds.Deed):
            rule = self._rule(behind, build)
            try:
                return rule(NO_DICE)
            except Rolled:
                # A table tells the kernel that dice were rolled, even if they all came to the same.
                return tables.arena.table(tables.enumerator.outcomes(rule))
        if isinstance(behind, Recovery | Survival):
            return tables.arena.cell(behind.outlooks(self.creature))
        return self._answer(behind)

    def _answer(self, question: "Helps | Within | Body") -> int:
        build, health = self.form.build, self.health
        if isinstance(question, Within):
            return answer(not fails_limit(self.creature, question.limits, hit_points_now(self.creature)))
        if isinstance(question, Body):
            raised = 0 if question.health.dead else build.poison_dc(health, question.health, 20, NO_DICE) - 20
            return at.WOUND_DC_BIAS + max(1 - at.WOUND_DC_BIAS, raised)
        given = question.deeds(self.form.kind.fresh)
        if question.sort == "healing":
            return answer(steps.mends(given, build, health, at_once=question.at_once))
        return answer(steps.changes(given, self.creature, self.tables.now, buff=False, at_once=question.at_once))
