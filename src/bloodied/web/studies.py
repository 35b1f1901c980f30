"""What a lab job does, and its report as the page takes it."""

import dataclasses
import json
from collections.abc import Sequence

from bloodied import lab
from bloodied.lab.reports.document import Chart, Document
from bloodied.lab.simulator.simulation import Progress
from bloodied.lab.studies.executors import executor_for
from bloodied.systems import Rules
from bloodied.web.jobs import Report
from bloodied.web.players import Json


def compare(scenario: lab.Scenario, systems: Sequence[Rules], progress: Progress) -> Report:
    found = lab.compare(scenario, systems, progress=progress)
    headlines = [
        {
            "rules": each.rules.label,
            "figures": {"someone dies": each.any_death.figure(), "party wins": each.win.figure()},
        }
        for each in found.results
    ]
    return _report(found.document(), found.json(), headlines)


def review(rules: Rules, against: Rules, levels: range, options: bool, progress: Progress) -> Report:
    with executor_for() as executor:
        found = lab.review(rules, against, levels=levels, options=options, executor=executor, progress=progress)
    return _report(found.document(), found.json(), [])


def _report(document: Document, figures: Json, headlines: list[Json]) -> Report:
    files = {"report.html": document.html(), "report.md": document.markdown(), "report.json": json.dumps(figures)}
    blocks = []
    for number, block in enumerate(document.blocks):
        if isinstance(block, Chart):
            files |= {f"{number}-light.svg": block.svg(), f"{number}-dark.svg": block.svg(dark=True)}
            blocks.append({"kind": "chart", "title": block.title, "number": number})
        else:
            blocks.append({"kind": type(block).__name__.lower()} | dataclasses.asdict(block))
    return Report({"title": document.title, "headlines": headlines, "blocks": blocks}, files)
