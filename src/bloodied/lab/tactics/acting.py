"""Using an ability, and the other things that a creature does in place of an attack, as actions at the table."""

from collections.abc import Sequence

from bloodied.combat import turn_order
from bloodied.combat.actions.action import Action, Target, resolve
from bloodied.combat.actions.effects import Inflict, Use
from bloodied.combat.actions.harm import Act, Escape
from bloodied.combat.actions.turning import TurnUndead
from bloodied.combat.creature.affecting import put_on, take_off
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.gaining import SPLITTING, can_split, one_split_less
from bloodied.combat.creature.kinds import SUMMONED
from bloodied.core.abilities import Ability
from bloodied.core.chance import outcomes
from bloodied.core.sheet import Side
from bloodied.lab.scenario import castings
from bloodied.lab.tactics import answers, callings, choices, escapes
from bloodied.lab.tactics.field import RIVAL, Field
from bloodied.lab.tactics.rows import MOST_TURNED, WayOut
from bloodied.table.keeping.splitting import divide


class Actor(Field):
    def do(self, action: Action, by: Side = "foes") -> None:
        """The blow that drops the last foe wins, even if the effort then drops the winner."""
        resolve(action, self.scene)
        for key in [each.id for each in self.scene.everyone() if SPLITTING in each.status.effects]:
            self.split(key)
        self.beaten = self.beaten or next((side for side in (RIVAL[by], by) if not self.standing(side)), None)

    def split(self, key: int) -> None:
        """Once for each blow that has split it, for as long as a seat is free for the piece."""
        scene, seat = self.scene, self.seats[key]
        first = seat.summoner if seat.is_piece else list(self.seats).index(key)
        while SPLITTING in scene[key].status.effects:
            pieces = (other for other, each in self.seats.items() if each.is_piece and each.summoner == first)
            piece = next((each for each in pieces if not self.is_here(each) or scene[each].health.dead), 0)
            if not (piece and can_split(scene[key])):
                scene.change(key, one_split_less)
                continue
            self.seat({piece: self.seats[piece].who})
            if place := scene[key].place:
                turn_order.join(scene, piece, turn_order.Start(place.initiative))
            divide(scene, key, piece)

    def spend_turn(self, me: Creature) -> bool:
        if self.scene.state.fight:
            self.do(Act((me.id,)), me.sheet.side)
        return True

    def use(self, me: Creature, ability: Ability, targets: Sequence[Creature]) -> bool:
        """A ward or a stance that the tactics hand out is on nobody's sheet."""
        if me.id in self.jarred and ability.is_spell:
            self.scene.say(me.name, "was struck before it could act, and loses this spell")
            targets = ()
        own = any(each.name == ability.name for each in self.cast[me.id].abilities)
        aimed = tuple(Target(each.id) for each in targets)
        if castings.is_levelled(ability):
            self.have_cast.add(me.id)
        choice = ability.outcomes[0].to if ability.one_of else ""
        action = Use(me.id, ability.name, aimed, ability.slot, choice, in_lab=True) if own else Inflict(aimed, ability)
        self.do(answers.resisted(self.scene, action, targets, [ability]), me.sheet.side)
        return True

    def break_out(self, me: Creature) -> bool:
        holder = self.swallower(me) or next((each.holder for each in me.status.effects if each.holder), 0)
        way = self.plans[me.id].ways_out.get(self.cast[holder].kind, WayOut()) if holder else WayOut()
        if self.swallower(me) and way.inside:
            self.scene.say(me.name, f"cuts at the inside of {self.scene[holder].name}")
            for swing in escapes.cuts_of(me.sheet):
                self.cut[me.id] += escapes.cut(me, swing, way.inside, self.now.game, self.scene.now.dice_of(me))
            if self.cut[me.id] >= way.inside.points:
                del self.cut[me.id]
                self.scene.put(take_off(me, lambda each: each.holder, self.scene.now, "ends"))
            return self.spend_turn(me)
        if tries := way.when_swallowed if self.swallower(me) else way.when_held:
            self.do(Escape((me.id,)), me.sheet.side)
        return tries

    def turn_undead(self, me: Creature, ability: Ability) -> bool:
        foes = (self.scene[key] for key in self.seats if self.is_here(key) and self.scene[key] in self.foes_of(me))
        undead = [each for each in foes if each.sheet.type == "undead" and choices.is_able(each)][:MOST_TURNED]
        fighters = [each.fighter for each in undead]
        ways = outcomes(lambda dice: any(callings.fates(me.fighter, fighters, self.now.game, dice))) if undead else {}
        if True not in ways or self.swallower(me):
            return False
        self.do(TurnUndead(me.id, tuple(each.id for each in undead)), me.sheet.side)
        if all(self.is_here(each.id) and choices.is_able(self.scene[each.id]) for each in undead):
            self.used.add((me.id, ability.name))
        return True

    def summon(self, me: Creature, ability: Ability) -> bool:
        """They come next in the order, as they do at the table."""
        scene, call, number = self.scene, self.plans[me.id].call, list(self.seats).index(me.id)
        assert call
        self.used.add((me.id, ability.name))
        lost = me.id in self.jarred and ability.is_spell
        self.use(me, ability, ())
        (count,) = (0,) if lost else self.lots.choices(list(call.numbers), list(call.numbers.values()))
        for key in reversed(
            [key for key, seat in self.seats.items() if seat.summoner == number and not seat.is_piece][:count]
        ):
            self.seat({key: self.seats[key].who})
            turn_order.join(scene, key, turn_order.Start(turn_order.place_of(me).initiative))
            if not turn_order.the_fight(scene).sides:
                turn_order.put_beside(scene, key, me.id, after=True)
            scene.put(put_on(scene[key], SUMMONED, call.rounds * self.now.game.round, scene.now, cause=me.name))
        return True
