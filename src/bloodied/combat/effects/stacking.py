"""Which modifiers count when several meet, and what they come to."""

from collections.abc import Iterable, Sequence
from math import trunc
from typing import NamedTuple

from bloodied.combat.effects.stance import FLAGS, FULL, Stance, from_scores
from bloodied.core.abilities import Modifier
from bloodied.core.sheet import Sheet, modifier

ADDING = ("", "dodge", "circumstance")
ARMOURS = ("armor", "shield", "natural")


class Worn(NamedTuple):
    """What the sheet's own figures hold already."""

    bonuses: tuple[Modifier, ...] = ()  # which an effect of the same type overlaps
    dexterity: int = 0
    max_dex: int | None = None
    odd: tuple[str, ...] | None = None  # its odd scores, where a change moves the score and not just the modifier

    @property
    def unarmored(self) -> int:
        """What adds to a base AC that stands in for armour."""
        return self.dexterity + stacked((each for each in self.bonuses if each.type == "shield"), "ac")

    @classmethod
    def by(cls, sheet: Sheet) -> "Worn":
        armour = Modifier("ac", sheet.armor, "armor"), Modifier("ac", sheet.shield, "shield")
        return cls(
            (*sheet.bonuses, *(each for each in armour if each.amount)), modifier(sheet.dexterity), sheet.max_dex
        )

    def exactly(self, sheet: Sheet) -> "Worn":
        return self._replace(odd=tuple(score for score in ("str", "dex", "wis") if (sheet.score(score) or 0) % 2))

    def dex_in_ac(self, moved: int = 0) -> int:
        return self.dexterity + moved if self.max_dex is None else min(self.max_dex, self.dexterity + moved)


def stacked(modifiers: Iterable[Modifier], *stats: str) -> int:
    """Penalties and the adding types add. Of any other type, only the highest bonus counts."""
    total, best = 0, dict[str, int]()
    for stat, amount, kind in modifiers:
        if stat not in stats:
            continue
        if amount < 0 or kind in ADDING:
            total += amount
        else:
            best[kind] = max(amount, best.get(kind, 0))
    return total + sum(best.values())


def gained(modifiers: Iterable[Modifier], worn: Sequence[Modifier], *stats: str) -> int:
    """Beyond the bonuses that are worn already."""
    return stacked((*modifiers, *worn), *stats) - stacked(worn, *stats)


def stance_from(modifiers: Sequence[Modifier], worn: Worn) -> Stance:
    moved: dict[str, list[Modifier]] = {}
    for each in modifiers:
        moved.setdefault(each.stat, []).append(each)

    def total(stat: str) -> int:
        return gained(moved[stat], worn.bonuses, stat) if stat in moved else 0

    def beyond(stat: str, *general: str) -> int:
        if stat not in moved:
            return 0
        return gained(modifiers, worn.bonuses, stat, *general) - gained(modifiers, worn.bonuses, *general)

    def highest(stat: str) -> int:
        return max(each.amount for each in moved[stat]) if stat in moved else 0

    def steps(score: str) -> int:
        return trunc(total(score) / 2) if worn.odd is None else (total(score) + (score in worn.odd)) // 2

    def armour(*kinds: str) -> int:
        bonuses = [each for each in moved.get("ac", ()) if each.type in kinds and each.amount > 0]
        return gained(bonuses, worn.bonuses, "ac") if bonuses else 0

    stance = Stance(
        attack=total("attack"),
        melee_attack=beyond("melee_attack", "attack"),
        damage=total("damage"),
        melee_damage=beyond("melee_damage", "damage"),
        save=total("save"),
        fort=beyond("fort", "save"),
        ref=beyond("ref", "save"),
        will=beyond("will", "save"),
        save_fear=beyond("save_fear", "save", "will"),
        save_charm=beyond("save_charm", "save", "will"),
        save_death=beyond("save_death", "save", "fort"),
        save_spell=beyond("save_spell", "save"),
        sr=highest("sr"),
        check=total("check"),
        initiative=total("initiative"),
        cmb=total("cmb"),
        cmd=total("cmd"),
        grapple=total("grapple"),
        defense=total("ac"),
        armor=armour(*ARMOURS),
        dodge=armour("dodge"),
        cover=armour("cover"),
        against_melee=beyond("ac_melee", "ac"),
        against_ranged=beyond("ac_ranged", "ac"),
        against_incorporeal=total("ac_incorporeal"),
        miss=highest("miss"),
        own_miss=highest("own_miss"),
        images=highest("images"),
        morale=total("morale"),
        least_ac=max(highest("least_ac"), highest("base_ac") and highest("base_ac") + worn.unarmored),
        least_ac_ranged=highest("least_ac_ranged"),
        ac_floor=highest("ac_floor"),
        power=highest("power"),
        arrows=highest("arrows"),
        actions=min((each.amount for each in moved.get("actions", ())), default=FULL),
    )
    flags = {each.stat: True for each in modifiers if each.stat in FLAGS and each.amount}
    stance, scores = stance._replace(**flags), (steps("str"), steps("dex"), steps("wis"))
    return stance.plus(from_scores(*scores)) if any(scores) else stance
