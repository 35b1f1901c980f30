"""The steps of a simulated fight. Each is a call to the tracker's own rules, with any Chance."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Blow, Hit, Swing
from bloodied.combat.contract.build import Build, Fighter, Health
from bloodied.combat.contract.passage import fight_on
from bloodied.core.chance import Chance, outcomes
from bloodied.core.clock import ROUND
from bloodied.core.dice import Dice, distribution
from bloodied.core.errors import Refused
from bloodied.core.sheet import Spell
from bloodied.lab.scenario.combatants import Cure
from bloodied.systems import System

Step = Callable[[Build[Any], Any, Chance], Health]


def fight_starts(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.elapse(health, 0, "fight", chance)


def turn_starts(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.start_turn(health, chance)


def acts(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.act(health, chance)


def round_passes(build: Build[Any], health: Health, chance: Chance) -> Any:
    """Seconds count only for timers that can run out in a fight. Otherwise every round would make new states."""
    timed = build.next_change(health, "fight") is not None
    return fight_on(build, health, ROUND, chance) if timed else fight_starts(build, health, chance)


def fight_ends(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.end_fight(health, chance)


def loses_attack(build: Build[Any], health: Health, chance: Chance) -> Any:
    chance.explain("loses this attack")
    return build.clear(health, "loses-attack")


def is_aided(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.first_aid(health, chance)


def winds_in_fight(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.wind(health, True, chance)


def winds_at_rest(build: Build[Any], health: Health, chance: Chance) -> Any:
    return build.wind(health, False, chance)


def is_cured(cure: Cure) -> Step:
    def step(build: Build[Any], health: Health, chance: Chance) -> Any:
        if build.sheet.lifeless:
            raise Refused("cures do nothing for the lifeless")
        return build.cure(health, cure.tier, cure.level, chance)

    return step


def ways(step: Step, build: Build[Any], health: Health) -> dict[Health, float]:
    return {health: 1.0} if health.dead else outcomes(lambda chance: step(build, health, chance))


def ways_if_useful(step: Step, build: Build[Any], health: Health, *, at_once: bool) -> dict[Health, float]:
    """The outcomes of something that a creature may choose, or none if it is refused or wouldn't help.

    In a fight it has to help `at_once`, by lessening peril or ending danger. Afterwards any change will do.
    """
    try:
        found = ways(step, build, health)
    except Refused:
        return {}
    if not at_once:
        return found if found.keys() != {health} else {}
    saves = build.stance(health).in_danger and not all(build.stance(after).in_danger for after in found)
    return found if saves or any(build.peril(after) < build.peril(health) for after in found) else {}


def peril_percent(build: Build[Any], health: Health) -> int:
    """In hundredths of a percent, so that every part of the lab compares the same whole numbers."""
    return min(2**30, int(build.peril(health) * 10_000 + 1e-6))


def gives_aid(system: System[Any], helper: Fighter, chance: Chance) -> bool:
    bonus = helper.build.sheet.heal_skill + helper.stance.check
    dc = system.first_aid_dc
    return not dc or chance.check(bonus, dc, "Heal check for first aid", one_fails=False, twenty_succeeds=False)


class Burst(NamedTuple):
    """A spell whose damage has been rolled, once for all its targets."""

    spell: Spell
    total: int


def spell_totals(spell: Spell) -> dict[Burst, float]:
    return {Burst(spell, total): chance for total, chance in distribution(spell.damage)}


def resists(burst: Burst, target: Fighter, chance: Chance) -> Blow:
    spell = burst.spell
    bonus = target.build.save_bonus(target.stance, spell.save)
    saved = bool(spell.dc) and chance.check(bonus, spell.dc, f"{spell.save} save against {spell.name}")
    return Blow(Dice((), max(0, burst.total)), "spell", spell.energy, typed=True, half=saved)


def hurt_by(hit: Hit, build: Build[Any], health: Health) -> dict[Health, float]:
    return outcomes(lambda chance: build.suffer(health, hit, chance)[0])


def harm(hit: Hit) -> Hit | None:
    """None for a hit that does nothing, which is as good as a miss."""
    return hit if hit.amount or hit.wounding else None


class Strikes:
    """The hits that swings and spells land. Many swings make the same blow, so each blow is rolled out once."""

    def __init__(self, system: System[Any]) -> None:
        self.system = system
        self._rolled: dict[tuple[Blow | None, Build[Any]], dict[Hit | None, float]] = {}

    def blows(self, swing: Swing, attacker: Fighter, target: Fighter) -> dict[Blow | None, float]:
        return outcomes(lambda chance: self.system.swing(swing, attacker, target, chance))

    def of_swing(self, swing: Swing, attacker: Fighter, target: Fighter) -> dict[Hit | None, float]:
        return self.of_blows(self.blows(swing, attacker, target), target.build)

    def of_burst(self, burst: Burst, target: Fighter) -> dict[Hit | None, float]:
        return self.of_blows(outcomes(lambda chance: resists(burst, target, chance)), target.build)

    def of_blows(self, blows: dict[Blow | None, float], target: Build[Any]) -> dict[Hit | None, float]:
        hits: dict[Hit | None, float] = {}
        for blow, struck in blows.items():
            for hit, rolled in self._hits(blow, target).items():
                hits[hit] = hits.get(hit, 0.0) + struck * rolled
        return hits

    def _hits(self, blow: Blow | None, target: Build[Any]) -> dict[Hit | None, float]:
        if (blow, target) not in self._rolled:
            self._rolled[blow, target] = outcomes(
                lambda chance: blow and harm(self.system.damage(blow, target, chance))
            )
        return self._rolled[blow, target]
