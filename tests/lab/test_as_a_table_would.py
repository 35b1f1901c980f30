"""Habits that a table takes for granted, and the doubt where the sample party lacks them."""

import re
from collections import Counter
from itertools import takewhile

import pytest
from lab import fifth_scenes as fifth
from lab.scenes import ANN, BO, BRUTE, EMBER, HEALER, IMP, MAW, NUMBER, SCENES, SPITTER, SWARM, VETERANS, fight, old
from tabletop import Table

from bloodied.lab import odds, play, quick_scenario, replay, simulate, table_scenario
from bloodied.lab.reports.answers import answer

POST = ANN | {"hp": 400, "melee": "twig +0 (1)", "ranged": ""}


def heads(scenario, run=1):
    """Who did what in a replay, without the dice."""
    return [each.strip() for each in replay(scenario, run=run) if not each.startswith("    ")]


def first_round(scenario, run=1):
    lines = heads(scenario, run)
    return lines[lines.index("Round 1") : lines.index("Round 2") if "Round 2" in lines else None]


def day(scenario, runs=400):
    return simulate(scenario, runs=runs, workers=1)


def test_a_holder_lets_go_before_it_attacks_again():
    story = "\n".join(line for run in (1, 2, 3) for line in replay(SCENES["a grab each turn"](), run=run))
    turns = story.split("to attack freely")[1:]
    assert turns
    assert not any("in a grapple" in each.split("Brute attacks")[1].partition(" attack: ")[0] for each in turns)


def test_one_that_swallows_keeps_its_hold():
    assert not any("lets go" in line for run in (1, 2, 3) for line in heads(fight([ANN, BO], [MAW]), run))


def test_what_only_paralyses_moves_on_to_the_next():
    sure = NUMBER | {"melee": "4 feelers +40 (paralysis)", "abilities": ["paralysis (9 rounds, DC 50)"]}
    party = [POST | {"name": name} for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
    scenario = fight(party, [sure], distance="melee", then={"first": "foes"})
    assert (
        max(len({line for line in first_round(scenario, run) if "Brute attacks" in line}) for run in range(1, 5)) == 4
    )


def test_nobody_crosses_the_room_and_finishes_the_fallen_in_one_turn():
    frail = ANN | {"hp": 1, "ac": 1, "con": 30}

    def coups(distance):
        scenario = fight([frail, POST | {"name": "Bo"}], [IMP | {"count": 4}], foes_play="ruthless", distance=distance)
        rounds = ("\n".join(replay(scenario, run=run)).partition("Round 2")[0] for run in (1, 2, 3))
        return sum("coup de grace" in each for each in rounds)

    assert coups("near") == 0 < coups("melee")


def test_a_ruthless_crowd_cannot_all_reach_the_weakest():
    party = [POST | {"name": name} for name in ("Ann", "Bo", "Cy")]
    lines = heads(fight(party, [IMP | {"count": 12, "melee": "bite +30 (1)"}], foes_play="ruthless"))
    second = lines[lines.index("Round 2") : lines.index("Round 3")]
    victims = Counter(line.split()[-1] for line in second if line.startswith("Imp"))
    assert 4 <= max(victims.values()) < 12


def test_merciful_foes_go_for_whoever_can_best_take_it():
    scenario = fight([POST, BO], [BRUTE | {"hp": 20}], foes_play="merciful")
    assert {line for line in heads(scenario) if line.startswith("Brute attacks")} == {"Brute attacks Ann"}


def test_a_halo_seldom_reaches_the_back_line():
    lines = heads(fight([POST, POST | {"name": "Mo", "class_group": "arcane"}], [EMBER | {"hp": 300}], retreat=False))
    assert 0 < lines.count("Imp uses heat on Mo") < lines.count("Imp uses heat on Ann") / 2


def test_a_healer_who_can_hurt_nobody_heals_early():
    healer = BO | {"cures": {"1": 3}}
    lines = heads(fight([ANN | {"hp": 18}, healer], [SWARM], retreat=False, heal_at=1000))
    assert any(line.startswith("Bo uses cure") for line in lines[: lines.index("Round 9")])


@pytest.mark.parametrize(("hp", "cast"), [(400, True), (1, False)])
def test_the_last_one_standing_casts_no_buff_for_the_whole_side(hp, cast):
    party = [ANN | {"hp": hp}, POST | {"name": "Bo", "abilities": ["bless (CL 3, 1/day)"]}]
    foe = BRUTE | {"melee": "", "abilities": ["bolt (9 force)"]}
    scenario = fight(party, [foe], targeting="focus", then={"first": "foes"})
    assert any("uses bless" in line for line in first_round(scenario)) == cast


def test_a_hold_is_slipped_only_where_that_beats_attacking():
    def tries(scenario):
        return any("tries to escape" in line for run in (1, 2) for line in heads(scenario, run))

    assert tries(fifth.SCENES["a web worth escaping"]()[0])
    assert not tries(fifth.day([fifth.ANA, fifth.BO], [fifth.riding("grappled, restrained, escape DC 13")])[0])


def test_one_who_can_reach_nobody_dodges():
    lines = heads(fifth.SCENES["dodging a flier"]()[0])
    assert "Ana uses dodging on Ana" in lines
    assert "Bo uses dodging on Bo" not in lines


def test_no_action_surge_is_spent_on_a_foe_that_no_weapon_hurts():
    assert "Fighter uses action surge" not in heads(quick_scenario("sample:3", "werewolf", game="dnd5e"))


def test_nobody_turns_a_lone_foe_that_its_friends_will_hit_at_once():
    assert not any("turn undead" in line for line in heads(quick_scenario("sample:3", "wight", game="dnd5e")))


def test_old_school_ghouls_leave_the_paralysed_and_attack_others():
    for run in (1, 2, 3):
        lying = set()
        for line in replay(quick_scenario("sample:2", "6 ghoul", game="old-school"), run=run):
            if found := re.match(r" +→ ([\w-]+): ", line):
                (lying.add if "paralyzed" in line else lying.discard)(found[1])
            assert not any(line.endswith(f"attacks {name}") for name in lying)


def test_what_deals_no_damage_spends_no_turn_on_finishing_the_fallen():
    scenario = quick_scenario("sample:3", "3 carcass crawler", game="old-school")
    assert day(scenario.with_tactics({"foes_play": "ruthless"})).wipe.value > day(scenario).wipe.value


def test_an_old_school_foe_that_is_held_is_beaten():
    holder = old("Bo", hd=2, abilities=["grip (paralyzed for 9 turns, 1/day)"])
    found = day(fight([VETERANS[0], holder], [old("Brute", hd=9)], "old-school", then={"first": "party"}))
    assert (found.win.value, found.rounds.value) == (1, 1)


def test_a_party_that_lies_helpless_for_good_is_beaten():
    found = day(SCENES["a party that lies helpless"]())
    assert found.wipe.value > 0.1
    assert found.draw.value == 0
    assert "lost without damage" in found.doubts


def test_a_dragon_breathes_from_the_air_and_its_foes_save_their_holds():
    lines = heads(quick_scenario("sample:20", "ancient red dragon", game="dnd5e"))
    assert any("uses fire breath" in line for line in lines[: lines.index("Ancient Red Dragon comes down to fight")])
    assert "hold monster" not in next(line for line in lines if line.startswith("Wizard uses"))


@pytest.mark.parametrize("game", ["pathfinder", "dnd35"])
def test_heal_is_for_the_fighter_too(game):
    table = Table(game, "add fighter:15; add cleric:15; fighter 45; fighter 45; fighter 45; add iron golem")
    assert "Cleric uses heal on Fighter" in heads(
        table_scenario(table.campaign.snapshot()).with_tactics({"heal_at": 50})
    )


def test_a_great_wound_gets_the_best_cure_for_its_slot():
    healer = fifth.casting("cure wounds, heal", "1/1/1/1/1/1", hp=60)
    foe = fifth.BRUTE | {"melee": "", "abilities": ["bolt (50 force, 1/day)"]}
    lines = heads(fifth.day([fifth.ANA | {"hp": 60}, healer], [foe], targeting="focus")[0])
    assert next(line for line in lines if line.startswith("Mira uses")).startswith("Mira uses heal,")


@pytest.mark.parametrize("game", ["pathfinder", "dnd35"])
def test_one_who_is_disarmed_spends_a_move_on_picking_its_weapon_up(game):
    def scenario(more):
        return table_scenario(Table(game, f"add fighter:6; add troll{more}").campaign.snapshot())

    armed, disarmed = scenario(""), scenario("; fighter is disarmed")
    assert [first_round(each).count("Fighter attacks Troll") for each in (armed, disarmed)] == [2, 1]
    assert play(disarmed).rounds


@pytest.mark.parametrize(
    ("game", "level", "foe", "lack"),
    [
        ("dnd35", 7, "young red dragon", "no ward against fire and no way to reach a flier"),
        ("dnd35", 13, "iron golem", "no weapon that passes DR 15/adamantine"),
        ("dnd35", 8, "gorgon", "no guard against stoning"),
        ("dnd5e", 20, "ancient red dragon", "no ward against fire"),
    ],
)
def test_a_danger_that_a_table_would_prepare_for_is_in_doubt(game, level, foe, lack):
    scenario = quick_scenario(f"sample:{level}", foe, game=game)
    found = day(scenario, 60)
    assert not found.reliable
    assert lack in found.doubts["unprepared party"]
    assert all("the real risk is probably lower" in each for each in (answer(found), found.document().markdown()))
    assert day(scenario.allowing("unprepared party"), 60).reliable


@pytest.mark.parametrize(("level", "foes"), [(7, "3 hill giant"), (3, "3 hell hound"), (12, "young red dragon")])
def test_plain_blows_a_young_party_and_a_small_risk_raise_no_such_doubt(level, foes):
    assert day(quick_scenario(f"sample:{level}", foes, game="dnd35"), 100).doubts == {}


def test_a_party_of_the_users_own_has_what_its_sheets_say():
    drake = BRUTE | {"hp": 90, "abilities": ["breath weapon (cone, 9d6 fire, Reflex DC 20 half, every 1d4 rounds)"]}
    found = day(fight([ANN | {"hit_dice": "8d10"}, BO | {"hit_dice": "8d8"}], [drake]), 60)
    assert found.death_or_defeat.value > 0.5
    assert found.reliable


def test_a_hellhound_breathes_in_one_round_of_three_from_the_first():
    scenario = quick_scenario("sample:3", "3 hellhound", game="old-school")
    turns = [line for run in range(1, 61) for line in first_round(scenario, run) if line.startswith("Hellhound")]
    breaths, bites = (sum(words in each for each in turns) for words in ("uses breath", " attacks "))
    assert 0.2 < breaths / (breaths + bites) < 0.47


def test_exact_odds_roll_for_what_is_used_in_only_some_rounds():
    scenario = fight([ANN], [SPITTER], power_attack=False)
    assert day(scenario, 4000).win.value == pytest.approx(odds(scenario).win, abs=0.03)


def test_one_who_has_changed_sides_does_not_run_with_the_party():
    lines = [heads(SCENES["a turncoat in a rout"](), run) for run in range(1, 16)]
    assert any("left behind" in line for each in lines for line in each)


def test_a_legend_resists_a_heavy_blast_and_not_a_light_one():
    def resists(dice):
        ray = fifth.BO | {"abilities": [f"ray ({dice} force, Dex DC 30 negates)"], "melee": "twig +0 (1)"}
        scenario, rules = fifth.day([ray, ray | {"name": "Cy"}], [fifth.RAT | {"hp": 80, "legendary_resistance": 1}])
        return any("uses a legendary resistance" in line for line in replay(scenario, rules)[3:])

    assert resists("8d6")
    assert not resists("2d6")


def test_a_healer_raises_two_fallen_with_one_word():
    scenario, rules = fifth.SCENES["two down at once"]()
    uses = [line for run in range(1, 16) for line in replay(scenario, rules, run=run) if "mass healing word" in line]
    assert any("Ana" in each and "Bo" in each for each in uses)


def test_a_hold_that_a_save_soon_ends_is_not_cast_for_ever():
    fiend = BRUTE | {"hp": 200, "melee": "claw +9 (1d4)", "abilities": ["hold (paralyzed until a save, Will DC 15)"]}
    lines = heads(fight([POST, POST | {"name": "Bo"}], [fiend], retreat=False))
    assert sum("uses hold" in each for each in lines) == 1
    assert any("Brute attacks" in each for each in lines)


def test_nobody_stays_for_a_touch_that_cannot_reach_the_air():
    assert day(SCENES["a touch and a flier"]()).rounds.value < 4


def test_a_cure_that_ends_poison_is_spent_on_the_poisoned():
    stories = ("\n".join(heads(SCENES["a cure for an antidote"](), run)) for run in range(1, 9))
    assert sum("uses heal" in each.partition("The party wins")[2] for each in stories) > 2


def test_a_healer_whose_blows_are_useless_heals_sooner():
    def heals(blow):
        tough = [POST | {"hp": 60}, HEALER | {"hp": 60, "melee": f"mace +20 ({blow})"}]
        lines = heads(fight(tough, [BRUTE | {"hp": 400, "melee": "claw +30 (10)"}], retreat=False))
        first = next(place for place, line in enumerate(lines) if "uses heal" in line)
        return sum(line.startswith("Round") for line in lines[:first])

    assert heals(1) < heals(12)


def test_nobody_spends_a_turn_healing_one_who_has_changed_sides():
    seen = 0
    for run in range(1, 21):
        state = {}
        for line in takewhile(lambda each: "The party" not in each, replay(SCENES["a hurt turncoat"](), run=run)):
            if found := re.match(r" +→ (\w+): (.*)", line):
                state[found[1]] = found[2]
            elif found := re.search(r"uses cure.* on (\w+)", line):
                seen += any("dominated" in each for each in state.values())
                assert "dominated" not in state[found[1]] or "unconscious" in state[found[1]]
    assert seen
