"""What an ability is for."""

from bloodied.combat.creature.attacking import riders_of
from bloodied.combat.creature.creature import Moment
from bloodied.combat.creature.kinds import disables, effect_of, kind_of
from bloodied.combat.creature.kinds.effects import PutOn
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.clock import MINUTE
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet

HEALING = ("heal", "channel", "cure")
FOLLOWS, STAYS = "follows its caster", "stays put"  # kinds of spell that fill an area for a while


def heals(ability: Ability) -> bool:
    return ability.on != "foes" and any(each.kind in HEALING or each.to == "dying" for each in ability.outcomes)


def is_care(ability: Ability) -> bool:
    """Healing or a remedy."""
    return ability.on != "foes" and not is_buff(ability) and not summons(ability)


def is_buff(ability: Ability) -> bool:
    return ability.on != "foes" and not heals(ability) and any(not kind_of(each).helpful for each in ability.outcomes)


def summons(ability: Ability) -> bool:
    return any(each.kind == "summon" for each in ability.outcomes)


def is_close(ability: Ability) -> bool:
    """Its user has to be within reach. A legendary action for a crowd, such as a wing attack, hits those around it."""
    around = FOLLOWS in ability.kinds or bool(ability.legendary and ability.targets > 1 and not ability.is_spell)
    return around or ability.touch == "melee" or any(kind_of(each).links for each in ability.outcomes)


def only_disables(ability: Ability, now: Moment) -> bool:
    """It is wasted on one who already can't act."""
    return _only_effects(ability) and any(disables(each, now) for each in ability.outcomes)


def attack_only_disables(sheet: Sheet, routine: tuple[str, int] | None, now: Moment) -> bool:
    attacks = [each for each in sheet.attacks if (each.kind, each.routine) == routine]
    if any(each.damage.maximum or each.extras for each in attacks):
        return False
    riders = [rider for each in attacks for _, rider in riders_of(sheet, each, now.game) if rider]
    return bool(riders) and all(only_disables(each, now) for each in riders)


def only_hinders(ability: Ability, now: Moment) -> bool:
    """Once in a fight is enough. Renewing it would win nothing, or all who can fall to it have had their save."""
    if ability.once_a_day and ability.targets > 1:
        return True
    if ability.course or not _only_effects(ability):
        return False
    holding = (each for each in ability.outcomes if disables(each, now))
    at_will = ability.trigger == "action" and not ability.slot and ability.recharge == Dice()
    return all(not ability.uses and (only_delays(each, now) or (at_will and each.until_saved)) for each in holding)


def only_delays(outcome: Outcome, now: Moment) -> bool:
    """It costs its victim some turns, and leaves it no easier to finish."""
    stance, lasts = _stance(outcome, now), outcome.lasts
    brief = outcome.until_saved or outcome.until or (lasts and lasts.number.average * lasts.unit < 2 * MINUTE)
    return bool(brief) and disables(outcome, now) and not (stance.helpless or stance.turncoat)


def ends_on_damage(ability: Ability, now: Moment) -> bool:
    """All that it does is undone by the next blow, which it makes no easier."""
    effects = [effect_of(each, now) for each in ability.outcomes]
    fragile = all(each and "damage" in each.ended_by for each in effects)
    return bool(effects) and fragile and not any(_stance(each, now).helpless for each in ability.outcomes)


def suborns(outcome: Outcome, now: Moment) -> bool:
    """Its victim changes sides."""
    return _stance(outcome, now).turncoat


def _stance(outcome: Outcome, now: Moment) -> Stance:
    return kind.stance(outcome, now) if isinstance(kind := kind_of(outcome), PutOn) else Stance()


def _only_effects(ability: Ability) -> bool:
    return all(each.kind == "effect" for each in ability.outcomes)
