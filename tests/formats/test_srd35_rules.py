"""A 3.5 block makes a sheet of that game, with what its rules read. A Pathfinder block makes one of its own."""

import pytest

from bloodied.formats.abilities.coverage import not_modelled
from bloodied.formats.dialect import reading_in
from bloodied.formats.reading import text_entries

LATER_LAYOUT = """Fen Brute CR 3
CE Large giant
Init +0
AC 15, touch 9, flat-footed 15
hp 29 (4d8+11)
Fort +6, Ref +1, Will +1
Melee club +7 (1d8+5)
Base Atk +3; {}
Str 21, Dex 10, Con 15, Int 6, Wis 10, Cha 7
"""


def read(text, game=None):
    with reading_in(game):
        ((_, entry),) = text_entries(text, lambda table: [])
        return entry()[0]


def block(attacks="-", prose="", *, qualities="-", grapple="+12", name="Fen Brute", kind="Large Magical Beast"):
    return f"""{name}
{kind}
Hit Dice: 8d8+16 (52 hp)
Initiative: +0
Armor Class: 15 (-1 size, +6 natural), touch 9, flat-footed 15
Base Attack/Grapple: +3/{grapple}
Full Attack: Bite +7 melee (1d8+5{" plus " + attacks.lower() if attacks in ("Poison", "Disease") else ""})
Special Attacks: {attacks}
Special Qualities: {qualities}
Saves: Fort +6, Ref +1, Will +1
Abilities: Str 21, Dex 10, Con 15, Int 6, Wis 10, Cha 7
Challenge Rating: 3

{prose}
"""


@pytest.mark.parametrize("played", [None, "dnd35", "pathfinder", "old-school"])
def test_a_block_is_of_its_own_game_whichever_is_played(played):
    texts = block(), LATER_LAYOUT.format("Grp +12"), LATER_LAYOUT.format("CMB +9; CMD 19")
    figures = [(each.game, each.grapple, each.cmb, each.cmd) for each in (read(text, played) for text in texts)]
    assert figures == [("dnd35", 12, None, None), ("dnd35", 12, None, None), ("pathfinder", None, 9, 19)]


@pytest.mark.parametrize(("printed", "bonus"), [("–4", -4), ("+0", 0), ("—", None), ("+16*", 16)])
def test_the_grapple_bonus(printed, bonus):
    sheet = read(block(grapple=printed))
    assert (sheet.bab, sheet.grapple, sheet.unread) == (3, bonus, ())


@pytest.mark.parametrize(
    ("whom", "special"),
    [
        ("", ()),
        ("a foe of any size ", ("grab (any)",)),
        ("a Medium or smaller foe ", ("grab (medium)",)),
        ("a foe of its size or smaller ", ("grab (large)",)),
        ("a foe of up to two size categories larger ", ("grab (gargantuan)",)),
        ("a foe at least one size smaller ", ()),
        ("a foe at least two sizes smaller ", ("grab (small)",)),
    ],
)
def test_whom_improved_grab_takes(whom, special):
    prose = f"Improved Grab (Ex): It has to hit {whom}with its bite. Its gullet holds 8 Tiny or smaller foes."
    sheet = read(block("Improved grab", prose))
    assert (sheet.special, sheet.attacks[0].riders) == (special, ("grab",))


def test_a_grab_that_needs_two_hits_says_that_one_is_played():
    sheet = read(block("Improved grab", "Improved Grab (Ex): It has to hit with both bite attacks."))
    assert "needing two hits to grab" in not_modelled(sheet)


def test_trips_and_turning_have_their_own_figures():
    prose = "Trip (Ex): After a bite it may trip (+11 check modifier)."
    sheet = read(block("Trip", prose, qualities="+2 turn resistance"))
    assert (sheet.figure("trip #"), sheet.figure("turn resistance #"), not_modelled(sheet)) == (11, 2, [])


@pytest.mark.parametrize(("career", "level"), [("Cleric", 6), ("Paladin", 3)])
def test_only_class_levels_count_for_turning(career, level):
    assert read(block("Turn undead", name=f"Fen Brute, 6th-Level {career}")).figure("turn undead #") == level


@pytest.mark.parametrize(
    ("prose", "cure"),
    [
        ("Red ache—bite, Fortitude DC 15, incubation period 1d3 days, damage 1d6 Str.", 2),
        ("Mummy rot—bite, Fortitude DC 15, incubation period 1 minute, damage 1d6 Con.", 0),
        (
            "Anyone hurt by its bite needs a DC 15 Fortitude save or be infected with a fever known as devil chills"
            " (incubation period 1d4 days, damage 1d4 Str).",
            3,
        ),
    ],
)
def test_the_saves_that_cure_a_disease(prose, cure):
    (disease,) = read(block("Disease", f"Disease (Ex): {prose}")).abilities
    assert (disease.trigger, disease.dc, disease.course.cure) == ("hit", 15, cure)


@pytest.mark.parametrize(
    ("words", "later"),
    [
        (" or sink into a heavy sleep for 2d4 minutes", 0),
        (", initial damage sleep for 1 minute, secondary damage sleep for another 5d6 minutes", 1),
    ],
)
def test_a_poison_that_brings_sleep(words, later):
    (poison,) = read(block("Poison", f"Poison (Ex): Injury, Fortitude DC 16{words}.")).abilities
    assert (poison.dc, poison.outcomes[0].to, len(poison.course.then), poison.left_out) == (16, "asleep", later, "")


def test_regeneration_that_needs_two_qualities_in_one_weapon():
    prose = "Regeneration (Ex): Only good-aligned silvered weapons deal it normal damage."
    assert read(block(prose=prose, qualities="Regeneration 5")).regeneration_stopped_by == ("good and silver",)


@pytest.mark.parametrize(("size", "played"), [("Tiny", True), ("Diminutive", False)])
def test_only_a_tiny_swarm_is_played_as_halving_blades(size, played):
    sheet = read(block(qualities="Half damage from slashing and piercing", kind=f"{size} Animal (Swarm)"))
    assert (not not_modelled(sheet)) == played


def test_its_spells_are_those_of_its_game():
    sheet = read(block("Spell-like abilities", "Spell-Like Abilities: 1/day—slay living (DC 17). Caster level 9th."))
    assert "death" in [each.kind for each in sheet.abilities[0].outcomes]


@pytest.mark.parametrize(("kind", "uses"), [("Known", [7, 4]), ("Prepared", [1, 1])])
def test_a_sorcerer_has_the_casts_that_its_heading_gives(kind, uses):
    spells = f"Typical Spells {kind} (6/7/4; save DC 13 + spell level): 0—light; 1st—magic missile; 2nd—scorching ray."
    assert [each.uses for each in read(block("Spells", spells)).abilities if each.trigger] == uses


def test_wounding_that_is_told_as_bleeding_takes_no_con():
    prose = "Wounding (Ex): Whoever its bite hurts goes on bleeding, losing 2 hit points per round."
    sheet = read(block("Wounding", prose))
    (ability,) = sheet.abilities
    assert [(each.kind, each.amount.bonus) for each in ability.outcomes] == [("bleed", 2)]
    assert sheet.attacks[0].riders == (ability.name,)
