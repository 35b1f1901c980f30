"""What happens to one creature: deeds, the pose that follows from them, and its timers."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import draw, look_up, roll, tell
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined, rarely


@inlined
def side_of(work: Numbers, side: int) -> range:
    return range(work[at.HEROES + side], work[at.FOES + side], at.CREATURE)


@inlined
def peril(cells: Numbers, work: Numbers, who: int) -> int:
    return int(cells[work[who + at.BODY] + at.PERIL])


@inlined
def is_able(work: Numbers, who: int) -> bool:
    return not work[who + at.NOW] & (at.OUT | at.UNABLE)


@inlined
def set_time(work: Numbers, who: int) -> None:
    """To its place in this round. A turn that is one plain swing has no need to."""
    work[at.TIME] = work[at.TIME] & -at.PLACES | work[who + at.PLACE]


@inlined
def set_own(work: Numbers, who: int, flag: int, raised: int) -> None:
    work[who + at.OWN] = work[who + at.OWN] & ~flag | (flag if raised else 0)
    work[who + at.NOW] = work[who + at.NOW] & ~flag | (flag if raised else 0)
    work[at.ANY_FLAGS] |= work[who + at.NOW]


@inlined
def blame_of(cells: Numbers, work: Numbers, who: int, cause: int) -> int:
    return int(cells[work[who + at.MY_PLAN] + at.CAUSES_FROM] + cause)


@inlined
def blame_for(cells: Numbers, work: Numbers, who: int, swing: int) -> int:
    """That of its swing. With no swing, `who` is the blame itself."""
    return blame_of(cells, work, who, cells[swing + at.SWING_CAUSE]) if swing else who


@inlined
def count_standing(work: Numbers, side: int) -> None:
    standing = fronting = 0
    who, end = work[at.HEROES + side], work[at.FOES + side]
    while who < end:
        # Each is written down, and kept by counting it, which leaves no branch to mispredict.
        work[at.STANDING_LIST + side * at.SIDE_ROOM + standing] = who
        work[at.FRONT_LIST + side * at.SIDE_ROOM + fronting] = who
        standing += not work[who + at.NOW] & at.OUT
        fronting += work[who + at.NOW] & (at.OUT | at.IN_FRONT) == at.IN_FRONT
        who += at.CREATURE
    work[at.STANDING + side], work[at.FRONTING + side] = standing, fronting
    work[at.FIRST_STANDING + side] = work[at.STANDING_LIST + side * at.SIDE_ROOM]
    if not standing and not work[at.BEATEN]:
        work[at.BEATEN], work[at.ALARM] = at.THE_PARTY + side, 0


@compiled
def heed_change(work: Numbers, who: int, before: int, blame: int) -> None:
    flags = work[who + at.NOW]
    work[who + at.EVER] |= flags
    work[at.ANY_FLAGS] |= flags
    fells = (blame != 0) & (flags & ~before & (at.OUT | at.INERT | at.DANGER) != 0)
    work[who + at.BLAME] += fells * (blame - work[who + at.BLAME])
    if rarely(flags & ~before & at.HURTING):
        work[who + at.HURT_BLAME] = blame
    if rarely(work[at.GRIPS] or flags & at.SLIPPING):
        work[at.ALARM] = 0
    count_standing(work, work[who + at.SIDE])


@inlined
def adopt(cells: Numbers, work: Numbers, who: int, pose: int) -> None:
    flags = cells[pose + at.FLAGS] | work[who + at.OWN]
    work[who + at.POSE], work[who + at.NOW], work[who + at.FIGHTER] = pose, flags, cells[pose + at.POSE_FIGHTER]
    work[who + at.COVER] = cells[pose + at.POSE_COVER]


@compiled
def take_pose(cells: Numbers, work: Numbers, who: int, blame: int) -> None:
    pose = look_up(cells, work, cells[work[who + at.BODY] + at.LOOK], work[who + at.STATUS])
    before = work[who + at.NOW]
    adopt(cells, work, who, pose)
    work[who + at.SEEN] |= cells[pose + at.SEEN_LOW] | cells[pose + at.SEEN_HIGH] << 31
    if (work[who + at.NOW] ^ before) & at.WEIGHTY:
        heed_change(work, who, before, blame)


@inlined
def become(cells: Numbers, work: Numbers, who: int, body: int, by: int, swing: int, weighty: int) -> None:
    """A new body, and the same status. With none, a wound's penalties take no branch, since the body has them."""
    was, before, flags = work[who + at.BODY], work[who + at.NOW], cells[body + at.BARE_FLAGS] | work[who + at.OWN]
    work[who + at.BODY] = body
    if rarely((before | flags) & at.MARKED):
        if cells[body + at.LOOK] != cells[was + at.LOOK]:
            take_pose(cells, work, who, blame_for(cells, work, by, swing))
        return
    fighter, cover = cells[body + at.BARE_FIGHTER], cells[body + at.BARE_COVER]
    seen = work[who + at.SEEN] | cells[body + at.BARE_SEEN]
    work[who + at.NOW], work[who + at.FIGHTER], work[who + at.COVER], work[who + at.SEEN] = flags, fighter, cover, seen
    if rarely((flags ^ before) & weighty):
        heed_change(work, who, before, blame_for(cells, work, by, swing))


@inlined
def climb(cells: Numbers, body: int, points: int) -> int:
    """The body that plain damage leads to, or else 0 or less."""
    return int(cells[min(cells[body + at.LADDER] + points, cells[body + at.LAST_RUNG])])


@inlined
def scratched(cells: Numbers, work: Numbers, body: int, points: int) -> int:
    after = climb(cells, body, at.NOTHING + points)
    return look_up(cells, work, body, at.NOTHING + points) if rarely(after <= 0) else after


@inlined
def body_after(cells: Numbers, work: Numbers, who: int, body: int, deed: int) -> int:
    start, key, passes = body, deed, False
    if cells[body + at.WHOLE_BODY]:
        left = cells[body + at.UNSCRATCHED]
        if deed >= at.RECORDS and cells[deed + at.TO] & at.PAST_OUTER:
            start, passes = cells[body + at.WHOLE_BODY], True
        elif at.NOTHING + left < deed < at.RECORDS:
            start, key = scratched(cells, work, body, left), deed - left
    cell, grit = look_up(cells, work, start, key), cells[work[who + at.STATUS] + at.GRIT]
    if grit and cell < 0:  # it takes dice, which the status may help or hinder
        cell, deed = look_up(cells, work, start, look_up(cells, work, grit, key)), look_up(cells, work, grit, deed)
    after = draw(cells, work, cell)
    if passes:
        after = scratched(cells, work, after, cells[body + at.SCRATCHES])
    tell(work, at.SAW_DRAW, who, body, deed, after)
    return after


@inlined
def set_timer(work: Numbers, who: int, due: int, ending: int) -> None:
    """An effect that is put on twice ends at the later time."""
    first, count = who + at.TIMER_LIST, work[who + at.TIMERS]
    for timer in range(first, first + 2 * count, 2):
        if work[timer + at.ENDING] == ending:
            work[timer + at.DUE] = max(due, work[timer + at.DUE])
            return
    if count < at.MAX_TIMERS:
        work[first + 2 * count + at.DUE], work[first + 2 * count + at.ENDING] = due, ending
        work[who + at.TIMERS], work[at.ALARM] = count + 1, min(work[at.ALARM], due)


@compiled
def change_status(cells: Numbers, work: Numbers, who: int, deed: int) -> bool:
    """Returns whether that kills it."""
    change = roll(cells, work, who, work[who + at.STATUS], deed)
    work[who + at.STATUS] = cells[change + at.NEW_STATUS]
    for number in range(cells[change + at.NEW_TIMERS]):
        timer = change + at.NEW_TIMERS + 1 + 2 * number
        set_timer(work, who, work[at.TIME] + cells[timer + at.DUE] * at.PLACES, cells[timer + at.ENDING])
    return bool(cells[change + at.KILLS])


@inlined
def drop_course(work: Numbers, who: int, course: int) -> None:
    work[who + at.COURSES] -= 1
    for field in range(course, who + at.COURSE_LIST + 3 * work[who + at.COURSES]):
        work[field] = work[field + 3]
    set_own(work, who, at.AFFLICTED, work[who + at.COURSES])


@compiled
def course_of(cells: Numbers, work: Numbers, who: int, sorts: int) -> int:
    """One of its poisons or diseases, as `sorts` says; or 0."""
    for course in range(who + at.COURSE_LIST, who + at.COURSE_LIST + 3 * work[who + at.COURSES], 3):
        if cells[work[course + at.STAGE] + at.COURSE_SORT] & sorts:
            return course
    return 0


@inlined
def take_points(cells: Numbers, work: Numbers, who: int, body: int, points: int) -> int:
    after = climb(cells, body, points)
    return after if after > 0 and not work[at.TRACING] else body_after(cells, work, who, body, points)


@inlined
def count_reserve(cells: Numbers, work: Numbers, who: int, before: int) -> None:
    if not cells[before + at.RESERVE]:
        return
    spent = cells[before + at.RESERVE] - cells[work[who + at.BODY] + at.RESERVE]
    if rarely(spent * (work[who + at.SIDE] ^ 1) > 0) and not work[who + at.NOW] & at.DEAD:
        work[at.RESERVE_SPENT] += spent


@compiled
def befall(cells: Numbers, work: Numbers, who: int, deed: int, blame: int) -> None:
    flags, before = work[who + at.NOW], work[who + at.BODY]
    if flags & at.DEAD:
        return
    body, to = before, at.HURTS if deed < at.RECORDS else cells[deed + at.TO]
    head, points = 0, 0
    if deed < at.RECORDS:
        points = deed
    elif cells[deed + at.POINTS] and not work[at.TRACING]:
        head, points = cells[deed + at.HEAD], cells[deed + at.POINTS]
    elif to & at.BODY_TOO or (to & at.BODY_IF_BRACED and flags & at.BRACED):
        head = deed
    if head:
        body = body_after(cells, work, who, body, head)
    if points:
        body = take_points(cells, work, who, body, points)
    status = work[who + at.STATUS]
    felt = to & at.STATUS_TOO or (to & at.STATUS_IF_MARKED and flags & at.MARKED)
    if felt and change_status(cells, work, who, deed):
        body = body_after(cells, work, who, body, at.DIE)
    if to & at.HURTS and flags & at.WAKES and body != before:
        change_status(cells, work, who, at.WAKE)
    while (
        flags & at.AFFLICTED
        and deed >= at.RECORDS
        and cells[deed + at.CURES]
        and course_of(cells, work, who, cells[deed + at.CURES])
    ):
        drop_course(work, who, course_of(cells, work, who, cells[deed + at.CURES]))
    if work[who + at.STATUS] == status:
        become(cells, work, who, body, blame, 0, at.WEIGHTY)
    else:
        work[who + at.BODY] = body
        take_pose(cells, work, who, blame)
    count_reserve(cells, work, who, before)
    tell(work, at.SAW_DEED, who, deed, 0, 0)


@inlined
def system_step(cells: Numbers, work: Numbers, who: int, deed: int, field: int) -> None:
    """The same as `befall` for a turn or a round, but sooner: the dying roll in nearly every fight."""
    before = work[who + at.BODY]
    whole = cells[before + at.WHOLE_BODY]
    cell = cells[(whole or before) + field]
    if rarely(work[who + at.NOW] & (at.GRITTY | at.TRACED)) or rarely(not cell):
        befall(cells, work, who, deed, 0)
        return
    after = draw(cells, work, cell)
    if whole:
        after = scratched(cells, work, after, cells[before + at.SCRATCHES])
    become(cells, work, who, after, 0, 0, at.WEIGHTY & ~(at.DANGER | at.ON_ROUND))
    work[at.ANY_FLAGS] |= work[who + at.NOW]
    count_reserve(cells, work, who, before)


@compiled
def run_out(cells: Numbers, work: Numbers, who: int, time: int) -> int:
    """End the effects that are due by then. Returns when the next is."""
    soonest, timer = at.FAR, who + at.TIMER_LIST
    while timer < who + at.TIMER_LIST + 2 * work[who + at.TIMERS]:
        if work[timer + at.DUE] > time:
            soonest, timer = min(soonest, work[timer + at.DUE]), timer + 2
            continue
        work[who + at.TIMERS] -= 1
        ending, last = work[timer + at.ENDING], who + at.TIMER_LIST + 2 * work[who + at.TIMERS]
        work[timer + at.DUE], work[timer + at.ENDING] = work[last + at.DUE], work[last + at.ENDING]
        befall(cells, work, who, ending, 0)
    return soonest


@inlined
def grip_of(who: int) -> int:
    return 1 << (who - at.CREATURES) // at.CREATURE % 63


@compiled
def loosen_grips(cells: Numbers, work: Numbers, held: int) -> None:
    swallower, able = work[held + at.SWALLOWER], 0
    if swallower and work[swallower + at.NOW] & at.HELPLESS:
        work[held + at.SWALLOWER] = 0
        befall(cells, work, held, at.SPIT_OUT, 0)
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        able |= 0 if work[who + at.NOW] & at.HELPLESS else grip_of(who)
    work[held + at.HOLDERS] &= able if work[held + at.NOW] & at.HELD else 0
    if not work[held + at.HOLDERS]:
        work[at.GRIPS] -= 1
        befall(cells, work, held, at.RELEASE, 0)


@compiled
def heed_alarm(cells: Numbers, work: Numbers) -> None:
    """See to whatever has run out by now, to grips that have broken, and to what ends on fainting."""
    soonest, holders = at.FAR, 0
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        if work[who + at.NOW] & at.SLIPPING:
            befall(cells, work, who, at.FAINT, work[who + at.BLAME])
        if work[who + at.HOLDERS]:
            loosen_grips(cells, work, who)
        holders |= 0 if work[who + at.NOW] & at.SWALLOWED else work[who + at.HOLDERS]
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        if work[who + at.NOW] & at.GRIPPING and not holders & grip_of(who):
            befall(cells, work, who, at.LET_GO, 0)
        if work[who + at.TIMERS]:
            soonest = min(soonest, run_out(cells, work, who, work[at.TIME]))
    work[at.ALARM] = soonest
