"""Actions that move the turn order and the clock."""

from typing import Any

from bloodied.combat import turn_order
from bloodied.combat.actions.action import Action
from bloodied.combat.creature import living
from bloodied.combat.scene import Fight, Scene
from bloodied.combat.spans import pass_time
from bloodied.combat.turn_order import move, place_of, the_fight
from bloodied.core.abilities import Span
from bloodied.core.clock import DAY, HOUR, MAX_SPAN, Activity
from bloodied.core.errors import Refused

BEDTIME = 22 * HOUR


class StartFight(Action, frozen=True):
    counts: tuple[tuple[int, int], ...] = ()  # by creature. The rest are rolled
    surprised: tuple[int, ...] = ()
    together: tuple[tuple[int, ...], ...] = ()  # each group shares the count of its first

    def happen(self, scene: Scene[Any]) -> None:
        if scene.state.fight:
            raise Refused("A fight is already on. Type end to finish it.")
        if not scene.living():
            raise Refused("There is nobody to fight. Try: add 2 ogre")
        ticks, counts = scene.system.ticks_a_round, dict(self.counts)
        scene.state.fight = Fight(round=0 if self.surprised and not ticks else 1)
        for creature in scene.living():
            group = next((each for each in self.together if creature.id in each), ())
            shared = next((counts[key] for key in group if key in counts), None)
            turn_order.join(scene, creature.id, counts.get(creature.id, shared))
            counts[creature.id] = place_of(scene[creature.id]).initiative
        for creature in scene.living():
            if creature.id in self.surprised:
                move(scene, creature.id, round=0, surprised=True, initiative=counts[creature.id] + (ticks or 0))
        order = scene.state.turn_order()
        turn_order.update_fight(scene, tick=place_of(order[0]).initiative if ticks else 0)
        scene.say("", "order: " + ", ".join(f"{each.name} ({place_of(each).initiative})" for each in order))
        turn_order.pass_turn(scene)


class NextTurn(Action, frozen=True):
    cost: int | None = None  # of the turn just taken, where turns go by ticks

    def happen(self, scene: Scene[Any]) -> None:
        fight = the_fight(scene)
        if scene.system.ticks_a_round and fight.turn:
            creature = scene[fight.turn]
            cost, count = scene.system.action_ticks(self.cost, creature.stance), place_of(creature).initiative
            last = max(place_of(each).rank for each in scene.state.turn_order())
            move(scene, creature.id, initiative=count + cost, rank=last + 1)
            scene.say(creature.name, f"count {count} + {cost}")
        if not turn_order.anyone_left(scene):
            raise Refused("Nobody in this fight is left alive. Type end.")
        turn_order.pass_turn(scene)


class EndFight(Action, frozen=True):
    def happen(self, scene: Scene[Any]) -> None:
        fight = the_fight(scene)
        scene.say("", f"the fight ends in round {fight.round}")
        if earned := fight.earned + sum(map(turn_order.worth, scene.everyone())):
            party = sum(each.sheet.side == "party" and each.sheet.role == "character" for each in scene.everyone())
            each = f", or {earned // party:,} for each of {party}" if party > 1 else ""
            scene.say("", f"the beaten foes are worth {earned:,} XP{each}")
        scene.state.fight = None
        scene.change_all(lambda creature, now: living.end_fight(creature.but(place=None), now))


class Delay(Action, frozen=True):
    who: int | None = None  # left out: whoever's turn it is

    def happen(self, scene: Scene[Any]) -> None:
        fight = the_fight(scene)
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
        fight, creature = the_fight(scene), scene[self.who]
        if not place_of(creature).delaying or not fight.turn or creature.inert:
            raise Refused(f"{creature.name} isn't delaying.")
        turn_order.put_beside(scene, self.who, fight.turn, after=True)
        turn_order.begin_turn(scene, self.who)


class Reorder(Action, frozen=True):
    targets: tuple[int, ...]
    other: int
    after: bool

    def happen(self, scene: Scene[Any]) -> None:
        the_fight(scene)
        if self.other in self.targets:
            raise Refused(f"{scene[self.other].name} can't go before or after itself.")
        scene.for_each(self.targets, lambda key: turn_order.put_beside(scene, key, self.other, after=self.after))


class SetInitiative(Action, frozen=True):
    targets: tuple[int, ...]
    count: int

    def happen(self, scene: Scene[Any]) -> None:
        the_fight(scene)
        for key in self.targets:
            if place := scene[key].place:
                turn_order.recount(scene, key, place.count._replace(initiative=self.count))
            else:
                turn_order.join(scene, key, self.count)
            scene.say(scene[key].name, f"initiative {self.count}")


class PassTime(Action, frozen=True):
    span: Span
    activity: Activity
    own: tuple[tuple[int, Activity], ...] = ()  # for those who do something else

    def happen(self, scene: Scene[Any]) -> None:
        scene.chance.speak_of("")
        seconds = max(1, scene.chance.total(self.span.number, "duration")) * self.span.unit
        pass_time(scene, min(seconds, MAX_SPAN), self.activity, dict(self.own))


class Night(Action, frozen=True):
    """The rest of the day, and a night's sleep."""

    own: tuple[tuple[int, Activity], ...] = ()

    def happen(self, scene: Scene[Any]) -> None:
        if (evening := BEDTIME - scene.state.clock % DAY) > 0:
            pass_time(scene, evening, "light", dict(self.own))
        pass_time(scene, living.NIGHT, "rest", dict(self.own))
