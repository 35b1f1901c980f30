"""The Bestiary's universal rules and subtype traits, each only named, on the line where the books put it."""

import pytest
from formats.test_block_abilities import BLOCK, PARTS, one, thing

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.games import PATHFINDER
from bloodied.games.d20.sight import sees_through

DEFENCES = (
    *("all-around vision", "amorphous", "amorphous anatomy", "channel resistance +4", "constructed", "ferocity"),
    *("freedom of movement", "incorporeal", "natural invisibility", "negative energy affinity", "rock catching"),
    *("rejuvenation", "swarm traits"),
)
WEAKNESSES = (
    "light aversion",
    "light blindness",
    "light sensitivity",
    "sunlight powerlessness",
    "vulnerability to fire",
)
ATTACKS = (
    *("blood rage", "capsize", "create spawn", "fear cone (50 ft., DC 19)", "fear ray (50 ft., DC 19)", "lay on hands"),
    *("multiweapon mastery", "pounce", "rend (2 claws, 1d8+9)", "rock throwing (120 ft.)", "trample (2d6+9, DC 20)"),
    "breath weapon (60-ft. cone, 8d6 fire damage, Reflex DC 20 for half, usable every 1d4 rounds)",
    *("smite evil 1/day (+2 attack, +9 damage)", "web (+8 ranged, DC 16, 5 hp)"),
)
RIDERS = (
    *("bleed (2d6)", "burn (2d6, DC 15)", "distraction (DC 14)", "energy drain (2 levels, DC 18)", "heat (1d6 fire)"),
    *("entrap (DC 13, 1d10 minutes, hardness 5, hp 10)", "entrap (DC 13, 1d4 rounds, hardness 0, 10 hp)"),
    *("paralysis (1d4 rounds, DC 18)", "pull (bite, 5 feet)", "push (bite, 10 feet)"),
)
AURAS = (
    *("aura of fear (30 ft., DC 17)", "fear aura (30 ft.)", "aura of menace", "aura of menace (DC 18)"),
    *("desecrating aura (30 ft.)", "frightful presence (60 ft., DC 21)", "stench (DC 15, 10 rounds)"),
    "unnatural aura (30 ft.)",
)


def edited(old, new):
    return one(BLOCK.format(**PARTS).replace(old, new))


@pytest.mark.parametrize(
    "parts",
    [
        *({"defence": f"Defensive Abilities {each}"} for each in DEFENCES),
        *({"defence": f"Weaknesses {each}"} for each in WEAKNESSES),
        *({"offence": f"Special Attacks {each}"} for each in ATTACKS),
        *({"offence": f"Special Attacks {each}", "rider": f" plus {each.partition(' (')[0]}"} for each in RIDERS),
    ],
    ids=str,
)
def test_a_named_rule_is_no_gap(parts):
    assert decisive(thing(**parts)) == []


@pytest.mark.parametrize("aura", AURAS)
def test_a_named_aura_is_no_gap(aura):
    assert decisive(edited("Init +1", f"Init +1\nAura {aura}")) == []


def test_an_aura_of_which_only_the_range_is_known_is_a_gap():
    assert decisive(edited("Init +1", "Init +1\nAura dread aura (10 ft.)")) == ["dread aura"]


def test_what_a_subtype_leaves_unprinted_is_worked_out():
    (menace,) = edited("Init +1", "Init +1\nAura aura of menace").abilities
    (hands,) = thing(offence="Special Attacks lay on hands").abilities
    assert (menace.dc, str(hands.outcomes[0].amount), hands.uses) == (10 + 3 + 2 + 2, "3d6", 3 + 2)


def test_a_fear_ray_has_one_target():
    (ray,) = thing(offence="Special Attacks fear ray (50 ft., DC 19)").abilities
    assert (ray.touch, ray.targets, ray.dc) == ("ranged", 1, 19)


def test_entrap_entangles_however_its_hit_points_are_printed():
    (entrap,) = thing(
        offence="Special Attacks entrap (DC 13, 1d4 rounds, hardness 0, 10 hp)", rider=" plus entrap"
    ).abilities
    assert ([each.to for each in entrap.outcomes], entrap.limit) == (["helpless", "entangled"], 0)


@pytest.mark.parametrize(
    ("often", "wait", "uses"), [("once per minute", 10, 0), ("usable 1/hour", 600, 24), ("twice per day", 0, 2)]
)
def test_a_breath_comes_as_seldom_as_its_brackets_say(often, wait, uses):
    (breath,) = thing(offence=f"Special Attacks breath weapon (cone, 6d6 fire, Reflex DC 20 half, {often})").abilities
    assert (breath.recharge.average, breath.uses, breath.left_out) == (wait, uses, "")


@pytest.mark.parametrize(
    ("healing", "why"),
    [
        ("5 (in salt water only)", " (it needs the right place)"),
        ("2 (see below)", " (too small to decide it)"),
        ("9 (see below)", ""),
    ],
)
def test_fast_healing_with_a_proviso(healing, why):
    assert explained(edited("(6d8+18)", f"(6d8+18); fast healing {healing}")) == [f"fast healing {healing}{why}"]


def test_an_inevitable_has_a_constructs_immunities():
    immune = PATHFINDER.immunities(edited("aberration", "outsider (inevitable)"))
    assert immune >= {"mind-affecting", "poison", "paralysis", "stunning", "necromancy", "nonlethal damage"}


def test_lifesense_serves_as_blindsight():
    assert [sees_through(edited("Init +1", f"Init +1; Senses {each}")) for each in ("lifesense", "blindsense")] == [
        1,
        0,
    ]
