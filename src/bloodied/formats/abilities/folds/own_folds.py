"""What the lab works into its copy of a sheet for one who surges, acts or lives twice, or might split its foe."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.stirs import would_split
from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import ROUNDS, best_routine, blows

TWICE, AMAZING = "dual initiative", "amazing initiative"
IMPROVISED = 4  # off the attack roll

_RETURNS = re.compile(
    r"\b(?:returns? to (?:un)?life|rises again|back to life|is reborn|emerges from|reforms|self-resurrect)"
)
_SOON = re.compile(r"\b(?:one|1|1d[2-4]) rounds? (?:after|later)|\b(?:after|in|for only) (?:one|1|1d[2-4]) rounds?")
_WITH = re.compile(r"\b(?:(half) (?:of )?(?:its|her|his) (?:\w+ )?hit points|full hit points|fully healed)")
_ONLY_ONCE = re.compile(r"\bonce (?:per|a|every) (?:hour|day|week|month|year)|\ba second time")
_DOES_MORE = re.compile(r"\bdc [0-9]|[0-9]d[0-9]+ points|\btwo\b|\bbonus")


def own_folds(foes: Collection[Sheet]) -> list[tuple[str, str, Callable[[Sheet], Sheet]]]:
    knows = f"one more routine, at -{IMPROVISED}, since {GUESSED} it knows what would split its foe"
    return [
        ("improvised club", knows, partial(_club, foes=foes)),
        (
            TWICE,
            f"two full attacks in one turn, since {GUESSED} it takes its second turn at once, and attacks in both",
            _twice,
        ),
        ("its return to life", f"temporary hit points, since {GUESSED} it gets up at once", _second_life),
        (AMAZING, f"one more attack in a round, since {GUESSED} it spends its mythic power so", _amazing),
        ("combined arms", "one more routine, of its blows and its guns together", _combined_arms),
        ("mythic surge", f"a bonus on attacks, since {GUESSED} it saves each for a blow that just misses", _surge),
    ]


def _club(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """For one with hands, if each of its melee attacks would split a foe and a club would not."""

    def splits(attack: Attack) -> bool:
        return any(would_split(Blow(Dice(), tags=attack.tags), attack.energy, foe) for foe in foes)

    melee = [each for each in sheet.attacks if each.kind == "melee" and each.bonuses]
    if not melee or not all(map(splits, melee)) or all(each.grip == "natural" for each in melee):
        return sheet
    strength = modifier(sheet.strength)
    aim = sheet.bab + strength + sheet.size_modifier - IMPROVISED
    bonuses, routine = tuple(aim - 5 * n for n in range(sheet.attacks_a_round)), 1 + max(it.routine for it in melee)
    blunt = frozenset({"bludgeoning"})
    club = Attack("improvised club", "melee", bonuses, dice(1, 6).plus(strength), routine=routine, tags=blunt)
    attacks = sorted((*sheet.attacks, club), key=lambda each: (each.kind, each.routine))
    return sheet if splits(club) else replace(sheet, attacks=tuple(attacks))


def _twice(sheet: Sheet) -> Sheet:
    """One with spells or a breath might do better with its second turn, and keeps the gap."""
    if TWICE not in sheet.special or sheet.spells or any(each.trigger == "action" for each in sheet.abilities):
        return sheet
    # It closes on its first turn, and so has a full attack in that round too.
    special = dict.fromkeys("pounce" if each == TWICE else each for each in sheet.special)
    doubled = written(TWICE, ["running", "double_attacks=true"])
    return replace(sheet, special=tuple(special), abilities=(*sheet.abilities, doubled))


def _power(sheet: Sheet) -> tuple[Ability | None, re.Match[str] | None]:
    """Its mythic power, with the uses and the die that are printed."""
    power = next((each for each in sheet.abilities if each.name == "mythic power"), None)
    return power, re.fullmatch(r"([1-9][0-9]?)/day, surge \+1d(6|8|10|12)", power.left_out.lower() if power else "")


def _amazing(sheet: Sheet) -> Sheet:
    """A use of mythic power buys a standard action. One that has a breath or the like might spend it better."""
    power, told = _power(sheet)
    if AMAZING not in sheet.special or not told or any(each.trigger == "action" for each in sheet.abilities):
        return sheet
    spent = min(ROUNDS, int(told[1]))
    more = [written(AMAZING, ["free action", "self", f"extra_attack=true for {spent} rounds", "1/day"])]
    if left := int(told[1]) - spent:
        more.append(written("mythic power", [], [f"{left}/day, surge +1d{told[2]}"]))
    special = tuple(each for each in sheet.special if each != AMAZING)
    return replace(sheet, special=special, abilities=(*(it for it in sheet.abilities if it is not power), *more))


def _combined_arms(sheet: Sheet) -> Sheet:
    """A robot's full attack has its natural weapons and those that are built into it."""
    name = "combined arms"
    melee = [each for each in sheet.attacks if each.kind == "melee"]
    guns = [each for each in sheet.attacks if each.kind == "ranged" and not each.routine]
    if not melee or not guns or name not in (*sheet.special, *(each.name for each in sheet.abilities)):
        return sheet
    routine = 1 + max(each.routine for each in melee)
    both = [each._replace(kind="melee", routine=routine) for each in (*melee, *guns) if not each.routine]
    return replace(
        sheet,
        attacks=tuple(sorted((*sheet.attacks, *both), key=lambda each: (each.kind, each.routine))),
        special=tuple(each for each in sheet.special if each != name),
        abilities=tuple(each for each in sheet.abilities if each.name != name),
    )


def _second_life(sheet: Sheet) -> Sheet:
    """For one that is back within a few rounds, once, and does nothing else by that."""
    for ability in sheet.abilities:
        words = "" if ability.trigger else ability.left_out.lower()
        told = _RETURNS.search(words) and _SOON.search(words) and _ONLY_ONCE.search(words)
        if told and sheet.hp and (share := _WITH.search(words)) and not _DOES_MORE.search(words):
            life = written(ability.name, ["running", f"{max(1, sheet.hp // 2) if share[1] else sheet.hp} temporary hp"])
            return replace(sheet, abilities=tuple(life if each is ability else each for each in sheet.abilities))
    return sheet


def _surge(sheet: Sheet) -> Sheet:
    """A die is added to one roll in a round, once that is seen. The bonus makes as many more hits."""
    power, told = _power(sheet)
    if not told or not (swings := len(blows(best_routine(sheet)))):
        return sheet
    mended = 1 - (1 - dice(1, int(told[2])).average / 20) ** swings  # the chance in a round that it makes a hit
    bonus, rounds = round(20 * mended / swings), round(int(told[1]) / mended)
    surge = written("mythic surge", ["free action", "self", f"attack=+{bonus} for {rounds} rounds", "1/day"])
    return replace(sheet, abilities=tuple(surge if each is power else each for each in sheet.abilities))
