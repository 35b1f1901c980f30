"""Finding rules: by name, in a house-rule file, or in a Python file that the user names."""

import dataclasses
import inspect
import json
import re
import sys
import traceback
from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.options import Options, settings, spelled, with_values
from bloodied.combat.contract.referee import Referee
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.systems.system import System

BUILT_IN = {
    "body-points": "bloodied.systems.body_points",
    "vigour": "bloodied.systems.vigour",
    "journey": "bloodied.systems.journey",
    "pathfinder": "bloodied.systems.pathfinder",
    "dnd35": "bloodied.systems.dnd35",
    "wounds-vigor": "bloodied.systems.wounds_vigor",
    "wound-thresholds": "bloodied.systems.wound_thresholds",
    "vitality": "bloodied.systems.vitality",
    "dnd5e": "bloodied.systems.dnd5e",
}
SPELLINGS = {"vigor": "vigour", "wounds-vigour": "wounds-vigor", "3.5": "dnd35", "5e": "dnd5e"}
ENTRY_POINTS = "bloodied.systems"
OWN_MODULE = "bloodied_rules_"
DEFAULT = "pathfinder"


@dataclasses.dataclass(frozen=True)
class Rules:
    """A system with its options set."""

    system: System[Any]
    house: str = ""  # a house-rule file's name for them
    code: Path | None = None  # the Python file that they came from
    filed: str = ""  # their record as a house-rule file gave it, in JSON
    effects: Catalogue = dataclasses.field(default_factory=dict, hash=False)  # a house-rule file's own

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def changes(self) -> dict[str, object]:
        """The settings that aren't at their defaults."""
        return {each.name: each.value for each in settings(self.system.options) if each.value != each.default}

    @cached_property
    def label(self) -> str:
        """Their name, and every option that the name doesn't account for."""
        named = type(self.system)(self.system.model())
        if self.filed:
            named = rules_from_record(json.loads(self.filed), self.code).system
        elif self.house:
            named = self.system
        pairs = zip(settings(self.system.options), settings(named.options), strict=True)
        changes = ", ".join(f"{now.name}={spelled(now.value)}" for now, was in pairs if now.value != was.value)
        return (self.house or self.name) + (f" ({changes})" if changes else "")

    def with_options(self, values: Mapping[str, object]) -> "Rules":
        return dataclasses.replace(self, system=type(self.system)(with_values(self.system.options, values)))

    def record(self) -> dict[str, Any]:
        """Every value, so that a stored copy outlives its file and any later default."""
        options = dataclasses.asdict(self.system.options)
        code = self.code and self.code.name
        record = {"system": self.name, "house": self.house, "code": code, "options": options}
        return record | {"filed": self.filed} if self.filed else record

    def describe(self) -> dict[str, Any]:
        """What help and forms are made from."""
        system = self.system
        about = {"name": self.name, "label": self.label, "summary": system.summary, "credit": system.credit}
        options = [setting._asdict() for setting in settings(system.options)]
        return about | {
            "base": system.game.name,
            "actions": system.actions(),
            "options": options,
            "rulings": system.rulings,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process has to load the same code before it can use the class.
        return rules_from_record, (self.record(), self.code)


class CodeNotNamed(Refused):
    """A campaign's rules are in a Python file, and the user hasn't said to run it."""


def system_names() -> list[str]:
    from importlib.metadata import entry_points

    return list(dict.fromkeys([*BUILT_IN, *sorted(entry_points(group=ENTRY_POINTS).names)]))


def named_rules(name: str) -> Rules:
    """A built-in or installed system. This never reads a path."""
    plain = name.strip().lower().replace("_", "-").replace(" ", "-")
    plain = SPELLINGS.get(plain, plain)
    if plain in BUILT_IN:
        return Rules(_system_in(import_module(BUILT_IN[plain]), plain))
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS, name=plain):
        try:
            system = _system_in(import_module(entry.module), entry.value, entry.attr)
        except Exception as error:
            raise Refused(f"The installed system {plain} can't be loaded: {error}") from error
        if system.name != plain:
            raise Refused(f"The entry point {plain} must have the same name as its system, {system.name}.")
        return Rules(system)
    raise unknown("rules", name, system_names())


def load_rules(rules: "str | Path | Rules" = DEFAULT, options: Mapping[str, object] | None = None) -> Rules:
    """Rules from a system's name, a house-rule .toml file or a .py file, with `options` on top.

    Options can also follow the name, as in "vigour:death=zero,remainder=vp".
    """
    if isinstance(rules, Rules):
        found = rules
    elif spec := re.fullmatch(r"([^=]+):([^:]+=[^:]*)", str(rules)):
        found = load_rules(spec[1], dict(pair.partition("=")[::2] for pair in spec[2].split(",")))
    elif (path := Path(rules)).suffix.lower() == ".py":
        found = Rules(_system_in(_run(path), str(path)), code=path.resolve())
    elif path.suffix.lower() == ".toml":
        from bloodied.systems.house import read_house_rules

        house = read_house_rules(path)
        try:
            found = dataclasses.replace(named_rules(house.base), house=house.name).with_options(house.options)
        except Refused as refusal:
            raise Refused(f"{path}: {refusal}") from None
        found = dataclasses.replace(found, filed=json.dumps(found.record()))
    else:
        found = named_rules(str(rules))
    return found.with_options(options) if options else found


def rules_from_record(record: Mapping[str, Any], code: Path | None = None) -> Rules:
    if record["code"] and not code:
        file = quoted(record["code"])
        raise CodeNotNamed(f"These rules are Python code, from {file}. To run it, name that file with --rules.")
    found = load_rules(code) if code and record["code"] else named_rules(record["system"])
    if found.name != record["system"]:
        raise Refused(f"{code} holds the system {found.name}, not {quoted(record['system'])}.")
    known = {field.name for field in dataclasses.fields(found.system.options)}
    options: Options = found.system.model(**{key: value for key, value in record["options"].items() if key in known})
    return Rules(type(found.system)(options), record["house"], found.code, record.get("filed", ""))


def _run(path: Path) -> ModuleType:
    from importlib.util import module_from_spec, spec_from_file_location

    spec = spec_from_file_location(OWN_MODULE + path.stem, path)
    if not path.is_file() or not spec or not spec.loader:
        raise Refused(f"There is no file {path}.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise Refused(blame(error) or f"{path}: {type(error).__name__}: {error}") from error
    return module


def _system_in(module: ModuleType, source: str, attribute: str | None = None) -> System[Any]:
    found = [
        value
        for name, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, System)
        if (name == attribute if attribute else value.__module__ == module.__name__)
    ]
    if len(found) != 1:
        raise Refused(f"{source} must define exactly one subclass of System, not {len(found)}.")
    kind = found[0]
    missing = [name for name in ("name", "summary", "builds") if not hasattr(kind, name)]
    if missing := missing or sorted(kind.__abstractmethods__ | kind.builds.__abstractmethods__):
        raise Refused(f"{source}: the system still needs {', '.join(missing)}.")
    if not hasattr(kind.builds, "fresh"):
        raise Refused(f"{source}: {kind.builds.__name__} needs its unhurt health, as in: fresh = Health()")
    for own, contract in ((kind, System), (kind, Referee), (kind.builds, Build)):
        _check_methods(own, contract, source)
    return kind(kind.model())


def _check_methods(own: type, contract: type, source: str) -> None:
    for name, method in vars(contract).items():
        if inspect.isfunction(method) and not name.startswith("_") and getattr(own, name) is not method:
            wanted = method.__code__.co_varnames[: method.__code__.co_argcount]
            try:
                inspect.signature(getattr(own, name)).bind(*wanted)
            except TypeError:
                raise Refused(f"{source}: {own.__name__}.{name} must take ({', '.join(wanted)}).") from None


def blame(error: BaseException) -> str | None:
    """Words for an error that came from a user's own rules file, or None if it didn't."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [
        (frame.f_code.co_filename, line)
        for frame, line in frames
        if frame.f_globals.get("__name__", "").startswith(OWN_MODULE)
    ]
    return f"{own[-1][0]}, line {own[-1][1]}: {type(error).__name__}: {error}" if own else None
