"""Options and output that several commands share."""

import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.core.errors import Refused, quoted

if TYPE_CHECKING:
    from rich.console import Console

CampaignFile = Annotated[Path, typer.Argument(metavar="CAMPAIGN", help="The campaign file.", show_default=False)]
AnyCampaign = Annotated[
    Path | None,
    typer.Argument(metavar="[CAMPAIGN]", help="The campaign file, made if it is new. Left out: the last one."),
]
RulesName = Annotated[
    str | None, typer.Option("--rules", metavar="NAME|FILE", help="A system, a house-rule .toml file or a .py file.")
]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set an option; may be repeated.")
]
Seed = Annotated[int | None, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Makes the dice repeatable.")]
Sample = Annotated[bool, typer.Option("--sample", help="Start a new campaign in the middle of a sample fight.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
AsMarkdown = Annotated[bool, typer.Option("--markdown", help="Print Markdown.")]


def options_from(sets: list[str] | None) -> dict[str, str]:
    for text in sets or ():
        if "=" not in text:
            raise Refused(f"{quoted(text)} needs a value: write it as NAME=VALUE.")
    return dict(text.split("=", 1) for text in sets or ())


def one_format(**asked: bool) -> None:
    if len(chosen := [f"--{name}" for name, wanted in asked.items() if wanted]) > 1:
        raise typer.BadParameter(f"choose one of {' and '.join(chosen)}")


@cache
def console() -> "Console":
    """It prints strings as they are, so that a name such as [red] stays a name."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)


def harmless(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=1 if sys.stdout.isatty() else None), flush=True)


def complain(message: object) -> None:
    print(harmless(str(message)), file=sys.stderr, flush=True)


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise Refused(f"Can't write {path}: {error.strerror}.") from None
    complain(f"Wrote {path}")
