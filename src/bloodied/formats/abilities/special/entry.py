"""What a reader of one kind of special ability is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.sentences import Owner


class PrintedPower(NamedTuple):
    """One special ability, as its block has it. All of its words are plain, and in lower case."""

    name: str
    brackets: str  # what follows its name where it is listed
    prose: str  # its description, if it has one
    likely: str  # the trigger that its place in the block implies: "on a hit", "aura", "an action" or none
    owner: Owner
    level: int  # the creature's hit dice
    size: str
    dcs: dict[str, int]  # the rules' own, by the score that each is based on


class ReadPower(NamedTuple):
    abilities: Sequence[Ability] = ()  # one that comes on a hit is added to the attacks that its description names
    special: Sequence[str] = ()
    assumed: Sequence[str] = ()


# None for an ability that is not of its kind
PowerReader = Callable[[PrintedPower], ReadPower | None]
