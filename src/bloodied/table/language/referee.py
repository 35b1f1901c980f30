"""Lines for the referee's own business: morale, timers, loose rolls and notes."""

import re

from bloodied.combat.actions.referee import CheckMorale, MakeNote, RollDice, SetTimer
from bloodied.combat.effects.effect import effect_name
from bloodied.core.abilities import Span
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted
from bloodied.table.language.sentence import Sentence
from bloodied.table.language.words import joined, read_span, take_dice, whole


def morale(line: Sentence) -> CheckMorale:
    return CheckMorale(line.ids, whole(joined(line.words) or "0", "A change of morale", -6, 6))


def timer(line: Sentence) -> SetTimer:
    """Its name, and then its time, or `off`. A light that the game knows needs no time."""
    if not (found := re.fullmatch(r"(.+?)(?: (off)| ([0-9]\S*[a-z].*|[0-9]\S* [a-z]+))?", joined(line.words).lower())):
        raise Refused("A timer needs a name and a time, as in: timer torch 1h")
    name, watch = effect_name(found[1]), line.game.watch
    if found[2] or found[3]:
        return SetTimer(name, read_span(found[3], line.game) if found[3] else None)
    if watch and (turns := watch.lights.get(name.split()[0])):
        return SetTimer(name, Span(Dice((), turns), watch.turn))
    raise Refused(f"How long does {quoted(name)} last? Try: timer {name} 1h")


def roll(line: Sentence) -> RollDice:
    dice, rest = take_dice(line.words, "roll 2d6")
    if not dice.terms:
        raise Refused("There are no dice in that. Try: roll 2d6")
    return RollDice(dice, joined(rest)[:100] or "roll")


def note(line: Sentence) -> MakeNote:
    if not line.words:
        raise Refused("A note needs its words, as in: note the north door is spiked")
    return MakeNote(joined(line.words))
