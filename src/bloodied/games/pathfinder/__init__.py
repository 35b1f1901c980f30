"""The Pathfinder Roleplaying Game, first edition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bloodied.combat.contract.attacks import confirmed_roll
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.contract.game import Challenge, Fields, Game, Saves, Strike
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import Save
from bloodied.core.chance import Chance
from bloodied.core.clock import ROUND
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.games.pathfinder import challenge, manoeuvres, samples, sight, weapons

_UNSHAKEN = ("poison", "sleep", "paralysis", "stunning")
_SHAPELESS = ("critical hits", "precision damage")
_LIFELESS = (
    *(*_UNSHAKEN, "fatigue", "exhaustion", "disease", "bleed"),
    *("mind-affecting", "death effects", "energy drain", "ability drain"),
)
TRAITS = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "necromancy"),
    "plant": (*_UNSHAKEN, "mind-affecting"),
    "dragon": ("sleep", "paralysis"),
    "ooze": (*_UNSHAKEN, *_SHAPELESS, "flanking", "trip", "gaze", "illusion"),
    "elemental": (*_UNSHAKEN, *_SHAPELESS, "flanking", "bleed"),
    "swarm": (*_SHAPELESS, "flanking", "trip", "grab"),
    "incorporeal": (*_SHAPELESS, "trip", "grab"),
    "amorphous": _SHAPELESS,
    "all-around vision": ("flanking",),
    "already freedom-of-movement": ("paralysis", "grappled", "pinned", "entangled", "slow"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class PathfinderGame(Game):
    flat_footed_at_first: bool = True
    enhancement_beats_dr: bool = True

    def sample(self, career: str, level: int) -> Fields:
        return samples.sample(career, level)

    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        if save == "fort":
            return sheet.fort + stance.fort + stance.save
        if save == "will":
            return sheet.will + stance.will + stance.save
        # The helpless have a Dex of 0.
        lost = 5 + modifier(sheet.dexterity) + stance.dexterity if stance.helpless else 0
        return sheet.ref + stance.ref + stance.save - max(0, lost)

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return confirmed_roll(attack, bonus, ac, chance)

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        attack = weapons.counted(swing.attack, attacker.build.sheet, by_enhancement=self.enhancement_beats_dr)
        return weapons.readied(swing._replace(attack=attack), attacker, system, chance)

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        return sight.swing(self, swing, attacker, target, strike, chance)

    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        return manoeuvres.succeeds(attacker, target, manoeuvre, chance)

    def starts_unready(self, sheet: Sheet) -> bool:
        return self.flat_footed_at_first and not sight.keeps_its_guard(sheet)

    def experience(self, sheet: Sheet) -> int:
        return challenge.experience(sheet.cr)

    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge:
        return challenge.challenge((each.cr for each in foes), party_levels)


PATHFINDER = PathfinderGame(
    name="pathfinder",
    folder=Path(__file__).parent,
    saves=Saves({"fort": "Fortitude", "ref": "Reflex", "will": "Will"}, body="fort", dodge="ref", mind="will"),
    round=ROUND,
    initiative_die=20,
    careers=tuple(samples.CAREERS),
    traits=TRAITS,
    toughness_grows=True,
    undead_use_charisma=True,
    lifeless_ignore_body_saves=True,
    feeble_hits_are_nonlethal=True,
    nonlethal_overflows=True,
    regeneration_spares=True,
    treats_deadly_wounds=True,
)
