"""Rules never roll dice. They ask a Chance, and tell it their reasons."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from bloodied.core.dice import Dice, distribution
from bloodied.core.errors import Refused

T = TypeVar("T")
MAX_OUTCOMES = 200_000


class Chance(ABC):
    @abstractmethod
    def total(self, dice: Dice, purpose: str) -> int:
        """The total of `dice`, bonus included."""

    @abstractmethod
    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        """Roll one die and return the verdict on its face. `bonus` and `against` are only for the explanation."""

    def check(self, bonus: int, dc: int, purpose: str, *, one_fails: bool = True, twenty_succeeds: bool = True) -> bool:
        """A d20 + bonus against a DC."""

        def verdict(face: int) -> str:
            if face == 1 and one_fails:
                return "failure"
            return "success" if face + bonus >= dc or (face == 20 and twenty_succeeds) else "failure"

        return self.judge(20, verdict, purpose, bonus, f"DC {dc}") == "success"

    def percent(self, chance: int, purpose: str) -> bool:
        """Whether a d100 comes up `chance` or less."""
        return self.judge(100, lambda face: "yes" if face <= chance else "no", purpose, 0, f"{chance}%") == "yes"

    def explain(self, template: str, *figures: object) -> None:  # noqa: B027
        """Give a reason. It is put into words only if someone will read it."""

    def itemise(self, *parts: tuple[int, str]) -> None:  # noqa: B027
        """Say where points went, as in "5 temporary, 13 VP". Zeros are left out."""


class Enumerator(Chance, Generic[T]):
    """Replays a rule once for each way its dice can fall."""

    def __init__(self) -> None:
        self._path: list[int] = []  # the branch taken at each roll
        self._widths: list[int] = []
        self._depth = 0
        self._chance = 1.0

    def outcomes(self, rule: Callable[[Chance], T]) -> dict[T, float]:
        """Each result with its chance, in an order that depends only on the rule."""
        found: dict[T, float] = {}
        self._path, self._widths = [], []
        path, widths = self._path, self._widths
        for _ in range(MAX_OUTCOMES):
            self._depth, self._chance = 0, 1.0
            result = rule(self)
            found[result] = found.get(result, 0.0) + self._chance
            while path and path[-1] + 1 == widths[-1]:
                path.pop()
                widths.pop()
            if not path:
                return found
            path[-1] += 1
        raise Refused(f"One step of these rules can go more than {MAX_OUTCOMES:,} ways, the limit for exact odds.")

    def _branch(self, width: int) -> int:
        if self._depth == len(self._path):
            self._path.append(0)
            self._widths.append(width)
        self._depth += 1
        return self._path[self._depth - 1]

    def total(self, dice: Dice, purpose: str) -> int:
        totals = distribution(dice)
        total, chance = totals[self._branch(len(totals))]
        self._chance *= chance
        return total

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        verdicts = [verdict(face) for face in range(1, sides + 1)]
        different = list(dict.fromkeys(verdicts))
        taken = different[self._branch(len(different))]
        self._chance *= verdicts.count(taken) / sides
        return taken


def outcomes(rule: Callable[[Chance], T]) -> dict[T, float]:
    return Enumerator[T]().outcomes(rule)
