"""A creature's abilities sorted by their use against some foes. The order on its sheet counts for nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bloodied.combat.creature.abilities import damage_spells
from bloodied.combat.creature.creature import Moment
from bloodied.combat.creature.kinds import effect_of
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability, Modifier, Outcome, Span
from bloodied.core.clock import MINUTE
from bloodied.core.dice import Dice
from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.purposes import heals, is_buff, is_care

LONG = 10 * MINUTE  # a buff that lasts this long is cast before there is any sign of a fight


class Buff(NamedTuple):
    ability: Ability
    wards_off: set[str]  # the kinds of harm that it stops, if that is all it does
    early: bool  # it takes no action, or lasts long
    may_be_worth_a_turn: bool


class Repertoire(NamedTuple):
    powers: tuple[Ability, ...]  # against foes, for an action
    auras: tuple[Ability, ...]
    throes: tuple[Ability, ...]
    heals: tuple[Ability, ...]  # the strongest first
    thrifty_heals: tuple[Ability, ...]  # the same, in the order for after a fight
    remedies: tuple[Ability, ...]
    antidotes: tuple[Ability, ...]
    buffs: tuple[Buff, ...]  # wards first, then what is for the whole side, and then the strongest


def repertoire_of(me: Combatant) -> Repertoire:
    return me.scales.once((Repertoire, me.abilities), lambda: _sort_out(me.abilities, me.scales.now))


def _sort_out(abilities: Sequence[Ability], now: Moment) -> Repertoire:
    known = sorted(abilities, key=lambda each: each.name)
    hostile = [each._replace(on="foes") for each in known if each.on == "foes" or _channels(each)]
    friendly = (each for each in known if each.on != "foes" or _channels(each))
    helpful = [each._replace(on="allies") if each.on == "foes" else each for each in friendly]
    cures = sorted(filter(heals, helpful), key=lambda each: (each.is_consumable, -points_of(each)))
    others = (each for each in helpful if is_care(each) and not heals(each))
    remedies = sorted(others, key=lambda each: (each.is_consumable, points_of(each) or 1000))

    def having(trigger: str) -> tuple[Ability, ...]:
        return tuple(each for each in hostile if each.trigger == trigger)

    def rank(buff: Ability) -> tuple[bool, bool, float]:
        return not _wards_off(buff, now), buff.targets == 1, -sum(one.strength for one in _effects(buff, now).values())

    def described(it: Ability) -> Buff:
        early = it.trigger == "aura" or (_lasts_long(it, now) and not it.cue)
        return Buff(it, _wards_off(it, now), early, _may_be_worth_a_turn(it, now))

    return Repertoire(
        powers=having("action"),
        auras=having("aura"),
        throes=having("death"),
        heals=tuple(cures),
        thrifty_heals=tuple(sorted(cures, key=lambda each: (each.is_consumable, each.targets == 1, points_of(each)))),
        remedies=tuple(remedies),
        antidotes=tuple(
            filter(_is_antidote, (*remedies, *sorted(cures, key=lambda each: (each.is_consumable, each.targets))))
        ),
        buffs=tuple(map(described, sorted(filter(is_buff, helpful), key=rank))),
    )


def buffs_of(me: Combatant, foes: Sequence[Combatant]) -> list[Buff]:
    """One that only wards off a kind of harm is kept for foes who deal in it."""

    def deals_in(foe: Combatant) -> set[str]:
        return me.scales.once((Buff, foe.kind), lambda: set(_threats(foe.fresh.sheet, me.scales.now)))

    buffs = repertoire_of(me).buffs
    return [each for each in buffs if not each.wards_off or any(each.wards_off & deals_in(foe) for foe in foes)]


def _is_antidote(ability: Ability) -> bool:
    return any(each.to in ("poisoned", "diseased") for each in ability.outcomes)


def _channels(ability: Ability) -> bool:
    return any(each.kind == "channel" for each in ability.outcomes)


def _effects(ability: Ability, now: Moment) -> dict[Outcome, Effect]:
    return {each: effect for each in ability.outcomes if (effect := effect_of(each, now))}


def points_of(ability: Ability) -> float:
    def points(outcome: Outcome) -> float:
        tier = outcome.amount.bonus
        return 4.5 * tier + min(ability.caster_level, 5 * tier) if outcome.kind == "cure" else outcome.average

    return sum(map(points, ability.outcomes))


def _lasts_long(buff: Ability, now: Moment) -> bool:
    def seconds(outcome: Outcome, effect: Effect) -> float:
        return outcome.lasts.number.average * outcome.lasts.unit if outcome.lasts else effect.lasts or LONG

    return all(seconds(*each) >= LONG for each in _effects(buff, now).items())


def _may_be_worth_a_turn(buff: Ability, now: Moment) -> bool:
    """A spell's small edge for one creature never is. What a monster does to its own body may be anything."""
    figures = [figure for each in _effects(buff, now).values() for figure in each.modifiers]
    return (
        (buff.on == "allies" and buff.targets > 1)
        or (buff.on == "self" and not (buff.is_spell or buff.is_consumable or now.game.has_advantage))
        or any(each.stat == "images" or (each.stat == "miss" and each.amount >= 50) for each in figures)
        or bool(_wards_off(buff, now) and any(each.stat == "immune" for each in figures))
    )


def _wards_off(buff: Ability, now: Moment) -> set[str]:
    figures = [figure for each in _effects(buff, now).values() for figure in each.modifiers]
    if any(each.stat not in ("immune", "resist", "points", "save_death") for each in figures):
        return set()
    return {each.type for each in figures if each.stat in ("immune", "resist")}


def _threats(sheet: Sheet, now: Moment) -> Iterator[str]:
    for attack in sheet.attacks:
        yield from (attack.energy, *(extra.energy for extra in attack.extras))
        if "grab" in attack.riders:
            yield "grappled"
    for ability in (*sheet.abilities, *damage_spells(sheet, now.game)):
        yield from now.game.spells.sorts_of(ability) if ability.on == "foes" else ()
        for outcome in ability.outcomes if ability.on == "foes" else ():
            yield from (outcome.to, outcome.kind.replace("-", " "), *ability.kinds)
            yield from effect.kinds if (effect := effect_of(outcome, now)) else ()


def wards_of(sheet: Sheet, foes: Sequence[Combatant]) -> tuple[Ability, ...]:
    """Resist energy against each breath, as a caster of its own level would have it."""
    breaths = (each for foe in foes for each in foe.abilities if "breath" in each.name)
    energies = {outcome.to for each in breaths for outcome in each.outcomes if outcome.kind == "damage"}
    amount = 30 if sheet.level >= 11 else 20 if sheet.level >= 7 else 10

    def ward(energy: str) -> Ability:
        lasts, figures = Span(Dice((), 10 * sheet.level), MINUTE), (Modifier("resist", amount, energy),)
        outcome = Outcome("effect", to="resist-energy", lasts=lasts, modifiers=figures)
        return Ability(f"resist {energy}", f"resist energy ({energy})", "aura", (outcome,), on="self")

    return tuple(ward(energy) for energy in ENERGIES if energy in energies)
