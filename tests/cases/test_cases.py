"""A case plays `script` on a new campaign; with `refused`, only its last line must be refused.

A key of `expect` is a pool (`max_` for its maximum), counter, modifier, `ac` or `dr`; `is` and `not` list conditions.
"""

import re
import tomllib
from pathlib import Path

import pytest
from tabletop import ROOT, Table

CASES = [
    case
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for case in tomllib.loads(file.read_text("utf-8"))["case"]
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rules']}: {case['name']}")
def test_case(case):
    lines = case["script"].splitlines()
    last = lines.pop() if case.get("refused") else None
    table = Table(case["rules"], "\n".join(lines), **dict(each.split("=") for each in case.get("set", [])))
    if last:
        table.refuses(last, ".")
    assert table.state["clock"] == case.get("clock", table.state["clock"])
    for name, expected in case["expect"].items():
        conditions = [*expected.get("is", []), *(f"-{each}" for each in expected.get("not", []))]
        table.has(
            name, " ".join(conditions), **{key: value for key, value in expected.items() if key not in ("is", "not")}
        )


def test_every_numbered_rule_has_a_test():
    names = [case["name"] for case in CASES]
    names += [
        name
        for file in ROOT.glob("tests/systems/*.py")
        for name in re.findall(r"def test_\w+", file.read_text("utf-8"))
    ]
    tested = set(re.findall(r"(?<![A-Z])[BVJ][0-9]+", " ".join(names).upper()))
    assert {f"{letter}{n + 1}" for letter, rules in {"B": 18, "V": 22, "J": 13}.items() for n in range(rules)} <= tested
