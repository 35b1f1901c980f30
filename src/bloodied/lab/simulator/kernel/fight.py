"""One fight, and what follows it before the next."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import Numbers, below, bits, compiled, count_standing, happen, inlined, trace
from bloodied.lab.simulator.kernel.turn import aid_someone, cure_someone, peril, side_of, take_turn

AFTERMATH_ROUNDS = 100_000


@inlined
def refresh_casts(cells: Numbers, work: Numbers, who: int) -> None:
    slots = cells[work[who + at.MY_PLAN] + at.SLOTS]
    for slot in range(cells[slots]):
        work[who + at.CASTS + slot] = cells[slots + 1 + slot]


@inlined
def line_up(cells: Numbers, work: Numbers, fight: int, first_of_day: bool) -> None:
    size, party = cells[fight + at.SIZE], cells[at.PARTY]
    work[at.FOES], work[at.LAST] = at.CREATURES + party * at.CREATURE, at.CREATURES + size * at.CREATURE
    any_flags = 0
    for number in range(size):
        who, plan = at.CREATURES + number * at.CREATURE, cells[fight + at.PLANS + number]
        work[who + at.MY_PLAN], work[who + at.SIDE] = plan, number >= party
        if first_of_day or number >= party:
            work[who + at.STATE], work[who + at.EVER] = cells[plan + at.START], 0
            refresh_casts(cells, work, who)
        flags = cells[work[who + at.STATE] + at.FLAGS]
        work[who + at.NOW] = flags
        work[who + at.EVER] |= flags
        any_flags |= flags
    work[at.ANY_FLAGS], work[at.HALT] = any_flags, 0
    count_standing(work, 0)
    count_standing(work, 1)


@inlined
def roll_initiative(cells: Numbers, work: Numbers, fight: int) -> None:
    size, first = cells[fight + at.SIZE], cells[fight + at.FIRST]
    for number in range(size):
        if first == at.BY_INITIATIVE:
            random = bits(work)
            count = below(random, 20) + cells[work[at.CREATURES + number * at.CREATURE + at.STATE] + at.INITIATIVE]
            key = count << 31 | random & 0x7FFFFFFF  # the spare bits break ties fairly
        else:
            key = int(first == at.FOES_FIRST and number >= cells[at.PARTY])
        work[at.KEYS + number] = key * 256 - number
    # Counting those ahead has no branch to mispredict, so it beats a sort at these sizes.
    for number in range(size):
        ahead = 0
        for other in range(size):
            ahead += work[at.KEYS + other] > work[at.KEYS + number]
        work[at.ORDER + ahead] = at.CREATURES + number * at.CREATURE


@inlined
def to_everyone(cells: Numbers, work: Numbers, last: int, flag: int, event: int) -> None:
    if work[at.ANY_FLAGS] & flag:
        for who in range(at.CREATURES, last, at.CREATURE):
            if work[who + at.NOW] & flag:
                happen(cells, work, who, event, who)


@compiled
def keep_bookmark(work: Numbers, bookmark: Numbers, size: int, number: int) -> None:
    work[at.BOOKMARK], work[at.THIS_ROUND] = at.HAS_BOOKMARK, number
    for field in range(at.ORDER + size):
        bookmark[field] = work[field]
    for field in range(size * at.CREATURE):
        bookmark[at.ORDER + size + field] = work[at.CREATURES + field]


@compiled
def open_bookmark(work: Numbers, bookmark: Numbers, size: int) -> int:
    for field in range(at.ORDER + size):
        work[field] = bookmark[field]
    for field in range(size * at.CREATURE):
        work[at.CREATURES + field] = bookmark[at.ORDER + size + field]
    return int(work[at.THIS_ROUND])


@inlined
def fight_it_out(cells: Numbers, work: Numbers, bookmark: Numbers, fight: int, first_of_day: bool) -> int:
    """Returns the rounds that it took."""
    size, limit, first = cells[fight + at.SIZE], cells[at.ROUND_LIMIT], 1
    if work[at.BOOKMARK] == at.HAS_BOOKMARK:
        first = open_bookmark(work, bookmark, size)
    else:
        line_up(cells, work, fight, first_of_day)
        to_everyone(cells, work, work[at.LAST], at.ON_BEGIN, at.BEGIN)
        if work[at.HALT]:
            return 0
        roll_initiative(cells, work, fight)
    for number in range(first, limit + 1):
        if work[at.BOOKMARK] and number > first:
            keep_bookmark(work, bookmark, size, number)
        trace(work, at.SAW_ROUND, 0, 0, 0, number)
        for place in range(size):
            take_turn(cells, work, work[at.ORDER + place])
            if work[at.HALT]:
                return number
        to_everyone(cells, work, work[at.LAST], at.ON_ROUND, at.ROUND)
        if work[at.HALT]:
            return number
    return int(limit)


@inlined
def party_flags(work: Numbers) -> int:
    flags = 0
    for who in side_of(work, 0):
        flags |= work[who + at.NOW]
    return flags


@inlined
def can_help(work: Numbers, who: int) -> bool:
    return bool(work[who + at.NOW] & (at.OUT | at.ABLE) == at.ABLE)


@inlined
def has_cures(cells: Numbers, work: Numbers, who: int) -> bool:
    return can_help(work, who) and cells[cells[work[who + at.MY_PLAN] + at.CURES]] > 0


@inlined
def tend_the_fallen(cells: Numbers, work: Numbers, won: bool) -> None:
    """Round by round until nobody is in danger. Only a party that has won can help its own."""
    for _ in range(AFTERMATH_ROUNDS):
        flags = party_flags(work)
        if work[at.LACK_RECORD] or not flags & (at.DANGER | at.TIMED):
            return
        for who in side_of(work, 0):
            if won and flags & at.DANGER and can_help(work, who):
                cured = has_cures(cells, work, who) and cure_someone(cells, work, who, 10_000, at.CURE_NOW)
                if not cured and cells[at.FIRST_AID] != at.NEVER:
                    aid_someone(cells, work, who)
        to_everyone(cells, work, work[at.FOES], at.ON_TURN, at.TURN)
        to_everyone(cells, work, work[at.FOES], at.ON_ROUND, at.ROUND)


@compiled
def recuperate(cells: Numbers, work: Numbers, fight: int) -> None:
    least = cells[at.HEAL_BETWEEN_AT]
    for who in side_of(work, 0):
        while has_cures(cells, work, who) and not work[at.LACK_RECORD]:
            if not cure_someone(cells, work, who, least, at.CURE_LATER):
                break
    if not cells[fight + at.GAP]:
        return
    for who in side_of(work, 0):
        happen(cells, work, who, cells[fight + at.GAP], who)
        if cells[fight + at.RESTFUL] and peril(cells, work, who) >= least:
            happen(cells, work, who, at.WIND_AT_REST, who)
        if cells[fight + at.NEW_DAY]:
            refresh_casts(cells, work, who)


@inlined
def play_fight(cells: Numbers, work: Numbers, bookmark: Numbers, fight: int, first_of_day: bool) -> tuple[int, int]:
    """Returns its outcome and its rounds."""
    rounds = fight_it_out(cells, work, bookmark, fight, first_of_day)
    outcome = at.LOST_FIGHT if work[at.HALT] == 1 else at.WON_FIGHT if work[at.HALT] else at.DRAWN_FIGHT
    if work[at.LACK_RECORD]:
        return outcome, rounds
    trace(work, at.SAW_OUTCOME, 0, 0, rounds, outcome)
    to_everyone(cells, work, work[at.FOES], at.ON_END, at.END)
    if outcome == at.LOST_FIGHT and cells[at.FINISH] and work[at.STANDING + 1]:
        for who in side_of(work, 0):
            work[who + at.NOW] = at.OUT | at.DEAD
    tend_the_fallen(cells, work, outcome == at.WON_FIGHT)
    if outcome == at.WON_FIGHT:
        recuperate(cells, work, fight)
    return outcome, rounds
