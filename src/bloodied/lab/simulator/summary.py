"""Turning the kernel's tally into figures."""

from typing import Any

import numpy as np

from bloodied.combat.creature.abilities import uses_left
from bloodied.lab.estimates import Estimate, mean, share
from bloodied.lab.figures import Fate, FightResult
from bloodied.lab.scenario.plans import is_care
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.runner import Tally
from bloodied.lab.simulator.staging import Stage

# For each value of a byte, which of its bits are set
_BITS = np.arange(256)[:, None] >> np.arange(8) & 1


class Summary:
    def __init__(self, stage: Stage, runs: int, tally: Tally) -> None:
        self.stage, self.runs, self.tally = stage, runs, tally

    def chance(self, place: int, out_of: float | None = None) -> Estimate:
        return share(float(self.tally[place]), self.runs if out_of is None else out_of)

    def typical(self, place: int, out_of: float | None = None, unit: float = 1) -> Estimate:
        total, squares = self.tally[place : place + 2].tolist()
        return mean(total, squares, self.runs if out_of is None else out_of, unit)

    def figures(self) -> dict[str, Any]:
        cast, fit = self.stage.cast, float(self.tally[at.FIT_RUNS])
        return {
            "not_modelled": cast.not_modelled(),
            "decisive": cast.decisive(),
            "runs": self.runs,
            "attacks": int(self.tally[at.ALL_ATTACKS]),
            "win": self.chance(at.WINS),
            "wipe": self.chance(at.WIPES),
            "draw": self.chance(at.DRAWS),
            "any_death": self.chance(at.ANY_DEATH),
            "death_or_defeat": self.chance(at.DEATH_OR_DEFEAT),
            "deaths": self.typical(at.DEATHS_MEAN),
            "rounds": self.typical(at.ROUNDS_MEAN),
            "fights_in_a_row": self.typical(at.STREAK_MEAN),
            "surges_spent": self.typical(at.RESERVE_MEAN),
            "cures_spent": self.typical(at.HEALS_MEAN),
            "days_to_fit": self.typical(at.MINUTES_MEAN, fit, 1440) if fit else None,
            "never_fit": self.chance(at.NEVER_FIT_RUNS),
            "characters": self._fates(),
            "fights": self._fights(),
            "rounds_spread": self._spread(at.ROUND_BINS),
            "days_spread": self._spread(at.DAY_BINS),
            "death_run": int(self.tally[at.FIRST_DEATH]) or None,
            "reserve": next((each.fresh.build.reserve for each in cast.party if each.fresh.build.reserve), ""),
            "hp_spent": self._part(at.SPENT_MEAN, at.WHOLE),
            "cures_share": self._part(at.HEALS_MEAN, self._uses(care=True)),
            "spells_share": self._part(at.POWERS_MEAN, self._uses(care=False)),
            "killers": self._killers(),
            "conditions": self._by_name(at.SEEN_BYTES),
            "lasting_harm": self._by_name(at.HARM_BYTES),
        }

    def _spread(self, start: int) -> tuple[Estimate, ...]:
        counts = self.tally[start : start + at.BINS].tolist()
        whole = sum(counts)
        shares = {count: share(count, whole) for count in set(counts)}
        return tuple(shares[count] for count in counts)

    def _fights(self) -> tuple[FightResult, ...]:
        results = []
        for number, fight in enumerate(self.stage.scenario.fights):
            start = at.BY_FIGHT + number * at.FIGHT_TALLY
            reached = float(self.tally[start + at.REACHED])
            win, rounds = self.chance(start + at.WON, reached), self.typical(start + at.FIGHT_ROUNDS_MEAN, reached)
            results.append(
                FightResult(self.chance(start + at.REACHED), win, rounds, self.stage.scenario.challenge(fight))
            )
        return tuple(results)

    def _fates(self) -> tuple[Fate, ...]:
        starts = range(
            at.BY_FIGHT + len(self.stage.fights) * at.FIGHT_TALLY, self.stage.killer_tally, at.CHARACTER_TALLY
        )
        return tuple(
            Fate(each.name, *(self.chance(start + field) for field in (at.DROPPED, at.DIED, at.WAS_POISONED)))
            for each, start in zip(self.stage.cast.party, starts, strict=True)
        )

    def _uses(self, *, care: bool) -> int:
        """Those that the party has now, and all that the nights between its fights bring back."""
        nights = sum(fight.restores_uses for fight in self.stage.scenario.fights[:-1])
        return sum(
            (uses_left(me.creature, ability) or 0) + nights * ability.uses
            for me in self.stage.cast.party
            for ability in me.abilities
            if is_care(ability) == care
        )

    def _part(self, place: int, whole: int) -> Estimate | None:
        if not whole:
            return None
        part = self.typical(place, unit=whole)
        return Estimate(part.value, part.low, min(1.0, part.high), share=True)

    def _killers(self) -> dict[str, Estimate]:
        counts: dict[str, float] = {}
        for cause, count in zip(self.stage.causes, self.tally[self.stage.killer_tally :: 2].tolist(), strict=True):
            counts[cause] = min(self.runs, counts.get(cause, 0) + count)
        return _commonest_first(counts, self.runs)

    def _by_name(self, start: int) -> dict[str, Estimate]:
        counts = (self.tally[start : start + 8 * 256].reshape(8, 256) @ _BITS).ravel().tolist()
        named = {name: counts[bit] for name, bit in self.stage.tables.names.bits.items() if bit < at.MAX_NAMES}
        return _commonest_first(named, self.runs * len(self.stage.cast.party))


def _commonest_first(counts: dict[str, float], out_of: int) -> dict[str, Estimate]:
    names = sorted(counts, key=lambda name: (-counts[name], name))
    return {name: share(counts[name], out_of) for name in names if counts[name]}
