"""What one creature does to another: swings, their riders, abilities, and the poisons that they leave."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import FAR, FORTITUDE_BIAS, MAX_OUTCOMES, NOTHING, TURNS, WOUND_DC_BIAS, YES
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.costs import can_pay, spend
from bloodied.lab.simulator.kernel.creature import befall, drop_illness, is_able, suffer, take_hold
from bloodied.lab.simulator.kernel.dice import (
    append,
    ask_body,
    draw,
    index_of,
    look_up,
    note,
    roll,
    sample,
    search,
    tell,
)
from bloodied.lab.simulator.kernel.upkeep import jolt, settle
from bloodied.lab.simulator.state import Run, Token
from bloodied.lab.simulator.tables.bodies import BodyState
from bloodied.lab.simulator.tables.events import Event
from bloodied.lab.simulator.tables.landings import Landing
from bloodied.lab.simulator.tables.moves import Illness, IllnessSave, Power, Rider
from bloodied.lab.simulator.tables.profiles import Stroke


@inlined
def within_limit(run: Run, who: Token, limit: int) -> bool:
    return not limit or ask_body(run, who.body, limit) == YES


@compiled
def land(run: Run, me: Token, foe: Token, landing: Landing, shared: int, blame: int) -> None:
    """Each outcome in turn. `shared` numbers the roll that every target takes."""
    for outcome in range(len(landing.limits)):
        if foe.conditions.dead or not within_limit(run, foe, landing.limits[outcome]):
            continue
        key = 1 + outcome + (MAX_OUTCOMES * shared if outcome == landing.shared else 0)
        event: Event = roll(run, foe, landing, key)
        while event:
            change = suffer(run, foe, event, blame, True)
            if foe.focus and event.jolt:
                jolt(run, foe, event)
            if me != foe and change and change.hold:
                take_hold(run, me, foe, change.hold)
            if me != foe and event.feeds:
                befall(run, me, event.feeds, 0)
            event = event.then


@compiled
def save_against(run: Run, who: Token, number: int, exposure: int) -> bool:
    """One save against this one of its poisons and diseases. Returns whether that goes on."""
    key = 2 * FORTITUDE_BIAS * exposure + FORTITUDE_BIAS + who.conditions.profile.fortitude
    save: IllnessSave = roll(run, who, who.illnesses[number], key)
    blame = who.illness_blame[number]
    if not save.next_stage:
        drop_illness(who, number)
    else:
        who.illnesses[number] = save.next_stage
        if not save.keeps_time:
            who.save_round[number] = run.time // TURNS + save.wait
    if save.harm:
        land(run, who, who, look_up(run, who.conditions.profile, save.harm), 0, blame)
    who.was_poisoned |= save.poisons
    return bool(save.next_stage)


@inlined
def expose(run: Run, who: Token, illness: Illness, wound_dc: int, blame: int) -> None:
    number = 0
    while number < len(who.illnesses) and (illness.separate or who.illnesses[number].first_stage != illness):
        number += 1
    if number == who.illnesses.room:
        return
    if number == len(who.illnesses):
        append(who.illnesses, illness)
        append(who.save_round, 0)
        append(who.illness_blame, blame)
        run.eventful = True
    save_against(run, who, number, wound_dc)


@compiled
def make_due_saves(run: Run, who: Token) -> None:
    number = 0
    while number < len(who.illnesses) and not who.conditions.inert:
        if who.save_round[number] > run.time // TURNS or save_against(run, who, number, 0):
            number += 1


@inlined
def come_down(run: Run, me: Token, foe: Token, landing: Landing, shared: int, wound_dc: int, blame: int) -> bool:
    if landing == NOTHING:
        return False
    if landing.if_resisted and foe.uses[foe.playbook.resistances] > 0 and is_able(foe):
        note(run, foe, codes.RESISTS, 0)
        foe.uses[foe.playbook.resistances] -= 1
        landing = landing.if_resisted
    if landing.illness:
        expose(run, foe, landing.illness, wound_dc, blame)
    else:
        land(run, me, foe, landing, shared, blame)
    return not landing.saved


@inlined
def deliver(run: Run, me: Token, foe: Token, move: int, shared: int, wound_dc: int, blame: int) -> bool:
    """Returns whether it got past the attack roll, the check, the resistance and the save."""
    return come_down(run, me, foe, roll(run, foe, foe.conditions.profile, move), shared, wound_dc, blame)


@inlined
def end_marks(run: Run, me: Token, foe: Token) -> None:
    """Whatever lasts for one attack roll."""
    if foe.conditions.ends_on_attacked:
        befall(run, foe, run.common.was_attacked, 0)
    if me.conditions.ends_on_attack:
        befall(run, me, run.common.has_attacked, 0)


@compiled
def shoot(run: Run, me: Token, foe: Token, power: Power, blame: int) -> bool:
    """As `deliver`, for a power with attack rolls of its own."""
    reached = False
    for _ in range(power.attack_rolls):
        landing: Landing = roll(run, foe, foe.conditions.profile, look_up(run, me.conditions.profile, power))
        end_marks(run, me, foe)
        reached |= come_down(run, me, foe, landing, 0, WOUND_DC_BIAS, blame)
    return reached


@inlined
def rends(run: Run, foe: Token, rider: Rider) -> bool:
    """Count a hit towards it. It comes once a turn."""
    if run.rend_time != run.time or (run.rend_foe != foe and run.rend_hits < FAR):
        run.rend_time, run.rend_foe, run.rend_hits = run.time, foe, 0
    run.rend_hits = FAR if run.rend_hits + 1 == rider.hits else run.rend_hits + 1
    return run.rend_hits == FAR


@compiled
def follow_through(run: Run, me: Token, foe: Token, riders: Items[Rider], variant: int, before: BodyState) -> None:
    """A hit's riders. `before` is the foe's body before it."""
    wounded, grabbed, again = foe.body, False, foe.grabbed_at == run.time
    in_its_mouth = index_of(foe.holders, me) < len(foe.holders) and not foe.conditions.swallowed
    rent = False
    for rider in riders:
        sort, move, wound_dc = rider.sort, rider.moves[variant], WOUND_DC_BIAS
        if foe.conditions.inert and rider.drinks:
            befall(run, me, look_up(run, rider.drinks, 1 + run.dealt), 0)
        if foe.conditions.inert or not move or (sort == codes.RENDS and not rends(run, foe, rider)):
            continue
        rent |= sort == codes.RENDS
        if sort == codes.FOLLOWS and not rent:
            continue
        due = grabbed and not (again and rider.first_grab)
        if (sort == codes.WITH_GRAB and not due) or (sort == codes.SWALLOWS and not (due and in_its_mouth)):
            continue
        if sort == codes.SPURS:
            befall(run, me, move, 0)  # type: ignore[arg-type]
            continue
        if sort == codes.POISONS_WOUND:
            wound_dc = ask_body(run, before, wounded)
        elif sort == codes.TRIPS or sort == codes.GRABS:
            move = look_up(run, me.conditions.profile, move)
        elif sort == codes.WITHERS:
            move = look_up(run, rider.by_damage, 1 + run.dealt)
        if within_limit(run, foe, rider.limit):
            reached = deliver(run, me, foe, move, 0, wound_dc, me.playbook.first_cause + rider.cause)
            if sort == codes.GRABS and reached:
                grabbed, foe.grabbed_at = True, run.time


@compiled
def follow_up(run: Run, me: Token, foe: Token, swing: Stroke, variant: int, before: BodyState) -> None:
    """A hit's riders, and then any more arrows with theirs."""
    follow_through(run, me, foe, swing.riders, variant, before)
    for _ in range(swing.later_arrows):
        if not foe.conditions.inert:
            landing: Landing = look_up(run, foe.conditions.profile, swing.later_arrow)
            before, event = foe.body, roll(run, foe, landing, 1)
            suffer(run, foe, event, me.playbook.first_cause + swing.cause, True)
            follow_through(run, me, foe, swing.riders, 2 * (not event.hurts), before)


@compiled
def meet_reprisals(run: Run, me: Token, foe: Token, swing: Stroke) -> None:
    reached = False
    for reprisal in foe.conditions.profile.reprisals:
        follows = reprisal.sort == codes.FOLLOWS
        move = reprisal.moves[0] if follows else look_up(run, reprisal.by_damage, swing)
        lands = move != NOTHING and not me.conditions.inert and (reached or not follows)
        lands = lands and deliver(run, foe, me, move, 0, WOUND_DC_BIAS, foe.playbook.first_cause + reprisal.cause)
        reached = reached if follows else lands


@compiled
def parries(run: Run, me: Token, swing: Stroke) -> bool:
    """It puts up its guard only against a hit that this turns into a miss."""
    guard, profile = me.playbook.guard, me.conditions.profile
    if not me.conditions.reacts or not can_pay(run, me, guard, False):
        return False
    if draw(run, look_up(run, look_up(run, profile, guard.parries), swing)) != YES:
        return False
    note(run, me, codes.PARRIES, guard)
    deliver(run, me, me, look_up(run, profile, guard), 0, WOUND_DC_BIAS, 0)
    spend(run, me, guard)
    return True


@inlined
def gets_through(run: Run, me: Token, foe: Token, swing: Stroke, landing: Landing) -> bool:
    """What comes between the attack roll and the damage, where turns are elaborate."""
    parried = foe.playbook.guard != 0 and landing.grade == codes.HIT and parries(run, foe, swing)
    end_marks(run, me, foe)
    me.taken |= codes.SNEAKED * (landing.sneaks > parried)
    return not parried


@inlined
def strike(run: Run, me: Token, foe: Token, swing: Stroke, rare: bool) -> None:
    """It is `rare` if it is traced or elaborate, or the foe is touchy. Others pay for no test that hangs on that."""
    elaborate = rare and run.setup.elaborate != 0
    if elaborate and me.taken & codes.SNEAKED:
        swing = swing.plainer
    if rare:
        tell(run, codes.SAW_SWING, me, foe, 0, 0)
    if rare and foe.conditions.strikes_back:
        foe.attacker = me
        befall(run, foe, run.common.provoke, 0)
    before = foe.body
    landing: Landing = sample(run, look_up(run, foe.conditions.armour_class, swing))
    if rare:
        tell(run, codes.SAW_DRAW, me, foe.conditions.armour_class, swing, landing)
    if elaborate and not gets_through(run, me, foe, swing, landing):
        return
    event: Event = sample(run, landing.damage or search(run, landing, landing, 1))
    if rare:
        tell(run, codes.SAW_DRAW, foe, landing, 1, event)
    suffer(run, foe, event, me.playbook.first_cause + swing.cause, rare)
    if elaborate:
        run.dealt = event.amount
        if foe.focus and event.jolt:
            jolt(run, foe, event)
    if swing.has_more and landing.grade != codes.MISS:
        stopped = not event.hurts
        follow_up(run, me, foe, swing, (landing.grade == codes.CRITICAL) + 2 * stopped, before)
    if rare and foe.conditions.profile.reprisals and landing.grade != codes.MISS:
        meet_reprisals(run, me, foe, swing)
    if elaborate and run.unsettled:
        settle(run)


@compiled
def strike_with_care(run: Run, me: Token, foe: Token, swing: Stroke) -> None:
    strike(run, me, foe, swing, True)
