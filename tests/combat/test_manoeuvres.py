"""Trips, grapples and the rest, by each game's text."""

import pytest
from tabletop import Table

PAIR = """add Bran 6d10 hp=60 ac=18 cmb=8 cmd=20 melee="longsword +9/+4 (1d8+3)"
add Brute hp=50 ac=15 cmb=6 cmd=19 melee="club +5 (1d6+2)" """
OPPOSED = """add Bran 6d10 hp=60 ac=18 str=16 melee="longsword +9/+4 (1d8+3)"
add Brute 4d8 side=foes hp=50 ac=15 touch_ac=10 str=14 dex=12 melee="greataxe +5 (1d12+3)" """


def said(table):
    return " | ".join(each.text for each in table.last.reasons)


def pathfinder(script=""):
    return Table("pathfinder", PAIR)(script)


def three_five(script=""):
    return Table("dnd35", OPPOSED)(script)


@pytest.mark.parametrize(
    ("setup", "face", "falls"),
    [
        ("", 11, True),
        ("", 10, False),
        ('bran set feats="improved trip"', 9, True),
        ('bran set feats="improved trip, greater trip"', 7, True),
        ('bran set feats="improved trip" special="cmb +10 trip"', 8, False),
        ('brute set feats="improved trip"', 12, False),
        ("brute set subtypes=dwarf", 14, False),
        ("bran is power-attack", 12, False),
        ("bran is combat-expertise", 12, False),
        ("bran is enlarged", 9, True),
        ("brute is stunned", 5, True),
        ("brute set cmd=60", 20, True),
        ("bran set cmb=40", 1, False),
    ],
)
def test_what_goes_into_a_trip(setup, face, falls):
    pathfinder(setup)(f"bran trips brute roll={face}").has("Brute", "prone" if falls else "-prone").has(
        "Bran", "-prone"
    )


def test_a_manoeuvre_explains_its_figures_and_names_the_attack_of_opportunity():
    table = pathfinder("bran is blessed; bran trips brute +2 roll=8")
    assert "11: +8 CMB, +1 conditions, +2 the game master's word" in said(table)
    assert "attack of opportunity by Brute" in said(table)
    assert "opportunity" not in said(pathfinder('bran set feats="improved trip"; bran trips brute roll=8'))


@pytest.mark.parametrize("make", [pathfinder, three_five])
@pytest.mark.parametrize("verb", ["trips", "bull-rushes", "overruns"])
def test_one_size_larger_is_the_limit(make, verb):
    table = make("brute set size=huge").refuses(f"bran {verb} brute", "too big")
    assert table(f"bran is enlarged; bran {verb} brute").last.rolls


def test_what_cannot_be_tried():
    table = pathfinder().refuses("bran trips bran", "itself").refuses("bran pins brute", "must hold")
    table.refuses("bran trips brute axe", "Unknown word").refuses("bran shoves brute", "bull-rushes")
    table("brute is prone").refuses("bran trips brute", "prone already")
    table("bran is total-defense").refuses("bran grapples brute", "total-defense")
    assert not pathfinder("brute set immune=trip; bran trips brute").has("Brute", "-prone").last.rolls


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bull-rushes brute roll=11", "by up to 5 feet"),
        ("bull-rushes brute roll=16", "by up to 10 feet"),
        ("overruns brute roll=15", "moves through"),
        ("overruns brute roll=16", "runs Brute down"),
        ("disarms brute roll=11", "drop its club"),
        ("disarms brute +2 roll=19", "its other hand"),
        ("disarms brute unarmed roll=14", "fails to disarm"),
        ("disarms brute -1 roll=2", "drops its longsword"),
        ("sunders brute roll=11,5", "wears for 8"),
    ],
)
def test_margins(line, words):
    assert words in said(pathfinder(f"bran {line}").has("Brute", hp=50))


def test_a_grapple_is_kept_pinned_and_escaped():
    table = pathfinder("bran grapples brute roll=11")
    table("bran grapples brute damage roll=4,5").has("Brute", "grappled", hp=42)  # 4 + 8 + 5 against 19 - 2
    table("bran pins brute roll=4").has("Brute", "pinned").has("Bran", "pinning")
    table("brute escapes roll=20").has("Brute", "-pinned -grappled").has("Bran", "-grappled -pinning")


def test_a_failed_check_or_letting_go_ends_a_grapple():
    table = pathfinder("bran grapples brute roll=11").refuses("bran escapes", "releases")
    table("bran grapples brute roll=3").has("Brute", "-grappled").has("Bran", "-grappled")
    table("undo; bran releases").has("Brute", "-grappled").has("Bran", "-grappled").refuses("bran releases", "nobody")


def test_the_held_can_take_control():
    table = pathfinder("bran grapples brute roll=11; brute grapples bran roll=12").has("Bran", "grappled")
    table.refuses("bran releases", "nobody")("brute releases").has("Bran", "-grappled")


def test_keeping_a_grab_deals_its_damage_and_constricts():
    table = pathfinder('brute set melee="bite +5 (1d4 plus grab)" abilities="constrict (1d6)"')
    table("brute grapples bran roll=10,2").has("Bran", "grappled", hp=58)
    table("brute grapples bran roll=10,4,3").has("Bran", hp=51)


def test_a_trip_in_3_5_is_a_touch_and_then_opposed():
    three_five("bran trips brute roll=1").has("Brute", "-prone")
    three_five("bran trips brute roll=20,10,11").has("Brute", "prone")  # a tie goes to the higher bonus
    table = three_five("bran trips brute roll=5,10,12").has("Brute", "-prone").has("Bran", "-prone")
    assert "Brute trips Bran back" in said(table)
    table("brute trips bran back roll=12,10").has("Bran", "prone")
    three_five('bran set feats="improved trip"; bran trips brute roll=5,10,15').has("Brute", "prone")


def test_a_grapple_in_3_5():
    table = three_five("bran grapples brute roll=5,10,13,2").has("Brute", "grappled", nonlethal=5)
    table("bran grapples brute lethal roll=14,13,1").has("Brute", hp=46)
    table("bran pins brute roll=10,10").has("Brute", "pinned")
    table("brute escapes roll=20,1").has("Brute", "grappled -pinned")
    table("brute escapes roll=20,1").has("Brute", "-grappled").has("Bran", "-grappled")
    three_five("brute set size=huge; bran grapples brute roll=20").has("Brute", "-grappled")


def test_weapons_are_opposed_in_3_5():
    assert "drop its greataxe" in said(three_five("bran disarms brute roll=11,10"))
    assert "Brute disarms Bran back" in said(three_five("bran disarms brute roll=10,11"))  # +9 against +5 and +4
    assert "up to 15" in said(three_five("bran is charging; bran bull-rushes brute roll=12,5"))
    three_five("bran overruns brute roll=10,10").has("Brute", "prone")


@pytest.mark.parametrize("verb", ["trips", "grapples", "disarms", "sunders", "bull-rushes", "overruns", "pins"])
def test_the_old_school_game_has_none(verb):
    Table("old-school", "add Bran class=fighter; add Orc hd=1").refuses(f"bran {verb} orc", "no manoeuvres")


def test_a_spell_or_a_manoeuvre_provokes_the_confused():
    table = pathfinder('bran set abilities="magic missile (CL 1)"; fight bran=20 brute=5; brute is confused')
    table("bran uses magic on brute; next").has("Brute", "striking-back")
    table("undo; undo; bran trips brute roll=10; next").has("Brute", "striking-back")


def test_extra_legs_count_against_an_overrun():
    pathfinder("add wolf; bran overruns wolf roll=14").has("Wolf", "-prone")  # 22 against 14 + 4
    pathfinder("add wolf; bran overruns wolf roll=15").has("Wolf", "prone")


def test_a_grapple_deals_the_damage_of_an_attack_under_any_system():
    table = Table("vigour", f"{OPPOSED}; bran is enlarged; bran grapples brute roll=20")
    assert "damage 2d6+6" in said(table("bran attacks brute roll=18"))
    assert "damage 2d6+6" in said(table("bran grapples brute damage roll=20"))


def test_only_the_best_cover_counts_and_not_against_manoeuvres():
    table = pathfinder("brute is cover; brute is improved-cover").has("Brute", defense=8)
    table("bran trips brute roll=11").has("Brute", "prone")


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35"])
def test_a_sunder_says_that_no_item_is_harmed(rules):
    table = Table(rules, "add sample:5; add ogre; fighter sunders ogre +40 roll=19")
    assert "no item is harmed here, so Ogre's attacks and AC stay as they were" in str(table.last)
    table("ogre is disarmed").refuses("ogre attacks fighter greatclub", "has dropped its greatclub")
