"""What a review plays: the party and the encounters at each level. Both sets of rules get the same."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.games import PATHFINDER, game_named
from bloodied.games.pathfinder.challenge import party_level
from bloodied.lab.scenario.combatants import Roster
from bloodied.lab.scenario.day import Member, PlannedFight, Scenario
from bloodied.lab.scenario.reading import quick_scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.studies.reviews.encounters import Encounter, MadeUp, Monsters, OwnFoes, Source, draw, in_order
from bloodied.lab.studies.sweep import at_level
from bloodied.library import bestiary, sample_party
from bloodied.systems import Rules

LEVELS = range(1, 21)
HIGH = 11  # the first level of the last tier
ENCOUNTERS = 36  # the most that a level meets at first
LOW_ENCOUNTERS, HIGH_ENCOUNTERS = 240, 120  # for all the levels below that tier, and for all in it
TRIES = 4  # for each encounter that a game draws


class Method(NamedTuple):
    runs: int = 60  # of each fight at high levels
    seed: int = 1
    difficulty: int = 0  # a fight's challenge rating, above the party's level
    tactics: Tactics = Tactics()
    encounters: int | None = None  # a level
    party: tuple[Sheet, ...] = ()  # the user's own
    foes: OwnFoes | None = None
    game_name: str = PATHFINDER.name
    levels_played: int = len(LEVELS)
    batch: int = 0  # of a level's encounters. Each has draws and dice of its own

    @property
    def game(self) -> Game:
        return game_named(self.game_name)

    @property
    def levels(self) -> range:
        return LEVELS[: self.game.top_level]

    def runs_at(self, level: int) -> int:
        """More at low levels, where deaths are rare and runs are cheap."""
        return self.runs * (5 if level < HIGH else 1)

    @property
    def day_runs(self) -> int:
        """Days differ from each other far more than their dice do, so a review that has many plays each seldom."""
        return ceil(self.runs / min(5, self.levels_played))

    def seed_for(self, level: int, number: int) -> int:
        """Each fight has dice of its own, so that errors average out, but every system gets the same ones."""
        return ((self.seed * 100 + level) * 100_000 + 1000 * self.batch + number) % 2**63

    def encounters_at(self, level: int, levels: Sequence[int]) -> int:
        """Verdicts go by tiers, so many levels share out what their tiers need."""
        sharing = sum((each < HIGH) == (level < HIGH) for each in levels)
        return self.encounters or min(ENCOUNTERS, (LOW_ENCOUNTERS if level < HIGH else HIGH_ENCOUNTERS) // sharing)

    @property
    def parties(self) -> int:
        """Those whose careers are played through."""
        return max(20, 5 * self.runs // 3)

    @property
    def fights_a_level(self) -> float:
        """A game gives a level for so many fights of the usual difficulty, and harder fights count for more."""
        return float(self.game.fights_a_level / 2 ** (self.difficulty / 2))

    @property
    def party_grows(self) -> bool:
        return not self.party or at_level(self.party, 1, self.game) is not None

    def party_at(self, level: int) -> tuple[Sheet, ...]:
        return (
            (at_level(self.party, level, self.game) or self.party)
            if self.party
            else tuple(sample_party(level, self.game))
        )

    @property
    def usual_levels(self) -> Sequence[int]:
        if not self.party:
            return self.levels
        levels = [sheet.level for sheet in _characters(self.party)]
        return [min(self.levels[-1], int(fmean(levels) + 0.5))]


def _characters(party: Sequence[Sheet]) -> Sequence[Sheet]:
    """Those who count towards its level and size, which pets don't."""
    return [sheet for sheet in party if sheet.role == "character"] or party


def read_party(who: str | Path, code: Rules | None, game: str | None, otherwise: str) -> Scenario:
    """As `simulate --party` takes it, in a scenario whose foes don't matter."""
    return quick_scenario(who, "sample:1", folder=Path(), code=code, game=game, otherwise=otherwise)


class Draw(NamedTuple):
    level: int
    party: tuple[Sheet, ...]
    encounters: Sequence[Encounter]

    @property
    def some(self) -> Sequence[Encounter]:
        """Those that a check or an option gets."""
        return self.encounters[: max(2, len(self.encounters) // 4)]

    def scenario(self, fights: Iterable[PlannedFight], tactics: Tactics) -> Scenario:
        return Scenario(tuple(map(Member, self.party)), tuple(fights), tactics)


def doubled(encounters: Sequence[Encounter]) -> list[Encounter]:
    """Twice the foes make a fight 2 CRs harder, and cost little to play, since their tables are filled."""
    return [encounter * 2 for encounter in encounters]


def fight_of(encounter: Encounter) -> PlannedFight:
    return PlannedFight(tuple(map(Member, encounter)))


class Draws(NamedTuple):
    by_level: dict[int, Draw]
    passed_over: list[str]  # monsters whose main threat the lab doesn't play
    unmatched: list[int]  # levels for which the user's foes make no fight
    by_the_game: bool = False  # it drew them, so none is made up

    def with_more(self, more: "Draws") -> "Draws":
        def both(draw: Draw) -> Draw:
            added = more.by_level[draw.level].encounters if draw.level in more.by_level else ()
            return draw._replace(encounters=[*draw.encounters, *added])

        by_level = {level: both(draw) for level, draw in self.by_level.items()}
        return self._replace(by_level=by_level, passed_over=sorted({*self.passed_over, *more.passed_over}))


def _playable(party: Sequence[Sheet], rosters: Sequence[Roster], tactics: Tactics, foe: Sheet) -> bool:
    """A gap may matter against one party and not another."""
    fight = Scenario(tuple(map(Member, party)), (fight_of((foe,)),), tactics)
    return not any(each.decisive for roster in rosters for each in roster.cast(fight).foes[0])


def _by_rating(method: Method, given: Monsters, rating: int, number: int, random: Random) -> list[Encounter]:
    def choices() -> Iterator[list[Source]]:
        if not method.foes:
            made_up = MadeUp(random, method.game)
            yield [given.source(repeats=False), made_up, made_up]
        yield [given.source(repeats=True)]
        yield [Monsters(given.sheets, lambda sheet: True).source(repeats=True)]

    return next(filter(None, (draw(sources, rating, number, random) for sources in choices())), [])


def _by_the_game(
    method: Method, given: Monsters, party: Sequence[Sheet], number: int, random: Random
) -> list[Encounter] | None:
    """None for a game that leaves it to the lab."""
    if method.game.draw_encounter(party, method.difficulty, given.sheets, Random(0)) is None:
        return None
    for monsters in ([sheet for sheet in given.sheets if given.playable(sheet)], given.sheets):
        tries = range(number * TRIES)
        found = filter(None, (method.game.draw_encounter(party, method.difficulty, monsters, random) for _ in tries))
        if len(drawn := list(islice(found, number))) == number:
            return drawn
    return []


def draw_levels(method: Method, levels: Sequence[int], systems: Sequence[Rules]) -> Draws:
    sheets, rosters = method.foes.sheets if method.foes else bestiary(method.game), [Roster(it, {}) for it in systems]
    draws, own, passed_over = {}, None, set[str]()
    for level in levels:
        party, random = method.party_at(level), Random(f"{method.seed}/{level}{method.batch * '+'}")
        given = Monsters(sheets, partial(_playable, party, rosters, method.tactics))
        rating = party_level([level] * len(_characters(party))) + method.difficulty
        number = method.encounters_at(level, levels)
        own = _by_the_game(method, given, party, number, random)
        if usual := _by_rating(method, given, rating, number, random) if own is None else own:
            draws[level] = Draw(level, party, [*map(in_order, usual)])
        passed_over.update(set(given.passed_over) - {sheet.name for encounter in usual for sheet in encounter})
    if not draws:
        raise Refused(
            "No number of those foes makes a fight of the right strength. Try other --levels or --difficulty."
        )
    return Draws(draws, sorted(passed_over), [level for level in levels if level not in draws], own is not None)
