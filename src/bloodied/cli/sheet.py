"""`bloodied sheet`: read creatures, and show them as a system converts them."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.cli.common import AsJson, AsMarkdown, RulesName, Sets, complain, console, options_from, print_json
from bloodied.core.errors import Refused

if TYPE_CHECKING:
    from bloodied.core.sheet import Sheet
    from bloodied.systems import Rules


def sheet(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Creature files; - is standard input.")],
    rules: RulesName = None,
    sets: Sets = None,
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """Read creatures. With --rules, show them converted, with the working."""
    from bloodied.importers import read_bytes, read_file
    from bloodied.importers.fields import sheet_json
    from bloodied.systems import load_rules
    from bloodied.table.exports import converted_json

    chosen = load_rules(rules or "pathfinder", options_from(sets))
    sheets, problems = [], []
    for file in files:
        try:
            reading = read_bytes(sys.stdin.buffer.read(), "standard input") if str(file) == "-" else read_file(file)
            sheets += reading.sheets
            problems += reading.problems
        except Refused as refusal:
            problems.append(str(refusal))
    if as_json:
        print_json(
            [sheet_json(each) | ({"converted": converted_json(each, chosen)} if rules else {}) for each in sheets]
        )
    else:
        print_blocks(sheets, chosen, working=bool(rules), as_markdown=as_markdown)
    for problem in problems:
        complain(problem)
    raise typer.Exit(bool(problems))


def print_blocks(sheets: "Sequence[Sheet]", rules: "Rules", *, working: bool, as_markdown: bool = False) -> None:
    from rich.table import Table

    from bloodied.core.tabular import escape_markdown
    from bloodied.table.exports import stat_block

    for each in sheets:
        lines = stat_block(each, rules, working=working)
        title = f"{each.name} ({rules.label})" if working else each.name
        if as_markdown:
            print(
                f"### {escape_markdown(title)}\n",
                *(f"- **{label}** {escape_markdown(text)}" for label, text in lines),
                "",
                sep="\n",
            )
            continue
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", no_wrap=True)
        for label, text in lines:
            table.add_row(label, text)
        console().print(title, style="bold")
        console().print(table, "")
