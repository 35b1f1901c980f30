"""What two creatures can see of each other, and what that does to an attack: flanking, concealment and images."""

from collections.abc import Callable

from bloodied.combat.contract.blows import Blow, Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.game import Game
from bloodied.core.chance import Chance, Relay
from bloodied.core.sheet import Sheet

FLANKING = UNSEEN = 2  # on the attack
SEEING = ("true seeing", "see invisib")
EYELESS = ("blindsight", "lifesense", "spiritsense", "thoughtsense")
BLIND = 50  # the miss chance of an attacker who can't see


def sees_through(sheet: Sheet, *senses: str) -> bool:
    """Whether it has one of these senses, or needs no eyes."""
    known = (*sheet.special, *(each.name for each in sheet.abilities))
    return sheet.type == "ooze" or any(each.startswith((*EYELESS, *senses)) for each in known)


def keeps_its_guard(sheet: Sheet) -> bool:
    return any(map(sheet.has, ("uncanny dodge", "improved uncanny dodge", "natural cunning")))


def miss_chance(attacker: Fighter, target: Fighter, *, melee: bool) -> int:
    """In percent. Blind-Fight's second roll is worked in."""
    sheet = attacker.build.sheet
    if not (attacker.stance.own_miss or target.stance.miss) or sees_through(sheet):
        return 0
    seen = sees_through(sheet, "true seeing") or (target.stance.unseen and sees_through(sheet, "see invisib"))
    miss = max(attacker.stance.own_miss, 0 if seen else target.stance.miss)
    return miss * miss // 100 if melee and sheet.has("blind-fight") else miss


def can_be_flanked(target: Fighter, by: Sheet, game: Game) -> bool:
    sheet = target.build.sheet
    outclassed = by.sneak and by.level >= sheet.level + 4
    return "flanking" not in game.immunities(sheet) and bool(outclassed or not sheet.has("improved uncanny dodge"))


def as_seen(game: Game, swing: Swing, attacker: Fighter, target: Fighter, chance: Chance) -> tuple[Swing, Fighter, int]:
    """The swing and its target as sight leaves them, and the miss chance."""
    sheet, melee = target.build.sheet, swing.attack.kind == "melee"
    if swing.flanks and not can_be_flanked(target, attacker.build.sheet, game):
        chance.explain("{} can't be flanked", sheet.name)
        swing = swing._replace(flanks=False, bonus=(swing.bonus or 0) - FLANKING * (attacker.stance.sneak and melee))
    ready = attacker.stance.unseen and (sees_through(sheet, *SEEING) or (melee and sheet.has("blind-fight")))
    if attacker.stance.unseen and (ready or target.stance.own_miss >= BLIND):
        chance.explain("being unseen is no help against {}", sheet.name)
        swing = swing._replace(bonus=(swing.bonus or 0) - UNSEEN)
    elif attacker.stance.unseen and not keeps_its_guard(sheet):
        target = target._replace(stance=target.stance._replace(flat_footed=True))
    miss = 0 if swing.coup else miss_chance(attacker, target, melee=melee)
    if miss and attacker.build.sheet.sneak:
        chance.explain("no sneak attack gets through concealment")
        swing = swing._replace(concealed=True)
    return swing, target, miss


def is_fooled(attacker: Fighter, target: Fighter) -> bool:
    """By the target's mirror images."""
    visible = target.stance.images and not target.stance.unseen and attacker.stance.own_miss < BLIND
    return bool(visible) and not sees_through(attacker.build.sheet, "true seeing")


def picks_an_image(images: int, chance: Chance) -> bool:
    def verdict(face: int) -> str:
        return "the real one" if face == 1 else "an image"

    return chance.judge(images + 1, verdict, "roll among the images") == "an image"


class _Missed(Exception):
    pass


class _Concealment(Relay):
    """Puts the miss chance between a system's attack roll and whatever it rolls next."""

    def __init__(self, inner: Chance, percent: int) -> None:
        super().__init__(inner)
        self.miss, self.rolls = percent, 0

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        self.settle()
        self.rolls += 1
        return self.inner.judge(sides, verdict, purpose, bonus, against)

    def settle(self) -> None:
        def verdict(face: int) -> str:
            return "miss" if face <= self.miss else "no miss"

        if self.rolls == 1 and self.inner.judge(100, verdict, "miss chance", 0, f"{self.miss}%") == "miss":
            raise _Missed


def through_concealment(strike: Callable[[Chance], Blow | None], percent: int, chance: Chance) -> Blow | None:
    if not percent:
        return strike(chance)
    concealment = _Concealment(chance, percent)
    try:
        if blow := strike(concealment):
            concealment.settle()
    except _Missed:
        return None
    return blow
