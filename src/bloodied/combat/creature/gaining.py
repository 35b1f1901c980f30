"""What a creature gains, or suffers, in its own body: by a harm that it deals, or by a kind of damage dealt to it."""

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.stirs import is_split
from bloodied.combat.creature.affecting import put_on
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import enter, with_health, with_status
from bloodied.combat.creature.status import Running
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.clock import HOUR
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet

SPLITTING = Running(Effect("splitting", ended_by=("fight",)), cause="its other half has yet to be put on the table")


def fast_healing(points: Dice) -> Effect:
    return Effect("fast healing", each_turn=(Outcome("heal", points),))


def gain(me: Creature, ability: Ability, outcomes: tuple[Outcome, ...], now: Moment, times: int = 1) -> Creature:
    """Healing and effects. Their amounts come so many `times`."""
    for each in () if me.inert else outcomes:
        points = times * now.dice_of(me).total(each.amount, ability.name) if each.amount != Dice() else 0
        if each.kind == "heal":
            me = _mend(me, ability, points, now)
            continue
        amount = Dice((), points)
        effect = fast_healing(amount) if each.kind == "ongoing" else Effect(each.to, each.modifiers, amount)
        effect = usual.revised(effect) if (usual := now.catalogue.get(each.to)) else effect
        seconds = max(1, now.dice_of(me).total(each.lasts.number, "duration")) * each.lasts.unit if each.lasts else 0
        me = put_on(me, effect, seconds, now, cause=ability.name)
    return me


def _mend(me: Creature, ability: Ability, points: int, now: Moment) -> Creature:
    """What is left over may become temporary HP, which add up to at most its maximum again."""
    now.say(me, "{} heals it {}", ability.name, points)
    build, before = me.build, me.health
    me = with_health(me, build.regenerate(before, points, now.dice_of(me)), now)
    spare = points - sum(
        new.now - old.now for old, new in zip(build.pools(before), build.pools(me.health), strict=True)
    )
    if spare <= 0 or not ability.overflows:
        return me
    temp = Dice((), min([before.temp + spare, *(pool.max for pool in build.pools(before)[:1])]))
    return put_on(me, Effect("sated", temp=temp), HOUR, now, cause=ability.name)


def feed(user: Creature, ability: Ability, victim: Creature, after: Creature, now: Moment) -> Creature:
    """Its `gains`, if the ability has done anything to the victim, or has nothing to do."""
    if ability.outcomes and (victim.health, victim.status) == (after.health, after.status):
        return user
    times = _sapped(after) - _sapped(victim) if ability.per_point else 1
    return gain(user, ability, ability.gains, now, times) if times > 0 else user


def _sapped(creature: Creature) -> int:
    status = creature.status
    return sum(points for _, points in status.damage + status.drain) + status.drain_due + len(status.levels)


def splits_of(sheet: Sheet) -> list[Ability]:
    return list(filter(is_split, sheet.abilities))


def can_split(creature: Creature) -> bool:
    points = sum(pool.now for pool in creature.build.pools(creature.health)[:1]) + creature.health.temp
    floors = (each.stir.splits_above for each in splits_of(creature.sheet) if each.stir)
    return not creature.inert and any(points > floor for floor in floors)


def halved(creature: Creature, now: Moment) -> Creature:
    """Either half of one that splits. Its maxima and its wounds are shared out, so that neither is doubled."""
    if not can_split(creature):
        return creature
    status, health = creature.status.but(splits=creature.status.splits + 1), creature.health
    build = enter(now.system, creature.sheet, status=status).build
    shares = {name: points // 2 for name, points in health._asdict().items() if name.endswith(("temp", "nonlethal"))}
    for was, pool in zip(creature.build.pools(health), build.pools(build.fresh), strict=True):
        shares[f"{pool.name}_lost"] = max(0, pool.max - max(was.now // 2, min(1, was.now)))
    return with_health(creature.but(build=build, status=status), build.settle(health._replace(**shares)), now)


def one_split_less(creature: Creature, now: Moment) -> Creature:
    effects = list(creature.status.effects)
    if SPLITTING in effects:
        effects.remove(SPLITTING)
    return with_status(creature, creature.status.but(effects=tuple(effects)), now)


def stirred(target: Creature, hit: Hit, now: Moment) -> Creature:
    """After the damage."""
    for ability, points in () if target.inert else hit.stirs:
        assert ability.stir
        if ability.stir.heals_one_in and points >= ability.stir.heals_one_in:
            target = _mend(target, ability, points // ability.stir.heals_one_in, now)
        target = gain(target, ability, ability.outcomes, now)
        if ability.stir.splits_above and can_split(target):
            now.say(target, "that splits it")
            target = with_status(target, target.status.but(effects=(*target.status.effects, SPLITTING)), now)
    return target
