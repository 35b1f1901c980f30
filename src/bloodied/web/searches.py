"""What the lab's workers search for: an option's value, a monster's level, and a random encounter."""

import pickle
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypedDict

from bloodied import lab
from bloodied.core.sheet import Sheet
from bloodied.lab.reports.answers import allowable, short_figure, span_words
from bloodied.lab.reports.words import listed
from bloodied.lab.scenario.settling import beside
from bloodied.lab.simulator.simulation import Runner
from bloodied.lab.studies.fair_levels import FAIR, Terms, rate_one, runners_for
from bloodied.systems import Rules
from bloodied.web.jobs import Tell
from bloodied.web.reports import Report, report_of
from bloodied.web.studies import Risk, risk_of


def tune(
    rules: Rules, vary: Mapping[str, range], scenario: lab.Scenario | None, how: dict[str, Any], tell: Tell
) -> Report:
    with lab.executor_for(1 if scenario else None) as executor:
        found = lab.tune(rules, vary, scenario, executor=executor, progress=tell, **how)
    return report_of(found.document(), found.json(), allowable(found.decisive, found.doubts) if scenario else ())


class RealLevel(TypedDict):
    words: str
    sentence: str
    kind: Literal["harder", "easier", "unsure", "plain"]


@lru_cache(maxsize=1)
def _runners(pickled_rules: bytes) -> list[Runner]:
    """Kept from one monster to the next, since most of the work is on the sample party's tables."""
    rules = pickle.loads(pickled_rules)
    return runners_for(rules, beside(rules))


def real_level(sheet: Sheet, rules: Rules, tell: Tell) -> RealLevel:
    rated = rate_one(_runners(pickle.dumps(rules)), (sheet,), Terms())
    if rated.reasons or not rated.ours:
        return RealLevel(words="no reliable level", sentence=f"Not rated: {listed(rated.reasons, 4)}", kind="unsure")
    ends = {"below": "easy even at level 1", "above": "too hard at any level"}
    words = ends.get(rated.ours.bound, f"fair at level {rated.ours}")
    sentence = f"The sample party's level for a {FAIR:.0%} chance of a death or a defeat: {rated.ours}."
    spread = (
        f" At level {rated.ours.played_at} the risk is {span_words(rated.ours.found)}, from merciful foes to ruthless,"
        f" and the chance of a retreat is {short_figure(rated.ours.found.fled)}."
    )
    if not rated.change:
        return RealLevel(words=words, sentence=sentence + spread, kind="plain")
    kind: Literal["harder", "easier"] = "harder" if rated.change > 0 else "easier"
    shift = f"{'up' if rated.change > 0 else 'down'} from {rated.base}"
    sentence += f" It is {kind} under these rules than with the game's own hit points, where it is {rated.base}."
    sentence += spread
    return RealLevel(
        words=f"{words}, {kind if str(rated.base) == str(rated.ours) else shift}", sentence=sentence, kind=kind
    )


def draw(scenario: lab.Scenario, rules: Rules, risk: float, seed: int, tell: Tell) -> tuple[list[Sheet], Risk, str]:
    """The foes, their risk, and a caution if that is not near the one asked for."""
    drawn = lab.draw_encounter(scenario, rules, risk, seed=seed)
    return drawn.foes, risk_of(drawn.found), drawn.caution
