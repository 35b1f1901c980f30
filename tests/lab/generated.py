"""Small fights that bring up every kind of effect between them."""

from random import Random

from bloodied.lab import scenario_from

# What a hit, a turn or the start of a fight can bring: the words after the damage, and the abilities behind them
THREATS = {
    "poison": ("poison", ["poison (Fort DC 15; frequency 1/round for 4 rounds; effect 1d3 Str; cure 2 saves)"]),
    "venom": ("poison", ["poison (Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Con; cure 1 save)"]),
    "old poison": ("poison", ["poison (Fort DC 14, initial 1d4 Dex, secondary 1d6 Con)"]),
    "paralysis": ("paralysis", ["paralysis (1d3 rounds, DC 14)"]),
    "energy drain": ("energy drain", ["energy drain (1 level, DC 14)"]),
    "drain": ("1d3 Con drain", []),
    "sapping": ("1d4 Str damage", []),
    "bleed": ("bleed 2", []),
    "burn": ("burn", ["burn (1d6, DC 14)"]),
    "rend": ("", ["rend (2 claws, 1d6+3)"]),
    "grab": ("grab", ["constrict (1d4+2)"]),
    "trip": ("trip", []),
    "breath": ("", ["breath weapon (30-ft. cone, 3d6 fire, Reflex DC 14 half, every 1d4 rounds)"]),
    "aura": ("", ["frightful presence (30 ft., DC 15)", "stench (DC 14, 2 rounds)"]),
    "hold": ("", ["hold person (CL 3, DC 16, 2/day)"]),
    "sleep": ("sleep", ["sleep (asleep for 1d4 rounds, Will DC 13 negates)"]),
    "ray": ("", ["scorching ray (CL 3, 2/day)"]),
    "swallow": ("grab", ["swallow whole (1d4+1 plus 1d4 acid, AC 12, 3 hp)"]),
    "images": ("", ["doubles (running, mirror-image images=3)"]),
    "dominate": ("", ["dominate person (CL 9, DC 13, 1/day)"]),
    "stone": ("", ["petrifying gaze (petrified, Fort DC 8 negates)"]),
    "confusion": ("", ["confusion (CL 7, DC 16, 1/day)"]),
    "engulf": ("", ["engulf (DC 14, 1d4 acid and paralysis)", "paralysis (1d2 rounds, DC 12)"]),
    "throes": ("", ["death throes (4d6 fire, Reflex DC 14)"]),
}
GIFTS = (
    {"special": ["evasion"], "sneak": 2},
    {"abilities": ["mirror image (CL 3, 1/day)", "scorching ray (CL 3, 1/day)"]},
    {"sr": 14, "dr": "3/silver"},
    {"abilities": ["magic missile (CL 5, 2/day)", "burning hands (CL 4, DC 14, 1/day)"]},
    {"abilities": ["haste (CL 2, 1/day)", "false life (CL 3, 1/day)"]},
    {"abilities": ["stoneskin (self, stoneskin dr=4:adamantine points=12 for 10 minutes, 1/day)"]},
    {"abilities": ["rage (self, raging for 2 rounds, 1/day)", "blur (CL 3, 1/day)"]},
    {"special": ["uncanny dodge"], "resist": "fire 5", "fast_healing": 2},
    {"cures": {"1": 2}, "abilities": ["channel positive energy (2d6, DC 13, 2/day)"]},
)
TACTICS = (
    {},
    {},
    {"targeting": "focus", "buffs": "before"},
    {"targeting": "random", "first_aid": "during", "resist_breath": True},
    {"targeting": "weakest", "finish_fallen": True, "heal_at": 40},
)


def hero(name, gift, dice):
    scores = {"str": dice.randint(10, 16), "dex": dice.randint(10, 18), "con": dice.randint(10, 14)}
    return {"name": name, "hit_dice": "3d8", "ac": 16, "armor": 3, "melee": "sword +6 (1d8+3/19-20)", **scores, **gift}


def monster(name, threats, dice):
    riders = " and ".join(filter(None, (THREATS[each][0] for each in threats)))
    return {
        "name": name,
        "type": dice.choice(["aberration", "aberration", "undead"]),
        "racial_hit_dice": "4d8",
        "size": "large" if "swallow" in threats else "medium",
        "ac": 14,
        "dex": 14,
        "str": 14,
        "initiative": dice.randint(0, 4),
        "melee": f"2 claws +5 (1d4+1{f' plus {riders}' if riders else ''})",
        "abilities": [text for each in threats for text in THREATS[each][1]],
    }


def generated(seed, threats):
    """What a scenario file would hold: two heroes against two monsters that share those threats."""
    dice = Random(seed)
    fight = {"foes": [monster("Ugh", threats[0::2], dice), monster("Gah", threats[1::2], dice)]}
    fight |= dice.choice([{}, {}, {"surprise": "party"}, {"surprise": "foes"}])
    party = [hero(name, gift, dice) for name, gift in zip(("Ann", "Bo"), dice.sample(GIFTS, 2), strict=True)]
    return {"tactics": dice.choice(TACTICS), "party": party, "fights": fight}


ANN = {"name": "Ann", "hit_dice": "2d8", "ac": 15, "heal_skill": 5, "cures": {"1": 1}, "melee": "mace +5 (1d8+2)"}
BO = {
    "name": "Bo",
    "hit_dice": "2d6",
    "class_group": "arcane",
    "ac": 11,
    "melee": "staff +3 (1d6+1)",
    "abilities": ["burning hands (CL 2, DC 13, 1/day)", "magic missile (CL 3, 1/day)"],
}
THUG = {"name": "Thug", "racial_hit_dice": "3d8", "ac": 12, "melee": "axe +5 (1d8+3)", "count": 2}


def skirmish(**ann):
    """Short and close, with a healer in front, a caster behind, and a choice of target for everyone."""
    return scenario_from({"party": [ANN | ann, BO], "fights": {"foes": THUG}})


def two_fights():
    cy = {"name": "Cy", "hit_dice": "2d10", "ac": 14, "sneak": 1, "melee": "longsword +5/+0 (1d8+1/19-20)"}
    fights = [{"foes": THUG, "then": "rest 1h"}, {"foes": THUG, "first": "foes"}]
    return scenario_from({"party": [ANN | {"cures": {"1": 3}}, BO, cy], "fights": fights})
