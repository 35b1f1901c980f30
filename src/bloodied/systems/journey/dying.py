"""Swooning, the death roll and its tokens (J5, J11 and J12)."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.options import figure, option
from bloodied.core.chance import Chance
from bloodied.core.errors import Refused
from bloodied.systems.parts import Dying, Harm, Health, Part, SpacedRest, fields


class DeathTokens(Dying, SpacedRest):
    summary = "Swooned at 0, with a d20 each turn: three tokens kill, as does minus a quarter. Monsters die at 0"
    rulings = (
        "J5: 3.5's disabled state, bleeding and massive damage are gone. Death is a quarter below 0, rounded up.",
        "J12: the stable stay unconscious until above 0 HP. Damage gives no token but makes them dying again."
        " Tokens clear on rising above 0 HP or being stabilised.",
    )
    reach = "heroes"
    keeps = fields(death_tokens=0, stable=False)
    shows = ("death_tokens",)

    tokens: Literal["clear", "persist"] = option(
        "clear", "Death tokens clear on any rescue, or only on a 20 or an extended rest (J12)"
    )
    dead_at: int = figure(-25, "The line of death, in percent of maximum HP (J5)", -1000, 0)
    fumble_up_to: int = figure(1, "A death roll up to this also costs a surge (J11)", 0, 20)
    token_up_to: int = figure(10, "A death roll up to this gives a token (J11)", 0, 20)
    stable_from: int = figure(20, "A death roll of this or more stabilises (J11)", 1, 21)
    tokens_to_die: int = figure(3, "The death tokens that kill (J12)", 1, 20)

    @staticmethod
    def check(options: Any, assembled: type[Part]) -> None:
        if not options.fumble_up_to <= options.token_up_to < options.stable_from:
            raise Refused("The death roll's bands overlap: keep fumble_up_to ≤ token_up_to < stable_from.")
        if not options.token_up_to and options.stable_from > 20:
            raise Refused("With token_up_to = 0 and stable_from = 21, the dying would roll for ever.")

    def setup(self) -> None:
        percent = self.dead_at if self.sheet.dead_at is None else self.sheet.dead_at
        self.death_at = 0 if self.dies_at_zero else -ceil(self.total * abs(percent) / 100)
        self.working.append(f"dead at {self.death_at} {self.inner.label} (J5, J6)")

    def dying(self, health: Health) -> bool:
        return self.at_zero(health) and not health.stable

    def out_cold(self, health: Health) -> bool:
        return bool(health.stable)

    def killed(self, health: Health) -> bool:
        return self.left(health) <= self.death_at or health.death_tokens >= self.tokens_to_die

    def gives(self, health: Health) -> Iterator[Condition]:
        if not self.at_zero(health):
            return
        yield Condition("swooned", f"at {self.left(health)} {self.inner.label} (J5)")
        yield Condition("unconscious", "swooned (J5; ruling: until above 0)")
        if health.stable:
            yield Condition("stable", "rolls no more (J11)")
        else:
            yield Condition("dying", f"{health.death_tokens} of {self.tokens_to_die} death tokens (J11, J12)")

    def steadied(self, health: Health, chance: Chance) -> Health:
        return self._rescued(health)._replace(stable=True)

    def _rescued(self, health: Health) -> Health:
        return health if self.tokens == "persist" else health._replace(death_tokens=0)

    def override(self, health: Health, name: str, value: int) -> Health:
        raised = health.dead and name == self.inner.name
        return super().override(health._replace(death_tokens=0) if raised else health, name, value)

    def on_settle(self, health: Health) -> Health:
        if not (health.stable or health.death_tokens) or self.at_zero(health):
            return health
        health = self._rescued(health)._replace(stable=False)
        return health._replace(dead=True) if health.death_tokens >= self.tokens_to_die else health

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        return health._replace(stable=False) if health.stable and harm.reached else health

    def on_slept(self, health: Health, chance: Chance) -> Health:
        return health._replace(death_tokens=0)

    def on_turn(self, health: Health, chance: Chance) -> Health:
        if not self.dying(health):
            return health
        spent = self.spend_surge(health)

        def verdict(face: int) -> str:
            if face <= self.fumble_up_to:
                return "a token, and a surge lost" if spent else "two tokens"
            if face <= self.token_up_to:
                return "a token"
            return "stable" if face >= self.stable_from else "no change"

        result = chance.judge(20, verdict, "death roll (J11)")
        if result == "stable":
            return health._replace(stable=True, death_tokens=0)
        if result == "no change":
            return health
        if spent and result != "a token":
            health = spent
        tokens = health.death_tokens + (2 if result == "two tokens" else 1)
        return self.settle(health._replace(death_tokens=min(tokens, self.tokens_to_die)))
