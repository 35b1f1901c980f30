"""The Pathfinder Roleplaying Game, first edition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bloodied.combat.contract.attacks import armor_class
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.deeds import RAISE_DEAD, Bid, Revival, Upshot
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.contract.game import Challenge, Fields
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance, penalty
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY, ROUND
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.games.d20 import TRAITS, Attempt, D20Game, raising, stances
from bloodied.games.d20.weapons import enlarged, readied
from bloodied.games.pathfinder import challenge, images, manoeuvres, samples, weapons
from bloodied.games.pathfinder.manoeuvres import WAYS


@dataclass(frozen=True, eq=False, kw_only=True)
class PathfinderGame(D20Game):
    manoeuvres = WAYS

    def sample(self, career: str, level: int) -> Fields:
        return samples.sample(career, level)

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        swing = enlarged(swing, attacker, chance, bows_grow=False)
        attack = weapons.tagged(swing.attack, attacker.build.sheet)
        return readied(swing._replace(attack=attack), attacker, system, weapons.changes(swing, attacker), chance)

    def among_images(
        self, attempt: Attempt, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance
    ) -> Blow | None:
        return images.among_images(attempt, target.stance.images, armor_class(target, swing.attack), chance)

    def power_attacks(self, fighter: Fighter) -> list[Stance]:
        return [fighter.stance._replace(power_attack=True)]

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:
        if any(each.stat == "power" for each in effect.modifiers):
            feat = "Combat Expertise" if effect.name == "combat-expertise" else "Power Attack"
            raise Refused(f"Pathfinder's {feat} follows from the base attack bonus, so leave out power=.")

    def negative_levels(self, levels: int, *, warded: bool) -> Stance | None:
        return None if warded else penalty(levels)._replace(cmd=-levels)

    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        return manoeuvres.succeeds(attacker, target, manoeuvre, chance)

    def seizes(self, name: str, bonus: int, target: Fighter, chance: Chance) -> bool:
        purpose = f"{name} against {target.build.sheet.name}'s CMD"
        return target.stance.helpless or chance.check(bonus, manoeuvres.manoeuvre_defence(target, "grapple"), purpose)

    def slips_free(self, held: Fighter, dc: int, chance: Chance) -> bool:
        return chance.check(manoeuvres.manoeuvre_bonus(held, "escape"), dc, "check to escape")

    def manoeuvre(self, bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
        return manoeuvres.attempt(bid, attacker, target, chance)

    def stances(self, fighter: Fighter) -> list[Effect]:
        """Manyshot costs nothing, so one who has the feat always uses it."""
        allowed = stances.allowed(fighter, self.catalogue)
        return [self.fitted(each, fighter) for each in allowed if each.name != "manyshot"]

    def fitted(self, effect: Effect, bearer: Fighter, chance: Chance | None = None) -> Effect:
        if effect.name != "combat-expertise" or effect.modifiers != self.catalogue[effect.name].modifiers:
            return effect
        return stances.expertise(effect, weapons.steps_of(bearer))

    def volley(self, swings: list[Swing], attacker: Fighter, *, full: bool) -> list[Swing]:
        if not full:
            return swings
        first, *rest = stances.rapidly(swings, attacker)
        doubled = (attacker.stance.arrows or attacker.build.sheet.has("manyshot")) and stances.is_bow(first.attack)
        return [first._replace(arrows=2) if doubled else first, *rest]

    def revival(self, spell: str, sheet: Sheet) -> Revival | None:
        if spell == "breath of life":
            if sheet.lifeless:
                raise Refused("breath of life brings back only the living")
            return Revival("healing", within=ROUND, negative_levels=1, lapse=DAY, beats_death_effects=False)
        if spell != RAISE_DEAD:
            return None
        raising.check_raisable(sheet)
        if sheet.level == 1:
            return raising.RAISED._replace(con_drain=raising.CON_IN_PLACE)
        return raising.RAISED._replace(negative_levels=2)

    def experience(self, sheet: Sheet) -> int:
        return challenge.experience(sheet.cr)

    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge:
        return challenge.challenge((each.cr for each in foes), party_levels)


PATHFINDER = PathfinderGame(
    name="pathfinder",
    title="Pathfinder",
    summary="Pathfinder's first edition: combat manoeuvres, channelled energy, and XP by challenge rating.",
    sample_rules="vigour",
    sample_fight=(
        *("add sample:3", "add ogre", "add 3 orc", "fight Rogue=19 Ogre=16 Fighter=14 orc*=11 Wizard=9 Cleric=6"),
        *("orc1 5", "next", "rogue 19", "next"),
    ),
    folder=Path(__file__).parent,
    prepares_from=7,
    careers=tuple(samples.CAREERS),
    traits=TRAITS
    | {"ooze": (*TRAITS["ooze"], "trip"), "elemental": (*TRAITS["elemental"], "bleed")}
    | {"inevitable": TRAITS["construct"]},
    lacks={"shoves": "use bull-rushes or trips"},
    lacked_fields={"grapple": "its CMB and CMD"},
    toughness_grows=True,
    undead_use_charisma=True,
    feeble_hit="1 nonlethal",
    nonlethal="overflows",
    regeneration="spares",
    treats_deadly_wounds=True,
)
