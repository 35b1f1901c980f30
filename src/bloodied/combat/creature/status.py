"""All that has befallen a creature besides its wounds. It is the same under every system."""

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.effects.effect import ENDINGS, Effect
from bloodied.core.abilities import Course, Outcome, Save
from bloodied.core.clock import clock_words
from bloodied.core.names import several
from bloodied.core.sheet import ENERGIES

Tally = tuple[tuple[str, int], ...]
OWN_GRIP = "its own grip"  # the cause of being grappled, for one who holds another
_BY_TURNS = frozenset(("turn", "next turn's end", "turn's end"))


def tallied(tally: Tally, name: str) -> int:
    return dict(tally).get(name, 0) if tally else 0


def added(tally: Tally, name: str, number: int) -> Tally:
    """Sorted, and with no zeros, so that equal tallies compare equal."""
    counts = dict(tally) | {name: tallied(tally, name) + number}
    return tuple(sorted((each, count) for each, count in counts.items() if count > 0))


class Count(NamedTuple):
    """A point in the turn order."""

    initiative: int
    rank: float  # breaks ties, lowest first

    def comes_after(self, other: "Count") -> bool:
        return (-self.initiative, self.rank) > (-other.initiative, other.rank)


ESCAPE = "escape"  # stands for a save, where a grapple check ends an effect


class Saving(NamedTuple):
    """The save that ends an effect, which comes on each of its turns."""

    save: Save
    dc: int
    words: str = ""  # for it, in a game with no DCs
    late: bool = False  # it comes as the turn ends, and not as it starts
    kinds: tuple[str, ...] = ()  # of the ability that it is against

    def __str__(self) -> str:
        if self.late:
            return f"a DC {self.dc} {self.save.title()} save as its turn ends"
        if self.words:
            return f"a {self.words} on its turn"
        return f"a DC {self.dc} {self.save.title()} save on its turn"


class Ties(NamedTuple):
    """What else can end an effect, or follows from who made it."""

    maker: int = 0  # the id of a charmer, or of the caster whose spell it is
    linked: bool = False  # it lasts only while its maker concentrates
    escape_dc: int = 0
    by_strength: bool = False  # the escape is a plain Strength check
    gripped: bool = False  # it comes of being held, and ends with the grip


class Running(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An effect that is on a creature."""

    effect: Effect
    ends: int | None = None  # on the clock
    count: Count | None = None  # in a fight, it ends just before the count on which it began
    tick: int | None = None  # or at this tick, where turns go by ticks
    times: int = 0  # or, if it does something each turn, after this many more
    began: int | None = None  # kept only where something follows it
    cause: str = ""  # the ability that put it on
    holder: int = 0  # the id of the creature whose grip it is
    saving: Saving | None = None
    ties: Ties = Ties()

    @property
    def name(self) -> str:
        return self.effect.name

    @property
    def label(self) -> str:
        """Its name, with the energy that tells it from another of that name."""
        energies = sorted(self.effect.energies.intersection(ENERGIES) - {"negative"})
        return f"{self.name} ({', '.join(energies)})" if energies else self.name

    @property
    def passing(self) -> bool:
        return (
            self.ends is not None or bool(self.times or self.saving) or not _BY_TURNS.isdisjoint(self.effect.ended_by)
        )

    @property
    def swallows(self) -> bool:
        """Whether it is inside its holder, where it stays after it drops."""
        ties = self.ties
        return bool(self.holder) and self.name not in ("grappled", "pinned") and not (ties.escape_dc or ties.gripped)

    @property
    def minds_turns(self) -> bool:
        """Whether its bearer's turn does anything to it, or it to its bearer."""
        return bool(
            self.effect.each_turn or self.saving or self.effect.figure("turn_temp")
        ) or not _BY_TURNS.isdisjoint(self.effect.ended_by)

    def left_of(self, stat: str) -> int:
        """Of a figure that is used up, such as `points`."""
        return next(each.amount for each in self.effect.modifiers if each.stat == stat)

    def worn_to(self, stat: str, left: int) -> "Running":
        figures = tuple(each._replace(amount=left) if each.stat == stat else each for each in self.effect.modifiers)
        return replace(self, effect=replace(self.effect, modifiers=figures))

    @property
    def or_save(self) -> str:
        escape = f", or until it escapes (DC {self.ties.escape_dc})" if self.ties.escape_dc else ""
        linked = ", while its caster concentrates" if self.ties.linked else ""
        return (f", or until {self.saving}" if self.saving else "") + escape + linked

    @property
    def until(self) -> str:
        if self.ends is not None:
            return f"until {clock_words(self.ends)}{self.or_save}"
        if self.times:
            return f"for {several(self.times, 'more turn')}{self.or_save}"
        if self.saving:
            return f"until {self.saving}"
        if self.ties.escape_dc:
            return f"until it escapes (DC {self.ties.escape_dc})"
        if self.ties.linked and not self.effect.ended_by:
            return "while its caster concentrates"
        if self.cause == OWN_GRIP:
            return "until it lets go"
        if self.holder:
            return "until it gets out or its captor drops" if self.swallows else "until it escapes or either drops"
        return "until " + (" or ".join(ENDINGS[each] for each in self.effect.ended_by) or "cleared")


class Affliction(Struct, frozen=True, omit_defaults=True):
    """A poison or disease that is running its course."""

    name: str
    outcomes: tuple[Outcome, ...]
    course: Course
    printed_dc: int
    left: int = 0  # times still to come; 0 is until cured
    due: int | None = None  # on the clock. Left out, it is due at each turn
    saved: int = 0  # in a row
    doses: int = 1
    wound_dc: int = 0  # what the system adds for the wound that let it in
    dormant: bool = False  # it has done nothing yet

    @property
    def label(self) -> str:
        """Its name, with the figures that tell it from another of that name."""
        harms = (f"{each.amount} {each.to}" if each.amount.maximum else each.to or each.kind for each in self.outcomes)
        return f"{self.name} ({', '.join((f'dc {self.printed_dc}', *harms))})"

    @property
    def dc(self) -> int:
        return self.printed_dc + self.wound_dc + 2 * (self.doses - 1)


class NegativeLevel(Struct, frozen=True, omit_defaults=True):
    dc: int  # 0 for one that lapses with no save
    due: int | None = None  # when its one save comes; left out once that has failed


class Sleep(NamedTuple):
    rested: int = 0  # unbroken seconds, counted only while there is something to recover
    slept: bool = False
    healed_today: bool = False


class Demise(NamedTuple):
    """When and how it died, for the spells that raise the dead."""

    clock: int
    by_death_effect: bool = False
    turn: Count | None = None  # in a fight


class Status(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    effects: tuple[Running, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    damage: Tally = ()  # by score
    drain: Tally = ()
    drain_due: int = 0  # Con drain that reaches the score when the fight ends
    levels: tuple[NegativeLevel, ...] = ()
    waived: frozenset[str] = frozenset()  # conditions of wounds, lifted by force
    temp_from: str = ""  # the effect that its temporary HP end with
    spent: Tally = ()  # uses, by ability
    recharging: Tally = ()  # turns to wait, by ability
    landed: Tally = ()  # hits since its turn began, by target and attack, if it can rend
    rest: Sleep = Sleep()
    died: Demise | None = None
    uncharged: tuple[str, ...] = ()  # the abilities that wait for a roll to recharge
    legendary: int = 0  # the legendary actions that it has taken since its turn began
    splits: int = 0  # how many times it has been halved

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> "Status": ...

    else:
        but = Struct.__replace__  # with no call in Python between

    def shifted(self, seconds: int) -> "Status":
        """With every time on the clock moved, so that the same plight at another time compares equal."""

        def moved(clock: int | None) -> int | None:
            return None if clock is None else clock + seconds

        return self.but(
            effects=tuple(replace(each, ends=moved(each.ends), began=moved(each.began)) for each in self.effects),
            afflictions=tuple(replace(each, due=moved(each.due)) for each in self.afflictions),
            levels=tuple(replace(each, due=moved(each.due)) for each in self.levels),
        )


UNTOUCHED = Status()
