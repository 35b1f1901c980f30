"""The table's Chance: typed dice first, then a seeded generator. It also takes down the reasons."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random

from bloodied.core.chance import Chance
from bloodied.core.dice import Dice, Term
from bloodied.core.errors import Refused
from bloodied.table.storage.entry import Reason, Roll

Area = dict[tuple[str, Term, int], int]


class RollNeeded(Exception):
    """The line wants a character's roll. Run it again with one more answer."""

    def __init__(self, who: str, purpose: str, term: Term, so_far: tuple[Reason, ...]) -> None:
        super().__init__(f"{who}: {purpose}, {term}")
        self.who, self.purpose, self.dice = who, purpose, str(term)
        self.low, self.high = term.number, term.number * term.sides
        self.so_far = so_far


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
        self.clock, self.who, self.character = 0, "", False
        self.rolls: list[Roll] = []
        self.reasons: list[Reason] = []
        self._area: Area | None = None
        self._used: Counter[tuple[str, Term]] = Counter()

    def speak_of(self, who: str, character: bool = False) -> None:
        """Whose rolls and reasons come next."""
        self.who, self.character = who, character

    def hand_over(self, who: str) -> None:
        """An unfinished reason, such as "21 − 3 DR = 18:", belongs to the one who takes the damage."""
        if self.reasons and self.reasons[-1].text.endswith(":"):
            self.reasons[-1] = self.reasons[-1]._replace(who=who)

    @contextmanager
    def sharing(self, area: Area) -> Iterator[None]:
        """Within this, take the results that are already in `area`, so that every target takes the same roll."""
        self._area, self._used = area, Counter()
        yield
        self._area = None

    def _roll(self, term: Term, purpose: str) -> int:
        if self._area is None:
            return self._fresh_roll(term, purpose)
        self._used[purpose, term] += 1
        if (key := (purpose, term, self._used[purpose, term])) not in self._area:
            self._area[key] = self._fresh_roll(term, purpose)
        return self._area[key]

    def _fresh_roll(self, term: Term, purpose: str) -> int:
        number, sides = term
        typed = None
        if self.given:
            typed = self.given.popleft()
        elif self.character and self.answers:
            typed = self.answers.popleft()
        elif self.character and self.ask:
            raise RollNeeded(self.who, purpose, term, tuple(self.reasons))
        if typed is None:
            # A generator for each roll, so that the dice depend on nothing but what the file holds.
            generator = Random(f"{self.seed}:{self.drawn}")
            self.drawn += 1
            result = sum(1 + int(generator.random() * sides) for _ in range(number))
        elif number <= typed <= number * sides:
            result = typed
        else:
            raise Refused(f"{typed} is impossible for the {purpose}: {term} gives {number} to {number * sides}.")
        self.rolls.append(Roll(self.who, purpose, str(term), result, typed is not None))
        return result

    def total(self, dice: Dice, purpose: str) -> int:
        faces = [
            self._roll(Term(abs(number), sides), purpose) * (1 if number > 0 else -1) for number, sides in dice.terms
        ]
        total = sum(faces) + dice.bonus
        if faces:
            parts = " + ".join(map(str, faces + [dice.bonus] * bool(dice.bonus))).replace("+ -", "− ")
            self.explain("{} {}: {}", purpose, dice, parts if parts == str(total) else f"{parts} = {total}")
        return total

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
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
            raise Refused(f"roll={left} was not used: this line took {len(self.rolls)} result(s).")
