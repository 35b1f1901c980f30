"""Putting effects on and taking them off."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from bloodied.combat.contract.game import Game
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import warded, with_health, with_status
from bloodied.combat.creature.status import OWN_GRIP, Count, Running, Saving, Ties
from bloodied.combat.effects.catalogue import ladder_of
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import SWAYS
from bloodied.core.abilities import Modifier, Until
from bloodied.core.clock import HOUR, LONG_ROUND, duration_words
from bloodied.core.dice import NOUGHT, Dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet

MAX_EFFECTS = 30
TEMP_A_LEVEL = 5  # to one who drains it
_ENDING = {"its next turn": "turn", "its next turn ends": "next turn's end"}
_WITHIN_SPELLS = ("invisible", "charmed", "frightened", "unconscious")  # each ends a spell that includes it
_JUST_AFTER = 1e-9  # in rank, and so before anyone else's turn


def immunity(creature: Creature, kinds: Iterable[str]) -> str:
    """The first of these that it is immune to, if any."""
    own, wards = _immunities(creature.build.game, creature.sheet), warded(creature.status)
    for kind in kinds:
        if kind in own or kind in wards:
            return kind
    return ""


@lru_cache(maxsize=1024)
def _immunities(game: Game, sheet: Sheet) -> frozenset[str]:
    return frozenset(game.immunities(sheet))


def grant_temp(creature: Creature, points: int, now: Moment, source: str = "") -> Creature:
    had = creature.health.temp
    now.say(creature, "{} temporary" + (" against the {} it has: the higher is kept" if had else ""), points, had)
    if points < max(1, had):
        return creature
    creature = with_health(creature, creature.health._replace(temp=points), now)
    return creature.but(status=creature.status.but(temp_from=source))


def sate(drainer: Creature, levels: int, now: Moment) -> Creature:
    """The temporary HP that draining gives, for an hour."""
    return sate_by(drainer, temp_for(levels, now.game), now)


def temp_for(levels: int, game: Game) -> int:
    return 0 if game.drain_is_for_good else TEMP_A_LEVEL * levels


def sate_by(drainer: Creature, points: int, now: Moment) -> Creature:
    if points <= 0 or drainer.health.dead:
        return drainer
    if points < drainer.health.temp:
        return grant_temp(drainer, points, now)
    return put_on(drainer, Effect("sated", temp=Dice((), points)), HOUR, now, cause="energy drain")


def put_on(
    creature: Creature,
    effect: Effect,
    seconds: int,
    now: Moment,
    *,
    cause: str = "",
    holder: int = 0,
    saving: Saving | None = None,
    ties: Ties = Ties(),  # noqa: B008
    until: Until = "",
) -> Creature:
    """For that long, or with 0 until it is cleared. Immunity is for the caller to see to."""
    if undone := [each.name for each in creature.status.effects if each.name in effect.cancels]:
        now.say(creature, "{} and {} end each other", effect.name, undone[0])
        return take_off(creature, lambda each: each.name in effect.cancels, now, "")
    if effect.name == "exhausted" and now.game.exhaustion(1):
        if seconds:
            now.chance.caution(creature.name, "not applied: a duration, as only long rests take exhaustion off")
        return with_exhaustion(creature, exhaustion_of(creature) + 1, now)
    if "adds up" in effect.kinds:
        return _add_up(creature, effect, seconds, now, cause)
    if saving and now.game.has_advantage:
        saving = saving._replace(late=True)
    if until in _ENDING:
        effect = replace(effect, ended_by=(*effect.ended_by, _ENDING[until]))
    elif until:
        seconds = now.game.round
        now = now._replace(turn=now.turn and Count(now.turn.initiative, now.turn.rank + _JUST_AFTER))
    new = Running(
        effect if effect.temp == NOUGHT else replace(effect, temp=NOUGHT),
        cause=cause,
        holder=holder,
        saving=saving,
        ties=ties,
    )
    new, status = _timed(new, seconds, now), creature.status
    rivals = [each for each in status.effects if _same(each, new)]
    if any(_covers(each, new) for each in rivals):
        now.say(creature, "already {}, as strongly and for as long", effect.name)
    else:
        chosen = "power" in effect.stats  # a new number replaces the old
        kept = [each for each in status.effects if each not in rivals or not (chosen or _covers(new, each))]
        if len(kept) >= MAX_EFFECTS:
            raise Refused(f"A creature can have at most {MAX_EFFECTS} effects on it.")
        lasting = f"for {duration_words(seconds, now.game.round)}{new.or_save}" if seconds else new.until
        _announce(creature, effect, lasting, now)
        status = status.but(effects=(*kept, new), waived=status.waived - {effect.name})
        if "fatigue" in effect.kinds:
            status = status.but(rest=status.rest._replace(rested=0, slept=False))
        creature = with_status(creature, status, now)
    if effect.temp != NOUGHT:
        creature = grant_temp(creature, now.dice_on(creature).total(effect.temp, "temporary HP"), now, effect.name)
    return creature


def exhaustion_of(creature: Creature) -> int:
    return max((each.effect.figure("exhaustion") for each in creature.status.effects), default=0)


def with_exhaustion(creature: Creature, level: int, now: Moment) -> Creature:
    effects = [each for each in creature.status.effects if not each.effect.figure("exhaustion")]
    effect = now.game.exhaustion(level) if level else None
    now.say(creature, "exhaustion {} → {}", exhaustion_of(creature), effect.figure("exhaustion") if effect else 0)
    if effect and effect.but:
        now.chance.caution(creature.name, f"yours to settle while it is exhausted: {effect.but}")
    creature = with_status(
        creature, creature.status.but(effects=(*effects, *([Running(effect)] if effect else []))), now
    )
    if effect and "fatal" in effect.kinds:
        now.say(creature, "that much exhaustion is death")
        return creature.but(health=creature.health._replace(dead=True))
    return creature


def _add_up(creature: Creature, effect: Effect, seconds: int, now: Moment, cause: str) -> Creature:
    """A loss from the maximum joins any that is there already."""
    if not effect.figure("max_hp"):
        if not effect.modifiers:  # otherwise the hit that it goes by dealt nothing
            now.chance.caution(creature.name, f"not applied: lower its maximum with: is {effect.name} max_hp=-N")
        return creature
    earlier = sum(each.effect.figure("max_hp") for each in creature.status.effects if each.name == effect.name)
    effect = replace(effect, modifiers=(Modifier("max_hp", earlier + effect.figure("max_hp")),))
    new = _timed(Running(effect, cause=cause), seconds, now)
    now.say(creature, "{} {}", effect.name, new.until)
    kept = (each for each in creature.status.effects if each.name != effect.name)
    return with_status(creature, creature.status.but(effects=(*kept, new)), now)


def _announce(creature: Creature, effect: Effect, lasting: str, now: Moment) -> None:
    period = "round" if now.game.round == LONG_ROUND else "turn"  # where a turn is ten minutes
    nouns = {"heal": "healing", "energy-drain": "levels"}
    turns = "".join(
        f" {each.amount} {nouns.get(each.kind) or each.to or 'damage'} a {period}," for each in effect.each_turn
    )
    now.say(
        creature,
        "{}{} {}{}",
        effect.name,
        f":{turns}" if turns else "",
        lasting,
        "; it changes no figure here"
        if effect.inert and (effect.name not in now.game.catalogue or not now.game.has_advantage)
        else "",
    )
    stats = {stat for stat, _, roll in effect.modifiers if stat != "disadvantage" or roll not in now.game.unlucky_rolls}
    if not now.game.has_advantage and not stats.isdisjoint((*SWAYS, "halves")):
        now.chance.caution(creature.name, "not applied: this game has no advantage, bonus dice or halving resistance")
    elif not now.game.has_advantage and "disadvantage" in effect.stats:
        now.chance.caution(creature.name, "not applied: the second d20 for its checks and manoeuvres")
    if effect.but:
        now.chance.caution(creature.name, f"yours to settle while it is {effect.name}: {effect.but}")


def _timed(running: Running, seconds: int, now: Moment) -> Running:
    running = replace(running, began=now.clock if running.effect.then else None)
    rounds = -(-seconds // now.game.round)
    if not seconds or running.effect.each_turn:
        return replace(running, times=rounds)
    if now.tick is not None:
        return replace(running, ends=now.clock + seconds, tick=now.tick + rounds * (now.system.ticks_a_round or 0))
    return replace(running, ends=now.clock + seconds, count=now.turn)


def _same(one: Running, other: Running) -> bool:
    """Fear and fatigue build up, unless one ability causes them twice."""
    if ladder_of(one.name) and one.effect.climbs and not (one.cause and one.cause == other.cause):
        return False
    if (one.cause == OWN_GRIP) != (other.cause == OWN_GRIP):
        return False
    first, second = (
        (each.name, each.effect.energies, each.effect.ended_by, each.holder, each.saving, each.ties)
        for each in (one, other)
    )
    return first == second


def _covers(one: Running, other: Running) -> bool:
    def end(running: Running) -> tuple[float, float]:
        count = running.count
        return running.times or (inf if running.ends is None else running.ends), -count.initiative if count else -inf

    if "power" in one.effect.stats | other.effect.stats:
        return one.effect == other.effect and end(one) >= end(other)
    alike = one.effect.stats >= other.effect.stats
    return alike and one.effect.strength >= other.effect.strength and end(one) >= end(other)


def take_off(creature: Creature, ended: Callable[[Running], object], now: Moment, how: str = "wears off") -> Creature:
    """`how` is what the log says of each; left empty, it says nothing."""
    status = creature.status
    if not (gone := [each for each in status.effects if ended(each)]):
        return creature
    status = status.but(effects=tuple(each for each in status.effects if each not in gone))
    over = [each for each in gone if all(left.name != each.name for left in status.effects)]
    for name in dict.fromkeys(each.name for each in over) if how and not creature.health.dead else ():
        now.say(creature, "{} {}", name, how)
    if any(each.name == status.temp_from for each in over):
        now.say(creature, "its {} temporary HP end with {}", creature.health.temp, status.temp_from)
        creature, status = creature.but(health=creature.health._replace(temp=0)), status.but(temp_from="")
    creature = with_status(creature, status, now)
    for each in {each.name: each for each in over if each.began is not None}.values():
        after = now.catalogue.get(each.effect.then) or Effect(each.effect.then)
        if not creature.health.dead and not immunity(creature, (after.name, *after.kinds)):
            if until := each.effect.then_until:
                if now.fighting or until != "fight":
                    creature = put_on(creature, replace(after, ended_by=(until,)), 0, now)
                continue
            # Cut short in a fight, it has run in this round too.
            this_round = now.game.round if now.fighting and (each.ends is None or each.ends > now.clock) else 0
            creature = put_on(creature, after, 2 * max(now.game.round, now.clock - (each.began or 0) + this_round), now)
    return creature


def end_on(creature: Creature, ending: str, now: Moment, how: str = "ends") -> Creature:
    """Take off what this ends: one of ENDINGS."""
    if not creature.status.effects:
        return creature
    return take_off(creature, lambda each: ending in each.effect.ended_by, now, how)


def give_away(creature: Creature, now: Moment) -> Creature:
    """It has done harm, perhaps with no attack roll. What waits for one of those stays."""

    def ends(running: Running) -> bool:
        return "attack" in running.effect.ended_by and "one roll" not in running.effect.kinds

    return take_off(creature, ends, now, "ends")


def faint(creature: Creature, now: Moment) -> Creature:
    """End what needs it conscious, if it isn't."""
    return end_on(creature, "fainting", now) if is_slipping(creature) else creature


def is_slipping(creature: Creature) -> bool:
    return any("fainting" in each.effect.ended_by for each in creature.status.effects) and creature.has("unconscious")


def expire(creature: Creature, now: Moment, reached: Callable[[Running], object] = lambda each: True) -> Creature:
    """Take off what has run out by the clock, and whose count is `reached`."""
    if not creature.status.effects:
        return creature
    return take_off(creature, lambda each: each.ends is not None and each.ends <= now.clock and reached(each), now)


def end_condition(creature: Creature, name: str, now: Moment) -> Creature:
    """Take off every cause of it that the table put on, or the one with that label.

    A degree of fear or fatigue takes the milder ones along.
    """
    ladder = ladder_of(name)
    if name in _WITHIN_SPELLS and now.game.has_advantage:
        creature = take_off(creature, lambda each: name in each.effect.includes, now, "")
    names = ladder[: ladder.index(name) + 1] if ladder and creature.has(name) else (name,)
    creature = take_off(creature, lambda each: each.name in names or each.label == name, now, "")
    left = (each for each in creature.status.afflictions if name not in (each.course.condition, each.name, each.label))
    return with_status(creature, creature.status.but(afflictions=tuple(left)), now)


def ease(creature: Creature, name: str, now: Moment) -> Creature:
    """From this degree of fear or fatigue to the one below."""
    if name == "exhausted" and (level := exhaustion_of(creature)):
        return with_exhaustion(creature, level - 1, now)
    ladder, eased = ladder_of(name), end_condition(creature, name, now)
    if eased == creature or name not in ladder[1:] or ladder[0] not in now.catalogue:
        return eased
    return put_on(eased, now.catalogue[ladder[ladder.index(name) - 1]], 0, now)


def wear_down(creature: Creature, stopped: Iterable[tuple[str, int]], now: Moment) -> Creature:
    """Take what they have stopped from the protections that have a limit."""
    for ward, points in stopped:
        name, _, against = ward.rpartition(":")
        worn = next(
            each
            for each in sorted(creature.status.effects, key=lambda each: -each.effect.strength)
            if each.name == name and against in {figure.type or "-" for figure in each.effect.modifiers}
        )
        creature = _use_up(creature, worn, "points", points, now)
    return creature


def lose_image(creature: Creature, now: Moment) -> Creature:
    most = Modifier("images", creature.stance.images)
    worn = next((each for each in creature.status.effects if most in each.effect.modifiers), None)
    return _use_up(creature, worn, "images", 1, now) if worn else creature


def _use_up(creature: Creature, worn: Running, stat: str, spent: int, now: Moment) -> Creature:
    left = worn.left_of(stat) - spent
    if left <= 0:
        return take_off(creature, worn.__eq__, now, "is used up")
    now.say(creature, "{} can stop {} more" if stat == "points" else "{} has {} left", worn.name, left)
    effects = tuple(worn.worn_to(stat, left) if each is worn else each for each in creature.status.effects)
    return with_status(creature, creature.status.but(effects=effects), now)
