"""A campaign's rules when it is opened with rules named. What was set in play stays, unless it is overruled."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bloodied.systems import Rules
from bloodied.systems.rules import rules_from_record

_ABSENT = object()


def are_its_own(record: Mapping[str, Any], named: Rules) -> bool:
    """Whether naming these means the rules that a campaign has, given its record of them."""
    return bool(record["system"] == named.name and named.house in ("", record["house"]))


def reopened(
    present: Rules, given: str | Path | Rules | None, named: Rules | None, options: Mapping[str, object]
) -> Rules:
    """`named` is what `given` loads as, with `options` on top."""
    if not named:
        return present.with_options(options)
    named = named.held_to(present.game, "this campaign")
    if not are_its_own(present.record(), named):
        return named
    if not named.house:
        # A Rules stands for every option, and a name for none.
        return named if isinstance(given, Rules) else present.with_options({**_after_the_name(given), **options})
    filed = json.loads(named.filed)
    record = _merged(json.loads(present.filed or "{}"), filed, present.record())
    record = _merged(filed, named.record(), record)
    return rules_from_record(record | {"filed": named.filed, "game": present.game.name}, named.code).with_options(
        {**_after_the_name(given), **options}
    )


def _after_the_name(given: object) -> dict[str, str]:
    """The options in "vigour:death=zero"."""
    _, colon, pairs = str(given).rpartition(":")
    if not isinstance(given, str) or not colon or "=" not in pairs:
        return {}
    return dict(pair.partition("=")[::2] for pair in pairs.split(","))


def _merged(was: Mapping[str, Any], now: Mapping[str, Any], ours: Mapping[str, Any]) -> dict[str, Any]:
    """`ours`, with whatever changed from `was` to `now`."""
    merged = dict(ours)
    for key in {**was, **now}:
        old, new = was.get(key, _ABSENT), now.get(key, _ABSENT)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            merged[key] = _merged(old, new, ours.get(key) or {})
        elif new is _ABSENT:
            merged.pop(key, None)
        else:
            merged[key] = new
    return merged
