"""An ability on its way to its targets: whom it works on, a touch, spell resistance, and the saves."""

from collections.abc import Sequence

from bloodied.combat.contract.blows import FIGMENT, Blow, Swing
from bloodied.combat.contract.damage import has_vitals
from bloodied.combat.contract.stirs import STOPPED, is_open_to, only_stirring
from bloodied.combat.creature.affecting import immunity
from bloodied.combat.creature.afflictions import expose, exposure_dc
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import is_gripping, overpowers
from bloodied.combat.creature.kinds import effect_of, kind_of
from bloodied.combat.creature.outcomes import befall, harms, immune_to, is_averted
from bloodied.combat.creature.saves import (
    INCIDENTAL,
    Throw,
    edge_against,
    resists_spell,
    saves,
    shortfall,
)
from bloodied.combat.creature.status import Demise
from bloodied.combat.creature.wounding import offer
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice
from bloodied.core.sheet import SIZES, Attack
from bloodied.core.whom import hit_dice, unmet

BURSTS_AN_IMAGE = Delivery(Ability("image", "", "action", (Outcome("end", to="image"),)))
SPELL = frozenset({"spell"})


def hit_points_now(creature: Creature) -> int:
    """What an effect with a limit tests: the system's `threshold` if it has one, else the outer pool."""
    build, health = creature.build, creature.health
    outer = sum(pool.now for pool in build.pools(health)[:1])
    return build.counters(health).get("threshold", outer + health.temp)


def fails_limit(target: Creature, limits: Sequence[str], points: int | None) -> str:
    return unmet(limits, target.sheet, [each.name for each in target.conditions], points) if limits else ""


def meet(target: Creature, ability: Ability, points: int | None) -> Ability:
    """With only the outcomes that are for this creature. Without its hit `points`, limits on those are still open."""
    outcomes = (each for each in ability.outcomes if not fails_limit(target, each.only, points))
    if target.build.heals_as_cures and ability.text:
        outcomes = (_as_a_cure(each, target, ability) for each in outcomes)
    return ability._replace(outcomes=tuple(outcomes))


def _as_a_cure(outcome: Outcome, target: Creature, ability: Ability) -> Outcome:
    if outcome.kind not in ("heal", "channel") or target.sheet.lifeless or harms(target, outcome):
        return outcome
    dice = outcome.amount.number or -(-outcome.amount.bonus // 6)
    return Outcome("cure", Dice((), min(4, dice) if "mass cure" in ability.kinds else 1 if dice <= 2 else 2))


def shrugs_off(target: Creature, delivery: Delivery, now: Moment) -> str:
    """Why the whole ability can do nothing to it, if it can't. No die is rolled."""
    ability, sheet = delivery.ability, target.sheet
    if target.health.dead:
        return "already dead"
    if target.inert and not all(each.kind == "end" for each in ability.outcomes) and not delivery.force:
        return f"nothing touches it while it is {'banished' if target.has('banished') else 'stone'}"
    if ability.limit and (points := hit_points_now(target)) > ability.limit:
        return f"{points} is above the limit of {ability.limit}"
    if ability.most_hit_dice and hit_dice(sheet) > ability.most_hit_dice:
        return f"it has more than {ability.most_hit_dice} hit dice"
    if ability.smaller_than and SIZES.index(sheet.size) >= SIZES.index(ability.smaller_than):
        return "it is too big"
    if delivery.force:
        return ""
    if kind := immunity(target, (*ability.kinds, *([ability.course.kind] if ability.course else []))):
        return f"immune to {kind}"
    energies = {each.to for each in ability.outcomes if each.kind == "damage"}
    alone = now.game.has_advantage  # where what comes with damage doesn't come of it
    if (
        energies
        and not alone
        and energies <= set(sheet.immune)
        and any(each.kind != "damage" for each in ability.outcomes)
    ):
        return f"immune to {min(energies)}, and so to what comes of it"
    warded = target.status.effects and ability.is_spell and ability.on == "foes"
    if warded and (sort := immunity(target, now.game.spells.sorts_of(ability))):
        return f"no {sort.replace('spells', 'spell')} gets through to it"
    if limit := fails_limit(target, ability.only, None):
        spared = limit.removeprefix("not ")
        return f"it does nothing, as it {'is for' if spared == limit else 'spares'}: {spared}"
    if sheet.has("incorporeal") and ability.is_flask and "holy water" not in ability.name:
        return "incorporeal, and it isn't magic"
    hive_mind = "mind-affecting" in ability.kinds and sheet.intelligence is not None
    aimed = "targeted" in ability.kinds or (ability.touch and "splash" not in ability.kinds)
    if sheet.has("swarm") and aimed and not hive_mind:
        return "it does nothing, as it can't pick out a swarm"
    if ability.course and ability.course.then:
        return ""
    reasons = [immune_to(target, each, delivery, now) for each in meet(target, ability, None).outcomes]
    return "" if not ability.outcomes or not all(reasons) else reasons[0] if reasons else "it does nothing to its kind"


def is_hostile(target: Creature, ability: Ability) -> bool:
    """Healing is, to the undead."""
    return ability.on == "foes" or any(kind_of(each).helpful and harms(target, each) for each in ability.outcomes)


def throw_against(target: Creature, delivery: Delivery, now: Moment) -> Throw | None:
    """The save that it makes, if it makes one."""
    ability = delivery.ability
    if ability.course:
        return Throw(target, now.game.saves.body, exposure_dc(target, ability), ability.name)
    at_risk = (each for each in ability.outcomes if each.save != "no" and harms(target, each))
    if not ability.dc or delivery.saved or all(immune_to(target, each, delivery, now) for each in at_risk):
        return None
    return _throw(target, delivery, now)


def _throw(target: Creature, delivery: Delivery, now: Moment) -> Throw:
    ability = delivery.ability
    effects = filter(None, (delivery.effect or effect_of(each, now) for each in ability.outcomes))
    kinds = {*ability.kinds, *(kind for each in effects for kind in each.kinds)}
    edges = edge_against(target, kinds | ({"channel"} if ability.is_channelled else set()))
    edges += now.game.save_edges(target.sheet, ability.save, kinds)
    if ability.wary and now.fighting:
        edges += ((ability.wary, "in a fight"),)
    kinds |= {each.to for each in ability.outcomes}
    if now.game.has_advantage:
        kinds |= {INCIDENTAL} if ability.trigger == "hit" or ability.attack_bonus is not None else set()
    return Throw(target, ability.save, ability.dc, ability.name, edges, frozenset(kinds))


def past_saves(target: Creature, delivery: Delivery, throw: Throw | None, now: Moment) -> Delivery:
    """With only the outcomes that go with how its save falls, and any second one."""
    delivery = past_save(delivery, throw, now)
    for save, dc in dict.fromkeys((each.throw, each.own_dc) for each in delivery.ability.outcomes if each.own_dc):
        ability = delivery.ability
        at_stake = tuple(each for each in ability.outcomes if (each.throw, each.own_dc) == (save, dc))
        due = tuple(each._replace(save="negates") for each in at_stake if not is_averted(each, delivery))
        second = throw_against(target, Delivery(ability._replace(outcomes=due, save=save, dc=dc)), now)
        if not second or saves(second, now):
            left = tuple(each for each in ability.outcomes if each not in at_stake)
            delivery = delivery._replace(ability=ability._replace(outcomes=left))
    return delivery


def dodges(target: Creature, ability: Ability, now: Moment) -> bool:
    return bool(ability.dodge_dc) and saves(Throw(target, now.game.saves.dodge, ability.dodge_dc, ability.name), now)


def past_save(delivery: Delivery, throw: Throw | None, now: Moment) -> Delivery:
    if not throw:
        return delivery
    ability = delivery.ability
    if not (margins := {abs(each.fails_by) for each in ability.outcomes if each.fails_by}):
        return delivery._replace(saved=saves(throw, now))
    if (by := shortfall(throw, margins, now)) is None:
        return delivery._replace(saved=True)
    due = (each for each in ability.outcomes if (by >= each.fails_by if each.fails_by >= 0 else by < -each.fails_by))
    return delivery._replace(ability=ability._replace(outcomes=tuple(due)))


def take_effect(target: Creature, delivery: Delivery, now: Moment) -> Creature:
    """Every outcome in turn, after any save."""
    lived = not target.health.dead
    for outcome in delivery.ability.outcomes:
        if kind_of(outcome).helpful and delivery.ability.text:
            target = offer(target, lambda patient, given=outcome: befall(patient, given, delivery, now), now)  # type: ignore[misc]
        else:
            target = befall(target, outcome, delivery, now)
    if lived and target.health.dead and "death effects" in delivery.ability.kinds:
        return target.but(status=target.status.but(died=Demise(now.clock, by_death_effect=True)))
    return target


def inflict(target: Creature, delivery: Delivery, now: Moment, wound_dc: int = 0) -> Creature:
    """On one target, as a rider comes: the save first, and the dice only if they are needed."""
    return strike_home(target, delivery, now, wound_dc)[0]


def strike_home(target: Creature, delivery: Delivery, now: Moment, wound_dc: int = 0) -> tuple[Creature, bool]:
    """As `inflict`, with whether it got past immunity and the save, and so brings its own riders."""
    ability = delivery.ability
    if why := shrugs_off(target, delivery, now):
        now.say(target, "{}: {}", ability.name, why)
        return target, False
    if dodges(target, ability, now):
        return target, False
    if ability.course:
        return expose(target, ability, now, wound_dc), True
    delivery = delivery._replace(ability=meet(target, ability, hit_points_now(target)))
    delivery = past_saves(target, delivery, throw_against(target, delivery, now), now)
    return take_effect(target, delivery, now), not delivery.saved


def doubled(ability: Ability, by: str) -> Ability:
    """As a critical "hit" or "touch" has it."""
    outcomes = (
        each._replace(amount=each.amount.times(2), critical=True)
        if by in kind_of(each).doubled_by and not each.on_critical
        else each
        for each in ability.outcomes
    )
    return ability._replace(outcomes=tuple(outcomes))


def touch(user: Creature | None, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """What is left of it after the attack roll that a ray or a touch needs."""
    ability = delivery.ability
    if user and ability.on_held and not _keeps_hold(user, target, ability, now):
        return None
    if user and ability.touch and ability.attack_bonus is not None:
        return _spell_attack(user, target, delivery, now)
    if ability.cmb is not None:
        dice = now.dice_of(user) if user else now.dice_on(target)
        return delivery if now.game.seizes(ability.name, ability.cmb, target.fighter, dice) else None
    if not user or not ability.touch or user.sheet.side == target.sheet.side or not is_hostile(target, ability):
        return delivery
    sheet = user.sheet
    attack = Attack(ability.name, ability.touch, (0,), Dice(), grip="natural", finesse=True, touch=True, tags=SPELL)
    bonus = sheet.bab + sheet.size_modifier + now.system.aim(attack, sheet, 0, 0)
    blow = now.system.swing(Swing(attack, bonus), user.fighter, target.fighter, now.dice_of(user))
    if not blow or blow == FIGMENT:
        return BURSTS_AN_IMAGE if blow else None
    critical = blow.critical and has_vitals(target.sheet, now.game) and not ability.course
    return delivery._replace(ability=doubled(ability, "touch")) if critical else delivery


def _keeps_hold(user: Creature, target: Creature, ability: Ability, now: Moment) -> bool:
    if not is_gripping(user):
        now.say(user, "holds nobody, so there is no {}", ability.name)
        return False
    return ability.on_held == "freely" or overpowers(user, target, "grab", now)


def _spell_attack(user: Creature, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """Against the whole AC, and with the system's own critical."""
    ability = delivery.ability
    attack = Attack(ability.name, ability.touch or "ranged", (0,), Dice(), grip="natural", tags=SPELL)
    swing = Swing(attack, ability.attack_bonus, said=now.said)
    blow = now.system.swing(swing, user.fighter, target.fighter, now.dice_of(user))
    if not blow or blow == FIGMENT:
        return BURSTS_AN_IMAGE if blow else None

    def critical(outcome: Outcome) -> Outcome:
        if not blow.critical or outcome.kind != "damage":
            return outcome
        struck = now.system.critical(Blow(outcome.amount, critical=True), target.build, now.chance)
        return outcome._replace(amount=struck.damage, critical=True)

    return delivery._replace(ability=ability._replace(outcomes=tuple(map(critical, ability.outcomes))))


def _row_for(target: Creature, delivery: Delivery, dice: Chance) -> Delivery:
    """With the one row of its table that this target gets, and that row's save."""
    ability = delivery.ability
    rows = {each.face: kind_of(each).words(each) for each in reversed(ability.outcomes) if each.face}
    if delivery.twice:
        rows[max(rows) + 1] = "two rays"

    def row(face: int) -> str:
        return f"{face}: {rows.get(face, 'nothing')}"

    face = int(dice.judge(max(rows), row, f"roll for {ability.name} on {target.name}").partition(":")[0])
    outcomes = tuple(each for each in ability.outcomes if each.face in (0, face))
    save = next((each.throw for each in outcomes if each.throw), ability.save)
    twice = delivery.twice and face == max(rows)
    return delivery._replace(ability=ability._replace(outcomes=outcomes, save=save), twice=twice)


def gets_past(user: Creature | None, target: Creature, delivery: Delivery, now: Moment) -> Delivery | None:
    """What is left of it after spell resistance, disbelief, a roll on its table, and the lack of a body."""
    ability = delivery.ability
    unwelcome = is_hostile(target, ability) or (user and user.sheet.side != target.sheet.side)
    harmful = ability.course or any(harms(target, each) for each in ability.outcomes)
    proof = "magic" in target.sheet.immune
    resistible = unwelcome and harmful and not (proof and is_open_to(target.sheet, ability))
    if resistible and resists_spell(target, user, ability.caster_level, now):
        felt = only_stirring(target.sheet, ability) if proof else None
        return delivery._replace(ability=felt, tags=delivery.tags | {STOPPED}) if felt else None
    if dodges(target, ability, now):
        return None
    if ability.disbelief and saves(_throw(target, delivery, now)._replace(save=now.game.saves.mind), now):
        return None
    if any(each.face for each in ability.outcomes):
        delivery = _row_for(target, delivery, now.dice_of(user) if user else now.dice_on(target))
        ability = delivery.ability
    solid = user and not user.sheet.has("incorporeal") and "force" not in ability.kinds
    # Where damage is all or none, only damage takes that chance.
    if solid and target.sheet.has("incorporeal") and is_hostile(target, ability) and not now.game.incorporeal_by_chance:
        damage = tuple(each for each in ability.outcomes if kind_of(each).blow(target.sheet, each, delivery))
        if damage != ability.outcomes and now.dice_on(target).percent(50, "roll to pass through the incorporeal"):
            return delivery._replace(ability=ability._replace(outcomes=damage)) if damage else None
    return delivery
