"""Whether the party runs, and whom it leaves. `tactics.heart` says the same."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.kernel.compiling import compiled, either, inlined
from bloodied.lab.simulator.kernel.costs import is_ready
from bloodied.lab.simulator.kernel.creature import is_able
from bloodied.lab.simulator.kernel.dice import note
from bloodied.lab.simulator.kernel.reach import is_above, threat
from bloodied.lab.simulator.state import Faction, Run, Token
from bloodied.lab.tactics import retreat
from bloodied.lab.tactics.retreat import STALEMATE

points_left, stays_up = inlined(retreat.points_left), inlined(retreat.stays_up)
win_is_far, is_outmatched = inlined(retreat.win_is_far), inlined(retreat.is_outmatched)


@inlined
def points_of(side: Faction) -> int:
    points = 0
    for who in side.standing:
        points += points_left(who.playbook.weight, who.body.peril)
    return points


@inlined
def most_harm(run: Run, me: Token, number: int) -> int:
    playbook, most, in_reach = me.playbook, me.playbook.even_threat, True
    if most < 0:
        most, in_reach = 0, False
        for foe in me.rivals:
            above = is_above(foe, me) and stays_up(foe.playbook.shoots, number)
            in_reach |= not above
            most += playbook.missile_worth if playbook.shoots or (above and playbook.melee) else threat(me, foe)
        most //= len(me.rivals)
    for tactic in playbook.harms:
        if is_ready(run, me, tactic.powers[0]) and (in_reach or not tactic.powers[0].close):
            return max(most, tactic.worth)
    return most


@inlined
def harm_of(run: Run, side: Faction, number: int) -> int:
    """What it does in a round, less what its foes mend. One who is paralysed for now counts by half."""
    harm = mended = 0
    for who in side.standing:
        harm += most_harm(run, who, number) >> who.conditions.helpless
    for foe in side.enemy.standing:
        mended += foe.playbook.mends
    return harm - mended // len(side.enemy.standing)


@inlined
def runners(run: Run) -> int:
    count = 0
    for who in run.party.standing:
        count += is_able(who) and not who.conditions.held and not who.playbook.summoner
    return count


@compiled
def gives_up(run: Run, number: int) -> bool:
    """As that round ends. A party that has got nowhere for long, and lies helpless, is beaten."""
    theirs = points_of(run.foes)
    gained = (theirs < run.least_left) | (run.least_left == 0)
    run.least_left, run.headway = either(gained, theirs, run.least_left), either(gained, number, run.headway)
    our_harm, run.weighed_with = harm_of(run, run.party, number), len(run.party.standing)
    far = win_is_far(run.party.reeling, our_harm, theirs)
    lost = far and is_outmatched(points_of(run.party), our_harm, theirs, harm_of(run, run.foes, number))
    stuck, active = number - run.headway >= STALEMATE, False
    for who in run.party.standing:
        active |= not who.conditions.helpless
    if stuck and not active:
        run.beaten = codes.THE_PARTY
    return (lost or stuck) and runners(run) > 0


@compiled
def run_away(run: Run) -> None:
    """On to the next round of the retreat, or to its end."""
    chased = False
    for foe in run.foes.standing:
        chased |= foe.playbook.chases != 0
    run.parting, run.tangled, run.eventful = run.parting + 1, True, True
    if run.parting == 1 or (run.parting == 2 and chased):
        note(run, 0, codes.RETREATS if run.parting == 1 else codes.CHASES, 0)
    if run.setup.spares_runners or run.parting > 1 + chased:
        run.beaten = codes.GOT_AWAY


@compiled
def leave_behind(run: Run) -> None:
    """The held, turncoats, and the fallen for whom there are no hands. Characters are carried first."""
    hands = runners(run)
    for follower in range(2):
        for who in run.party.members:
            if who.playbook.follower == follower and not who.conditions.inert:
                hands -= who.conditions.helpless and not who.conditions.held
                turned = who.conditions.out and not who.conditions.fallen
                who.left_behind = who.conditions.held or turned or (who.conditions.helpless and hands < 0)
                if who.left_behind:
                    note(run, who, codes.IS_LEFT, 0)
