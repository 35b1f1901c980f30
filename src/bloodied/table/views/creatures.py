"""The state as data and as words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.conditions import NONE, SINGLE, WORSE, Stance
from bloodied.combat.contract.passage import outlook
from bloodied.core.clock import HOUR, clock_words, span_words
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import Reason


def state_json(state: State) -> dict[str, Any]:
    fight = state.fight
    return {
        "rules": state.rules.name,
        "rules_label": state.rules.label,
        "options": state.rules.changes,
        "actions": state.rules.system.actions(),
        "clock": state.clock,
        "time": clock_words(state.clock),
        "round": fight.round if fight else None,
        "turn": state.creatures[fight.turn].name if fight and fight.turn else None,
        "by_ticks": bool(state.rules.system.ticks_a_round),
        "order": [creature.name for creature in state.turn_order()],
        "creatures": [creature_json(creature, state.clock) for creature in state.creatures.values()],
    }


def creature_json(creature: Creature, clock: int) -> dict[str, Any]:
    build, health, stance, place = creature.build, creature.health, creature.stance, creature.place
    return {
        "id": creature.id,
        "name": creature.name,
        "role": creature.sheet.role,
        "level": creature.sheet.level,
        "hidden": creature.hidden,
        "initiative": place and place.initiative,
        "delaying": bool(place and place.delaying),
        "ac": build.ac,
        "dr": plain_dr(build),
        "pools": {pool.name: {"now": pool.now, "max": pool.max, "label": pool.label} for pool in build.pools(health)},
        "counters": build.counters(health),
        "conditions": list(dict.fromkeys(condition.name for condition in creature.conditions)),
        "durations": {
            each.name: each.ends - clock for each in creature.imposed if each.ends is not None and not health.dead
        },
        "modifiers": stance.modifiers(),
        "out": stance.out,
        "in_danger": stance.in_danger,
        "status": status_word(creature),
    }


def plain_dr(build: Build[Any]) -> int:
    return max((each.amount for each in build.dr if each.bypass == "-"), default=0)


def status_word(creature: Creature) -> str:
    """What an onlooker could tell, with no figure."""
    if creature.health.dead:
        return "dead"
    peril = creature.build.peril(creature.health)
    if peril >= 1 and creature.stance.out:
        return "down"
    return "badly hurt" if peril >= 0.75 else "bloodied" if peril >= 0.5 else "hurt" if peril > 0 else "unhurt"


def pools_words(creature: Creature) -> str:
    build, health = creature.build, creature.health
    pools = [f"{pool.label} {pool.now}/{pool.max}" for pool in build.pools(health)]
    counters = {name: value for name, value in build.counters(health).items() if value and name in health._asdict()}
    return ", ".join(pools + [f"{name.replace('_', ' ')} {value}" for name, value in counters.items()])


def standing(creature: Creature) -> str:
    conditions = ", ".join(dict.fromkeys(condition.name for condition in creature.conditions))
    return pools_words(creature) + (f"; {conditions}" if conditions else "")


def results(before: State, after: State) -> Iterator[Reason]:
    """Where each creature that a line changed now stands, and whose turn it has become."""
    for key, creature in after.creatures.items():
        old = before.creatures.get(key)
        if old is creature or (old and standing(old) == standing(creature)):
            continue
        was, now = ({condition.name: None for condition in each.conditions} if each else {} for each in (old, creature))
        ended = [name for name in was if name not in now and not creature.health.dead]
        yield Reason(
            after.clock, creature.name, standing(creature) + (f"; no longer {', '.join(ended)}" if ended else "")
        )
    if after.fight and after.fight.turn and after.fight != before.fight:
        when = f"round {after.fight.round}" if after.fight.round else "surprise round"
        yield Reason(after.clock, "", f"{when}: {after.creatures[after.fight.turn].name}'s turn")


def effect_words(stance: Stance) -> str:
    figures = stance.modifiers() | {"checks": stance.check, "Fortitude": stance.fort, "Reflex": stance.ref}
    parts = [f"{value:+} {name}" for name, value in figures.items() if value]
    parts += ["no actions"] * (stance.actions == NONE) + ["one action"] * (stance.actions == SINGLE)
    return ", ".join(parts + ["helpless"] * stance.helpless + ["no Dex or dodge to AC"] * stance.flat_footed)


def why(creature: Creature) -> Iterator[str]:
    """The working behind its maxima, defences, conditions and modifiers."""
    build, sheet = creature.build, creature.sheet
    yield standing(creature)
    yield from build.working
    yield f"AC {build.ac}" + (f", from a printed {sheet.ac}" if build.ac != sheet.ac else ", as printed")
    if build.dr:
        yield f"DR {', '.join(map(str, build.dr))}: only the best applies, and only to weapon damage"
    names = {condition.name for condition in creature.conditions}
    for condition in creature.conditions:
        effect = (
            f"covered by {WORSE[condition.name]}"
            if WORSE.get(condition.name) in names
            else effect_words(condition.stance)
        )
        yield f"{condition.name}: {condition.why}" + (f" → {effect}" if effect else "")
    yield from (f"{name} is lifted by force, though its wounds remain" for name in sorted(creature.waived))
    if len(creature.conditions) > 1 and effect_words(creature.stance):
        yield f"in all, counting each condition once: {effect_words(creature.stance)}"
    if creature.drain_due:
        yield f"Con will drop by {creature.drain_due} when the fight ends"
    yield from (f"assumed: {text}" for text in sheet.assumed)
    yield from (f"not understood: {text}" for text in sheet.unread)


def outlook_json(creature: Creature, clock: int) -> dict[str, Any]:
    lasting = creature.under(each for each in creature.imposed if each.ends is None)
    death, seconds = outlook(lasting.build, creature.health, clock)
    hours = None if seconds is None else seconds // HOUR if seconds % HOUR == 0 else seconds / HOUR
    fraction = Fraction(death).limit_denominator(20_000)
    exact = f" ({fraction})" if fraction.denominator > 1 and abs(fraction - death) < 1e-13 else ""
    words = [f"{death:.2%}{exact} chance of dying unaided"] if death else ["in no danger of dying"]
    if seconds is None and death < 1 - 1e-9:
        words.append("rest alone won't bring full health")
    elif seconds == 0:
        words.append("at full health")
    elif seconds:
        words.append(f"{'a survivor is typically ' if death else ''}at full health after {span_words(seconds)} of rest")
    text = "dead" if creature.health.dead else "; ".join(words)
    return {"name": creature.name, "death_unaided": round(death, 14), "hours_to_full": hours, "words": text}
