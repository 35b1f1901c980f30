"""Lines across the outer pool, each with a penalty. Only the worst one that a creature has crossed counts."""

from collections.abc import Iterable, Iterator

from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.systems.parts.health import Health
from bloodied.systems.parts.part import Part


class Lined(Part):
    """A part that draws lines across the outer pool, or across the next if this creature has no points in that."""

    def setup(self) -> None:
        self.lined = next(layer for layer in self.layers if layer.max)

    def standing(self, health: Health) -> int:
        lost: int = getattr(health, self.lined.field)
        return self.lined.max - lost


class Steps(Lined):
    def steps(self) -> Iterable[tuple[str, int, Stance | None]]:
        """Each condition's name, the percentage at which it begins, and its effect, highest line first."""
        raise NotImplementedError

    def setup(self) -> None:
        self.worst_first: list[tuple[int, Condition]] = []
        for name, percent, effect in self.steps():
            line = self.lined.max * percent // 100
            self.worst_first.insert(0, (line, Condition(name, f"at or below {line} {self.lined.label}", effect)))
        self.working.append(", ".join(f"{step.name} at {line}" for line, step in reversed(self.worst_first)))

    def gives(self, health: Health) -> Iterator[Condition]:
        points = self.standing(health)
        for line, condition in self.worst_first:
            if points <= line:
                yield condition
                return
