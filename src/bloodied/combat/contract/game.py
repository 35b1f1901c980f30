"""What a game is asked. A system says how wounds are kept, and its game says everything else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.effects.effect import Effect, read_catalogue
from bloodied.combat.effects.spells import Formula, Spellbook
from bloodied.combat.effects.stance import Stance, penalty
from bloodied.core.abilities import Course, Save
from bloodied.core.chance import Chance
from bloodied.core.files import packaged_toml
from bloodied.core.sheet import Attack, Sheet

Fields = dict[str, object]  # a creature, as a creature file would give it
Strike = Callable[[Swing, Fighter, Fighter, Chance], Blow | None]


class Saves(NamedTuple):
    names: Mapping[Save, str]
    # The one that a rule calls for when it names none
    body: Save
    dodge: Save
    mind: Save


class Challenge(NamedTuple):
    xp: int
    cr: str  # empty if it reaches none
    difficulty: str  # empty with no party, or no rating
    unrated: int  # creatures with no CR, which add nothing


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(ABC):
    name: str
    folder: Path  # with its effects.toml, spells.toml and bestiary.toml
    saves: Saves
    round: int  # in seconds
    initiative_die: int
    careers: tuple[str, ...]  # of its sample party
    traits: Mapping[str, tuple[str, ...]]  # the immunities that come with a type, a subtype or a special quality

    # For one who is choosing a game, or trying it out
    title: str = ""
    summary: str = ""
    borrows: str = ""  # what it plays by another game's rules, in a sentence
    sample_rules: str = ""  # the system of its sample fight, if not its own hit points
    sample_fight: tuple[str, ...] = ()  # lines, which stop in the middle of it

    # For reviews
    top_level: int = 20  # of its sample party
    fights_a_level: float = 40 / 3  # of the usual difficulty

    # Points on which the shared rules for hit points and damage go one way or the other
    toughness_grows: bool = False
    undead_use_charisma: bool = False
    lifeless_take_criticals: bool = True
    lifeless_ignore_body_saves: bool = False
    feeble_hits_are_nonlethal: bool = False
    nonlethal_overflows: bool = False
    regeneration_is_nonlethal: bool = False
    regeneration_spares: bool = False  # no death while it runs
    con_damage_lowers_score: bool = False
    treats_deadly_wounds: bool = False
    incorporeal_by_chance: bool = False  # all or none at 50%, in place of half
    vulnerability_percent: int = 150
    doses_add_up: bool = True  # another dose makes a poison worse, in place of running by itself
    diseases_strike_unsaved: bool = False  # the first damage comes after the onset, with no new save
    afflictions_stop_healing: bool = True  # of the scores that they harm
    failed_levels_are_lost: bool = False  # a failed save trades a negative level for a hit die
    score_drain_feeds: bool = False  # the drainer gains temporary HP, as with a level

    # Its data

    @cached_property
    def catalogue(self) -> Catalogue:
        return read_catalogue(packaged_toml(self.folder / "effects.toml")["effects"], self.round)

    @cached_property
    def spells(self) -> Spellbook:
        return Spellbook(msgspec.convert(packaged_toml(self.folder / "spells.toml"), dict[str, Formula]))

    @cached_property
    def monsters(self) -> list[Fields]:
        """Weakest first."""
        return list(packaged_toml(self.folder / "bestiary.toml")["creature"])

    @abstractmethod
    def sample(self, career: str, level: int) -> Fields: ...

    def immunities(self, sheet: Sheet) -> set[str]:
        immune = set(sheet.immune)
        for trait in (sheet.type, *sheet.subtypes, *sheet.special):
            immune.update(self.traits.get(trait, ()))
        if sheet.intelligence is None or "mind-affecting" in immune:
            immune.update(("mind-affecting", "fear"))
        return immune

    # Saves

    @abstractmethod
    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int: ...

    def roll_save(self, bonus: int, dc: int, purpose: str, chance: Chance) -> bool:
        return chance.check(bonus, dc, purpose)

    # Attacks

    @abstractmethod
    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        """One of "miss", "hit" and "critical". A system with criticals of its own rolls its own."""

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        """With all that is the same against any target, such as a changed score or Power Attack."""
        return swing

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        """The system's `strike`, with all that depends on both creatures, such as concealment or advantage."""
        return strike(swing, attacker, target, chance)

    @abstractmethod
    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        """Whether a "trip", a "grab" or an "escape" succeeds."""

    def power_attacks(self, fighter: Fighter) -> list[Stance]:
        """Its stance with each Power Attack that it could choose."""
        return []

    # Effects and lasting harm

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:  # noqa: B027
        """Refuse typed figures that this game lacks, or that these creatures can't have."""

    def usual_course(self, course: Course) -> Course:
        """A poison's or a disease's, where its line doesn't say."""
        return course._replace(every=self.round)

    def negative_levels(self, levels: int, *, warded: bool) -> Stance | None:
        """What they do to its rolls. None if a ward against energy drain holds that off."""
        return None if warded else penalty(levels)

    def at_no_score(self, score: str) -> str:
        """The condition of one who has lost all of a score other than Con."""
        return "unconscious"

    # Turns and encounters

    def starts_unready(self, sheet: Sheet) -> bool:
        """Whether it is flat-footed until its first turn."""
        return False

    def draw_encounter(
        self, party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random
    ) -> tuple[Sheet, ...] | None:
        """A review's foes, of these monsters: none if none fit. A game that goes by CR leaves it to the lab."""
        return None

    @abstractmethod
    def experience(self, sheet: Sheet) -> int: ...

    @abstractmethod
    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge: ...
