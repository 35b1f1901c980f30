"""The outcomes that wound, heal or kill."""

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.stirs import MUNDANE, stirs_of
from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import warded
from bloodied.combat.creature.kinds.kind import Half, Kind, usual_points
from bloodied.combat.creature.wounding import cure, heal
from bloodied.core.abilities import Outcome
from bloodied.core.dice import Dice
from bloodied.core.sheet import Extra, Sheet


class Wounding(Kind):
    doubled_by: tuple[str, ...] = ("touch",)

    def harms(self, target: Sheet, outcome: Outcome) -> bool:
        return target.harmed_by(outcome.to)

    def blow(self, target: Sheet, outcome: Outcome, delivery: Delivery) -> Blow | None:
        ability, energy = delivery.ability, outcome.to.removeprefix("half ")
        tags = delivery.tags | {"spell"} if ability.is_spell and "spells" in dict(target.resist) else delivery.tags
        tags = tags | {MUNDANE} if ability.is_flask and stirs_of(target) else tags
        blow = Blow(outcome.amount, tags=tags, typed=True, at_zero=outcome.at_zero)
        if energy == "weapon":
            return blow
        if energy == "nonlethal":
            blow, energy, outcome = blow._replace(nonlethal=True), "", outcome._replace(to="")
        blow = blow._replace(source="ongoing" if ability.course else "spell", energy=energy, area=ability.is_area)
        if energy != outcome.to:
            half = outcome.amount.bonus // 2
            return blow._replace(damage=outcome.amount.plus(-half), energy="", extras=(Extra(Dice((), half), energy),))
        return blow

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return outcome.average


class Mending(Kind):
    helpful = True

    def purpose(self, outcome: Outcome) -> str:
        return "healing"

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        return heal(target, outcome.amount.bonus, now)


class Channel(Wounding):
    """It heals whichever of the living and the undead it doesn't harm."""

    helpful = True
    doubled_by = ()

    def purpose(self, outcome: Outcome) -> str:
        return f"{outcome.to} energy"

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        return f"{outcome.to} energy does nothing to a construct" if target.sheet.type == "construct" else ""

    def blow(self, target: Sheet, outcome: Outcome, delivery: Delivery) -> Blow | None:
        if delivery.ability.is_channelled:  # which reaches the incorporeal whole
            delivery = delivery._replace(tags=delivery.tags | {"ghost touch"})
        return super().blow(target, outcome, delivery) if self.harms(target, outcome) else None

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        return heal(target, outcome.amount.bonus, now)


class Curing(Kind):
    helpful = True

    def words(self, outcome: Outcome) -> str:
        return f"cure {outcome.amount}"

    def harms(self, target: Sheet, outcome: Outcome) -> bool:
        return target.healed_by_negative

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        idle = target.sheet.healed_by_negative and not now.game.cures_harm_undead
        return "a cure works only on the living" if idle else ""

    def blow(self, target: Sheet, outcome: Outcome, delivery: Delivery) -> Blow | None:
        dice = cure_dice(*self.strength(outcome, delivery))
        return Blow(dice, "spell", "positive") if target.healed_by_negative else None

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        return cure(target, *self.strength(outcome, delivery), now)

    @staticmethod
    def strength(outcome: Outcome, delivery: Delivery) -> tuple[int, int]:
        """Its tier and its caster level."""
        return outcome.amount.bonus, delivery.ability.caster_level or 2 * outcome.amount.bonus - 1


def kill(target: Creature, now: Moment, words: str, *figures: str) -> Creature:
    """Outright, whatever its wounds."""
    now.say(target, words, *figures)
    return target.but(health=target.health._replace(dead=True))


class Death(Kind):
    def words(self, outcome: Outcome) -> str:
        return "death"

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        ability = delivery.ability
        if ability.text and (ward := warded(target.status).get("dropping")):
            now.say(target, "{} stops {}", ward, ability.name)
            return take_off(target, lambda each: each.name == ward, now, "is used up")
        return kill(target, now, "killed by {}", ability.name if ability.text else "the game master's word")

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "both" if now.game.has_advantage else "body"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return usual_points(victim)
