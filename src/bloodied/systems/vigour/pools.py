"""Vigour, wounds and severe wounds, and what damage does to them (V1 to V13)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.conditions import Condition, penalty
from bloodied.combat.contract.hit_dice import grow, growth_words, hardiness, maximum, row
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.dice import parse_dice
from bloodied.systems.parts import ConstitutionChecks, Criticals, Flesh, Health, Part, fields


class ThreePools(Flesh):
    summary = "Vigour over wounds over severe wounds, all from hit dice; Con damage wounds"
    rulings = (
        "V1: only a character's first class die is at its maximum. Each die gives at least 1 VP, a d4 counts as a d6,"
        " and monsters convert too.",
        "V4: temporary HP are spent first, and wounding damage passes them by.",
        "Nonlethal damage drains the same pools, which remember it, and heals first. Once WP and SWP are empty, more"
        " damage turns it lethal, WP first. At 0 SWP with any of it, a creature is unconscious, even with death=zero.",
        "V9: Con damage wounds point for point, in place of its usual effects.",
        "V10: Con drain wounds at once. The score and VP fall when the fight ends, and the wounds stay.",
        "V11: the threshold counts current and temporary VP.",
        "V13: only the larger increase applies. The damage lands first, so this hit's sickened counts.",
    )
    keeps = fields(vp_lost=0, wp_lost=0, swp_lost=0, wp_nonlethal=0, swp_nonlethal=0)
    drain_waits = True

    toughness: Literal["per-level", "beyond-third"] = option("per-level", "The levels that Toughness gives VP for (V3)")
    vp_a_level: dict[str, str] = figure(
        {"d6": "1d3", "d8": "1d4", "d10": "1d6", "d12": "1d8"}, "VP for each hit die, before the Con modifier (V1)"
    )
    wp_a_level: dict[str, int] = figure({"d6": 2, "d8": 3, "d10": 3, "d12": 3}, "WP for each hit die (V1)", 1, 100)
    swp_a_level: dict[str, int] = figure({"d6": 1, "d8": 1, "d10": 2, "d12": 2}, "SWP for each hit die (V1)", 1, 100)
    size_points: int = figure(2, "WP and SWP for each size step above Medium, per racial hit die (V2)", 0, 100)
    toughness_points: int = figure(3, "WP and SWP from Toughness (V3)", 0, 100)
    poison_dc_: dict[str, int] = figure({"wp": 2, "swp": 4}, "Added to a poison's DC, by the pool hurt (V13)", 0, 100)

    def setup(self) -> None:
        vp = self._vigour()
        self.wp, self.swp = self._wounds("wp", self.wp_a_level), self._wounds("swp", self.swp_a_level)
        self.lay(("vp", "VP", vp), ("wp", "WP", self.wp), ("swp", "SWP", self.swp))

    def _vigour(self) -> int:
        sheet, table = self.sheet, self.vp_a_level
        self.growth = grow(sheet, "vp", hardiness(sheet, self.game), lambda die: parse_dice(table[row(table, die)]))
        points, working = self.growth.average, f"{growth_words(self.growth)} (V1)"
        levels = self.level - 3 if self.toughness == "beyond-third" else self.level
        if sheet.has("toughness") and levels > 0:
            points, working = points + levels, f"{working}, + {levels} Toughness (V3)"
        for sides in sorted({*sheet.hit_dice, *sheet.racial_hit_dice}):
            if f"d{sides}" not in table:
                self.working.append(f"ruling: a d{sides} counts as a {row(table, sides)} (V1)")
        return maximum(self, "vp", points, working)

    def _wounds(self, pool: str, table: dict[str, int]) -> int:
        sheet = self.sheet
        parts = {
            "from hit dice (V1)": sum(table[row(table, sides)] for sides in sheet.hit_dice + sheet.racial_hit_dice),
            "for size (V2)": self.size_points * max(0, sheet.steps_above_medium) * len(sheet.racial_hit_dice),
            "Toughness (V3)": self.toughness_points if sheet.has("toughness") else 0,
        }
        return maximum(self, pool, sum(parts.values()), " + ".join(f"{n} {why}" for why, n in parts.items() if n))

    def counts(self, health: Health) -> dict[str, int]:
        threshold = self.outer.max - health.vp_lost + health.temp + (self.sheet.constitution or 0)
        return {"threshold": threshold, "nonlethal": health.wp_nonlethal + health.swp_nonlethal}

    def take(self, health: Health, hit: Hit, chance: Chance) -> Health:
        if hit.wounding:
            chance.explain("{} wounding, which skips VP (V5):", hit.wounding)
        if not (hit.nonlethal or health.wp_nonlethal or health.swp_nonlethal):
            return self.drain(health, hit.amount, hit.wounding, chance)
        ordinary = min(hit.amount, health.temp + self.outer.max - health.vp_lost)
        deep = hit.amount - ordinary + hit.wounding
        to_wp = min(deep, self.wp - health.wp_lost)
        to_swp = min(deep - to_wp, max(0, self.left(health)))
        wp, swp = health.wp_nonlethal, health.swp_nonlethal
        if hit.nonlethal:
            wp, swp = wp + to_wp, swp + to_swp
        turned = min(deep - to_wp - to_swp, wp + swp)
        health = health._replace(wp_nonlethal=max(0, wp - turned), swp_nonlethal=swp - max(0, turned - wp))
        return self.drain(health, ordinary, deep - turned, chance, (turned, "turned lethal"))

    def nonlethal_wounds(self, health: Health) -> tuple[int, ...]:
        return 0, health.wp_nonlethal, health.swp_nonlethal

    def knocked_out(self, health: Health) -> bool:
        return bool(health.wp_nonlethal or health.swp_nonlethal) and health.swp_lost == self.swp

    def nonlethal_conditions(self, health: Health) -> Iterator[Condition]:
        if self.knocked_out(health):
            yield Condition("unconscious", "at 0 SWP with nonlethal points (ruling)")

    def restore(self, health: Health, points: Sequence[int], why: str, chance: Chance, nonlethal: int = 0) -> Health:
        if not (health.wp_nonlethal or health.swp_nonlethal) or len(points) == 1:
            return super().restore(health, points, why, chance)
        vp, wp, swp = points
        eased = health._replace(
            wp_nonlethal=max(0, health.wp_nonlethal - wp), swp_nonlethal=max(0, health.swp_nonlethal - swp)
        )
        if self.knocked_out(health) and not swp and (self.slain(eased) or self.dying(eased)):
            # That last nonlethal point is all that keeps 0 SWP from being deadly, so it waits for SWP to heal.
            eased, wp = eased._replace(wp_nonlethal=1), min(wp, health.wp_lost - 1)
        return super().restore(eased, (vp, wp, swp), why, chance)

    def on_settle(self, health: Health) -> Health:
        if health.wp_nonlethal <= health.wp_lost and health.swp_nonlethal <= health.swp_lost:
            return health
        wp, swp = min(health.wp_nonlethal, health.wp_lost), min(health.swp_nonlethal, health.swp_lost)
        return health._replace(wp_nonlethal=wp, swp_nonlethal=swp)

    def con_damage(self, health: Health, points: int, chance: Chance) -> Health:
        chance.explain("Con loss wounds point for point (V9)")
        return self.hit(health, Hit(0, wounding=points, trauma=False), chance)

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return self.con_damage(health, points, chance)

    def poison_dc(self, before: Health, after: Health, dc: int, chance: Chance) -> int:
        for pool, kept in (("swp", ("swp_lost", "swp_nonlethal")), ("wp", ("wp_lost", "wp_nonlethal"))):
            if any(getattr(before, field) != getattr(after, field) for field in kept):
                more = self.poison_dc_[pool]
                chance.explain("poison DC {} + {} for reaching {} (V13)", dc, more, pool.upper())
                return dc + more
        return dc


class WoundConditions(Part):
    summary = "A wound sickens and a severe one staggers too; nonlethal ones fatigue and stun"
    needs = ThreePools, "the wounds and severe wounds of vigour"

    sickened_penalty: int = figure(2, "The penalty for being sickened by wounds (V6)", 0, 20)

    def setup(self) -> None:
        points = self.sickened_penalty
        effect = penalty(points)._replace(damage=-points)
        self.sickened = Condition("sickened", "lethal wounds, until healed (V6, V7)", effect)

    def gives(self, health: Health) -> Iterator[Condition]:
        if self.sheet.lifeless:
            return
        severe = health.swp_lost > health.swp_nonlethal
        if severe or health.wp_lost > health.wp_nonlethal:
            yield self.sickened
        if severe:
            yield Condition("staggered", "lethal severe wounds, until healed (V6, V7)")
        if health.wp_nonlethal or health.swp_nonlethal:
            yield Condition("fatigued", "nonlethal wounds, until healed (V6, V7)")
        if health.swp_nonlethal:
            yield Condition("stunned", "nonlethal severe wounds, until healed (V6, V7)")


class PathfindersOrZero(ConstitutionChecks):
    summary = "Pathfinder's dying with no massive damage, or with death=zero, death at 0"
    rulings = (
        "Death: the draft has no rule, so Pathfinder's is read on SWP: disabled at 0, dying below, dead at minus the"
        " Con score. Sickened lowers the check to stabilise. Undead and constructs are destroyed at 0 and take no"
        " V6 conditions.",
    )
    ruling = " (ruling: the draft has no rule for death, so Pathfinder's is read on the last pool)"

    death: Literal["pathfinder", "zero"] = option("pathfinder", "Dying runs below 0 as in Pathfinder, or 0 is death")

    def death_line(self) -> int:
        return 0 if self.death == "zero" else super().death_line()


class WoundingSneaks(Criticals):
    summary = "A confirmed critical is multiplied, and a critical sneak attack also wounds by its number of dice"
    rulings = ("V12: the wounding is the number of sneak dice, and none if DR stops the whole hit.",)

    sneak_wounding: int = figure(1, "Wounding damage for each sneak die on a critical (V12)", 0, 100)

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        if blow.sneak:
            chance.explain("a critical sneak attack also wounds, by its {} dice (V12)", blow.sneak)
        return super().critical(blow._replace(rider=blow.sneak * self.sneak_wounding), chance)
