"""What was read of an ability is trusted only if its words hold nothing more. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_blocks import one

from bloodied.formats.abilities.coverage import decisive, not_modelled
from bloodied.formats.fields import read_fields, write_fields

HOWL = "Howl (Su) As a standard action it howls. "
NUMB = "Numbing (Ex) Anyone hit by its claw must make a DC 14 Fortitude save or be paralyzed for 1d4 rounds."


@pytest.mark.parametrize(
    "prose",
    [
        "Shatter (Ex) When reduced to 0 hit points it bursts. All creatures within 10 feet take 3d6 points of cold"
        " damage (Reflex DC 13 half).",
        "Tarnish (Su) Against creatures made of brass, its bite deals 3d6 points of damage (Reflex DC 15 negates).",
        "Pummel (Ex) If it hits one foe twice in a round, that foe must make a DC 15 Fortitude save or be stunned.",
        HOWL + "Any creature capable of speech must make a DC 15 Will save or be dazed for 1 round.",
        HOWL + "Any wounded creature within 30 feet must make a DC 15 Will save or be dazed for 1 round.",
        HOWL + "Creatures of 4 Hit Dice or more must make a DC 15 Will save or be dazed for 1 round.",
        "Boil (Su) Any creature submerged within 50 feet takes 6d6 points of fire damage (DC 20 Fortitude half).",
        "Dread Aura (Su) Anyone within 30 feet is paralyzed for 1d4 rounds.",
        "Hex (Su) Claw—contact; save Will DC 20; frequency 1/day; effect 1d6 Constitution drain.",
    ],
)
def test_a_limit_that_no_phrase_holds_stops_it_from_running(prose):
    sheet = thing(prose=prose)
    (ability,) = sheet.abilities
    assert (ability.trigger, decisive(sheet)) == ("", [ability.name])


@pytest.mark.parametrize(
    "prose",
    [
        NUMB + " It heals 25 points of damage for each victim.",
        NUMB + " Those who save are instead sickened until it stops humming.",
        NUMB + " This works only in the dark.",
        NUMB.replace(" for 1d4 rounds", ""),
        NUMB.replace("for 1d4 rounds", "for as long as it hums"),
        NUMB.replace("paralyzed for 1d4 rounds", "dazed for 1 round and unable to speak"),
    ],
)
def test_more_than_was_read_may_decide_a_fight(prose):
    sheet = thing(prose=prose)
    assert (sheet.abilities[0].trigger, decisive(sheet)) == ("hit", ["part of numbing"])
    assert decisive(read_fields(write_fields(sheet))) == ["part of numbing"]


@pytest.mark.parametrize(
    "more",
    [
        "This is a poison effect. The save DC is Constitution-based.",
        "A fen thing is 9 feet long when grown, and lives only in the south.",
        "Each time it numbs a victim, it gains 5 temporary hit points.",
    ],
)
def test_lore_and_details_raise_no_doubt(more):
    assert decisive(thing(prose=f"{NUMB} {more}")) == []


def test_an_aura_that_frightens_animals_routs_nobody():
    prose = "Unnatural Aura (Su) Animals will not come within 30 feet of it, and panic if they are driven to."
    sheet = one(
        BLOCK.format(**PARTS | {"prose": prose}).replace("Init +1", "Init +1\nAura unnatural aura (30 ft.)\nDefense")
    )
    assert ([ability.trigger for ability in sheet.abilities], decisive(sheet)) == ([""], [])


def test_figures_alone_make_no_action():
    sheet = thing(offence="Special Attacks last gasp (10-ft. burst, 3d6 cold, Reflex DC 13 half)")
    assert (sheet.abilities[0].trigger, decisive(sheet)) == ("", ["last gasp"])


def test_the_sentences_after_a_poison_are_kept():
    line = "Poison (Ex) Bite—injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1 Str; cure 1 save."
    assert decisive(thing(prose=f"{line} A victim that fails twice is blinded.")) == ["part of poison"]


def test_a_free_action_with_no_frequency_is_more_than_the_lab_plays():
    fields = {"name": "Idol", "hp": 30, "melee": "slam +5 (1d8)"}
    assert decisive(read_fields(fields | {"abilities": "spit (free action, 1 target, 2d6 fire)"})) == [
        "spit after the first round"
    ]


def test_a_recharge_told_in_a_later_sentence():
    prose = (
        "Ember Breath (Su) It breathes a 20-foot cone that deals 5d6 points of fire damage (DC 16 Reflex half)."
        " Once it has breathed, it cannot do so again for 1d6 rounds."
    )
    assert texts(thing(prose=prose)) == ["ember breath (cone, 5d6 fire, Reflex DC 16, every 1d6 rounds)"]


def test_a_shadows_strength_damage_runs_from_its_name():
    block = BLOCK.format(**PARTS | {"offence": "Special Attacks strength damage"})
    sheet = one(block.replace("bite +9 (1d6+3), 2 claws +9 (1d4+3)", "incorporeal touch +9 (1d8 Strength)"))
    (touch,) = sheet.abilities
    assert (touch.name, decisive(sheet)) == (sheet.attacks[0].riders[0], [])
    assert {"fatal", "negative"} <= set(touch.kinds)


def test_a_docile_beast_is_reliable():
    assert (
        not_modelled(thing(prose="Docile (Ex) Unless it is trained for war, its hooves are secondary attacks.")) == []
    )


def test_a_harmless_name_hides_no_damage():
    assert decisive(thing(prose="Spines (Ex) Whoever strikes it takes 2d6 points of piercing damage.")) == ["spines"]


ARCHER = {"melee": "dagger +6/+1 (1d4+1)", "ranged": "longbow +11/+6 (1d8+3/x3)"}


@pytest.mark.parametrize(
    ("attacks", "feats", "deciding", "others"),
    [
        ({"melee": "bite +12 (4d6+8)"}, "vital strike, great cleave", ["vital strike", "great cleave"], []),
        (ARCHER, "rapid shot, manyshot, deadly aim, point-blank shot", [], ["point-blank shot"]),
        ({"melee": "bite +12 (4d6+8)"}, "cleave", [], ["cleave"]),
        ({"melee": "bite +12 (2d6+4), 2 claws +12 (1d8+4)"}, "vital strike, cleave", [], ["vital strike", "cleave"]),
        ({"melee": "falchion +16/+11 (2d4+9/15-20)"}, "stunning critical", ["stunning critical"], []),
        ({"melee": "club +9 (1d6+2)"}, "stunning critical", [], ["stunning critical"]),
        ({"melee": "club +9 (1d6+2)"}, "iron will, weapon focus (club), moon dance", ["moon dance"], []),
        ({"melee": "club +9 (1d6+2)"}, "combat casting eschew materials", [], ["combat casting eschew materials"]),
    ],
)
def test_feats_that_no_rule_plays(attacks, feats, deciding, others):
    sheet = read_fields({"name": "Reeve", "hit_dice": "6d10", "bab": 6, "feats": feats} | attacks)
    assert (decisive(sheet), not_modelled(sheet)) == (deciding, deciding + others)


@pytest.mark.parametrize(
    ("words", "trigger"),
    [("It stays invisible even when it attacks.", "running"), ("It can vanish, as the spell.", "")],
)
def test_natural_invisibility_lasts_only_if_it_says_so(words, trigger):
    assert thing(prose=f"Natural Invisibility (Ex) {words}").abilities[0].trigger == trigger


@pytest.mark.parametrize(("last", "deciding"), [("trap spotter", []), ("moon strike", ["rogue talents"])])
def test_talents_are_judged_one_by_one(last, deciding):
    talents = f"Run\nSQ rogue talents (combat trick, fast stealth, finesse rogue, ledge walker, stand up, {last})"
    assert decisive(thing(feats=talents)) == deciding


@pytest.mark.parametrize(
    ("prose", "phrase"),
    [
        (HOWL + "All humanoids within 30 feet must make a DC 15 Will save or be dazed for 1 round.", "only humanoid"),
        (
            HOWL + "Those of 4 HD or less must make a DC 15 Will save or be dazed for 1 round.",
            "only 4 hit dice or fewer",
        ),
        (HOWL + "All hearing creatures must make a DC 15 Will save or be dazed for 1 round.", "not deafened"),
        (NUMB.replace("Anyone", "Any living creature"), "only living"),
        (NUMB.replace("Anyone", "Any non-evil creature"), "not evil"),
        (NUMB + " Elves are immune to this effect.", "not elf"),
        (NUMB + " A creature that saves is immune to the same thing's numbing for 24 hours.", "once a day each"),
    ],
)
def test_a_limit_that_a_phrase_holds_is_played(prose, phrase):
    sheet = thing(prose=prose)
    assert (sheet.abilities[0].text.endswith(f", {phrase})"), not_modelled(sheet)) == (True, [])


@pytest.mark.parametrize(
    ("parts", "special", "deciding"),
    [
        ({"offence": "Special Attacks grab (Huge)"}, "grab (huge)", False),
        ({"prose": "Grab (Ex) It can grab foes of any size."}, "grab (any)", False),
        ({"prose": "Grab (Ex) It can grab a foe one size larger than itself."}, "grab (huge)", False),
        ({"prose": "Grab (Ex) It can grab foes far larger than itself."}, "its grab on larger foes", True),
    ],
)
def test_how_large_a_foe_it_can_grab(parts, special, deciding):
    sheet = thing(rider=" plus grab", **parts)
    assert (sheet.special, bool(decisive(sheet))) == ((special,), deciding)


def test_what_a_universal_rule_leaves_out_is_listed():
    sheet = thing(rider=" plus burn", offence="Special Attacks burn (1d6, DC 14)")
    assert (not_modelled(sheet), decisive(sheet)) == (["details of burn"], [])


def test_constant_spells_that_the_rules_play():
    sheet = thing(offence="Spell-Like Abilities (CL 9th)\nConstant—freedom of movement, true seeing")
    assert [(each.name, each.trigger) for each in sheet.abilities] == [
        ("freedom of movement", "running"),
        ("true seeing", ""),
    ]
    assert "true seeing" not in not_modelled(sheet)


@pytest.mark.parametrize(("when", "deciding"), [("at midnight", []), ("immediately", ["create spawn"])])
def test_spawn_matter_only_if_they_join_the_fight(when, deciding):
    assert decisive(thing(prose=f"Create Spawn (Su) Those that it has slain rise {when} as bog zombies.")) == deciding
