"""The ways in which an ability can be used, where there are slots and choices, and what each way takes."""

from collections.abc import Iterator

from bloodied.combat.actions.casting import attack_named
from bloodied.combat.contract.blows import Swing
from bloodied.combat.creature import costs
from bloodied.combat.creature.abilities import unready
from bloodied.combat.creature.attacking import single_attack
from bloodied.combat.creature.concentration import focus_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.kinds import disables, effect_of, usual_points
from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet
from bloodied.games.d20.sight import BLIND, sees_through
from bloodied.lab.scenario import purposes, steps

AGAIN = "again"  # the kind of a use that repeats a spell which is still running
WORTH_RESISTING = 1 / 8  # of its hit points
SPARED = {"negates": 1, "halves": 0.5}  # of the damage, by a save


def castings(ability: Ability, sheet: Sheet) -> Iterator[Ability]:
    """One for each choice and each slot. Only a spell that grows, and is over at once, takes a higher slot."""
    grows = ability.higher != Dice() and not (ability.sustained or purposes.is_buff(ability))
    for outcomes in [(each,) for each in ability.outcomes] if ability.one_of else [ability.outcomes]:
        chosen = ability._replace(outcomes=outcomes)
        if not ability.slot:
            yield chosen
            continue
        levels = [level for level, most in sheet.slots if most and level >= ability.slot]
        yield from (costs.from_slot(chosen, level) for level in (levels if grows else levels[:1]))


def again(ability: Ability) -> Ability:
    return ability._replace(slot=0, sustained=0, kinds=(*ability.kinds, AGAIN))


def one_shot(ability: Ability) -> Ability:
    """Of those that each need an attack roll. Together they would fall in too many ways."""
    return ability if ability.attack_bonus is None else ability._replace(shots=1)


def is_levelled(ability: Ability) -> bool:
    """A turn has room for one such spell, since a bonus action's leaves only cantrips."""
    return ability.is_spell and bool(ability.slot or ability.uses) and not ability.legendary and not is_guard(ability)


def is_guard(ability: Ability) -> bool:
    """A reaction that may turn a hit into a miss."""
    return ability.cost == "reaction" and ability.on == "self" and purposes.is_buff(ability)


def guarded(creature: Creature, guard: Ability, now: Moment) -> Creature:
    for deed in steps.at_best(guard, creature, now):
        creature = deed(creature, now)
    return creature


def is_for_once(ability: Ability, now: Moment) -> bool:
    """Whether one use in a fight is enough. Where turns are elaborate, what takes no action is always worth another."""
    gratis = ability.strikes or (now.game.has_advantage and ability.trigger == "aura")
    return ability.on == "foes" and not gratis and bool(ability.outcomes) and purposes.only_hinders(ability, now)


def by_points(ability: Ability) -> bool:
    """It takes so many hit points' worth of creatures."""
    return "by hit points" in ability.kinds


def is_resisted(ability: Ability, legend: Sheet, now: Moment) -> bool:
    """Whether that creature would spend a legendary resistance on a failed save against it."""
    if not (legend.legendary_resistance and ability.dc):
        return False
    at_stake = (each for each in ability.outcomes if each.save == "negates")
    spared = sum(each.average * SPARED.get(each.save, 0) for each in ability.outcomes if each.kind == "damage")
    heavy = spared >= WORTH_RESISTING * usual_points(legend)
    return heavy or any(each.kind == "death" or disables(each, now) for each in at_stake)


def is_unplayed(ability: Ability, now: Moment) -> bool:
    """The table runs it and the lab doesn't, for want of a map or of a tactic."""
    effects = [effect for each in ability.outcomes if (effect := effect_of(each, now))]
    return (
        (ability.cost == "reaction" and not is_guard(ability))
        or bool(ability.legendary and purposes.is_buff(ability))
        or bool(ability.strikes and ability.outcomes)
        or any(each.kind == "end" and each.to == "dead" for each in ability.outcomes)
        or any(each.name == "charmed" or each.figure("unharmed") for each in effects)
    )


def strikes_of(user: Creature, ability: Ability, routine: steps.Routine | None) -> Iterator[Swing]:
    for name in ability.strikes:
        if name == "full":
            yield from steps.swings_of(user, routine)
        elif attack := attack_named(user.build.attacks, name):
            yield from single_attack(user, attack)


def is_aimed(ability: Ability) -> bool:
    """A spell whose caster must see its target. A ray or a touch takes a miss chance instead."""
    return ability.on == "foes" and "targeted" in ability.kinds and not ability.touch


def is_sightless(user: Creature) -> bool:
    return (
        user.stance.own_miss >= BLIND
        and any(map(user.has, ("blinded", "in-darkness")))
        and not sees_through(user.sheet)
    )


def has_left(user: Creature, ability: Ability, kept: int = 0) -> bool:
    """A use of it; or if it takes a slot, more of that very level than it has `kept` for later."""
    if (user.stance.no_spells and ability.is_cast) or (is_sightless(user) and is_aimed(ability)):
        return False
    return not unready(user, ability) and (not ability.slot or costs.slots_left(user).get(ability.slot, 0) > kept)


def has_room(user: Creature, ability: Ability) -> bool:
    """Whether it has the part of a turn that this takes. It never drops one spell to keep up another."""
    effects, surprised = user.status.effects, bool(user.place and user.place.surprised)
    running = [each for each in effects if each.name in ("concentrating", "sustaining")]
    if AGAIN in ability.kinds:
        free = any(each.cause == ability.name for each in running)
    elif ability.concentration:
        free = not focus_of(user)
    else:
        free = not ability.sustained or not user.has("sustaining")
    spent = ability.cost and user.has(costs.MARKS[ability.cost])
    barred = ability.cost == "reaction" and (user.stance.no_reactions or surprised)
    return free and not (spent or barred) and ability.legendary <= costs.legendary_left(user) * (not surprised)
