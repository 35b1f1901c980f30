"""One ability on several targets at the table, who share its dice."""

from bloodied.combat.creature.afflictions import expose
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.outcomes import is_averted, rolled
from bloodied.combat.creature.reaching import (
    BURSTS_AN_IMAGE,
    gets_past,
    hit_points_now,
    meet,
    past_saves,
    shrugs_off,
    take_effect,
    throw_against,
    touch,
)
from bloodied.combat.creature.saves import (
    foresee_saves,
)
from bloodied.core.abilities import Outcome
from bloodied.core.chance import SharedDice
from bloodied.core.dice import Dice, Term
from bloodied.core.whom import assumed, hit_dice

Reached = list[tuple[Creature, Delivery]]


class _Dice:
    """One ability's dice, which all of its targets share."""

    def __init__(self, user: Creature | None, now: Moment) -> None:
        self.user, self.chance = user, now.chance
        self.amounts, self.times = dict[tuple[Term, int], int](), dict[tuple[Term, int], int]()

    def roll(self, delivery: Delivery, *, after_save: bool) -> Delivery:
        """Where a save chooses between two harms, neither is rolled until it is made."""
        ability, user = delivery.ability, self.user
        forks = bool(ability.dc) and any(each.save == "only" for each in ability.outcomes)
        amounts = SharedDice(self.chance, self.amounts)

        def roll(outcome: Outcome) -> Outcome:
            waits = is_averted(outcome, delivery) if after_save else forks and outcome.save in ("negates", "only")
            return outcome if waits else rolled(outcome, amounts, SharedDice(self.chance, self.times))

        if ability.course:
            return delivery
        self.chance.speak_of(
            user.name if user else "", bool(user and user.sheet.side == "party"), user.id if user else 0
        )
        dice = delivery.dice or sum(each.amount.number for each in ability.outcomes)
        return delivery._replace(ability=ability._replace(outcomes=tuple(map(roll, ability.outcomes))), dice=dice)


def unleash(user: Creature | None, aimed: Reached, now: Moment, resisted: dict[int, bool] | None = None) -> Reached:
    """One ability on several targets, as far as their saves: those that it reaches, each with how.

    Any touch comes first, then the dice that they share, each save, and the dice that only one result needs.
    `resisted` remembers spell resistance from one ray to the next.
    """
    resisted, dice, reached = {} if resisted is None else resisted, _Dice(user, now), Reached()
    for target, delivery in _within_hit_dice(_open_to_it(aimed, now), user, now):
        if not resisted.get(target.id) and (touched := touch(user, target, delivery, now)):
            reached.append((target, touched))
    rolls, reached = [(target, dice.roll(delivery, after_save=False)) for target, delivery in reached], []
    for target, delivery in rolls:
        if delivery.ability.outcomes == BURSTS_AN_IMAGE.ability.outcomes or target.id in resisted:
            reached.append((target, delivery))
        elif past := gets_past(user, target, delivery, now):
            resisted[target.id] = False
            reached.append((target, past))
        else:
            resisted[target.id] = True
    throws = {target.id: throw for target, delivery in reached if (throw := throw_against(target, delivery, now))}
    foresee_saves(throws.values(), now)
    if aimed[0][1].ability.course:  # its save comes with its dice
        return reached
    reached = [(each, past_saves(each, how, throws.get(each.id), now)) for each, how in reached]
    return [(each, dice.roll(how, after_save=True)) for each, how in reached]


def _open_to_it(aimed: Reached, now: Moment) -> Reached:
    found = Reached()
    for target, delivery in aimed:
        ability = delivery.ability
        limits = [*ability.only, *(limit for each in ability.outcomes for limit in each.only)]
        for guess in assumed(limits, target.sheet):
            now.chance.caution(target.name, guess)
        if why := shrugs_off(target, delivery, now):
            now.say(target, "{}", why)
        else:
            found.append((target, delivery._replace(ability=meet(target, ability, hit_points_now(target)))))
    return found


def _within_hit_dice(aimed: Reached, user: Creature | None, now: Moment) -> Reached:
    """Where it takes so many hit dice in all, those with the fewest come first."""
    if not aimed or (most := aimed[0][1].ability.hit_dice) == Dice():
        return aimed
    what = "hit points" if "by hit points" in aimed[0][1].ability.kinds else "hit dice"

    def size(target: Creature) -> int:
        return hit_points_now(target) - target.health.temp if what == "hit points" else hit_dice(target.sheet)

    left, caught = (now.dice_of(user) if user else now.chance).total(most, f"{what} affected"), set[int]()
    for target, _ in sorted(aimed, key=lambda each: size(each[0])):
        if (dice := size(target)) <= left:
            left -= dice
            caught.add(target.id)
        else:
            now.say(target, "it has {} {}, and only {} are left to affect", dice, what, left)
    return [each for each in aimed if each[0].id in caught]


def land(target: Creature, delivery: Delivery, now: Moment) -> Creature:
    """What `unleash` has left to do."""
    return expose(target, delivery.ability, now) if delivery.ability.course else take_effect(target, delivery, now)
