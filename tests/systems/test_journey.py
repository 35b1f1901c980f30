import pytest
from tabletop import Table

BRAN = "add Bran 6d10 con=14 max.hp=59"
MIRA = "add Mira 6d4 max.hp=32"


def play(script, **options):
    return Table("journey", script, **options)


def test_j2_rolled_levels_use_the_table():
    play("add Bran 3d10 con=14 rolled roll=6,1").has("Bran", max_hp=39)("br level d4 roll=2").has("Bran", max_hp=43)


def test_j3_surges_and_con_loss():
    table = play("add Bran 1d10+2d4 con=14; br con-drain 1").has("Bran", max_hp=30, max_surges=10)
    table("br con-damage 3").has("Bran", max_hp=27, max_surges=9)("rest 2d").has("Bran", max_hp=30)


def test_monsters():
    table = play("add ogre; ogre 23").has("Ogre", "bloodied wounded", max_hp=29, attack=-2)
    table("ogre heal 4").has("Ogre", hp=10)("ogre 10").has("Ogre", "dead")
    play("add ogre", monsters="full").has("Ogre", max_hp=45, max_surges=10)


def test_j5_wounded_lowers_defence_and_there_is_no_massive_damage():
    table = play(f'{BRAN} ac=15; add Orc hp=5 melee="club +0 (1d6)"; br 50; orc attacks br roll=13,2')
    table.has("Bran", hp=7)


def test_j6_rounding_down():
    play(f"{BRAN}; br 44", wounded_rounding="down").has("Bran", "-wounded")("br 1").has("Bran", "wounded")


def test_j7_other_lines():
    table = play(f"{BRAN} bloodied_at=75 wounded_at=10 dead_at=-50; br 15").has("Bran", "bloodied")
    table("br 37").has("Bran", "-wounded")("br 1").has("Bran", "wounded")("br 36").has("Bran", "dead")


def test_j8_rulings():
    play(f"{MIRA}; mira 35; mira heal 1", heal_from="zero").has("Mira", hp=8)
    play(MIRA).refuses("mira cure 1", "full HP").refuses("mira treat 3", "no Treat")
    play(f"{MIRA} fast_healing=2; mira 9; rest 12s").has("Mira", hp=27, surges=6)


def test_j9_a_day_apart():
    table = play(f"{BRAN}; br 40; rest 6h; br heal 1; rest 23h").has("Bran", hp=40, surges=10)
    table("rest 1h").has("Bran", hp=46, surges=11)
    play(f"{BRAN}; br 40; rest 5h; light 1m; rest 5h").has("Bran", hp=19)
    play(f"{BRAN}; br 40; rest 6h", rest_heals="full").has("Bran", hp=59)


def test_j10_rulings():
    table = play(f"{BRAN}; {MIRA}; br 30; mira 33").refuses("br wind", "only in a fight")("fight br=2 mira=1")
    table.refuses("mira wind", "action")("br wind; end; fight br=2 mira=1; br wind").has("Bran", surges=9)
    table("end; br set now.surges=0; fight br=2 mira=1").refuses("br wind", "needs a surge")


@pytest.mark.parametrize(("surges", "chance"), [(6, 1000 / 1331), (2, 1000 / 1331), (1, 91 / 121), (0, 1019 / 1331)])
def test_j11_exact_chance_of_dying(surges, chance):
    table = play(f"{MIRA}; mira set now.surges={surges}; mira 35")
    assert table.campaign.outlook("mira")["death_unaided"] == pytest.approx(chance, abs=1e-12)


def test_j11_outlook_in_words():
    found = play(f"{MIRA}; mira 35").campaign.outlook("mira")
    assert "1000/1331" in found["words"]
    assert found["hours_to_full"] == 126


def test_j12_tokens():
    fallen = f"{MIRA}; mira 33; rest 12s roll=2,2; mira stabilize"
    play(fallen).has("Mira", "stable", death_tokens=0)("mira 1").has("Mira", "dying", death_tokens=0)
    table = play(f"{fallen}; mira heal 1", tokens="persist").has("Mira", "-unconscious", death_tokens=2)
    table("rest 6h").has("Mira", death_tokens=0)


def test_j13_counts_and_the_clock():
    table = play(f"{BRAN}; {MIRA}; fight br=0 mira=5; next 15; next; next 30", turn_order="atb")
    assert (table.state["turn"], table.state["clock"], table["Bran"]["initiative"]) == ("Mira", 6, 45)
    table.refuses("option turn_order=rounds", "during a fight")
    play(f"{BRAN}; fight").refuses("next 15", "rounds")
