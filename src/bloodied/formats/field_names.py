"""The fields that a creature can have: their names, their other spellings, and how each value is read."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import SCORES
from bloodied.core.errors import Refused
from bloodied.formats import fifth_sheets, values
from bloodied.formats.damage_spells import read_spells
from bloodied.formats.dialect import game_in_use
from bloodied.formats.old_school import sheets as old_school
from bloodied.formats.speeds import read_speed
from bloodied.formats.values import MAX_HIT_DICE, MAX_POINTS, optional, whole
from bloodied.formats.words import checked_name, plain
from bloodied.games import FIFTH, OLD_SCHOOL, game_named
from bloodied.games.dnd5e.figures import SAVE_FIELDS

_BONUS = whole(-50, 200)
_READERS: dict[str, Callable[[object], Any]] = {
    "name": checked_name,
    "game": lambda value: game_named(values.text(value)).name,
    "role": values.one_of("role", ("character", "monster")),
    "side": values.one_of("side", ("party", "foes")),
    "hidden": values.yes_or_no,
    "follower": values.yes_or_no,
    "cr": values.challenge_rating,
    "size": values.size,
    "type": values.creature_type,
    "subtypes": values.words,
    "alignment": values.alignment,
    "hit_dice": values.hit_dice,
    "racial_hit_dice": values.hit_dice,
    "npc_levels": whole(0, MAX_HIT_DICE),
    "hp": optional(whole(1, MAX_POINTS)),
    "max": values.maxima,
    **dict.fromkeys(SCORES, values.score),
    "drained": whole(0, 200),
    "ac": whole(-20, 200),
    **dict.fromkeys(("touch_ac", "flat_footed_ac", "cmd"), optional(whole(-20, 200))),
    "cmb": optional(_BONUS),
    "grapple": optional(_BONUS),
    "sr": whole(0, 200),
    "armor": values.worn("armor"),
    "natural_armor": whole(0, 200),
    "shield": values.worn("shield"),
    **dict.fromkeys(("dodge", "bab"), whole(0, 200)),
    "max_dex": optional(whole(0, 200)),
    "bonuses": values.bonuses,
    **dict.fromkeys(("fort", "ref", "will", "initiative", "heal_skill"), _BONUS),
    **dict.fromkeys(("str_save", "int_save", "cha_save", "athletics", "acrobatics"), optional(_BONUS)),
    "save": optional(whole(1, 30)),
    "morale": optional(whole(2, 12)),
    "speed": read_speed,
    "class_group": values.class_group,
    **dict.fromkeys(("bloodied_at", "wounded_at", "dead_at"), optional(values.percent)),
    **dict.fromkeys(("melee", "ranged"), values.attack_line),
    "sneak": values.sneak_dice,
    **dict.fromkeys(("feats", "special"), values.words),
    "dr": values.reductions,
    "resist": values.resistances,
    "immune": values.immunities,
    "vulnerable": values.harms,
    **dict.fromkeys(("fast_healing", "regeneration"), whole(0, 1000)),
    "regeneration_stopped_by": values.harms,
    "cures": values.cures,
    "caster_level": whole(0, 200),
    "spells": read_spells,
    "casts": values.words,
    "slots": fifth_sheets.slots,
    "spell_dc": whole(0, 99),
    "spell_attack": optional(whole(-20, 99)),
    **dict.fromkeys(("legendary_actions", "legendary_resistance"), whole(0, 20)),
    "abilities": values.abilities,
    **dict.fromkeys(("notes", "source"), values.paragraphs),
    **dict.fromkeys(("unread", "assumed"), values.notes),
}
FIELDS = tuple(_READERS)
_SPELLINGS = {name.replace("_", ""): name for name in FIELDS} | {
    **{long: short for short, long in SCORES.items()},
    **{"hd": "hit_dice", "racialhd": "racial_hit_dice", "hitpoints": "hp", "maxhp": "hp"},
    **{"armour": "armor", "naturalarmour": "natural_armor", "armorclass": "ac", "armourclass": "ac"},
    **{"baseattack": "bab", "baseatk": "bab", "baseattackbonus": "bab", "init": "initiative", "sneakattack": "sneak"},
    **{"fortitude": "fort", "reflex": "ref", "challengerating": "cr", "damagereduction": "dr"},
    **{"touch": "touch_ac", "flatfooted": "flat_footed_ac", "ffac": "flat_footed_ac", "spellresistance": "sr"},
    **{"subtype": "subtypes", "maxdexbonus": "max_dex", "maximumdexbonus": "max_dex"},
    **{f"{name}save": field for score, field in SAVE_FIELDS.items() for name in (score, SCORES[score])},
    **{"spellsavedc": "spell_dc", "spellslots": "slots", "legendaryresistances": "legendary_resistance"},
}
TABLES = ("max", "cures", "slots")  # these also take dotted keys


@lru_cache(maxsize=1024)
def field_named(key: str) -> str | None:
    """The field that a key or column heading means: "Hit Dice" is `hit_dice`, "Max.VP" is `max.vp`."""
    table, dot, entry = plain(key).partition(".")
    if dot and table.strip() in TABLES:
        return f"{table.strip()}.{entry.strip()}"
    return _SPELLINGS.get(re.sub(r"[ _.:-]", "", plain(key)))


def fields_in(game: Game) -> tuple[str, ...]:
    """Those that a sheet of this game can have."""
    fields = [field for field in FIELDS if field not in game.lacked_fields]
    if game.name == FIFTH.name:
        return tuple(fifth_sheets.SAVE_NAMES.get(field, field) for field in fields if field not in ("bab", "save"))
    fields = [field for field in fields if field not in fifth_sheets.OWN_FIELDS]
    if game.name != OLD_SCHOOL.name:
        return tuple(fields)
    return (*(field for field in fields if field not in old_school.LACKING), *old_school.OWN_FIELDS)


def read_value(field: str, value: object) -> Any:
    own = fifth_sheets.READERS if game_in_use().name == FIFTH.name else {}
    try:
        return (own.get(field) or _READERS[field])(value)
    except Refused as refusal:
        raise Refused(str(refusal) if field == "name" else f"{field}: {refusal}") from None
