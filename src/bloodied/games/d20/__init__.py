"""What 3.5 and Pathfinder say alike: the three saves, attack rolls, concealment and the traits of most types."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from bloodied.combat.contract.attacks import confirmed_roll
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.game import Game, Saves, Strike
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Save
from bloodied.core.chance import Chance
from bloodied.core.clock import ROUND
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.core.sway import Sway
from bloodied.games.d20 import luck, sight, stances

Attempt = Callable[[Chance], Blow | None]

THREE_SAVES = Saves({"fort": "Fortitude", "ref": "Reflex", "will": "Will"}, body="fort", dodge="ref", mind="will")
_UNSHAKEN = ("poison", "sleep", "paralysis", "stunning")
SHAPELESS = ("critical hits", "precision damage")
_LIFELESS = (
    *(*_UNSHAKEN, "fatigue", "exhaustion", "disease", "bleed"),
    *("mind-affecting", "death effects", "energy drain", "ability drain"),
)
TRAITS = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "necromancy"),
    "plant": (*_UNSHAKEN, "mind-affecting"),
    "dragon": ("sleep", "paralysis"),
    "ooze": (*_UNSHAKEN, *SHAPELESS, "flanking", "gaze", "illusion", "blindness", "dazzled"),
    "elemental": (*_UNSHAKEN, *SHAPELESS, "flanking"),
    "swarm": (*SHAPELESS, "flanking", "trip", "grab"),
    "incorporeal": (*SHAPELESS, "trip", "grab"),
    "amorphous": SHAPELESS,
    "all-around vision": ("flanking",),
    "already freedom-of-movement": ("paralysis", "grappled", "pinned", "entangled", "slow"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class D20Game(Game):
    saves: Saves = THREE_SAVES
    round: int = ROUND
    initiative_die: int = 20
    lifeless_ignore_body_saves: bool = True
    moving_spoils_full_attack: ClassVar[bool] = True
    unlucky_rolls: ClassVar[tuple[str, ...]] = luck.ROLLS
    looking_away: ClassVar[Mapping[str, int]] = {"averting-eyes": 50, "eyes-shut": 0}

    def sway(self, fighter: Fighter, roll: str, kinds: Collection[str] = ()) -> Sway:
        return luck.sway_on(fighter, roll.rpartition("_")[2])

    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        if save == "fort":
            return sheet.fort + stance.fort + stance.save
        if save == "will":
            return sheet.will + stance.will + stance.save
        # The helpless have a Dex of 0.
        lost = 5 + modifier(sheet.dexterity) + stance.dexterity if stance.helpless else 0
        return sheet.ref + stance.ref + stance.save - max(0, lost)

    def save_edges(self, sheet: Sheet, save: Save, kinds: Collection[str]) -> tuple[tuple[int, str], ...]:
        return ((-4, "as an arcane caster"),) if "feeblemind" in kinds and sheet.class_group == "arcane" else ()

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return confirmed_roll(attack, bonus, ac, chance)

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        if swing.bonus is None:  # a swarm needs neither to aim nor to see
            return strike(swing, attacker, target, chance)
        if attacker.stance.sways:
            chance = luck.aiming(attacker, chance)
        swing, target, miss = sight.as_seen(self, swing, attacker, target, chance)
        attempt = partial(sight.through_concealment, partial(strike, swing, attacker, target), miss)
        if sight.is_fooled(attacker, target) and not swing.coup:
            return self.among_images(attempt, swing, attacker, target, chance)
        return attempt(chance)

    @abstractmethod
    def among_images(
        self, attempt: Attempt, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance
    ) -> Blow | None:
        """An attempt on one who has mirror images."""

    def at_usual_size(self, sheet: Sheet) -> Sheet:
        return stances.shrunk(sheet)

    def starts_unready(self, sheet: Sheet) -> bool:
        return not sight.keeps_its_guard(sheet)
