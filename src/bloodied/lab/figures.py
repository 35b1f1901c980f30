"""What simulations and exact duels find. Reports are made from these alone."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bloodied.combat.contract.game import Challenge
from bloodied.lab.allowing import LONG_FIGHT, LOST_UNHURT, UNPREPARED, check_names, is_allowed, split
from bloodied.lab.estimates import Estimate
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.scenario.foresight import wanted
from bloodied.systems import Rules

LONG_ROUNDS = 15
WORTH_PREPARING_FOR = 0.1  # the risk
MOST_LACKS = 3  # that are named
THE_RESULT = "this result"  # stands for a creature's name, where a doubt is allowed


class Fate(NamedTuple):
    name: str
    drop: Estimate
    death: Estimate
    poisoned: Estimate


class FightResult(NamedTuple):
    reached: Estimate
    win: Estimate  # of the runs that reach it
    rounds: Estimate
    challenge: Challenge


@dataclass(frozen=True)
class Findings:
    scenario: Scenario
    rules: Rules
    not_modelled: dict[str, list[str]]  # by creature
    decisive: dict[str, list[str]]  # those of them that may decide the fight, and that the user hasn't allowed

    def __post_init__(self) -> None:
        object.__setattr__(self, "decisive", split(self.decisive, self._allowances)[0])

    @property
    def _allowances(self) -> tuple[str, ...]:
        return self.scenario.allowed + self.scenario.allowed_before

    def _oddities(self) -> dict[str, str]:
        return {}

    @property
    def doubts(self) -> dict[str, str]:
        """Signs that the creatures didn't fight as they would at a table, each under the name that allows it."""
        return {name: why for name, why in self._oddities().items() if not is_allowed(name, self._allowances)}

    @property
    def allowed(self) -> dict[str, list[str]]:
        oddities = [name for name in self._oddities() if name not in self.doubts]
        return split(self.not_modelled, self._allowances)[1] | ({THE_RESULT: oddities} if oddities else {})

    @property
    def reliable(self) -> bool:
        return not self.decisive and not self.doubts

    def json(self) -> dict[str, Any]:
        return {
            "reliable": self.reliable,
            "decisive": self.decisive,
            "doubts": self.doubts,
            "allowed": self.allowed,
            "not_modelled": self.not_modelled,
            "rules": self.rules.name,
            "game": self.rules.game.name,
            "converted": self.scenario.converted,
            "label": self.rules.label,
            "options": dataclasses.asdict(self.rules.system.options),
            "tactics": dataclasses.asdict(self.scenario.tactics),
        }


@dataclass(frozen=True)
class Figures(Findings):
    """Of a simulated day."""

    runs: int
    seed: int
    attacks: int
    win: Estimate  # every fight of the day
    wipe: Estimate
    draw: Estimate
    any_death: Estimate
    death_or_defeat: Estimate  # a character dies, or the party is wiped out or retreats
    fled: Estimate
    outright_death: Estimate  # a character dies of what skips hit points: stoning, a death effect or a drain
    wound_death: Estimate  # and of anything else
    follower_deaths: Estimate  # a mean
    consumables_spent: Estimate
    ran_long: Estimate  # some fight lasts more than 15 rounds
    lost_unhurt: Estimate  # the party is wiped out with no damage done to it
    deaths: Estimate
    rounds: Estimate  # in the whole day
    fights_in_a_row: Estimate  # won with everyone on their feet for the next, counting from the first
    surges_spent: Estimate
    cures_spent: Estimate
    days_to_fit: Estimate | None  # by rest alone, after a day that was won
    never_fit: Estimate
    characters: tuple[Fate, ...]
    fights: tuple[FightResult, ...]
    rounds_spread: tuple[Estimate, ...]  # the share of fights that last 0, 1, 2 ... rounds
    days_spread: tuple[Estimate, ...]
    death_run: int | None  # the first run in which someone died
    reserve: str  # what `surges_spent` counts under these rules
    hp_spent: Estimate | None  # the share of the party's pools gone as the last fight ends, before its cures
    cures_share: Estimate | None  # of its cures and other healing; None if it has none
    spells_share: Estimate | None  # of its other limited uses
    killers: dict[str, Estimate]  # the chance that each kills someone, worst first
    conditions: dict[str, Estimate]  # a character's chance to have each at some time
    lasting_harm: dict[str, Estimate]  # and to survive with each, past mending by rest
    by_targeting: dict[str, Estimate] = field(default_factory=dict)  # any death
    range: dict[str, Estimate] = field(default_factory=dict)  # a death or a defeat, with merciful and ruthless foes

    def _oddities(self) -> dict[str, str]:
        found = {}
        usual = (fight.rounds.value for fight in self.fights if fight.reached.value > 0.1)
        duels = all(map(self.scenario.is_duel, self.scenario.fights))  # which are slow by nature
        if self.ran_long.value > (1 / 3 if duels else 0.1) or max(usual, default=0) > LONG_ROUNDS:
            found[LONG_FIGHT] = f"a fight runs past {LONG_ROUNDS} rounds {self.ran_long.figure()} of the time"
        # Stoning and drain explain such a loss. Fear or a charm that ends the fight by itself does not.
        if self.lost_unhurt.value - self.outright_death.value > 0.01:
            found[LOST_UNHURT] = f"the party loses without taking damage {self.lost_unhurt.figure()} of the time"
        if (risk := self.death_or_defeat.value) > WORTH_PREPARING_FOR:
            outright = self.outright_death.value > risk / 2
            if lacks := wanted(self.scenario, self.rules.game, slain_outright=outright):
                found[UNPREPARED] = f"the sample party goes in with no {' and no '.join(lacks[:MOST_LACKS])}"
        return found

    def json(self) -> dict[str, Any]:
        skipped = {"rounds_spread", "days_spread", *(each.name for each in dataclasses.fields(Findings))}
        figures = {each.name: getattr(self, each.name) for each in dataclasses.fields(self) if each.name not in skipped}
        return super().json() | {"interval": 0.95} | dict(plain(figures))

    def row(self) -> dict[str, object]:
        """For CSV: each figure, with the ends of its 95% interval."""
        names = ("win", "wipe", "draw", "any_death", "rounds", "surges_spent", "cures_spent", "days_to_fit")
        figures: dict[str, Estimate | None] = {name: getattr(self, name) for name in names}
        later = ("death_or_defeat", "fled", "outright_death", "follower_deaths", "consumables_spent")
        for fate in self.characters:
            figures |= {f"{fate.name} drop": fate.drop, f"{fate.name} death": fate.death}
        figures |= {name: getattr(self, name) for name in later} | self.range
        row: dict[str, object] = {"runs": self.runs, "seed": self.seed}
        for name, figure in figures.items():
            ends = [round(end, 6) for end in (figure.value, figure.low, figure.high)] if figure else [None] * 3
            row |= dict(zip((name, f"{name}_low95", f"{name}_high95"), ends, strict=True))
        tactics = dataclasses.asdict(self.scenario.tactics)
        return row | {
            "tactics": " ".join(f"{name}={str(value).lower()}" for name, value in tactics.items()),
            "not_modelled": "; ".join(f"{who}: {', '.join(what)}" for who, what in self.not_modelled.items()),
            "reliable": self.reliable,
            "allowed": "; ".join(f"{who}: {', '.join(what)}" for who, what in self.allowed.items()),
        }


class OneHit(NamedTuple):
    """Of the attacks that hit."""

    drops: float
    kills: float


class Contender(NamedTuple):
    name: str
    win: float
    one_hit: OneHit  # against it
    pools: dict[str, tuple[float, int]]  # if it wins: the mean left, and the maximum
    conditions: dict[str, float]  # if it wins

    def json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "win": self.win,
            "dropped_by_one_hit": self.one_hit.drops,
            "killed_by_one_hit": self.one_hit.kills,
            "conditions_if_it_wins": self.conditions,
            "pools_if_it_wins": {name: {"mean": left, "max": most} for name, (left, most) in self.pools.items()},
        }


@dataclass(frozen=True)
class DuelFigures(Findings):
    party: Contender
    foe: Contender
    rounds: dict[int, float]
    unresolved: float
    range: dict[str, float]  # the chance of a defeat, by a merciful foe and by a ruthless one

    def __post_init__(self) -> None:
        check_names(self.scenario.allowed, [self.not_modelled], [self.decisive])
        super().__post_init__()

    def _oddities(self) -> dict[str, str]:
        long = self.unresolved + sum(p for number, p in self.rounds.items() if number > LONG_ROUNDS)
        return {LONG_FIGHT: f"the duel runs past {LONG_ROUNDS} rounds {long:.1%} of the time"} if long > 1 / 2 else {}

    @property
    def win(self) -> float:
        return self.party.win

    @property
    def mean_rounds(self) -> float:
        return sum(number * p for number, p in self.rounds.items()) / (sum(self.rounds.values()) or 1)

    def json(self) -> dict[str, Any]:
        return super().json() | {
            "win": self.win,
            "rounds": {str(number): p for number, p in self.rounds.items()},
            "mean_rounds": self.mean_rounds,
            "unresolved": self.unresolved,
            "range": self.range,
            "party": self.party.json(),
            "foe": self.foe.json(),
        }


def plain(value: Any) -> Any:
    """As JSON's types."""
    if isinstance(value, Estimate):
        return value.json()
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value
