"""The tracker's commands."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.common import (
    AnyCampaign,
    AsCsv,
    AsJson,
    AsMarkdown,
    CampaignFile,
    RulesName,
    Sample,
    Seed,
    Sets,
    one_format,
    options_from,
)
from bloodied.cli.output import harmless, print_json
from bloodied.cli.showing import existing, show_campaign
from bloodied.core.clock import clock_words
from bloodied.core.errors import Refused, quoted
from bloodied.table.campaign import Campaign


def play(
    campaign: AnyCampaign = None,
    rules: RulesName = None,
    sets: Sets = None,
    seed: Seed = None,
    sample: Sample = False,
    as_json: AsJson = False,
) -> None:
    """Run the table at a prompt, or from a piped script."""
    from bloodied.table.home import open_campaign

    with open_campaign(campaign, rules, options_from(sets), seed=seed, sample=sample) as opened:
        opened.snapshot()
        if sys.stdin.isatty():
            from bloodied.cli.prompt import converse

            converse(opened)
        else:
            _run_script(opened, as_json)


def _run_script(campaign: Campaign, as_json: bool) -> None:
    from bloodied.cli.board import told
    from bloodied.table.language.words import MAX_LINE

    script = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    for number, line in enumerate(iter(lambda: script.readline(MAX_LINE + 2), ""), 1):
        if line.strip().lower() in ("quit", "exit"):
            return
        try:
            entry = campaign.run(line.removesuffix("\n"))
        except Refused as refusal:
            raise Refused(f"Line {number}, {quoted(line.strip())}: {refusal}") from None
        if entry.line and as_json:
            print_json(entry.json())
        elif entry.line:
            print(harmless("\n".join([f"> {entry.line}", *(f"  {text}" for text, _ in told(entry))])), flush=True)


def show(
    campaign: CampaignFile,
    rules: RulesName = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """The state now."""
    show_campaign(campaign, rules, one_format(json=as_json, csv=as_csv, markdown=as_markdown))


def log(
    campaign: CampaignFile,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N entries.")] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """The history, with the working."""
    from bloodied.cli.board import told
    from bloodied.core.tabular import to_csv, to_markdown
    from bloodied.table.views.exports import log_rows

    one_format(json=as_json, csv=as_csv, markdown=as_markdown)
    with existing(campaign) as opened:
        entries = opened.log(last)
    if as_json:
        print_json([entry.json() for entry in entries])
    elif as_csv or as_markdown:
        print((to_csv if as_csv else to_markdown)(log_rows(entries)), end="")
    else:
        for entry in entries:
            heading = f"#{entry.number} [{clock_words(entry.clock)}] {entry.line}"
            print(harmless("\n".join([heading, *(f"  {text}" for text, _ in told(entry, in_full=True))])))


def outlook(campaign: CampaignFile, name: str, rules: RulesName = None, as_json: AsJson = False) -> None:
    """A creature's exact chance of dying unaided, and its time to full health."""
    with existing(campaign, rules) as opened:
        found = opened.outlook(name)
    if as_json:
        print_json(found)
    else:
        print(f"{found['name']}: {found['words']}")


def backup(campaign: CampaignFile, file: Path) -> None:
    """Make a safe copy, even while the campaign is open."""
    with existing(campaign) as opened:
        opened.backup(file)
    print(harmless(f"Copied {campaign} to {file}"))
