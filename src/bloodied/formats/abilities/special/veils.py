"""A creature that is hard to see for as long as it likes."""

import re

from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.cues import has_one_blow, is_colour, sentences_of
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

_FADES = re.compile(
    r"\b(?:becom(?:es?|ing)|turn(?:s|ing)?|rendering (?:it|itself)) invisible"
    r"|,? as (?:per )?(?:the )?(?:(?:spell )?invisibility(?: spell)?|spell(?=\.|$))"
)
_QUICKLY = re.compile(r"\bas an? (free|swift|move) action(?: at will)?|\bha(?:s|ve) the ability\b")
_SHOWS = re.compile(r"\b(?:becomes visible (?:if|when)|remains invisible until) it (?:attacks|makes an attack)")


def fading(power: PrintedPower) -> ReadPower | None:
    """One whose invisibility ends as it attacks, and that has time to fade again on the same turn."""
    whole = ". ".join(sentences_of(power))
    action = next(filter(None, (each[1] for each in _QUICKLY.finditer(whole))), "")
    if not (action and "invisib" in whole and _FADES.search(whole)) or (action == "move" and not has_one_blow(power)):
        return None
    if not is_colour(_QUICKLY.sub("~", _FADES.sub("~", _SHOWS.sub("~", whole)))):
        return None
    guess = f"an attack shows it, and {GUESSED} it fades again each turn with nobody ready to strike it first"
    return ReadPower([written(power.name, ["running", "invisible", by_hand([guess])])])
