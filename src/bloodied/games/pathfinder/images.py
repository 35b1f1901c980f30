"""Mirror images, which a near miss bursts too."""

from collections.abc import Callable

from bloodied.combat.contract.blows import FIGMENT, Blow
from bloodied.core.chance import Chance, Relay
from bloodied.games.d20.sight import picks_an_image

NEAR_MISS = 5  # an attack that misses by no more than this still bursts a double


class _Grazed(Exception):
    pass


class _NearMisses(Relay):
    """Watches a system's attack roll, which is the first die that it asks for."""

    def __init__(self, inner: Chance, ac: int) -> None:
        super().__init__(inner)
        self.ac, self.rolled = ac, False

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        def nearly(face: int) -> str:
            return "near miss" if (said := verdict(face)) == "miss" and face + bonus + NEAR_MISS >= self.ac else said

        first, self.rolled = not self.rolled, True
        if (result := self.inner.judge(sides, nearly if first else verdict, purpose, bonus, against)) == "near miss":
            raise _Grazed
        return result


def among_images(strike: Callable[[Chance], Blow | None], images: int, ac: int, chance: Chance) -> Blow | None:
    """A hit is as likely to land on each double as on the creature."""
    try:
        blow = strike(_NearMisses(chance, ac))
    except _Grazed:
        return FIGMENT
    return FIGMENT if blow and picks_an_image(images, chance) else blow
