"""The tables, the records that have cells in them, and the events that every kind of creature shares."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from bloodied.combat import morale, upkeep
from bloodied.combat.creature import attacking, gaining, grips, living, whims
from bloodied.combat.creature.affecting import end_on, give_away, put_on, take_off
from bloodied.combat.creature.concentration import CONCENTRATING, after_damage, focus_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.core.chance import Chance, Enumerator
from bloodied.core.whom import counts_points
from bloodied.lab.scenario import deeds
from bloodied.lab.scenario.deeds import Deed, HealthStep, Step
from bloodied.lab.simulator.arena import FIELDS, SLOTS, Arena, Items, Record, slot_of
from bloodied.lab.simulator.codes import DISEASE, MAX_NAMES, NO, POISON, YES
from bloodied.lab.tactics.escapes import slip

T = TypeVar("T")
Rule = Callable[[Chance], int]
NEGLIGIBLE = 1e-9  # about the least chance that the kernel's dice can give
CURABLE = {"poisoned": POISON, "diseased": DISEASE}
# The halves of a creature that an event reaches
BODY, STATUS = {"on_body": True}, {"on_status": True}
BOTH = BODY | STATUS
INWARD = BODY | {"past_scratches": True}
BODY_FIRST = BODY | {"on_effects": True}
ENDING = STATUS | {"on_bodily_effects": True}


class Helps(Struct, frozen=True):
    """A question for half a creature: would one of these do it any good?"""

    deeds: Callable[[Creature], Sequence[Deed]]  # given the creature unhurt
    sort: str  # "healing", "aid", "remedy" or "buff"
    at_once: bool


class ByPoints(Struct, frozen=True):
    """Asks a user's body for the move of an ability that deals the hit points which it has left."""

    move: Callable[[int], int]


class Within(Struct, frozen=True):
    """A question for a body: are its hit points within these limits?"""

    limits: tuple[str, ...]


class Jolt(Struct, frozen=True):
    """A question for a profile: does it go on concentrating after so much damage?"""

    points: int

    def against(self, profile: Any) -> Rule:
        tables = profile.tables
        caster = put_on(profile.creature, tables.now.catalogue[CONCENTRATING], 0, tables.now)
        return lambda chance: answer(focus_of(after_damage(caster, self.points, tables.moment(chance))))


class Key(Record):
    """Something to look a cell up by, whose meaning only Python knows."""

    def __init__(self, tables: Arena, meaning: Any, **fields: int) -> None:
        self.meaning, self.fields = meaning, fields
        self.set(**fields)


class Event(Key):
    """Something that happens to one creature, once whoever does it has rolled. Its meaning is a `Deed`."""

    on_body: bool
    on_status: bool
    on_bodily_effects: bool  # it reaches a body that has an effect, such as temporary HP
    on_effects: bool  # it reaches a status that isn't empty, since it can only end effects
    past_scratches: bool  # damage to the outer pool makes no difference to it
    hurts: bool
    plain: bool  # it is nothing but its points, which may be 0
    first: "Event"  # a hit may be taken in two parts: this, and then so many points of plain damage
    points: int
    cures: int  # POISON or DISEASE
    splits: bool  # its creature, if that is big enough
    feeds: "Event"  # for whoever does it
    then: "Event"  # the next to come of the same roll
    amount: int  # of a hit, as a rider that withers counts it
    jolt: Key  # if that tries a caster's concentration


def _ends_on(what: str, *words: str) -> Step:
    return Step(lambda creature, now: end_on(creature, what, now, *words))


def _ends(test: Callable[[Any], object]) -> Step:
    return Step(lambda creature, now: take_off(creature, test, now, "ends"))


def _status_turn(creature: Creature, now: Moment) -> Creature:
    creature = whims.follow_whim(end_on(creature, "turn", now, ""), now)
    return living.turn_comes(creature, now) if now.game.has_advantage else creature


class CommonEvents(Record):
    """The events and questions that every fight has."""

    nothing: Event
    begin: Event
    turn: Event
    status_turn: Event
    idle_turn: Event  # the same for one who rolls for no whim
    count_down: Event
    provoke: Event
    acted: Event
    round: Event
    end: Event
    forfeit: Event
    stand: Event
    wake: Event
    faint: Event
    die: Event
    grip: Event
    let_go: Event
    release: Event
    slip: Event
    spit_out: Event
    aid: Event
    stanch: Event
    flee: Event
    wind: Event
    wind_at_rest: Event
    halve: Event
    aid_check: Key
    aid_helps: Key
    rest_helps: Key
    turn_ends: Event
    has_attacked: Event
    was_attacked: Event
    gives_away: Event
    come_round: Event
    points_now: Key  # a question for a body, which gives 1 more

    def __init__(self, tables: "KernelTables") -> None:
        event = tables.event
        self.nothing = event(Deed(), plain=True)
        self.begin, self.end = event(Step(living.start_fight), **BOTH), event(Step(deeds.leaves_fight), **BODY_FIRST)
        self.turn, self.acted, self.round = (
            event(HealthStep(rule), **INWARD) for rule in (deeds.turn_starts, deeds.acts, deeds.round_passes)
        )
        self.stand, self.grip, self.let_go, self.come_round = (
            event(Step(rule), **STATUS) for rule in (attacking.stand_up, grips.grip, grips.let_go, upkeep.come_round)
        )
        self.status_turn = event(Step(_status_turn), **ENDING)
        self.turn_ends, self.has_attacked, self.was_attacked = (
            event(_ends_on(what), **ENDING) for what in ("turn's end", "attack", "attacked")
        )
        self.gives_away = event(Step(give_away), **ENDING)
        self.points_now = tables.key(ByPoints(lambda points: 1 + points))
        self.idle_turn = event(Step(lambda me, now: _status_turn(me, now._replace(fighting=False))), **ENDING)
        self.provoke = event(Step(lambda me, now: whims.provoke(me, "its attacker", now)), **STATUS)
        self.flee = event(Step(morale.flees), **STATUS)
        self.count_down = event(Step(living.count_down), **STATUS)
        self.wake, self.faint = event(_ends_on("damage"), **STATUS), event(_ends_on("fainting"), **BOTH)
        self.forfeit, self.die = event(Step(attacking.forfeit), **BODY_FIRST), event(Step(deeds.dies), **BODY)
        self.release = event(_ends(lambda each: each.holder), **STATUS)
        self.slip = event(Step(slip), **STATUS)
        self.spit_out = event(_ends(lambda each: each.swallows), **STATUS)
        self.aid, self.stanch = event(deeds.FirstAid(), **BODY_FIRST), event(Step(deeds.is_stanched), **STATUS)
        self.wind, self.wind_at_rest = (event(deeds.SecondWind(fighting), **BODY) for fighting in (True, False))
        self.halve = event(Step(gaining.halved), **BODY)
        self.aid_check = tables.key("first aid")
        self.aid_helps = tables.key(Helps(lambda _: [deeds.FirstAid()], "aid", at_once=False))
        self.rest_helps = tables.key(Helps(lambda _: [deeds.SecondWind(fighting=False)], "healing", at_once=True))


class KernelTables(Arena):
    def __init__(self, now: Moment, memory: int, names: dict[str, int]) -> None:
        """`names` gives conditions a bit each. It outlives the tables, as the tallies do."""
        super().__init__(memory)
        self.now, self.names, self.enumerator = now, names, Enumerator[int]()
        self._known: dict[Hashable, Any] = {}
        self.common, self.no_cells = CommonEvents(self), CellRow(self)

    def moment(self, chance: Chance) -> Moment:
        return Moment(self.now.system, chance, 0, True, None, None, self.now.own_effects)

    def forget(self) -> None:
        super().forget()
        self._known.clear()

    def bits(self, names: Iterable[str]) -> int:
        places = {self.names.setdefault(name, len(self.names)) for name in names}
        return sum(1 << place for place in places if place < MAX_NAMES)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        made: T | None = self._known.get(key)
        if made is None:
            made = self._known[key] = make()
        return made

    def key(self, meaning: Hashable) -> Key:
        return self.once((Key, meaning), lambda: Key(self, meaning))

    def meaning(self, key: int) -> Any:
        """None for a plain number."""
        record = self.records.get(key)
        return record.meaning if isinstance(record, Key) else record

    def within(self, limits: Iterable[str]) -> int:
        """The question for those of these limits that are on hit points, or 0 if none is."""
        on_points = tuple(filter(counts_points, limits))
        return self.key(Within(on_points)) if on_points else 0

    def ending(self, ended: Callable[[Any], object]) -> Event:
        """An event that takes off these effects."""
        return self.event(_ends(ended), **ENDING)

    def event(self, deed: Deed, **fields: int) -> Event:
        return self.once((deed, *fields.items()), lambda: Event(self, deed, **fields))


class CellRow(Items[int]):
    """Slots, each a key and its cell. A key whose slot is taken goes in the `overflow`."""

    size = Items.size + 2 * SLOTS
    overflow: "CellRow"

    def __init__(self, tables: Arena, **fields: int) -> None:
        tables.words[self.start] = tables.words[self.start + 1] = 2 * SLOTS  # its length and its room
        if fields:
            self.set(**fields)

    def find(self, key: int, work_out: Callable[[int], int]) -> int:
        arena, slot, row, cell = self.arena, Items.size + slot_of(key), self, 0
        words = arena.words
        while (found := words[place := row.start + slot]) != key:
            if found:
                row = arena.records.get(words[row.start + _OVERFLOW]) or row.publish("overflow", CellRow(arena))
            elif cell:
                arena.publish(place + 1, cell)
                words[place] = key
                return cell
            else:
                cell = work_out(key)  # which may take this slot for another
        return words[place + 1]


_OVERFLOW = FIELDS["overflow"][1]


class Tabled(CellRow):
    """A record with cells. Each holds the outcomes of a rule, which a replay runs again with real dice."""

    def __init__(self, tables: KernelTables, **fields: int) -> None:
        super().__init__(tables, **fields)
        self.tables = tables

    def rule(self, key: int) -> Rule:
        raise NotImplementedError

    def work_out(self, key: int) -> int:
        return self.tables.cell(self.tables.enumerator.outcomes(self.rule(key)))

    def cell(self, key: int) -> int:
        return self.find(key, self.work_out)


def answer(yes: object) -> int:
    return YES if yes else NO
