"""Ability damage, drain and negative levels, and restoring them."""

from dataclasses import replace
from functools import partial

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.revision import follow, maxima
from bloodied.combat.creature.affecting import immunity, put_on
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import POINTS_A_LEVEL, refit, with_status
from bloodied.combat.creature.saves import Throw, saves
from bloodied.combat.creature.status import NegativeLevel, added, tallied
from bloodied.combat.creature.wounding import apply, disturb, hurt
from bloodied.core.abilities import SCORES
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY
from bloodied.core.dice import Dice
from bloodied.core.names import several

LEVEL_DC = 15
WEAKENED = "weakened"  # in a game where damage to a score wears off, it goes with this effect


def spared(creature: Creature, score: str, drain: bool) -> str:
    """Why it loses none of this score, if it doesn't."""
    sheet = creature.sheet
    if sheet.score(score) is None:
        return f"has no {score.title()} to lose"
    bodiless = sheet.type == "construct" or (sheet.type == "undead" and score in ("str", "dex", "con"))
    if bodiless or immunity(creature, ["ability drain" if drain else "ability damage"]):
        return f"immune to {score.title()} {'drain' if drain else 'damage'}"
    return ""


def lose_score(creature: Creature, score: str, points: int, now: Moment, *, drain: bool = False) -> Creature:
    if points <= 0:
        now.say(creature, "loses no {}", score.title())
        return creature
    creature = disturb(creature)
    if score == "con" and creature.build.has_own_con_damage and not drain:
        return apply(creature, lambda build, health, chance: build.con_damage(health, points, chance), now)
    if score == "con":
        creature = apply(creature, lambda build, health, chance: build.con_drain(health, points, chance), now)
    status, what = creature.status, "drain" if drain else "damage"
    if score == "con" and drain and now.system.drain_waits:
        creature = creature.but(status=status.but(drain_due=status.drain_due + points))
        if now.fighting:
            now.say(creature, "Con will drop by {} when the fight ends", creature.status.drain_due)
        return creature if now.fighting else settle_drain(creature, now)
    tally = added(status.drain if drain else status.damage, score, points)
    now.say(creature, "{} {} {}, {} in all", points, score.title(), what, tallied(tally, score))
    creature = with_status(creature, status.but(**{what: tally}), now)
    lasts = 0 if drain or creature.health.dead else now.game.score_damage_lasts
    return put_on(creature, now.catalogue[WEAKENED], lasts, now) if lasts else creature


def settle_drain(creature: Creature, now: Moment) -> Creature:
    """Let waiting Con drain reach the score. It has wounded already, so nothing more passes inward."""
    status = creature.status
    if not status.drain_due:
        return creature
    now.say(creature, "Con drops by {}", status.drain_due)
    status = status.but(drain=added(status.drain, "con", status.drain_due), drain_due=0)
    return with_status(creature, status, now, spill=False)


def drain_levels(creature: Creature, levels: int, dc: int, now: Moment, lapse: int = 0) -> Creature:
    """With `lapse`, they are gone after that many seconds, and need no save."""
    sheet, before = creature.sheet, maxima(creature.build)
    level = NegativeLevel(0, now.clock + lapse) if lapse else NegativeLevel(dc or LEVEL_DC, now.clock + DAY)
    if now.game.drain_is_for_good:
        level = NegativeLevel(0)
    held = (*creature.status.levels, *[level] * min(levels, 1000))
    what = (
        f"loses {several(levels, 'level')} for good"
        if now.game.drain_is_for_good
        else several(levels, "negative level")
    )
    now.say(creature, "{}, {} in all", what, len(held))
    # With no hit dice on its sheet, its hit points have to stand for them.
    fatal = -(-max(before.values(), default=1) // POINTS_A_LEVEL) if sheet.plain else sheet.level
    creature = disturb(creature)
    creature = with_status(creature, creature.status.but(levels=held[:fatal]), now)
    if len(held) >= fatal:
        now.say(creature, "that is as many as its hit dice, which is death")
        return creature.but(health=creature.health._replace(dead=True))
    if not now.game.drain_is_for_good and maxima(creature.build) == before and max(before.values(), default=0) > 1:
        now.say(creature, "its outer pool's maximum can't fall, so it takes the points as damage")
        return hurt(creature, Blow(Dice((), POINTS_A_LEVEL * levels), "ongoing", typed=True), now)
    return creature


def shake_off_levels(creature: Creature, now: Moment) -> Creature:
    """The one save that each negative level gets, a day after it came."""
    due = [level for level in creature.status.levels if level.due is not None and level.due <= now.clock]
    return now.chance.in_turn(creature, (partial(_shake_off, level, now) for level in due)) if due else creature


def _shake_off(level: NegativeLevel, now: Moment, creature: Creature, chance: Chance) -> Creature:
    if creature.inert:
        return creature
    held, now = list(creature.status.levels), now._replace(chance=chance)
    held.remove(level)
    if not level.dc:
        now.say(creature, "a negative level wears off")
    elif not saves(Throw(creature, now.game.saves.body, level.dc, "a negative level"), now):
        if now.game.failed_levels_are_lost and creature.sheet.level > 1:
            creature = creature.but(status=creature.status.but(levels=tuple(held)))
            return lose_level(creature, "the negative level goes, and a level with it", now)
        now.say(creature, "the negative level stays until it is restored")
        held.insert(0, NegativeLevel(level.dc))
    return with_status(creature, creature.status.but(levels=tuple(held)), now)


def lose_level(creature: Creature, why: str, now: Moment) -> Creature:
    """Its latest hit die goes, with what rests on that."""
    sheet = creature.sheet
    own, racial = sheet.hit_dice, sheet.racial_hit_dice
    less = replace(sheet, hit_dice=own[:-1]) if own else replace(sheet, racial_hit_dice=racial[:-1])
    less = replace(less, npc_levels=min(sheet.npc_levels, len(less.hit_dice)))
    now.say(creature, "{}: it is now level {}", why, less.level)
    rest = f"its saves, feats and spells at that level. If it wins the level back, use: level d{(own or racial)[-1]}"
    now.chance.caution(creature.name, f"yours to settle: {rest}")
    return refit(creature.but(sheet=follow(now.system, sheet, less)), now)


def restore(creature: Creature, what: str, points: int | None, now: Moment) -> Creature:
    """None is all of the points.

    | `what` | Gives back |
    |---|---|
    | "str" | That score's damage, and then its drain |
    | "scores" | The damage of the score that is worst hurt |
    | "damage", "drain" | All ability damage; the drain of the score that is worst drained |
    | "levels" | Negative levels, the lasting ones first |
    | "passing levels" | All that a save could still end, or else one that none can |
    | "" | Everything |
    """
    status = creature.status
    if not (status.damage or status.drain or status.drain_due or status.levels or creature.sheet.drained):
        return creature
    worst = max(SCORES, key=lambda score: tallied(status.drain if what == "drain" else status.damage, score))
    if what == "drain" and not status.drain:
        worst = "con"  # whose drain may be waiting, or written on the sheet
    if what in ("", "levels", "passing levels") and status.levels:
        kept = sorted(status.levels, key=lambda level: level.due is not None)[points:] if points else []
        if what == "passing levels":
            kept = [level for level in status.levels if level.due is None]
            kept = kept[1:] if len(kept) == len(status.levels) else kept
        what_kind = "drained level" if now.game.drain_is_for_good else "negative level"
        now.say(creature, "{} restored", several(len(status.levels) - len(kept), what_kind))
        creature = with_status(creature, status.but(levels=tuple(kept)), now)
    for score in SCORES:
        if what in ("", "damage", score) or (what in ("scores", "drain") and score == worst):
            creature = _restore_score(creature, score, points, now, what)
    return creature


def _restore_score(creature: Creature, score: str, points: int | None, now: Moment, what: str) -> Creature:
    status, sheet, back = creature.status, creature.sheet, list[int]()
    drains = [tallied(status.drain, score), *((status.drain_due, sheet.drained) if score == "con" else (0, 0))]
    harm = 0 if what == "drain" else tallied(status.damage, score)
    for owed in (harm, *([0, 0, 0] if what in ("scores", "damage") else drains)):
        back.append(owed if points is None else min(owed, points - sum(back)))
    damage, drain, waiting, written = back
    if not any(back):
        return creature
    now.say(creature, "{} {} restored: {} damage and {} drain", sum(back), score.title(), damage, sum(back) - damage)
    status = status.but(
        damage=added(status.damage, score, -damage),
        drain=added(status.drain, score, -drain),
        drain_due=status.drain_due - waiting,
    )
    if not written:
        return with_status(creature, status, now)
    whole = replace(sheet, constitution=(sheet.constitution or 0) + written, drained=sheet.drained - written)
    return refit(creature.but(sheet=follow(now.system, sheet, whole), status=status), now)
