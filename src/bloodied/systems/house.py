"""House-rule files: reading one, and writing a commented one to start from."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bloodied.combat.contract.options import Setting, settings
from bloodied.core.errors import Refused, unknown
from bloodied.core.files import read_toml
from bloodied.systems.system import System

KEYS = ("base", "name", "options")


class HouseRules(NamedTuple):
    base: str
    name: str
    options: dict[str, object]


def read_house_rules(path: Path) -> HouseRules:
    given = {key.lower(): value for key, value in read_toml(path).items()}
    for key in given.keys() - KEYS:
        raise Refused(f"{path}: {unknown('key', key, KEYS)} Options go under [options].")
    base, name, options = given.get("base"), given.get("name") or path.stem, given.get("options", {})
    if not isinstance(base, str):
        raise Refused(f'{path} needs a line that names the system it changes, such as: base = "journey"')
    if base.lower().endswith((".py", ".toml")):
        raise Refused(f"{path}: base must be the name of a system, never a file. `bloodied rules` lists them.")
    if not isinstance(name, str) or re.search(r"[\x00-\x1f\x7f-\x9f]", name) or len(name) > 100:
        raise Refused(f"{path}: name must be one line of text, of at most 100 characters.")
    if not isinstance(options, dict):
        raise Refused(f"{path}: options must be a table. Put [options] on a line above them.")
    return HouseRules(base, name, options)


def allowed(setting: Setting) -> str:
    if setting.choices:
        return " or ".join(json.dumps(choice) for choice in setting.choices)
    kind = "dice totalling " if isinstance(setting.default, str) else ""
    return f"{kind}{setting.range[0]} to {setting.range[1]}" if setting.range else "a number"


def template(system: System[Any], name: str) -> Iterator[str]:
    yield "# House rules for Bloodied. Use this file wherever --rules is taken."
    yield "# To change a value, remove the # in front of its line."
    yield f"base = {json.dumps(system.name)}"
    yield f"name = {json.dumps(name or 'Our table', ensure_ascii=False)}"
    yield "\n[options]"
    explained = ""
    for setting in settings(system.options):
        if setting.help != explained:
            yield f"\n# {setting.help}: {allowed(setting)}"
        explained = setting.help
        yield f"{'# ' if setting.value == setting.default else ''}{setting.name} = {json.dumps(setting.value)}"
