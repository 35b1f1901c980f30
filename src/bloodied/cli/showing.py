"""`bloodied show`, apart from its options."""

from pathlib import Path

from bloodied.cli.output import console, print_json
from bloodied.core.errors import Refused
from bloodied.table.campaign import Campaign


def existing(path: Path, rules: str | None = None) -> Campaign:
    if rules and not rules.lower().endswith(".py"):
        raise Refused("Here --rules only names the .py file that a campaign's rules came from. play changes rules.")
    return Campaign(path, rules, create=False)


def show_campaign(path: Path, rules: str | None = None, form: str = "") -> None:
    with existing(path, rules) as campaign:
        state = campaign.state()
    if form == "json":
        print_json(state)
    elif form:
        from bloodied.core.tabular import to_csv, to_markdown
        from bloodied.table.views.exports import state_rows

        print((to_csv if form == "csv" else to_markdown)(state_rows(state)), end="")
    else:
        from bloodied.cli.board import board

        console().print(board(state, console().width))
