"""What follows a fight: tending the fallen, the time until the next, and recovery at the day's end."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.blows import run_courses
from bloodied.lab.simulator.kernel.cells import look_up, roll, tell
from bloodied.lab.simulator.kernel.choices import aid_someone, help_allies
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined, rarely
from bloodied.lab.simulator.kernel.creature import befall, is_able, peril, run_out, side_of
from bloodied.lab.simulator.kernel.fight import end_round, start_turn

TENDED_ROUNDS = 100  # whatever is slower is left to the time between fights
HURTING_ROUNDS = 600  # what hasn't killed it in an hour is seen to
MAX_HELP = 200  # uses of a power that has no limit
MAX_BOUTS = 400


@inlined
def party_flags(work: Numbers) -> int:
    flags = 0
    for who in side_of(work, 0):
        flags |= work[who + at.NOW]
    return flags


@compiled
def next_bout(work: Numbers, who: int) -> int:
    """The round of its next save against a poison or a disease."""
    soonest = at.FAR
    for course in range(who + at.COURSE_LIST, who + at.COURSE_LIST + 3 * work[who + at.COURSES], 3):
        soonest = min(soonest, work[course + at.COURSE_DUE])
    return at.FAR if work[who + at.NOW] & at.INERT else soonest


@inlined
def is_unsettled(work: Numbers, who: int, last_round: int) -> bool:
    flags = work[who + at.NOW]
    if rarely(flags & at.AFFLICTED) and next_bout(work, who) <= last_round:
        return True
    return bool((flags & (at.DANGER | at.TIMED) != 0) | (flags & (at.UNABLE | at.OUT) == at.UNABLE))


@compiled
def help_once(cells: Numbers, work: Numbers, me: int, flags: int) -> None:
    plan = work[me + at.MY_PLAN]
    heals, remedies = cells[plan + at.HEALS_NOW], cells[plan + at.REMEDIES]
    failing = flags & (at.HURTING | at.AFFLICTED)
    least = min(at.WHOLE, work[at.HEAL_AT]) if failing else at.WHOLE
    if cells[heals] and (failing or flags & at.DANGER) and help_allies(cells, work, me, heals, at.HELPS_NOW, least, 0):
        return
    if cells[remedies] and flags & at.AFFLICTED:
        cures = cells[plan + at.ANTIDOTES]
        if help_allies(cells, work, me, cures, at.HELPS_NOW, 0, at.AFFLICTED):
            return
    if cells[heals] and flags & at.BLEEDING and help_allies(cells, work, me, heals, at.HELPS_LATER, 0, at.BLEEDING):
        return
    if work[at.FIRST_AID] != at.NEVER:
        aid_someone(cells, work, me)


@inlined
def tend_the_fallen(cells: Numbers, work: Numbers, size: int, won: int) -> None:
    """Round by round until nobody is in danger. Only a party that has won can help its own."""
    last_round = work[at.TIME] // at.PLACES + TENDED_ROUNDS
    for number in range(HURTING_ROUNDS):
        flags, unsettled = 0, False
        for who in side_of(work, 0):
            flags |= work[who + at.NOW]
            unsettled |= is_unsettled(work, who, last_round)
        if not flags & at.HURTING and (not unsettled or number >= TENDED_ROUNDS):
            return
        for place in range(size if won and flags & (at.DANGER | at.HURTING | at.AFFLICTED) else 0):
            who = work[at.ORDER + place]
            if who < work[at.FOES] and is_able(work, who):
                help_once(cells, work, who, flags)
        work[at.TIME] += at.PLACES
        for who in side_of(work, 0):
            if work[who + at.TIMERS]:
                run_out(cells, work, who, work[at.TIME])
            start_turn(cells, work, who)
        if work[at.ANY_FLAGS] & at.ON_ROUND:
            end_round(cells, work, work[at.FOES])
    for who in side_of(work, 0):
        befall(cells, work, who, at.STANCH, 0)


@inlined
def patch_up(cells: Numbers, work: Numbers, size: int) -> None:
    """Twice over, since a healer may be among those whom another gets back on their feet."""
    for place in range(2 * size):
        me = work[at.ORDER + place % size]
        if me >= work[at.FOES] or not work[me + at.SLOTS]:
            continue
        heals, remedies = cells[work[me + at.MY_PLAN] + at.HEALS_LATER], cells[work[me + at.MY_PLAN] + at.REMEDIES]
        for _ in range(MAX_HELP if is_able(work, me) else 0):
            restored = cells[remedies] and help_allies(cells, work, me, remedies, at.HELPS_LATER, 0, 0)
            if not restored and not help_allies(cells, work, me, heals, at.HELPS_LATER, work[at.HEAL_BETWEEN_AT], 0):
                break


@compiled
def sicken(cells: Numbers, work: Numbers, who: int, last_round: int, resting: int) -> int:
    """Let its poisons and diseases run their course, or until then. Returns the rounds that this takes."""
    time = work[at.TIME]
    now = rested = time // at.PLACES
    for _ in range(MAX_BOUTS):
        if now >= last_round or next_bout(work, who) == at.FAR:
            break
        now = min(last_round, max(now + 1, next_bout(work, who)))
        while resting and now - rested >= at.DAY_ROUNDS:
            befall(cells, work, who, work[at.SICK_DAY], 0)
            rested += at.DAY_ROUNDS
        work[at.TIME] = now * at.PLACES
        run_out(cells, work, who, work[at.TIME])
        run_courses(cells, work, who)
    work[at.TIME] = time
    return int(now - time // at.PLACES)


@compiled
def pass_gap(cells: Numbers, work: Numbers, fight: int) -> None:
    """The time until the next fight, which then starts from a time of 0."""
    now, rounds = work[at.TIME] // at.PLACES, cells[fight + at.GAP_ROUNDS]
    if rounds:
        tell(work, at.SAW_GAP, 0, fight, 0, 0)
    for who in side_of(work, 0):
        if rounds:
            sicken(cells, work, who, now + min(rounds, at.HOUR_ROUNDS), 0)
            run_out(cells, work, who, (now + rounds + 1) * at.PLACES)
            befall(cells, work, who, cells[fight + (at.SICK_GAP if work[who + at.COURSES] else at.GAP)], 0)
            sicken(cells, work, who, now + rounds, 0)
        winded = cells[fight + at.RESTFUL] and peril(cells, work, who) >= work[at.HEAL_BETWEEN_AT]
        if winded and look_up(cells, work, work[who + at.BODY], at.REST_HELPS) == at.YES:
            befall(cells, work, who, at.WIND_AT_REST, 0)
        for number in range(work[who + at.SLOTS]):
            work[who + at.SLOT_LIST + 2 * number + at.READY] = 0
            if cells[fight + at.NEW_DAY]:
                full = cells[cells[work[who + at.MY_PLAN] + at.FULL_USES] + 1 + number]
                work[who + at.SLOT_LIST + 2 * number + at.USES] = full
        for number in range(work[who + at.TIMERS]):
            work[who + at.TIMER_LIST + 2 * number + at.DUE] -= (now + rounds) * at.PLACES
        for number in range(work[who + at.COURSES]):
            work[who + at.COURSE_LIST + 3 * number + at.COURSE_DUE] -= now + rounds
    work[at.TIME] = 0


@inlined
def spent_share(cells: Numbers, work: Numbers) -> int:
    spent = whole = 0
    for who in side_of(work, 0):
        weight = cells[work[who + at.MY_PLAN] + at.WEIGHT]
        spent += weight * (at.WHOLE if work[who + at.NOW] & at.OUT else min(at.WHOLE, peril(cells, work, who)))
        whole += weight
    return spent // whole


@compiled
def after_fight(cells: Numbers, work: Numbers, fight: int, outcome: int) -> None:
    size = cells[fight + at.SIZE]
    work[at.SPENT], work[at.GRIPS] = spent_share(cells, work), 0
    for who in side_of(work, 0):
        if rarely(work[who + at.NOW] & at.SWALLOWED) and outcome == at.LOST_FIGHT and work[at.STANDING + 1]:
            befall(cells, work, who, at.DIE, 0)
        if work[who + at.NOW] & at.ON_END:
            befall(cells, work, who, at.END, 0)
    if outcome == at.LOST_FIGHT and work[at.FINISH] and work[at.STANDING + 1]:
        for who in side_of(work, 0):
            befall(cells, work, who, at.DIE, 0)
    tend_the_fallen(cells, work, size, outcome == at.WON_FIGHT)
    if outcome == at.WON_FIGHT:
        if work[at.ANY_FLAGS] & at.CHOOSES:
            patch_up(cells, work, size)
        if cells[fight + at.GAP_ROUNDS] or party_flags(work) & (at.CHOOSES | at.OPENS | at.AFFLICTED | at.MARKED):
            pass_gap(cells, work, fight)


@compiled
def recover(cells: Numbers, work: Numbers, question: int) -> int:
    """Rest until everyone alive is fit. Returns the minutes that the slowest takes, or NEVER_FIT."""
    slowest, never = 0, False
    for who in side_of(work, 0):
        ill = 0
        if work[who + at.COURSES]:
            last_round = work[at.TIME] // at.PLACES + (work[at.CURE_ROUNDS] or MAX_BOUTS * at.DAY_ROUNDS)
            ill = (sicken(cells, work, who, last_round, 1) + 9) // 10
            tell(work, at.SAW_ILLNESS, who, ill, 0, 0)
            work[who + at.COURSES] = 0 if work[at.CURE_ROUNDS] else work[who + at.COURSES]
        if work[who + at.TIMERS]:
            run_out(cells, work, who, at.FAR - 1)
        if work[who + at.NOW] & at.INERT:
            continue
        for half in range(2 if work[who + at.NOW] & at.MARKED else 1):
            outlook = roll(cells, work, who, work[who + (at.STATUS if half else at.BODY)], question)
            minutes = cells[outlook + at.MINUTES]
            work[who + at.NOW] |= at.INERT if minutes == at.DIES else 0
            work[who + at.HARM] |= cells[outlook + at.HARM_LOW] | cells[outlook + at.HARM_HIGH] << 31
            if not work[who + at.NOW] & at.INERT:
                slowest = max(slowest, ill + minutes)
                never |= minutes == at.NEVER_FIT or work[who + at.COURSES] > 0
    return at.NEVER_FIT if never else slowest
