"""What a creature does once it has seen the dice: a guard against a hit, or a legendary resistance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from bloodied.combat.actions.action import Action, resolve
from bloodied.combat.actions.harm import Strike
from bloodied.combat.contract.blows import FIGMENT, Swing
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.saves import MAY_RESIST, resistances_left
from bloodied.combat.scene import Board, Scene
from bloodied.core.abilities import Ability
from bloodied.core.chance import Chance, Relay, Swayed
from bloodied.core.dice import Dice
from bloodied.lab.scenario import castings
from bloodied.lab.tactics.choices import is_able


class OneSwing(Strike, frozen=True):
    """Each is an action of its own, so that its target can answer it."""

    swing: Swing | None = None

    def swings(self, attacker: Creature, now: Moment, *, surprise: bool) -> list[Swing]:
        return [self.swing] if self.swing else []


class Taped(Relay):
    """Once it is rewound, each roll falls as it did before."""

    def __init__(self, inner: Chance) -> None:
        super().__init__(inner)
        self.tape: dict[tuple[Dice, str], list[int]] = defaultdict(list)
        self.rewind()

    def rewind(self, *, quiet: bool = False) -> "Taped":
        self.played, self.quiet = Counter[tuple[Dice, str]](), quiet
        self.failed: list[str] = []  # those who could have used a legendary resistance
        return self

    def total(self, dice: Dice, purpose: str) -> int:
        rolls = self.tape[dice, purpose]
        if self.played[dice, purpose] == len(rolls):
            rolls.append(self.inner.total(dice, purpose))
        self.played[dice, purpose] += 1
        return rolls[self.played[dice, purpose] - 1]

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        result = verdict(face := self.face(sides, purpose))
        self.explain("{}: {}{:+}{}, {}", purpose, face, bonus, against and f" against {against}", result)
        return result

    def swayed(self, roll: Swayed, verdict: Callable[[int, int], str], purpose: str, bonus: int, against: str) -> str:
        return Chance.swayed(self, roll, verdict, purpose, bonus, against)

    def explain(self, template: str, *figures: object) -> None:
        if not self.quiet:
            self.inner.explain(template, *figures)

    def caution(self, who: str, text: str) -> None:
        if text.startswith(MAY_RESIST):
            self.failed.append(who)
        elif not self.quiet:
            self.inner.caution(who, text)


@contextmanager
def rolling(scene: Scene[Board], chance: Chance) -> Iterator[None]:
    before, scene.chance = scene.chance, chance
    try:
        yield
    finally:
        scene.chance = before


def turns_aside(guard: Ability, swing: Swing, attacker: Creature, target: Creature, dice: Taped, now: Moment) -> bool:
    """Whether the roll hits, and wouldn't once the guard was up."""

    def hits(it: Creature) -> bool:
        dice.speak_of(attacker.name)
        return now.system.swing(swing, attacker.fighter, it.fighter, dice.rewind(quiet=True)) not in (None, FIGMENT)

    return hits(target) and not hits(castings.guarded(target, guard, now))


class Resisted(Action, frozen=True):
    """It is tried on a copy of the table, and then played with the same dice, as the table's `resists` does."""

    action: Action
    legends: tuple[int, ...]

    def happen(self, scene: Scene[Board]) -> None:
        dice, trial = Taped(scene.chance), copy(scene.state)
        trial.creatures = dict(trial.creatures)
        resolve(self.action, Scene(trial, dice.rewind(quiet=True)))
        failed = tuple(key for key in self.legends if scene[key].name in dice.failed)
        with rolling(scene, dice.rewind()):
            resolve(replace(self.action, resisting=failed), scene)


def resisted(scene: Scene[Board], action: Action, targets: Sequence[Creature], abilities: Sequence[Ability]) -> Action:
    """With a legendary resistance for each who then fails a save that is worth one."""
    able = (each for each in targets if resistances_left(each) and is_able(each))
    legends = tuple(it.id for it in able if any(castings.is_resisted(each, it.sheet, scene.now) for each in abilities))
    return Resisted(action, legends) if legends else action
