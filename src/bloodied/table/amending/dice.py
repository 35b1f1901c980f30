"""Dice for a line that is worked again: its own where they match, and otherwise new ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bloodied.core.chance import Foreseen
from bloodied.core.dice import Term
from bloodied.table.rolls import Rolls
from bloodied.table.storage.entry import Roll
from bloodied.table.storage.rows import Version


def rolls_of(versions: Iterable[Version], names: Mapping[int, str]) -> list[Roll]:
    """The newest version's, and then any that only older ones needed, each under its roller's name in `names`."""
    kept: list[Roll] = []
    had: Counter[tuple[str, str, str]] = Counter()
    for version in reversed(list(versions)):
        met: Counter[tuple[str, str, str]] = Counter()
        for roll in _renamed(version, names):
            met[key := (roll.who, roll.purpose, roll.dice)] += 1
            if met[key] > had[key]:
                kept.append(roll)
        had |= met
    return kept


def _renamed(version: Version, names: Mapping[int, str]) -> Iterator[Roll]:
    """Orcs are renumbered, and one that is gone doesn't leave its dice to the next of that name."""
    keys = {name: key for key, name in version.names}
    for roll in version.rolls:
        if (key := keys.get(roll.who, 0)) in names:
            yield roll._replace(who=names[key])
        elif not key or roll.who not in names.values():
            yield roll


class OldRolls(Rolls):
    def __init__(
        self, source: Rolls, old: Sequence[Roll], where: str, given: Iterable[int] = (), loosely: bool = False
    ):
        """`source` has the seed and the answers. `where` names the line in a question.

        `loosely` lets a corrected line keep its dice though its weapon, energy or monster is another.
        """
        super().__init__(source.seed, source.drawn, given, source.answers, source.ask)
        self._old, self._where, self._loosely = old, where, loosely
        self._matching: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)
        for at, roll in enumerate(old):
            self._matching[roll.who, roll.purpose, roll.dice].append(at)
        self._stood_for: list[int | None] = []  # for each roll made, the old one whose place it took
        self._spent: set[int | None] = set()

    def foresee(self, saves: Sequence[Foreseen]) -> None:
        super().foresee([save for save in saves if (save.who, save.purpose, "1d20") not in self._matching])

    def _roll(self, term: Term, purpose: str, which: str = "") -> int:
        while len(self._stood_for) > len(self.rolls):  # after an attempt that was given up
            self._spent.discard(self._stood_for.pop())
        at = self._match(str(term), purpose)
        if at is None or self.given:
            super()._roll(term, purpose, f"{which}, in {self._where}")
        else:
            self.rolls.append(self._old[at]._replace(who=self.who, purpose=purpose))
        self._stood_for.append(at)
        self._spent.add(at)
        return self.rolls[-1].result

    def _match(self, dice: str, purpose: str) -> int | None:
        candidates = self._matching.get((self.who, purpose, dice), [])
        if self._loosely and not candidates:
            candidates = [
                at
                for at, roll in enumerate(self._old)
                if (roll.dice, roll.purpose.split()[-1:]) == (dice, purpose.split()[-1:])
                if roll.who == self.who or not self.player
            ]
        return next((at for at in candidates if at not in self._spent), None)

    def new_rolls(self) -> list[Roll]:
        pairs = zip(self.rolls, self._stood_for, strict=False)
        return [roll for roll, at in pairs if at is None or roll.result != self._old[at].result]
