"""A part is one of a system's rules. A creature's `Build` inherits from all of its parts at once.

A part's options are its own attributes, made by `option` and `figure`. It may answer any of the `Events`. Every
part's answer is run, in the order of the slots, so none calls `super()` for them. It may also replace the answer to a
question, such as `killed`, which belongs to one slot.
"""

from collections.abc import Hashable, Iterable, Mapping
from math import inf
from typing import Any, ClassVar, Literal

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.regeneration import seared
from bloodied.core.chance import Chance
from bloodied.core.clock import Activity, span_words
from bloodied.core.sheet import Sheet
from bloodied.games import PATHFINDER
from bloodied.systems.parts.events import Answers, Events, Harm
from bloodied.systems.parts.health import Fields, Health, unhurt
from bloodied.systems.parts.layers import Layered
from bloodied.systems.parts.regrowth import REGROWTH, after_hit, regrow
from bloodied.systems.parts.timers import Countdown, Timer

NO_HIT = Hit(0, trauma=False)  # behind points that are lost with no blow struck


class Part(Layered):
    summary: ClassVar[str] = "None"
    rulings: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[type["Part"], str] | None] = None  # another part, and that need in words
    # Those whom it leaves out get the base game's part for plain monsters.
    reach: ClassVar[Literal["everyone", "hit dice", "heroes"]] = "hit dice"
    switch: ClassVar[str] = ""  # the option that turns on its command, `bind` or `wind`
    command_label: ClassVar[str] = ""  # for that command, in place of the usual one

    # Its own fields of the health
    keeps: ClassVar[Fields] = ()
    timers: ClassVar[tuple[Timer | Countdown, ...]] = ()
    shows: ClassVar[tuple[str, ...]] = ()  # those that are counters
    for_a_fight: ClassVar[tuple[str, ...]] = ()  # flags that are cleared as a fight ends
    for_a_day: ClassVar[tuple[str, ...]] = ()  # and as a campaign day ends

    # Set when the parts are assembled
    events: ClassVar[Events]
    all_fields: ClassVar[Fields]

    home: Game = PATHFINDER  # the game that the pools come from
    heeds_criticals = False  # some part reads `Hit.critical`
    reads: tuple[str, ...] = ()  # any other details of a hit that this part looks at
    scratch_limit = inf  # a plain hit below this that leaves points in the outer pool is a scratch, and does no more
    staggers_at = 0  # the points of the inner pool at which wounds begin to tell
    nonlethal_slack = 0  # how far a nonlethal tally may pass HP and only stagger

    def __init__(self, sheet: Sheet, options: Mapping[str, object], hero: bool) -> None:
        vars(self).update(options)
        self.slow_to_regrow = bool(sheet.regeneration) and self.game.regeneration == "slow"
        regrowing = (("seared", 0), *(REGROWTH if self.slow_to_regrow else ())) if sheet.regeneration else ()
        self.fresh = unhurt((*self.all_fields, *regrowing))
        super().__init__(sheet)
        self.hero = hero
        self.dies_at_zero = sheet.plain or sheet.lifeless or sheet.has("swarm")
        for answer in self.events.setup:
            answer(self)
        self.heeds_criticals |= "critical" in self.reads
        self.reads += ("critical",) * self.heeds_criticals
        self.floored = self.layers if self.stops_at_zero else self.layers[:-1]

    @staticmethod
    def check(options: Any, assembled: type["Part"]) -> None:
        """Raise Refused if its options make no sense together, or among these other parts."""

    @classmethod
    def reaches(cls, sheet: Sheet, hero: bool) -> bool:
        return cls.reach == "everyone" or (not sheet.plain and (hero or cls.reach == "hit dice"))

    # Questions for the pools

    @staticmethod
    def is_hero(sheet: Sheet, options: Any) -> bool:
        """Whether it gets every rule that is meant for characters."""
        return sheet.role == "character"

    def take(self, health: Health, hit: Hit, chance: Chance) -> Health:
        """Where a hit's points go."""
        return self.drain(health, hit.amount, hit.wounding, chance)

    def knocked_out(self, health: Health) -> bool:
        """Whether only nonlethal damage has it at 0, so that it is in no danger."""
        return False

    def nonlethal_conditions(self, health: Health) -> Iterable[Condition]:
        return ()

    def dropped(self, health: Health) -> bool:
        return self.at_zero(health)

    # Questions for the way of dying

    def killed(self, health: Health) -> bool:
        return False

    def dying(self, health: Health) -> bool:
        return False

    def out_cold(self, health: Health) -> bool:
        """Stable, and yet to wake."""
        return False

    def tended(self, health: Health, chance: Chance) -> Health:
        """What any healing does for one who is still in danger after it."""
        return health

    # Questions for the rules of healing and rest

    def spend_surge(self, health: Health) -> Health | None:
        """None if it has none."""
        return None

    def resting(self, health: Health, activity: Activity) -> bool:
        return activity == "rest"

    def breaks_rest(self, health: Health, activity: Activity) -> bool:
        return activity != "rest"

    # What every part can call on

    def at_zero(self, health: Health) -> bool:
        return self.inner_lost(health) >= self.inner.max and not self.knocked_out(health)

    def spared(self, health: Health) -> bool:
        """Whether regeneration keeps it from dying."""
        sheet = self.sheet
        if self.slow_to_regrow:
            return True
        spares = self.home.regeneration == "spares" or sheet.has("regenerates at 0")
        return bool(sheet.regeneration) and spares and not sheet.plain and not seared(health)

    def slain(self, health: Health) -> bool:
        if not self.at_zero(health):
            return False
        return (self.dies_at_zero or self.killed(health)) and not self.spared(health)

    def lose(self, health: Health, points: int, chance: Chance) -> Health:
        """Points of the inner pool that go with no blow struck."""
        after = health._replace(**{self.inner.field: self.inner_lost(health) + points})
        return self._react(health, after, NO_HIT, chance)

    def disturb(self, health: Health, chance: Chance) -> Health:
        for answer in self.events.on_break:
            health = answer(self, health, chance)
        return health

    def _react(self, before: Health, health: Health, hit: Hit, chance: Chance) -> Health:
        lost = self.inner_lost(health)
        if self.stops_at_zero and lost > self.inner.max:
            health = health._replace(**{self.inner.field: self.inner.max})
        harm = Harm(before, hit, lost - self.inner_lost(before))
        for answer in self.events.on_hurt:
            if not health.dead:
                health = answer(self, health, harm, chance)
        return self.settle(health)

    # The contract, kept by asking every part

    def wounds(self, health: Health) -> list[Condition]:
        found: list[Condition] = []
        for answer in self.events.gives:
            found += answer(self, health)
        found += self.nonlethal_conditions(health)
        return found

    def counters(self, health: Health) -> dict[str, int]:
        found = {field: getattr(health, field) for field in ("temp", *self.shows)}
        for answer in self.events.counts:
            found |= answer(self, health)
        return found

    def settle(self, health: Health) -> Health:
        for _, _, most, field in self.floored:
            if getattr(health, field) > most:
                health = health._replace(**{field: most})
        for answer in self.events.on_settle:
            health = answer(self, health)
        if self.inner_lost(health) < self.inner.max or not self.slain(health):
            return health
        if self.dies_at_zero and not self.flesh:
            health = health._replace(**{self.inner.field: self.inner.max})
        return health._replace(dead=True)

    def hit(self, health: Health, hit: Hit, chance: Chance) -> Health:
        amount, outer = hit.amount, self.outer
        lost = self.outer_lost(health) + amount
        critical = hit.critical and self.heeds_criticals
        plain = not (hit.wounding or hit.nonlethal or critical or health.temp or self.sheet.regeneration)
        if plain and lost < outer.max and amount < self.scratch_limit:
            chance.itemise((amount, outer.label))
            return self.disturb(health._replace(**{outer.field: lost}), chance)
        return self._react(health, self.disturb(self.take(health, hit, chance), chance), hit, chance)

    def suffer(self, health: Health, hit: Hit, chance: Chance) -> Health:
        after = super().suffer(health, hit, chance)
        return after_hit(self, after, hit, chance)._replace(seared=0) if self.slow_to_regrow else after

    def start_turn(self, health: Health, chance: Chance) -> Health:
        if not self.slow_to_regrow:
            return super().start_turn(health, chance)
        return self.turn(regrow(self, health, chance), chance)

    def spill(self, health: Health, hit: Hit, chance: Chance) -> Health:
        after = self.drain(health._replace(temp=0), hit.amount, hit.wounding, chance)
        return self._react(health, after._replace(temp=health.temp), NO_HIT, chance)

    def plain_points(self, hit: Hit) -> int:
        if hit.nonlethal or (hit.critical and self.heeds_criticals) or hit.coup:
            return 0
        if hit.searing:
            if self.slow_to_regrow:
                return 0
            return max(0, hit.amount - 1) if self.regeneration_pauses else 0
        return hit.amount

    def sorts_hits_as(self) -> Hashable:
        """A part that has its own way, and doesn't say what that hangs on, is like no other."""
        kinds = (vars(kind) for kind in type(self).__mro__)
        if any(("shorn" in each or "plain_points" in each) and "sorts_hits_as" not in each for each in kinds):
            return self
        return self.reads, self.slow_to_regrow, self.regeneration_pauses

    def heal(self, health: Health, amount: int, chance: Chance) -> Health:
        return self.tended(self.mend(health, amount, f"{amount} healing", chance, nonlethal=amount), chance)

    def regenerate(self, health: Health, points: int, chance: Chance, regrown: int = 0) -> Health:
        nonlethal = min(points, self.tally(health))
        lethal = points
        if self.game.regeneration == "nonlethal":  # then that damage heals first, and regeneration heals no other
            lethal = min(points - nonlethal, points if self.regeneration_pauses else points - regrown)
        if not nonlethal and not (lethal and self.lost(health)):
            return health
        return self.tended(self.mend(health, lethal, "heals by itself", chance, nonlethal), chance)

    def con_drain(self, health: Health, points: int, chance: Chance) -> Health:
        return self.disturb(health, chance)

    def clear(self, health: Health, condition: str) -> Health:
        for answer in self.events.on_clear:
            health = answer(self, health, condition)
        return health

    def turn(self, health: Health, chance: Chance) -> Health:
        return _through(self.events.on_turn, self, health, chance)

    def acted(self, health: Health, chance: Chance) -> Health:
        return _through(self.events.on_act, self, health, chance)

    def end_fight(self, health: Health, chance: Chance) -> Health:
        return _cleared(health, self.for_a_fight)

    def end_day(self, health: Health, chance: Chance) -> Health:
        return _cleared(_through(self.events.on_day_end, self, health, chance), self.for_a_day)

    def slept(self, health: Health, chance: Chance) -> Health:
        return _through(self.events.on_slept, self, health, chance)

    def why_no_healing(self, health: Health) -> str:
        healing = (timer for timer in self.timers if isinstance(timer, Timer) and timer.earns)
        waits = [(wait, timer) for timer in healing if (wait := timer.waits(self, health, "rest"))]
        if not waits:
            return super().why_no_healing(health)
        wait, timer = min(waits, key=lambda each: each[0])
        return f"{timer.earns} takes {span_words(wait)} more{' of unbroken rest' if timer.needs_rest else ''}"

    def spends(self, activity: Activity) -> Activity:
        return activity  # those that never rest are built with no rule for it

    def next_change(self, health: Health, activity: Activity) -> int | None:
        first = None
        for answer in self.events.waits:
            wait: int | None = answer(self, health, activity)
            if wait is not None and (first is None or wait < first):
                first = wait
        return first

    def elapse(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if self.breaks_rest(health, activity):
            for answer in self.events.on_stir:
                health = answer(self, health, activity, chance)
            health = self.disturb(health, chance)
        if not seconds:
            return health
        for answer in self.events.on_time:
            if not health.dead:
                health = answer(self, health, seconds, activity, chance)
        return health


def _through(answers: Answers, build: Part, health: Health, chance: Chance) -> Health:
    for answer in answers:
        if not health.dead:
            health = answer(build, health, chance)
    return health


def _cleared(health: Health, flags: tuple[str, ...]) -> Health:
    for flag in flags:
        if getattr(health, flag):
            health = health._replace(**{flag: False})
    return health


class Flesh(Part):
    """Pools that have flesh beneath the outer one."""


NEEDS_FLESH = Flesh, "a second pool, of wounds, beneath the outer one"
