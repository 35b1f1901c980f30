"""Creature fields, as `add`, TOML and spreadsheet columns give them, to a Sheet and back."""

from collections.abc import Callable, Mapping
from typing import Any

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import SCORES
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats import fifth_sheets, values
from bloodied.formats.abilities.reading import ability_json
from bloodied.formats.abilities.riders import joined, spelt_out
from bloodied.formats.armor_class import as_worn, derived_ac, typed_bonus
from bloodied.formats.attacks import print_attack, read_attacks, write_attacks
from bloodied.formats.damage import rolled
from bloodied.formats.dialect import game_asked_for, game_in_use, reading_in
from bloodied.formats.field_names import FIELDS, field_named, fields_in, read_value
from bloodied.formats.old_school import sheets as old_school
from bloodied.formats.values import MAX_HIT_DICE, HitDice, whole
from bloodied.formats.words import printable
from bloodied.games import FIFTH, OLD_SCHOOL, PATHFINDER

__all__ = [
    "FIELDS",
    "field_named",
    "fields_in",
    "print_attack",
    "read_fields",
    "read_value",
    "sheet_json",
    "write_fields",
]

MAX_COUNT = 200
CONVERTED = "converted from "  # how a note starts, among what is `assumed`, if another game's figures were changed
_MAY_BE_ZERO: tuple[str, ...] = (
    "bloodied_at",
    "wounded_at",
    "dead_at",
    "touch_ac",
    "flat_footed_ac",
    "cmb",
    "cmd",
    "grapple",
)
_MAY_BE_ZERO += ("str_save", "int_save", "cha_save", "athletics", "acrobatics", "spell_attack")
_ATTRIBUTES = SCORES | {"max": "maxima"}
_ALWAYS_WRITTEN = (
    "name",
    "role",
    "side",
    "size",
    *SCORES,
    "ac",
    "max_dex",  # left out, it would be read from the AC
    "bab",
    "fort",
    "ref",
    "will",
    "initiative",
    "heal_skill",
)


def read_fields(fields: Mapping[str, object], game: Game | str | None = None) -> Sheet:
    """A sheet with every default filled in, by its own `game` field or else this one. Of two keys, the later wins."""
    named = [value for key, value in fields.items() if field_named(str(key)) == "game"]
    with reading_in(read_value("game", named[-1]) if named and named[-1] else game):
        if game_in_use().name == OLD_SCHOOL.name:
            return old_school.read_sheet(_gathered(fields, old_school.own_field), _read_gathered)
        return _read_gathered(_gathered(fields, _refuse_old_school))


def _refuse_old_school(key: str) -> None:
    if not field_named(key) and old_school.own_field(key) in ("thac0", "saves", "only_harmed_by", "aac", "dac"):
        raise Refused(f"{key} is a figure of the old-school game, and this is {game_in_use().name}.")


def _read_gathered(typed: dict[str, object]) -> Sheet:
    given = {field: read_value(field, value) for field, value in typed.items()}
    if subtypes := values.subtypes_in(str(typed.get("type", ""))):
        given.setdefault("subtypes", subtypes)
    given |= as_worn(given, {part: values.text(typed.get(part, "")) for part in ("armor", "shield")})
    melee, ranged = given.pop("melee", ""), given.pop("ranged", "")
    attacks, unread = read_attacks(melee, ranged, given.get("str", 10))
    for field, line in (("melee", melee), ("ranged", ranged)) if unread else ():
        alone = read_attacks(line)
        if alone.unread and not alone.attacks:
            raise Refused(f"{field}: can't understand {quoted(line)}. Write it like 'longsword +7/+2 (1d8+4/19-20)'.")
    return make_sheet(given | {"attacks": attacks, "unread": (*given.get("unread", ()), *unread)})


def split_count(fields: Mapping[str, object]) -> tuple[int, dict[str, object]]:
    """How many creatures the fields ask for, and the rest of the fields."""
    counts = [value for key, value in fields.items() if key.lower() == "count"]
    try:
        count = whole(1, MAX_COUNT)(counts[-1]) if counts else 1
    except Refused as refusal:
        raise Refused(f"count: {refusal}") from None
    return count, {key: value for key, value in fields.items() if key.lower() != "count"}


def _gathered(fields: Mapping[str, object], games_own: Callable[[str], str | None]) -> dict[str, object]:
    gathered: dict[str, Any] = {}
    for key, value in fields.items():
        if not (field := games_own(str(key)) or field_named(str(key))):
            raise unknown("creature field", str(key), fields_in(game_in_use()))
        table, dot, entry = field.partition(".")
        if table in fifth_sheets.OWN_FIELDS and value not in ("", None) and game_in_use().name != FIFTH.name:
            raise Refused(f"{key} is a figure of fifth edition, and this is {game_in_use().name}. Add game=dnd5e.")
        if dot:
            gathered[table] = _pairs(table, gathered.get(table, {})) | {entry: value}
        elif table == "max":
            gathered[table] = _pairs(table, gathered.get(table, {})) | _pairs(table, value)
        elif value == "" or (value is None and field not in SCORES):
            gathered.pop(field, None)
        else:
            gathered.pop(field, None)  # so that they stay in the order given
            gathered[field] = value
    return gathered


def _pairs(table: str, value: object) -> dict[str, object]:
    try:
        return values.pairs(value)
    except Refused:
        example = "max.vp=25" if table == "max" else "cures.1=3"
        raise Refused(f"{table}: {quoted(value)} is not a table. Write it like {example}.") from None


def make_sheet(given: Mapping[str, Any]) -> Sheet:
    """From values that have been through `read_value`, with `attacks` in place of melee and ranged."""
    if not given.get("name"):
        raise Refused("A creature needs a name.")
    own, racial = given.get("hit_dice", HitDice()), given.get("racial_hit_dice", HitDice())
    dice = own.sides + racial.sides
    if len(dice) > MAX_HIT_DICE:
        raise Refused(f"{quoted(given['name'])} is past the limit of {MAX_HIT_DICE} hit dice.")
    if not dice and not given.get("hp") and "hp" not in dict(given.get("max", ())):
        raise Refused(f"{quoted(given['name'])} needs hp or hit dice, such as hp=6 or hit_dice=4d10.")
    sheet = _defaults(given, own.sides, dice) | dict(given) | {"hit_dice": own.sides, "racial_hit_dice": racial.sides}
    assumed = list(sheet.get("assumed", ()))
    for field, instead in game_in_use().lacked_fields.items() if game_asked_for() else ():
        if (figure := sheet.pop(field, None)) is not None:
            assumed.append(f"{CONVERTED}{field}={figure}, which {game_in_use().title} lacks: it goes by {instead}")
    if (bonus := own.bonus + racial.bonus) and not sheet.get("hp"):
        first = own.sides[0] - 1 if own.sides and sheet["role"] == "character" else 0
        sheet["hp"] = read_value("hp", max(1, (sum(dice) + len(dice) + first) // 2 + bonus))
        assumed.append(f"hp {sheet['hp']}, the average of its hit dice and their {bonus:+}")
    dc = min(99, 10 + len(racial.sides) // 2 + modifier(sheet.get("con", 10)))
    attacks, abilities = joined(sheet.get("attacks", ()), sheet.get("abilities", ()))
    described = any(ability.name == "poison" for ability in abilities)
    if not described and (labelled := _with_poison(attacks, dc)) != attacks:
        attacks = labelled
        assumed.append(f"poison DC {dc}, from hit dice and Con")
    if any(ability.name == "channel energy" and "negative" not in ability.text for ability in abilities):
        assumed.append("channel energy is positive; for the other kind, name it channel negative energy")
    bodies = [subtype for subtype in sheet.get("subtypes", ()) if subtype in ("swarm", "incorporeal")]
    sheet["special"] = tuple(dict.fromkeys((*sheet.get("special", ()), *bodies)))
    sheet |= {"attacks": attacks, "abilities": abilities}
    sheet |= {"assumed": _kept(assumed), "unread": _kept(sheet.get("unread", ()))}
    made = Sheet(**{_ATTRIBUTES.get(field, field): value for field, value in sheet.items()})
    return fifth_sheets.completed(made) if game_in_use().name == FIFTH.name else made


def _kept(notes: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    """Notes within the limits that reading them back sets."""
    kept = list(
        dict.fromkeys(note if len(note) <= 300 else note[:297] + "..." for note in map(printable, notes) if note)
    )
    return tuple(kept if len(kept) <= 100 else [*kept[:99], f"and {len(kept) - 99} more"])


def _defaults(given: Mapping[str, Any], class_dice: tuple[int, ...], dice: tuple[int, ...]) -> dict[str, Any]:
    dex, con, wis = (modifier(given.get(ability, 10)) for ability in ("dex", "con", "wis"))
    role = given.get("role", "character" if class_dice else "monster")
    return {
        "game": game_asked_for(),
        "role": role,
        "side": "party" if role == "character" or given.get("follower") else "foes",
        "ac": derived_ac(given),
        "bab": game_in_use().base_attack(class_dice, dice[len(class_dice) :]),
        **{save: own + typed_bonus(given, "save", save) for save, own in (("fort", con), ("ref", dex), ("will", wis))},
        "initiative": dex + 4 if "improved initiative" in given.get("feats", ()) else dex,
        "heal_skill": wis,
    }


def _with_poison(attacks: tuple[Attack, ...], dc: int) -> tuple[Attack, ...]:
    """Give "plus poison" its DC. A creature's own venom follows a formula, but a blade's could be anything."""
    return tuple(
        attack._replace(poison=attack.poison or dc, riders=tuple(other for other in attack.riders if other != "poison"))
        if "poison" in attack.riders and attack.grip == "natural"
        else attack
        for attack in attacks
    )


def write_fields(sheet: Sheet) -> dict[str, object]:
    """Fields for JSON or TOML that read back as the same sheet. Empty ones are left out."""
    fields: dict[str, object] = {
        field: "none" if value is None else value
        for field, value in _all_fields(sheet).items()
        if field in _ALWAYS_WRITTEN or value or (value == 0 and field in _MAY_BE_ZERO)
    }
    if sheet.game == FIFTH.name:
        with reading_in(FIFTH):
            return fifth_sheets.as_written(sheet, fields)
    return old_school.written(sheet, fields) if sheet.game == OLD_SCHOOL.name else fields


def _attack_line(sheet: Sheet, attacks: list[Attack]) -> str:
    with reading_in(sheet.game or PATHFINDER):
        return write_attacks(attacks, sheet.strength)


def _all_fields(sheet: Sheet) -> dict[str, object]:
    lines = {kind: [attack for attack in sheet.attacks if attack.kind == kind] for kind in ("melee", "ranged")}
    written: dict[str, object] = {
        "hit_dice": values.print_hit_dice(sheet.hit_dice),
        "racial_hit_dice": values.print_hit_dice(sheet.racial_hit_dice),
        "max": dict(sheet.maxima),
        **{kind: _attack_line(sheet, attacks) for kind, attacks in lines.items()},
        "bonuses": [*map(values.print_bonus, sheet.bonuses)],
        "dr": ", ".join(map(str, sheet.dr)),
        "resist": ", ".join(f"{energy} {amount}" if amount else energy for energy, amount in sheet.resist),
        "cures": {str(tier): casts for tier, casts in sheet.cures},
        "slots": {str(level): count for level, count in sheet.slots},
        "spells": [spell._asdict() | {"damage": str(spell.damage)} for spell in sheet.spells],
        "abilities": [ability.text for ability in sheet.abilities if not spelt_out(ability, sheet.attacks)],
    }
    fields = {
        field: written[field] if field in written else getattr(sheet, _ATTRIBUTES.get(field, field)) for field in FIELDS
    }
    return {field: list(value) if isinstance(value, tuple) else value for field, value in fields.items()}


def sheet_json(sheet: Sheet) -> dict[str, object]:
    """What `bloodied sheet --json` prints for a creature."""
    fields = _all_fields(sheet)
    if sheet.game == FIFTH.name:
        fields = fifth_sheets.as_json(sheet, fields)
    else:
        fields = {field: value for field, value in fields.items() if field not in fifth_sheets.OWN_FIELDS}
    return (old_school.as_json(sheet, fields) if sheet.game == OLD_SCHOOL.name else fields) | {
        "level": sheet.level,
        "attacks": [_attack_json(attack) for attack in sheet.attacks],
        "abilities": [ability_json(ability) for ability in sheet.abilities],
    }


def _attack_json(attack: Attack) -> dict[str, object]:
    rest = {key: value for key, value in attack._asdict().items() if key != "damage"}
    damage, deals = rolled(attack)
    return rest | {
        "bonuses": list(attack.bonuses),
        "dice": str(Dice(damage.terms)) if damage.terms else None,
        "bonus": damage.bonus,
        "deals": deals,
        "extras": [{"damage": str(damage), "energy": energy} for damage, energy in attack.extras],
        "tags": sorted(attack.tags),
        "riders": list(attack.riders),
    }
