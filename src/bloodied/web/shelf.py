"""The campaigns and rules that a page may choose from. It names them by key, never by path."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bloodied.core.errors import Refused, quoted
from bloodied.systems import Rules, system_names
from bloodied.systems.registry import named_rules
from bloodied.table.campaign import Campaign
from bloodied.table.home import data_folder, open_campaign, remember, unused_path
from bloodied.web.players import Json

OF_THE_TABLE, FROM_FILE = ":table", ":file"


def campaign_json(path: Path) -> Json:
    return {
        "id": hashlib.sha256(bytes(path.resolve())).hexdigest()[:16],
        "name": path.stem,
        "sample": bool(re.fullmatch(r"sample(-[0-9]+)?", path.stem)),
    }


class Shelf:
    def __init__(self, first: Path, named: Rules | None, seed: int | None) -> None:
        """The campaign, rules and seed that the server was started with."""
        self.first, self.seed = first.resolve(), seed
        self.from_file = named if named and (named.code or named.house) else None

    def campaigns(self) -> list[Path]:
        """Last played first."""
        paths = {self.first, *(path.resolve() for path in data_folder().glob("*.db"))}
        return sorted((path for path in paths if path.is_file()), key=lambda path: -path.stat().st_mtime)

    def open(self, key: str) -> Campaign:
        if not (path := next((path for path in self.campaigns() if campaign_json(path)["id"] == key), None)):
            raise Refused("That campaign is no longer there.")
        campaign = Campaign(path, self.from_file, seed=self.seed, create=False)
        try:
            campaign.snapshot()
        except Refused:
            campaign.close()
            raise
        remember(path)
        return campaign

    def start(self, name: str, rules: Rules, sample: bool) -> Campaign:
        if not (stem := " ".join(re.findall(r"[\w'’&-]+", name))):
            raise Refused(f"A campaign's name needs a letter or a digit, and {quoted(name)} has none.")
        return open_campaign(unused_path(stem), rules, seed=self.seed, sample=sample)

    def systems(self, present: Rules) -> dict[str, Rules]:
        offered = {OF_THE_TABLE: present} | ({FROM_FILE: self.from_file} if self.from_file else {})
        for name in system_names():
            with suppress(Refused):  # `bloodied rules` says why an installed system doesn't load
                offered[name] = named_rules(name)
        return offered

    def rules(self, present: Rules, key: str, options: Mapping[str, object]) -> Rules:
        own = {OF_THE_TABLE: present, FROM_FILE: self.from_file}
        return (own.get(key) or named_rules(key)).with_options(options)
