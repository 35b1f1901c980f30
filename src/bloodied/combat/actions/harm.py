"""Actions that hurt: damage, falls and attacks."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from bloodied.combat.actions.action import Action, OnEach, Target
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.creature import attacking, grips, hands, saves
from bloodied.combat.creature.affecting import immunity, put_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.reprisals import name_reprisals
from bloodied.combat.creature.wounding import act, roll_blow, take_hit
from bloodied.combat.effects.stance import FULL
from bloodied.combat.scene import Scene
from bloodied.core.abilities import Save
from bloodied.core.chance import SharedDice
from bloodied.core.dice import Term
from bloodied.core.errors import Refused
from bloodied.core.names import several
from bloodied.core.sheet import Attack


class Damage(Action, frozen=True):
    """Its dice are rolled once. Then, if it has a DC, each target saves in turn."""

    targets: tuple[Target, ...]
    blow: Blow
    dc: int = 0
    save: Save = "ref"
    caster_level: int = 0  # against spell resistance

    def happen(self, scene: Scene[Any]) -> None:
        now, rolled = scene.now, dict[tuple[Term, int], int]()
        if self.dc or self.caster_level:
            scene.chance.speak_of("")
            SharedDice(scene.chance, rolled).total(self.blow.damage, f"{self.blow.energy} damage".strip())
        halves, failed = self._halves([scene[target.id] for target in self.targets], now)
        for key, half in self.targets:
            if halves[key]:
                blow = self.blow._replace(half=self.blow.half or half or halves[key] == 1)
                blow = blow._replace(failed_save=(blow.failed_save or key in failed) and not half)
                dice = SharedDice(scene.chance, rolled) if rolled or len(self.targets) > 1 else scene.chance
                with scene.about(scene[key]):
                    now.dice_on(scene[key])
                    checked = bool(self.caster_level)
                    hit = roll_blow(scene[key], blow, now._replace(chance=dice), spell_checked=checked)
                    before = scene[key].health
                    scene.put(take_hit(scene[key], hit, now))
                    if blow.source == "weapon" and not blow.missile and not self.dc:
                        name_reprisals(scene[key], now)
                    if blow.poison and (hit.amount or hit.wounding) and not scene[key].inert:
                        scene.put(attacking.envenom(scene[key], blow.poison, before, now))

    def _halves(self, targets: list[Creature], now: Moment) -> tuple[dict[int, int], set[int]]:
        """What each takes, and who failed a save."""
        halves = {each.id: 0 if saves.resists_spell(each, None, self.caster_level, now) else 2 for each in targets}
        at_risk = (each for each in targets if not each.inert and each.sheet.harmed_by(self.blow.energy))
        saving = [each for each in at_risk if self.dc and halves[each.id]]
        throws = [saves.Throw(each, self.save, self.dc, self.blow.energy or "damage") for each in saving]
        saves.foresee_saves(throws, now)
        failed = set[int]()
        for each, throw in zip(saving, throws, strict=True):
            if not saves.saves(throw, now):
                failed.add(each.id)
            halves[each.id] = saves.halves_taken(each, self.save, each.id not in failed, now)
        return halves, failed


class Fall(Action, frozen=True):
    targets: tuple[Target, ...]
    feet: int

    def happen(self, scene: Scene[Any]) -> None:
        before = [scene[each.id] for each in self.targets]
        Damage(self.targets, scene.system.fall(self.feet)).happen(scene)
        for was in before if (name := scene.system.game.after_a_fall) else ():
            if (fallen := scene[was.id]).health != was.health and not fallen.inert and not immunity(fallen, [name]):
                scene.put(put_on(fallen, scene.now.catalogue[name], 0, scene.now, cause="a fall"))


class Act(OnEach, frozen=True):
    def to(self, creature: Creature, now: Moment) -> Creature:
        attacking.check_able(creature)
        now.say(creature, "takes a standard action")
        return act(creature, now)


class Strike(Struct, frozen=True, omit_defaults=True):
    """One creature's part in an attack."""

    attacker: int
    weapon: str
    kind: Literal["melee", "ranged"]
    routine: int = 0
    edge: int = 0  # on each attack roll, by the game master's word
    full: bool = False
    sneak: bool = False
    coup: bool = False
    nonlethal: bool = False
    shift: int | None = None

    @property
    def whole_turn(self) -> str:
        return "coup de grace" if self.coup else "full attack"

    def chosen(self, attacker: Creature) -> Attack:
        for each in attacker.build.attacks:
            if (each.name, each.kind, each.routine) == (self.weapon, self.kind, self.routine):
                return each
        raise Refused(f"it has no {self.weapon}")

    def swings(self, attacker: Creature, now: Moment, *, surprise: bool) -> list[Swing]:
        attacking.check_able(attacker)
        for barred in (each.name for each in attacker.conditions if each.stance.no_attacks):
            if barred not in now.catalogue or "out of reach" not in now.catalogue[barred].kinds:
                raise Refused(f"{attacker.name} is {barred}, and can't attack.")
            now.chance.caution(attacker.name, f"not applied: it is {barred}, and may not reach its target")
        if (self.full or self.coup) and ((surprise and now.game.surprise_is_partial) or attacker.stance.actions < FULL):
            when = "in a surprise round" if surprise else "with only one action"
            raise Refused(f"{when}, there is no {self.whole_turn}")
        chosen, planned = self.chosen(attacker), list[Swing]()
        if grips.is_attached(attacker, chosen):
            raise Refused(f"its {chosen.name} is attached. Use: uses attach on …, or: releases")
        made = (attacking.full_attack if self.full else attacking.single_attack)(attacker, chosen)
        if gone := hands.dropped(attacker):
            if not (kept := [swing for swing in made if swing.attack.name not in gone]):
                hands.check_holds(attacker, chosen.name)
            if len(kept) < len(made):
                now.say(attacker, "without its {}, which it has dropped", " and ".join(gone))
            made = kept
        prone = attacker.has("prone") and "prone" in now.game.catalogue and now.game.prone_is_slow
        if chosen.kind == "ranged" and prone and not chosen.touch and "crossbow" not in chosen.name:
            raise Refused(f"the prone can't use a {chosen.name}. Stand up first")
        if self.nonlethal and chosen.kind == "ranged" and now.game.has_advantage:
            raise Refused(f"only a melee attack knocks out, and a {chosen.name} is ranged")
        for swing in made:
            attack, bonus, edge = swing.attack, swing.bonus, self.edge
            if self.nonlethal and not now.game.nonlethal_penalty:
                attack = attack._replace(nonlethal=True)
            elif self.nonlethal and not attack.nonlethal:
                attack, edge = attack._replace(nonlethal=True), edge - now.game.nonlethal_penalty
                now.say(attacker, "nonlethal with a lethal weapon: −{} to hit", now.game.nonlethal_penalty)
            bonus = None if bonus is None else bonus + edge
            planned.append(
                swing._replace(attack=attack, bonus=bonus, sneak=self.sneak, coup=self.coup, shift=self.shift)
            )
        return planned


class MakeAttack(Action, frozen=True):
    strikes: tuple[Strike, ...]
    target: int
    others: tuple[int, ...] = ()  # who get the swings that are left, in this order
    stops: bool = False  # when its target drops. Otherwise only death stops it

    def happen(self, scene: Scene[Any]) -> None:
        targets = (self.target, *self.others)
        if all(scene[key].health.dead for key in targets):
            raise Refused(f"{scene[self.target].name} is already dead.")
        standing = {key for key in targets if self.stops and not scene[key].stance.out}

        def foe() -> Creature | None:
            left = (scene[key] for key in targets if not (key in standing and scene[key].stance.out))
            return next((each for each in left if not each.health.dead), None)

        scene.for_each(self.strikes, lambda strike: self._strike(scene, strike, foe))

    def _strike(self, scene: Scene[Any], strike: Strike, foe: Callable[[], Creature | None]) -> None:
        key, now, fight = strike.attacker, scene.now, scene.state.fight
        with scene.about(attacker := scene[key]):
            if (strike.full or strike.coup) and fight and fight.reacting and fight.turn == key:
                raise Refused(f"a readied action is a single one, so there is no {strike.whole_turn}")
            planned = strike.swings(attacker, now, surprise=bool(fight and not fight.round))
            if strike.coup and now.game.blades_kill_sleepers:
                scene.put(attacking.slay_sleeper(scene[self.target], planned[0].attack, now), act(attacker, now))
                return
            if strike.coup and not scene[self.target].stance.helpless:
                raise Refused(f"{scene[self.target].name} isn't helpless, so there is no coup de grace.")
            if strike.full and not fight:
                scene.put(attacker.but(status=attacker.status.but(landed=())))
            for made, swing in enumerate(planned):
                if not (target := foe()):
                    now.say(
                        attacker, "has nobody left to attack, with {} to spare", several(len(planned) - made, "swing")
                    )
                    break
                if made and not scene[key].stance.actions:
                    now.say(attacker, "can't go on, with {} to spare", several(len(planned) - made, "swing"))
                    break
                if scene[key].stance.loses_attack:
                    scene.put(attacking.forfeit(scene[key], now))
                else:
                    scene.put(*attacking.swing_at(scene[key], target, swing, now))
            scene.put(act(scene[key], now))


class Stand(OnEach, frozen=True):
    def to(self, creature: Creature, now: Moment) -> Creature:
        attacking.check_able(creature)
        if not creature.has("prone"):
            raise Refused(f"{creature.name} isn't prone.")
        return attacking.stand_up(creature, now)


class Escape(Action, frozen=True):
    targets: tuple[int, ...]

    def happen(self, scene: Scene[Any]) -> None:
        scene.for_each(self.targets, lambda key: self._escape(scene, scene[key]))

    def _escape(self, scene: Scene[Any], held: Creature) -> None:
        attacking.check_able(held)
        if tried := grips.break_free(held, scene.now):
            scene.put(act(tried, scene.now))
            return
        if not (holder := next((each.holder for each in held.status.effects if each.holder), 0)):
            if grips.is_gripping(held):
                raise Refused(f"{held.name} is the one who holds. To let go, use: releases")
            raise Refused(f"No creature's grab holds {held.name}. For a grapple put on by hand, use: not grappled")
        scene.put(act(grips.escape(held, scene[holder], scene.now), scene.now))


class Release(Action, frozen=True):
    """Let go of whoever it holds, which takes no action."""

    targets: tuple[int, ...]

    def happen(self, scene: Scene[Any]) -> None:
        scene.for_each(self.targets, lambda key: self._release(scene, scene[key]))

    def _release(self, scene: Scene[Any], holder: Creature) -> None:
        if not (held := [each for each in scene.everyone() if grips.is_held_by(each, holder.id)]):
            raise Refused(f"{holder.name} holds nobody.")
        scene.put(*(take_off(each, lambda it: it.holder == holder.id, scene.now, "ends") for each in held))
