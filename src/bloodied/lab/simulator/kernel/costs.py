"""Whether a creature can pay for a power, and paying. `scenario.castings` says the same."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.codes import FAR, TURNS
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall
from bloodied.lab.simulator.kernel.dice import draw
from bloodied.lab.simulator.state import Run, Token
from bloodied.lab.simulator.tables.moves import Power


@inlined
def is_ready(run: Run, me: Token, power: Power) -> bool:
    if (power.spoken & me.conditions.no_spells) | (power.aimed & me.conditions.sightless):
        return False
    return me.uses[power.purse] > 0 and me.ready_at[power.slot] <= run.time and me.ready_at[power.charge] <= run.time


@inlined
def can_pay(run: Run, me: Token, power: Power, paced: bool) -> bool:
    if power.priced:
        if power.takes & me.taken or power.legend_cost > me.legend_left:
            return False
        if power.repeats and power.repeats != me.focus and power.repeats != me.kept_up:
            return False
        if paced and me.uses[power.purse] <= me.playbook.reserved[power.purse]:
            return False
    return is_ready(run, me, power)


@inlined
def take_up(run: Run, me: Token, power: Power) -> None:
    """The parts of a turn count only while there are turns."""
    me.taken |= power.takes if run.actor else power.takes & codes.UPKEEP
    me.legend_left -= power.legend_cost
    if power.takes & codes.FOCUS:
        me.focus, me.focus_until = power, run.time + power.lasts * TURNS
    if power.takes & codes.KEPT_UP:
        me.kept_up, me.kept_until = power, run.time + power.lasts * TURNS
    if power.hostile and me.conditions.ends_on_attack:
        befall(run, me, run.common.gives_away, 0)


@compiled
def spend(run: Run, me: Token, power: Power) -> None:
    if power.limited:
        me.uses[power.purse] -= 1
        me.stocked &= ~((me.uses[power.purse] <= 0) << power.purse)
        if me.side == run.party and power.consumable:
            run.charges_used += 1
        elif me.side == run.party:
            run.cures_used += power.care
            run.spells_used += 1 - power.care
    if power.recharge:
        me.ready_at[power.charge] = run.time + draw(run, power.recharge) * TURNS
    if power.once:
        me.ready_at[power.slot] = FAR
    if power.priced:
        take_up(run, me, power)
