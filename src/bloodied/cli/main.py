"""The `bloodied` script. Commands import what they need when they run, to keep start-up short."""

import io
import sys

import typer

from bloodied.cli import lab, library, rules, serve, sheet, studies, table
from bloodied.cli.common import complain
from bloodied.core.errors import Refused

app = typer.Typer(
    help="Wounds, dying and recovery for d20 tables that don't play with plain hit points.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve.serve, table.play, table.show, table.log, table.outlook, table.backup, rules.rules, sheet.sheet):
    app.command()(command)
app.command()(lab.odds)
app.command(cls=lab.BareReplay)(lab.simulate)
for study in (lab.compare, studies.review, studies.sweep):
    app.command()(study)
app.add_typer(library.app, name="library")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="bloodied")
    except Refused as refusal:
        complain(refusal)
        sys.exit(1)
