"""Hero Lab's and PCGen's files, and those that are named but not read."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bloodied.core.errors import Refused
from bloodied.formats.attacks import print_attacks
from bloodied.formats.builders.arms import BuilderWeapon, book_name
from bloodied.library import read_bytes, read_text, write_toml

FILES = {name: Path(__file__).with_name(name).read_bytes() for name in ("herolab.xml", "early.por", "pcgen.xml")}


def read(name):
    sheets, problems = read_bytes(FILES[name], name)
    assert problems == []
    return sheets


def attacks(sheet, kind):
    return print_attacks([attack for attack in sheet.attacks if attack.kind == kind])


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_hero_lab_gives_present_totals():
    hero = read("herolab.xml")[0]
    assert (hero.name, hero.role, hero.side, hero.hit_dice) == ("Søren", "character", "party", (10,) * 4 + (8,) * 3)
    assert (hero.hp, hero.strength, hero.constitution, hero.fort, hero.bab, hero.heal_skill) == (68, 18, 16, 8, 6, 7)
    assert (hero.ac, hero.touch_ac, hero.flat_footed_ac, hero.cmb, hero.cmd) == (20, 13, 17, 10, 23)
    assert (hero.armor, hero.shield, hero.natural_armor, hero.dodge) == (5, 1, 1, 1)
    assert (str(*hero.dr), hero.resist, hero.immune, hero.sr) == ("2/-", (("fire", 10),), ("disease",), 13)
    assert {*hero.feats} == {"power attack", "toughness", "rapid reload (light crossbow)"}
    assert (hero.sneak, hero.special, hero.cures, hero.unread) == (2, ("evasion",), ((1, 2),), ())
    assert {"full health, though the file shows 5 damage", "no attack with alchemist's fire"} <= {*hero.assumed}


def test_only_what_is_in_hand_makes_one_full_attack():
    hero, _, keeper = read("herolab.xml")
    assert attacks(hero, "melee") == (
        "+1 flaming short sword +9/+4 (1d6+5/19-20 plus 1d6 fire), handaxe +8 (1d6+2/x3) or dagger +10/+5 (1d4+4/19-20)"
    )
    assert attacks(hero, "ranged") == "+1 composite longbow +9/+4 (1d8+4/x3) or dagger +8/+3 (1d4+4/19-20)"
    assert (hero.attacks[1].off_hand, keeper.attacks[0].grip) == (True, "two-handed")


def test_a_minion_is_on_its_masters_side_and_an_npc_is_a_foe():
    _, burr, keeper = read("herolab.xml")
    assert (burr.side, burr.role, burr.racial_hit_dice, burr.intelligence) == ("party", "monster", (8, 8), None)
    assert (burr.ac, burr.armor) == (15, 0)
    assert attacks(burr, "melee") == "bite +2 (1d4 plus poison), 2 claws +2 (1d3 plus grab)"
    assert [(poison.dc, poison.course.times) for poison in burr.abilities] == [(13, 4)]
    assert (keeper.side, keeper.role) == ("foes", "character")


def test_a_portfolio():
    parts = {"index.xml": "<document/>", "herolab/lead1.xml": "<document/>", "statblocks_text/1_A.txt": "hp 1 (1d8)"}
    parts |= {"statblocks_xml/1_S.xml": FILES["herolab.xml"], "statblocks_xml/2_Cut.xml": FILES["herolab.xml"][:900]}
    sheets, (problem,) = read_bytes(zipped(parts), "party.por")
    assert sheets == read("herolab.xml")
    assert "2_Cut.xml': Its XML is damaged or cut short" in problem


def test_an_early_portfolio():
    hero, imp = read("early.por")
    assert (hero.name, hero.side, hero.hit_dice, hero.hp) == ("Ysolde d’Arn", "party", (8, 8, 8, 10, 10), 47)
    assert (hero.constitution, hero.armor, hero.shield, hero.touch_ac, hero.cmd, hero.will) == (16, 6, 2, 11, 17, 6)
    assert attacks(hero, "melee") == "mwk bastard sword +8 (1d10+2/19-20) or dagger +6 (1d4+2/19-20)"
    assert attacks(hero, "ranged") == "hand crossbow +5 (1d4/19-20)"
    assert (hero.feats, hero.cures) == (("diehard", "weapon focus (bastard sword)"), ((1, 2),))
    assert {each.name: (each.dc, each.uses) for each in hero.abilities if each.trigger} == {
        "channel positive energy": (12, 4),
        "hold person": (15, 1),
        "lesser restoration": (0, 1),
    }
    assert (imp.side, imp.fast_healing, imp.sr, str(*imp.dr)) == ("foes", 2, 13, "5/good or silver")
    assert (attacks(imp, "melee"), dict(imp.resist)) == ("2 claws +7 (1d3), sting +7 (1d4)", {"acid": 10, "cold": 10})


def test_pcgen():
    (hero,) = read("pcgen.xml")
    assert (hero.side, hero.role, hero.hit_dice, hero.racial_hit_dice) == (
        "party",
        "character",
        (10,) * 4 + (6,),
        (8, 8),
    )
    assert (hero.hp, hero.strength, hero.intelligence, hero.fort, hero.heal_skill) == (58, 18, None, 11, -1)
    assert (hero.ac, hero.flat_footed_ac, hero.armor, hero.shield, hero.feats) == (20, 19, 7, 2, ("toughness",))
    assert (list(map(str, hero.dr)), hero.resist, hero.immune) == (["5/magic", "2/-"], (("cold", 5),), ("fear",))
    assert attacks(hero, "melee") == "+1 bastard cold iron sword +11/+6 (1d10+7/19-20) or 2 claws +10 (1d4+4)"
    assert (attacks(hero, "ranged"), hero.attacks[0].grip) == ("sling +7/+2 (1d4+4)", "two-handed")
    assert ([(each.name, each.uses) for each in hero.abilities], hero.cures) == ([("lay on hands", 4)], ((1, 2),))


@pytest.mark.parametrize(
    ("catalogue", "book"),
    [
        ("+5 Adamantine Curve blade, elven", "+5 adamantine elven curve blade"),
        ("Flail +1 (Heavy)", "+1 heavy flail"),
        ("Longbow (Composite/STR+2)", "composite longbow"),
        ("Masterwork composite longbow (+2 Str)", "mwk composite longbow"),
        ("Longsword (Alchemical Silver)", "alchemical silver longsword"),
    ],
)
def test_weapon_names(catalogue, book):
    assert book_name(BuilderWeapon(catalogue, "+1", "1d6")) == book


@pytest.mark.parametrize("name", FILES)
def test_it_reads_back_and_survives_being_saved_again(name):
    text = FILES[name].decode()
    assert read_text(write_toml(read(name))).sheets == read(name)
    for data in (
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        f"\n```xml\n{text}```".encode(),
    ):
        assert read_bytes(data, name).sheets == read(name)


@settings(max_examples=200)
@given(st.sampled_from(list(FILES)), st.data())
def test_any_figure_may_be_odd(name, data):
    text = FILES[name].decode()
    figure = data.draw(st.sampled_from(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<>\n]+|(?<=\n)[^<>\n]+', text))))
    odd = data.draw(st.sampled_from(["", "-", "0", "9" * 5000, "²", "(", "+", ", (", "x0", "1d0", "٣"]))
    try:
        sheets, problems = read_text(text[: figure.start()] + odd + text[figure.end() :])
    except Refused:
        return
    assert sheets or problems
    assert not sheets or read_text(write_toml(sheets)).problems == []


LAUGHS = b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><document>&b;</document>'
OUTSIDE = b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a SYSTEM "other.txt">]><document>&a;</document>'
REFUSED = {
    "a PDF": b"%PDF-1.4\n1 0 obj",
    "Foundry": b'{"name": "Osk", "type": "character", "system": {}, "prototypeToken": {}}',
    "Hero Lab Online": b'{"portfolio": {}, "metadata": {"hloVersion": 1}}',
    "is JSON": b'[\n {"name": "Osk", "hp": 3}]',
    r"\.pcg.*export the character": b"PCGVERSION:2.0\n\nCHARACTERNAME:Osk\n",
    r"\.xls.*Save it as xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    r"\.ods": zipped({"mimetype": "x", "content.xml": "<a/>"}),
    "Word": zipped({"word/document.xml": "<a/>"}),
    "a picture": b"\x89PNG\r\n",
    "web page": b"<!DOCTYPE html><p>hp 3",
    "Fantasy Grounds": b'<?xml version="1.0"?><root><character/></root>',
    "Unpack it": zipped({"party.csv": "name,hp"}),
    "without its stat blocks": zipped({"herolab/lead1.xml": "<document/>"}),
    "Pathfinder 1 and 3.5": b"<document><public><character name='Osk'/></public></document>",
    "cut short": FILES["pcgen.xml"][:2000],
    "declares entities": LAUGHS,
    "never expands": OUTSIDE,
    "100 deep": b"<character>" + b"<a>" * 500,
    "1,000,000 tags": b"<character>" + b"<a/>" * 1_000_000,
    "limit of 40 MB": zipped({"statblocks_xml/1.xml": bytes(40_000_001)}),
    "packed in an unusual way": zipped({"statblocks_xml/1.xml": "<a/>"}, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    with pytest.raises(Refused, match=cause):
        read_bytes(REFUSED[cause], "upload")
