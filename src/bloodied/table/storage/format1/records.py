"""The records of format 1, turned into today's. Every figure that a state showed then, it shows now."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from bloodied.combat.creature.creature import Place
from bloodied.combat.creature.living import UNREADY
from bloodied.combat.creature.status import UNTOUCHED, Count, Running, Sleep, Status
from bloodied.combat.effects.effect import Effect
from bloodied.combat.scene import Fight
from bloodied.core.clock import DAY
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, DamageShorthand, Sheet
from bloodied.formats.weapons import enhancement
from bloodied.games import PATHFINDER
from bloodied.systems.finding import BUILT_IN
from bloodied.systems.registry import DEFAULT
from bloodied.systems.rules import named_rules
from bloodied.table.storage.records import CreatureRecord, TableRecord, dump

# These moved figures. Any other word was a label, and stays one even if the catalogue now has an effect of that name.
CONDITIONS = {
    *("unconscious", "paralyzed", "helpless", "asleep", "staggered", "stunned", "dazed", "nauseated", "sickened"),
    *("shaken", "frightened", "fatigued", "exhausted", "dazzled", "entangled", "blinded", "flat-footed"),
    "loses-attack",
}
LAST_COUNT = Count(-1_000_000, 0)
Json = dict[str, Any]


class Converter:
    """It is given a log's states in order."""

    def __init__(self) -> None:
        self._next_id = 1
        self._filed: Json = {}

    def converted(self, old: Mapping[str, str]) -> dict[str, str]:
        if not old:
            return {}
        table, rules = _parsed(old["table"]), _parsed(old["rules"])
        system = rules["system"] if rules["system"] in BUILT_IN and not rules["code"] else ""
        keys = [int(key.removeprefix("sheet:")) for key in old if key.startswith("sheet:")]
        self._next_id = max([self._next_id, *(key + 1 for key in keys)])

        def count_of(key: int | None) -> Count | None:
            place = _parsed(old.get(f"creature:{key}", "{}")).get("place")
            return Count(place["initiative"], place["rank"]) if place else None

        fight = table["fight"] and Fight(**table["fight"], count=count_of(table["fight"]["turn"]))
        new = {"rules": self._rules(rules), "table": dump(TableRecord(table["clock"], fight, len(keys), self._next_id))}
        for key in keys:
            sheet, creature = old[f"sheet:{key}"], old[f"creature:{key}"]
            stored = _parsed(creature)
            turns = (each["on_turn_of"] for each in stored.get("imposed", ()))
            counts = tuple(turn and (count_of(turn) or LAST_COUNT) for turn in turns)
            midnight = DAY - table["clock"] % DAY if stored.get("health", {}).get("healed_today") else 0
            new[f"sheet:{key}"] = _sheet_record(sheet)
            new[f"creature:{key}"], status = _creature_records(
                creature, _health_fields(system, sheet), counts, midnight
            )
            if status:
                new[f"status:{key}"] = status
        return new

    def _rules(self, rules: Json) -> str:
        """A house rule's file is taken to have said what was in force when its name first came up."""
        if (rules["system"], rules["house"]) != (self._filed.get("system"), self._filed.get("house")):
            self._filed = rules
        record = rules | {"filed": json.dumps(self._filed)} if rules["house"] else rules
        return json.dumps(record, separators=(",", ":"))


@lru_cache(maxsize=2048)
def _parsed(text: str) -> Json:
    """Shared, so never changed."""
    return dict(json.loads(text))


@lru_cache(maxsize=1024)
def _sheet(text: str) -> Sheet:
    fields = json.loads(text)
    fields["side"] = "party" if fields["role"] == "character" else "foes"
    fields["attacks"] = [list(Attack(**each, enhancement=enhancement(each["name"]))) for each in fields["attacks"]]
    fields["spells"] = [list(DamageShorthand(**each)) for each in fields["spells"]]
    return msgspec.convert(fields, Sheet)


@lru_cache(maxsize=1024)
def _sheet_record(text: str) -> str:
    return dump(_sheet(text))


@lru_cache(maxsize=1024)
def _health_fields(system: str, sheet: str) -> frozenset[str] | None:
    """What its health has today. None where that is up to a user's own system, or can't be known."""
    if system or _sheet(sheet).plain:
        with suppress(Refused):
            return frozenset(named_rules(system or DEFAULT).system.build(_sheet(sheet)).fresh._asdict())
    return None


@lru_cache(maxsize=2048)
def _creature_records(
    text: str, fields: frozenset[str] | None, counts: tuple[Count | None, ...], midnight: int
) -> tuple[str, str | None]:
    """Its own record and that of its status, if it has one."""
    stored = json.loads(text)
    health, place = stored.get("health", {}), Place(**stored["place"]) if "place" in stored else None
    status = Status(
        effects=_effects(stored.get("imposed", []), counts, bool(place and place.surprised)),
        drain_due=stored.get("drain_due", 0),
        waived=frozenset(stored.get("waived", ())),
    )
    if fields is not None:
        if con_damage := health.pop("con_damage", 0):
            rest = Sleep(**{name: health[name] for name in Sleep._fields if name in health})
            status = status.but(damage=(("con", con_damage),), rest=rest)
        if "until_rest_counts" in fields:  # dnd5e counted a long rest once in a campaign day
            health |= {"rest_timer": health.get("rested", 0), "until_rest_counts": midnight}
        if "hour_timer" in fields and health.get("stable"):  # vitality had one timer for healing and for waking
            health["waking_timer"] = health.get("hour_timer", 0)
        health = {name: value for name, value in health.items() if name in fields and value}
    record = CreatureRecord(health, stored.get("hidden", False), place)
    return dump(record), None if status == UNTOUCHED else dump(status)


def _effects(imposed: list[Json], counts: tuple[Count | None, ...], surprised: bool) -> tuple[Running, ...]:
    effects = []
    frightened = any(each["name"] == "frightened" for each in imposed)
    for each, count in zip(imposed, counts, strict=True):
        name = each["name"]
        effect = PATHFINDER.catalogue[name] if name in CONDITIONS else Effect(name)
        if name == "shaken" and frightened:
            effect = Effect("also shaken", includes=(name,))  # the two didn't add up to panic
        unready = surprised and name == "flat-footed"
        effects.append(UNREADY if unready else Running(effect, each["ends"], count, each["on_tick"]))
    return tuple(effects)


def converted_view(text: str) -> str:
    """What `show` prints for a user's own system when its code isn't named. Saves would take running that."""
    if not text:
        return ""
    view = json.loads(text)
    for creature in view["creatures"]:
        creature["side"] = "party" if creature["role"] == "character" else "foes"
        creature["dead"], creature["saves"] = creature["status"] == "dead", {}
    return json.dumps(view | {"encounters": []})
