"""One creature's turn: the tactics."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.cells import (
    Numbers,
    below,
    bits,
    compiled,
    draw,
    event_cell,
    happen,
    in_row,
    inlined,
    strike,
    trace,
)


@inlined
def side_of(work: Numbers, side: int) -> range:
    return range(work[at.FOES] if side else at.CREATURES, work[at.LAST] if side else work[at.FOES], at.CREATURE)


@inlined
def peril(cells: Numbers, work: Numbers, who: int) -> int:
    return int(cells[work[who + at.STATE] + at.PERIL])


@inlined
def moves(cells: Numbers, work: Numbers, who: int) -> int:
    return int(cells[work[who + at.STATE] + at.MOVES])


@compiled
def search_target(cells: Numbers, work: Numbers, side: int) -> int:
    best = work[at.FRONT + side]
    skip = below(bits(work), work[at.STANDING + side]) if cells[at.TARGETING] == at.RANDOM else -1
    for foe in side_of(work, side):
        if work[foe + at.NOW] & at.OUT:
            continue
        if skip == 0:
            return foe
        skip -= 1
        if peril(cells, work, foe) > peril(cells, work, best):
            best = foe
    return int(best)


@inlined
def choose_target(cells: Numbers, work: Numbers, side: int) -> int:
    return int(work[at.FRONT + side]) if cells[at.TARGETING] == at.FOCUS else search_target(cells, work, side)


@compiled
def cure_someone(cells: Numbers, work: Numbers, me: int, least: int, timing: int) -> bool:
    """Cure the ally in most peril whom a cure would help: with the best left in a fight, else the least."""
    cures = cells[work[me + at.MY_PLAN] + at.CURES]
    patient = chosen = 0
    for ally in side_of(work, work[me + at.SIDE]):
        worst = peril(cells, work, patient) + 1 if patient else least
        if work[ally + at.NOW] & at.DEAD or peril(cells, work, ally) < worst:
            continue
        for number in range(cells[cures]):
            cure = cures + 1 + at.ITEM * (cells[cures] - 1 - number if timing == at.CURE_NOW else number)
            if work[me + at.CASTS + cells[cure + at.CURE_SLOT]]:
                if event_cell(cells, work, ally, cells[cure + timing]) != at.USELESS:
                    patient, chosen = ally, cure
                break
    if not patient:
        return False
    work[me + at.CASTS + cells[chosen + at.CURE_SLOT]] -= 1
    work[at.CURES_CAST] += 1 - work[me + at.SIDE]
    return happen(cells, work, patient, cells[chosen + timing], me)


@compiled
def aid_someone(cells: Numbers, work: Numbers, me: int) -> bool:
    """Try first aid on the ally in most danger."""
    patient = 0
    for ally in side_of(work, work[me + at.SIDE]):
        worse = not patient or peril(cells, work, ally) > peril(cells, work, patient)
        if (
            worse
            and ally != me
            and work[ally + at.NOW] & at.DANGER
            and event_cell(cells, work, ally, at.AID) != at.USELESS
        ):
            patient = ally
    if not patient:
        return False
    result = in_row(cells, work, cells[work[me + at.STATE] + at.STANCE], moves(cells, work, me) + at.AID_MOVE)
    trace(work, at.SAW_AID, me, patient, 0, result)
    if result > at.MISS:
        happen(cells, work, patient, at.AID, me)
    return True


@compiled
def finish_someone(cells: Numbers, work: Numbers, me: int) -> bool:
    for fallen in side_of(work, 0):
        if work[fallen + at.NOW] & (at.OUT | at.DEAD) == at.OUT:
            strike(cells, work, me, fallen, moves(cells, work, me) + at.COUP_MOVE)
            return True
    return False


@compiled
def cast_spell(cells: Numbers, work: Numbers, me: int) -> bool:
    """The strongest spell left, on the chosen foe and those listed after it."""
    spells, side = cells[work[me + at.MY_PLAN] + at.SPELLS], 1 - work[me + at.SIDE]
    for spell in range(spells + 1, spells + 1 + at.ITEM * cells[spells], at.ITEM):
        if not work[me + at.CASTS + cells[spell + at.SPELL_SLOT]]:
            continue
        work[me + at.CASTS + cells[spell + at.SPELL_SLOT]] -= 1
        move, foe = draw(cells, work, cells[spell + at.SPELL_TOTALS]), choose_target(cells, work, side)
        trace(work, at.SAW_SPELL, me, foe, move, 0)
        foes = side_of(work, side)
        left = min(cells[spell + at.SPELL_TARGETS], work[at.STANDING + side])
        while left:
            if not work[foe + at.NOW] & at.OUT:
                strike(cells, work, me, foe, move)
                left -= 1
            foe = foe + at.CREATURE if foe + at.CREATURE < foes.stop else foes.start
        return True
    return False


@compiled
def does_something_else(cells: Numbers, work: Numbers, me: int) -> bool:
    """What comes before a plain attack, in order of preference."""
    plan, flags = work[me + at.MY_PLAN], work[me + at.NOW]
    if cells[cells[plan + at.CURES]] and cure_someone(cells, work, me, cells[at.HEAL_AT], at.CURE_NOW):
        return True
    if cells[at.FIRST_AID] == at.DURING and not work[me + at.SIDE] and aid_someone(cells, work, me):
        return True
    if peril(cells, work, me) >= cells[at.WIND_AT] and happen(cells, work, me, at.WIND, me):
        return True
    armed = cells[cells[plan + at.SWINGS]] and flags & (at.FULL | at.LOSES_ATTACK) == at.FULL
    if cells[at.FINISH] and work[me + at.SIDE] and armed and finish_someone(cells, work, me):
        return True
    return cast_spell(cells, work, me)


@inlined
def attack(cells: Numbers, work: Numbers, me: int) -> None:
    plan, flags, side = work[me + at.MY_PLAN], work[me + at.NOW], 1 - work[me + at.SIDE]
    swings = cells[plan + at.SWINGS]
    if cells[plan + at.SNEAKS] and below(bits(work), 100) < cells[at.SNEAK]:
        swings = cells[plan + at.SNEAKS]
    last = swings + (cells[swings] if flags & at.FULL else min(1, cells[swings]))
    if flags & at.LOSES_ATTACK and last > swings:
        happen(cells, work, me, at.FORFEIT, me)
        swings += 1
    foe = choose_target(cells, work, side)
    while swings < last:
        swings += 1
        work[at.ATTACKS] += 1
        strike(cells, work, me, foe, moves(cells, work, me) + cells[swings])
        if swings < last and work[foe + at.NOW] & at.OUT:
            if not work[at.STANDING + side]:
                return
            foe = choose_target(cells, work, side)


@inlined
def take_turn(cells: Numbers, work: Numbers, me: int) -> None:
    if work[me + at.NOW] & at.ON_TURN:
        happen(cells, work, me, at.TURN, me)
    if work[me + at.NOW] & (at.OUT | at.ABLE) != at.ABLE:
        return
    if not (cells[work[me + at.MY_PLAN] + at.CHOOSES] and does_something_else(cells, work, me)):
        attack(cells, work, me)
    if work[me + at.NOW] & at.ON_ACTED:
        happen(cells, work, me, at.ACTED, me)
