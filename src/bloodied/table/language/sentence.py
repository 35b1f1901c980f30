"""A line on its way to an action, and finding the creatures that it names."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from bloodied.combat.actions.action import Action, Target
from bloodied.combat.contract.game import Game
from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.table.language.names import find_all, matches, words_in_name
from bloodied.table.language.words import Word, joined
from bloodied.table.roll_call import GROUPS, RESERVED
from bloodied.table.state import Creature, State
from bloodied.table.storage.entry import Entry, Reason

_AMOUNT = re.compile(r"[+-]|[0-9]|d[0-9%]+($|[+-])")


class Answer(NamedTuple):
    """To a line that only asks. It isn't logged."""

    lines: Iterable[tuple[str, str]]  # whom each is about, and its text. Slow ones are worked out as they are read

    def entry(self, line: str, clock: int) -> Entry:
        return Entry(0, line, clock, tuple(Reason(clock, *each) for each in self.lines))


class Sentence(NamedTuple):
    state: State
    words: list[Word]  # after the command or the verb
    targets: tuple[Target, ...] = ()
    folder: Path | None = None  # where files are looked for; None forbids them
    has_rolls: bool = False
    was: Action | None = None  # what a form did, where this line corrects that

    @property
    def everyone(self) -> list[Creature]:
        return list(self.state.creatures.values())

    @property
    def game(self) -> Game:
        return self.state.rules.game

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(target.id for target in self.targets)

    @property
    def subjects(self) -> list[Creature]:
        return [self.state.creatures[key] for key in self.ids]

    def named(self, text: str) -> tuple[int, ...]:
        """The ids in a list such as `Mira,orc*`."""
        whole = [text] if "," not in text or matches(text, self.everyone) else text.split(",")
        return tuple(each.id for name in whole for each in find_all(name.strip(), self.everyone))


def is_amount(word: Word) -> bool:
    return bool(_AMOUNT.match(word.plain.translate(MINUS_SIGNS)))


def take_targets(
    everyone: list[Creature], words: list[Word], verbs: Collection[str] = (), flags: Collection[str] = ()
) -> tuple[tuple[Target, ...], list[Word]]:
    """The creatures named at the front of `words`, up to a verb or an amount. `flags` follow an amount."""

    def is_name(text: str) -> bool:
        return text.lower() in GROUPS or text.endswith("*") or bool(matches(text.removesuffix("/"), everyone))

    def goes_on(rest: list[Word]) -> bool:
        """Whether these words can follow a name. It tells `orc 2 7` from `orc 2`, and Dragon 6 from a d6."""
        if not rest:
            return not verbs
        if rest[0].key or rest[0].plain in flags:
            return False
        return rest[0].plain in verbs or is_amount(rest[0]) or is_name(rest[0].text)

    targets: dict[int, Target] = {}
    while words:
        length = words_in_name([str(word).removesuffix("/") for word in words], everyone)
        length = length if not is_amount(words[length - 1]) or goes_on(words[length:]) else 1
        first = words[0]
        a_dragon = first.plain.startswith("d") and is_name(first.text) and goes_on(words[1:])
        if targets and ((first.plain in verbs and length == 1) or (is_amount(first) and not a_dragon)):
            break
        if targets and length == 1 and first.plain in flags:
            raise Refused(f"The amount comes first, as in: br 7 {first}. For a creature, type more of its name.")
        name, words = joined(words[:length]), words[length:]
        if not is_name(name):
            raise _unknown(name, everyone, RESERVED if verbs and not targets else verbs)
        for creature in find_all(name.removesuffix("/"), everyone):
            if creature.id in targets and not name.endswith("/"):
                raise Refused(f"{creature.name} is named twice, the second time as {quoted(name)}.")
            targets[creature.id] = Target(creature.id, name.endswith("/"))
    return tuple(targets.values()), words


def _unknown(name: str, everyone: list[Creature], commands: Collection[str]) -> Refused:
    known = [*sorted(commands), *(creature.name.lower() for creature in everyone)]
    return unknown("command or creature" if commands else "creature", name, known)
