"""Rolling a blow, and the defences that it may meet."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.game import Game
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Modifier
from bloodied.core.chance import Chance
from bloodied.core.dice import NOUGHT
from bloodied.core.sheet import Extra, Reduction, Sheet

Totals = tuple[tuple[str, int], ...]  # the points of each energy, with "" for the weapon's own

EDGES = frozenset(("bludgeoning", "piercing", "slashing"))
_DEFENCES = re.compile(
    r"hardness|fortification|mirror image|concealment|half damage|^(immun|resist|dr\b|damage reduction)"
)
_SPLITS = re.compile(r"split(?: \(|$)", re.I)  # an ooze that some blows divide, and don't harm


class Ward(NamedTuple):
    """DR, resistance or immunity from an effect."""

    effect: str
    stat: str
    amount: int
    against: str
    points: int  # what it can still stop; 0 for no limit


def wards_of(conditions: Iterable[Condition]) -> Iterator[Ward]:
    for condition in conditions:
        if condition.effect and not isinstance(condition.effect, Stance):
            points = next((each.amount for each in condition.effect if each.stat == "points"), 0)
            for stat, amount, against in condition.effect:
                if stat in ("dr", "resist", "immune"):
                    yield Ward(condition.name, stat, amount, against or "-", points)


def figures_of(conditions: Iterable[Condition]) -> Iterator[tuple[str, Modifier]]:
    for condition in conditions:
        if condition.effect and not isinstance(condition.effect, Stance):
            yield from ((condition.name, each) for each in condition.effect)


def has_vitals(sheet: Sheet, game: Game) -> bool:
    """Whether it takes criticals and sneak dice."""
    shapeless = sheet.lifeless or sheet.type == "plant"
    return "critical hits" not in game.immunities(sheet) and (game.lifeless_take_criticals or not shapeless)


def best_reduction(dr: Iterable[Reduction], blow: Blow) -> int:
    if blow.source != "weapon" or blow.energy or blow.ignores_dr:
        return 0
    amounts = [
        each.amount - (blow.pierce if each.bypass == "-" else 0) for each in dr if not each.bypassed_by(blow.tags)
    ]
    return max([0, *amounts])


def split_dice(blow: Blow) -> tuple[Blow, tuple[Extra, ...]]:
    """All else of a blow, and its dice. Neighbours of one energy are rolled together."""
    parts = [Extra(blow.damage, blow.energy)]
    for extra in blow.extras:
        energy = extra.energy or blow.energy
        if energy == parts[-1].energy:
            parts[-1] = Extra(parts[-1].damage.plus(extra.damage), energy)
        else:
            parts.append(Extra(extra.damage, energy))
    number = (blow.dice or blow.damage.number) if any(each.energy == "negative" for each in parts) else 0
    return blow._replace(damage=NOUGHT, extras=(), dice=number, multiplier=2, sneak=0), tuple(parts)


def roll_totals(parts: Iterable[Extra], chance: Chance) -> Totals:
    rolled: dict[str, int] = {}
    for dice, energy in parts:
        rolled[energy] = rolled.get(energy, 0) + chance.total(dice, f"{energy} damage".strip())
    return tuple(rolled.items())


def not_applied(blow: Blow, sheet: Sheet, *, spell_checked: bool) -> Iterator[str]:
    """The defences on a sheet that might have stopped this blow, and that no rule could settle."""
    if blow.source == "ongoing" or (blow.damage == NOUGHT and not blow.extras):
        return
    yield from (text for text in (*sheet.special, *sheet.unread) if _DEFENCES.search(text.lower()))
    if blow.energy == "electricity" or (blow.source == "weapon" and not blow.energy):
        described = (*sheet.special, *sheet.unread, *(each.text for each in sheet.abilities if not each.stir))
        yield from (text for text in described if _SPLITS.match(text))
    if blow.source == "weapon" and not blow.energy:
        halves = sheet.has("swarm") and sheet.size == "tiny"
        minded = (
            *sheet.immune,
            *sheet.vulnerable,
            *(by for each in sheet.abilities if each.stir for by in each.stir.by),
        )
        if blow.tags.isdisjoint(EDGES) and (halves or not EDGES.isdisjoint(minded)):
            yield "what it takes by kind of weapon, since this wasn't called slashing, piercing or bludgeoning"
    elif blow.source != "fall":
        if sheet.has("swarm") and not blow.area:
            yield "a swarm's +50%, since this wasn't called an area"
        if "magic" in sheet.immune and not spell_checked:
            yield "immunity to magic"
        for each in () if blow.source == "spell" or "magic" in blow.tags else sheet.abilities:
            if each.stir and each.stir.by_magic and blow.energy in each.stir.by:
                yield f"its {each.name}, since this wasn't called a spell"
        if sheet.sr and not spell_checked:
            yield f"spell resistance {sheet.sr}, since no caster's level= was given"
