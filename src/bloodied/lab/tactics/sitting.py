"""A scenario's day played once by the table's own rules, with no tables of odds and no kernel."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bloodied.combat.actions.turns import EndFight, NextTurn, PassTime, StartFight
from bloodied.combat.creature.affecting import end_condition
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.grips import is_swallowed
from bloodied.combat.creature.kinds import is_summoned
from bloodied.combat.initiative import by_side, roll_for
from bloodied.combat.scene import Board, Fight, Scene
from bloodied.combat.turn_order import leave, the_fight
from bloodied.core.abilities import Span
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY, Activity
from bloodied.core.dice import Dice
from bloodied.lab.scenario import deeds, steps
from bloodied.lab.scenario.combatants import Combatant, Roster
from bloodied.lab.scenario.day import MAX_ROUNDS, AnyRules, PlannedFight, Scenario
from bloodied.lab.scenario.respites import respites
from bloodied.lab.scenario.settling import under
from bloodied.lab.tactics import choices
from bloodied.lab.tactics.choices import is_able, is_hurting
from bloodied.lab.tactics.field import RIVAL
from bloodied.lab.tactics.heart import Heart
from bloodied.lab.tactics.lineup import line_up
from bloodied.lab.tactics.player import Player
from bloodied.lab.tactics.rows import HURTING_ROUNDS, MAX_HELP, PERCENT, TENDED_ROUNDS, Do, Tactic
from bloodied.lab.tactics.sizing import Opening
from bloodied.table.rolls import Rolls
from bloodied.table.views.creatures import standing

HEAD_START = 100  # on initiative, for a side that the scenario has going first
RECOVERY = 60 * DAY


class PlayedDay(NamedTuple):
    won: bool  # every fight
    rounds: int
    party: tuple[Creature, ...]  # after their rest
    log: list[str]
    fled: bool = False


def play(scenario: Scenario, rules: AnyRules | None = None, *, game: str | None = None, seed: int = 1) -> PlayedDay:
    """One day under the same tactics as `simulate`, with every roll explained as it is at the table."""
    dice, sitting = Rolls(f"play {seed}"), Sitting(*under(scenario, rules, game))
    won, rounds = sitting.day(dice, Random(seed))
    log = [f"  {each.who}: {each.text}" if each.who else each.text for each in dice.reasons]
    left_out = [f"{who}: left out: {', '.join(what)}" for who, what in sitting.cast.not_modelled().items()]
    return PlayedDay(won, rounds, tuple(sitting.player.side("party")), left_out + log, sitting.fled)


def _is_struck(was: Creature, now: Creature) -> bool:
    """Hurt, or left with what comes of failing a save."""
    marked = not {each.name for each in now.status.effects} <= {"provoked", *(each.name for each in was.status.effects)}
    sapped = (now.status.damage, now.status.drain, now.status.levels) != (
        was.status.damage,
        was.status.drain,
        was.status.levels,
    )
    return now.health != was.health or marked or sapped


class GivenUp(Exception):
    """The fight is over as a round ends, so the next one's first turn mustn't start."""


class Sitting:
    plays = Player
    parting = 0  # which round of a retreat this is

    def __init__(self, scenario: Scenario, rules: AnyRules | None) -> None:
        scenario, self.rules = under(scenario, rules)
        self.scenario, self.tactics = scenario, scenario.tactics
        roster = Roster(self.rules, scenario.effects)
        self.cast = roster.cast(scenario)
        self.respites = respites(scenario, self.cast.party[0].fresh, roster.now)
        self.openings = [Opening.of(scenario, each) for each in scenario.fights]
        self.lineups = [
            [each._replace(who=self.named(each.who)) for each in line_up(self.cast.party, foes, self.tactics, opening)]
            for foes, opening in zip(self.cast.foes, self.openings, strict=True)
        ]

    def named(self, me: Combatant) -> Combatant:
        """Ogre 2 shares a sheet with Ogre 1, and the log has to tell them apart."""
        own = enter(self.rules.system, replace(me.creature.sheet, name=me.name), 1, me.creature.status)
        return me._replace(creature=own.but(health=me.creature.health))

    def day(self, dice: Chance, lots: Random) -> tuple[bool, int]:
        """Whether the party won every fight, and in how many rounds."""
        scene = self.scene = Scene(Board(self.rules, self.scenario.clock, effects=self.scenario.effects), dice)
        player = self.player = self.plays(scene, self.tactics, lots)
        # The table gives a tied initiative to whoever was added first, so ids go by lot.
        size, rounds = len(self.cast.party), 0
        ids = lots.sample(range(1, 1000), max(map(len, self.lineups)))
        planned = zip(self.scenario.fights, self.openings, self.lineups, self.respites, strict=True)
        for fight, opening, lineup, player.respite in planned:
            seats = dict(zip(ids, lineup, strict=False))
            player.seat(
                {key: each.who for key, each in seats.items() if each.summoner is None and not player.is_here(key)}
            )
            player.open(seats, opening)
            self.heart, self.fled = Heart(player), False
            order = self.begin(fight)
            rounds += self.fight()
            if not (won := self.end([key for key in order if key in ids[:size]])):
                break
            self.pause(fight)
        self.tell("As the day ends")
        self.wait(self.tactics.cure_days * DAY)
        if self.tactics.cure_days:
            scene.change_all(lambda each, now: end_condition(each, "diseased", now))
        self.wait(RECOVERY)
        return won, rounds

    def tell(self, heading: str) -> None:
        self.scene.say("", heading)
        for each in self.scene.everyone() if isinstance(self.scene.chance, Rolls) else ():
            self.scene.say(each.name, standing(each))

    def wait(self, seconds: int, activity: Activity = "rest") -> None:
        if seconds:
            self.player.do(PassTime(Span(Dice((), 1), seconds), activity))

    def begin(self, fight: PlannedFight) -> list[int]:
        """Buffs, and then auras, come before anyone's turn."""
        player, scene = self.player, self.scene
        self.tell("A fight begins")
        fight = fight._replace(first=self.scenario.goes_first(fight))
        counts = {
            each.id: (0 if by_side(scene) else roll_for(scene, each)) + HEAD_START * (each.sheet.side == fight.first)
            for each in player.shuffled(scene.living())
        }
        order = sorted(counts, key=lambda key: -counts[key])
        player.far = player.opening.distance == "far"
        for key in order:
            for buff in player.plans[key].beforehand if is_able(scene[key]) else ():
                player.follow(key, [buff])
        for key in order:
            for aura in () if scene[key].stance.out else player.plans[key].auras:
                player.follow(key, [Tactic(Do.HARM, (aura,))])
        surprised = tuple(each.id for each in player.side(RIVAL[fight.surprise])) if fight.surprise else ()
        player.do(
            StartFight(tuple(counts.items()) if fight.first or not by_side(scene) else (), surprised, totals=True)
        )
        return order

    def fight(self) -> int:
        self.parting, self.scene.on_round = 0, self.round_ends
        try:
            self.take_turns()
        except GivenUp:
            return the_fight(self.scene).round - 1
        return max(1, min(MAX_ROUNDS, the_fight(self.scene).round))

    def take_turns(self) -> None:
        player, first, told = self.player, the_fight(self.scene).round, None
        while not player.beaten and (now := the_fight(self.scene)).round <= MAX_ROUNDS:
            if now.round != told:
                player.far &= now.round == first
                self.scene.say("", f"Round {now.round}" if now.round else "Surprise round")
            waiting = player.side(RIVAL[now.side]) if now.side and now.round and now.round != told else ()
            told, hurried = now.round, not now.round and self.rules.game.surprise_is_partial
            for key in self.actors(now):
                sheet = self.scene[key].sheet
                if not self.parting or (sheet.side == "foes" and (self.parting == 1 or player.plans[key].chases)):
                    player.turn(key, first_round=now.round == first, hurried=hurried)
                if not self.parting:
                    player.legends_act(key)
            player.jarred = {
                each.id for each in waiting if player.is_here(each.id) and _is_struck(each, self.scene[each.id])
            }
            if not player.beaten:
                player.do(NextTurn())

    def round_ends(self) -> None:
        player, number = self.player, the_fight(self.scene).round - 1
        if not (number and player.standing("party") and player.standing("foes")):
            return
        if self.parting or (self.tactics.retreat and not player.opening.duel and self.heart.gives_up(number)):
            self.parting = self.run_away(self.parting)
            self.fled = not self.parting
        if self.fled or player.beaten:
            raise GivenUp

    def actors(self, now: Fight) -> Iterator[int]:
        """Those whose turn this is, once their side's nerve has been tried. The newly summoned are among them."""
        player, done = self.player, set[int]()
        side = now.side or (self.scene[now.turn].sheet.side if now.turn else None)
        for each in self.heart.shaken(side) if side and self.tactics.spurs_morale else ():
            if nerve := player.plans[each.id].nerve:
                player.use(each, nerve, [each])
        while not player.beaten:
            keys = [each.id for each in player.shuffled(player.side(now.side))] if now.side else [now.turn or 0]
            if not (key := next((key for key in keys if key not in done and player.is_here(key)), 0)):
                return
            done.add(key)
            yield key

    def run_away(self, parting: int) -> int:
        """Which round of the retreat comes next, or 0 once the party is clear."""
        if not parting:
            self.scene.say("", "The party retreats")
        chased = any(self.player.plans[each.id].chases for each in self.player.standing("foes"))
        rounds = 0 if self.tactics.foes_play == "merciful" else 1 + chased
        return parting + 1 if parting < rounds else 0

    def end(self, party: list[int]) -> bool:
        player, scene = self.player, self.scene
        won, overrun = player.beaten == "foes", player.beaten == "party" and player.standing("foes")
        player.left_behind = self.heart.left_behind() if self.fled else set()
        player.beaten, player.far, player.jarred = player.beaten or "party", False, set()
        for key in party:
            if (overrun or key in player.left_behind) and (self.tactics.finishes or is_swallowed(scene[key])):
                scene.say(scene[key].name, "is killed by the winners")
                scene.change(key, deeds.dies)
        player.do(EndFight())
        leave(scene, [each.id for each in scene.everyone() if each.sheet.side == "foes" or is_summoned(each)])
        scene.change_all(deeds.calms_down)
        helpers = [key for key in party if (won or self.fled) and key not in player.left_behind]
        self.tend(helpers)
        for key in 2 * helpers:  # twice, since a healer may be one whom another gets back up
            for _ in range(MAX_HELP):
                if not is_able(scene[key]) or not player.follow(key, player.plans[key].afterwards):
                    break
        return won

    def tend(self, helpers: list[int]) -> None:
        """Round by round, until nobody is in danger or held up by something that is about to pass."""
        scene, a_round = self.scene, self.rules.game.round
        until = scene.state.clock + TENDED_ROUNDS * a_round

        def unsettled(each: Creature) -> bool:
            due = any((one.due or 0) <= until for one in each.status.afflictions)
            held_up = (not is_able(each) and not each.stance.out) or not steps.can_heal(each)
            return not each.inert and (
                due or held_up or each.stance.in_danger or deeds.is_timed(each.build, each.health)
            )

        for _ in range(HURTING_ROUNDS):
            party = scene.everyone()
            if not any(is_hurting(each) or (scene.state.clock < until and unsettled(each)) for each in party):
                return
            if any(each.stance.in_danger or is_hurting(each) or each.status.afflictions for each in party):
                for key in (key for key in helpers if is_able(scene[key])):
                    self.player.follow(key, self.player.plans[key].tending)
            self.wait(a_round)
        scene.change_all(deeds.is_stanched)

    def pause(self, fight: PlannedFight) -> None:
        """A second wind that needs a rest comes at the end of this one, which may have healed or woken it."""
        takes, least = self.rules.system.wind_takes or 0, PERCENT * self.tactics.heal_between_at
        restful = self.tactics.second_wind and fight.then == "rest" and 0 < takes <= fight.seconds
        self.wait(fight.seconds, fight.then)
        for each in self.scene.living() if restful else ():
            if choices.wants_wind(each, least, fighting=False):
                self.scene.change(each.id, deeds.SecondWind(fighting=False))
