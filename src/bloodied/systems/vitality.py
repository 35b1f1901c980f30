"""Vitality and wound points, from Unearthed Arcana for 3.5."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bloodied.combat.contract.build import cure_dice
from bloodied.combat.contract.games import con_damage_cost, grow, growth_words, maximum
from bloodied.core.clock import soonest
from bloodied.core.sheet import SIZES, Attack, Extra
from bloodied.systems import (
    DND35,
    HOUR,
    ROUND,
    Activity,
    Blow,
    Build,
    Chance,
    Condition,
    Dice,
    Hit,
    Options,
    Pool,
    Sheet,
    Stance,
    System,
    figure,
    hit_points,
    modifier,
    parse_dice,
)
from bloodied.systems.parts import recovery


@dataclass(frozen=True)
class VitalityOptions(Options):
    wounds_eighths: dict[str, int] = figure(
        dict(zip(SIZES, (1, 2, 4, 8, 8, 8, 16, 32, 64), strict=True)), "Wounds, in eighths of the Con score, by size", 1
    )
    toughness_wounds: int = figure(3, "Wounds from Toughness", 0, 100)
    stun_dc: int = figure(5, "The DC of the save against stunning, before the wounds lost", 0, 100)
    stun_rounds: str = figure("1d4", "Rounds stunned", 1, 100)
    collapse_dc: int = figure(15, "The DC of the save at 0 wounds", 0, 100)
    dying_dc: int = figure(10, "The DC of the first save while dying; it rises by 1 a round", 0, 100)
    stable_margin: int = figure(5, "Success by this much stabilises", 0, 100)
    awake_margin: int = figure(10, "Success by this much wakes", 0, 100)
    wake_percent: int = figure(10, "The chance that the stable wake each hour", 0, 100)
    hour_vitality: int = figure(1, "Vitality healed per level each hour", 1)
    night_hours: int = figure(8, "Hours of unbroken rest in a night", 1, 23)
    night_wounds: int = figure(1, "Wounds per level for a night's rest")
    day_wounds: int = figure(2, "Wounds per level, in all, for 24 hours' rest")


class Health(NamedTuple):
    vitality_lost: int = 0
    wounds_lost: int = 0
    temp: int = 0
    con_damage: int = 0
    stunned: int = 0  # 1 more than the turns still to lose; at 1 it lasts out the round
    dying: int = 0  # which save comes next
    stable: bool = False  # and unconscious
    dead: bool = False
    hour_timer: int = 0
    rested: int = 0
    slept: bool = False
    healed_today: bool = False


class VitalityOverWounds(Build[Health]):
    fresh = Health()
    regeneration_pauses = False

    def __init__(self, sheet: Sheet, options: VitalityOptions) -> None:
        super().__init__(sheet)
        self.options, self.eighths = options, options.wounds_eighths[sheet.size]
        self.con = None if sheet.lifeless else sheet.constitution
        if self.con is None:
            self.vitality, self.flesh = 0, hit_points(self, DND35, "wounds")
            self.working.append("with no Con score, its HP are wounds, and it is destroyed at 0")
            return
        tough, heroic = sheet.has("toughness"), sheet.hit_dice[: max(0, len(sheet.hit_dice) - sheet.npc_levels)]
        if sheet.hp is None or sheet.npc_levels:
            self.growth = grow(replace(sheet, hit_dice=heroic), "vitality", modifier(sheet.constitution))
            working = (growth_words(self.growth) or "no heroic levels") + "; NPC classes give none" * bool(
                sheet.npc_levels
            )
            self.vitality = maximum(self, "vitality", self.growth.average, working)
        else:
            self.vitality = hit_points(self, DND35, "vitality")
        wounds = max(1, self.con * self.eighths // 8) + options.toughness_wounds * tough
        self.flesh = maximum(
            self, "wounds", wounds, f"Con {sheet.constitution} × {self.eighths / 8:g}" + " + Toughness" * tough
        )

    def maxima(self, health: Health) -> tuple[int, int]:
        if not health.con_damage:
            return self.vitality, self.flesh
        vitality = self.vitality - con_damage_cost(self.sheet, DND35, health.con_damage) * self.level
        return max(0, vitality), max(1, self.flesh - health.con_damage * self.eighths // 8)

    def spent(self, health: Health) -> bool:
        return health.wounds_lost >= self.maxima(health)[1]

    def pools(self, health: Health) -> list[Pool]:
        vitality, wounds = self.maxima(health)
        return [
            Pool("vitality", "Vitality", vitality - health.vitality_lost, vitality),
            Pool("wounds", "Wounds", wounds - health.wounds_lost, wounds),
        ]

    def counters(self, health: Health) -> dict[str, int]:
        return {"temp": health.temp, "con_damage": health.con_damage}

    def peril(self, health: Health) -> float:
        vitality, wounds = self.maxima(health)
        lost = max(health.wounds_lost / wounds, (health.vitality_lost + health.wounds_lost) / (vitality + wounds))
        return lost + 0.1 * (bool(health.dying) + (health.stable or bool(health.dying)))

    def fit(self, health: Health) -> bool:
        return super().fit(health) and not health.con_damage

    def wounds(self, health: Health) -> Iterator[Condition]:
        if health.wounds_lost and self.con is not None:
            yield Condition("fatigued", "wound damage, until it is healed")
        if health.stunned:
            yield Condition("stunned", f"by a wound, with {health.stunned - 1} more turn(s) to lose", passing=True)
        if health.dying or health.stable:
            yield Condition("unconscious", "at 0 wounds")
            dc = self.options.dying_dc + health.dying - 1
            yield (
                Condition("dying", f"the next save is DC {dc}") if health.dying else Condition("stable", "at 0 wounds")
            )
        elif self.spent(health):
            yield Condition("disabled", "at 0 wounds")
        if cost := con_damage_cost(self.sheet, DND35, health.con_damage):
            yield Condition("con-damaged", f"{health.con_damage} Con damage", Stance(fort=-cost))

    def clear(self, health: Health, condition: str) -> Health:
        return health._replace(stunned=0) if condition == "stunned" else health

    def settle(self, health: Health) -> Health:
        (vitality, wounds), spent, con = self.maxima(health), self.spent(health), self.con
        return health._replace(
            vitality_lost=min(health.vitality_lost, vitality),
            wounds_lost=min(health.wounds_lost, wounds),
            dying=health.dying * spent,
            stable=health.stable and spent,
            dead=health.dead or (spent if con is None else health.con_damage >= con),
            hour_timer=health.hour_timer if health.vitality_lost or (health.stable and spent) else 0,
        )

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        (most_vitality, most_wounds), outer = self.maxima(health), 0 if hit.critical else hit.amount
        temp = min(health.temp, outer)
        vitality = min(most_vitality - health.vitality_lost, outer - temp)
        wounds = hit.amount + hit.wounding - temp - vitality
        lost = min(wounds, most_wounds - health.wounds_lost)
        chance.itemise((temp, "temporary"), (vitality, "vitality"), (lost, "wounds"))
        pools = (health.vitality_lost + vitality, health.wounds_lost + lost, health.temp - temp)
        after = Health._make(pools + recovery.wake(health)[3:])
        if self.con is None:
            return self.settle(after)
        if wounds and (health.dying or health.stable):
            return after._replace(dying=health.dying or 1, stable=False)
        return self.reel(after, lost, chance) if wounds else after

    def reel(self, health: Health, lost: int, chance: Chance) -> Health:
        """The saves that a wound calls for."""
        options, stunned = self.options, health.stunned
        if not self.fortitude(health, options.stun_dc + lost, "stunning", chance):
            stunned = max(stunned, 1 + chance.total(parse_dice(options.stun_rounds), "rounds stunned"))
        if self.spent(health) and not self.fortitude(health, options.collapse_dc, "collapse at 0 wounds", chance):
            return health._replace(dying=1, stunned=0)
        return health if stunned == health.stunned else health._replace(stunned=stunned)

    def regain(self, health: Health, vitality: int, wounds: int, why: str, chance: Chance) -> Health:
        vitality, wounds = min(vitality, health.vitality_lost), min(wounds, health.wounds_lost)
        chance.explain("{}:", why)
        chance.itemise((vitality, "vitality back"), (wounds, "wounds back"))
        return self.settle(
            health._replace(vitality_lost=health.vitality_lost - vitality, wounds_lost=health.wounds_lost - wounds)
        )

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        return self.regain(
            health, max(0, amount - health.wounds_lost), amount, f"{amount} healing, wounds first", chance
        )

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        terms, flat = cure_dice(tier, level)
        return self.regain(
            health, chance.total(Dice(terms), "cure"), flat, "the dice heal vitality, and the bonus wounds", chance
        )

    def stabilize(self, health: Health, chance: Chance) -> Health:
        recovery.give_first_aid(health.dying, chance)
        return health._replace(dying=0, stable=True)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        chance.explain("{} Con damage lowers both pools with the score", points)
        return self.settle(recovery.wake(health._replace(con_damage=health.con_damage + points)))

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return recovery.wake(health)

    def turn(self, health: Health, chance: Chance) -> Health:
        health = health._replace(stunned=health.stunned - 1) if health.stunned > 1 else health
        if not health.dying:
            return health
        options = self.options
        bonus, dc = self.save_bonus(self.stance(health), "fort"), options.dying_dc + health.dying - 1

        def verdict(face: int) -> str:
            margin = face + bonus - dc
            if face == 1 or (margin < 0 and face < 20):
                return "dead"
            return (
                "awake"
                if margin >= options.awake_margin
                else "stable"
                if margin >= options.stable_margin
                else "still dying"
            )

        result = chance.judge(20, verdict, "Fortitude save against death", bonus, f"DC {dc}")
        return health._replace(
            dead=result == "dead", stable=result == "stable", dying=(health.dying + 1) * (result == "still dying")
        )

    def acted(self, health: Health, chance: Chance) -> Health:
        if not self.spent(health):
            return health
        chance.explain("acting at 0 wounds leaves it dying")
        return health._replace(dying=1)

    def next_change(self, health: Health, activity: Activity) -> int | None:
        resting = activity == "rest" and health.wounds_lost
        return soonest(
            ROUND if health.stunned else None,
            recovery.until_hour(health.hour_timer, health.vitality_lost or health.stable, activity),
            recovery.until_morning(health, self.options.night_hours * HOUR) if resting else None,
        )

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        options = self.options
        # Outside a fight, time passes before the turn does.
        if seconds and 0 < health.stunned <= (1 if activity == "fight" else 2):
            health = health._replace(stunned=0)
        if health.vitality_lost or health.stable:
            timer, struck = recovery.hourly(health.hour_timer, seconds, activity)
            health = health._replace(hour_timer=timer)
            if struck and health.stable:
                health = health._replace(stable=not chance.percent(options.wake_percent, "roll to wake"))
            if struck and health.vitality_lost:
                health = self.regain(health, options.hour_vitality * self.level, 0, "an hour", chance)
        if activity != "rest" or not health.wounds_lost:
            return recovery.wake(health)
        health, rest = recovery.sleep(health, seconds, options.night_hours * HOUR)
        if points := recovery.earned(rest, options.night_wounds, options.day_wounds) * self.level:
            health = self.regain(health, 0, points, recovery.rest_words(rest), chance)
        return health if health.wounds_lost else recovery.wake(health)

    def end_day(self, health: Health, chance: Chance) -> Health:
        return recovery.heal_constitution(self, health._replace(healed_today=False), chance, "vitality", "wounds")


class Vitality(System[VitalityOptions]):
    name = "vitality"
    summary = "Vitality returns by the hour; wounds are the Con score, and criticals go straight to them"
    credit = "Wizards of the Coast, in Unearthed Arcana"
    rulings = (
        "Damage marked nonlethal is ordinary damage. A sheet's npc_levels give no vitality.",
        "A creature stunned for N rounds loses N turns. The save against stunning comes before the one at 0 wounds.",
        "A standard action at 0 wounds, or a new wound while stable, starts the dying. The stable wake as in 3.5.",
        "heal N, fast healing and regeneration restore wounds first, then vitality.",
        "A ×3 weapon's threat range widens by 1, and a ×4 weapon's by 2.",
    )
    model = VitalityOptions
    builds = VitalityOverWounds
    game = DND35

    def convert(self, sheet: Sheet) -> VitalityOverWounds:
        return VitalityOverWounds(sheet, self.options)

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return super().attack_roll(
            attack._replace(threat=attack.threat - max(0, attack.multiplier - 2)), bonus, ac, chance
        )

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        if not isinstance(target, VitalityOverWounds):
            return super().critical(blow, target, chance)
        chance.explain("critical: straight to wounds, past DR, and each extra die counts 1")
        extras = tuple(
            Extra(Dice((), extra.damage.number or extra.damage.bonus), extra.energy) for extra in blow.extras
        )
        return blow._replace(extras=extras, ignores_dr=True)
