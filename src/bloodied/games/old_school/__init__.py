"""The old-school game of the 1981 Basic and Expert rules, and of those that follow them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from bloodied.combat.contract.attacks import plain_armor_class
from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.deeds import RAISE_DEAD, Revival
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.contract.game import Challenge, Fields, Game, Saves, Strike, Watch
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import PLAIN_SAVE, Ability, Outcome, Save
from bloodied.core.chance import Chance
from bloodied.core.clock import LONG_ROUND, TURN
from bloodied.core.dice import Dice, dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack, Sheet
from bloodied.games.old_school import blows, draw, figures, samples, tables, turning
from bloodied.games.old_school.lacking import LABELS, LACKS, check_figures

_UNDEAD = ("poison", "disease", "paralysis", "sleep", "charm", "hold", "mind-affecting", "energy drain")
_MAGICAL = ("wands", "spells")
_SAVE_WORDS = {"poison": "death", "wand": "wands", "spell": "spells"}
_SAVE_WORDS |= dict.fromkeys(("petrification", "petrify", "stone", "paralyzation", "paralysation"), "paralysis")
_SAVE_WORDS |= dict.fromkeys(("rod", "rods", "staff", "staves", "magic"), "spells")


@dataclass(frozen=True, eq=False, kw_only=True)
class OldSchoolGame(Game):
    looking_away: ClassVar[Mapping[str, int]] = {"averting-eyes": 0}

    def sample(self, career: str, level: int) -> Fields:
        return samples.sample(career, level)

    def draw_encounter(
        self, party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random
    ) -> tuple[Sheet, ...]:
        return draw.draw(party, difficulty, monsters, random)

    def modifier(self, score: int | None) -> int:
        return tables.modifier(score)

    def hit_rolls(self, sheet: Sheet) -> tuple[Dice, ...]:
        return tables.hit_rolls(sheet)

    def revised(self, old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
        return figures.revised(old, new, fixed)

    def working(self, sheet: Sheet, stance: Stance) -> Iterator[str]:
        return figures.working(sheet, stance.levels_lost)

    def check_advance(self, sheet: Sheet) -> None:
        if sheet.racial_hit_dice:
            raise Refused(f"{sheet.name} is a monster, and gains no levels. Try: set hd={sheet.level + 1}")
        if sheet.career and sheet.level >= (top := tables.CLASSES[sheet.career].top):
            raise Refused(
                f"A {sheet.career} goes no higher than level {top}. To go past it: set level={sheet.level + 1}"
            )

    def advance_words(self, sheet: Sheet) -> str:
        spells = (
            "; set its spells again for its new level"
            if any(self.spells.formula_for(each.name) for each in sheet.abilities)
            else ""
        )
        return (
            f"THAC0 {figures.thac0_words(sheet.bab)}, saves {figures.saves_words(figures.save_numbers(sheet))}{spells}"
        )

    def block_lines(self, sheet: Sheet, ac: int) -> dict[str, list[object]]:
        return figures.block_lines(sheet, ac)

    def ac_words(self, ac: int) -> str:
        return figures.ac_words(ac)

    def cure_dice(self, tier: int, level: int) -> Dice:
        return dice(min(2, tier), 6, min(2, tier))

    def without_levels(self, sheet: Sheet, levels: int) -> Stance:
        return Stance(attack=tables.band(sheet).thac0 - tables.band(sheet, levels).thac0, levels_lost=levels)

    # Saves. A number to reach is a bonus against PLAIN_SAVE, so that every rule can treat it as any other save.

    def save_figure(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        return figures.save_numbers(sheet, stance.levels_lost)[tables.SAVES.index(save)]

    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        wisdom = tables.modifier(sheet.wisdom) + stance.will if save in _MAGICAL else 0
        return PLAIN_SAVE - self.save_figure(sheet, stance, save) + stance.save + wisdom

    def save_edges(self, sheet: Sheet, save: Save, kinds: Collection[str]) -> tuple[tuple[int, str], ...]:
        wisdom = tables.modifier(sheet.wisdom)
        by_magic = "spell" in kinds and save not in (*_MAGICAL, "breath")
        return ((wisdom, "against magic, for Wis"),) if wisdom and by_magic else ()

    def roll_save(self, bonus: int, dc: int, purpose: str, chance: Chance) -> bool:
        def verdict(face: int) -> str:
            return "success" if face + bonus >= dc else "failure"

        return chance.judge(20, verdict, purpose, *self.save_asks(bonus, dc)) == "success"

    def save_asks(self, bonus: int, dc: int) -> tuple[int, str]:
        return 0, str(dc - bonus)

    def save_words(self, save: Save, dc: int) -> str:
        return f"save vs {save}" + (f" at {PLAIN_SAVE - dc:+}" if dc != PLAIN_SAVE else "")

    def aimed(self, ability: Ability, targets: Sequence[Sheet]) -> Ability:
        if len(targets) != 1 or not ability.is_spell:
            return ability
        if "hold" in ability.kinds:
            return ability._replace(dc=ability.dc + 2)
        if "sleep" in ability.kinds and (targets[0].level, targets[0].hd_bonus) == (4, 1):
            return ability._replace(hit_dice=Dice(), only=())
        return ability

    # Attacks

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return blows.attack_roll(attack, bonus, ac, chance)

    def armor_class(self, target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
        return plain_armor_class(target, attack, self.ac_words, chance)

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        return blows.readied(swing, attacker, chance)

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        return blows.swing_at(swing, attacker, target, strike, chance)

    def share_taken(self, sheet: Sheet, blow: Blow, energy: str) -> tuple[int, str]:
        return blows.share_taken(sheet, blow, energy)

    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        raise Refused(f"the old-school game has no rule for a {manoeuvre}")

    def revival(self, spell: str, sheet: Sheet) -> Revival | None:
        if spell != RAISE_DEAD or sheet.type == "undead":  # whom the spell destroys
            return None
        if sheet.type not in ("", "humanoid"):
            raise Refused("raise dead brings back only a human or a demihuman")
        return Revival("one", effect="convalescent", days_a_level=4, from_level=7)

    def is_turner(self, sheet: Sheet) -> bool:
        return sheet.career == "cleric"

    def turn_undead(self, cleric: Fighter, undead: Sequence[Fighter], chance: Chance) -> list[Outcome | None]:
        return turning.turn(cleric, undead, chance)

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:
        check_figures(effect)

    def experience(self, sheet: Sheet) -> int:
        return tables.experience(sheet)

    def shares_experience(self, sheet: Sheet, dead: bool) -> bool:
        """The survivors do, with their retainers but not their beasts."""
        return not dead and (sheet.role == "character" or sheet.type in ("", "humanoid"))

    def rating(self, sheet: Sheet) -> str:
        dice = (*sheet.hit_dice, *sheet.racial_hit_dice)
        return "1/2" if sheet.racial_hit_dice == dice == (4,) else str(len(dice) or "")

    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge:
        return Challenge(sum(map(tables.experience, foes)), "", "", 0)


OLD_SCHOOL = OldSchoolGame(
    name="old-school",
    title="Old-school",
    summary="B/X, Swords & Wizardry and Basic Fantasy: THAC0, saves by category, side initiative and morale.",
    folder=Path(__file__).parent,
    saves=Saves({name: name.title() for name in tables.SAVES}, "death", "breath", "spells", _SAVE_WORDS),
    round=LONG_ROUND,
    initiative_die=6,
    initiative="side",
    watch=Watch(TURN, 2, 6, "1 in 6 (roll 1d6)", "type: party is unrested", {"torch": 6, "lantern": 24}),
    careers=tuple(samples.CAREERS),
    fights_a_level=50,  # for the sample party against wandering monsters, if treasure gives 3/4 of its XP
    sample_rules="body-points",
    sample_fight=samples.FIGHT,
    rated_by="HD",
    top_level=14,
    traits={"undead": _UNDEAD},
    con_damage_lowers_score=True,
    vulnerability_percent=200,
    has_dcs=False,
    drain_is_for_good=True,
    score_damage_lasts=8 * TURN,
    regeneration="slow",
    nonlethal="subdues",
    nonlethal_penalty=0,
    rests_by_days=True,
    cures_harm_undead=False,
    holding_effect="held-fast",
    has_criticals=False,
    blades_kill_sleepers=True,
    lacks=LACKS,
    labels=LABELS,
    cure_tiers=2,
    most_falling_dice=1000,
)
