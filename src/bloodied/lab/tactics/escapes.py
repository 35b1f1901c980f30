"""Getting out of a grip or a stomach: whether it is worth a turn, and the cutting."""

import re
from collections.abc import Iterator

from bloodied.combat.contract.blows import Swing, swings
from bloodied.combat.contract.game import Game
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.grips import attaches, break_free
from bloodied.combat.creature.kinds import disables, kind_of, usual_points
from bloodied.core.abilities import Ability
from bloodied.core.chance import Chance, outcomes
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import SIZES, Attack, Sheet, modifier
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.steps import chance_of
from bloodied.lab.tactics.repertoire import repertoire_of
from bloodied.lab.tactics.rows import Do, Inside, Tactic, WayOut
from bloodied.lab.tactics.sizing import ROUNDS_LEFT, Sizing, tenths


def ways_out(sizing: Sizing, best: float) -> Iterator[tuple[int, WayOut]]:
    """For each kind of foe that it would struggle against. `best` is the worth of a turn spent otherwise.

    A foe that only squeezes does so with each new grab, so nothing is gained by slipping out of its hold.
    """
    me = sizing.me
    for foe in {each.kind: each for each in sizing.foes}.values():
        sheet = foe.fresh.sheet
        gulp = next((each for each in sheet.abilities if each.trigger == "swallow"), None)
        engulfs = (each for each in sheet.abilities if any(kind_of(one).links for one in each.outcomes))
        if gulp and SIZES.index(me.fresh.sheet.size) < SIZES.index(gulp.smaller_than or sheet.size):
            # Being swallowed costs its damage, and the turns spent inside.
            stake = sizing.scales.ability(gulp, foe.fresh, me.fresh) + ROUNDS_LEFT * best
            chance = _chance_to_escape(me, foe)
            yield foe.kind, WayOut(chance * stake > best, False, inside_of(sheet, gulp))
        elif engulf := next(engulfs, None):
            stake = sizing.scales.ability(engulf._replace(dc=0), foe.fresh, me.fresh)
            pinned = any(disables(each, sizing.now) for each in engulf.outcomes)
            yield foe.kind, WayOut(False, _chance_to_escape(me, foe) * stake > (0 if pinned else best))


def keeps_hold(me: Combatant) -> bool:
    """Whether a grip from an earlier turn is worth more to it than attacking freely, and grabbing again."""
    sheet = me.fresh.sheet
    grabs = any("grab" in each.riders for each in sheet.attacks)
    needs_it = attaches(sheet) or any(each.trigger == "swallow" for each in sheet.abilities)
    return needs_it or not (grabs and me.scales.now.game.holders_are_held)


def on_the_held(sizing: Sizing, attack: int) -> Iterator[Tactic]:
    """What it would sooner do to one whom it holds than attack. These rows come before it lets go."""
    for ability in repertoire_of(sizing.me).powers:
        if ability.on_held:
            anyone = ability._replace(only=tuple(each for each in ability.only if each != "grappled"))
            worth = sum(sizing.scales.ability(anyone, sizing.me.fresh, foe.fresh) * n for foe, n in sizing.targets)
            yield from [Tactic(Do.HARM, (ability,), worth=tenths(worth))] if tenths(worth) > attack else []


def is_worth_slipping(sizing: Sizing, best: float) -> bool:
    """Whether a foe has a hold with an escape DC that would cost it more than the turn for a try."""
    me, scales = sizing.me.fresh, sizing.scales

    def stake(foe: Combatant, hold: Ability) -> float:
        lasting = tuple(each for each in hold.outcomes if each.kind == "effect" and each.to != "prone")
        held = scales.given(hold._replace(outcomes=lasting), me)
        recurring = (one for each in held.status.effects for one in each.effect.each_turn if one.kind == "damage")
        hindrance = sizing.gain(sizing.me, held, me) + sum(each.average for each in recurring)
        # One that comes with a hit is back as soon as the foe hits again.
        attacks = (each for each in foe.fresh.sheet.attacks if hold.name in each.riders and each.bonuses)
        stays_free = 1 - max((chance_of(me.build.ac - each.bonuses[0]) for each in attacks), default=0)
        strong = "by strength" in hold.kinds
        tries = outcomes(lambda dice: sizing.now.game.breaks_free(me.fighter, hold.escape_dc, dice, by_strength=strong))
        return tries.get(True, 0) * hindrance * (1 + ROUNDS_LEFT * stays_free)

    holds = ((foe, each) for foe, _ in sizing.targets for each in foe.fresh.sheet.abilities if each.escape_dc)
    return any(stake(*each) > best for each in holds)


def is_stuck(creature: Creature) -> bool:
    """With no map, a bare grapple costs it nothing."""
    return any(each.ties.escape_dc and each.name != "grappled" for each in creature.status.effects)


def slip(creature: Creature, now: Moment) -> Creature:
    return break_free(creature, now) or creature


def _chance_to_escape(me: Combatant, holder: Combatant) -> float:
    game = me.scales.now.game
    try:
        return outcomes(lambda dice: game.overpowers(me.fresh.fighter, holder.fresh.fighter, "escape", dice)).get(
            True, 0
        )
    except Refused:
        return 0


def inside_of(sheet: Sheet, gulp: Ability) -> Inside:
    """As printed, or else by the rule for swallowing whole."""
    ac = re.search(r"\bac ([0-9]+)", gulp.text, re.I)
    points = re.search(r"\bhp ([0-9]+)|([0-9]+) hp\b", gulp.text, re.I)
    usual = round(usual_points(sheet)) // 10
    return Inside(
        int(ac[1]) if ac else 10 + sheet.natural_armor // 2, max(1, int(points[1] or points[2]) if points else usual)
    )


def cuts_of(sheet: Sheet) -> list[Swing]:
    """A full attack with its best light blade or claw. One who has none draws a knife."""
    small = (each for each in sheet.attacks if each.kind == "melee" and each.grip in ("light", "natural"))
    blades = [each for each in small if each.bonuses and each.tags & {"slashing", "piercing"}]
    strength = modifier(sheet.strength)
    bonuses = tuple(sheet.bab + sheet.size_modifier + strength - 5 * later for later in range(sheet.attacks_a_round))
    knife = Attack("knife", "melee", bonuses, dice(1, 4, strength), grip="light")
    return list(swings(max(blades, key=lambda each: each.damage.average * each.number, default=knife)))


def cut(me: Creature, swing: Swing, inside: Inside, game: Game, chance: Chance) -> int:
    """The damage that one swing does to the wall of a stomach, which has no vitals."""
    bonus = (swing.bonus or 0) + me.stance.attack + me.stance.melee_attack
    if game.attack_roll(swing.attack._replace(threat=21), bonus, inside.ac, chance) == "miss":
        return 0
    return max(1, chance.total(swing.attack.damage.plus(me.stance.damage + me.stance.melee_damage), "cutting"))
