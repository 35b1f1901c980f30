"""The outcomes that put an effect on, or end one."""

from functools import lru_cache

from msgspec.structs import replace

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.affecting import ease, end_condition, lose_image, put_on
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.gaining import fast_healing
from bloodied.combat.creature.kinds.kind import ROUNDS, Half, Kind, immune_to, rounds_of, seconds_of, usual_points
from bloodied.combat.creature.status import ESCAPE, Saving
from bloodied.combat.creature.wounding import tend
from bloodied.combat.effects.catalogue import known_as
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import SCORES, WHILE_HELD, Ability, Outcome
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet

HINDRANCE = 0.15  # of putting it out
MOST_IMAGES = 8


class End(Kind):
    """With an amount, it eases the condition by one degree."""

    helpful = True

    def words(self, outcome: Outcome) -> str:
        return f"{'eases' if outcome.amount.bonus else 'ends'} {outcome.to}"

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        if outcome.to == "image":
            return lose_image(target, now)
        if outcome.to == "dying":
            return tend(target, lambda build, health, chance: build.stabilize(health, chance), now)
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
        name = known_as(outcome.to, catalogue := now.catalogue)
        return _as_given(name, catalogue.get(name), outcome)

    def stance(self, outcome: Outcome, now: Moment) -> Stance:
        """What it would do alone."""
        effect = self.effect(outcome, now)
        stance = Condition(effect.name, "", effect.modifiers).stance
        for name in effect.includes:
            stance = stance.plus(Condition(name, "").as_in(now.catalogue).stance)
        return stance

    def disables(self, outcome: Outcome, now: Moment) -> bool:
        stance = self.stance(outcome, now)
        worse = self.effect(outcome, now).worsens if outcome.until_saved else ""
        leads = bool(worse) and self.disables(Outcome("effect", to=worse), now)
        return leads or stance.out or stance.no_attacks or not stance.actions

    def spares(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> str:
        effect = delivery.effect or self.effect(outcome, now)
        if delivery.force:
            return ""
        if target.sheet.has(f"already {effect.name}"):
            return f"{effect.name} is in its printed figures already"
        if barred := next(filter(target.has, effect.barred_by), ""):
            return f"it can't be {effect.name} while {barred}"
        return immune_to(target, delivery, effect.name, *effect.kinds)

    def apply(self, target: Creature, outcome: Outcome, delivery: Delivery, now: Moment) -> Creature:
        ability, effect = delivery.ability, delivery.effect or self.effect(outcome, now)
        if outcome.rolls_figures:
            effect = _down_to_one(effect, target.sheet)
        elif outcome.amount.bonus and not self.recurs:
            effect = effect.revised(Effect(effect.name, temp=outcome.amount))
        effect.check()
        grips = now.game.has_advantage and not ability.is_spell and _seizes(ability)
        holds = self.links or (grips and effect.name in ("grappled", "restrained"))
        cause, holder = ability.name if ability.text else "", delivery.holder if holds else 0
        if ability.trigger == "swallow":
            effect, holder = replace(effect, name="swallowed"), delivery.holder
        save = outcome.throw or ability.save
        words = "" if now.game.has_dcs else now.game.save_words(save, ability.dc)
        saving = Saving(save, ability.dc, words) if outcome.until_saved and ability.dc else None
        if saving and now.game.has_advantage:
            saving = saving._replace(kinds=tuple(each for each in ability.kinds if each in ("spell", "magical")))
        if ability.cmb is not None and "grappled" in (effect.name, *effect.includes):
            saving = Saving(ESCAPE, 10 + ability.cmb, "check to escape")
        seconds, ties, until = seconds_of(outcome) or effect.lasts, delivery.ties(effect), outcome.until
        if until == WHILE_HELD:
            seconds, holder, ties, until = 0, delivery.holder, ties._replace(gripped=True), ""
        return put_on(target, effect, seconds, now, cause=cause, holder=holder, saving=saving, ties=ties, until=until)

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        effect = self.effect(outcome, now)
        moves = effect.name == "withered" or any(each.stat in ("con", "max_hp") for each in effect.modifiers)
        return "both" if effect.temp.maximum or moves else "status"

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        stance = self.stance(outcome, now)
        share = 1 if self.disables(outcome, now) else HINDRANCE if stance != Stance() else 0
        if stance.no_spells and victim.class_group == "arcane":
            share = 1
        elif "darkness" in self.effect(outcome, now).kinds:  # it spoils every attack of the fight
            share = stance.own_miss / 100
        return usual_points(victim) * share * rounds_of(outcome, now) / ROUNDS


@lru_cache(maxsize=4096)
def _as_given(name: str, usual: Effect | None, outcome: Outcome) -> Effect:
    """With the outcome's own figures."""
    figures = Effect(name, outcome.modifiers, outcome.amount)
    if outcome.rolls_figures:
        points = round(outcome.average)
        sizes = {"images": min(points, MOST_IMAGES)}
        rolled = (each._replace(amount=each.amount * sizes.get(each.stat, points)) for each in outcome.modifiers)
        figures = Effect(name, tuple(rolled))
    return usual.revised(figures) if usual else figures


def _seizes(ability: Ability) -> bool:
    return any(each.to == "grappled" for each in ability.outcomes)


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
        if outcome.to == "healing":
            return fast_healing(outcome.amount)
        if outcome.to == "levels":
            each_turn = Outcome("energy-drain", outcome.amount)
        elif (score := outcome.to.removesuffix(" drain")) in SCORES:
            each_turn = Outcome("ability-damage" if score == outcome.to else "ability-drain", outcome.amount, score)
        else:
            each_turn = Outcome("damage", outcome.amount, "" if outcome.to == "weapon" else outcome.to)
        return Effect("ongoing", each_turn=(each_turn,))

    def worth(self, outcome: Outcome, victim: Sheet, now: Moment) -> float:
        return outcome.average * min(2, rounds_of(outcome, now))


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
