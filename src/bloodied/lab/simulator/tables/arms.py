"""What a kind of creature fights with: the swings of each stance, their riders, and its powers."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from bloodied.combat.contract.blows import Swing
from bloodied.combat.creature.attacking import as_it_comes, rider_named, with_a_grab
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import MANOEUVRES
from bloodied.combat.creature.saves import save_bonus
from bloodied.combat.effects.stance import FULL
from bloodied.core.abilities import Ability
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack
from bloodied.lab.scenario import plans, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.deeds import Deed
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables.landings import Target, shared_outcome, shared_rolls
from bloodied.lab.simulator.tables.moves import Aimed, Guard, Manoeuvre, Power, PowerAttack, Swung
from bloodied.lab.simulator.tables.records import CURABLE, Helps


def _clamped(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


class Arms:
    def __init__(self, target: Target, me: Combatant, power_attack: bool) -> None:
        self.target, self.tables, self.me, self.sheet = target, target.tables, me, me.fresh.sheet
        self.power_attack = power_attack
        named: tuple[Attack | Ability, ...] = (*me.fresh.build.attacks, *self.sheet.abilities, *me.abilities)
        self.causes = list(dict.fromkeys(each.name for each in named))  # what it can kill with
        self._guards: dict[Hashable, Guard] = {}
        self._riders: dict[Attack, int] = {}
        self._powers: dict[Ability, int] = {}

    def guard(self, creature: Creature) -> Guard:
        key = steps.fighter_of(creature)
        if key not in self._guards:
            self._guards[key] = self._arm(Guard(self.target, creature))
        return self._guards[key]

    def _arm(self, guard: Guard) -> Guard:
        creature, cells, record = guard.creature, self.tables.arena.cells, guard.offset
        stance = creature.stance
        fights = stance.actions and (stance.turncoat or not stance.out)
        swings = steps.swings_of(creature, self.me.routine) if fights else []
        guard.swings = len(swings)
        choice = None
        if self.power_attack:
            choice = self.tables.once((self, guard.offence, len(swings)), lambda: PowerAttack(guard, self.me.routine))
        cells[record + at.SWINGS] = self._swings(guard, swings, choice)
        cells[record + at.SWINGS_END] = cells[record + at.SWINGS] + at.SWING * len(swings)
        if swings and creature.stance.actions == FULL:
            cells[record + at.COUP] = self._swings(guard, [swings[0]._replace(coup=True)], None)
        if swings and self.sheet.sneak:
            cells[record + at.SNEAKS] = self._swings(guard, [each._replace(flanks=True) for each in swings], choice)
        # As at the table, the higher printed modifier wins a tie.
        initiative = _clamped(creature.build.initiative(creature.health), 1000)
        cells[record + at.INITIATIVE] = 256 * initiative + _clamped(self.sheet.initiative, 127)
        cells[record + at.FORTITUDE] = _clamped(save_bonus(creature, "fort"), at.FORTITUDE_BIAS - 1)
        return guard

    def _swings(self, guard: Guard, swings: Sequence[Swing], choice: PowerAttack | None) -> int:
        """Stances that attack alike share one list, which keeps their foes' rows short."""
        return self.tables.once((self, guard.offence, *swings), lambda: self._write_swings(guard, swings, choice))

    def _write_swings(self, guard: Guard, swings: Sequence[Swing], choice: PowerAttack | None) -> int:
        fields = [[self._riders_of(each, guard), self.causes.index(each.attack.name), 0] for each in swings]
        arena, flat = self.tables.arena, [number for each in fields for number in each]
        first = arena.write(flat) if swings and swings[0].coup else arena.write_swings(flat)
        arena.reserve(0, 200 * len(swings))
        for number, swing in enumerate(swings):
            self.tables.records[first + at.SWING * number] = Swung(guard, swing, choice)
        return first

    def _riders_of(self, swing: Swing, guard: Guard) -> int:
        if swing.attack not in self._riders:
            riders = list(
                self._each_rider(swing.attack, self.tables.now.system.readied(swing, guard.fighter).attack.tags)
            )
            flat = [len(riders), *(number for each in riders for number in each)]
            self._riders[swing.attack] = self.tables.arena.write(flat) if riders else 0
        return self._riders[swing.attack]

    def _each_rider(self, attack: Attack, tags: frozenset[str]) -> Iterator[list[int]]:
        """In the order in which the table takes them."""
        for name in attack.riders:
            if name in MANOEUVRES:
                sort, move = at.GRABS if name == "grab" else at.TRIPS, self.tables.key(Manoeuvre(name))
                yield [sort, self.causes.index(attack.name), 0, 0, *[move] * 4]
                for each in with_a_grab(self.sheet, attack) if name == "grab" else ():
                    yield self._rider(at.WITH_GRAB if each.trigger == "grab" else at.SWALLOWS, each, [each] * 4, tags)
            elif rider := rider_named(self.sheet, name, self.tables.now.game):
                variants = [
                    as_it_comes(rider, stopped=stopped and attack.damage != Dice(), critical=critical)
                    for stopped in (False, True)
                    for critical in (False, True)
                ]
                poisons = rider.course and rider.course.condition == "poisoned"
                yield self._rider(at.POISONS_WOUND if poisons else at.RIDES, rider, variants, tags)
        rend = next((each for each in self.sheet.abilities if each.trigger == "rend"), None)
        if rend and rend.attack in ("", attack.name):
            yield self._rider(at.RENDS, rend, [rend] * 4, tags)

    def _rider(self, sort: int, rider: Ability, variants: Sequence[Ability | None], tags: frozenset[str]) -> list[int]:
        def move(ability: Ability) -> int:
            delivery = Delivery(ability, tags=tags)
            return self.tables.once(delivery, lambda: self.tables.add(Aimed(None, delivery), [0]))

        moves = [move(each) if each else 0 for each in variants]
        return [sort, self.causes.index(rider.name), self._limit(rider), max(1, rider.hits), *moves]

    def _limit(self, ability: Ability) -> int:
        return self.tables.within([f"{ability.limit} hp or fewer"] if ability.limit else [])

    def slot(self, ability: Ability) -> int:
        """Those of one name share their uses. One that isn't on its sheet has the spare slot, with no limit."""
        names = [each.name for each in self.me.abilities]
        return names.index(ability.name) if ability.name in names else len(names)

    def power(self, ability: Ability) -> int:
        if ability not in self._powers:
            self._powers[ability] = self.tables.add(Power(ability), self._power_fields(ability))
        return self._powers[ability]

    def _power_fields(self, ability: Ability) -> list[int]:
        tables, fields = self.tables, [0] * at.POWER
        fields[at.SLOT], fields[at.TRAITS] = self.slot(ability), self._traits(ability)
        fields[at.TARGETS], fields[at.LIMIT] = max(1, min(at.SIDE_ROOM, ability.targets)), self._limit(ability)
        if (shared := shared_outcome(ability)) >= 0:
            fields[at.ROLLS] = shared_rolls(tables, ability.outcomes[shared])[1]
        if ability.recharge != Dice():
            fields[at.RECHARGE] = tables.arena.cell(outcomes(lambda dice: max(1, dice.total(ability.recharge, ""))))
        if ability.on == "foes":
            fields[at.POWER_CAUSE] = self.causes.index(ability.name)
            return fields

        @cache
        def at_best(ally: Creature) -> list[Deed]:
            return steps.at_best(ability, ally, tables.now)

        sort = "healing" if plans.heals(ability) else "buff" if plans.is_buff(ability) else "remedy"
        fields[at.HELPS_NOW] = tables.key(Helps(at_best, sort, at_once=True))
        fields[at.HELPS_LATER] = tables.key(Helps(at_best, sort, at_once=False))
        fields[at.POWER_CURES] = sum({CURABLE.get(each.to, 0) for each in ability.outcomes if each.kind == "end"})
        return fields

    def _traits(self, ability: Ability) -> int:
        now, hostile = self.tables.now, ability.on == "foes"
        traits = {
            at.LIMITED: ability.uses,
            at.HEALING: plans.heals(ability),
            at.CARE: plans.is_care(self.me.abilities[self.slot(ability)] if ability.uses else ability),
            at.ONCE: hostile and plans.only_hinders(ability, now),
            at.DISABLES: hostile and ability.trigger == "action" and plans.only_disables(ability, now),
            at.SELF: ability.on == "self",
            at.BUFF: plans.is_buff(ability),
            at.RESTORES: any(each.kind == "restore" for each in ability.outcomes),
            at.HOSTILE: hostile,
        }
        return sum(trait for trait, holds in traits.items() if holds)
