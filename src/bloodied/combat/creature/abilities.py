"""A creature's own abilities: which it can choose, its uses, and their recharge."""

from collections.abc import Iterator

from bloodied.combat.contract.game import Game
from bloodied.combat.contract.hit_dice import derived_hit_points
from bloodied.combat.creature import costs
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.printed import mark
from bloodied.combat.creature.reaching import take_effect
from bloodied.combat.creature.status import added, tallied
from bloodied.combat.creature.wounding import disturb
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.dice import Dice
from bloodied.core.names import several
from bloodied.core.sheet import Sheet, modifier
from bloodied.core.whom import for_user

# Kinds of spell that attack the whole AC, with the base attack bonus and the best of these scores
WIELDED_BY = {"by wisdom": ("wis",), "by mind": ("int", "cha")}
CUES = {"hurt": 0.0001, "half": 0.5}  # the peril that each waits for


def usable(sheet: Sheet, game: Game) -> tuple[Ability, ...]:
    """All that it can choose to use: its abilities, and its `spells` and `cures` in the same form."""
    own = (each for each in sheet.abilities if each.trigger in ("action", "aura", "death"))
    casts = (each for each in (*damage_spells(sheet, game), *_cures(sheet, game)) if each.uses)
    return tuple(in_hands_of(sheet, each, game) for each in (*own, *casts))


def in_hands_of(user: Sheet, ability: Ability, game: Game) -> Ability:
    """With a spell's limits, and those that depend on its user, worked out."""

    def limits(only: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(for_user(each, user) for each in only)

    ability = game.spells.as_spell(ability, user.caster_level or user.level)
    outcomes = tuple(each._replace(only=limits(each.only)) if each.only else each for each in ability.outcomes)
    ability = ability._replace(outcomes=outcomes, only=limits(ability.only))
    if scores := next((WIELDED_BY[kind] for kind in ability.kinds if kind in WIELDED_BY), None):
        ability = ability._replace(attack_bonus=user.bab + max(modifier(user.score(each)) for each in scores))
    elif "by caster level" in ability.kinds and (formula := game.spells.formula_for(ability.name)):
        mind = max(modifier(user.score(each)) for each in ("int", "wis", "cha"))
        ability = ability._replace(attack_bonus=ability.caster_level + mind + formula.aim)
    if any(each.of_user for each in outcomes):
        return with_points(ability, user.maximum("hp") or user.hp or derived_hit_points(user, game)[0])
    return ability


def with_points(ability: Ability, points: int) -> Ability:
    """For a user that has so many hit points left."""
    outcomes = (each._replace(amount=Dice((), points)) if each.of_user else each for each in ability.outcomes)
    return ability._replace(outcomes=tuple(outcomes))


def damage_spells(sheet: Sheet, game: Game) -> Iterator[Ability]:
    """Its `spells` field, which no rule reads in any other way."""
    for name, damage, energy, dc, save, targets, uses in sheet.spells:
        text = f"{name} ({damage} {energy or 'damage'}" + (f", {game.saves.names[save]} DC {dc} half)" if dc else ")")
        outcome = Outcome("damage", damage, energy, save="halves")
        kinds = () if "breath" in name.lower() else ("unknown spell",)
        yield Ability(name.lower(), text, "action", (outcome,), dc, save, targets=targets, uses=uses, kinds=kinds)


def _cures(sheet: Sheet, game: Game) -> Iterator[Ability]:
    level = sheet.caster_level or sheet.level
    for tier, uses in sheet.cures:
        dc = 10 + tier + max(modifier(sheet.wisdom), modifier(sheet.charisma))  # for the undead, whom it harms
        dc *= game.cures_harm_undead
        outcome = Outcome("cure", Dice((), tier), save="halves")
        cure = Ability(f"cure {tier}", f"cure {tier} (caster level {level})", "action", (outcome,), dc, game.saves.mind)
        yield cure._replace(on="allies", uses=uses, touch="melee", caster_level=level, kinds=("spell", "targeted"))


def uses_left(creature: Creature, ability: Ability) -> int | None:
    return max(0, ability.uses - tallied(creature.status.spent, ability.name)) if ability.uses else None


def is_cued(creature: Creature, cue: str) -> bool:
    return not cue or creature.build.peril(creature.health) >= CUES[cue]


def newly_cued(was: Creature, now: Creature) -> list[Ability]:
    """What a wound has just made ready."""
    waiting = (each for each in now.sheet.abilities if each.cue and not is_cued(was, each.cue))
    return [each for each in waiting if not unready(now, each) and not now.stance.out]


def unready(creature: Creature, ability: Ability) -> str:
    if ability.trigger == "death" and not (creature.health.dead and uses_left(creature, ability)):
        return f"{ability.name} goes off once, as it dies"
    if ability.stir:
        return f"{ability.name} comes only when it is dealt {' or '.join(ability.stir.by)} damage"
    if not is_cued(creature, ability.cue):
        return f"{ability.name} comes only once it is {'hurt' if ability.cue == 'hurt' else 'halfway to dropping'}"
    if why := costs.unaffordable(creature, ability):
        return why
    if uses_left(creature, ability) == 0:
        return f"{ability.name} is " + ("used up" if ability.is_consumable else "spent until a night's rest")
    if turns := tallied(creature.status.recharging, ability.name):
        return f"{ability.name} is recharging for {several(turns, 'more round')}"
    return ""


def throes(creature: Creature) -> list[Ability]:
    """What its death has set off, and has yet to be played."""
    return [each for each in creature.sheet.abilities if each.trigger == "death" and not unready(creature, each)]


def spend(user: Creature, ability: Ability, now: Moment) -> Creature:
    status = disturb(user).status
    if ability.uses:
        status = status.but(spent=added(status.spent, ability.name, 1))
        left = ability.uses - tallied(status.spent, ability.name)
        now.say(user, "{} of {} {} left", left, ability.uses, "charges" if ability.is_consumable else "uses")
    if ability.recharge != Dice():
        turns = max(1, now.dice_of(user).total(ability.recharge, "recharge"))
        now.say(user, "{} is ready again in {}", ability.name, several(turns, "round"))
        status = status.but(recharging=added(status.recharging, ability.name, turns))
    return costs.pay(user.but(status=status), ability, now)


def arrive(creature: Creature, now: Moment, new: tuple[Ability, ...] = ()) -> Creature:
    """Put on what its sheet says is running already, or just those of its abilities that are `new`."""
    creature = mark(creature, now, only_playing=True)
    for ability in new or creature.sheet.abilities:
        if ability.trigger == "running":
            creature = take_effect(creature, Delivery(ability._replace(dc=0), force=True), now)
    return creature
