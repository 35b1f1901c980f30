"""Everyone in play at one moment, and an action's workspace: a copy of that to change, and the dice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol, Self, TypeVar

from msgspec import Struct

from bloodied.combat.contract.referee import Referee
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import Count, Tally
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.core.chance import Chance
from bloodied.core.errors import ImpossibleRoll, Refused
from bloodied.core.sheet import Side


class InForce(Protocol):
    """As much of a set of rules as a fight needs."""

    @property
    def system(self) -> Referee: ...
    @property
    def effects(self) -> Catalogue: ...


class Fight(Struct, frozen=True, omit_defaults=True):
    round: int  # 0 is a surprise round
    turn: int | None = None  # a creature's id
    count: Count | None = None  # where that turn began, whatever has been reordered since
    tick: int = 0
    earned: int = 0  # XP for beaten foes that have left the table
    down: tuple[int, ...] = ()  # those who were out of it when they joined, and haven't got up since
    side: Side | None = None  # whose turn it is, under side initiative
    sides: tuple[int, ...] = ()  # and what the party and the foes rolled for this round
    morale: Tally = ()  # by side: its passes, the causes that it has checked for, and its losses off the table
    reacting: bool = False  # the turn is a readied action, within another creature's


class Turn(Struct, frozen=True, omit_defaults=True):
    """A turn as it was once handed on, for a history that is played again."""

    round: int
    taker: int
    # Each living creature in the fight, with the last round in which its turn had come
    others: tuple[tuple[int, int], ...] = ()
    followed: bool = False  # a later line ends this turn


@dataclass
class Board:
    rules: InForce
    clock: int = 0
    fight: Fight | None = None
    creatures: dict[int, Creature] = field(default_factory=dict)  # by id, in the order added
    effects: Catalogue = field(default_factory=dict)  # defined in play. Replace it; never change it in place
    timers: tuple[tuple[str, int], ...] = ()  # each with the time at which it runs out
    unrested: int = 0  # seconds that the party has explored since it rested

    def copy(self) -> Self:
        return replace(self, creatures=dict(self.creatures))

    def turn_order(self) -> list[Creature]:
        """Those in the fight: highest initiative first, or lowest count first where turns go by ticks."""
        sign = 1 if self.rules.system.ticks_a_round else -1
        places = [(creature.place, creature) for creature in self.creatures.values() if creature.place]
        return [creature for _, creature in sorted(places, key=lambda each: (sign * each[0].initiative, each[0].rank))]

    def moment(self, chance: Chance) -> Moment:
        system, fight = self.rules.system, self.fight
        own = {**self.rules.effects, **self.effects}
        if fight and system.ticks_a_round:
            return Moment(system, chance, self.clock, True, None, fight.tick, own)
        return Moment(system, chance, self.clock, bool(fight), fight.count if fight else None, None, own)


B = TypeVar("B", bound=Board)
T = TypeVar("T")


@dataclass
class Scene(Generic[B]):
    state: B
    chance: Chance
    # Told at each midnight of a long span, and at its end, of each creature that may have changed
    on_day: Callable[[Creature, int], None] = lambda creature, clock: None
    on_round: Callable[[], None] = lambda: None  # told as a round has ended, before the next one's first turn starts
    kept_turn: Turn | None = None  # where the turn goes, if this action hands it on
    said: tuple[str, ...] = ()  # these two are the action's own
    resisting: tuple[int, ...] = ()

    @property
    def system(self) -> Referee:
        return self.state.rules.system

    @property
    def now(self) -> Moment:
        now = self.state.moment(self.chance)
        return now._replace(said=self.said, resisting=self.resisting) if self.said or self.resisting else now

    def __getitem__(self, key: int) -> Creature:
        if key not in self.state.creatures:
            raise Refused("A creature that it names is not on the table.")
        return self.state.creatures[key]

    def everyone(self) -> list[Creature]:
        return list(self.state.creatures.values())

    def living(self) -> list[Creature]:
        return [creature for creature in self.everyone() if not creature.health.dead]

    def put(self, *creatures: Creature) -> None:
        for creature in creatures:
            self.state.creatures[creature.id] = creature

    def set_clock(self, clock: int) -> None:
        self.state.clock = clock
        self.chance.at(clock)

    def say(self, who: str, text: str) -> None:
        self.chance.say(who, "{}", text)

    def change(self, key: int, rule: Callable[[Creature, Moment], Creature]) -> None:
        with self.about(self[key]):
            self.put(rule(self[key], self.now))

    def change_all(self, rule: Callable[[Creature, Moment], Creature]) -> None:
        now = self.now
        self.put(*(rule(creature, now) for creature in self.everyone()))

    @contextmanager
    def about(self, creature: Creature) -> Iterator[None]:
        """A refusal in here is put in this creature's name."""
        try:
            yield
        except Refused as refusal:
            if (text := str(refusal)).startswith(creature.name):
                raise
            raise type(refusal)(f"{creature.name}: {text}{'' if text.endswith(('.', '?')) else '.'}") from None

    def for_each(self, targets: Iterable[T], deed: Callable[[T], None]) -> None:
        """Pass over those for whom it is refused, and say so. It is refused only if that is all of them."""
        listed, refusals = list(targets), list[Refused]()
        for target in listed:
            before = self.state.copy() if len(listed) > 1 else self.state
            try:
                with self.chance.attempt():
                    deed(target)
            except Refused as refusal:
                refusals.append(refusal)
                if isinstance(refusal, ImpossibleRoll):
                    raise
                self.state = before
                self.chance.caution("", f"passed over: {refusal}")
        if listed and len(refusals) == len(listed):
            raise Refused(" ".join(dict.fromkeys(map(str, refusals[:3]))))
