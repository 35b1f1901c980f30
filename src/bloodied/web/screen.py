"""The game master's screen: what `show` gives, and what the page needs besides."""

import re
from functools import lru_cache
from typing import get_args

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.core.abilities import Save
from bloodied.core.clock import duration_words
from bloodied.core.errors import Refused
from bloodied.table.campaign import Campaign
from bloodied.table.language import harm
from bloodied.table.language.lines import SPELLINGS, VERBS
from bloodied.table.language.names import RESERVED
from bloodied.table.state import Creature, State
from bloodied.table.views import creatures as views
from bloodied.web.players import Json

_KEYWORDS = {*RESERVED, *VERBS, *SPELLINGS, *harm.FLAGS, *harm.TAGS, "roll", "rolls", "surprise", "surprised"}


def read_table(campaign: Campaign) -> tuple[Json, State]:
    """The state as JSON and as values, both at one position, though the prompt may be writing."""
    while True:
        shown, state = campaign.state(), campaign.snapshot()
        if shown["position"] == campaign.position:
            return shown, state


def screen_json(shown: Json, state: State) -> Json:
    taken = _KEYWORDS | {each.name.casefold().split()[0] for each in state.creatures.values() if " " in each.name}
    creatures = [each | _extras(state.creatures[each["id"]], each, taken) for each in shown["creatures"]]
    return shown | {"creatures": creatures}


def _extras(creature: Creature, shown: Json, taken: set[str]) -> Json:
    build, stance = creature.build, creature.stance
    unhurt = build.counters(build.fresh)
    conditions = {condition.name: condition for condition in creature.conditions}
    return {
        "word": _word(creature, taken),
        "reserve": build.reserve,
        # A counter that an unhurt creature also has is a figure of its sheet, not news.
        "tallies": {name: value for name, value in shown["counters"].items() if value and not unhurt.get(name)},
        "marks": [_mark(condition, shown["durations"].get(name)) for name, condition in conditions.items()],
        "weapons": list(dict.fromkeys(attack.name for attack in build.attacks)),
        "cure_picks_pool": type(build).cure_pool is not Build.cure_pool,
        "saves": {save: build.save_bonus(stance, save) for save in get_args(Save)},
        "fit": build.fit(creature.health),
    }


def _word(creature: Creature, taken: set[str]) -> str:
    """What a button calls it in a line: its name, which reads well in the log, unless that could be misread."""
    word = creature.name.replace(" ", "")
    return word if re.fullmatch("[A-Za-z]{2,}[0-9]*", word) and word.lower() not in taken else f"@{creature.id}"


def _mark(condition: Condition, seconds: int | None) -> Json:
    stance = condition.stance
    tone = "grave" if stance.in_danger or stance.out else "plain" if stance == Stance() else "hindered"
    left = "" if seconds is None else duration_words(seconds)
    return {"name": condition.name, "why": condition.why, "tone": tone, "left": left}


@lru_cache(maxsize=256)
def outlook_json(creature: Creature, clock: int) -> Json:
    try:
        return views.outlook_json(creature, clock)
    except Refused as refusal:
        return {"name": creature.name, "death_unaided": None, "hours_to_full": None, "words": str(refusal)}
