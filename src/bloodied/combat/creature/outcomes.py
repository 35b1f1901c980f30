"""The closed set of things that an ability can do to a creature."""

from typing import NamedTuple

from msgspec.structs import replace

from bloodied.combat.contract.blows import Blow
from bloodied.combat.creature.affecting import end_condition, immunity, lose_image, put_on
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import score_left
from bloodied.combat.creature.saves import halves_taken
from bloodied.combat.creature.scores import drain_levels, lose_score, restore, spared
from bloodied.combat.creature.status import Saving
from bloodied.combat.creature.wounding import check_alive, cure, heal, hurt
from bloodied.combat.effects.catalogue import known_as
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Outcome, Span
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.frozen import Frozen

HELPFUL = ("heal", "channel", "cure", "restore", "end")


class Delivery(Frozen, frozen=True):
    """How an ability has reached a creature."""

    ability: Ability
    saved: bool = False
    tags: frozenset[str] = frozenset()  # of the weapon, for getting past DR
    force: bool = False  # despite immunity
    half: bool = False
    dice: int = 0  # how many its damage came from, if that is rolled already
    effect: Effect | None = None  # in place of the catalogue's
    holder: int = 0  # the id of its user, for what lasts as long as a grip


class Due(NamedTuple):
    """An outcome other than damage, with its dice rolled."""

    outcome: Outcome
    points: int


def effect_of(outcome: Outcome, now: Moment) -> Effect:
    if outcome.kind in ("bleed", "ongoing"):
        each_turn = (Outcome("damage", outcome.amount, "" if outcome.to == "weapon" else outcome.to),)
        if outcome.kind == "bleed":
            return Effect("bleed", each_turn=each_turn, ended_by=("healing",), kinds=("bleed",))
        return Effect("ongoing", each_turn=each_turn)
    name = known_as(outcome.to, now.catalogue)
    figures = Effect(name, outcome.modifiers, outcome.amount)
    return now.catalogue[name].revised(figures) if name in now.catalogue else figures


def immune_to(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
    """Why this can do nothing to it, if it can't."""
    if outcome.kind in ("ability-damage", "ability-drain"):
        no_score = target.sheet.score(outcome.to) is None
        return spared(target, outcome.to, outcome.kind == "ability-drain") if no_score or not delivery.force else ""
    if outcome.kind in ("effect", "bleed"):
        effect = delivery.effect or effect_of(outcome, now)
        if target.sheet.has(f"already {effect.name}") and not delivery.force:
            return f"{effect.name} is in its printed figures already"
        kinds = (effect.name, *effect.kinds)
    else:
        kinds = ("energy drain",) if outcome.kind == "energy-drain" else ()
    kind = "" if delivery.force else immunity(target, kinds)
    return kind and f"immune to {kind}"


def harms(target: Creature, outcome: Outcome) -> bool:
    """Whether it is something to save against."""
    if outcome.kind == "channel":
        return target.sheet.harmed_by(outcome.to)
    return outcome.kind not in HELPFUL or (outcome.kind == "cure" and target.sheet.healed_by_negative)


def rolled(outcome: Outcome, chance: Chance) -> Outcome:
    """With its amount and its duration settled, so that several targets can share them."""
    if outcome.amount.terms and outcome.kind not in ("bleed", "ongoing"):
        purpose = {
            "damage": f"{outcome.to} damage".strip(),
            "ability-damage": f"{outcome.to.title()} damage",
            "ability-drain": f"{outcome.to.title()} drain",
            "effect": "temporary HP",
        }.get(outcome.kind, outcome.kind)
        least = 1 if outcome.kind.startswith("ability") else 0
        outcome = outcome._replace(amount=Dice((), max(least, chance.total(outcome.amount, purpose))))
    if outcome.lasts and outcome.lasts.number.terms:
        number = max(1, chance.total(outcome.lasts.number, "duration"))
        outcome = outcome._replace(lasts=Span(Dice((), number), outcome.lasts.unit))
    return outcome


def befall(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
    """One outcome, after any save."""
    due = settled(target, outcome, delivery, now)
    if isinstance(due, Blow):
        return hurt(target, due, now, spell_checked=bool(delivery.ability.text))
    return mark(target, due.outcome, due.points, delivery, now) if due else target


def settled(target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Blow | Due | None:
    """What is left of it after the save and immunity. Dice that are still in it are rolled now."""
    ability, halves = delivery.ability, 1 if delivery.half else 2
    if ability.dc and harms(target, outcome):
        if outcome.save == ("negates" if delivery.saved else "only"):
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
    if outcome.kind == "damage" or (outcome.kind == "channel" and harms(target, outcome)):
        return _blow(outcome, delivery)._replace(half=halves == 1, dice=dice)
    return Due(outcome, outcome.amount.bonus * halves // 2)


def _blow(outcome: Outcome, delivery: Delivery) -> Blow:
    if outcome.to == "weapon":
        return Blow(outcome.amount, tags=delivery.tags, typed=True)
    # Channelled energy reaches the incorporeal whole.
    tags = delivery.tags | {"ghost touch"} if outcome.kind == "channel" else delivery.tags
    blow = Blow(outcome.amount, "spell", outcome.to, tags=tags, typed=True, area=delivery.ability.targets > 1)
    return blow._replace(source="ongoing") if delivery.ability.course else blow


def mark(target: Creature, outcome: Outcome, points: int, delivery: Delivery, now: Moment) -> Creature:
    """Everything but damage."""
    ability = delivery.ability
    match outcome.kind:
        case "ability-damage" | "ability-drain":
            target = lose_score(target, outcome.to, points, now, drain=outcome.kind == "ability-drain")
            spent = (score_left(target.sheet, target.status, outcome.to) or 0) <= 0
            return mark(target, Outcome("death"), 0, delivery, now) if spent and "fatal" in ability.kinds else target
        case "energy-drain":
            return drain_levels(target, points, ability.dc, now) if points else target
        case "death":
            now.say(target, "killed by {}", ability.name if ability.text else "the game master's word")
            return target.but(health=target.health._replace(dead=True))
        case "channel" if target.sheet.type == "construct":
            raise Refused("channelled energy does nothing to a construct")
        case "heal" | "channel":
            return heal(target, points, now)
        case "cure":
            tier = outcome.amount.bonus
            return cure(target, tier, ability.caster_level or 2 * tier - 1, now)
        case "restore":
            check_alive(target)
            return restore(target, outcome.to, points or None, now)
        case "end" if outcome.to == "image":
            return lose_image(target, now)
        case "end":
            now.say(target, "no longer {}" if target.has(outcome.to) else "wasn't {}", outcome.to)
            return end_condition(target, outcome.to, now)
    effect = delivery.effect or effect_of(outcome, now)
    if outcome.kind == "effect" and outcome.amount.bonus:
        effect = effect.revised(Effect(effect.name, temp=outcome.amount))
    effect.check()
    seconds = outcome.lasts.number.bonus * outcome.lasts.unit if outcome.lasts else effect.lasts
    cause, holder = ability.name if ability.text else "", 0
    if ability.trigger == "swallow":
        effect, holder = replace(effect, name="swallowed"), delivery.holder
    saving = Saving(ability.save, ability.dc) if outcome.until_saved and ability.dc else None
    return put_on(target, effect, seconds, now, cause=cause, holder=holder, saving=saving)
