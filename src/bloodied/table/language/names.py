"""Finding creatures from the few letters that a hurried game master types."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.table.state import Creature

GROUPS = {"all": ("character", "monster"), "party": ("character",), "foes": ("monster",)}
COMMANDS = "add load fight next end delay rest light travel undo redo option rules show log help quit exit"
RESERVED = frozenset([*COMMANDS.split(), *GROUPS])


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold()))) or name


def matches(word: str, creatures: Iterable[Creature]) -> list[Creature]:
    """Those that the word names, by the closest kind of match that finds any."""
    typed = fold(word)
    stem = typed.rstrip("0123456789")
    number = typed[len(stem) :]

    def numbered(name: str) -> bool:
        return bool(stem) and name.startswith(stem) and name.removeprefix(name.rstrip("0123456789")) == number

    tests = (
        lambda creature: word == f"@{creature.id}",
        lambda creature: fold(creature.name) == typed,
        lambda creature: number and numbered(fold(creature.name)),
        lambda creature: fold(creature.name).startswith(typed),
    )
    everyone = list(creatures) if word else []
    for test in tests[:1] if re.fullmatch("@[0-9]+", word) else tests:
        if found := list(filter(test, everyone)):
            return found
    return []


def find(word: str, creatures: Iterable[Creature]) -> Creature:
    everyone = list(creatures)
    found = matches(word, everyone)
    if not everyone:
        raise Refused(f"There is no {quoted(word)}: the table is empty. Try: add Bran 4d10 con=14")
    if not found:
        raise unknown("creature", word, [creature.name.lower() for creature in everyone])
    if len(found) > 1:
        more = f" and {len(found) - 12} more" if len(found) > 12 else ""
        raise Refused(f"{quoted(word)} could be {', '.join(creature.name for creature in found[:12])}{more}.")
    return found[0]


def find_all(word: str, creatures: Iterable[Creature]) -> list[Creature]:
    """One creature, or the living among `all`, `party`, `foes` or `orc*`."""
    if word.lower() in GROUPS:
        group = [creature for creature in creatures if creature.sheet.role in GROUPS[word.lower()]]
    elif word.endswith("*") and word[:-1]:
        group = [creature for creature in creatures if fold(creature.name).startswith(fold(word[:-1]))]
    else:
        return [find(word, creatures)]
    if not (living := [creature for creature in group if not creature.health.dead]):
        raise Refused(f"{quoted(word)} names nobody alive.")
    return living


def words_in_name(words: Sequence[str], creatures: Iterable[Creature]) -> int:
    """How many of these words begin one creature's name together, as in `orc 2` or `dire wolf`. Failing that, one."""
    names = [f"{creature.name.casefold()} " for creature in creatures]
    for end in range(min(len(words), 8), 1, -1):
        if any(name.startswith(f"{' '.join(words[:end]).casefold()} ") for name in names):
            return end
    return 1


def check_name(name: str, others: Iterable[Creature]) -> None:
    """Refuse a name that a line couldn't tell from a command, a number or another creature."""
    if name.lower() in RESERVED or not any(letter.isalpha() or not letter.isascii() for letter in name):
        raise Refused(f"A creature can't be called {quoted(name)}: a line would take it for a command or a number.")
    if any(fold(other.name) == fold(name) for other in others):
        raise Refused(f"There is already a {quoted(name)}. Choose another name.")
