"""A player learns how their own deed came out, in plain words and with no figure of the foe's."""

import pytest
from web.seated import Sitting

from bloodied.table.seating.seats import take_back


def sitting(*lines, rules="pathfinder"):
    return Sitting("add sample:5", "add ogre", *lines, "fight Fighter=40", rules=rules)


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35", "dnd5e"])
@pytest.mark.parametrize("line", ["fighter grapples ogre", "ogre grapples fighter"])
def test_no_contest_gives_the_foes_figure_away(rules, line):
    """Against two foes of different strength, the same result reads the same."""
    told = []
    for strength in (10, 12):
        table = Sitting(
            "add sample:5", f'add Ogre 4d8 side=foes str={strength} bab=1 melee="club +1 (1d4)"', rules=rules
        )
        if line.startswith("ogre"):
            table.gm(f"{line} roll=2")
        else:
            table.say("Fighter", f"{line} roll=19,19" if rules == "dnd35" else f"{line} roll=19")
        told.append(table.told("Fighter"))
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("rules", "line", "last"),
    [
        ("pathfinder", "fighter trips ogre roll=20", "Ogre is prone"),
        ("pathfinder", "fighter bull-rushes ogre roll=1", "failure"),
        ("pathfinder", "ogre trips fighter roll=1", "Ogre fails"),
        ("dnd35", "fighter bull-rushes ogre roll=1,20", "Ogre resists"),
        ("dnd35", "fighter bull-rushes ogre roll=20,1", "Ogre fails to resist"),
        ("dnd35", "ogre bull-rushes fighter roll=20,1", "= 4, failure"),
        ("dnd5e", "fighter shoves ogre roll=20,1", "Ogre is prone"),
        ("dnd5e", "fighter shoves ogre away roll=20,1", "Ogre fails to resist"),
    ],
)
def test_the_party_sees_who_wins_a_manoeuvre(rules, line, last):
    table = sitting(rules=rules)
    table.gm(line)
    assert any(each.endswith(last) for each in table.told("Fighter"))


def test_the_party_sees_the_undead_flee_but_not_what_the_game_master_puts_on_a_foe():
    table = Sitting("add sample:3", "add skeleton", "add ogre", rules="old-school")
    table.say("Cleric", "cleric turns skeleton")
    assert table.told("Cleric")[-1] == "Skeleton is fleeing"
    table.gm("ogre is entangled")
    assert "entangled" not in table.sent("Cleric")


def test_a_threat_that_comes_to_nothing_is_not_called_a_hit():
    table = sitting()
    table.say("Fighter", "fighter attacks ogre roll=20,1")
    assert table.told("Fighter")[2].endswith("not confirmed")


def test_a_player_has_advantage_on_their_own_manoeuvre():
    table = sitting(rules="dnd5e")
    assert table.say("Fighter", "fighter grapples ogre adv roll=20,3") == "saved"
    assert table.told("Fighter")[1] == "Fighter Athletics: 20 and 3, so 20 + 7 = 27"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cover", "in cover"),
        ("charging", "charging"),
        ("power-attack", "using power attack"),
        ("fighting-defensively", "fighting defensively"),
    ],
)
def test_a_player_takes_up_a_position_or_a_stance_and_leaves_it(name, words):
    table = sitting()
    assert table.reply("Fighter", f"fighter is {name} ac=+9")[0] == "403"
    assert table.reply("Rogue", f"fighter is {name}")[0] == "403"
    table.say("Fighter", f"fighter is {name}")
    assert table.told("Fighter")[-1] == f"Fighter is {words}"
    table.say("Fighter", f"fighter not {name}")
    assert table.told("Fighter")[-1] == f"Fighter is no longer {words}"


def test_a_refusal_says_nothing_untrue_of_a_foe():
    table = Sitting("add sample:3", "add skeleton", "skeleton is fleeing", rules="old-school")
    for line in ("skeleton attacks cleric", "skeleton uses gaze on cleric"):
        assert table.reply("Cleric", line) == ("403", "That is for the game master.")
    assert table.reply("Cleric", "cleric turns skeleton")[1].startswith("That can't be done now.")


def test_a_typed_ability_that_only_heals_is_for_allies():
    table = sitting('wizard carries "mend (heals 2d8+9, 3/day)"')
    assert table.say("Wizard", "wizard uses mend on fighter") == "saved"
    (sheet,) = table.view("Wizard")["seat"]["sheets"]
    assert next(each for each in sheet["choices"]["abilities"] if each["name"] == "mend")["helpful"]


def test_one_players_held_entries_dont_keep_anothers_from_being_saved():
    table = sitting()
    assert table.say("Wizard", "wizard summons wolf 5r") == "approval"
    assert table.say("Wizard", "wizard 1") == "queued"
    assert table.say("Fighter", "fighter 5") == "saved"


def test_taking_a_seat_back_frees_the_table_of_its_line():
    table = sitting()
    assert table.say("Fighter", "fighter attacks ogre", ask=True) == "dice"
    take_back(table.campaign, table.creature("Rogue").id)
    assert table.live.waiting
    take_back(table.campaign, table.creature("Fighter").id)
    assert not table.live.waiting


def test_the_party_sees_that_a_foe_is_prone_and_none_of_its_other_conditions():
    table = sitting("ogre is prone", "ogre is shaken")

    def ogre():
        return next(each for each in table.view("Fighter")["creatures"] if each["name"] == "Ogre")

    standing = {"name": "Ogre", "role": "monster", "side": "foes", "status": ogre()["status"]}
    assert ogre() == standing | {"prone": True}
    table.gm("ogre stands")
    assert ogre() == standing


def test_a_player_is_not_told_by_how_much_a_save_failed():
    sting = 'melee="sting +9 (1 plus venom)" abilities="venom (on a hit, poisoned, prone if it fails by 5, Con DC 30)"'
    table = sitting(f"add Wasp hp=9 side=foes {sting}", rules="dnd5e")
    table.gm("wasp attacks fighter roll=19,2")
    (save,) = (each for each in table.told("Fighter") if "Con save" in each or "Constitution save" in each)
    assert save.endswith(", failure")
