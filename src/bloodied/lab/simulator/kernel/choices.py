"""The tactics: whom to aim at, and whom to help. Every tie is broken by the dice, never by a list's order."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import NONE, NOTHING, TURNS, YES
from bloodied.lab.simulator.kernel.blows import deliver, follow_through, shoot, strike_with_care, within_limit
from bloodied.lab.simulator.kernel.compiling import compiled, either, inlined
from bloodied.lab.simulator.kernel.costs import can_pay, spend
from bloodied.lab.simulator.kernel.creature import befall
from bloodied.lab.simulator.kernel.dice import append, ask_body, below, bits, draw, index_of, look_up, note, roll, tell
from bloodied.lab.simulator.kernel.reach import can_help, can_reach, threat
from bloodied.lab.simulator.kernel.retreat import points_left
from bloodied.lab.simulator.kernel.upkeep import settle
from bloodied.lab.simulator.state import Run, TacticRow, Token
from bloodied.lab.simulator.tables.moves import Power
from bloodied.lab.tactics.rows import Pick, Whom

MOST_PERIL = 2**30


@inlined
def by_lot(run: Run, worth: int) -> int:
    """A worth that is above 0, and seldom another's equal."""
    return (worth + 1) << 24 | bits(run) >> 8


@inlined
def any_pick(run: Run) -> Token:
    return run.picks[below(run, len(run.picks))] if len(run.picks) else NONE


@inlined
def pick(run: Run, me: Token, foes: Items[Token]) -> int:
    """The place among them of the one that it goes for."""
    if me.playbook.pick == Pick.FIRST:
        return 0
    if me.playbook.pick == Pick.RANDOM:
        return below(run, len(foes))
    if len(foes) == 1:
        return 0
    best = 0
    for place in range(len(foes)):
        peril = foes[place].body.peril
        worth = peril if me.playbook.pick == Pick.WEAKEST else points_left(foes[place].playbook.weight, peril)
        best = max(best, by_lot(run, worth) // TURNS * TURNS + place)
    return best % TURNS


@compiled
def anyone_else(run: Run, me: Token) -> Token:
    run.picks.length = 0
    for who in run.tokens:
        if who != me and not who.conditions.fallen:
            append(run.picks, who)
    return any_pick(run)


@compiled
def choose_with_care(run: Run, me: Token) -> Token:
    """Of those that it can reach: one that it can hurt, and then perhaps one in the front line."""
    close, picks, best = me.playbook.melee and not me.other_swings, run.picks, 0
    screened, picks.length = close and below(run, 100) < me.playbook.front_line, 0
    for foe in me.rivals:
        worth_a_swing = threat(me, foe) > 0 and not (me.playbook.spares and foe.conditions.unable)
        rank = 2 * worth_a_swing + (screened and foe.playbook.in_front)
        if rank >= best and can_reach(run, me, foe, close):
            picks.length, best = len(picks) if rank == best else 0, rank
            append(picks, foe)
    return picks[pick(run, me, picks)] if len(picks) else NONE


@inlined
def choose_target(run: Run, me: Token, aim: int, rare: bool) -> Token:
    """For its swings; or NONE."""
    if aim == codes.AT_ATTACKER and me.attacker and not me.attacker.conditions.fallen:
        return me.attacker
    if aim == codes.AT_ATTACKER or aim == codes.AT_ANYONE:
        return anyone_else(run, me)
    if rare and run.tangled and aim == codes.AT_FOES:
        return choose_with_care(run, me)
    foes = me.side.standing if aim == codes.AT_ALLIES else me.rivals
    if me.playbook.front_line:
        front = me.side.front if aim == codes.AT_ALLIES else me.side.enemy.front
        if 0 < len(front) < len(foes):
            foes = either(below(run, 100) < me.playbook.front_line, front, foes)
    return foes[pick(run, me, foes)] if len(foes) else NONE


@inlined
def move_of(run: Run, me: Token, power: Power) -> int:
    if power.by_points:
        return int(ask_body(run, me.body, power.by_points))
    return int(look_up(run, me.conditions.profile, power))


@compiled
def keep_to_pool(run: Run, power: Power) -> None:
    """Those with the fewest hit points come first, for as long as its roll covers them."""
    picks, left, caught, points = run.picks, draw(run, power.pool) - 1, 0, run.common.points_now
    for place in range(len(picks)):
        for other in range(place + 1, len(picks)):
            if ask_body(run, picks[other].body, points) < ask_body(run, picks[place].body, points):
                picks[place], picks[other] = picks[other], picks[place]
        left -= ask_body(run, picks[place].body, points) - 1
        caught += left >= 0
    picks.length = caught


@inlined
def is_steeled(me: Token, target: Token, power: Power) -> bool:
    """It remembers this for one power, the last that it used."""
    if me.steeled_to != power:
        me.steeled_to, me.steeled.length = power, 0
    return index_of(me.steeled, target) < len(me.steeled)


@compiled
def use_power(run: Run, me: Token, power: Power) -> None:
    """On as many of the picks as it can take."""
    run.picks.length = min(len(run.picks), power.targets)
    if power.catches:
        run.picks.length = min(len(run.picks), draw(run, power.catches) - 1)
    if power.pool:
        keep_to_pool(run, power)
    if me.jarred and power.spell:
        run.picks.length = 0
    shared = draw(run, power.rolls) if power.rolls else 0
    tell(run, codes.SAW_POWER, me, power, shared, 0)
    move = move_of(run, me, power)
    blame = me.playbook.first_cause + power.cause if power.hostile else 0
    for target in run.picks:
        if power.steels and is_steeled(me, target, power):
            continue
        if power.attack_rolls:
            reached = shoot(run, me, target, power, blame)
        else:
            reached = deliver(run, me, target, move, shared, codes.WOUND_DC_BIAS, blame)
        if power.steels and not reached:
            append(me.steeled, target)
        if reached and power.hostile:
            target.jarred = target.waited_as != NONE
            if len(power.brings):
                follow_through(run, me, target, power.brings, 0, target.body)
        if power.lapses and index_of(me.linked, target) == len(me.linked):
            append(me.linked, target)
    spend(run, me, power)
    if power.priced and run.unsettled:
        settle(run)


@inlined
def can_affect(run: Run, foe: Token, power: Power, move: int) -> bool:
    wasted = (power.disables and foe.conditions.unable) or (power.links and foe.conditions.swallowed)
    return not wasted and within_limit(run, foe, power.limit) and look_up(run, foe.conditions.profile, move) != NOTHING


@compiled
def use_on(run: Run, me: Token, power: Power, target: Token) -> None:
    if can_affect(run, target, power, move_of(run, me, power)):
        run.picks.length = 0
        append(run.picks, target)
        use_power(run, me, power)


@compiled
def harm_foes(run: Run, me: Token, power: Power, crowd: int) -> bool:
    """Use a power on the chosen foe and others by chance, passing over those that it can do nothing to."""
    picks, move = run.picks, move_of(run, me, power)
    picks.length = 0
    for foe in me.rivals:
        if (not run.tangled or can_reach(run, me, foe, power.close)) and can_affect(run, foe, power, move):
            append(picks, foe)
    if len(picks) < crowd:
        return False
    for place in range(power.targets if power.targets < len(picks) and me.playbook.pick != Pick.FIRST else 0):
        other = place + below(run, len(picks) - place) if place else pick(run, me, picks)
        picks[place], picks[other] = picks[other], picks[place]
    if me.aloft and power.close:
        me.aloft = False
        note(run, me, codes.LANDS, 0)
    use_power(run, me, power)
    return True


@inlined
def helps(run: Run, ally: Token, power: Power, at_once: bool) -> bool:
    question = power.helps_now if at_once else power.helps_later
    if ally.conditions.dead:
        return False
    for illness in ally.illnesses:
        if illness.sickness & power.cures_of and not ally.conditions.inert:
            return True
    if power.healing or power.inward:
        return not ally.conditions.inert and ask_body(run, ally.body, question) == YES
    if power.restores and ask_body(run, ally.body, question) == YES:
        return True
    return bool(look_up(run, ally.status, question) == YES)


@inlined
def need_of(ally: Token) -> int:
    return ally.body.peril + MOST_PERIL * (not ally.playbook.follower)


@inlined
def is_among(ally: Token, whom: int) -> bool:
    if whom == Whom.ILL:
        return len(ally.illnesses) > 0
    return whom == Whom.ANYONE or bool(ally.conditions.unable if whom == Whom.UNABLE else ally.conditions.bleeding)


@compiled
def help_allies(run: Run, me: Token, tactic: TacticRow) -> bool:
    """Use the first of its powers that helps the ally who has most need of one. Buffs go to the mightiest."""
    chosen, patient, best = NONE, NONE, 0
    for ally in me.side.members:
        if ally.body.peril < tactic.least_peril or not is_among(ally, tactic.whom) or not can_help(me, ally):
            continue
        if ally.playbook.follower and ally != me and not run.beaten:
            continue
        if tactic.least_peril and ally.conditions.out and not ally.conditions.fallen and not run.beaten:
            continue
        for power in tactic.powers:
            if (power.buff and ally.conditions.out) or (power.on_self and ally != me):
                continue
            if can_pay(run, me, power, tactic.paced) and helps(run, ally, power, tactic.at_once):
                worth = by_lot(run, ally.playbook.might if power.buff else need_of(ally))
                if worth > best:
                    chosen, patient, best = power, ally, worth
                break
    if not chosen:
        return False
    picks = run.picks
    picks.length = 0
    append(picks, patient)
    if chosen.targets > 1 and not chosen.on_self:
        for ally in me.side.members:
            if ally != patient and can_help(me, ally) and helps(run, ally, chosen, False):
                append(picks, ally)
                other = 1 + below(run, len(picks) - 1)
                picks[len(picks) - 1], picks[other] = picks[other], ally
    use_power(run, me, chosen)
    return True


@compiled
def aid_someone(run: Run, me: Token) -> bool:
    """Try first aid on the ally in most danger."""
    patient, best = NONE, 0
    for ally in me.side.members:
        failing = ally.conditions.in_danger and ally != me and ask_body(run, ally.body, run.common.aid_helps) == YES
        worth = by_lot(run, need_of(ally)) if (failing or ally.conditions.bleeding) and can_help(me, ally) else 0
        if worth > best:
            patient, best = ally, worth
    if not patient:
        return False
    tell(run, codes.SAW_AID, me, patient, 0, 0)
    if roll(run, me, me.conditions.profile, run.common.aid_check) == YES:
        befall(run, patient, run.common.aid, 0)
    return True


@compiled
def finish_someone(run: Run, me: Token) -> bool:
    coup, run.picks.length = me.conditions.profile.coup, 0
    if not coup or me.conditions.loses_attack or run.hurried or me.closing:
        return False
    screened = len(me.side.enemy.front) > 0 and below(run, 100) < me.playbook.front_line
    for foe in me.side.enemy.members:
        lies_there = foe.conditions.fallen and foe.conditions.helpless and not foe.conditions.inert
        if lies_there and (foe.playbook.in_front or not screened) and can_reach(run, me, foe, True):
            append(run.picks, foe)
    victim = any_pick(run)
    if victim:
        me.aloft = False
        strike_with_care(run, me, victim, coup)
    return bool(victim)
