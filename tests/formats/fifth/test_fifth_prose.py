"""What each kind of sentence comes to, and that the rest is named."""

import random
from pathlib import Path

import pytest

from bloodied.formats.abilities.coverage import decisive, not_modelled
from bloodied.formats.fields import read_fields, write_fields
from bloodied.library import read_text

HEAD = "Bog Thing\nLarge monstrosity, unaligned\nArmor Class {}\nHit Points 50 (6d10 + 17)\nSpeed 30 ft.\n"
SCORES = "STR DEX CON INT WIS CHA\n16 12 14 14 10 10\n"
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit:"
ARMS = f"""Bite. {HIT} 7 (1d8 + 3) piercing damage.
Claw. {HIT} 5 (1d4 + 3) slashing damage.
Spear. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target.
Hit: 6 (1d6 + 3) piercing damage.
"""
SAVE = "the target must succeed on a DC 13 Constitution saving throw or"
REPEAT = "The target can repeat the saving throw at the end of each of its turns, ending the effect on a success."


def thing(actions=ARMS, traits="", lines="", ac="13"):
    (sheet,), problems = read_text(
        f"{HEAD.format(ac)}{SCORES}{lines}\nChallenge 3 (700 XP)\n{traits}\nActions\n{actions}"
    )
    assert not problems
    assert read_fields(write_fields(sheet)) == sheet
    return sheet


def played(sheet):
    return [each.text.partition(" (")[2].split("; not mod")[0].rstrip(")") for each in sheet.abilities if each.trigger]


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        (f", and {SAVE} be poisoned for 1 minute. {REPEAT}", "poisoned for 1 minute until a save, Con DC 13"),
        (
            f", and {SAVE} be stunned until the end of the thing's next turn.",
            "stunned until the user's next turn ends, Con DC 13",
        ),
        (f". If the target is a creature other than an elf, {SAVE} be knocked prone.", "prone, Con DC 13, not elf"),
        (f", and {SAVE} be pushed 10 feet away and knocked prone.", "prone, Con DC 13"),
        (
            ". If the target is Medium or smaller, it is grappled (escape DC 12). Until this grapple ends, it"
            " is restrained.",
            "grappled, restrained, only below large, escape DC 12",
        ),
        (
            ". The target makes a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failure or half"
            " damage on a success.",
            "2d6 poison, Con DC 11 half",
        ),
        (
            f". {SAVE.capitalize()} its hit point maximum is reduced by an amount equal to the damage taken.",
            "withered, Con DC 13",
        ),
        (
            " plus 7 (2d6) necrotic damage. The target's hit point maximum is reduced by an amount equal to the"
            " necrotic damage taken, and the thing regains hit points equal to that amount.",
            "withered, feeds its user",
        ),
        (
            f", and {SAVE} be frightened for 1 minute. If the target fails the saving throw by 5 or more, it is also"
            " paralyzed for the same duration.",
            "frightened for 1 minute, paralyzed for 1 minute if it fails by 5, Con DC 13",
        ),
        (
            f", and {SAVE} be poisoned for 1 hour. If the save fails by 10 or more, the target is also unconscious"
            " while poisoned in this way. The target wakes up if it takes damage or if another creature takes an"
            " action to shake it awake.",
            "poisoned for 1 hour, drugged for 1 hour if it fails by 10, Con DC 13",
        ),
    ],
)
def test_what_comes_with_a_hit(words, phrases):
    sheet = thing(f"Sting. {HIT} 5 (1d4 + 3) piercing damage{words}")
    assert played(sheet) == [f"on a hit, {phrases}"]
    assert sheet.attacks[0].riders == (sheet.abilities[0].name,)
    assert not decisive(sheet)


@pytest.mark.parametrize(
    ("words", "phrases", "shown"),
    [
        (" plus 7 (2d6) fire damage if the moon is full.", [], "2d6 fire damage if the moon"),
        (f". If the target is wearing metal, {SAVE} be stunned.", [], "wearing metal"),
        (f", and {SAVE} take 3 (1d6) acid damage for each spell on it.", [], "for each spell"),
        (". The thing latches on. The target takes 7 (2d6) necrotic damage.", [], "2d6 necrotic"),
        (
            f", and {SAVE} be poisoned for 1 hour. If the saving throw fails by 5 or more, the target is also"
            " pushed 10 feet away.",
            ["on a hit, poisoned for 1 hour, Con DC 13"],
            "if the saving throw fails by 5",
        ),
        (
            f", and {SAVE} be restrained. It must roll the save again next turn. On a failure, it is petrified.",
            ["on a hit, restrained, Con DC 13"],
            "it is petrified",
        ),
    ],
)
def test_what_hangs_on_something_unread_is_only_named(words, phrases, shown):
    sheet = thing(f"Sting. {HIT} 5 (1d4 + 3) piercing damage{words}")
    assert (played(sheet), sheet.attacks[0].extras) == (phrases, ())
    assert shown in sheet.abilities[0].left_out
    assert decisive(sheet)


def test_harm_to_those_who_hit_it_is_read_and_the_rest_of_its_trait_is_named():
    hot = "A creature that touches the thing or hits it with a melee attack while within 5 feet of it takes 7 (2d6)"
    sheet = thing(traits=f"Embers. {hot} fire damage.\nSlime. {hot} acid damage. Weapons that hit it rust.")
    assert played(sheet) == ["when hit in melee, 2d6 fire", "when hit in melee, 2d6 acid"]
    assert [each.left_out for each in sheet.abilities if not each.trigger] == ["weapons that hit it rust"]


@pytest.mark.parametrize(
    ("words", "melee", "ranged"),
    [
        ("The thing makes two claw attacks and one bite attack.", "2 claw, 1 bite", "1 spear"),
        ("The thing attacks with its bite and its claws.", "1 bite, 1 claw", "1 spear"),
        ("Two Claw attacks or three Spears.", "3 spear", "3 spear"),
        ("Grendel attacks twice with his claws.", "2 claw", "1 spear"),
        ("It makes two attacks: one with its bite and one with its claws or spear.", "1 bite, 1 spear", "1 spear"),
        ("The thing makes three melee attacks or two ranged attacks.", "3 bite", "2 spear"),
        ("The thing makes two attacks, only one of which can be a bite.", "1 bite, 1 spear", "2 spear"),
        ("The thing makes two attacks, using Claw or Spear in any combination.", "2 spear", "2 spear"),
        (
            "The thing makes three Claw attacks. It can replace one attack with a Bite attack.",
            "2 claw, 1 bite",
            "1 spear",
        ),
    ],
)
def test_the_best_routine_comes_first(words, melee, ranged):
    sheet = thing(f"Multiattack. {words}\n{ARMS}")
    first = [each for each in sheet.attacks if not each.routine]
    lines = [", ".join(f"{it.number} {it.name}" for it in first if it.kind == kind) for kind in ("melee", "ranged")]
    assert (lines, not_modelled(sheet)) == ([melee, ranged], [])


def test_a_multiattack_that_is_not_understood_may_decide():
    assert decisive(thing(f"Multiattack. The thing makes as many bite attacks as it has heads.\n{ARMS}")) == [
        "multiattack"
    ]


def test_a_versatile_weapon_needs_a_free_hand():
    sword = f"Longsword. {HIT} 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands.\n"
    pair = (
        f"Multiattack. It makes one longsword attack and one dagger attack.\n{sword}Dagger. {HIT} 5 (1d4 + 3)"
        " piercing damage."
    )
    sheets = thing(sword), thing(sword, ac="15 (shield)"), thing(pair)
    assert [str(each.attacks[0].damage) for each in sheets] == ["1d10+3", "1d8+3", "1d8+3"]


def test_two_breaths_share_a_recharge():
    each = "Each creature in a 30-foot cone must succeed on a DC 12 Constitution saving throw or"
    breaths = f"Ash Breath. {each} take 7 (2d6) fire damage.\nDull Breath. {each} be blinded for 1 minute."
    assert played(
        thing(f"Breath Weapons (Recharge 6). The thing uses one of the following breath weapons.\n{breaths}")
    ) == [
        "2d6 fire, Con DC 12, 3 targets, recharge 6",
        "blinded for 1 minute, Con DC 12, 3 targets, recharge 6, shares ash breath",
    ]


def test_a_charge_and_an_attack_on_the_prone():
    charge = (
        "Charge. If the thing moves at least 20 feet straight toward a target and then hits it with a bite"
        " attack on the"
        f" same turn, the target takes an extra 7 (2d6) piercing damage. If the target is a creature, {SAVE} be"
        " knocked prone."
    )
    stomp = f"Stomp. {HIT.replace('one target', 'one prone creature')} 10 (3d6) bludgeoning damage."
    assert played(thing(ARMS + stomp, charge)) == [
        "on a hit, prone, Con DC 13",
        "1d8+3 piercing, 2d6 piercing, melee attack +5, brings charge trip, every 1 minute",
        "3d6 bludgeoning, only prone, melee attack +5",
    ]


def test_traits_are_known_by_their_words():
    sheet = thing(
        traits="Warded Hide. The thing has advantage on saving throws against spells and other magical effects.\n"
        "Pack Tactics. The thing deals double damage beside an ally.\n"
        "Regeneration. The thing regains 5 hit points at the start of its turn. If the thing takes acid or fire damage,"
        " this trait doesn't function at the start of its next turn.\n"
        "Keen Smell. The thing has advantage on Wisdom (Perception) checks that rely on smell.\n"
        "Amphibious. In water the thing's bite deals an extra 7 (2d6) cold damage."
    )
    assert (sheet.special, sheet.regeneration, sheet.regeneration_stopped_by) == (
        ("magic resistance",),
        5,
        ("acid", "fire"),
    )
    assert decisive(sheet) == ["pack tactics", "amphibious"]
    assert "keen smell" in not_modelled(sheet)


def test_spellcasting():
    sheet = thing(
        ARMS + "Legendary Actions\nFlare (Costs 2 Actions). The thing uses Spellcasting to cast Shatter.",
        "Spellcasting. The thing is a 5th-level spellcaster "
        "(spell save DC 13, +5 to hit with spell attacks). It has the"
        " following wizard spells prepared:\nCantrips (at will): fire bolt, light\n1st level (4 slots): mage"
        " armor, magic\n"
        "missile\n3rd level (2 slots): fireball, counterspell",
        ac="11 (14 with mage armor)",
    )
    assert (sheet.ac, sheet.slots, sheet.spell_dc) == (14, ((1, 3), (3, 2)), 13)
    spells = {each.name: each for each in sheet.abilities if each.trigger}
    assert (str(spells["fire bolt"].outcomes[0].amount), spells["fireball"].slot, spells["magic missile"].slot) == (
        "2d10",
        3,
        1,
    )
    assert (spells["flare"].dc, spells["flare"].legendary) == (13, 2)
    assert not_modelled(sheet)[:2] == ["other spells: counterspell", "utility spells: light"]


def test_a_defence_with_an_unknown_proviso_is_not_applied():
    sheet = thing(
        lines="Damage Resistances cold; slashing while in dim light; piercing from nonmagical, non-silvered weapons"
    )
    assert dict(sheet.resist).keys() == {"cold", "piercing unless magic or silver"}
    assert decisive(sheet) == ["resistance to slashing"]


def test_abridged_prose():
    sheet = thing(
        "Multiattack. Two Zap attacks.\nZap. Ranged Spell Attack: +5 to hit, 60', one target, 9 (2d8) force + 3 "
        "(1d6) fire.\n"
        "Boom (Recharge 6). Each creature within 20' of it: 14 (4d6) thunder (DC 13 Con half).",
        lines="Damage Resistances nonmagic B/P/S attacks not made w/silvered weapons; cold,frightened",
    )
    assert write_fields(sheet)["ranged"].startswith("2 zap +5 (2d8 force plus 1d6 fire)")
    assert played(sheet) == ["4d6 thunder, Con DC 13 half, 3 targets, recharge 6"]
    assert (len(sheet.resist), sheet.special) == (4, ("advantage against frightened",))


def test_a_damaged_block_is_read_or_refused():
    words, dice = Path(__file__).with_name("drake.txt").read_text("utf-8").split(" "), random.Random(5)
    for _ in range(150):
        damaged = list(words)
        for _ in range(8):
            damaged[dice.randrange(25, len(words))] = dice.choice(
                [*words[::7], "", "(", "0", "0d0", "999d999", "\n", "or"]
            )
        sheets, problems = read_text(" ".join(damaged))
        assert len(sheets) + len(problems) == 1
        assert all(read_fields(write_fields(each)) == each for each in sheets)
