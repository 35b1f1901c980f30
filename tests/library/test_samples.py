"""The sample characters are legal by the Core Rulebook. Each is judged from its sheet and its list of gear alone."""

from collections import Counter

import pytest
from library.careers import BEST, GOOD_SAVES, QUARTERS_OF_BAB, everyone, gear, given, own_score, slots
from tabletop import Table

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import modifier
from bloodied.library import find_creature

POINTS = dict(zip(range(7, 19), (-4, -2, -1, 0, 1, 2, 3, 5, 7, 10, 13, 17), strict=True))
FIRST_WEALTH = {"fighter": 175, "rogue": 140, "cleric": 140, "wizard": 70}
THOUSANDS = (1, 3, 6, 10.5, 16, 23.5, 33, 46, 62, 82, 108, 140, 185, 240, 315, 410, 530, 685, 880)  # from level 2

# Price, bonus and the most Dex
ARMOUR = {
    "studded leather": (25, 3, 5),
    "mithral shirt": (1100, 4, 6),
    "scale mail": (50, 5, 3),
    "breastplate": (200, 6, 3),
    "full plate": (1500, 9, 1),
}
WEAPONS = {"longsword": 15, "rapier": 20, "heavy mace": 12, "shortbow": 30, "light crossbow": 35}
WEAPONS |= {"composite longbow": 400, "quarterstaff": 0}  # the bow is made for a Str of +3
# Price for each square of its bonus, where it is worn, and what it gives
WONDERS = {
    "cloak of resistance": (1000, "shoulders", "save:resistance"),
    "ring of protection": (2000, "ring", "ac:deflection"),
    "amulet of natural armor": (2000, "neck", "ac:natural"),
    "bracers of armor": (1000, "wrists", "ac:armor"),
    "belt of giant strength": (1000, "belt", "str:enhancement"),
    "belt of incredible dexterity": (1000, "belt", "dex:enhancement"),
    "belt of mighty constitution": (1000, "belt", "con:enhancement"),
    "belt of physical might": (2500, "belt", "BEST:enhancement con:enhancement"),
    "headband of inspired wisdom": (1000, "head", "wis:enhancement"),
    "headband of vast intelligence": (1000, "head", "int:enhancement"),
}
COMPONENTS = {"alchemist's fire": 20, "restoration": 1000, "stoneskin": 250, "destruction": 500}

SPELL_LEVELS = {
    1: "bless, shield of faith, magic missile, burning hands, shield",
    2: "lesser restoration, bull's strength, remove paralysis, scorching ray, false life",
    3: "prayer, remove disease, fireball, haste",
    4: "restoration, neutralize poison, freedom of movement, death ward, greater invisibility, stoneskin",
    5: "flame strike, breath of life, cone of cold",
    6: "heal, chain lightning, disintegrate, stone to flesh",
    7: "mass cure serious wounds, destruction, delayed blast fireball",
    8: "fire storm, horrid wilting",
    9: "mass heal, meteor swarm",
}
LEVEL_OF = {name: level for level, names in SPELL_LEVELS.items() for name in names.split(", ")}
EVOCATIONS = {"magic missile", "burning hands", "scorching ray", "fireball", "cone of cold", "chain lightning"}
EVOCATIONS |= {"delayed blast fireball", "meteor swarm"}
EXTRA_SLOT = {"cleric": {"bless", "bull's strength", "prayer"}, "wizard": EVOCATIONS}  # of its domains or school


@everyone
def test_scores_cost_twenty_points_and_rise_every_fourth_level(name, level):
    sheet = find_creature(f"{name}:{level}")
    bought = {score: own_score(sheet, score) for score in SCORES}
    bought[BEST[name]] -= 2 + level // 4
    assert sum(POINTS[score] for score in bought.values()) == 20


@everyone
def test_each_feat_is_earned_and_its_prerequisites_met(name, level):
    sheet = find_creature(f"{name}:{level}")
    feats = {feat.partition(" (")[0] for feat in sheet.feats}
    before = len(find_creature(f"{name}:{level - 1}").feats) if level > 1 else 0
    gained = level % 2 + (level == 1) + (name == "fighter" and (level == 1 or level % 2 == 0))
    assert len(sheet.feats) - before <= gained
    fighter = level if name == "fighter" else 0
    needs = {
        "power attack": own_score(sheet, "str") >= 13 and sheet.bab >= 1,
        "dodge": own_score(sheet, "dex") >= 13,
        "selective channeling": own_score(sheet, "cha") >= 13 and name == "cleric",
        "weapon focus": sheet.bab >= 1,
        "improved critical": sheet.bab >= 8,
        "weapon specialization": fighter >= 4 and "weapon focus" in feats,
        "greater weapon focus": fighter >= 8 and "weapon focus" in feats,
        "greater weapon specialization": fighter >= 12 and {"greater weapon focus", "weapon specialization"} <= feats,
    }
    free = {"toughness", "iron will", "great fortitude", "lightning reflexes", "improved initiative"}
    free |= {"weapon finesse", "combat casting", "spell focus"}
    assert [feat for feat in feats - free if not needs[feat]] == []


@everyone
def test_attacks_and_saves_add_up(name, level):
    sheet = find_creature(f"{name}:{level}")
    assert sheet.bab == level * QUARTERS_OF_BAB[name] // 4
    saves = ("fort", "con", "great fortitude"), ("ref", "dex", "lightning reflexes"), ("will", "wis", "iron will")
    for save, score, feat in saves:
        base = 2 + level // 2 if save in GOOD_SAVES[name] else level // 3
        extra = given(sheet, "save", "resistance") + 2 * sheet.has(feat)
        assert getattr(sheet, save) == base + modifier(sheet.score(score)) + extra
    for attack, trained_from in zip(sheet.attacks, (5, 9), strict=False):
        ((weapon, plus),) = [each for each in gear(sheet).items() if attack.name.endswith(each[0])]
        training = max(0, (level - trained_from) // 4 + 1) if name == "fighter" else 0
        focus = sum(feat.endswith(f"focus ({weapon})") for feat in sheet.feats)
        assert attack.bonuses[0] == sheet.bab + sheet.aim(attack) + (plus or 1 if plus >= 0 else 0) + training + focus
        special = 2 * sum(feat.endswith(f"specialization ({weapon})") for feat in sheet.feats)
        strength = 3 if weapon == "composite longbow" else modifier(sheet.strength) * (attack.kind == "melee")
        assert attack.damage.bonus == strength + max(0, plus) + training + special


@everyone
def test_ac_comes_from_its_gear_with_dex_up_to_the_armours_cap(name, level):
    sheet = find_creature(f"{name}:{level}")
    items, dex = gear(sheet), modifier(sheet.dexterity)
    armor, cap = 0, None
    for worn in items.keys() & ARMOUR.keys():
        training = min(4, (level + 1) // 4) if name == "fighter" else 0
        armor, cap = ARMOUR[worn][1] + max(0, items[worn]), ARMOUR[worn][2] + training
    shield = 2 + max(0, items["heavy wooden shield"]) if "heavy wooden shield" in items else 0
    dodging = given(sheet, "ac", "deflection") + sheet.has("dodge")
    assert (sheet.armor, sheet.max_dex, sheet.shield) == (armor, cap, shield)
    assert sheet.touch_ac == 10 + min(dex, cap or dex) + dodging
    assert sheet.ac == sheet.touch_ac + armor + given(sheet, "ac", "armor") + shield + given(sheet, "ac", "natural")
    assert sheet.cmd == 10 + sheet.bab + modifier(sheet.strength) + dex + dodging


@everyone
def test_gear_is_affordable_and_each_bonus_has_its_item(name, level):
    sheet = find_creature(f"{name}:{level}")
    spent = sum(COMPONENTS.get(ability.name, 0) * ability.uses for ability in sheet.abilities)
    places, bonuses = [], {("ac:armor", 4)} if sheet.has("already mage-armor") else set()
    for item, plus in gear(sheet).items():
        if item in WONDERS:
            price, place, gives = WONDERS[item]
            spent, places = spent + price * plus**2, [*places, place]
            bonuses |= {(each, plus) for each in gives.replace("BEST", BEST[name]).split()}
        elif item in WEAPONS:
            ends = 2 if item == "quarterstaff" else 1
            spent += WEAPONS[item] + (300 * ends + 2000 * plus**2 if plus >= 0 else 0)
        else:
            spent += (7 if item == "heavy wooden shield" else ARMOUR[item][0]) + (150 + 1000 * plus**2) * (plus >= 0)
    assert spent <= (FIRST_WEALTH[name] if level == 1 else 1000 * THOUSANDS[level - 2])
    assert len(places) == len(set(places))
    assert {(f"{each.stat}:{each.type}", each.amount) for each in sheet.bonuses} == bonuses


@pytest.mark.parametrize("level", range(1, 21))
@pytest.mark.parametrize("name", EXTRA_SLOT)
def test_spells_fit_their_slots(name, level):
    sheet = find_creature(f"{name}:{level}")
    spells = [each for each in sheet.abilities if not each.name.startswith("channel")]
    cast, bonus = Counter(dict(sheet.cures)), modifier(sheet.score(BEST[name]))
    cast[1] += sheet.has("already mage-armor")
    for spell in spells:
        cast[LEVEL_OF[spell.name]] += spell.uses
        focus = spell.name in EVOCATIONS and sheet.has("spell focus (evocation)")
        assert spell.dc in (0, 10 + LEVEL_OF[spell.name] + bonus + focus)
    extra = {LEVEL_OF[spell.name] for spell in spells if spell.name in EXTRA_SLOT[name]}
    room = {
        tier: slots(level, tier) + max(0, (bonus - tier) // 4 + 1) + (tier in extra) if slots(level, tier) else 0
        for tier in cast
    }
    assert {tier: (casts, room[tier]) for tier, casts in cast.items() if casts > room[tier]} == {}


@pytest.mark.parametrize(
    ("who", "effect", "gain"),
    [
        ("fighter:1", "shield-of-faith", 2),
        ("fighter:6", "shield-of-faith", 1),
        ("fighter:11", "shield-of-faith", 0),
        ("fighter:7", "barkskin", 1),
        ("wizard:13", "mage-armor", 0),
        ("fighter:4", "cats-grace", 0),
        ("cleric:4", "cats-grace", 2),
    ],
)
def test_a_spell_adds_to_ac_only_what_gear_and_armour_leave_room_for(who, effect, gain):
    Table("pathfinder", f"add Ann from={who}; ann is {effect}").has("Ann", defense=gain)


def test_a_flask_splashes_a_swarm_for_half_again():
    Table("pathfinder", "add fighter:2; add bat swarm; fighter uses alch on bat roll=19,4").has("Bat Swarm", hp=7)
