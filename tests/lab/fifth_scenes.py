"""Small fifth edition fights, each of which turns on one rule."""

from bloodied import load_rules
from bloodied.lab import scenario_from

ANA = {"name": "Ana", "hit_dice": "3d10", "hp": 26, "ac": 15, "str": 16, "melee": "sword +5 (1d8+3 slashing)"}
BO = ANA | {"name": "Bo", "hit_dice": "3d8", "hp": 20}
CASTER = {"name": "Mira", "hit_dice": "3d8", "hp": 22, "ac": 13, "melee": "staff +2 (1d4 bludgeoning)", "spell_dc": 14}
BRUTE = {"name": "Brute", "racial_hit_dice": "6d10", "hp": 45, "ac": 13, "melee": "2 claws +5 (1d8+2 slashing)"}
THUG = BRUTE | {"name": "Thug", "type": "humanoid"}
RAT = {"name": "Rat", "racial_hit_dice": "2d6", "hp": 9, "ac": 12, "melee": "bite +3 (1d6+1 piercing)"}
LEGEND = BRUTE | {"hp": 40, "melee": "claw +5 (1d6 slashing)", "legendary_actions": 2}
TAIL, WING = "tail (attacks with claw, legendary)", "wing (2d6 bludgeoning, prone, Dex DC 13, 2 targets, legendary 2)"
WEB = "web (restrained, 2d6 acid a round, escape DC 10, Dex DC 16, 2 targets, 1/day)"
BREATH = "breath (3d6 fire, Dex DC 13 half, 2 targets, recharge 5-6)"
RAY = "ray (8d6 force, Dex DC 16 negates, 2/day)"
SNIPER = BRUTE | {"hp": 20, "speed": "30, fly 60", "ranged": "2 spikes +5 (1d6+2 piercing)"}
STENCH = "stench (aura, poisoned until its next turn, Con DC 15, once a day each, 2 targets)"
SPIT = "spit (blinded until the user's next turn ends, Dex DC 13, 2 targets, recharge 5-6, free action)"
SURGES = ["second wind (heals 1d10+3, self, bonus action, 1/rest)", "surge (attacks full, free action, 1/rest)"]


def casting(spells, slots="3/2", **more):
    return CASTER | {"casts": spells, "slots": slots} | more


def riding(rider, **more):
    return (
        BRUTE | {"melee": "2 claws +5 (1d6+1 slashing plus taint)", "abilities": [f"taint (on a hit, {rider})"]} | more
    )


def day(party, *fights, then="rest 1h", options=None, system="dnd5e", **tactics):
    """The scenario and its rules."""
    planned = [{"foes": each, "then": then} for each in fights[:-1]] + [{"foes": fights[-1]}]
    scenario = scenario_from({"game": "dnd5e", "tactics": tactics, "party": party, "fights": planned})
    return scenario, load_rules(system, game="dnd5e").with_options(options or {})


SCENES = {
    "pack tactics": lambda: day([ANA, BO], [RAT | {"count": 4, "special": "pack tactics"}]),
    "reckless": lambda: day([ANA, BO], [BRUTE | {"abilities": ["reckless (free action, self, reckless)"]}]),
    "one sneak attack a turn": lambda: day(
        [ANA, BO | {"sneak": 3, "melee": "2 rapier +5 (1d4 piercing) [finesse]"}], [BRUTE | {"hp": 80}]
    ),
    "bless": lambda: day([ANA, BO, casting("bless")], [BRUTE | {"count": 2}], buffs="before"),
    "hold person": lambda: day([ANA, casting("hold person")], [THUG | {"hp": 60}, RAT]),
    "a foe who concentrates": lambda: day([ANA, BO], [THUG, RAT | {"casts": "hold person", "spell_dc": 15, "hp": 20}]),
    "a spell that follows": lambda: day([casting("spirit guardians, sacred flame", "0/0/1"), ANA], [BRUTE, RAT]),
    "a spiritual weapon": lambda: day([casting("spiritual weapon, guiding bolt, sacred flame"), ANA], [BRUTE, BRUTE]),
    "higher slots": lambda: day([casting("scorching ray, burning hands", "1/1/1"), ANA], [BRUTE | {"count": 2}]),
    "sleep": lambda: day([casting("sleep"), ANA], [RAT | {"count": 5}]),
    "shield": lambda: day([casting("shield, fire bolt", "3")], [BRUTE | {"hp": 25}]),
    "healing word": lambda: day([ANA, BO, casting("healing word, spare the dying", hp=40)], [BRUTE | {"count": 3}]),
    "no healing": lambda: day([ANA | {"abilities": SURGES}, casting("cure wounds")], [riding("chilled for 2 rounds")]),
    "death ward": lambda: day([ANA, casting("death ward, aid", "0/1/0/1")], [BRUTE | {"count": 2}], buffs="before"),
    "stoneskin": lambda: day([casting("stoneskin", "0/0/0/1", melee=ANA["melee"])], [BRUTE | {"hp": 25}]),
    "recharge": lambda: day(
        [ANA, BO], [RAT | {"hp": 50, "abilities": ["breath (3d6 fire, Dex DC 13 half, recharge 5-6)"]}]
    ),
    "saves as a turn ends": lambda: day([ANA, BO], [riding("paralyzed for 1 minute until a save, Con DC 10")]),
    "until a turn ends": lambda: day([ANA, BO], [riding("blinded until its next turn ends, Con DC 14")]),
    "until the user's turn ends": lambda: day(
        [ANA, BO], [riding("stunned until the user's next turn ends, Con DC 10")]
    ),
    "a rage": lambda: day([ANA | {"abilities": ["rage (raging, self, bonus action, 2/day)"]}, BO], [BRUTE, BRUTE]),
    "resistance": lambda: day([ANA, casting("fire bolt")], [BRUTE | {"hp": 25, "resist": "fire; nonmagical"}]),
    "turning to stone": lambda: day([ANA, BO], [riding("petrifying until a save, Con DC 10")]),
    "a gaze": lambda: day([ANA, BO], [BRUTE | {"abilities": ["stare (gaze, petrifying until a save, Con DC 12)"]}]),
    "a burning aura": lambda: day([ANA, BO], [BRUTE | {"abilities": ["heat (aura, 1d10 fire, 2 targets)"]}]),
    "harm until a save": lambda: day(
        [ANA, BO], [riding("poisoned until a save, 1d6 poison a round until a save, Con DC 12")]
    ),
    "a stench": lambda: day([ANA, BO], [BRUTE | {"abilities": [STENCH]}]),
    "a free action": lambda: day([ANA, BO], [BRUTE | {"abilities": [SPIT]}]),
    "a grip": lambda: day([ANA, BO], [riding("grappled, restrained, prone, escape DC 13")]),
    "withering": lambda: day([ANA, casting("cure wounds")], [riding("withered, Con DC 14")]),
    "a withering bite": lambda: day(
        [ANA, BO], [riding("withered", melee="2 bites +5 (1d4 piercing plus 1d6 necrotic plus taint)")], [BRUTE]
    ),
    "a bite that feeds": lambda: day(
        [ANA, BO], [riding("withered, feeds its user", melee="2 bites +5 (1d4 piercing plus 1d6 necrotic plus taint)")]
    ),
    "a save that fails by 5": lambda: day(
        [ANA, BO], [riding("poisoned for 1 minute, drugged for 1 minute if it fails by 5, Con DC 13")]
    ),
    "a grip on the fallen": lambda: day(
        [ANA | {"hp": 12}, BO, casting("healing word, fire bolt", hp=40)], [riding("grappled, escape DC 13", hp=60)]
    ),
    "two types in one blow": lambda: day([ANA, casting("ice storm", "0/0/0/1")], [BRUTE | {"resist": "cold"}, BRUTE]),
    "a web worth escaping": lambda: day([ANA, BO], [BRUTE | {"abilities": [WEB]}]),
    "dodging a flier": lambda: day([ANA, BO | {"ranged": "bow +5 (1d8+3 piercing)"}], [SNIPER]),
    "a legend in the air": lambda: day([ANA, BO], [LEGEND | {"speed": "fly 60", "abilities": [WING, BREATH]}]),
    "undead fortitude": lambda: day([ANA, BO], [RAT | {"count": 3, "con": 18, "special": "undead fortitude"}]),
    "relentless": lambda: day([ANA, BO], [RAT | {"count": 4, "special": "relentless 12"}]),
    "legendary actions": lambda: day([ANA, BO], [LEGEND | {"abilities": [TAIL, WING]}]),
    "a resisted blast": lambda: day([ANA, BO | {"abilities": [RAY]}], [THUG | {"hp": 80, "legendary_resistance": 1}]),
    "two down at once": lambda: day(
        [ANA | {"hp": 6}, BO | {"hp": 6}, casting("healing word, mass healing word", "2/0/2", hp=40)],
        [BRUTE | {"abilities": [BREATH]}],
    ),
    "legendary resistance": lambda: day(
        [ANA, casting("hold person", "0/3", spell_dc=18)], [THUG | {"hp": 80, "legendary_resistance": 1}]
    ),
    "short rests": lambda: day([ANA | {"abilities": SURGES}, casting("magic missile")], [BRUTE], [BRUTE], [BRUTE]),
    "gritty rests": lambda: day(
        [ANA | {"abilities": SURGES}, casting("magic missile")],
        *[[BRUTE]] * 3,
        then="rest 8h",
        options={"short_rest_hours": 8, "long_rest_hours": 168},
    ),
    "a long rest": lambda: day([ANA, casting("magic missile")], [BRUTE], [BRUTE], [BRUTE], then="rest 8h"),
    "exhaustion for dropping": lambda: day(
        [ANA | {"hp": 12}, casting("healing word, fire bolt", "9", hp=60, ac=22, melee="")],
        [BRUTE],
        [BRUTE],
        options={"exhaustion_at_zero": True},
        retreat=False,
    ),
    "body points": lambda: day(
        [ANA | {"abilities": SURGES}, casting("bless, healing word")], [BRUTE], system="body-points"
    ),
}
