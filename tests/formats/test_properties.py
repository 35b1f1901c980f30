"""Whatever comes in is refused cleanly, or gives creatures that can be written out and read back."""

import re
from contextlib import suppress

from formats.lookalikes import EVERYTHING
from hypothesis import given, settings
from hypothesis import strategies as st

from bloodied.core.errors import Refused
from bloodied.formats.fields import FIELDS, read_fields, write_fields
from bloodied.library import read_bytes, read_text, write_toml

seeded = settings(derandomize=True, max_examples=250, deadline=None, database=None)

TOKEN = re.compile(r"\w+|\W")
PIECES = [
    *"()[]/,;:+-*.\t\n '\"0\x1b\0½²",
    *("1d6", "2", "0d0", "999999", "+3", " +7 ", "/19-20", "/x3", " plus ", " or ", " and ", "fire", "poison", "bite"),
    *("swarm", "auto", "touch", "ranged", "melee", "nonlethal", "dagger", "oar", "light", "Str", "DC 12", "1/2", "HD "),
]
scraps = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
anything = st.recursive(
    scraps | st.text(max_size=5) | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["1", "vp", "name", "damage"]), inner),
    max_leaves=4,
)


@st.composite
def damaged(draw, texts):
    tokens = TOKEN.findall(draw(st.sampled_from(texts)))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(tokens)))
        tokens[at : at + draw(st.integers(0, 3))] = [draw(scraps)]
    return "".join(tokens)


def read_or_refused(read, *arguments):
    with suppress(Refused):
        return read(*arguments)
    return None


@seeded
@given(damaged(EVERYTHING))
def test_damaged_text(text):
    if reading := read_or_refused(read_text, text):
        assert all(problem.isprintable() for problem in reading.problems)
        assert not reading.sheets or read_text(write_toml(reading.sheets)) == (reading.sheets, [])


@seeded
@given(
    damaged(["+1 axe +7/+2 (1d8+4/x3 plus 1d6 fire), 2 claws +2 (1d4+2) or swarm (1d6) [magic]"]), st.integers(1, 30)
)
def test_damaged_attacks(line, strength):
    if sheet := read_or_refused(read_fields, {"name": "Bran", "hp": 5, "str": strength, "melee": line}):
        assert read_fields(write_fields(sheet)) == sheet


@seeded
@given(st.sampled_from(FIELDS), anything)
def test_any_value_in_any_field(field, value):
    if sheet := read_or_refused(read_fields, {"name": "Bran", "hit_dice": "2d8", field: value}):
        assert read_text(write_toml([sheet])) == ([sheet], [])


@seeded
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"name,hp\n"]), st.binary(max_size=60))
def test_any_bytes(start, rest):
    if reading := read_or_refused(read_bytes, start + rest, "upload"):
        assert reading.sheets or reading.problems
