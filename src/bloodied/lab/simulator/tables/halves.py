"""Cutting a creature in two, so that the tables grow as the sum of its halves and not as their product.

Its body is its health, with whatever moves a maximum. Its status is its effects, and harm to scores but Con.
The kernel itself keeps the times at which effects end, poisons and diseases, and uses.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.creature.affecting import take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import Running, Saving, Status, Tally
from bloodied.combat.effects.catalogue import ladder_of
from bloodied.combat.effects.effect import Effect
from bloodied.lab.scenario.deeds import Deed, minds_health

CLINGS_ONCE = "relentless"  # the one use that a hit spends
_ORDER = attrgetter("effect.name", "cause", "times", "effect.modifiers")
TIMED = 1  # stands for the end of an effect that the kernel is timing. Rules meet it at a clock of 0


class Expiry(Struct, frozen=True):
    """Effects that share one end together, at the later of their times."""

    name: str
    strength: float
    energies: frozenset[str]
    cause: str
    saving: Saving | None

    @classmethod
    def of(cls, running: Running) -> "Expiry":
        effect = running.effect
        # A protection grows weaker as it is used, and is still the same one.
        wears = not effect.stats.isdisjoint(("points", "images"))
        cause = running.cause if ladder_of(effect.name) else ""
        return cls(effect.name, 0 if wears else effect.strength, effect.energies, cause, running.saving)


class RunsOut(Deed, frozen=True):
    timer: Expiry

    def __call__(self, creature: Creature, now: Moment) -> Creature:
        return take_off(creature, lambda each: each.ends is not None and Expiry.of(each) == self.timer, now)


def new_timers(status: Status, a_round: int) -> list[tuple[int, RunsOut]]:
    """For each effect whose time the kernel doesn't yet have: its rounds, and what ends it."""
    timed = [each for each in status.effects if each.ends != TIMED]
    return [(-(-each.ends // a_round), RunsOut(Expiry.of(each))) for each in timed if each.ends is not None]


def _untimed(effects: Iterable[Running]) -> tuple[Running, ...]:
    def untimed(each: Running) -> Running:
        if each.ends is None or each.ends == TIMED:
            return each
        return replace(each, ends=TIMED, began=None if each.began is None else each.began - each.ends)

    return tuple(sorted(dict.fromkeys(map(untimed, effects)), key=_ORDER))


def _only(tally: Tally, *, con: bool) -> Tally:
    return tally and tuple([(score, points) for score, points in tally if (score == "con") == con])


def _is_label(running: Running) -> bool:
    return running.name == "poisoned" and running.effect.inert  # a hit puts it on


@lru_cache(maxsize=4096)
def is_inward(effect: Effect) -> bool:
    """Only the body has it, since what a hit or a rest does to it hangs on the health."""
    moves = not effect.stats.isdisjoint(("max_hp", "max_percent"))
    grows = "adds up" in effect.kinds or (effect.name == "exhausted" and not effect.climbs)
    return moves or grows or any(it.type == "dropping" for it in effect.modifiers)


@lru_cache(maxsize=4096)
def is_bodily(effect: Effect) -> bool:
    return is_inward(effect) or minds_health(effect) or bool(effect.figure("turn_temp"))


def bodily(status: Status) -> Status:
    def counts(each: Running) -> bool:
        moves_con = "con" in each.effect.stats
        return moves_con or each.name == status.temp_from or _is_label(each) or is_bodily(each.effect)

    return Status(
        effects=_untimed(filter(counts, status.effects)),
        damage=_only(status.damage, con=True),
        drain=_only(status.drain, con=True),
        drain_due=status.drain_due,
        levels=status.levels,
        waived=status.waived,
        temp_from=status.temp_from,
        spent=tuple(each for each in status.spent if each[0] == CLINGS_ONCE),
        rest=status.rest,
        splits=status.splits,
    )


def outward(status: Status) -> Status:
    damage, drain = _only(status.damage, con=False), _only(status.drain, con=False)
    return Status(
        effects=_untimed(it for it in status.effects if not is_inward(it.effect)),
        damage=damage,
        drain=drain,
        rest=status.rest,
    )


def blunted(status: Status) -> tuple[Status, dict[str, int]]:
    """With little more left of any DR or resistance than the next blow could use; and the points taken off each."""
    spare = {each.name: points for each in status.effects if (points := _spare_points(each))}
    return with_points(status, spare, -1) if spare else status, spare


def with_points(status: Status, points: Mapping[str, int], sign: int = 1) -> Status:
    def changed(running: Running) -> Running:
        return _with_more(running, sign * points[running.name]) if running.name in points else running

    return status.but(effects=tuple(map(changed, status.effects)))


@lru_cache(maxsize=1024)
def _spare_points(running: Running) -> int:
    """Enough stay that a blow leaves some, and changes nothing but their number."""
    if "points" not in running.effect.stats or "immune" in running.effect.stats:
        return 0
    return max(0, running.left_of("points") - 2 * (running.effect.figure("dr") + running.effect.figure("resist")))


@lru_cache(maxsize=4096)
def _with_more(running: Running, points: int) -> Running:
    return running.worn_to("points", running.left_of("points") + points)


def joined(body: Status, status: Status) -> Status:
    labels = tuple(
        each for each in body.effects if (_is_label(each) or is_inward(each.effect)) and each not in status.effects
    )
    return body.but(
        effects=status.effects + labels,
        damage=tuple(sorted(body.damage + status.damage)),
        drain=tuple(sorted(body.drain + status.drain)),
        rest=max(body.rest, status.rest),
    )
