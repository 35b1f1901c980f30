"""Asking a newcomer at the prompt for a game, and then for a system."""

from collections.abc import Callable, Mapping

import typer
from rich.table import Table

from bloodied.cli.output import console
from bloodied.core.errors import Refused
from bloodied.games import GAMES, PATHFINDER, game_named
from bloodied.systems import load_rules
from bloodied.systems.finding import BUILT_IN


def ask_for_rules() -> tuple[str, str]:
    """The game and the system of a new campaign."""
    console().print("Which game is on your table? It gives the attacks, saves, spells and monsters.", style="bold")
    games = {name: game.summary for name, game in GAMES.items()}
    game = _ask("Game", games, PATHFINDER.name, lambda name: game_named(name).name)
    console().print("\nHow should wounds, dying and healing be kept?", style="bold")
    systems = sorted((load_rules(name).system for name in BUILT_IN), key=lambda system: system.home.name != game)
    offered = {system.name: system.summary for system in systems if game in system.games}

    def system_named(name: str) -> str:
        load_rules(name, game=game)
        return name

    return game, _ask("System", offered, game, system_named)


def _ask(what: str, choices: Mapping[str, str], usual: str, read: Callable[[str], str]) -> str:
    numbered = {str(number): name for number, name in enumerate(choices, 1)}
    table = Table.grid(padding=(0, 2))
    for number, name in numbered.items():
        table.add_row(number, name, choices[name])
    console().print(table)
    while True:
        answer = typer.prompt(f"{what}, by number or name", default=usual).strip()
        try:
            return read(numbered.get(answer, answer))
        except Refused as refusal:
            console().print(str(refusal), style="red")
