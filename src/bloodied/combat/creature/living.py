"""Time, for one creature: the moments of a fight, and the hours between fights."""

from msgspec.structs import replace

from bloodied.combat.contract import nights, passage
from bloodied.combat.contract.blows import Blow
from bloodied.combat.creature import costs, rests
from bloodied.combat.creature.affecting import end_on, expire, faint, grant_temp, immunity, put_on, take_off
from bloodied.combat.creature.afflictions import festering, run_their_course
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import counted, with_status
from bloodied.combat.creature.outcomes import befall
from bloodied.combat.creature.saves import INCIDENTAL, Throw, edge_against, saves
from bloodied.combat.creature.scores import WEAKENED, settle_drain, shake_off_levels
from bloodied.combat.creature.status import ESCAPE, OWN_GRIP, UNTOUCHED, Running, Status, added
from bloodied.combat.creature.whims import follow_whim
from bloodied.combat.creature.wounding import apply, disturb, hurt
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Modifier, Outcome
from bloodied.core.clock import DAY, HOUR, Activity

NIGHT = 8 * HOUR
UNREADY = Running(
    Effect("flat-footed", (Modifier("flat_footed", 1),), ended_by=("turn", "fight")), cause="it has yet to act"
)
RECOVERING = Effect("recovering", (Modifier("actions", 0),), ended_by=("turn", "fight"))
WEARING = Delivery(Ability("ongoing", "", "hit"))  # of a score or of levels, each turn


def start_fight(creature: Creature, now: Moment) -> Creature:
    creature = apply(disturb(creature), lambda build, health, chance: build.elapse(health, 0, "fight", chance), now)
    if not now.game.starts_unready(creature.sheet):
        return creature
    return with_status(creature, creature.status.but(effects=(*creature.status.effects, UNREADY)), now)


def start_turn(creature: Creature, now: Moment) -> Creature:
    """Any whim comes first, then ongoing damage, saves that end effects, poison, and the system's own rolls."""
    if creature.inert:
        return creature
    if creature.status.effects:
        creature = _recur(follow_whim(end_on(creature, "turn", now, ""), now), now)
        creature = _repeat_saves(creature, now, late=False)
        if now.game.has_advantage:
            creature = turn_comes(creature, now)
    if creature.status.uncharged or creature.status.legendary:
        creature = costs.renew(creature, now)
    if creature.status.afflictions:
        creature = run_their_course(creature, now, on_turn=True)
    creature = _recharge(creature, now)
    return apply(creature, lambda build, health, chance: build.start_turn(health, chance), now)


def turn_comes(creature: Creature, now: Moment) -> Creature:
    """What was to last until its next turn ends now lasts until this one does."""

    def nearer(running: Running) -> Running:
        endings = tuple("turn's end" if each == "next turn's end" else each for each in running.effect.ended_by)
        return replace(running, effect=replace(running.effect, ended_by=endings))

    creature = with_status(creature, creature.status.but(effects=tuple(map(nearer, creature.status.effects))), now)
    for running in creature.status.effects:
        if (points := running.effect.figure("turn_temp")) > creature.health.temp and not creature.health.dead:
            creature = grant_temp(creature, points, now, running.name)
    return creature


def end_turn(creature: Creature, now: Moment) -> Creature:
    if creature.inert or not creature.status.effects:
        return creature
    return _repeat_saves(end_on(creature, "turn's end", now), now, late=True)


def _repeat_saves(creature: Creature, now: Moment, *, late: bool) -> Creature:
    """One save ends all that one ability has put on."""
    tried = set[object]()
    for running in creature.status.effects:
        together = (running.cause, running.saving) if late and running.cause else running
        if creature.inert or not running.saving or running.saving.late != late or together in tried:
            continue
        tried.add(together)
        if throws_off(creature, running, now):
            creature = recover_from(creature, running, now)
        elif running.effect.worsens:
            creature = succumb_to(creature, running, now)
    return creature


def throws_off(creature: Creature, running: Running, now: Moment) -> bool:
    """The save that an effect allows each turn, if it allows one."""
    edges = edge_against(creature, running.effect.kinds)
    if not (saving := running.saving):
        return False
    if saving.save == ESCAPE:
        return now.game.slips_free(creature.fighter, saving.dc, now.dice_of(creature))
    kinds = frozenset((*running.effect.kinds, *saving.kinds, INCIDENTAL))
    return saves(Throw(creature, saving.save, saving.dc, running.name, edges, kinds), now)


def recover_from(creature: Creature, ended: Running, now: Moment) -> Creature:
    """If it was kept from acting, the save has taken its turn."""
    if ended.saving and ended.saving.late:
        alike = (ended.cause or ended.name, ended.saving)
        return take_off(creature, lambda each: (each.cause or each.name, each.saving) == alike, now, "ends")
    idle = any(each.stat == "actions" and not each.amount for each in ended.effect.modifiers)
    idle |= bool(ended.saving and ended.saving.save == ESCAPE)
    creature = take_off(creature, lambda each: (each.name, each.saving) == (ended.name, ended.saving), now, "ends")
    return put_on(creature, RECOVERING, 0, now) if idle and now.fighting else creature


def succumb_to(creature: Creature, running: Running, now: Moment) -> Creature:
    worse = now.catalogue.get(running.effect.worsens) or Effect(running.effect.worsens)
    creature = take_off(creature, lambda each: each.name == running.name, now, "")
    return creature if immunity(creature, (worse.name, *worse.kinds)) else put_on(creature, worse, 0, now)


def _recharge(creature: Creature, now: Moment) -> Creature:
    status = creature.status
    if not status.recharging and not status.landed:
        return creature
    for name, turns in status.recharging:
        if turns == 1:
            now.say(creature, "{} is ready", name)
    waiting = tuple((name, turns - 1) for name, turns in status.recharging if turns > 1)
    return creature.but(status=status.but(recharging=waiting, landed=()))


def recurring(status: Status) -> list[tuple[str, Outcome]]:
    """What effects do each turn, with their names."""
    effects = counted([each for each in status.effects if each.effect.each_turn])
    return [(each.name, outcome) for each in effects for outcome in each.effect.each_turn]


def ongoing_blow(outcome: Outcome) -> Blow:
    return (
        Blow(outcome.amount, typed=True)
        if outcome.to == "weapon"
        else Blow(outcome.amount, "ongoing", outcome.to, typed=True)
    )


def _recur(creature: Creature, now: Moment) -> Creature:
    if not (due := recurring(creature.status)):
        return creature
    for name, outcome in due:
        if not creature.health.dead:
            now.say(creature, "{}:", name)
            creature = _recur_once(creature, outcome, now)
    return count_down(creature, now)


def count_down(creature: Creature, now: Moment) -> Creature:
    """Effects that last for so many turns have had one more."""
    creature = take_off(creature, lambda each: each.times == 1, now)
    effects = tuple(replace(each, times=each.times - 1) if each.times else each for each in creature.status.effects)
    return with_status(creature, creature.status.but(effects=effects), now)


def _recur_once(creature: Creature, outcome: Outcome, now: Moment) -> Creature:
    if outcome.kind == "damage":
        return hurt(creature, ongoing_blow(outcome), now)
    if outcome.kind != "heal":
        return befall(creature, outcome, WEARING, now)
    points = now.dice_on(creature).total(outcome.amount, "healing")
    return apply(creature, lambda build, health, chance: build.regenerate(health, points, chance), now)


def end_round(creature: Creature, now: Moment) -> Creature:
    """The round of a fight that has just gone by."""
    if creature.inert:
        return creature
    seconds = now.game.round
    overnight = min(seconds, now.clock % DAY)
    creature = apply(
        creature, lambda build, health, dice: passage.fight_on(build, health, seconds - overnight, dice), now
    )
    if overnight < seconds:
        creature = _end_day(creature, now)
    creature = apply(creature, lambda build, health, dice: passage.fight_on(build, health, overnight, dice), now)
    return shake_off_levels(creature, now)


def outlast_round(creature: Creature, now: Moment) -> Creature:
    """What no turn put on runs out as a round ends."""
    return expire(creature, now, lambda each: not each.count and each.tick is None)


def _leaves_nothing(running: Running) -> bool:
    """It ends with the fight, and so would what follows it."""
    return running.effect.then_until == "fight" and "fight" in running.effect.ended_by


def end_fight(creature: Creature, now: Moment) -> Creature:
    creature = apply(creature, lambda build, health, chance: build.end_fight(health, chance), now)
    over = now._replace(fighting=False)
    creature = take_off(creature, _leaves_nothing, over, "ends")
    now = now._replace(fighting=True, turn=None, tick=None)  # its last round still counts for what ends with it
    creature = take_off(creature, lambda each: each.effect.then and "fight" in each.effect.ended_by, now, "ends")
    creature, now = end_on(creature, "fight", now, ""), now._replace(fighting=False)
    creature = take_off(expire(creature, now), lambda each: each.holder or each.cause == OWN_GRIP, now, "ends")
    effects = tuple(replace(each, count=None, tick=None) for each in creature.status.effects)
    return settle_drain(creature.but(status=creature.status.but(effects=effects, landed=(), legendary=0)), now)


def _end_day(creature: Creature, now: Moment) -> Creature:
    creature = apply(creature, lambda build, health, chance: build.end_day(health, chance), now)
    rest = creature.status.rest
    return (
        creature.but(status=creature.status.but(rest=rest._replace(healed_today=False)))
        if rest.healed_today
        else creature
    )


def _weary(status: Status) -> list[Running]:
    """The fatigue that only rest ends."""
    tiring = (each for each in status.effects if each.name in ("fatigued", "exhausted") and each.effect.climbs)
    return [each for each in tiring if each.ends is None]


def _mending(creature: Creature) -> list[str]:
    if creature.build.game.score_damage_lasts:
        return []
    held_back = festering(creature)
    return [score for score, _ in creature.status.damage if score not in held_back]


def _daily(creature: Creature) -> list[str]:
    """The names of what it has spent and a night brings back."""
    gone = {each.name for each in creature.sheet.abilities if each.is_consumable} if creature.status.spent else ()
    return [name for name, _ in creature.status.spent if name not in gone]


def _needs_rest(creature: Creature) -> bool:
    status = creature.status
    return bool(_daily(creature) or (status.effects and _weary(status)) or (status.damage and _mending(creature)))


def _takes_two_rests(creature: Creature) -> bool:
    """Short and long ones. Damaged scores, which only other games deal, heal by the night first."""
    return creature.build.game.has_advantage and rests.needs_rest(creature) and not _mending(creature)


def needs_turns(status: Status, clock: int) -> bool:
    ticking = any(each.minds_turns for each in status.effects)
    due = any((each.due or 0) <= clock for each in status.afflictions)
    return ticking or due or bool(status.recharging or status.landed or status.uncharged)


def next_stop(creature: Creature, activity: Activity, clock: int, until: int) -> int:
    """The next time, no later than `until`, at which something can happen to it outside a fight."""
    status = creature.status
    if status == UNTOUCHED:
        return passage.next_stop(creature.build, creature.health, activity, clock, until)
    stops = [each.ends for each in status.effects]
    if creature.inert:
        stops.append(min(until, clock - clock % DAY + DAY))
    else:
        stops.append(passage.next_stop(creature.build, creature.health, activity, clock, until))
        stops += [each.due for each in status.afflictions if (each.due or 0) > clock]
        stops += [each.due for each in status.levels]
        if needs_turns(status, clock):
            stops.append(clock - clock % creature.build.game.round + creature.build.game.round)
        if activity == "rest" and _takes_two_rests(creature):
            stops += [clock + wait for wait in rests.waits(creature)]
        elif activity == "rest" and _needs_rest(creature):
            rest = status.rest
            stops.append(clock + (DAY - rest.rested if rest.slept else nights.until_morning(rest, NIGHT)))
            if status.rest.rested < HOUR and _weary(status):
                stops.append(clock + HOUR - status.rest.rested)
    return max(clock + 1, min(stop for stop in stops if stop is not None))


def advance(creature: Creature, activity: Activity, since: int, now: Moment) -> Creature:
    """On to its next stop. At one instant time passes, then its turn comes, the day ends, and effects run out."""
    if creature.inert:
        return expire(creature, now)
    seconds, spent = now.clock - since, creature.build.spends(activity)
    two_rests = activity == "rest" and _takes_two_rests(creature)
    due = rests.until_long_rest(creature) if two_rests else None
    creature = apply(creature, lambda build, health, chance: build.elapse(health, seconds, spent, chance), now)
    if two_rests and not creature.health.dead:
        creature = rests.rest(creature, seconds, now, long=due is not None and due <= seconds)
        creature = creature if rests.needs_rest(creature) else disturb(creature)
    elif not creature.health.dead:
        creature = _rest(creature, seconds, now) if activity == "rest" and _needs_rest(creature) else disturb(creature)
    if now.clock % now.game.round == 0:
        creature = end_turn(start_turn(creature, now), now)
    elif creature.status.afflictions:
        creature = run_their_course(creature, now, on_turn=False)
    creature = faint(shake_off_levels(creature, now), now)
    creature = expire(_end_day(creature, now) if now.clock % DAY == 0 else creature, now)
    if now.game.score_damage_lasts and creature.status.damage and not creature.has(WEAKENED):
        now.say(creature, "its scores are whole again")
        return with_status(creature, creature.status.but(damage=()), now)
    return creature


def _rest(creature: Creature, seconds: int, now: Moment) -> Creature:
    status, mending = creature.status, _mending(creature)
    unbroken = status.rest.rested + seconds
    rest, earned = nights.sleep(status.rest, seconds, NIGHT) if mending else (status.rest._replace(rested=unbroken), "")
    status = status.but(rest=rest)
    if points := nights.earned(earned, 1, 2):
        for score in mending:
            now.say(creature, "{}: {} damage heals by {}", nights.rest_words(earned), score.title(), points)
            status = status.but(damage=added(status.damage, score, -points))
    if unbroken % NIGHT == 0 and (daily := _daily(creature)):
        now.say(creature, "a night's rest brings back {}", ", ".join(daily))
        status = status.but(spent=tuple(each for each in status.spent if each[0] not in daily))
    creature, weary = with_status(creature, status, now), _weary(status)
    if unbroken % NIGHT == 0:
        creature = take_off(creature, weary.__contains__, now, "ends with a night's rest")
    elif (
        unbroken == HOUR
        and "fatigued" in now.catalogue
        and (len(weary) > 1 or any(each.name == "exhausted" for each in weary))
    ):
        now.say(creature, "an hour's rest eases exhaustion to fatigue")
        effects = (*(each for each in status.effects if each not in weary), Running(now.catalogue["fatigued"]))
        creature = with_status(creature, status.but(effects=effects), now)
    return creature if _needs_rest(creature) else disturb(creature)
