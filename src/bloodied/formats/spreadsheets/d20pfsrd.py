"""Rows of the d20pfsrd monster spreadsheets, both the short one and the one with whole stat blocks."""

import re
from collections.abc import Collection, Mapping

from bloodied.core.abilities import SCORES
from bloodied.core.sheet import Sheet
from bloodied.formats.spreadsheets.cells import checked
from bloodied.formats.statblocks.d20 import BlockParts, d20_sheet
from bloodied.formats.statblocks.spell_lines import HEADING
from bloodied.formats.words import NOTHING, keyboard, plain

_OWN_COLUMNS = ("class1lvl", "subtype1", "actouch", "acflatfooted", "acmods", "abilityscores", "racialmods")
_ABILITY_COLUMNS = ("defensiveabilities", "weaknesses", "hpmods")
_SPELL_COLUMNS = {
    "spelllikeabilities": "Spell-Like Abilities",
    "spellsknown": "Spells Known",
    "spellsprepared": "Spells Prepared",
    "extractsprepared": "Extracts Prepared",
}
_LACKING = "no DR, SR, resistance, regeneration, special attacks or spells: the sheet has no such columns"
# An error in one of these, as in a cell that starts "+1 chain shirt", costs no printed figure.
_PROSE = ("gear", "othergear", "treasure", "skills")
_QUALITIES = ("ferocity", "staggered")


def recognises(columns: Collection[str]) -> bool:
    return "hd" in columns and "cr" in columns and any(column in columns for column in _OWN_COLUMNS)


def read_row(row: Mapping[str, str]) -> Sheet:
    """`row` is keyed by its headings, in lower case with only their letters and digits."""

    def cell(column: str) -> str:
        value = row.get(column, "")
        if value.lower() in NOTHING and column not in SCORES:
            return ""
        return value if column in _PROSE else checked(column, value, fraction=column == "cr")

    def labelled(*columns: str) -> str:
        return ", ".join(f"{column} {cell(column)}" for column in columns if cell(column))

    subtypes = ", ".join(cell(f"subtype{number}") for number in ("", *"123456"))
    classes = [f"{cell(f'class{number}')} {cell(f'class{number}lvl')}" for number in "12" if cell(f"class{number}")]
    abilities = [*map(cell, _ABILITY_COLUMNS), labelled("dr", "sr")]
    abilities += [quality for quality in map(str.strip, cell("sq").lower().split(",")) if quality in _QUALITIES]
    training = "".join(re.findall(r"armor training [0-9]", cell("sq").lower()))
    parts = BlockParts(
        cell("name"),
        cr=cell("cr"),
        size=cell("size"),
        type=f"{cell('type')} ({subtypes})",
        alignment=cell("alignment"),
        classes="/".join(classes) or cell("class"),
        speed=row.get("speed", ""),
        hp=cell("hp"),
        hit_dice=cell("hd"),
        ac=f"{cell('ac')} {cell('acmods')}".strip(),
        touch=cell("actouch"),
        flat_footed=cell("acflatfooted"),
        cmb=cell("cmb"),
        cmd=cell("cmd"),
        initiative=cell("init"),
        bab=cell("baseatk"),
        saves=labelled("fort", "ref", "will") or cell("saves"),
        scores=labelled(*SCORES) or cell("abilityscores"),
        melee=cell("melee"),
        ranged=cell("ranged"),
        feats=cell("feats"),
        skills=cell("skills"),
        immune=cell("immune"),
        resist=cell("resist"),
        abilities="; ".join(abilities),
        gear=", ".join(map(cell, ("gear", "othergear", "treasure"))),
        aura=cell("aura"),
        special_attacks=cell("specialattacks"),
        spells=" ".join(_headed(heading, cell(column)) for column, heading in _SPELL_COLUMNS.items() if cell(column)),
        descriptions=keyboard(cell("specialabilities")),
        prose=plain(f"{cell('acmods')} {training} {cell('specialabilities')} base statistics {cell('basestatistics')}"),
        assumed=() if "dr" in row else (_LACKING,),
    )
    return d20_sheet(parts)


def _headed(heading: str, spells: str) -> str:
    return keyboard(spells if HEADING.match(spells) else f"{heading} {spells}")
