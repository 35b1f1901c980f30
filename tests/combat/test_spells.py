"""Spells, against their whole entries: whom each works on, its dice, and what a save does."""

from typing import get_args

import pytest
from tabletop import BODY_POINTS, Table

from bloodied.combat.creature.abilities import in_hands_of
from bloodied.combat.creature.kinds import KINDS
from bloodied.core.abilities import OutcomeKind
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.abilities.spells import cast
from bloodied.games import PATHFINDER


def casting(spell, target, rules="pathfinder"):
    """Mage, whose touches miss only on a 1, and Foe, who has these fields."""
    return Table(rules, f'add Mage 12d6 bab=40 abilities="{spell}"\nadd Foe side=foes hp=200 {target}')


def said(table):
    return "\n".join(reason.text for reason in table.last.reasons)


def test_every_kind_of_outcome_has_its_class():
    assert KINDS.keys() == set(get_args(OutcomeKind))


@pytest.mark.parametrize("name", PATHFINDER.spells)
@pytest.mark.parametrize("level", [1, 9, 20])
def test_every_spell_runs_and_reads_back(name, level):
    spell = cast(name, level, 15, 1)
    assert in_hands_of(Sheet("Mage"), spell, PATHFINDER).is_spell
    assert read_ability(spell.text) == spell


@pytest.mark.parametrize(
    ("spell", "target", "rolls", "left"),
    [
        ("searing light (CL 10)", "20d8", "10,20", 180),
        ("searing light (CL 10)", "20d8 type=undead", "10,55", 145),
        ("searing light (CL 10)", "20d8 type=construct", "10,5", 195),
        ("holy smite (CL 10, DC 20)", "20d8 alignment=CE", "21,1", 179),
        ("holy smite (CL 10, DC 20)", "20d8 alignment=CE type=outsider", "60,1", 140),
        ("holy smite (CL 10, DC 20)", "20d8 alignment=N", "21,1", 190),
        ("holy smite (CL 10, DC 20)", "20d8 alignment=N", "21,20", 195),
        ("holy smite (CL 10, DC 20)", "20d8 alignment=LG", "", 200),
        ("flame strike (CL 9, DC 20)", "20d8 immune=fire", "31,1", 184),
        ("wall of fire (CL 7)", "20d8 type=undead", "5", 176),
        ("horrid wilting (CL 15, DC 20)", "20d8 type=plant", "120,1", 80),
        ("slay living (CL 9, DC 20)", "20d8", "10,20,3", 188),
        ("slay living (CL 9, DC 20)", "20d8", "10,1,72", 119),
        ("finger of death (CL 13, DC 20)", "20d8 type=construct", "", 200),
        ("disintegrate (CL 11, DC 20)", "20d8 type=undead", "10,20,5", 195),
        ("empowered fireball (CL 5, DC 20)", "20d8", "21,1", 169),
        ("magic missile (CL 5)", "20d8", "1,2,3", 191),
        ("magic missile (CL 5)", "20d8 sr=10", "1,5,2,3", 191),
        ("magic missile (CL 5)", "20d8 sr=10", "1,4", 200),
        ("scorching ray (CL 11)", "20d8", "10,4,1,10,5", 191),
        ("acid arrow (CL 3)", "20d8 sr=60", "10,2", 198),
        ("fireball (5d6 fire, Reflex DC 14)", "20d8 sr=60", "20,20", 200),
        ("fireball (CL 5, DC 20)", "20d8 size=fine special=swarm", "20,1", 170),
        ("mass inflict light wounds (CL 9, DC 20)", "20d8 size=fine special=swarm", "", 200),
        ("mass cure light wounds (CL 9, DC 20)", "20d8 type=undead", "5,20", 193),
        ("lay on hands (2d6)", "20d8 type=undead", "10,7", 193),
        ("channel positive energy (2d6, DC 15)", '20d8 type=undead special="channel resistance +4"', "8,11", 196),
        ("channel positive energy (2d6, DC 15)", "20d8 type=undead", "8,11", 192),
        ("phantasmal killer (CL 7, DC 15)", "20d8", "15", 200),
        ("phantasmal killer (CL 7, DC 15)", "20d8", "14,15,9", 191),
    ],
)
def test_what_a_spell_deals(spell, target, rolls, left):
    casting(spell, target)(f"mage uses {spell.split(' (')[0]} on foe" + (rolls and f" roll={rolls}")).has(
        "Foe", hp=left
    )


@pytest.mark.parametrize(
    ("spell", "target", "rolls", "conditions"),
    [
        ("hold person (CL 5, DC 20)", "4d8 type=humanoid", "1", "paralyzed"),
        ("hold person (CL 5, DC 20)", '4d8 type="monstrous humanoid"', "", "-paralyzed"),
        ("hold monster (CL 9, DC 20)", "4d8 type=dragon", "", "-paralyzed"),
        ("sleep (CL 1, DC 20)", "2d8 subtypes=elf", "", "-asleep"),
        ("cause fear (CL 1, DC 10)", "5d8", "20", "shaken"),
        ("cause fear (CL 1, DC 10)", "6d8", "", "-shaken"),
        ("color spray (CL 1, DC 20)", "2d8", "2,1,1", "unconscious blinded stunned"),
        ("color spray (CL 1, DC 20)", "4d8", "1,1", "-unconscious blinded stunned"),
        ("color spray (CL 1, DC 20)", "5d8", "1", "-blinded stunned"),
        ("charm person (CL 1, DC 15)", "4d8", "10", "charmed"),
        ("hideous laughter (CL 3, DC 20)", "4d8 int=2", "", "-dazed"),
        ("cloudkill (CL 9, DC 15)", "3d8", "", "dead"),
        ("cloudkill (CL 9, DC 15)", "6d8", "20,2", "-dead con-damaged"),
        ("sound burst (CL 3, DC 20)", "4d8 type=undead", "3", "-stunned"),
        ("blindness/deafness (CL 3, DC 20)", "4d8 type=undead", "", "-blinded"),
        ("slow (CL 5, DC 20)", "4d8 special=incorporeal", "50", "-slowed"),
        ("slow (CL 5, DC 20)", "4d8 special=incorporeal", "51,1", "slowed"),
        ("bless (CL 1)", "4d8 type=undead", "", "-blessed"),
        ("prayer (CL 5)", "4d8", "", "disfavored -prayer"),
    ],
)
def test_whom_a_spell_takes(spell, target, rolls, conditions):
    table = casting(spell, target)(f"mage uses {spell.split(' (')[0]} on foe" + (rolls and f" roll={rolls}"))
    table.has("Foe", conditions)


def test_a_charm_is_easier_to_resist_in_a_fight():
    table = casting("charm person (CL 1, DC 15)", "4d8")("fight Mage=10 Foe=5; mage uses charm on foe roll=10")
    table.has("Foe", "-charmed")


def test_what_a_sheet_does_not_say_is_named():
    table = casting("unholy blight (CL 7, DC 15)", "4d8")("mage uses unholy on foe")
    assert "no alignment, so it is taken as neutral" in said(table)


def test_sleep_takes_the_weakest_first_and_four_hit_dice_in_all():
    table = casting("sleep (CL 1, DC 60)", "3d8")("add Ant 1d8; add Bee 2d8; mage uses sleep on foe ant bee roll=2,2")
    table.has("Foe", "-asleep").has("Ant", "asleep").has("Bee", "asleep")


def test_missiles_go_round_their_targets_and_no_further():
    table = casting("magic missile (CL 5)", "9d8")("add Imp hp=20; mage uses magic on foe imp roll=1,2,4")
    table.has("Foe", hp=193).has("Imp", hp=17)
    casting("hold person (CL 5, DC 15)", "4d8")("add Imp hp=9").refuses("mage uses hold on foe imp", "takes 1 target")


@pytest.mark.parametrize(("damage", "rolls", "rounds"), [(60, "4", 4), (110, "8", 8), (160, "16", 16)])
def test_a_power_word_lasts_by_hit_points(damage, rolls, rounds):
    table = casting("power word stun (CL 15)", "20d8")(f"foe {damage}; mage uses power on foe roll={rolls}")
    table(f"light {rounds - 1}r").has("Foe", "stunned")("light 1r").has("Foe", "-stunned")


@pytest.mark.parametrize("rules", ["pathfinder", "dnd35", "vigour", "journey", BODY_POINTS, "vitality"])
def test_harm_drops_nobody_and_disintegrate_leaves_nobody_dying(rules):
    spells = "harm (CL 15, DC 60), disintegrate (CL 11, DC 60)"
    table = Table(rules, f'add Mage 15d6 bab=40 side=foes abilities="{spells}"\nadd Bran 4d10 hp=40 con=30 fort=30')
    table("mage uses harm on br roll=10,2").has("Bran", "-dead -unconscious")
    table("mage uses disint on br roll=10,2,44").has("Bran", "dead")


def test_a_rolled_penalty_is_halved_by_a_save():
    table = casting("ray of enfeeblement (CL 4, DC 15)", '4d8 str=18 melee="club +4 (1d6+4)"')
    table("mage uses ray on foe roll=10,6,20; add Post hp=50; foe attacks post roll=15,3").has("Post", hp=45)


def test_mirror_images_are_rolled():
    assert "has 3 left" in said(
        casting("mirror image (CL 6)", '4d8 melee="club +30 (1)"')("mage uses mirror roll=2; foe attacks mage roll=9,2")
    )


def test_heal_cures_damage_to_scores_and_conditions_but_no_drain():
    table = Table("pathfinder", 'add Ana 11d8 abilities="heal (CL 11)"\nadd Bran 9d10 hp=90')
    table("br 50; br str-damage 3; br dex-drain 2; br is sickened; br is exhausted; ana uses heal on br")
    table.has("Bran", "-sickened -exhausted", hp=90, str_damage=0, dex_drain=2)


def test_the_restorations():
    table = Table("pathfinder", 'add Ana 9d8 abilities="lesser restoration (CL 7), restoration (CL 7)"\nadd Bran 9d10')
    table("br is exhausted; ana uses lesser on br").has("Bran", "fatigued -exhausted")
    table("br str-drain 3; br dex-drain 1; br wis-damage 4; br energy-drain 2 dc=99; rest 1d; br energy-drain 1")
    table("ana uses restoration on br").has("Bran", "-fatigued", str_drain=0, dex_drain=1, negative_levels=2)
    table("ana uses restoration on br").has("Bran", wis_damage=0, negative_levels=1)


def test_enervation_feeds_the_undead():
    casting("enervation (CL 9)", "9d8 type=undead")("mage uses enerv on foe roll=10,3").has("Foe", temp=15)


def test_a_mass_cure_is_worth_its_tier_in_body_points():
    table = Table(BODY_POINTS, 'add Ana 11d8 abilities="mass cure moderate wounds (CL 11)"\nadd Bran 4d10 hp=30')
    table("br 39; ana uses mass on br roll=5").has("Bran", pending_cure=8)


def test_one_who_saves_is_immune_to_that_creatures_presence_for_a_day():
    table = Table("pathfinder", 'add 2 Drake 17d12 abilities="frightful presence (DC 15)"\nadd Bran 9d10')
    table("drake1 uses fright on br roll=10,20; drake1 uses fright on br").has("Bran", "-shaken")
    table("drake2 uses fright on br roll=10,1").has("Bran", "shaken")
    table("light 1d; drake1 uses fright on br roll=10,1").has("Bran", "shaken")


def test_a_cockatrices_bite_ends_in_stone():
    bite = 'melee="bite +30 (1 plus stone)" abilities="stone (on a hit, 1d4 Dex petrifies at 0, Fort DC 12)"'
    table = Table("pathfinder", f"add Bird hp=9 {bite}\nadd Bran 9d10 dex=6")
    table("bird attacks br roll=9,1,4").has("Bran", "-petrified")("bird attacks br roll=9,1,4")
    table.has("Bran", "petrified", dex_damage=6)
