"""How a block prints its lists of spells: the headings, the rows, and each spell's name and brackets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bloodied.formats.abilities.coverage import idle_list
from bloodied.formats.abilities.spell_ranks import level_of
from bloodied.formats.abilities.spells import CURES, METAMAGIC, formula_for
from bloodied.formats.words import masked, plain, split, unbracketed

HEADING = re.compile(
    r"(?:\b[A-Z][a-z]{1,20} ){0,2}?(?<![Qq]uicken )(?<![Ee]mpower )"  # those are feats
    r"(Spell- ?[Ll]ike Abilit(?:y|ies)|Psychic Magic|(?:Spells|Extracts) (?:Known|Prepared))"
)
MAX_LISTS = 10

_END = re.compile(
    r"\b(?:(?:Prohibited|Opposition) Schools?|Bloodline [a-z]|D [Dd]omain|Domains?\b|Mystery|Patron)"
    r"|STATISTICS|Statistics|\. (?=[A-Z])|(?<!\S)[*†]+ ?(?=[A-Za-z])|\bSee (?:the )?[A-Z]"
)
_ROW = re.compile(
    r"(?<![\w/+-])(?:(?P<constant>constant|always active)|at will"
    r"|(?P<uses>[0-9]{1,2})(?: rounds)?/(?:hour|day|week|month|year)"
    r"|(?P<level>[0-9])(?:st|nd|rd|th)?(?: \((?P<slots>_*)\))?) ?(?:-+|:) ?"
)
_NEXT = re.compile(r"[,;]|(?<=\)) (?=[a-z])")
_RUN_TOGETHER = re.compile(r"(?<=[a-z)])(?=(?:[0-9]/day|[Aa]t [Ww]ill) ?[-–—])")
_CONDITION = re.compile(r"(?<=at will) \([^()]{1,40}\)(?= ?-)")
# Raised letters, for a domain spell or a book
_MARKS = re.compile(
    r"(?<=[a-zIVX]) ?D\b|(?<=[a-z])(?:[A-Z]{1,4}|[0-9](?:st|nd|rd|th))\b|(?<=[IVX])(?:APG|ARG|U[MC])\b|[†‡*]"
)
_BOOK = re.compile(r" ?[(\[](?:APG|ARG|ACG|U[MCE])[)\]]")
_DEGREE = re.compile(
    r"(?:(?<=[,;:-])|^) ?([a-z][a-z' /]{2,40}), (greater|lesser|mass|communal)(?= ?(?:[(,;]|$|[0-9]|at will))"
)
_FORMS = re.compile(r"^(?:any )?one of(?: the following)? ?:? ?")
# Metamagic that changes no figure of a spell
_QUIET = re.compile(r"^(?:silent|still|reach|ectoplasmic|selective|lingering|focused|disruptive|flaring|piercing) ")
_SHORT = {"crit.": "critical", "mod.": "moderate", "prot.": "protection", "vs.": "against", "vs": "against"}
_NUMERALS = dict(zip("123456789", ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"), strict=True))


class ListedSpell(NamedTuple):
    name: str
    brackets: str
    uses: int  # 0 for at will
    level: int | None  # None for a spell-like ability
    constant: bool


def lists_in(text: str) -> Iterator[tuple[str, str]]:
    _, *parts = HEADING.split(text, maxsplit=MAX_LISTS)
    yield from zip(parts[::2], parts[1::2], strict=True)


def listed_in(body: str) -> Iterator[ListedSpell]:
    body = _RUN_TOGETHER.sub(" ", body)
    first = _ROW.search(masked(body).lower())
    end = _END.search(masked(body), first.end()) if first else None
    text = _CONDITION.sub("", plain(_MARKS.sub("", _BOOK.sub("", body[: end.start()] if end else body))))
    text = _DEGREE.sub(r" \2 \1", text)
    rows = list(_ROW.finditer(masked(text)))
    for row, end_at in zip(rows, [*(later.start() for later in rows[1:]), len(text)], strict=False):
        slots = re.match(r"[0-9]{1,2}", text[slice(*row.span("slots"))]) if row["slots"] else None
        for item in split(text[row.end() : end_at], _NEXT):
            brackets = item.partition("(")[2]
            names = _names(_spelt_out(unbracketed(item).strip(" .").removeprefix("and ").removesuffix(" d")))
            for name in names:
                own = brackets if name == names[-1] else ""
                copies = re.search(r"(?:^|[,;] )x?([0-9])[,;)]", own)
                daily = row["uses"] or (slots and slots[0]) or (copies and copies[1]) or (1 if row["level"] else 0)
                level = int(row["level"]) if row["level"] else None
                yield ListedSpell(name, own, int(daily), level, bool(row["constant"]))


def with_slots(spells: Iterator[ListedSpell], body: str) -> Iterator[ListedSpell]:
    """3.5 gives the casts a day of every level together, from level 0 up: "Spells Known (6/7/7/5; ..."."""
    printed = re.match(r" ?\(((?:[0-9]{1,2}/){1,9}[0-9]{1,2})\b", body)
    slots = dict(enumerate(map(int, printed[1].split("/")))) if printed else {}
    return (each if each.level is None else each._replace(uses=slots.get(each.level, each.uses)) for each in spells)


def _spelt_out(name: str) -> str:
    """As the book of spells has it, if that is a name that is known."""
    *first, last = (_SHORT.get(word, word) for word in _FORMS.sub("", name).split(" "))
    whole = " ".join((*first, _NUMERALS.get(last, last)))
    return next((each for each in (name, whole, _QUIET.sub("", whole)) if is_known(each)), name)


@lru_cache(maxsize=4096)
def _names(words: str) -> tuple[str, ...]:
    """One name, or several known ones that have lost the commas between them."""
    if not words:
        return ()
    gaps = [gap.start() for gap in re.finditer(" ", words)]
    if not is_known(words) and len(gaps) < 8:
        for gap in gaps:
            if is_known(words[:gap]) and all(map(is_known, rest := _names(words[gap + 1 :]))):
                return (words[:gap], *rest)
        for gap in gaps:
            # One word, such as the "sleep" of "symbol of sleep", may be only the end of an unknown name.
            last = words[gap + 1 :]
            if " " in last and is_known(last) and not words[:gap].endswith(("greater", "lesser", "mass", " of")):
                return (words[:gap], last)
    return (words[:60],)


def is_known(name: str) -> bool:
    name = METAMAGIC.sub("", name, count=1)
    return name in CURES or bool(formula_for(name)) or bool(idle_list(name) or level_of(name))
