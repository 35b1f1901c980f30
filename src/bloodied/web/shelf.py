"""The campaigns, rules and uploads that a page may choose from. It names them by key, never by path."""

import hashlib
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from bloodied.core.errors import Refused
from bloodied.library import Reading
from bloodied.systems import Rules, system_names
from bloodied.systems.rules import named_rules
from bloodied.table import home
from bloodied.table.campaign import Campaign
from bloodied.table.storage.naming import campaign_name

OF_THE_TABLE, FROM_FILE = ":table", ":file"
READINGS_HELD = 4


class CampaignTag(TypedDict):
    id: str
    name: str
    sample: bool


def key_of(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]


def campaign_json(path: Path) -> CampaignTag:
    sample = bool(re.fullmatch(r"sample(-[0-9]+)?", path.stem))
    return CampaignTag(id=key_of(path), name=campaign_name(path), sample=sample)


class Shelf:
    def __init__(self, first: Path, named: Rules | None, seed: int | None) -> None:
        """The campaign, rules and seed that the server was started with."""
        self.seed = seed
        self.from_file = named if named and (named.code or named.house) else None
        self._elsewhere = {first.resolve()}  # campaigns that may lie outside the data folder
        self._readings: dict[str, Reading] = {}

    def campaigns(self) -> list[Path]:
        """Last played first."""
        paths = {*home.campaigns(), *(path for path in self._elsewhere if path.is_file())}
        return sorted(paths, key=lambda path: -path.stat().st_mtime)

    def path(self, key: str) -> Path:
        for path in self.campaigns():
            if key_of(path) == key:
                return path
        raise Refused("That campaign is no longer there.")

    def offer(self, path: Path) -> Path:
        """List it among the campaigns, wherever it is."""
        self._elsewhere |= {path.resolve()}
        return path

    def open(self, path: Path) -> Campaign:
        return home.open_existing(path, self.from_file, seed=self.seed)

    def start(self, name: str, rules: Rules, sample: bool) -> Campaign:
        return home.open_campaign(home.unused_path(name), rules, seed=self.seed, sample=sample)

    def rename(self, path: Path, name: str) -> Path:
        return self.offer(home.rename_campaign(path, name))

    def systems(self, present: Rules) -> dict[str, Rules]:
        offered = {OF_THE_TABLE: present} | ({FROM_FILE: self.from_file} if self.from_file else {})
        for name in system_names():
            with suppress(Refused):  # `bloodied rules` says why an installed system doesn't load
                offered[name] = named_rules(name)
        return offered

    def rules(self, present: Rules, key: str) -> Rules:
        own = {OF_THE_TABLE: present, FROM_FILE: self.from_file}
        return own.get(key) or named_rules(key)

    def hold(self, reading: Reading) -> str:
        """Keep what an upload held for a while, so that the page can go through it without sending it again."""
        key = secrets.token_hex(8)
        self._readings = dict([*self._readings.items(), (key, reading)][-READINGS_HELD:])
        return key

    def held(self, key: str) -> Reading:
        if not (reading := self._readings.get(key)):
            raise Refused("That preview has lapsed. Paste the text or choose the file again.")
        return reading
