"""A creature in play, and the moment at which a rule meets it."""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from bloodied.combat.contract.build import Build, Health
from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.referee import Referee
from bloodied.combat.creature.status import UNTOUCHED, Count, Status
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.effects.stance import Stance
from bloodied.core.chance import Chance
from bloodied.core.frozen import Frozen
from bloodied.core.sheet import Sheet


class Place(Struct, frozen=True, omit_defaults=True):
    """A creature's place in a fight."""

    initiative: int
    rank: float  # breaks ties, lowest first
    round: int = -1  # the last in which its turn came
    delaying: bool = False
    surprised: bool = False  # until its first turn
    resumes: bool = False  # it delayed, and has been given a later count in the same round
    newcomer: bool = False  # it joined in this round, and hasn't acted

    @property
    def count(self) -> Count:
        return Count(self.initiative, self.rank)


class Creature(Struct, frozen=True, eq=False):
    """Never changed in place. Use `fitting.with_status` for a new status, since the build follows from it."""

    id: int
    sheet: Sheet  # as written. That of its build has any change to Con and levels worked in
    build: Build[Any]
    health: Health
    status: Status = UNTOUCHED
    hidden: bool = False
    place: Place | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Creature) and (self._state(), self.sheet) == (other._state(), other.sheet)

    def __hash__(self) -> int:
        return hash(self._state())

    def _state(self) -> tuple[object, ...]:
        return self.id, self.health, self.status, self.hidden, self.place

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> "Creature": ...

    else:
        but = Struct.__replace__  # with no call in Python between

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def conditions(self) -> list[Condition]:
        return self.build.conditions(self.health)

    @property
    def stance(self) -> Stance:
        return self.build.stance(self.health)

    @property
    def fighter(self) -> Fighter:
        return Fighter(self.build, self.stance)

    @property
    def inert(self) -> bool:
        """Dead or turned to stone, so that it takes no turns and no harm."""
        return self.health.dead or (bool(self.status.effects) and self.stance.unharmed)

    @property
    def fit(self) -> bool:
        """Whether there is nothing left to recover."""
        status = self.status
        harmed = status.damage or status.drain or status.drain_due or status.levels or status.afflictions
        suffers = any(outcome.kind != "heal" for each in status.effects for outcome in each.effect.each_turn)
        weary = any("long rest" in each.effect.ended_by for each in status.effects)
        return not (harmed or suffers or weary) and self.build.fit(self.health)

    def has(self, condition: str) -> bool:
        return any(each.name == condition for each in self.conditions)


class Moment(Frozen, frozen=True):
    """When a rule runs, under what, and who answers for the dice."""

    system: Referee
    chance: Chance
    clock: int = 0
    fighting: bool = False
    turn: Count | None = None  # where the turn order stands
    tick: int | None = None  # or the count of ticks, where turns go by those
    own_effects: Catalogue | None = None
    said: tuple[str, ...] = ()  # of this line's rolls: "advantage", "disadvantage", and "near" or "far"
    resisting: tuple[int, ...] = ()  # those whose failed saves succeed instead

    if TYPE_CHECKING:

        @property
        def game(self) -> Game: ...

    else:
        game = property(attrgetter("system.game"))  # nearly every rule asks

    @property
    def catalogue(self) -> Catalogue:
        return {**self.game.catalogue, **self.own_effects} if self.own_effects else self.game.catalogue

    def say(self, creature: Creature, template: str, *figures: object) -> None:
        self.chance.say(creature.name, template, *figures)

    def dice_of(self, creature: Creature) -> Chance:
        """For its own rolls, which its player makes if it is in the party."""
        self.chance.speak_of(creature.name, creature.sheet.side == "party", creature.id)
        return self.chance

    def dice_on(self, creature: Creature) -> Chance:
        """For what is rolled against it, which no player is asked for."""
        self.chance.speak_of(creature.name)
        return self.chance
