"""Old-school fields to a Sheet and back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats import values
from bloodied.formats.old_school import arms, figures
from bloodied.formats.words import plain
from bloodied.games.old_school import tables
from bloodied.games.old_school.figures import UNARMOURED, ac_words, hit_dice_words, save_numbers, saves_words
from bloodied.games.old_school.tables import BOTH_WAYS, CLASSES, NAME_LEVEL

_READERS: dict[str, Callable[[object], Any]] = {
    "class": figures.career,
    "level": values.whole(0, 36),
    "ac": figures.ascending_ac,
    "aac": values.whole(0, 40),
    "dac": lambda value: BOTH_WAYS - values.whole(-20, BOTH_WAYS)(value),
    "thac0": figures.bonus_for_thac0,
    "attack_bonus": values.whole(-6, 29),
    "save": values.optional(values.whole(1, 30)),
    "saves": figures.saves,
    "armor": figures.armour,
    "shield": figures.shield,
    "xp": values.optional(values.whole(0, 10_000_000)),
    "appearing": values.text,
    "only_harmed_by": figures.harming,
}
OWN_FIELDS = ("class", "level", "aac", "dac", "thac0", "attack_bonus", "saves", "xp", "appearing", "only_harmed_by")
_SPELLINGS = {name.replace("_", ""): name for name in OWN_FIELDS} | {
    **{"thaco": "thac0", "lvl": "level", "numberappearing": "appearing", "na": "appearing", "ab": "attack_bonus"},
    **{"savingthrows": "saves", "saveas": "saves", "sv": "saves", "savingthrow": "save", "ml": "morale"},
}
_ONE_FIGURE = {"aac": "ac", "dac": "ac", "attack_bonus": "thac0"}
# The fields of other games, each with what this one has in its place
LACKING = {
    **dict.fromkeys(("fort", "ref", "will"), 'give save=14, or saves="D12 W13 P14 B15 S16"'),
    **dict.fromkeys(("touch_ac", "flat_footed_ac", "natural_armor", "dodge", "max_dex", "bonuses"), "give ac=5"),
    **dict.fromkeys(("cmb", "cmd", "grapple"), "it has no rules for manoeuvres"),
    **dict.fromkeys(("cr", "npc_levels"), "give hd=4+1, or xp=125"),
    **dict.fromkeys(("feats", "sr", "heal_skill", "drained", "bloodied_at", "wounded_at", "dead_at"), "leave it out"),
    "bab": "give thac0=17, or attack_bonus=2",
    "dr": 'give only_harmed_by="silver, magic"',
    "sneak": "give class=thief, who back-stabs with: attacks NAME sneak",
}


def own_field(key: str) -> str | None:
    return _SPELLINGS.get(re.sub(r"[ _.:-]", "", plain(key)))


def read_sheet(typed: Mapping[str, object], shared: Callable[[dict[str, object]], Sheet]) -> Sheet:
    """`typed` is in the order given, and `shared` reads the fields that every game has."""
    own, rest = dict[str, Any](), dict[str, object]()
    for field, value in typed.items():
        if field in LACKING and value in ("none", 0, []):
            continue
        if field in LACKING:
            raise Refused(f"{field} isn't a figure of the old-school game: {LACKING[field]}.")
        if field == "saves" and re.fullmatch("[0-9]+", str(value)):
            field = "save"
        if field in _READERS:
            own.pop({"save": "saves", "saves": "save"}.get(field, ""), None)
            own[_ONE_FIGURE.get(field, field)] = _read(field, _READERS[field], value)
        else:
            rest[field] = value
    bonus, stars = _settle_dice(own, rest, list(typed))
    sheet = shared(_as_shared(own, rest))
    sheet = replace(sheet, career=own.get("class", ""), hd_bonus=bonus, hd_stars=stars)
    return arms.armed(_with_figures(sheet, own, rest))


def _read(field: str, read: Callable[[object], Any], value: object) -> Any:
    try:
        return read(value)
    except Refused as refusal:
        raise Refused(f"{field}: {refusal}") from None


def _settle_dice(own: dict[str, Any], rest: dict[str, object], order: list[str]) -> tuple[int, int]:
    """Leave plain dice in `rest`, and give a monster's bonus and asterisks."""
    name, level = own.get("class"), own.get("level")
    if level is not None and "hit_dice" in rest and order.index("hit_dice") > order.index("level") and name:
        level = None
    field = "hit_dice" if "hit_dice" in rest or "racial_hit_dice" not in rest else "racial_hit_dice"
    monster = _read(field, figures.monster_dice, rest[field]) if field in rest else None
    dice = _read(field, values.hit_dice, monster[0] if monster else rest.get(field, "none"))
    if name:
        kind, count = CLASSES[name], len(dice.sides)
        sides = kind.die if monster or not count else dice.sides[-1]
        if count == NAME_LEVEL and kind.beyond and dice.bonus > 0 and not dice.bonus % kind.beyond:
            count, dice = count + dice.bonus // kind.beyond, dice._replace(bonus=0)
        if level == 0:
            raise Refused("level: a class starts at level 1. For a normal human give hd=1/2 thac0=20 saves=NH.")
        bonus = f"{dice.bonus:+}" if dice.bonus and level is None else ""
        rest.pop("racial_hit_dice", None)
        wanted = level or count or 1
        rolled = ((() if monster else dice.sides) + (sides,) * wanted)[:wanted]
        rest["hit_dice"] = values.print_hit_dice(rolled) + bonus
        return 0, 0
    if level is not None and level != len(dice.sides):
        raise Refused("level needs a class, as in: class=fighter level=3. A monster has hit dice: hd=3")
    if monster or (dice.sides and (field == "racial_hit_dice" or rest.get("role") == "monster")):
        rest.pop(field)
        rest["racial_hit_dice"] = values.print_hit_dice(dice.sides)
        return monster[1:] if monster else (dice.bonus, 0)
    return 0, 0


def _as_shared(own: Mapping[str, Any], rest: Mapping[str, object]) -> dict[str, object]:
    shared, career = dict(rest), own.get("class", "")
    shared |= {kind: arms.attack_line(rest[kind]) for kind in ("melee", "ranged") if kind in rest}
    if "alignment" in rest:
        shared["alignment"] = figures.alignment(rest["alignment"]) or "none"
    dice = values.hit_dice(rest.get("hit_dice") or rest.get("racial_hit_dice") or "none")
    if dice.bonus and "hp" not in rest:
        shared["hp"] = max(1, (sum(dice.sides) + len(dice.sides)) // 2 + dice.bonus)
    level = _read("caster_level", values.whole(0, 200), rest.get("caster_level", 0)) or len(dice.sides) or 1
    shared["abilities"] = [
        item
        for field in ("abilities", "spells")
        for item in arms.with_spells(arms.listed(shared.pop(field, [])), level, career, all_spells=field == "spells")
    ]
    if career:
        shared.setdefault("class_group", CLASSES[career].group)
    return shared


def _with_figures(sheet: Sheet, own: Mapping[str, Any], rest: Mapping[str, object]) -> Sheet:
    armor, shield, usual = own.get("armor", 0), own.get("shield", 0), tables.band(sheet)
    race = (sheet.career,) if sheet.career in ("dwarf", "elf", "halfling") else ()
    # What the d20 games would have guessed has no place here.
    assumed = [each for each in sheet.assumed if not each.startswith(("poison DC", "channel energy"))]
    if sheet.plain and sheet.attacks and "thac0" not in own and usual.first > 1:
        assumed.append(f"THAC0 {usual.thac0}, with each 5 HP counted as a hit die")
    return replace(
        sheet,
        ac=own.get("ac", UNARMOURED + tables.modifier(sheet.dexterity) + armor + shield),
        armor=armor,
        shield=shield,
        bab=own.get("thac0", BOTH_WAYS - usual.thac0),
        save=own.get("save"),
        saves=own.get("saves", ()),
        initiative=sheet.initiative if "initiative" in rest else tables.initiative_modifier(sheet.dexterity),
        subtypes=tuple(dict.fromkeys((*sheet.subtypes, *race))),
        regeneration_stopped_by=sheet.regeneration_stopped_by or (("fire", "acid") if sheet.regeneration else ()),
        xp=own.get("xp"),
        appearing=own.get("appearing", ""),
        only_harmed_by=own.get("only_harmed_by", ()),
        assumed=tuple(dict.fromkeys(assumed)),
        **dict.fromkeys(("fort", "ref", "will", "heal_skill"), 0),  # type: ignore[arg-type]
    )


def written(sheet: Sheet, shared: Mapping[str, object]) -> dict[str, object]:
    """From its shared fields as they are written. What follows from its class or hit dice is left to follow."""
    fields = {field: value for field, value in shared.items() if field not in LACKING}
    if words := hit_dice_words(sheet):
        del fields["racial_hit_dice"]
        fields["hit_dice"] = words
    elif sheet.hd_bonus:
        fields["racial_hit_dice"] = f"{fields['racial_hit_dice']}{sheet.hd_bonus:+}"
    thac0 = BOTH_WAYS - sheet.bab
    fields |= {kind: arms.written_line(sheet, kind) for kind in ("melee", "ranged") if kind in fields}
    own = {
        "class": sheet.career,
        "thac0": "" if thac0 == tables.band(sheet).thac0 else thac0,
        "saves": sheet.saves and saves_words(sheet.saves),
        "xp": sheet.xp,
        "appearing": sheet.appearing,
        "only_harmed_by": list(sheet.only_harmed_by),
    }
    return fields | {"ac": ac_words(sheet.ac)} | {field: value for field, value in own.items() if value or value == 0}


def as_json(sheet: Sheet, shared: Mapping[str, object]) -> dict[str, object]:
    """Every figure as it is played, with AC ascending."""
    return {field: value for field, value in shared.items() if field not in LACKING} | {
        "hd": hit_dice_words(sheet) or shared["hit_dice"] or shared["racial_hit_dice"],
        "class": sheet.career,
        "thac0": BOTH_WAYS - sheet.bab,
        "attack_bonus": sheet.bab,
        "saves": saves_words(save_numbers(sheet)),
        "xp": tables.experience(sheet),
        "appearing": sheet.appearing,
        "only_harmed_by": list(sheet.only_harmed_by),
    }
