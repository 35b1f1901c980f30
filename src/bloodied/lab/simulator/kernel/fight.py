"""One fight: lining up, initiative, and the turns."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import FAR, NONE, TURNS
from bloodied.lab.simulator.kernel.arrivals import arrive, send_back, vanish
from bloodied.lab.simulator.kernel.choices import harm_foes
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.costs import is_ready
from bloodied.lab.simulator.kernel.creature import befall, count_standing, is_able, loosen_grips, run_out
from bloodied.lab.simulator.kernel.dice import append, remove, tell
from bloodied.lab.simulator.kernel.elaborate import elaborate_turn, make_ready
from bloodied.lab.simulator.kernel.initiative import roll_again, roll_initiative, time_of
from bloodied.lab.simulator.kernel.morale import check_morale, muster
from bloodied.lab.simulator.kernel.retreat import gives_up, run_away
from bloodied.lab.simulator.kernel.splitting import divide
from bloodied.lab.simulator.kernel.turn import act, act_with_care, follows, start_turn
from bloodied.lab.simulator.state import Battle, Faction, Run, Token
from bloodied.lab.tactics.retreat import WEIGHS_EVERY


@compiled
def line_up(run: Run, battle: Battle) -> None:
    """The party comes as the last fight left it, if there was one."""
    run.tokens.length, run.party.members.length, run.foes.members.length = len(battle.playbooks), 0, 0
    run.time, run.alarm, run.rend_time, run.any_held, run.rounds_tell = 0, 0, -1, False, True
    run.battle, run.far, run.tangled = battle, False, battle.intricate
    run.parting = run.least_left = run.weighed_with = ill = 0
    carrying_on = run.setup.party_size if len(run.rounds) else 0
    for number in range(len(run.tokens)):
        who = run.tokens[number]
        who.playbook = playbook = battle.playbooks[number]
        who.side = run.party if playbook.for_party else run.foes
        who.closing, who.aloft, who.left_behind, who.other_swings = playbook.closes, playbook.soars, False, NONE
        who.holders.length, who.swallower, who.attacker, who.grabbed_at = 0, NONE, NONE, -1
        who.waited_as, who.jarred, who.rivals = NONE, False, who.side.enemy.standing
        append(who.side.members, who)
        if number >= carrying_on:
            arrive(run, who, playbook.arrives)
        who.splits_due = 0
        if playbook.summoner:
            vanish(run, who)
        ill |= len(who.illnesses)
    run.eventful = (ill | battle.nervous | run.tracing | run.setup.elaborate) != 0
    if run.setup.elaborate:
        make_ready(run)
    tell(run, codes.SAW_FIGHT, 0, battle, 0, 0)
    for number in range(len(run.tokens)):
        if number < carrying_on or not run.tokens[number].playbook.begun:
            befall(run, run.tokens[number], run.common.begin, 0)
    run.beaten, run.party.wavers, run.foes.wavers = codes.NEITHER, False, False
    count_standing(run, run.party)
    count_standing(run, run.foes)
    if battle.nervous:
        muster(run.party)
        muster(run.foes)


@compiled
def open_fight(run: Run) -> None:
    """Buffs that were cast beforehand, and then auras, which every foe meets once."""
    for me in run.order:
        for buff in me.playbook.beforehand:
            if is_able(me):
                follows(run, me, buff)
    for me in run.order:
        for aura in me.playbook.auras:
            if not me.conditions.out and is_ready(run, me, aura):
                harm_foes(run, me, aura, 1)


@compiled
def death_throes(run: Run) -> None:
    """A party that these leave with nobody standing has lost, even if its foes went first."""
    number = 0
    while number < len(run.tokens):
        me, number = run.tokens[number], number + 1
        if len(me.playbook.throes) and me.conditions.dead and not me.spent_throes:
            me.spent_throes, number = True, 0  # it may kill another who has them
            for power in me.playbook.throes:
                harm_foes(run, me, power, 1)
            run.beaten = run.beaten if len(run.party.standing) else codes.THE_PARTY


@compiled
def heed_alarm(run: Run) -> None:
    """See to the newly dead, to what ends on fainting, to grips that have broken, and to whatever has run out."""
    if run.battle.bursts:
        death_throes(run)
    if run.beaten:
        return
    if run.battle.divides:
        divide(run)
    for who in run.tokens:
        if who.conditions.fainting:
            befall(run, who, run.common.faint, who.blame)
    if run.any_held:
        loosen_grips(run)
    run.alarm = FAR
    for who in run.tokens:
        if len(who.endings):
            soonest = run_out(run, who, run.time)
            run.alarm = min(run.alarm, soonest)
        if who.playbook.summoner and not (who.conditions.dead or who.playbook.piece):
            soonest = send_back(run, who)
            run.alarm = min(run.alarm, soonest)


@inlined
def end_round(run: Run, tokens: Items[Token]) -> None:
    run.rounds_tell = False
    for who in tokens:
        if who.conditions.minds_rounds:
            run.rounds_tell = True
            befall(run, who, run.common.round, 0)


@inlined
def is_rare(run: Run, me: Token) -> int:
    """Whether its turn needs more care than most."""
    return me.conditions.unusual | run.tangled | run.tracing | run.setup.elaborate


@inlined
def take_rare_turn(run: Run, me: Token) -> None:
    if run.setup.elaborate:
        elaborate_turn(run, me)
    else:
        act_with_care(run, me)


@inlined
def round_of_turns(run: Run, start: int, surprised: int) -> None:
    acting, place = run.acting, 0
    while place < len(acting):
        me, place = acting[place], place + 1
        run.time = start + me.own_turn_at
        if me.conditions.unusual | run.eventful | (run.time >= run.alarm):
            if me.conditions.dead:
                if not me.playbook.summoner:
                    place -= 1
                    remove(acting, place)
                continue
            if run.time >= run.alarm and not run.beaten:
                heed_alarm(run)
            if run.beaten:
                return
            if me.side.which == surprised:
                continue
            if me.conditions.effects_mind_turns | me.conditions.minds_turns | len(me.illnesses):
                start_turn(run, me, True)
            if me.side.wavers and not me.conditions.inert:
                check_morale(run, me.side)
            if is_rare(run, me):
                if not me.conditions.fallen or run.tangled | run.setup.elaborate:
                    take_rare_turn(run, me)
                continue
        act(run, me, False)
    run.time = start + time_of(len(run.order) - 1)


@compiled
def start_side(run: Run, side: Faction, leads: bool) -> None:
    """What falls due for its creatures comes together, and then its morale. The other side waits if this one leads."""
    for who in side.members:
        if not who.conditions.dead:
            start_turn(run, who, True)
    if side.wavers:
        check_morale(run, side)
    for who in side.enemy.members:
        who.waited_as = who.body if leads else NONE


@compiled
def round_of_sides(run: Run, start: int, surprised: int) -> None:
    for place in range(len(run.order)):
        me, run.time = run.order[place], start + time_of(place)
        opens = not place or me.side != run.order[place - 1].side
        if opens:
            for who in me.side.members:
                who.jarred |= who.waited_as != NONE and who.waited_as != who.body
                who.waited_as = NONE
        if run.time >= run.alarm and not run.beaten:
            heed_alarm(run)
        if opens and not run.beaten and me.side.which != surprised:
            start_side(run, me.side, not place and not surprised)
        if not run.beaten and me.side.which != surprised:
            take_rare_turn(run, me) if is_rare(run, me) else act(run, me, False)
        me.jarred = False


@compiled
def fight(run: Run, battle: Battle) -> int:
    """Returns the rounds that it took. A surprise round counts only if there is no other."""
    line_up(run, battle)
    kind, first = run.setup.initiative_kind, 0 if battle.surprised else 1
    alert = codes.THE_PARTY + codes.THE_FOES - battle.surprised
    roll_initiative(run, alert if battle.surprised and kind == codes.BY_SIDE else battle.goes_first)
    if run.beaten:
        return 0
    run.far = battle.opens_far
    run.tangled |= battle.opens_far | (battle.surprised != 0)
    run.eventful |= run.tangled
    open_fight(run)
    for number in range(first, run.setup.round_limit + 1):
        tell(run, codes.SAW_ROUND, 0, number, 0, 0)
        if number > first and kind != codes.ONCE:
            roll_again(run)
        start, surprised = (number - first) * TURNS, codes.NEITHER if number else battle.surprised
        run.hurried = number == 0 and run.setup.surprise_is_partial != 0
        if kind == codes.BY_SIDE:
            round_of_sides(run, start, surprised)
        else:
            round_of_turns(run, start, surprised)
        if run.rounds_tell and not run.beaten:
            end_round(run, run.tokens)
        run.far = False
        worse_off = run.party.reeling and len(run.party.standing) != run.weighed_with
        weighs = battle.retreats and number and (worse_off or battle.watchful or number % WEIGHS_EVERY == 0)
        if not run.beaten and (run.parting or (weighs and gives_up(run, number))):
            run_away(run)
        if run.beaten:
            if battle.bursts:
                death_throes(run)
            return max(1, number)
    return run.setup.round_limit
