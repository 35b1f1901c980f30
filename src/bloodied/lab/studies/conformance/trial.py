"""Rules on trial, and the tables and healths that they are tried on."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.passage import live_through
from bloodied.core.clock import HOUR, PASTIMES
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.lab.studies.conformance.scripts import cast_in, script
from bloodied.systems import Rules
from bloodied.table.campaign import Campaign
from bloodied.table.rolls import Rolls

STEPS = 14  # in a walk


class Breach(Exception):
    pass


def require(holds: object, fault: str, *figures: object) -> None:
    if not holds:
        raise Breach(fault.format(*figures))


def accepts(campaign: Campaign, line: str) -> bool:
    try:
        campaign.run(line)
    except Refused:
        return False
    return True


class Examination:
    def __init__(self, rules: Rules, scripts: range = range(6), walks: range = range(6)) -> None:
        """The ranges are of seeds."""
        self.rules, self.scripts, self.walks = rules, scripts, walks
        self.cast = cast_in(rules.game)

    def table(self, seed: int, path: Path | None = None) -> Campaign:
        campaign = Campaign(path, self.rules, seed=seed)
        campaign.add(list(self.cast.values()))
        return campaign

    def plays(self) -> Iterator[tuple[Campaign, str]]:
        """Seeded tables, each with the next line for the caller to run on it."""
        for seed in self.scripts:
            with self.table(seed) as campaign:
                yield from ((campaign, line) for line in script(seed, self.rules.game))

    @cached_property
    def healths(self) -> list[tuple[Build[Any], Health]]:
        """Those that the scripts come to, and those on the way down and back."""
        found: dict[tuple[Sheet, Health], Build[Any]] = {}
        for seed in self.walks:
            build = self.rules.system.build(self.cast["Mira" if seed % 3 == 2 else "Bran"])
            found |= {(build.sheet, health): build for health in _walk(build, seed)}
        for campaign, line in self.plays():
            if accepts(campaign, line):
                found |= {
                    (each.build.sheet, each.health): each.build for each in campaign.snapshot().creatures.values()
                }
        return [(build, health) for (_, health), build in found.items()]


def _walk(build: Build[Any], seed: int) -> Iterator[Health]:
    """Small hits until it is out of the fight, and then mostly care. Scripts tend to pass over these states."""
    choices, chance, health = Random(seed), Rolls(str(seed)), build.fresh
    details = Random(f"details {seed}")
    most = max(4, sum(pool.max for pool in build.pools(health)) // 3)
    for _ in range(STEPS):
        hit = Hit(choices.randint(1, most), nonlethal=choices.random() < 0.1)
        hit = hit._replace(**{details.choice(("melee", "melee", "missile", "critical", "failed_save")): True})
        step = choices.choice(("turn", "aid", "heal", "time", "time")) if build.stance(health).out else "hit"
        after = health
        with suppress(Refused):
            if step == "hit":
                after = build.suffer(health, hit, chance)
            elif step == "turn":
                after = build.start_turn(health, chance)
            elif step == "aid":
                after = build.first_aid(health, chance)
            elif step == "heal":
                after = build.heal(health, choices.randint(1, 6), chance)
            else:
                activity = choices.choice(list(PASTIMES.values()))
                after, _ = live_through(build, health, activity, 0, choices.randint(1, 9 * HOUR), chance)
        yield after
        health = health if after.dead else after
