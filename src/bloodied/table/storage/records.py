"""The state as keyed JSON records, so that a log entry holds only the records that its line changed."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from bloodied.core.dice import Dice, Term
from bloodied.core.sheet import Attack, Extra, Reduction, Sheet, Spell
from bloodied.systems.registry import rules_from_record
from bloodied.table.state import Creature, Fight, Imposed, Place, State
from bloodied.table.storage.rows import Changes

T = TypeVar("T")


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=sorted)


def changes(before: State | None, after: State) -> Changes:
    found: Changes = {}
    if not before or before.rules is not after.rules:
        found["rules"] = _both(lambda state: dump(state.rules.record()), before, after)
    found["table"] = _both(_table, before, after)
    earlier = before.creatures if before else {}
    for key in earlier | after.creatures:
        old, new = earlier.get(key), after.creatures.get(key)
        if old is not new:
            found[f"creature:{key}"] = _both(_creature, old, new)
            if not old or not new or old.sheet is not new.sheet:
                found[f"sheet:{key}"] = _both(lambda creature: _sheet(creature.sheet), old, new)
    return {key: pair for key, pair in found.items() if pair[0] != pair[1]}


def _both(write: Callable[[T], str], old: T | None, new: T | None) -> tuple[str | None, str | None]:
    return write(old) if old else None, write(new) if new else None


def _table(state: State) -> str:
    return dump(
        {"clock": state.clock, "fight": state.fight and state.fight._asdict(), "creatures": len(state.creatures)}
    )


def _creature(creature: Creature) -> str:
    fields = {
        "health": {
            name: value
            for name, value in creature.health._asdict().items()
            if value != getattr(creature.build.fresh, name)
        },
        "imposed": [each._asdict() for each in creature.imposed],
        "waived": creature.waived,
        "hidden": creature.hidden,
        "drain_due": creature.drain_due,
        "place": creature.place and creature.place._asdict(),
    }
    return dump({name: value for name, value in fields.items() if value})


def _sheet(sheet: Sheet) -> str:
    fields = {field.name: getattr(sheet, field.name) for field in dataclasses.fields(sheet)}
    named = {name: [each._asdict() for each in fields[name]] for name in ("attacks", "spells")}
    return dump(fields | named)


def restore(records: Mapping[str, str], code: Path | None) -> State:
    table = json.loads(records["table"])
    rules = rules_from_record(json.loads(records["rules"]), code)
    state = State(rules, table["clock"], table["fight"] and Fight(**table["fight"]))
    for key in sorted(int(key.removeprefix("sheet:")) for key in records if key.startswith("sheet:")):
        build = rules.system.build(_read_sheet(json.loads(records[f"sheet:{key}"])))
        fields = json.loads(records[f"creature:{key}"])
        creature = Creature(
            key,
            build,
            build.fresh._replace(**fields.get("health", {})),
            hidden=fields.get("hidden", False),
            drain_due=fields.get("drain_due", 0),
            place=Place(**fields["place"]) if "place" in fields else None,
        )
        imposed = [Imposed(**each) for each in fields.get("imposed", ())]
        state.creatures[key] = creature.under(imposed, fields.get("waived", ()))
    if len(state.creatures) != table["creatures"]:
        raise ValueError("a creature is missing")
    return state


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _read_dice(stored: list[Any]) -> Dice:
    return Dice(tuple(Term(*term) for term in stored[0]), stored[1])


def _read_attack(stored: dict[str, Any]) -> Attack:
    return Attack(**{name: _tuples(value) for name, value in stored.items()})._replace(
        damage=_read_dice(stored["damage"]),
        extras=tuple(Extra(_read_dice(damage), energy) for damage, energy in stored["extras"]),
        tags=frozenset(stored["tags"]),
    )


def _read_sheet(stored: dict[str, Any]) -> Sheet:
    fields = {name: _tuples(value) for name, value in stored.items()}
    fields["attacks"] = tuple(map(_read_attack, stored["attacks"]))
    fields["spells"] = tuple(Spell(**spell)._replace(damage=_read_dice(spell["damage"])) for spell in stored["spells"])
    fields["dr"] = tuple(Reduction(*each) for each in stored["dr"])
    fields.setdefault("side", "party" if stored["role"] == "character" else "foes")
    return Sheet(**fields)
