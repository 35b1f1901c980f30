"""The rules that a table plays by: a system, with its options set and any parts and effects of the table's own."""

import dataclasses
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import Settings, settings, spelled, with_values
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.effects.effect import read_catalogue
from bloodied.core.errors import Refused, quoted
from bloodied.games import game_named
from bloodied.systems.finding import named_system, system_from_file
from bloodied.systems.mixing.mix import PartsTable, mix_of, mixed, sentences
from bloodied.systems.system import System

_BEFORE_GAMES = {"body-points": "pathfinder"}  # what a record with no game was played in, if not its system's home


class OptionDescription(TypedDict):
    name: str
    help: str
    value: Any
    default: Any
    choices: tuple[Any, ...]
    range: tuple[int, int] | None


def describe_options(options: Settings) -> list[OptionDescription]:
    return [
        OptionDescription(
            name=each.name,
            help=each.help,
            value=each.value,
            default=each.default,
            choices=each.choices,
            range=each.range,
        )
        for each in settings(options)
    ]


class RulesDescription(TypedDict):
    name: str
    label: str
    summary: str
    credit: str
    base: str
    game: str
    games: list[str]
    actions: dict[str, str]
    options: list[OptionDescription]
    parts: PartsTable
    rulings: tuple[str, ...]


class CodeNotNamed(Refused):
    """A campaign's rules are in a Python file, and the user hasn't said to run it."""


@dataclasses.dataclass(frozen=True)
class Rules:
    system: System[Any]
    house: str = ""  # the table's name for them
    code: Path | None = None  # the Python file that they came from
    filed: str = ""  # their record as a house-rule file gave it, in JSON
    effect_tables: Mapping[str, Any] = dataclasses.field(default_factory=dict, hash=False)  # that file's [effects]
    game_chosen: bool = False  # the user named their game, so it doesn't give way to a campaign's or a scenario's

    @cached_property
    def effects(self) -> Catalogue:
        return read_catalogue(self.effect_tables, self.game.round)

    @property
    def game(self) -> Game:
        return self.system.game

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def changes(self) -> dict[str, object]:
        """The settings that aren't at their defaults."""
        return {each.name: each.value for each in settings(self.system.options) if each.value != each.default}

    @property
    def parts(self) -> PartsTable:
        """What isn't the system's own, as a house-rule file's [parts] has it."""
        return mix_of(self.system)

    @cached_property
    def label(self) -> str:
        """Their name, and every part and option that the name doesn't account for."""
        if self.filed:
            named = rules_from_record(json.loads(self.filed), self.code)
        else:
            named = self if self.house else self.as_written()
        given: Mapping[str, object] = self.parts
        was: Mapping[str, object] = named.parts
        changes = [
            f"{slot}={source}" if isinstance(source := given.get(slot, self.name), str) else f"own {slot}"
            for slot in {**given, **was}
            if given.get(slot) != was.get(slot)
        ]
        values = {(each.name, each.help): each.value for each in settings(named.system.options)}
        for each in settings(self.system.options):
            if each.value != values.get((each.name, each.help), each.default):
                changes.append(f"{each.name}={spelled(each.value)}")
        return (self.house or self.name) + (f" ({', '.join(changes)})" if changes else "")

    def as_written(self) -> "Rules":
        """The system with nothing changed."""
        kind = mixed(type(self.system), {})
        return Rules(kind(kind.model()).played_in(self.game), code=self.code, game_chosen=self.game_chosen)

    def in_game(self, game: Game | str) -> "Rules":
        return dataclasses.replace(self, system=self.system.played_in(game_named(game)), game_chosen=True)

    def held_to(self, game: Game, whose: str) -> "Rules":
        """In the game of a campaign or a comparison, unless they were asked for in another."""
        if self.game.name == game.name:
            return self
        if self.game_chosen:
            raise Refused(f"{self.label} is set in the game {self.game.name}, but {whose} is in {game.name}.")
        return self.in_game(game)

    def with_options(self, values: Mapping[str, object]) -> "Rules":
        if self.parts:
            for name in values:
                if hasattr(self.as_written().system.options, name) and not hasattr(self.system.options, name):
                    raise Refused(f"{name} is an option of a part of {self.name} that these rules have replaced.")
        system = type(self.system)(with_values(self.system.options, values))
        return dataclasses.replace(self, system=system.played_in(self.game))

    def with_parts(self, parts: Mapping[str, object]) -> "Rules":
        """With these in place of any `parts` that they have now. Changed options stay if their part does."""
        kind = mixed(type(self.system), parts)
        was = {each.name: each for each in settings(self.system.options) if each.value != each.default}
        kept = {
            each.name: was[each.name].value
            for each in settings(kind.model())
            if each.name in was and each.help == was[each.name].help
        }
        return dataclasses.replace(self, system=kind(with_values(kind.model(), kept)).played_in(self.game))

    def record(self) -> dict[str, Any]:
        """Every value, so that a stored copy outlives its file and any later default."""
        options, code = dataclasses.asdict(self.system.options), self.code and self.code.name
        record = {"system": self.name, "game": self.game.name, "house": self.house, "code": code, "options": options}
        optional = {"parts": self.parts, "effects": self.effect_tables, "filed": self.filed}
        return record | {key: value for key, value in optional.items() if value}

    def describe(self) -> RulesDescription:
        """What help and forms are made from."""
        system = self.system
        return {
            "name": self.name,
            "label": self.label,
            "summary": system.summary,
            "credit": system.credit,
            "base": system.game.name,
            "game": system.game.name,
            "games": system.games,
            "actions": system.actions(),
            "options": describe_options(system.options),
            "parts": self.parts,
            "rulings": system.rulings,
        }

    def describe_parts(self) -> list[str]:
        """What they are, in sentences: the system, each part that is not its own, and each changed option."""
        said = [f"{self.name}: {self.as_written().system.summary}.", *sentences(self.parts)]
        for each in settings(self.system.options):
            if each.value != each.default:
                said.append(f"{each.help}: {each.name} is {spelled(each.value)}, in place of {spelled(each.default)}.")
        return said

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process has to load the same code, and assemble the same parts, before it can use the class.
        return rules_from_record, (self.record(), self.code)


def named_rules(name: str) -> Rules:
    """A built-in or installed system. This never reads a path."""
    return Rules(named_system(name))


def rules_from_record(record: Mapping[str, Any], code: Path | None = None) -> Rules:
    if record["code"] and not code:
        file = quoted(record["code"])
        raise CodeNotNamed(f"These rules are Python code, from {file}. To run it, name that file with --rules.")
    code = Path(code).resolve() if code and record["code"] else None
    system = system_from_file(code) if code else named_system(record["system"])
    if system.name != record["system"]:
        raise Refused(f"{code} holds the system {system.name}, not {quoted(record['system'])}.")
    kind = mixed(type(system), record.get("parts", {}))
    known = {field.name for field in dataclasses.fields(kind.model)}
    options = kind.model(**{key: value for key, value in record["options"].items() if key in known})
    name = record.get("game") or _BEFORE_GAMES.get(system.name, system.home.name)
    played = kind(options).played_in(system.home if name == system.home.name else game_named(name))
    return Rules(played, record["house"], code, record.get("filed", ""), record.get("effects", {}), game_chosen=True)
