"""What could come next on a half-typed line."""

from bloodied.combat.contract.options import settings
from bloodied.formats.fields import FIELDS
from bloodied.library import creature_names
from bloodied.systems import system_names
from bloodied.systems.system import ACTIONS
from bloodied.table.language import care, harm
from bloodied.table.language.lines import VERBS
from bloodied.table.language.names import RESERVED, fold
from bloodied.table.state import State


def completions(state: State, typed: str) -> list[str]:
    *before, last = typed.lower().split(" ")
    return [word for word in dict.fromkeys(_choices(state, list(filter(None, before)))) if word.startswith(last)]


def _choices(state: State, before: list[str]) -> list[str]:
    names = [fold(creature.name) for creature in state.creatures.values()]
    fields = [f"{field}=" for field in FIELDS]
    system = state.rules.system
    match before:
        case []:
            return [*names, *sorted(RESERVED)]
        case ["add", *rest] if all(word.isdecimal() for word in rest):
            return [name.lower() for name in creature_names()]
        case ["add", *_]:
            return [*fields, "rolled", "hidden"]
        case ["option", *_]:
            return [f"{setting.name}=" for setting in settings(system.options)]
        case ["rules"]:
            return system_names()
        case ["fight" | "rest" | "light" | "travel", *_]:
            return [f"{name}=" for name in names]
        case [*_, "is" | "not"]:
            return [
                *care.CONDITIONS,
                *(each.name for creature in state.creatures.values() for each in creature.conditions),
            ]
    if "set" in before:
        pools = (pool.name for creature in state.creatures.values() for pool in creature.build.pools(creature.health))
        return [*(f"{part}.{pool}=" for pool in pools for part in ("now", "max")), *fields]
    if "attacks" in before:
        return [*names, "full", "sneak", "coup", "roll="]
    if any(word[0].isdecimal() for word in before[1:]):
        return [*harm.FLAGS, *harm.TAGS, *(f"{figure}=" for figure in harm.FIGURES), "roll="]
    return [*(verb for verb in VERBS if verb not in ACTIONS or verb in system.actions()), *names]
