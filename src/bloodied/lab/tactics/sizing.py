"""One creature's view of a fight before it starts: what each side can do to the other, in points a round."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from bloodied.combat.creature.creature import Creature
from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.core.sheet import Side
from bloodied.core.whom import hit_dice
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.day import PlannedFight, Scenario
from bloodied.lab.scenario.steps import Routine
from bloodied.lab.tactics.repertoire import repertoire_of

KINDS_WEIGHED = 6  # on each side
ROUNDS_LEFT = 2  # of a usual fight, after its first
MOST_WORTH = 10**7


class Opening(NamedTuple):
    duel: bool
    distance: str
    surprise: Side | None  # the side that has a surprise round

    @classmethod
    def of(cls, scenario: Scenario, fight: PlannedFight) -> "Opening":
        duel = scenario.is_duel(fight)
        return cls(duel, "melee" if duel else scenario.tactics.distance, fight.surprise)


def tenths(worth: float) -> int:
    """Anything that is worth more than nothing is worth at least 1."""
    return min(MOST_WORTH, max(worth > 0, round(10 * worth)))


def threat(me: Combatant, foe: Combatant) -> int:
    return tenths(me.scales.attack(me.fresh, me.routine, foe.fresh))


def _commonest(side: Sequence[Combatant]) -> list[tuple[Combatant, float]]:
    """A few kinds of creature, each with its share of those."""
    return side[0].scales.once((_commonest, *(each.kind for each in side)), lambda: _shares(side))


def _shares(side: Sequence[Combatant]) -> list[tuple[Combatant, float]]:
    counts, examples = Counter(each.kind for each in side), {each.kind: each for each in side}
    ranks = {kind: (-counts[kind], -each.fresh.sheet.level, each.fresh.name) for kind, each in examples.items()}
    kinds = sorted(counts, key=ranks.__getitem__)[:KINDS_WEIGHED]
    return [(examples[kind], counts[kind] / sum(map(counts.__getitem__, kinds))) for kind in kinds]


class Sizing:
    def __init__(self, me: Combatant, allies: Sequence[Combatant], foes: Sequence[Combatant]) -> None:
        """It is among its own `allies`."""
        self.me, self.allies, self.foes, self.scales, self.now = me, allies, foes, me.scales, me.scales.now
        self.targets = _commonest(foes)
        self.attack = self.dealt(me.fresh, me.routine)

    def on_average(self, worth: Callable[[Creature], float]) -> float:
        return sum(share * worth(foe.fresh) for foe, share in self.targets)

    def dealt(self, attacker: Creature, routine: Routine | None) -> float:
        return self.on_average(lambda foe: self.scales.attack(attacker, routine, foe))

    def taken(self, target: Creature, *, by_powers: bool = False) -> float:
        """If every foe went for it."""

        def most(foe: Combatant) -> float:
            powers = repertoire_of(foe).powers if by_powers else ()
            worths = (self.scales.ability(each, foe.fresh, target) for each in powers)
            return max(self.scales.attack(foe.fresh, foe.routine, target), *worths, 0)

        return len(self.foes) * sum(share * most(foe) for foe, share in self.targets)

    @cached_property
    def friends(self) -> list[tuple[Combatant, float]]:
        return _commonest(self.allies)

    @cached_property
    def price_of_safety(self) -> float:
        """The damage dealt that is as good as a point not taken. In a race, a tenth of either is worth the same."""
        dealt = len(self.allies) * sum(share * self.dealt(each.fresh, each.routine) for each, share in self.friends)
        taken = sum(share * self.taken(each.fresh) for each, share in self.friends)
        return min(2, max(0.25, dealt / taken)) if taken else 1

    def gain(self, ally: Combatant, before: Creature, after: Creature, *, warded: bool = False) -> float:
        """What a change in one ally is worth each round."""
        dealt = self.dealt(after, ally.routine) - self.dealt(before, ally.routine)
        spared = self.taken(before, by_powers=warded) - self.taken(after, by_powers=warded)
        return dealt + spared / len(self.allies) * self.price_of_safety

    def buff(self, buff: Ability, *, ward: bool) -> float:
        """Over the rounds that are left once it is cast."""

        def gain(ally: Combatant) -> float:
            return self.gain(ally, ally.fresh, self.scales.given(buff, ally.fresh), warded=ward)

        if buff.on == "self" or buff.targets == 1:
            return ROUNDS_LEFT * gain(self.me)
        return ROUNDS_LEFT * min(buff.targets, len(self.allies)) * sum(gain(each) * n for each, n in self.friends)

    def powers(self) -> list[tuple[Ability, float, float]]:
        """Its spells and breath, best first. Each has its worth against one foe, and how many it catches."""
        if not (known := repertoire_of(self.me).powers):
            return []
        if len(self.foes) == 1:
            known = tuple(self.now.game.aimed(each, [self.foes[0].fresh.sheet]) for each in known)
        least = min(hit_dice(foe.fresh.sheet) for foe, _ in self.targets)
        weighed = (self._power(self._as_met(_within_hit_dice(each, least))) for each in known)
        return sorted(weighed, key=lambda each: -each[1] * each[2])

    def _as_met(self, ability: Ability) -> Ability:
        """Without what is for none of these foes, so that it is judged by what it would do here."""
        if not any(each.only for each in ability.outcomes):
            return ability
        kinds = {foe.kind: foe.fresh for foe in self.foes}.values()
        met = {each for foe in kinds for each in self.scales.met(ability, foe)}
        return ability._replace(outcomes=tuple(each for each in ability.outcomes if each in met))

    def _power(self, ability: Ability) -> tuple[Ability, float, float]:
        caught = ability.hit_dice.average / ability.hit_dice_each if ability.hit_dice_each else ability.targets
        each = self.on_average(lambda foe: self.scales.ability(ability, self.me.fresh, foe))
        return ability, each, min(ability.targets, caught, len(self.foes))


def _within_hit_dice(ability: Ability, each: int) -> Ability:
    """One that takes so many hit dice in all catches as many foes as the weakest of them allow."""
    if ability.hit_dice == Dice():
        return ability
    most = ability.hit_dice.maximum
    ability = ability._replace(hit_dice_each=each if ability.hit_dice.terms else 0)
    return ability._replace(targets=max(1, min(ability.targets, most // each)), most_hit_dice=most)
