"""Saves against collapse and death at 0 wounds."""

from collections.abc import Iterator

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.options import figure
from bloodied.core.chance import Chance
from bloodied.systems.parts import Dying, Harm, Health, Timer, fields


class FortitudeSaves(Dying):
    summary = "At 0 a Fortitude save to stay up, and then one each turn, at a rising DC, against death"
    rulings = (
        "A standard action at 0 wounds, or a new wound while stable, starts the dying. The stable wake as in 3.5.",
    )
    keeps = fields(dying=0, stable=False)  # which save comes next; and stable while unconscious
    stops_at_zero = True
    minds_scratches = False

    collapse_dc: int = figure(15, "The DC of the save at 0 wounds", 0, 100)
    dying_dc: int = figure(10, "The DC of the first save while dying; it rises by 1 a round", 0, 100)
    stable_margin: int = figure(5, "Success by this much stabilises", 0, 100)
    awake_margin: int = figure(10, "Success by this much wakes", 0, 100)
    wake_percent: int = figure(10, "The chance that the stable wake each hour", 0, 100)

    def dying(self, health: Health) -> bool:
        return bool(health.dying)

    def out_cold(self, health: Health) -> bool:
        return bool(health.stable)

    def peril(self, health: Health) -> float:
        return super().peril(health) + (0.2 if health.dying else 0.1 if health.stable else 0)

    def gives(self, health: Health) -> Iterator[Condition]:
        if not self.at_zero(health):
            return
        at = f"at 0 {self.inner.label}"
        yield Condition("unconscious" if health.dying or health.stable else "disabled", at)
        if health.dying:
            yield Condition("dying", f"the next save is DC {self.dying_dc + health.dying - 1}")
        elif health.stable:
            yield Condition("stable", at)

    def steadied(self, health: Health, chance: Chance) -> Health:
        # Where vitality is returning by the hour, the rolls to wake keep the same hours.
        return health._replace(dying=0, stable=True, waking_timer=getattr(health, "hour_timer", 0))

    def tries_waking(self, health: Health, chance: Chance) -> Health:
        return health._replace(stable=not chance.percent(self.wake_percent, "roll to wake"))

    timers = (Timer("waking_timer", Dying.waking_hour, tries_waking),)

    def on_settle(self, health: Health) -> Health:
        if (health.dying or health.stable) and not self.at_zero(health):
            return health._replace(dying=0, stable=False)
        return health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        untouched = not harm.reached and self.at_zero(harm.before)
        if untouched or not self.at_zero(health) or self.slain(health):
            return health
        if health.dying or health.stable:
            return health._replace(dying=health.dying or 1, stable=False)
        stays_up = self.fortitude(health, self.collapse_dc, f"collapse at 0 {self.inner.label}", chance)
        return health if stays_up else health._replace(dying=1)

    def on_turn(self, health: Health, chance: Chance) -> Health:
        if not health.dying:
            return health
        bonus, dc = self.save_bonus(self.stance(health), "fort"), self.dying_dc + health.dying - 1

        def verdict(face: int) -> str:
            margin = face + bonus - dc
            if face == 1 or (margin < 0 and face < 20):
                return "dead"
            if margin >= self.awake_margin:
                return "awake"
            return "stable" if margin >= self.stable_margin else "still dying"

        result = chance.judge(20, verdict, "Fortitude save against death", bonus, f"DC {dc}")
        if result == "still dying":
            return health._replace(dying=health.dying + 1)
        return self.steadied(health, chance) if result == "stable" else health._replace(dying=0, dead=result == "dead")

    def on_act(self, health: Health, chance: Chance) -> Health:
        if not self.at_zero(health):
            return health
        chance.explain("acting at 0 {} leaves it dying", self.inner.label)
        return self.settle(health._replace(dying=1))
