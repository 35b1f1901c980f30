"""Vitality and wound points, from Unearthed Arcana for 3.5."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bloodied.combat.contract import nights
from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.games import DND35, grow, growth_words, hardiness, hit_points, maximum
from bloodied.combat.contract.options import Options, figure
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, ROUND, Activity, soonest, span_words
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import SIZES, Attack, Extra
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts.assembly import Parts
from bloodied.systems.parts.criticals import Criticals
from bloodied.systems.parts.dying import Dying, Waking
from bloodied.systems.parts.healing import Cures
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.part import NEEDS_FLESH, Flesh, Harm, Part
from bloodied.systems.parts.rest import Nightly, NightOptions
from bloodied.systems.parts.timers import hourly, until_hour


@dataclass(frozen=True)
class PoolOptions(Options):
    wounds_eighths: dict[str, int] = figure(
        dict(zip(SIZES, (1, 2, 4, 8, 8, 8, 16, 32, 64), strict=True)), "Wounds, in eighths of the Con score, by size", 1
    )
    toughness_wounds: int = figure(3, "Wounds from Toughness", 0, 100)


class VitalityOverWounds(Flesh):
    summary = "Vitality as hit points are, over wounds equal to the Con score"
    rulings = (
        "Damage marked nonlethal is ordinary damage. A sheet's npc_levels give no vitality.",
        "What stops a creature's regeneration goes straight to its wounds, with no save to turn it into vitality"
        " damage. Regeneration restores only vitality.",
    )
    options: PoolOptions
    keeps = fields(vitality_lost=0, wounds_lost=0)
    game = DND35

    def setup(self) -> None:
        score = None if self.sheet.lifeless else self.sheet.constitution
        self.regeneration_pauses = score is None
        if score is None:
            vitality, wounds, self.dies_at_zero = 0, hit_points(self, DND35, "wounds"), True
            self.working.append("with no Con score, its HP are wounds, and it is destroyed at 0")
        else:
            vitality, wounds = self._vitality(), self._wounds(score)
        self.lay(("vitality", "Vitality", vitality), ("wounds", "Wounds", wounds))

    def _vitality(self) -> int:
        sheet = self.sheet
        if sheet.hp is not None and not sheet.npc_levels:
            return hit_points(self, DND35, "vitality")
        heroic = sheet.hit_dice[: max(0, len(sheet.hit_dice) - sheet.npc_levels)]
        self.growth = grow(replace(sheet, hit_dice=heroic), "vitality", hardiness(sheet, DND35))
        working = growth_words(self.growth) or "no heroic levels"
        if sheet.npc_levels:
            working += "; NPC classes give none"
        return maximum(self, "vitality", self.growth.average, working)

    def _wounds(self, score: int) -> int:
        eighths = self.options.wounds_eighths[self.sheet.size]
        wounds, working = max(1, score * eighths // 8), f"Con {score} × {eighths / 8:g}"
        if self.sheet.has("toughness"):
            wounds, working = wounds + self.options.toughness_wounds, f"{working} + Toughness"
        return maximum(self, "wounds", wounds, working)

    def take(self, health: Health, hit: Hit, chance: Chance) -> Health:
        if not self.sheet.regeneration or self.regeneration_pauses:
            return self.drain(health, hit.amount, hit.wounding, chance)
        regrown = hit.amount + hit.wounding - hit.searing
        vitality = min(regrown, health.temp + self.outer.max - health.vitality_lost)
        return self.drain(health, vitality, hit.searing, chance, (regrown - vitality, "that regeneration shrugs off"))

    def regenerate(self, health: Health, points: int, chance: Chance, regrown: int = 0) -> Health:
        wounds = min(health.wounds_lost, points if self.regeneration_pauses else points - regrown)
        if not wounds and not health.vitality_lost:
            return health
        return self.regain(health, points - wounds, wounds, "heals by itself", chance)


@dataclass(frozen=True)
class StunOptions(Options):
    stun_dc: int = figure(5, "The DC of the save against stunning, before the wounds lost", 0, 100)
    stun_rounds: str = figure("1d4", "Rounds stunned", 1, 100)
    fatigue_hours: int = figure(8, "Hours of unbroken rest that end the fatigue of a wound", 1)


class WoundShock(Part):
    summary = "Any wound fatigues, and each calls for a Fortitude save against being stunned"
    rulings = (
        "A creature stunned for N rounds loses N turns. The save against stunning comes before the one at 0 wounds.",
    )
    needs = NEEDS_FLESH
    options: StunOptions
    keeps = fields(
        stunned=0,  # 1 more than the turns still to lose; at 1 it lasts out the round
        fatigue_timer=0,  # unbroken rest since the last wound, which stays once it is enough
    )

    def setup(self) -> None:
        self.feels_wounds = self.sheet.constitution is not None and not self.sheet.lifeless

    def fatigued(self, health: Health) -> bool:
        unrested = health.fatigue_timer < self.options.fatigue_hours * HOUR
        return unrested and self.flesh_lost(health) > 0 and self.feels_wounds

    def plain_points(self, hit: Hit) -> int:
        return 0 if hit.wounding or hit.searing else super().plain_points(hit)

    def gives(self, health: Health) -> Iterator[Condition]:
        if self.fatigued(health):
            yield Condition("fatigued", f"wound damage, until it is healed or {self.options.fatigue_hours} hours' rest")
        if health.stunned:
            yield Condition("stunned", f"by a wound, with {health.stunned - 1} more turn(s) to lose", passing=True)

    def on_clear(self, health: Health, condition: str) -> Health:
        return health._replace(stunned=0) if condition == "stunned" else health

    def on_settle(self, health: Health) -> Health:
        if health.stunned and self.dying(health):
            health = health._replace(stunned=0)
        return health._replace(fatigue_timer=0) if health.fatigue_timer and not self.flesh_lost(health) else health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        lost = self.flesh_lost(health) - self.flesh_lost(harm.before)
        if not (self.flesh and self.feels_wounds and (lost or harm.reached)):
            return health
        if health.fatigue_timer:
            health = health._replace(fatigue_timer=0)
        if self.dying(harm.before) or self.out_cold(harm.before) or self.slain(health):
            return health
        if self.fortitude(health, self.options.stun_dc + lost, "stunning", chance):
            return health
        rounds = chance.total(parse_dice(self.options.stun_rounds), "rounds stunned")
        return health._replace(stunned=max(health.stunned, 1 + rounds))

    def on_turn(self, health: Health, chance: Chance) -> Health:
        return health._replace(stunned=health.stunned - 1) if health.stunned > 1 else health

    def on_break(self, health: Health, chance: Chance) -> Health:
        return health._replace(fatigue_timer=0) if health.fatigue_timer and self.fatigued(health) else health

    def waits(self, health: Health, activity: Activity) -> int | None:
        easing = self.resting(health, activity) and self.fatigued(health)
        rest = self.options.fatigue_hours * HOUR - health.fatigue_timer if easing else None
        return soonest(ROUND, rest) if health.stunned else rest

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        # Outside a fight, time passes before the turn does.
        if 0 < health.stunned <= (1 if activity == "fight" else 2):
            health = health._replace(stunned=0)
        if self.resting(health, activity) and self.fatigued(health):
            health = health._replace(fatigue_timer=health.fatigue_timer + seconds)
        return health


@dataclass(frozen=True)
class DyingOptions(Options):
    collapse_dc: int = figure(15, "The DC of the save at 0 wounds", 0, 100)
    dying_dc: int = figure(10, "The DC of the first save while dying; it rises by 1 a round", 0, 100)
    stable_margin: int = figure(5, "Success by this much stabilises", 0, 100)
    awake_margin: int = figure(10, "Success by this much wakes", 0, 100)
    wake_percent: int = figure(10, "The chance that the stable wake each hour", 0, 100)


class FortitudeSaves(Dying, Waking):
    summary = "At 0 a Fortitude save to stay up, and then one each turn, at a rising DC, against death"
    rulings = (
        "A standard action at 0 wounds, or a new wound while stable, starts the dying. The stable wake as in 3.5.",
    )
    options: DyingOptions
    keeps = fields(dying=0, stable=False)  # which save comes next; and stable while unconscious
    stops_at_zero = True

    def dying(self, health: Health) -> bool:
        return bool(health.dying)

    def out_cold(self, health: Health) -> bool:
        return bool(health.stable)

    def peril(self, health: Health) -> float:
        return super().peril(health) + (0.2 if health.dying else 0.1 if health.stable else 0)

    def gives(self, health: Health) -> Iterator[Condition]:
        if not self.at_zero(health):
            return
        at = f"at 0 {self.inner.label}"
        yield Condition("unconscious" if health.dying or health.stable else "disabled", at)
        if health.dying:
            yield Condition("dying", f"the next save is DC {self.options.dying_dc + health.dying - 1}")
        elif health.stable:
            yield Condition("stable", at)

    def steadied(self, health: Health, chance: Chance) -> Health:
        # Where vitality is returning by the hour, the rolls to wake keep the same hours.
        return health._replace(dying=0, stable=True, waking_timer=getattr(health, "hour_timer", 0))

    def tries_waking(self, health: Health, chance: Chance) -> Health:
        return health._replace(stable=not chance.percent(self.options.wake_percent, "roll to wake"))

    def on_settle(self, health: Health) -> Health:
        if (health.dying or health.stable) and not self.at_zero(health):
            return health._replace(dying=0, stable=False, waking_timer=0)
        return health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        untouched = not harm.reached and self.at_zero(harm.before)
        if untouched or not self.at_zero(health) or self.slain(health):
            return health
        if health.dying or health.stable:
            return health._replace(dying=health.dying or 1, stable=False)
        stays_up = self.fortitude(health, self.options.collapse_dc, f"collapse at 0 {self.inner.label}", chance)
        return health if stays_up else health._replace(dying=1)

    def on_turn(self, health: Health, chance: Chance) -> Health:
        if not health.dying:
            return health
        options = self.options
        bonus, dc = self.save_bonus(self.stance(health), "fort"), options.dying_dc + health.dying - 1

        def verdict(face: int) -> str:
            margin = face + bonus - dc
            if face == 1 or (margin < 0 and face < 20):
                return "dead"
            if margin >= options.awake_margin:
                return "awake"
            return "stable" if margin >= options.stable_margin else "still dying"

        result = chance.judge(20, verdict, "Fortitude save against death", bonus, f"DC {dc}")
        if result == "still dying":
            return health._replace(dying=health.dying + 1)
        return self.steadied(health, chance) if result == "stable" else health._replace(dying=0, dead=result == "dead")

    def on_act(self, health: Health, chance: Chance) -> Health:
        if not self.at_zero(health):
            return health
        chance.explain("acting at 0 {} leaves it dying", self.inner.label)
        return health._replace(dying=1)


class SplitCures(Cures):
    summary = "A cure's dice heal the outer pool, and its flat bonus heals wounds"
    rulings = ("heal N and fast healing restore wounds first, then vitality.",)
    needs = NEEDS_FLESH

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        roll = cure_dice(tier, level)
        outer = chance.total(Dice(roll.terms), "cure")
        why = f"the dice heal {self.outer.label}, and the bonus wounds"
        return self.tended(self.regain(health, outer, roll.bonus, why, chance), chance)


@dataclass(frozen=True)
class RestOptions(NightOptions):
    hour_vitality: int = figure(1, "Vitality healed per level each hour", 1)
    night_wounds: int = figure(1, "Wounds per level for a night's rest")
    day_wounds: int = figure(2, "Wounds per level, in all, for 24 hours' rest")


class HourlyVitality(Nightly):
    summary = "The outer pool heals 1 a level each hour, and wounds 1 a level each night or 2 in a day"
    options: RestOptions
    keeps = fields(hour_timer=0)

    def needs_sleep(self, health: Health) -> bool:
        return self.flesh_lost(health) > 0

    def sleep_heals(self, health: Health, rest: nights.Rest, chance: Chance) -> Health:
        points = nights.earned(rest, self.options.night_wounds, self.options.day_wounds) * self.level
        return self.regain(health, 0, points, nights.rest_words(rest), chance) if points else health

    def on_settle(self, health: Health) -> Health:
        return health._replace(hour_timer=0) if health.hour_timer and not self.outer_lost(health) else health

    def waits(self, health: Health, activity: Activity) -> int | None:
        return until_hour(health.hour_timer, activity) if self.outer_lost(health) else None

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not self.outer_lost(health):
            return health
        timer, struck = hourly(health.hour_timer, seconds, activity)
        health = health._replace(hour_timer=timer)
        return self.regain(health, self.options.hour_vitality * self.level, 0, "an hour", chance) if struck else health

    def why_no_healing(self, health: Health) -> str:
        if not self.outer_lost(health):
            return super().why_no_healing(health)
        return f"{self.outer.label} returns by the hour, and the next is {span_words(HOUR - health.hour_timer)} away"


class StraightToWounds(Criticals):
    summary = "A critical isn't multiplied, and goes straight to wounds past DR; ×3 and ×4 weapons threaten more often"
    rulings = ("A ×3 weapon's threat range widens by 1, and a ×4 weapon's by 2.",)
    needs = NEEDS_FLESH

    def setup(self) -> None:
        if self.flesh:
            self.heeds_criticals = True

    @staticmethod
    def attack_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        wider = attack._replace(threat=attack.threat - max(0, attack.multiplier - 2))
        return Criticals.attack_roll(wider, bonus, ac, chance)

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        if not self.flesh:
            return super().critical(blow, chance)
        chance.explain("critical: straight to wounds, past DR, and each extra die counts 1")
        extras = (Extra(Dice((), extra.damage.number or extra.damage.bonus), extra.energy) for extra in blow.extras)
        return blow._replace(extras=tuple(extras), ignores_dr=True)

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        if hit.critical and self.flesh:
            hit = hit._replace(amount=0, wounding=hit.amount + hit.wounding)
        return super().hit(health, hit, chance)


class Vitality(Assembled):
    name = "vitality"
    summary = "Vitality returns by the hour; wounds are the Con score, and criticals go straight to them"
    credit = "Wizards of the Coast, in Unearthed Arcana"
    game = DND35
    parts = Parts(
        pools=VitalityOverWounds,
        thresholds=WoundShock,
        dying=FortitudeSaves,
        healing=SplitCures,
        rest=HourlyVitality,
        criticals=StraightToWounds,
    )
