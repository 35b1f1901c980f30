"""A block's attacks and abilities, while they are read again for its holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bloodied.core.abilities import Ability
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.descriptions.clauses import HELD, STRUCK
from bloodied.formats.abilities.descriptions.sentences import attacks_named
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.holding.harming import parts_of
from bloodied.formats.abilities.special.holding.insides import takes_inside
from bloodied.formats.abilities.special.holding.occasions import GRIP

_SUFFIXES = {STRUCK: "reprisal", GRIP: "grip", HELD: "grip"}


Saved = tuple[tuple[Attack, ...], list[Ability], list[str]]


@dataclass
class Holdings:
    attacks: tuple[Attack, ...]
    abilities: list[Ability]
    guesses: list[str] = field(default_factory=list)

    def named(self, name: str) -> Ability | None:
        return next((each for each in self.abilities if each.name == name), None)

    def inside(self) -> Ability | None:
        return next(filter(takes_inside, self.abilities), None)

    def grabs(self) -> bool:
        return any("grab" in each.riders for each in self.attacks)

    def riders(self) -> set[str]:
        return {each.name for each in self.abilities if each.trigger == "hit"}

    def is_idle(self, ability: Ability) -> bool:
        """Whether it was taken for a rider, and nothing brings it."""
        brought = (*(each.riders for each in self.attacks), *(each.riders for each in self.abilities))
        return ability.trigger == "hit" and not any(ability.name in each for each in brought)

    def put(self, old: Ability, new: Ability) -> None:
        self.abilities[self.abilities.index(old)] = new

    def ride(self, rider: str, words: str) -> bool:
        """Add a rider to the attacks that these words name. It comes before any that would change its victim."""
        meant = attacks_named(words.replace("bitten", "bite"), self.attacks)
        self.attacks = tuple(
            each._replace(riders=(rider, *each.riders)) if each in meant and rider not in each.riders else each
            for each in self.attacks
        )
        return bool(meant) or any(rider in each.riders for each in self.attacks)

    def as_it_is(self) -> Saved:
        return self.attacks, [*self.abilities], [*self.guesses]

    def rename(self, old: str, new: str) -> None:
        def renamed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(new if each == old else each for each in names))

        self.attacks = tuple(each._replace(riders=renamed(each.riders)) for each in self.attacks)
        self.guesses = [each.replace(f"{old} (", f"{new} (") for each in self.guesses]
        for each in [each for each in self.abilities if old in each.riders]:
            played, left = parts_of(each)
            self.put(each, written(each.name, [played.replace(f"brings {old}", f"brings {new}")], left))

    def add(self, power: PrintedPower, when: str, phrases: Sequence[str], left: Sequence[str] = ()) -> Ability | None:
        suffix = next((suffix for words, suffix in _SUFFIXES.items() if when.startswith(words)), "hit")
        names = (f"{power.name} {suffix}", f"{power.name} second {suffix}", f"{power.name} third {suffix}")
        name = next((each for each in names if not self.named(each)), "")
        ability = written(name, [when, *phrases], left) if name else None
        if not ability or not ability.trigger:
            return None
        self.abilities.append(ability)
        return ability

    def go_back(self, saved: Saved) -> None:
        self.attacks, self.abilities, self.guesses = saved
