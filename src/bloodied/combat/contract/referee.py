"""The half of a system's contract that a fight needs: how an attack is settled, and how turns are counted."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from bloodied.combat.contract.attacks import (
    among_images,
    armor_class,
    blow_of,
    can_be_flanked,
    confirmed_roll,
    is_weapon,
    keeps_its_guard,
    miss_chance,
    multiplied,
    through_concealment,
)
from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.build import Build, Fighter
from bloodied.combat.contract.damage import get_through, has_vitals, roll_totals, split_dice
from bloodied.combat.contract.games import PATHFINDER
from bloodied.combat.contract.traits import sees_through
from bloodied.combat.effects.stance import Stance
from bloodied.core.chance import Chance
from bloodied.core.dice import dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Extra, Sheet, modifier
from bloodied.core.whom import ALIGNMENTS

FLANKING = UNSEEN = 2  # on the attack
SEEING = ("true seeing", "see invisib")
BLIND = 50  # the miss chance of an attacker who can't see
# What a weapon counts as against DR, from this enhancement bonus up
COUNTS_AS = {3: ("cold iron", "silver"), 4: ("adamantine",), 5: ("good", "evil", "lawful", "chaotic")}


class Referee(ABC):
    """Whatever a system leaves alone works as in its base `game`."""

    game = PATHFINDER
    first_aid_dc = 15
    wind_takes = 0  # seconds of rest for everyone; 0 for an action in a fight
    drain_waits = False  # Con drain reaches the score only when the fight ends
    ticks_a_round: int | None = None  # turns go by a rising count, not in rounds
    strikes_as_usual = False  # its attacks read only a stance's `offence` and `defence`, which spares the lab work

    @abstractmethod
    def build(self, sheet: Sheet) -> Build[Any]: ...

    # What a system may say

    def action_ticks(self, asked: int | None, stance: Stance) -> int:
        """What a turn adds to the count, where turns go by ticks."""
        return (self.ticks_a_round or 0) if asked is None else asked

    def aim(self, attack: Attack, sheet: Sheet, stronger: int, nimbler: int) -> int:
        """The ability modifier in an attack's bonus, with those of Str and Dex moved so far."""
        return sheet.aim(attack, stronger, nimbler)

    def strength_damage(self, attack: Attack, strength: int) -> int:
        """What this Strength modifier adds to an attack's damage."""
        return attack.strength_damage(strength)

    def strike(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        """Make one attack roll. None is a miss."""
        if swing.shift is not None:
            raise Refused("these rules have no shift of Strength from damage to attack")
        if swing.bonus is None:
            return blow_of(swing, attacker, target, critical=False)._replace(sneak=0, coup=False)
        if swing.coup and target.stance.helpless:
            chance.explain("a coup de grace is an automatic critical")
            return blow_of(swing, attacker, target, critical=True)
        if attacker.stance.attack:
            chance.explain("attack {:+}, {:+} from conditions", swing.bonus, attacker.stance.attack)
        ac = armor_class(target, swing.attack, chance)
        result = self.attack_roll(swing.attack, swing.bonus + attacker.stance.attack, ac, chance)
        return None if result == "miss" else blow_of(swing, attacker, target, critical=result == "critical")

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        """One of "miss", "hit" and "critical"."""
        return confirmed_roll(attack, bonus, ac, chance)

    def critical(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        """What a critical makes of a blow. Leave `critical` set only if the target's `hit` needs to know."""
        return multiplied(blow, chance)._replace(critical=False)

    def fall(self, feet: int) -> Blow:
        return Blow(dice(min(20, feet // 10), 6), "fall", typed=feet < 10)

    # What follows from the above, in every system

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        """A strike, with all that effects do to it."""
        return self.swing_readied(self.readied(swing, attacker, chance), attacker, target, chance)

    def swing_readied(self, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> Blow | None:
        if swing.bonus is None:  # a swarm needs neither to aim nor to see
            return self.strike(swing, attacker, target, chance)
        sheet, melee = target.build.sheet, swing.attack.kind == "melee"
        if swing.flanks and not can_be_flanked(sheet, attacker.build.sheet):
            chance.explain("{} can't be flanked", sheet.name)
            swing = swing._replace(flanks=False, bonus=swing.bonus - FLANKING * (attacker.stance.sneak and melee))
        if attacker.stance.unseen and (sees_through(sheet, *SEEING) or (melee and sheet.has("blind-fight"))):
            chance.explain("being unseen is no help against {}", sheet.name)
            swing = swing._replace(bonus=(swing.bonus or 0) - UNSEEN)
        elif attacker.stance.unseen and not keeps_its_guard(sheet):
            target = target._replace(stance=target.stance._replace(flat_footed=True))
        miss = 0 if swing.coup else miss_chance(attacker, target, melee=melee)
        if miss and attacker.build.sheet.sneak:
            chance.explain("no sneak attack gets through concealment")
        strike = partial(through_concealment, partial(self.strike, swing, attacker, target), miss)
        fooled = target.stance.images and not target.stance.unseen and attacker.stance.own_miss < BLIND
        if fooled and not swing.coup and not sees_through(attacker.build.sheet, "true seeing"):
            return among_images(strike, target.stance.images, armor_class(target, swing.attack), chance)
        return strike(chance)

    def readied(self, swing: Swing, attacker: Fighter, chance: Chance | None = None) -> Swing:
        """With the changes that depend on the weapon: those of scores, Power Attack and what it counts as."""
        sheet, stance = attacker.build.sheet, attacker.stance
        attack = self._counted(swing.attack, sheet)
        melee, strength = attack.kind == "melee", modifier(sheet.strength)
        # A lone natural weapon, or a dragon's bite, shows half as much Str again in its damage.
        heavy = attack.grip == "natural" and strength > 1 and attack.damage.bonus >= strength * 3 // 2
        changes = {"melee conditions": (stance.melee_attack * melee, 0), "unseen": (UNSEEN * stance.unseen, 0)}
        if stance.strength or stance.dexterity:
            stronger = strength + stance.strength
            more = max(0, stronger) // 2 - strength // 2 if heavy and is_weapon(attack) else 0
            changes["Str and Dex"] = (
                self.aim(attack, sheet, stance.strength, stance.dexterity) - self.aim(attack, sheet, 0, 0),
                self.strength_damage(attack, stronger) - self.strength_damage(attack, strength) + more,
            )
        if stance.power_attack and melee and is_weapon(attack) and swing.bonus is not None:
            steps, halves = (
                1 + sheet.bab // 4,
                1 if attack.off_hand else 3 if heavy or attack.grip == "two-handed" else 2,
            )
            changes["Power Attack"] = -steps, 0 if attack.touch else steps * halves
        for why, (to_hit, to_damage) in changes.items():
            if to_hit or to_damage:
                attack = attack._replace(damage=attack.damage.plus(to_damage))
                swing = swing._replace(bonus=None if swing.bonus is None else swing.bonus + to_hit)
                if chance:
                    chance.explain("{}: {:+} attack, {:+} damage", why, to_hit, to_damage)
        return swing._replace(attack=attack, flanks=swing.flanks or (stance.sneak and melee))

    def _counted(self, attack: Attack, sheet: Sheet) -> Attack:
        """With all that it counts as, by its enhancement and its wielder."""
        tags = {*attack.tags, *(each for each in sheet.subtypes if each in ALIGNMENTS)}
        if self.game.enhancement_beats_dr:
            tags.update(tag for least, more in COUNTS_AS.items() if attack.enhancement >= least for tag in more)
        if attack.grip == "natural":
            beaten_by = {word for each in sheet.dr for word in each.bypass.split()}
            tags |= {"magic", "epic"} if "epic" in beaten_by else beaten_by & {"magic"}
        if sheet.has("critical focus"):
            tags.add("critical focus")
        touches = sheet.has("incorporeal") and attack.kind == "melee" and "spell" not in tags
        if sheet.has("incorporeal"):
            tags |= {"ghost touch", "incorporeal"} if touches else {"ghost touch"}
        return attack._replace(touch=attack.touch or touches, tags=frozenset(tags))

    def damage(self, blow: Blow, target: Build[Any], chance: Chance) -> Hit:
        """Roll a blow against a target, and see what gets through."""
        blow, parts = split_dice(self.landed(blow, target, chance))
        return get_through(blow, roll_totals(parts, chance), target, self.game, chance)

    def landed(self, blow: Blow, target: Build[Any], chance: Chance) -> Blow:
        """With what a critical and a sneak attack add against this target."""
        if (blow.critical or blow.sneak) and not has_vitals(target.sheet, self.game):
            chance.explain("immune to criticals and sneak attacks")
            blow = blow._replace(critical=False, sneak=0, coup=False)
        if blow.sneak and "precision damage" in target.sheet.immune:
            chance.explain("immune to sneak attacks")
            blow = blow._replace(sneak=0)
        if blow.sneak and not blow.typed:
            blow = blow._replace(extras=(*blow.extras, Extra(dice(blow.sneak, 6))))
        return self.critical(blow, target, chance) if blow.critical else blow
