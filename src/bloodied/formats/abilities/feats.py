"""The feats that no rule plays, and which of them may decide a fight.

One that only adds damage is weighed against the full attack that the lab plays in its place.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.words import unbracketed
from bloodied.games import DND35

TELLING = 1.2  # a round's damage with the feat, as a multiple of that without
CLOSE = 0.5  # the share of turns on which one more foe stands within reach
OFTEN = 0.2  # critical hits a round

_SHOOTING = ("rapid shot", "manyshot", "deadly aim")
_VITAL = {"vital strike": 1, "improved vital strike": 2, "greater vital strike": 3}  # more rolls of the weapon's dice
_CRITICALS = ("bleeding critical", "blinding critical", "staggering critical", "stunning critical")
_METAMAGIC = {"quicken spell": "quickened ", "maximize spell": "maximized ", "empower spell": "empowered "}

Routine = list[Attack]


def unplayed_feats(sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Each, with whether it may decide a fight. One that Bloodied doesn't know may."""
    if sheet.game == DND35.name and sheet.has("dodge") and not sheet.dodge:
        yield "dodge", False  # there it is against one chosen foe, and so in no printed AC
    for feat in sheet.feats:
        names = _names(re.sub(r"\bimp\b\.?", "improved", unbracketed(feat)))
        if unplayed := [name for name in names if not harmless("counted_feats", name)]:
            yield feat, any(not harmless("feats", name) and _decides(name, sheet) for name in unplayed)


@lru_cache(maxsize=4096)
def _names(words: str) -> tuple[str, ...]:
    """One feat, or several known ones that have lost the commas between them."""
    if not _is_known(words):
        for gap in list(re.finditer(" ", words))[:4]:
            if _is_known(words[: gap.start()]) and all(map(_is_known, rest := _names(words[gap.end() :]))):
                return (words[: gap.start()], *rest)
    return (words,)


def _is_known(feat: str) -> bool:
    return feat in (*_WITH, *_CRITICALS, *_METAMAGIC) or harmless("counted_feats", feat) or harmless("feats", feat)


def _decides(feat: str, sheet: Sheet) -> bool:
    routines = [list(attacks) for _, attacks in groupby(sheet.attacks, lambda attack: (attack.kind, attack.routine))]
    best = max(routines, key=lambda routine: _damage(routine, sheet), default=[])
    if feat in _CRITICALS:
        return sum(_hits(bonus, sheet) * (21 - attack.threat) / 20 for attack, bonus in _swings(best)) >= OFTEN
    if feat in _METAMAGIC:
        spells = [ability.name for ability in sheet.abilities if ability.caster_level and ability.on == "foes"]
        return bool(spells) and not any(name.startswith(tuple(_METAMAGIC.values())) for name in spells)
    if feat == "snatch":  # it squeezes only those three sizes smaller
        return sheet.steps_above_medium >= 3
    if feat == "spirited charge":
        return any("lance" in attack.name for attack in sheet.attacks)
    if feat not in _WITH:
        return True
    return any(_WITH[feat](routine, sheet) > TELLING * _damage(best, sheet) for routine in routines if _swings(routine))


def _swings(routine: Routine) -> list[tuple[Attack, int]]:
    return [(attack, bonus) for attack in routine for bonus in attack.bonuses * attack.number]


def _hits(bonus: int, sheet: Sheet) -> float:
    """Against the armour that a character of about its own level wears."""
    return min(19, max(1, 21 + bonus - 14 - min(20, sheet.level))) / 20


def _points(attack: Attack) -> float:
    return max(1, attack.damage.average) + sum(extra.damage.average for extra in attack.extras)


def _damage(routine: Routine, sheet: Sheet, aim: int = 0, more: float = 0) -> float:
    return sum(_hits(bonus + aim, sheet) * (_points(attack) + more) for attack, bonus in _swings(routine))


def _shooting(routine: Routine, sheet: Sheet) -> float:
    """With all of its feats for the bow. A line that starts +9/+9 has Rapid Shot in it already."""
    bow, bonus = _swings(routine)[0]
    if bow.kind != "ranged":
        return 0
    rapid = sheet.has("rapid shot") and bow.bonuses[1:2] != bow.bonuses[:1]
    doubled = sheet.has("manyshot") and bool(re.search(r"(?<!cross)bow", bow.name))
    steps = (0, 1 + sheet.bab // 4) if sheet.has("deadly aim") and not bow.touch else (0,)

    def volley(rapidly: int, step: int) -> float:
        aim = -2 * rapidly - step
        arrow = _hits(bonus + aim, sheet) * (_points(bow) + 2 * step)
        return _damage(routine, sheet, aim, 2 * step) + arrow * (rapidly + doubled)

    return max(volley(rapidly, step) for rapidly in range(1 + rapid) for step in steps)


def _vital_strike(routine: Routine, sheet: Sheet) -> float:
    rolls = max((more for feat, more in _VITAL.items() if sheet.has(feat)), default=1)
    return max(
        _hits(bonus, sheet) * (_points(attack) + rolls * (attack.damage.average - attack.damage.bonus))
        for attack, bonus in _swings(routine)
    )


def _sweeping(others: int, after_a_hit: bool) -> Callable[[Routine, Sheet], float]:
    def damage(routine: Routine, sheet: Sheet) -> float:
        blows = [(_hits(bonus, sheet), _points(attack)) for attack, bonus in _swings(routine) if attack.kind == "melee"]
        hits, points = max(blows, key=lambda blow: blow[0] * blow[1], default=(0, 0))
        goes_on = CLOSE * (hits if after_a_hit else 1)
        return hits * points * sum(goes_on**foe for foe in range(1 + others))

    return damage


def _rending(routine: Routine, sheet: Sheet) -> float:
    if len(routine) < 2 or routine[0].kind != "melee":
        return 0
    both = 1.0
    for hand in routine[:2]:
        both *= min(1, sum(_hits(bonus, sheet) for bonus in hand.bonuses))
    return _damage(routine, sheet) + both * (5.5 + 1.5 * modifier(sheet.strength))


_WITH: dict[str, Callable[[Routine, Sheet], float]] = {
    **dict.fromkeys(_SHOOTING, _shooting),
    **dict.fromkeys(_VITAL, _vital_strike),
    "cleave": _sweeping(1, after_a_hit=True),
    "great cleave": _sweeping(3, after_a_hit=True),
    "whirlwind attack": _sweeping(3, after_a_hit=False),
    "two-weapon rend": _rending,
    "arcane strike": lambda routine, sheet: _damage(routine, sheet, more=1 + min(20, sheet.level) // 5),
}
