"""The part of a game that has advantage, resistance by halves, escape DCs and levels of exhaustion."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Modifier
from bloodied.core.chance import Chance
from bloodied.core.sheet import Sheet, modifier
from bloodied.core.sway import Sway

Shares = list[tuple[int, str]]  # each a percent, with its reason
Ward = tuple[str, Modifier]  # an effect's name, and one of its figures


class Boons:
    """A game has none of these until it says so."""

    unlucky_rolls: ClassVar[tuple[str, ...]] = ()  # in a game without advantage, those that can have disadvantage

    def sway(self, fighter: Fighter, roll: str, kinds: Collection[str] = ()) -> Sway:
        """On a roll such as "dex_save", "str_check" or "death_save", against something of these kinds."""
        return Sway()

    def shares_taken(self, target: Sheet, wards: Iterable[Ward], blow: Blow, energy: str) -> Shares | None:
        """Where a game has its own resistances, immunities and vulnerabilities: what each lets through, in order."""
        return None

    def unsettled(self, blow: Blow, target: Sheet, wards: Iterable[Ward]) -> Iterable[str] | None:
        """And those of them that might have stopped this blow, if more had been said of it."""
        return None

    def clings(self, fighter: Fighter, hit: Hit) -> tuple[str, int]:
        """What may leave it 1 point from a hit that would drop it, and the DC of any save that this takes."""
        return "", 0

    def breaks_free(self, held: Fighter, dc: int, chance: Chance, *, by_strength: bool = False) -> bool:
        """From a hold that has an escape DC."""
        return chance.check(modifier(held.build.sheet.strength), dc, "Strength check to escape")

    def seizes(self, name: str, bonus: int, target: Fighter, chance: Chance) -> bool:
        """The grapple check of a thing that has only a name and a bonus, as a spell's tentacles have."""
        sheet = target.build.sheet
        return chance.check(bonus, 10 + sheet.bab + modifier(sheet.strength), f"{name} against {sheet.name}")

    def slips_free(self, held: Fighter, dc: int, chance: Chance) -> bool:
        """From the hold of such a thing, where `dc` is 10 more than its bonus."""
        return self.breaks_free(held, dc, chance)

    def exhaustion(self, level: int) -> Effect | None:
        """Where it has levels: what so many do, with the figure `exhaustion`. One of the kind `fatal` kills."""
        return None

    def after_long_rest(self, effect: Effect) -> Effect | None:
        """What is left of an effect that long rests end."""
        return None
