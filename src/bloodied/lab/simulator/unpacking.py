"""Putting a creature together again from the kernel's record of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.status import Affliction, Running, Tally, added
from bloodied.core.abilities import Ability
from bloodied.core.clock import ROUND
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.staging import Numbers
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.bodies import Body
from bloodied.lab.simulator.tables.records import Tables


def creature_in(tables: Tables, work: Numbers, who: int) -> Creature:
    """With its times counted from now."""
    record, time = work[who : who + at.CREATURE].tolist(), int(work[at.TIME])
    body: Body = tables.records[record[at.BODY]]
    if body.health.dead:
        return body.creature
    status = halves.joined(body.form.creature.status, tables.records[record[at.STATUS]].creature.status)
    status = status.but(
        effects=_timed(tables, status.effects, record, time),
        afflictions=_afflictions(tables, record, time),
        spent=_spent(body.form.kind.arms.me.abilities, record),
    )
    return with_status(body.form.creature, status, tables.now).but(health=body.health)


def _timed(tables: Tables, effects: Sequence[Running], record: list[int], time: int) -> tuple[Running, ...]:
    timers = range(at.TIMER_LIST, at.TIMER_LIST + 2 * record[at.TIMERS], 2)
    rounds = {
        tables.records[record[each + at.ENDING]].timer: -((time - record[each + at.DUE]) // at.PLACES)
        for each in timers
    }

    def timed(running: Running) -> Running:
        ends = max(1, rounds.get(halves.Timer.of(running), 0)) * ROUND
        return replace(running, ends=ends, began=None if running.began is None else running.began + ends)

    return tuple(each if each.ends is None else timed(each) for each in effects)


def _afflictions(tables: Tables, record: list[int], time: int) -> tuple[Affliction, ...]:
    found = []
    for course in range(at.COURSE_LIST, at.COURSE_LIST + 3 * record[at.COURSES], 3):
        if affliction := tables.records[record[course + at.STAGE]].affliction:
            rounds = record[course + at.COURSE_DUE] - time // at.PLACES
            found.append(replace(affliction, due=rounds * ROUND if rounds > 0 else None))
    return tuple(found)


def _spent(abilities: Sequence[Ability], record: list[int]) -> Tally:
    spent: Tally = ()
    for number, ability in enumerate(abilities):
        if ability.uses:
            spent = added(spent, ability.name, ability.uses - record[at.SLOT_LIST + 2 * number + at.USES])
    return spent
