"""Fifth edition's smaller clauses: swift spells, grips, initiative, margins, bites that feed and bodies that burn."""

import pytest
from lab.fifth_scenes import ANA, BRUTE, day
from tabletop import Table

from bloodied.lab import replay, simulate

SPELLS = "sacred flame, bless, healing word, shield, spiritual weapon, misty step, guidance, fly"
BITE = 'melee="bite +9 (4 piercing plus 7 necrotic plus drain)" abilities="drain (on a hit, withered, feeds its user)"'
HEAT = 'abilities="heat (when hit in melee, 5 fire)"'


def fight(*lines, order=""):
    party = (
        'add Ana 5d10 hp=40 ac=10 melee="2 sword +5 (6 slashing)" ranged="bow +5 (3 piercing)"',
        f'add Mira 5d8 hp=30 slots=4/3/2 spell_dc=14 casts="{SPELLS}, shocking grasp"',
    )
    table = Table("dnd5e", "add ogre")
    for line in (*party, *lines, f"fight Mira=30 Ana=20 Ogre=1 {order}"):
        table.last = table.campaign.run(line)
    return table


@pytest.mark.parametrize(
    ("lines", "too_many"),
    [
        ("mira uses healing on ana; mira uses bless on ana", True),
        ("mira uses bless on ana; mira uses healing on ana", True),
        ("mira uses healing on ana; mira uses shield", True),
        ("mira uses misty; mira uses bless on ana", True),
        ("mira uses healing on ana; mira uses fly on ana", True),
        ('mira carries "scroll of bless"; mira uses healing on ana; mira uses scroll on ana', True),
        ("mira uses healing on ana; mira uses sacred on ogre", False),
        ("mira uses sacred on ogre; mira uses healing on ana", False),
        ("mira uses healing on ana; mira uses guidance on ana", False),
        ("mira uses bless on ana; mira uses fly on ana", False),
        ("mira uses healing on ana; next; mira uses shield", False),
        ("mira uses healing on ana; next; next; next; mira uses bless on ana", False),
        ("mira uses spiritual on ogre; next; next; next; mira uses spiritual on ogre; mira uses bless on ana", False),
    ],
)
def test_a_bonus_actions_spell_allows_only_a_cantrip_in_its_turn(lines, too_many):
    assert ("one spell too many" in str(fight()(lines).last)) == too_many


def test_a_grapple_outlasts_its_victims_consciousness():
    table = fight()("ana is grappled by=ogre; ana 40 slashing").has("Ana", "unconscious grappled")
    table("ana heal 5; next").has("Ana", "-unconscious grappled prone").refuses("ana stands", "speed of 0")
    table("ogre releases; ana stands").has("Ana", "-grappled -prone")


@pytest.mark.parametrize("line", ["ogre is stunned", "ogre 100 slashing", "ana 100 slashing"])
def test_a_grapple_ends_with_the_grappler_or_with_death(line):
    fight()(f"ana is grappled by=ogre; {line}").has("Ana", "-grappled")


@pytest.mark.parametrize(("condition", "count"), [("poisoned", 4), ("exhausted", 4), ("frightened", 4), ("prone", 17)])
def test_initiative_is_a_dexterity_check(condition, count):
    dice = "17" if condition == "prone" else "17,4"
    Table("dnd5e", f"add Ana 5d10; ana is {condition}; fight roll={dice}").has("Ana", initiative=count)


@pytest.mark.parametrize(
    ("before", "hp", "max_hp"), [("", 17, 33), ("ana set resist=necrotic", 13, 37), ("ana set immune=necrotic", 10, 40)]
)
def test_a_bite_feeds_by_the_necrotic_damage_taken(before, hp, max_hp):
    table = fight(f"add Vamp hp=50 side=foes {BITE}", "vamp 40 fire", *filter(None, [before]))
    table("vamp attacks ana roll=15").has("Vamp", hp=hp).has("Ana", max_hp=max_hp)


def test_a_bite_that_kills_feeds_too():
    table = fight(f"add Vamp hp=50 side=foes {BITE}", "vamp 40 fire", "add commoner")
    table("vamp attacks commoner roll=15").has("Commoner", "dead").has("Vamp", hp=17)


@pytest.mark.parametrize(
    ("die", "conditions"),
    [(13, "-poisoned -prone -stunned"), (9, "poisoned prone -stunned"), (8, "poisoned -prone stunned")],
)
@pytest.mark.parametrize(
    ("how", "line"), [("on a hit", "attacks ana roll=15,"), ("1 target", "uses venom on ana roll=")]
)
def test_a_save_that_fails_by_5_is_worse(how, line, die, conditions):
    venom = f"venom ({how}, poisoned, prone unless it fails by 5, stunned if it fails by 5, Con DC 13)"
    table = fight(f'add Wasp hp=9 side=foes melee="sting +9 (1 piercing plus venom)" abilities="{venom}"')
    table(f"wasp {line}{die}").has("Ana", conditions)


@pytest.mark.parametrize(
    ("line", "name", "hp"),
    [
        ("ana attacks azer full roll=15,15", "Ana", 30),
        ("ana attacks azer roll=1", "Ana", 40),
        ("ana attacks azer far roll=15", "Ana", 40),
        ("ana attacks azer bow roll=15", "Ana", 40),
        ("azer 19 cold; ana attacks azer roll=15", "Ana", 35),
        ("mira uses shocking on azer roll=15,2", "Mira", 25),
        ("azer 20 slashing; azer uses heat on ana", "Ana", 35),
    ],
)
def test_a_heated_body_burns_those_who_hit_it_from_close_by(line, name, hp):
    fight(f"add Azer hp=20 ac=10 side=foes {HEAT}")(line).has(name, hp=hp)


def test_one_who_is_burnt_down_makes_no_more_swings():
    table = fight(f"add Azer hp=20 ac=10 side=foes {HEAT}", "ana 36 cold")
    table("ana attacks azer full roll=15").has("Ana", "unconscious").has("Azer", hp=14)


@pytest.mark.parametrize("line", ["azer 7 slashing", "ana grapples azer"])
def test_a_heated_body_is_named_where_the_line_cannot_apply_it(line):
    assert "not applied: heat" in str(fight(f"add Azer hp=20 side=foes {HEAT}")(line).last)


def test_the_lab_plays_a_heated_body():
    scenario, rules = day([ANA], [BRUTE | {"abilities": ["heat (when hit in melee, 5 fire)"]}])
    assert not simulate(scenario, rules, runs=10).decisive
    assert any("5 fire" in line for run in (1, 2, 3) for line in replay(scenario, rules, run=run))
