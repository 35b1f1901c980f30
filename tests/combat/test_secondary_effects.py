"""A Pathfinder poison does one thing on the first failed save, and another on each later one."""

from combat.test_grips_and_wear import against

POISON = "poison (Fort DC 40, frequency 1/round for 3 rounds, effect 1 Dex, on later failures 2 Str{})"


def test_the_first_failure_differs_from_the_rest():
    table = against("bite +9 (1 plus poison)", POISON.format(""))
    table("thing attacks bran roll=10,2").has("Bran", dex_damage=1, str_damage=0)
    table("light 2r roll=2,2").has("Bran", dex_damage=1, str_damage=4)


def test_a_second_dose_is_a_later_failure():
    table = against("bite +9 (1 plus poison)", POISON.format(""))
    table("thing attacks bran roll=10,2")("thing attacks bran roll=10,2").has("Bran", dex_damage=1, str_damage=2)


def test_after_an_onset_the_first_effect_still_comes_first():
    table = against("bite +9 (1 plus poison)", POISON.format(", onset 1 round"))
    table("thing attacks bran roll=10,2")("light 2r roll=2,2").has("Bran", dex_damage=1, str_damage=2)
