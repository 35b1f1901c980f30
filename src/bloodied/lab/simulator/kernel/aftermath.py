"""What follows a fight: tending the fallen, the time until the next, and recovery at the day's end."""

from bloodied.core.clock import DAY, HOUR, MINUTE
from bloodied.lab.simulator import codes
from bloodied.lab.simulator.codes import FAR, NONE, TURNS
from bloodied.lab.simulator.kernel.blows import make_due_saves
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, count_standing, is_able, run_out
from bloodied.lab.simulator.kernel.dice import ask_body, draw, look_up, note, tell
from bloodied.lab.simulator.kernel.elaborate import end_turn, stand_down
from bloodied.lab.simulator.kernel.fight import end_round
from bloodied.lab.simulator.kernel.retreat import leave_behind
from bloodied.lab.simulator.kernel.turn import follows_one_of, start_turn
from bloodied.lab.simulator.state import Battle, Run, Token
from bloodied.lab.simulator.tables.resting import Prognosis
from bloodied.lab.tactics.rows import DROPPING, HURTING_ROUNDS, MAX_HELP, TENDED_ROUNDS

MAX_SAVES = 400


@inlined
def next_save(who: Token) -> int:
    """The round of its next save against a poison or a disease."""
    soonest = FAR
    for due in who.save_round:
        soonest = min(soonest, due)
    return FAR if who.conditions.inert else soonest


@inlined
def can_tend(run: Run, who: Token) -> bool:
    return who.side == run.party and is_able(who) and not who.left_behind and not who.playbook.summoner


@compiled
def tend_the_fallen(run: Run, free: bool) -> None:
    """Round by round until nobody is in danger. Only a party that has won or got away can help its own."""
    last_round, party = run.time // TURNS + TENDED_ROUNDS, run.party.members
    for number in range(HURTING_ROUNDS):
        hurting = in_danger = ill = unsettled = 0
        for who in party:
            now = who.conditions
            hurting, in_danger, ill = hurting | now.hurting, in_danger | now.in_danger, ill | len(who.illnesses)
            held_up = (now.unable > now.out) | now.unhealing
            unsettled |= now.in_danger | now.timed | held_up | (next_save(who) <= last_round)
        if not hurting and (not unsettled or number >= TENDED_ROUNDS):
            return
        if free and (in_danger or hurting or ill):
            for who in run.order:
                if can_tend(run, who):
                    follows_one_of(run, who, who.playbook.tending)
        run.time += TURNS
        for who in party:
            run_out(run, who, run.time)
            start_turn(run, who, False)
            if run.setup.elaborate:
                end_turn(run, who)
        end_round(run, party)
    for who in party:
        befall(run, who, run.common.stanch, 0)


@compiled
def patch_up(run: Run) -> None:
    """Twice over, since a healer may be among those whom another gets back on their feet."""
    for _ in range(2):
        for me in run.order:
            for _ in range(MAX_HELP if len(me.playbook.afterwards) and can_tend(run, me) else 0):
                if not follows_one_of(run, me, me.playbook.afterwards):
                    break


@compiled
def sicken(run: Run, who: Token, last_round: int, resting: bool) -> int:
    """Let its poisons and diseases run their course, or until then. Returns the rounds that this takes."""
    time, a_day = run.time, DAY // run.setup.round_seconds
    now = rested = time // TURNS
    for _ in range(MAX_SAVES):
        if now >= last_round or next_save(who) == FAR:
            break
        now = min(last_round, max(now + 1, next_save(who)))
        while resting and now - rested >= a_day:
            befall(run, who, run.setup.sick_day, 0)
            rested += a_day
        run.time = now * TURNS
        run_out(run, who, run.time)
        make_due_saves(run, who)
    run.time = time
    return now - time // TURNS


@compiled
def pass_gap(run: Run, battle: Battle) -> None:
    """The time until the next fight, which then starts from a time of 0."""
    now, rounds = run.time // TURNS, battle.gap_rounds
    if rounds:
        tell(run, codes.SAW_GAP, 0, battle, 0, 0)
    for who in run.party.members:
        if rounds:
            sicken(run, who, now + min(rounds, HOUR // run.setup.round_seconds), False)
            run_out(run, who, (now + rounds + 1) * TURNS)
            befall(run, who, battle.sick_gap if len(who.illnesses) else battle.gap, 0)
            sicken(run, who, now + rounds, False)
        winded = battle.restful and who.body.peril >= run.setup.heal_between_at
        if winded and ask_body(run, who.body, run.common.rest_helps) == codes.YES:
            note(run, who, codes.TAKES_SHORT_REST, 0)
            befall(run, who, run.common.wind_at_rest, 0)
        for slot in range(len(who.uses)):
            who.ready_at[slot] = 0
        if battle.new_day or battle.short_rest:
            renewed = who.playbook.full_uses if battle.new_day else who.playbook.short_uses
            for purse in range(len(who.uses)):
                who.uses[purse] = renewed[purse] or who.uses[purse]
                who.stocked |= (who.uses[purse] > 0) << purse
        who.focus_until -= (now + rounds) * TURNS
        who.kept_until -= (now + rounds) * TURNS
        for timer in range(len(who.ending_at)):
            who.ending_at[timer] -= (now + rounds) * TURNS
        for number in range(len(who.save_round)):
            who.save_round[number] -= now + rounds
    run.time = 0


@compiled
def after_fight(run: Run, battle: Battle, outcome: int) -> None:
    overrun, free = outcome == codes.LOST and len(run.foes.standing) > 0, outcome == codes.WON or outcome == codes.FLED
    run.party.members.length, spent, whole = run.setup.party_size, 0, 0  # the summoned go
    if run.setup.elaborate:
        stand_down(run)
    if outcome == codes.FLED:
        leave_behind(run)
    run.unhurt = True
    for who in run.party.members:
        run.unhurt &= who.outright or not who.body.peril
        spent += who.playbook.weight * (DROPPING if who.conditions.out else min(DROPPING, who.body.peril))
        whole += who.playbook.weight
    run.share_spent, run.any_held = spent // whole, False
    for who in run.party.members:
        at_their_mercy, who.swallower = overrun or who.left_behind, NONE
        if at_their_mercy and who.conditions.swallowed:
            befall(run, who, run.common.die, 0)
        if who.conditions.minds_the_end:
            befall(run, who, run.common.end, who.sap_blame)
        who.sap_blame = 0
        if at_their_mercy and run.setup.finish_fallen:
            befall(run, who, run.common.die, 0)
    count_standing(run, run.party)
    run.beaten = run.beaten or codes.THE_PARTY  # which tells healers that the fight is over
    tend_the_fallen(run, free)
    if free:
        patch_up(run)
    if outcome == codes.WON:
        pass_gap(run, battle)


@compiled
def recover(run: Run, question: int) -> int:
    """Rest until everyone alive is fit. Returns the minutes that the slowest takes, or NEVER_FIT."""
    slowest, never = 0, False
    for who in run.party.members:
        ill = 0
        if len(who.illnesses):
            last_round = run.time // TURNS + (run.setup.cure_rounds or MAX_SAVES * DAY // run.setup.round_seconds)
            ill = (sicken(run, who, last_round, True) * run.setup.round_seconds + MINUTE - 1) // MINUTE
            tell(run, codes.SAW_ILLNESS, who, ill, 0, 0)
            if run.setup.cure_rounds:
                who.illnesses.length = who.save_round.length = who.illness_blame.length = 0
        if len(who.endings):
            run_out(run, who, FAR - 1)
        for half in range(0 if who.conditions.inert else 2 if who.conditions.has_status else 1):
            cell = look_up(run, who.status, question) if half else ask_body(run, who.body, question)
            prognosis: Prognosis = draw(run, cell)
            tell(run, codes.SAW_DRAW, who, who.body, question, prognosis)
            who.died |= prognosis.minutes == codes.DIES
            who.lasting |= prognosis.lasting_names
            if not who.died:
                slowest = max(slowest, ill + prognosis.minutes)
                never |= prognosis.minutes == codes.NEVER_FIT or len(who.illnesses) > 0
    return codes.NEVER_FIT if never else slowest
