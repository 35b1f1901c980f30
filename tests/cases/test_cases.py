"""A case plays `script` on a new campaign; with `refused`, only its last line must be refused, in those words.

A key of `expect` is a pool (`max_` for its maximum), counter, modifier, save, `ac`, `dr` or `side`; `is` and
`not` list conditions, and a figure may be `[least, most]`. `clock`, `turn` and `absent` are of the table, `says` are
words that the last line must print, and `files` are written first.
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
def test_case(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in case.get("files", {}).items():
        Path(name).write_text(text, "utf-8")
    lines = case["script"].splitlines()
    last = lines.pop() if case.get("refused") else None
    table = Table(
        case["rules"], "\n".join(lines), case.get("game"), **dict(each.split("=") for each in case.get("set", []))
    )
    if last:
        table.refuses(last, case["refused"])
    state = table.state
    assert all(state[key] == case[key] for key in ("clock", "turn") if key in case)
    assert all(any(words in reason.text for reason in table.last.reasons) for words in case.get("says", []))
    assert {each["name"] for each in state["creatures"]}.isdisjoint(case.get("absent", []))
    for name, expected in case.get("expect", {}).items():
        table.has(name, **{key: value for key, value in expected.items() if not isinstance(value, list)})
        for key in expected.keys() - {"is", "not"}:
            assert not isinstance(expected[key], list) or expected[key][0] <= table[name][key] <= expected[key][1]
        conditions = set(table[name]["conditions"])
        assert conditions >= set(expected.get("is", []))
        assert conditions.isdisjoint(expected.get("not", []))


def test_every_numbered_rule_has_a_test():
    names = [case["name"] for case in CASES]
    names += [
        name
        for file in ROOT.glob("tests/systems/*.py")
        for name in re.findall(r"def test_\w+", file.read_text("utf-8"))
    ]
    tested = set(re.findall(r"(?<![A-Z])[BVJ][0-9]+", " ".join(names).upper()))
    assert {f"{letter}{n + 1}" for letter, rules in {"B": 18, "V": 22, "J": 13}.items() for n in range(rules)} <= tested
