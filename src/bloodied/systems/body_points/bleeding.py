"""Death at 0 body points, and bleeding on the way there (B6, B16 and B17)."""

from collections.abc import Iterator

from bloodied.combat.contract.blows import Hit
from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance, Reworded
from bloodied.core.clock import Activity, span_words
from bloodied.core.errors import Refused
from bloodied.systems.body_points.damage import StaminaOverBody
from bloodied.systems.parts import Countdown, DeadAtZero, Harm, Health

MOVED = ("light", "travel")


def _stanched(health: Health) -> Health:
    return health._replace(bleeding=0, binding=0) if health.bleeding or health.binding else health


class BleedingOut(DeadAtZero):
    summary = "Dead at 0 body points; with bleeding=true, the fallen save each minute or lose one, until bound"
    rulings = (
        "B16: the save is a d20 with the BP penalty against the sheet's save, first made a full minute after dropping."
        " A success doesn't stop the bleeding, and the bleeding can't rest. Spells and energy start none, and it ends"
        " if HP are set above 0 by hand.",
        "B17: binding takes at least a minute, and moving the patient sooner restarts the bleeding.",
    )
    needs = StaminaOverBody, "the pools of body-points, where a character falls at 0 HP with body points still to lose"
    reach = "everyone"
    switch, first_aid_dc = "bleeding", 0

    bleeding: bool = option(False, "A character dropped by a weapon or a fall bleeds until bound (B16, B17)")
    bleeding_seconds: int = figure(60, "Seconds between saves against bleeding (B16)", 6, 3600)
    bleeding_save: int = figure(15, "The number to reach, for a sheet with no `save` (B16)", 1, 40)
    binding_seconds: int = figure(60, "Seconds to bind each missing body point (B17)", 6, 3600)

    def setup(self) -> None:
        self.bleeds = self.bleeding and bool(self.flesh) and not self.sheet.lifeless

    def resting(self, health: Health, activity: Activity) -> bool:
        return not health.bleeding and super().resting(health, activity)

    def why_no_healing(self, health: Health) -> str:
        return "the bleeding can't rest until bound (B16)" if health.bleeding else super().why_no_healing(health)

    def must_rest(self, health: Health) -> str:
        return "its wounds are being bound (B17)" if health.binding else super().must_rest(health)

    def plain_points(self, hit: Hit) -> int:
        return 0 if self.bleeds and (hit.wounding or not hit.trauma) else super().plain_points(hit)

    def gives(self, health: Health) -> Iterator[Condition]:
        if health.bleeding:
            yield Condition("bleeding", f"saves in {span_words(health.bleeding)} (B16)", Stance(in_danger=True))
        if health.binding:
            yield Condition("binding", f"bound in {span_words(health.binding)}, unless moved (B17)")

    def tended(self, health: Health, chance: Chance) -> Health:
        return _stanched(health)

    def bind(self, health: Health, chance: Chance) -> Health:
        if not health.bleeding:
            raise Refused("only the bleeding can be bound" + ("" if self.bleeding else ", and bleeding is off"))
        seconds = max(1, health.bp_lost) * self.binding_seconds
        chance.explain("binding takes {}, with no saves meanwhile (B17)", span_words(seconds))
        return health._replace(bleeding=0, binding=seconds)

    def first_aid(self, health: Health, chance: Chance) -> Health:
        return self.bind(health, chance)

    def override(self, health: Health, name: str, value: int) -> Health:
        return super().override(_stanched(health) if name == "hp" and value > 0 else health, name, value)

    def on_settle(self, health: Health) -> Health:
        return health if self.bleeds else _stanched(health)

    def on_clear(self, health: Health, condition: str) -> Health:
        return _stanched(health) if condition in ("bleeding", "binding") else health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        cut = self.bleeds and harm.hit.trauma and not harm.hit.nonlethal
        if cut and self.dropped(health) and self.lost(health) > self.lost(harm.before):
            return health._replace(bleeding=health.bleeding or self.bleeding_seconds, binding=0)
        return health

    def waits(self, health: Health, activity: Activity) -> int | None:
        return self.bleeding_seconds if health.binding and activity in MOVED else None

    def on_stir(self, health: Health, activity: Activity, chance: Chance) -> Health:
        if not health.binding or activity not in MOVED:
            return health
        chance.explain("moved before the binding is done, so the bleeding resumes (B17)")
        return health._replace(binding=0, bleeding=self.bleeding_seconds)

    def saves(self, health: Health, chance: Chance) -> Health:
        health = health._replace(bleeding=self.bleeding_seconds)
        stance, game = self.stance(health), self.game
        own = self.sheet.save or self.bleeding_save
        needed = own if game.has_dcs else game.save_figure(self.sheet, stance, game.saves.body)
        if Reworded(chance, game.save_asks(0, needed)[1]).check(stance.save, needed, "save against bleeding"):
            return health
        chance.explain("bleeds 1 BP (B16)")
        return self.lose(self.disturb(health, chance), 1, chance)

    timers = Countdown("bleeding", saves, in_fights=True), Countdown("binding", in_fights=True)
