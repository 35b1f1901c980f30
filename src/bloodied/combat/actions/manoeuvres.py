"""Trips, grapples and the other manoeuvres. The game makes the check, and says what comes of it."""

from functools import partial
from typing import Any

from bloodied.combat.actions.action import Action
from bloodied.combat.contract.blows import FIGMENT, Swing
from bloodied.combat.contract.deeds import Bid, Upshot
from bloodied.combat.creature import attacking, grips, hands
from bloodied.combat.creature.affecting import end_on, immunity, lose_image, put_on, take_off
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.reprisals import name_reprisals
from bloodied.combat.creature.status import OWN_GRIP
from bloodied.combat.creature.whims import provoke
from bloodied.combat.creature.wounding import act, check_alive, roll_blow, take_hit
from bloodied.combat.scene import Scene
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack

NO_THREAT = 21
_IMMUNITIES = {"trip": ("trip", "prone"), "grapple": ("grab", "grappled"), "pin": ("grab", "pinned")}


class Manoeuvre(Action, frozen=True):
    attacker: int
    target: int
    name: str
    weapon: str = ""
    edge: int = 0
    ways: tuple[str, ...] = ()

    def happen(self, scene: Scene[Any]) -> None:
        attacker, target, now = scene[self.attacker], scene[self.target], scene.now
        with scene.about(attacker):
            bid = self._bid(scene, attacker, target)
            if kind := immunity(target, _IMMUNITIES.get(self.name, ())):
                now.say(target, "immune to {}", kind)
            else:
                upshot = now.game.manoeuvre(bid, attacker.fighter, target.fighter, now.dice_of(attacker))
                self._follow(scene, upshot)
            name_reprisals(target, now)
        scene.put(provoke(scene[self.target], attacker.name, now))
        scene.put(act(end_on(scene[self.attacker], "attack", now), now))

    def _bid(self, scene: Scene[Any], attacker: Creature, target: Creature) -> Bid:
        attacking.check_able(attacker)
        check_alive(target)
        holds, held = grips.is_held_by(target, attacker.id), grips.is_held_by(attacker, target.id)
        if attacker.id == target.id:
            raise Refused(f"it can't {self.name} itself")
        if attacker.stance.no_attacks:
            barred = next(each.name for each in attacker.conditions if each.stance.no_attacks)
            raise Refused(f"{attacker.name} is {barred}, and can't {self.name} anyone.")
        if self.name == "trip" and target.has("prone"):
            raise Refused(f"{target.name} is prone already")
        weapon = next(
            (each for each in attacker.build.attacks if (each.name, each.kind) == (self.weapon, "melee")), None
        )
        if self.weapon and not weapon:
            raise Refused(f"it has no {self.weapon}")
        hands.check_holds(attacker, self.weapon)
        touches = partial(self._touches, scene)
        return Bid(
            self.name,
            touches,
            weapon,
            self.edge,
            frozenset((*self.ways, *self.said)),
            holds,
            held,
            attacker.has("charging"),
            scene.system,
            hands.at_hand(attacker),
            tuple(filter(hands.can_be_dropped, hands.at_hand(target))),
        )

    def _touches(self, scene: Scene[Any], weapon: Attack | None) -> bool:
        attacker, target, now = scene[self.attacker], scene[self.target], scene.now
        sheet, hand = attacker.sheet, Attack("unarmed", "melee", (), Dice(), grip="natural", finesse=True)
        bare = sheet.bab + sheet.size_modifier + now.system.aim(hand, sheet, 0, 0)
        bonus = max(weapon.bonuses, default=bare) if weapon else bare
        touch = (weapon or hand)._replace(name="touch", damage=Dice(), touch=True, threat=NO_THREAT, extras=())
        blow = now.system.swing(
            Swing(touch, bonus + self.edge), attacker.fighter, target.fighter, now.dice_of(attacker)
        )
        if blow == FIGMENT:
            scene.put(lose_image(target, now))
        now.dice_of(attacker)
        return blow not in (None, FIGMENT)

    def _follow(self, scene: Scene[Any], upshot: Upshot) -> None:
        attacker, target, now = scene[self.attacker], scene[self.target], scene.now
        now.say(attacker, "{}", upshot.words)
        holder = attacker.id if upshot.grip == "holds" else 0
        if upshot.grip == "lets go":
            target = take_off(target, lambda each: each.holder == attacker.id and not each.swallows, now, "ends")
        if holder:
            attacker = take_off(attacker, lambda each: each.holder == target.id, now, "")
        for effect in (now.catalogue[name] for name in upshot.on_target):
            if kind := immunity(target, (effect.name, *effect.kinds)):
                now.say(target, "immune to {}", kind)
            elif effect.name == hands.DISARMED:
                target = hands.disarm(target, upshot.drops, now)
            elif not any(
                (each.name, each.holder) == (effect.name, holder) for each in target.status.effects if not effect.lasts
            ):
                target = put_on(target, effect, effect.lasts, now, cause=self.name, holder=holder)
        for effect in (now.catalogue[name] for name in upshot.on_self):
            if effect.name == hands.DISARMED:
                attacker = hands.disarm(attacker, upshot.drops, now)
            elif not immunity(attacker, (effect.name, *effect.kinds)):
                attacker = put_on(attacker, effect, effect.lasts, now, cause=OWN_GRIP if holder else self.name)
        if upshot.blow:
            now.dice_of(attacker)
            target = take_hit(target, roll_blow(target, upshot.blow, now), now)
        if upshot.squeezes and grips.is_held_by(target, attacker.id):
            attacker, target = attacking.squeeze(attacker, target, upshot.squeezes, now, held=not holder)
        scene.put(attacker, target)
        if upshot.but:
            scene.chance.caution(attacker.name, f"yours to settle: {upshot.but}")
