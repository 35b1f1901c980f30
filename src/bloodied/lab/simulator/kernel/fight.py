"""One fight: lining up, initiative, and the turns."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.blows import land, run_courses, strike
from bloodied.lab.simulator.kernel.cells import below, bits, high, low, tell
from bloodied.lab.simulator.kernel.choices import choose_target, does_something_else, open_fight
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, count_standing, heed_alarm, is_able, take_pose


@compiled
def line_up(cells: Numbers, work: Numbers, fight: int, first_of_day: int) -> None:
    for number in range(cells[fight + at.SIZE]):
        who, plan = at.CREATURES + number * at.CREATURE, cells[fight + at.PLANS + number]
        if first_of_day or number >= work[at.PARTY]:
            for field in range(at.CREATURE_HEAD):
                work[who + field] = 0
            start = cells[plan + at.START]
            for item in range(start + 1, start + 1 + 2 * cells[start], 2):
                work[who + cells[item]] = cells[item + 1]
        work[who + at.MY_PLAN], work[who + at.SIDE], work[who + at.HOLDER] = plan, number >= work[at.PARTY], 0
        work[who + at.OWN] = cells[plan + at.OWN_FLAGS] | (at.AFFLICTED if work[who + at.COURSES] else 0)
        work[who + at.OWN] |= at.TRACED if work[at.TRACING] else 0
        take_pose(cells, work, who, 0)
    tell(work, at.SAW_FIGHT, 0, fight, 0, 0)
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        befall(cells, work, who, at.BEGIN, 0)


@compiled
def copy_lists(work: Numbers, old: int, new: int) -> None:
    for field in range(at.SLOT_LIST, at.SLOT_LIST + 2 * work[old + at.SLOTS]):
        work[new + field] = work[old + field]
    for field in range(at.TIMER_LIST, at.TIMER_LIST + 2 * work[old + at.TIMERS]):
        work[new + field] = work[old + field]
    for field in range(at.COURSE_LIST, at.COURSE_LIST + 3 * work[old + at.COURSES]):
        work[new + field] = work[old + field]


@inlined
def copy_creatures(work: Numbers, source: int, target: int, size: int) -> None:
    for offset in range(0, size * at.CREATURE, at.CREATURE):
        old, new = source + offset, target + offset
        for field in range(at.CREATURE_HEAD):
            work[new + field] = work[old + field]
        if work[old + at.SLOTS] | work[old + at.TIMERS] | work[old + at.COURSES]:
            copy_lists(work, old, new)


@inlined
def take_places(cells: Numbers, work: Numbers, fight: int, first_of_day: int) -> None:
    size = cells[fight + at.SIZE]
    work[at.FOES], work[at.LAST] = at.CREATURES + work[at.PARTY] * at.CREATURE, at.CREATURES + size * at.CREATURE
    work[at.TIME], work[at.GRIPS], work[at.ANY_FLAGS] = 0, 0, 0
    if first_of_day and work[at.HAS_PATTERN]:
        copy_creatures(work, work[at.PATTERN], at.CREATURES, size)
    else:
        dice = work[at.DICE]
        line_up(cells, work, fight, first_of_day)
        if first_of_day and dice == work[at.DICE]:
            copy_creatures(work, at.CREATURES, work[at.PATTERN], size)
            work[at.HAS_PATTERN] = 1
    timers = 0
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        work[at.ANY_FLAGS] |= work[who + at.NOW]
        timers |= work[who + at.TIMERS]
    work[at.BEATEN], work[at.ALARM] = at.NEITHER, 0 if timers else at.FAR
    count_standing(work, 0)
    count_standing(work, 1)


@inlined
def roll_initiative(cells: Numbers, work: Numbers, fight: int) -> None:
    size, first = cells[fight + at.SIZE], cells[fight + at.FIRST]
    for number in range(size):
        who, random = at.CREATURES + number * at.CREATURE, bits(work)
        count = (high(random) * 20 >> 32) * 256 + cells[work[who + at.FIGHTER] + at.INITIATIVE]
        count += (first == at.THE_PARTY + work[who + at.SIDE]) << 21
        work[at.KEYS + number] = count << 40 | low(random) << 8 | number
    # Counting those ahead has no branch to mispredict, so it beats a sort at these sizes.
    for number in range(size):
        ahead = 0
        for other in range(size):
            ahead += work[at.KEYS + other] > work[at.KEYS + number]
        work[at.ORDER + ahead] = at.CREATURES + number * at.CREATURE


@inlined
def start_turn(cells: Numbers, work: Numbers, me: int) -> None:
    """Ongoing damage comes first, then poison, and then the system's own rolls."""
    if work[me + at.NOW] & at.ON_STATUS_TURN:
        ticks = cells[work[me + at.POSE] + at.TICKS]
        if ticks:
            land(cells, work, me, me, ticks, 0, work[me + at.HURT_BLAME])
        befall(cells, work, me, at.STATUS_TURN, 0)
    if work[me + at.NOW] & at.AFFLICTED:
        run_courses(cells, work, me)
    if work[me + at.NOW] & at.ON_TURN:
        befall(cells, work, me, at.TURN, 0)


@compiled
def get_ready(cells: Numbers, work: Numbers, me: int) -> tuple[int, int]:
    """All of a turn that comes before its swings. Returns those, from and up to; or 0 if it doesn't act."""
    hurried = not work[at.THIS_ROUND]
    if hurried and work[at.SURPRISED] == at.THE_PARTY + work[me + at.SIDE]:
        return 0, 0
    start_turn(cells, work, me)
    if not is_able(work, me):
        return 0, 0
    if work[me + at.NOW] & at.PRONE:
        befall(cells, work, me, at.STAND, 0)
    if work[me + at.NOW] & at.CHOOSES and does_something_else(cells, work, me):
        return 1, 1
    fighter, lost = work[me + at.FIGHTER], 0
    length = cells[fighter + at.SWINGS_END] - cells[fighter + at.SWINGS]
    length = min(length, at.SWING) if hurried else length
    if work[me + at.NOW] & at.LOSES_ATTACK and length:
        befall(cells, work, me, at.FORFEIT, 0)
        fighter, lost = work[me + at.FIGHTER], at.SWING
        length = min(length, cells[fighter + at.SWINGS_END] - cells[fighter + at.SWINGS])
    sneaks = cells[fighter + at.SNEAKS] and below(work, 100) < work[at.SNEAK]
    first = cells[fighter + (at.SNEAKS if sneaks else at.SWINGS)]
    return first + lost, first + length


@inlined
def take_turn(cells: Numbers, work: Numbers, me: int, busy: int) -> None:
    flags = work[me + at.NOW]
    if flags & busy:
        if flags & at.OUT and not flags & (at.ON_TURN | at.ON_STATUS_TURN | at.AFFLICTED):
            return
        swing, last = get_ready(cells, work, me)
        if not swing:
            return
    else:
        swing, last = cells[work[me + at.FIGHTER] + at.SWINGS], cells[work[me + at.FIGHTER] + at.SWINGS_END]
    side = 1 - work[me + at.SIDE]
    foe = choose_target(cells, work, me, side) if swing < last else 0
    work[at.RENDED] = 0
    while swing < last:
        work[at.ATTACKS] += 1
        strike(cells, work, me, foe, swing)
        swing += at.SWING
        if swing < last and work[foe + at.NOW] & at.OUT:
            if not work[at.STANDING + side]:
                break
            foe = choose_target(cells, work, me, side)
            work[at.RENDED] = at.FAR if work[at.RENDED] >= at.FAR else 0
    if work[me + at.NOW] & at.ON_ACTED:
        befall(cells, work, me, at.ACTED, 0)


@inlined
def to_everyone(cells: Numbers, work: Numbers, last: int, flag: int, deed: int) -> None:
    if work[at.ANY_FLAGS] & flag:
        for who in range(at.CREATURES, last, at.CREATURE):
            if work[who + at.NOW] & flag:
                befall(cells, work, who, deed, 0)


@compiled
def fight_it_out(cells: Numbers, work: Numbers, fight: int, first_of_day: int) -> int:
    """Returns the rounds that it took. A surprise round counts only if there is no other."""
    size, time = cells[fight + at.SIZE], 0
    take_places(cells, work, fight, first_of_day)
    roll_initiative(cells, work, fight)
    if work[at.BEATEN]:
        return 0
    if work[at.ANY_FLAGS] & at.OPENS:
        open_fight(cells, work, size)
    work[at.SURPRISED] = cells[fight + at.SURPRISE]
    for number in range(0 if work[at.SURPRISED] else 1, work[at.ROUND_LIMIT] + 1):
        work[at.THIS_ROUND], busy = number, at.BUSY if number else at.PRESENT
        tell(work, at.SAW_ROUND, 0, number, 0, 0)
        for place in range(size):
            work[at.TIME] = time + place
            if time + place >= work[at.ALARM]:
                if not work[at.BEATEN]:
                    heed_alarm(cells, work)
                if work[at.BEATEN]:
                    return max(1, number)
            take_turn(cells, work, work[at.ORDER + place], busy)
        if not work[at.BEATEN]:
            to_everyone(cells, work, work[at.LAST], at.ON_ROUND, at.ROUND)
        if work[at.BEATEN]:
            return max(1, number)
        time += at.PLACES
    return int(work[at.ROUND_LIMIT])
