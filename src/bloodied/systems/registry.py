"""Loading rules: by name, from a house-rule file, or from a Python file that the user names."""

import re
from collections.abc import Mapping
from pathlib import Path

from bloodied.systems.finding import system_from_file
from bloodied.systems.house import read_house_rules
from bloodied.systems.rules import Rules, named_rules

DEFAULT = "pathfinder"


def load_rules(rules: "str | Path | Rules" = DEFAULT, options: Mapping[str, object] | None = None) -> Rules:
    """Rules from a system's name, a house-rule .toml file or a .py file, with `options` on top.

    Options can also follow the name, as in "vigour:death=zero,remainder=vp".
    """
    if isinstance(rules, Rules):
        found = rules
    elif spec := re.fullmatch(r"([^=]+):([^:]+=[^:]*)", str(rules)):
        found = load_rules(spec[1], dict(pair.partition("=")[::2] for pair in spec[2].split(",")))
    elif (path := Path(rules)).suffix.lower() == ".py":
        found = Rules(system_from_file(path), code=path.resolve())
    elif path.suffix.lower() == ".toml":
        found = read_house_rules(path)
    else:
        found = named_rules(str(rules))
    return found.with_options(options) if options else found
