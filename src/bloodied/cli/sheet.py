"""`bloodied sheet`: read creatures, and show them as a system converts them."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.cli.common import AsJson, AsMarkdown, GameName, RulesName, Sets, one_format, options_from
from bloodied.cli.output import complain, console, print_json
from bloodied.core.errors import Refused

if TYPE_CHECKING:
    from bloodied.core.sheet import Sheet
    from bloodied.library import Reading
    from bloodied.systems import Rules


Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Creature files; - is standard input.")]
AsToml = Annotated[bool, typer.Option("--toml", help="Print a creature file that reads back the same.")]


def sheet(
    files: Files,
    rules: RulesName = None,
    game: GameName = None,
    sets: Sets = None,
    as_json: AsJson = False,
    as_toml: AsToml = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """Read stat blocks, spreadsheets or creature files. With --rules, show them converted, with the working."""
    game = game_for(rules, game)
    show = printer(rules, game, sets, as_json, as_toml, as_markdown)
    sheets, problems = read_files(files, game)
    finish([*problems, *show(sheets)])


def game_for(rules: str | None, game: str | None) -> str | None:
    """With neither, each creature stays in its own game."""
    from bloodied.systems import load_rules

    return load_rules(rules, game=game).game.name if rules or game else None


def read_files(files: list[Path], game: str | None) -> "Reading":
    """A file that is refused becomes one more problem, so that it hides no other."""
    from bloodied.formats.reading import MAX_BYTES
    from bloodied.library import Reading, read_bytes, read_file

    everything = Reading([], [])
    for file in files:
        try:
            if str(file) == "-":
                reading = read_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input", game)
            else:
                reading = read_file(file, game)
        except Refused as refusal:
            reading = Reading([], [str(refusal)])
        everything.sheets.extend(reading.sheets)
        everything.problems.extend(reading.problems)
    return everything


def finish(problems: list[str]) -> None:
    for problem in problems:
        complain(problem)
    raise typer.Exit(bool(problems))


def printer(
    rules: str | None, game: str | None, sets: list[str] | None, as_json: bool, as_toml: bool, as_markdown: bool
) -> "Callable[[Sequence[Sheet]], list[str]]":
    """Checks the options before anything is read. The printer gives back why any creature would not convert."""
    from bloodied.formats.converting import for_game
    from bloodied.formats.fields import sheet_json
    from bloodied.library import write_toml
    from bloodied.systems import load_rules
    from bloodied.table.views.exports import converted_json

    one_format(json=as_json, toml=as_toml, markdown=as_markdown)
    converted = bool(rules or sets)
    if as_toml and converted:
        raise typer.BadParameter("--toml writes creatures before any system converts them, so leave out --rules")
    named = load_rules(rules, options_from(sets), game=game)

    def show(sheets: "Sequence[Sheet]") -> list[str]:
        listed, problems = [], []
        for each in () if as_toml else sheets:
            try:
                chosen = named if converted or game else load_rules(game=each.game)
                each = for_game(each, chosen.game)
                if as_json:
                    listed.append(sheet_json(each) | ({"converted": converted_json(each, chosen)} if converted else {}))
                else:
                    print_block(each, chosen, converted, as_markdown)
            except Refused as refusal:
                problems.append(f"{each.name}: {refusal}")
        if as_json:
            print_json(listed)
        elif as_toml:
            print(write_toml(sheets), end="")
        return problems

    return show


def print_block(sheet: "Sheet", rules: "Rules", working: bool, as_markdown: bool) -> None:
    from rich.table import Table

    from bloodied.core.tabular import escape_markdown
    from bloodied.table.views.exports import stat_block

    lines = stat_block(sheet, rules, working=working)
    title = f"{sheet.name} ({rules.label})" if working else sheet.name
    if as_markdown:
        items = (f"- **{label}** {escape_markdown(text)}" for label, text in lines)
        print(f"### {escape_markdown(title)}\n", *items, "", sep="\n")
        return
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    for label, text in lines:
        table.add_row(label, text)
    console().print(title, style="bold")
    console().print(table, "")
