"""An ability as it reaches one creature."""

from bloodied.combat.creature.status import Ties
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Ability
from bloodied.core.frozen import Frozen


class Delivery(Frozen, frozen=True):
    ability: Ability
    saved: bool = False
    tags: frozenset[str] = frozenset()  # of the weapon, for getting past DR
    force: bool = False  # despite immunity
    half: bool = False
    dice: int = 0  # how many its damage came from, if that is rolled already
    effect: Effect | None = None  # in place of the catalogue's
    holder: int = 0  # the id of its user, for what lasts as long as a grip
    twice: bool = False  # its table has a last row that rolls twice on the others; once rolled, that this came up

    def ties(self, effect: Effect) -> Ties:
        """Of an effect that it puts on. Only a charm and a linked spell remember their maker."""
        ability, charms = self.ability, "charmed" in (effect.name, *effect.includes)
        escape_dc = ability.escape_dc if effect.name != "prone" else 0
        maker = self.holder if ability.concentration or charms else 0
        return Ties(maker, ability.concentration and bool(maker), escape_dc, "by strength" in ability.kinds)
