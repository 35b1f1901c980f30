"""Playing both sides of a fight by their tactics, with the actions that a game master would type."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import assert_never

from bloodied.combat.actions.action import Action
from bloodied.combat.actions.care import Wind
from bloodied.combat.actions.effects import Use
from bloodied.combat.actions.harm import Escape, MakeAttack, Release, Stand, Strike
from bloodied.combat.contract.blows import Swing
from bloodied.combat.creature.affecting import put_on, take_off
from bloodied.combat.creature.attacking import riders_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import is_held_by
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import FULL
from bloodied.core.abilities import Ability, Modifier
from bloodied.core.chance import Chance, outcomes
from bloodied.core.sheet import Side
from bloodied.lab.scenario import castings, deeds, purposes, steps
from bloodied.lab.tactics import answers, choices, escapes
from bloodied.lab.tactics.acting import Actor
from bloodied.lab.tactics.choices import peril
from bloodied.lab.tactics.field import RIVAL
from bloodied.lab.tactics.rows import Do, Pick, Tactic, When, Whom

POWER_ATTACK = Effect("power-attack", (Modifier("power_attack", 1),))


class Flanking(Strike, frozen=True):
    def swings(self, attacker: Creature, now: Moment, *, surprise: bool) -> list[Swing]:
        return [each._replace(flanks=True) for each in super().swings(attacker, now, surprise=surprise)]


class Player(Actor):
    def do(self, action: Action, by: Side = "foes") -> None:
        """Then come the throes of any who have died."""
        super().do(action, by)
        for key in [key for key, plan in self.plans.items() if plan.throes and self.is_here(key)]:
            if self.follow(key, [Tactic(Do.HARM, self.plans[key].throes)]) and not self.standing("party"):
                self.beaten = "party"

    def turn(self, key: int, *, first_round: bool, hurried: bool) -> None:
        self.have_cast.discard(key)
        self.shooting.discard(key)
        self.face_foes(key)
        if self.beaten or not self.is_here(key):
            return
        if (me := self.scene[key]).stance.actions and me.stance.no_attacks and not me.stance.out:
            self.break_out(me)
        if choices.has_fallen(me) or choices.is_among(me, Whom.UNABLE):
            return
        if me.has("prone") and not me.stance.rooted:
            self.do(Stand((key,)))
        own, plan = choices.is_own_master(me), self.plans[key]
        self.follow_each(key, (*plan.free, *plan.first) if own else ())
        if not self.follow(key, plan.turn if own else (), first_round=first_round, hurried=hurried):
            self.fight(self.scene[key], first_round=first_round, hurried=hurried)
        self.follow_each(key, plan.then if own else ())
        if not self.far:
            self.closing.discard(key)

    def follow_each(self, key: int, tactics: Sequence[Tactic]) -> None:
        for tactic in tactics:
            if self.is_here(key) and choices.is_able(self.scene[key]) and not self.beaten:
                self.follow(key, [tactic])

    def legends_act(self, ended: int) -> None:
        """As that creature's turn ends."""
        for key in [key for key, plan in self.plans.items() if plan.legendary and key != ended and self.is_here(key)]:
            if choices.is_able(me := self.scene[key]) and choices.is_own_master(me) and not self.beaten:
                self.follow(key, self.plans[key].legendary)

    def face_foes(self, key: int) -> None:
        """It meets their gazes, and whatever harms those who stand next to them."""
        for foe in self.foes_of(self.scene[key]):
            plan = self.plans[foe.id]
            for aura in (*plan.gazes, *plan.halos) if not foe.stance.helpless else ():
                if not self.is_here(key) or (me := self.scene[key]).stance.out or self.far or self.swallower(me):
                    return
                if aura in plan.gazes:
                    meets = self.lots.randrange(100) < self.plans[key].looks
                else:
                    near = self.lots.randrange(100) < self.plans[key].stands_near
                    meets = near and key not in self.aloft and self.can_reach(me, foe, close=True)
                if meets and self.can_affect(foe, me, aura):
                    self.use(foe, aura, [me])

    def fight(self, me: Creature, *, first_round: bool, hurried: bool) -> None:
        """With its attack. If that can't reach or can't hurt anyone, with a lesser power or a missile."""
        mine, plan = self.cast[me.id], self.plans[me.id]
        routine, close = mine.routine, mine.melee
        if choices.is_own_master(me):
            near = [] if plan.shoots else [each for each in self.foes_of(me) if self.can_reach(me, each, close=close)]
            if not any(self.can_hurt(me, each) for each in near):
                if self.follow(me.id, plan.idle, first_round=first_round):
                    return
                routine, close = (routine, close) if near else (mine.missile, False)
        if close:
            self.aloft.discard(me.id)
        elif routine != mine.routine:
            self.shooting.add(me.id)
        single = hurried or (close and me.id in self.closing)
        self.attack(me, steps.swings_of(me, routine, single=single), self.targets(me, close=close))

    def follow(self, key: int, tactics: Sequence[Tactic], *, first_round: bool = False, hurried: bool = False) -> bool:
        """The first of these that applies. Says whether any did."""
        allies, aloft = self.side((me := self.scene[key]).sheet.side), key in self.aloft
        due = (each for each in tactics if choices.holds(each, me, allies, first_round=first_round, aloft=aloft))
        due = (it for it in due if it.when != When.SOMETIMES or self.lots.randrange(100) < it.abilities[0].in_rounds)
        return any(self.carry_out(each, self.scene[key], allies, hurried) for each in due)

    def carry_out(self, tactic: Tactic, me: Creature, allies: Sequence[Creature], hurried: bool) -> bool:
        ready = tuple(each for each in tactic.abilities if self.can_pay(me, each, paced=tactic.paced))
        allies = [each for each in allies if self.can_help(me, each)]
        match tactic.do:
            case Do.HELP:
                too_few = tactic.when == When.FIRST_ROUND and len(self.standing(me.sheet.side)) < tactic.crowd
                return not too_few and self.help(me, tactic._replace(abilities=ready), self.shuffled(allies))
            case Do.HARM:
                return any(self.harm(me, each, tactic.crowd) for each in ready)
            case Do.FIRST_AID:
                if needy := self.shuffled(list(filter(choices.needs_aid, allies))):
                    self.scene.say(me.name, f"tends {(patient := max(needy, key=self.need)).name}")
                    if steps.gives_aid(me, self.scene.system.first_aid_dc, self.scene.now.dice_of(me)):
                        self.scene.change(patient.id, deeds.FirstAid())
                return bool(needy) and self.spend_turn(me)
            case Do.SECOND_WIND:
                if winded := choices.wants_wind(me, tactic.peril):
                    self.do(Wind((me.id,)))
                return winded and self.spend_turn(me)
            case Do.FINISH:
                return not (hurried or me.id in self.closing) and self.finish(me)
            case Do.BREAK_OUT:
                return self.break_out(me)
            case Do.TURN_UNDEAD:
                return bool(ready) and self.turn_undead(me, *ready)
            case Do.SUMMON:
                return bool(ready) and self.summon(me, *ready)
            case Do.STRIKE:
                return bool(ready) and self.make_strikes(me, *ready)
            case Do.ESCAPE:
                if stuck := escapes.is_stuck(me):
                    self.do(Escape((me.id,)), me.sheet.side)
                return stuck
            case Do.LET_GO:
                if any(is_held_by(each, me.id) for each in self.scene.everyone()):
                    self.do(Release((me.id,)), me.sheet.side)
                return False
        assert_never(tactic.do)

    def need(self, ally: Creature) -> tuple[bool, int]:
        return not self.cast[ally.id].follows, peril(ally)

    def help(self, me: Creature, tactic: Tactic, allies: Sequence[Creature]) -> bool:
        """Until the fight is over, nobody spends a turn on a follower, or on hit points for a turncoat."""
        patients = (each for each in allies if self.beaten or each.id == me.id or not self.cast[each.id].follows)
        if tactic.peril and not self.beaten:
            patients = (each for each in patients if not choices.is_turncoat(each))
        offers = [(one, ally) for ally in patients for one in islice(choices.help_for(tactic, me, ally, self.now), 1)]
        if not offers:
            return False
        ability, patient = max(
            offers, key=lambda to: (True, self.cast[to[1].id].might) if purposes.is_buff(to[0]) else self.need(to[1])
        )
        others = (each for each in allies if each is not patient and ability.on != "self")
        helped = (each for each in others if choices.helps(ability, each, self.now, at_once=False))
        return self.use(me, ability, [patient, *islice(helped, max(0, ability.targets - 1))])

    def can_affect(self, me: Creature, foe: Creature, ability: Ability) -> bool:
        def reaches(dice: Chance) -> Delivery | None:
            return steps.reach(me, foe, Delivery(castings.one_shot(ability)), self.now._replace(chance=dice))

        return not choices.is_wasted(ability, foe, self.now) and any(outcomes(reaches))

    def harm(self, me: Creature, ability: Ability, crowd: int) -> bool:
        close = purposes.is_close(ability)
        foes = [each for each in self.foes_of(me) if self.can_reach(me, each, close=close)]
        if len(foes := [each for each in foes if self.can_affect(me, each, ability)]) < crowd:
            return False
        if castings.is_for_once(ability, self.now):
            self.used.add((me.id, ability.name))
        if close:
            self.aloft.discard(me.id)
        foes.remove(first := self.pick(me, foes))
        others = foes if self.plans[me.id].pick == Pick.FIRST else self.shuffled(foes)
        return self.use(me, ability, [first, *others][: max(1, ability.targets)])

    def make_strikes(self, me: Creature, ability: Ability) -> bool:
        mine, shoots = self.cast[me.id], me.id in self.shooting and ability.strikes == ("full",)
        swings = list(castings.strikes_of(me, ability, mine.missile if shoots else mine.routine))
        foes = list(islice(self.targets(me, close=mine.melee and not shoots), len(swings)))
        if not foes or (me.id in self.aloft and not shoots):
            return False
        self.do(Use(me.id, ability.name, ()), me.sheet.side)
        self.swing_by_swing(me, swings, foes)
        return True

    def swing_by_swing(self, me: Creature, swings: Sequence[Swing], foes: Sequence[Creature]) -> None:
        """So that each can be answered. Its target stays the same until that drops."""
        for swing in swings:
            left = (self.scene[each.id] for each in foes if self.is_here(each.id))
            if not (foe := next((each for each in left if swing.coup or not each.stance.out), None)):
                return
            dice, guard, attacker = answers.Taped(self.scene.chance), self.plans[foe.id].guard, self.scene[me.id]
            if not (guard and foe.stance.actions and self.can_pay(foe, guard)):
                guard = None
            if guard and answers.turns_aside(guard, swing, attacker, foe, dice, self.now):
                self.use(foe, guard, [foe])
            attack = swing.attack
            action = MakeAttack((answers.OneSwing(me.id, attack.name, attack.kind, swing=swing),), foe.id)
            riders = [rider for _, rider in riders_of(me.sheet, attack, self.now.game) if rider]
            with answers.rolling(self.scene, dice.rewind() if guard else self.scene.chance):
                self.do(answers.resisted(self.scene, action, [foe], riders), me.sheet.side)
            if self.plans[me.id].spares and self.is_here(foe.id) and not choices.is_able(self.scene[foe.id]):
                foes = list(islice(self.targets(me, close=attack.kind == "melee"), 1))

    def finish(self, me: Creature) -> bool:
        foes = (each for each in self.side(RIVAL[me.sheet.side]) if self.can_reach(me, each, close=True))
        fallen = [each for each in foes if each.stance.out and each.stance.helpless and not each.inert]
        fallen = self.within_reach(me, fallen, [each for each in self.foes_of(me) if self.cast[each.id].in_front])
        swings = steps.swings_of(me, self.cast[me.id].routine, single=True)
        if not (fallen and swings) or me.stance.actions != FULL or me.stance.loses_attack:
            return False
        self.aloft.discard(me.id)
        return self.attack(me, swings, iter(self.shuffled(fallen)), coup=True)

    def attack(self, me: Creature, swings: Sequence[Swing], targets: Iterator[Creature], *, coup: bool = False) -> bool:
        if not (foes := list(islice(targets, len(swings)))):
            return self.spend_turn(me)
        weapon, mine = swings[0].attack, self.cast[me.id]
        usual = (weapon.kind, weapon.routine) == mine.routine
        flanks = usual and self.flanks(me)
        if self.elaborate or (self.plans[me.id].spares and not coup):
            self.swing_by_swing(me, [each._replace(flanks=flanks and not coup, coup=coup) for each in swings], foes)
            return True
        full = not coup and list(swings) != steps.swings_of(me, (weapon.kind, weapon.routine), single=True)
        strike = (Flanking if flanks else Strike)(me.id, weapon.name, weapon.kind, weapon.routine, full=full, coup=coup)
        may = self.tactics.power_attack and mine.can_power_attack and usual and not coup
        armed = steps.with_power_attack(me, foes[0], mine.routine, self.now) if may else me.fighter
        effect = POWER_ATTACK.revised(Effect(POWER_ATTACK.name, (Modifier("power", armed.stance.power),)))
        if heavy := armed != me.fighter:
            self.scene.put(put_on(me, effect, 0, self.now))
        self.do(MakeAttack((strike,), foes[0].id, tuple(each.id for each in foes[1:]), stops=True), me.sheet.side)
        if heavy and self.is_here(me.id):
            self.scene.put(take_off(self.scene[me.id], lambda each: each.effect == effect, self.now, ""))
        return True

    def flanks(self, me: Creature) -> bool:
        alone, game = self.elaborate and len(self.standing(me.sheet.side)) < 2, self.now.game
        gains = steps.gains_by_flanking(me.sheet, game) and choices.is_own_master(me) and not alone
        return gains and self.lots.randrange(100) < self.tactics.flanking(game)
