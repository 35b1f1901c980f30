"""An ability or spell on its way to its targets: immunity, spell resistance, saves, uses and recharge (E20 to E22)."""

from collections.abc import Sequence
from functools import lru_cache

from bloodied.combat.contract.blows import FIGMENT, Swing
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.creature.affecting import grant_temp, immunity, put_on
from bloodied.combat.creature.afflictions import expose
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.outcomes import HELPFUL, Delivery, befall, harms, immune_to, rolled
from bloodied.combat.creature.saves import foresee_saves, resists_spell, saves
from bloodied.combat.creature.status import added, tallied
from bloodied.combat.creature.wounding import disturb, offer
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import SAVES, Ability, Outcome
from bloodied.core.clock import HOUR
from bloodied.core.dice import Dice
from bloodied.core.names import several
from bloodied.core.sheet import SIZES, Attack, Sheet, Spell

TEMP_A_LEVEL = 5  # to one who drains it
DOUBLED_BY_TOUCH = ("damage", "ability-damage", "energy-drain")  # when its attack roll is a critical
BURSTS_AN_IMAGE = Delivery(Ability("image", "", "action", (Outcome("end", to="image"),)))


def usable(sheet: Sheet) -> tuple[Ability, ...]:
    """All that it can choose to use: its abilities, and its `spells` and `cures` in the same form."""
    own = (each for each in sheet.abilities if each.trigger in ("action", "aura"))
    return (*own, *_casts(sheet.spells, sheet.cures, sheet.caster_level or sheet.level))


@lru_cache(maxsize=1024)
def _casts(spells: tuple[Spell, ...], cures: tuple[tuple[int, int], ...], level: int) -> tuple[Ability, ...]:
    casts = []
    for name, damage, energy, dc, save, targets, uses in spells:
        text = f"{name} ({damage} {energy or 'damage'}" + (f", {SAVES[save]} DC {dc} half)" if dc else ")")
        outcome = Outcome("damage", damage, energy, save="halves")
        casts.append(Ability(name.lower(), text, "action", (outcome,), dc, save, targets=targets, uses=uses))
    for tier, uses in cures:
        cure = Ability(f"cure {tier}", f"cure {tier} (caster level {level})", "action", on="allies", uses=uses)
        casts.append(cure._replace(outcomes=(Outcome("cure", Dice((), tier)),), caster_level=level))
    return tuple(each for each in casts if each.uses)


def uses_left(creature: Creature, ability: Ability) -> int | None:
    return max(0, ability.uses - tallied(creature.status.spent, ability.name)) if ability.uses else None


def unready(creature: Creature, ability: Ability) -> str:
    if uses_left(creature, ability) == 0:
        return f"{ability.name} is spent until a night's rest"
    if turns := tallied(creature.status.recharging, ability.name):
        return f"{ability.name} is recharging for {several(turns, 'more round')}"
    return ""


def spend(user: Creature, ability: Ability, now: Moment) -> Creature:
    status = disturb(user).status
    if ability.uses:
        status = status.but(spent=added(status.spent, ability.name, 1))
        now.say(user, "{} of {} uses left", ability.uses - tallied(status.spent, ability.name), ability.uses)
    if ability.recharge != Dice():
        turns = max(1, now.dice_of(user).total(ability.recharge, "recharge"))
        now.say(user, "{} is ready again in {}", ability.name, several(turns, "round"))
        status = status.but(recharging=added(status.recharging, ability.name, turns))
    return user.but(status=status)


def hit_points_now(creature: Creature) -> int:
    """What an effect with a limit tests (E9): the system's `threshold` if it has one, else the outer pool."""
    build, health = creature.build, creature.health
    outer = sum(pool.now for pool in build.pools(health)[:1])
    return build.counters(health).get("threshold", outer + health.temp)


def shrugs_off(target: Creature, delivery: Delivery, now: Moment) -> str:
    """Why the whole ability can do nothing to it, if it can't. No die is rolled."""
    ability = delivery.ability
    if target.health.dead:
        return "already dead"
    if target.inert and not all(each.kind == "end" for each in ability.outcomes) and not delivery.force:
        return "nothing touches it while it is stone"
    if ability.limit and (points := hit_points_now(target)) > ability.limit:
        return f"{points} is above the limit of {ability.limit}"
    if ability.most_hit_dice and target.sheet.level > ability.most_hit_dice:
        return f"it has more than {ability.most_hit_dice} hit dice"
    if ability.smaller_than and SIZES.index(target.sheet.size) >= SIZES.index(ability.smaller_than):
        return "it is too big"
    if delivery.force:
        return ""
    kinds = list(ability.kinds)
    if ability.course:
        kinds.append("poison" if ability.course.condition == "poisoned" else "disease")
    if kind := immunity(target, kinds):
        return f"immune to {kind}"
    reasons = [immune_to(target, each, delivery, now) for each in ability.outcomes]
    return reasons[0] if reasons and all(reasons) and not (ability.course and ability.course.then) else ""


def allows_save(target: Creature, ability: Ability) -> bool:
    return bool(ability.dc) and any(each.save != "no" and harms(target, each) for each in ability.outcomes)


def take_effect(target: Creature, delivery: Delivery, now: Moment) -> Creature:
    """Every outcome in turn, after any save."""
    for outcome in delivery.ability.outcomes:
        if outcome.kind in HELPFUL and delivery.ability.text:
            target = offer(target, lambda patient, given=outcome: befall(patient, given, delivery, now), now)  # type: ignore[misc]
        else:
            target = befall(target, outcome, delivery, now)
    return target


def inflict(target: Creature, delivery: Delivery, now: Moment, wound_dc: int = 0) -> Creature:
    """On one target, as a rider comes: the save first, and the dice only if they are needed."""
    ability = delivery.ability
    if why := shrugs_off(target, delivery, now):
        now.say(target, "{}: {}", ability.name, why)
        return target
    if ability.course:
        return expose(target, ability, now, wound_dc)
    saved = allows_save(target, ability) and saves(target, ability.save, ability.dc, ability.name, now)
    return take_effect(target, delivery._replace(saved=saved), now)


def doubled(ability: Ability, kinds: Sequence[str]) -> Ability:
    """As a critical has it."""
    outcomes = (each._replace(amount=each.amount.times(2)) if each.kind in kinds else each for each in ability.outcomes)
    return ability._replace(outcomes=tuple(outcomes))


def touch(user: Creature, target: Creature, ability: Ability, now: Moment) -> str:
    """The attack roll that a ray or a touch needs: "miss", "image", "hit" or "critical"."""
    if not ability.touch or user.sheet.side == target.sheet.side:
        return "hit"
    sheet = user.sheet
    attack = Attack(ability.name, ability.touch, (0,), Dice(), grip="natural", finesse=True, touch=True)
    bonus = sheet.bab + sheet.size_modifier + now.system.aim(attack, sheet, 0, 0)
    blow = now.system.swing(Swing(attack, bonus), user.fighter, target.fighter, now.dice_of(user))
    if not blow or blow == FIGMENT:
        return "image" if blow else "miss"
    return "critical" if blow.critical and has_vitals(target.sheet, now.system.game) else "hit"


def unleash(
    user: Creature | None, targets: Sequence[Creature], deliveries: Sequence[Delivery], now: Moment
) -> list[tuple[Creature, Delivery]]:
    """One ability on several targets, as far as their saves: those that it reaches, each with how.

    Its dice are rolled once, and then each target saves in turn (E7). A poison's come after each save instead.
    """
    ability, reached, burst, critical = deliveries[0].ability, [], [], False
    for target, delivery in zip(targets, deliveries, strict=True):
        if why := shrugs_off(target, delivery, now):
            now.say(target, "{}", why)
        elif (result := touch(user, target, ability, now) if user else "hit") == "image":
            burst.append((target, BURSTS_AN_IMAGE))
        elif result != "miss":
            reached.append((target, delivery))
            critical = result == "critical" and len(targets) == 1
    if reached and not ability.course:
        dice = sum(each.amount.number for each in ability.outcomes)
        ability = doubled(ability, DOUBLED_BY_TOUCH) if critical else ability
        now.chance.speak_of(user.name if user else "", bool(user and user.sheet.side == "party"))
        ability = ability._replace(outcomes=tuple(rolled(each, now.chance) for each in ability.outcomes))
        reached = [(target, delivery._replace(ability=ability, dice=dice)) for target, delivery in reached]
    hostile = ability.on == "foes"
    reached = [each for each in reached if not (hostile and resists_spell(each[0], user, ability.caster_level, now))]
    saving = [target for target, _ in reached if ability.course or allows_save(target, ability)]
    foresee_saves(saving, ability.save, ability.dc, ability.name, now)
    if ability.course:
        return burst + reached
    saved = {each.id: saves(each, ability.save, ability.dc, ability.name, now) for each in saving}
    return burst + [(target, delivery._replace(saved=saved.get(target.id, False))) for target, delivery in reached]


def land(target: Creature, delivery: Delivery, now: Moment) -> Creature:
    """What `unleash` has left to do."""
    return expose(target, delivery.ability, now) if delivery.ability.course else take_effect(target, delivery, now)


def feed(drainer: Creature, levels: int, now: Moment) -> Creature:
    """The temporary HP that draining gives, for an hour (E17)."""
    if levels <= 0 or drainer.health.dead:
        return drainer
    if TEMP_A_LEVEL * levels < drainer.health.temp:
        return grant_temp(drainer, TEMP_A_LEVEL * levels, now)
    return put_on(drainer, Effect("sated", temp=Dice((), TEMP_A_LEVEL * levels)), HOUR, now, cause="energy drain")


def arrive(creature: Creature, now: Moment) -> Creature:
    """Put on what its sheet says is running already."""
    for ability in creature.sheet.abilities:
        if ability.trigger == "running":
            creature = take_effect(creature, Delivery(ability._replace(dc=0), force=True), now)
    return creature
