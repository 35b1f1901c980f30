"""Party sheets as people fill them in, and workbooks as spreadsheets save them."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from formats.lookalikes import MONSTER_SHEET

from bloodied.core.errors import Refused
from bloodied.formats.values import print_hit_dice
from bloodied.library import read_bytes, read_text


def hero(header, cells):
    return read_text(f"Name,{header}\nOsk,{cells}\n")


@pytest.mark.parametrize(
    ("header", "cells", "dice"),
    [
        ("Class,Level", "Fighter/Rogue,3/2", "3d10+2d8"),
        ("Class,Level", "Fighter-Rogue,3+2", "3d10+2d8"),
        ("Class,Level", "Fighter 3 / Rogue 2,5", "3d10+2d8"),
        ("Class,Level", '"Fighter (3), Rogue (2)",', "3d10+2d8"),
        ("Class & Level", "Ftr3/Rog2", "3d10+2d8"),
        ("Class 1,Level 1,Class 2,Level 2", "Fighter,3,Rogue,2", "3d10+2d8"),
        ("Class 1,Level 1,Class 2,Level 2", "Fighter,3,-,", "3d10"),
        ("Class,Level,Hit Dice", "Fighter/Rogue,5,3d10+2d8", "3d10+2d8"),
        ("Class,Level,Hit Dice", "Fighter/Rogue,3/2,d10/d6", "3d10+2d6"),
        ("Class,Level", "Fighter/Paladin,5", "5d10"),
        ("Class,Level,Hit Dice", "Ranger,5,d10", "5d10"),
        ("Level,Hit Die", "5,1D10", "5d10"),
        ("Class,Level,HD", "Runesmith,5,d8", "5d8"),
        ("Class,HD", "Wizard,4", "4d6"),
        ("Class,Level,HD", "Fighter,5,10", "5d10"),
        ("Class,Level", "Fighter/Rogue,5 (3/2)", "3d10+2d8"),
        ("Class,Level", "Fighter/Rogue,Ftr 3/Rog 2", "3d10+2d8"),
        ("Race/Class,Level,Role", "Elf/Wizard,3,Controller", "3d6"),
        ("Class,Hit Dice", "Wizard,4d4", "4d4"),
        ("Class,Lvl", "Cleric,4", "4d8"),
        ("Lvl.,Class", "4th,Dwarf cleric of the Hunter", "4d8"),
        ("Class,Character Level", "Rogue (Knife Master),Level 4", "4d8"),
        ("Class", "4th-level Magic-User", "4d6"),
        ("Class,Level", "Dragon Disciple,2.0", "2d12"),
        ("Class,Level,HD,Racial HD", "Barbarian,6,2d12,4d8", "2d12"),
    ],
)
def test_class_and_level(header, cells, dice):
    (sheet,), problems = hero(header, cells)
    assert (print_hit_dice(sheet.hit_dice), sheet.role, sheet.side, problems) == (dice, "character", "party", [])


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("Class,Level,HP", "Fighter,,30", "needs a level"),
        ("Hit Dice,HP", "d10,30", "needs a level"),
        ("Class,Level,HP", "Runesmith,4,30", "doesn't know the class 'runesmith'"),
        ("Class,Level,HP", "Fighter/Runesmith,3/1,30", "doesn't know the class"),
        ("Level,HP", "4,30", "has no class"),
        ("Class,Level,HP", "Fighter,four,30", "needs a level"),
        ("Class,Level", "Fighter/Rogue,5", "a level for each class"),
        ("Class,Level", "Fighter,3/2", "don't match"),
        ("Class,Level", "Fighter 3/Rogue 2,6", "don't match"),
        ("Class,Level,HD", "Fighter,5,4", "don't match"),
        ("Class,Level", "Fighter,0", "outside the range"),
        ("Class,Level", "Fighter,3.5", "not a level"),
        ("Class,Level,HD", "Fighter,5,4d10", "Make them agree"),
        ("Class,Level", "Fighter/Rogue,02-Mar", "is a date"),
        ("HD,Con", "4d10,+2", "is a modifier"),
        ("HD,Dex", "4d10,−1", "is a modifier"),
        ("HD,Con Mod", "4d10,2", "is a modifier"),
        ("HD,Str,Con", "4d10,4,3", "looks like a modifier"),
        ("HD,Con", "4d10,14/18", "present score alone"),
        ("HD,Melee", "4d10,#NAME?", "shows the error #NAME"),
        *(("HP,CR", f"6,{date}", "is a date") for date in ("2-Jan", "Jan-02", "1/2/2025", "01. Feb", "45659")),
    ],
)
def test_what_is_unclear_is_refused_by_cause(header, cells, cause):
    sheets, (problem,) = hero(header, cells)
    assert sheets == []
    assert cause in problem


@pytest.mark.parametrize(
    ("header", "cells", "field", "value"),
    [
        ("Con", "14 (+2)", "constitution", 14),
        ("Con", "+2 (15)", "constitution", 15),
        ("Con", "4 (-3)", "constitution", 4),
        ("Con Score,Con Mod", "14,+2", "constitution", 14),
        ("Fort Save", "'+5", "fort", 5),
        ("HP,Max HP", "12,30", "hp", 30),
        ("HP (max)", "30", "hp", 30),
        ("BAB", "+6/+1", "bab", 6),
        ("Notes", '"Owes the guild.\nAfraid of geese."', "notes", "Owes the guild.\nAfraid of geese."),
    ],
)
def test_other_cells(header, cells, field, value):
    assert getattr(hero(f"HD,{header}", f"4d10,{cells}").sheets[0], field) == value


def test_each_class_rounds_its_own_attack_bonus():
    (sheet,) = hero("Class,Level,HD", "Rogue/Cleric,3/1,d6/d8").sheets
    assert (sheet.bab, sheet.class_group) == (2, "skilled")


def test_a_class_with_saves_left_out_says_what_stands_in_for_them():
    (sheet,) = hero("Class,Level,HD,Fort,Ref", "Fighter,4,d10,6,").sheets
    assert sheet.assumed[0] == "only the ability modifier for Reflex, Will"


def test_a_monster_may_have_a_level_and_plain_hit_points():
    (sheet,) = hero("Role,Level,HP", "monster,3,20").sheets
    assert (sheet.plain, sheet.unread) == (True, ("class and level: 3",))


def test_a_second_table_has_its_own_columns():
    sheets = read_text("Name,HP,AC\nOsk,30,18\n\nMonster,AC,HP\nRat,12,4\n").sheets
    assert [(sheet.hp, sheet.ac) for sheet in sheets] == [(30, 18), (4, 12)]


def test_a_date_in_the_monster_spreadsheet():
    assert "is a date" in read_text(MONSTER_SHEET.replace(",0.5,", ",2-Jan,")).problems[0]


def workbook(rows, finish=lambda page: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    finish(book.active)
    book.save(data)
    return data.getvalue()


def rewritten(data, old, new, part="xl/worksheets/sheet1.xml"):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return changed.getvalue()


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [("HP", "=10*3", "saved with no result"), ("HP", "#REF!", "error #REF!"), ("CR", datetime(2025, 1, 2), "a date")],
)
def test_a_cell_whose_figure_is_lost(heading, cell, cause):
    sheets, (problem,) = read_bytes(workbook([["Name", "HD", heading], ["Osk", "4d10", cell]]), "party")
    assert sheets == []
    assert cause in problem


def test_a_column_for_each_creature():
    rows = [["The party"], ["Name", "Osk", "Tam"], ["Class", "Bard", "Monk"], [], ["Level", "3", "4"], ["AC", "15"]]
    upright = read_text("Name,Class,Level,AC\nOsk,Bard,3,15\nTam,Monk,4")
    assert read_text("\n".join(map("\t".join, rows))) == read_bytes(workbook(rows), "party") == upright


def test_a_formula_gives_its_result():
    data = workbook([["Name", "HD", "HP"], ["Osk", "4d10", "=10*3"]])
    assert read_bytes(rewritten(data, b"</f><v />", b"</f><v>30</v>"), "party").sheets[0].hp == 30


def test_cells_are_read_as_they_are_shown():
    def finish(page):
        page.merge_cells("C2:C3")
        page.merge_cells("A3:A4")
        page["D2"].number_format = "0%"
        old = page.parent.create_sheet("Last year")
        old.append(["Name", "HP"])
        old.append(["Ghost", 1])
        old.sheet_state = "hidden"

    rows = [["Name", "Class", "Level", "Dead at"], ["Osk", "Bard", 4, -1], ["Tam", "Monk"], [None, "Rogue", 1]]
    sheets, (problem,) = read_bytes(workbook(rows, finish), "party")
    assert [(sheet.name, sheet.level, sheet.dead_at) for sheet in sheets] == [("Osk", 4, -100), ("Tam", 4, None)]
    assert "row 4 ('Tam'): Its name is merged" in problem


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'<c r="B2" t="n"', b'<c t="n" r="XFD1048576"', "stray one"),
        (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet', "declares entities"),
        (b"<sheetData>", b"<a>" * 200, "100 deep"),
        (b"</sheetData>", b"", "damaged or cut short"),
        (b'r="B2"', b'r="2B"', "damaged workbook"),
    ],
)
def test_hostile_workbooks(old, new, cause):
    with pytest.raises(Refused, match=cause):
        read_bytes(rewritten(workbook([["Name", "HP"], ["Osk", 30]]), old, new), "party")


def test_the_long_monster_spreadsheet():
    columns = {
        **{"Name": "Fen Witch", "CR": "5", "Class": "witch 6", "Size": "Medium", "Type": "humanoid", "HP": "30"},
        **{"HD": "(6d6+9)", "AC": "14, touch 12, flat-footed 13", "AC_Mods": "(+2 natural)", "DR": "", "SR": "15"},
        **{"CMB": "+3", "CMD": "15 (19 vs. trip)", "AbilityScores": "Str 10, Dex 12, Con 12, Int 17, Wis 10, Cha 8"},
        "Melee": "bite +3 (1d4 plus poison)",
        "SpellsPrepared": "(CL 6th) 3rd—lightning bolt (DC 16) 1st—cure light wounds (2)",
        "SpecialAbilities": "Poison (Ex) Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; "
        "effect 1d2 Str; cure 1 save.",
    }
    (witch,) = read_text("\t".join(columns) + "\n" + "\t".join(columns.values())).sheets
    assert (witch.side, witch.role, witch.intelligence, witch.cures) == ("foes", "character", 17, ((1, 2),))
    assert (witch.touch_ac, witch.flat_footed_ac, witch.cmb, witch.cmd, witch.sr) == (12, 13, 3, 15, 15)
    assert {ability.name: ability.dc for ability in witch.abilities} == {"poison": 14, "lightning bolt": 16}
