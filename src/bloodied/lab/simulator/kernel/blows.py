"""What one creature does to another: swings, their riders, abilities, and the poisons that they leave."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import ask, bits, high, look_up, low, roll, sample, tell
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined, rarely
from bloodied.lab.simulator.kernel.creature import (
    become,
    befall,
    blame_for,
    blame_of,
    body_after,
    climb,
    count_reserve,
    drop_course,
    grip_of,
    set_own,
    set_time,
)


@inlined
def within_limit(cells: Numbers, work: Numbers, who: int, limit: int) -> bool:
    return not limit or look_up(cells, work, work[who + at.BODY], limit) == at.YES


@compiled
def land(cells: Numbers, work: Numbers, me: int, foe: int, landing: int, shared: int, blame: int) -> None:
    """Each outcome in turn. `shared` numbers the roll that every target takes."""
    for outcome in range(cells[landing + at.OUTCOMES]):
        if work[foe + at.NOW] & at.DEAD:
            return
        if cells[landing + at.LIMITS] and not within_limit(
            cells, work, foe, cells[cells[landing + at.LIMITS] + outcome]
        ):
            continue
        key = 1 + outcome + (at.MAX_OUTCOMES * shared if outcome == cells[landing + at.SHARED] else 0)
        deed = roll(cells, work, foe, landing, key)
        if deed != at.NOTHING:
            befall(cells, work, foe, deed, blame)
        if deed >= at.RECORDS and cells[deed + at.FEEDS] and me != foe:
            befall(cells, work, me, cells[deed + at.FEEDS], 0)


@compiled
def have_bout(cells: Numbers, work: Numbers, who: int, course: int, exposure: int) -> bool:
    """One save against the poison or disease in this slot. Returns whether it goes on."""
    key = 2 * at.FORTITUDE_BIAS * exposure + at.FORTITUDE_BIAS + cells[work[who + at.FIGHTER] + at.FORTITUDE]
    bout, blame = roll(cells, work, who, work[course + at.STAGE], key), work[course + at.COURSE_BLAME]
    stage = cells[bout + at.NEXT_COURSE]
    if not stage:
        drop_course(work, who, course)
    else:
        work[course + at.STAGE] = stage
        if cells[bout + at.WAIT] != at.SAME_DUE:
            work[course + at.COURSE_DUE] = work[at.TIME] // at.PLACES + cells[bout + at.WAIT]
    if cells[bout + at.BOUT_MOVE]:
        land(cells, work, who, who, look_up(cells, work, work[who + at.FIGHTER], cells[bout + at.BOUT_MOVE]), 0, blame)
    if cells[bout + at.POISONS]:
        work[who + at.EVER] |= at.POISONED
    return bool(stage)


@inlined
def expose(cells: Numbers, work: Numbers, who: int, family: int, wound_dc: int, blame: int) -> None:
    course, end = who + at.COURSE_LIST, who + at.COURSE_LIST + 3 * work[who + at.COURSES]
    while course < end and (cells[family + at.SEPARATE] or cells[work[course + at.STAGE] + at.FAMILY] != family):
        course += 3
    if course == end:
        if work[who + at.COURSES] == at.MAX_COURSES:
            return
        work[course + at.STAGE], work[course + at.COURSE_BLAME] = family, blame
        work[who + at.COURSES] += 1
        set_own(work, who, at.AFFLICTED, 1)
    have_bout(cells, work, who, course, wound_dc)


@compiled
def run_courses(cells: Numbers, work: Numbers, who: int) -> None:
    """The saves that have come due."""
    course = who + at.COURSE_LIST
    while course < who + at.COURSE_LIST + 3 * work[who + at.COURSES] and not work[who + at.NOW] & at.INERT:
        if work[course + at.COURSE_DUE] > work[at.TIME] // at.PLACES or have_bout(cells, work, who, course, 0):
            course += 3


@compiled
def deliver(
    cells: Numbers, work: Numbers, me: int, foe: int, move: int, shared: int, wound_dc: int, blame: int
) -> bool:
    """Returns whether it got past the attack roll, the check or the resistance."""
    landing = roll(cells, work, foe, work[foe + at.FIGHTER], move)
    if landing == at.NOTHING:
        return False
    if cells[landing + at.COURSE]:
        expose(cells, work, foe, cells[landing + at.COURSE], wound_dc, blame)
    else:
        land(cells, work, me, foe, landing, shared, blame)
    return True


@compiled
def follow_through(cells: Numbers, work: Numbers, me: int, foe: int, riders: int, variant: int, before: int) -> None:
    """`before` is the foe's body before the hit."""
    wounded, gripped, held = work[foe + at.BODY], False, work[foe + at.HOLDERS] & grip_of(me)
    in_its_mouth = held and not work[foe + at.NOW] & at.SWALLOWED
    for rider in range(riders + 1, riders + 1 + at.RIDER * cells[riders], at.RIDER):
        sort, move = cells[rider + at.SORT], cells[rider + at.MOVES + variant]
        if work[foe + at.NOW] & at.INERT:
            return
        if (
            not move
            or (sort == at.WITH_GRAB and not gripped)
            or (sort == at.SWALLOWS and not (gripped and in_its_mouth))
        ):
            continue
        wound_dc = at.WOUND_DC_BIAS
        if sort == at.RENDS:
            turn, target = work[at.RENDING] >> 20, work[at.RENDING] & 0xFFFFF
            if turn != work[at.TIME] or (target != foe and work[at.RENDED] < at.FAR):
                work[at.RENDING], work[at.RENDED] = work[at.TIME] << 20 | foe, 0
            work[at.RENDED] += 1
            if work[at.RENDED] != cells[rider + at.HITS]:
                continue
            work[at.RENDED] = at.FAR
        elif sort == at.POISONS_WOUND:
            wound_dc = look_up(cells, work, before, wounded)
        elif sort == at.TRIPS or sort == at.GRABS:
            move = look_up(cells, work, work[me + at.FIGHTER], move)
        if within_limit(cells, work, foe, cells[rider + at.RIDER_LIMIT]):
            blame = blame_of(cells, work, me, cells[rider + at.RIDER_CAUSE])
            reached = deliver(cells, work, me, foe, move, 0, wound_dc, blame)
            if sort == at.GRABS:
                gripped = reached
            if sort == at.GRABS and reached:
                work[at.GRIPS] += not work[foe + at.HOLDERS]
                work[foe + at.HOLDERS], work[at.ALARM] = work[foe + at.HOLDERS] | grip_of(me), 0
            if sort == at.SWALLOWS and reached:
                work[foe + at.SWALLOWER] = me
            if (sort == at.GRABS or sort == at.SWALLOWS) and reached:
                befall(cells, work, me, at.LET_GO if work[foe + at.NOW] & at.SWALLOWED else at.GRIP, 0)


@inlined
def hand_for(work: Numbers, foe: int, swing: int) -> int:
    return int(work[foe + at.COVER] + at.AT_HAND + 2 * (swing & at.HANDS - 1))


@inlined
def takes_other(cells: Numbers, slot: int, random: int) -> bool:
    return bool(random >> 33 & 0x7FFFFFFF >= cells[slot])


@compiled
def strike_slowly(cells: Numbers, work: Numbers, me: int, foe: int, swing: int, random: int) -> None:
    set_time(work, me)
    before, cover, grade = work[foe + at.BODY], work[foe + at.COVER], at.HIT
    hand = hand_for(work, foe, swing)
    cell = cells[hand + 1] if cells[hand] == swing and cells[hand + 1] else look_up(cells, work, cover, swing)
    tell(work, at.SAW_SWING, me, foe, 0, 0)
    if cell > 0:
        slot = cell + 2 * (random & at.SHORT - 1)
        deed = cells[slot + 2 * at.SHORT + takes_other(cells, slot, random)]
        tell(work, at.SAW_DRAW, me, cover, swing + 1, deed)
    else:
        landing = sample(cells, -cell, high(random))
        deed = sample(cells, cells[landing + at.DAMAGE] or -ask(work, landing, 0), low(random))
        grade = cells[landing + at.GRADE]
        tell(work, at.SAW_DRAW, me, cover, swing, landing)
        tell(work, at.SAW_DRAW, foe, landing, 0, deed)
    body = climb(cells, before, deed)
    quiet = not work[foe + at.NOW] & (at.WAKES | at.TRACED)
    if (deed < at.RECORDS) & (body > 0) & quiet:
        become(cells, work, foe, body, me, swing, at.WEIGHTY)
    elif (deed != at.NOTHING) & (not cells[deed + at.TO] & at.NOT_BODY_ALONE) & (not cells[deed + at.POINTS]) & quiet:
        become(cells, work, foe, body_after(cells, work, foe, before, deed), me, swing, at.WEIGHTY)
        count_reserve(cells, work, foe, before)
    elif deed != at.NOTHING:
        befall(cells, work, foe, deed, blame_for(cells, work, me, swing))
    if cells[swing + at.SWING_RIDERS] and grade != at.MISS:
        stopped = deed == at.NOTHING or (deed >= at.RECORDS and not cells[deed + at.TO] & at.HURTS)
        follow_through(cells, work, me, foe, cells[swing + at.SWING_RIDERS], grade - at.HIT + 2 * stopped, before)


@inlined
def strike(cells: Numbers, work: Numbers, me: int, foe: int, swing: int) -> None:
    """A miss is a hit for no points, so that most swings take no branch that turns on the dice.

    The same dice give the same result by either path.
    """
    hand, random = hand_for(work, foe, swing), bits(work)
    slot = cells[hand + 1] + 2 * (random & at.SHORT - 1)  # with no table, among the zeros below RECORDS
    points = cells[slot + 1] >> 16 if takes_other(cells, slot, random) else cells[slot + 1] & 0xFFFF
    body = cells[cells[work[foe + at.BODY] + at.LADDER] + points]
    unusual = rarely(cells[hand] != swing) or rarely(work[foe + at.NOW] & (at.WAKES | at.TRACED))
    if unusual or rarely(not points) or rarely(body <= 0):
        if not unusual and points and body and not work[foe + at.NOW] & at.GRITTY:
            become(cells, work, foe, sample(cells, -body, high(bits(work))), me, swing, at.WEIGHTY)
        else:
            strike_slowly(cells, work, me, foe, swing, random)
    elif cells[at.FICKLE] or rarely(cells[body + at.LOOK] != cells[work[foe + at.BODY] + at.LOOK]):
        become(cells, work, foe, body, me, swing, at.WEIGHTY)
    else:
        work[foe + at.BODY] = body
