"""Seeded scripts for the table: damage, care, effects, poison, drain and abilities, with time passing among them."""

from collections.abc import Iterator
from random import Random

from bloodied.core.files import parse_toml
from bloodied.formats.fields import read_fields

_SHEETS = """
Grunt = { hp = 14 }
Zombie = { racial_hit_dice = "2d8", type = "undead", con = "none", int = "none" }
Orc = { racial_hit_dice = "1d10", con = 12, special = "ferocity", melee = "axe +3 (1d8+3/x3)" }

[Bran]
hit_dice = "4d10"
str = 16
con = 14
ac = 18
armor = 6
dr = "2/silver"
feats = "toughness"
melee = "longsword +7 (1d8+4/19-20)"

[Mira]
hit_dice = "2d6"
dex = 16
con = 8
sneak = 1
feats = "weapon finesse, diehard"
melee = "dagger +4 (1d4 plus poison DC 12)"

[Troll]
racial_hit_dice = "3d8"
con = 18
cmb = 6
regeneration = 3
regeneration_stopped_by = "fire"
melee = "bite +9 (1d6+2 plus poison and energy drain), 2 claws +9 (1d4+2 plus grab)"
abilities = [
    "poison (Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Con; cure 1 save)",
    "energy drain (1 level, DC 12)",
    "rend (2 claws, 1d6+3)",
    "breath weapon (15-ft. cone, 2d6 fire, Reflex DC 13 half, every 1d4 rounds)",
]
"""
CAST = {name: read_fields({"name": name, **fields}) for name, fields in parse_toml(_SHEETS).items()}
NAMES = ("bran", "bran", "bran", "mira", "mira", "grunt", "troll", "zombie", "orc")
HARM = (
    *("{who} {n}", "{who} {n}", "{who} {n} nonlethal", "{who} 1d6+1 crit", "{who} {n} crit sneak=2", "{who} 55"),
    *("{who} {n} wounding=2", "{who} {n} poison=14", "{who} {n} fire", "{who} 2d6 negative", "{who} fall 20"),
    *("{who} attacks bran", "{who} attacks troll full", "{who} attacks mira coup", "{who} acts"),
    *("troll attacks {who} full", "troll uses breath on {who} orc"),
)
AFFLICTIONS = (
    *("{who} con-damage 2", "{who} con-drain 1", "{who} str-damage 3", "{who} energy-drain 1 dc=12"),
    *("{who} bleed 1 {n}r", "{who} ongoing 1d4 fire 2r", "{who} is shaken {n}r", "{who} is stunned 2r limit=20"),
    *("{who} poison 1d2 con dc=15 for=3r cure=1", "{who} disease 1 con dc=13 onset=1h every=1d cure=2"),
)
CARE = (
    *("{who} heal {n}", "{who} cure 1", "{who} cure 2", "{who} treat {n}", "{who} stabilize", "{who} bind"),
    *("{who} wind", "{who} temp {n}", "{who} level d8", "{who} restore"),
    *("{who} is raging {n}r", "{who} is bears-endurance {n}m", "{who} is inspired 3r temp={n}"),
)
IN_A_FIGHT: tuple[str, ...] = ("next", "next", "next", "next", "end")
AT_PEACE: tuple[str, ...] = (
    "fight",
    "fight",
    "rest {n}r",
    "rest {n}m",
    "rest {n}h",
    "light {n}h",
    "travel {n}h",
    "rest 2d",
)
LINES = 45


def script(seed: int) -> Iterator[str]:
    dice, time = Random(seed), AT_PEACE
    for _ in range(LINES):
        line = dice.choice(dice.choice((HARM, HARM, HARM, AFFLICTIONS, CARE, CARE, time, time, time)))
        yield line.format(who=dice.choice(NAMES), n=dice.randint(1, 12))
        time = {"fight": IN_A_FIGHT, "end": AT_PEACE}.get(line, time)
