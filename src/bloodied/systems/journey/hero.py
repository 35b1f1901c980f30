"""A creature under Journey's full rules: surges, second winds and death tokens."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Growth, Pool
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.combat.contract.games import DND35, con_damage_cost, constitution, growth_words, hardiness, maximum, row
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, Activity, soonest
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.systems.journey.lines import Lines, crossed, lines_for, lines_words
from bloodied.systems.journey.options import JourneyOptions
from bloodied.systems.parts import recovery


class Health(NamedTuple):
    hp_lost: int = 0
    surges_lost: int = 0
    temp: int = 0
    nonlethal: int = 0
    con_damage: int = 0
    death_tokens: int = 0
    stable: bool = False
    dead: bool = False
    winded: bool = False  # in this encounter
    guarded: bool = False
    rest_timer: int = 0
    until_rest_counts: int = 0
    nonlethal_timer: int = 0


class Hero(Build[Health]):
    fresh = Health()
    reserve = "surges"
    regeneration_pauses = False

    def __init__(self, sheet: Sheet, options: JourneyOptions) -> None:
        super().__init__(sheet)
        self.options = options
        first, *later = sheet.hit_dice + sheet.racial_hit_dice
        con, toughness = constitution(sheet), 3 * sheet.has("toughness")
        rolls = [parse_dice(options.hp_a_level[row(options.hp_a_level, sides)]) for sides in later]
        self.growth = Growth("hp", (Dice((), con + first), *rolls))
        working = growth_words(self.growth) + ", + 3 Toughness" * bool(toughness)
        working += f"; first level is Con {con} + {first} (J1, J2; ruling: the author's table wins over the prose)"
        self.hp = maximum(self, "hp", self.growth.average + toughness, working)
        base, bonus = options.surges[row(options.surges, first)], hardiness(sheet, DND35)
        self.surges = maximum(self, "surges", max(0, base + bonus), f"{base} for a d{first}, {bonus:+} Con (J3)")
        value, lines = self.surge_value(self.fresh), self.lines(self.fresh)
        self.working.append(f"surge value {value}: {options.surge_percent}% of maximum HP, rounded up (J4)")
        self.working.append(f"dead at {lines.dead}, {lines_words(lines, options)}")

    def max_hp(self, health: Health) -> int:
        return max(1, self.hp - health.con_damage)

    def now(self, health: Health) -> int:
        return self.max_hp(health) - health.hp_lost

    def max_surges(self, health: Health) -> int:
        return max(0, self.surges - con_damage_cost(self.sheet, DND35, health.con_damage))

    def surge_value(self, health: Health) -> int:
        return ceil(self.max_hp(health) * self.options.surge_percent / 100)

    def lines(self, health: Health) -> Lines:
        return lines_for(self.sheet, self.options, self.max_hp(health))

    def dying(self, health: Health) -> bool:
        return self.now(health) <= 0 and not health.stable

    def pools(self, health: Health) -> list[Pool]:
        surges = self.max_surges(health)
        return [
            Pool("hp", "HP", self.now(health), self.max_hp(health)),
            Pool("surges", "Surges", surges - health.surges_lost, surges),
        ]

    def counters(self, health: Health) -> dict[str, int]:
        return {
            "temp": health.temp,
            "surge_value": self.surge_value(health),
            "death_tokens": health.death_tokens,
            "nonlethal": health.nonlethal,
            "con_damage": health.con_damage,
        }

    def peril(self, health: Health) -> float:
        return (health.hp_lost + health.nonlethal) / self.max_hp(health)

    def fit(self, health: Health) -> bool:
        return super().fit(health) and not health.con_damage

    def wounds(self, health: Health) -> Iterator[Condition]:
        now = self.now(health)
        yield from crossed(self.lines(health), self.options, now)
        if now <= 0:
            yield Condition("swooned", f"at {now} HP (J5)")
            yield Condition("unconscious", "swooned (J5; ruling: until above 0 HP)")
            tokens = f"{health.death_tokens} of {self.options.tokens_to_die} death tokens (J11, J12)"
            yield Condition("stable", "rolls no more (J11)") if health.stable else Condition("dying", tokens)
        else:
            yield from recovery.nonlethal_conditions(health.nonlethal, now + health.temp)
        if health.guarded:
            yield Condition(
                "guarded", "second wind, until its next action (J10)", Stance(defense=self.options.wind_defense)
            )
        if cost := con_damage_cost(self.sheet, DND35, health.con_damage):
            yield Condition("con-damaged", f"{health.con_damage} Con damage", Stance(fort=-cost))

    def settle(self, health: Health) -> Health:
        now = self.now(health)
        if health.con_damage >= constitution(self.sheet) or now <= self.lines(health).dead:
            return health._replace(dead=True, surges_lost=min(health.surges_lost, self.max_surges(health)))
        if now > 0 and (health.stable or health.death_tokens):
            health = self.rescue(health)._replace(stable=False)
        if health.surges_lost > self.max_surges(health):
            health = health._replace(surges_lost=self.max_surges(health))
        if health.nonlethal_timer and not health.nonlethal:
            health = health._replace(nonlethal_timer=0)
        return health._replace(dead=True) if health.death_tokens >= self.options.tokens_to_die else health

    def override(self, health: Health, name: str, value: int) -> Health:
        raised = health.dead and name == "hp"
        return super().override(health._replace(death_tokens=0) if raised else health, name, value)

    def rescue(self, health: Health) -> Health:
        return health._replace(stable=True, death_tokens=health.death_tokens if self.options.tokens == "persist" else 0)

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        total = hit.amount + hit.wounding
        nonlethal = total if hit.nonlethal else max(0, total - hit.searing) if self.sheet.regeneration else 0
        temp = min(health.temp, total - nonlethal)
        lethal = total - nonlethal - temp
        chance.itemise((temp, "temporary"), (lethal, "HP"), (nonlethal, "nonlethal"))
        return self.settle(
            health._replace(
                hp_lost=health.hp_lost + lethal,
                temp=health.temp - temp,
                nonlethal=health.nonlethal + nonlethal,
                stable=health.stable and not lethal,
                rest_timer=0,
            )
        )

    def regain(self, health: Health, points: int, nonlethal: int, why: str, chance: Chance) -> Health:
        points, nonlethal = min(points, health.hp_lost), min(nonlethal, health.nonlethal)
        chance.explain("{}:", why)
        chance.itemise((points, "HP back"), (nonlethal, "nonlethal gone"))
        health = self.rescue(health) if points and self.dying(health) else health
        return self.settle(health._replace(hp_lost=health.hp_lost - points, nonlethal=health.nonlethal - nonlethal))

    def surge(self, health: Health, why: str, chance: Chance) -> Health:
        value = self.surge_value(health)
        below = max(0, -self.now(health)) if self.options.heal_from == "zero" else 0
        spent = health._replace(surges_lost=health.surges_lost + 1)
        return self.regain(spent, value + below, value, f"a surge worth {value} {why}", chance)

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        if not health.hp_lost and not health.nonlethal:
            raise Refused("at full HP, healing would waste a surge (J8)")
        if health.surges_lost < self.max_surges(health):
            return self.surge(health, "is spent, whatever the healer rolled (J8)", chance)
        chance.explain("with no surges, healing only stabilises (J8)")
        return self.rescue(health) if self.dying(health) else health

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        return self.heal(health, 0, chance)

    def stabilize(self, health: Health, chance: Chance) -> Health:
        recovery.give_first_aid(self.dying(health), chance)
        return self.rescue(health)

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        for barred, why in (
            (not fighting, "a second wind is taken only in a fight"),
            (
                self.now(health) <= 0 or not self.stance(health).actions,
                "a second wind takes an action, and it has none",
            ),
            (health.winded, "a second wind comes once an encounter, and has been used"),
            (health.surges_lost >= self.max_surges(health), "a second wind needs a surge"),
        ):
            if barred:
                raise Refused(f"{why} (J10)")
        return self.surge(health._replace(winded=True, guarded=True), "gives a second wind (J10)", chance)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        chance.explain("{} Con damage: maximum and current HP fall by as much (J3)", points)
        return self.settle(health._replace(con_damage=health.con_damage + points, stable=False, rest_timer=0))

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return health._replace(stable=False, rest_timer=0)

    def start_turn(self, health: Health, chance: Chance) -> Health:
        if health.guarded:
            health = health._replace(guarded=False)
        fast, regeneration = self.sheet.fast_healing, self.sheet.regeneration
        if (fast and health.hp_lost) or ((fast or regeneration) and health.nonlethal):
            points = fast - min(fast, max(0, health.nonlethal - regeneration))
            health = self.regain(health, points, fast + regeneration, "heals by itself, with no surge (J8)", chance)
        return self._death_roll(health, chance) if self.dying(health) else health

    def _death_roll(self, health: Health, chance: Chance) -> Health:
        options, surge_left = self.options, health.surges_lost < self.max_surges(health)

        def verdict(face: int) -> str:
            if face <= options.fumble_up_to:
                return "a token, and a surge lost" if surge_left else "two tokens"
            return (
                "a token" if face <= options.token_up_to else "stable" if face >= options.stable_from else "no change"
            )

        match chance.judge(20, verdict, "death roll (J11)"):
            case "stable":
                return health._replace(stable=True, death_tokens=0)
            case "no change":
                return health
            case result:
                tokens = min(options.tokens_to_die, health.death_tokens + 1 + (result == "two tokens"))
                return self.settle(
                    health._replace(death_tokens=tokens, surges_lost=health.surges_lost + ("surge" in result))
                )

    def end_fight(self, health: Health, chance: Chance) -> Health:
        return health._replace(winded=False, guarded=False)

    def next_change(self, health: Health, activity: Activity) -> int | None:
        rest = max(self.options.rest_hours * HOUR - health.rest_timer, health.until_rest_counts)
        hour = recovery.until_hour(health.nonlethal_timer, health.nonlethal, activity)
        return soonest(rest if activity == "rest" else None, hour)

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        options = self.options
        if health.nonlethal:
            timer, struck = recovery.hourly(health.nonlethal_timer, seconds, activity)
            health = health._replace(nonlethal_timer=timer)
            health = self.regain(health, 0, self.level, "an hour", chance) if struck else health
        rested = min(options.rest_hours * HOUR, health.rest_timer + seconds) if activity == "rest" else 0
        wait = max(0, health.until_rest_counts - seconds)
        if wait or rested < options.rest_hours * HOUR:
            return health._replace(rest_timer=rested, until_rest_counts=wait)
        if health.surges_lost:
            chance.explain("an extended rest restores {} spent surges (J9)", health.surges_lost)
        health = health._replace(
            rest_timer=0, until_rest_counts=options.rest_apart_hours * HOUR, surges_lost=0, death_tokens=0
        )
        points = health.hp_lost if options.rest_heals == "full" else options.rest_hp * self.level
        return self.regain(health, points, 0, "an extended rest (J9)", chance) if health.hp_lost else health

    def end_day(self, health: Health, chance: Chance) -> Health:
        return recovery.heal_constitution(self, health, chance, "surges")
