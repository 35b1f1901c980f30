import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from bloodied.core.errors import Refused
from bloodied.core.files import decoded, parse_toml, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë", "1d8–1/×3", "Þórr’s Ætt", "a\xa0b"])
def test_decoding(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        'name =\xa0"Bran"\n\xa0\xa0hp\u202f= 3',
        '```toml\r\nname = "Bran"\r\nhp = 3\r\n```',
        "\ufeffname = “Bran” # it's “his”\rhp = 3\x1a",
    ],
)
def test_toml_as_it_is_pasted(text):
    assert parse_toml(text) == {"name": "Bran", "hp": 3}


@given(st.dictionaries(st.text(), st.text("a.[{#'\"\\\n`“”\xa0 ")), st.booleans())
def test_what_is_inside_a_string_is_left_alone(table, multiline):
    text = tomli_w.dumps(table | {"long": "a." * 300 + "[" * 300 + "f" * 300}, multiline_strings=multiline)
    assert parse_toml(text) == tomllib.loads(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 20_000 + "a = 1", "8 dotted parts"),
        ("[" + '"a" . ' * 20_000 + "a]", "8 dotted parts"),
        ("a = " + "{b = " * 400 + "1" + "}" * 400, "20 deep"),
        ("a = " + "[" * 5000, "20 deep"),
        ("hp = 0x" + "f" * 20_000, "200 characters"),
        ("hp = " + "9_" * 5000 + "9", "200 characters"),
        ("[[a]]\n" * 150_001, "300,000 tables"),
        ('a = "' + '\\"' * 100_000, "not valid TOML"),
        ("#" * 1_000_001, "1,000,000 bytes"),
        ("\0", "not a text file"),
    ],
    ids=range(10),
)
def test_refusals(text, cause, tmp_path):
    (path := tmp_path / "odd.toml").write_text(text)
    with pytest.raises(Refused, match=rf"odd\.toml: .*{cause}"):
        read_toml(path)
