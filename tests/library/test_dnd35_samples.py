"""3.5's sample characters are legal by its text. Each is judged from its sheet and its list of gear alone."""

from collections import Counter

import pytest
from library.careers import BEST, GOOD_SAVES, QUARTERS_OF_BAB, everyone, gear, given, own_score, slots
from tabletop import Table

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import modifier
from bloodied.formats.abilities.coverage import decisive
from bloodied.games import DND35
from bloodied.library import find_creature

DICE = {"fighter": 10, "rogue": 6, "cleric": 8, "wizard": 4}
# In hundreds, for one encounter of each level. A level is taken as 13⅓ of them, shared by four.
TREASURE = (3, 6, 9, 12, 16, 20, 26, 34, 45, 58, 75, 98, 130, 170, 220, 280, 360, 470, 610)
FIRST_WEALTH = 150
ARMOUR = {"studded leather": (25, 3, 5), "mithral shirt": (1100, 4, 6), "scale mail": (50, 4, 3)}
ARMOUR |= {"banded mail": (250, 6, 1), "full plate": (1500, 8, 1)}  # price, bonus and the most Dex
WEAPONS = {"longsword": 15, "rapier": 20, "heavy mace": 12, "shortbow": 30, "light crossbow": 35}
WEAPONS |= {"composite longbow": 300, "quarterstaff": 0}  # the bow is made for a Str of +2
# Price for each square of its bonus, where it is worn, and what it gives
WONDERS = {
    "cloak of resistance": (1000, "shoulders", "save:resistance"),
    "ring of protection": (2000, "ring", "ac:deflection"),
    "bracers of armor": (1000, "wrists", "ac:armor"),
    "gauntlets of ogre power": (1000, "hands", "str:enhancement"),
    "belt of giant strength": (1000, "waist", "str:enhancement"),
    "gloves of dexterity": (1000, "hands", "dex:enhancement"),
    "amulet of health": (1000, "neck", "con:enhancement"),
    "periapt of wisdom": (1000, "neck", "wis:enhancement"),
    "headband of intellect": (1000, "head", "int:enhancement"),
}
COMPONENTS = {"alchemist's fire": 20, "restoration": 100, "stoneskin": 250, "destruction": 500}
SPELL_LEVELS = {
    1: "bless, shield of faith, magic missile, burning hands, shield",
    2: "lesser restoration, bull's strength, remove paralysis, scorching ray, blur",
    3: "prayer, remove disease, fireball, haste",
    4: "restoration, neutralize poison, freedom of movement, death ward, greater invisibility, stoneskin, ice storm",
    5: "flame strike, slay living, mass cure light wounds, cone of cold",
    6: "heal, chain lightning, disintegrate, stone to flesh",
    7: "mass cure serious wounds, destruction, delayed blast fireball",
    8: "fire storm, polar ray",
    9: "mass heal, meteor swarm",
}
LEVEL_OF = {name: level for level, names in SPELL_LEVELS.items() for name in names.split(", ")}
EVOCATIONS = {"magic missile", "burning hands", "scorching ray", "fireball", "ice storm", "cone of cold"}
EVOCATIONS |= {"chain lightning", "delayed blast fireball", "polar ray", "meteor swarm"}
EXTRA_SLOT = {"cleric": {"mass cure light wounds", "heal", "mass heal"}, "wizard": EVOCATIONS}


def character(name, level):
    return find_creature(f"{name}:{level}", DND35)


@everyone
def test_scores_are_the_elite_array_and_rise_every_fourth_level(name, level):
    sheet = character(name, level)
    scores = [own_score(sheet, score) - (level // 4 if score == BEST[name] else 0) for score in SCORES]
    assert sorted(scores) == [8, 10, 12, 13, 14, 15]
    assert (sheet.hit_dice, sheet.game, sheet.cmd, sheet.dodge) == ((DICE[name],) * level, "dnd35", None, 0)
    assert (sheet.unread, sheet.assumed, decisive(sheet)) == ((), (), [])


@everyone
def test_each_feat_is_earned_and_its_prerequisites_met(name, level):
    sheet = character(name, level)
    feats = {feat.partition(" (")[0] for feat in sheet.feats}
    new = feats - {feat.partition(" (")[0] for feat in (character(name, level - 1).feats if level > 1 else ())}
    general = 2 if level == 1 else level % 3 == 0
    assert len(new) <= general + (name == "fighter" and (level == 1 or level % 2 == 0))
    assert len(new & {"toughness", "iron will", "great fortitude", "lightning reflexes"}) <= general
    fighter = level if name == "fighter" else 0
    needs = {
        "power attack": own_score(sheet, "str") >= 13,
        **dict.fromkeys(("weapon focus", "weapon finesse"), sheet.bab >= 1),
        "improved critical": sheet.bab >= 8,
        "weapon specialization": fighter >= 4 and "weapon focus" in feats,
        "greater weapon focus": fighter >= 8 and "weapon focus" in feats,
        "greater weapon specialization": fighter >= 12 and {"greater weapon focus", "weapon specialization"} <= feats,
    }
    assert [feat for feat in feats if not needs.get(feat, True)] == []


@everyone
def test_attacks_saves_and_ac_add_up(name, level):
    sheet = character(name, level)
    items = gear(sheet)
    assert sheet.bab == level * QUARTERS_OF_BAB[name] // 4
    saves = ("fort", "con", "great fortitude"), ("ref", "dex", "lightning reflexes"), ("will", "wis", "iron will")
    for save, score, feat in saves:
        base = 2 + level // 2 if save in GOOD_SAVES[name] else level // 3
        extra = given(sheet, "save", "resistance") + 2 * sheet.has(feat)
        assert getattr(sheet, save) == base + modifier(sheet.score(score)) + extra
    for attack in sheet.attacks:
        ((weapon, plus),) = [each for each in items.items() if attack.name.endswith(each[0])]
        focus = sum(feat.endswith(f"focus ({weapon})") for feat in sheet.feats)
        assert attack.bonuses[0] == sheet.bab + sheet.aim(attack) + (plus or 1 if plus >= 0 else 0) + focus
        special = 2 * sum(feat.endswith(f"specialization ({weapon})") for feat in sheet.feats)
        strength = 2 if weapon == "composite longbow" else modifier(sheet.strength) * (attack.kind == "melee")
        assert attack.damage.bonus == strength + max(0, plus) + special
    worn = [(ARMOUR[each][1] + max(0, items[each]), ARMOUR[each][2]) for each in items.keys() & ARMOUR.keys()]
    armor, cap = worn[0] if worn else (0, 99)
    shield = 2 + max(0, items["heavy wooden shield"]) if "heavy wooden shield" in items else 0
    assert sheet.touch_ac == 10 + min(modifier(sheet.dexterity), cap) + given(sheet, "ac", "deflection")
    assert sheet.ac == sheet.touch_ac + armor + given(sheet, "ac", "armor") + shield


@everyone
def test_gear_is_affordable_and_each_bonus_has_its_item(name, level):
    sheet = character(name, level)
    spent = sum(COMPONENTS.get(ability.name, 0) * ability.uses for ability in sheet.abilities)
    places, bonuses = [], {("ac:armor", 4)} if sheet.has("already mage-armor") else set()
    for item, plus in gear(sheet).items():
        if item in WONDERS:
            price, place, gives = WONDERS[item]
            spent, places, bonuses = spent + price * plus**2, [*places, place], bonuses | {(gives, plus)}
        elif item in WEAPONS:
            spent += WEAPONS[item] + (300 * (1 + (item == "quarterstaff")) + 2000 * plus**2) * (plus >= 0)
        else:
            spent += (7 if item == "heavy wooden shield" else ARMOUR[item][0]) + (150 + 1000 * plus**2) * (plus >= 0)
    assert spent <= FIRST_WEALTH + 100 * sum(TREASURE[: level - 1]) * 40 / 3 / 4
    assert len(places) == len(set(places))
    assert {(f"{each.stat}:{each.type}", each.amount) for each in sheet.bonuses} == bonuses


@pytest.mark.parametrize("level", range(1, 21))
@pytest.mark.parametrize("name", EXTRA_SLOT)
def test_spells_fit_their_slots(name, level):
    sheet = character(name, level)
    cast, bonus = Counter(dict(sheet.cures)), modifier(sheet.score(BEST[name]))
    extra = set(cast) | {LEVEL_OF[spell.name] for spell in sheet.abilities if spell.name in EXTRA_SLOT[name]}
    cast[1] += sheet.has("already mage-armor")
    for spell in sheet.abilities:
        cast[LEVEL_OF[spell.name]] += spell.uses
        focus = spell.name in EVOCATIONS and sheet.has("spell focus (evocation)")
        assert spell.trigger
        assert spell.dc in (0, 10 + LEVEL_OF[spell.name] + bonus + focus)
    for tier, casts in cast.items():
        assert slots(level, tier)
        assert sheet.score(BEST[name]) >= 10 + tier
        assert casts <= slots(level, tier) + max(0, (bonus - tier) // 4 + 1) + (tier in extra), tier


def test_the_cleric_turns_at_its_level_and_heals_at_one_more():
    cleric = character("cleric", 3)
    assert (cleric.figure("turn undead #"), cleric.caster_level) == (3, 4)
    assert not [each for each in cleric.abilities if "channel" in each.name]


@pytest.mark.parametrize("rules", ["dnd35", DND35.sample_rules])
def test_the_sample_fight_stops_with_the_rogue_hurt_and_still_up(rules):
    Table(rules, "; ".join(DND35.sample_fight)).has("Rogue", "-unconscious -dead")
