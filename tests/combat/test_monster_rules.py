"""Clauses of the universal monster rules that are easy to read past."""

import pytest
from tabletop import Table

BRAN = "add Bran 6d10 hp=60 con=14 ac=10 cmd=5"


def facing(fields, victim=""):
    monster = f"add Beast racial_hit_dice=6d8 hp=30 size=huge cmb=20 {fields}"
    return Table("pathfinder", f"{BRAN} {victim}\n{monster}\nfight Beast=20 Bran=10")


@pytest.mark.parametrize(("system", "hp"), [("pathfinder", 25), ("dnd35", 20)])
def test_fast_healing_mends_both_kinds_of_damage_only_in_pathfinder(system, hp):
    table = Table(system, "add Imp racial_hit_dice=6d8 hp=30 fast_healing=5; fight; imp 10 nonlethal; imp 10; next")
    assert table.has("Imp", hp=hp)["Imp"]["counters"]["nonlethal"] == 5


def test_blood_is_drained_once_a_turn():
    table = facing('melee="2 slams +9 (1 plus grab)" abilities="blood drain (2 Con)"')
    table("beast attacks bran full roll=10,10,10,10").has("Bran", hp=52)  # two slams, and 6 for one point of modifier


def test_dr_does_not_stop_burn():
    table = facing('melee="slam +9 (1d4 plus burn)" abilities="burn (1d6, DC 14)"', "dr=20/-")
    table("beast attacks bran roll=10,4,20,5").has("Bran", hp=55)


def test_it_swallows_only_one_whom_it_held_as_its_turn_began():
    table = facing('melee="bite +9 (1 plus grab)" abilities="swallow whole (2d8, AC 15, hp 3)"')
    table("beast attacks bran roll=10,10; beast attacks bran roll=10,10").has("Bran", "grappled -swallowed")
    table("next; next; beast attacks bran roll=10,10").has("Bran", "swallowed")


def test_its_own_breath_spares_it():
    table = facing('abilities="breath weapon (2d6 fire, DC 15)"')("beast uses breath on beast bran roll=10,1,2")
    table.has("Beast", hp=30).has("Bran", hp=50)


def test_being_unseen_gives_no_bonus_against_the_blind():
    table = facing('melee="slam +0 (1)"', "dex=10")("bran is blinded; beast is invisible")
    table("beast attacks bran roll=7").has("Bran", hp=60)("beast attacks bran roll=8").has("Bran", hp=59)


def test_drain_still_shows_beside_damage():
    facing("")("bran dex-drain 2; bran dex-damage 3").has("Bran", "dex-drained dex-damaged")
