import csv
import io

import openpyxl
import pytest
from formats.lookalikes import BRUTE, MONSTER_SHEET, PARTY

from bloodied.core.errors import Refused
from bloodied.library import find_creature, read_bytes, read_creatures, read_file, read_text, write_toml

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

ROWS = list(csv.reader(io.StringIO(PARTY)))


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, stray=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes come first"])
    page = book.create_sheet("Party")
    for row in rows:
        page.append([int(cell) if cell.isdigit() else cell for cell in row])
    if stray:
        page[stray] = "x"
    book.save(data)
    return data.getvalue()


def test_party_sheet():
    zoe, mira = read_text(PARTY).sheets
    assert (zoe.name, zoe.hp, zoe.maxima, zoe.feats) == ("Zoë", 40, (("vp", 25),), ("toughness", "dodge"))
    assert (zoe.attacks[0].threat, mira.hit_dice, mira.constitution, mira.maxima) == (19, (8, 8, 8, 6), None, ())


@pytest.mark.parametrize(
    "data",
    [
        *(PARTY.encode(encoding) for encoding in ("utf-8-sig", "cp1252", "utf-16")),
        *(as_csv(ROWS, separator).encode() for separator in ";\t"),
        as_csv(
            [["The party, week 3"], [], [f" {cell.upper()} " for cell in ROWS[0]], ROWS[1], [""] * 8, ROWS[2]]
        ).encode(),
        as_csv([["", *row, ""] for row in ROWS]).encode(),
        ("sep=;\n" + as_csv(ROWS, ";")).encode(),
        as_xlsx([["The party"], [], *ROWS]),
        ("```csv\n" + PARTY.replace(",40,", ",4.0E+01,").replace(",22,", ",22.0,") + "Total,,62\n```\n").encode(),
    ],
    ids=range(10),
)
def test_saved_another_way(data):
    assert read_bytes(data, "party") == read_text(PARTY)


@pytest.mark.parametrize("name", ["Zoë", "臼垒唇错", "Þórr’s Ætt", "Иван"])
def test_utf8_is_never_taken_for_another_encoding(name):
    assert read_bytes(MONSTER_SHEET.replace("Bone Captain", name).encode(), "foes").sheets[0].name == name


def test_other_columns_are_listed_and_a_class_gives_dice():
    (bran,) = read_text("Character,Player,Class,Level\nBran,Sam,Fighter,3\n").sheets
    assert (bran.name, bran.hit_dice, bran.class_group, bran.unread) == (
        "Bran",
        (10,) * 3,
        "fighting",
        ("Player: Sam",),
    )


def test_monster_spreadsheet_derives_what_it_lacks():
    (captain,) = read_text(MONSTER_SHEET).sheets
    assert (captain.cr, captain.hit_dice, captain.racial_hit_dice, captain.will) == ("1/2", (10,), (8, 8), 3)
    assert (captain.bab, captain.armor, captain.shield, captain.natural_armor, captain.initiative) == (2, 5, 2, 2, 5)
    assert "bab 2, from hit dice" in captain.assumed


def test_a_bad_row_is_named_and_stops_no_other():
    sheets, problems = read_text("name,hp,count\nOrc,6,2\nElf,lots\nImp,3,1,extra\nRat,1\n", "foes.csv")
    assert [sheet.name for sheet in sheets] == ["Orc", "Orc", "Rat"]
    assert problems[0] == "foes.csv, row 3 ('Elf'): hp: 'lots' is not a whole number."
    assert problems[1].startswith("foes.csv, row 4 ('Imp'): It has a cell under no heading.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "It is empty"),
        (b"Dear diary", "Found no creature"),
        (b"\0\0\0\rIHDR\x81\x8d", "neither text nor"),
        (b"PK\x03\x04 and no more", "damaged workbook"),
        (as_xlsx(ROWS, stray="XFD1048576"), "stray one"),
        (b"name = Bran", "not valid TOML"),
        (b"hp = 3\n[[creature]]\nname = 'Orc'", "belongs to no creature"),
        (b"name,hp,armr\nOrc,6,2", "Did you mean 'armor'"),
        (b"name,hp,Hit Points\nOrc,6,7", "two columns"),
        (b"name,hp,count\n" + b"Orc,6,200\n" * 101, "limit of 20,000 creatures"),
        (b"x" * 20_000_001, "limit of 20 MB"),
    ],
    ids=range(11),
)
def test_refused_files(data, cause):
    with pytest.raises(Refused, match=f"^upload: .*{cause}"):
        read_bytes(data, "upload")


@pytest.mark.parametrize(
    "text", ['name = "Orc"\nhp = 6', '# Foes\n[[creature]]\nname = "Orc"\nhp = 6', "[Orc]\nHP = 6"]
)
def test_toml_layouts(text):
    assert [(sheet.name, sheet.hp) for sheet in read_text(text).sheets] == [("Orc", 6)]


def test_from_and_count(tmp_path):
    (tmp_path / "brute.txt").write_text(BRUTE, "utf-8")
    (tmp_path / "foes.toml").write_text('[[creature]]\nfrom = "brute.txt"\nhp = 9\ncount = 2\n[[creature]]\nhp = 1')
    sheets, (problem,) = read_file(tmp_path / "foes.toml")
    assert [(sheet.name, sheet.hp) for sheet in sheets] == [("Marsh Brute", 9)] * 2
    assert problem.endswith("creature 2: A creature needs a name.")
    assert read_creatures({"From": "Ogre"}, None) == [find_creature("ogre")]
    assert [sheet.level for sheet in read_creatures({"from": "sample:3"}, None)] == [3] * 4


def test_no_file_is_read_without_a_folder(tmp_path):
    (tmp_path / "brute.txt").write_text(BRUTE, "utf-8")
    sheets, (problem,) = read_text(f"from = '{tmp_path / 'brute.txt'}'")
    assert sheets == []
    assert "only creature names" in problem


def test_a_file_that_names_itself(tmp_path):
    (tmp_path / "loop.toml").write_text('from = "loop.toml"')
    assert "name itself" in read_file(tmp_path / "loop.toml").problems[0]


def test_a_missing_file(tmp_path):
    with pytest.raises(Refused, match="No such file"):
        read_file(tmp_path / "none.txt")


def test_a_creature_file_keeps_side_and_hidden():
    (spy,) = read_text('name = "Spy"\nhit_dice = "3d8"\nside = "foes"\nhidden = true').sheets
    assert (spy.side, spy.hidden) == ("foes", True)
    assert read_text(write_toml([spy])).sheets == [spy]
