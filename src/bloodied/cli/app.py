"""Every command. Each imports what it needs when it runs, to keep start-up short."""

import typer

from bloodied.cli import lab, library, rules, serve, sheet, studies, table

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
