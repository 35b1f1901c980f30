"""Outlooks that are too much work to find exactly."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from tabletop import BODY_POINTS, Table

from bloodied import Campaign
from bloodied.combat.creature import plights
from bloodied.combat.creature.outlook import outlook
from bloodied.core.chance import Enumerator, outcomes
from bloodied.core.dice import dice
from bloodied.core.scatter import Scatter
from bloodied.table.language import questions

BRAN = "add Bran 3d10 con=12 str=14 dex=12 wis=12 fort=3"
CON_POISON = "br poison 1d4 con dc=17 for=6r cure=2 roll=2"
FEVER = "br disease 1d3 dex and 1d3 con dc=14 onset=1d3d every=1d cure=2 roll=2"
POISONS = [f"br poison 1d4 {score} dc=15 for=6r cure=2 roll=2" for score in ("str", "dex", "wis")]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("pathfinder", CON_POISON),
        ("pathfinder", FEVER),
        ("dnd35", 'br poison 1d6 con dc=16 then="2d6 con" roll=2'),
        ("journey", "br set now.hp=1; br 4"),
        ("vigour", "br ongoing 3d6 fire 4r"),
        (BODY_POINTS, "br is raging 1m; br ongoing 2d8 fire 4r"),
    ],
)
def test_a_sample_agrees_with_the_exact_answer(rules, lines):
    state = Table(rules, f"{BRAN}; {lines}").campaign.snapshot()
    (bran,), now = state.creatures.values(), state.moment(Enumerator())
    exact, sampled = (outlook(bran, now, effort_for_exact=effort) for effort in (10**8, 0))
    assert (exact.runs, sampled.runs > 0, sampled.followed) == (0, True, None)
    assert sampled.death_unaided == pytest.approx(exact.death_unaided, abs=sampled.error)
    assert sampled.seconds_to_full == pytest.approx(exact.seconds_to_full, rel=0.2)


@pytest.mark.parametrize(
    "lines",
    [
        ["br bleed 1d2", "br temp 300"],
        [FEVER, "br disease 1d4 str dc=14 onset=1d every=1d cure=2 roll=2"],
        [CON_POISON, *POISONS],
        [f"br poison 1d4 str dc={dc} for=6r cure=2 roll=2" for dc in range(10, 40)],
    ],
    ids=["bleed", "two diseases", "four poisons", "thirty poisons"],
)
def test_a_hard_outlook_is_sampled_in_few_steps_and_says_so(lines, monkeypatch):
    campaign, steps, advance = Table("vigour", ";".join([BRAN, *lines])).campaign, [], plights.advance
    monkeypatch.setattr(plights, "advance", lambda *given: steps.append(1) or advance(*given))
    found = campaign.outlook("br")
    assert 0 < len(steps) < 50_000
    assert not found["exact"]
    assert 0 < found["death_error"] < 0.1
    assert f"sampled from {found['runs']:,} runs" in found["words"]
    assert "no danger" not in found["words"]


def test_a_sample_is_the_same_each_time_and_claims_no_certainty():
    campaign = Table("vigour", "add fighter:3; fighter bleed 1d4").campaign
    found = campaign.outlook("fighter")
    assert (found["death_unaided"], found["words"][:7]) == (1, "over 99")
    assert campaign.run("fighter outlook").reasons[0].text == found["words"]


def test_an_endless_struggle_says_how_far_it_was_followed():
    found = Table("pathfinder", f"{BRAN}; br is mending 30d heals=3; br ongoing 1d3 fire").campaign.outlook("br")
    assert found["hours_followed"] > 0
    assert "in the next" in found["words"]
    assert "won't bring" not in found["words"]


def test_an_outlook_line_leaves_the_file_free_to_write(tmp_path, monkeypatch):
    def write_meanwhile(creature, state):
        with closing(sqlite3.connect(tmp_path / "game.db", timeout=0)) as db:
            db.execute("BEGIN EXCLUSIVE")
        return {"words": "free"}

    monkeypatch.setattr(questions, "outlook_json", write_meanwhile)
    with Campaign(tmp_path / "game.db", "vigour") as campaign:
        campaign.run(BRAN)
        assert campaign.run("br outlook").reasons[0].text == "free"


def test_scattered_runs_fall_as_the_dice_do_and_each_way_is_played_once():
    played = []

    def rule(chance):
        played.append(0 if chance.check(3, 15, "save") else chance.total(dice(2, 6), "damage"))
        return played[-1]

    scatter = Scatter(rule, Random(1))
    counts, singles = scatter.deal(7200), [next(iter(scatter.deal(1))) for _ in range(2000)]
    assert sorted(played) == [0, *range(2, 13)]
    assert counts == pytest.approx({damage: 7200 * chance for damage, chance in outcomes(rule).items()}, abs=1)
    assert singles.count(0) / 2000 == pytest.approx(0.45, abs=0.04)
