"""Writing a scenario into the tables, for the kernel to play."""

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any

from bloodied.combat import morale
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.kinds import usual_points
from bloodied.combat.creature.living import start_fight
from bloodied.combat.creature.saves import LEGENDARY_RESISTANCE
from bloodied.combat.creature.status import tallied
from bloodied.core.abilities import Ability
from bloodied.core.clock import DAY
from bloodied.core.dice import distribution
from bloodied.core.sheet import Side
from bloodied.lab.scenario import steps
from bloodied.lab.scenario.combatants import Cast, Combatant
from bloodied.lab.scenario.day import MAX_ROUNDS, PlannedFight, Scenario
from bloodied.lab.scenario.respites import Respite, respites
from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import TURNS, UNLIMITED, WHEN_HELD, WHEN_SWALLOWED
from bloodied.lab.simulator.state import MAX_ILLNESSES, MAX_TIMERS, Battle, Carried, Playbook, Setup, TacticRow
from bloodied.lab.simulator.tables.arms import Arms, Missiles
from bloodied.lab.simulator.tables.bodies import Habits, Species
from bloodied.lab.simulator.tables.efforts import BreakFree, Congregation, Cutting
from bloodied.lab.simulator.tables.events import BOTH, KernelTables, Key
from bloodied.lab.simulator.tables.moves import Power, illness_of
from bloodied.lab.simulator.tables.resting import Interlude, Recovery, Survival
from bloodied.lab.tactics.escapes import cuts_of
from bloodied.lab.tactics.lineup import Entrant, is_thwarted, line_up
from bloodied.lab.tactics.rows import Do, Plan, Tactic, WayOut
from bloodied.lab.tactics.sizing import Opening, threat

SIDES: dict[Side | None, int] = {None: codes.NEITHER, "party": codes.THE_PARTY, "foes": codes.THE_FOES}
INITIATIVES = {"individual": codes.ONCE, "each-round": codes.EACH_ROUND, "side": codes.BY_SIDE}
OLD_WOUNDS = "wounds from before"


def _can_revive(me: Combatant) -> bool:
    """Whether it has any way to get itself or an ally back up, but for its system's own."""
    outcomes = (outcome for ability in me.abilities for outcome in ability.outcomes)
    buffs = any(each.on != "foes" for each in me.abilities)
    return buffs or bool(me.creature.status.effects) or any(each.kind == "channel" for each in outcomes)


def _begun(creature: Creature, now: Moment) -> Creature | None:
    """As the start of a fight leaves it, if that takes no dice and leaves a replay nothing to explain."""
    begun, *others = steps.ways(start_fight, creature, now)
    return None if others or begun.health != creature.health else begun


def _draws_on(powers: Iterable[Power]) -> int:
    return sum({1 << each.purse for each in powers}) or -1


def _alike(entrant: Entrant) -> Hashable:
    """Copies of a foe share a playbook. Each of the party has its own, since it may start the day otherwise."""
    me, plan, summoner = entrant
    return (id(me.creature), me.follows, id(plan), summoner) if me.fresh.sheet.side == "foes" else id(entrant)


def _one_of_each(entrants: Sequence[Entrant]) -> list[Entrant]:
    return list({each.who.kind: each for each in entrants}.values())


class Stage:
    def __init__(
        self, tables: KernelTables, scenario: Scenario, cast: Cast, wind_takes: int | None, recovers: bool
    ) -> None:
        """`wind_takes` is the rest that a second wind needs: 0 for an action, and None if there is none."""
        self.tables, self.scenario, self.cast, self.recovers = tables, scenario, cast, recovers
        self.tactics, self.round = tactics, a_round = scenario.tactics, tables.now.game.round
        self.wind_takes = wind_takes if tactics.second_wind else None
        self.lineups = [self._line_up(*each) for each in zip(cast.foes, scenario.fights, strict=True)]
        self.crowd = max(map(len, self.lineups))
        self.causes = [OLD_WOUNDS]
        self._first_cause: dict[Species, int] = {}
        self.respites = respites(scenario, cast.party[0].fresh, tables.now)
        self.battles = [self._battle(number) for number in range(len(scenario.fights))]
        self.setup = setup = Setup(tables, battles=tables.items(self.battles), party_size=len(cast.party))
        setup.round_limit, setup.round_seconds, setup.initiative_die = (
            MAX_ROUNDS,
            a_round,
            tables.now.game.initiative_die,
        )
        setup.cure_rounds, setup.heal_between_at = tactics.cure_days * DAY // a_round, 100 * tactics.heal_between_at
        setup.finish_fallen, setup.sneak = tactics.finishes, tactics.flanking(tables.now.game)
        setup.elaborate = tables.now.game.has_advantage
        setup.initiative_kind = INITIATIVES[tables.now.system.initiative]
        setup.surprise_is_partial = tables.now.game.surprise_is_partial
        setup.morale_roll = tables.once(morale.ROLL, lambda: tables.cell(dict(distribution(morale.ROLL))))
        setup.spares_runners, setup.break_free = tactics.foes_play == "merciful", tables.key(BreakFree())
        setup.congregation = tables.once(Congregation, lambda: Congregation(tables))
        if recovers:
            evening = scenario.clock_at(len(self.battles)) % DAY
            recovery = tables.once((Recovery, evening), lambda: Recovery(tables, evening))
            setup.recovery, setup.survival = tables.key(recovery), tables.key(Survival(recovery))
            setup.sick_day = tables.event(Interlude("rest", evening, evening + DAY, sick=True), **BOTH)

    def _line_up(self, foes: Sequence[Combatant], fight: PlannedFight) -> list[Entrant]:
        return line_up(self.cast.party, foes, self.tactics, Opening.of(self.scenario, fight))

    def _battle(self, number: int) -> Battle:
        fight, foes = self.scenario.fights[number], self.cast.foes[number]
        battle = Battle(self.tables, goes_first=SIDES[self.scenario.goes_first(fight)])
        respite = self.respites[number]
        battle.set(new_day=respite.long_rest, short_rest=respite.short_rest)
        battle.surprised = SIDES[fight.surprise and ("foes" if fight.surprise == "party" else "party")]
        battle.restful = fight.then == "rest" and 0 < (self.wind_takes or 0) <= fight.seconds
        if fight.seconds:
            clock, battle.gap_rounds = self.scenario.clock_at(number) % DAY, -(-fight.seconds // self.round)
            battle.gap, battle.sick_gap = (
                self.tables.event(Interlude(fight.then, clock, clock + fight.seconds, sick), **BOTH)
                for sick in (False, True)
            )
        opening, entrants = Opening.of(self.scenario, fight), self.lineups[number]
        # Morale hangs on a death, so then the dying can't be taken for dead.
        wavers = self.tactics.spurs_morale or any(morale.can_break(each.fresh.sheet) for each in foes)
        abandoned = not wavers and not any(map(_can_revive, foes))
        examples = _one_of_each(entrants)
        kinds = [each.who for each in examples]
        made: dict[Hashable, Playbook] = {}
        for each in entrants:
            if (alike := _alike(each)) not in made:
                book = made[alike] = self._playbook(each, entrants, kinds, abandoned)
                book.set(**self._purses(book.gone.form.species.arms, respite if book.for_party else Respite()))
        battle.playbooks = self.tables.items([made[_alike(each)] for each in entrants])
        thwarted = [each for each in examples if is_thwarted(each, examples)]
        plans = [each.plan for each in entrants]
        battle.glares = any(each.gazes or each.halos for each in plans)
        battle.bursts = any(each.throes for each in plans)
        battle.divides = any(each.is_piece for each in entrants)
        battle.nervous = any(each.morale or each.nerve for each in made.values())
        busy = battle.glares or any(each.free or each.soars or each.spares for each in plans)
        battle.set(duel=opening.duel, opens_far=opening.distance == "far", intricate=busy or bool(thwarted))
        battle.retreats = self.tactics.retreat and not opening.duel
        battle.watchful = any(each.who.fresh.sheet.side == "party" for each in thwarted)
        return battle

    def _species(self, me: Combatant, plan: Plan, abandoned: bool) -> Species:
        wind_at = next((each.peril for each in plan.turn if each.do == Do.SECOND_WIND), None)
        habits = Habits(self.tactics.power_attack and me.can_power_attack, wind_at, abandoned and not plan.throes)
        species = self.tables.once((Species, id(me.fresh), habits), lambda: Species(self.tables, me, habits))
        if species not in self._first_cause:
            self._first_cause[species] = len(self.causes)
            self.causes += [f"{me.fresh.name}: {cause}" for cause in species.arms.causes]
        return species

    def _playbook(
        self, entrant: Entrant, entrants: Sequence[Entrant], kinds: Sequence[Combatant], abandoned: bool
    ) -> Playbook:
        (me, plan, summoner), tables, sheet = entrant, self.tables, entrant.who.fresh.sheet
        species = self._species(me, plan, abandoned and sheet.side == "foes")
        call = None if summoner is None else entrants[summoner].plan.call
        harms = (each for each in (*plan.turn, *plan.idle) if each.do in (Do.HARM, Do.TURN_UNDEAD))

        def powers(abilities: tuple[Ability, ...]) -> Items[Power]:
            return tables.once((Power, species, abilities), lambda: tables.items(map(species.arms.power, abilities)))

        def rows(tactics: tuple[Tactic, ...]) -> Items[TacticRow]:
            return tables.once((TacticRow, species, tactics), lambda: new_rows(tactics))

        def new_rows(tactics: Iterable[Tactic]) -> Items[TacticRow]:
            return tables.items(
                TacticRow(
                    tables,
                    do=do,
                    powers=powers(its),
                    draws_on=_draws_on(map(species.arms.power, its)),
                    when=when,
                    whom=whom,
                    least_peril=peril,
                    at_once=at_once,
                    crowd=crowd,
                    worth=worth,
                    paced=paced,
                    selfish=all(each.on == "self" for each in its),
                    in_rounds=its[0].in_rounds if its else 100,
                )
                for do, its, when, whom, peril, at_once, crowd, worth, paced in tactics
            )

        return Playbook(
            tables,
            **tables.once((start_fight, species, me.creature), lambda: self._arrival(species, me.creature)),
            first_cause=self._first_cause[species],
            weight=round(usual_points(sheet)),
            might=min(10**6, max(0, round(10 * me.might))),
            in_front=me.in_front,
            follower=me.follows,
            for_party=sheet.side == "party",
            melee=me.melee,
            flies=sheet.flies,
            mends=10 * (sheet.regeneration + sheet.fast_healing),
            shots=tables.key(Missiles(species.arms, single=False)),
            one_shot=tables.key(Missiles(species.arms, single=True)),
            as_undead=tables.once((Key, me.kind), lambda: Key(tables, me.fresh)) if sheet.type == "undead" else 0,
            summoner=0 if summoner is None else summoner + 1,
            piece=entrant.is_piece,
            stays=call.rounds if call else 0,
            gone=species.dead,
            **self._by_kind(entrant, kinds, any(each.plan.soars for each in entrants)),
            morale=(sheet.morale or 0) * morale.can_break(sheet),
            on_turn=(on_turn := rows(plan.turn)),
            turn_draws_on=reduce(or_, (each.draws_on for each in tables.at(on_turn)), 0),
            harms=rows(tuple(sorted(harms, key=lambda each: -each.worth))),
            tending=rows(plan.tending),
            afterwards=rows(plan.afterwards),
            beforehand=rows(plan.beforehand),
            free=rows(plan.free),
            idle=rows(plan.idle),
            auras=powers(plan.auras),
            gazes=powers(plan.gazes),
            halos=powers(plan.halos),
            looks=plan.looks,
            stands_near=plan.stands_near,
            spares=plan.spares,
            throes=powers(plan.throes),
            pick=plan.pick,
            front_line=plan.front_line,
            closes=plan.closes,
            soars=plan.soars,
            shoots=plan.shoots,
            chases=plan.chases,
            missile_worth=plan.missile_worth,
            nerve=species.arms.power(plan.nerve) if plan.nerve else 0,
            called=tables.cell({1 + count: p for count, p in plan.call.numbers.items()}) if plan.call else 0,
            before_action=rows(plan.first),
            after_action=rows(plan.then),
            legendary=rows(plan.legendary),
            legend=sheet.legendary_actions,
            guard=species.arms.power(plan.guard) if plan.guard else 0,
        )

    def _purses(self, arms: Arms, respite: Respite) -> dict[str, int]:
        items, purses = self.tables.items, arms.purses
        return {
            "full_uses": items(0 if each.consumable else each.full or UNLIMITED for each in purses),
            "short_uses": items(each.full * each.per_rest for each in purses),
            "reserved": items(respite.kept(each.full) * each.slots for each in purses),
            "resistances": arms.purse(LEGENDARY_RESISTANCE),
        }

    def _by_kind(self, entrant: Entrant, kinds: Sequence[Combatant], soaring: bool) -> dict[str, int]:
        """The fields of its playbook that have an item for each kind of creature in the fight."""
        (me, plan, _), tables, sheet = entrant, self.tables, entrant.who.fresh.sheet
        threats = {each.kind: threat(me, each) for each in kinds if each.fresh.sheet.side != sheet.side}
        fields = {
            "kind": [each.kind for each in kinds].index(me.kind),
            "threats": tables.items(threats.get(each.kind, 0) for each in kinds),
            "even_threat": max(threats.values()) if len(set(threats.values())) == 1 and not soaring else -1,
        }
        if not plan.ways_out:
            return fields
        ways = [plan.ways_out.get(each.kind, WayOut()) for each in kinds]
        cuts = [[tables.key(Cutting(swing, way.inside)) for swing in cuts_of(sheet) if way.inside] for way in ways]
        return fields | {
            "escapes": tables.items(WHEN_HELD * each.when_held + WHEN_SWALLOWED * each.when_swallowed for each in ways),
            "cuts": tables.items([tables.items(each) for each in cuts]),
            "stomachs": tables.items(each.inside.points if each.inside else 0 for each in ways),
        }

    def start_from(self, party: Sequence[Creature]) -> None:
        """Have the same party begin the day as these creatures."""
        for playbook, creature in zip(self.battles[0].playbooks, party, strict=False):
            playbook.set(arrives=self._carried(playbook.arrives.body.form.species, creature), begun=False)

    def _arrival(self, species: Species, creature: Creature) -> dict[str, int]:
        begun = _begun(creature, self.tables.now)
        return {"arrives": self._carried(species, begun or creature), "begun": begun is not None}

    def _carried(self, species: Species, creature: Creature) -> Carried:
        key: Any = species, creature.health, creature.status
        return self.tables.once(key, lambda: self._pack(species, creature))

    def _pack(self, species: Species, creature: Creature) -> Carried:
        status, items = creature.status, self.tables.items
        purses = species.arms.purses
        timers, ills = list(species.statuses.timers(status).items())[:MAX_TIMERS], status.afflictions[:MAX_ILLNESSES]
        causes = (
            Ability(each.name, each.name, "hit", each.outcomes, each.printed_dc, course=each.course) for each in ills
        )
        uses = [max(0, it.full - tallied(status.spent, it.name)) if it.full else UNLIMITED for it in purses]
        return Carried(
            self.tables,
            body=species.body(creature),
            status=species.statuses.of(status),
            uses=items(uses),
            stocked=sum(1 << purse for purse, left in enumerate(uses) if left),
            ready_at=items(max(0, tallied(status.recharging, each.name) - 1) * TURNS for each in purses),
            endings=items(ending for ending, _ in timers),
            ending_at=items(min(codes.FAR // 2, rounds * TURNS) for _, rounds in timers),
            illnesses=items(illness_of(self.tables, *each) for each in zip(causes, ills, strict=True)),
            save_round=items(-(-(each.due or 0) // self.round) for each in ills),
            illness_blame=items([0] * len(ills)),
        )
