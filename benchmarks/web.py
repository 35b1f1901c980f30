"""How long a hit takes to reach every player's page.

    python benchmarks/web.py            # 30 event streams, as 30 phones would hold
    python benchmarks/web.py --browser  # 30 real pages, all in one Chromium on this computer

It starts its own `bloodied serve` on loopback, with a campaign on disk. A hit's time runs from just before the
game master's request is sent until the last page has the new view. The server's own work for a hit is also
given, in CPU time, which a busy computer changes far less.
"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import httpx

from bloodied import Campaign
from bloodied.web.room import Room

Page = Callable[[], Awaitable[float]]  # waits for its next update, and gives the time at which it came
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SETTLING_SECONDS = 10  # the server loads the simulator in the background as it starts
WATCH = """() => new MutationObserver(() => console.log(Date.now()))
    .observe(document.getElementById("party"), { childList: true })"""


def prepare(path: Path, creatures: int) -> None:
    with Campaign(path, "vigour", seed=1) as campaign:
        for line in ("add sample:5", f"add {creatures - 4} orc", "fight", "fighter set max.vp=10000"):
            campaign.run(line)


async def views(stack: AsyncExitStack, link: str, route: str) -> tuple[httpx.AsyncClient, AsyncIterator[Any]]:
    client = await stack.enter_async_context(httpx.AsyncClient(base_url=link.rsplit("/", 1)[0], trust_env=False))
    await client.get(link)
    response = await stack.enter_async_context(client.stream("GET", route))
    return client, (json.loads(line[5:]) async for line in response.aiter_lines() if line.startswith("data: {"))


async def streams(stack: AsyncExitStack, link: str, count: int) -> list[Page]:
    async def open_stream() -> Page:
        _, events = await views(stack, link, "/api/players/events")

        async def updated() -> float:
            await anext(events)
            return time.time()

        await updated()
        return updated

    return [await open_stream() for _ in range(count)]


async def browser_pages(stack: AsyncExitStack, link: str, count: int) -> list[Page]:
    from playwright.async_api import async_playwright

    playwright = await stack.enter_async_context(async_playwright())
    browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)

    async def open_page() -> Page:
        page = await browser.new_page(viewport={"width": 390, "height": 800})
        times: asyncio.Queue[float] = asyncio.Queue()
        await page.goto(link)
        await page.wait_for_selector(".card")
        await page.evaluate(WATCH)
        page.on("console", lambda said: times.put_nowait(int(said.text) / 1000))
        return times.get

    return [await open_page() for _ in range(count)]


async def measure(gm_link: str, players_link: str, asked: argparse.Namespace) -> list[float]:
    async with AsyncExitStack() as stack:
        pages = await (browser_pages if asked.browser else streams)(stack, players_link, asked.pages)
        gm, screens = await views(stack, gm_link, "/api/events")
        await asyncio.sleep(SETTLING_SECONDS)
        times = []
        for _ in range(asked.hits):
            screen = await anext(screens)
            await asyncio.sleep(0.5 if asked.browser else 0.05)
            hit = {"line": "fighter 5", "seen": screen["position"], "campaign": screen["campaign"]["id"]}
            start = time.time()
            sent = gm.post("/api/run", json=hit, headers={"Origin": gm_link.rsplit("/", 1)[0]})
            _, *arrivals = await asyncio.wait_for(asyncio.gather(sent, *(page() for page in pages)), 30)
            times.append(1000 * (max(arrivals) - start))
        return times


async def server_work(path: Path, hits: int) -> float:
    """The median CPU milliseconds to play a hit, store it and make both views, with nothing sent."""
    with Campaign(path) as campaign:
        room, times = Room(campaign), []
        for _ in range(hits):
            start = time.process_time()
            await room.play(room.gm.view["campaign"]["id"], lambda table: table.run("fighter 5"))
            times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in (("--pages", 30), ("--creatures", 100), ("--hits", 50)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--browser", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        prepare(path := Path(folder, "bench.db"), asked.creatures)
        work = asyncio.run(server_work(path, asked.hits))
        command = [sys.executable, "-m", "bloodied", "serve", str(path), "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                gm_link, players_link = (server.stdout.readline().split()[1] for _ in range(2))
                times = asyncio.run(measure(gm_link, players_link, asked))
            finally:
                server.terminate()
    print(f"{asked.pages} {'pages' if asked.browser else 'streams'}, {asked.creatures} creatures, {asked.hits} hits")
    print(f"the server's work: median {work:.1f} ms of CPU time")
    percentile = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"to the last: median {statistics.median(times):.0f} ms, 95% {percentile:.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
