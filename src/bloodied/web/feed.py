"""One audience's live view, as server-sent events."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Generic, TypeVar

PING_SECONDS = 4
View = TypeVar("View", bound=Mapping[str, object])


class Feed(Generic[View]):
    """It has its own count of versions, which moves only when this audience can see a change."""

    def __init__(self, view: View) -> None:
        self._run, self._version = secrets.token_hex(4), 0
        self._changed = asyncio.Event()
        self._show(view)

    @property
    def stamped(self) -> dict[str, object]:
        return {**self.view, "run": self._run, "version": self._version}

    def publish(self, view: View) -> None:
        if view != self.view:
            self._show(view)

    def _show(self, view: View) -> None:
        self.view, self._version = view, self._version + 1
        self._event = f"data: {json.dumps(self.stamped)}\n\n".encode()  # encoded once for every page
        self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def events(self, welcome: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Each event is the whole view, so a slow phone skips to the newest and nothing queues up for it."""
        sent = 0
        yield b"retry: 500\n\n"
        while welcome():
            if sent != self._version:
                sent = self._version
                yield self._event
                continue
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await self._changed.wait()
            except TimeoutError:
                yield b"event: ping\ndata:\n\n"
