"""A creature as attacks and saves know it, and the swings that are made at it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from bloodied.combat.contract.blows import FIGMENT, Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.creature.affecting import lose_image
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.delivery import Delivery
from bloodied.core.abilities import Outcome
from bloodied.core.chance import Chance
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.castings import is_resisted
from bloodied.lab.simulator.arena import Items, Record
from bloodied.lab.simulator.tables.events import STATUS, KernelTables, Key, Rule, Tabled, answer
from bloodied.lab.simulator.tables.landings import Reached, Victim, certain


class Profile(Tabled):
    """A kind of creature in one stance. Its cells are by the move made against it, and give a landing."""

    swings: "Items[Stroke]"
    sneak_swings: "Items[Stroke]"  # the same with sneak attack, if it has that
    coup: "Stroke"
    reprisals: Items[Any]  # on those who hit it; or 0
    initiative: int
    fortitude: int
    morale_bonus: int
    second_die: int  # HIGHER or LOWER, if its initiative takes two

    def __init__(self, tables: KernelTables, victim: Victim, creature: Creature) -> None:
        """`creature` stands for all that are so."""
        super().__init__(tables)
        self.victim, self.creature, self.fighter = victim, creature, creature.fighter
        self.armour, usual = steps.armour_of(creature), tables.now.system.strikes_as_usual
        self.defences = victim.defences(creature, self.armour)
        self.offence: Hashable = tables.once(self.fighter.stance.offence, object) if usual else self
        defence = (self.defences, self.fighter.stance.defence) if usual else self
        self.armour_class = tables.once((ArmourClass, defence), lambda: ArmourClass(tables, self))

    def rule(self, key: int) -> Rule:
        if key == self.tables.common.aid_check:
            dc = self.tables.now.system.first_aid_dc
            return lambda chance: answer(steps.gives_aid(self.creature, dc, chance))
        rule: Rule = self.tables.meaning(key).against(self)
        return rule

    def work_out(self, key: int) -> int:
        sooner = getattr(self.tables.meaning(key), "cell_in", None)
        return sooner(self) if sooner else super().work_out(key)

    def reached_by(self, delivery: Delivery, shared: Outcome | None = None) -> int:
        key = self.defences, delivery, self.fighter.stance.helpless
        return self.tables.once(key, lambda: self._reached(delivery, shared))

    def _reached(self, delivery: Delivery, shared: Outcome | None) -> Reached:
        landing, may_resist = Reached(self.tables, self.defences, self.creature, delivery, shared), not delivery.saved
        if may_resist and is_resisted(delivery.ability, self.creature.sheet, self.tables.now):
            landing.if_resisted = self._reached(delivery._replace(saved=True), shared)
        return landing


class ArmourClass(Tabled):
    """Profiles that no swing can tell apart, of which `profile` is one. Its cells are by swing, and give a landing."""

    def __init__(self, tables: KernelTables, profile: Profile) -> None:
        super().__init__(tables)
        self.profile = profile

    def rule(self, key: int) -> Rule:
        stroke: Stroke = self.tables.records[key]
        return partial(self.lands, partial(self.tables.now.system.swing, stroke.swing, stroke.armed(self)))

    def lands(self, swing: Callable[[Fighter, Chance], Blow | None], chance: Chance) -> int:
        tables, profile = self.tables, self.profile
        if not (blow := swing(profile.fighter, chance)) or blow == FIGMENT:
            return certain(tables, tables.event(deeds.Step(lose_image), **STATUS) if blow else tables.common.nothing)
        return profile.defences.struck_by(blow)

    def work_out(self, key: int) -> int:
        """As `rule`, but for readying the swing once for all its targets and all falls of the dice."""
        tables, stroke = self.tables, self.tables.records[key]
        attacker, system = stroke.armed(self), tables.now.system
        chosen = attacker.stance.offence if stroke.choice else None
        alike = stroke.attacker.victim, stroke.attacker.offence, stroke.swing, chosen

        def make() -> int:
            readied = tables.once((Stroke, alike), lambda: system.readied(stroke.swing, attacker))
            rule = partial(self.lands, partial(system.swing_readied, readied, attacker))
            ways = tables.enumerator.outcomes(rule)
            return tables.once((Stroke, *ways.items()), lambda: tables.odds(ways))

        return tables.once((self, alike), make)


class Stroke(Record):
    """One swing of a profile's."""

    cause: int
    riders: Items[Any]
    has_more: bool  # than its damage
    later_arrows: int  # that hit if it does
    later_arrow: Key  # a move
    plainer: "Stroke"  # the same once its sneak dice are spent, if they come only once a turn

    def __init__(self, tables: KernelTables, attacker: Profile, swing: Swing, choice: "PowerAttack | None") -> None:
        self.attacker, self.swing, self.choice = attacker, swing, choice

    def armed(self, target: ArmourClass) -> Fighter:
        return self.choice.against(target) if self.choice else self.attacker.fighter


class LaterArrow:
    """One that shares the attack roll of a swing that has hit."""

    def __init__(self, stroke: Stroke) -> None:
        self.stroke = stroke

    def against(self, target: Profile) -> Rule:
        blow = steps.later_blow(self.stroke.swing, self.stroke.attacker.fighter, target.fighter, target.tables.now)
        return partial(target.armour_class.lands, lambda *_: blow)


class PowerAttack:
    """One profile's choice for each foe, which holds for all the swings of a turn."""

    def __init__(self, attacker: Profile, routine: steps.Routine | None) -> None:
        self._choose = steps.power_attacker(attacker.creature, routine, attacker.tables.now)
        self._chosen: dict[ArmourClass, Fighter] = {}

    def against(self, target: ArmourClass) -> Fighter:
        if target not in self._chosen:
            self._chosen[target] = self._choose(target.profile.creature)
        return self._chosen[target]
