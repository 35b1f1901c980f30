"""What exact odds can't play. Most of it ties one duellist's state to the other's, in a game with elaborate turns."""

from collections.abc import Iterator

from bloodied.combat.contract.blows import Hit
from bloodied.combat.creature.attacking import withering
from bloodied.combat.creature.creature import Moment
from bloodied.combat.creature.gaining import splits_of
from bloodied.combat.creature.kinds import effect_of
from bloodied.combat.creature.reprisals import reprisals_of
from bloodied.core.abilities import Ability
from bloodied.core.clock import HOUR
from bloodied.lab.scenario import castings, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.tactics.rows import Plan


def beyond_exact(me: Combatant, plan: Plan, foe: Combatant, now: Moment) -> Iterator[str]:
    yield from (f"{each.name}, since its pieces would be more than one foe" for each in splits_of(me.fresh.sheet))
    for each in me.fresh.sheet.abilities:
        if each.gains and not _only_sates(each, me):
            yield f"{each.name}, which heals or strengthens it as it harms its foe"
    if foe.melee:
        yield from (f"{each.name}, which harms those who hit it" for each in reprisals_of(me.fresh.sheet))
    if not now.game.has_advantage:
        return
    sheet, rows = me.fresh.sheet, (*plan.beforehand, *plan.first, *plan.turn, *plan.then, *plan.legendary, *plan.free)
    chosen = [*(each for row in rows for each in row.abilities), *plan.auras, *plan.gazes, *plan.halos]
    if plan.guard:
        yield f"the reaction {plan.guard.name}"
    for ability in (*chosen, *(each for each in sheet.abilities if each.trigger == "hit")):
        if why := _why_not(ability, plan, foe, now):
            yield f"{ability.name}, {why}"
    if sheet.sneak and (len(steps.swings_of(me.fresh, me.routine)) > 1 or any(each.strikes for each in chosen)):
        yield "a sneak attack that comes only once among several attacks"
    if any(not {"attack", "attacked"}.isdisjoint(each.effect.ended_by) for each in me.creature.status.effects):
        yield "an effect that an attack ends"


def _only_sates(ability: Ability, me: Combatant) -> bool:
    """With the hits of a weapon, it gives only temporary HP, which outlast the duel."""
    brought = any(ability.name in each.riders for each in me.fresh.sheet.abilities)
    lasting = (not each.lasts or each.lasts.unit >= HOUR for each in ability.gains)
    temporary = (each.kind == "effect" and each.amount.maximum and not each.modifiers for each in ability.gains)
    return ability.trigger == "hit" and not brought and all(lasting) and all(temporary)


def _why_not(ability: Ability, plan: Plan, foe: Combatant, now: Moment) -> str:
    effects = [effect for each in ability.outcomes if (effect := effect_of(each, now))]
    reasons = {
        "which has to be kept up": ability.concentration or ability.sustained,
        "which limits the other spells of its turn": ability.cost == "bonus" and castings.is_levelled(ability),
        "against which one save lasts the day": ability.once_a_day and ability not in plan.auras,
        "which goes by hit points": castings.by_points(ability),
        "which a legendary resistance answers": castings.is_resisted(ability, foe.fresh.sheet, now),
        "which goes by a hit's damage": withering(ability, Hit(1)) != ability,
        "which an attack ends": any(not {"attack", "attacked"}.isdisjoint(each.ended_by) for each in effects),
        "whose victim wakes prone": any("unconscious" in each.includes for each in effects),
        "which its user's turn ends": any(each.until == "the user's next turn ends" for each in ability.outcomes),
    }
    return next((why for why, holds in reasons.items() if holds), "")
