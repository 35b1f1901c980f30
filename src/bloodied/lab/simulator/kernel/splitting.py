"""Creatures that a blow has divided."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.codes import NONE
from bloodied.lab.simulator.kernel.arrivals import arrive
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, count_standing
from bloodied.lab.simulator.kernel.dice import note
from bloodied.lab.simulator.state import Run, Token


@inlined
def spare_for(run: Run, whole: Token) -> Token:
    """One of the tokens that wait to be a piece of it, or of the one that it came from."""
    spare: Token = NONE
    for who in run.tokens:
        first = run.tokens[who.playbook.summoner - 1] if who.playbook.piece else NONE
        akin = first == whole or (whole.playbook.piece and who.playbook.summoner == whole.playbook.summoner)
        if first and akin and not spare and who.conditions.dead:
            spare = who
    return spare


@compiled
def divide(run: Run) -> None:
    for whole in run.tokens:
        while whole.splits_due:
            whole.splits_due -= 1
            piece, before = spare_for(run, whole), whole.body
            if piece:
                befall(run, whole, run.common.halve, 0)
            if whole.body != before:
                arrive(run, piece, whole)
                note(run, whole, codes.SPLITS, piece)
                befall(run, piece, run.common.release, 0)
                befall(run, piece, run.common.let_go, 0)
                count_standing(run, whole.side)
