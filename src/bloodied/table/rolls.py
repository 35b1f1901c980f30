"""The table's Chance: typed dice first, then a seeded generator. It also takes down the reasons."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import dropwhile, islice
from random import Random
from typing import NamedTuple

from bloodied.core.chance import Chance, Foreseen
from bloodied.core.dice import Dice, Term
from bloodied.core.errors import ImpossibleRoll, Refused
from bloodied.core.names import several
from bloodied.table.storage.entry import Reason, Roll


class Stakes(NamedTuple):
    """What is added to a die that is judged, and what it has to meet."""

    bonus: int | None = None
    against: str = ""


class RollNeeded(Exception):
    """The line wants a character's roll. Run it again with one more answer."""

    def __init__(
        self,
        who: str,
        purpose: str,
        term: Term,
        so_far: tuple[Reason, ...],
        stakes: Stakes,
        also: Iterable[Foreseen],
    ) -> None:
        super().__init__(f"{who}: {purpose}, {term}")
        self.who, self.purpose, self.dice = who, purpose, str(term)
        self.low, self.high = term.number, term.number * term.sides
        self.so_far = so_far
        self.bonus, self.against = stakes
        self.also = tuple(also)  # the d20s that will be asked for next, so they can be answered at once


class Rolls(Chance):
    def __init__(
        self,
        seed: str,
        drawn: int = 0,
        given: Iterable[int] = (),
        answers: Iterable[int | None] = (),
        ask: bool = False,
    ) -> None:
        """`given` are for any roll, in order. `answers` are for characters' rolls after those, None to roll it."""
        self.seed, self.drawn, self.given, self.answers, self.ask = seed, drawn, deque(given), deque(answers), ask
        self.clock, self.who, self.player = 0, "", False
        self.rolls: list[Roll] = []
        self.reasons: list[Reason] = []
        self._foreseen: list[Foreseen] = []
        self._stakes = Stakes()  # of the roll that is being made

    def speak_of(self, who: str, player: bool = False) -> None:
        self.who, self.player = who, player

    def at(self, clock: int) -> None:
        self.clock = clock

    def foresee(self, saves: Sequence[Foreseen]) -> None:
        self._foreseen = list(saves)

    @property
    def rolls_made(self) -> int:
        return len(self.rolls)

    def caution(self, who: str, text: str) -> None:
        unfinished = bool(self.reasons) and self.reasons[-1].text.endswith(":")
        self.reasons.insert(len(self.reasons) - unfinished, Reason(self.clock, who, text, caution=True))

    def hand_over(self, who: str) -> None:
        if self.reasons and self.reasons[-1].text.endswith(":"):
            self.reasons[-1] = self.reasons[-1]._replace(who=who)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        dice = self.drawn, self.given.copy(), self.answers.copy()
        rolls, reasons, last = len(self.rolls), len(self.reasons), self.reasons[-1:]
        try:
            yield
        except Refused:
            self.drawn, self.given, self.answers = dice
            self.rolls[rolls:], self.reasons[reasons - len(last) :] = [], last
            raise

    def _roll(self, term: Term, purpose: str, which: str = "") -> int:
        number, sides = term
        typed = None
        if self.given:
            typed = self.given.popleft()
        elif self.player and self.answers:
            typed = self.answers.popleft()
        elif self.player and self.ask:
            saves = dropwhile(lambda save: (save.who, save.purpose) != (self.who, purpose), self._foreseen)
            raise RollNeeded(self.who, purpose + which, term, tuple(self.reasons), self._stakes, islice(saves, 1, None))
        if typed is None:
            # A generator for each roll, so that the dice depend on nothing but what the file holds.
            generator = Random(f"{self.seed}:{self.drawn}")
            self.drawn += 1
            result = sum(1 + int(generator.random() * sides) for _ in range(number))
        elif number <= typed <= number * sides:
            result = typed
        else:
            raise ImpossibleRoll(f"{typed} is impossible for the {purpose}: {term} gives {number} to {number * sides}.")
        self.rolls.append(Roll(self.who, purpose, str(term), result, typed is not None))
        return result

    def total(self, dice: Dice, purpose: str) -> int:
        faces, self._stakes = [], Stakes()
        for nth, (number, sides) in enumerate(dice.terms, 1):
            which = f", roll {nth} of {len(dice.terms)}" if len(dice.terms) > 1 else ""
            faces.append(self._roll(Term(abs(number), sides), purpose, which) * (1 if number > 0 else -1))
        total = sum(faces) + dice.bonus
        if faces:
            parts = " + ".join(map(str, [*faces, dice.bonus] if dice.bonus else faces)).replace("+ -", "− ")
            self.explain("{} {}: {}", purpose, dice, parts if parts == str(total) else f"{parts} = {total}")
        return total

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        self._stakes = Stakes(bonus if bonus or sides == 20 else None, against)
        face = self._roll(Term(1, sides), purpose)
        rolled = f"{face} {'+' if bonus > 0 else '−'} {abs(bonus)} = {face + bonus}" if bonus else face
        self.explain("{}: d{} {}{}, {}", purpose, sides, rolled, against and f" against {against}", verdict(face))
        return verdict(face)

    def explain(self, template: str, *figures: object) -> None:
        """A reason that ends in a colon runs on into the next."""
        text = template.format(*figures)
        if self.reasons and (last := self.reasons[-1]).text.endswith(":") and last.who == self.who:
            joint = ", " if text.endswith(":") else ": "
            self.reasons[-1] = last._replace(text=last.text[:-1] + joint + text)
        else:
            self.reasons.append(Reason(self.clock, self.who, text))

    def itemise(self, *parts: tuple[int, str]) -> None:
        self.explain("{}", ", ".join(f"{points} {where}" for points, where in parts if points) or "no change")

    def finish(self) -> None:
        if self.given:
            left = ",".join(map(str, self.given))
            raise Refused(f"roll={left} was not used: this line took {several(len(self.rolls), 'result')}.")
