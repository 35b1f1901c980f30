"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from bloodied.core.errors import Refused, quoted

CampaignFile = Annotated[Path, typer.Argument(metavar="CAMPAIGN", help="The campaign file.", show_default=False)]
AnyCampaign = Annotated[
    Path | None,
    typer.Argument(metavar="[CAMPAIGN]", help="The campaign file, made if it is new. Left out: the last one."),
]
RulesName = Annotated[
    str | None, typer.Option("--rules", metavar="NAME|FILE", help="A system, a house-rule .toml file or a .py file.")
]
GameName = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="old-school, dnd35, pathfinder or dnd5e. Left out: the system's own."),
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


def one_format(**asked: bool) -> str:
    if len(chosen := [f"--{name}" for name, wanted in asked.items() if wanted]) > 1:
        raise typer.BadParameter(f"choose one of {' and '.join(chosen)}")
    return "".join(chosen).removeprefix("--")
