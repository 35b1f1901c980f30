"""Which way each of a review's topics goes. Each tier is judged alone, and must hold in other play too."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bloodied.lab.reports.words import listed
from bloodied.lab.studies.reviews import dangers
from bloodied.lab.studies.reviews.results import Measure, Results, of_days, of_fights
from bloodied.lab.studies.reviews.spread import SURE, Contrast

DOUBT = 1.5  # the standard errors by which a check must go the other way, for a finding to be withheld
LEANING = 2.5  # standard errors that are worth a mention, since another draw may well make a finding of them


class Topic(NamedTuple):
    name: str
    measure: Measure
    higher: str
    lower: str
    figures: str  # with ours, and then theirs
    sample: str = "encounters"
    least: float = 0  # if both figures are below this, the difference doesn't matter
    besides: tuple[Measure, str] | None = None  # a second pair of figures for its sentence

    def words(self, way: int) -> str:
        return self.higher if way > 0 else self.lower

    def behind(self, results: Results, levels: Sequence[int], way: int) -> list[dangers.Danger]:
        """A long day has too many monsters to name."""
        return dangers.behind(results, self.measure, levels, way) if self.sample == "encounters" else []


DEATHS = Topic(
    "deaths",
    of_fights("any_death"),
    "deadlier",
    "safer",
    "someone dies in {} of fights, against {}",
    besides=(of_fights("defeat"), ", and the party is defeated in {}, against {}"),
)
DEFEATS = Topic(
    "defeats",
    of_fights("defeat"),
    "more likely to defeat the party",
    "less likely to defeat the party",
    "it flees or falls in {} of fights, against {}",
    least=0.002,
)
TOPICS = (
    DEATHS,
    DEFEATS,
    Topic(
        "swing",
        of_fights("one_hit_drops"),
        "swingier",
        "less swingy",
        "one hit drops an unhurt character {} of the time, against {}",
        least=0.005,
    ),
    Topic("rounds", of_fights("rounds"), "slower to play", "quicker to play", "a fight lasts {} rounds, against {}"),
    Topic(
        "day",
        of_days("hp_spent"),  # every day tells something by this, and few do by defeats
        "harder on the party",
        "easier on the party",
        "six fights an hour apart leave it with {} of its HP gone, against {}",
        sample="long days",
        least=0.01,
        besides=(of_days("defeat"), ", and defeat it {} of the time, against {}"),
    ),
    Topic(
        "downtime",
        of_fights("downtime"),
        "slower to recover from",
        "quicker to recover from",
        "the party needs {} days of rest after a fight, against {}",
        least=0.05,
    ),
)


class Verdict(NamedTuple):
    """Which way one topic goes at some levels."""

    topic: str
    levels: list[int]
    way: int  # 1 if ours is higher, -1 if lower, and 0 if neither is steadily
    turned_by: str = ""  # the check in which it goes the other way
    leans: int = 0  # with no `way`, the one that it comes near to
    outweighed: bool = False  # a few encounters take the average the other way

    @property
    def holds(self) -> int:
        return 0 if self.turned_by else self.way


def span(levels: Sequence[int]) -> str:
    if len(levels) == 1:
        return f"level {levels[0]}"
    runs = ([level for _, level in run] for _, run in groupby(enumerate(levels), lambda each: each[1] - each[0]))
    return f"levels {listed([f'{run[0]}–{run[-1]}' if len(run) > 1 else str(run[0]) for run in runs], 20)}"


def _way(found: Contrast, sure: float, least: float) -> int:
    way = found.way(sure)
    return way if way and max(found.ours.value, found.theirs.value) >= least else 0


def verdicts(results: Results, topic: Topic) -> Iterator[Verdict]:
    for tier in results.tiers:
        usual = results.contrast(topic.measure, tier)
        if not (way := _way(usual, SURE, topic.least)):
            yield Verdict(topic.name, tier, 0, leans=_way(usual, LEANING, topic.least / 2))
            continue
        checks = results.ours.levels[0].checks
        turning = (check for check in checks if results.contrast(topic.measure, tier, check).way(DOUBT) == -way)
        yield Verdict(topic.name, tier, way, next(turning, ""), outweighed=usual.outweighs(way))
