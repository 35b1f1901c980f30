"""The feats that no rule plays, and which of them may decide a fight.

One that only adds damage is weighed against the full attack that the lab plays in its place.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod

from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.gaps import ALLIED, TOO_SMALL, Gap, passed, weighed
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.metamagic import FEATS as _METAMAGIC
from bloodied.formats.abilities.spell_ranks import SPONTANEOUS
from bloodied.formats.abilities.weights import (
    POINT,
    ROUNDS,
    TURN,
    Routine,
    a_round,
    best_routine,
    blows,
    bonus_share,
    criticals_a_round,
    damage,
    hits,
    hits_a_round,
    points,
    routines,
)
from bloodied.formats.words import unbracketed
from bloodied.games import DND35

TELLING = 1.2  # a round's damage with the feat, as a multiple of that without
CLOSE = 0.5  # the share of turns on which one more foe stands within reach
OUTGROWS_IMP = 10  # the level

VITAL = {"vital strike": 1, "improved vital strike": 2, "greater vital strike": 3}  # more rolls of the weapon's dice
# The turns that each critical hit costs its victim, or for bleeding the points that it loses
_CRITICALS = {"blinding critical": 1.5, "staggering critical": 1, "stunning critical": 2, "bleeding critical": 21}
_LATER_METAMAGIC = (
    *("bouncing spell", "burning spell", "concussive spell", "dazing spell", "echoing spell", "intensified spell"),
    *("persistent spell", "rime spell", "sickening spell", "toppling spell"),
)
_NEEDS = (("teamwork_feats", ALLIED), ("giant_feats", "giant"))
MOUNT = "its mount's attacks"
RIDES = "already mounted"  # among its `special`, once the lab has put its animal into the fight
_WAR_HORSE = re.compile(
    r"(?:heavy )?(?:warhorse|(?:horse|pony) \(combat[- ]trained)|combat-trained (?:heavy )?(?:horse|pony)"
)
_HEAVY_HORSE, _LIGHT_HORSE = ((5, 7.5), (0, 5.5), (0, 5.5)), ((3, 5.5), (3, 5.5))  # each attack's bonus and damage


def unplayed_feats(sheet: Sheet) -> Iterator[Gap]:
    """One that Bloodied doesn't know may decide a fight."""
    if sheet.game == DND35.name and sheet.has("dodge") and not sheet.dodge:
        yield Gap("dodge", False)  # there it is against one chosen foe, and so in no printed AC
    if sheet.has("mounted combat") and not sheet.has(RIDES):
        yield from _mount(sheet)
    for feat in sheet.feats:
        names = _names(re.sub(r"\bimp\b\.?", "improved", unbracketed(feat)))
        unplayed = [name for name in names if not harmless("counted_feats", name) and not _is_in_a_spell(name, sheet)]
        telling = [name for name in unplayed if not harmless("feats", name)]
        if len(telling) == 1 and telling[0] in _CRITICALS:
            each = 1 / a_round(sheet) if telling[0] == "bleeding critical" else TURN
            yield weighed(feat, criticals_a_round(sheet) * _CRITICALS[telling[0]] * each)
        elif telling == ["stunning fist"] and any(each.name == "stunning fist" for each in sheet.abilities):
            continue  # it is weighed as that ability, which has its DC
        elif len(telling) == 1 and telling[0] in _SHARES:
            yield weighed(feat, _SHARES[telling[0]](sheet))
        elif telling and (needs := [sort for group, sort in _NEEDS if all(harmless(group, each) for each in telling)]):
            yield Gap(feat, True, against=needs[0])
        elif telling:
            yield passed(feat, "" if any(_decides(name, sheet) for name in telling) else TOO_SMALL)
        elif unplayed:
            yield Gap(feat, False)


def _is_in_a_spell(feat: str, sheet: Sheet) -> bool:
    return feat in _METAMAGIC and any(each.name.startswith(_METAMAGIC[feat][0]) for each in sheet.abilities)


def trained_horse(sheet: Sheet) -> str:
    """The words for one among its gear."""
    found = _WAR_HORSE.search(" ".join(sheet.source.lower().split()))
    return found[0] if found else ""


def _mount(sheet: Sheet) -> Iterator[Gap]:
    """A trained horse among its gear is weighed by its own attacks. A lancer with none rides something unknown."""
    if horse := trained_horse(sheet):
        strikes = _HEAVY_HORSE if "heavy" in horse else _LIGHT_HORSE
        yield weighed(MOUNT, sum(hits(bonus, sheet) * each for bonus, each in strikes) / a_round(sheet))
    elif any(each.name == "spirited charge" and each.trigger for each in sheet.abilities):
        yield Gap(MOUNT, True)


@lru_cache(maxsize=4096)
def _names(words: str) -> tuple[str, ...]:
    """One feat, or several known ones that have lost the commas between them."""
    if not _is_known(words):
        for gap in list(re.finditer(" ", words))[:4]:
            if _is_known(words[: gap.start()]) and all(map(_is_known, rest := _names(words[gap.end() :]))):
                return (words[: gap.start()], *rest)
    return (words,)


def _is_known(feat: str) -> bool:
    return (
        feat in (*_WITH, *_SHARES, *_CRITICALS, *_METAMAGIC, *_LATER_METAMAGIC, "improved familiar")
        or harmless("counted_feats", feat)
        or harmless("feats", feat)
    )


def may_decide(feat: str, sheet: Sheet) -> bool:
    """Whether it has this feat, and gains much by it."""
    return sheet.has(feat) and _decides(feat, sheet)


def _decides(feat: str, sheet: Sheet) -> bool:
    if feat in _LATER_METAMAGIC:  # what it has prepared shows any use
        return SPONTANEOUS in sheet.assumed
    if feat in _METAMAGIC:
        spells = [ability.name for ability in sheet.abilities if ability.caster_level and ability.on == "foes"]
        listed = any(each.name == "utility spells" for each in sheet.abilities)
        if listed and SPONTANEOUS not in sheet.assumed:  # what it has prepared shows any use
            return False
        return bool(spells)
    if feat == "improved familiar":  # an imp is a match for a wizard of 3rd level
        return sheet.level < OUTGROWS_IMP
    if feat == "snatch":  # it squeezes only those three sizes smaller
        return sheet.steps_above_medium >= 3
    if feat == "spirited charge":
        return any("lance" in attack.name for attack in sheet.attacks)
    if feat not in _WITH:
        return True
    most = TELLING * damage(best_routine(sheet), sheet)
    return any(_WITH[feat](routine, sheet) > most for routine in routines(sheet) if blows(routine))


def _vital_strike(routine: Routine, sheet: Sheet) -> float:
    rolls = max((more for feat, more in VITAL.items() if sheet.has(feat)), default=1)
    return max(
        hits(bonus, sheet) * (points(attack) + rolls * (attack.damage.average - attack.damage.bonus))
        for attack, bonus in blows(routine)
    )


def _sweeping(others: int, cleaves: bool) -> Callable[[Routine, Sheet], float]:
    """To cleave takes a hit on the foe before, and costs 2 of its AC."""

    def dealt(routine: Routine, sheet: Sheet) -> float:
        swings = [(hits(bonus, sheet), points(attack)) for attack, bonus in blows(routine) if attack.kind == "melee"]
        chance, each = max(swings, key=lambda swing: swing[0] * swing[1], default=(0, 0))
        goes_on = CLOSE * (chance if cleaves else 1)
        return chance * each * sum(goes_on**foe for foe in range(1 + others)) / (1 + 2 * POINT * cleaves)

    return dealt


def cleaving(sheet: Sheet) -> tuple[Attack, int, float]:
    """Its best blow, that blow's bonus, and how many more hits its Cleave or Great Cleave brings on average."""
    swings = [each for routine in routines(sheet) for each in blows(routine) if each[0].kind == "melee"]
    attack, bonus = max(swings, key=lambda each: hits(each[1], sheet) * points(each[0]))
    dealt = _WITH["great cleave" if sheet.has("great cleave") else "cleave"]([attack._replace(bonuses=(bonus,))], sheet)
    return attack, bonus, dealt / points(attack) - hits(bonus, sheet)


def _rending(routine: Routine, sheet: Sheet) -> float:
    if len(routine) < 2 or routine[0].kind != "melee":
        return 0
    both = prod(1 - prod(1 - hits(bonus, sheet) for bonus in hand.bonuses) for hand in routine[:2])
    return damage(routine, sheet) + both * (5.5 + 1.5 * modifier(sheet.strength))


_WITH: dict[str, Callable[[Routine, Sheet], float]] = {
    **dict.fromkeys(VITAL, _vital_strike),
    "cleave": _sweeping(1, cleaves=True),
    "great cleave": _sweeping(3, cleaves=True),
    "whirlwind attack": _sweeping(3, cleaves=False),
    "two-weapon rend": _rending,
    "arcane strike": lambda routine, sheet: damage(routine, sheet, more=1 + min(20, sheet.level) // 5),
}


def _once_a_round(more: float) -> Callable[[Sheet], float]:
    """So many more points, in each round in which it hits."""
    return lambda sheet: more * min(1, hits_a_round(sheet)) / a_round(sheet)


def _one_more_blow(times: float) -> Callable[[Sheet], float]:
    """So many times in a fight, at its best bonus."""

    def share(sheet: Sheet) -> float:
        best = max((hits(bonus, sheet) * points(attack) for attack, bonus in blows(best_routine(sheet))), default=0)
        return times * best / ROUNDS / a_round(sheet)

    return share


# Of one side's damage, the most that each adds or takes
_SHARES: dict[str, Callable[[Sheet], float]] = {
    **dict.fromkeys(("rending claws", "elemental fist", "improved rending fury"), _once_a_round(3.5)),
    **dict.fromkeys(("boar style", "greater rending fury"), _once_a_round(7)),
    **dict.fromkeys(("cleaving finish", "improved cleaving finish", "perfect strike"), _one_more_blow(CLOSE)),
    **dict.fromkeys(("punishing kick", "vicious stomp", "flanking foil", "bolstered resilience"), lambda sheet: 0.1),
    **dict.fromkeys(("fortified armor training", "opening volley", "death from above"), lambda sheet: 0.1),
    "bloody assault": lambda sheet: 2.5 / a_round(sheet),  # less whatever its -5 to hit costs
    "bashing finish": lambda sheet: _one_more_blow(ROUNDS * criticals_a_round(sheet))(sheet),
    "hammer the gap": lambda sheet: hits_a_round(sheet) * max(0, hits_a_round(sheet) - 1) / 2 / a_round(sheet),
    "devastating strike": _once_a_round(6),
    "defensive weapon training": lambda sheet: bonus_share(sheet, ac=2) * TURN * 2,  # against two foes of four
    "channeled shield wall": lambda sheet: bonus_share(sheet, ac=2),
}
