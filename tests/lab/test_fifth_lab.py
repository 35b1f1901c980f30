"""Fifth edition in the simulator, the player and the exact duel."""

from pathlib import Path

import pytest
from lab.agreement import disagreements, gaps, played, simulated
from lab.fifth_scenes import ANA, BO, BRUTE, LEGEND, RAT, SCENES, SURGES, TAIL, THUG, WING, casting, day, riding

from bloodied import Campaign, load_rules
from bloodied.core.errors import Refused
from bloodied.lab import odds, play, quick_scenario, read_scenario, replay, simulate

EXAMPLES = Path(__file__).parents[2] / "examples"
POST = {"name": "Post", "racial_hit_dice": "9d8", "hp": 300, "ac": 5, "type": "humanoid", "melee": "tap +0 (1)"}
GRITTY = {"short_rest_hours": 8, "long_rest_hours": 168}


def rounds_of(scene, run=1):
    """Of its first fight, each as its lines."""
    story = "\n".join(replay(*scene, run=run)).split("\nThe party ")[0]
    return [each.splitlines() for each in story.split("\nRound ")[1:]]


def uses(scene, words, run=1):
    """In each fight."""
    return [each.count(words) for each in "\n".join(replay(*scene, run=run)).split("\nFight ")[1:]]


@pytest.mark.parametrize("runs", [50, pytest.param(3000, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("name", SCENES)
def test_the_kernel_agrees_with_the_player(name, runs):
    scenario, rules = SCENES[name]()
    assert disagreements(gaps([(played(scenario, rules, runs), simulated(scenario, rules, 10_000))])) == {}


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (ANA | {"abilities": SURGES}, BRUTE | {"hp": 22}),
        (ANA, RAT | {"hp": 18, "abilities": ["breath (2d6 fire, Dex DC 13 half, recharge 5-6)"]}),
        (ANA, riding("paralyzed for 1 minute until a save, Con DC 10", hp=16)),
        (ANA, riding("blinded until its next turn ends, Con DC 14", hp=16)),
        (ANA, BRUTE | {"hp": 18, "abilities": ["reckless (free action, self, reckless)"]}),
        (ANA, LEGEND | {"hp": 20, "abilities": [TAIL]}),
        (ANA, RAT | {"hp": 20, "con": 20, "special": "undead fortitude"}),
        (ANA, RAT | {"hp": 25, "special": "relentless 12"}),
        (casting("scorching ray, magic missile, fire bolt", "1/1"), BRUTE | {"hp": 30}),
    ],
)
def test_the_kernel_agrees_with_exact_odds(hero, foe):
    scene = day([hero], [foe])
    exact, found = odds(*scene), simulate(*scene, runs=60_000).win
    assert not exact.decisive
    assert 0.05 < exact.win < 0.95
    assert abs(exact.win - found.value) < 2 * found.error


@pytest.mark.parametrize(
    ("hero", "foe", "why"),
    [
        (casting("hold person, spirit guardians", "0/0/1"), THUG, "kept up"),
        (casting("shield"), RAT, "the reaction shield"),
        (ANA, riding("withered, Con DC 14"), "a hit's damage"),
        (BO | {"sneak": 2, "melee": "2 rapier +5 (1d8 piercing)"}, RAT, "sneak attack"),
    ],
)
def test_exact_odds_refuse_what_they_cannot_play(hero, foe, why):
    with pytest.raises(Refused, match=f"can't play .*{why}"):
        odds(*day([hero], [foe]))


def test_legendary_actions_follow_other_turns_and_run_out():
    party = [POST | {"name": name, "role": "character"} for name in ("Al", "Bo", "Cy")]
    rounds = rounds_of(day(party, [LEGEND | {"hp": 200, "initiative": 50, "abilities": [TAIL]}], retreat=False))
    for lines in rounds[:3]:
        turns = [line.split()[0] for line in lines if " attacks Brute" in line or "(legendary)" in line]
        assert [each == "Brute" for each in turns] == [False, True, False, True, False]


def test_a_legendary_resistance_is_kept_for_what_would_put_it_out():
    legend = POST | {"legendary_resistance": 2, "hp": 2000}
    held, burnt = (day([casting(spell, "0/9", spell_dc=40, hp=900)], [legend]) for spell in ("hold person", "shatter"))
    assert uses(held, "uses a legendary resistance") == [2]
    assert uses(burnt, "uses a legendary resistance") == [0]
    assert sum("uses legendary resistance" in line for line in play(*held).log) == 2


def test_a_broken_concentration_ends_the_spell_on_others():
    brute = BRUTE | {"initiative": 50, "melee": "maul +30 (80 bludgeoning)"}
    party = [casting("bless", hp=500), ANA | {"hp": 500}]
    story = "\n".join(replay(*day(party, [brute], buffs="before", targeting="focus")))
    before, after = story.split("Mira stops concentrating")
    assert "Ana: blessed for" in before
    assert "Ana: blessed ends" in after
    assert "blessed" not in after.split("Ana attacks", 1)[1]


def test_a_bonus_action_spell_leaves_only_a_cantrip():
    scene = day([casting("spiritual weapon, inflict wounds, sacred flame", hp=900)], [POST])
    rounds = rounds_of(scene)
    assert max(sum("from a slot" in line for line in lines) for lines in rounds) == 1
    assert any("spiritual weapon again" in line for lines in rounds for line in lines)


@pytest.mark.parametrize(
    ("then", "options", "surges", "spells"),
    [
        ("travel 1h", {}, [1, 0, 0], [1, 1, 1]),
        ("rest 1h", {}, [1, 1, 1], [1, 1, 1]),
        ("rest 8h", {}, [1, 1, 1], [3, 2, 1]),  # a second long rest has to wait a day
        ("rest 1h", GRITTY, [1, 0, 0], [1, 1, 1]),
        ("rest 8h", GRITTY, [1, 1, 1], [1, 1, 1]),
        ("rest 7d", GRITTY, [1, 1, 1], [3, 3, 3]),
    ],
)
def test_each_rest_brings_back_its_own_and_slots_are_made_to_last(then, options, surges, spells):
    party = [ANA | {"abilities": SURGES, "hp": 200}, casting("magic missile", "3", hp=200)]
    scene = day(party, *[[POST | {"hp": 120}]] * 3, then=then, options=options)
    assert uses(scene, "uses surge") == surges
    assert uses(scene, "uses magic missile") == spells


def test_the_exhaustion_example_plays_as_the_option_does():
    scenario, option = SCENES["exhaustion for dropping"]()
    example = load_rules(EXAMPLES / "exhaustion.py")
    plain, by_option, by_example = (simulate(scenario, each, runs=10_000) for each in ("dnd5e", option, example))
    assert by_example.any_death.low < by_option.any_death.value < by_example.any_death.high
    assert by_example.any_death.low > plain.any_death.high
    assert by_example.conditions["exhausted"].value > 0.2
    assert by_example.days_to_fit.low > plain.days_to_fit.high


def test_what_the_lab_passes_over_is_named():
    spells = {"casts": "banishment, hellish rebuke", "slots": "1/0/0/1", "spell_dc": 13}
    found = simulate(*day([casting("banishment, revivify", "0/0/1/1")], [BRUTE | spells]), runs=10)
    assert not found.reliable
    assert list(found.decisive) == ["Brute"]
    assert sum("never uses" in each for each in (*found.decisive["Brute"], *found.not_modelled["Mira"])) == 4


def test_legendary_actions_that_are_only_a_number_are_no_reliable_answer():
    assert simulate(*day([ANA], [LEGEND]), runs=10).decisive == {"Brute": ["its legendary actions"]}
    assert not simulate(*day([ANA], [LEGEND | {"abilities": [TAIL, WING]}]), runs=10).decisive


def test_the_sample_party_against_a_legendary_dragon():
    story = "\n".join(replay(quick_scenario("sample:17", "adult red dragon", game="dnd5e")))
    assert all(words in story for words in ("frightful presence", "fire breath", "(legendary)", "action surge"))


def test_a_campaign_brings_its_slots_exhaustion_and_running_spells(tmp_path):
    with Campaign(tmp_path / "game.db", "dnd5e") as table:
        for line in ("add sample:1", "add ogre", *["cleric uses bless on fighter"] * 2, *["rogue is exhausted"] * 3):
            table.run(line)
    scenario = read_scenario(tmp_path / "game.db")
    story = "\n".join(replay(scenario))
    assert "Rogue is exhausted" in story
    assert "Fighter: " in next(line for line in story.splitlines() if "blessed" in line)
    assert not any("Cleric uses" in line and "from a slot" in line for line in story.splitlines())
    assert any("running already" in each for each in simulate(scenario, runs=10).not_modelled["Cleric"])
    assert play(scenario).rounds


def test_a_bite_withers_by_its_necrotic_damage_alone():
    biter = riding("withered", melee="bite +30 (5 piercing plus 3 necrotic plus taint)", initiative=50)
    scene = day([ANA], [biter])
    assert "maximum HP 26 → 23" in "\n".join(replay(*scene))
    assert "maximum HP 26 → 23" in "\n".join(play(*scene).log)


def test_one_who_cannot_heal_is_still_tended_and_is_cured_once_that_has_passed():
    frost = RAT | {"hp": 1, "abilities": ["rime (30 cold, chilled for 8 rounds, 1 target, 1/day)"]}
    medic = casting("cure wounds", hp=22, heal_skill=30, melee="staff +30 (5)")
    found = simulate(*day([BO, medic], [frost | {"initiative": 40}], targeting="focus"), runs=400)
    assert found.any_death.value < 0.005
    assert found.cures_spent.value > 0.9
