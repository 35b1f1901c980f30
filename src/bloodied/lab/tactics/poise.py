"""How a creature holds itself for one fight: its feats, where it looks, its nerve, and whether it takes to the air."""

from collections.abc import Iterator
from itertools import groupby

from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.kinds import usual_points
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.dice import Dice
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.purposes import is_close
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics.repertoire import repertoire_of
from bloodied.lab.tactics.sizing import Sizing

BEARABLE = 0.1  # the share of itself that it will risk to a gaze each round, sooner than see less
TRIFLING = 0.04  # and sooner than look away at all
NERVE_DC = 10  # and half the level of the strongest foe


def _taking_up(effect: Effect) -> Ability:
    outcome = Outcome("effect", to=effect.name, modifiers=effect.modifiers)
    return Ability(effect.name.replace("-", " "), effect.name, "aura", (outcome,), on="self")


def stances(sizing: Sizing, *, may_shoot: bool) -> Iterator[Ability]:
    """Those of its feats that pay against these foes. Power Attack is chosen for each target instead."""
    me, scales = sizing.me, sizing.scales
    known = scales.once((Effect, me.kind), lambda: sizing.now.game.stances(me.fresh.fighter))
    lasting = (each for each in known if "turn" not in each.ended_by and each.name != "power-attack")

    def gain(before: Creature, after: Creature) -> float:
        shots = sizing.dealt(after, me.missile) - sizing.dealt(before, me.missile) if may_shoot and me.melee else 0
        fights = me.melee or after.stance.melee_attack == before.stance.melee_attack
        return sizing.gain(me, before, after) + shots if fights else 0

    creature = me.fresh
    for _, numbers in groupby(lasting, lambda each: each.name):
        gains = {each: gain(creature, scales.given(each, creature)) for each in map(_taking_up, numbers)}
        if gains[best := max(gains, key=gains.__getitem__)] > 0:
            creature = scales.given(best, creature)
            yield best


def is_gaze(aura: Ability) -> bool:
    return "gaze" in aura.kinds and not comes_again(aura) and not aura.uses


def is_halo(aura: Ability) -> bool:
    """It burns, or the like, for as long as one stays near."""
    hurts = any(each.kind == "damage" for each in aura.outcomes)
    return hurts and aura.targets > 1 and not (aura.uses or aura.once_a_day or comes_again(aura) or is_gaze(aura))


def comes_again(aura: Ability) -> bool:
    """It is a free action that can be used more than once."""
    return aura.recharge != Dice() or aura.uses > 1 or aura.once_a_turn


def nearness(me: Combatant, tactics: Tactics, *, duel: bool) -> int:
    """The percentage of its turns that it starts close to its foes."""
    return 100 if me.in_front or duel or tactics.targeting != "front" else 100 - tactics.front_line


def dodging(sizing: Sizing) -> Iterator[Ability]:
    """A stance that takes its turn, and leaves it free to run."""
    for effect in sizing.now.game.stances(sizing.me.fresh.fighter):
        if effect.name == "dodging":
            yield _taking_up(effect)


def looking(sizing: Sizing, tactics: Tactics, *, duel: bool) -> tuple[tuple[Ability, ...], int]:
    """Any guard that it takes against gazes, and the percentage of its turns on which it meets them all the same."""
    me, guards = sizing.me, sizing.now.game.looking_away
    gazes = [(foe, each) for foe in sizing.foes for each in repertoire_of(foe).auras if is_gaze(each)]
    near = nearness(me, tactics, duel=duel)
    worth = sum(sizing.scales.ability(each, foe.fresh, me.fresh) for foe, each in gazes)
    risk = worth / usual_points(me.fresh.sheet) * near / 100
    if not (risk and guards) or tactics.gazes == "ignore" or (tactics.gazes == "wary" and risk <= TRIFLING):
        return (), near
    enough = (name for name, percent in guards.items() if tactics.gazes == "avert" or risk * percent / 100 <= BEARABLE)
    guard = next(enough, list(guards)[-1])
    return (_taking_up(Effect(guard)),), near * guards[guard] // 100


def nerve(sizing: Sizing) -> Ability | None:
    """A save stands in for the morale check of a side that has no scores. Characters retreat instead."""
    me, game = sizing.me, sizing.now.game
    scored = any(each.fresh.sheet.morale for each in sizing.allies)
    leads = me.fresh.sheet.side == "party" and not me.follows
    if scored or leads or not game.has_dcs or "fear" in game.immunities(me.fresh.sheet):
        return None
    dc, flees = NERVE_DC + max(foe.fresh.sheet.level for foe in sizing.foes) // 2, Outcome("effect", to="fleeing")
    return Ability("morale", "morale", "aura", (flees,), dc, game.saves.mind, on="self", kinds=("fear",))


def can_soar(creature: Combatant) -> bool:
    """It flies, and has some way to strike from the air."""
    flies = creature.fresh.sheet.flies
    return flies and bool(creature.missile or any(not is_close(each) for each in repertoire_of(creature).powers))


def keeps_to_the_air(sizing: Sizing) -> bool:
    """Whether it wins the race of damage sooner by shooting from where swords can't reach."""
    me = sizing.me

    def from_below(foe: Combatant) -> float:
        return sizing.scales.attack(foe.fresh, foe.routine if foe.fresh.sheet.flies else foe.missile, me.fresh)

    shots = sizing.dealt(me.fresh, me.missile)
    aloft = len(sizing.foes) * sum(share * from_below(foe) for foe, share in sizing.targets)
    return shots > 0 and shots * sizing.taken(me.fresh) >= sizing.attack * aloft
