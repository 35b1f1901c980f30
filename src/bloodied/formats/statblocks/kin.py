"""A 3.5 entry describes a creature and its kin together. This picks out what is said of one of them.

The text under a heading such as "Ghast" is that creature's alone. What stands above every such heading is shared.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

MAX_PARAGRAPHS = 100

_LAST_ROWS = "Abilities|Feats|Environment|Organization|Challenge Rating|Treasure|Alignment|Advancement|Level Adjustment"
_ROW = re.compile(rf"^ {{0,40}}({_LAST_ROWS})(?: ?[:\t]| {{2}}).*", re.I | re.M)
_HEADING = re.compile(r"^[# ]{0,9}((?:[A-Z(][\w'(),-]{0,20}(?: | an? | as | of | the )?){1,8}+):?$", re.M)
_GOES_ON = re.compile(r"combat|description|tactics.*|.*abilities", re.I)
_PARAGRAPH = re.compile(
    r"^ {0,9}(?:([A-Z][\w'/ -]{1,40}?) ?\((?i:ex|su|sp|ps)(?: or \w\w)?\)"
    r"|(?:Typical [\w ]{0,30})?(Spell-Like Abilities|Spells|Possessions)(?: ?[:(]| Known| Prepared))",
    re.M,
)
_ADDED_TO = ("", "spells", "spell-like abilities")  # a kinsman's own add to the shared ones, and don't replace them


class KinParagraph(NamedTuple):
    ability: str  # in lower case; empty for text that describes none
    text: str


def table_end(block: str) -> int:
    """Where the rows end and the description begins."""
    firsts = {row[1].lower(): row.end() for row in reversed(list(_ROW.finditer(block)))}
    return max(firsts.values(), default=len(block))


def own_prose(prose: str, name: str, rows: Mapping[str, str]) -> str:
    """`rows` are the printed rows of each creature in the entry, by its name."""
    shared, own, stray = (paragraphs[:MAX_PARAGRAPHS] for paragraphs in _sorted(prose, name, rows))
    listed, kins = rows[name].lower(), " ".join(rows.values()).lower()
    shared = [each for each in shared if each.ability in listed or each.ability not in kins]
    told = {each.ability for each in (*shared, *own)}
    # Under a heading that names no column, a paragraph may well be a variant's.
    shared += [each for each in stray if each.ability not in told and each.ability in listed]
    mine = " ".join(" ".join(each.text for each in own).lower().split())
    own = [each for each in own if not (_only_a_dc(each) and any(each.ability == other.ability for other in shared))]
    retold = {each.ability for each in own}.difference(_ADDED_TO)
    kept = [_from_table(each, name, prose) or _with_dc(each, mine) for each in shared if each.ability not in retold]
    return "\n".join([*kept, *(each.text for each in own)])


def _sorted(prose: str, name: str, rows: Mapping[str, str]) -> tuple[list[KinParagraph], ...]:
    """The paragraphs that are shared, this creature's own, and those under some other heading."""
    shared: list[KinParagraph] = []
    own: list[KinParagraph] = []
    stray: list[KinParagraph] = []
    opening, *sections = _HEADING.split(prose)
    shared += _paragraphs(opening)
    under = shared
    for heading, text in zip(sections[::2], sections[1::2], strict=True):
        if not _GOES_ON.fullmatch(heading):
            meant = _meant(heading, rows)
            under = own if name in meant else [] if meant else stray
        under += _paragraphs(text)
    return shared, own, stray


def _meant(heading: str, rows: Mapping[str, str]) -> list[str]:
    """The creatures whose names hold the heading's words, with the fewest others."""
    spare = {name: len(_words(name) - _words(heading)) for name in rows if _words(heading) <= _words(name)}
    return [name for name, others in spare.items() if others == min(spare.values())]


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.lower()))


def _paragraphs(text: str) -> Iterator[KinParagraph]:
    at, ability = 0, ""
    for heading in _PARAGRAPH.finditer(text):
        yield KinParagraph(ability, text[at : heading.start()].strip("\n"))
        at, ability = heading.start(), (heading[1] or heading[2]).lower()
    yield KinParagraph(ability, text[at:].strip("\n"))


def _only_a_dc(paragraph: KinParagraph) -> bool:
    return bool(re.match(r"[^:)]{0,60}\):? (?:The save DC\b|(?:\w+ )?DC [0-9]+(?: \w+)?\.)", paragraph.text))


def _with_dc(paragraph: KinParagraph, own: str) -> str:
    """With the DC that a kinsman's own text gives it: "the save DC for its smoke attack (DC 24) is adjusted"."""
    name = re.escape(paragraph.ability)
    stated = re.search(
        rf"\b{name}(?: \(\w\w\):?)?(?: [a-z]+)? (?:\(?dc|is) ([0-9]+)\b|\bdc is ([0-9]+) against its {name}", own
    )
    usual = re.search(r"\bDC\s([0-9]+)", paragraph.text)
    if not (paragraph.ability and stated and usual):
        return paragraph.text
    return re.sub(rf"\bDC\s{usual[1]}\b", f"DC {stated[1] or stated[2]}", paragraph.text)


def _from_table(paragraph: KinParagraph, name: str, prose: str) -> str:
    """A viper's or a vermin's poison, whose figures stand in a table with a row for each size."""
    if paragraph.ability != "poison" or not (table := re.search(r"\bSize\tFort DC\b.*(?:\n.*\t.*)+", prose)):
        return ""
    every = re.search(r"secondary damage of ([0-9][^.]{1,30})", paragraph.text)
    for size, dc, damage in re.findall(r"([A-Za-z]+)\t([0-9]+)(?:\t([0-9][^\t\n]*))?", table[0]):
        if size.lower() in _words(name) and (harm := damage or (every and every[1])):
            return f"Poison (Ex): Injury, Fortitude DC {dc}, initial and secondary damage {harm}."
    return ""
