"""The open campaign, and the pages that watch it."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from bloodied.core.errors import Refused
from bloodied.systems import Rules
from bloodied.table.campaign import Campaign, Conflict
from bloodied.table.live import LiveTable, WaitingLine
from bloodied.table.state import State
from bloodied.table.storage.entry import Entry
from bloodied.table.views.creatures import CampaignJson
from bloodied.web.aliases import Told, aliases
from bloodied.web.feed import Feed
from bloodied.web.players import PlayersView, players_view
from bloodied.web.screen import OpenCampaign, Screen, screen_of
from bloodied.web.shelf import Shelf, campaign_json

WATCH_SECONDS = 0.2
REPLACED = "Another file has been put in this campaign's place. The page now shows that one."
Result = TypeVar("Result")


class Snapshot(NamedTuple):
    """The campaign at one position, though the prompt may be writing."""

    stamp: tuple[str, WaitingLine | None]
    shown: CampaignJson
    state: State
    screen: Screen
    told: Told
    for_players: PlayersView


def _stamp(campaign: Campaign) -> tuple[str, WaitingLine | None]:
    with campaign.ledger.reading():
        return campaign.stamp, LiveTable(campaign).waiting


def read(campaign: Campaign, last: Snapshot | None = None) -> Snapshot:
    with campaign.ledger.reading():
        stamp, shown, state = _stamp(campaign), campaign.state(), campaign.snapshot()
    file = campaign_json(campaign.path or Path())
    # A page that was showing the file before it was replaced can't write to the new one.
    opened = f"{file['id']}-{campaign.replacements}" if campaign.replacements else file["id"]
    about = OpenCampaign(id=opened, key=file["id"], name=file["name"], sample=file["sample"])
    last = last if last and last.screen["campaign"]["id"] == opened else None
    told = aliases(state.creatures.values(), last.told if last else {})
    screen = screen_of(shown, state, about, told, (last.screen, last.state) if last else None)
    screen["notices"], screen["waiting"] = campaign.take_notices(), stamp[1]
    return Snapshot(stamp, shown, state, screen, told, players_view(screen, state, told))


class Room:
    """The campaign is only touched in worker threads, since another program may be holding its file."""

    def __init__(self, campaign: Campaign, named: Rules | None = None, seed: int | None = None) -> None:
        self.campaign, self.shelf = campaign, Shelf(campaign.path or Path(), named, seed)
        self.open = True
        self.has_players = False  # until one has looked, they have been told no names
        self._turn = asyncio.Lock()
        self._last = read(campaign)
        self.gm, self.players = Feed(self._last.screen), Feed(self._last.for_players)

    @property
    def state(self) -> State:
        return self._last.state

    @property
    def shown(self) -> CampaignJson:
        return self._last.shown

    async def _publish(self) -> None:
        last = self._last if self.has_players else self._last._replace(told={})
        self._last = await asyncio.to_thread(read, self.campaign, last)
        screen = self._last.screen
        was, now = self.gm.view["campaign"], screen["campaign"]
        if was["id"] != now["id"] and was["key"] == now["key"] and self.campaign.replacements:
            screen["notices"].append(REPLACED)
        self.players.publish(self._last.for_players)
        self.gm.publish(screen)

    async def _catch_up(self) -> None:
        if await asyncio.to_thread(_stamp, self.campaign) != self._last.stamp or self.gm.view["fault"]:
            await self._publish()

    async def refresh(self) -> None:
        async with self._turn:
            await self._catch_up()

    async def watch(self, first: Callable[[], None]) -> None:
        """Pick up what the prompt, or anything else, writes to the file. `first` is called before each look."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            first()
            try:
                await self.refresh()
            except Refused as refusal:
                self.gm.publish({**self.gm.view, "fault": str(refusal)})

    async def write(self, campaign: str, change: Callable[[Campaign], Entry]) -> Entry:
        return await self.play(campaign, lambda table: table.write(change))

    async def play(self, campaign: str, step: Callable[[LiveTable], Result]) -> Result:
        """`campaign` is the id of the one that the page was showing."""
        async with self._turn:
            if campaign != self.gm.view["campaign"]["id"]:
                raise Conflict("Another campaign has been opened since you last looked, so nothing was done.")
            try:
                return await asyncio.to_thread(step, LiveTable(self.campaign))
            finally:
                await self._catch_up()

    async def switch(self, opener: Callable[[], Campaign]) -> None:
        async with self._turn:
            left, self.campaign = self.campaign, await asyncio.to_thread(opener)
            left.close()
            await self._publish()

    def wake(self) -> None:
        """Have every stream check that it is still welcome."""
        self.gm.wake()
        self.players.wake()
