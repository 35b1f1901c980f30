"""The line that waits for dice is in the campaign's file, and is neither lost nor done twice."""

import pytest

from bloodied import Campaign, Conflict, Refused
from bloodied.table.live import LiveTable
from bloodied.table.storage.tables import StoredTables


@pytest.fixture
def tables(tmp_path):
    """Two programs on one file, in which a fireball waits for three saves."""
    with Campaign(tmp_path / "game.db", "dnd35", seed=1) as one, Campaign(tmp_path / "game.db") as other:
        for name in ("Bran", "Mira", "Cy"):
            one.run(f"add {name} 4d10 hp=30")
        LiveTable(one).run("Bran Mira Cy 10 fire dc=15")
        yield LiveTable(one), LiveTable(other)


def give(table, waiting=None, rest=False, **results):
    waiting = waiting or table.waiting
    typed = [roll | {"result": results[roll["who"]]} for roll in waiting["wanted"] if roll["who"] in results]
    return table.answer(waiting["key"], typed, rest=rest)


def hit_points(table):
    return [each["pools"]["hp"]["now"] for each in table.campaign.state()["creatures"]]


def test_rolls_are_answered_in_any_order_from_either_program(tables):
    one, other = tables
    assert [(roll["creature"], roll["who"]) for roll in other.waiting["wanted"]] == [
        (1, "Bran"),
        (2, "Mira"),
        (3, "Cy"),
    ]
    give(other, Cy=19)
    give(one, Bran=2)
    assert ([roll["who"] for roll in other.waiting["wanted"]], hit_points(other)) == (["Mira"], [30, 30, 30])
    entry = give(other, Mira=3)
    assert [(roll.who, roll.result) for roll in entry.rolls] == [("Bran", 2), ("Mira", 3), ("Cy", 19)]
    assert (one.waiting, hit_points(one)) == (None, [20, 20, 25])


def test_rolling_the_rest_keeps_what_was_typed_ahead(tables):
    entry = give(tables[0], rest=True, Cy=19)
    assert [(roll.who, roll.result) for roll in entry.rolls if roll.typed] == [("Cy", 19)]


def test_a_late_answer_is_not_taken_for_the_next_roll_like_it():
    table = LiveTable(Campaign(rules="dnd35"))
    table.campaign.run('add Bran 8d10 melee="sword +8/+3 (1d8)"')
    table.campaign.run("add Orc hp=60 ac=20")
    first = table.run("Bran attacks Orc full")
    give(table, first, Bran=2)
    with pytest.raises(Conflict, match="answered already"):
        give(table, first, Bran=2)
    assert [roll.result for roll in give(table, Bran=3).rolls] == [2, 3]


def test_an_answer_to_a_line_that_was_given_up_does_not_reach_the_next(tables):
    one, other = tables
    old = one.waiting
    other.give_up(old["key"])
    other.run(old["line"])
    with pytest.raises(Conflict, match="no longer waiting"):
        give(one, old, Bran=2)
    assert one.waiting["answers"] == []


def test_it_holds_the_table_but_not_the_encounters(tables):
    one, other = tables
    position = one.campaign.position
    for line in ("bran 3", "undo", "bran 3 fire dc=10"):
        with pytest.raises(Conflict, match="is waiting for dice"):
            other.run(line)
    assert (other.campaign.position, hit_points(other)) == (position, [30, 30, 30])
    other.run("add 2 ogre in=bridge")
    give(one, Bran=2, Mira=2, Cy=2)
    assert hit_points(one) == [20, 20, 20]


def test_afresh_it_follows_creatures_who_have_swapped_names(tables):
    one, other = tables
    give(one, Bran=19)
    for line in ("@1 set name=Tam", "@2 set name=Bran", "@1 set name=Mira"):
        other.campaign.run(line)
    with pytest.raises(Conflict, match="table changed"):
        give(one, Mira=2)
    assert [(roll["creature"], roll["who"]) for roll in one.afresh(one.waiting["key"])["wanted"]] == [
        (2, "Bran"),
        (3, "Cy"),
    ]
    give(one, Bran=2, Cy=2)
    assert hit_points(one) == [25, 20, 20]


def test_afresh_it_does_not_hit_one_who_has_taken_anothers_id(tables):
    one, other = tables
    other.campaign.run("undo")
    other.campaign.run("add Cyril 4d10 hp=30")
    with pytest.raises(Refused, match="Cy has left the table"):
        one.afresh(one.waiting["key"])
    assert one.waiting["overtaken"]


def test_the_entry_and_the_end_of_the_wait_are_written_together(tables, monkeypatch):
    one, other = tables
    with monkeypatch.context() as patch:
        patch.setattr(StoredTables, "keep_waiting", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            give(one, rest=True)
    assert (hit_points(one), hit_points(other), other.waiting["overtaken"]) == ([30] * 3, [30] * 3, False)
