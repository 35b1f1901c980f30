"""Putting parts together, into one `Build` and one model of options."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bloodied.combat.contract.build import never_rests
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import Options
from bloodied.core.sheet import Sheet
from bloodied.systems.parts.criticals import Criticals
from bloodied.systems.parts.dying import PlainDeath
from bloodied.systems.parts.events import Events
from bloodied.systems.parts.healing import Cures, TreatedCures
from bloodied.systems.parts.hit_points import HitPoints, HitPoints35, SubdualPoints
from bloodied.systems.parts.part import Part
from bloodied.systems.parts.rest import DayOfRest, Nights


class Nothing(Part):
    """An empty slot."""

    reach = "everyone"
    minds_scratches = False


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
    own: type[Part] = Nothing  # the rules that `extend` adds


SLOT_ORDER = ("pools", "thresholds", "dying", "healing", "rest", "criticals", "armour", "injuries", "own")
# A table's own rules have the first word on any question, and pass it on with `super()`.
ASKING_ORDER = ("own", "injuries", *SLOT_ORDER[:-2])
# Healing that comes at the same instant as a roll to wake or a save against bleeding comes first.
TIME_ORDER = ("pools", "thresholds", "healing", "rest", "dying", "injuries", "own")


def classes_of(parts: Parts, order: tuple[str, ...] = SLOT_ORDER) -> list[type[Part]]:
    """The parts and all that they inherit from, each once and after its own bases."""
    kinds = (kind for slot in order for kind in reversed(getattr(parts, slot).__mro__))
    return [kind for kind in dict.fromkeys(kinds) if issubclass(kind, Part) and kind is not Part]


def _leaves(kinds: list[Any]) -> tuple[Any, ...]:
    """Those that no other of them inherits from."""
    kinds = list(dict.fromkeys(kinds))
    return tuple(kind for kind in kinds if not any(other is not kind and issubclass(other, kind) for other in kinds))


def declared(parts: Parts, name: str) -> list[Any]:
    """All that the parts list under this name, such as their rulings."""
    return list(dict.fromkeys(item for kind in classes_of(parts) for item in vars(kind).get(name, ())))


def _answers(parts: Parts, event: str) -> Iterator[Callable[..., Any]]:
    kinds = classes_of(parts)
    if event == "on_time":
        kinds = sorted(classes_of(parts, TIME_ORDER), key=lambda kind: "heals_last" in vars(kind))
    for kind in kinds:
        for source in (vars(kind), *(timer.answers() for timer in vars(kind).get("timers", ()))):
            if event in source:
                yield source[event]


@lru_cache(maxsize=1024)
def assemble(parts: Parts) -> type[Part]:
    lists = {name: tuple(declared(parts, name)) for name in ("timers", "shows", "for_a_fight", "for_a_day", "reads")}
    fields = dict(declared(parts, "keeps"))
    fields |= {timer.field: 0 for timer in lists["timers"]}
    fields |= dict.fromkeys(lists["for_a_fight"] + lists["for_a_day"], False)
    members = {
        "events": Events._make(tuple(_answers(parts, event)) for event in Events._fields),
        "all_fields": (*fields.items(), ("temp", 0), ("dead", False)),
        "minds_scratches": any(
            part.minds_scratches for part in (parts.pools, parts.thresholds, parts.dying, parts.injuries, parts.own)
        ),
    }
    return type("Assembled", _leaves([getattr(parts, slot) for slot in ASKING_ORDER]), members | lists)


def options_of(kinds: Iterable[type]) -> dict[str, tuple[Any, dataclasses.Field[Any]]]:
    """The options that these declare, each with its type."""
    return {
        name: (value.metadata.get("kind") or inspect.get_annotations(kind).get(name) or type(_default(value)), value)
        for kind in kinds
        for name, value in vars(kind).copy().items()  # which reading its annotations may add to
        if isinstance(value, dataclasses.Field)
    }


def model_of(kinds: Iterable[type], defaults: Mapping[str, object]) -> type[Options]:
    # An attribute ends in _ if its option's name is taken.
    fields = [(name.removesuffix("_"), kind, copy(field)) for name, (kind, field) in options_of(kinds).items()]
    model = dataclasses.make_dataclass("Model", fields, bases=(Options,), frozen=True)
    if not defaults:
        return model
    changed = [
        (each.name, each.type, dataclasses.field(default_factory=partial(copy, value), metadata=each.metadata))
        for each in dataclasses.fields(model)
        if (value := defaults.get(each.name)) is not None
    ]
    return dataclasses.make_dataclass("Model", changed, bases=(model,), frozen=True)


def values_for(kinds: Iterable[type], options: Options | None = None) -> dict[str, object]:
    """What their attributes are to hold: these options, or else their defaults."""
    if options:
        return {name: getattr(options, name.removesuffix("_")) for name in options_of(kinds)}
    return {name: _default(field) for name, (_, field) in options_of(kinds).items()}


def _default(field: dataclasses.Field[Any]) -> object:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()


def plain_parts(game: Game) -> Parts:
    """Hit points alone, and dead at 0."""
    tallied = HitPoints35 if game.regeneration == "nonlethal" else HitPoints
    return Parts(
        pools=SubdualPoints if game.nonlethal == "subdues" else tallied,
        dying=PlainDeath,
        healing=TreatedCures if game.treats_deadly_wounds else Cures,
        rest=DayOfRest if game.rests_by_days else Nights,
    )


def fitted(parts: Parts, sheet: Sheet) -> Parts:
    return parts._replace(rest=Nothing) if never_rests(sheet) else parts


def plain_monster(sheet: Sheet, game: Game) -> Part:
    parts = fitted(plain_parts(game), sheet)
    return assemble(parts)(sheet, values_for(classes_of(parts)) | {"game": game}, hero=False)
