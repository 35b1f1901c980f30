"""What a game is asked. A system says how wounds are kept, and its game says everything else."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

import msgspec

from bloodied.combat.contract.attacks import armor_class, multiplied
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.boons import Boons
from bloodied.combat.contract.deeds import Deeds
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.effects.effect import Effect, read_catalogue
from bloodied.combat.effects.spells import Formula, Spellbook
from bloodied.combat.effects.stance import Stance, penalty
from bloodied.core.abilities import LEFT_OUT, Ability, Course, Outcome, Save
from bloodied.core.chance import Chance
from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused
from bloodied.core.files import packaged_toml
from bloodied.core.sheet import ENERGIES, Attack, Sheet, base_attack, modifier

Initiative = Literal["individual", "each-round", "side"]
Fields = dict[str, object]  # a creature, as a creature file would give it
Casting = Literal["", "bonus", "cantrip", "other"]
Strike = Callable[[Swing, Fighter, Fighter, Chance], Blow | None]


class Saves(NamedTuple):
    names: Mapping[Save, str]
    # The one that a rule calls for when it names none
    body: Save
    dodge: Save
    mind: Save
    aliases: Mapping[str, Save] = {}  # other words for them


class Watch(NamedTuple):
    """How a game keeps time while the party explores."""

    turn: int  # in seconds
    check_every: int  # turns
    rest_every: int
    wanderers: str  # the check, in words
    weariness: str  # what comes of not resting
    lights: Mapping[str, int]  # the turns that each burns for


class Challenge(NamedTuple):
    xp: int
    cr: str  # empty if it reaches none
    difficulty: str  # empty with no party, or no rating
    unrated: int  # creatures with no CR, which add nothing

    @property
    def words(self) -> str:
        """As in "CR 5 (1,600 XP), hard for this party". A game may have no CR, or no XP."""
        worth = f"{self.xp:,} XP" if self.xp else ""
        rated = f"CR {self.cr}" + (worth and f" ({worth})") if self.cr else worth
        return rated + (f", {self.difficulty} for this party" if rated and self.difficulty else "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Deeds, Boons, ABC):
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
    sample_rules: str = ""  # the system of its sample fight, if not its own hit points
    sample_fight: tuple[str, ...] = ()  # lines, which stop in the middle of it
    rated_by: str = "CR"  # the name of its `rating`

    # For reviews
    top_level: int = 20  # of its sample party
    prepares_from: int | None = None  # the level at which a party has the means to prepare for a known foe
    fights_a_level: float = 40 / 3  # of the usual difficulty
    initiative: Initiative = "individual"
    watch: Watch | None = None

    # Points on which the shared rules go one way or another

    # Attacks
    has_criticals: bool = True
    has_advantage: bool = False  # and with it bonus dice, concentration, short rests, and saves as a turn ends
    nonlethal_penalty: int = 4  # to hit, with a lethal weapon
    blades_kill_sleepers: bool = False  # in place of a coup de grace
    holders_are_held: bool = True  # one who grapples another is grappled too
    holding_effect: str = "engulfed"  # for harm that lasts as long as its user holds on
    prone_is_slow: bool = True  # standing up leaves one action, and few missiles can be loosed lying down

    # Damage
    energies: tuple[str, ...] = ENERGIES  # its kinds of damage, besides a weapon's
    energy_words: Mapping[str, str] = field(default_factory=dict)  # its own for other games' names of those
    feeble_hit: Literal["1 point", "1 nonlethal", "nothing"] = "1 point"  # whose damage comes to less than 1
    # A tally beside the hit points, or one that turns lethal past their maximum, or one that ends in surrender
    nonlethal: Literal["tallied", "overflows", "subdues"] = "tallied"
    vulnerability_percent: int = 150
    incorporeal_by_chance: bool = False  # all or none at 50%, in place of half
    lifeless_take_criticals: bool = True
    most_falling_dice: int = 20
    after_a_fall: str = ""  # the condition of one whom it has hurt

    # Hit points and healing
    toughness_grows: bool = False
    undead_use_charisma: bool = False
    # It only heals; or nobody dies while it runs; or it turns damage nonlethal; or it waits, and raises the fallen
    regeneration: Literal["heals", "spares", "nonlethal", "slow"] = "heals"
    rests_by_days: bool = False  # a whole day of rest heals, and a night does not
    cure_tiers: int = 4
    cures_harm_undead: bool = True
    treats_deadly_wounds: bool = False

    # Saves, afflictions and drain
    has_dcs: bool = True  # or else a save is against the creature's own number
    lifeless_ignore_body_saves: bool = False
    doses_add_up: bool = True  # another dose makes a poison worse, in place of running by itself
    diseases_strike_unsaved: bool = False  # the first damage comes after the onset, with no new save
    afflictions_stop_healing: bool = True  # of the scores that they harm
    con_damage_lowers_score: bool = False
    score_damage_lasts: int = 0  # seconds, if it wears off all at once and not by resting
    score_drain_feeds: bool = False  # the drainer gains temporary HP, as with a level
    drain_is_for_good: bool = False  # a drained level gets no save, and takes its share of the hit points
    failed_levels_are_lost: bool = False  # a failed save trades a negative level for a hit die

    # Its words and its sheets
    lacks: Mapping[str, str] = field(default_factory=dict)  # words of the table's lines, each with why it is refused
    labels: Mapping[str, str] = field(default_factory=dict)  # its own word for a page, or "" to leave it out
    lacked_fields: Mapping[str, str] = field(default_factory=dict)  # of a sheet, each with what stands in for it
    heavy_armor_lacks: int = 0  # of the bonus that the readers know for a medium or heavy armour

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

    def base_attack(self, class_dice: tuple[int, ...], racial_dice: tuple[int, ...]) -> int:
        """For a sheet that gives none."""
        return base_attack(class_dice + racial_dice)

    def class_die(self, name: str) -> int | None:
        """A class's hit die, where it isn't the one that the readers know."""
        return None

    def usual_words(self, name: str) -> tuple[str, str] | None:
        """What a well-known ability does and what is left unplayed, where it isn't what the readers know."""
        return None

    def immunities(self, sheet: Sheet) -> set[str]:
        immune = set(sheet.immune)
        for trait in (sheet.type, *sheet.subtypes, *sheet.special):
            immune.update(self.traits.get(trait, ()))
        if sheet.intelligence is None or "mind-affecting" in immune:
            immune.update(("mind-affecting", "fear"))
        return immune

    # A sheet's figures

    def modifier(self, score: int | None) -> int:
        return modifier(score)

    def is_hardy_by_charisma(self, sheet: Sheet) -> bool:
        """Whether Cha, and not Con, adds to its hit dice."""
        return sheet.type == "undead" and self.undead_use_charisma

    def hit_rolls(self, sheet: Sheet) -> tuple[Dice, ...] | None:
        """The rolls for its hit points, if they aren't the d20 games'."""
        return None

    def revised(self, old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet | None:
        """`new` with its printed totals moved to match, if they don't move as the d20 games' do."""
        return None

    def working(self, sheet: Sheet, stance: Stance) -> Iterator[str]:
        """Where its own figures come from, for `why`."""
        yield from ()

    def check_advance(self, sheet: Sheet) -> None:
        """Refuse a level to one that can gain none."""

    def advance_words(self, sheet: Sheet) -> str:
        """What the level that it has just gained brings."""
        return f"with a d{sheet.hit_dice[-1]}; BAB {sheet.bab:+}. Saves depend on class: set them by hand"

    def block_lines(self, sheet: Sheet, ac: int) -> dict[str, list[object]]:
        """The lines of a printed stat block that aren't the d20 games', by their labels."""
        return {}

    def ac_words(self, ac: int) -> str:
        return str(ac)

    def cure_dice(self, tier: int, level: int) -> Dice:
        return dice(tier, 8, min(level, 5 * tier))

    def without_levels(self, sheet: Sheet, levels: int) -> Stance:
        """Where drain is for good: what it does to its rolls."""
        return Stance(levels_lost=levels)

    # Saves

    @abstractmethod
    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int: ...

    def roll_save(self, bonus: int, dc: int, purpose: str, chance: Chance) -> bool:
        return chance.check(bonus, dc, purpose)

    def save_figure(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        """As a sheet of this game would show it."""
        return self.save_bonus(sheet, stance, save)

    def save_edges(self, sheet: Sheet, save: Save, kinds: Collection[str]) -> tuple[tuple[int, str], ...]:
        """Bonuses against an ability of these kinds, each with its reason."""
        return ()

    def save_asks(self, bonus: int, dc: int) -> tuple[int, str]:
        """What a player is told to add to the die, and what it must reach."""
        return bonus, f"DC {dc}"

    def save_words(self, save: Save, dc: int) -> str:
        return f"{self.saves.names[save]} DC {dc}"

    def aimed(self, ability: Ability, targets: Sequence[Sheet]) -> Ability:
        """A spell may be stronger against one target than against several."""
        return ability

    def most_targets(self, ability: Ability) -> int:
        """That the table allows; 0 for any number, where its `targets` may be only the lab's guess."""
        formula = self.spells.formula_for(ability.name)
        several = formula and re.search(r"\b(?:targets|allies)\b", formula.does)  # though a sheet may not say so
        return ability.shots if "targeted" in ability.kinds and ability.targets == 1 and not several else 0

    def ability_words(self, ability: Ability) -> str:
        """For the table, which must not take the lab's number of targets for a limit."""
        if self.most_targets(ability):
            return ability.text
        played = LEFT_OUT.split(ability.text)[0]
        area = ability.is_spell and ability.is_area
        count = r"\b[0-9]+ (?:targets|allies)\b" if area else r"\b[0-9]+ targets\b"
        return re.sub(count, "an area" if area else r"\g<0> in the lab", played) + ability.text[len(played) :]

    def casting(self, ability: Ability, caster: Sheet) -> Casting:
        """What sort of spell it is, in a game where one that takes a bonus action limits the others of its turn."""
        return ""

    def holds_the_fallen(self) -> bool:
        """Whether a grip outlasts its victim's consciousness."""
        return False

    # Attacks

    def armor_class(self, target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
        return armor_class(target, attack, chance)

    def share_taken(self, sheet: Sheet, blow: Blow, energy: str) -> tuple[int, str]:
        """The percent of this damage that defences of the game's own let through, and why."""
        return 100, ""

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        """What a critical makes of a blow, under a system that doesn't say."""
        return multiplied(blow, chance)

    def turnings_a_day(self, sheet: Sheet) -> int | None:
        """None for no limit."""
        return None

    @property
    def turns_undead(self) -> bool:
        return type(self).turn_undead is not Game.turn_undead

    def is_turner(self, sheet: Sheet) -> bool:
        """Whether its sheet shows that it turns the undead, so that a page offers it."""
        return False

    def turn_undead(self, cleric: Fighter, undead: Sequence[Fighter], chance: Chance) -> list[Outcome | None]:
        """What becomes of each, in the order named."""
        raise Refused(f"Nobody turns the undead in the game {self.name}. Use the cleric's own ability, with: uses")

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

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:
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

    @property
    def surprise_is_partial(self) -> bool:
        """A surprise round has one action, which is too little wherever a full attack takes the whole round."""
        return self.moving_spoils_full_attack

    def starts_unready(self, sheet: Sheet) -> bool:
        """Whether it is flat-footed until its first turn."""
        return False

    def rating(self, sheet: Sheet) -> str:
        """What monsters are ranked by, as a whole number or a fraction. Empty if it has none."""
        return sheet.cr

    def draw_encounter(
        self, party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random
    ) -> tuple[Sheet, ...] | None:
        """A review's foes, of these monsters: none if none fit. A game that goes by CR leaves it to the lab."""
        return None

    @abstractmethod
    def experience(self, sheet: Sheet) -> int: ...

    def shares_experience(self, sheet: Sheet, dead: bool) -> bool:
        """Whether this member of the party takes a share of a fight's XP."""
        return sheet.role == "character" and not sheet.follower

    @abstractmethod
    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge: ...
