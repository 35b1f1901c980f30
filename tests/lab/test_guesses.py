"""What the lab has to guess: the table applies none of it, and the report says it beside the answer."""

import pytest
from combat.test_spells import casting as at_table
from combat.test_spells import said
from formats.test_block_abilities import thing
from lab.fifth_scenes import day, riding
from lab.scenes import ANN, BO, fight
from lab.test_spell_play import HERO, casting

from bloodied.combat.creature.abilities import usable
from bloodied.formats.abilities.coverage import explained
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.fields import read_fields
from bloodied.games import DND35, FIFTH, PATHFINDER
from bloodied.lab import replay, simulate
from bloodied.lab.reports.answers import opening
from bloodied.library.shelves import find_creature

GUESSED = [(game.name, name) for game in (PATHFINDER, DND35) for name, row in game.spells.items() if row.by_hand]


@pytest.mark.parametrize(("game", "spell"), GUESSED)
def test_the_table_spends_a_guessed_spell_and_applies_nothing(game, spell):
    table = at_table(f"{spell} (CL 17, DC 40, 2/day)", "4d8", game)
    table(f'mage uses "{spell}" on foe').has("Foe", "-walled-off -in-darkness -captivated -petrified", hp=200)
    assert "not applied, so settle it at the table" in said(table)
    assert "1 of 2 uses left" in said(table)
    assert not any(reason.text.startswith(("ongoing", "polymorphed")) for reason in table.last.reasons)


def test_the_table_applies_a_wish_that_is_spelt_out():
    at_table("limited wish (20 cold, CL 13)", "4d8")("mage uses lim on foe").has("Foe", hp=180)


def test_the_lab_plays_the_guess_and_opens_with_it():
    scenario = fight([ANN, BO], [casting("limited wish (CL 13, DC 20, 1/day)")])
    assert any("electricity" in line for line in replay(scenario, run=1))
    first = "\n".join(map(str, opening([simulate(scenario, runs=20)])))
    assert "limited wish (the lab assumes that it copies chain lightning)" in first


def test_water_mastery_is_played_as_on_land():
    sheet = thing(offence="Special Attacks water mastery")
    before, after = sheet.attacks[0], (fought := as_fought(sheet, [HERO])).attacks[0]
    assert (after.bonuses[0] - before.bonuses[0], after.damage.average - before.damage.average) == (-4, -4)
    assert any("the lab assumes that the fight is on land" in gap for gap in explained(fought))


def test_smite_good_needs_good_foes():
    sheet = thing(offence="Special Attacks smite good 1/day")
    smite = next(each for each in as_fought(sheet, [HERO]).abilities if each.name == "smite good")
    figures = {each.stat: each.amount for each in smite.outcomes[0].modifiers}
    assert (figures["damage"], str(smite.outcomes[0].lasts.number)) == (sheet.level, "2")
    assert as_fought(sheet, [HERO, read_fields(ANN | {"alignment": "N"})]) == sheet


@pytest.mark.parametrize(("size", "riders"), [("gargantuan", ("grab",)), ("huge", ())])
def test_snatch_is_a_grab_for_one_three_sizes_larger(size, riders):
    sheet = read_fields(casting() | {"size": size, "feats": "snatch"})
    assert as_fought(sheet, [HERO]).attacks[0].riders == riders


def test_a_draconic_bloodline_adds_1_to_each_die_and_its_claws_stay_as_printed():
    sheet = thing(
        offence="Special Attacks claws (2, 1d4+4, magic, 5 rounds/day)\n"
        "Sorcerer Spells Known (CL 8th)\n3rd (5/day)-lightning bolt (DC 15), fireball (DC 15)",
        prose="SQ bloodline arcana (electricity spells deal +1 damage per die)",
    )
    dealt = {each.name: str(each.outcomes[0].amount) for each in sheet.abilities if each.trigger}
    assert dealt == {"lightning bolt": "8d6+8", "fireball": "8d6"}
    assert sheet.attacks == thing().attacks


def test_a_spiders_web_is_no_spell():
    webs = find_creature("giant spider", FIFTH), read_fields({"name": "Mo", "hp": 9, "casts": "web"}, FIFTH)
    assert [each.is_spell for sheet in webs for each in usable(sheet, FIFTH) if each.name == "web"] == [False, True]


def test_a_bite_that_kills_still_feeds_in_the_kernel():
    frail = {"name": "Pip", "hp": 2, "ac": 1, "initiative": 20, "melee": "club +30 (9 bludgeoning)"}
    biter = riding("withered, feeds its user", melee="bite +30 (20 necrotic plus taint)", hp=400, ac=1, initiative=-20)
    scenario, rules = day([frail, frail | {"name": "Pop"}], [biter])
    assert "20 healing" in "\n".join(replay(scenario, rules, run=1)).partition("dead")[2]


def test_an_unnerving_gaze_is_a_gaze_with_a_will_save():
    prose = "Unnerving Gaze (Ex) A creature that succumbs to its unnerving gaze becomes staggered for 1 round."
    (gaze,) = thing(offence="Special Attacks unnerving gaze (30 ft., DC 18)", prose=prose).abilities
    assert (gaze.trigger, gaze.save, gaze.dc) == ("aura", "will", 18)
    assert ([each.to for each in gaze.outcomes], {"gaze", "fear"} <= set(gaze.kinds)) == (["staggered"], True)


def test_a_horrific_appearance_takes_an_action():
    prose = "Horrific Appearance (Su) Creatures that succumb to its horrific appearance are stunned for 1d4 rounds."
    (sight,) = thing(offence="Special Attacks horrific appearance (DC 21)", prose=prose).abilities
    assert (sight.trigger, sight.save, sight.dc, sight.outcomes[0].to) == ("action", "will", 21, "stunned")
