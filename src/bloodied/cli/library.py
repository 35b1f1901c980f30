"""`bloodied library`: the user's own creatures, kept beside the bestiary."""

from typing import Annotated

import typer

from bloodied.cli.common import AsJson, AsMarkdown, RulesName, Sets
from bloodied.cli.output import console, print_json
from bloodied.cli.sheet import AsToml, Files, finish, printer, read_files

app = typer.Typer(help="Keep, search and remove creatures in your library.", no_args_is_help=True)

Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A creature's name.", show_default=False)]


@app.command()
def add(
    files: Files,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite creatures of the same name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Keep the creatures in these files, to use by name."""
    from bloodied.library.shelves import keep_creatures, library_folder

    sheets, problems = read_files(files)
    kept, refusals = keep_creatures(sheets, replace)
    if as_json:
        print_json({"kept": [sheet.name for sheet in kept], "folder": str(library_folder())})
    else:
        print(f"Kept {len(kept):,} creature{'s' * (len(kept) != 1)} in {library_folder()}")
    finish(problems + refusals)


@app.command()
def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD...]", help="Parts of the name.")] = None,
    cr: Annotated[str | None, typer.Option(metavar="CR|LOW-HIGH", help="Such as 1/2, or 3-5.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the creatures in your library and the built-in bestiary."""
    from rich.table import Table

    from bloodied.formats.fields import sheet_json
    from bloodied.library import shelves as library

    found, problems = library.search(" ".join(words or ()), cr)
    if as_json:
        print_json([sheet_json(sheet) for sheet in found])
    else:
        table = Table("Name", "CR", "HD", "HP", "AC", "Kind", box=None, pad_edge=False)
        for sheet in found:
            figures = (sheet.cr, None if sheet.plain else sheet.level, sheet.hp)
            table.add_row(
                sheet.name, *(str(figure or "–") for figure in figures), str(sheet.ac), f"{sheet.size} {sheet.type}"
            )
        console().print(table if found else "No creature matches.")
    finish(problems)


@app.command()
def show(
    name: Name,
    rules: RulesName = None,
    sets: Sets = None,
    as_json: AsJson = False,
    as_toml: AsToml = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """Show a creature from your library or the bestiary, or a sample such as fighter:5."""
    from bloodied.library import read_creatures

    finish(printer(rules, sets, as_json, as_toml, as_markdown)(read_creatures({"from": " ".join(name)}, None)))


@app.command()
def remove(name: Name) -> None:
    """Take a creature out of your library. Campaigns keep their own copies."""
    from bloodied.library.shelves import forget_creature

    forget_creature(" ".join(name))
    print("Removed.")
