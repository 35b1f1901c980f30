"""A chip for each condition on a creature, and for each poison or resistance where a name could mean several."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypedDict

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.creature.fitting import counted
from bloodied.combat.creature.living import recurring
from bloodied.combat.creature.status import Affliction
from bloodied.combat.effects.catalogue import ladder_of
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import SCORES, Outcome
from bloodied.core.clock import duration_words
from bloodied.table.state import Creature, State
from bloodied.table.views.effects import (
    affliction_words,
    condition_words,
    durations,
    effect_words,
    helps,
    seconds_left,
    time_to_run,
)

Tone = Literal["grave", "hindered", "helped", "plain"]


class Chip(TypedDict):
    name: str  # which players see too
    label: str  # what a line clears it by
    why: str
    does: str
    but: str  # its clauses that no rule applies
    left: str
    tone: Tone
    removable: bool


def chips(creature: Creature, state: State) -> list[Chip]:
    lefts = {} if creature.health.dead else durations(creature, state)
    found = list[Chip]()
    for name, condition in {each.name: each for each in creature.conditions}.items():
        whole = _chip(creature, condition, lefts.get(name), state.clock)
        found += [*_by_affliction(whole, creature, state.clock), *_by_energy(whole, creature, state)] or [whole]
    return found


def _chip(creature: Creature, condition: Condition, seconds: int | None, clock: int) -> Chip:
    name, status = condition.name, creature.status
    effect = next((each.effect for each in status.effects if name in (each.name, f"{each.name} (held off)")), None)
    known, images = effect or creature.build.game.catalogue.get(name), condition.stance.images
    left = _left(creature, seconds, (outcome for cause, outcome in recurring(status) if cause == name))
    build, health = creature.build, creature.health
    ends_by_hand = not health.dead and build.clear(health, name) != health  # as an injury does
    if name in ("concentrating", "sustaining"):
        left = " ".join(filter(None, (next((each.cause for each in status.effects if each.name == name), ""), left)))
    return Chip(
        name=name,
        label=effect.name if effect else name,
        why=condition.why,
        does=condition_words(creature, condition, clock),
        but=known.but if known else "",
        left=f"×{images} {left}".strip() if images else left,
        tone=_tone(condition, creature),
        removable=bool(effect) or (bool(ladder_of(name)) and condition in build.imposed) or ends_by_hand,
    )


def _left(creature: Creature, seconds: int | None, each_turn: Iterable[Outcome] = ()) -> str:
    amounts = "+".join(str(each.amount) for each in each_turn)
    lasts = duration_words(seconds, creature.build.game.round) if seconds else ""
    return " ".join(filter(None, (amounts and f"{amounts}/r", lasts)))


def _tone(condition: Condition, creature: Creature) -> Tone:
    stance, figures = condition.stance, condition.effect
    if stance.in_danger or stance.out or stance.helpless:
        return "grave"
    if condition.name == creature.status.temp_from or (isinstance(figures, tuple) and helps(figures)):
        return "helped"
    suffers = condition.name in ("bleed", "ongoing", "swallowed", "poisoned", "diseased")
    return "plain" if stance == Stance() and not suffers else "hindered"


def _by_affliction(whole: Chip, creature: Creature, clock: int) -> Iterator[Chip]:
    running = [each for each in creature.status.afflictions if each.course.condition == whole["name"]]
    for each in running:
        name = f"{whole['name']} ({_harms(each)})" if len(running) > 1 else whole["name"]
        does, left = affliction_words(each, clock, creature.build.game), _left(creature, time_to_run(each, clock))
        yield whole | {
            "name": name,
            "label": each.label,
            "why": each.name,
            "does": does,
            "left": left,
            "removable": True,
        }


def _harms(affliction: Affliction) -> str:
    """What its victim can feel of it, which its name and DC are not."""
    outcomes = (*affliction.outcomes, *affliction.course.secondary)
    harms = (each.to.title() if each.to in SCORES else each.to or each.kind for each in outcomes)
    return ", ".join(dict.fromkeys(harms)) or "other"


def _by_energy(whole: Chip, creature: Creature, state: State) -> Iterator[Chip]:
    namesakes = [each for each in creature.status.effects if each.name == whole["name"]]
    if all(each.label == each.name for each in namesakes):
        return
    for running in counted(namesakes):
        lefts = [seconds_left(each, state) for each in namesakes if each.label == running.label]
        seconds = None if None in lefts else max(filter(None, lefts), default=None)
        yield whole | {
            "name": running.label,
            "label": running.label,
            "why": f"{running.cause or 'put on at the table'}, {running.until}",
            "does": effect_words(running.effect),
            "left": _left(creature, seconds, running.effect.each_turn),
        }
