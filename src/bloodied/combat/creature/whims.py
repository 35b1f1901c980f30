"""Effects that decide what their bearer does with its turn, as confusion does."""

from msgspec.structs import replace

from bloodied.combat.creature.affecting import put_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.status import Running
from bloodied.combat.effects.effect import Effect
from bloodied.core.sheet import modifier

PROVOKED = Effect("provoked", ended_by=("fight",))


def whimsical(creature: Creature) -> Effect | None:
    """The effect that rolls for its turns, if one does."""
    rolling = (each.effect for each in creature.status.effects if each.effect.rolls)
    return next((each for each in rolling if creature.has(each.name)), None)


def provoke(target: Creature, by: str, now: Moment) -> Creature:
    """It has been attacked, whether or not that hit."""
    if not now.fighting or not target.status.effects or not whimsical(target) or not target.stance.strikes_back:
        return target
    now.say(target, "provoked: its next turn goes on attacking {}", by)
    others = (each for each in target.status.effects if each.name != PROVOKED.name)
    return with_status(target, target.status.but(effects=(*others, Running(PROVOKED, cause=by))), now)


def follow_whim(creature: Creature, now: Moment) -> Creature:
    """As its turn starts. What it is to do is an effect, which lasts until its next."""
    attacker = next((each.cause for each in creature.status.effects if each.name == PROVOKED.name), "")
    creature = take_off(creature, lambda each: each.name == PROVOKED.name, now, "")
    if not now.fighting or not (effect := whimsical(creature)) or not creature.stance.actions:
        return creature
    if attacker:
        now.say(creature, "{}, it attacks {}, who attacked it", effect.name, attacker)
        return put_on(creature, now.catalogue["striking-back"], 0, now, cause=attacker)

    def row(face: int) -> str:
        return effect.rolls[(face - 1) * len(effect.rolls) // 100]

    whim = now.catalogue.get(now.dice_of(creature).judge(100, row, f"roll for being {effect.name}"))
    return put_on(creature, _in_its_hands(whim, creature), 0, now, cause=effect.name) if whim else creature


def _in_its_hands(whim: Effect, creature: Creature) -> Effect:
    """A blow that it deals itself has its Strength in it."""
    strength = modifier(creature.sheet.strength) + creature.stance.strength
    harms = (
        each._replace(amount=each.amount.plus(strength)) if each.to == "weapon" else each for each in whim.each_turn
    )
    return replace(whim, each_turn=tuple(harms))
