"""Finding creatures from the few letters that a hurried game master types."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.names import fold
from bloodied.table.roll_call import GROUPS
from bloodied.table.state import Creature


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
        group = [creature for creature in creatures if creature.sheet.side in GROUPS[word.lower()]]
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


def with_names(line: str, creatures: Mapping[int, Creature]) -> str:
    """The line with each `@3` spelt as that creature's name, which is how the log should read."""

    def name(found: re.Match[str]) -> str:
        if not found[1] or int(found[1]) not in creatures:
            return found[0]
        text = creatures[int(found[1])].name
        return f'"{text}"' if re.search(r"[\s#=,/*]", text) else text

    return re.sub(r'"[^"]*"|#.*|(?<![^\s=,])@([0-9]{1,9})\b', name, line)
