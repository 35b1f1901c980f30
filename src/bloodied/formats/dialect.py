"""The game whose words are being read: `fireball` and `blessed` mean that game's, however deep in a sheet they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bloodied.combat.contract.game import Game
from bloodied.games import PATHFINDER, game_named

_GAME: ContextVar[Game | None] = ContextVar("game", default=None)


@contextmanager
def reading_in(game: Game | str | None) -> Iterator[None]:
    """With no game, whichever was being read stays."""
    token = _GAME.set(game_named(game) if game else _GAME.get())
    try:
        yield
    finally:
        _GAME.reset(token)


def game_in_use() -> Game:
    return _GAME.get() or PATHFINDER


def game_asked_for() -> str:
    """Its name, or nothing if the reader was given no game."""
    return game.name if (game := _GAME.get()) else ""
