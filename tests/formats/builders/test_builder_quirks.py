"""What Hero Lab and PCGen write that can't be taken at its word."""

import pytest
from formats.builders.test_builders import FILES, attacks

from bloodied.formats.abilities.coverage import not_modelled
from bloodied.formats.values import print_bonus
from bloodied.library import read_text

FIGHTER = '<classes><class name="Fighter" level="3"/></classes><health hitdice="3d10+3" hitpoints="25"/>'
BEAST = '<classes/><health hitdice="5d8+10" hitpoints="32"/>'


def hero_lab(more, career=FIGHTER):
    (sheet,), problems = read_text(
        f"""<document><public><character name="Tam" role="pc"><size name="Medium"/>{career}
        <attributes><attribute name="Constitution"><attrvalue text="14" modified="14"/></attribute></attributes>
        <saves><save abbr="Fort" save="+3" fromresist="+2"/></saves><attack baseattack="+3"/>{more}
        <armorclass ac="15" touch="11" fromarmor="+4" fromdeflect="+1"/><maneuvers cmb="+3" cmd="14"/>
        </character></public></document>"""
    )
    assert problems == []
    return sheet


def pcgen(*changes):
    text = FILES["pcgen.xml"].decode()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    (sheet,), problems = read_text(text)
    assert problems == []
    return sheet


def ability(name, kind, description):
    told = f"<name>{name}</name><type>{kind}</type><description>{description}</description>"
    return "<ability_objects>", f"<ability_objects><ability_object>{told}</ability_object>"


def test_hero_lab_says_what_its_totals_hold():
    sheet = hero_lab(
        '<alignment name="Chaotic Good"/><penalties><penalty name="Max Dex Bonus" value="4"/></penalties>'
        '<types><type name="Humanoid"/></types><subtypes><subtype name="Elf"/></subtypes>'
        '<magicitems><item name="Belt of Giant Strength, +2"/><item name="Ring of Protection, +3"/></magicitems>'
        '<maneuvers cmb="+3" cmd="14"><maneuvertype name="Trip" cmb="+3" cmd="Immune"/>'
        '<maneuvertype name="Grapple" cmb="+7" cmd="16"/></maneuvers>'
    )
    assert (sheet.alignment, sheet.subtypes, sheet.max_dex, sheet.immune) == ("CG", ("elf",), 4, ("trip",))
    assert [*map(print_bonus, sheet.bonuses)] == ["ac=+1:deflection", "str=+2:enhancement", "save=+2:resistance"]
    assert sheet.special == ("cmb +7 grapple", "cmd 16 vs grapple")


def test_only_spells_that_have_a_slot_are_read():
    def spell(name, level, left):
        return f'<spell name="Cure {name} Wounds" level="{level}" class="Cleric" casterlevel="3" castsleft="{left}"/>'

    sheet = hero_lab(
        f"<spellsmemorized>{spell('Light', 1, 1)}{spell('Light', 1, 0) * 3}{spell('Serious', 3, 1)}</spellsmemorized>"
        '<spellclasses><spellclass name="Cleric" maxspelllevel="2"><spelllevel level="1" maxcasts="2"/>'
        "</spellclass></spellclasses>"
    )
    assert sheet.cures == ((1, 2),)


@pytest.mark.parametrize(
    ("inside", "tags", "extras"),
    [
        ("", set(), []),
        ('<itempower name="Holy"/>', {"magic", "good"}, []),
        ('<itempower name="Flaming"/>', {"magic"}, ["fire"]),
        ('<cost value="2315"/>', {"magic"}, []),
        ('<cost value="315"/>', set(), []),
        ("<description>This +1 longsword hums.</description>", {"magic"}, []),
    ],
)
def test_a_weapon_with_a_name_of_its_own(inside, tags, extras):
    weapon = f'<weapon name="Thorn" typetext="S" attack="+5" damage="1d8+2" quantity="1">{inside}</weapon>'
    (attack,) = hero_lab(f"<melee>{weapon}</melee>").attacks
    assert (attack.tags - {"slashing"}, [extra.energy for extra in attack.extras]) == (tags, extras)


def natural(name, damage):
    return f'<weapon name="{name}" attack="+7" damage="{damage}" useradded="no"/>'


def test_trample_and_constrict_are_no_part_of_a_full_attack():
    listed = natural("Gore (Ox)", "1d8+4") + natural("Trample (DC 16) (Ox)", "2d6+6") + natural("Constrict (Ox)", "1d6")
    sheet = hero_lab(f"<melee>{listed}</melee>", BEAST)
    assert attacks(sheet, "melee") == "gore +7 (1d8+4)"
    assert {each.name: (each.trigger, each.dc) for each in sheet.abilities} == {
        "trample": ("action", 16),
        "constrict": ("grab", 0),
    }


def test_a_bomb_is_a_touch_attack_and_no_second_ability():
    sheet = hero_lab(
        '<ranged><weapon name="Bomb" attack="+5" damage="2d6+3 Fire" quantity="1"/></ranged>'
        '<attack><special name="Bomb 2d6+3 (6/day) (DC 14) (Su)"/></attack>'
    )
    assert ([(each.touch, each.energy) for each in sheet.attacks], sheet.abilities) == ([(True, "fire")], ())
    assert sheet.unread == ("its bombs' splash, and their limit of 6/day",)


def test_an_attack_whose_damage_is_a_word_keeps_it():
    sheet = hero_lab(
        f'<melee>{natural("Antennae (Gnawer)", "Tarnish")}</melee><otherspecials><special name="Tarnish (DC 14) (Su)">'
        "<description>Its antennae make a touch attack that ruins silver.</description></special></otherspecials>",
        BEAST,
    )
    assert attacks(sheet, "melee") == "antennae +7 touch (tarnish)"
    assert "tarnish" in not_modelled(sheet)


def test_a_poison_with_only_a_dc_goes_on_its_attack():
    listed = f"<melee>{natural('Bite', '1d6')}{natural('Sting', '1d4')}</melee>"
    sheet = hero_lab(f'{listed}<attack><special name="Poison: Sting-injury (DC 17) (Ex)"/></attack>', BEAST)
    assert [attack.poison for attack in sheet.attacks] == [0, 17]


@pytest.mark.parametrize(("bonus", "hp", "dice"), [("+6", 19, 3), ("", 9, 2), ("+3", 21, 4)])
def test_a_mount_with_no_hit_dice(bonus, hp, dice):
    kind = '<otherspecials><special name="Type - Animal"/></otherspecials>'
    sheet = hero_lab(kind, f'<classes/><health hitdice="{bonus}" hitpoints="{hp}"/>')
    assert (sheet.type, sheet.hp, sheet.racial_hit_dice) == ("animal", hp, (8,) * dice)


def test_hero_labs_text_may_name_a_book_after_the_class():
    (sheet,), _ = read_text(
        "Tam\nMale human oracle 2 (Pathfinder RPG Advanced Player's Guide 42)\nCN Medium humanoid (human)\nInit +0\n"
        "AC 12, touch 10, flat-footed 12 (+2 armor)\nhp 13 (2d8+2)\nFort +1, Ref +0, Will +3"
    )
    assert (sheet.name, sheet.side, sheet.hit_dice) == ("Tam", "party", (8, 8))


def test_pcgen_says_which_weapons_are_nonlethal():
    marked = ("<short>Sling</short></name>", "<short>Bolas</short></name><special_properties>trip, nonlethal")
    sheet = pcgen((marked[0], f"{marked[1]}</special_properties>"), ("*Sword +1 (Bastard/Cold Iron)", "Sap (Small)"))
    assert {each.name: each.nonlethal for each in sheet.attacks} == {"sap": True, "claws": False, "bolas": True}


def test_a_cmd_that_pcgen_leaves_out_has_all_that_touch_ac_has():
    sheet = pcgen(("<touch>11</touch>", "<touch>13</touch><listing>ARMOR +7, DEFLECTION +2</listing>"))
    assert (sheet.cmd, [*map(print_bonus, sheet.bonuses)]) == (13 + 6 + 4, ["ac=+2:deflection"])


def test_a_dragon_keeps_its_breaths_and_auras():
    sheet = pcgen(
        ability("Breath Weapon", "SPECIALATTACK", "It breathes once in 1d4 rounds. The DC is 10 + half its dice."),
        ability("Breath Weapon", "SPECIALATTACK", "30' Cone of Weakening Gas, DC 18 or -3 STR. It is immune."),
        ability("Breath Weapon", "SPECIALATTACK", "60' Line of Acid 8d6 acid, DC 18, usable every 1d4 rounds."),
        ability("Frightful Presence", "SPECIALQUALITY", "90 ft DC 17"),
        ability("Cold Aura", "SPECIALQUALITY.AURA", "All creatures within 5 feet take 1d6 points of cold damage."),
    )
    found = {each.name: each for each in sheet.abilities}
    breath = found["breath weapon"]
    assert (breath.dc, breath.left_out, [(str(each.amount), each.to) for each in breath.outcomes]) == (
        18,
        "",
        [("8d6", "acid")],
    )
    assert (found["frightful presence"].dc, found["cold aura"].trigger) == (17, "aura")
    assert "weakening gas breath" in not_modelled(sheet)


NO_CLASS = [("Paladin", "Dragon"), ("Lamplighter", "Dragon")]


@pytest.mark.parametrize(
    ("changes", "side"),
    [
        ([], "party"),
        (NO_CLASS, "foes"),
        ([("Paladin", "Warrior"), ("Lamplighter", "Expert")], "foes"),
        ([("Paladin", "Giant")], "foes"),
        ([("Paladin", "Giant"), ("<bab>", "<playername>Kim</playername><bab>")], "party"),
        ([*NO_CLASS, ("<bab>", "<charactertype>PC</charactertype><bab>")], "foes"),
        ([("<bab>", "<charactertype>NPC</charactertype><bab>")], "foes"),
        ([("Paladin", "Animal Companion"), NO_CLASS[1]], "party"),
    ],
)
def test_whose_side_pcgens_creature_is_on(changes, side):
    assert pcgen(*changes).side == side


def test_the_senses_that_a_rule_plays_are_kept():
    senses = '<senses><special name="Blindsight (30 feet) (Ex)"/><special name="Darkvision (60 feet)"/></senses>'
    assert (
        hero_lab(senses, BEAST).special == pcgen(ability("Blindsight", "SPECIALQUALITY", "")).special == ("blindsight",)
    )
