"""One class for each kind of outcome: what it does, whom it spares, its words, and what it is worth."""

from typing import Literal

from msgspec.structs import replace

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.affecting import ease, end_condition, immunity, lose_image, put_on, sate
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.fitting import score_left
from bloodied.combat.creature.scores import drain_levels, lose_score, restore, spared
from bloodied.combat.creature.status import Saving
from bloodied.combat.creature.wounding import check_alive, cure, heal
from bloodied.combat.effects.catalogue import known_as
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import SCORES, Outcome, OutcomeKind
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import ENERGIES, Extra, Sheet

Half = Literal["body", "status", "both"]  # a body is a health with whatever moves a maximum, and a status is the rest
ROUNDS = 3  # that a foe would otherwise have gone on fighting
HINDRANCE = 0.15  # of putting it out
MOST_IMAGES = 8
SUMMONED = Effect("summoned")  # its bearer leaves as this ends, or as it drops


def usual_points(sheet: Sheet) -> float:
    return sheet.hp or 7 * sheet.level


class Kind:
    helpful = False
    recurs = False  # its dice are rolled each turn, and not as it lands
    doubled_by: tuple[str, ...] = ()  # a critical "hit", and that of a spell's "touch"
    links = False  # it lasts as long as its user holds the target
    least = 0  # that its dice can come to

    def passes_dr(self, outcome: Outcome) -> bool:
        """Whether it comes with a hit even when DR stops all of that."""
        return outcome.to in ENERGIES

    def words(self, outcome: Outcome) -> str:
        return " ".join(filter(None, (str(outcome.amount), self.purpose(outcome))))

    def purpose(self, outcome: Outcome) -> str:
        """What its dice are for."""
        return f"{outcome.to} {outcome.kind.replace('-', ' ')}".strip()

    def harms(self, target: Sheet, outcome: Outcome) -> bool:
        """Whether it is something to save against."""
        return not self.helpful

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        """Why it can do nothing to this creature, if it can't."""
        return ""

    def blow(self, target: Sheet, outcome: Outcome, delivery: Delivery) -> Blow | None:
        """If it is damage to this creature. Otherwise it is for `apply`."""
        return None

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        """Its dice have been rolled."""
        return target

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "body"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        """A rough guess in points of damage, by which the lab's creatures choose."""
        return 0


def _immune(target: Creature, delivery: Delivery, *kinds: str) -> str:
    kind = "" if delivery.force else immunity(target, kinds)
    return kind and f"immune to {kind}"


def _rounds(outcome: Outcome, now: Moment) -> float:
    return min(ROUNDS, outcome.lasts.number.average * outcome.lasts.unit / now.game.round) if outcome.lasts else ROUNDS


def _seconds(outcome: Outcome) -> int:
    return outcome.lasts.number.bonus * outcome.lasts.unit if outcome.lasts else 0


class Wounding(Kind):
    doubled_by: tuple[str, ...] = ("touch",)

    def harms(self, target: Sheet, outcome: Outcome) -> bool:
        return target.harmed_by(outcome.to)

    def blow(self, target: Sheet, outcome: Outcome, delivery: Delivery) -> Blow | None:
        ability, energy = delivery.ability, outcome.to.removeprefix("half ")
        blow = Blow(outcome.amount, tags=delivery.tags, typed=True, at_zero=outcome.at_zero)
        if energy == "weapon":
            return blow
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


class Death(Kind):
    def words(self, outcome: Outcome) -> str:
        return "death"

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        ability = delivery.ability
        now.say(target, "killed by {}", ability.name if ability.text else "the game master's word")
        return target.but(health=target.health._replace(dead=True))

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return usual_points(victim)


class ScoreDamage(Kind):
    least, drains = 1, False
    doubled_by: tuple[str, ...] = ("hit", "touch")

    def passes_dr(self, outcome: Outcome) -> bool:
        return True

    def purpose(self, outcome: Outcome) -> str:
        return f"{outcome.to.title()} {'drain' if self.drains else 'damage'}"

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        unforced = target.sheet.score(outcome.to) is None or not delivery.force
        return spared(target, outcome.to, self.drains) if unforced else ""

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        points, fate = outcome.amount.bonus, "kills" if "fatal" in delivery.ability.kinds else outcome.at_zero
        if (delivery.ability.course or fate == "petrifies" or now.game.con_damage_lowers_score) and outcome.to != "con":
            # However long it runs, it can't take more than there is.
            points = min(points, score_left(target.sheet, target.status, outcome.to) or 0)
        target = lose_score(target, outcome.to, points, now, drain=self.drains)
        if (score_left(target.sheet, target.status, outcome.to) or 0) > 0 or fate not in ("kills", "petrifies"):
            return target
        end = Outcome("death") if fate == "kills" else Outcome("effect", to="petrified")
        return kind_of(end).apply(target, end, delivery, now)

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "body" if outcome.to == "con" else "status"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return usual_points(victim) * outcome.average / (victim.score(outcome.to) or 10)


class ScoreDrain(ScoreDamage):
    doubled_by, drains = ("hit",), True


class EnergyDrain(Kind):
    doubled_by = ("hit", "touch")

    def passes_dr(self, outcome: Outcome) -> bool:
        return True

    def harms(self, target: Sheet, outcome: Outcome) -> bool:
        return target.type != "undead"

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        feeds = self._feeds(target, delivery) and not now.game.drain_is_for_good
        return "" if feeds else _immune(target, delivery, "energy drain")

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        levels = outcome.amount.bonus
        if self._feeds(target, delivery):
            return sate(target, levels, now)
        return drain_levels(target, levels, delivery.ability.dc, now, _seconds(outcome)) if levels else target

    @staticmethod
    def _feeds(target: Creature, delivery: Delivery) -> bool:
        return target.sheet.type == "undead" and delivery.ability.is_spell

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return outcome.average * (usual_points(victim) / victim.level + 5)


class Restore(Kind):
    helpful = True

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        check_alive(target)
        restored = restore(target, outcome.to, outcome.amount.bonus or None, now)
        if restored == target and len(delivery.ability.outcomes) == 1:
            wounded = outcome.to == "con" and target.build.has_own_con_damage
            why = ": under these rules Con damage is a wound" if wounded else ""
            raise Refused(f"there is nothing to restore{why}")
        return restored

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "both"


class End(Kind):
    """With an amount, it eases the condition by one degree."""

    helpful = True

    def words(self, outcome: Outcome) -> str:
        return f"{'eases' if outcome.amount.bonus else 'ends'} {outcome.to}"

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        if outcome.to == "image":
            return lose_image(target, now)
        after = (ease if outcome.amount.bonus else end_condition)(target, outcome.to, now)
        if target.has(outcome.to):
            now.say(target, "still {}, from its wounds" if after.has(outcome.to) else "no longer {}", outcome.to)
        elif len(delivery.ability.outcomes) == 1:
            now.say(target, "wasn't {}", outcome.to)
        return after

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "status"


class PutOn(Kind):
    def words(self, outcome: Outcome) -> str:
        return outcome.to

    def purpose(self, outcome: Outcome) -> str:
        return outcome.to if outcome.rolls_figures else "temporary HP"

    def effect(self, outcome: Outcome, now: Moment) -> Effect:
        name = known_as(outcome.to, now.catalogue)
        figures = Effect(name, outcome.modifiers, outcome.amount)
        if outcome.rolls_figures:
            points = round(outcome.average)
            sizes = {"images": min(points, MOST_IMAGES)}
            rolled = (each._replace(amount=each.amount * sizes.get(each.stat, points)) for each in outcome.modifiers)
            figures = Effect(name, tuple(rolled))
        return now.catalogue[name].revised(figures) if name in now.catalogue else figures

    def stance(self, outcome: Outcome, now: Moment) -> Stance:
        """What it would do alone."""
        effect = self.effect(outcome, now)
        stance = Condition(effect.name, "", effect.modifiers).stance
        for name in effect.includes:
            stance = stance.plus(Condition(name, "").as_in(now.catalogue).stance)
        return stance

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        effect = delivery.effect or self.effect(outcome, now)
        if delivery.force:
            return ""
        if target.sheet.has(f"already {effect.name}"):
            return f"{effect.name} is in its printed figures already"
        if barred := next(filter(target.has, effect.barred_by), ""):
            return f"it can't be {effect.name} while {barred}"
        return _immune(target, delivery, effect.name, *effect.kinds)

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        ability, effect = delivery.ability, delivery.effect or self.effect(outcome, now)
        if outcome.rolls_figures:
            effect = _down_to_one(effect, target.sheet)
        elif outcome.amount.bonus and not self.recurs:
            effect = effect.revised(Effect(effect.name, temp=outcome.amount))
        effect.check()
        cause, holder = ability.name if ability.text else "", delivery.holder if self.links else 0
        if ability.trigger == "swallow":
            effect, holder = replace(effect, name="swallowed"), delivery.holder
        words = "" if now.game.has_dcs else now.game.save_words(ability.save, ability.dc)
        saving = Saving(ability.save, ability.dc, words) if outcome.until_saved and ability.dc else None
        return put_on(target, effect, _seconds(outcome) or effect.lasts, now, cause=cause, holder=holder, saving=saving)

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        effect = self.effect(outcome, now)
        return "both" if effect.temp.maximum or any(each.stat == "con" for each in effect.modifiers) else "status"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        share = 1 if disables(outcome, now) else HINDRANCE if self.stance(outcome, now) != Stance() else 0
        return usual_points(victim) * share * _rounds(outcome, now) / ROUNDS


def _down_to_one(effect: Effect, sheet: Sheet) -> Effect:
    """A penalty leaves a score at least 1."""
    floors = {score: 1 - (sheet.score(score) or 1) for score in SCORES}
    figures = (each._replace(amount=max(each.amount, floors.get(each.stat, each.amount))) for each in effect.modifiers)
    return replace(effect, modifiers=tuple(figures))


class Ongoing(PutOn):
    recurs = True

    def words(self, outcome: Outcome) -> str:
        return " ".join(filter(None, (str(outcome.amount), outcome.to, outcome.kind)))

    def effect(self, outcome: Outcome, now: Moment) -> Effect:
        each_turn = Outcome("damage", outcome.amount, "" if outcome.to == "weapon" else outcome.to)
        return Effect("ongoing", each_turn=(each_turn,))

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return outcome.average * min(2, _rounds(outcome, now))


class Bleed(Ongoing):
    def effect(self, outcome: Outcome, now: Moment) -> Effect:
        return replace(super().effect(outcome, now), name="bleed", ended_by=("healing",), kinds=("bleed",))


class Engulf(Ongoing):
    links = True

    def effect(self, outcome: Outcome, now: Moment) -> Effect:
        harm = super().effect(outcome, now).each_turn if outcome.amount != Dice() else ()
        return replace(now.catalogue[now.game.holding_effect], each_turn=harm)

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return super().worth(outcome, victim, now) + usual_points(victim) / ROUNDS


class Summoning(Kind):
    """It does nothing to its user. The table, which knows creatures by name, adds them."""

    helpful = True

    def purpose(self, outcome: Outcome) -> str:
        return f"number of {outcome.to}"

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "status"


KINDS: dict[OutcomeKind, Kind] = {
    "damage": Wounding(),
    "ongoing": Ongoing(),
    "bleed": Bleed(),
    "ability-damage": ScoreDamage(),
    "ability-drain": ScoreDrain(),
    "energy-drain": EnergyDrain(),
    "effect": PutOn(),
    "death": Death(),
    "heal": Mending(),
    "channel": Channel(),
    "cure": Curing(),
    "restore": Restore(),
    "end": End(),
    "engulf": Engulf(),
    "summon": Summoning(),
}


def kind_of(outcome: Outcome) -> Kind:
    return KINDS[outcome.kind]


def is_summoned(creature: Creature) -> bool:
    return any(each.name == SUMMONED.name for each in creature.status.effects)


def effect_of(outcome: Outcome, now: Moment) -> Effect | None:
    """The effect that it puts on, if it puts one on."""
    kind = kind_of(outcome)
    return kind.effect(outcome, now) if isinstance(kind, PutOn) else None


def disables(outcome: Outcome, now: Moment) -> bool:
    kind = kind_of(outcome)
    stance = kind.stance(outcome, now) if isinstance(kind, PutOn) else Stance()
    return stance.out or stance.no_attacks or not stance.actions
