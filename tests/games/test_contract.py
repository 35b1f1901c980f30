"""A small game that is unlike Pathfinder in each thing that a game owns, played at the table and in the lab."""

from dataclasses import dataclass
from unittest.mock import patch

import pytest
from tabletop import Table

from bloodied.combat.contract.attacks import unconfirmed_roll
from bloodied.combat.contract.game import Challenge, Game, Saves
from bloodied.games import GAMES
from bloodied.lab import odds, scenario_from, simulate
from bloodied.systems import Rules, load_rules

FILES = {
    "effects.toml": """
        [effects.dead]
        actions = 0
        out = true
        [effects.unconscious]
        actions = 0
        out = true
        [effects.blessed]
        damage = 3
        lasts = "6r"
        """,
    "spells.toml": 'sleep = { level = 1, does = "", only = ["4 hit dice or fewer"] }',
    "bestiary.toml": """
        [[creature]]
        name = "Ogre"
        hp = 19
        melee = "club +4 (1d10)"
        """,
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Delving(Game):
    def sample(self, career, level):
        return {"name": career.title(), "hit_dice": f"{level}d8", "melee": "sword +1 (1d8)"}

    def save_bonus(self, sheet, stance, save):
        return stance.save - 14 + sheet.level + (2 if save == "death" else 0)

    def roll_save(self, bonus, dc, purpose, chance):
        return chance.check(bonus, 0, purpose)

    def attack_roll(self, attack, bonus, ac, chance):
        return unconfirmed_roll(attack, bonus, ac, "hit", chance)

    def overpowers(self, attacker, target, manoeuvre, chance):
        return False

    def experience(self, sheet):
        return 125

    def challenge(self, foes, party_levels=()):
        return Challenge(sum(map(self.experience, foes)), "", "", 0)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("delving")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    saves = Saves({"death": "Death", "breath": "Breath", "spells": "Spells"}, "death", "breath", "spells")
    game = Delving(
        name="delving", folder=folder, saves=saves, round=10, initiative_die=6, careers=("dwarf",), traits={}
    )
    system = load_rules("pathfinder").system
    with patch.dict(GAMES, delving=game):
        yield Rules(type("Delver", (type(system),), {"game": game})(system.options))


@pytest.fixture
def table(rules, monkeypatch):
    monkeypatch.setattr("bloodied.table.storage.records.rules_from_record", lambda record, code: rules)
    return Table(rules, "add Dwarf from=dwarf:2 hp=12; add ogre")


def test_names_mean_its_own_creatures_and_effects(table):
    table.has("Ogre", hp=19)("dwarf is blessed; dwarf attacks ogre roll=20,1").has("Ogre", hp=15)
    table.refuses("add wolf", "Unknown creature")


def test_it_has_its_own_saves(table):
    assert table["Dwarf"]["saves"].keys() == {"death", "breath", "spells"}
    table("dwarf 8 fire dc=1 roll=11").has("Dwarf", hp=4)("dwarf 4 fire dc=1 save=death roll=10").has("Dwarf", hp=2)
    table.refuses("dwarf save will 12", "Unknown save")


def test_it_has_its_own_round_initiative_and_experience(table):
    start = table.state["clock"]
    table.refuses("fight roll=7,1", "impossible")("fight roll=6,1; dwarf is blessed 1r; next; next")
    assert table.has("Dwarf", "-blessed -flat-footed").state["clock"] == start + 10
    assert "125 XP" in table("ogre 19; end").last.reasons[1].text


def test_the_lab_plays_it(rules):
    fields = {"hit_dice": "2d8", "hp": 12, "ac": 15, "melee": "sword +1 (1d8/15-20/x4)"}
    duel = {"party": {"name": "Ann", "initiative": 2, **fields}, "fights": {"foes": {"name": "Bo", **fields}}}
    scenario = scenario_from(duel)
    exact, sampled = odds(scenario, rules), simulate(scenario, rules, runs=40_000, workers=1)
    assert abs(sampled.win.value - exact.win) < 2 * sampled.win.error
    assert exact.mean_rounds > odds(scenario, "pathfinder").mean_rounds + 1
