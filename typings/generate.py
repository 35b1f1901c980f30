"""Write the server's TypedDicts as TypeScript, so that `tsc` checks the pages against what they are really sent.

Each TypedDict that a module of `bloodied.web` defines or imports becomes `Api.Name`, with all that it refers to.
"""

import importlib
import json
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import bloodied.web

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any", object: "any"}


class Declarations:
    def __init__(self) -> None:
        self.types: dict[str, type] = {}
        self.written: list[str] = []

    def name(self, hint: Any) -> str:
        """What TypeScript calls this type."""
        origin, inner = get_origin(hint), get_args(hint)
        if is_typeddict(hint):
            return self._interface(hint)
        if origin is Literal:
            return " | ".join(json.dumps(value) for value in inner)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.name, inner)))
        if origin is tuple and inner[-1] is not ...:
            return f"[{', '.join(map(self.name, inner))}]"
        if origin:
            return f"Record<string, {self.name(inner[1])}>" if issubclass(origin, Mapping) else self._array(inner[0])
        if hint not in PLAIN:
            raise SystemExit(f"{hint} is not JSON, so it can't be part of a reply.")
        return PLAIN[hint]

    def _array(self, item: Any) -> str:
        return f"Array<{self.name(item)}>"

    def _interface(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self.types:
            self.types[name] = record
            fields = [
                f"    {json.dumps(key)}{'?' if key in record.__optional_keys__ else ''}: {self.name(hint)};\n"
                for key, hint in get_type_hints(record).items()
            ]
            self.written.append(f"  interface {name} {{\n{''.join(fields)}  }}\n")
        elif self.types[name] is not record:
            raise SystemExit(f"{record.__module__} and {self.types[name].__module__} both define {name}.")
        return name


def main() -> None:
    declarations = Declarations()
    for module in pkgutil.walk_packages(bloodied.web.__path__, "bloodied.web."):
        for value in vars(importlib.import_module(module.name)).values():
            if is_typeddict(value):
                declarations.name(value)
    text = f"// Written by generate.py.\ndeclare namespace Api {{\n{''.join(declarations.written)}}}\n"
    Path(__file__).with_name("api.d.ts").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
