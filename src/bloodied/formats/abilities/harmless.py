"""The names that harmless.toml and the files like it vouch for."""

import re
from functools import cache
from pathlib import Path

from bloodied.core.files import packaged_toml

_FILES = ("harmless.toml", "harmless_training.toml", "spell_sorts.toml")


@cache
def _groups() -> dict[str, list[str]]:
    files = (Path(__file__).with_name(name) for name in _FILES)
    return {group: names for file in files for group, names in packaged_toml(file).items()}


@cache
def _names(group: str) -> re.Pattern[str]:
    return re.compile("|".join(_groups()[group]))


def harmless(group: str, name: str) -> bool:
    return bool(_names(group).fullmatch(name))
