"""Blows and abilities that have reached a creature, and the deeds that their dice come to."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.kinds import kind_of
from bloodied.combat.creature.living import ongoing_blow, throws_off
from bloodied.combat.creature.outcomes import rolled
from bloodied.combat.creature.status import Running
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import Chance, outcomes
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.deeds import Deed
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables.records import BODY_FIRST, BOTH, INWARD, Record, Rule, Tables

MOST_POINTS = 1000  # that a ladder is asked for
HALVES = {"body": at.BODY_TOO, "status": at.STATUS_TOO, "both": BOTH}


class Target:
    """A kind of creature, as blows find it."""

    def __init__(self, tables: Tables, fresh: Creature, is_smooth: Callable[[], bool]) -> None:
        """`is_smooth` says whether plain damage takes it from unhurt to dead with no die rolled."""
        self.tables, self.build, self._is_smooth = tables, fresh.build, is_smooth
        self.adds_up = self.build.plain_points(Hit(1)) == 1
        self.landings: dict[Hashable, int] = {}
        self._wounds: dict[Hit, int] = {}
        self._defences: dict[Hashable, steps.Defences[int]] = {}

    @cached_property
    def smooth(self) -> bool:
        return self.adds_up and self._is_smooth()

    def defences(self, creature: Creature) -> steps.Defences[int]:
        if (armour := steps.armour_of(creature)) not in self._defences:
            self._defences[armour] = steps.Defences(creature.build, self.tables.now, self.wound)
        return self._defences[armour]

    def wound(self, hit: Hit) -> int:
        if not (number := self._wounds.get(hit)):
            number = self._wounds[hit] = self.number(deeds.wound(hit, self.build))
        return number

    def number(self, deed: Deed | None) -> int:
        """As the kernel knows it."""
        tables = self.tables
        if not deed:
            return at.NOTHING
        if isinstance(deed, deeds.Wound):
            return self._number_of_wound(deed)
        if isinstance(deed, deeds.OddWound):
            return tables.deed(deed, at.BODY_TOO | (at.HURTS if deed.hit.amount else 0))
        if isinstance(deed, deeds.Mark):
            half = kind_of(deed.outcome).touches(deed.outcome, tables.now)
            return tables.deed(deed, HALVES[half] | (at.BODY_IF_BRACED if deed.outcome.kind == "end" else 0))
        return tables.deed(deed, BODY_FIRST if isinstance(deed, deeds.Care) else BOTH)

    def _number_of_wound(self, deed: deeds.Wound) -> int:
        hit = deed.hit._replace(stopped=())
        to = at.STATUS_TOO if deed.hit.stopped else 0
        if not hit.amount and not hit.wounding:
            return self.tables.deed(deed, to)
        points = self.build.plain_points(hit)
        if hit == Hit(hit.amount) and not self.adds_up:
            points = hit.amount
        elif points and hit != Hit(hit.amount) and not self.smooth:
            points = 0
        if not 0 < points <= MOST_POINTS:
            return self.tables.deed(deed, to | at.HURTS | (at.BODY_TOO if hit.amount else INWARD))
        rest = hit._replace(amount=hit.amount - points, searing=min(hit.searing, hit.amount - points))
        head = self.tables.deed(deeds.Wound(rest), at.BODY_TOO) if rest.amount or rest.wounding else 0
        if not head and not to:
            return at.NOTHING + points
        return self.tables.deed(deed, to | at.BODY_TOO | at.HURTS, head, at.NOTHING + points)

    def landing(self, key: Hashable, make: Callable[[], Record]) -> int:
        if not (offset := self.landings.get(key)):
            offset = self.landings[key] = make().offset
        return offset


def _fields(*, grade: int = at.HIT, outcomes: int = 0, shared: int = -1, course: int = 0, limits: int = 0) -> list[int]:
    return [0, grade, outcomes, shared, course, limits]


class Miss(Record):
    """It may still do something, such as burst an image."""

    spread = 0

    def __init__(self, tables: Tables, deed: int) -> None:
        super().__init__(tables, *_fields(grade=at.MISS))
        self.deed, tables.arena.cells[self.offset + at.DAMAGE] = deed, -tables.arena.table({deed: 1.0})

    def rule(self, key: int) -> Rule:
        return lambda chance: self.deed

    def ways(self) -> dict[int, float]:
        return {self.deed: 1.0}


class Struck(Record):
    """A swing's blow. Its one cell is kept in a field, where the kernel finds it soonest."""

    def __init__(self, target: Target, creature: Creature, blow: Blow) -> None:
        critical = blow.critical and has_vitals(creature.sheet, target.tables.now.game)
        super().__init__(target.tables, *_fields(grade=at.CRITICAL if critical else at.HIT))
        self.target, self.defences, self.blow = target, target.defences(creature), blow
        spread = (blow.damage.maximum - blow.damage.minimum) * (blow.multiplier if blow.critical else 1)
        self.spread = spread + 5 * blow.sneak + sum(each.damage.maximum - each.damage.minimum for each in blow.extras)
        self._ways: dict[int, float] = {}

    def rule(self, key: int) -> Rule:
        return lambda chance: self.target.wound(self.tables.now.system.damage(self.blow, self.defences.build, chance))

    def ways(self) -> dict[int, float]:
        if not self._ways:
            self._ways = self.defences.ways(self.blow)
            self.tables.arena.reserve(0, 100 * len(self._ways))
        return self._ways

    def fill(self, key: int) -> int:
        arena = self.tables.arena
        if not arena.cells[self.offset + at.DAMAGE]:
            arena.publish(self.offset + at.DAMAGE, -arena.table(self.ways()))
        return -arena.cells[self.offset + at.DAMAGE]


def shared_outcome(ability: Ability) -> int:
    """The outcome whose dice are rolled once for every target, or -1. A touch rolls its own, as it may double them."""
    if (ability.touch and ability.on == "foes") or ability.shots > 1 or ability.course:
        return -1
    if ability.trigger not in ("action", "aura"):
        return -1
    diced = (n for n, each in enumerate(ability.outcomes) if each.amount.terms and not kind_of(each).recurs)
    timed = (n for n, each in enumerate(ability.outcomes) if each.lasts and each.lasts.number.terms)
    return next(diced, next(timed, -1))


def shared_rolls(tables: Tables, outcome: Outcome) -> tuple[list[Outcome], int]:
    """Each way that it can be rolled, and the cell that draws one's number, counted from 1."""

    def make() -> tuple[list[Outcome], int]:
        ways = outcomes(lambda chance: rolled(outcome, chance))
        return list(ways), tables.arena.cell(dict(enumerate(ways.values(), 1)))

    return tables.once(("rolls", outcome), make)


class Reached(Record):
    """An ability that is past its save."""

    def __init__(self, target: Target, creature: Creature, delivery: Delivery, shared: Outcome | None) -> None:
        """`shared` is the outcome that its user rolls for all targets, which may not be for this one."""
        tables, outcomes = target.tables, delivery.ability.outcomes[: at.MAX_OUTCOMES - 1]
        limits = [tables.within(each.only) for each in outcomes]
        place, listed = outcomes.index(shared) if shared in outcomes else -1, tables.arena.write(limits) * any(limits)
        super().__init__(tables, *_fields(outcomes=len(outcomes), shared=place, limits=listed))
        self.target, self.creature, self.delivery = target, creature, delivery

    def rule(self, key: int) -> Rule:
        shared, number = divmod(key - 1, at.MAX_OUTCOMES)
        outcome, delivery = self.delivery.ability.outcomes[number], self.delivery
        if shared:
            delivery = delivery._replace(dice=outcome.amount.number)
            outcome = shared_rolls(self.tables, outcome)[0][shared - 1]
        return lambda chance: self.target.number(
            steps.deed_of(self.creature, outcome, delivery, self.tables.moment(chance))
        )


class Exposed(Record):
    """A poison or a disease, whose save is still to come."""

    def __init__(self, tables: Tables, course: int) -> None:
        super().__init__(tables, *_fields(course=course))


class Certain(Record):
    """One deed, with no more dice."""

    def __init__(self, tables: Tables, deed: int) -> None:
        super().__init__(tables, *_fields(outcomes=1))
        self.deed = deed

    def rule(self, key: int) -> Rule:
        return lambda chance: self.deed


class Struggles(Record):
    """The saves that its effects allow a creature each turn."""

    def __init__(self, tables: Tables, creature: Creature, effects: Sequence[Running]) -> None:
        super().__init__(tables, *_fields(outcomes=len(effects)))
        self.creature, self.effects = creature, effects

    def rule(self, key: int) -> Rule:
        tables, running = self.tables, self.effects[key - 1]
        deed = tables.deed(deeds.Recovers(running), at.STATUS_TOO | at.BODY_IF_BRACED)
        return lambda chance: deed if throws_off(self.creature, running, tables.moment(chance)) else at.NOTHING


class Ticks(Record):
    """What its effects do to a creature each turn."""

    def __init__(self, target: Target, creature: Creature, due: Sequence[tuple[str, Outcome]]) -> None:
        super().__init__(target.tables, *_fields(outcomes=min(len(due), at.MAX_OUTCOMES - 1)))
        self.target, self.build, self.due = target, creature.build, due

    def rule(self, key: int) -> Rule:
        name, outcome = self.due[key - 1]

        def tick(chance: Chance) -> int:
            chance.explain("{}:", name)
            if outcome.kind == "damage":
                return self.target.wound(self.tables.now.system.damage(ongoing_blow(outcome), self.build, chance))
            return self.tables.deed(deeds.Regrow(chance.total(outcome.amount, "healing")), at.BODY_TOO)

        return tick
