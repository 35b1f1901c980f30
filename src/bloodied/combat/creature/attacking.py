"""An attack from its swing to its last rider."""

from collections.abc import Iterator

from bloodied.combat.contract.blows import FIGMENT, Blow, Hit, Swing, swings
from bloodied.combat.contract.build import Health
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.contract.game import Game
from bloodied.combat.creature.abilities import in_hands_of
from bloodied.combat.creature.affecting import end_on, lose_image, put_on, sate, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.gaining import feed
from bloodied.combat.creature.grips import (
    MANOEUVRES,
    are_held_apart,
    grip,
    is_attached,
    is_held_by,
    is_swallowed,
    let_go,
    overpowered,
    overpowers,
)
from bloodied.combat.creature.kinds import kill, kind_of
from bloodied.combat.creature.reaching import doubled, inflict
from bloodied.combat.creature.reprisals import brought_by, meet_reprisals
from bloodied.combat.creature.status import added, tallied
from bloodied.combat.creature.whims import provoke
from bloodied.combat.creature.wounding import apply, heal, offer, roll_blow, take_hit
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Course, Modifier, Outcome, Trigger
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Sheet

Pair = tuple[Creature, Creature]  # the attacker and the target
SNEAKED = "sneak attack"
STANDING_UP = Effect("standing-up", (Modifier("actions", 1),), ended_by=("turn", "fight"))


def check_able(creature: Creature) -> None:
    if not creature.stance.actions:
        barred = next(condition.name for condition in creature.conditions if not condition.stance.actions)
        raise Refused(f"{creature.name} is {barred}, and can't act.")


def full_attack(attacker: Creature, chosen: Attack) -> list[Swing]:
    """Every swing of the routine that this attack is part of."""
    if is_attached(attacker, chosen):
        return []
    routine = (each for each in attacker.build.attacks if (each.kind, each.routine) == (chosen.kind, chosen.routine))
    planned = [swing for each in routine for swing in swings(each)]
    if attacker.stance.extra_attack and (aimed := [swing for swing in planned if swing.bonus is not None]):
        best = max(aimed, key=lambda swing: swing.bonus or 0)
        planned.insert(planned.index(best), best)
    planned = 2 * planned if attacker.stance.double_attacks else planned
    return attacker.build.game.volley(planned, attacker.fighter, full=True)


def single_attack(attacker: Creature, chosen: Attack) -> list[Swing]:
    if is_attached(attacker, chosen):
        return []
    return attacker.build.game.volley(swings(chosen)[:1], attacker.fighter, full=False)


def forfeit(attacker: Creature, now: Moment) -> Creature:
    """Give up the one attack that it has lost."""
    now.say(attacker, "loses this attack")
    attacker = apply(attacker, lambda build, health, _: build.clear(health, "loses-attack"), now)
    return take_off(attacker, lambda each: each.name == "loses-attack", now, "")


def swing_at(attacker: Creature, target: Creature, swing: Swing, now: Moment) -> Pair:
    for inner, outer in ((attacker, target), (target, attacker)):
        if is_swallowed(inner) and any(each.holder == outer.id for each in inner.status.effects):
            now.chance.caution(
                inner.name, f"not applied: it is inside {outer.name}, whose inside has its own AC and HP"
            )
    if are_held_apart(attacker, target):
        swing = swing._replace(apart=True)
    if now.game.has_advantage:
        swing = _as_things_stand(swing, attacker, target, now)
    blow = now.system.swing(swing, attacker.fighter, target.fighter, now.dice_of(attacker))
    if now.game.has_advantage:
        target = end_on(target, "attacked", now)
        if blow and blow.sneak:
            now.say(attacker, "sneak attack, its one for this turn")
            attacker = attacker.but(status=attacker.status.but(landed=added(attacker.status.landed, SNEAKED, 1)))
    attacker, target = end_on(attacker, "attack", now), provoke(target, attacker.name, now)
    if not blow:
        return attacker, target
    if blow == FIGMENT:
        return attacker, lose_image(target, now)
    hit, before = Hit(0), target.health
    if blow.damage != Dice() or blow.extras or blow.sneak:
        hit = roll_blow(target, blow, now)
        target = take_hit(target, hit, now)
    critical = blow.critical and has_vitals(target.sheet, now.game)
    attack = swing.attack._replace(tags=blow.tags)
    attacker, target = follow_through(attacker, target, attack, hit, critical, before, now)
    if attack.kind == "melee" and "far" not in swing.said:
        attacker = meet_reprisals(attacker, target, attack, now)
    for _ in range(swing.arrows - 1):
        if not target.inert:
            now.say(attacker, "Manyshot: another arrow hits")
            now.dice_of(attacker)
            before, hit = target.health, roll_blow(target, later_arrow(blow), now)
            target = take_hit(target, hit, now)
            attacker, target = follow_through(attacker, target, attack, hit, False, before, now)
    return attacker, target


def check_not_charmed(creature: Creature, by: Creature) -> None:
    for each in creature.status.effects:
        if each.ties.maker == by.id != 0 and "charmed" in (each.name, *each.effect.includes):
            raise Refused(f"{creature.name} is charmed by {by.name}, and can't attack or harm it.")


def _as_things_stand(swing: Swing, attacker: Creature, target: Creature, now: Moment) -> Swing:
    check_not_charmed(attacker, target)
    if attacker.sheet.has("pack tactics") and not (attacker.stance.sneak or now.said or swing.flanks):
        way = f"If an ally is beside its target, add adv, or say once: {attacker.name} is flanking"
        now.chance.caution(attacker.name, f"not applied: pack tactics. {way}")
    sneaked = bool(tallied(attacker.status.landed, SNEAKED)) and not swing.sneak
    return swing._replace(said=(*swing.said, *now.said), concealed=swing.concealed or sneaked)


def later_arrow(first: Blow) -> Blow:
    """It shares the first one's attack roll, but not its critical or its sneak dice."""
    return first._replace(critical=False, sneak=0, coup=False)


def slay_sleeper(target: Creature, attack: Attack, now: Moment) -> Creature:
    if not target.has("asleep"):
        raise Refused(f"only a sleeper is killed outright, and {target.name} isn't asleep")
    if attack.kind != "melee" or attack.grip == "natural" or "bludgeoning" in attack.tags:
        raise Refused(f"it takes a blade to kill a sleeper outright, and a {attack.name} is none")
    share, why = now.game.share_taken(target.sheet, Blow(Dice(), tags=attack.tags), "")
    if not share:
        raise Refused(f"{target.name}: {why}")
    return kill(target, now, "is killed in its sleep")


def follow_through(
    attacker: Creature, target: Creature, attack: Attack, hit: Hit, critical: bool, before: Health, now: Moment
) -> Pair:
    """The riders in printed order, and then any rend. `before` is the target's health before the hit."""
    stopped = needs_damage(attack, now.game) and not (hit.amount or hit.wounding)
    wounded = target.health
    for name, rider in riders_of(attacker.sheet, attack, now.game):
        if target.inert:
            if rider and not rider.dc:  # it feeds on a bite that kills, too
                attacker = _feed(attacker, withering(rider, hit), now)
            continue
        if name in MANOEUVRES:
            attacker, target = manoeuvre(attacker, target, attack, name, now)
        elif not rider:
            attacker, target = bring(attacker, target, name, now)
        elif not (rider := as_it_comes(rider, stopped=stopped, critical=critical)):
            if stopped:
                now.say(target, "no damage got through, so no {}", name)
        else:
            rider = withering(rider, hit)
            wound_dc = _wound_dc(target, rider, before, wounded, now)
            tags = attack.tags | {"critical"} if critical else attack.tags
            attacker, target = _ride(attacker, target, rider, tags, now, wound_dc)
    return rend(attacker, target, attack, now)


def withering(rider: Ability, hit: Hit) -> Ability:
    """What lowers a maximum, and has no figure of its own, takes the hit's damage, or the necrotic part of that."""
    by = (Modifier("max_hp", -(hit.amount if hit.necrotic is None else hit.necrotic)),)
    outcomes = (it._replace(modifiers=it.modifiers or by) if it.to == "withered" else it for it in rider.outcomes)
    return rider._replace(outcomes=tuple(outcomes))


def drunk(rider: Ability, outcome: Outcome) -> int:
    """The hit points that its user regains by this outcome: all that it takes off a maximum."""
    return -sum(each.amount for each in outcome.modifiers if each.stat == "max_hp") if "feeds" in rider.kinds else 0


def _feed(attacker: Creature, rider: Ability, now: Moment) -> Creature:
    if (points := sum(drunk(rider, each) for each in rider.outcomes)) <= 0:
        return attacker
    now.say(attacker, "regains {} by its {}", points, rider.name)
    return offer(attacker, lambda drinker: heal(drinker, points, now), now)


def _wound_dc(target: Creature, rider: Ability, before: Health, wounded: Health, now: Moment) -> int:
    """What the system adds to a poison's DC, for the wound that let it in."""
    if not rider.course or rider.course.condition != "poisoned":
        return 0
    return target.build.poison_dc(before, wounded, rider.dc, now.dice_on(target)) - rider.dc


def envenom(target: Creature, dc: int, before: Health, now: Moment) -> Creature:
    """After a hit that was typed with a poison's DC."""
    poison = bare_poison(dc, now.game)
    return inflict(target, Delivery(poison), now, _wound_dc(target, poison, before, target.health, now))


def bare_poison(dc: int, game: Game) -> Ability:
    """One of which only the DC is known. Its victim is marked, and the rest is the game master's."""
    marked = Outcome("effect", to="poisoned")
    if game.has_advantage:  # where that is a condition, and poisons run no course
        return Ability("poison", "poison", "hit", (marked,), dc, game.saves.body)
    return Ability("poison", "poison", "hit", (marked,), dc, game.saves.body, Course(times=1), kinds=("poison",))


def riders_of(sheet: Sheet, attack: Attack, game: Game) -> Iterator[tuple[str, Ability | None]]:
    """What comes with its hits, in order. A manoeuvre has no ability, nor has what no rule runs."""
    if attack.poison:
        yield "poison", bare_poison(attack.poison, game)
    yield from ((name, rider_named(sheet, name, game)) for name in attack.riders)


def bring(user: Creature, target: Creature, name: str, now: Moment) -> Pair:
    """One of its abilities that comes with another, as paralysis does with being engulfed."""
    if rider := rider_named(user.sheet, name, now.game):
        return _ride(user, target, rider, frozenset(), now)
    now.chance.caution(user.name, f"also {name}: settle that at the table")
    return user, target


def rider_named(sheet: Sheet, name: str, game: Game) -> Ability | None:
    riders = (each for each in sheet.abilities if each.name == name and each.trigger == "hit")
    return next((in_hands_of(sheet, each, game) for each in riders), None)


def needs_damage(attack: Attack, game: Game) -> bool:
    """Whether its riders may fail to come when all of its damage is stopped. Where a hit can deal 0, they don't."""
    return attack.damage != Dice() and game.feeble_hit != "nothing"


def as_it_comes(rider: Ability, *, stopped: bool, critical: bool) -> Ability | None:
    """None if it needs damage, and all of that was stopped; or if it needs a critical, and this is none."""
    if any(each.on_critical is not None for each in rider.outcomes):
        rider = rider._replace(outcomes=tuple(each for each in rider.outcomes if each.on_critical in (None, critical)))
        if not rider.outcomes:
            return None
    if stopped and (rider.course or not any(kind_of(each).passes_dr(each) for each in rider.outcomes)):
        return None
    return doubled(rider, "hit") if critical and not rider.course else rider


def _ride(
    attacker: Creature, target: Creature, rider: Ability, tags: frozenset[str], now: Moment, wound_dc: int = 0
) -> Pair:
    after = inflict(target, Delivery(rider, tags=tags, holder=attacker.id), now, wound_dc)
    if rider.unplayed and (after != target or not rider.outcomes):
        lands = rider.outcomes or rider.gains
        what = f"{rider.name} lands, but this part is yours to settle" if lands else f"{rider.name}, not applied"
        now.chance.caution(attacker.name, f"{what}: {rider.unplayed}")
    if rider.gains:
        return feed(attacker, rider, target, after, now), after
    if "feeds" in rider.kinds and not any(each.modifiers for each in rider.outcomes):
        now.chance.caution(attacker.name, "not applied: it regains what a maximum falls by. Use: heal N")
    elif after.status.effects != target.status.effects:
        attacker = _feed(attacker, rider, now)
    return sate(attacker, fed_by(target, after, "critical" in tags, now.game), now), after


def fed_by(before: Creature, after: Creature, critical: bool, game: Game) -> int:
    """What the drainer gains from its victim, in levels."""
    of_a_score = 1 + critical if game.score_drain_feeds and _drained(after) > _drained(before) else 0
    return max(of_a_score, len(after.status.levels) - len(before.status.levels))


def _drained(creature: Creature) -> int:
    return sum(points for _, points in creature.status.drain) + creature.status.drain_due


def rend(attacker: Creature, target: Creature, attack: Attack, now: Moment) -> Pair:
    for ability in attacker.sheet.abilities:
        if ability.trigger != "rend" or ability.attack not in ("", attack.name) or target.inert:
            continue
        landed, key = attacker.status.landed, f"{ability.name} {target.id}"
        if tallied(landed, ability.name):
            continue
        landed = added(landed, key, 1)
        if tallied(landed, key) >= ability.hits:
            landed = added(landed, ability.name, 1)
            now.say(attacker, "{} hits {}: {}", ability.hits, target.name, ability.name)
            for each in (ability, *brought_by(ability, attacker.sheet, now.game)):
                attacker, target = (
                    (attacker, target) if target.inert else _ride(attacker, target, each, attack.tags, now)
                )
        attacker = attacker.but(status=attacker.status.but(landed=landed))
    return attacker, target


def manoeuvre(attacker: Creature, target: Creature, attack: Attack, name: str, now: Moment) -> Pair:
    if not overpowers(attacker, target, name, now):
        return attacker, target
    held, target = is_held_by(target, attacker.id), overpowered(target, name, attacker.id, now)
    return squeeze(attacker, target, attack, now, held=held) if name == "grab" else (attacker, target)


def squeeze(attacker: Creature, target: Creature, attack: Attack, now: Moment, *, held: bool) -> Pair:
    """What comes with a grapple check that it has won. `held` is whether it held the target before that."""
    key, abilities = f"grab {target.id}", with_a_grab(attacker.sheet, attack)
    again = tallied(attacker.status.landed, key)  # in this turn
    if now.fighting and abilities:
        attacker = attacker.but(status=attacker.status.but(landed=added(attacker.status.landed, key, 1)))
    swallows = held and (not again or attacker.sheet.has("fast swallow"))
    for ability in abilities:
        due = not (again and ability.once_a_turn) if ability.trigger == "grab" else swallows
        if due and not target.inert:
            now.say(attacker, "{}", ability.name)
            attacker, target = _ride(attacker, target, ability, attack.tags, now)
    return (grip if is_held_by(target, attacker.id) else let_go)(attacker, now), target


def with_a_grab(sheet: Sheet, attack: Attack) -> list[Ability]:
    """It swallows with its bite, if that is among the attacks that grab."""
    bites = [each.name for each in sheet.attacks if "grab" in each.riders and "bite" in each.name]
    gulps = [each for each in sheet.abilities if each.trigger == "swallow" and (attack.name in bites or not bites)]
    squeezes = [each for each in sheet.abilities if each.trigger == "grab"]

    def brought(by: list[Ability], trigger: Trigger) -> Iterator[Ability]:
        named = {name for each in by for name in each.riders}
        return (it._replace(trigger=trigger) for it in sheet.abilities if it.trigger == "hit" and it.name in named)

    too_big = next((each.smaller_than for each in gulps), "") or sheet.size
    inside = (each._replace(smaller_than=too_big) for each in (*gulps, *brought(gulps, "hold")))
    return [*squeezes, *brought(squeezes, "grab"), *inside]


def stand_up(creature: Creature, now: Moment) -> Creature:
    """In a fight, that leaves it one action."""
    if creature.stance.rooted:
        raise Refused(f"{creature.name} has a speed of 0, and can't stand up.")
    now.say(creature, "stands up" if now.game.prone_is_slow else "stands up, with half of its movement")
    creature = take_off(creature, lambda each: each.name == "prone", now, "")
    return put_on(creature, STANDING_UP, 0, now) if now.fighting and now.game.prone_is_slow else creature
