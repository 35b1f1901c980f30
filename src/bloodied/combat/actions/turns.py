"""Actions that move the turn order and the clock."""

from typing import Any

from bloodied.combat import delving, initiative, turn_order, upkeep
from bloodied.combat.actions.action import Action
from bloodied.combat.creature import living
from bloodied.combat.creature.kinds import is_summoned
from bloodied.combat.scene import Fight, Scene
from bloodied.combat.spans import pass_time
from bloodied.combat.turn_order import Start, by_creature, move, place_of, the_fight
from bloodied.core.abilities import Span
from bloodied.core.clock import DAY, HOUR, MAX_SPAN, Activity
from bloodied.core.errors import Refused

BEDTIME = 22 * HOUR


class StartFight(Action, frozen=True):
    counts: tuple[tuple[int, int], ...] = ()  # by creature. The rest are rolled
    surprised: tuple[int, ...] = ()
    together: tuple[tuple[int, ...], ...] = ()  # each group shares the count of its first
    totals: bool = False  # the figures are initiative totals, also where turns go by a rising count

    def happen(self, scene: Scene[Any]) -> None:
        if scene.state.fight:
            raise Refused("A fight is already on. Type end to finish it.")
        if not scene.living():
            raise Refused("There is nobody to fight. Try: add 2 ogre")
        ticks = scene.system.ticks_a_round
        scene.state.fight = Fight(round=0 if self.surprised and not ticks else 1)
        if initiative.by_side(scene):
            turn_order.update_fight(scene, **self._sides(scene))
        starts = {key: turn_order.start_from(scene, each) if self.totals else Start(each) for key, each in self.counts}
        grouped = {key for group in self.together for key in group}
        initiative.foresee(scene, (each for each in scene.living() if each.id not in starts.keys() | grouped))
        for creature in scene.living():
            group = next((each for each in self.together if creature.id in each), ())
            shared = next((starts[key] for key in group if key in starts), None)
            starts[creature.id] = turn_order.join(scene, creature.id, starts.get(creature.id, shared))
        for creature in scene.living():
            if creature.id in self.surprised and (ticks or not the_fight(scene).round):
                move(
                    scene,
                    creature.id,
                    round=0,
                    surprised=True,
                    initiative=starts[creature.id].initiative + (ticks or 0),
                )
        order = scene.state.turn_order()
        turn_order.update_fight(scene, tick=place_of(order[0]).initiative if ticks else 0)
        if not initiative.by_side(scene):
            scene.say("", initiative.order_words(scene))
        turn_order.pass_turn(scene)

    def _sides(self, scene: Scene[Any]) -> dict[str, object]:
        """Where just one side is surprised, nobody need roll until the round after."""
        given = {(scene[key].sheet.side, count) for key, count in self.counts}
        if len(dict(given)) < len(given):
            raise Refused("Under side initiative each side has one roll, as in: fight party=6 foes=1")
        alert = {each.sheet.side for each in scene.living() if each.id not in self.surprised}
        if self.surprised and len(alert) == 1:
            return {"sides": tuple(int(side in alert) for side in initiative.SIDES)}
        return {"sides": initiative.roll_sides(scene, dict(given))} | ({} if alert else {"round": 1})


class NextTurn(Action, frozen=True):
    cost: int | None = None  # of the turn just taken, where turns go by ticks

    def happen(self, scene: Scene[Any]) -> None:
        fight = the_fight(scene)
        if not fight.reacting:  # a readied action is no turn
            upkeep.end_turns(scene)
        if scene.system.ticks_a_round and fight.turn and not fight.reacting:
            turn_order.spend_ticks(scene, fight.turn, self.cost)
        if not turn_order.anyone_left(scene):
            raise Refused("Nobody in this fight is left alive. Type end.")
        turn_order.pass_turn(scene)


class EndFight(Action, frozen=True):
    def happen(self, scene: Scene[Any]) -> None:
        fight = the_fight(scene)
        scene.say("", f"the fight ends in round {fight.round}")
        if earned := fight.earned + turn_order.worth(scene, scene.everyone()):
            party = sum(
                each.sheet.side == "party"
                and not is_summoned(each)
                and scene.system.game.shares_experience(each.sheet, each.health.dead)
                for each in scene.everyone()
            )
            each = f", or {earned // party:,} for each of {party}" if party > 1 else ""
            scene.say("", f"the beaten foes are worth {earned:,} XP{each}")
        scene.state.fight = None
        scene.change_all(lambda creature, now: living.end_fight(creature.but(place=None), now))


class Delay(Action, frozen=True):
    who: int | None = None  # left out: whoever's turn it is

    def happen(self, scene: Scene[Any]) -> None:
        fight = by_creature(scene)
        if scene.kept_turn and (not fight.turn or scene[fight.turn].inert):
            turn_order.pass_turn(scene)  # the one who delayed is now dead
            return
        if fight.reacting:
            raise Refused("A readied action can't be delayed. Type next to go back to the turn that it interrupted.")
        if self.who and self.who != fight.turn:
            raise Refused(f"It isn't {scene[self.who].name}'s turn.")
        if scene.system.ticks_a_round or not fight.turn:
            raise Refused("Nobody can delay here. Where turns go by a count, wait with a small cost, such as: next 5")
        move(scene, fight.turn, delaying=True)
        scene.say(scene[fight.turn].name, "delays, and steps back in with go")
        turn_order.pass_turn(scene)


class StepIn(Action, frozen=True):
    """After delaying. The start-of-turn rolls were made before the delay."""

    who: int

    def happen(self, scene: Scene[Any]) -> None:
        fight, creature = by_creature(scene), scene[self.who]
        if scene.kept_turn and creature.inert:
            turn_order.move_on(scene)
            return
        if not place_of(creature).delaying or creature.inert or not (fight.turn or scene.kept_turn):
            raise Refused(f"{creature.name} isn't delaying, and has no readied action.")
        if fight.turn:
            turn_order.put_beside(scene, self.who, fight.turn, after=True)
        turn_order.begin_turn(scene, self.who)


class Reorder(Action, frozen=True):
    targets: tuple[int, ...]
    other: int
    after: bool

    def happen(self, scene: Scene[Any]) -> None:
        by_creature(scene)
        if self.other in self.targets:
            raise Refused(f"{scene[self.other].name} can't go before or after itself.")
        scene.for_each(self.targets, lambda key: turn_order.put_beside(scene, key, self.other, after=self.after))


class SetInitiative(Action, frozen=True):
    targets: tuple[int, ...]
    count: int

    def happen(self, scene: Scene[Any]) -> None:
        by_creature(scene)
        for key in self.targets:
            if place := scene[key].place:
                turn_order.recount(scene, key, place.count._replace(initiative=self.count))
            else:
                turn_order.join(scene, key, Start(self.count))
            scene.say(scene[key].name, f"initiative {self.count}")


class PassTime(Action, frozen=True):
    span: Span
    activity: Activity
    own: tuple[tuple[int, Activity], ...] = ()  # for those who do something else

    def happen(self, scene: Scene[Any]) -> None:
        scene.chance.speak_of("")
        seconds = max(1, scene.chance.total(self.span.number, "duration")) * self.span.unit
        pass_time(scene, min(seconds, MAX_SPAN), self.activity, dict(self.own))
        delving.remind(scene, seconds, self.activity)


class Night(Action, frozen=True):
    """The rest of the day, and a night's sleep. Anyone whom the evening would harm rests through it."""

    own: tuple[tuple[int, Activity], ...] = ()

    def happen(self, scene: Scene[Any]) -> None:
        if (evening := BEDTIME - scene.state.clock % DAY) > 0:
            own = dict(self.own)
            for each in scene.living():
                why = "it is unconscious" if each.has("unconscious") else each.build.must_rest(each.health)
                if why and each.id not in own:
                    own[each.id] = "rest"
                    scene.say(each.name, f"rests through the evening: {why}")
            pass_time(scene, evening, "light", own)
        pass_time(scene, living.NIGHT, "rest", dict(self.own))
        scene.state.unrested = 0
