"""Keeping a creature's build in step with its sheet and its status."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import trunc
from typing import Any, NamedTuple

from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.referee import Referee
from bloodied.combat.contract.revision import follow, maxima
from bloodied.combat.contract.transfer import rebuild
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import UNTOUCHED, Running, Status, tallied
from bloodied.combat.effects.catalogue import LADDERS, ladder_of
from bloodied.combat.effects.stacking import gained
from bloodied.combat.effects.stance import from_scores
from bloodied.core.abilities import Modifier
from bloodied.core.names import several
from bloodied.core.sheet import Sheet, modifier
from bloodied.core.whom import hit_dice

FINAL = "final"  # a kind of effect that puts its bearer out of the fight though it will end, as a sleep of hours does
POINTS_A_LEVEL = 5  # off the outer pool, for each negative level


class Frame(NamedTuple):
    """The part of a status that moves maxima."""

    con_bonus: int = 0
    con_damage: int = 0
    con_drain: int = 0
    levels: int = 0
    splits: int = 0
    more: int = 0  # points on the outer pool, and less
    less: int = 0
    percent: int = 100  # of what that comes to


UNMOVED = Frame()
MOVE_MAXIMA = frozenset(("con", "max_hp", "max_percent"))


def has_rivals(effects: Sequence[Running]) -> bool:
    """Whether any effect is there twice."""
    return len({each.effect.name for each in effects}) < len(effects)


def counted(effects: Iterable[Running]) -> list[Running]:
    """One effect counts once, at its strongest."""
    effects, best = list(effects), dict[object, Running]()
    if not has_rivals(effects):
        return effects
    for each in sorted(effects, key=lambda each: (each.effect.strength, not each.passing)):
        best[each.name, each.effect.energies] = each
    return [each for each in effects if best[each.name, each.effect.energies] is each]


def score_bonus(worn: tuple[Modifier, ...], status: Status, score: str) -> int:
    if not (touching := [each for each in status.effects if score in each.effect.stats]):
        return 0
    return gained((figure for each in counted(touching) for figure in each.effect.modifiers), worn, score)


def frame_of(sheet: Sheet, status: Status) -> Frame:
    moving = [each for each in status.effects if not each.effect.stats.isdisjoint(MOVE_MAXIMA)]
    if not (moving or status.damage or status.drain or status.levels or status.splits):
        return UNMOVED
    lost = tallied(status.damage, "con"), tallied(status.drain, "con")
    # An odd point moves no modifier.
    frame = Frame(2 * trunc(score_bonus(sheet.bonuses, status, "con") / 2), *lost, len(status.levels), status.splits)
    if not moving:
        return frame
    points = [each.effect.figure("max_hp") for each in counted(status.effects)]
    percent = min(each.effect.figure("max_percent") or 100 for each in status.effects)
    more = sum(each for each in points if each > 0)
    return frame._replace(more=more, less=more - sum(points), percent=percent)


def score_left(sheet: Sheet, status: Status, score: str) -> int | None:
    """The points that damage would have to take to bring it to 0. A penalty alone never does."""
    if (printed := sheet.score(score)) is None:
        return None
    lost = tallied(status.drain, score) + tallied(status.damage, score)
    return printed + max(0, score_bonus(sheet.bonuses, status, score)) - lost


@lru_cache(maxsize=4096)
def framed(system: Referee, sheet: Sheet, frame: Frame) -> Build[Any]:
    """Built as if its Con and its outer pool had always been what they now are."""
    if sheet.constitution is not None and frame[:3] != Frame()[:3]:
        lowers = system.game.con_damage_lowers_score
        score = sheet.constitution + frame.con_bonus - frame.con_drain - (frame.con_damage if lowers else 0)
        changed = replace(
            sheet,
            constitution=max(1, score),
            drained=sheet.drained + frame.con_drain,
            sapped=0 if lowers else frame.con_damage // 2,
        )
        sheet = follow(system, sheet, changed)
    build = system.build(sheet)
    for pool, points in list(maxima(build).items())[:1] if frame.levels else ():
        lowered, why = _drained(sheet, points, frame.levels, system.game)
        working = [*build.working, f"{pool} falls to {lowered}: {why}"]
        build = system.build(replace(sheet, maxima=tuple((dict(sheet.maxima) | {pool: lowered}).items())))
        build.working = working
    if frame.splits:
        shares = {pool: max(min(1, points), points >> frame.splits) for pool, points in maxima(build).items()}
        working = [*build.working, f"each maximum is divided by {2**frame.splits}, since it has split"]
        build = system.build(sheet := replace(sheet, maxima=tuple(shares.items())))
        build.working = working
    for pool, points in list(maxima(build).items())[:1] if frame[5:] != Frame()[5:] else ():
        moved = max(1, (points + frame.more - frame.less) * frame.percent // 100)
        whys = (
            (f"{frame.more:+}", frame.more),
            (f"−{frame.less}", frame.less),
            (f"{frame.percent}%", frame.percent - 100),
        )
        working = [*build.working, f"{pool} becomes {moved} by its effects: {', '.join(why for why, by in whys if by)}"]
        build = system.build(replace(sheet, maxima=tuple((dict(sheet.maxima) | {pool: moved}).items())))
        build.working = working
    return build


def _drained(sheet: Sheet, points: int, levels: int, game: Game) -> tuple[int, str]:
    """What is left of a maximum, and why."""
    if not game.drain_is_for_good:
        return max(min(1, points), points - POINTS_A_LEVEL * levels), f"{POINTS_A_LEVEL} for each negative level"
    had = hit_dice(sheet)
    for level in range(had, max(1, had - levels), -1):
        points -= points // level
    return points, "each drained level takes the maximum ÷ the level, rounded down"


def enter(system: Referee, sheet: Sheet, key: int = 0, status: Status = UNTOUCHED) -> Creature:
    """An unhurt creature."""
    frame = frame_of(sheet, status)
    build = system.build(sheet) if frame == UNMOVED else framed(system, sheet, frame)
    if status != UNTOUCHED:
        build = build.under(imposed(sheet, status, system.game), status.waived)
    return Creature(key, sheet, build, build.fresh, status)


def with_health(creature: Creature, health: Health, now: Moment) -> Creature:
    if health == creature.health:
        return creature
    creature, status = creature.but(health=health), creature.status
    if status.temp_from and not health.temp:
        creature = creature.but(status=(status := status.but(temp_from="")))
    if status.waived:
        # A forced clearing lasts as long as the wound that it was about.
        causes = {condition.name for condition in creature.build.wounds(health)}
        creature = with_status(creature, status.but(waived=status.waived & causes), now)
    return creature


def with_status(creature: Creature, status: Status, now: Moment, *, spill: bool = True) -> Creature:
    """If a maximum falls, damage that no longer fits passes inward, unless not to `spill`."""
    if status == creature.status:
        return creature
    if _figures(status) == _figures(creature.status):
        return creature.but(status=status)
    was, frame = frame_of(creature.sheet, creature.status), frame_of(creature.sheet, status)
    if frame != was and frame[:5] == was[:5]:
        return _recapped(creature.but(status=status), frame, max(0, frame.more - was.more), now)
    if frame != was:
        return refit(creature.but(status=status), now, spill=spill)
    build = creature.build.under(imposed(creature.sheet, status, now.game), status.waived)
    return creature.but(status=status, build=build)


def _recapped(creature: Creature, frame: Frame, gain: int, now: Moment) -> Creature:
    """Where only an effect moves its maximum, it keeps the points that it has, as far as they fit."""
    sheet, status, health = creature.sheet, creature.status, creature.health
    build = framed(now.system, sheet, frame).under(imposed(sheet, status, now.game), status.waived)
    old, new = creature.build.pools(health)[0], build.pools(build.fresh)[0]
    if health.dead:
        return creature.but(build=build)
    now.say(creature, "maximum {} {} → {}", old.label, old.max, new.max)
    health = build.settle(health._replace(**{f"{old.name}_lost": max(0, new.max - old.now - gain)}))
    if frame.less >= frame.more + maxima(framed(now.system, sheet, Frame(*frame[:5])))[old.name]:
        now.say(creature, "no maximum is left, which is death")
        health = health._replace(dead=True)
    return creature.but(build=build, health=health)


def _figures(status: Status) -> tuple[object, ...]:
    """All of it that conditions and maxima come from."""
    afflictions = [(each.name, each.course.condition, each.dc) for each in status.afflictions]
    return status.effects, afflictions, status.damage, status.drain, len(status.levels), status.waived, status.splits


def refit(creature: Creature, now: Moment, *, spill: bool = True) -> Creature:
    """Build it anew, from its sheet and status under the present rules. The damage that it has taken is kept."""
    sheet, status, old = creature.sheet, creature.status, creature.build
    build = framed(now.system, sheet, frame_of(sheet, status))
    build = build.under(imposed(sheet, status, now.game), status.waived)
    was = maxima(old)
    for pool in build.pools(build.fresh):
        if pool.name not in was:
            now.say(creature, "now has {}, with a maximum of {}", pool.label, pool.max)
        elif pool.max != was[pool.name]:
            now.say(creature, "maximum {} {} → {}; damage taken is kept", pool.label, was[pool.name], pool.max)
    health = rebuild(old, creature.health, build, now.dice_of(creature), inward=spill)
    left = score_left(sheet, status, "con")
    if left is not None and left <= 0 < (sheet.constitution or 0) and not health.dead:
        now.say(creature, "no Con is left, which is death")
        health = health._replace(dead=True)
    return creature.but(build=build, health=health)


def warded(status: Status) -> dict[str, str]:
    """What its effects make it immune to, each with the effect."""
    warding = [each for each in status.effects if "immune" in each.effect.stats]
    return {one.type: each.name for each in warding for one in each.effect.modifiers if one.stat == "immune"}


@lru_cache(maxsize=4096)
def imposed(sheet: Sheet, status: Status, game: Game) -> Sequence[Condition]:
    """The conditions that a status comes to."""
    conditions = list(_score_conditions(sheet, status, game))
    wards = warded(status)
    if status.effects:
        held_off = [each for each in status.effects if not wards.keys().isdisjoint((each.name, *each.effect.kinds))]
        conditions += effect_conditions(each for each in status.effects if each not in held_off)
        conditions += [Condition(f"{each.name} (held off)", "it is immune for now", ()) for each in held_off]
    for each in status.afflictions:
        conditions.append(
            Condition(each.course.condition, f"{each.name}, {game.save_words(game.saves.body, each.dc)}", ())
        )
    if levels := len(status.levels):
        why, ward = (
            several(levels, "drained level" if game.drain_is_for_good else "negative level"),
            wards.get("energy drain"),
        )
        figures = game.negative_levels(levels, warded=bool(ward))
        if game.drain_is_for_good:
            figures = game.without_levels(sheet, levels)
        conditions.append(Condition("energy-drained", why if figures else f"{why}, held off by {ward}", figures or ()))
    return conditions


def effect_conditions(effects: Iterable[Running]) -> Iterator[Condition]:
    effects, climbed = list(effects), set[str]()
    for ladder in LADDERS if len(effects) > 1 else ():
        if len(causes := [each for each in effects if each.name in ladder and each.effect.climbs]) > 1:
            climbed.update(ladder)
            worst, lasting = _worst(causes), _worst([each for each in causes if not each.passing])
            yield Condition(worst, f"{' and '.join(each.name for each in causes)} together", None, worst != lasting)
    for each in counted(effects):
        if each.name not in climbed:
            yield from _conditions_of(each)


@lru_cache(maxsize=1024)
def _conditions_of(running: Running) -> tuple[Condition, ...]:
    effect = running.effect
    passing = running.passing and FINAL not in effect.kinds
    cause = f"level {level}" if (level := effect.figure("exhaustion")) else running.cause or "put on at the table"
    own = Condition(effect.name, f"{cause}, {running.until}", effect.modifiers, passing)
    return own, *(Condition(name, effect.name, None, passing) for name in effect.includes)


def _worst(causes: list[Running]) -> str:
    if not causes:
        return ""
    ladder = ladder_of(causes[0].name)
    return ladder[min(len(ladder), sum(ladder.index(each.name) + 1 for each in causes)) - 1]


def _score_conditions(sheet: Sheet, status: Status, game: Game) -> Iterator[Condition]:
    for score in dict(status.damage + status.drain):
        damage, drain, printed = tallied(status.damage, score), tallied(status.drain, score), sheet.score(score) or 0
        if game.con_damage_lowers_score:
            unhurt = printed + score_bonus(sheet.bonuses, status, score)
            moved = game.modifier(max(0, unhurt - drain - damage)) - game.modifier(max(0, unhurt))
        else:
            moved = modifier(max(0, printed - drain)) - modifier(printed) - min(damage, printed) // 2
        parts = [
            f"{points} {score.title()} {what}" for what, points in (("damage", damage), ("drain", drain)) if points
        ]
        effect = from_scores(*(moved if score == each else 0 for each in ("str", "dex", "wis")))
        yield Condition(f"{score}-damaged" if damage else f"{score}-drained", " and ".join(parts), effect)
        if damage and drain:
            yield Condition(f"{score}-drained", parts[1], ())
        if score != "con" and (score_left(sheet, status, score) or 0) <= 0:
            yield Condition(game.at_no_score(score), f"no {score.title()} is left")
