"""Hit points over body points: damage, bleeding and recovery."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Pool
from bloodied.combat.contract.conditions import Condition, Stance, penalty
from bloodied.combat.contract.games import PATHFINDER, constitution, hit_points, maximum
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR, MINUTE, Activity, soonest, span_words
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet, modifier
from bloodied.systems.body_points.options import BodyPointOptions
from bloodied.systems.parts import recovery


class Health(NamedTuple):
    hp_lost: int = 0
    bp_lost: int = 0
    temp: int = 0
    con_damage: int = 0
    dead: bool = False
    knocked_out: bool = False  # a monster at 0 HP from nonlethal damage
    loses_attack: bool = False
    strained: bool = False
    winded: bool = False
    treated: bool = False
    seared: int = 0
    bleeding: int = 0  # seconds to the next save
    binding: int = 0  # seconds until bound
    pending_cure: int = 0
    cure_timer: int = 0  # the three timers count unbroken rest
    hp_timer: int = 0
    bp_timer: int = 0
    missing_at_first: int = 0  # HP, when this rest began


def disturb(health: Health, chance: Chance) -> Health:
    """Break a rest."""
    if not (health.pending_cure or health.hp_timer or health.bp_timer or health.missing_at_first):
        return health
    if health.pending_cure:
        chance.explain("the rest is broken, and {} BP of cures are forfeit (B14)", health.pending_cure)
    return health._replace(pending_cure=0, cure_timer=0, hp_timer=0, bp_timer=0, missing_at_first=0)


class Body(Build[Health]):
    fresh = Health()

    def __init__(self, sheet: Sheet, options: BodyPointOptions) -> None:
        super().__init__(sheet)
        self.options = options
        self.label = "Fatigue Points" if options.fatigue_label else "HP"
        self.hp, self.bp = hit_points(self, PATHFINDER), 0
        for_monster = options.monster_points * self.level
        if sheet.role == "character" and not sheet.plain:
            self.bp = maximum(self, "bp", *self._character_points())
        elif options.monsters == "bp" and not sheet.plain:
            self.bp = maximum(self, "bp", for_monster, f"{options.monster_points} for each hit die (B4)")
        elif options.monsters == "extra-hp" and not sheet.plain and sheet.maximum("hp") is None:
            self.hp += for_monster
            self.working.append(f"hp {self.hp}: {for_monster} more for its hit dice (B4)")
        self.working.append("dead at 0 BP (B6)" if self.bp else "a monster has HP only, and dies at 0 (B4)")

    def _character_points(self) -> tuple[int, str]:
        options, group = self.options, self.sheet.class_group
        if options.by_class and group == "fighting":
            gain = min(options.fighting_most, self.level // options.fighting_levels)
            return options.base + gain, f"{options.base} + {gain} for a fighting class (B3)"
        if options.by_class and group == "arcane":
            quotient = self.level / options.arcane_levels
            loss = min(options.arcane_most, ceil(quotient) if options.arcane_rounding == "quotient" else int(quotient))
            ruling = f"ruling: the {options.arcane_rounding} is rounded up"
            return max(1, options.base - loss), f"{options.base} − {loss} for an arcane class (B3; {ruling})"
        return options.base, "every character's (B2)"

    def max_hp(self, health: Health) -> int:
        return max(min(self.hp, self.level), self.hp - health.con_damage // 2 * self.level)

    def down(self, health: Health) -> bool:
        return health.hp_lost >= self.max_hp(health)

    def pools(self, health: Health) -> list[Pool]:
        hp = Pool("hp", self.label, self.max_hp(health) - health.hp_lost, self.max_hp(health))
        return [hp, Pool("bp", "BP", self.bp - health.bp_lost, self.bp)] if self.bp else [hp]

    def counters(self, health: Health) -> dict[str, int]:
        return {"temp": health.temp, "pending_cure": health.pending_cure, "con_damage": health.con_damage}

    def peril(self, health: Health) -> float:
        flesh = health.bp_lost / self.bp if self.bp else 0
        return 1 + flesh if self.down(health) else max(health.hp_lost / self.max_hp(health), flesh)

    def fit(self, health: Health) -> bool:
        return super().fit(health) and not health.con_damage

    def wounds(self, health: Health) -> Iterator[Condition]:
        if self.down(health):
            yield Condition("unconscious", f"at 0 {self.label} (B6)")
        if health.bp_lost:
            yield Condition(
                "injured", f"{health.bp_lost} BP missing (B7)", penalty(health.bp_lost * self.options.penalty)
            )
        if health.bleeding:
            yield Condition("bleeding", f"saves in {span_words(health.bleeding)} (B16)", Stance(in_danger=True))
        if health.binding:
            yield Condition("binding", f"bound in {span_words(health.binding)}, unless moved (B17)")
        if health.strained:
            yield Condition("strained", f"{self.options.strain_percent}% to lose 1 BP as the day ends (B13)")
        if health.loses_attack:
            yield Condition("loses-attack", "took a critical (B10; ruling: one attack, gone when the fight ends)")
        if health.con_damage >= 2:
            yield Condition("con-damaged", f"{health.con_damage} Con damage", Stance(fort=-(health.con_damage // 2)))

    def clear(self, health: Health, condition: str) -> Health:
        if condition in ("bleeding", "binding"):
            return health._replace(bleeding=0, binding=0)
        return health._replace(loses_attack=False) if condition == "loses-attack" else health

    def settle(self, health: Health) -> Health:
        hp_lost, bp_lost = min(health.hp_lost, self.max_hp(health)), min(health.bp_lost, self.bp)
        down = self.down(health)
        spared = recovery.regenerating(self.sheet, health) and not self.sheet.plain
        dead = not spared and (bp_lost == self.bp if self.bp else down and not health.knocked_out)
        pending = bp_lost and min(health.pending_cure, bp_lost + health.strained)  # the rest could never be used
        bleeds = self.options.bleeding and self.bp
        return health._replace(
            hp_lost=hp_lost,
            bp_lost=bp_lost,
            dead=health.dead or dead or health.con_damage >= constitution(self.sheet),
            knocked_out=health.knocked_out and down,
            bleeding=health.bleeding if bleeds else 0,
            binding=health.binding if bleeds else 0,
            pending_cure=pending,
            cure_timer=health.cure_timer if pending else 0,
            hp_timer=health.hp_timer if hp_lost else 0,
            missing_at_first=health.missing_at_first if hp_lost else 0,
            bp_timer=health.bp_timer if bp_lost or health.strained else 0,
        )

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        amount = hit.amount + (0 if self.bp else hit.wounding)
        temp = min(health.temp, amount)
        left = self.max_hp(health) - health.hp_lost
        hp = min(left, amount - temp)
        overflow = amount - temp - hp if self.bp and not hit.nonlethal else 0
        direct = hit.wounding if self.bp else 0
        if health.knocked_out and not hit.nonlethal and not self.regrows(health, hit):
            chance.explain("already at 0 HP, so this kills")
            return health._replace(dead=True)
        chance.itemise((temp, "temporary"), (hp, self.label), (overflow, "BP past 0 (B6)"), (direct, "BP direct"))
        cut = hp == left and hit.trauma and not hit.nonlethal and (amount > temp or direct) and not self.sheet.lifeless
        return self.settle(
            disturb(health, chance)._replace(
                temp=health.temp - temp,
                hp_lost=health.hp_lost + hp,
                bp_lost=health.bp_lost + overflow + direct,
                knocked_out=hit.nonlethal and not self.bp,
                loses_attack=health.loses_attack or hit.critical,
                seared=recovery.SEARED if hit.searing else health.seared,
                bleeding=health.bleeding or (self.options.bleeding_seconds if cut else 0),
                binding=0 if cut else health.binding,
            )
        )

    def regain(self, health: Health, hp: int, bp: int, why: str, chance: Chance) -> Health:
        hp, bp = min(hp, health.hp_lost), min(bp, health.bp_lost)
        chance.explain("{}:", why)
        chance.itemise((hp, f"{self.label} back"), (bp, "BP back"))
        return self.settle(health._replace(hp_lost=health.hp_lost - hp, bp_lost=health.bp_lost - bp))

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        if not self.bp:
            return self.regain(health, amount, 0, f"{amount} healing, at once (B15)", chance)
        health = self.settle(health._replace(pending_cure=health.pending_cure + amount, bleeding=0, binding=0))
        minutes = self.options.cure_minutes
        chance.explain("{} BP to come, one for each {} minutes of unbroken rest (B14)", health.pending_cure, minutes)
        wakes = self.options.cure_wakes and self.down(health)
        return self.regain(health, 1, 0, "the cure wakes", chance) if wakes else health

    def cure(self, health: Health, tier: int, level: int, chance: Chance) -> Health:
        worth = (self.options.cure_bp if self.bp else self.options.cure_hp)[str(min(tier, 2))]
        return self.heal(health, chance.total(parse_dice(worth), "cure"), chance)

    def treat(self, health: Health, amount: int, chance: Chance) -> Health:
        health = recovery.treat_once(health, health.hp_lost)._replace(bleeding=0, binding=0)
        return self.regain(health, amount, 0, "Treat Deadly Wounds", chance)

    def bind(self, health: Health, chance: Chance) -> Health:
        if not health.bleeding:
            raise Refused("only the bleeding can be bound" + ("" if self.options.bleeding else ", and bleeding is off"))
        seconds = max(1, health.bp_lost) * self.options.binding_seconds
        chance.explain("binding takes {}, with no saves meanwhile (B17)", span_words(seconds))
        return health._replace(bleeding=0, binding=seconds)

    def first_aid(self, health: Health, chance: Chance) -> Health:
        return self.bind(health, chance)

    def wind(self, health: Health, fighting: bool, chance: Chance) -> Health:
        share = ceil(self.max_hp(health) * self.options.wind_percent / 100)
        cost = self.options.wind_cost * health.bp_lost
        for barred, why in (
            (not self.options.second_wind, "the option second_wind is off"),
            (not self.bp, "only characters have a second wind"),
            (fighting, "a second wind takes an hour's safe rest, so not in a fight"),
            (self.down(health), "the unconscious can't take a second wind"),
            (health.winded, "a second wind comes once a day, and has been used today"),
            (share <= cost or not health.hp_lost, "a second wind would restore nothing"),
        ):
            if barred:
                raise Refused(f"{why} (B18)")
        why = f"second wind, {share} − {cost} for missing BP (B18)"
        return self.regain(health._replace(winded=True), share - cost, 0, why, chance)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        after = health._replace(con_damage=health.con_damage + points)
        cost = self.max_hp(health) - self.max_hp(after)
        chance.explain("{} Con damage in all: maximum and current HP fall by {}", after.con_damage, cost)
        return self.settle(disturb(after, chance))

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return disturb(health, chance)

    def start_turn(self, health: Health, chance: Chance) -> Health:
        health, rate = recovery.mend(self.sheet, health, chance)
        if not rate or not (health.hp_lost or health.bp_lost):
            return health
        bp = min(rate, health.bp_lost)
        return self.regain(health._replace(bleeding=0, binding=0), rate - bp, bp, "heals by itself", chance)

    def end_fight(self, health: Health, chance: Chance) -> Health:
        return health._replace(loses_attack=False)

    def next_change(self, health: Health, activity: Activity) -> int | None:
        options = self.options
        if health.binding and activity in ("light", "travel"):
            return options.bleeding_seconds
        resting = activity == "rest" and not health.bleeding
        return soonest(
            health.bleeding or health.binding or None,
            options.cure_minutes * MINUTE - health.cure_timer if resting and health.pending_cure else None,
            options.hp_rest_hours * HOUR - health.hp_timer if resting and health.hp_lost else None,
            options.bp_rest_hours * HOUR - health.bp_timer if resting and (health.bp_lost or health.strained) else None,
        )

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if activity == "rest":
            health = health if health.bleeding else self._rest(health, seconds, chance)
        elif activity != "fight" or not self.down(health):
            health = self._exert(health, "light" if self.down(health) else activity, chance)
        if health.binding and activity in ("light", "travel"):
            chance.explain("moved before the binding is done, so the bleeding resumes (B17)")
            health = health._replace(binding=0, bleeding=self.options.bleeding_seconds)
        if health.binding:
            return health._replace(binding=max(0, health.binding - seconds))
        return self._bleed(health, seconds, chance) if health.bleeding else health

    def _exert(self, health: Health, activity: Activity, chance: Chance) -> Health:
        bedridden = 100 * health.bp_lost > self.options.bed_rest_percent * self.bp
        if health.bp_lost and not health.strained and (activity != "light" or bedridden):
            chance.explain("strained by {} with {} BP missing (B13)", activity, health.bp_lost)
            health = health._replace(strained=True)
        return disturb(health, chance)

    def _bleed(self, health: Health, seconds: int, chance: Chance) -> Health:
        if health.bleeding > seconds:
            return health._replace(bleeding=health.bleeding - seconds)
        health = health._replace(bleeding=self.options.bleeding_seconds)
        if chance.check(
            self.stance(health).save, self.sheet.save or self.options.bleeding_save, "save against bleeding"
        ):
            return health
        chance.explain("bleeds 1 BP (B16)")
        return self.settle(disturb(health, chance)._replace(bp_lost=health.bp_lost + 1))

    def _rest(self, health: Health, seconds: int, chance: Chance) -> Health:
        options = self.options
        if not (health.hp_lost or health.bp_lost or health.strained):
            return health
        initial = options.wounded_recovery == "initial"
        health = self.settle(
            health._replace(
                cure_timer=health.cure_timer + seconds,
                hp_timer=health.hp_timer + seconds,
                bp_timer=health.bp_timer + seconds,
                missing_at_first=(health.missing_at_first or health.hp_lost) if initial else 0,
            )
        )
        if health.cure_timer >= options.cure_minutes * MINUTE:
            health = health._replace(cure_timer=0, pending_cure=health.pending_cure - 1)
            health = self.regain(health, 0, 1, "a cure takes hold (B14)", chance)
        if health.hp_timer >= options.hp_rest_hours * HOUR:
            points, why = health.hp_lost, f"{options.hp_rest_hours} hours' rest"
            if health.bp_lost:
                missing = health.missing_at_first or health.hp_lost
                points = ceil(missing * options.wounded_recovery_percent / 100)
                why += f" with BP missing gives {options.wounded_recovery_percent}% of {missing}"
            health = self.regain(health._replace(hp_timer=0), points, 0, f"{why} (B11)", chance)
        if health.bp_timer >= options.bp_rest_hours * HOUR:
            points = max(options.bp_rest_least, modifier(self.sheet.constitution))
            why = f"{options.bp_rest_hours} hours' rest (B12)"
            health = self.regain(health._replace(bp_timer=0), 0, points, why, chance)
        return health

    def end_day(self, health: Health, chance: Chance) -> Health:
        if health.strained and chance.percent(self.options.strain_percent, "roll for strain"):
            chance.explain("the strain costs 1 BP (B13)")
            health = health._replace(bp_lost=health.bp_lost + 1)
        health = self.settle(health._replace(strained=False, winded=False, treated=False))
        return recovery.heal_constitution(self, health, chance, "hp")
