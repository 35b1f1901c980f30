"""GnomeWorks's hit points for Journey, a rework of 3.5 meant to make low levels less swingy."""

from collections.abc import Iterator

from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.combat.contract.games import DND35
from bloodied.core.sheet import Sheet
from bloodied.systems.journey.hero import Hero
from bloodied.systems.journey.lines import crossed, lines_for, lines_words
from bloodied.systems.journey.options import JourneyOptions
from bloodied.systems.parts.hit_points import Health, Monster
from bloodied.systems.system import System


class PrintedMonster(Monster):
    """It keeps its printed HP and dies at 0, but crosses the same lines on the way."""

    def __init__(self, sheet: Sheet, options: JourneyOptions) -> None:
        super().__init__(sheet, DND35)
        self.journey = options
        self.working.append(lines_words(lines_for(sheet, options, self.hp), options))
        self.working.append("ruling: a monster keeps its printed HP, has no surges and heals as in 3.5")

    def wounds(self, health: Health) -> Iterator[Condition]:
        yield from crossed(lines_for(self.sheet, self.journey, self.max_hp(health)), self.journey, self.now(health))
        yield from super().wounds(health)


class Journey(System[JourneyOptions]):
    name = "journey"
    summary = "More HP at first level, bloodied and wounded lines, healing surges and death tokens"
    credit = "GnomeWorks, the hit point rules of Journey"
    rulings = (
        "J2: the author's table wins over the prose, which would give d5+5 for a d10 and d3+3 for a d6.",
        "J3: surges go by the first die listed, and are at least 0. A point of Con lost is 1 HP lost.",
        "Monsters keep their printed HP, become bloodied and wounded, have no surges, heal as in 3.5 and die at 0.",
        "J5: wounded's penalty is on attacks, saves and defence, not on damage or the death roll."
        " 3.5's disabled state, bleeding and massive damage are gone.",
        "J6: the author's example wins: bloodied rounds down, wounded rounds up, and dead is below 0.",
        "J8: healing adds to a negative total. With no surges it only stabilises, and with nothing to heal it is"
        " refused. Fast healing and regeneration cost no surge.",
        "J9: an extended rest is unbroken, and ends at least 24 hours after the last that counted."
        " It replaces 3.5's natural healing with 1 HP per level.",
        "J10: a second wind is taken only in a fight, and not while swooned.",
        "J12: the stable stay unconscious until above 0 HP. Damage gives no token but makes them dying again."
        " Tokens clear on rising above 0 HP or being stabilised.",
        "J13: ATB is a rising count. The lowest acts next, and the clock moves a round at each 20th tick."
        " The lab always uses rounds.",
    )
    model = JourneyOptions
    builds = Hero
    game = DND35

    def __init__(self, options: JourneyOptions) -> None:
        super().__init__(options)
        self.ticks_a_round = options.round_ticks if options.turn_order == "atb" else None

    def build(self, sheet: Sheet) -> Hero | PrintedMonster:
        printed = sheet.plain or (sheet.role == "monster" and self.options.monsters == "printed")
        return PrintedMonster(sheet, self.options) if printed else self.convert(sheet)

    def convert(self, sheet: Sheet) -> Hero:
        return Hero(sheet, self.options)

    def action_ticks(self, asked: int | None, stance: Stance) -> int:
        return self.options.dying_ticks if stance.in_danger else super().action_ticks(asked, stance)
