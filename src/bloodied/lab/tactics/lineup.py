"""Everyone who may take part in one fight, each with its plan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bloodied.combat.creature.gaining import splits_of
from bloodied.combat.creature.kinds import usual_points
from bloodied.core.sheet import Sheet
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics.elaborate import whole_plan
from bloodied.lab.tactics.rows import Do, Pick, Plan
from bloodied.lab.tactics.sizing import Opening, threat

MOST_SUMMONED = 24  # in one fight
SELDOM = 3  # pieces, of one that only a critical splits
ROOM = 4  # for those who would all fight the same foe in melee


class Entrant(NamedTuple):
    who: Combatant
    plan: Plan
    summoner: int | None = None  # the number of the entrant whose call it waits for

    @property
    def is_piece(self) -> bool:
        """It waits instead to be split off from that one."""
        return self.summoner is not None and self.who.is_piece


def line_up(party: Sequence[Combatant], foes: Sequence[Combatant], tactics: Tactics, opening: Opening) -> list[Entrant]:
    """The party, its foes, and then those whom they may summon."""
    kinds = tuple(each.kind for each in party), tuple(each.kind for each in foes)
    # A study meets the same fight again in its days and checks, and how the foes play changes no plan of the party's.
    views = {"party": (party, foes, replace(tactics, foes_play="fair")), "foes": (foes, party, tactics)}
    made: dict[str, dict[tuple[int, bool], Plan]] = {
        side: party[0].scales.once((Plan, side, kinds, view[2], opening), dict) for side, view in views.items()
    }

    def plan(me: Combatant) -> Plan:
        plans = made[side := me.fresh.sheet.side]
        if (me.kind, me.follows) not in plans:
            plans[me.kind, me.follows] = whole_plan(me, *views[side], opening)
        return plans[me.kind, me.follows]

    def summoned(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
        for number, (me, its, _) in enumerate(entrants):
            for count in range(max(its.call.numbers) if its.call else 0):
                assert its.call
                who = its.call.who._replace(name=f"{me.name}'s {its.call.who.name} {count + 1}")
                yield Entrant(who, plan(who)._replace(closes=False, soars=False, nerve=None), number)

    entrants = [Entrant(each, plan(each)) for each in (*party, *foes)]
    if tactics.foes_play == "ruthless":
        entrants[len(party) :] = _with_elbow_room(entrants[len(party) :])
    called = list(summoned(entrants))[:MOST_SUMMONED]
    callers = {each.summoner for each in called}
    return (
        [each if n in callers else _without_call(each) for n, each in enumerate(entrants)]
        + called
        + [*islice(_pieces(entrants), MOST_SUMMONED)]
    )


def _pieces(entrants: Sequence[Entrant]) -> Iterator[Entrant]:
    """As many as each foe could fall into, and the first of each before the second of any."""

    def most(sheet: Sheet) -> int:
        stirs = [each.stir for each in splits_of(sheet) if each.stir and sheet.side == "foes"]
        pieces = (SELDOM if each.by_critical else int(2 * usual_points(sheet) / each.splits_above) for each in stirs)
        return max(pieces, default=0)

    counts = [most(each.who.fresh.sheet) for each in entrants]
    for count in range(max(counts)):
        for number, (me, plan, _) in enumerate(entrants):
            if count < counts[number]:
                who = me._replace(name=f"{me.name}'s piece {count + 1}", follows=True, is_piece=True)
                yield _without_call(Entrant(who, plan._replace(closes=False, soars=False, nerve=None), number))


def _with_elbow_room(side: Sequence[Entrant]) -> list[Entrant]:
    """The mightiest crowd round the weakest foe, and the rest fight whoever is in their way."""
    in_melee = (number for number, each in enumerate(side) if each.who.melee)
    left_out = sorted(in_melee, key=lambda number: -side[number].who.might)[ROOM:]
    return [
        each._replace(plan=each.plan._replace(pick=Pick.RANDOM)) if number in left_out else each
        for number, each in enumerate(side)
    ]


def _without_call(entrant: Entrant) -> Entrant:
    if not (plan := entrant.plan).call:
        return entrant
    turn, idle = (tuple(each for each in rows if each.do != Do.SUMMON) for rows in (plan.turn, plan.idle))
    return entrant._replace(plan=plan._replace(turn=turn, idle=idle, call=None))


def is_thwarted(entrant: Entrant, entrants: Sequence[Entrant]) -> bool:
    """Whether some foe is out of its reach, or proof against its attack."""
    foes = (each for each in entrants if each.who.fresh.sheet.side != entrant.who.fresh.sheet.side)
    return any(foe.plan.soars or (entrant.who.routine and not threat(entrant.who, foe.who)) for foe in foes)
