"""The statuses of a kind of creature, and the poses that they make with its wounds."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.affecting import is_slipping
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import has_rivals, with_status
from bloodied.combat.creature.grips import is_gripping, is_let_go, is_swallowed
from bloodied.combat.creature.living import recurring
from bloodied.combat.creature.status import UNTOUCHED, Status
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.arms import Arms
from bloodied.lab.simulator.tables.landings import Struggles, Ticks
from bloodied.lab.simulator.tables.records import Helps, Record, Rule, Tables, answer, status_turn
from bloodied.lab.simulator.tables.resting import Gap, Recovery, Survival


class Gritted(Struct, frozen=True):
    """A deed or a question for a body, when these conditions bear on its dice."""

    key: int
    conditions: tuple[Condition, ...]


class Grit(Record):
    def __init__(self, tables: Tables, conditions: tuple[Condition, ...]) -> None:
        super().__init__(tables)
        self.conditions = conditions

    def cell(self, key: int) -> int:
        return self.tables.key(Gritted(key, self.conditions))


def _grit_of(tables: Tables, creature: Creature) -> int:
    def bears(condition: Condition) -> bool:
        stance = condition.stance
        return bool(stance.save or stance.fort or stance.ref or stance.will or stance.check)

    conditions = tuple(each._replace(why="") for each in creature.build.imposed if bears(each))
    return tables.once((Grit, conditions), lambda: Grit(tables, conditions)).offset if conditions else 0


class Statuses:
    """Rules meet each on a creature that is otherwise unhurt."""

    def __init__(self, tables: Tables, fresh: Creature) -> None:
        self.tables, self.fresh = tables, fresh
        self._known: dict[Status, Outward] = {}

    def of(self, status: Status) -> "Outward":
        status = halves.outward(status)
        if status not in self._known:
            self._known[status] = Outward(self, with_status(self.fresh, status, self.tables.now))
        return self._known[status]

    def timers(self, status: Status) -> list[tuple[int, int]]:
        to = at.STATUS_TOO | at.BODY_IF_BRACED
        return [(rounds, self.tables.deed(ending, to)) for rounds, ending in halves.new_timers(status)]

    def change_to(self, creature: Creature) -> int:
        timers = self.timers(creature.status)
        fields = (
            self.of(creature.status).offset,
            creature.health.dead,
            len(timers),
            *(n for each in timers for n in each),
        )
        return self.tables.once(("change", fields), lambda: self.tables.arena.write(fields))


class Outward(Record):
    def __init__(self, statuses: Statuses, creature: Creature) -> None:
        super().__init__(statuses.tables, _grit_of(statuses.tables, creature))
        self.statuses, self.creature = statuses, creature
        # Stoneskin makes a status for each point that it has left. They all look like this one, and need the same help.
        blunt = halves.blunted(creature.status)
        # Between two castings, though, what is left decides which counts.
        self.twin = None if blunt == creature.status or has_rivals(blunt.effects) else statuses.of(blunt)

    def rule(self, key: int) -> Rule:
        deed = self.tables.records[key]
        does = deed.besides if isinstance(deed, deeds.OnHealth) else deed
        return lambda chance: self.statuses.change_to(does(self.creature, self.tables.moment(chance)))

    def cell(self, key: int) -> int:
        behind, tables = self.tables.records[key], self.tables
        if isinstance(behind, Helps) and self.twin:
            return self.twin.known(key)
        if isinstance(behind, Helps):
            given, buff = behind.deeds(self.statuses.fresh), behind.sort == "buff"
            return answer(steps.changes(given, self.creature, tables.now, buff=buff, at_once=behind.at_once))
        if isinstance(behind, Recovery | Survival):
            return tables.arena.cell(behind.outlooks(self.creature))
        if isinstance(behind, Gap):
            return tables.arena.cell(merged(behind, self.creature, tables, self.statuses.change_to))
        return super().cell(key)


def merged(gap: Gap, creature: Creature, tables: Tables, number: Callable[[Creature], int]) -> dict[int, float]:
    found: dict[int, float] = {}
    for after, chance in gap.ways(creature, tables):
        offset = number(after)
        found[offset] = found.get(offset, 0.0) + chance
    return found


class Bearing(NamedTuple):
    """All that the kernel knows of a body but its peril. Most hits leave it as it is."""

    wounds: tuple[tuple[str, object, bool], ...]  # each condition's name, figures, and whether it is passing
    flags: int


class Look(Record):
    """Its row is by status, and gives the pose. `creature` is one body that looks so."""

    def __init__(self, arms: Arms, statuses: Statuses, creature: Creature, bearing: Bearing) -> None:
        super().__init__(arms.tables)
        self.arms, self.statuses, self.creature, self.bearing = arms, statuses, creature, bearing
        cells, pose = self.tables.arena.cells, self.fill(statuses.of(UNTOUCHED).offset)
        # A body has room for half of the names seen. MARKED sends the kernel to the pose for the rest.
        flags = cells[pose + at.FLAGS] | (at.MARKED if cells[pose + at.SEEN_HIGH] else 0)
        self.bare = flags, cells[pose + at.POSE_FIGHTER], cells[pose + at.POSE_COVER], cells[pose + at.SEEN_LOW]

    def cell(self, key: int) -> int:
        tables, body, status = self.tables, self.creature, self.tables.records[key].creature.status
        if twin := tables.records[key].twin:
            start = self.known(twin.offset)
            pose = tables.arena.cells[start : start + at.POSE_SIZE].tolist()
            pose[at.POSE_STATUS], pose[at.ALERTED] = key, 0
            return tables.add(None, pose)
        whole = body
        if not body.health.dead:
            unhurt = body.but(health=body.build.fresh)
            whole = with_status(unhurt, halves.joined(body.status, status), tables.now).but(health=body.health)
        guard, ticks, struggles = self.arms.guard(whole), 0, 0
        if due := tuple(recurring(whole.status)):
            ticks = guard.target.landing((due, guard.armour), lambda: Ticks(guard.target, whole, due))
        if saving := tuple(each for each in whole.status.effects if each.saving):
            struggles = guard.target.landing((saving, guard), lambda: Struggles(tables, whole, saving))
        flags = self.bearing.flags | _flags(whole, status) | (at.GRITTY if tables.arena.cells[key + at.GRIT] else 0)
        flags |= at.SEVERAL if guard.swings != 1 else 0
        seen = tables.names.halves(name for name, _, _ in self.bearing.wounds)
        return tables.add(
            None, [flags, guard.offset, guard.cover.offset, key, ticks, struggles, self._alerted(key, flags), *seen]
        )

    def _alerted(self, status: int, flags: int) -> int:
        """The pose that its turn brings, if all that happens then is that it stops being flat-footed."""
        creature = self.tables.records[status].creature
        if not flags & at.ON_STATUS_TURN or any(
            each.effect.each_turn or each.saving for each in creature.status.effects
        ):
            return 0
        after = status_turn(creature, self.tables.now)
        if any(each.name != "flat-footed" for each in creature.status.effects if each not in after.status.effects):
            return 0
        return self.known(self.statuses.of(after.status).offset)


def _flags(whole: Creature, status: Status) -> int:
    if whole.inert:
        return at.OUT | at.INERT | at.UNABLE | at.HELPLESS | (at.DEAD if whole.health.dead else at.MARKED)
    stance, effects = whole.stance, whole.status.effects
    endings = {ending for each in effects for ending in each.effect.ended_by}
    hurts = [each for each in effects if any(outcome.kind == "damage" for outcome in each.effect.each_turn)]
    flags = {
        at.OUT: stance.out,
        at.UNABLE: not stance.actions or stance.no_attacks,
        at.HELPLESS: stance.helpless,
        at.DANGER: stance.in_danger,
        at.POISONED: any(each.name == "poisoned" for each in effects),
        at.ON_STATUS_TURN: any(each.minds_turns for each in effects),
        at.ON_END: whole.status != UNTOUCHED,
        at.HURTING: hurts,
        at.BLEEDING: any("healing" in each.effect.ended_by for each in hurts),
        at.WAKES: "damage" in endings,
        at.PRONE: any(each.name == "prone" for each in effects),
        at.LOSES_ATTACK: stance.loses_attack,
        at.MARKED: status != UNTOUCHED,
        at.HELD: any(each.holder for each in effects) and not is_let_go(whole),
        at.SWALLOWED: is_swallowed(whole),
        at.GRIPPING: is_gripping(whole),
        at.SLIPPING: is_slipping(whole),
    }
    return sum(flag for flag, holds in flags.items() if holds)
