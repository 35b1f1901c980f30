"""Putting parts together, into one `Build` and one model of options."""

import dataclasses
from functools import lru_cache
from typing import Any, NamedTuple

from bloodied.combat.contract.build import never_rests
from bloodied.combat.contract.games import Game
from bloodied.combat.contract.options import Options
from bloodied.core.sheet import Sheet
from bloodied.systems.parts.criticals import Criticals
from bloodied.systems.parts.dying import PlainDeath
from bloodied.systems.parts.healing import Cures, TreatedCures
from bloodied.systems.parts.hit_points import HitPoints, HitPoints35
from bloodied.systems.parts.part import Events, Part
from bloodied.systems.parts.rest import Nights


class Nothing(Part):
    """An empty slot."""

    reach = "everyone"


class Parts(NamedTuple):
    """What fills each slot."""

    pools: type[Part]
    dying: type[Part]
    healing: type[Part]
    rest: type[Part]
    thresholds: type[Part] = Nothing
    criticals: type[Criticals] = Criticals
    armour: type[Part] = Nothing
    injuries: type[Part] = Nothing  # only a house-rule file has any


SLOT_ORDER = ("pools", "thresholds", "dying", "healing", "rest", "criticals", "armour", "injuries")
# Healing that comes at the same instant as a roll to wake or a save against bleeding comes first.
TIME_ORDER = ("pools", "thresholds", "healing", "rest", "dying", "injuries")


def classes_of(parts: Parts, order: tuple[str, ...] = SLOT_ORDER) -> list[type[Part]]:
    """The parts and all that they inherit from, each once and after its own bases."""
    kinds = (kind for slot in order for kind in reversed(getattr(parts, slot).__mro__))
    return [kind for kind in dict.fromkeys(kinds) if issubclass(kind, Part) and kind is not Part]


def _leaves(kinds: list[Any]) -> tuple[Any, ...]:
    """Those that no other of them inherits from."""
    kinds = list(dict.fromkeys(kinds))
    return tuple(kind for kind in kinds if not any(other is not kind and issubclass(other, kind) for other in kinds))


@lru_cache(maxsize=1024)
def assemble(parts: Parts) -> type[Part]:
    kinds = classes_of(parts)

    def answers(event: str) -> tuple[Any, ...]:
        ordered = kinds
        if event == "on_time":
            ordered = sorted(classes_of(parts, TIME_ORDER), key=lambda kind: "heals_last" in vars(kind))
        return tuple(vars(kind)[event] for kind in ordered if event in vars(kind))

    fields = {name: value for kind in kinds for name, value in vars(kind).get("keeps", ())}
    members = {
        "events": Events._make(map(answers, Events._fields)),
        "all_fields": (*fields.items(), ("temp", 0), ("dead", False)),
    }
    return type("Assembled", _leaves([getattr(parts, slot) for slot in SLOT_ORDER]), members)


@lru_cache(maxsize=1024)
def model_of(parts: Parts, own: Any = Options) -> type[Options]:
    """The options of all these parts, in the order of the slots."""
    declared = [vars(kind).get("__annotations__", {}).get("options") for kind in classes_of(parts)]
    models = [model for model in (*declared, own) if model]

    def check(self: Options) -> None:
        for model in models:
            model.check(self)

    return dataclasses.make_dataclass("Model", [], bases=_leaves(models)[::-1], namespace={"check": check}, frozen=True)


def plain_parts(game: Game) -> Parts:
    """Hit points alone, and dead at 0."""
    return Parts(
        pools=HitPoints35 if game.regeneration_is_nonlethal else HitPoints,
        dying=PlainDeath,
        healing=TreatedCures if game.treats_deadly_wounds else Cures,
        rest=Nights,
    )


def fitted(parts: Parts, sheet: Sheet) -> Parts:
    return parts._replace(rest=Nothing) if never_rests(sheet) else parts


def plain_monster(sheet: Sheet, game: Game) -> Part:
    parts = fitted(plain_parts(game), sheet)
    return assemble(parts)(sheet, model_of(parts)(), hero=False)
