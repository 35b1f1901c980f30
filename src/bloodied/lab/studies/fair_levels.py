"""The level at which the sample party meets one monster in a fair fight."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import log
from typing import Any, Literal, NamedTuple

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.converting import for_game
from bloodied.games import game_named
from bloodied.lab.figures import Figures, plain
from bloodied.lab.reports.words import merged
from bloodied.lab.scenario.day import Member, PlannedFight, Scenario
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.simulator.arena import MEMORY
from bloodied.lab.simulator.simulation import Runner
from bloodied.library import sample_party
from bloodied.systems import Rules

FAIR = 0.05  # the chance of a death or a defeat in a fair fight
RUNS, GLANCE = 4000, 200  # at the two levels that the answer lies between, and at those on the way to them
Group = tuple[Sheet, ...]


class Terms(NamedTuple):
    risk: float = FAIR
    tactics: Tactics = Tactics()
    allowed: tuple[str, ...] = ()
    runs: int = RUNS
    seed: int = 1


class FairLevel(NamedTuple):
    level: float
    low: float  # its 95% interval
    high: float
    bound: Literal["", "below", "above"]  # it lies off that end of the levels, so `level` is only that end
    found: Figures  # at the whole level whose risk is nearest

    @property
    def played_at(self) -> int:
        return self.found.scenario.party[0].sheet.level

    def __str__(self) -> str:
        return {"": f"{self.level:.1f}", "below": "under 1", "above": f"over {self.level:.0f}"}[self.bound]


def rank(sheet: Sheet, game: Game) -> float:
    return float(Fraction(game.rating(sheet) or max(1, sheet.level)))


def fight_at(foes: Group, level: int, rules: Rules, terms: Terms) -> Scenario:
    party, fight = tuple(map(Member, sample_party(level, rules.game.name))), PlannedFight(tuple(map(Member, foes)))
    return Scenario(party, (fight,), terms.tactics, game=rules.game.name, allowed=terms.allowed)


def fair_level(runner: Runner, foes: Group, terms: Terms) -> FairLevel:
    """It walks from the printed rating to two levels in a row, the lower over the risk and the higher within it."""
    top = runner.rules.game.top_level

    @cache
    def at(level: int, runs: int) -> Figures:
        return runner.simulate(fight_at(foes, level, runner.rules, terms), runs=runs, seed=terms.seed)

    def too_hard(level: int) -> bool:
        glance = at(level, min(GLANCE, terms.runs)).death_or_defeat
        unsure = glance.low / 2 <= terms.risk <= glance.high * 1.2
        return (at(level, terms.runs).death_or_defeat if unsure else glance).value > terms.risk

    hard, easy = 0, top + 1
    level, stride = min(top, max(1, round(rank(foes[0], runner.rules.game)))), 1.0
    while easy - hard > 1:
        hard, easy = (level, easy) if too_hard(level) else (hard, level)
        level = min(top, hard + int(stride)) if easy > top else (hard + easy) // 2 if hard else easy - int(stride)
        level, stride = max(1, level), stride * 1.5
    if not hard or easy > top:
        end = max(1, hard)
        return FairLevel(end, end, end, "above" if hard else "below", at(end, terms.runs))
    over, within = at(hard, terms.runs), at(easy, terms.runs)

    def between(end: str) -> float:
        """Risk falls by about the same factor with each level, so the line is drawn through its log odds."""
        least = 0.5 / (terms.runs + 1)
        chances = (getattr(over.death_or_defeat, end), getattr(within.death_or_defeat, end), terms.risk)
        high, low, wanted = (log(max(least, each) / max(least, 1 - each)) for each in chances)
        return hard + (min(1.5, max(-0.5, (high - wanted) / (high - low))) if high > low else 0.5)

    level_found = min(easy, max(hard, between("value")))
    low, high = max(1, min(level_found, between("low"))), min(top, max(level_found, between("high")))
    return FairLevel(round(level_found, 1), low, high, "", over if level_found - hard < 0.5 else within)


class RatedMonster(NamedTuple):
    name: str
    number: int  # of it that fight together
    cr: str  # or its hit dice, in a game that goes by those
    ours: FairLevel | None
    base: FairLevel | None
    problem: str = ""  # why it has no rating

    @property
    def title(self) -> str:
        return f"{self.number} × {self.name}" if self.number > 1 else self.name

    @property
    def change(self) -> int:
        """1 if it is harder under the rules than in the base game, -1 if easier, and 0 if no difference was found."""
        if not self.ours or not self.base:
            return 0
        if self.ours.bound and self.ours.bound == self.base.bound:
            return self.ours.found.death_or_defeat.minus(self.base.found.death_or_defeat).sign
        if self.ours.level == self.base.level:
            return 0
        return (self.ours.low > self.base.high) - (self.ours.high < self.base.low)

    @property
    def findings(self) -> list[Figures]:
        return [each.found for each in (self.ours, self.base) if each]

    @property
    def reasons(self) -> list[str]:
        """Why it isn't reliable."""
        gaps = merged(each.decisive for each in self.findings)
        doubts = dict.fromkeys(name for each in self.findings for name in each.doubts)
        left_out = (gap if who == self.name else f"{gap} ({who})" for who in gaps for gap in gaps[who])
        return [*filter(None, [self.problem]), *left_out, *doubts]

    def json(self) -> dict[str, Any]:
        def figures(prefix: str, fair: FairLevel | None) -> dict[str, Any]:
            values: tuple[object, ...] = (None,) * 4
            if fair:
                risk = fair.found.death_or_defeat.json() | {"level": fair.played_at}
                values = fair.level, [round(fair.low, 2), round(fair.high, 2)], fair.bound or None, risk
            return {
                prefix + key: value for key, value in zip(("level", "interval", "bound", "risk"), values, strict=True)
            }

        return {
            "name": self.name,
            "cr": self.cr,
            **figures("", self.ours),
            **figures("base_", self.base),
            "range": self.ours and plain(self.ours.found.range),
            "fled": self.ours and plain(self.ours.found.fled),
            "count": self.number,
            "change": (None, "harder", "easier")[self.change],
            "reliable": not self.reasons,
            "decisive": merged(each.decisive for each in self.findings),
            "doubts": {name: why for each in self.findings for name, why in each.doubts.items()},
            "allowed": merged(each.allowed for each in self.findings),
            "problem": self.problem or None,
        }


def rate_one(runners: Sequence[Runner], foes: Group, terms: Terms) -> RatedMonster:
    """Under the rules of the first runner, beside those of the last."""
    game = game_named(runners[0].rules.game.name)
    try:
        foes = tuple(for_game(sheet, game) for sheet in foes)
        levels, problem = [fair_level(runner, foes, terms) for runner in runners], ""
        levels[0] = levels[0]._replace(found=runners[0].with_range(levels[0].found))
    except Refused as refusal:
        levels, problem = [], str(refusal)
    ours, base = (levels[0], levels[-1]) if levels else (None, None)
    return RatedMonster(foes[0].name, len(foes), game.rating(foes[0]), ours, base, problem)


def runners_for(rules: Rules, against: Rules) -> list[Runner]:
    same = (rules.name, rules.changes, rules.parts) == (against.name, against.changes, against.parts)
    return [Runner(each, MEMORY // 2) for each in ([rules] if same else [rules, against])]
