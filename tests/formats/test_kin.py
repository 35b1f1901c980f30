"""A 3.5 entry with several creatures gives each only what is said of it."""

from bloodied.library import read_text


def table(*columns):
    rows = {
        "": "{name}",
        " ": "Medium Undead",
        "Hit Dice:": "4d12 (26 hp)",
        "Initiative:": "+0",
        "Armor Class:": "12 (+2 natural), touch 10, flat-footed 12",
        "Full Attack:": "Bite +3 melee (1d6+1 plus {rider})",
        "Special Attacks:": "{attacks}",
        "Abilities:": "Str 12, Dex 10, Con —, Int 8, Wis 10, Cha 12",
        "Alignment:": "Usually neutral evil",
        "Level Adjustment:": "—",
    }
    named = [{"name": name, "attacks": attacks, "rider": attacks.split(",")[0]} for name, attacks in columns]
    return "\n".join("\t".join([label.strip(), *map(cell.format_map, named)]) for label, cell in rows.items()) + "\n"


def read(text):
    sheets, problems = read_text(text)
    assert problems == []
    return {sheet.name: {each.name: each.dc for each in sheet.abilities} for sheet in sheets}


PARALYSIS = "Paralysis (Ex): Those hit by its bite must succeed on a DC {} Fortitude save or be paralyzed for 2 rounds."
STENCH = "Stench (Ex): Living creatures nearby must succeed on a DC 15 Fortitude save or be sickened for 1d6 minutes."
SPELLS = "Typical Cleric Spells Prepared (4/3; save DC 13 + spell level): 0—guidance; 1st—doom."
PAIR = table(("Gaunt", "paralysis"), ("Gaunt Lord, 3rd-Level Cleric", "paralysis, stench"))
SHARED = f"Gaunts haunt old roads.\nCOMBAT\n{PARALYSIS.format(12)}\n"


def test_what_stands_under_a_name_is_that_creatures_alone():
    lesser, lord = read(f"{PAIR}{SHARED}GAUNT LORD\nCombat\n{PARALYSIS.format(16)}\n{STENCH}\n{SPELLS}").values()
    assert lesser == {"paralysis": 12}
    assert (lord["paralysis"], lord["stench"], lord["doom"]) == (16, 15, 14)


def test_a_kinsman_may_change_only_a_dc():
    for words in (
        "Paralysis (Ex): The save DC against its paralysis is 17.",
        "The DC for its paralysis (DC 17) is high.",
    ):
        assert [each["paralysis"] for each in read(f"{PAIR}{SHARED}Gaunt Lord\n{words}").values()] == [12, 17]


def test_a_shared_paragraph_goes_only_to_those_who_list_it():
    assert [[*each] for each in read(f"{PAIR}{SHARED}{STENCH}").values()] == [["paralysis"], ["paralysis", "stench"]]


def test_a_lone_block_takes_nothing_from_a_variant_below_it():
    text = f"Gaunt\n{table(('', 'paralysis')).lstrip()}{SHARED}Gaunt Lord\n{PARALYSIS.format(16)}\n{STENCH}\n{SPELLS}"
    assert read(text) == {"Gaunt": {"paralysis": 12}}
    assert read_text(text).sheets[0].alignment == "NE"


def test_tables_that_stand_together_share_the_text_below_the_last():
    tables = table(("Asp, Tiny", "poison"), ("Asp, Small", "poison")) + table(
        ("Asp, Large", "poison"), ("Asp, Huge", "poison")
    )
    sizes = "Size\tFort DC\tDamage\nTiny\t10\t1d2 Str\nSmall\t11\t1d3 Str\nLarge\t14\t1d6 Str\nHuge\t17\t1d8 Str"
    found = read(f"{tables}Poison (Ex): The details vary, as the table shows.\n{sizes}")
    assert [each["poison"] for each in found.values()] == [10, 11, 14, 17]
