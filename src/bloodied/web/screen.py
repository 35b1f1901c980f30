"""The game master's screen: what `show` gives, and what the page needs besides."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypedDict, get_args

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.core.abilities import Save
from bloodied.core.clock import duration_words
from bloodied.core.errors import Refused
from bloodied.table.language import harm
from bloodied.table.language.lines import SPELLINGS, VERBS
from bloodied.table.roll_call import RESERVED
from bloodied.table.state import Creature, State
from bloodied.table.views import working

_KEYWORDS = {*RESERVED, *VERBS, *SPELLINGS, *harm.FLAGS, *harm.TAGS, "roll", "rolls", "surprise", "surprised"}


class PoolJson(TypedDict):
    now: int
    max: int
    label: str


class ShownCreature(TypedDict):
    id: int
    name: str
    role: str
    level: int
    hidden: bool
    initiative: int | None
    delaying: bool
    ac: int
    dr: int
    pools: dict[str, PoolJson]
    counters: dict[str, int]
    conditions: list[str]
    durations: dict[str, int]
    modifiers: dict[str, int]
    out: bool
    in_danger: bool
    status: str


class Table(TypedDict):
    rules: str
    rules_label: str
    actions: dict[str, str]
    clock: int
    time: str
    round: int | None
    turn: str | None
    by_ticks: bool
    order: list[str]
    position: int
    can_undo: bool
    can_redo: bool


Shown = dict[str, Any]


class Chip(TypedDict):
    name: str
    why: str
    tone: str
    left: str


class ScreenCreature(ShownCreature):
    side: str
    dead: bool
    word: str
    alias: str  # what the players' page calls it
    to_act: bool  # its turn in this round is still to come
    surprised: bool
    reserve: str | None
    tallies: dict[str, int]
    chips: list[Chip]
    weapons: list[str]
    cure_picks_pool: bool
    saves: dict[str, int]
    fit: bool


class OpenCampaign(TypedDict):
    id: str  # what a write must quote
    key: str  # its file, among the campaigns
    name: str
    sample: bool


class Screen(Table):
    creatures: list[ScreenCreature]
    campaign: OpenCampaign
    notices: list[str]  # to be told once
    fault: str  # why the file can't be read now


def screen_of(shown: Shown, state: State, campaign: OpenCampaign, notices: list[str]) -> Screen:
    taken = _KEYWORDS | {each.name.casefold().split()[0] for each in state.creatures.values() if " " in each.name}
    names = aliases({each.name: each.hidden for each in state.creatures.values()})
    creatures = [
        each | _extras(state.creatures[each["id"]], each, taken, state) | {"alias": names[each["name"]]}
        for each in shown["creatures"]
    ]
    return shown | {"creatures": creatures, "campaign": campaign, "notices": notices, "fault": ""}  # type: ignore[return-value]


def aliases(hidden: Mapping[str, bool]) -> dict[str, str]:
    """Each name as players get it. Numbers close up, or Orc 1 and Orc 3 would give a hidden Orc 2 away."""
    names = {name: name for name in hidden}
    groups: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for name in hidden:
        numbered = re.fullmatch(r"(.+) ([0-9]{1,9})", name)
        groups[numbered[1] if numbered else name][name] = int(numbered[2]) if numbered else 1
    for stem, numbers in groups.items():
        seen = {name: number for name, number in numbers.items() if not hidden[name]}
        gaps = sorted(set(numbers.values()) - set(seen.values()))
        for name, number in seen.items():
            if gaps and name != stem:
                closed = number - bisect(gaps, number)
                names[name] = stem if len(seen) == closed == 1 else f"{stem} {closed}"
    return names


def _extras(creature: Creature, shown: Shown, taken: set[str], state: State) -> Shown:
    build, stance, place = creature.build, creature.stance, creature.place
    unhurt = build.counters(build.fresh)
    conditions = {condition.name: condition for condition in creature.conditions}
    return {
        "side": creature.sheet.side,
        "dead": creature.health.dead,
        "to_act": bool(place and state.fight and place.round < state.fight.round),
        "surprised": bool(place and place.surprised),
        "word": _word(creature, taken),
        "reserve": build.reserve,
        # A counter that an unhurt creature also has is a figure of its sheet, not news.
        "tallies": {name: value for name, value in shown["counters"].items() if value and not unhurt.get(name)},
        "chips": [_mark(condition, shown["durations"].get(name)) for name, condition in conditions.items()],
        "weapons": list(dict.fromkeys(attack.name for attack in build.attacks)),
        "cure_picks_pool": type(build).cure_pool is not Build.cure_pool,
        "saves": {save: build.save_bonus(stance, save) for save in get_args(Save)},
        "fit": build.fit(creature.health),
    }


def _word(creature: Creature, taken: set[str]) -> str:
    """What a button calls it in a line: its name, which reads well in the log, unless that could be misread."""
    word = creature.name.replace(" ", "")
    return word if re.fullmatch("[A-Za-z]{2,}[0-9]*", word) and word.lower() not in taken else f"@{creature.id}"


def _mark(condition: Condition, seconds: int | None) -> Shown:
    stance = condition.stance
    tone = "grave" if stance.in_danger or stance.out else "plain" if stance == Stance() else "hindered"
    left = "" if seconds is None else duration_words(seconds)
    return {"name": condition.name, "why": condition.why, "tone": tone, "left": left}


def outlook_json(creature: Creature, state: State) -> Shown:
    try:
        return dict(working.outlook_json(creature, state))
    except Refused as refusal:
        return {"name": creature.name, "death_unaided": None, "hours_to_full": None, "words": str(refusal)}
