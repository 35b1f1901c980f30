"""The open campaign, and the pages that watch it."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from bloodied.core.errors import Refused
from bloodied.systems import Rules
from bloodied.table.campaign import Campaign, Conflict
from bloodied.table.storage.entry import Entry
from bloodied.web.feed import Feed
from bloodied.web.players import Json, players_view
from bloodied.web.screen import read_table, screen_json
from bloodied.web.shelf import Shelf, campaign_json

WATCH_SECONDS = 0.2


class Room:
    """The campaign is only touched in worker threads, since another program may be holding its file."""

    def __init__(self, campaign: Campaign, named: Rules | None = None, seed: int | None = None) -> None:
        self.campaign, self.shelf = campaign, Shelf(campaign.path or Path(), named, seed)
        self.gm, self.players = Feed(), Feed()
        self.open = True
        self._turn = asyncio.Lock()
        self._publish(*self._read())

    def _read(self) -> tuple[Json, Json]:
        shown, self.state = read_table(self.campaign)
        return shown, screen_json(shown, self.state) | {"campaign": campaign_json(self.campaign.path or Path())}

    def _publish(self, shown: Json, screen: Json) -> None:
        same = self.gm.view.get("campaign") == screen["campaign"]
        self.shown = shown
        self.players.publish(players_view(screen, self.players.view if same else None))
        self.gm.publish(screen)

    async def _catch_up(self) -> None:
        position = await asyncio.to_thread(lambda: self.campaign.position)
        if position != self.shown["position"] or "fault" in self.gm.view:
            self._publish(*await asyncio.to_thread(self._read))

    async def refresh(self) -> None:
        async with self._turn:
            await self._catch_up()

    async def watch(self) -> None:
        """Pick up what the prompt, or anything else, writes to the file."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                await self.refresh()
            except Refused as refusal:
                self.gm.publish(self.gm.view | {"fault": str(refusal)})

    async def write(self, campaign: str, change: Callable[[Campaign], Entry]) -> Entry:
        """`campaign` is the id of the one that the page was showing."""
        async with self._turn:
            if campaign != self.gm.view["campaign"]["id"]:
                raise Conflict("Another campaign has been opened since you last looked, so nothing was done.")
            try:
                return await asyncio.to_thread(change, self.campaign)
            finally:
                await self._catch_up()

    async def switch(self, opener: Callable[[], Campaign]) -> None:
        async with self._turn:
            left, self.campaign = self.campaign, await asyncio.to_thread(opener)
            left.close()
            self._publish(*await asyncio.to_thread(self._read))

    def rules(self, key: str, options: Json) -> Rules:
        return self.shelf.rules(self.state.rules, key, options)

    def wake(self) -> None:
        """Have every stream check that it is still welcome."""
        self.gm.wake()
        self.players.wake()
