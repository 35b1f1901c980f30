"""D&D 3.5 stat blocks as the System Reference Document lays them out: a label and a value on each row."""

import re
from collections.abc import Iterator

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.statblocks.d20 import KINDS, SIZE, BlockParts, d20_sheet
from bloodied.formats.statblocks.kin import own_prose, table_end
from bloodied.formats.statblocks.spell_lines import HEADING
from bloodied.formats.words import flat, name_above, plain

HIT_DICE = re.compile(
    r"^[ \t]{0,40}Hit Dice\b(?=(?:(?!Hit Dice|THAC0|Morale\b)[\s\S]){0,600}?\bInitiative\b)", re.I | re.M
)
_KIND = re.compile(
    rf"(?:Size(?:/| and )Type:? ?)?{SIZE} ((?:{KINDS}|beast|shapechanger)\b(?: ?\([^()]*\)){{0,3}})", re.I
)
_SIZED = re.compile(rf"{SIZE} ([a-z][a-z ]*)", re.I)
_KIND_LINE = re.compile(rf"(?:{_KIND.pattern} ?)+|\([^()]*\)", re.I)
_NAMES = (
    r"Hit Dice|Initiative|Speed|Armou?r Class|AC|Base Attack ?/ ?Grapple|Base Attack|Full Attack|Attacks?|Damage"
    r"|(?:Space|Face) ?/ ?Reach|Special Attacks?|Special Qualit[a-z]{1,4}|Saves|Abilities|Skills|Epic Feats|Feats"
    r"|Environment|Climate ?/ ?Terrain|Organization|Challenge Rating|Treasure|Alignment|Advancement|Level Adjustment"
)
_LABEL = re.compile(rf"\b({_NAMES}) ?:", re.I)
_BARE_LABEL = re.compile(rf"^ {{0,40}}({_NAMES})(?= ?\t| {{2}})", re.I | re.M)
_LINE_LABEL = re.compile(rf"^ {{0,40}}({_NAMES})(?= )(?! ?:)", re.M)
_POSSESSIONS = re.compile(r"^ {0,9}Possessions:([^.]{1,600})", re.M)
_HP = re.compile(r"\( ?(?:([0-9][0-9,]{0,6}) ?hp|hp ([0-9][0-9,]{0,6})) ?\)", re.I)


def starts(text: str) -> Iterator[tuple[int, str]]:
    for row in HIT_DICE.finditer(text):
        yield name_above(text, _above_kind(text, row.start()))


def _above_kind(text: str, row: int) -> int:
    """Where the size and type begin: they may be missing, or wrapped over three lines."""
    at = found = row
    for _ in range(3):
        at, line = name_above(text, at, whole=False)
        if line and _KIND_LINE.fullmatch(flat(text[at:row])) and name_above(text, at)[1]:
            found = at
            if not line.startswith("("):
                return found
    # A rare or misspelt type still follows a size, straight under the name.
    at, line = name_above(text, row, whole=False)
    above = text[max(0, at - 200) : max(0, at - 1)].rpartition("\n")[2]
    return at if found == row and _SIZED.match(line) and re.fullmatch(r"[^:]*[^:.\s]", above) else found


def read(name: str, block: str) -> Sheet:
    end = table_end(block)
    block = f"{block[:end]}\n{own_prose(block[end:], name, {name: block[:end]})}"
    unlabelled = _BARE_LABEL if re.search(r"Hit Dice ?[:\t]", block, re.I) else _LINE_LABEL
    head, *labelled = _LABEL.split(flat(unlabelled.sub(r"\1:", block)))
    rows: dict[str, str] = {}
    for label, value in zip(labelled[::2], labelled[1::2], strict=True):
        rows.setdefault(_row_name(label), value.strip())
    hps = _HP.findall(rows.get("hit dice", ""))
    scores = re.split(r" (?=Str )", rows.get("abilities", "")[:300])
    if hps[1:] and scores[1:]:
        raise Refused("It has a column for each of several creatures, but no tabs between them. Paste it unwrapped.")
    kind = list(_KIND.finditer(head, len(name))) or list(_SIZED.finditer(head, len(name)))
    attack = "full attack" if rows.get("full attack", "-") != "-" else "attack"
    parts = BlockParts(
        name,
        pathfinder=False,
        cr=rows.get("challenge rating", "")[:40],
        size=kind[0][1] if len({found[1] for found in kind}) == 1 else "",
        type=kind[0][2] if len({found[2] for found in kind}) == 1 else "",
        alignment=re.sub(
            r"(?<=good|evil|tral) (?!good|evil|neutral|or ).*", "", rows.get("alignment", "")[:200].lower()
        ),
        classes=f"{name},",
        hp="".join(hps[0]) if hps else "",
        hit_dice=_HP.sub("", rows.get("hit dice", "")),
        ac=plain(rows.get("ac", "")).removeprefix("ac "),
        initiative=rows.get("initiative", ""),
        speed=rows.get("speed", ""),
        bab=rows.get("base attack", ""),
        grapple=_grapple(rows),
        saves=rows.get("saves", ""),
        scores=scores[0],
        unread=tuple(map(plain, scores[1:])),
        melee=_with_damage(rows.get(attack, ""), rows.get("damage", "")),
        feats=f"{rows.get('feats', '')}, {rows.get('epic feats', '')}",
        skills=rows.get("skills", ""),
        special_attacks=rows.get("special attack", ""),
        abilities=rows.get("special qualities", ""),
        spells=_spell_lists(block),
        gear=flat("".join(_POSSESSIONS.findall(block)[:1])),
        descriptions=block,
        prose=plain(flat(block)),
    )
    return d20_sheet(parts)


def _grapple(rows: dict[str, str]) -> str:
    """The second figure of "+3/+12". A dash is there for one that can't grapple."""
    return plain(rows.get("base attack", "")).partition("/")[2].strip()[:40]


def _spell_lists(block: str) -> str:
    """The paragraphs that list spells, each from its heading on."""
    starts = [heading.start() for heading in HEADING.finditer(block)][:10]
    paragraphs = (flat(block[start:end]) for start, end in zip(starts, [*starts[1:], len(block)], strict=False))
    lists = " ".join(paragraph[:3000] for paragraph in paragraphs if re.search(r"(?:will|day|0|1st) ?-", paragraph))
    level = re.search(r"casts? [a-z ]{0,20}as an? [0-9]{1,2}\w\w-level", flat(block))
    return f"{lists} {level[0]}" if lists and level else lists


def _row_name(label: str) -> str:
    label = label.lower()
    starts = {"armo": "ac", "base": "base attack", "special q": "special qualities", "special a": "special attack"}
    return next((name for start, name in starts.items() if label.startswith(start)), label.replace("attacks", "attack"))


def _with_damage(attacks: str, damage: str) -> str:
    """Older blocks give damage a row of its own: "2 claws +9 melee, bite +4 melee" and "Claw 1d6+4, bite 1d8+2"."""
    if not damage or "(" in attacks:
        return attacks
    each = [re.sub(r"^(?:\+[0-9] )?[^0-9]*", "", item) for item in re.split(r"[,;] (?:or |and )?(?=[A-Za-z+])", damage)]
    pieces = re.split(r"(?<=melee)|(?<=ranged)", attacks)
    if len(pieces) != len(each) + 1:
        return f"{attacks}, damage {damage}"
    return "".join(f"{piece} ({dice})" for piece, dice in zip(pieces, each, strict=False)) + pieces[-1]
