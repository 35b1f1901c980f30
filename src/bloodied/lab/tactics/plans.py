"""The user's settings, made into each creature's lists of tactics."""

from collections.abc import Sequence
from typing import cast

from bloodied.combat.creature.creature import Moment
from bloodied.lab.scenario import plans
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics.rows import DROPPING, PERCENT, Do, Pick, Plan, Tactic, When, Whom
from bloodied.systems import System

PICKS = {"focus": Pick.FIRST, "random": Pick.RANDOM, "weakest": Pick.WEAKEST}


def plan_of(me: Combatant, foes: Sequence[Combatant], tactics: Tactics, now: Moment) -> Plan:
    sheet, has = me.fresh.sheet, plans.plan_of(me, foes, tactics, now)
    in_party, heal_at = sheet.side == "party", PERCENT * tactics.heal_at
    winds = tactics.second_wind and "wind" in cast(System, now.system).actions() and not now.system.wind_takes
    return Plan(
        turn=_usable(
            Tactic(Do.HELP, has.heals, peril=heal_at),
            Tactic(Do.HELP, has.remedies, whom=Whom.UNABLE),
            Tactic(Do.FIRST_AID) if in_party and tactics.first_aid == "during" else None,
            Tactic(Do.SECOND_WIND, peril=PERCENT * tactics.wind_at) if winds else None,
            Tactic(Do.FINISH) if tactics.finish_fallen and not in_party else None,
            Tactic(Do.HELP, has.buffs, When.FIRST_ROUND),
            Tactic(Do.HARM, has.powers),
        ),
        tending=_usable(
            Tactic(Do.HELP, has.heals, When.WORSENING, peril=heal_at),
            Tactic(Do.HELP, has.heals, peril=DROPPING),
            Tactic(Do.HELP, tuple(has.antidotes), whom=Whom.ILL),
            Tactic(Do.HELP, has.heals, whom=Whom.BLEEDING, at_once=False),
            Tactic(Do.FIRST_AID) if tactics.first_aid != "never" else None,
        ),
        afterwards=_usable(
            Tactic(Do.HELP, has.remedies, at_once=False),
            Tactic(Do.HELP, tuple(has.heals_later), peril=PERCENT * tactics.heal_between_at, at_once=False),
        ),
        beforehand=tuple(Tactic(Do.HELP, (each,)) for each in has.beforehand),
        auras=has.auras,
        throes=tuple(each for each in me.abilities if each.trigger == "death"),
        pick=PICKS.get(tactics.targeting, Pick.WEAKEST if sheet.role == "character" else Pick.RANDOM),
        front_line=tactics.front_line if tactics.targeting == "front" and me.melee else 0,
    )


def _usable(*tactics: Tactic | None) -> tuple[Tactic, ...]:
    return tuple(each for each in tactics if each and (each.abilities or each.do not in (Do.HELP, Do.HARM)))
