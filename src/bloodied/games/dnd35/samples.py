"""A 3.5 fighter, rogue, cleric and wizard at any level: humans with the elite array, and the usual gear and spells."""

from bloodied.combat.contract.game import Fields
from bloodied.games.d20.outfit import Career, Outfit
from bloodied.games.dnd35 import kit

CAREERS = {
    "fighter": Career(
        die=10,
        scores={"str": 15, "con": 14, "dex": 13, "wis": 12, "int": 10, "cha": 8},
        good_saves=("fort",),
        feats={"weapon focus (longsword)": 1, "power attack": 1, "toughness": 1, "improved initiative": 2}
        | {"iron will": 3, "weapon specialization (longsword)": 4, "blind-fight": 6, "lightning reflexes": 6}
        | {"greater weapon focus (longsword)": 8, "improved critical (longsword)": 9}
        | {"greater weapon specialization (longsword)": 12, "great fortitude": 12},
        group="fighting",
        first_save=14,
    ),
    "rogue": Career(
        die=6,
        scores={"dex": 15, "con": 14, "int": 13, "str": 12, "wis": 10, "cha": 8},
        good_saves=("ref",),
        feats={"improved initiative": 1, "toughness": 1, "weapon finesse": 3, "weapon focus (rapier)": 6}
        | {"iron will": 9, "improved critical (rapier)": 12, "great fortitude": 15},
        group="skilled",
        first_save=15,
    ),
    "cleric": Career(
        die=8,
        scores={"wis": 15, "con": 14, "str": 13, "cha": 12, "dex": 10, "int": 8},
        good_saves=("fort", "will"),
        feats={"combat casting": 1, "toughness": 1, "weapon focus (heavy mace)": 3, "improved initiative": 6}
        | {"lightning reflexes": 9, "spell penetration": 12},
        group="divine",
        first_save=15,
    ),
    "wizard": Career(
        die=4,
        scores={"int": 15, "con": 14, "dex": 13, "wis": 12, "cha": 10, "str": 8},
        good_saves=("will",),
        feats={"toughness": 1, "spell focus (evocation)": 1, "improved initiative": 3, "great fortitude": 6}
        | {"spell penetration": 9},
        group="arcane",
        first_save=15,
    ),
}
QUARTERS_OF_BAB = {"fighter": 4, "rogue": 3, "cleric": 3, "wizard": 2}
ROGUES_DEFENCES = {"evasion": 2, "uncanny dodge": 4, "improved uncanny dodge": 8, "improved evasion": 10}


def _heavily_armoured(outfit: Outfit) -> Fields:
    return outfit.armour(kit.HEAVY_ARMOUR[outfit.reached(2, 4)], outfit.reached(*kit.ARMOUR)) | outfit.shield()


def _fighter(outfit: Outfit) -> Fields:
    melee, dex = outfit.longsword(outfit.reached(*kit.BLADE)), outfit.bonus("dex")
    if outfit.level == 1:
        ranged = outfit.attack("shortbow", 0, dex, "1d6", 0, "/x3")
    else:
        ranged = outfit.attack("composite longbow", outfit.reached(*kit.BOW), dex, "1d8", kit.BOW_STRENGTH, "/x3")
    return {"melee": melee, "ranged": ranged, "abilities": outfit.flasks} | _heavily_armoured(outfit)


def _rogue(outfit: Outfit) -> Fields:
    return {
        **outfit.rogues_arms(outfit.reached(*kit.BLADE), outfit.reached(*kit.BOW)),
        **outfit.armour(kit.LIGHT_ARMOUR[outfit.reached(4)], outfit.reached(*kit.ARMOUR)),
        "special": [name for name, level in ROGUES_DEFENCES.items() if outfit.reached(level)],
    }


def _cleric(outfit: Outfit) -> Fields:
    return {
        **outfit.clerics_arms(outfit.reached(*kit.MACE), kit.CURES),
        **_heavily_armoured(outfit),
        "caster_level": outfit.level + 1,  # for cures, by the Healing domain
        "special": [f"turn undead {outfit.level}"],
        "abilities": outfit.spells(kit.CLERIC_SPELLS),
    }


def _wizard(outfit: Outfit) -> Fields:
    return {
        **outfit.wizards_arms(outfit.reached(9)),
        **outfit.defence(None),
        "special": outfit.force_armour(),
        "abilities": outfit.spells(kit.WIZARD_SPELLS),
    }


_KITS = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}


def sample(name: str, level: int) -> Fields:
    outfit = Outfit(CAREERS[name], level, level * QUARTERS_OF_BAB[name] // 4, kit.UPGRADES)
    gauntlets = outfit.best == "str" and outfit.reached(*kit.BEST_SCORE) == 1  # the belts start at +4
    outfit.enhance(
        "gauntlets of ogre power" if gauntlets else kit.SCORE_ITEMS[outfit.best], kit.BEST_SCORE, outfit.best
    )
    if outfit.best != "wis":  # the periapt has its neck
        outfit.enhance("amulet of health", kit.HEALTH, "con")
    return outfit.finished(name, _KITS[name](outfit))
