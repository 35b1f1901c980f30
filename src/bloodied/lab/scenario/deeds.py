"""Things that happen to one creature, once whoever does them has rolled. Each is a call to the table's own rules."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from bloodied.combat.actions.turning import TURNING
from bloodied.combat.contract import passage
from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.creature import living
from bloodied.combat.creature.affecting import end_on, sate, take_off, wear_down
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.gaining import gain, stirred
from bloodied.combat.creature.grips import overpowered
from bloodied.combat.creature.kinds import kind_of
from bloodied.combat.creature.outcomes import befall
from bloodied.combat.creature.status import Running, Status
from bloodied.combat.creature.wounding import UNHEALING, apply, take_hit
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Ability, Outcome, Stir
from bloodied.core.chance import Chance, Relay
from bloodied.core.clock import MINUTE
from bloodied.core.dice import Dice, Term
from bloodied.core.errors import Refused

HOLDER = 2  # the id of whoever has a creature in its grip. The creature's own is 1
FIGHT_TIMER = 10 * MINUTE  # a health's timer that is any longer stands still in a fight

HealthRule = Callable[[Build[Any], Any, Chance], Health]
CreatureRule = Callable[[Creature, Moment], Creature]


def minds_health(effect: Effect) -> bool:
    """It keeps its bearer from healing, or from dropping."""
    return UNHEALING in effect.kinds or any(each.type == "dropping" for each in effect.modifiers)


def is_simple(status: Status) -> bool:
    """Whether a change of health leaves this status as it is, but for effects that end on damage or healing."""
    meddles = any(minds_health(each.effect) for each in status.effects)
    return not (meddles or status.waived or status.temp_from or status.rest.rested or status.rest.slept)


class Deed(Struct, frozen=True):
    def __call__(self, creature: Creature, now: Moment) -> Creature:
        raise NotImplementedError


class OnHealth(Deed, frozen=True):
    """One that the system sees to, so that the lab can ask its build and spare the rest."""

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Health:
        raise NotImplementedError

    def besides(self, creature: Creature, now: Moment) -> Creature:
        """What it does to effects."""
        return creature

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return self.besides(apply(creature, self.health_after, now), now)


class Wound(OnHealth, frozen=True):
    hit: Hit

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.suffer(health, self.hit, chance)

    def besides(self, creature: Creature, now: Moment) -> Creature:
        return wear_down(creature, self.hit.stopped, now)

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return take_hit(creature, self.hit, now)


class OddWound(Deed, frozen=True):
    """A hit that also heals the undead, or minds the last point."""

    hit: Hit

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return take_hit(creature, self.hit, now)


class Stirring(OddWound, frozen=True):
    """A hit that sets off an ability of its target's."""

    def besides(self, creature: Creature, now: Moment) -> Creature:
        """What it does to effects. The lab counts splits for itself."""
        stirs = tuple((each._replace(stir=Stir(), outcomes=_effects(each.outcomes)), 0) for each, _ in self.hit.stirs)
        return wear_down(stirred(creature, self.hit._replace(stirs=stirs), now), self.hit.stopped, now)


class Gains(Deed, frozen=True):
    """What an ability gives its user."""

    ability: Ability
    times: int = 1

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return gain(creature, self.ability, self.ability.gains, now, self.times)

    def besides(self, creature: Creature, now: Moment) -> Creature:
        return gain(creature, self.ability, _effects(self.ability.gains), now, self.times)


def _effects(outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    return tuple(each for each in outcomes if each.kind != "heal")


def wound(hit: Hit, build: Build[Any]) -> Wound | OddWound | None:
    """None for a hit that does nothing."""
    if hit.stirs:
        return Stirring(build.shorn(hit))
    if not (hit.amount or hit.wounding or hit.heals or hit.stopped):
        return None
    clings = build.game.has_advantage and build.game.clings(Fighter(build, Stance()), hit)[0]
    return OddWound(hit) if hit.at_zero or clings else (OddWound if hit.heals else Wound)(build.shorn(hit))


class Care(OnHealth, frozen=True):
    """Magic or first aid. If the rules refuse it, it still ends a bleed."""

    def care(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        raise NotImplementedError

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        try:
            return self.care(build, health, chance)
        except Refused:
            return health

    def besides(self, creature: Creature, now: Moment) -> Creature:
        return end_on(creature, "healing", now)


class Healed(Care, frozen=True):
    points: int

    def care(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.heal(health, self.points, chance)


class Cured(Care, frozen=True):
    tier: int
    level: int
    rolled: int  # on its dice alone

    def care(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.cure(
            health, self.tier, self.level, _Rolled(chance, build.game.cure_dice(self.tier, 0).terms, self.rolled)
        )


class _Rolled(Relay):
    """The first time that a cure's dice are asked for, they have been rolled already."""

    def __init__(self, inner: Chance, terms: tuple[Term, ...], rolled: int) -> None:
        self.inner, self.terms, self.rolled = inner, terms, rolled

    def total(self, dice: Dice, purpose: str) -> int:
        if not self.terms or dice.terms != self.terms:
            return self.inner.total(dice, purpose)
        self.terms = ()
        return self.rolled + dice.bonus


class FirstAid(Care, frozen=True):
    def care(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.first_aid(health, chance)


class Steadied(Care, frozen=True):
    def care(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.stabilize(health, chance)


class Regrow(OnHealth, frozen=True):
    points: int

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        return build.regenerate(health, self.points, chance)


class SecondWind(OnHealth, frozen=True):
    fighting: bool

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Any:
        try:
            return build.wind(health, self.fighting, chance)
        except Refused:
            return health


class Mark(Deed, frozen=True):
    """Any outcome but damage and healing."""

    outcome: Outcome
    ability: Ability

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        with suppress(Refused):
            return kind_of(self.outcome).apply(creature, self.outcome, Delivery(self.ability, holder=HOLDER), now)
        return creature


class Sated(Deed, frozen=True):
    levels: int

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return sate(creature, self.levels, now)


class Overpowered(Deed, frozen=True):
    manoeuvre: str

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return overpowered(creature, self.manoeuvre, HOLDER, now)


class Turned(Deed, frozen=True):
    """What a cleric's turning does to one of the undead."""

    fate: Outcome

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return befall(creature, self.fate, TURNING, now)


class Recovers(Deed, frozen=True):
    """From an effect whose save it has just made."""

    ended: Running

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return living.recover_from(creature, self.ended, now)


class Succumbs(Deed, frozen=True):
    """To an effect that worsens, whose save it has just failed."""

    running: Running

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return living.succumb_to(creature, self.running, now)


class HealthStep(OnHealth, frozen=True):
    rule: HealthRule

    def health_after(self, build: Build[Any], health: Health, chance: Chance) -> Health:
        return self.rule(build, health, chance)


class Step(Deed, frozen=True):
    rule: CreatureRule

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return self.rule(creature, now)


def turn_starts(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.start_turn(health, chance)


def acts(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.act(health, chance)


def fight_ends(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.end_fight(health, chance)


def is_timed(build: Build[Any], health: Health) -> bool:
    wait = build.next_change(health, "fight")
    return wait is not None and wait <= FIGHT_TIMER


def round_passes(build: Build[Any], health: Health, chance: Chance) -> Any:
    """Seconds count only for timers that can run out in a fight. Otherwise every round would make new states."""
    if is_timed(build, health):
        return passage.fight_on(build, health, build.game.round, chance)
    return build.elapse(health, 0, "fight", chance)


def leaves_fight(creature: Creature, now: Moment) -> Creature:
    return calms_down(living.end_fight(creature, now), now)


def calms_down(creature: Creature, now: Moment) -> Creature:
    """After a fight a player gets up, puts out flames, ends a rage or a stance, and stops fleeing or serving."""

    def over(running: Running) -> bool:
        harms = [each.to for each in running.effect.each_turn if each.kind != "heal" and not running.effect.ended_by]
        endless = not running.passing and (
            running.name in ("prone", "captivated", "entranced") or harms or running.effect.then
        )
        return (
            bool(endless)
            or running.cause == "morale"
            or bool(running.ties.escape_dc)
            or "stance" in running.effect.kinds
            or "fire" in harms
            or any(each.stat == "turncoat" for each in running.effect.modifiers)
        )

    return take_off(creature, over, now, "ends")


def is_stanched(creature: Creature, now: Moment) -> Creature:
    return take_off(creature, lambda each: any(one.kind != "heal" for one in each.effect.each_turn), now, "ends")


def dies(creature: Creature, now: Moment) -> Creature:
    return creature.but(health=creature.health._replace(dead=True))
