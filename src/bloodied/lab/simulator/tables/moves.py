"""The moves that are made against a profile: abilities, manoeuvres, and poisons. Each gives its landing."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.creature import afflictions
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import overpowers
from bloodied.combat.creature.status import Affliction
from bloodied.core.abilities import Ability
from bloodied.core.chance import NO_DICE, Chance
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.castings import one_shot
from bloodied.lab.simulator.arena import Items, Record
from bloodied.lab.simulator.codes import FORTITUDE_BIAS, NOTHING, POISON, WOUND_DC_BIAS
from bloodied.lab.simulator.tables.events import CURABLE, STATUS, Event, KernelTables, Key, Rule, Tabled
from bloodied.lab.simulator.tables.landings import Landing, certain, shared_outcome
from bloodied.lab.simulator.tables.profiles import Profile


class Aimed:
    """An ability on its way. A rider has no `user`."""

    def __init__(self, user: Creature | None, delivery: Delivery) -> None:
        self.user, self.delivery, place = user, delivery, shared_outcome(delivery.ability)
        self.shared = delivery.ability.outcomes[place] if place >= 0 else None

    def against(self, target: Profile) -> Rule:
        return self._rule(target, partial(steps.reach, self.user, target.creature, self.delivery))

    def cell_in(self, target: Profile) -> int:
        """As `against`, but what takes no dice is seen to once."""
        tables, user, creature = target.tables, self.user, target.creature
        if not (aimed := steps.open_to(user, creature, self.delivery, tables.moment(NO_DICE))):
            return NOTHING
        rule = self._rule(target, partial(steps.rolled_against, user, creature, aimed))
        return tables.cell(tables.enumerator.outcomes(rule))

    def _rule(self, target: Profile, reach: Callable[[Moment], Delivery | None]) -> Rule:
        tables = target.tables

        def rule(chance: Chance) -> int:
            if not (delivery := reach(tables.moment(chance))):
                return NOTHING
            if not delivery.ability.course:
                return target.reached_by(delivery, self.shared)
            illness = illness_of(tables, delivery.ability, None)
            return tables.once((Landing, illness), lambda: Landing(tables, illness=illness))

        return rule


class Rider(Record):
    """Something that comes with a hit."""

    cause: int
    limit: int  # a question that the target's body must say yes to, or 0
    sort: int
    first_grab: bool  # it comes only with the first grab of a turn
    hits: int  # that a rend takes
    moves: Items[int]  # for a hit and a critical, and then for each when no damage got through
    by_damage: Tabled  # which gives the move of one that WITHERS; or, by the swing, that of a reprisal
    drinks: Tabled  # and the event for its user, if it feeds on a hit that has killed


class Power(Record):
    """An ability that a creature can choose. It is looked up in its user's profile, to give the move."""

    cause: int
    limit: int
    slot: int  # in the user's `ready_at`
    targets: int
    rolls: int  # a cell that numbers the roll which all its targets take
    recharge: int  # a cell of rounds
    hostile: bool
    spell: bool
    spoken: bool
    aimed: bool
    limited: bool
    once: bool  # in a fight is enough
    disables: bool  # and does nothing else
    links: bool  # it takes its targets inside its user
    brings: Items[Rider]  # to those who fail its save
    on_self: bool
    buff: bool
    care: bool  # it counts as a cure, and not as a spell
    healing: bool
    restores: bool
    cures_of: int  # POISON and DISEASE
    helps_now: Key
    helps_later: Key
    catches: int  # a cell of 1 more than the targets that its rolled hit dice reach
    close: bool  # its user has to be within reach
    consumable: bool
    by_points: Key  # if the move is looked up in its user's body, and not its profile
    purse: int  # in the user's `uses`
    charge: int  # the slot that waits for its recharge, which may be another power's
    inward: bool  # only a body can say whether it helps

    priced: bool  # it has the fields below, which are for elaborate turns
    takes: int  # BONUS, FOCUS and the like
    legend_cost: int
    repeats: "Power"  # the one that must still be running
    lasts: int  # the rounds for which it can be used again
    lapses: Event  # for its targets, as its user stops concentrating
    attack_rolls: int  # at each target, if it has a bonus of its own for them
    pool: int  # a cell of 1 more than the hit points' worth that it takes
    strikes: Key  # looked up in its user's profile, to give its swings
    steels: bool  # one who saves against it is then immune
    whole_attack: bool
    parries: Key  # and a guard's in its user's profile, to give what it stops

    def __init__(self, tables: KernelTables, ability: Ability) -> None:
        self.ability = ability

    def against(self, user: Profile) -> Rule:
        tables, key = user.tables, (Aimed, self, user if self.ability.minds_user else 0)
        move = tables.once(key, lambda: Key(tables, Aimed(user.creature, Delivery(one_shot(self.ability)))))
        return lambda chance: move


class Overpowering(Struct, frozen=True):
    """A trip or a grab. With no attacker yet, it is looked up in the attacker's profile."""

    name: str
    attacker: Profile | None = None

    def against(self, target: Profile) -> Rule:
        tables, attacker, name = target.tables, self.attacker, self.name
        if not attacker:
            return lambda chance: tables.key(Overpowering(name, target))
        held = certain(tables, tables.event(deeds.Overpowered(name), **STATUS))
        return lambda dice: (
            held if overpowers(attacker.creature, target.creature, name, tables.moment(dice)) else NOTHING
        )


class Sure(Struct, frozen=True):
    """What a poison or a disease does once its save has failed."""

    ability: Ability

    def against(self, target: Profile) -> Rule:
        return lambda chance: target.reached_by(Delivery(self.ability))


class IllnessSave(Record):
    """What one save against a poison or a disease comes to."""

    next_stage: "Illness"
    wait: int  # rounds until the next save
    keeps_time: bool  # it was for another dose, which leaves that as it is
    harm: Key  # a move
    poisons: bool


class Illness(Tabled):
    """One stage of a poison or a disease; with no affliction, the stage before it takes hold.

    Its cells are by the victim's Fortitude, and for a new dose by what the wound adds to the DC.
    """

    first_stage: "Illness"
    sickness: int  # POISON or DISEASE
    separate: bool  # each dose runs its own course

    def __init__(self, tables: KernelTables, ability: Ability, affliction: Affliction | None) -> None:
        assert ability.course
        separate = afflictions.runs_by_itself(ability.course, tables.now.game)
        super().__init__(tables, sickness=CURABLE[ability.course.condition], separate=separate)
        self.first_stage = illness_of(tables, ability, None) if affliction else self
        self.ability, self.affliction = ability, affliction

    def rule(self, key: int) -> Rule:
        exposure, fortitude = divmod(key, 2 * FORTITUDE_BIAS)
        had, name = self.affliction, self.ability.name

        def rule(chance: Chance) -> int:
            def resists(dc: int) -> bool:
                return self.tables.now.game.roll_save(fortitude - FORTITUDE_BIAS, dc, f"save against {name}", chance)

            if had and not exposure:
                return self._save(afflictions.next_time(had, resists, self.tables.moment(chance)), dose=False)
            bout = afflictions.exposure(
                had, self.ability, exposure - WOUND_DC_BIAS, resists, self.tables.moment(chance)
            )
            return self._save(bout, dose=bool(had))

        return rule

    def _save(self, bout: afflictions.Bout, *, dose: bool) -> int:
        tables, left = self.tables, bout.affliction
        fields = {
            "next_stage": illness_of(tables, self.ability, left) if left else 0,
            "wait": -(-(left.due or 0) // tables.now.game.round) if left and not dose else 0,
            "keeps_time": bool(left and dose),
            "harm": tables.key(Sure(self.ability._replace(outcomes=bout.outcomes, dc=0))) if bout.outcomes else 0,
            "poisons": self.sickness == POISON and bool(bout.outcomes or (left and not left.course.then)),
        }
        return tables.once((IllnessSave, *fields.values()), lambda: IllnessSave(tables, **fields))


def illness_of(tables: KernelTables, ability: Ability, affliction: Affliction | None) -> Illness:
    """Those with the same figures are the same poison, whatever they are called."""
    affliction = affliction and replace(affliction, due=None)
    figures: Hashable = ability.outcomes, ability.course, ability.dc, ability.kinds
    first = tables.once((Ability, figures), lambda: ability)
    return tables.once((Illness, figures, affliction), lambda: Illness(tables, first, affliction))
