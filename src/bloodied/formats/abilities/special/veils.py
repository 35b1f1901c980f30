"""A creature that is hard to see for as long as it likes."""

import re

from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower
from bloodied.formats.abilities.special.states import is_colour, sentences_of

_FADES = re.compile(
    r"\b(?:becom(?:es?|ing)|turn(?:s|ing)?|rendering (?:it|itself)) invisible(?:,? as (?:per )?the "
    r"(?:invisibility )?spell)?"
    r"|,? as (?:per )?(?:the )?(?:spell )?invisibility(?: spell)?"
)
_QUICKLY = re.compile(r"\bas an? (free|swift|move) action(?: at will)?|\bha(?:s|ve) the ability\b")


def fading(power: PrintedPower) -> ReadPower | None:
    """One whose invisibility ends as it attacks, and that has time to fade again on the same turn."""
    whole = ". ".join(sentences_of(power))
    action = next(filter(None, (each[1] for each in _QUICKLY.finditer(whole))), "")
    swings = sum(len(each.bonuses) * each.number for each in power.owner.attacks if each.kind == "melee")
    if not (action and _FADES.search(whole)) or (action == "move" and swings > 1):
        return None
    if not is_colour(_QUICKLY.sub("~", _FADES.sub("~", whole))):
        return None
    guess = f"an attack shows it, and {GUESSED} it fades again each turn with nobody ready to strike it first"
    return ReadPower([written(power.name, ["running", "invisible", by_hand([guess])])])
