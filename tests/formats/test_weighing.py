"""What no rule runs is passed over only with a reason. Every creature here is invented."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, texts, thing
from formats.test_blocks import one

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.abilities.spells import cast
from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER

HERO = read_fields(
    {"name": "Hero", "hit_dice": "3d10", "melee": "sword +6 (1d8+3)", "alignment": "NG", "subtypes": "human"}
)
GHOUL = read_fields(
    {"name": "Ghoul", "hp": 13, "type": "undead", "alignment": "CE", "melee": "bite +3 (1d6)", "dr": "5/silver"}
)
REEVE = {"name": "Reeve", "hit_dice": "6d10", "bab": 6, "str": 18, "side": "foes"}


def spells(rows):
    return thing(offence=f"Wizard Spells Prepared (CL 9th)\n{rows}")


@pytest.mark.parametrize(
    ("prose", "why"),
    [
        ("Knack (Ex) Its bite is a primary attack.", "it is in its figures"),
        ("Knack (Ex) It is at home in the reeds, and gains a +8 bonus on Stealth checks.", "it bears only on skills"),
        ("Knack (Ex) As a free action it can squeeze through any crack without losing speed.", "there is no map"),
        (
            "Knack (Su) It can lay an egg in a helpless creature, which dies in 3 days.",
            "it needs a helpless or willing victim",
        ),
        ("Knack (Su) While underwater, it is invisible.", "it needs the right place"),
        ("Knack (Su) By spending 1 hour it can curse a well. Who drinks is blinded.", "it takes longer than a fight"),
        (
            "Knack (Ex) On a critical hit the victim must make a DC 13 Will save or be dazed for 1 round.",
            "too small to decide it",
        ),
    ],
)
def test_a_description_can_show_that_it_has_no_bearing(prose, why):
    sheet = thing(prose=prose)
    assert (decisive(sheet), explained(sheet)) == ([], [f"knack ({why})"])


@pytest.mark.parametrize(
    "prose",
    [
        "It can fly at twice its speed, and as a swift action it can make a bite attack.",
        "It can sense any foe, and its bite functions as a slaying arrow.",
        "While underwater it is slow. On land it has a 50% miss chance.",
        "When it is hurt, it gains a +4 bonus on attack rolls and damage rolls.",
        "It can drain a helpless creature or one that it is grappling, dealing 2d6 points of Constitution damage.",
        "Anyone who sees it walk must make a DC 15 Will save or turn into a toad.",
        "It can see in the dark, and can use chain lightning at will.",
        "It is immune to bludgeoning.",
        "It can inspire courage as a 7th-level bard, in all of its hive within telepathic range.",
        "Its bite is a primary attack that deals nonlethal damage.",
        "As a standard action it shrieks. Those who hear are, as with a bat, stunned for 1d4 rounds.",
    ],
)
def test_a_harmless_topic_hides_no_power(prose):
    assert decisive(thing(prose=f"Knack (Su) {prose}")) == ["knack"]


def test_it_may_make_its_own_victims_helpless():
    feeding = "Sip (Ex) It can feed on a sleeping creature, which takes 1d4 points of Constitution damage each round."
    pollen = "\nPollen (Ex) As a standard action it puffs. "
    pollen += "Anyone within 10 feet must make a DC 14 Will save or fall asleep for 1d3 minutes."
    assert (decisive(thing(prose=feeding)), decisive(thing(prose=feeding + pollen))) == ([], ["sip"])


def test_small_gaps_add_up():
    zeal = "{} (Ex) When it is cornered, it gains a +1 bonus on attack rolls.\n"
    names = ("Zeal", "Spite", "Ardour")
    assert [len(decisive(thing(prose="".join(map(zeal.format, names[:n]))))) for n in (2, 3)] == [0, 1]


@pytest.mark.parametrize(
    ("rows", "deciding"),
    [
        ("4th—spiritual ally", ["other spells: spiritual ally"]),
        ("4th—spiritual ally\n5th—cone of cold (3)", []),
        ("4th—spiritual ally\n5th—cone of cold (2)", ["other spells: spiritual ally"]),
        ("4th—spiritual ally, charm monster (3)", ["other spells: spiritual ally"]),
        ("5th—antimagic field\n5th—cone of cold (3)", ["other spells: antimagic field"]),
        ("5th—symbol of sleep\n3rd—sleet storm", []),
    ],
)
def test_a_spell_is_passed_over_for_enough_better_ones(rows, deciding):
    sheet = spells(rows)
    assert decisive(sheet) == deciding
    assert rows[4:].split("\n")[0].split(",")[0] in " ".join(explained(sheet))


def test_one_quickened_spell_is_a_free_action():
    (missile,) = spells("5th—quickened magic missile").abilities
    assert (missile.trigger, missile.targets, missile.uses) == ("aura", 1, 1)
    assert "force" in PATHFINDER.spells.as_spell(missile, 9).kinds
    assert len(decisive(spells("5th—quickened magic missile\n6th—quickened scorching ray"))) == 2


def test_a_holy_word_goes_by_hit_dice():
    by_limit = {
        (each.only, each.to or each.kind) for each in cast("holy word", 15, 20, 1).outcomes if each.save != "only"
    }
    assert by_limit == {
        (("15 hit dice or fewer",), "deafened"),
        (("14 hit dice or fewer",), "blinded"),
        (("10 hit dice or fewer",), "paralyzed"),
        (("5 hit dice or fewer",), "death"),
    }


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        ("summon (level 4, 1 fen thing, 35%)", "summon (summons 1 its own kind for 1 hour, 35% chance, 1/day)"),
        ("summon (level 2, 1d4 wolves)", "summon (summons 1d4 wolf for 1 hour, 1/day)"),
        ("summon monster V (1d3 boars)", "summon monster v (summons 1d3 boar for 9 rounds, 1/day)"),
        ("summon monster V (water creatures only)", "other spells (not modelled: summon monster v)"),
    ],
)
def test_a_summoning_brings_what_the_block_says(listed, text):
    assert texts(thing(offence=f"Spell-Like Abilities (CL 9th)\n1/day—{listed}")) == [text]


@pytest.mark.parametrize(
    "fields",
    [
        {"abilities": "smite evil (not modelled: 2/day)", "melee": "sword +9 (1d8+4)"},
        {"melee": "+1 holy sword +9 (1d8+4)"},
        {"abilities": "quills (not modelled: Anyone striking it with a natural weapon takes 2d6 points of damage.)"},
    ],
)
def test_some_gaps_matter_only_against_some_foes(fields):
    sheet = read_fields(REEVE | fields)
    assert (len(decisive(sheet, [HERO])), len(decisive(sheet, [HERO, GHOUL]))) == (0, 1)
    assert "(no foe " in explained(sheet, [HERO])[0]


def test_a_weapon_s_own_powers_are_named():
    assert decisive(read_fields(REEVE | {"melee": "+1 vorpal axe +9 (1d8+4)"})) == ["the powers of its +1 vorpal axe"]


def test_gear_that_holds_a_spell_is_played():
    sheet = thing(feats="Run\nCombat Gear wand of fireball (9 charges), feather token (whip), giant wasp poison")
    assert (sheet.abilities[0].name, sheet.abilities[0].uses, sheet.abilities[0].dc) == ("wand of fireball", 9, 14)
    assert decisive(sheet) == ["combat gear: whip feather token"]


def test_a_dragon_s_second_breath_goes_by_its_age():
    offence = "Special Attacks breath weapon (60-ft. line, DC 17, 6d4 fire), sleep breath"
    sheet = one(BLOCK.format(**PARTS | {"offence": offence}).replace("Fen Thing", "Young Adult Tin Dragon", 1))
    breath = sheet.abilities[1]
    assert (breath.dc, str(breath.outcomes[0].lasts.number), breath.shares) == (17, "1d6+5", "breath weapon")


def test_each_attack_that_a_grab_names_has_it():
    prose = "Grab (Ex) It must hit with its bite. It then holds on. It can also use its grab on a claw attack."
    assert [each.riders for each in thing(offence="Special Attacks grab", prose=prose).attacks] == [("grab",)] * 2


def test_vital_strike_is_one_more_routine():
    fought = as_fought(read_fields(REEVE | {"melee": "bite +12 (4d6+8)", "feats": "vital strike"}), [HERO])
    assert [(each.routine, [str(extra.damage) for extra in each.extras]) for each in fought.attacks] == [
        (0, []),
        (1, ["4d6"]),
    ]
    assert decisive(fought) == []


@pytest.mark.parametrize(("foes", "bonus", "gaps"), [([HERO], 13, 0), ([GHOUL], 9, 0), ([HERO, GHOUL], 9, 1)])
def test_a_favored_enemy_is_played_if_all_the_foes_are_such(foes, bonus, gaps):
    ranger = read_fields(
        REEVE | {"melee": "axe +9 (1d8+4)", "abilities": "favored enemy (not modelled: elves +2, humans +4)"}
    )
    fought = as_fought(ranger, foes)
    assert (fought.attacks[0].bonuses, fought.attacks[0].damage.bonus) == ((bonus,), bonus - 5)
    assert len(decisive(fought, foes)) == gaps


def test_barbs_hurt_those_in_melee():
    barbs = (
        "Barbs (Ex) Any creature that strikes a fen thing with a melee weapon takes 1d8+6 points of piercing damage."
    )
    (played,) = as_fought(thing(prose=barbs), [HERO]).abilities
    assert (played.trigger, str(played.outcomes[0].amount)) == ("struck", "1d8+6")


def test_a_pair_of_weapons_rends_and_a_rogue_draws_blood():
    fields = {"melee": "axe +9/+4 (1d4), knife +9/+4 (1d4)", "feats": "two-weapon rend", "sneak": 4}
    fought = as_fought(
        read_fields(REEVE | fields | {"abilities": "rogue talents (not modelled: bleeding attack +4)"}), [HERO]
    )
    bleeding, rend = fought.abilities
    assert (bleeding.outcomes[0].amount.bonus, rend.attack, str(rend.outcomes[0].amount)) == (2, "knife", "1d10+6")
    assert decisive(fought) == []


@pytest.mark.parametrize(("foes", "bonus", "extras"), [([HERO], 11, ["2d6"]), ([HERO, GHOUL], 9, [])])
def test_a_bane_is_played_if_it_works_on_all_the_foes(foes, bonus, extras):
    fought = as_fought(read_fields(REEVE | {"melee": "+1 human-bane axe +9 (1d8+4)"}), foes)
    (axe,) = fought.attacks
    assert (axe.bonuses, [str(each.damage) for each in axe.extras]) == ((bonus,), extras)
    assert bool(decisive(fought, foes)) == (not extras)
