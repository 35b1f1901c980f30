"""`odds`: the figures of an exact duel, from the ways that it ends."""

from collections import defaultdict
from contextlib import suppress

from bloodied.core.errors import Refused
from bloodied.lab.exact.budget import cuts
from bloodied.lab.exact.duel import Ending, ExactDuel, Joint
from bloodied.lab.exact.duellist import Duellist
from bloodied.lab.exact.one_hit import one_hit
from bloodied.lab.exact.states import HORIZON, OverBudget, TooBig
from bloodied.lab.figures import Contender, DuelFigures
from bloodied.lab.reports.document import Document
from bloodied.lab.reports.fights import odds_report
from bloodied.lab.scenario.combatants import LeftOut, Roster
from bloodied.lab.scenario.day import AnyRules, Scenario
from bloodied.lab.scenario.settling import under
from bloodied.lab.simulator.simulation import EXTREMES

NOTICEABLE = 1e-4  # a chance that shows in a report
DECISIVE = 0.02


class Odds(DuelFigures):
    def document(self) -> Document:
        return odds_report(self)


def _contender(side: Duellist, winning: Joint) -> Contender:
    me, standing = side.me.creature, float(winning[1:].sum())
    left, conditions = defaultdict[str, float](float), defaultdict[str, float](float)
    for (creature, *_), chance in zip(side.states[1:], winning[1:].tolist(), strict=False):
        for pool in creature.build.pools(creature.health) if chance else ():
            left[pool.name] += pool.now * chance / standing
        for name in {condition.name for condition in creature.conditions} if chance else ():
            conditions[name] += chance / standing
    pools = {pool.name: (left[pool.name], pool.max) for pool in me.build.pools(me.health) if standing}
    against = one_hit(side.foe.me.creature, me, side.tactics, side.now)
    return Contender(side.me.name, min(1.0, float(winning.sum())), against, pools, dict(sorted(conditions.items())))


def _details(duel: ExactDuel, ending: Ending, least: float) -> LeftOut:
    """What even the whole duel leaves out, where it has at least this chance to matter."""
    long = ending.unresolved + sum(chance for number, chance in ending.rounds.items() if number > HORIZON)
    found: LeftOut = defaultdict(list)
    for side in duel.sides:
        if side.unplayed:
            found[side.name] += (f"{name}, which exact odds don't play" for name in side.unplayed)
        if side.outlasted and long > least:
            found[side.name].append(f"the running out of what lasts over {HORIZON} rounds")
    return found


def _range(duel: ExactDuel, scenario: Scenario) -> dict[str, float]:
    """With one foe to pick on and no fight after a fall, how it plays changes only who goes first."""
    with suppress(OverBudget):  # in an order that the duel itself never takes
        ahead = {each: scenario.with_tactics({"foes_play": each}).goes_first(duel.fight) for each in EXTREMES}
        return {each: min(1.0, float(duel.ending(side).winning[1].sum())) for each, side in ahead.items()}
    return {}


def _together(*lists: LeftOut) -> LeftOut:
    names = dict.fromkeys(name for each in lists for name in each)
    return {name: [phrase for each in lists for phrase in each.get(name, ())] for name in names}


def odds(scenario: Scenario, rules: AnyRules | None = None, *, game: str | None = None) -> Odds:
    """The exact odds of one creature against one, under the same tactics as `simulate`."""
    if len(scenario.party) > 1 or len(scenario.fights) > 1 or len(scenario.fights[0].foes) > 1:
        raise Refused("Exact odds are for one fight of one against one. For anything larger, use `bloodied simulate`.")
    scenario, chosen = under(scenario, rules, game)
    roster, why = Roster(chosen, scenario.effects), ""
    cast = roster.cast(scenario)
    for plainer, left_out in cuts(scenario, chosen.game):
        try:
            duel = ExactDuel(plainer, roster)
            ending = duel.ending(scenario.goes_first(duel.fight))
        except OverBudget as over:
            why = str(over)
            continue
        return Odds(
            scenario,
            chosen,
            _together(left_out, cast.not_modelled(), _details(duel, ending, NOTICEABLE)),
            _together(left_out, cast.decisive(), _details(duel, ending, DECISIVE)),
            _contender(duel.sides[0], ending.winning[0]),
            _contender(duel.sides[1], ending.winning[1]),
            dict(sorted(ending.rounds.items())),
            ending.unresolved,
            _range(duel, scenario),
        )
    raise TooBig(f"This duel is past the budget for exact odds: {why}. Use `bloodied simulate` instead.")
