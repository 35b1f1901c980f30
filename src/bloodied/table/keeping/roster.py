"""Who is on the table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from bloodied.combat import turn_order
from bloodied.combat.actions.action import Action, OnEach
from bloodied.combat.contract.build import Growth
from bloodied.combat.contract.revision import maxima, pinned
from bloodied.combat.creature.abilities import arrive
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.printed import mark
from bloodied.combat.scene import Scene
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.converting import conversion_notes, for_game
from bloodied.table.roll_call import check_name, numbered
from bloodied.table.state import MAX_CREATURES, State


def roll_growth(creature: Creature, growth: Growth, now: Moment) -> int:
    return sum(max(1, now.dice_of(creature).total(roll, "hit die")) for roll in growth.rolls)


class Add(Action, frozen=True):
    """They take ids from `first_id` up."""

    first_id: int
    groups: tuple[tuple[Sheet, int], ...]
    rolled: bool = False
    hidden: bool = False
    initiative: int | None = None  # for all of them, if they join a fight
    together: bool = False  # they share one rolled count
    notes: tuple[str, ...] = ()  # what the file held that couldn't be read
    ids: tuple[int, ...] = ()  # one for each, where some keep theirs from a line that this one corrects

    @classmethod
    def of(cls, state: State, sheets: Iterable[Sheet], **how: Any) -> "Add":
        runs = ((for_game(sheet, state.rules.game), len(list(alike))) for sheet, alike in groupby(sheets))
        return cls(state.next_id, tuple(runs), **how)

    @property
    def arrivals(self) -> list[tuple[int, Sheet]]:
        """Each one's id and sheet."""
        sheets = [sheet for sheet, count in self.groups for _ in range(count)]
        return list(zip(self.ids, sheets, strict=True) if self.ids else enumerate(sheets, self.first_id))

    def names(self, state: State) -> dict[int, str]:
        """What each would be called on that table."""
        sheets = dict(self.arrivals)
        names = numbered(list(sheets.values()), (each.name for each in state.creatures.values()))
        return dict(zip(sheets, names, strict=True))

    def happen(self, scene: Scene[State]) -> None:
        self.seat(scene)
        for sheet in dict.fromkeys(sheet for sheet, _ in self.groups):
            _introduce(scene, sheet)
        for note in self.notes:
            scene.chance.caution("", note)

    def seat(self, scene: Scene[State]) -> None:
        arrivals, start = self.arrivals, None if self.initiative is None else turn_order.Start(self.initiative)
        if len(scene.state.creatures) + len(arrivals) > MAX_CREATURES:
            raise Refused(f"A table holds at most {MAX_CREATURES} creatures. Remove some, or keep them in the library.")
        for (key, sheet), name in zip(arrivals, self.names(scene.state).values(), strict=True):
            check_name(name, scene.everyone())
            creature = self._arrival(scene, replace(sheet, name=name, hidden=False), key)
            scene.put(creature.but(hidden=self.hidden or sheet.hidden))
            if scene.state.fight:
                joined = turn_order.join(scene, key, start)
                start = joined if self.together else start
        scene.state.next_id = max(scene.state.next_id, self.first_id + len(arrivals))

    def _arrival(self, scene: Scene[State], sheet: Sheet, key: int) -> Creature:
        creature, system = enter(scene.system, sheet, key), scene.system
        growth = creature.build.growth
        if self.rolled and growth and sheet.maximum(growth.pool) is None:
            unrolled = maxima(system.build(replace(sheet, hp=None)))[growth.pool] - growth.average
            creature = enter(
                system, pinned(sheet, growth.pool, unrolled + roll_growth(creature, growth, scene.now)), key
            )
        with scene.about(creature):
            return mark(arrive(creature, scene.now), scene.now)


def _introduce(scene: Scene[State], sheet: Sheet) -> None:
    """What the game master should know about how it was read."""
    if sheet.plain:
        scene.say(sheet.name, "has no hit dice, so it has plain HP and dies at 0")
    if sheet.role == "character" and sheet.side == "foes":
        scene.say(sheet.name, "is a foe; set side=party changes that")
    caution_about(scene, sheet)


def caution_about(scene: Scene[State], sheet: Sheet) -> None:
    for note in (*conversion_notes(sheet), *(f"not understood: {text}" for text in sheet.unread)):
        scene.chance.caution(sheet.name, note)


class Remove(Action, frozen=True):
    targets: tuple[int, ...]

    def happen(self, scene: Scene[State]) -> None:
        for key in self.targets:
            scene.say(scene[key].name, "leaves the table")
        turn_order.leave(scene, list(self.targets))


class ClearFoes(Action, frozen=True):
    def happen(self, scene: Scene[State]) -> None:
        if not (foes := tuple(each.id for each in scene.everyone() if each.sheet.side == "foes")):
            raise Refused("There are no foes on the table.")
        Remove(foes).happen(scene)


class Hide(OnEach, frozen=True):
    hidden: bool = True

    def to(self, creature: Creature, now: Moment) -> Creature:
        now.say(creature, "hidden from the players" if self.hidden else "revealed to the players")
        return creature.but(hidden=self.hidden)
