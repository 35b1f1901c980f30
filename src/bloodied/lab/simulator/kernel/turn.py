"""One creature's turn."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import FAR, NONE, TURNS
from bloodied.lab.simulator.kernel.blows import land, make_due_saves, strike, strike_with_care
from bloodied.lab.simulator.kernel.choices import (
    aid_someone,
    choose_target,
    finish_someone,
    harm_foes,
    help_allies,
    use_on,
)
from bloodied.lab.simulator.kernel.compiling import compiled, either, inlined
from bloodied.lab.simulator.kernel.costs import can_pay
from bloodied.lab.simulator.kernel.creature import befall, is_able
from bloodied.lab.simulator.kernel.dice import below, look_up, note
from bloodied.lab.simulator.kernel.efforts import break_out, let_go, make_strikes, strain, summon, turn_undead
from bloodied.lab.simulator.kernel.reach import can_reach, swallower, threat
from bloodied.lab.simulator.state import Run, TacticRow, Token
from bloodied.lab.simulator.tables.profiles import Stroke
from bloodied.lab.tactics.rows import DROPPING, Do, When


@compiled
def start_turn(run: Run, me: Token, fighting: bool) -> None:
    """Any whim comes first, then ongoing damage, saves that end effects, poison, and its system's own rules."""
    if me.conditions.effects_mind_turns:
        whim = fighting and me.conditions.rolls_whim
        befall(run, me, run.common.status_turn if whim else run.common.idle_turn, me.hurt_blame)
        if me.conditions.each_turn:
            land(run, me, me, me.conditions.each_turn, 0, me.hurt_blame)
            befall(run, me, run.common.count_down, 0)
        if me.conditions.struggles:
            land(run, me, me, me.conditions.struggles, 0, 0)
    if len(me.illnesses):
        make_due_saves(run, me)
    if me.conditions.minds_turns:
        befall(run, me, run.common.turn, 0)


@inlined
def is_time_for(run: Run, me: Token, tactic: TacticRow) -> bool:
    if tactic.when <= When.FIRST_ROUND:
        return tactic.when == When.ALWAYS or (run.time < TURNS and len(me.side.standing) >= tactic.crowd)
    if tactic.when == When.WORSENING:
        worsening = 0
        for ally in me.side.members:
            worsening |= ally.conditions.hurting | len(ally.illnesses)
        return worsening != 0
    if tactic.when == When.LANDED:
        return not me.aloft
    if tactic.when == When.CUED:
        return me.body.peril >= tactic.least_peril
    if tactic.when == When.TWO_DOWN:
        down = 0
        for ally in me.side.members:
            down += ally.body.peril >= DROPPING and not ally.conditions.dead
        return down > 1
    return below(run, 100) < tactic.in_rounds


@inlined
def most_peril(me: Token, tactic: TacticRow) -> int:
    """Of those that it may help. On most turns nobody needs any, and this finds that out soonest."""
    most = me.body.peril
    if not tactic.selfish:
        for ally in me.side.members:
            most = max(most, ally.body.peril)
    return most


@inlined
def follows(run: Run, me: Token, tactic: TacticRow) -> bool:
    """Do it, if there is call for it."""
    if not (tactic.draws_on & me.stocked and is_time_for(run, me, tactic)):
        return False
    if tactic.do == Do.HELP:
        return most_peril(me, tactic) >= tactic.least_peril and help_allies(run, me, tactic)
    if tactic.do == Do.FIRST_AID:
        return aid_someone(run, me)
    if tactic.do == Do.FINISH:
        return finish_someone(run, me)
    if tactic.do == Do.SECOND_WIND and me.conditions.winded:
        befall(run, me, run.common.wind, 0)
        return True
    if tactic.do == Do.BREAK_OUT:
        return break_out(run, me)
    if tactic.do == Do.ESCAPE:
        return me.conditions.stuck != 0 and strain(run, me)
    if tactic.do == Do.LET_GO:
        return me.conditions.gripping != 0 and let_go(run, me)
    for power in tactic.powers:
        if not can_pay(run, me, power, tactic.paced):
            continue
        if tactic.do == Do.STRIKE:
            return make_strikes(run, me, power)
        if tactic.do == Do.SUMMON:
            return summon(run, me, power)
        if turn_undead(run, me, power) if tactic.do == Do.TURN_UNDEAD else harm_foes(run, me, power, tactic.crowd):
            return True
    return False


@compiled
def follows_one_of(run: Run, me: Token, tactics: Items[TacticRow]) -> bool:
    for tactic in tactics:  # noqa: SIM110
        if follows(run, me, tactic):
            return True
    return False


@compiled
def face_foes(run: Run, me: Token) -> None:
    """It meets their gazes, and whatever harms those who stand next to them."""
    for foe in me.rivals:
        if foe.conditions.helpless:
            continue
        for gaze in foe.playbook.gazes:
            if not me.conditions.out and below(run, 100) < me.playbook.looks:
                use_on(run, foe, gaze, me)
        for halo in foe.playbook.halos:
            near = below(run, 100) < me.playbook.stands_near
            if not me.conditions.out and near and not me.aloft and can_reach(run, me, foe, True):
                use_on(run, foe, halo, me)


@inlined
def takes_part(run: Run, me: Token) -> bool:
    """What comes first in a tangled fight. Only some foes have a turn while the party runs."""
    me.other_swings = NONE
    if run.parting and (me.side == run.party or (run.parting > 1 and not me.playbook.chases)):
        return False
    if run.battle.glares and not (run.far or swallower(run, me)):
        face_foes(run, me)
    if me.conditions.pinned and me.playbook.escapes and break_out(run, me):
        return False
    return not run.beaten


@compiled
def follow_each(run: Run, me: Token, tactics: Items[TacticRow]) -> None:
    for tactic in tactics:
        if is_able(me) and not run.beaten:
            follows(run, me, tactic)


@compiled
def makes_do(run: Run, me: Token) -> bool:
    """If its attack can't reach or can't hurt anyone: use a lesser power and say so, or else take up a missile."""
    playbook, most = me.playbook, -1
    for foe in me.rivals:
        if not playbook.shoots and can_reach(run, me, foe, playbook.melee):
            most = max(most, threat(me, foe))
    if most <= 0 and follows_one_of(run, me, playbook.idle):
        return True
    if most < 0 or (run.hurried and not playbook.melee):
        me.other_swings = playbook.one_shot if run.hurried else playbook.shots
        if not len(look_up(run, me.conditions.profile, me.other_swings)):
            note(run, me, codes.WAITS, 0)
    elif me.aloft and playbook.melee:
        me.aloft = False
        note(run, me, codes.LANDS, 0)
    return False


@inlined
def swings_of(run: Run, me: Token, sneaks: bool, rare: bool) -> Items[Stroke]:
    now = me.conditions
    if rare and me.other_swings:
        return look_up(run, now.profile, me.other_swings)  # type: ignore[no-any-return]
    return either(sneaks, now.profile.sneak_swings, now.usual_swings) if now.may_sneak else now.usual_swings


@inlined
def swings_once(run: Run, me: Token, rare: bool) -> bool:
    return bool((rare and run.hurried) or (me.closing and not (rare and me.other_swings)))


@inlined
def attack(run: Run, me: Token, rare: bool) -> None:
    """A lost attack or a grab changes its profile, and so the swings that are left."""
    aim, number = me.conditions.aim if rare else codes.AT_FOES, 0
    last = FAR
    if rare and me.conditions.loses_attack and len(swings_of(run, me, False, rare)):
        number, last = 1, 1 if swings_once(run, me, rare) else len(swings_of(run, me, False, rare))
        befall(run, me, run.common.forfeit, 0)
    sneaks = me.conditions.may_sneak and aim == codes.AT_FOES and below(run, 100) < run.setup.sneak
    if rare and run.setup.elaborate:
        sneaks &= len(me.side.standing) > 1
    swings = swings_of(run, me, sneaks, rare)
    last = min(last, len(swings))
    foe = choose_target(run, me, aim, rare) if number < last else NONE
    while foe:
        if foe.conditions.touchy or (rare and run.tracing | run.setup.elaborate):
            strike_with_care(run, me, foe, swings[number])
        else:
            strike(run, me, foe, swings[number], False)
        run.attacks, number = run.attacks + 1, number + 1
        if number >= last or swings_once(run, me, rare):
            return
        swings = swings_of(run, me, sneaks, rare)
        if number >= len(swings):
            return
        spared = rare and me.playbook.spares and foe.conditions.unable
        if spared or foe.conditions.fallen or (aim <= codes.AT_ALLIES and foe.conditions.out):
            foe = choose_target(run, me, aim, rare)


@inlined
def act(run: Run, me: Token, rare: bool) -> None:
    """One whose swings don't go to its foes isn't its own master, and does nothing but swing.

    Most turns aren't `rare`, and for those the compiler leaves out every test that hangs on it.
    """
    tangled, elaborate = rare and run.tangled != 0, rare and run.setup.elaborate != 0
    if rare and ((tangled and not takes_part(run, me)) or me.conditions.fallen or me.conditions.unable):
        return
    if rare and me.conditions.prone:
        befall(run, me, run.common.stand, 0)
    own = not rare or me.conditions.aim == codes.AT_FOES
    if tangled and own and len(me.playbook.free):
        follow_each(run, me, me.playbook.free)
    if elaborate and own and len(me.playbook.before_action):
        follow_each(run, me, me.playbook.before_action)
    followed = own and me.playbook.turn_draws_on & me.stocked and follows_one_of(run, me, me.playbook.on_turn)
    if not (followed or (own and tangled and makes_do(run, me))):
        attack(run, me, rare)
    if elaborate and own and len(me.playbook.after_action):
        follow_each(run, me, me.playbook.after_action)
    me.closing &= rare and run.far != 0
    if me.conditions.minds_acting:
        befall(run, me, run.common.acted, 0)


@compiled
def act_with_care(run: Run, me: Token) -> None:
    act(run, me, True)
