"""The names in a d20 block's lists of abilities, and the paragraphs that describe them."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bloodied.formats.abilities.usual import usual
from bloodied.formats.statblocks.namesakes import namesake
from bloodied.formats.words import flat, plain

MAX_POWERS = 60
MAX_DESCRIPTION = 3000

_HEADING = re.compile(
    r"(?:(?<=[.:)] )|(?<=\n)|(?<=Abilities )|(?<=ABILITIES )|^)"
    r"(?!Special Abilities)([A-Z][\w'/-]{1,20}"
    r"(?: (?:[A-Z][\w'/-]{0,20}|of|to|the|in|on|with|and|from|or|for|through|against|by)){0,4})\s{1,3}"
    r"\((?i:ex|su|sp|ps)(?:(?: or|,) \w\w)?\):?"
    r"|(?<=\n)(Breath Weapon|Spells|Skills|Spell-Like Abilities|(?:Poison|Disease)(?=[^.]{1,60}\bDC))"
    r":?(?= [A-Z0-9])"
)
_AFTERWORD = re.compile(
    r"(?<=\.)\n(?:\s*\n(?![^\n]*\b(?:DC|[0-9]d[0-9]))|[A-Z][\w ]{1,30} (?:Companions|Characters)\n)"
)
_ITEM = re.compile(r"(.*?)(?: ?\((.*?)\)?| ([0-9]+d[0-9].*|(?<=bleed )[0-9]+))?")
_DAILY = re.compile(r" ([0-9]{1,2}(?: rounds)?/day|at will)$")
_SAME = {"improved grab": "grab", "invisibility": "natural invisibility", "br. weapon": "breath weapon"}
_AURAS = {"fear": "fear aura"}


class ListedPower(NamedTuple):
    """An item of one of a block's lists."""

    words: str
    likely: str = ""  # the trigger that the list implies: "aura" or "an action"


def match_headings(listed: dict[str, ListedPower], paragraphs: dict[str, str], riders: Collection[str]) -> None:
    """A list's "sleep gaze" may be described as "Sleep", and its breath weapon of poison as "Poison Breath"."""
    for name in [each for each in listed if each not in paragraphs]:
        if (short := name.removesuffix(" gaze")) in paragraphs and short not in listed:
            paragraphs[name] = paragraphs.pop(short)
        elif name == "breath weapon" and "poison" in listed[name].words and "poison breath" in paragraphs:
            del listed[name]
        elif heading := namesake(name, [each for each in paragraphs if each not in listed]):
            if usual(name).words and heading not in riders:  # its name tells how its brackets are read
                if _is_the_same(name, heading):
                    paragraphs[name] = paragraphs.pop(heading)
            elif name not in riders:
                listed[heading] = listed.pop(name)


def _is_the_same(name: str, heading: str) -> bool:
    """A poison spray is more than its poison, but a petrifying gaze is the only gaze."""
    return name not in ("poison", "disease", "bleed", "burn") and usual(heading).words in ("", usual(name).words)


def descriptions(text: str) -> Iterator[tuple[str, str]]:
    """Each name that is marked (Ex), (Su) or (Sp), with its paragraph in plain words."""
    headings = list(_HEADING.finditer(text))[:MAX_POWERS]
    for heading, end in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        name = plain(heading[1] or heading[2])
        yield _SAME.get(name, name), _paragraph(text[heading.end() : min(end, heading.end() + MAX_DESCRIPTION)])


def _paragraph(text: str) -> str:
    """Without the lore that follows a block's last ability, which starts after a line that ends a sentence early."""
    lines = _AFTERWORD.split(text.strip(), maxsplit=1)[0].split("\n")
    width = max(map(len, lines))
    for number, line in enumerate(lines[:-1], 1):
        ends = line.endswith(".") and (width > 200 or len(line) + len(lines[number].partition(" ")[0]) < width - 8)
        if ends and (number > 1 or width > 200) and not re.search(r"\bDC\b|[0-9]d[0-9]", " ".join(lines[number:][:6])):
            return plain(flat("\n".join(lines[:number])))
    return plain(flat(text))


def items_of(listing: ListedPower, known: set[str]) -> Iterator[tuple[str, str]]:
    """The name and brackets of an item, or of two known ones that have lost the comma between them."""
    found = _ITEM.fullmatch(listing.words.strip(". "))
    name, brackets = (found[1], found[2] or found[3] or "") if found else (listing.words, "")
    if daily := _DAILY.search(name):
        name, brackets = name[: daily.start()], f"{daily[1]}, {brackets}".strip(", ")
    name = re.split(r" [0-9]+/day", name)[0][:100].strip()
    for gap in () if name in known else re.finditer(" ", name):
        if name[: gap.start()] in known and name[gap.end() :] in known:
            yield name[: gap.start()], ""
            name = name[gap.end() :]
            break
    if listing.likely == "aura":
        name = _AURAS.get(name, name)
    if re.search(r"[a-z]", name) and ":" not in name:
        yield _SAME.get(name, name), brackets
