"""What a creature may do in place of an attack or a power: break out, turn the undead, summon, or strike again."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.codes import FAR, NONE, NOTHING, YES
from bloodied.lab.simulator.kernel.arrivals import call_up
from bloodied.lab.simulator.kernel.blows import strike_with_care
from bloodied.lab.simulator.kernel.choices import choose_target
from bloodied.lab.simulator.kernel.compiling import compiled
from bloodied.lab.simulator.kernel.costs import spend
from bloodied.lab.simulator.kernel.creature import befall, is_able
from bloodied.lab.simulator.kernel.dice import append, index_of, look_up, note, remove, roll, tell
from bloodied.lab.simulator.kernel.reach import swallower
from bloodied.lab.simulator.state import Run, Token
from bloodied.lab.simulator.tables.moves import Power
from bloodied.lab.tactics.rows import MOST_TURNED


@compiled
def cut_out(run: Run, me: Token, holder: Token) -> None:
    note(run, me, codes.CUTS, holder)
    for swing in me.playbook.cuts[holder.playbook.kind]:
        me.cut += roll(run, me, me.conditions.profile, swing) - 1
    if me.cut >= me.playbook.stomachs[holder.playbook.kind]:
        note(run, me, codes.CUTS_OUT, holder)
        me.swallower, me.holders.length, run.alarm = NONE, 0, 0
        befall(run, me, run.common.release, 0)


@compiled
def escape(run: Run, me: Token, holder: Token) -> None:
    note(run, me, codes.STRUGGLES, holder)
    if roll(run, me, holder.conditions.profile, look_up(run, me.conditions.profile, run.setup.break_free)) != YES:
        return
    if me.swallower:
        befall(run, me, run.common.spit_out, 0)
    else:
        remove(me.holders, 0)
        if not len(me.holders):
            befall(run, me, run.common.release, 0)
    me.swallower, run.alarm = NONE, 0


@compiled
def break_out(run: Run, me: Token) -> bool:
    if not len(me.holders):
        return False
    holder = me.swallower or me.holders[0]
    if me.swallower and me.playbook.stomachs[holder.playbook.kind]:
        cut_out(run, me, holder)
    elif me.playbook.escapes[holder.playbook.kind] & (codes.WHEN_SWALLOWED if me.swallower else codes.WHEN_HELD):
        escape(run, me, holder)
    else:
        return False
    return True


@compiled
def strain(run: Run, me: Token) -> bool:
    note(run, me, codes.STRAINS, 0)
    befall(run, me, run.common.slip, 0)
    return True


@compiled
def let_go(run: Run, me: Token) -> bool:
    """It still has its turn."""
    for held in run.tokens:
        place = index_of(held.holders, me)
        if place < len(held.holders) and not held.conditions.swallowed:
            note(run, me, codes.LETS_GO, held)
            remove(held.holders, place)
            if not len(held.holders):
                befall(run, held, run.common.release, 0)
    befall(run, me, run.common.let_go, 0)
    return False


@compiled
def turn_undead(run: Run, me: Token, power: Power) -> bool:
    undead, run.picks.length = run.setup.congregation, 0
    for foe in me.rivals:
        if foe.playbook.as_undead and is_able(foe) and len(run.picks) < MOST_TURNED:
            append(run.picks, foe)
            undead = look_up(run, undead, foe.playbook.as_undead)
    if not len(run.picks) or swallower(run, me) or look_up(run, undead, me.conditions.profile) == NOTHING:
        return False
    note(run, me, codes.TURNS_UNDEAD, 0)
    spend(run, me, power)
    fates, anyone = roll(run, me, undead, me.conditions.profile).fates, False
    for number in range(len(fates)):
        if fates[number]:
            anyone = True
            befall(run, run.picks[number], fates[number], 0)
    if not anyone:
        me.ready_at[power.slot] = FAR
    return True


@compiled
def make_strikes(run: Run, me: Token, power: Power) -> bool:
    """The attacks that a power names. A whole attack is made with its missile, if its last one was."""
    me.other_swings = me.other_swings if power.whole_attack else NONE
    swings = look_up(run, me.conditions.profile, me.other_swings or power.strikes)
    foe = choose_target(run, me, codes.AT_FOES, True) if len(swings) and (me.other_swings or not me.aloft) else NONE
    if not foe:
        return False
    tell(run, codes.SAW_POWER, me, power, 0, 0)
    for swing in swings:
        foe = choose_target(run, me, codes.AT_FOES, True) if foe.conditions.out else foe
        if not foe:
            break
        strike_with_care(run, me, foe, swing)
        run.attacks += 1
    spend(run, me, power)
    return True


@compiled
def summon(run: Run, me: Token, power: Power) -> bool:
    run.picks.length = 0
    tell(run, codes.SAW_POWER, me, power, 0, 0)
    spend(run, me, power)
    me.ready_at[power.slot] = FAR
    if not (me.jarred and power.spell):
        call_up(run, me)
    return True
