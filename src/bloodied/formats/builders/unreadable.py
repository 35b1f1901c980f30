"""Files that people bring and Bloodied can't read, each named with what to bring instead."""

import re
from collections.abc import Collection

from bloodied.core.errors import Refused

_PASTE = "Copy the stat block's text and paste that, or list the party in a spreadsheet."
_AS_XLSX = "Save it as xlsx or CSV."
_PCGEN = "In PCGen, export the character with an XML sheet, and bring that file."
_OTHER_GAME = "Bloodied reads Pathfinder 1 and 3.5 characters. For another game, list the party in a spreadsheet."

_FIFTH = (
    "For a monster, copy the stat block from its page and paste that. List a party in a spreadsheet, with columns "
    "for name, class, level, hp, AC, the six scores and melee."
)

_BY_OPENING = {
    rb"(?s).{0,1000}?%PDF-[0-9]": f"a PDF. {_PASTE} From Hero Lab or PCGen, export XML instead.",
    rb"\xd0\xcf\x11\xe0": f"an old Office file (.xls or .doc), or a workbook with a password. {_AS_XLSX}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|(?s:RIFF....WEBP|....ftyphei)": f"a picture, and no text. {_PASTE}",
    rb"SQLite format 3\0": "a database, such as a campaign. Open it, and export its creatures as TOML.",
    rb"\{\\rtf": f"rich text (RTF). Save it as plain text. Or: {_PASTE}",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a packed archive. Unpack it, and bring the files inside.",
}
_BY_PART = {
    "xl/workbook.bin": f"a binary Excel workbook (.xlsb). {_AS_XLSX}",
    "word/document.xml": f"a Word document. {_PASTE}",
    "properties.xml": f"a MapTool token or campaign. {_PASTE}",
    "content.xml": f"an OpenDocument file (.ods or .odt). {_AS_XLSX} From a document, paste the text.",
    "Index/Document.iwa": "an Apple Numbers or Pages file. Export it as Excel or CSV, or paste the text.",
}
_BY_JSON_KEY = {
    r'"hloVersion"|"gameCode"': f"an export from Hero Lab Online. {_PASTE}",
    r'"prototypeToken"|"exportSource"|"_stats"|"_id"|"flags"': f"Foundry VTT's JSON. {_PASTE}",
    r'"build"\s*:\s*\{': f"Pathbuilder's JSON. Export a stat block from it instead. {_OTHER_GAME}",
    r'"attribs"|"schema_version"': f"Roll20's JSON. {_PASTE}",
    r'"baseHitPoints"|dndbeyond\.com': f"D&D Beyond's JSON, which holds choices and no totals. {_FIFTH}",
    r'"averageHitPoints"': f"D&D Beyond's JSON for a monster. {_FIFTH}",
    r'"racial_hit_dice"': "what `bloodied sheet --json` prints. Write it with --toml instead, which reads back.",
    "": f"JSON, but not open5e's or 5e-bits' monsters. {_PASTE}",
}
_BY_ROOT = {
    "root": f"Fantasy Grounds' XML. {_PASTE}",
    "workbook": f"an Excel 2003 XML workbook. {_AS_XLSX}",
}
JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_HTML = re.compile(r"<!doctype html|<html\b", re.I)
_OBSIDIAN = re.compile(r'^"?stats"?: *(?:\[|\n *- )', re.M)
_PCG = re.compile(r"^(?:PCGVERSION|CHARACTERNAME):", re.M)


def check_bytes(data: bytes) -> None:
    for opening, what in _BY_OPENING.items():
        if re.match(opening, data):
            raise Refused(f"It is {what}")


def check_text(text: str) -> None:
    if JSON.match(text):
        raise Refused("It is " + next(what for key, what in _BY_JSON_KEY.items() if re.search(key, text)))
    if _HTML.search(text, 0, 2000):
        raise Refused(f"It is a web page. Open it in a browser. {_PASTE}")
    if _OBSIDIAN.search(text) and not re.search(r"(?:Armou?r Class|\bAC)\W{1,9}[0-9]", text):
        raise Refused(
            "It is the YAML of Obsidian's Fantasy Statblocks. Copy the block from the reading view, and paste that."
        )
    if _PCG.search(text, 0, 20_000):
        raise Refused(f"It is PCGen's own save file (.pcg), which holds choices and no totals. {_PCGEN}")


def other_zip(parts: Collection[str]) -> Refused:
    known = (what for part, what in _BY_PART.items() if part in parts)
    return Refused("It is " + next(known, "a zip, but no xlsx workbook or Hero Lab portfolio. Unpack it first."))


def other_xml(root: str) -> Refused:
    return Refused("It is " + _BY_ROOT.get(root.lower(), f"XML, but not Hero Lab's or PCGen's export. {_PASTE}"))


def other_game(builder: str) -> Refused:
    return Refused(f"It is a {builder} file with no Fortitude save, so not of these games. {_OTHER_GAME}")
