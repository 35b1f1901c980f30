"""Rules never roll dice. They ask a Chance, and tell it their reasons."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from bloodied.core.dice import Dice, Term, distribution
from bloodied.core.errors import Refused

T = TypeVar("T")
R = TypeVar("R")
MAX_OUTCOMES = 200_000


class Foreseen(NamedTuple):
    """A d20 that a player is about to be asked for."""

    who: str
    purpose: str
    bonus: int
    against: str
    creature: int = 0  # its id


class Swayed(NamedTuple):
    """A d20 with advantage, disadvantage or bonus dice."""

    keeps: int = 0  # of two d20s: 1 for the higher, and -1 for the lower
    dice: tuple[tuple[int, str], ...] = ()  # the sides of each, negative to take it off, with its reason

    @property
    def name(self) -> str:
        return "advantage" if self.keeps > 0 else "disadvantage"


@lru_cache(maxsize=1024)
def _verdict(needed: int, one_fails: bool, twenty_succeeds: bool) -> Callable[[int], str]:
    def verdict(face: int) -> str:
        if face == 1 and one_fails:
            return "failure"
        return "success" if face >= needed or (face == 20 and twenty_succeeds) else "failure"

    return verdict


class Chance(ABC):
    is_heard = True  # otherwise a reason that is costly to give needn't be

    @abstractmethod
    def total(self, dice: Dice, purpose: str) -> int:
        """The total of `dice`, bonus included."""

    @abstractmethod
    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        """Roll one die and return the verdict on its face. `bonus` and `against` are only for the explanation."""

    def check(self, bonus: int, dc: int, purpose: str, *, one_fails: bool = True, twenty_succeeds: bool = True) -> bool:
        """A d20 + bonus against a DC."""
        return self.judge(20, _verdict(dc - bonus, one_fails, twenty_succeeds), purpose, bonus, f"DC {dc}") == "success"

    def face(self, sides: int, purpose: str, bonus: int = 0, against: str = "") -> int:
        """One die of a roll that the caller explains."""
        return self.total(Dice((Term(1, sides),)), purpose)

    def swayed(self, roll: Swayed, verdict: Callable[[int, int], str], purpose: str, bonus: int, against: str) -> str:
        """The d20s first, and then each bonus die. The verdict is on the face that is kept, and on what those add."""
        faces = [self.face(20, purpose, bonus, against)]
        if roll.keeps:
            faces.append(self.face(20, f"{purpose}, second d20 for {roll.name}", bonus, against))
        face = max(faces) if roll.keeps > 0 else min(faces)
        more = [(self.face(abs(die), f"{purpose}, die for {why}") * (die // abs(die)), why) for die, why in roll.dice]
        extra = sum(points for points, _ in more)
        kept = f"{faces[0]} and {faces[1]} with {roll.name}, so {face}" if roll.keeps else face
        parts = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}".rstrip() for n, why in [(bonus, ""), *more] if n)
        total, result = parts and f" = {face + bonus + extra}", verdict(face, extra)
        self.explain("{}: d20 {}{}{}{}, {}", purpose, kept, parts, total, against and f" against {against}", result)
        return result

    def percent(self, chance: int, purpose: str) -> bool:
        """Whether a d100 comes up `chance` or less."""
        return self.judge(100, lambda face: "yes" if face <= chance else "no", purpose, 0, f"{chance}%") == "yes"

    def choose(self, question: str, choices: tuple[str, ...], usual: str) -> str:
        """A player's decision. Where there is nobody to ask, it is the `usual` one."""
        return usual

    def in_turn(self, start: T, steps: Iterable[Callable[[T, "Chance"], T]]) -> T:
        """Each step on what the last one gave. Exact odds merge the paths that meet, so n saves don't cost 2ⁿ."""
        for step in steps:
            start = step(start, self)
        return start

    def as_one(self, figures: Hashable, rolls: Callable[["Chance"], T]) -> T:
        """Rolls that hang on nothing but these figures. Exact odds work them out once, and take them as one."""
        return rolls(self)

    def explain(self, template: str, *figures: object) -> None:  # noqa: B027
        """Give a reason. It is put into words only if someone will read it."""

    def itemise(self, *parts: tuple[int, str]) -> None:  # noqa: B027
        """Say where points went, as in "5 temporary, 13 VP". Zeros are left out."""

    def speak_of(self, who: str, player: bool = False, creature: int = 0) -> None:  # noqa: B027
        """Whose rolls and reasons come next, whether a player holds those dice, and if so that creature's id."""

    def hand_over(self, who: str) -> None:  # noqa: B027
        """An unfinished reason, such as "21 − 3 DR = 18:", belongs to the one who takes the damage."""

    def foresee(self, saves: Sequence[Foreseen]) -> None:  # noqa: B027
        """These players' saves come next, so that they can all be asked for at once."""

    def at(self, clock: int) -> None:  # noqa: B027
        """The time of the reasons that come next."""

    def say(self, who: str, template: str, *figures: object) -> None:
        self.speak_of(who)
        self.explain(template, *figures)

    def caution(self, who: str, text: str) -> None:  # noqa: B027
        """Say what was not applied, without cutting into an unfinished reason."""

    @property
    def rolls_made(self) -> int:
        return 0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If what is within is refused, its rolls and reasons are taken back."""
        yield


class Rolled(Exception):
    pass


class NoDice(Chance):
    """For a rule that should need none. If it asks for one, that raises Rolled."""

    is_heard = False

    def total(self, dice: Dice, purpose: str) -> int:
        if dice.terms:
            raise Rolled
        return dice.bonus

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        raise Rolled


NO_DICE = NoDice()


class Relay(Chance):
    """Passes everything on to another Chance, for a subclass to step in where it needs to."""

    def __init__(self, inner: Chance) -> None:
        self.inner = inner

    def total(self, dice: Dice, purpose: str) -> int:
        return self.inner.total(dice, purpose)

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        return self.inner.judge(sides, verdict, purpose, bonus, against)

    def swayed(self, roll: Swayed, verdict: Callable[[int, int], str], purpose: str, bonus: int, against: str) -> str:
        return self.inner.swayed(roll, verdict, purpose, bonus, against)

    def choose(self, question: str, choices: tuple[str, ...], usual: str) -> str:
        return self.inner.choose(question, choices, usual)

    def explain(self, template: str, *figures: object) -> None:
        self.inner.explain(template, *figures)

    def itemise(self, *parts: tuple[int, str]) -> None:
        self.inner.itemise(*parts)

    def speak_of(self, who: str, player: bool = False, creature: int = 0) -> None:
        self.inner.speak_of(who, player, creature)

    def hand_over(self, who: str) -> None:
        self.inner.hand_over(who)

    def caution(self, who: str, text: str) -> None:
        self.inner.caution(who, text)


class Reworded(Relay):
    """Says what a die must reach in other words than the rule that rolls it does."""

    def __init__(self, inner: Chance, against: str) -> None:
        self.inner, self.against = inner, against

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        return self.inner.judge(sides, verdict, purpose, bonus, self.against)


class SharedDice(Relay):
    """Every target of one blow takes the same roll. Make one for each target, on the same `rolled`."""

    def __init__(self, inner: Chance, rolled: dict[tuple[Term, int], int]) -> None:
        super().__init__(inner)
        self.rolled, self.used = rolled, Counter[Term]()

    def total(self, dice: Dice, purpose: str) -> int:
        keys = []
        for term in dice.terms:
            self.used[term] += 1
            keys.append((term, self.used[term]))
        if len(keys) == 1 and keys[0] not in self.rolled:  # so that the log shows its bonus too
            self.rolled[keys[0]] = self.inner.total(dice, purpose) - dice.bonus
        for term, nth in keys:
            if (term, nth) not in self.rolled:
                self.rolled[term, nth] = self.inner.total(Dice((term,)), purpose)
        return sum(self.rolled[key] for key in keys) + dice.bonus


class Enumerator(Chance, Generic[T]):
    """Replays a rule once for each way its dice can fall."""

    is_heard = False

    def __init__(self) -> None:
        self._forks: list[Sequence[tuple[Any, float]]] = []  # how each roll so far can come out
        self._path: list[int] = []  # the way taken at each
        self._depth = 0
        self._chance = 1.0

    def outcomes(self, rule: Callable[[Chance], T]) -> dict[T, float]:
        """Each result with its chance, in an order that depends only on the rule."""
        self._forks, self._path, self._depth, self._chance = [], [], 0, 1.0
        found = {rule(self): self._chance}
        forks, path, tries = self._forks, self._path, 1
        while path:
            if path[-1] + 1 == len(forks[-1]):
                path.pop()
                forks.pop()
                continue
            if (tries := tries + 1) > MAX_OUTCOMES:
                raise Refused(f"One step of these rules can go over {MAX_OUTCOMES:,} ways, the limit for exact odds.")
            path[-1] += 1
            self._depth, self._chance = 0, 1.0
            result = rule(self)
            found[result] = found.get(result, 0.0) + self._chance
        return found

    @property
    def rolls_made(self) -> int:
        return self._depth

    def _take(self, ways: Callable[..., Sequence[tuple[R, float]]], *figures: object) -> R:
        depth = self._depth
        if depth == len(self._path):
            self._forks.append(ways(*figures))
            self._path.append(0)
        result: R
        result, chance = self._forks[depth][self._path[depth]]
        self._depth, self._chance = depth + 1, self._chance * chance
        return result

    def total(self, dice: Dice, purpose: str) -> int:
        return self._take(distribution, dice)

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        return self._take(_ways, sides, verdict)

    def check(self, bonus: int, dc: int, purpose: str, *, one_fails: bool = True, twenty_succeeds: bool = True) -> bool:
        return self._take(_ways_to_check, dc - bonus, one_fails, twenty_succeeds)

    def swayed(self, roll: Swayed, verdict: Callable[[int, int], str], purpose: str, bonus: int, against: str) -> str:
        return self._take(_swayed_ways, roll, verdict)

    def in_turn(self, start: R, steps: Iterable[Callable[[R, Chance], R]]) -> R:
        return self._take(partial(_ways_in_turn, start, steps))

    def as_one(self, figures: Hashable, rolls: Callable[[Chance], R]) -> R:
        if not (known := _ways_by(figures)):
            known[:] = outcomes(rolls).items()
        result: R = self._take(known.copy)
        return result


@lru_cache(maxsize=4096)
def _ways_by(figures: Hashable) -> list[tuple[Any, float]]:
    """A place to keep them, which starts empty."""
    return []


def _ways_in_turn(start: T, steps: Iterable[Callable[[T, Chance], T]]) -> list[tuple[T, float]]:
    ways = {start: 1.0}
    for step in steps:
        later: dict[T, float] = {}
        for state, reached in ways.items():
            for after, chance in outcomes(partial(step, state)).items():
                later[after] = later.get(after, 0.0) + reached * chance
        ways = later
    return list(ways.items())


def _swayed_ways(roll: Swayed, verdict: Callable[[int, int], str]) -> list[tuple[str, float]]:
    extras = distribution(Dice(tuple(Term(die // abs(die), abs(die)) for die, _ in roll.dice)))
    ways: dict[str, float] = {}
    for face in range(1, 21):
        kept = (20 + roll.keeps * (2 * face - 21)) / 400
        for extra, chance in extras:
            result = verdict(face, extra)
            ways[result] = ways.get(result, 0.0) + kept * chance
    return list(ways.items())


def _ways(sides: int, verdict: Callable[[int], str]) -> list[tuple[str, float]]:
    verdicts = list(map(verdict, range(1, sides + 1)))
    return [(each, verdicts.count(each) / sides) for each in dict.fromkeys(verdicts)]


@lru_cache(maxsize=1024)
def _ways_to_check(needed: int, one_fails: bool, twenty_succeeds: bool) -> list[tuple[bool, float]]:
    return [(said == "success", part) for said, part in _ways(20, _verdict(needed, one_fails, twenty_succeeds))]


def outcomes(rule: Callable[[Chance], T]) -> dict[T, float]:
    enumerator: Enumerator[T] = Enumerator()
    return enumerator.outcomes(rule)


def results(rule: Callable[[Chance], T]) -> dict[T, float]:
    """As `outcomes`, but sooner for a rule that seldom rolls."""
    try:
        return {rule(NO_DICE): 1.0}
    except Rolled:
        return outcomes(rule)
