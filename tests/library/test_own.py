"""Keeping, finding and changing the user's own creatures."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from bloodied.cli.app import app
from bloodied.core.errors import Refused
from bloodied.formats.fields import read_fields
from bloodied.library import creature_names, find_creature, search_creatures
from bloodied.library.own import library_folder
from bloodied.library.shelves import Clash, forget_creature, keep, look_up, revise_creature, search

NEWT = read_fields({"name": "Newt, Cave", "racial_hit_dice": "2d8", "cr": "1/2"})


def named(name, **changes):
    return replace(NEWT, name=name, **changes)


def test_keeping_searching_and_forgetting():
    assert keep([NEWT, NEWT]) == ([NEWT], [], [])
    assert find_creature("cave newts") == NEWT
    assert search_creatures("newts") == search_creatures("cave", 0.5) == [NEWT]
    assert [sheet.name for sheet in search_creatures("giant", "7-9")] == ["Hill Giant", "Stone Giant", "Frost Giant"]
    forget_creature("cave newt")
    assert search_creatures("newt") == []


def test_a_built_in_creature_is_replaced_only_when_asked():
    golem, mine = find_creature("iron golem"), named("Golem, Iron")
    kept, (clash,), _ = keep([mine, NEWT])
    assert (kept, clash.name, clash.built_in) == ([NEWT], "Golem, Iron", True)
    assert look_up("iron golem") == (golem, "built-in")
    keep([mine], replace=True)
    assert search(own_only=True).found == [(mine, "replaced"), (NEWT, "own")]
    forget_creature("iron golem")
    assert find_creature("iron golem") == golem
    with pytest.raises(Refused, match="is built in"):
        forget_creature("iron golem")


def test_nothing_is_overwritten_unasked():
    keep([NEWT])
    bigger = replace(NEWT, hp=20)
    assert [clash.built_in for clash in keep([bigger]).clashes] == [False]
    assert find_creature("cave newt") == NEWT
    assert keep([bigger], replace=True).kept == [bigger]
    assert find_creature("cave newt") == bigger
    assert "Two different creatures" in keep([named("Toad"), named("toad", hp=3)]).problems[0]


def test_revising_and_renaming():
    keep([NEWT, named("Toad")])
    revise_creature("cave newt", replace(NEWT, hp=7))
    assert find_creature("cave newt").hp == 7
    for taken in ("Toad", "Ogre"):
        with pytest.raises(Clash):
            revise_creature("cave newt", named(taken, hp=8))
    revise_creature("cave newt", named("Eft"))
    assert [found.sheet.name for found in search(own_only=True).found] == ["Eft", "Toad"]


def test_names_that_differ_only_in_vowel_marks_are_kept_apart():
    names = ["राम", "रमा", "रोम", "रम", "राम" * 30, "राम" * 31, "Søren", "🐺", "Con"]
    assert len(keep(map(named, names)).kept) == len(names)
    assert [find_creature(name).name for name in names] == names
    assert {"राम", "रोम", "con"} <= set(creature_names())
    assert not (library_folder() / "con.toml").exists()  # a device, on Windows


def test_accents_need_not_be_typed():
    keep([named("Søren"), named("Éa"), named("Eä")])
    assert find_creature("soren") == search_creatures("sore")[0] == named("Søren")
    assert find_creature("éa").name == "Éa"
    with pytest.raises(Refused, match="Unknown creature"):
        find_creature("ea")


def test_files_of_the_first_release_are_found():
    library_folder().mkdir(parents=True)
    stored = {"र-म": "राम", "रम": "रमा", "i-blis": "İblis", "f09f90ba": "🐺", "cave-newt": "Newt, Cave", "ogre": "Ogre"}
    for stem, name in stored.items():
        (library_folder() / f"{stem}.toml").write_text(f'name = "{name}"\nrole = "monster"\nhp = 5\n', "utf-8")
    assert keep([named("रम")]).kept
    assert [(find_creature(name).name, find_creature(name).hp) for name in stored.values()] == [
        (name, 5) for name in stored.values()
    ]
    keep([named("राम", hp=9)], replace=True)
    assert [sheet.hp for sheet in search_creatures("राम")] == [9]


def test_a_name_is_never_a_path():
    keep([named("../../Newt")])
    assert [path.name for path in library_folder().iterdir()] == ["newt.toml"]


def test_a_damaged_library_file_is_named_and_spoils_no_other():
    keep([NEWT])
    (library_folder() / "toad.toml").write_text("hp = ")
    with pytest.raises(Refused, match=r"toad\.toml"):
        find_creature("toad")
    assert NEWT in search_creatures()
    assert len(search().problems) == 1
    forget_creature("toad")
    assert search().problems == []


def test_the_commands(tmp_path):
    def library(*words):
        return CliRunner().invoke(app, ["library", *map(str, words)])

    (file := tmp_path / "foes.csv").write_text("name,hp\nOgre,5\nEft,2\n")
    added = library("add", file)
    assert (added.exit_code, "built-in bestiary has another 'Ogre'" in added.stderr) == (1, True)
    assert library("rename", "eft", "Red Eft").exit_code == 0
    listed = json.loads(library("search", "--own", "--json").stdout)
    assert [(each["name"], each["shelf"]) for each in listed] == [("Red Eft", "own")]


def test_being_hidden_is_not_kept():
    keep([replace(NEWT, hidden=True)])
    assert find_creature("cave newt") == NEWT


def test_an_exact_copy_of_a_built_in_creature_does_not_take_its_place_unasked():
    assert [clash.built_in for clash in keep([look_up("ogre").sheet]).clashes] == [True]
    assert look_up("ogre").shelf == "built-in"
