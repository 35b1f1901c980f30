"""The bodies of a kind of creature, and the damage tracks that plain damage takes them along."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.reaching import fails_limit, hit_points_now
from bloodied.combat.creature.status import Status
from bloodied.combat.morale import can_break, is_half_dead
from bloodied.core.chance import NO_DICE, Rolled, results
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.simulator.arena import WORD, Items, Record
from bloodied.lab.simulator.codes import WOUND_DC_BIAS
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.arms import Arms
from bloodied.lab.simulator.tables.conditions import BodyWounds, WoundSigns
from bloodied.lab.simulator.tables.events import (
    NEGLIGIBLE,
    ByPoints,
    CellRow,
    Helps,
    KernelTables,
    Rule,
    Within,
    answer,
)
from bloodied.lab.simulator.tables.landings import Victim
from bloodied.lab.simulator.tables.resting import Interlude
from bloodied.lab.simulator.tables.statuses import Modified, Statuses, merged

ONE_POINT = Hit(1)
LONGEST_TRACK = 2000
MOST_FALLEN_STATES = 500
ASKS_FOR_A_TRACK = 3  # laying one costs as much as many hits, so a body that is seldom hit goes without
ROUTINE = ((deeds.turn_starts, "minds_turns"), (deeds.acts, "minds_acting"), (deeds.fight_ends, "minds_the_end"))
TIMED_ROUTINE = (*ROUTINE, (deeds.round_passes, "minds_rounds"))


class Habits(NamedTuple):
    """The tactics that are worked into a species' tables."""

    power_attack: bool
    wind_at: int | None  # the peril at which it takes a second wind in a fight, if it ever does
    abandoned: bool  # a foe that nobody will help. Once it can't get up by itself, it might as well be dead


class Species:
    """Creatures with one sheet, which share their tables."""

    def __init__(self, tables: KernelTables, me: Combatant, habits: Habits) -> None:
        self.tables, self.fresh, self.habits = tables, me.fresh, habits
        self.arms = Arms(Victim(tables, me.fresh, self._is_smooth), me, habits.power_attack)
        self.statuses = Statuses(tables, me.fresh)
        self._forms: dict[Status, Form] = {}
        self.unmarked = self.form(me.fresh.status)
        corpse = deeds.dies(me.fresh, tables.now)
        wounds = BodyWounds(tables, self.arms, corpse, WoundSigns((), ()), helpless=True)
        self.dead = BodyState(tables, self.unmarked, corpse.health, wounds, peril=2**30)

    def form(self, status: Status) -> "Form":
        if not (form := self._forms.get(status)):
            bodily = halves.bodily(status)
            form = self._forms.get(bodily) or Form(self, with_status(self.fresh, bodily, self.tables.now))
            self._forms[status] = self._forms[bodily] = form
        return form

    def body(self, creature: Creature) -> "BodyState":
        return self.dead if creature.health.dead else self.form(creature.status).body(creature.health)

    def _is_smooth(self) -> bool:
        return self.unmarked.track_from(self.fresh.health)[0].smooth


class Track:
    """Healths, each a point of plain damage past the last, with a box for each one's body. The boxes count from 1."""

    def __init__(self, tables: KernelTables, healths: list[Health], smooth: bool, dead: int) -> None:
        self.healths, self.smooth = healths, smooth  # smooth: it didn't stop at a roll of the dice
        self._busy = 4 + len(healths) // 6
        # The kernel goes no further than the last box: death, or else one that stays empty.
        self.boxes: int = tables.items([0] * len(healths) + ([dead] if healths[-1].dead else [0, 0]))
        self.first, self._asked = (self.boxes - tables.base) // WORD + Items.size + 1, 0

    def fill(self, form: "Form", place: int) -> "BodyState":
        """Boxes cost a third as much when filled together, so a track that is much used has them all seen to."""
        self._asked += 1
        for each in range(len(self.healths) - self.healths[-1].dead) if self._asked == self._busy else (place,):
            form.tables.publish(self.first + each, form.body(self.healths[each]))
        return form.body(self.healths[place])


class Form:
    """A kind of creature with one build: so much Con damage, so many negative levels."""

    def __init__(self, species: Species, creature: Creature) -> None:
        self.species, self.tables, self.creature, self.build = species, species.tables, creature, creature.build
        self.simple = deeds.is_simple(creature.status) and not self.build.on_dropping
        self.adds_up = self.simple and species.arms.victim.adds_up
        self.can_break, self.asked = can_break(creature.sheet), cache(self._asked)
        self.bodies: dict[Health, BodyState] = {}
        self.places: dict[Health, tuple[Track, int]] = {}
        self._fallen: dict[Health, list[tuple[Health, float]] | None] = {}
        self._wounds: dict[WoundSigns, BodyWounds] = {}

    def _asked(self, key: int) -> tuple[Any, Build[Any], deeds.HealthRule | None]:
        """What stands behind a key, the build that it meets, and its rule if that reads only the health."""
        behind, build = self.tables.meaning(key), self.build
        if isinstance(behind, Modified):
            build = self.build_under(behind.conditions)
            behind = self.tables.meaning(key := behind.key)
        behind = behind or deeds.Wound(Hit(key))
        return behind, build, behind.health_after if self.simple and isinstance(behind, deeds.OnHealth) else None

    def build_under(self, conditions: tuple[Condition, ...]) -> Build[Any]:
        build = self.build
        return self.tables.once((self, conditions), lambda: build.under((*build.imposed, *conditions), build.waived))

    def body(self, health: Health) -> "BodyState":
        return self.bodies.get(health) or self._new_body(health)

    def _new_body(self, health: Health) -> "BodyState":
        build, habits = self.build, self.species.habits
        if health.dead:
            return self.species.dead
        peril, scratched = steps.peril_of(build, health), self.simple and steps.unscratched(build, health)
        whole = self.body(scratched[0]) if scratched and scratched[0] != health else None
        wounds = whole.shows if whole and habits.wind_at is None else self._wounds_of(health, peril)
        if habits.abandoned and wounds.helpless and (whole.health.dead if whole else self._stays_down(health)):
            self.bodies[health] = self.species.dead
            return self.species.dead
        body = self.bodies[health] = BodyState(self.tables, self, health, wounds, peril)
        if build.reserve:
            body.reserve = sum(pool.now for pool in build.pools(health) if pool.name == build.reserve)
        if scratched:
            outer = scratched[1]
            body.set(unscratched=whole or body, scratches=outer.max - outer.now, outer_left=outer.now)
        if place := self.places.get(health):
            body.put_on(*place)
        return body

    def _wounds_of(self, health: Health, peril: int) -> BodyWounds:
        conditions = tuple([(each.name, each.effect, each.passing) for each in self.build.own_conditions(health)])
        signs = WoundSigns(conditions, tuple(self._flags(health, peril)))
        if not (wounds := self._wounds.get(signs)):
            example, helpless = self.creature.but(health=health), self.build.stance(health).helpless
            wounds = self._wounds[signs] = BodyWounds(self.tables, self.species.arms, example, signs, helpless=helpless)
        return wounds

    def _flags(self, health: Health, peril: int) -> Iterator[str]:
        if self.creature.status.effects:
            yield "bodily_effects"
        if timed := deeds.is_timed(self.build, health):
            yield "timed"
        winded = self.species.habits.wind_at is not None and peril >= self.species.habits.wind_at
        if winded and steps.mends([deeds.SecondWind(fighting=True)], self.build, health, at_once=True):
            yield "winded"
        for rule, flag in TIMED_ROUTINE if timed else ROUTINE:
            try:
                if rule(self.build, health, NO_DICE) != health:
                    yield flag
            except Rolled:
                yield flag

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
                ways = (results(partial(rule, build, health)) for rule in (deeds.turn_starts, deeds.round_passes))
                self._fallen[health] = [way for each in ways for way in each.items() if not way[0].dead]
        return self._fallen[health]

    def track_from(self, health: Health) -> tuple[Track, int]:
        if (
            health not in self.places
            and (found := steps.unscratched(self.build, health))
            and found[0] not in self.places
        ):
            self._lay(found[0])  # so that all of its scratches are on one
        if health not in self.places:
            self._lay(health)
        return self.places[health]

    def _lay(self, health: Health) -> None:
        healths, smooth, suffer = [health], True, self.build.suffer
        try:
            while not health.dead and health not in self.places and len(healths) < LONGEST_TRACK:
                if (health := suffer(health, ONE_POINT, NO_DICE)) == healths[-1]:
                    break
                healths.append(health)
        except Rolled:
            smooth = False
        # If it has come to a box of another track, the rest is a copy of that.
        new, met = len(healths), self.places.get(health)
        if met:
            new, smooth = new - 1, met[0].smooth
            healths += met[0].healths[met[1] + 1 : met[1] + LONGEST_TRACK]
        track, words = Track(self.tables, healths, smooth, self.species.dead), self.tables.words
        self.tables.reserve(0, 300 * new + 8 * len(healths))
        if met:
            old, length = met[0].first + met[1], len(healths) - new
            words[track.first + new : track.first + new + length] = words[old : old + length]
        for place, each in enumerate(healths[:new]):
            if not each.dead and each not in self.places:
                self.places[each] = track, place
                if (body := self.bodies.get(each)) and body != self.species.dead:
                    body.put_on(track, place)


class BodyState(Record):
    """Half a creature: its health, and the build that this is in. Its cells are by event, or by points of damage."""

    cells: CellRow  # apart from it, since bodies are many and most have none
    wounds: BodyWounds
    peril: int
    half_dead: bool  # as morale counts it
    reserve: int  # surges, or the like
    track: "Items[BodyState]"
    box: int
    # Where the rules ignore scratches: the body with its outer pool whole, and what that pool has lost and has left.
    # It shares that body's cells for events that go past scratches, and the emptied one's for hits that spill over.
    unscratched: "BodyState"
    scratches: int
    outer_left: int

    def __init__(self, tables: KernelTables, form: Form, health: Health, wounds: BodyWounds, peril: int) -> None:
        self.cells, self.wounds, self.peril = tables.no_cells, wounds, peril
        self.tables, self.form, self.health, self.shows, self.asked = tables, form, health, wounds, 0
        self.row: CellRow | None = None
        if form.can_break:
            self.half_dead = is_half_dead(self.creature)

    @property
    def creature(self) -> Creature:
        return self.form.creature.but(health=self.health)

    def put_on(self, track: Track, place: int) -> None:
        self.tables.words[track.first + place] = self
        self.publish("track", track.boxes)
        self.box = place + 1

    def cell(self, key: int) -> int:
        form = self.form
        if key not in self.tables.records and form.adds_up and not self.health.dead:
            self.asked += 1
            if self.health in form.places or self.asked >= ASKS_FOR_A_TRACK:
                track, place = form.track_from(self.health)
                reached = min(place + key, len(track.healths) - track.healths[-1].dead)
                if reached < len(track.healths):
                    return track.fill(form, reached)
        if self.row is None:
            self.row = self.publish("cells", CellRow(self.tables))
        return self.row.find(key, self.work_out)

    def rule(self, key: int) -> Rule:
        return self._rule(*self.form.asked(key)[:2])

    def _rule(self, deed: deeds.Deed, build: Build[Any]) -> Rule:
        form, health = self.form, self.health
        if form.simple and isinstance(deed, deeds.OnHealth):
            after = deed.health_after
            return lambda chance: form.body(after(build, health, chance))
        if isinstance(deed, deeds.Wound | deeds.OddWound):
            deed = type(deed)(deed.hit._replace(stopped=()))  # protections are worn down in the status
        creature = form.creature.but(health=health, build=build)
        return lambda chance: form.species.body(deed(creature, self.tables.moment(chance)))

    def work_out(self, key: int) -> int:
        (behind, build, on_health), tables = self.form.asked(key), self.tables
        if on_health:
            try:
                return self.form.body(on_health(build, self.health, NO_DICE))
            except Rolled:
                # Odds tell the kernel that dice were rolled, even if they all came to the same.
                return tables.odds(tables.enumerator.outcomes(self._rule(behind, build)))
        if isinstance(behind, Helps | Within | BodyState):
            return self._answer(behind)
        if isinstance(behind, Interlude):
            return tables.cell(merged(behind, self.creature.but(build=build), tables, self.form.species.body))
        if isinstance(behind, deeds.Deed):
            rule = self._rule(behind, build)
            try:
                return rule(NO_DICE)
            except Rolled:
                return tables.odds(tables.enumerator.outcomes(rule))
        if isinstance(behind, ByPoints):
            return behind.move(hit_points_now(self.creature))
        return tables.cell(behind.outlooks(self.creature))  # of a recovery

    def _answer(self, question: "Helps | Within | BodyState") -> int:
        build, health = self.form.build, self.health
        if isinstance(question, Within):
            return answer(not fails_limit(self.creature, question.limits, hit_points_now(self.creature)))
        if isinstance(question, BodyState):
            raised = 0 if question.health.dead else build.poison_dc(health, question.health, 20, NO_DICE) - 20
            return WOUND_DC_BIAS + max(1 - WOUND_DC_BIAS, raised)
        given = question.deeds(self.form.species.fresh)
        if question.sort in ("healing", "aid"):
            may = question.sort == "aid" or steps.can_heal(self.creature)  # one who can't heal can still be steadied
            return answer(may and steps.mends(given, build, health, at_once=question.at_once))
        buff = question.sort == "buff"
        if not buff and not self.form.creature.status.effects:
            given = [each for each in given if not isinstance(each, deeds.Mark) or each.outcome.kind != "end"]
        return answer(steps.changes(given, self.creature, self.tables.now, buff=buff, at_once=question.at_once))
