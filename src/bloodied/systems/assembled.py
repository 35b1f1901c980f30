"""A system that is put together from parts."""

import dataclasses
import json
from typing import Any, ClassVar

from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.build import Build, Fighter
from bloodied.combat.contract.options import Options
from bloodied.core.chance import Chance
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Sheet
from bloodied.systems.parts.assembly import Nothing, Parts, assemble, classes_of, fitted, model_of, plain_parts
from bloodied.systems.parts.criticals import Criticals
from bloodied.systems.parts.part import Part
from bloodied.systems.system import System


class Assembled(System[Any]):
    """A system that is its `parts`. Its options, rulings and commands are theirs."""

    parts: ClassVar[Parts]
    own_model: ClassVar[type] = Options  # options and rulings that belong to no slot
    own_rulings: ClassVar[tuple[str, ...]] = ()
    builds: ClassVar[type[Part]]
    unmixed: ClassVar[type["Assembled"] | None] = None  # for a house rule's mix: the system that it started from,
    mix: ClassVar[str] = "{}"  # and its [parts], in JSON

    def __init_subclass__(cls) -> None:
        cls.builds, cls.model = assemble(cls.parts), model_of(cls.parts, cls.own_model)
        rulings = (ruling for kind in classes_of(cls.parts) for ruling in vars(kind).get("rulings", ()))
        cls.rulings = tuple(dict.fromkeys((*rulings, *cls.own_rulings)))

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        for slot, part in self.parts._asdict().items():
            if why := part.clash(self.builds, options):
                source = json.loads(self.mix).get(slot, self.name)
                raise Refused(f"These parts don't fit together: the {slot} part of {source} {why}.")
        # The parts settle these for the whole table, so the referee has to know.
        for name in ("first_aid_dc", "wind_takes", "drain_waits"):
            setattr(self, name, getattr(self.builds, name, getattr(self, name)))
        self._options_for: dict[Parts, Options] = {self.parts: options}

    def parts_for(self, sheet: Sheet, hero: bool) -> Parts:
        """The parts that reach this creature, and the base game's for plain monsters in place of the others."""
        plain = plain_parts(self.game)
        reached = {"everyone": True, "hit dice": not sheet.plain, "heroes": hero and not sheet.plain}
        parts = Parts._make(own if reached[own.reach] else other for own, other in zip(self.parts, plain, strict=True))
        return fitted(parts, sheet)

    def build(self, sheet: Sheet) -> Part:
        hero = self.parts.pools.is_hero(sheet, self.options)
        parts = self.parts_for(sheet, hero)
        if parts not in self._options_for:
            # A part that stands in for another keeps the base game's figures.
            kept = Parts._make(own if own is used else Nothing for own, used in zip(self.parts, parts, strict=True))
            values = {each.name: getattr(self.options, each.name) for each in dataclasses.fields(model_of(kept))}
            self._options_for[parts] = model_of(parts)(**values)
        return assemble(parts)(sheet, self._options_for[parts], hero)

    def convert(self, sheet: Sheet) -> Part:
        return self.build(sheet)

    def actions(self) -> dict[str, str]:
        offered = {}
        for verb, label in super().actions().items():
            # Where two parts have a command, the earlier slot's is the one that runs.
            owner = next((kind for kind in self.builds.__mro__ if verb in vars(kind)), Part)
            if label := vars(owner).get("commands", Part.commands)(self.options).get(verb, label):
                offered[verb] = label
        return offered

    def strike(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        blow = super().strike(swing, attacker, target, chance)
        return blow and self.parts.criticals.struck(blow, swing, target, chance)

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return self.parts.criticals.attack_roll(attack, bonus, ac, chance)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        assert isinstance(target, Criticals)
        return target.critical(blow, chance)._replace(critical=target.heeds_criticals)
