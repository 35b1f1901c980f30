"""The spells and gear that the sample characters gain as they level."""

from bloodied.games.d20.outfit import Armour, PreparedSpell, Upgrades

CURES = {1: (1, 1, 4), 2: (3, 3, 11), 3: (5, 5, 11), 4: (7, 10)}  # by tier, the levels that each add a cast
# These take the slots that the cures leave. The Community and Strength domains give bless, bull's strength
# and prayer.
CLERIC_SPELLS = (
    PreparedSpell("bless", 1, (1, 6), 12),
    PreparedSpell("shield of faith", 1, (2,), 5),
    PreparedSpell("lesser restoration", 2, (4, 9)),
    PreparedSpell("bull's strength", 2, (3,), 5),
    PreparedSpell("remove paralysis", 2, (6,)),
    PreparedSpell("prayer", 3, (5, 8)),
    PreparedSpell("remove disease", 3, (6,), 10),
    PreparedSpell("restoration", 4, (7, 15)),
    PreparedSpell("neutralize poison", 4, (8,), 10),
    PreparedSpell("freedom of movement", 4, (13,)),
    PreparedSpell("death ward", 4, (11,)),
    PreparedSpell("flame strike", 5, (9, 10), 14),
    PreparedSpell("breath of life", 5, (9, 12)),
    PreparedSpell("heal", 6, (11, 12, 14)),
    PreparedSpell("mass cure serious wounds", 7, (13, 14), 16),
    PreparedSpell("destruction", 7, (13, 16)),
    PreparedSpell("fire storm", 8, (15, 16)),
    PreparedSpell("mass heal", 9, (17, 18, 20)),
)
# It is an evoker, with a slot of each level for its school. Mage armor takes one more until it has bracers.
WIZARD_SPELLS = (
    PreparedSpell("magic missile", 1, (1, 2, 7, 7)),
    PreparedSpell("burning hands", 1, (1,), 6),
    PreparedSpell("shield", 1, (4, 6)),
    PreparedSpell("scorching ray", 2, (3, 4), 10),
    PreparedSpell("false life", 2, (3,)),
    PreparedSpell("fireball", 3, (5, 6), 14),
    PreparedSpell("haste", 3, (5, 8, 10)),
    PreparedSpell("greater invisibility", 4, (7, 8)),
    PreparedSpell("stoneskin", 4, (9,)),
    PreparedSpell("cone of cold", 5, (9, 10), 16),
    PreparedSpell("chain lightning", 6, (11, 12)),
    PreparedSpell("disintegrate", 6, (11, 14)),
    PreparedSpell("stone to flesh", 6, (12,)),
    PreparedSpell("delayed blast fireball", 7, (13, 14)),
    PreparedSpell("horrid wilting", 8, (15, 16)),
    PreparedSpell("meteor swarm", 9, (17, 18)),
)

SCALE_MAIL, BREASTPLATE, FULL_PLATE = (
    Armour("scale mail", 5, 3),
    Armour("breastplate", 6, 3),
    Armour("full plate", 9, 1),
)
STUDDED_LEATHER, MITHRAL_SHIRT = Armour("studded leather", 3, 5), Armour("mithral shirt", 4, 6)
# The levels at which each item gains +1, or a belt or headband +2.
UPGRADES = Upgrades(
    cloak=(3, 7, 10, 13, 16),
    ring=(6, 11, 14, 17, 19),
    amulet=(7, 12, 15, 18, 20),
    shield=(6, 10, 13, 16, 19),
    bracers=(13, 15, 17, 19),
    first_masterwork={"composite longbow": 3},
)
BLADE, BOW, ARMOUR = (4, 8, 12, 15, 18), (9, 16), (5, 9, 12, 15, 18)
BEST_SCORE, CASTERS_BELT, SHARED_BELT = (6, 11, 15), (10, 14, 18), (10, 11, 15)
SCORE_ITEMS = {
    "str": "belt of giant strength",
    "dex": "belt of incredible dexterity",
    "con": "belt of mighty constitution",
    "int": "headband of vast intelligence",
    "wis": "headband of inspired wisdom",
}
