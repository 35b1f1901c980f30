"""A system: its name, its options, and how it builds a creature."""

from abc import abstractmethod
from typing import Any, ClassVar, Generic

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.options import Model, Options
from bloodied.combat.contract.referee import Referee
from bloodied.core.sheet import Sheet
from bloodied.games import PATHFINDER
from bloodied.systems.parts.assembly import plain_monster

ACTIONS = {"treat": "Treat Deadly Wounds", "stabilize": "First aid", "bind": "Bind wounds", "wind": "Second wind"}


class System(Referee, Generic[Model]):
    """Whatever a system leaves alone works as in its `game`."""

    game: Game = PATHFINDER
    name: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str] = ""
    rulings: ClassVar[tuple[str, ...]] = ()
    hits_can_heal: ClassVar[bool] = False  # on purpose, so that the conformance checks allow it
    model: ClassVar[type[Options]] = Options
    builds: ClassVar[type[Build[Any]]]  # made from a sheet and the options

    def __init__(self, options: Model) -> None:
        self.options = options

    def build(self, sheet: Sheet) -> Build[Any]:
        build = plain_monster(sheet, self.game) if sheet.plain else self.convert(sheet)
        build.game = self.game
        return build

    @abstractmethod
    def convert(self, sheet: Sheet) -> Build[Any]:
        """Build a creature that has hit dice."""

    def actions(self) -> dict[str, str]:
        """The optional table commands that these rules have, with their labels."""
        own = {name for kind in self.builds.__mro__ if kind is not Build for name in vars(kind)}
        return {verb: label for verb, label in ACTIONS.items() if verb in own} | {"con-damage": "Con damage"}
