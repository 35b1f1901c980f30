import pytest

from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Extra
from bloodied.formats.attacks import print_attacks, read_attacks, write_attacks
from bloodied.formats.fields import read_fields


def attacks(line, strength=18):
    read = read_attacks(line, strength=strength)
    assert read.unread == ()
    assert read_attacks(write_attacks(read.attacks, strength), strength=strength) == read
    return read.attacks


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("+1 Longsword +9/+4 (1d8–1/19–20/×3)", "+1 longsword +9/+4 (1d8-1/19-20/x3)"),
        ("bite+7 melee* (1d8 + 4)", "bite +7 (1d8+4)"),
        ("2 slams +7 (2d6+4) melee", "2 slams +7 (2d6+4)"),
        ("pick +2 (1d6+1/4)", "pick +2 (1d6+1/x4)"),
        ("bite +3 (1d6 plus grab/19- 20)", "bite +3 (1d6/19-20 plus grab)"),
        ("axe +3 (1d6+4+1d6 cold)", "axe +3 (1d6+4 plus 1d6 cold)"),
        ("2 claws +2 (1d6) bite +2 (1d8)", "2 claws +2 (1d6), bite +2 (1d8)"),
        ("2 kukris +6/+6 (1d4)", "kukris +6/+6 (1d4)"),
        ("3 +1 knives +9 (1d6+6)", "3 +1 knives +9 (1d6+6)"),
        ("swarm (2d6 plus disease and distraction)", "swarm (2d6 plus disease, distraction)"),
        ("tongue +3 touch (grab)", "tongue +3 touch (grab)"),
        ("shock +6 melee touch (2d8 electricity damage)", "shock +6 touch (2d8 electricity)"),
        ("sap +3 (1d6+1 nonlethal)", "sap +3 (1d6+1 nonlethal)"),
        ("longsword +7 1d8+4/19-20", "longsword +7 (1d8+4/19-20)"),
        ("flail +2 (1d10 (19-20)", "flail +2 (1d10/19-20)"),
        ("bite +9 (2d6/19-20 (+1d6 on a critical))", "bite +9 (2d6/19-20 plus 1d6 on a critical)"),
    ],
)
def test_spellings(line, printed):
    assert print_attacks(attacks(line)) == printed


def test_extras_poison_and_riders():
    (sting,) = attacks("sting +5 (1d4 plus 2d6 negative energy, 1d4 Con drain, and poison DC 15)")
    assert (sting.extras, sting.poison, sting.riders) == ((Extra(dice(2, 6), "negative"),), 15, ("1d4 con drain",))


def test_a_mistyped_critical_is_not_a_rider():
    assert read_attacks("axe +7 (1d8+x3)").attacks == ()


def test_ability_damage_takes_no_hit_points():
    assert attacks("incorporeal touch +4 (1d6 Strength damage)")[0].damage == Dice()


@pytest.mark.parametrize(
    ("line", "grip", "finesse"),
    [
        ("mwk short sword +5 (1d6+4)", "light", True),
        ("rapier +5 (1d6+4)", "one-handed", True),
        ("longsword +5 (1d8+6)", "one-handed", False),
        ("longsword (two-handed) +5 (1d8+6)", "two-handed", False),
        ("+2 heavy flail of ruin +5 (1d10+8)", "two-handed", False),
        ("+1 bastard sword +5 (1d10+7)", "two-handed", False),
        ("bastard sword +5 (1d10+4)", "one-handed", False),
        ("oar +5 (1d8+6)", "two-handed", False),
        ("oar +5 (1d8+4) [light, finesse]", "light", True),
        ("2 hooves +5 (1d4+4)", "natural", True),
    ],
)
def test_grips(line, grip, finesse):
    assert [(attack.grip, attack.finesse) for attack in attacks(line)] == [(grip, finesse)]


def test_off_hand():
    two = attacks("+1 rapier +7 (1d6+5), +3 dagger +9 (1d4+5), bite +3 (1d4+2) or dagger +8 (1d4+4)")
    assert [(attack.off_hand, attack.routine) for attack in two] == [(False, 0), (True, 0), (True, 0), (False, 1)]
    ends = attacks("quarterstaff +4/+4/-1 (1d6+4/1d6+2)")
    assert [(end.grip, end.bonuses, end.off_hand) for end in ends] == [
        ("one-handed", (4, -1), False),
        ("light", (4,), True),
    ]


def test_tags():
    assert attacks("+1 holy cold iron warhammer +5 (1d8)")[0].tags == {"magic", "good", "cold iron", "bludgeoning"}
    assert read_attacks("", "composite longbow (+3 Str bonus) +5 (1d8+3)").attacks[0].tags == {"piercing"}


def test_what_is_not_understood_is_listed():
    read = read_attacks("bite +2 (1d6) vs. elves, sword (1d8), claw +2 (1d4)")
    assert ([attack.name for attack in read.attacks], read.unread) == (["bite", "claw"], ("vs. elves", "sword (1d8)"))


@pytest.mark.parametrize("damage", ["1x8+3", "2x6", "1d8+x"])
def test_a_slip_of_the_finger_is_no_damage(damage):
    with pytest.raises(Refused, match="can't understand"):
        read_fields({"name": "A", "hp": 5, "melee": f"sword +5 ({damage})"})
