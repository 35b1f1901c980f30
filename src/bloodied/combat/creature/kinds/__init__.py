"""One class for each kind of outcome: what it does, whom it spares, its words, and what it is worth."""

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.kinds.effects import Bleed, End, Engulf, Ongoing, PutOn
from bloodied.combat.creature.kinds.kind import ROUNDS, Half, Kind, seconds_of, usual_points
from bloodied.combat.creature.kinds.losses import EnergyDrain, Restore, ScoreDamage, ScoreDrain
from bloodied.combat.creature.kinds.points import Channel, Curing, Death, Mending, Wounding, kill
from bloodied.combat.creature.kinds.wear import Wear
from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import Outcome, OutcomeKind

__all__ = [
    "KINDS",
    "ROUNDS",
    "SUMMONED",
    "Curing",
    "Half",
    "Kind",
    "PutOn",
    "disables",
    "effect_of",
    "is_summoned",
    "kill",
    "kind_of",
    "seconds_of",
    "usual_points",
]

SUMMONED = Effect("summoned")  # its bearer leaves as this ends, or as it drops


class Summoning(Kind):
    """It does nothing to its user. The table, which knows creatures by name, adds them."""

    helpful = True

    def purpose(self, outcome: Outcome) -> str:
        return f"number of {outcome.to}"

    def touches(self, outcome: Outcome, now: Moment) -> Half:
        return "status"


KINDS: dict[OutcomeKind, Kind] = {
    "damage": Wounding(),
    "ongoing": Ongoing(),
    "bleed": Bleed(),
    "ability-damage": ScoreDamage(),
    "ability-drain": ScoreDrain(),
    "energy-drain": EnergyDrain(),
    "effect": PutOn(),
    "death": Death(),
    "heal": Mending(),
    "channel": Channel(),
    "cure": Curing(),
    "restore": Restore(),
    "end": End(),
    "engulf": Engulf(),
    "summon": Summoning(),
    "wear": Wear(),
}


def kind_of(outcome: Outcome) -> Kind:
    return KINDS[outcome.kind]


def is_summoned(creature: Creature) -> bool:
    return any(each.name == SUMMONED.name for each in creature.status.effects)


def effect_of(outcome: Outcome, now: Moment) -> Effect | None:
    """The effect that it puts on, if it puts one on."""
    kind = kind_of(outcome)
    return kind.effect(outcome, now) if isinstance(kind, PutOn) else None


def disables(outcome: Outcome, now: Moment) -> bool:
    kind = kind_of(outcome)
    return isinstance(kind, PutOn) and kind.disables(outcome, now)
