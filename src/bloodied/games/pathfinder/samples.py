"""A Pathfinder fighter, rogue, cleric and wizard at any level: humans of 20 points, with the usual gear and spells."""

from bloodied.combat.contract.game import Fields
from bloodied.core.sheet import base_attack
from bloodied.games.d20.outfit import Career, Outfit
from bloodied.games.pathfinder import kit

CAREERS = {
    "fighter": Career(
        10,
        {"str": 17, "con": 14, "dex": 14, "wis": 12, "int": 11, "cha": 10},
        ("fort",),
        {
            **{"weapon focus (longsword)": 1, "power attack": 1, "toughness": 3},
            **{"weapon specialization (longsword)": 4, "dodge": 7, "lightning reflexes": 9},
            **{"iron will": 5, "improved initiative": 6, "greater weapon focus (longsword)": 8},
            **{"improved critical (longsword)": 10, "greater weapon specialization (longsword)": 12},
        },
        "fighting",
        14,
    ),
    "rogue": Career(
        8,
        {"dex": 18, "con": 13, "str": 12, "wis": 10, "int": 12, "cha": 13},
        ("ref",),
        {
            **{"weapon finesse": 1, "dodge": 1, "weapon focus (rapier)": 3, "improved initiative": 5},
            **{"toughness": 7, "iron will": 9, "improved critical (rapier)": 11, "great fortitude": 13},
        },
        "skilled",
        15,
    ),
    "cleric": Career(
        8,
        {"wis": 17, "con": 14, "str": 14, "dex": 10, "int": 10, "cha": 13},
        ("fort", "will"),
        {"combat casting": 1, "toughness": 3, "weapon focus (heavy mace)": 5, "improved initiative": 7}
        | {"selective channeling": 1, "lightning reflexes": 9},
        "divine",
        15,
    ),
    "wizard": Career(
        6,
        {"int": 18, "con": 13, "dex": 14, "wis": 12, "str": 8, "cha": 12},
        ("will",),
        {"improved initiative": 1, "spell focus (evocation)": 1, "toughness": 3, "great fortitude": 7},
        "arcane",
        15,
    ),
}
ROGUE_TALENTS = {"evasion": 2, "uncanny dodge": 4, "improved evasion": 10}


class PathfinderOutfit(Outfit):
    def defence(self, max_dex: int | None, dodge: int = 0) -> Fields:
        """Dodge counts against every foe, and there is a CMD."""
        dodge += self.has("dodge")
        cmd = 10 + self.bab + self.bonus("str") + self.bonus("dex") + self.reached(*self.upgrades.ring) + dodge
        return super().defence(max_dex, dodge) | {"cmd": cmd}


def _fighter(outfit: Outfit) -> Fields:
    training, dex = outfit.reached(5, 9, 13, 17), outfit.bonus("dex")
    melee = outfit.longsword(outfit.reached(*kit.BLADE), training, "/x3" if outfit.reached(20) else "")
    if outfit.level == 1:
        ranged = outfit.attack("shortbow", 0, dex, "1d6", 0, "/x3")
    else:
        archery = max(0, training - 1)  # bows are its second group of weapons
        ranged = outfit.attack("composite longbow", outfit.reached(*kit.BOW), dex + archery, "1d8", 3 + archery, "/x3")
    worn = (kit.SCALE_MAIL, kit.BREASTPLATE, kit.FULL_PLATE)[outfit.reached(2, 4)]
    bravery = outfit.reached(2, 6, 10, 14, 18)
    return {
        **outfit.armour(worn, outfit.reached(*kit.ARMOUR), training=outfit.reached(3, 7, 11, 15)),
        **outfit.shield(),
        "melee": melee,
        "ranged": ranged,
        "abilities": outfit.flasks,
        "special": [f"bravery +{bravery}"] if bravery else [],
        "dr": "5/-" if outfit.reached(19) else "",
    }


def _rogue(outfit: Outfit) -> Fields:
    return {
        **outfit.rogues_arms(outfit.reached(*kit.BLADE), outfit.reached(*kit.BOW)),
        **outfit.armour(kit.MITHRAL_SHIRT if outfit.reached(4) else kit.STUDDED_LEATHER, outfit.reached(*kit.ARMOUR)),
        "special": [talent for talent, level in ROGUE_TALENTS.items() if outfit.reached(level)],
    }


def _cleric(outfit: Outfit) -> Fields:
    charisma = outfit.bonus("cha")
    dice, dc = (outfit.level + 1) // 2, 10 + outfit.level // 2 + charisma
    channel = f"channel positive energy ({dice}d6, DC {dc}, {3 + charisma}/day)"
    return {
        **outfit.clerics_arms(outfit.reached(5, 10, 14, 18), kit.CURES),
        **outfit.armour(kit.BREASTPLATE if outfit.reached(2) else kit.SCALE_MAIL, outfit.reached(4, 9, 12, 15, 18)),
        **outfit.shield(),
        "abilities": [channel, *outfit.spells(kit.CLERIC_SPELLS)],
    }


def _wizard(outfit: Outfit) -> Fields:
    return {
        "special": ["intense spells", *outfit.force_armour()],
        **outfit.wizards_arms(outfit.reached(9)),
        **outfit.defence(None),
        "abilities": outfit.spells(kit.WIZARD_SPELLS),
    }


_KITS = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}


def sample(name: str, level: int) -> Fields:
    career = CAREERS[name]
    outfit = PathfinderOutfit(career, level, base_attack((career.die,) * level), kit.UPGRADES)
    one_belt = outfit.best in ("str", "dex")  # nobody can wear two
    if one_belt and outfit.reached(*kit.SHARED_BELT):
        outfit.enhance("belt of physical might", kit.SHARED_BELT, outfit.best, "con")
    else:
        outfit.enhance(kit.SCORE_ITEMS[outfit.best], kit.BEST_SCORE, outfit.best)
        outfit.enhance(kit.SCORE_ITEMS["con"], () if one_belt else kit.CASTERS_BELT, "con")
    return outfit.finished(name, _KITS[name](outfit))
