"""Fighters, and the moves that are made against them: swings, abilities, manoeuvres, and poisons."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.contract.blows import FIGMENT, Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.creature import afflictions
from bloodied.combat.creature.affecting import lose_image
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import overpowers
from bloodied.combat.creature.status import Affliction
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import Chance
from bloodied.core.clock import ROUND
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables.landings import Certain, Exposed, Miss, Reached, Struck, Target, shared_outcome
from bloodied.lab.simulator.tables.records import CURABLE, RECORD_BYTES, Record, Rule, Tables, answer


class Guard(Record):
    """The kernel's fighter: a kind of creature in one stance. `creature` stands for all that are so."""

    def __init__(self, target: Target, creature: Creature) -> None:
        super().__init__(target.tables, *[0] * at.FORTITUDE)
        self.target, self.creature, self.fighter = target, creature, creature.fighter
        self.armour, self.swings = steps.armour_of(creature), 0
        usual = self.tables.now.system.strikes_as_usual
        self.offence: Hashable = self.fighter.stance.offence if usual else self
        cover = (target, self.fighter.stance.defence, self.armour) if usual else self
        self.cover = self.tables.once((Cover, cover), lambda: Cover(self))

    def rule(self, key: int) -> Rule:
        if key == at.AID_CHECK:
            dc = self.tables.now.system.first_aid_dc
            return lambda chance: answer(steps.gives_aid(self.creature, dc, chance))
        move: Move = self.tables.records[key]
        return move.against(self)

    def reached_by(self, delivery: Delivery, shared: Outcome | None = None) -> int:
        key = delivery, self.armour, self.fighter.stance.helpless
        return self.target.landing(key, lambda: Reached(self.target, self.creature, delivery, shared))


class Cover(Record):
    """Fighters that no swing can tell apart. `guard` is one of them."""

    def __init__(self, guard: Guard) -> None:
        super().__init__(guard.tables, *[0] * 2 * at.HANDS)
        self.guard = guard
        self._cells: dict[Hashable, int] = {}

    def rule(self, key: int) -> Rule:
        if key not in self.tables.records:  # a replay's, for a swing and its damage in one
            swing = self.rule(key - 1)
            return lambda chance: int(self.tables.records[swing(chance)].rule(0)(chance))
        swung: Swung = self.tables.records[key]
        return partial(self._lands, partial(self.tables.now.system.swing, swung.swing, swung.armed(self)))

    def _lands(self, swing: Callable[[Fighter, Chance], Blow | None], chance: Chance) -> int:
        guard, tables = self.guard, self.tables
        if (blow := swing(guard.fighter, chance)) and blow != FIGMENT:
            return guard.target.landing((blow, guard.armour), lambda: Struck(guard.target, guard.creature, blow))
        deed = tables.deed(deeds.Step(lose_image), at.STATUS_TOO) if blow else at.NOTHING
        return tables.once((Miss, deed), lambda: Miss(tables, deed)).offset

    def cell(self, key: int) -> int:
        tables, swung = self.tables, self.tables.records[key]
        arena, hand = tables.arena, self.offset + at.AT_HAND + 2 * (key % at.HANDS)
        attacker, system = swung.armed(self), tables.now.system
        alike = swung.attacker.target, swung.attacker.offence, swung.swing, attacker.stance.power_attack
        if not (cell := self._cells.get(alike)):
            # As `rule`, but for readying the swing once for all covers and all falls of the dice.
            readied = tables.once((Swung, alike), lambda: system.readied(swung.swing, attacker))
            landings = tables.enumerator.outcomes(
                partial(self._lands, partial(system.swing_readied, readied, attacker))
            )
            riders = bool(arena.cells[key + at.SWING_RIDERS])
            cell = tables.once((Cover, riders, *landings.items()), lambda: self._table(landings, riders))
            self._cells[alike] = cell
            arena.reserve(0, RECORD_BYTES)
        if cell > 0 and not arena.cells[hand]:
            arena.publish(hand + 1, cell)
            arena.cells[hand] = key
        return cell

    def _table(self, landings: dict[int, float], riders: bool) -> int:
        """A short one if its results are few. Otherwise its landing is drawn first, and many a critical never is."""
        arena, records, found = self.tables.arena, self.tables.records, dict[int, float]()
        if not riders and sum(records[each].spread for each in landings) < 1.25 * at.SHORT:
            for landing, struck in landings.items():
                for deed, chance in records[landing].ways().items():
                    found[deed] = found.get(deed, 0.0) + struck * chance
        return arena.short_table(found) if 0 < len(found) <= at.SHORT else arena.table(landings)


class Move(Protocol):
    def against(self, guard: Guard) -> Rule:
        """The rule that gives its landing."""


class Swung:
    __slots__ = ("attacker", "chosen", "swing")

    def __init__(self, attacker: Guard, swing: Swing, chosen: "PowerAttack | None") -> None:
        self.attacker, self.swing, self.chosen = attacker, swing, chosen

    def armed(self, cover: Cover) -> Fighter:
        return self.chosen.against(cover) if self.chosen else self.attacker.fighter


class PowerAttack:
    """One fighter's choice for each foe, which holds for all the swings of a turn."""

    def __init__(self, attacker: Guard, routine: steps.Routine | None) -> None:
        self.attacker, self.routine = attacker, routine
        self._chosen: dict[Cover, Fighter] = {}

    def against(self, cover: Cover) -> Fighter:
        if cover not in self._chosen:
            foe, now = cover.guard.creature, cover.tables.now
            self._chosen[cover] = steps.with_power_attack(self.attacker.creature, foe, self.routine, now)
        return self._chosen[cover]


class Aimed:
    """An ability on its way. A rider has no `user`."""

    def __init__(self, user: Creature | None, delivery: Delivery) -> None:
        self.user, self.delivery = user, delivery

    def against(self, guard: Guard) -> Rule:
        tables, ability = guard.tables, self.delivery.ability
        shared = ability.outcomes[place] if (place := shared_outcome(ability)) >= 0 else None

        def rule(chance: Chance) -> int:
            if not (delivery := steps.reach(self.user, guard.creature, self.delivery, tables.moment(chance))):
                return at.NOTHING
            if not delivery.ability.course:
                return guard.reached_by(delivery, shared)
            family = course_of(tables, delivery.ability, None).offset
            return tables.once((Exposed, family), lambda: Exposed(tables, family)).offset

        return rule


class Power:
    """An ability that is looked up in its user's row, to give the move."""

    def __init__(self, ability: Ability) -> None:
        self.ability = ability

    def against(self, guard: Guard) -> Rule:
        tables, key = guard.tables, (self, guard.offset if self.ability.touch and self.ability.on == "foes" else 0)
        move = tables.once(key, lambda: tables.add(Aimed(guard.creature, Delivery(self.ability)), [0]))
        return lambda chance: move


class Manoeuvre(Struct, frozen=True):
    """A trip or a grab. With no attacker yet, it is looked up in the attacker's row."""

    name: str
    attacker: Guard | None = None

    def against(self, guard: Guard) -> Rule:
        tables, attacker = guard.tables, self.attacker
        if not attacker:
            return lambda chance: tables.key(Manoeuvre(self.name, guard))
        deed = tables.deed(deeds.Overpowered(self.name), at.STATUS_TOO)
        landing = tables.once((Certain, deed), lambda: Certain(tables, deed)).offset

        def rule(chance: Chance) -> int:
            return (
                landing
                if overpowers(attacker.creature, guard.creature, self.name, tables.moment(chance))
                else at.NOTHING
            )

        return rule


class Sure(Struct, frozen=True):
    """What a poison or a disease does once its save has failed."""

    ability: Ability

    def against(self, guard: Guard) -> Rule:
        return lambda chance: guard.reached_by(Delivery(self.ability))


class Course(Record):
    """One stage of a poison or a disease; with no affliction, the stage before it takes hold.

    Its row is by the victim's Fortitude, and for a new dose by what the wound adds to the DC.
    """

    def __init__(self, tables: Tables, ability: Ability, affliction: Affliction | None) -> None:
        assert ability.course
        family = course_of(tables, ability, None).offset if affliction else 0
        super().__init__(tables, family, CURABLE[ability.course.condition], bool(ability.course.then))
        tables.arena.cells[self.offset + at.FAMILY] = family or self.offset
        self.ability, self.affliction = ability, affliction

    def rule(self, key: int) -> Rule:
        exposure, fortitude = divmod(key, 2 * at.FORTITUDE_BIAS)
        had, name = self.affliction, self.ability.name

        def rule(chance: Chance) -> int:
            def resists(dc: int) -> bool:
                return chance.check(fortitude - at.FORTITUDE_BIAS, dc, f"Fortitude save against {name}")

            if had and not exposure:
                return self._bout(afflictions.next_time(had, resists, self.tables.moment(chance)), dose=False)
            bout = afflictions.exposure(
                had, self.ability, exposure - at.WOUND_DC_BIAS, resists, self.tables.moment(chance)
            )
            return self._bout(bout, dose=bool(had))

        return rule

    def _bout(self, bout: afflictions.Bout, *, dose: bool) -> int:
        tables, left = self.tables, bout.affliction
        fields = [0] * 4
        if left:
            fields[at.NEXT_COURSE] = course_of(tables, self.ability, left).offset
            fields[at.WAIT] = at.SAME_DUE if dose else -(-(left.due or 0) // ROUND)
        if bout.outcomes:
            fields[at.BOUT_MOVE] = tables.key(Sure(self.ability._replace(outcomes=bout.outcomes, dc=0)))
        sort = tables.arena.cells[self.offset + at.COURSE_SORT]
        fields[at.POISONS] = sort == at.POISON and bool(bout.outcomes or (left and not left.course.then))
        return tables.once(("bout", *fields), lambda: tables.add(bout, fields))


def course_of(tables: Tables, ability: Ability, affliction: Affliction | None) -> Course:
    """Those with the same figures are the same poison, whatever they are called."""
    affliction = affliction and replace(affliction, due=None)
    figures: Hashable = ability.outcomes, ability.course, ability.dc, ability.kinds
    first = tables.once((Ability, figures), lambda: ability)
    return tables.once((Course, figures, affliction), lambda: Course(tables, first, affliction))
