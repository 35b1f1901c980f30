"""The 3.5 System Reference Document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.deeds import RAISE_DEAD, Bid, Revival, Upshot
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.contract.game import Challenge, Fields, Strike
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance, penalty
from bloodied.core.abilities import Course, Modifier, Outcome
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Sheet
from bloodied.games.d20 import TRAITS, Attempt, D20Game, raising, stances
from bloodied.games.d20.weapons import enlarged, readied
from bloodied.games.dnd35 import draw, opposed, samples, turning, weapons

_MAGES = (
    *("wizard", "magic-user", "sorcerer", "abjurer", "conjurer", "diviner", "enchanter", "evoker", "illusionist"),
    *("necromancer", "transmuter", "universalist", "arcane trickster", "loremaster", "mystic theurge", "psion"),
)
CLASS_DICE = {
    **dict.fromkeys((*_MAGES, "commoner"), 4),
    **dict.fromkeys(("bard", "rogue", "thief", "assassin", "expert", "eldritch knight"), 6),
    **dict.fromkeys(("ranger", "warrior", "arcane archer"), 8),
}
WOUNDING = "on a hit, only living, not plant or ooze or elemental or swarm, 1 con", "a critical shouldn't double it"


@dataclass(frozen=True, eq=False, kw_only=True)
class ThreeFiveGame(D20Game):
    manoeuvres = opposed.WAYS
    escapes_by_steps = True

    def sample(self, career: str, level: int) -> Fields:
        return samples.sample(career, level)

    def base_attack(self, class_dice: tuple[int, ...], racial_dice: tuple[int, ...]) -> int:
        """The d6 is the rogue's and the bard's, who attack as a cleric does."""
        return super().base_attack(tuple(8 if sides == 6 else sides for sides in class_dice), racial_dice)

    def class_die(self, name: str) -> int | None:
        return CLASS_DICE.get(name)

    def usual_words(self, name: str) -> tuple[str, str] | None:
        return WOUNDING if name == "wounding" else None

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        swing = enlarged(swing, attacker, chance, bows_grow=True)
        return readied(swing, attacker, system, weapons.changes(swing, attacker, chance), chance)

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        target = weapons.as_grappled(target, chance, inside=attacker.stance.grappling and not swing.apart)
        return super().swing(swing, attacker, target, strike, chance)

    def armor_class(self, target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
        return super().armor_class(weapons.as_grappled(target, chance, inside=False), attack, chance)

    def among_images(
        self, attempt: Attempt, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance
    ) -> Blow | None:
        return weapons.among_images(attempt, swing, attacker, target, chance)

    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        return opposed.succeeds(attacker, target, manoeuvre, chance)

    def seizes(self, name: str, bonus: int, target: Fighter, chance: Chance) -> bool:
        return target.stance.helpless or opposed.outwrestles(name, bonus, target, chance)

    def slips_free(self, held: Fighter, dc: int, chance: Chance) -> bool:
        return not opposed.outwrestles("what holds it", dc - 10, held, chance)

    def manoeuvre(self, bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
        return opposed.attempt(bid, attacker, target, chance)

    def stances(self, fighter: Fighter) -> list[Effect]:
        numbers = {
            "power-attack": [Modifier("power", each + 1) for each in range(weapons.most_power(fighter))],
            "combat-expertise": [Modifier("power", each + 1) for each in range(weapons.most_expertise(fighter))],
            "manyshot": [Modifier("arrows", each) for each in range(2, weapons.most_arrows(fighter) + 1)],
        }
        found = list[Effect]()
        for effect in stances.allowed(fighter, self.catalogue):
            chosen = (effect.revised(Effect(effect.name, (number,))) for number in numbers.get(effect.name, ()))
            found += [self.fitted(each, fighter) for each in chosen] if effect.name in numbers else [effect]
        return found

    def fitted(self, effect: Effect, bearer: Fighter, chance: Chance | None = None) -> Effect:
        """Combat Expertise with no number takes the most that it can."""
        number = next((each.amount for each in effect.modifiers if each.stat == "power"), 0)
        if effect.name != "combat-expertise" or not (number or effect == self.catalogue[effect.name]):
            return effect
        if chance and not number:
            chance.explain("it takes the most that it can; for less, add power=1")
        return stances.expertise(effect, number or weapons.most_expertise(bearer))

    def volley(self, swings: list[Swing], attacker: Fighter, *, full: bool) -> list[Swing]:
        if full:
            return stances.rapidly(swings, attacker)
        arrows = min(attacker.stance.arrows, weapons.most_arrows(attacker))
        return [each._replace(arrows=arrows) if arrows and stances.is_bow(each.attack) else each for each in swings]

    def revival(self, spell: str, sheet: Sheet) -> Revival | None:
        if spell != RAISE_DEAD:
            return None
        raising.check_raisable(sheet)
        if sheet.level == 1:
            return raising.RAISED._replace(con_lost=raising.CON_IN_PLACE)
        return raising.RAISED._replace(loses_level=True)

    def is_turner(self, sheet: Sheet) -> bool:
        return turning.is_turner(sheet)

    def turn_undead(self, cleric: Fighter, undead: Sequence[Fighter], chance: Chance) -> list[Outcome | None]:
        return turning.turn_undead(cleric, undead, chance)

    def turnings_a_day(self, sheet: Sheet) -> int | None:
        return turning.times_a_day(sheet)

    def power_attacks(self, fighter: Fighter) -> list[Stance]:
        numbers = range(1, weapons.most_power(fighter) + 1)
        return [fighter.stance._replace(power_attack=True, power=number) for number in numbers]

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:
        figures = {each.stat: each.amount for each in effect.modifiers}
        if "cmb" in figures or "cmd" in figures:
            raise Refused("3.5 has no CMB or CMD. For a bonus on grapple checks, write grapple=+2.")
        expertise = effect.name == "combat-expertise"
        if expertise and figures.get("power", 0) > weapons.MOST_EXPERTISE:
            raise Refused(f"Combat Expertise goes no higher than power={weapons.MOST_EXPERTISE}.")
        if not expertise and bool(figures.get("power_attack")) != ("power" in figures):
            raise Refused("Power Attack needs its number, up to the base attack bonus, as in: is power-attack power=2")
        for each in bearers:
            if figures.get("arrows", 0) > (most := weapons.most_arrows(each)):
                raise Refused(f"{each.build.sheet.name}'s base attack bonus allows no more than arrows={most}.")
            if figures.get("power", expertise) > (most := weapons.most_power(each)):
                raise Refused(f"power= can't be above {each.build.sheet.name}'s base attack bonus, which is {most}.")

    def usual_course(self, course: Course) -> Course:
        return course._replace(every=DAY, cure=2) if course.condition == "diseased" else course._replace(times=1)

    def negative_levels(self, levels: int, *, warded: bool) -> Stance | None:
        """A ward stops only new ones."""
        return penalty(levels)

    def at_no_score(self, score: str) -> str:
        return {"str": "helpless", "dex": "paralyzed"}.get(score, "unconscious")

    def draw_encounter(
        self, party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random
    ) -> tuple[Sheet, ...]:
        return draw.draw(party, difficulty, monsters, random)

    def experience(self, sheet: Sheet) -> int:
        """The text has no table of XP."""
        return 0

    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge:
        """Nor does it say how CRs add up, or what is hard for a party."""
        ratings = [each.cr for each in foes]
        return Challenge(0, ratings[0] if len(ratings) == 1 else "", "", ratings.count(""))


DND35 = ThreeFiveGame(
    name="dnd35",
    title="3.5",
    summary="The 3.5 System Reference Document: opposed grapples, turning undead, and spells that slay outright.",
    sample_rules="journey",
    sample_fight=(
        *("add sample:3", "add ogre", "add 2 ghoul", "fight Rogue=19 Ogre=16 Fighter=14 ghoul*=11 Wizard=9 Cleric=6"),
        *("ghoul1 5", "next", "rogue 14", "next"),
    ),
    folder=Path(__file__).parent,
    prepares_from=7,
    careers=tuple(samples.CAREERS),
    traits=TRAITS,
    lifeless_take_criticals=False,
    regeneration="nonlethal",
    con_damage_lowers_score=True,
    incorporeal_by_chance=True,
    lacked_fields=dict.fromkeys(("cmb", "cmd"), "its grapple bonus, Str and Dex"),
    lacks={
        "shoves": "use bull-rushes or trips",
        "deadly-aim": "that feat is Pathfinder's",
        "partial-cover": "it has only cover and improved-cover",
    },
    heavy_armor_lacks=1,
    doses_add_up=False,
    diseases_strike_unsaved=True,
    afflictions_stop_healing=False,
    failed_levels_are_lost=True,
    score_drain_feeds=True,
)
