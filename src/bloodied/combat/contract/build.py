"""Half of a system's contract: one creature's maxima and defences, and the rules that change its health."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Hashable, Iterable
from functools import lru_cache
from math import floor
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from bloodied.combat.contract.blows import DETAILS, Hit, blanks
from bloodied.combat.contract.conditions import Condition, Stance, stance_of
from bloodied.combat.contract.fighter import CombatFigures, Fighter
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.regeneration import SEARED, seared, with_seared
from bloodied.core.abilities import Save
from bloodied.core.chance import Chance, outcomes
from bloodied.core.clock import HOUR, Activity, span_words
from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused, unknown
from bloodied.core.sheet import Sheet


class Health(Protocol):
    """A NamedTuple of ints and bools whose defaults are an unhurt creature.

    It has `dead`, `temp`, and `POOL_lost` for each pool. Keeping what was lost, not what is left, is how
    damage survives a change of maximum. Timers are countdowns or tallies, never clock times.
    """

    @property
    def dead(self) -> bool: ...
    @property
    def temp(self) -> int: ...
    def _replace(self, *args: Any, **changes: Any) -> Self: ...
    def _asdict(self) -> dict[str, Any]: ...


H = TypeVar("H", bound=Health)


class Pool(NamedTuple):
    name: str
    label: str
    now: int
    max: int


class Growth(NamedTuple):
    """The hit dice behind a pool: one roll for each, first level first."""

    pool: str
    rolls: tuple[Dice, ...]

    @property
    def average(self) -> int:
        return int(sum(max(1, roll.average) for roll in self.rolls))

    @property
    def floor_points(self) -> int:
        """How much of the average is there only because each die gives at least 1."""
        return self.average - floor(sum(roll.average for roll in self.rolls))


def cure_dice(tier: int, level: int) -> Dice:
    return dice(tier, 8, min(level, 5 * tier))


def never_rests(sheet: Sheet) -> bool:
    return sheet.type == "construct" or (sheet.type == "undead" and sheet.intelligence is None)


@lru_cache(maxsize=16384)
def _shorn(hit: Hit, reads: tuple[str, ...]) -> Hit:
    return hit._replace(necrotic=None, **blanks(reads))


class Build(CombatFigures, ABC, Generic[H]):
    """Each rule takes a health and returns the next, or raises Refused. None is asked about the dead."""

    fresh: H
    game: Game  # the one that it is played in, which its system sets
    growth: Growth | None = None  # lets a table roll the maximum instead of taking the average
    _last_stance: tuple[H | None, Stance] = (None, Stance())
    reserve = ""  # a pool that is spent on healing, such as surges
    lasting: tuple[str, ...] = ()  # fields of the health that outlast any wound, such as injuries
    needs_searing = False  # nothing but what stops its regeneration can put it out of a fight
    fights_on_by = ""  # "diehard" or "ferocity", if it has one and these rules apply it
    regeneration_pauses = True  # for a round after fire, acid, or whatever else its sheet lists
    # False promises that what the outer pool has lost decides only how many plain points it can still take
    minds_scratches = True
    reads: tuple[str, ...] = tuple(DETAILS)  # the details of a hit that its rules look at
    on_dropping = ""  # an effect of the game's catalogue that each drop puts on it
    short_rest = HOUR  # in a game that has them
    long_rest_fills = False  # it restores the whole outer pool
    has_long_rests = False  # of its own, which `until_long_rest` times
    heals_as_cures = False  # other healing magic counts as a cure of about its strength, and its own dice aren't rolled

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.working: list[str] = []  # how the maxima and defences came about
        self.imposed: tuple[Condition, ...] = ()
        self.waived: frozenset[str] = frozenset()
        self.thins = sheet.has("thins when bloodied")  # as a swarm does, in some games
        if sheet.regeneration and hasattr(self, "fresh"):
            self.fresh = with_seared(self.fresh, 0)

    # What a system must say

    @abstractmethod
    def pools(self, health: H) -> list[Pool]:
        """Outermost first."""

    @abstractmethod
    def wounds(self, health: H) -> Iterable[Condition]:
        """The conditions that follow from a living creature's health."""

    @abstractmethod
    def peril(self, health: H) -> float:
        """0 when unhurt, 1 on dropping, and more on the way to death. Tactics see this, never the pools."""

    @abstractmethod
    def hit(self, health: H, hit: Hit, chance: Chance) -> H: ...

    @abstractmethod
    def heal(self, health: H, amount: int, chance: Chance) -> H:
        """Magical healing whose total is known."""

    # What a system may say

    def counters(self, health: H) -> dict[str, int]:
        return {"temp": health.temp}

    def settle(self, health: H) -> H:
        """Make `health` consistent after a maximum or a figure was changed from outside."""
        return health

    def cure(self, health: H, tier: int, level: int, chance: Chance) -> H:
        return self.heal(health, chance.total(self.game.cure_dice(tier, level), "cure"), chance)

    def cure_pool(self, health: H, pool: str, tier: int, level: int, chance: Chance) -> H:
        """A cure whose caster has named the pool that it goes to."""
        raise Refused("under these rules, a cure's caster doesn't choose a pool")

    def treat(self, health: H, amount: int, chance: Chance) -> H:
        raise Refused("these rules have no Treat Deadly Wounds")

    def stabilize(self, health: H, chance: Chance) -> H:
        raise Refused("nobody is ever dying under these rules, so there is no stabilize")

    def bind(self, health: H, chance: Chance) -> H:
        raise Refused("these rules have no bleeding, so there is nothing to bind")

    def first_aid(self, health: H, chance: Chance) -> H:
        """What a comrade does for one in danger."""
        return self.stabilize(health, chance)

    def wind(self, health: H, fighting: bool, chance: Chance) -> H:
        raise Refused("these rules have no second wind")

    def spend_hit_dice(self, health: H, number: int, chance: Chance) -> H:
        """A `wind` in which the player says how many."""
        raise Refused("these rules spend no hit dice, so wind takes no number")

    def con_damage(self, health: H, points: int, chance: Chance) -> H:
        raise Refused("these rules have no con-damage")

    def con_drain(self, health: H, points: int, chance: Chance) -> H:
        """What drain does besides lowering the score, which the table sees to."""
        return health

    def poison_dc(self, before: H, after: H, dc: int, chance: Chance) -> int:
        return dc

    def clear(self, health: H, condition: str) -> H:
        """End by hand a condition that `wounds` gives, if the rules let it end that way."""
        return health

    def turn(self, health: H, chance: Chance) -> H:
        """Its turn starts, and any fast healing is done. Outside a fight that is every 6 seconds."""
        return health

    def regenerate(self, health: H, points: int, chance: Chance, regrown: int = 0) -> H:
        """Where a turn's points of fast healing go. `regrown` is how many of them are from regeneration."""
        return self.heal(health, points, chance) if self.peril(health) else health

    def spill(self, health: H, hit: Hit, chance: Chance) -> H:
        """Damage that no longer fits, now that a maximum has fallen. Temporary HP take none of it."""
        return self.hit(health._replace(temp=0), hit, chance)._replace(temp=health.temp)

    def acted(self, health: H, chance: Chance) -> H:
        """It has taken a standard action."""
        return health

    def end_fight(self, health: H, chance: Chance) -> H:
        return health

    def next_change(self, health: H, activity: Activity) -> int | None:
        """Seconds until time alone rolls a die or crosses a line. `elapse` is never asked to go further."""
        return None

    def elapse(self, health: H, seconds: int, activity: Activity, chance: Chance) -> H:
        """Time passes. A fight starts with 0 seconds of "fight", which breaks a rest."""
        return health

    def end_day(self, health: H, chance: Chance) -> H:
        return health

    def fit(self, health: H) -> bool:
        """Whether there is nothing left to recover."""
        return not health.dead and all(pool.now == pool.max for pool in self.pools(health)) and not self.peril(health)

    def why_no_healing(self, health: H) -> str:
        """For a creature that isn't fit, and has just rested to no effect: the reason."""
        if never_rests(self.sheet):
            return f"{'constructs' if self.sheet.type == 'construct' else 'mindless undead'} never heal by resting"
        wait = self.next_change(health, "rest")
        return f"nothing changes for another {span_words(wait)} of rest" if wait else "rest doesn't heal these wounds"

    def until_long_rest(self, health: H) -> int | None:
        """Seconds of rest; None if none would count."""
        return None

    def drops(self, before: H, after: H) -> bool:
        return not self.at_zero(before) and (after.dead or self.at_zero(after))

    def must_rest(self, health: H) -> str:
        """Why even light activity would harm it, if it would."""
        return ""

    def at_zero(self, health: H) -> bool:
        """Whether it has no points left, which is the end of a swarm."""
        return self.peril(health) >= 1

    def shorn(self, hit: Hit) -> Hit:
        """The hit without the details that these rules never read, so that the simulator has fewer to tell apart."""
        return _shorn(hit, self.reads)

    def plain_points(self, hit: Hit) -> int:
        """How many of a hit's points act just as that many hits of 1 would, wherever those roll no dice.

        They come after the rest of the hit. The simulator then fills most of its tables by itself.
        """
        return 0

    def sorts_hits_as(self) -> Hashable:
        """Builds that give the same have the same `shorn` and `plain_points`, so the simulator sorts a hit once."""
        return self

    # What follows from the above

    @property
    def has_own_cure(self) -> bool:
        """Otherwise a cure is healing like any other."""
        return type(self).cure is not Build.cure

    @property
    def has_own_con_damage(self) -> bool:
        """Otherwise Con damage lowers maxima as the base game's does, with no help from the system."""
        return type(self).con_damage is not Build.con_damage

    def spends(self, activity: Activity) -> Activity:
        """What to tell `next_change` and `elapse`. No system heals in a fight, so that stands for earning nothing."""
        return "fight" if never_rests(self.sheet) else activity

    def start_turn(self, health: H, chance: Chance) -> H:
        """Fast healing and regeneration, which every system gets, and then the system's own `turn`."""
        sheet = self.sheet
        if not sheet.fast_healing and not sheet.regeneration:
            return self.turn(health, chance)
        turns = max(0, seared(health) - 1)
        if turns:
            chance.explain("regeneration is off this round")
        if seared(health):
            health = with_seared(health, turns)
        regrown = 0 if turns else sheet.regeneration
        if sheet.fast_healing or regrown:
            health = self.regenerate(health, sheet.fast_healing + regrown, chance, regrown)
        if not health.dead:
            health = self.turn(health, chance)
        return with_seared(health, turns) if turns else health

    def under(self, imposed: Iterable[Condition], waived: Iterable[str] = ()) -> Self:
        """The same creature with the conditions that the table has put on it, or lifted by force."""
        changed, catalogue = object.__new__(type(self)), self.game.catalogue
        changed.__dict__ = self.__dict__.copy()  # several times as quick as `copy`
        changed.imposed, changed.waived = tuple([each.as_in(catalogue) for each in imposed]), frozenset(waived)
        changed._last_stance = None, Stance()
        return changed

    def own_conditions(self, health: H) -> list[Condition]:
        """All that follow from its health, under any system."""
        own = [*self.wounds(health)]
        if self.thins and self.peril(health) >= 0.5:
            own.append(Condition("thinned", "it has lost half its points"))
        return own

    def conditions(self, health: H) -> list[Condition]:
        catalogue = self.game.catalogue
        if health.dead:
            return [Condition("dead", "the log says how").as_in(catalogue)]
        own = self.own_conditions(health)
        if not own:
            return [*self.imposed]
        return [*[each.as_in(catalogue) for each in own if each.name not in self.waived], *self.imposed]

    def stance(self, health: H) -> Stance:
        # Exact odds replay a rule for each outcome, and so ask about one health many times running.
        if (known := self._last_stance)[0] != health:
            worn = self.worn.exactly(self.sheet) if self.imposed and self.game.con_damage_lowers_score else self.worn
            known = self._last_stance = health, stance_of(self.conditions(health), worn)
        return known[1]

    def initiative(self, health: H) -> int:
        return self.sheet.initiative + self.stance(health).initiative

    def save_bonus(self, stance: Stance, save: Save) -> int:
        return self.game.save_bonus(self.sheet, stance, save)

    def fortitude(self, health: H, dc: int, against: str, chance: Chance) -> bool:
        return self.makes_save(health, self.game.saves.body, dc, against, chance)

    def makes_save(self, health: H, save: Save, dc: int, against: str, chance: Chance) -> bool:
        bonus = self.save_bonus(stance := self.stance(health), save)
        chance = self.game.sway(Fighter(self, stance), f"{save}_save").on(chance)
        return self.game.roll_save(bonus, dc, f"{self.game.saves.names[save]} save against {against}", chance)

    def act(self, health: H, chance: Chance) -> H:
        """Take a standard action, which is fighting as far as a rest is concerned."""
        return self.acted(self.elapse(health, 0, "fight", chance), chance)

    def regrows(self, health: H, hit: Hit) -> bool:
        """Whether regeneration spares it the saves against death that this hit would call for."""
        return bool(self.sheet.regeneration) and not (self.sheet.plain or hit.searing or seared(health))

    def suffer(self, health: H, hit: Hit, chance: Chance) -> H:
        """Take a hit, and any save against a coup de grace."""
        if hit.at_zero == "spares" and not health.dead:
            hit = self._short_of_dropping(health, hit, chance)
        if health.dead or not (hit.amount or hit.wounding):
            chance.explain("already dead" if health.dead else "no harm done")
            return health
        if hit.searing and self.sheet.regeneration and self.regeneration_pauses:
            after = with_seared(self.hit(with_seared(health, SEARED), hit, chance), SEARED)
        else:
            after = self.hit(health, hit, chance)
        if self.sheet.has("swarm") and not hit.nonlethal and self.at_zero(after):
            after = after._replace(dead=True)
        if hit.at_zero == "kills" and not after.dead and self.at_zero(after):
            chance.explain("with no points left, it is destroyed")
            after = after._replace(dead=True)
        deadly = hit.coup and not after.dead and not self.regrows(after, hit)
        if deadly and not self.fortitude(after, 10 + hit.amount, "a coup de grace", chance):
            after = after._replace(dead=True)
        return after

    def _short_of_dropping(self, health: H, hit: Hit, chance: Chance) -> Hit:
        def drops(amount: int) -> bool:
            ways = outcomes(lambda dice: self.hit(health, hit._replace(amount=amount), dice))
            return all(way.dead or self.peril(way) >= 1 for way in ways)

        most = bisect_left(range(1, hit.amount + 1), True, key=drops)
        if most < hit.amount:
            chance.explain("it can't take the last point, so {}:", most)
        return hit._replace(amount=most)

    def override(self, health: H, name: str, value: int) -> H:
        """Set a pool or a counter by hand. This is also how the dead are raised."""
        pools = {pool.name: pool for pool in self.pools(health)}
        counters = [counter for counter in self.counters(health) if counter in health._asdict()]
        if name in counters and value >= 0:
            changed = self.settle(health._replace(**{name: value}))
        elif name in pools and value <= pools[name].max:
            changed = self.settle(health._replace(dead=False, **{f"{name}_lost": pools[name].max - value}))
        elif name in counters or name in pools:
            raise Refused(f"{name} can't be " + (f"above its maximum of {pools[name].max}" if value > 0 else "below 0"))
        else:
            raise unknown("pool or counter", name, [*pools, *counters])
        if (self.counters(changed) | {pool.name: pool.now for pool in self.pools(changed)})[name] != value:
            raise Refused(f"{name} can't be {value} under these rules")
        return changed
