"""The order of turns: rolled once, or for each round, by each creature or by each side."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import TURNS
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.dice import append, below, bits
from bloodied.lab.simulator.state import Run, Token


@inlined
def time_of(place: int) -> int:
    """Within a round. 0 is left for what ends as the round starts, since nobody's turn began it."""
    return min(place + 1, TURNS - 1)


@inlined
def roll_die(run: Run, who: Token) -> int:
    face, keeps = below(run, run.setup.initiative_die), who.conditions.profile.second_die
    if not keeps:
        return face
    other = below(run, run.setup.initiative_die)
    return max(face, other) if keeps == codes.HIGHER else min(face, other)


@compiled
def roll_initiative(run: Run, goes_first: int) -> None:
    counts, by_side = run.initiatives, run.setup.initiative_kind == codes.BY_SIDE
    counts.length = run.order.length = run.acting.length = len(run.tokens)
    if by_side and not goes_first:
        goes_first = codes.THE_PARTY + below(run, 2)  # a tie is rolled again, so the sides' chances are even
    for number in range(len(counts)):
        who = run.tokens[number]
        count = 0 if by_side else 256 * roll_die(run, who) + who.conditions.profile.initiative
        count += (who.side.which == goes_first) << 21
        # A tie goes by lot, and then by place, which puts the summoned just after their summoner.
        count = counts[who.playbook.summoner - 1] >> 9 if who.playbook.summoner else count << 31 | bits(run) >> 1
        counts[number] = count << 9 | 511 - number
    # Counting those ahead has no branch to mispredict, so it beats a sort at these sizes.
    for number in range(len(counts)):
        ahead = 0
        for other in counts:
            ahead += other > counts[number]
        run.order[ahead] = run.acting[ahead] = who = run.tokens[number]
        who.own_turn_at = time_of(ahead)


@inlined
def follow_makers(run: Run, times: Items[int]) -> None:
    for number in range(len(times)):
        was = times[number] % TURNS
        if 0 < was <= len(run.last_order):
            times[number] += run.last_order[was - 1].turn_at - was


@compiled
def roll_again(run: Run) -> None:
    """What a creature has put on still ends as its turn comes, wherever that now falls."""
    run.last_order.length = 0
    for who in run.order:
        append(run.last_order, who)
    roll_initiative(run, codes.NEITHER)
    for place in range(len(run.order)):
        who, before = run.order[place], run.order[max(0, place - 1)]
        together = place > 0 and run.setup.initiative_kind == codes.BY_SIDE and who.side == before.side
        who.turn_at = before.turn_at if together else time_of(place)
    for who in run.tokens:
        follow_makers(run, who.ending_at)
        follow_makers(run, who.ready_at)
    run.alarm = 0
