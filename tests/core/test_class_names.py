"""A name means one thing."""

import re
from collections import Counter
from pathlib import Path

import bloodied


def test_no_two_classes_share_a_name():
    texts = (each.read_text("utf-8") for each in Path(bloodied.__file__).parent.rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"(?m)^class (\w+)", text))
    assert [name for name, number in names.items() if number > 1] == []
