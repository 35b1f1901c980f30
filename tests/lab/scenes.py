"""Small fights, each of which turns on one tactic."""

from bloodied.lab import scenario_from

SWORD = {"hit_dice": "3d10", "hp": 24, "ac": 15, "str": 14, "melee": "sword +6 (1d8+2)"}
ANN = SWORD | {"name": "Ann", "ranged": "longbow +4 (1d8)"}
BO = SWORD | {"name": "Bo", "hit_dice": "3d8", "hp": 18, "cures": {"1": 1}}
BRUTE = {"name": "Brute", "racial_hit_dice": "4d8", "hp": 36, "ac": 14, "melee": "2 claws +6 (1d6+3)"}
IMP = {"name": "Imp", "racial_hit_dice": "1d8", "hp": 9, "ac": 12, "melee": "bite +4 (1d6+1)"}
ARCHER = {"name": "Cy", "hit_dice": "6d10", "hp": 20, "ac": 14, "dex": 16, "ranged": "longbow +10/+5 (1d8)"}
WOLF = IMP | {"name": "Wolf", "hp": 13}
BONES = IMP | {"name": "Bones", "type": "undead", "racial_hit_dice": "2d12", "hp": 13, "count": 4}
GAZER = BRUTE | {"hp": 28, "melee": "bite +5 (1d6)", "abilities": ["petrifying gaze (30 ft., Fort DC 8)"]}
FLIER = BRUTE | {"hp": 22, "speed": "30, fly 60", "ranged": "spike +6 (1d6+3)"}
DRAKE = BRUTE | {"speed": "fly 60", "abilities": ["breath weapon (cone, 3d6 fire, Reflex DC 13 half, 1/day)"]}
SWARM = IMP | {"name": "Gnats", "size": "fine", "subtypes": "swarm", "immune": "weapon damage", "melee": "swarm (1d6)"}
MAW = BRUTE | {"size": "large", "hp": 50, "melee": "bite +9 (1d4 plus grab)", "cmb": 7}
MAW |= {"abilities": ["swallow whole (1d8 acid, AC 11, 6 hp)"]}
CUBE = BRUTE | {"size": "large", "cmd": 11, "melee": "slam +2 (1d4)", "abilities": ["engulf (DC 11, 2d6 acid)"]}
CALLER = IMP | {"name": "Hag", "hp": 20, "abilities": ["pack (summons 1d3 wolf for 3 rounds, 1/day)"]}
EMBER = IMP | {"hp": 30, "abilities": ["heat (aura, 1d3 fire)", "spit (free action, 1d4 acid, every 2 rounds)"]}
BEAR = BRUTE | {"size": "large", "melee": "2 claws +6 (1d6+2 plus grab)"}
NUMBER = BRUTE | {"hp": 25, "melee": "4 feelers +6 (paralysis)", "abilities": ["paralysis (1d3 rounds, DC 11)"]}
LEECH = IMP | {"melee": "bite +5 (1d3 plus grab)", "abilities": ["attach (1d3, 1 Con)"], "count": 3}
CAT = BRUTE | {"hp": 30, "cmb": 9, "melee": "bite +7 (1d4 plus grab)", "abilities": ["rake (2 claws +6, 1d4+1)"]}
BRIAR = BRUTE | {"melee": "bite +4 (1d4)", "abilities": ["thorns (when hit in melee, by slashing, 1d6)"]}
SAP = "sap (when hit in melee, Reflex DC 12 avoids; Fort DC 13; frequency 1/round; effect 1d2 Con; cure 1 save)"
HOOD = ["hood (with a grab, blinded while held)", "fling (on one it holds as an action, 3d6)"]
SPINY = ["rend (2 claws, 1d4, brings stun)", "stun (DC 12)"]
SPINY += ["spines (when hit in melee, 1d3, Reflex DC 11 negates, brings stun)"]
CAUSTIC = ["blood (when hit in melee, 4d6 to a metal weapon, Reflex DC 15 half)"]
CAUSTIC += ["glue (when hit in melee, stuck-weapon, Reflex DC 8, escape DC 6)"]
GULLET = MAW | {"abilities": ["swallow whole (1d4 acid, 1d3 Con, brings stun, AC 11, 6 hp)", "stun (DC 14)"]}
CLUB = "daze (on a hit, stunned for 1d4 rounds on a critical, sickened for 1 round on a plain hit, Fort DC 15)"
FUMES = "fumes (cone, 2d6 acid, nauseated for 2 rounds even on a save with its own Fort DC 14, Reflex DC 12, 2/day)"
SPITTER = IMP | {"hp": 22, "abilities": ["spit (3d6 acid, Reflex DC 15 half, in 33% of rounds)"]}
TYRANT = BRUTE | {"hp": 300, "melee": "nip +0 (1d2)", "abilities": ["sway (dominated, Will DC 16, 2/day)"]}
TOUCHER = SWORD | {"name": "Tam", "abilities": ["touch of death (melee touch, 9d6)"]}
HEALER = BO | {"cures": {}, "abilities": ["heal (1 ally, heals 20, ends poisoned, 2/day)"]}
NUMBING = "poison (Fort DC 17; frequency 1/round for 4 rounds; effect 1 Dex; on later failures 1d4 Con; cure 2 saves)"
DREAD = "dread (cone, dazed for 2 rounds, 1d6 Wis a round for 2 rounds, Will DC 14, 1/day, brings poison)"
VENOM = "venom (Fort DC 18; frequency 1/round for 9 rounds; effect 1d4 Con; cure 2 saves)"
MAGE = SWORD | {"name": "Mo", "class_group": "arcane"}
WAND = {"abilities": ["wand (heals 1d8+1, 3 charges)"]}
PUDDING = BRUTE | {"hp": 30, "melee": "slam +3 (1d4)"}
SPLIT = "split (when dealt slashing or piercing, splits above 8 hp, unharmed by it)"
FURY = "fury (free action, self, at half hp, 1/day, attack=+4 damage=+4 for 3 rounds)"
SIP = "sip (on a hit, 1d2 Str, its user heals 3 for each point, the excess as temporary hp)"
ZEAL = "zeal (on a hit, its user gains ac=+4 attack=+2 for 2 rounds)"
SPARKS = "sparks (when dealt fire, unharmed by it, heals 1 in 2, hasted for 1d4 rounds)"


def fight(party, foes, game="pathfinder", then=None, **tactics):
    return scenario_from({"game": game, "tactics": tactics, "party": party, "fights": {"foes": foes, **(then or {})}})


def old(name, **fields):
    return {"name": name, "ac": 5, "melee": "sword (1d8)", **fields}


VETERANS = [old("Ann", level=3, hp=14, **{"class": "fighter"}), old("Bo", level=2, hp=9, **{"class": "cleric"})]

SCENES = {
    "a poison that worsens": lambda: fight(
        [ANN, BO], [BRUTE | {"melee": "bite +9 (1d4 plus poison)", "abilities": [NUMBING, DREAD]}]
    ),
    "near": lambda: fight([ANN, BO], [BRUTE]),
    "far": lambda: fight([ANN, BO], [BRUTE, IMP], distance="far", then={"surprise": "party"}),
    "a flier that shoots": lambda: fight([ANN, BO], [FLIER]),
    "a touch and a flier": lambda: fight([TOUCHER, TOUCHER | {"name": "Una"}], [FLIER]),
    "a flier that lands": lambda: fight([ANN, BO], [DRAKE]),
    "morale by a save": lambda: fight([ANN, BO], [IMP | {"count": 4}], morale=True),
    "a chase": lambda: fight([ANN, BO, BO | {"name": "Di"}], [BRUTE | {"count": 2, "speed": 50}]),
    "a breath in some rounds": lambda: fight([ANN, BO], [SPITTER | {"count": 2}]),
    "a turncoat in a rout": lambda: fight([ANN, BO, MAGE], [TYRANT | {"dr": "50/-"}], finish_fallen=True),
    "a cure for an antidote": lambda: fight(
        [ANN, HEALER], [IMP | {"hp": 14, "melee": "bite +15 (1 plus venom)", "abilities": [VENOM]}]
    ),
    "a healer who can barely scratch": lambda: fight(
        [ANN | {"melee": "sword +12 (4d8)"}, HEALER | {"melee": "twig +0 (1)"}], [BRUTE | {"hp": 70}]
    ),
    "a hurt turncoat": lambda: fight(
        [ANN, BO | {"cures": {"1": 9}}, MAGE], [TYRANT | {"hp": 70, "melee": "nip +9 (1d8)"}], heal_at=20
    ),
    "a swarm": lambda: fight([ANN, BO], [SWARM, IMP]),
    "a gaze": lambda: fight([ANN, BO], [GAZER], gazes="avert"),
    "a halo and a free action": lambda: fight([ANN, BO], [EMBER]),
    "a stomach": lambda: fight([ANN, BO], [MAW]),
    "a stomach that drains and stuns": lambda: fight([ANN, BO], [GULLET]),
    "a score that bleeds": lambda: fight(
        [ANN, BO], [BRUTE | {"melee": "bite +7 (1d4 plus bleed)", "abilities": ["bleed (1d2 Con)"]}]
    ),
    "leeches": lambda: fight([ANN, BO], [LEECH]),
    "a pounce and a rake": lambda: fight([ANN, BO], [CAT | {"special": "pounce"}]),
    "thorns and sap": lambda: fight([ANN, BO], [BRIAR | {"abilities": [*BRIAR["abilities"], SAP]}]),
    "a hood and a fling": lambda: fight([ANN, BO], [CAT | {"abilities": HOOD}]),
    "a rend and a spine that bring more": lambda: fight([ANN, BO], [BRUTE | {"abilities": SPINY}]),
    "acid blood and glue": lambda: fight([ANN, BO], [BRUTE | {"hp": 30, "abilities": CAUSTIC}]),
    "criticals and a second save": lambda: fight(
        [ANN, BO], [BRUTE | {"melee": "club +7 (1d6+2/15-20 plus daze)", "abilities": [CLUB, FUMES]}]
    ),
    "an ooze that splits": lambda: fight(
        [ANN | {"melee": "mace +6 (1d8+2), dagger +4 (1d4)"}, BO | {"melee": "bite +6 (1d6)"}],
        [PUDDING | {"abilities": [SPLIT]}],
    ),
    "a fury at half, and a dying blow": lambda: fight(
        [ANN, BO], [BRUTE | {"hp": 28, "abilities": [FURY, "spasm (as it dies, 1 target, 2 claws +6, 1d6+3 weapon)"]}]
    ),
    "hits that feed": lambda: fight(
        [ANN, BO], [BRUTE | {"melee": "bite +6 (1d4 plus sip), claw +6 (1d4 plus zeal)", "abilities": [SIP, ZEAL]}]
    ),
    "fire that heals and hastens": lambda: fight(
        [ANN | {"melee": "sword +6 (1d8+2 plus 1d6 fire)"}, BO], [BRUTE | {"abilities": [SPARKS]}]
    ),
    "an engulfing": lambda: fight([ANN, BO], [CUBE]),
    "a follower and a wand": lambda: fight([ANN | WAND, WOLF], [BRUTE], consumables=True),
    "ruthless": lambda: fight([ANN, BO], [BRUTE], foes_play="ruthless"),
    "a ruthless crowd": lambda: fight([ANN, BO, MAGE], [IMP | {"count": 6}], foes_play="ruthless"),
    "a grab each turn": lambda: fight([ANN, BO], [BEAR], "dnd35"),
    "feelers that only numb": lambda: fight([ANN, BO], [NUMBER, IMP]),
    "a party that lies helpless": lambda: fight([ANN, BO], [NUMBER | {"abilities": ["paralysis (1 hour, DC 9)"]}]),
    "a halo and a back line": lambda: fight([ANN, MAGE], [EMBER]),
    "merciful": lambda: fight([ANN, BO], [BRUTE, IMP], foes_play="merciful"),
    "archery": lambda: fight([BO, ARCHER | {"feats": "rapid shot, manyshot, deadly aim"}], [BRUTE | {"count": 2}]),
    "expertise": lambda: fight(
        [ANN | {"feats": "combat expertise", "ac": 21, "melee": "sword +12 (1d8)"}, BO], [BRUTE]
    ),
    "summoned foes": lambda: fight([ANN, BO], [CALLER]),
    "summoned friends": lambda: fight([ANN, BO | {"abilities": CALLER["abilities"]}], [BRUTE | {"count": 2}]),
    "turning": lambda: fight([ANN, BO | {"special": "turn undead"}], [BONES], "dnd35"),
    "old-school turning": lambda: fight(VETERANS, [old("Bones", hd=2, type="undead", count=3)], "old-school"),
}
