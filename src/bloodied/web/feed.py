"""One audience's live view, as server-sent events."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable

from bloodied.web.players import Json

PING_SECONDS = 4


class Feed:
    """It has its own count of versions, which moves only when this audience can see a change."""

    def __init__(self) -> None:
        self.view: Json = {}
        self._event = b""  # encoded once for every page
        self._run, self._version = secrets.token_hex(4), 0
        self._changed = asyncio.Event()

    @property
    def stamped(self) -> Json:
        return self.view | {"run": self._run, "version": self._version}

    def publish(self, view: Json) -> None:
        if view != self.view:
            self.view, self._version = view, self._version + 1
            self._event = f"data: {json.dumps(self.stamped)}\n\n".encode()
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
