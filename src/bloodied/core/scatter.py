"""Many runs of one rule at once, for when it can go too many ways to try them all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from bloodied.core.chance import Chance, Enumerator

T = TypeVar("T")
R = TypeVar("R")
Path = tuple[int, ...]  # the way taken at each roll so far
Ways = Sequence[tuple[Any, float]]


def dealt(runs: int, chances: Mapping[T, float], dice: Random) -> dict[T, int]:
    """How many of the runs go each way. Each way gets its share, and only the rounding is left to chance."""
    reached, given, found = dice.random(), 0, {}
    for way, chance in chances.items():
        reached += runs * chance
        if some := min(runs, int(reached)) - given:
            found[way], given = some, given + some
    return found


class Scatter(Enumerator[T]):
    """Deals runs out among the ways that each roll can fall. A way is played once, and only if some run takes it."""

    def __init__(self, rule: Callable[[Chance], T], dice: Random) -> None:
        super().__init__()
        self._rule, self._dice = rule, dice
        self._rolls: dict[Path, Ways] = {}
        self._results: dict[Path, T] = {}
        self._dealt: list[tuple[Path, int]] = []
        self._at: Path = ()
        self._runs = 0
        self.rolls_met = 0  # in the last deal

    @property
    def certain(self) -> bool:
        """Whether the rule has turned out to roll nothing."""
        return () in self._results

    def deal(self, runs: int) -> dict[T, int]:
        """Each result, with how many of the runs came to it."""
        found: dict[T, int] = {}
        self._dealt, self.rolls_met = [((), runs)], 0
        while self._dealt:
            self._at, self._runs = self._dealt.pop()
            while self._at in self._rolls:
                self._go_on()
            if self._at not in self._results:
                self._depth = 0
                result = self._rule(self)
                self._results[self._at] = result
            result = self._results[self._at]
            found[result] = found.get(result, 0) + self._runs
        return found

    def _go_on(self) -> None:
        """Some of the runs go on past the next roll, and the others wait."""
        self.rolls_met += 1
        chances = {way: chance for way, (_, chance) in enumerate(self._rolls[self._at])}
        taken = dealt(self._runs, chances, self._dice)
        self._dealt += [((*self._at, way), runs) for way, runs in taken.items()]
        self._at, self._runs = self._dealt.pop()

    def _take(self, ways: Callable[..., Sequence[tuple[R, float]]], *figures: object) -> R:
        depth, self._depth = self._depth, self._depth + 1
        if depth == len(self._at):
            self._rolls[self._at] = ways(*figures)
            self._go_on()
        result: R = self._rolls[self._at[:depth]][self._at[depth]][0]
        return result

    def in_turn(self, start: R, steps: Iterable[Callable[[R, Chance], R]]) -> R:
        return Chance.in_turn(self, start, steps)
