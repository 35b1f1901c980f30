"""Who can get at whom, where some are far off, in the air or swallowed. `tactics.field` says the same."""

from bloodied.lab.simulator.codes import NONE
from bloodied.lab.simulator.kernel.compiling import inlined
from bloodied.lab.simulator.kernel.creature import is_able
from bloodied.lab.simulator.state import Run, Token


@inlined
def swallower(run: Run, who: Token) -> Token:
    return NONE if run.battle.duel else who.swallower


@inlined
def is_above(foe: Token, me: Token) -> bool:
    return bool(foe.aloft and is_able(foe) and not me.playbook.flies)


@inlined
def can_reach(run: Run, me: Token, foe: Token, close: bool) -> bool:
    if swallower(run, me) or swallower(run, foe):
        return bool(me.swallower == foe)
    return not close or not (run.far or is_above(foe, me))


@inlined
def can_help(me: Token, ally: Token) -> bool:
    return ally == me or not (me.swallower or ally.swallower or ally.left_behind)


@inlined
def threat(me: Token, foe: Token) -> int:
    return me.playbook.threats[foe.playbook.kind]
