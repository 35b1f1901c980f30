"""The other half of the contract: a system's options, how it builds a creature, and how an attack is settled."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic

from bloodied.combat.contract.attacks import armor_class, blow_of, confirmed_roll, roll_damage
from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.build import Build, Fighter
from bloodied.combat.contract.conditions import Stance
from bloodied.combat.contract.games import PATHFINDER
from bloodied.combat.contract.options import Model, Options
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Extra, Sheet
from bloodied.systems.parts.hit_points import Monster

ACTIONS = {
    "treat": "Treat Deadly Wounds",
    "stabilize": "First aid",
    "bind": "Bind wounds",
    "wind": "Second wind",
    "con-damage": "Con damage",
}


class System(ABC, Generic[Model]):
    """Whatever a system leaves alone works as in its base `game`."""

    name: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str] = ""
    rulings: ClassVar[tuple[str, ...]] = ()
    model: ClassVar[type[Options]] = Options
    builds: ClassVar[type[Build[Any]]]  # made from a sheet and the options
    game = PATHFINDER
    first_aid_dc = 15
    wind_takes = 0  # seconds of rest for everyone; 0 for an action in a fight
    drain_waits = False  # Con drain reaches the score only when the fight ends
    ticks_a_round: int | None = None  # turns go by a rising count, not in rounds

    def __init__(self, options: Model) -> None:
        self.options = options

    def build(self, sheet: Sheet) -> Build[Any]:
        return Monster(sheet, self.game) if sheet.plain else self.convert(sheet)

    @abstractmethod
    def convert(self, sheet: Sheet) -> Build[Any]:
        """Build a creature that has hit dice."""

    def actions(self) -> dict[str, str]:
        """The optional table commands that these rules have, with their labels."""
        own = {name for kind in self.builds.__mro__ if kind is not Build for name in vars(kind)}
        offered = {verb: label for verb, label in ACTIONS.items() if verb.replace("-", "_") in own}
        return {verb: label for verb, label in offered.items() if verb != "treat" or self.game.treats_deadly_wounds}

    def action_ticks(self, asked: int | None, stance: Stance) -> int:
        """What a turn adds to the count, where turns go by ticks."""
        return (self.ticks_a_round or 0) if asked is None else asked

    def strike(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        """Make one attack roll. None is a miss."""
        if swing.shift is not None:
            raise Refused("these rules have no shift of Strength from damage to attack")
        if swing.bonus is None:
            return blow_of(swing, attacker, target, critical=False)._replace(sneak=0, coup=False)
        if swing.coup and target.stance.helpless:
            chance.explain("a coup de grace is an automatic critical")
            return blow_of(swing, attacker, target, critical=True)
        if attacker.stance.attack:
            chance.explain("attack {:+}, {:+} from conditions", swing.bonus, attacker.stance.attack)
        ac = armor_class(target, swing.attack, chance)
        result = self.attack_roll(swing.attack, swing.bonus + attacker.stance.attack, ac, chance)
        return None if result == "miss" else blow_of(swing, attacker, target, critical=result == "critical")

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        """One of "miss", "hit" and "critical"."""
        return confirmed_roll(attack, bonus, ac, chance)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        """What a critical makes of a blow. Leave `critical` set only if the target's `hit` needs to know."""
        if blow.typed:
            return blow._replace(critical=False)
        chance.explain("critical: ×{}", blow.multiplier)
        return blow._replace(damage=blow.damage.times(blow.multiplier), critical=False)

    def fall(self, feet: int) -> Blow:
        return Blow(dice(min(20, feet // 10), 6), "fall", typed=feet < 10)

    def damage(self, blow: Blow, target: Build[Any], chance: Chance) -> Hit:
        """Roll a blow against a target, and see what gets through."""
        sheet = target.sheet
        no_vitals = "critical hits" in sheet.immune or (sheet.lifeless and not self.game.lifeless_take_criticals)
        if no_vitals and (blow.critical or blow.sneak):
            chance.explain("immune to criticals and sneak attacks")
            blow = blow._replace(critical=False, sneak=0, coup=False)
        if blow.sneak and not blow.typed:
            blow = blow._replace(extras=(Extra(dice(blow.sneak, 6)), *blow.extras))
        if blow.critical:
            blow = self.critical(blow, target, chance)
        return roll_damage(blow, sheet, target.dr, self.game, chance)
