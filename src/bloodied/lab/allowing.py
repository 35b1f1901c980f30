"""Gaps that the user allows: what the lab leaves out, and the user says doesn't matter."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bloodied.core.errors import Refused, quoted
from bloodied.core.names import fold
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import Scenario
from bloodied.systems import Rules

# Doubts about a result, which are allowed as gaps are
DOUBTS = LONG_FIGHT, LOST_UNHURT, UNPREPARED = "long fight", "lost without damage", "unprepared party"
Gaps = Mapping[str, Sequence[str]]  # by creature
_AROUND = re.compile(r"^(?:part of|details of|the) |(?:,| \(| after the first round).*")


def _key(name: str) -> str:
    return fold(" ".join(name.split()))


def _items(gap: str) -> tuple[str, list[str]]:
    """A list such as "other spells: fly, wish" has a heading and items. Any other gap has none."""
    heading, _, rest = gap.partition(": ")
    return heading, re.split(r", (?![^()]*\))", rest) if rest else []


def _names(creature: str, gap: str) -> set[str]:
    """It answers to its own words, or to the ability's name alone, with or without the creature's before it."""
    own = {gap, _items(gap)[0], _AROUND.sub("", gap)}
    return {_key(name) for each in own for name in (each, f"{creature}: {each}")}


def split(gaps: Gaps, allowed: Iterable[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Those that still stand, and those that are allowed. A list stands until all of its items are allowed."""
    keys = set(map(_key, allowed))
    standing: dict[str, list[str]] = {}
    let: dict[str, list[str]] = {}
    for creature, phrases in gaps.items():
        for gap in phrases:
            heading, items = _items(gap)
            named = [item for item in items if keys & _names(creature, item)]
            if keys & _names(creature, gap):
                let.setdefault(creature, []).append(gap)
            elif not named:
                standing.setdefault(creature, []).append(gap)
            else:
                let.setdefault(creature, []).append(f"{heading}: {', '.join(named)}")
                if rest := [item for item in items if item not in named]:
                    standing.setdefault(creature, []).append(f"{heading}: {', '.join(rest)}")
    return standing, let


def names_in(allow: Iterable[str]) -> tuple[str, ...]:
    """One name needs no list around it."""
    return (allow,) if isinstance(allow, str) else tuple(allow)


def is_allowed(doubt: str, allowed: Iterable[str]) -> bool:
    return _key(doubt) in map(_key, allowed)


def shortest_name(gap: str) -> str:
    return _items(gap)[0]


def check_names(allowed: Iterable[str], left_out: Sequence[Gaps], decisive: Sequence[Gaps]) -> None:
    """Refuse a name that is no gap, since a slip of the pen would otherwise pass unseen."""

    def known() -> Iterator[str]:
        yield from map(_key, DOUBTS)
        for creature, phrases in (each for gaps in (*left_out, *decisive) for each in gaps.items()):
            for gap in phrases:
                yield from (name for each in (gap, *_items(gap)[1]) for name in _names(creature, each))

    for name in allowed:
        if _key(name) not in known():
            gaps = dict.fromkeys(shortest_name(gap) for gaps in decisive for each in gaps.values() for gap in each)
            hint = f"These can be allowed: {'; '.join(list(gaps)[:24])}" if gaps else "Nothing here needs allowing"
            raise Refused(f"{quoted(name)} is not something that the lab leaves out of these creatures. {hint}.")


def check_allowed(scenarios: Sequence[Scenario], systems: Iterable[Rules]) -> None:
    """They all allow the same names, and each name must be a gap in one of them."""
    if scenarios[0].allowed:
        casts = [cast_of(scenario, rules) for rules in systems for scenario in scenarios]
        check_names(scenarios[0].allowed, [cast.not_modelled() for cast in casts], [cast.decisive() for cast in casts])
