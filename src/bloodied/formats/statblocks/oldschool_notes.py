"""What is printed under an old-school block's figures, and above those of a family such as the lycanthropes."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bloodied.formats.words import flat, plain

MAX_NOTES = 60
MAX_PROSE = 12_000  # characters under one block; the longest entries have a third of that
MAX_SENTENCE = 600
MAX_MEMBERS = 20
MAX_HEADINGS = 8  # that are tried as a family's
SHARED = "From the main entry for "  # heads the notes that a block has been given from its family's
LABELLED = re.compile(r"([A-Z][\w' ;,/-]{1,60}):(?: |$)")
BULLET = re.compile(r"( {0,9})[-+•▶►▸‣◦·] {0,9}(?=[A-Z])")
# Words that show a sentence to be a rule, and not lore.
RULE = re.compile(
    r"\b(?:sav(?:es?|ing)|damage|to[- ]hit|hits?\b(?! dice| points)|attack roll|immun|unharmed|unaffected|harmed|unable"
    r"|cannot|penalty|bonus|initiative|morale|surprise|spells?|summon|regenerat|per round|each round|die[sd]?\b|death"
    r"|rules|kill|drain|poison|paraly|petrif|charm|invisib|disease|breath\b|swallow|teleport|animate|destroy|dissolv|ac\b)"
)
# A family's main entry may give a line of figures for each rank of its members.
RANKS = re.compile(r"^[-▶ ]{0,9}(?:Lesser|Intermediate|Greater): .*(?:\n(?![-▶#]|[A-Z][a-z]).+){0,2}", re.M)
_SEE_ABOVE = re.compile(r"see (?:the )?main entry\.?")
_SENTENCE = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!etc\.) |(?<=\.\)) ")
_EXAMPLE = re.compile(r"\(for example[^()]*\)")
_HEADING = re.compile(
    r"^(?:#{1,6} {1,9}(?!Contents).{1,60}|(?!Contents)[A-Z][A-Za-z'(),-]*(?: [A-Za-z'(),-]+){0,3})$", re.M
)
_CONTENTS = re.compile(r"^[#\s]{0,9}Contents\b.*\n(?:[-\s]{0,20}[0-9.]{1,6} ?[A-Z].*(?:\n|$))*", re.M)


class PrintedNote(NamedTuple):
    label: str  # empty for plain prose, and for an item of a list of specials
    text: str

    @property
    def sentences(self) -> list[str]:
        return [each[:MAX_SENTENCE] for each in map(str.strip, _SENTENCE.split(_EXAMPLE.sub("", self.text))) if each]


def read_notes(text: str) -> list[PrintedNote]:
    """Notes of one label are joined, so a red dragon's breath has what is said of every dragon's."""
    labelled: dict[str, list[str]] = {}
    prose: list[PrintedNote] = []
    for paragraph in _paragraphs(_CONTENTS.sub("", text[:MAX_PROSE]))[:MAX_NOTES]:
        if found := LABELLED.match(paragraph):
            words = plain(flat(paragraph[found.end() :]))
            for label in plain(found[1]).split("; "):
                labelled.setdefault(label, []).extend(() if _SEE_ABOVE.fullmatch(words) else (words,))
        else:
            prose += [PrintedNote("", each) for each in PrintedNote("", plain(flat(paragraph))).sentences]
    missing = "its main entry, which was not pasted, has the rule"
    cut = [PrintedNote("long description", "its end was not read, and may have rules")] * (len(text) > MAX_PROSE)
    return [
        *cut,
        *(PrintedNote(label, " ".join(texts) or missing) for label, texts in labelled.items()),
        *prose[:MAX_NOTES],
    ]


def _paragraphs(text: str) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    for line in RANKS.sub("", text).split("\n"):
        bullet = BULLET.match(line)
        words = line[bullet.end() :] if bullet else line.strip()
        inner = bullet and len(bullet[1]) > 1
        if not words or words.startswith(("#", SHARED)):
            paragraphs.append([])
        elif not inner and (bullet or LABELLED.match(words)):
            paragraphs.append([words])
        else:
            paragraphs[-1].append(words)
    return ["\n".join(lines) for lines in paragraphs if lines]


class _Family(NamedTuple):
    heading: str
    text: str
    members: int  # of the blocks that follow


def with_main_entries(above: str, blocks: Sequence[str]) -> list[str]:
    """Each block with its family's notes after its own, and without those of the next family."""
    family, found = _family(above, blocks[:MAX_MEMBERS], first=True), []
    for place, block in enumerate(blocks):
        later = _family(block.partition("\n")[2], blocks[place + 1 : place + 1 + MAX_MEMBERS], first=False)
        own = block.removesuffix(later.text) if later else block
        if family and family.members:
            notes = _CONTENTS.sub("", family.text.partition("\n")[2])
            own = f"{own.rstrip()}\n\n{SHARED}{family.heading}\n{notes}"
            family = family._replace(members=family.members - 1)
        found.append(own)
        family = later or family
    return found


def _family(text: str, following: Sequence[str], first: bool) -> _Family | None:
    """The main entry with which `text` ends, if it does."""
    text = text[-MAX_PROSE:]
    for heading in islice(_HEADING.finditer(text), MAX_HEADINGS if following else 0):
        entry = text[heading.start() :]
        name = heading[0].strip("# ")
        noted = any(LABELLED.match(BULLET.sub("", line, 1)) for line in entry.split("\n"))
        if members := _members(heading[0], entry, following, first and noted):
            return _Family(name, entry, members)
    return None


def _members(heading: str, entry: str, following: Sequence[str], alone: bool) -> int:
    """Told by the depth of Markdown's headings, by a list of contents, or by their names."""
    titles = [block.partition("\n")[0] for block in following]
    if depth := len(heading) - len(heading.lstrip("#")):
        belong = [title.startswith("#" * (depth + 1)) for title in titles]
    elif contents := _CONTENTS.search(entry):
        belong = [title.strip() in contents[0] for title in titles]
    else:
        words = re.findall(r"[a-z]{3,}", heading.lower().partition(",")[0])
        belong = [
            any(word in title.lower() for word in words) or (alone and "main entry" in block)
            for title, block in zip(titles, following, strict=True)
        ]
        if alone and not any(belong[:1]):  # a werewolf's name says nothing of lycanthropes
            return len(following)
    return [*belong, False].index(False)
