"""What one creature does to another: swings, their riders, abilities, and the poisons that they leave."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import ask, bits, high, look_up, low, roll, sample, tell
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, climb, drop_course, set_own, take_pose


@inlined
def blame_of(cells: Numbers, work: Numbers, who: int, cause: int) -> int:
    return int(cells[work[who + at.MY_PLAN] + at.CAUSES_FROM] + cause)


@compiled
def land(cells: Numbers, work: Numbers, me: int, foe: int, landing: int, shared: int, blame: int) -> None:
    """Each outcome in turn. `shared` numbers the roll that every target takes."""
    for outcome in range(cells[landing + at.OUTCOMES]):
        if work[foe + at.NOW] & at.DEAD:
            return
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


@inlined
def within_limit(cells: Numbers, work: Numbers, who: int, limit: int) -> bool:
    return not limit or look_up(cells, work, work[who + at.BODY], limit) == at.YES


@compiled
def follow_through(cells: Numbers, work: Numbers, me: int, foe: int, riders: int, variant: int, before: int) -> None:
    """`before` is the foe's body before the hit."""
    wounded, gripped = work[foe + at.BODY], False
    for rider in range(riders + 1, riders + 1 + at.RIDER * cells[riders], at.RIDER):
        sort, move = cells[rider + at.SORT], cells[rider + at.MOVES + variant]
        if work[foe + at.NOW] & at.INERT:
            return
        if not move or (sort == at.WITH_GRAB and not gripped):
            continue
        wound_dc = at.WOUND_DC_BIAS
        if sort == at.RENDS:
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
                work[at.GRIPS] += not work[foe + at.HOLDER]
                work[foe + at.HOLDER], work[at.ALARM] = me, 0


@compiled
def strike_home(cells: Numbers, work: Numbers, me: int, foe: int, swing: int, landing: int, deed: int) -> None:
    """A swing that is more than plain damage."""
    before, grade = work[foe + at.BODY], cells[landing + at.GRADE]
    if work[at.TRACING]:
        tell(work, at.SAW_SWING, me, foe, 0, 0)
        tell(work, at.SAW_DRAW, me, work[foe + at.FIGHTER], swing, landing)
        tell(work, at.SAW_DRAW, foe, landing, 0, deed)
    if grade == at.MISS:
        return
    befall(cells, work, foe, deed, blame_of(cells, work, me, cells[swing + at.SWING_CAUSE]))
    if cells[swing + at.SWING_RIDERS]:
        stopped = deed == at.NOTHING or (deed >= at.RECORDS and not cells[deed + at.TO] & at.HURTS)
        follow_through(cells, work, me, foe, cells[swing + at.SWING_RIDERS], grade - at.HIT + 2 * stopped, before)


@inlined
def strike(cells: Numbers, work: Numbers, me: int, foe: int, swing: int) -> None:
    """A miss is a hit for no points, so that most swings take no branch that turns on the dice."""
    random = bits(work)
    landing = sample(cells, -look_up(cells, work, work[foe + at.FIGHTER], swing), high(random))
    deed = sample(cells, cells[landing + at.DAMAGE] or -ask(work, landing, 0), low(random))
    body = climb(cells, work[foe + at.BODY], deed)
    if (deed >= at.RECORDS) | (not body) | (cells[swing + at.SWING_RIDERS] | work[foe + at.NOW] & at.DELICATE != 0):
        strike_home(cells, work, me, foe, swing, landing, deed)
        return
    work[foe + at.BODY] = body
    if cells[body + at.LOOK] != work[foe + at.MY_LOOK]:
        take_pose(cells, work, foe, blame_of(cells, work, me, cells[swing + at.SWING_CAUSE]))
