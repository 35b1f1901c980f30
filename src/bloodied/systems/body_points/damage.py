"""Hit points over body points, and what damage does to them (B1 to B10)."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

from bloodied.combat.contract.attacks import unconfirmed_roll
from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.combat.contract.hit_dice import hit_points, maximum
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet
from bloodied.systems.parts import NEEDS_FLESH, Criticals, Flesh, Harm, Health, Part, fields


class StaminaOverBody(Flesh):
    summary = "Hit points, with a character unconscious at 0, over 10 body points. Monsters have HP only, and die at 0"
    rulings = (
        "B3: another base shifts every class with it, and the result is what is rounded up.",
        "B6: temporary HP are spent first. Nonlethal damage stops at 0 HP, kills nothing and starts no bleeding.",
    )
    reach = "everyone"
    keeps = fields(hp_lost=0, bp_lost=0, knocked_out=False)  # a monster at 0 HP from nonlethal damage

    base: int = figure(10, "A character's body points (B2)", 1, 200)
    by_class: bool = option(False, "Fighting classes gain body points with level, and arcane ones lose them (B3)")
    arcane_rounding: Literal["result", "quotient"] = option("result", "What is rounded up for arcane classes (B3)")
    monsters: Literal["hp", "bp", "extra-hp"] = option("hp", "Monsters have HP only, body points too, or more HP (B4)")
    fatigue_label: bool = option(False, "Show HP as Fatigue Points (B5)")
    fighting_levels: int = figure(2, "Levels for each body point that a fighting class gains (B3)", 1)
    fighting_most: int = figure(10, "The most that it gains (B3)")
    arcane_levels: int = figure(3, "Levels for each body point that an arcane class loses (B3)", 1)
    arcane_most: int = figure(5, "The most that it loses (B3)")
    monster_points: int = figure(2, "A monster's body points or extra HP for each hit die (B4)", 1, 20)

    @staticmethod
    def is_hero(sheet: Sheet, options: Any) -> bool:
        return sheet.role == "character" or options.monsters == "bp"

    def setup(self) -> None:
        sheet = self.sheet
        hp, bp = hit_points(self, self.game), 0
        if self.hero and not sheet.plain:
            bp = maximum(self, "bp", *self._body_points())
        elif self.monsters == "extra-hp" and not sheet.plain and sheet.maximum("hp") is None:
            hp += self.monster_points * self.level
            self.working.append(f"hp {hp}: {self.monster_points * self.level} more for its hit dice (B4)")
        stamina = "hp", "Fatigue Points" if self.fatigue_label else "HP", hp
        if bp:
            self.lay(stamina, ("bp", "BP", bp))
        else:
            self.lay(stamina)
            self.dies_at_zero = True
            self.working.append("a monster has HP only (B4)")

    def _body_points(self) -> tuple[int, str]:
        group = self.sheet.class_group
        if self.sheet.role != "character":
            return self.monster_points * self.level, f"{self.monster_points} for each hit die (B4)"
        if self.by_class and group == "fighting":
            gain = min(self.fighting_most, self.level // self.fighting_levels)
            return self.base + gain, f"{self.base} + {gain} for a fighting class (B3)"
        if self.by_class and group == "arcane":
            quotient = self.level / self.arcane_levels
            loss = min(self.arcane_most, ceil(quotient) if self.arcane_rounding == "quotient" else int(quotient))
            ruling = f"ruling: the {self.arcane_rounding} is rounded up"
            return max(1, self.base - loss), f"{self.base} − {loss} for an arcane class (B3; {ruling})"
        return self.base, "every character's (B2)"

    def dropped(self, health: Health) -> bool:
        return health.hp_lost >= self.outer.max or self.at_zero(health)

    def knocked_out(self, health: Health) -> bool:
        return bool(health.knocked_out)

    def peril(self, health: Health) -> float:
        flesh = self.flesh_lost(health) / self.flesh if self.flesh else 0
        stamina: float = health.hp_lost / self.outer.max
        return 1 + flesh if stamina >= 1 else max(stamina, flesh)

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.hp_lost >= self.outer.max:
            yield Condition("unconscious", f"at 0 {self.outer.label} (B6)")

    def take(self, health: Health, hit: Hit, chance: Chance) -> Health:
        amount, wounding = (hit.amount, hit.wounding) if self.flesh else (hit.amount + hit.wounding, 0)
        if hit.nonlethal:
            amount = min(amount, health.temp + max(0, self.outer.max - health.hp_lost))
        if not self.flesh and health.knocked_out != hit.nonlethal:
            health = health._replace(knocked_out=hit.nonlethal)
        if wounding:
            chance.explain("{} straight to BP:", wounding)
        return self.drain(health, amount, wounding, chance)

    def on_settle(self, health: Health) -> Health:
        if health.knocked_out and (self.flesh or health.hp_lost < self.outer.max):
            return health._replace(knocked_out=False)
        return health._replace(bp_lost=0) if health.bp_lost and not self.flesh else health


class Injured(Part):
    summary = "−1 on d20 rolls for each point of wounds that is missing"
    needs = NEEDS_FLESH

    penalty: int = figure(1, "The penalty on d20 rolls for each missing body point (B7)", 0, 20)

    def gives(self, health: Health) -> Iterator[Condition]:
        if missing := self.flesh_lost(health):
            why = f"{missing} {self.beneath[0].label} missing (B7)"
            yield Condition("injured", why, penalty(missing * self.penalty))


class MaximumDamage(Criticals):
    summary = "A natural 20 deals its maximum and a wound a die; with no wounds, another roll and a lost attack"
    rulings = (
        "B8: a natural 20 whose total falls short of AC is an ordinary hit. A natural 1 misses.",
        "B9: a critical's BP come on top of any overflow, and temporary HP don't stop them; DR that stops the whole"
        " hit does. A typed number is the maximum, from one die unless dice=N says otherwise.",
        "B10: a monster loses one attack, not more for more criticals, and none once the fight ends."
        " A typed number is the whole total.",
    )
    for_a_fight = ("loses_attack",)

    critical_points: int = figure(1, "Body points that a critical deals for each damage die (B9)", 0, 20)

    def setup(self) -> None:
        if not self.flesh:
            self.heeds_criticals = True

    @staticmethod
    def attack_roll(attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return unconfirmed_roll(attack, bonus, ac, "critical" if 20 + bonus >= ac else "hit", chance)

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        def raised(roll: Dice) -> Dice:
            if self.flesh:
                return Dice((), roll.maximum)
            return roll if blow.typed else roll.plus(roll.maximum)

        if self.flesh:
            rolled = blow.damage.number + sum(extra.damage.number for extra in blow.extras)
            points = 0 if blow.nonlethal else (blow.dice or rolled or 1) * self.critical_points
            chance.explain("critical: maximum damage, and {} {} for its dice (B9)", points, self.beneath[0].label)
            blow = blow._replace(rider=points)
        else:
            chance.explain("critical: maximum damage plus a normal roll, and it loses its next attack (B10)")
        extras = tuple(extra._replace(damage=raised(extra.damage)) for extra in blow.extras)
        return blow._replace(damage=raised(blow.damage), extras=extras)

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.loses_attack:
            yield Condition("loses-attack", "took a critical (B10; ruling: one attack, gone when the fight ends)")

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        return health._replace(loses_attack=True) if harm.hit.critical and not self.flesh else health

    def on_clear(self, health: Health, condition: str) -> Health:
        return health._replace(loses_attack=False) if condition == "loses-attack" else health
