"""A scenario's creatures under one system: their builds, their present health, and what they fight with."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Swing, swings
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.revision import for_another_system
from bloodied.combat.contract.transfer import carry, rebuild
from bloodied.core.sheet import Attack, Sheet, Spell
from bloodied.lab.scenario.day import Member, Scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.systems import Rules, System

UNARMED = "it has no attack"
MAX_SPELLS = 16
MAX_SWINGS = 60
# Feats that the rules here use, that are already in the printed totals, or that do nothing in a fight.
_COUNTED = re.compile(
    r"toughness|finesse|brute force|focus|specialization|proficiency|improved (critical|initiative|natural|unarmed)"
    r"|iron will|great fortitude|lightning reflexes|dodge|multiattack|two-weapon|alertness|acrobatic|athletic"
    r"|persuasive|deceitful|stealthy|endurance|track|craft|scribe|brew|eschew|run$"
)


class Cure(NamedTuple):
    tier: int
    level: int
    casts: int


class Combatant(NamedTuple):
    name: str
    build: Build[Any]  # shared by creatures with the same sheet and conditions
    health: Health
    routine: tuple[Swing, ...]  # its full attack; with one action it makes only the first
    spells: tuple[Spell, ...]  # strongest first
    cures: tuple[Cure, ...]  # lowest tier first
    left_out: tuple[str, ...]


class Cast(NamedTuple):
    party: tuple[Combatant, ...]
    foes: tuple[tuple[Combatant, ...], ...]  # for each fight

    def not_modelled(self) -> dict[str, list[str]]:
        everyone = (each for side in (self.party, *self.foes) for each in side)
        return {each.build.sheet.name: list(each.left_out) for each in everyone if each.left_out}

    def decisive(self) -> dict[str, list[str]]:
        """What is left out that may decide a fight."""
        everyone = (each for side in (self.party, *self.foes) for each in side)
        threats = {each.build.sheet.name: _threats(each) for each in everyone}
        return {name: found for name, found in threats.items() if found}


def _threats(me: Combatant) -> list[str]:
    return [each for each in me.left_out if each not in me.build.sheet.feats]


def cast_of(scenario: Scenario, rules: Rules) -> Cast:
    builds: dict[object, Build[Any]] = {}

    def enlist(member: Member, name: str) -> Combatant:
        sheet, wounds = member
        if wounds and wounds.rules.name != rules.name:
            sheet = for_another_system(sheet, wounds.rules.system, rules.system)
        conditions = (wounds.lasting, wounds.waived) if wounds else ((), frozenset[str]())
        if (key := (sheet, conditions)) not in builds:
            builds[key] = rules.system.build(sheet).under(*conditions)
        return _combatant(name, builds[key], member, rules, scenario.tactics)

    def side(members: Sequence[Member]) -> tuple[Combatant, ...]:
        members = [member._replace(sheet=_unnumbered(member.sheet, members)) for member in members]
        return tuple(map(enlist, members, _names(members)))

    return Cast(side(scenario.party), tuple(side(fight.foes) for fight in scenario.fights))


def _unnumbered(sheet: Sheet, side: Sequence[Member]) -> Sheet:
    """A campaign's Orc 1 and Orc 2 are one kind of creature, and share their tables."""
    stem = re.sub(r" [0-9]+$", "", sheet.name)
    alike = sheet.role == "monster" and sum(each.sheet.name.startswith(f"{stem} ") for each in side) > 1
    return replace(sheet, name=stem) if alike else sheet


def _names(members: Sequence[Member]) -> Iterator[str]:
    copies, seen = Counter(member.sheet.name for member in members), Counter[str]()
    for name in (member.sheet.name for member in members):
        seen[name] += 1
        yield f"{name} {seen[name]}" if copies[name] > 1 else name


def _combatant(name: str, build: Build[Any], member: Member, rules: Rules, tactics: Tactics) -> Combatant:
    sheet, wounds = member
    health = build.fresh
    if wounds:
        old = wounds.rules.system.build(sheet)
        health = (rebuild if wounds.rules.name == rules.name else carry)(
            old, old.fresh._replace(**wounds.health), build
        )
    chosen = _best_routine(sheet)
    attacks = [attack for attack in build.attacks if (attack.kind, attack.routine) == chosen]
    routine = [swing for attack in attacks for swing in swings(attack)]
    spells = sorted(sheet.spells, key=lambda spell: -spell.damage.average * min(2, spell.targets))
    cures = [Cure(tier, sheet.caster_level or sheet.level, casts) for tier, casts in sorted(sheet.cures) if casts]
    left_out = [
        *_abilities_left_out(sheet, attacks, rules.system),
        *(spell.name for spell in spells[MAX_SPELLS:]),
        *[f"attacks past the {MAX_SWINGS}th"] * (len(routine) > MAX_SWINGS),
        *(f"being {condition} for now" for condition in (wounds.passing if wounds else ())),
    ]
    return Combatant(
        name,
        build,
        health,
        tuple(routine[:MAX_SWINGS]),
        tuple(spell for spell in spells[:MAX_SPELLS] if tactics.spells and spell.casts),
        tuple(cures if tactics.healing else ()),
        tuple(dict.fromkeys(left_out)),
    )


def _best_routine(sheet: Sheet) -> tuple[str, int] | None:
    """The printed full attack with the most damage against a typical AC, so every system gets the same one."""
    ac = 12 + sheet.level

    def worth(swing: Swing) -> float:
        attack = swing.attack
        needed = (12 if attack.touch else ac) - (swing.bonus or 0)
        hits = 1 if swing.bonus is None else min(19, max(1, 21 - needed)) / 20
        return hits * (
            attack.damage.average
            + sum(extra.damage.average for extra in attack.extras)
            + 1.75 * sheet.sneak * (attack.kind == "melee")
        )

    routines = groupby(sheet.attacks, lambda attack: (attack.kind, attack.routine))
    worths = {key: sum(worth(swing) for attack in attacks for swing in swings(attack)) for key, attacks in routines}
    return max(worths, key=lambda key: worths[key], default=None)


def _abilities_left_out(sheet: Sheet, attacks: Sequence[Attack], system: System[Any]) -> Iterator[str]:
    used = {spell.name for spell in sheet.spells} | (
        {"ferocity", "diehard"} if system.game.fights_on_below_zero else set()
    )
    yield from (name for name in sheet.special + sheet.feats if name not in used and not _COUNTED.search(name))
    yield from (rider for attack in attacks for rider in attack.riders)
    yield from ["what its poison does after the save"] * any(attack.poison for attack in attacks)
    yield from [UNARMED] * (not attacks)
    yield from ["getting up after the fight"] * bool(sheet.regeneration)
    yield from sheet.unread


def worth_casting(spell: Spell, foes: Sequence[Combatant]) -> bool:
    return any(spell.energy not in foe.build.sheet.immune for foe in foes)
