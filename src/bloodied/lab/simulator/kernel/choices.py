"""The tactics: whom to aim at, and whom to help. Every tie is broken by the dice, never by a list's order."""

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.blows import deliver, strike, within_limit
from bloodied.lab.simulator.kernel.cells import below, bits, draw, high, listed, look_up, roll, tell
from bloodied.lab.simulator.kernel.compiling import Numbers, compiled, inlined
from bloodied.lab.simulator.kernel.creature import befall, blame_of, course_of, is_able, peril, side_of


@inlined
def by_lot(work: Numbers, worth: int) -> int:
    """A worth that is above 0, and seldom another's equal."""
    return (worth + 1) << 15 | high(bits(work)) >> 17


@inlined
def pick(cells: Numbers, work: Numbers, me: int, first: int, count: int) -> int:
    """The place in a list of foes of the one that it goes for."""
    targeting = work[at.TARGETING]
    if targeting == at.FOCUS or count == 1:
        return first
    if targeting == at.RANDOM or (targeting == at.FRONT and not work[me + at.NOW] & at.TEAMWORK):
        return first + below(work, count)
    best = 0
    for place in range(first, first + count):
        worth = by_lot(work, peril(cells, work, work[place]))
        best = max(best, worth << 16 | place)
    return best & 0xFFFF


@inlined
def choose_target(cells: Numbers, work: Numbers, me: int, side: int) -> int:
    first = at.STANDING_LIST + side * at.SIDE_ROOM
    count = work[at.STANDING + side]
    screened = work[at.TARGETING] == at.FRONT and work[me + at.NOW] & at.MELEE and 0 < work[at.FRONTING + side] < count
    if screened and below(work, 100) < work[at.FRONT_LINE]:
        first, count = at.FRONT_LIST + side * at.SIDE_ROOM, work[at.FRONTING + side]
    return int(work[pick(cells, work, me, first, count)])


@inlined
def is_ready(cells: Numbers, work: Numbers, me: int, power: int) -> bool:
    slot = me + at.SLOT_LIST + 2 * cells[power + at.SLOT]
    return bool(work[slot + at.USES] > 0 and work[slot + at.READY] <= work[at.TIME])


@compiled
def use_power(cells: Numbers, work: Numbers, me: int, power: int, count: int) -> None:
    """On the first `count` of the picks."""
    slot, traits = me + at.SLOT_LIST + 2 * cells[power + at.SLOT], cells[power + at.TRAITS]
    shared = draw(cells, work, cells[power + at.ROLLS]) if cells[power + at.ROLLS] else 0
    tell(work, at.SAW_POWER, me, power, shared, count)
    move = look_up(cells, work, work[me + at.FIGHTER], power)
    blame = blame_of(cells, work, me, cells[power + at.POWER_CAUSE]) if traits & at.HOSTILE else 0
    for place in range(at.PICKS, at.PICKS + count):
        deliver(cells, work, me, work[place], move, shared, at.WOUND_DC_BIAS, blame)
    if traits & at.LIMITED:
        work[slot + at.USES] -= 1
        work[at.HEALS_USED if traits & at.CARE else at.POWERS_USED] += 1 - work[me + at.SIDE]
    if traits & at.ONCE:
        work[slot + at.READY] = at.FAR
    elif cells[power + at.RECHARGE]:
        work[slot + at.READY] = work[at.TIME] + draw(cells, work, cells[power + at.RECHARGE]) * at.PLACES


@compiled
def harm_foes(cells: Numbers, work: Numbers, me: int, power: int) -> bool:
    """Use a power on the chosen foe and others by chance, passing over those that it can do nothing to."""
    side, count = 1 - work[me + at.SIDE], 0
    move = look_up(cells, work, work[me + at.FIGHTER], power)
    for place in range(work[at.STANDING + side]):
        foe = work[at.STANDING_LIST + side * at.SIDE_ROOM + place]
        wasted = cells[power + at.TRAITS] & at.DISABLES and work[foe + at.NOW] & at.UNABLE
        if not wasted and within_limit(cells, work, foe, cells[power + at.LIMIT]):
            work[at.PICKS + count] = foe
            count += look_up(cells, work, work[foe + at.FIGHTER], move) != at.NOTHING
    if not count:
        return False
    caught = min(count, cells[power + at.TARGETS])
    for place in range(at.PICKS, at.PICKS + (caught if caught < count and work[at.TARGETING] != at.FOCUS else 0)):
        left = at.PICKS + count - place
        other = pick(cells, work, me, place, left) if place == at.PICKS else place + below(work, left)
        work[place], work[other] = work[other], work[place]
    use_power(cells, work, me, power, caught)
    return True


@compiled
def helps(cells: Numbers, work: Numbers, ally: int, power: int, timing: int) -> bool:
    question = cells[power + timing]
    if work[ally + at.NOW] & at.DEAD:
        return False
    if cells[power + at.TRAITS] & at.HEALING:
        return not work[ally + at.NOW] & at.INERT and look_up(cells, work, work[ally + at.BODY], question) == at.YES
    if course_of(cells, work, ally, cells[power + at.POWER_CURES]):
        return True
    if cells[power + at.TRAITS] & at.RESTORES and look_up(cells, work, work[ally + at.BODY], question) == at.YES:
        return True
    return look_up(cells, work, work[ally + at.STATUS], question) == at.YES


@compiled
def help_allies(cells: Numbers, work: Numbers, me: int, powers: int, timing: int, least: int, need: int) -> bool:
    """Use the first of these powers that helps the ally who has most need of one.

    An ally must be in `least` peril, and have any flags in `need`. Buffs go to the mightiest.
    """
    chosen = patient = best = 0
    for ally in side_of(work, work[me + at.SIDE]):
        if peril(cells, work, ally) < least or work[ally + at.NOW] & need != need:
            continue
        for place in listed(cells, powers):
            power = cells[place]
            traits = cells[power + at.TRAITS]
            if (traits & at.BUFF and work[ally + at.NOW] & at.OUT) or (traits & at.SELF and ally != me):
                continue
            if is_ready(cells, work, me, power) and helps(cells, work, ally, power, timing):
                might = cells[work[ally + at.MY_PLAN] + at.MIGHT]
                worth = by_lot(work, might if traits & at.BUFF else peril(cells, work, ally))
                if worth > best:
                    chosen, patient, best = power, ally, worth
                break
    if not chosen:
        return False
    work[at.PICKS], count = patient, 1
    if cells[chosen + at.TARGETS] > 1 and not cells[chosen + at.TRAITS] & at.SELF:
        for ally in side_of(work, work[me + at.SIDE]):
            if ally != patient and helps(cells, work, ally, chosen, at.HELPS_LATER):
                other = at.PICKS + 1 + below(work, count)
                work[at.PICKS + count], work[other], count = work[other], ally, count + 1
    use_power(cells, work, me, chosen, min(count, cells[chosen + at.TARGETS]))
    return True


@compiled
def aid_someone(cells: Numbers, work: Numbers, me: int) -> bool:
    """Try first aid on the ally in most danger."""
    patient = best = 0
    for ally in side_of(work, work[me + at.SIDE]):
        flags = work[ally + at.NOW]
        failing = (
            flags & at.DANGER and ally != me and look_up(cells, work, work[ally + at.BODY], at.AID_HELPS) == at.YES
        )
        if failing or flags & at.BLEEDING:
            worth = by_lot(work, peril(cells, work, ally))
            patient, best = (ally, worth) if worth > best else (patient, best)
    if not patient:
        return False
    tell(work, at.SAW_AID, me, patient, 0, 0)
    if roll(cells, work, me, work[me + at.FIGHTER], at.AID_CHECK) == at.YES:
        befall(cells, work, patient, at.AID, 0)
    return True


@inlined
def finish_someone(cells: Numbers, work: Numbers, me: int) -> bool:
    victim = best = 0
    for fallen in side_of(work, 0):
        if work[fallen + at.NOW] & (at.OUT | at.INERT) == at.OUT:
            worth = by_lot(work, 0)
            victim, best = (fallen, worth) if worth > best else (victim, best)
    if victim:
        strike(cells, work, me, victim, cells[work[me + at.FIGHTER] + at.COUP])
    return bool(victim)


@compiled
def does_something_else(cells: Numbers, work: Numbers, me: int) -> bool:
    """What comes before a plain attack, in order of preference."""
    plan, flags = work[me + at.MY_PLAN], work[me + at.NOW]
    heals, remedies, buffs = cells[plan + at.HEALS_NOW], cells[plan + at.REMEDIES], cells[plan + at.BUFFS]
    if cells[heals] and help_allies(cells, work, me, heals, at.HELPS_NOW, work[at.HEAL_AT], 0):
        return True
    if cells[remedies] and help_allies(cells, work, me, remedies, at.HELPS_NOW, 0, at.UNABLE):
        return True
    if work[at.FIRST_AID] == at.DURING and not work[me + at.SIDE] and aid_someone(cells, work, me):
        return True
    if flags & at.WINDED:
        befall(cells, work, me, at.WIND, 0)
        return True
    if work[at.FINISH] and work[me + at.SIDE] and cells[work[me + at.FIGHTER] + at.COUP]:  # noqa: SIM102
        if not flags & (at.LOSES_ATTACK | at.HURRIED) and finish_someone(cells, work, me):
            return True
    if cells[buffs] and work[at.TIME] < at.PLACES and help_allies(cells, work, me, buffs, at.HELPS_NOW, 0, 0):
        return True
    for place in listed(cells, cells[plan + at.POWERS]):
        if is_ready(cells, work, me, cells[place]) and harm_foes(cells, work, me, cells[place]):
            return True
    return False


@compiled
def open_fight(cells: Numbers, work: Numbers, size: int) -> None:
    """Buffs that were cast beforehand, and then auras, which every foe meets once."""
    for place in range(size):
        me = work[at.ORDER + place]
        buffs = cells[work[me + at.MY_PLAN] + at.BEFOREHAND]
        for item in range(buffs + 1, buffs + 1 + 2 * cells[buffs], 2):  # each is a list of one
            if is_able(work, me):
                help_allies(cells, work, me, item, at.HELPS_NOW, 0, 0)
    for place in range(size):
        me = work[at.ORDER + place]
        for item in listed(cells, cells[work[me + at.MY_PLAN] + at.AURAS]):
            if not work[me + at.NOW] & at.OUT and is_ready(cells, work, me, cells[item]):
                harm_foes(cells, work, me, cells[item])
