"""The rules of every fight: the first round, turn order, defences, sides and rest."""

import pytest
from combat.test_effects import play
from tabletop import BODY_POINTS, Table

from bloodied import RollNeeded
from bloodied.table.keeping.codec import decode_action, encode_action
from bloodied.table.language.help import help_for
from bloodied.table.language.lines import parse
from bloodied.table.language.words import split_line, take_rolls
from bloodied.table.views.choices import attack_choices
from bloodied.table.views.working import endangered_by

THREE = "add Al hp=9; add Bo hp=9; add Cy hp=9; fight al=20 bo=15 cy=10"


def turns(table, count):
    return [table("n").state["turn"] for _ in range(count)]


def test_nobody_is_flat_footed_in_fifth_edition_or_after_the_fight():
    Table("dnd5e", THREE).has("Cy", "-flat-footed")
    Table("pathfinder", THREE).has("Cy", "flat-footed")("end").has("Cy", "-flat-footed")


def test_printed_armour_classes_are_converted_too():
    table = Table("vigour", "add Bran 4d10 dex=14 ac=21 armor=9 flat_footed_ac=19 touch_ac=12")
    table('add Imp hp=9 melee="claw +0 (1) or touch +0 touch (1 fire)"')
    assert "against AC 13" in str(table("imp attacks br touch").last)
    assert "against AC 16" in str(table("br is flat-footed; imp attacks br claw").last)


@pytest.mark.parametrize("meanwhile", ["al remove", "al init 3", "al after cy", "al 9"])
def test_a_duration_keeps_its_count_whatever_becomes_of_its_cause(meanwhile):
    table = Table("pathfinder", f"{THREE}; bo is stunned 1r; n; {meanwhile}; n").has("Bo", "stunned")
    assert table["Bo"]["durations"] == {"stunned": 6}
    assert table("n").has("Bo", "-stunned").state["turn"] == "Bo"


def test_a_running_effect_never_shows_no_time_left():
    table = Table("pathfinder", f"{THREE}; n; n; al is shaken 1r; n")
    assert table.has("Al", "shaken")["Al"]["durations"] == {"shaken": 6}


@pytest.mark.parametrize(
    ("placing", "order"),
    [
        ("init 12", ["Di", "Cy", "Al"]),
        ("init 18", ["Cy", "Al", "Di"]),
        ("before cy", ["Di", "Cy", "Al"]),
        ("before bo", ["Cy", "Al", "Di"]),
    ],
)
@pytest.mark.parametrize("rolled", [-40, 40])
def test_a_newcomer_goes_by_the_count_that_it_ends_up_with(placing, order, rolled):
    assert turns(Table("pathfinder", f"{THREE}; n; add Di hp=9 initiative={rolled}; di {placing}"), 3) == order


def test_one_who_delays_acts_on_a_later_count_and_bleeds_only_once():
    table = Table("pathfinder", f"{THREE}; bo bleed 1; n; bo delay; bo init 5")
    assert turns(table, 2) == ["Bo", "Al"]
    table.has("Bo", hp=8, delaying=False)


def test_a_group_shares_one_roll():
    table = Table("pathfinder", "add 3 Orc hp=6; add Al hp=9; fight together=orc* roll=7,12")
    assert [each["initiative"] for each in table.state["creatures"]] == [7, 7, 7, 12]


def test_the_end_of_a_fight_gives_the_xp_of_the_beaten():
    table = Table("pathfinder", "add sample:1; add 3 ogre; fight; o1 o2 99; o1 remove; end")
    assert "worth 1,600 XP, or 400 for each of 4" in str(table.last)


def test_a_cure_is_refused_for_a_construct_and_a_settled_total_is_not():
    play("add Cog hp=30 type=construct; cog 9").refuses("cog cure 1", "construct")("cog heal 4").has("Cog", hp=25)


def test_a_line_passes_over_those_for_whom_it_is_refused():
    table = play("add Cog hp=30 type=construct; all 9; all cure 1 roll=2,3").has("Bran", hp=34).has("Cog", hp=21)
    assert "passed over: Cog" in str(table.last)
    table.refuses("all cure 1 roll=2,9", "9 is impossible")


def test_a_swarm_takes_half_again_from_an_area_and_no_criticals():
    table = play("add Rats hp=60 size=tiny special=swarm; ra 10 fire area; ra br 4 cold").has("Rats", hp=39)
    table("ra 1d6 crit sneak=2 bludgeoning roll=3").has("Rats", hp=36)
    assert "not applied: a swarm's +50%" in str(table("ra 1 fire").last)
    assert "wasn't called slashing" in str(table("ra 1").last)


def test_the_incorporeal():
    table = play('add Shade hp=40 special=incorporeal melee="claw +0 (2)"; sh 8 ghost touch; sh 8 spell; sh fall 30')
    table.has("Shade", hp=28)("sh attacks br roll=13").has("Bran", hp=38)
    table = play("add Shade hp=40 special=incorporeal; sh 8 magic roll=50; sh 8 magic roll=51", "dnd35")
    table.has("Shade", hp=32)


def test_a_defence_that_no_rule_applies_is_named_at_the_hit():
    table = play('add Door hp=40 special="hardness 5" immune=magic')
    assert "not applied: hardness 5" in str(table("do 7").last)
    assert "immunity to magic" in str(table("do 7 spell").last)
    table("do 7 spell level=5").has("Door", hp=26)


@pytest.mark.parametrize(
    ("plus", "bypass", "hp"), [(2, "silver", 39), (4, "adamantine", 34), (5, "good and silver", 34)]
)
def test_enhancement_against_dr(plus, bypass, hp):
    table = play(f'add Imp hp=40 ac=1 dr=5/{bypass}; br set melee="+{plus} axe +9 (6)"; br attacks imp roll=9')
    table.has("Imp", hp=hp)


def test_a_rest_that_earns_nothing_says_why():
    assert "once a campaign day" in str(play("br 20; rest 8h; light 1h; rest 8h").last)
    assert "unbroken" in str(play("br str-damage 2; rest 7h").last)


def test_a_night_that_starts_late_is_only_the_sleep():
    assert play("light 23h; night").state["clock"] == 31 * 3600


def test_a_night_hag_is_no_command():
    Table("pathfinder", 'add "Night Hag" hp=20; night hag 3; night 2').has("Night Hag", hp=15)


def test_sides():
    table = play("add Rex 4d8 hp=20 side=foes; add Dog hp=9 side=party; foes 2; party 1; add Rex 4d8 side=foes")
    table.has("Rex", hp=18).has("Dog", hp=8).has("Rex 2", side="foes")
    assert [each["name"] for each in table("clear").state["creatures"]] == ["Bran", "Dog"]


def test_only_the_partys_rolls_are_asked_for():
    campaign = Table("pathfinder", "add Rex 4d8 side=foes; add Dog hp=9 side=party").campaign
    with pytest.raises(RollNeeded, match="Dog: initiative"):
        campaign.run("fight", ask=True)


def test_the_two_rolls_of_a_critical_are_told_apart():
    with pytest.raises(RollNeeded, match="damage, roll 2 of 2"):
        play("").campaign.run("br attacks post", ask=True, answers=[20, 20, 7])


def test_a_thrown_weapon_can_be_chosen():
    table = play('add Gnoll hp=9 melee="spear +3 (1d8+3) or spear +1 (1d8)" ranged="spear +1 (1d8+2)"')
    state = table.campaign.snapshot()
    for choice, hp in zip(attack_choices(state.creatures[3], state), (96, 95, 92), strict=True):
        table(f"gn attacks post {choice['word']} roll=19,1").has("Post", hp=hp)


def test_a_rapid_shot_archer_gains_an_attack_at_six():
    table = Table("pathfinder", 'add Ila 5d10 ranged="longbow +7/+7 (1d8)"; ila level')
    assert table.campaign.snapshot().creatures[1].sheet.attacks[0].bonuses == (8, 8, 3)


def test_travel_that_undoes_a_binding_can_be_foreseen():
    state = Table(BODY_POINTS, "add Bran 2d10 hp=9; br 12; br bind", bleeding=True).campaign.snapshot()
    assert ([each.name for each in endangered_by("travel", state)], endangered_by("rest", state)) == (["Bran"], [])


@pytest.mark.parametrize(("name", "typed"), [("Søren", "soren"), ("Łukasz", "luk"), ("राम", "राम")])
def test_names_fold_accents_but_not_vowels(name, typed):
    Table("pathfinder", f"add रमा hp=9; add {name} hp=9; {typed} 4").has(name, hp=5).has("रमा", hp=9)


def test_the_log_spells_out_ids_and_none_is_used_twice():
    table = Table("pathfinder", 'add Éowyn hp=9; add "Dire Wolf" hp=9; @1 @2/ 4')
    assert table.last.line == 'Éowyn "Dire Wolf"/ 4'
    assert table("di remove; add Imp hp=1")["Imp"]["id"] == 3


def test_every_action_in_the_help_comes_back_from_the_log():
    table = play('add Mira 2d6; add 2 orc; add ogre in=bridge; add Dragon hp=9 abilities="breath weapon (6d6 fire)"')
    state, read = table("add ogre").campaign.snapshot(), set()
    for line in (line.strip() for examples, _ in help_for(state.rules.game) for line in examples.split(",")):
        if not line.startswith(("load", "undo", "u", "redo", "amend", "log", "quit")):
            action = parse(take_rolls(split_line(line))[0], state)
            if not isinstance(action, tuple):
                assert decode_action(encode_action(action)) == action, line
                read.add(type(action))
    assert len(read) > 25


def test_negative_energy_affinity_and_a_save_against_a_cure():
    table = play('add Dham hp=45 special="negative energy affinity"; dh 10; dh 4 negative; dh 3 positive')
    table.has("Dham", hp=36)("dh cure 1 level=1 dc=11 roll=7,15").has("Dham", hp=32)
