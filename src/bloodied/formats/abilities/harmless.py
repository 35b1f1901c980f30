"""The names that harmless.toml vouches for."""

import re
from functools import cache
from pathlib import Path

from bloodied.core.files import packaged_toml


@cache
def _names(group: str) -> re.Pattern[str]:
    return re.compile("|".join(packaged_toml(Path(__file__).with_name("harmless.toml"))[group]))


def harmless(group: str, name: str) -> bool:
    return bool(_names(group).fullmatch(name))
