"""Blows and abilities that have reached a creature, and the events that their dice come to."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, partial
from typing import Any

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.contract.stirs import is_split
from bloodied.combat.creature.attacking import drunk
from bloodied.combat.creature.concentration import LEAST_DC
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.kinds import effect_of, kind_of
from bloodied.combat.creature.living import WEARING, ongoing_blow, throws_off
from bloodied.combat.creature.outcomes import rolled, settled
from bloodied.combat.creature.status import Running
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import Chance, outcomes
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.blows import Defences
from bloodied.lab.scenario.deeds import Deed
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import CRITICAL, HIT, MAX_OUTCOMES
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.events import (
    BODY,
    BODY_FIRST,
    BOTH,
    CURABLE,
    ENDING,
    INWARD,
    STATUS,
    Jolt,
    KernelTables,
    Rule,
    Tabled,
)

MOST_POINTS = 1000  # that a damage track is asked for
HALVES = {"body": BODY, "status": STATUS, "both": BOTH}


class Victim:
    """A kind of creature, as blows find it."""

    def __init__(self, tables: KernelTables, fresh: Creature, is_smooth: Callable[[], bool]) -> None:
        """`is_smooth` says whether plain damage takes it from unhurt to dead with no die rolled."""
        self.tables, self.build, self._is_smooth = tables, fresh.build, is_smooth
        self.adds_up = self.build.plain_points(Hit(1)) == 1 and not self.build.on_dropping
        self._defences: dict[Hashable, Armoured] = {}

    @cached_property
    def smooth(self) -> bool:
        return self.adds_up and self._is_smooth()

    @cached_property
    def wound(self) -> Callable[[Hit], int]:
        """A hit's event, which most victims share. Where some cling to life, each has its own."""
        alike = self if self.tables.now.game.has_advantage else (self.build.sorts_hits_as(), self.adds_up, self.smooth)
        return self.tables.once((Hit, alike), lambda: cache(self._wound))

    def defences(self, creature: Creature, armour: Hashable) -> "Armoured":
        if armour not in self._defences:
            self._defences[armour] = Armoured(self, creature)
        return self._defences[armour]

    def _wound(self, hit: Hit) -> int:
        if not (deed := deeds.wound(hit, self.build)):
            return self.tables.common.nothing
        if hit.necrotic is not None:
            return self.tables.event(deed, **self._fields(deed) | {"amount": hit.necrotic})
        return self.tables.once((Victim, deed, self._plain_points(deed.hit)), lambda: self.event(deed))

    def event(self, *given: Deed | None, feeds: int = 0) -> int:
        """These deeds one after another, as the kernel knows them."""
        event = 0
        for deed in filter(None, reversed(given)):
            event = self.tables.event(deed, then=event, feeds=feeds, **self._fields(deed))
        return event or self.tables.common.nothing

    def _fields(self, deed: Deed) -> dict[str, int]:
        if isinstance(deed, deeds.Wound):
            parts, wears = self._wounding(deed.hit), bool(deed.hit.stopped)
            return (
                parts | self._jolting(deed.hit) | {"on_status": wears, "plain": parts.get("first") == 0 and not wears}
            )
        if isinstance(deed, deeds.Stirring):
            splits = any(is_split(each) for each, _ in deed.hit.stirs)
            return {**BOTH, "hurts": True, "splits": splits, **self._jolting(deed.hit)}
        if isinstance(deed, deeds.OddWound):
            return {**BODY, "hurts": bool(deed.hit.amount), **self._jolting(deed.hit)}
        if not isinstance(deed, deeds.Mark):
            return {
                **(BODY_FIRST if isinstance(deed, deeds.Care) else BODY if isinstance(deed, deeds.Regrow) else BOTH)
            }
        outcome = deed.outcome
        fields: dict[str, int] = {**HALVES[kind_of(outcome).touches(outcome, self.tables.now)]}
        if (effect := effect_of(outcome, self.tables.now)) and halves.is_bodily(effect):
            fields |= BOTH
        if outcome.kind == "end":
            fields |= {"on_bodily_effects": True, "cures": CURABLE.get(outcome.to, 0)}
        return fields

    def _jolting(self, hit: Hit) -> dict[str, int]:
        """Hits that set the same DC share a question."""
        if not self.tables.now.game.has_advantage or not (points := hit.amount + hit.wounding):
            return {}
        return {"amount": hit.amount, "jolt": self.tables.key(Jolt(2 * max(LEAST_DC, points // 2)))}

    def _plain_points(self, hit: Hit) -> int:
        """As much of a hit as can be is plain damage, for which bodies share their cells."""
        hit = hit._replace(stopped=()) if hit.stopped else hit
        plain = hit == Hit(hit.amount)
        points = hit.amount if plain and not self.adds_up else self.build.plain_points(hit)
        return points if 0 < points <= MOST_POINTS and (plain or self.smooth) else 0

    def _wounding(self, hit: Hit) -> dict[str, int]:
        if not hit.amount and not hit.wounding:
            return {}
        if not (points := self._plain_points(hit)):
            return {**(BODY if hit.amount else INWARD), "hurts": True}
        rest = hit._replace(amount=hit.amount - points, searing=min(hit.searing, hit.amount - points), stopped=())
        first = self.tables.event(deeds.Wound(rest), **BODY) if rest.amount or rest.wounding else 0
        return {**BODY, "hurts": True, "first": first, "points": points}


class Armoured(Defences[int]):
    """A victim with one set of protections, of whom `creature` is one."""

    def __init__(self, victim: Victim, creature: Creature) -> None:
        super().__init__(creature.build, victim.tables.now, victim.wound)
        self.victim, self.has_vitals = victim, has_vitals(creature.sheet, victim.tables.now.game)
        self.struck_by = cache(partial(Struck, victim.tables, self))


class Landing(Tabled):
    """Something that has reached a creature. It has a cell for each outcome, counted from 1, and each shared roll."""

    damage: int  # a swing has one outcome, whose cell is kept here too, and is always odds
    grade: int
    limits: Items[int]  # for each outcome, a question that the body must say yes to, or 0
    shared: int  # the outcome that is rolled once for all its targets
    saved: bool
    illness: Any  # a poison or a disease, whose save is still to come
    sneaks: bool  # it has sneak dice
    if_resisted: "Landing"  # what a legendary resistance would make of it, if it is worth one

    def __init__(self, tables: KernelTables, limits: Sequence[int] = (), shared: int = -1, **fields: int) -> None:
        super().__init__(tables, limits=tables.items(limits[: MAX_OUTCOMES - 1]), shared=shared, **fields)


class Certain(Landing):
    """One event, with no more dice."""

    def __init__(self, tables: KernelTables, event: int) -> None:
        super().__init__(tables, [0], damage=tables.odds({event: 1}))
        self.event = event

    def rule(self, key: int) -> Rule:
        return lambda chance: self.event


def certain(tables: KernelTables, event: int) -> Certain:
    return tables.once((Certain, event), lambda: Certain(tables, event))


class Struck(Landing):
    """A swing's blow."""

    def __init__(self, tables: KernelTables, defences: Armoured, blow: Blow) -> None:
        critical = blow.critical and defences.has_vitals
        super().__init__(tables, grade=CRITICAL if critical else HIT, sneaks=bool(blow.sneak))
        self.victim, self.defences, self.blow = defences.victim, defences, blow

    def rule(self, key: int) -> Rule:
        return lambda chance: self.victim.wound(self.tables.now.system.damage(self.blow, self.defences.build, chance))

    def work_out(self, key: int) -> int:
        tables, defences, met = self.tables, self.defences, self.defences.met(self.blow)
        return self.publish("damage", tables.once((defences.result, met), lambda: tables.odds(defences.ways_of(met))))


def shared_outcome(ability: Ability) -> int:
    """The outcome whose dice are rolled once for every target, or -1. A touch rolls its own, as it may double them."""
    if (ability.touch and ability.on == "foes") or ability.shots > 1 or ability.course:
        return -1
    if ability.trigger in ("hit", "grab", "swallow", "hold", "rend", "struck"):
        return -1
    diced = (n for n, each in enumerate(ability.outcomes) if each.amount.terms and not kind_of(each).recurs)
    timed = (n for n, each in enumerate(ability.outcomes) if each.lasts and each.lasts.number.terms)
    return next(diced, next(timed, -1))


def shared_rolls(tables: KernelTables, outcome: Outcome) -> tuple[list[Outcome], int]:
    """Each way that it can be rolled, and the cell that draws one's number, counted from 1."""

    def make() -> tuple[list[Outcome], int]:
        ways = outcomes(lambda chance: rolled(outcome, chance))
        return list(ways), tables.cell(dict(enumerate(ways.values(), 1)))

    return tables.once(("rolls", outcome), make)


class Reached(Landing):
    """An ability that is past its save."""

    def __init__(
        self, tables: KernelTables, defences: Armoured, creature: Creature, delivery: Delivery, shared: Outcome | None
    ) -> None:
        """`shared` is the outcome that its user rolls for all targets, which may not be for this one."""
        outcomes = delivery.ability.outcomes
        place = outcomes.index(shared) if shared in outcomes else -1
        super().__init__(tables, [tables.within(each.only) for each in outcomes], place, saved=delivery.saved)
        self.victim, self.defences, self.creature, self.delivery = defences.victim, defences, creature, delivery
        self._by_roll: Callable[[int], int] | None = None

    def _asked(self, key: int) -> tuple[Outcome, Delivery]:
        shared, number = divmod(key - 1, MAX_OUTCOMES)
        outcome, delivery = self.delivery.ability.outcomes[number], self.delivery
        if shared:
            delivery = delivery._replace(dice=outcome.amount.number)
            outcome = shared_rolls(self.tables, outcome)[0][shared - 1]
        return outcome, delivery

    def work_out(self, key: int) -> int:
        """As `rule`, but damage shares its working with all who have the same defences."""
        if self._by_roll and key > MAX_OUTCOMES:
            return self._by_roll((key - 1) // MAX_OUTCOMES)
        tables, asked, found = self.tables, self._asked(key), dict[int, float]()
        if asked[0].kind != "damage" or self.creature.inert or self.delivery.ability.gains:
            return super().work_out(key)
        for due, p in outcomes(lambda chance: settled(self.creature, *asked, tables.moment(chance))).items():
            if not isinstance(due, Blow):
                return super().work_out(key)
            if key > MAX_OUTCOMES and p == 1 and not due.extras:
                return self._as_for_every_roll(due, (key - 1) // MAX_OUTCOMES)
            for event, q in self.defences.ways(due).items():
                found[event] = found.get(event, 0.0) + p * q
        return tables.cell(found)

    def _as_for_every_roll(self, blow: Blow, number: int) -> int:
        """The blows of a shared roll differ only in their points."""
        rolls = shared_rolls(self.tables, self.delivery.ability.outcomes[self.shared])[0]
        ways, cell = self.defences.by_points(blow), self.tables.cell
        self._by_roll = lambda number: cell(ways(rolls[number - 1].amount.bonus))
        return self._by_roll(number)

    def rule(self, key: int) -> Rule:
        outcome, delivery = self._asked(key)

        def rule(chance: Chance) -> int:
            deed = steps.deed_of(self.creature, outcome, delivery, self.tables.moment(chance))
            if (ability := delivery.ability).gains:  # which come once, with the first outcome
                times = deed.outcome.amount.bonus if ability.per_point and isinstance(deed, deeds.Mark) else 1
                gains = self.tables.event(deeds.Gains(ability, times), **BOTH)
                return self.victim.event(deed, feeds=gains if (key - 1) % MAX_OUTCOMES == 0 else 0)
            return self.victim.event(deed, feeds=self._feeds(deed.outcome) if isinstance(deed, deeds.Mark) else 0)

        return rule

    def _feeds(self, outcome: Outcome) -> int:
        """What draining gives the drainer."""
        if points := drunk(self.delivery.ability, outcome):
            return self.tables.event(deeds.Healed(points), **BODY_FIRST)
        levels, ability = outcome.amount.bonus if outcome.kind == "energy-drain" else 0, self.delivery.ability
        if outcome.kind == "ability-drain" and self.tables.now.game.score_drain_feeds:
            levels = 2 if "critical" in self.delivery.tags else 1
        return self.tables.event(deeds.Sated(levels), **BOTH) if levels and not ability.is_spell else 0


class Struggles(Landing):
    """The saves that its effects allow a creature each turn."""

    def __init__(self, tables: KernelTables, creature: Creature, effects: Sequence[Running]) -> None:
        super().__init__(tables, [0] * len(effects))
        self.creature, self.effects = creature, effects

    def rule(self, key: int) -> Rule:
        tables, running = self.tables, self.effects[key - 1]
        event = tables.event(deeds.Recovers(running), **ENDING)
        failed = tables.event(deeds.Succumbs(running), **ENDING) if running.effect.worsens else tables.common.nothing
        return lambda chance: event if throws_off(self.creature, running, tables.moment(chance)) else failed


class EachTurn(Landing):
    """What its effects do to a creature as its turn starts."""

    def __init__(
        self, tables: KernelTables, victim: Victim, creature: Creature, due: Sequence[tuple[str, Outcome]]
    ) -> None:
        super().__init__(tables, [0] * len(due))
        self.victim, self.creature, self.due = victim, creature, due

    def rule(self, key: int) -> Rule:
        return lambda chance: self.victim.event(*self._deeds(*self.due[key - 1], self.tables.moment(chance)))

    def _deeds(self, name: str, outcome: Outcome, now: Moment) -> Sequence[Deed | None]:
        """Any number, for either half."""
        now.chance.explain("{}:", name)
        if outcome.kind == "damage":
            hit = now.system.damage(ongoing_blow(outcome), self.creature.build, now.chance)
            return [deeds.wound(hit, self.victim.build)]
        if outcome.kind != "heal":
            return [steps.deed_of(self.creature, outcome, WEARING, now)]
        return [deeds.Regrow(now.chance.total(outcome.amount, "healing"))]
