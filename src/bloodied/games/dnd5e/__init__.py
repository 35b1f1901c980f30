"""Fifth edition, as the System Reference Document 5.1 has it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.boons import Shares, Ward
from bloodied.combat.contract.deeds import RAISE_DEAD, Bid, Revival, Upshot
from bloodied.combat.contract.fighter import Fighter, Wielding
from bloodied.combat.contract.game import Casting, Challenge, Fields, Game, Saves, Strike
from bloodied.combat.effects.effect import Effect
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import SCORES, Ability, Save
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY, MINUTE, ROUND
from bloodied.core.errors import Refused
from bloodied.core.sheet import DAMAGE_TYPES, Attack, Sheet
from bloodied.core.sway import Sway
from bloodied.games.dnd5e import blows, contests, defences, draw, figures, levels, samples, swaying, swiftness, words

_OLDER_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}


class _SaveNames(dict[Save, str]):
    """A stored ability or effect may call for Fortitude, Reflex or Will."""

    def __missing__(self, save: Save) -> str:
        return self[_OLDER_SAVES[save]]


@dataclass(frozen=True, eq=False, kw_only=True)
class FifthGame(Game):
    def sample(self, career: str, level: int) -> Fields:
        return samples.sample(career, level, self.spells)

    def base_attack(self, class_dice: tuple[int, ...], racial_dice: tuple[int, ...]) -> int:
        return 0

    def immunities(self, sheet: Sheet) -> set[str]:
        """Only what its sheet lists. Immunity to poison damage is none to being poisoned."""
        return set(sheet.immune) - {"poison"}

    def is_hardy_by_charisma(self, sheet: Sheet) -> bool:
        """Only a sheet that was written for Pathfinder has a base attack bonus or no Con, and it keeps its points."""
        return sheet.type == "undead" and (sheet.constitution is None or sheet.bab > 0)

    def revised(self, old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
        return figures.revised(old, new, fixed)

    def advance_words(self, sheet: Sheet) -> str:
        by_hand = "Features and slots depend on class: set them by hand"
        return f"with a d{sheet.hit_dice[-1]}; proficiency {figures.proficiency(sheet):+}. {by_hand}"

    def working(self, sheet: Sheet, stance: Stance) -> Iterator[str]:
        yield f"proficiency {figures.proficiency(sheet):+}, and saves as printed or else by the modifier"

    def block_lines(self, sheet: Sheet, ac: int) -> dict[str, list[object]]:
        return words.block_lines(sheet, ac)

    # Saves

    def save_bonus(self, sheet: Sheet, stance: Stance, save: Save) -> int:
        score = _OLDER_SAVES.get(save, save)
        own = {"con": stance.fort, "dex": stance.ref, "wis": stance.will, "str": stance.strength}.get(score, 0)
        return figures.printed_save(sheet, score) + own + stance.save

    def roll_save(self, bonus: int, dc: int, purpose: str, chance: Chance) -> bool:
        return chance.check(bonus, dc, purpose, one_fails=False, twenty_succeeds=False)

    def sway(self, fighter: Fighter, roll: str, kinds: Collection[str] = ()) -> Sway:
        score, _, what = roll.partition("_")
        return swaying.on_roll(fighter, f"{_OLDER_SAVES.get(score, score)}_{what}", kinds)

    def most_targets(self, ability: Ability) -> int:
        """A spell's number is its text's. A monster's action may only share the name, and have the lab's number."""
        formula = self.spells.formula_for(ability.name) if "targeted" in ability.kinds else None
        if not formula:
            return super().most_targets(ability)
        counted = re.search(r"([0-9]+) (?:targets|allies)", formula.does)
        return 0 if counted and ability.targets < int(counted[1]) else max(ability.targets, ability.shots)

    def casting(self, ability: Ability, caster: Sheet) -> Casting:
        return swiftness.casting(ability, caster, self.spells)

    def holds_the_fallen(self) -> bool:
        return True

    # Attacks

    def armor_class(self, target: Fighter, attack: Attack, chance: Chance | None = None) -> int:
        return blows.armor_class(target, attack, chance)

    def attack_roll(self, attack: Attack, bonus: int, ac: int, chance: Chance) -> str:
        return blows.attack_roll(attack, bonus, ac, chance)

    def readied(self, swing: Swing, attacker: Fighter, system: Wielding, chance: Chance | None) -> Swing:
        return blows.readied(swing, attacker)

    def swing(self, swing: Swing, attacker: Fighter, target: Fighter, strike: Strike, chance: Chance) -> Blow | None:
        return blows.swing_at(swing, attacker, target, strike, chance)

    def critical(self, blow: Blow, chance: Chance) -> Blow:
        return blows.doubled_dice(blow, chance)

    def shares_taken(self, target: Sheet, wards: Iterable[Ward], blow: Blow, energy: str) -> Shares:
        return defences.shares_taken(target, wards, blow, energy)

    def unsettled(self, blow: Blow, target: Sheet, wards: Iterable[Ward]) -> Iterator[str]:
        return defences.unsettled(blow, target, wards)

    def clings(self, fighter: Fighter, hit: Hit) -> tuple[str, int]:
        sheet = fighter.build.sheet
        if sheet.has("undead fortitude") and not hit.critical and "radiant" not in hit.kinds:
            return "undead fortitude", 5 + hit.amount
        return ("relentless", 0) if hit.amount <= (sheet.figure("relentless #") or 0) else ("", 0)

    manoeuvres: ClassVar[Mapping[str, tuple[str, ...]]] = {"grapple": (), "shove": ("away",), "trip": ()}
    looking_away: ClassVar[Mapping[str, int]] = {"averting-eyes": 0}
    readying_moves_count: ClassVar[bool] = False

    def stances(self, fighter: Fighter) -> list[Effect]:
        return [self.catalogue["dodging"]]

    def manoeuvre(self, bid: Bid, attacker: Fighter, target: Fighter, chance: Chance) -> Upshot:
        return contests.manoeuvre(bid, attacker, target, chance)

    def overpowers(self, attacker: Fighter, target: Fighter, manoeuvre: str, chance: Chance) -> bool:
        return contests.wins(attacker, target, {"grab": "grapple", "trip": "shove"}.get(manoeuvre, manoeuvre), chance)

    def breaks_free(self, held: Fighter, dc: int, chance: Chance, *, by_strength: bool = False) -> bool:
        return contests.breaks_free(held, dc, chance, by_strength=by_strength)

    # Effects

    def check_effect(self, effect: Effect, bearers: Iterable[Fighter]) -> None:
        words.check_figures(effect)

    def exhaustion(self, level: int) -> Effect:
        return levels.exhaustion(level)

    def after_long_rest(self, effect: Effect) -> Effect | None:
        return levels.after_long_rest(effect)

    def revival(self, spell: str, sheet: Sheet) -> Revival | None:
        if spell == "revivify":
            return Revival("one", within=MINUTE)
        if spell == RAISE_DEAD and sheet.type == "undead":
            raise Refused("raise dead can't bring back the undead")
        ordeal = Revival("one", within=10 * DAY, effect="raised", cures=("poisoned", "diseased"))
        return (
            ordeal._replace(but="it takes an hour to cast, and a magical disease or a curse stays")
            if spell == RAISE_DEAD
            else None
        )

    # Encounters

    def draw_encounter(
        self, party: Sequence[Sheet], difficulty: int, monsters: Sequence[Sheet], random: Random
    ) -> tuple[Sheet, ...]:
        return draw.draw(party, difficulty, monsters, random)

    def experience(self, sheet: Sheet) -> int:
        return figures.experience(sheet)

    def challenge(self, foes: Iterable[Sheet], party_levels: Sequence[int] = ()) -> Challenge:
        """The text has no table of difficulty, so there is only the XP."""
        listed = list(foes)
        return Challenge(sum(map(figures.experience, listed)), "", "", sum(not each.cr for each in listed))


FIFTH = FifthGame(
    name="dnd5e",
    title="Fifth edition",
    summary="SRD 5.1: advantage, six saves, concentration, exhaustion, legendary actions and death saves.",
    folder=Path(__file__).parent,
    prepares_from=11,
    saves=Saves(_SaveNames({short: name.title() for short, name in SCORES.items()}), "con", "dex", "wis"),
    round=ROUND,
    initiative_die=20,
    careers=tuple(samples.CAREERS),
    sample_fight=(
        *("add sample:3", "add ogre", "add 2 goblin", "fight Rogue=19 Ogre=16 Fighter=14 goblin*=11 Wizard=9 Cleric=6"),
        *("goblin1 5 piercing", "next", "rogue 13 bludgeoning", "next"),
    ),
    traits={},
    energies=DAMAGE_TYPES,
    energy_words=defences.OWN_WORDS,
    has_advantage=True,
    feeble_hit="nothing",
    toughness_grows=True,  # for a stored sheet that has Pathfinder's feat
    nonlethal_penalty=0,
    holders_are_held=False,
    prone_is_slow=False,
    after_a_fall="prone",
    cures_harm_undead=False,
    lacks=words.LACKS,
    labels=words.LABELS,
    lacked_fields=words.LACKED_FIELDS,
)
