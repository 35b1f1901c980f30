"""The stages by which one creature gets at another, and the questions that tactics ask. The rules are the table's."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from bloodied.combat.contract.attacks import armor_class, blow_of
from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.build import Build, Health, Pool
from bloodied.combat.contract.damage import best_reduction, figures_of, wards_of
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.game import Game
from bloodied.combat.creature import kinds
from bloodied.combat.creature.affecting import lose_image
from bloodied.combat.creature.attacking import full_attack, later_arrow, single_attack
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import frame_of
from bloodied.combat.creature.outcomes import harms, settled
from bloodied.combat.creature.reaching import (
    BURSTS_AN_IMAGE,
    dodges,
    gets_past,
    meet,
    past_saves,
    shrugs_off,
    throw_against,
    touch,
)
from bloodied.combat.creature.wounding import UNHEALING, roll_blow
from bloodied.combat.effects.effect import WARDS
from bloodied.combat.effects.stance import FULL
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import NO_DICE, Chance, NoDice, outcomes, results
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet
from bloodied.lab.scenario.deeds import Cured, Deed, Healed, Mark, OnHealth, Steadied, wound

MAX_SWINGS = 60
Routine = tuple[str, int]  # melee or ranged, and which of those


def ways(rule: Callable[[Creature, Moment], Creature], creature: Creature, now: Moment) -> dict[Creature, float]:
    return outcomes(lambda chance: rule(creature, now._replace(chance=chance)))


def peril_of(build: Build[Any], health: Health) -> int:
    """In hundredths of a percent, so that every part of the lab compares the same whole numbers."""
    return max(0, min(2**30, int(build.peril(health) * 10_000 + 1e-6)))


def unscratched(build: Build[Any], health: Health) -> tuple[Health, Pool] | None:
    """The health that plain damage to the outer pool alone has made this one of, and that pool.

    None unless the rules ignore such scratches.
    """
    minded = build.minds_scratches or build.thins or build.sheet.fast_healing or build.sheet.regeneration
    if minded or health.dead or health.temp:
        return None
    outer = build.pools(health)[0]
    whole = build.settle(health._replace(**{f"{outer.name}_lost": 0}))
    return (whole, outer) if build.suffer(whole, Hit(outer.max - outer.now), NO_DICE) == health else None


def armour_of(creature: Creature) -> Hashable:
    """What, besides its sheet, decides how much of a blow gets through."""
    if all(each.effect.stats.isdisjoint(WARDS) and not each.effect.includes for each in creature.status.effects):
        return ()
    wards = wards_of(creature.build.imposed)
    # DR and resistance stop the same from each blow until they have nearly run out.
    left = (each if each.stat == "immune" else each._replace(points=min(each.points, each.amount)) for each in wards)
    return *left, *(each for _, each in figures_of(creature.build.imposed) if each.stat == "halves")


def fighter_of(creature: Creature) -> Hashable:
    """What, besides its sheet, an attack or a save can know of it."""
    return creature.stance, creature.health.dead, armour_of(creature), frame_of(creature.sheet, creature.status)


def swings_of(attacker: Creature, routine: Routine | None, *, single: bool = False) -> list[Swing]:
    chosen = next((each for each in attacker.build.attacks if (each.kind, each.routine) == routine), None)
    if not chosen or attacker.stance.no_attacks:
        return []
    if single or attacker.stance.actions != FULL:
        return single_attack(attacker, chosen)
    return full_attack(attacker, chosen)[:MAX_SWINGS]


def gains_by_flanking(sheet: Sheet, game: Game) -> bool:
    return bool(sheet.sneak) or (game.has_advantage and sheet.has("pack tactics"))


def later_blow(swing: Swing, attacker: Fighter, target: Fighter, now: Moment) -> Blow:
    """That of each arrow after the first, when a swing of several has hit."""
    return later_arrow(blow_of(now.system.readied(swing, attacker), attacker, target, False))._replace(missile=True)


def power_attacker(attacker: Creature, routine: Routine | None, now: Moment) -> Callable[[Creature], Fighter]:
    """For each target: itself with the Power Attack, if any, under which its turn's swings should do most."""
    plain, swings = attacker.fighter, swings_of(attacker, routine)
    fighters = plain, *(plain._replace(stance=each) for each in now.game.power_attacks(plain))
    readied = {fighter: [now.system.readied(each, fighter) for each in swings] for fighter in fighters}

    def worth(target: Fighter, fighter: Fighter) -> float:
        total = 0.0
        for swing in readied[fighter]:
            needed = armor_class(target, swing.attack) - (swing.bonus or 0) - fighter.stance.attack
            blow = blow_of(swing, fighter, target, critical=False)
            extras = sum([extra.damage.average for extra in blow.extras]) + 3.5 * blow.sneak
            total += chance_of(needed) * max(0, blow.damage.average + extras - best_reduction(target.build.dr, blow))
        return total

    return lambda target: max(fighters, key=partial(worth, target.fighter))


def with_power_attack(attacker: Creature, target: Creature, routine: Routine | None, now: Moment) -> Fighter:
    return power_attacker(attacker, routine, now)(target)


def chance_of(needed: float) -> float:
    """That a d20 reaches this, when 1 fails and 20 succeeds."""
    return min(19, max(1, 21 - needed)) / 20


def blows_of(swing: Swing, attacker: Fighter, target: Fighter, now: Moment) -> dict[Blow | None, float]:
    return outcomes(lambda chance: now.system.swing(swing, attacker, target, chance))


def hurt_by(hit: Hit, build: Build[Any], health: Health) -> dict[Health, float]:
    return outcomes(lambda chance: build.suffer(health, hit, chance))


def reach(user: Creature | None, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """An ability as far as its save, with its own dice still to roll. A rider has no `user`.

    Limits on hit points are for the caller to see to.
    """
    aimed = open_to(user, target, delivery, now)
    return aimed and rolled_against(user, target, aimed, now)


def open_to(user: Creature | None, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """The part of `reach` that takes no dice."""
    ability = meet(target, delivery.ability._replace(limit=0), None)
    delivery = delivery._replace(ability=ability)
    if shrugs_off(target, delivery, now) or not (ability.outcomes or ability.course):
        return None
    needs_harm = user and ability.on == "foes" and not ability.course
    return None if needs_harm and not any(_can_harm(target, each) for each in ability.outcomes) else delivery


def rolled_against(user: Creature | None, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    reached: Delivery | None = delivery
    if user and delivery.ability.on == "foes":
        reached = _touches(user, target, delivery, now)
        if reached and reached != BURSTS_AN_IMAGE:
            reached = gets_past(user, target, reached, now)
    elif not user and dodges(target, delivery.ability, now):
        return None
    if not reached or reached.ability.course:
        return reached
    return past_saves(target, reached, throw_against(target, reached, now), now)


def _touches(user: Creature, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """All of its rays or missiles go to the one target, as one ability with the outcomes of those that hit."""
    if delivery.ability.shots == 1:
        return touch(user, target, delivery, now)

    def shoot(so_far: tuple[Creature, tuple[Outcome, ...]], chance: Chance) -> tuple[Creature, tuple[Outcome, ...]]:
        (foe, hits), then = so_far, now._replace(chance=chance)
        if not (shot := touch(user, foe, delivery, then)):
            return so_far
        return lose_image(foe, then) if shot == BURSTS_AN_IMAGE else foe, hits + shot.ability.outcomes

    _, outcomes = now.chance.in_turn((target, tuple[Outcome, ...]()), [shoot] * delivery.ability.shots)
    return delivery._replace(ability=delivery.ability._replace(outcomes=outcomes)) if outcomes else None


def _can_harm(target: Creature, outcome: Outcome) -> bool:
    return harms(target, outcome) and not (outcome.kind == "damage" and outcome.to in target.sheet.immune)


def deed_of(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Deed | None:
    """What one outcome of an ability that has reached it comes to."""
    due = settled(target, outcome, delivery, now)
    if isinstance(due, Blow):
        return wound(roll_blow(target, due, now, spell_checked=True), target.build)
    if not due:
        return None
    if due.kind in ("heal", "channel"):
        return Healed(due.amount.bonus)
    if (due.kind, due.to) == ("end", "dying"):
        return Steadied()
    if due.kind == "cure" and not target.sheet.lifeless:
        tier, level = kinds.Curing.strength(due, delivery)
        roll = now.game.cure_dice(tier, level)
        if not target.build.has_own_cure:
            return Healed(now.chance.total(roll, "cure"))
        return Cured(tier, level, now.chance.total(Dice(roll.terms), "cure"))
    return Mark(due, delivery.ability)


class _AtBest(NoDice):
    def total(self, dice: Dice, purpose: str) -> int:
        return dice.maximum

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        return verdict(sides)


def at_best(ability: Ability, ally: Creature, now: Moment) -> list[Deed]:
    """What it does for an ally when every die comes up highest."""
    now = now._replace(chance=_AtBest())
    ability = meet(ally, ability, None)
    if shrugs_off(ally, Delivery(ability), now):
        return []
    return [deed for each in ability.outcomes if (deed := deed_of(ally, each, Delivery(ability), now))]


def can_heal(creature: Creature) -> bool:
    barred = any(UNHEALING in each.effect.kinds for each in creature.status.effects)
    return not barred and not creature.sheet.has("swarming")


def mends(deeds: Iterable[Deed], build: Build[Any], health: Health, *, at_once: bool) -> bool:
    """In a fight, healing has to help `at_once`, by lessening peril or ending danger. Afterwards any gain will do."""
    for deed in deeds:
        for after in _healths(deed, build, health) if isinstance(deed, OnHealth) else ():
            if after.dead or after == health or (gain := build.peril(health) - build.peril(after)) < 0:
                continue
            if gain or not at_once or (build.stance(health).in_danger and not build.stance(after).in_danger):
                return True
    return False


def _healths(deed: OnHealth, build: Build[Any], health: Health) -> Iterable[Health]:
    return results(partial(deed.health_after, build, health))


def changes(deeds: Iterable[Deed], creature: Creature, now: Moment, *, buff: bool, at_once: bool) -> bool:
    """Whether a buff would add anything, or a remedy mend anything. In a fight a remedy has to let it act again."""
    after, now = creature, now._replace(chance=_AtBest())
    for deed in deeds:
        after = deed(after, now)
    if not buff:
        return after.stance.actions > creature.stance.actions if at_once else after != creature
    if {each.name for each in after.status.effects} <= {each.name for each in creature.status.effects}:
        return armour_of(after) != armour_of(creature)
    recurs = any(each.effect.each_turn for each in after.status.effects)
    return recurs or after.health != creature.health or fighter_of(after) != fighter_of(creature)


def gives_aid(helper: Creature, dc: int, chance: Chance) -> bool:
    bonus = helper.sheet.heal_skill + helper.stance.check
    return not dc or chance.check(bonus, dc, "Heal check for first aid", one_fails=False, twenty_succeeds=False)
