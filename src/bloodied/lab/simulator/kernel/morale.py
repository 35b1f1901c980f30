"""When a side checks its morale, as `combat.morale` has it."""

from bloodied.combat.morale import PASSES
from bloodied.lab.simulator.codes import SAW_MORALE
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall
from bloodied.lab.simulator.kernel.dice import draw, tell
from bloodied.lab.simulator.state import Faction, Run, Token

A_DEATH, HALF_OUT, HURT_ALONE = 1, 2, 4


@inlined
def is_down(who: Token) -> bool:
    return bool(who.conditions.out or who.conditions.helpless)


@compiled
def muster(side: Faction) -> None:
    """Those who died in an earlier fight are no part of this one."""
    side.wavers, side.checked_for, side.checks_passed, side.dead_before = False, 0, 0, 0
    for who in side.members:
        side.wavers |= who.playbook.morale > 0
        side.dead_before += who.conditions.dead


@compiled
def check_morale(run: Run, side: Faction) -> None:
    size, dead, down = len(side.members) - side.dead_before, -side.dead_before, -side.dead_before
    causes = wavering = 0
    for who in side.members:
        dead, down = dead + who.conditions.dead, down + is_down(who)
        if who.playbook.morale and not is_down(who):
            wavering, causes = 1, causes | HURT_ALONE * (size == 1 and who.body.half_dead != 0)
    causes |= A_DEATH * (dead > 0) | HALF_OUT * (2 * down >= size)
    if not wavering or not causes & ~side.checked_for:
        return
    side.checked_for |= causes
    rolled, holds = draw(run, run.setup.morale_roll), 0
    tell(run, SAW_MORALE, 0, side.which, rolled, 0)
    for who in side.members:
        if who.playbook.morale and not is_down(who):
            if rolled > who.playbook.morale + who.conditions.profile.morale_bonus:
                befall(run, who, run.common.flee, 0)
            else:
                holds = 1
    side.checks_passed += holds
    side.wavers = side.checks_passed < PASSES
