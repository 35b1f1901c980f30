"""Randall Stukey's body points: hit points are stamina and luck, and body points are flesh."""

from typing import Any

from bloodied.combat.contract.attacks import unconfirmed_roll
from bloodied.combat.contract.blows import Blow
from bloodied.combat.contract.build import Build
from bloodied.core.chance import Chance
from bloodied.core.clock import HOUR
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet
from bloodied.systems.body_points.body import Body
from bloodied.systems.body_points.options import BodyPointOptions
from bloodied.systems.system import System


class BodyPoints(System[BodyPointOptions]):
    name = "body-points"
    summary = "Hit points are stamina and return overnight; body points are flesh, and each one missing is −1"
    credit = "Randall Stukey, an optional system in Dungeon Delving Undying Light"
    rulings = (
        "B3: another base shifts every class with it, and the result is what is rounded up.",
        "B6: temporary HP are spent first. Nonlethal damage stops at 0 HP, kills nothing and starts no bleeding.",
        "B8: a natural 20 whose total falls short of AC is an ordinary hit. A natural 1 misses.",
        "B9: a critical's BP come on top of any overflow, and temporary HP don't stop them; DR that stops the whole"
        " hit does. A typed number is the maximum, from one die unless dice=N says otherwise.",
        "B10: a monster loses one attack, not more for more criticals, and none once the fight ends."
        " A typed number is the whole total.",
        "B11: the wounded regain half of what is missing now, rounded up. A character wakes at 1 HP.",
        "B12: where both fall at one instant, HP come back before BP.",
        "B13: one d100 as each campaign day ends, and it can kill. Only time with BP missing counts. The unconscious"
        " count as light while others move, and a fight doesn't break their rest.",
        "B14: damage or any time not at rest is a break. Cures queue, surplus is dropped, higher tiers count as"
        " cure 2, and heal N queues N BP.",
        "B15: creatures with only HP are cured at once.",
        "B16: the save is a d20 with the BP penalty against the sheet's save, first made a full minute after dropping."
        " A success doesn't stop the bleeding, and the bleeding can't rest. Spells and energy start none.",
        "B17: binding takes at least a minute, and moving the patient sooner restarts the bleeding.",
        "B18: the hour passes as rest for everyone. A second wind that would restore nothing is refused, not spent.",
        "Fast healing and regeneration restore BP first, then HP, point for point.",
    )
    model = BodyPointOptions
    builds = Body
    first_aid_dc = 0
    wind_takes = HOUR

    def build(self, sheet: Sheet) -> Body:
        # Criticals and cures treat plain monsters as they do any creature with no BP.
        return self.convert(sheet)

    def convert(self, sheet: Sheet) -> Body:
        return Body(sheet, self.options)

    def actions(self) -> dict[str, str]:
        switched = {"bind": self.options.bleeding, "wind": self.options.second_wind}
        return {verb: label for verb, label in super().actions().items() if switched.get(verb, True)}

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return unconfirmed_roll(attack, bonus, ac, "critical" if 20 + bonus >= ac else "hit", chance)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        def at_most(roll: Dice) -> Dice:
            return Dice((), roll.maximum)

        def at_most_and_again(roll: Dice) -> Dice:
            return roll if blow.typed else roll.plus(roll.maximum)

        if isinstance(target, Body) and target.bp:
            rolled = blow.damage.number + sum(extra.damage.number for extra in blow.extras)
            points = 0 if blow.nonlethal else (blow.dice or rolled or 1) * self.options.critical_points
            chance.explain("critical: maximum damage, and {} BP for its dice (B9)", points)
            blow, raised = blow._replace(critical=False, rider=points), at_most
        else:
            chance.explain("critical: maximum damage plus a normal roll, and it loses its next attack (B10)")
            raised = at_most_and_again
        extras = tuple(extra._replace(damage=raised(extra.damage)) for extra in blow.extras)
        return blow._replace(damage=raised(blow.damage), extras=extras)
