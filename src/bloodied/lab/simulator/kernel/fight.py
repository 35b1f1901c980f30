"""One fight: lining up, initiative, and the turns."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.blows import land, run_courses, strike
from bloodied.lab.simulator.kernel.cells import below, bits, high, low, tell
from bloodied.lab.simulator.kernel.choices import choose_target, does_something_else, open_fight
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, copy_within, inlined, rarely
from bloodied.lab.simulator.kernel.creature import (
    adopt,
    befall,
    count_standing,
    heed_alarm,
    is_able,
    set_own,
    set_time,
    system_step,
    take_pose,
)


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
        work[who + at.MY_PLAN], work[who + at.SIDE] = plan, number >= work[at.PARTY]
        work[who + at.HOLDERS], work[who + at.SWALLOWER] = 0, 0
        work[who + at.OWN] = cells[plan + at.OWN_FLAGS] << at.OWN_SHIFT | (
            at.AFFLICTED if work[who + at.COURSES] else 0
        )
        work[who + at.OWN] |= at.TRACED if work[at.TRACING] else 0
        take_pose(cells, work, who, 0)
        work[who + at.EVER] |= work[who + at.NOW]
    tell(work, at.SAW_FIGHT, 0, fight, 0, 0)
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        befall(cells, work, who, at.BEGIN, 0)


@compiled
def copy_lists(work: Numbers, old: int, new: int) -> None:
    copy_within(work, old + at.SLOT_LIST, new + at.SLOT_LIST, 2 * work[old + at.SLOTS])
    copy_within(work, old + at.TIMER_LIST, new + at.TIMER_LIST, 2 * work[old + at.TIMERS])
    copy_within(work, old + at.COURSE_LIST, new + at.COURSE_LIST, 3 * work[old + at.COURSES])


@inlined
def copy_creatures(work: Numbers, source: int, target: int, size: int) -> None:
    for number in range(size):
        old, new = source + number * at.CREATURE, target + number * at.CREATURE
        copy_within(work, old, new, at.CREATURE_HEAD)
        if work[old + at.SLOTS] | work[old + at.TIMERS] | work[old + at.COURSES]:
            copy_lists(work, old, new)


@inlined
def take_places(cells: Numbers, work: Numbers, fight: int, first_of_day: int) -> None:
    size = cells[fight + at.SIZE]
    work[at.HEROES] = at.CREATURES
    work[at.FOES], work[at.LAST] = at.CREATURES + work[at.PARTY] * at.CREATURE, at.CREATURES + size * at.CREATURE
    work[at.TIME], work[at.GRIPS], work[at.ANY_FLAGS], work[at.RENDING] = 0, 0, 0, -1
    if first_of_day and work[at.HAS_PATTERN]:
        copy_creatures(work, work[at.PATTERN], at.CREATURES, size)
    else:
        dice = work[at.DICE]
        line_up(cells, work, fight, first_of_day)
        if first_of_day and dice == work[at.DICE]:
            copy_creatures(work, at.CREATURES, work[at.PATTERN], size)
            work[at.HAS_PATTERN] = 1
    flags = timers = 0
    for number in range(size):
        flags |= work[at.CREATURES + number * at.CREATURE + at.NOW]
        timers |= work[at.CREATURES + number * at.CREATURE + at.TIMERS]
    work[at.ANY_FLAGS], work[at.BEATEN], work[at.ALARM] = flags, at.NEITHER, 0 if timers else at.FAR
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
    work[at.LEADER], work[at.ORDER + size] = work[at.ORDER], 0
    for place in range(size):
        who = work[at.ORDER + place]
        work[who + at.NEXT], work[who + at.PLACE] = work[at.ORDER + place + 1], place


@compiled
def status_turn(cells: Numbers, work: Numbers, me: int) -> None:
    """Ongoing damage comes first, then saves that end effects, and then poison."""
    if work[me + at.NOW] & at.ON_STATUS_TURN:
        ticks = cells[work[me + at.POSE] + at.TICKS]
        if ticks:
            land(cells, work, me, me, ticks, 0, work[me + at.HURT_BLAME])
        befall(cells, work, me, at.STATUS_TURN, 0)
        struggles = cells[work[me + at.POSE] + at.STRUGGLES]
        if struggles:
            land(cells, work, me, me, struggles, 0, 0)
    if work[me + at.NOW] & at.AFFLICTED:
        run_courses(cells, work, me)


@inlined
def start_turn(cells: Numbers, work: Numbers, me: int) -> None:
    if work[me + at.NOW] & (at.ON_STATUS_TURN | at.AFFLICTED):
        alerted = cells[work[me + at.POSE] + at.ALERTED]
        if rarely(not alerted or work[me + at.NOW] & at.AFFLICTED):
            status_turn(cells, work, me)
        else:
            work[me + at.STATUS] = cells[alerted + at.POSE_STATUS]
            adopt(cells, work, me, alerted)
    if work[me + at.NOW] & at.ON_TURN:
        system_step(cells, work, me, at.TURN, at.TURN_CELL)


@inlined
def get_ready(cells: Numbers, work: Numbers, me: int) -> tuple[int, int, int]:
    """What it does in place of its swings, or before them. Returns their list, and from and up to where in it."""
    hurried = work[me + at.NOW] & at.HURRIED
    if work[me + at.NOW] & at.PRONE:
        befall(cells, work, me, at.STAND, 0)
    if work[me + at.NOW] & (at.CHOOSES | at.WINDED) and does_something_else(cells, work, me):
        return 0, 0, 0
    fighter, lost = work[me + at.FIGHTER], 0
    length = cells[fighter + at.SWINGS_END] - cells[fighter + at.SWINGS]
    length = min(length, at.SWING) if hurried else length
    if work[me + at.NOW] & at.LOSES_ATTACK and length:
        befall(cells, work, me, at.FORFEIT, 0)
        fighter, lost = work[me + at.FIGHTER], at.SWING
        length = min(length, cells[fighter + at.SWINGS_END] - cells[fighter + at.SWINGS])
    sneaks = cells[fighter + at.SNEAKS] and below(work, 100) < work[at.SNEAK]
    return at.SNEAKS if sneaks else at.SWINGS, lost, length


@inlined
def attack(cells: Numbers, work: Numbers, me: int, side: int, swings: int, swing: int, last: int) -> None:
    """A grab changes its stance, and so the swings that are left."""
    while swing < last and work[at.STANDING + side]:
        foe = choose_target(cells, work, me, side)
        while True:
            work[at.ATTACKS] += 1
            strike(cells, work, me, foe, cells[work[me + at.FIGHTER] + swings] + swing)
            swing += at.SWING
            if (swing >= last) | (work[foe + at.NOW] & at.OUT != 0):
                break


@compiled
def act(cells: Numbers, work: Numbers, me: int) -> None:
    swings, swing, last = get_ready(cells, work, me)
    attack(cells, work, me, work[me + at.SIDE] ^ 1, swings, swing, last)
    if work[me + at.NOW] & at.ON_ACTED:
        befall(cells, work, me, at.ACTED, 0)


@compiled
def betray(cells: Numbers, work: Numbers, me: int) -> None:
    """Of those who are out, only a turncoat has swings. It makes them at its own side."""
    last = cells[work[me + at.FIGHTER] + at.SWINGS_END] - cells[work[me + at.FIGHTER] + at.SWINGS]
    if last and not work[me + at.NOW] & at.UNABLE:
        attack(cells, work, me, work[me + at.SIDE], at.SWINGS, 0, at.SWING if work[me + at.NOW] & at.HURRIED else last)
        befall(cells, work, me, at.ACTED, 0)


@inlined
def take_turn(cells: Numbers, work: Numbers, me: int, link: int) -> int:
    """`link` is where the order leads to it from. Returns where it leads to the next from."""
    if rarely(work[me + at.NOW] & at.BUSY):
        if work[me + at.NOW] & at.DEAD:
            work[link] = work[me + at.NEXT]
            return link
        set_time(work, me)
        if rarely(work[me + at.NOW] & at.HURRIED) and work[at.SURPRISED] == at.THE_PARTY + work[me + at.SIDE]:
            return me + at.NEXT
        start_turn(cells, work, me)
        if not is_able(work, me):
            if rarely(work[me + at.NOW] & at.MARKED):
                betray(cells, work, me)
            return me + at.NEXT
        if work[me + at.NOW] & at.FUSSY:
            act(cells, work, me)
            return me + at.NEXT
    hero, foe = work[at.FIRST_STANDING], work[at.FIRST_STANDING + 1]
    work[at.ATTACKS] += 1
    strike(cells, work, me, hero + (foe - hero) * (me < work[at.FOES]), cells[work[me + at.FIGHTER] + at.SWINGS])
    return me + at.NEXT


@compiled
def hurry(work: Numbers, hurried: int) -> None:
    for who in range(at.CREATURES, work[at.LAST], at.CREATURE):
        set_own(work, who, at.HURRIED, hurried)


@compiled
def end_round(cells: Numbers, work: Numbers, last: int) -> None:
    who, flags = at.CREATURES, 0
    while who < last:
        if work[who + at.NOW] & at.ON_ROUND:
            system_step(cells, work, who, at.ROUND, at.ROUND_CELL)
        who, flags = who + at.CREATURE, flags | work[who + at.NOW]
    work[at.ANY_FLAGS] &= flags | ~at.ON_ROUND


@compiled
def play_rounds(cells: Numbers, work: Numbers) -> int:
    """Returns the rounds that it took. A surprise round counts only if there is no other."""
    number, time = 0 if work[at.SURPRISED] else 1, 0
    while number <= work[at.ROUND_LIMIT]:
        if rarely(work[at.SURPRISED]) and number < 2:
            hurry(work, number == 0)
        tell(work, at.SAW_ROUND, 0, number, 0, 0)
        link, work[at.TIME] = at.LEADER, time
        while work[link]:
            me = work[link]
            if rarely(work[at.ALARM] < time + at.PLACES):
                set_time(work, me)
                if not work[at.BEATEN] and work[at.TIME] >= work[at.ALARM]:
                    heed_alarm(cells, work)
                if work[at.BEATEN]:
                    return max(1, number)
            link = take_turn(cells, work, me, link)
        if rarely(work[at.ANY_FLAGS] & at.ON_ROUND) and not work[at.BEATEN]:
            end_round(cells, work, work[at.LAST])
        if work[at.BEATEN]:
            return max(1, number)
        number, time = number + 1, time + at.PLACES
    return int(work[at.ROUND_LIMIT])


@compiled
def fight_it_out(cells: Numbers, work: Numbers, fight: int, first_of_day: int) -> int:
    take_places(cells, work, fight, first_of_day)
    roll_initiative(cells, work, fight)
    if work[at.BEATEN]:
        return 0
    if work[at.ANY_FLAGS] & at.OPENS:
        open_fight(cells, work, cells[fight + at.SIZE])
    work[at.SURPRISED] = cells[fight + at.SURPRISE]
    return play_rounds(cells, work)
