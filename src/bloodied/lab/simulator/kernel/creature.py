"""What happens to one creature: events, the conditions that follow from them, its timers, and who holds it."""

from bloodied.lab.simulator.codes import FAR, NONE, SAW_DRAW, SAW_EVENT, SWALLOW, THE_PARTY, TURNS
from bloodied.lab.simulator.kernel.compiling import compiled, inlined
from bloodied.lab.simulator.kernel.dice import append, ask_body, draw, index_of, look_up, remove, roll, tell
from bloodied.lab.simulator.state import Faction, Run, Token
from bloodied.lab.simulator.tables.bodies import BodyState
from bloodied.lab.simulator.tables.conditions import Conditions
from bloodied.lab.simulator.tables.events import Event
from bloodied.lab.simulator.tables.statuses import StatusChange


@inlined
def is_able(who: Token) -> bool:
    return not (who.conditions.out or who.conditions.unable)


@compiled
def count_standing(run: Run, side: Faction) -> None:
    """Each is written down, and kept only if it counts, since a branch on that would be mispredicted."""
    side.standing.length = side.front.length = len(side.members)
    standing = in_front = lead = 0
    for who in side.members:
        side.standing[standing], side.front[in_front], stands = who, who, 1 - who.conditions.out
        standing, in_front = standing + stands, in_front + (stands & who.playbook.in_front)
        lead += (1 - who.playbook.follower) * (2 * stands - 1)
    side.standing.length, side.front.length, side.reeling = standing, in_front, lead <= 0
    if not standing and not run.beaten:
        run.beaten, run.alarm = side.which, 0


@compiled
def heed_change(run: Run, who: Token, was: Conditions, blame: int, hurts: bool) -> None:
    now = who.conditions
    who.dropped |= now.out
    who.was_poisoned |= now.poisoned
    if blame and (now.out > was.out) | (now.inert > was.inert) | (now.in_danger > was.in_danger):
        who.blame, who.outright = blame, not hurts
    if now.hurting > was.hurting or now.strikes_back > was.strikes_back:
        who.hurt_blame = blame
    if run.any_held or now.fainting or (run.battle.bursts and now.dead) or who.playbook.summoner:
        run.alarm = 0
    if run.setup.elaborate and (now.incapacitated != was.incapacitated or now.unconscious != was.unconscious):
        who.woke = was.unconscious > now.unconscious
        run.unsettled |= who.woke | (who.focus != 0)
    if now.out != was.out:
        count_standing(run, who.side)


@inlined
def update_conditions(run: Run, who: Token, blame: int, hurts: bool) -> None:
    was, now = who.conditions, look_up(run, who.body.wounds, who.status)
    who.conditions = now
    who.seen |= now.names
    run.rounds_tell |= now.minds_rounds
    if now.gravity != was.gravity:
        heed_change(run, who, was, blame, hurts)


@inlined
def along_track(body: BodyState, points: int) -> BodyState:
    """The body that plain damage leads to, if its damage track has that yet."""
    track, box = body.track, body.box
    return track[min(box + points, len(track) - 1)] if track and box else NONE


@inlined
def scratch(run: Run, body: BodyState, points: int) -> BodyState:
    """For damage that stays in the outer pool, and so takes no dice."""
    return (along_track(body, points) or ask_body(run, body, points)) if points else body


@compiled
def body_after(run: Run, who: Token, body: BodyState, key: int, points: int) -> BodyState:
    """`key` is an event, or else the same as `points` of plain damage."""
    start, asked, scratches, modifiers = body, key, 0, who.status.modifiers
    if body.unscratched and not points and key.past_scratches:  # type: ignore[attr-defined]
        start, scratches = body.unscratched, body.scratches
    elif body.unscratched and points > body.outer_left:
        start, asked = scratch(run, body, body.outer_left), points - body.outer_left
    cell = ask_body(run, start, asked)
    if modifiers and cell < 0:  # it takes dice, which the status may help or hinder
        cell, key = ask_body(run, start, look_up(run, modifiers, asked)), look_up(run, modifiers, key)
    after = scratch(run, draw(run, cell), scratches)
    tell(run, SAW_DRAW, who, body, key, after)
    return after


@inlined
def change_status(run: Run, who: Token, event: Event) -> StatusChange:
    change: StatusChange = roll(run, who, who.status, event)
    who.status = change.new_status
    for timer in range(len(change.new_endings)):
        due = run.time + change.new_rounds[timer] * TURNS + change.lingers
        old = index_of(who.endings, change.new_endings[timer])
        if old < len(who.endings):  # an effect that is put on twice ends at the later time
            who.ending_at[old] = max(due, who.ending_at[old])
        elif old < who.endings.room:
            append(who.endings, change.new_endings[timer])
            append(who.ending_at, due)
            run.alarm = min(run.alarm, due)
    return change


@compiled
def drop_illness(who: Token, number: int) -> None:
    remove(who.illnesses, number)
    remove(who.save_round, number)
    remove(who.illness_blame, number)


@compiled
def wake(run: Run, who: Token) -> None:
    change_status(run, who, run.common.wake)


@compiled
def cure(who: Token, sicknesses: int) -> None:
    for number in range(len(who.illnesses) - 1, -1, -1):
        if who.illnesses[number].sickness & sicknesses:
            drop_illness(who, number)


@compiled
def befall(run: Run, who: Token, event: Event, blame: int) -> StatusChange:
    """Returns the change to its status, if there is one. `blame` is the cause, should this fell it."""
    change: StatusChange = NONE
    was, before, status = who.conditions, who.body, who.status
    if was.dead:
        return change
    body, first, points = before, event.first, event.points
    if not points or (first and run.tracing):
        first, points = event if event.on_body or (event.on_bodily_effects and was.bodily_effects) else NONE, 0
    if first:
        body = body_after(run, who, body, first, 0)
    if points:
        body = (NONE if run.tracing else along_track(body, points)) or body_after(run, who, body, points, points)
    if event.on_status or (event.on_effects and was.has_status):
        change = change_status(run, who, event)
        if change.kills:
            body = body_after(run, who, body, run.common.die, 0)
    if was.wakes and event.hurts and body != before:
        wake(run, who)
    if event.cures:
        cure(who, event.cures)
    if event.splits:
        who.splits_due, run.alarm = who.splits_due + 1, 0
    if blame and not event.hurts and body != before:
        who.sap_blame = blame
    who.body = body
    if body.wounds != before.wounds or who.status != status:
        update_conditions(run, who, blame, event.hurts)
    if body.reserve < before.reserve and who.side.which == THE_PARTY and not who.conditions.dead:
        run.reserve_spent += before.reserve - body.reserve
    tell(run, SAW_EVENT, who, 0, 0, 0)
    return change


@inlined
def suffer(run: Run, who: Token, event: Event, blame: int, rare: bool) -> StatusChange:
    """As `befall`, but sooner for plain damage. A miss is that too, which spares a branch that turns on the dice."""
    before = who.body
    after = along_track(before, event.points)
    if not (after and event.plain) or (rare and who.conditions.wakes | run.tracing):
        return befall(run, who, event, blame)
    who.body = after
    if after.wounds != before.wounds:
        update_conditions(run, who, blame, True)
    return NONE  # type: ignore[no-any-return]


@compiled
def run_out(run: Run, who: Token, time: int) -> int:
    """End the effects that are due by then. Returns when the next is."""
    soonest, timer = FAR, 0
    while timer < len(who.endings):
        if who.ending_at[timer] > time:
            soonest, timer = min(soonest, who.ending_at[timer]), timer + 1
        else:
            ending = who.endings[timer]
            remove(who.endings, timer)
            remove(who.ending_at, timer)
            befall(run, who, ending, 0)
    return soonest


@compiled
def take_hold(run: Run, me: Token, foe: Token, hold: int) -> None:
    """One who holds another is grappled too, unless it has swallowed it."""
    had_it = index_of(foe.holders, me) < len(foe.holders)
    if not had_it:
        append(foe.holders, me)
    if hold == SWALLOW:
        foe.swallower, foe.cut = me, foe.cut if foe.swallower else 0
        run.tangled = run.eventful = True
    run.any_held, run.alarm = True, 0
    if had_it or not foe.conditions.swallowed:
        befall(run, me, run.common.let_go if foe.conditions.swallowed else run.common.grip, 0)


@compiled
def loosen_grips(run: Run) -> None:
    """A grip lasts until either drops."""
    run.any_held = False
    for held in run.tokens:
        if held.swallower and held.swallower.conditions.incapacitated:
            held.swallower = NONE
            befall(run, held, run.common.spit_out, 0)
        for number in range(len(held.holders) - 1, -1, -1):
            if held.holders[number].conditions.incapacitated or not held.conditions.held:
                remove(held.holders, number)
                if not len(held.holders):
                    befall(run, held, run.common.release, 0)
        run.any_held |= len(held.holders) > 0
    for who in run.tokens:
        idle = bool(who.conditions.gripping)
        for held in run.tokens:
            idle = idle and (held.conditions.swallowed != 0 or index_of(held.holders, who) == len(held.holders))
        if idle:
            befall(run, who, run.common.let_go, 0)
