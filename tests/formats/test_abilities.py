"""The `abilities` field, and the attacks that name them."""

import pytest
from formats.test_properties import damaged, read_or_refused, seeded
from hypothesis import given

from bloodied.core.abilities import Course, Modifier, Outcome, Span
from bloodied.core.clock import DAY, MINUTE
from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused
from bloodied.formats.abilities.coverage import decisive, not_modelled
from bloodied.formats.abilities.outcomes import read_outcomes
from bloodied.formats.abilities.spells import cast
from bloodied.formats.fields import read_fields, read_value, sheet_json, write_fields
from bloodied.games.pathfinder import PATHFINDER

POISON = "poison (Fort DC 17; frequency 1/round for 6 rounds; effect 1d4 Con; cure 2 saves)"
BREATH = "breath weapon (30-ft. cone, 6d10 fire, Reflex DC 19 half, every 1d4 rounds)"
CON = Outcome("ability-damage", dice(1, 4), "con")
MEANINGS = {
    POISON: {"trigger": "hit", "dc": 17, "outcomes": (CON,), "course": Course(times=6, cure=2)},
    "poison (DC 14, initial 1d4 Con, secondary death)": {"course": Course(times=1, then=(Outcome("death"),))},
    "disease (filth fever: DC 11; onset 1d3 days; effect 1d4 Con; cure 2 saves)": {
        "course": Course("diseased", Span(dice(1, 3), DAY), DAY, cure=2)
    },
    BREATH: {
        **{"trigger": "action", "dc": 19, "save": "ref", "targets": 3, "recharge": dice(1, 4)},
        "outcomes": (Outcome("damage", dice(6, 10), "fire", save="halves"),),
    },
    "breath weapon (60-ft. line, DC 15, 4d6 acid, 3/day)": {"targets": 2, "uses": 3, "recharge": Dice()},
    "paralysis (1d4+1 rounds, DC 13)": {"outcomes": (Outcome("effect", to="paralyzed", lasts=Span(dice(1, 4, 1))),)},
    "energy drain (2 levels, DC 14)": {"dc": 14, "outcomes": (Outcome("energy-drain", Dice((), 2), save="no"),)},
    "rend (2 claws, 1d6+7)": {"trigger": "rend", "hits": 2, "outcomes": (Outcome("damage", dice(1, 6, 7), "weapon"),)},
    "constrict (1d8+5)": {"trigger": "grab"},
    "burn (1d6, DC 12)": {
        "outcomes": (
            Outcome("damage", dice(1, 6), "fire", save="no"),
            Outcome("ongoing", dice(1, 6), "fire", Span(dice(1, 4))),
        )
    },
    "frightful presence (180 ft., DC 21)": {"trigger": "aura", "save": "will", "kinds": ("fear", "mind-affecting")},
    "channel negative energy 6/day (DC 14, 3d6)": {
        "uses": 6,
        "outcomes": (Outcome("channel", dice(3, 6), "negative", save="halves"),),
    },
    "war song (allies, attack=+2:morale for 1 minute)": {
        "on": "allies",
        "outcomes": (
            Outcome("effect", Dice(), "war song", Span(Dice((), 1), MINUTE), (Modifier("attack", 2, "morale"),)),
        ),
    },
    "fireball (CL 12, DC 17, 2/day)": {"text": "fireball (10d6 fire, Reflex DC 17 half, 3 targets, CL 12, 2/day)"},
    "empowered fireball (CL 5, DC 15)": {
        "outcomes": (Outcome("damage", dice(5, 6), "fire", save="halves", percent=150),)
    },
    "sleep (CL 1, DC 13)": {"hit_dice": Dice((), 4), "caster_level": 1},
    "Poison (Ex) Sting—injury; save Fort DC 17; frequency 1/round for 6 rounds; effect 1d4 Con; cure 2 saves.": {
        "text": POISON
    },
    "paralysis (1 round, DC 13; not modelled: elves are immune)": {"trigger": "hit", "left_out": "elves are immune"},
    "newt curse (Will DC 15, turns you into a newt)": {"trigger": "", "outcomes": ()},
    "death roll (2d8+9 acid)": {"trigger": ""},
    "swallow whole (2d6+9 bludgeoning damage plus 8d6 fire, AC 15, 9 hp)": {
        "trigger": "swallow",
        "outcomes": (Outcome("ongoing", dice(2, 6, 9)), Outcome("ongoing", dice(8, 6), "fire")),
    },
    "swallow whole (1d6 plus 2 Con damage, AC 13, hp 4)": {
        "outcomes": (Outcome("ongoing", dice(1, 6)), Outcome("ongoing", Dice((), 2), "con"))
    },
    "binding word (dazed until a save, Will DC 14)": {"outcomes": (Outcome("effect", to="dazed", until_saved=True),)},
}


def beast(**fields):
    return read_fields({"name": "Beast", "hp": 60} | fields)


@pytest.mark.parametrize("text", MEANINGS)
def test_what_an_ability_means(text):
    (ability,) = read_value("abilities", [text])
    assert {part: getattr(ability, part) for part in MEANINGS[text]} == MEANINGS[text]
    assert read_value("abilities", ability.text) == (ability,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("poison", "poison: it needs a DC"),
        (POISON.replace("Con", "Luck"), "poison: can't understand 'luck'"),
        (POISON.replace("1/round", "1/fortnight"), "poison: can't understand"),
        (POISON.replace("DC 17", "DC 0"), "poison: DC 0 is outside"),
        ("paralysis (0 rounds, DC 13)", "paralysis: '0' comes to nothing"),
        ("paralysis (1d4 rounds)", "paralysis: it needs a DC"),
        ("rend (2 claws)", "rend: it doesn't say what it does"),
        ("zap (2d0 fire, DC 12)", "zap: '2d0' is impossible"),
        ("song (allies, attack=+2:moral)", "song: .*Did you mean 'morale'"),
        ("ward (self, points=20)", "ward: .*points limits"),
        ("fireball (CL 5)", "fireball: it needs a DC"),
        ("(DC 12)", "needs a name"),
        ("stun (DC 12), stun (DC 13)", "two are named 'stun'"),
    ],
)
def test_a_senseless_one_is_refused_by_name(text, cause):
    with pytest.raises(Refused, match=cause):
        beast(abilities=text)


@pytest.mark.parametrize("level", [1, 9, 20])
def test_every_core_spell_can_be_run(level):
    assert [name for name in PATHFINDER.spells if not cast(name, level, 15, 1).trigger] == []


def test_outcomes_alone():
    assert read_outcomes("1d4 Con and death") == (CON, Outcome("death"))
    with pytest.raises(Refused, match="not an effect"):
        read_outcomes("1d4 luck")


def test_an_attack_spells_out_its_own_riders():
    sheet = beast(melee="touch +5 (1d4 Con damage), claw +5 (1d4 plus bleed 2 and grab)")
    assert [attack.riders for attack in sheet.attacks] == [("1d4 con damage",), ("bleed 2", "grab")]
    assert [ability.outcomes for ability in sheet.abilities] == [(CON,), (Outcome("bleed", Dice((), 2)),)]
    assert read_fields(write_fields(sheet) | {"melee": "claw +5 (1d4)"}).abilities == ()


def test_a_full_poison_takes_the_place_of_a_label():
    labelled = beast(melee="sting +5 (1d4 plus poison DC 12)")
    (sting,) = read_fields(write_fields(labelled) | {"abilities": POISON}).attacks
    assert (labelled.attacks[0].poison, sting.poison, sting.riders) == (12, 0, ("poison",))


def test_an_attack_makes_a_rider_of_what_it_names():
    sheet = beast(melee="bite +5 (1d4 plus chill)", abilities=["chill (1d4 Con, DC 12)"])
    assert (sheet.abilities[0].trigger, read_fields(write_fields(sheet))) == ("hit", sheet)


def test_magic_weapons():
    (sword,) = beast(melee="+3 ghost touch longsword +9 (1d8+3)").attacks
    assert (sword.enhancement, sword.touch, sword.tags) == (3, False, {"magic", "slashing", "ghost touch"})


def test_json():
    poison, breath = sheet_json(beast(abilities=[POISON, BREATH]))["abilities"]
    assert poison.items() >= {"name": "poison", "dc": 17, "dice": "1d4", "to": "con", "times": 6, "cure": 2}.items()
    assert (breath["name"], breath["dice"], breath["to"], "times" in breath) == ("breath weapon", "6d10", "fire", False)


@pytest.mark.parametrize(
    ("fields", "deciding", "others"),
    [
        ({"melee": "sting +5 (1d4 plus poison)", "abilities": POISON, "special": "evasion"}, [], []),
        ({"special": "scent, hold breath, death wail"}, ["death wail"], ["scent", "hold breath"]),
        ({"abilities": POISON}, ["poison, which no attack names"], []),
        ({"abilities": "constrict (1d8)"}, ["constrict, as no attack grabs"], []),
        ({"melee": "bite +5 (1d4 plus rot)"}, ["rot"], []),
        ({"melee": "bite +5 (1d4 plus poison DC 12)"}, ["what its poison does after the save"], []),
        ({"abilities": "confusion (CL 7, DC 15)"}, [], []),
        ({"abilities": "glitterdust (CL 7, DC 15)"}, [], ["details of glitterdust"]),
        ({"melee": "bite +5 (2d6)", "abilities": "rake (2 claws +5, 1d4)"}, [], ["rake"]),
        ({"melee": "bite +5 (2d6)", "abilities": "rake (6 claws +5, 1d4+6)"}, ["rake"], []),
        (
            {"melee": "bite +5 (1 plus poison)", "abilities": POISON.replace(")", "; not modelled: then it dies)")},
            ["part of poison"],
            [],
        ),
        ({"unread": ["Race: Elf", "Wand: 5d6 fire"]}, ["Wand: 5d6 fire"], ["Race: Elf"]),
        ({"immune": "moonbeams"}, [], ["immunity to moonbeams"]),
    ],
)
def test_what_is_not_modelled(fields, deciding, others):
    sheet = beast(**fields)
    assert (decisive(sheet), not_modelled(sheet)) == (deciding, deciding + others)


def test_a_lasting_effect_is_not_reliable_without_the_save_that_ends_it():
    breath = "breath weapon (60-ft. cone, petrified, Fort DC 21, 1/day; not modelled: a new save each round ends it)"
    assert decisive(beast(abilities=[breath])) == ["part of breath weapon"]


@seeded
@given(damaged(list(MEANINGS)))
def test_damaged_abilities(text):
    fields = {"name": "Beast", "hp": 5, "melee": "2 claws +5 (1d4 plus poison, war song)", "abilities": [text]}
    if sheet := read_or_refused(read_fields, fields):
        assert read_fields(write_fields(sheet)) == sheet
