"""One outcome as it meets a creature: what immunity and a save leave of it, its dice, and then what it does."""

from bloodied.combat.contract.blows import Blow
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import warded
from bloodied.combat.creature.kinds import PutOn, kind_of
from bloodied.combat.creature.saves import halves_taken
from bloodied.combat.creature.wounding import hurt
from bloodied.core.abilities import Ability, Outcome, Span
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice
from bloodied.core.sheet import Extra


def harms(target: Creature, outcome: Outcome) -> bool:
    return kind_of(outcome).harms(target.sheet, outcome)


def immune_to(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
    """Why this can do nothing to it, if it can't."""
    ability = delivery.ability
    if why := kind_of(outcome).spares(target, outcome, delivery, now):
        return why
    if ability.course and ability.course.kind in warded(target.status):
        return f"immune to {ability.course.kind}"
    bodily = ability.dc and ability.save == now.game.saves.body and outcome.save != "no"
    unliving = bodily and (target.sheet.lifeless or "inevitable" in target.sheet.subtypes)
    ignores = unliving and now.game.lifeless_ignore_body_saves and "objects" not in ability.kinds
    if ignores and harms(target, outcome) and not delivery.force:
        return f"the lifeless are immune to what calls for a {now.game.saves.names[ability.save]} save"
    return ""


def rolled(outcome: Outcome, chance: Chance, times: Chance | None = None) -> Outcome:
    """With its amount and its duration settled, so that several targets can share them. `times` rolls the second."""
    kind = kind_of(outcome)
    if not kind.recurs and (outcome.amount.terms or outcome.percent != 100):
        points = max(kind.least, chance.total(outcome.amount, kind.purpose(outcome)))
        if outcome.percent != 100:
            chance.explain("{}% of {} is {}", outcome.percent, points, points := points * outcome.percent // 100)
        outcome = outcome._replace(amount=Dice((), points), percent=100)
    if outcome.lasts and outcome.lasts.number.terms:
        number = max(1, (times or chance).total(outcome.lasts.number, "duration"))
        outcome = outcome._replace(lasts=Span(Dice((), number), outcome.lasts.unit))
    return outcome


def befall(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
    """One outcome, after any save."""
    due = settled(target, outcome, delivery, now)
    if isinstance(due, Blow):
        return hurt(target, due, now, spell_checked=delivery.ability.minds_resistance)
    return kind_of(due).apply(target, due, delivery, now) if due else target


def is_averted(outcome: Outcome, delivery: Delivery) -> bool:
    """Whether it belongs to the other result of the save."""
    return bool(delivery.ability.dc) and outcome.save == ("negates" if delivery.saved else "only")


def dealt_with(outcome: Outcome, ability: Ability) -> list[Outcome]:
    """The types of damage that make one hit with this one, as an ice storm's two do. The first carries the rest."""

    def terms(each: Outcome) -> tuple[object, ...]:
        return each.kind, each.save, each.only, each.at_zero

    parts = [each for each in ability.outcomes if each.kind == "damage" and terms(each) == terms(outcome)]
    types = {each.to for each in parts if each.to != "weapon" and not each.to.startswith("half ")}
    return parts if len(types) == len(parts) and outcome.to in types else []


def settled(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Blow | Outcome | None:
    """What is left of it after the save and immunity. Dice that are still in it are rolled now."""
    ability, kind, halves = delivery.ability, kind_of(outcome), 1 if delivery.half else 2
    first, *others = (now.game.has_advantage and dealt_with(outcome, ability)) or [outcome]
    if first.to != outcome.to:
        return None
    if ability.dc and harms(target, outcome):
        if is_averted(outcome, delivery):
            return None
        if outcome.save == "halves":
            halves = min(halves, halves_taken(target, ability.save, delivery.saved, now))
    if not halves or target.health.dead:
        return None
    if why := immune_to(target, outcome, delivery, now):
        now.say(target, "{}", why)
        return None
    dice = delivery.dice or outcome.amount.number
    outcome = rolled(outcome, now.dice_on(target))
    if blow := kind.blow(target.sheet, outcome, delivery):
        failed = bool(ability.dc) and outcome.save != "no" and not (delivery.saved or delivery.half)
        failed |= bool(ability.course)  # a poison harms only one who has failed its save
        blow = blow._replace(melee=ability.touch == "melee", missile=ability.touch == "ranged")
        extras = (Extra(rolled(each, now.dice_on(target)).amount, each.to) for each in others)
        blow = blow._replace(extras=(*blow.extras, *extras))
        return blow._replace(half=halves == 1, dice=dice, failed_save=failed, doubled=outcome.critical)
    return _halved(outcome) if halves == 1 else outcome


def _halved(outcome: Outcome) -> Outcome:
    """An effect with no rolled figure lasts half as long. A cure's tier is no amount to halve."""
    if isinstance(kind_of(outcome), PutOn) and not outcome.rolls_figures:
        lasts = outcome.lasts and outcome.lasts._replace(number=Dice((), max(1, outcome.lasts.number.bonus // 2)))
        return outcome._replace(lasts=lasts)
    return outcome if outcome.kind == "cure" else outcome._replace(amount=Dice((), outcome.amount.bonus // 2))
