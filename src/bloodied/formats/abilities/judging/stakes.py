"""What a played ability is worth in a fight, which bounds how far off a sentence about its use can put the answer."""

from bloodied.core.abilities import SCORES, Ability, Outcome
from bloodied.core.clock import ROUND
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.harms import MILD
from bloodied.formats.abilities.judging.occasions import CAUGHT, STRUCK
from bloodied.formats.abilities.weights import POINT, ROUNDS, TURN, a_round, blows, fails, hits, routines

# Of a victim's turn, what each condition takes. Any other takes all of it.
_LOST = {"staggered": 0.5, "slowed": 0.5, "entangled": 0.3, "exhausted": 0.4, **dict.fromkeys(MILD, 0.15)}
# The helpless can be killed at leisure, and the dominated fight for the other side.
_LOST |= dict.fromkeys(("paralyzed", "asleep", "unconscious", "helpless", "dominated", "charmed"), 3)
_A_LEVEL = 0.2  # of a character's turn, for each negative level


def stake(ability: Ability, sheet: Sheet) -> float:
    """Of one side's damage. Any chance to kill outright counts as the whole of it."""
    return victims_a_round(ability, sheet) * on_one_victim(ability, sheet)


def on_one_victim(ability: Ability, sheet: Sheet) -> float:
    """Each time that it comes, as a share of a round."""
    lands = fails(ability.dc, sheet) if ability.dc else 1
    first = sum(_weight(each, sheet) * _chance(each, lands) for each in ability.outcomes)
    if not (course := ability.course):
        return first
    if course.onset and course.onset.unit > course.every:
        return 0
    later = sum(_weight(each, sheet) for each in course.later or ability.outcomes)
    return first + later * lands * lands * (course.every <= ROUND)


def victims_a_round(ability: Ability, sheet: Sheet) -> float:
    """One that no attack names is taken to come with them all."""
    if ability.trigger == "hit":
        named = any(ability.name in each.riders for each in sheet.attacks)
        carried = (
            sum(hits(bonus, sheet) for attack, bonus in blows(each) if ability.name in attack.riders or not named)
            for each in routines(sheet)
        )
        return max(carried, default=0) or CAUGHT  # a swarm needs no roll
    if ability.trigger in ("rend", "grab", "swallow", "struck"):
        return STRUCK if ability.trigger == "struck" else 1
    again = ability.once_a_turn or "gaze" in ability.kinds or ability.trigger == "action"
    times = min(ability.uses or ROUNDS, ROUNDS if ability.recharge == Dice() else 2) if again else 1
    return min(ability.targets, CAUGHT + (ability.trigger == "aura")) * ability.shots * times / ROUNDS


def _chance(outcome: Outcome, lands: float) -> float:
    return {"negates": lands, "halves": (1 + lands) / 2, "no": 1, "only": 1 - lands}[outcome.save]


def _weight(outcome: Outcome, sheet: Sheet) -> float:
    span = outcome.lasts
    rounds = 1 if span and span.number.maximum * span.unit <= ROUND else 2
    points = outcome.average * (rounds if outcome.kind in ("ongoing", "bleed") else 1)
    if (score := outcome.to[:3]) in SCORES and outcome.kind != "effect":
        return points * (0.4 if score == "con" else 0.15) * TURN
    if outcome.kind in ("damage", "ongoing", "bleed"):
        return points / a_round(sheet)
    if outcome.kind == "energy-drain":
        return points * _A_LEVEL * TURN * 2
    if outcome.kind != "effect" or outcome.to == "petrified":
        return ROUNDS * 4
    figures = POINT * sum(abs(each.amount) for each in outcome.modifiers) * (outcome.average or 1)
    return TURN * rounds * (min(1, figures) or _LOST.get(outcome.to, 1))
