"""What 3.5's sample characters prepare and buy as they level."""

from bloodied.games.d20.outfit import Armour, PreparedSpell, Upgrades

# The Healing domain has a slot for a cure at each of these tiers, and for heal and mass heal. It adds a caster level.
CURES = {1: (1, 1, 4), 2: (3, 4, 11), 3: (5, 6, 11), 4: (7, 10)}
CLERIC_SPELLS = (
    PreparedSpell("bless", 1, (1, 7), 12),
    PreparedSpell("shield of faith", 1, (2,), 6),
    PreparedSpell("lesser restoration", 2, (3, 9)),
    PreparedSpell("bull's strength", 2, (3,), 5),
    PreparedSpell("remove paralysis", 2, (6,)),
    PreparedSpell("prayer", 3, (5, 8)),
    PreparedSpell("remove disease", 3, (6,), 10),
    PreparedSpell("restoration", 4, (7, 15)),
    PreparedSpell("neutralize poison", 4, (8,), 10),
    PreparedSpell("death ward", 4, (11,)),
    PreparedSpell("freedom of movement", 4, (13,)),
    PreparedSpell("flame strike", 5, (9, 10), 14),
    PreparedSpell("slay living", 5, (11,)),
    PreparedSpell("mass cure light wounds", 5, (9,), 12, boost=1),
    PreparedSpell("heal", 6, (11, 12, 14), boost=1),
    PreparedSpell("mass cure serious wounds", 7, (13, 14), 16, boost=1),
    PreparedSpell("destruction", 7, (15, 16)),
    PreparedSpell("fire storm", 8, (15, 16)),
    PreparedSpell("mass heal", 9, (17, 18, 20), boost=1),
)
# An evoker, who gave up enchantment and necromancy. Mage armor takes a slot until it has bracers.
WIZARD_SPELLS = (
    PreparedSpell("magic missile", 1, (1, 2, 7, 7)),
    PreparedSpell("burning hands", 1, (1,), 6),
    PreparedSpell("shield", 1, (4,)),
    PreparedSpell("scorching ray", 2, (3, 3, 4), 10),
    PreparedSpell("blur", 2, (3,)),
    PreparedSpell("fireball", 3, (5, 5, 8), 14),
    PreparedSpell("haste", 3, (5, 6, 11)),
    PreparedSpell("greater invisibility", 4, (7, 8)),
    PreparedSpell("ice storm", 4, (7,), 10),
    PreparedSpell("stoneskin", 4, (9,)),
    PreparedSpell("cone of cold", 5, (9, 9, 10), 16),
    PreparedSpell("chain lightning", 6, (11, 12)),
    PreparedSpell("disintegrate", 6, (11, 14)),
    PreparedSpell("stone to flesh", 6, (12,)),
    PreparedSpell("delayed blast fireball", 7, (13, 13, 14)),
    PreparedSpell("polar ray", 8, (15, 15, 16)),
    PreparedSpell("meteor swarm", 9, (17, 17, 18)),
)

HEAVY_ARMOUR = (Armour("scale mail", 4, 3), Armour("banded mail", 6, 1), Armour("full plate", 8, 1))
LIGHT_ARMOUR = (Armour("studded leather", 3, 5), Armour("mithral shirt", 4, 6))
# The levels at which each item gains +1, or one for a score +2.
UPGRADES = Upgrades(
    cloak=(3, 7, 10, 13, 16),
    ring=(6, 11, 14, 17, 19),
    amulet=(),  # every neck has an amulet of health or a periapt
    shield=(6, 10, 13, 16, 19),
    bracers=(13, 15, 17, 19),
    first_masterwork={"composite longbow": 3},
)
BLADE, BOW, MACE, ARMOUR = (4, 8, 12, 15, 18), (9, 16), (5, 10, 14, 18), (5, 9, 12, 15, 18)
BEST_SCORE, HEALTH = (6, 11, 15), (8, 14, 18)
BOW_STRENGTH = 2
SCORE_ITEMS = {
    "str": "belt of giant strength",
    "dex": "gloves of dexterity",
    "int": "headband of intellect",
    "wis": "periapt of wisdom",
}
