"""Which modifiers count when several meet (E2), and what they come to."""

from collections.abc import Iterable, Sequence
from math import trunc
from typing import NamedTuple

from bloodied.combat.effects.stance import FLAGS, FULL, Stance, from_scores
from bloodied.core.abilities import Modifier

ADDING = ("", "dodge", "circumstance")
ARMOURS = ("armor", "shield", "natural")


class Worn(NamedTuple):
    """The sheet's own bonuses, which an effect of the same type overlaps."""

    armor: int = 0
    shield: int = 0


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


def stance_from(modifiers: Sequence[Modifier], worn: Worn) -> Stance:
    moved = {each.stat for each in modifiers}

    def total(stat: str) -> int:
        return stacked(modifiers, stat) if stat in moved else 0

    def beyond(general: str, stat: str) -> int:
        return stacked(modifiers, general, stat) - total(general) if stat in moved else 0

    def highest(stat: str) -> int:
        return max((each.amount for each in modifiers if each.stat == stat), default=0)

    def steps(score: str) -> int:
        return trunc(total(score) / 2)

    bonuses = [each for each in modifiers if each.stat == "ac" and each.amount > 0]
    by_type = {kind: stacked([each for each in bonuses if each.type == kind], "ac") for kind in (*ARMOURS, "dodge")}
    overlap = min(worn.armor, by_type["armor"]) + min(worn.shield, by_type["shield"])
    stance = Stance(
        attack=total("attack"),
        melee_attack=beyond("attack", "melee_attack"),
        damage=total("damage"),
        melee_damage=beyond("damage", "melee_damage"),
        save=total("save"),
        fort=beyond("save", "fort"),
        ref=beyond("save", "ref"),
        will=beyond("save", "will"),
        check=total("check"),
        initiative=total("initiative"),
        defense=total("ac") - overlap,
        armor=sum(by_type[kind] for kind in ARMOURS) - overlap,
        dodge=by_type["dodge"],
        against_melee=beyond("ac", "ac_melee"),
        against_ranged=beyond("ac", "ac_ranged"),
        miss=highest("miss"),
        own_miss=highest("own_miss"),
        images=highest("images"),
        actions=min((each.amount for each in modifiers if each.stat == "actions"), default=FULL),
    )
    flags = {each.stat: True for each in modifiers if each.stat in FLAGS and each.amount}
    return stance._replace(**flags).plus(from_scores(steps("str"), steps("dex"), steps("wis")))
