"""A system: its name, its options, and how it builds a creature."""

from abc import abstractmethod
from typing import Any, ClassVar, Generic, Self, get_args

from bloodied.combat.contract.build import Build
from bloodied.combat.contract.game import Game, Initiative
from bloodied.combat.contract.options import Model, Options
from bloodied.combat.contract.referee import Referee
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.games import GAMES, PATHFINDER
from bloodied.systems.parts.assembly import plain_monster

ACTIONS = {"treat": "Treat Deadly Wounds", "stabilize": "First aid", "bind": "Bind wounds", "wind": "Second wind"}


class System(Referee, Generic[Model]):
    """Whatever a system leaves alone works as in its `game`."""

    game: Game = PATHFINDER  # the class has its home, and an instance the one that it is played in
    also_in: ClassVar[tuple[str, ...]] = ("dnd35", "pathfinder", "dnd5e")
    why_not_elsewhere: ClassVar[str] = "its figures are set for other games' saves, checks and hit points"
    name: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str] = ""
    rulings: ClassVar[tuple[str, ...]] = ()
    hits_can_heal: ClassVar[bool] = False  # on purpose, so that the conformance checks allow it
    model: ClassVar[type[Options]] = Options
    builds: ClassVar[type[Build[Any]]]  # made from a sheet and the options

    def __init__(self, options: Model) -> None:
        self.options = options

    @property
    def home(self) -> Game:
        return type(self).game

    @property
    def games(self) -> list[str]:
        """Those that it can be played in, with its home first."""
        return list(dict.fromkeys([self.home.name, *(name for name in GAMES if name in self.also_in)]))

    def played_in(self, game: Game) -> Self:
        if game.name not in self.games:
            raise Refused(
                f"{self.name} can't be played in the game {game.name}: {self.why_not_elsewhere}."
                f" It runs in {', '.join(self.games)}."
            )
        played = type(self)(self.options)
        played.game = self.adapted(self.home if game.name == self.home.name else GAMES[game.name])
        return played

    def adapted(self, game: Game) -> Game:
        """The game, with any of its points on which this system has the last word."""
        return game

    @property
    def initiative(self) -> str:
        if self.ticks_a_round:
            return "individual"
        return self.options.initiative if self.options.initiative in get_args(Initiative) else self.game.initiative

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
        offered = {verb: label for verb, label in ACTIONS.items() if verb in own} | {"con-damage": "Con damage"}
        return {verb: label for verb, label in offered.items() if verb not in self.game.lacks}
