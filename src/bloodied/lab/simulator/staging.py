"""Writing a scenario into fresh tables, for the kernel to play."""

from collections.abc import Sequence
from typing import Any

from bloodied.combat.contract.build import Build
from bloodied.core.sheet import Spell
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import Cast, Combatant, worth_casting
from bloodied.lab.scenario.day import MAX_ROUNDS, Scenario
from bloodied.lab.scenario.tactics import TARGETING
from bloodied.lab.simulator.arena import Arena
from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.tables import Choice, Gap, Kind, Tables
from bloodied.systems import System

NEVER_SO_HURT = 2**31 - 1


class Stage:
    def __init__(self, scenario: Scenario, cast: Cast, system: System[Any], memory: int) -> None:
        self.scenario, self.cast, self.system = scenario, cast, system
        everyone = [each for side in (cast.party, *cast.foes) for each in side]
        self.cures = list({cure[:2]: cure for each in everyone for cure in each.cures}.values())
        gaps = [
            Gap(fight.then, scenario.clock_at(n), scenario.clock_at(n + 1)) for n, fight in enumerate(scenario.fights)
        ]
        cures = [Choice(steps.is_cured(cure), at_once) for cure in self.cures for at_once in (True, False)]
        self.arena = Arena(memory)
        self.tables = Tables(system, self.arena, [*gaps, *cures], scenario.clock_at(len(gaps)))
        self.kinds: dict[Build[Any], Kind] = {}
        self.spell_totals: dict[object, int] = {}
        self._write_header()

    def aim(self, scenario: Scenario, first: int, recovers: bool) -> None:
        """Set what the kernel alone decides, so that the same tables serve any targeting and any of the fights."""
        cells = self.arena.cells
        cells[at.TARGETING], cells[at.RECOVERS] = TARGETING.index(scenario.tactics.targeting), recovers
        cells[at.FIGHT_LIST], cells[at.FIGHTS] = self.fights + first, len(scenario.fights)

    def _write_header(self) -> None:
        tactics, cells = self.scenario.tactics, self.arena.cells
        self.winds = tactics.second_wind and "wind" in self.system.actions()
        self.fights = self.arena.write([self._write_fight(number) for number in range(len(self.scenario.fights))])
        cells[at.PARTY] = len(self.cast.party)
        cells[at.ROUND_LIMIT], cells[at.FINISH], cells[at.SNEAK] = MAX_ROUNDS, tactics.finish_fallen, tactics.sneak
        cells[at.FIRST_AID] = {"never": at.NEVER, "after": at.AFTER, "during": at.DURING}[tactics.first_aid]
        cells[at.HEAL_AT], cells[at.HEAL_BETWEEN_AT] = 100 * tactics.heal_at, 100 * tactics.heal_between_at
        cells[at.WIND_AT] = 100 * tactics.wind_at if self.winds and not self.system.wind_takes else NEVER_SO_HURT

    def _write_fight(self, number: int) -> int:
        fight, party, foes = self.scenario.fights[number], self.cast.party, self.cast.foes[number]
        plans = [self._write_plan(each, foes) for each in party] + [self._write_plan(each, party) for each in foes]
        record = [0] * at.PLANS
        record[at.SIZE] = len(plans)
        record[at.FIRST] = {None: at.BY_INITIATIVE, "party": at.PARTY_FIRST, "foes": at.FOES_FIRST}[fight.first]
        record[at.GAP] = at.EVENTS + number if fight.seconds else 0
        record[at.RESTFUL] = self.winds and fight.then == "rest" and 0 < self.system.wind_takes <= fight.seconds
        record[at.NEW_DAY] = self.scenario.new_day_after(number)
        return self.arena.write(record + plans)

    def _list(self, items: Sequence[Sequence[int]]) -> int:
        return self.arena.write([len(items), *(number for item in items for number in item)])

    def _write_plan(self, me: Combatant, foes: Sequence[Combatant]) -> int:
        tactics = self.scenario.tactics
        sneaks = [swing._replace(sneak=True) for swing in me.routine if me.build.sheet.sneak and tactics.sneak]
        if me.build not in self.kinds:
            coup = [swing._replace(coup=True) for swing in me.routine[:1]]
            self.kinds[me.build] = Kind(me.build, list(dict.fromkeys([*coup, *me.routine, *sneaks])))
        kind = self.kinds[me.build]
        first_cure = at.EVENTS + len(self.scenario.fights)
        events = [first_cure + 2 * [known[:2] for known in self.cures].index(cure[:2]) for cure in me.cures]
        spells = [
            (slot, spell.targets, self._spell_totals(spell))
            for slot, spell in enumerate(me.spells, len(me.cures))
            if worth_casting(spell, foes)
        ]
        plan = [0] * at.PLAN
        plan[at.START] = self.tables.state(kind, me.health)
        plan[at.CHOOSES] = bool(
            spells or me.cures or self.winds or tactics.finish_fallen or tactics.first_aid == "during"
        )
        plan[at.SWINGS] = self._list([[at.COUP_MOVE + kind.swings.index(swing)] for swing in me.routine])
        plan[at.SNEAKS] = self._list([[at.COUP_MOVE + kind.swings.index(swing)] for swing in sneaks]) if sneaks else 0
        plan[at.SPELLS] = self._list(spells)
        plan[at.CURES] = self._list([(slot, event, event + 1) for slot, event in enumerate(events)])
        plan[at.SLOTS] = self._list([[cure.casts] for cure in me.cures] + [[spell.casts] for spell in me.spells])
        return self.arena.write(plan)

    def _spell_totals(self, spell: Spell) -> int:
        """A cell that draws the move for one of the spell's totals."""
        if spell not in self.spell_totals:
            totals, moves = steps.spell_totals(spell), self.tables.moves
            self.spell_totals[spell] = self.arena.cell(dict(enumerate(totals.values(), len(moves))))
            moves += totals
        return self.spell_totals[spell]
