from tabletop import BODY_POINTS, Table

THREE = "add Ann 2d10; add Bo 2d10; add Cy 2d10; fight ann=20 bo=10 cy=5"


def play(script):
    return Table("pathfinder", script)


def turns(table, number):
    return [table("next").state["turn"] for _ in range(number)]


def test_rounds_move_the_clock():
    table = play(THREE)
    assert turns(table, 4) == ["Bo", "Cy", "Ann", "Bo"]
    assert (table.state["round"], table.state["clock"]) == (2, 6)
    table.refuses("rest 1h", "A fight is on").refuses("fight", "already on")


def test_ties_go_to_the_better_modifier():
    assert play("add Ann 1d6; add Bo 1d6 dex=18; fight all=12").state["order"] == ["Bo", "Ann"]


def test_the_dead_and_the_removed_are_passed_over():
    table = play(f"{THREE}; bo 99")
    assert turns(table, 2) == ["Cy", "Ann"]
    assert table("ann remove").state["turn"] == "Cy"
    table("cy 99").refuses("next", "Nobody")("end")


def test_delay():
    table = play(f"{THREE}; ann delay").refuses("cy delay", "isn't Cy's turn").refuses("cy go", "isn't delaying")
    assert table("ann go").state["turn"] == "Ann"
    assert turns(table, 4) == ["Cy", "Bo", "Ann", "Cy"]


def test_reordering_gives_nobody_a_second_turn_or_none():
    table = play(f"{THREE}; next; ann after cy; cy init 30")
    assert turns(table, 4) == ["Cy", "Cy", "Bo", "Ann"]


def test_a_latecomer_waits_if_its_count_has_passed():
    table = play(f"{THREE}; next; add Early hp=5 roll=15; add Late hp=5 roll=7")
    assert turns(table, 4) == ["Late", "Cy", "Ann", "Early"]


def test_surprise():
    table = play("add Ann 2d10; add Bo 2d10; fight ann=20 bo=10 surprised=ann").has("Ann", "flat-footed")
    assert (table.state["round"], table.state["turn"]) == (0, "Bo")
    assert table("next").has("Ann", "-flat-footed").state["round"] == 1


def test_a_timed_condition_ends_on_the_turn_it_began_on():
    table = play(f"{THREE}; n; n; ann is stunned 1r; n").has("Ann", "stunned")
    table("n").has("Ann", "stunned")("n").has("Ann", "-stunned")


def test_a_timed_condition_outlasts_the_fight():
    table = play(f"{THREE}; n; bo is shaken 1m; bo is marked; end; rest 59s").has("Bo", "shaken", attack=-2)
    table("rest 1s").has("Bo", "-shaken marked", attack=0)


def test_a_day_can_end_in_a_fight():
    table = Table(BODY_POINTS, "add Bo 2d10; rest 86397s; bo 1 crit; fight bo=1; next roll=50")
    table.has("Bo", bp=8)


def test_one_raised_in_a_fight_joins_it():
    table = play("add Ann 2d10; add Bo 2d10; bo 99; fight ann=20; bo set now.hp=3 roll=4")
    assert turns(table, 2) == ["Bo", "Ann"]


def test_by_ticks_a_round_of_a_condition_is_a_whole_round():
    table = Table("journey", "add Ann 2d10; add Bo 2d10; fight ann=19 bo=25; bo is stunned 1r; next", turn_order="atb")
    table.has("Bo", "stunned")("next").has("Bo", "-stunned")
