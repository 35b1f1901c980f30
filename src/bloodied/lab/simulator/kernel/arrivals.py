"""Coming to a fight, and leaving it."""

from typing import TypeVar

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import FAR, TURNS
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, count_standing
from bloodied.lab.simulator.kernel.dice import draw, look_up, note
from bloodied.lab.simulator.state import Carried, Run, Token

T = TypeVar("T")


@inlined
def copy(source: Items[T], target: Items[T]) -> None:
    target.length = len(source)
    for index in range(len(source)):
        target[index] = source[index]


@compiled
def copy_timers(who: Token, start: Carried) -> None:
    copy(start.endings, who.endings)
    copy(start.ending_at, who.ending_at)
    copy(start.illnesses, who.illnesses)
    copy(start.save_round, who.save_round)
    copy(start.illness_blame, who.illness_blame)


@inlined
def arrive(run: Run, who: Token, start: Carried) -> None:
    now = look_up(run, start.body.wounds, start.status)
    who.body, who.status, who.conditions, who.stocked = start.body, start.status, now, start.stocked
    who.uses.length = who.ready_at.length = len(start.uses)
    for purse in range(len(start.uses)):
        who.uses[purse], who.ready_at[purse] = start.uses[purse], start.ready_at[purse]
    if len(start.endings) | len(who.endings) | len(start.illnesses) | len(who.illnesses):
        copy_timers(who, start)
    who.dropped, who.was_poisoned, who.seen = now.out, now.poisoned, now.names
    who.blame = who.hurt_blame = who.sap_blame = who.lasting = 0
    who.died, who.outright, who.spent_throes = False, False, now.dead


@compiled
def vanish(run: Run, who: Token) -> None:
    """One who waits to be summoned, or has gone again, is as good as dead."""
    who.body, who.spent_throes = who.playbook.gone, True
    who.conditions = look_up(run, who.body.wounds, who.status)


@compiled
def call_up(run: Run, me: Token) -> None:
    to_come = draw(run, me.playbook.called) - 1
    for who in run.tokens:
        if to_come and who.playbook.summoner and not who.playbook.piece and run.tokens[who.playbook.summoner - 1] == me:
            arrive(run, who, who.playbook.arrives)
            note(run, who, codes.APPEARS, 0)
            befall(run, who, run.common.nothing if who.playbook.begun else run.common.begin, 0)  # a replay shows it
            to_come, who.leaves_at, run.alarm = to_come - 1, run.time + who.playbook.stays * TURNS, 0
    run.rounds_tell = True
    count_standing(run, me.side)


@compiled
def send_back(run: Run, who: Token) -> int:
    """If it has dropped, or its time is up. Returns when that will be."""
    if not who.conditions.out and run.time < who.leaves_at:
        return who.leaves_at
    note(run, who, codes.VANISHES, 0)
    vanish(run, who)
    count_standing(run, who.side)
    return FAR
