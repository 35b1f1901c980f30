"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refused(Exception):
    """The request can't be carried out, and nothing has changed. The message says why."""


class ImpossibleRoll(Refused):
    """A typed result that the dice can't give. It is the whole line's fault, and no one target's."""


def quoted(text: object) -> str:
    """Users' text, made short and safe for a message."""
    words = str(text)
    return repr(words if len(words) <= 60 else words[:57] + "...")


def unknown(what: str, word: str, known: Iterable[str]) -> Refused:
    """A refusal that offers the nearest match, or else the choices."""
    choices = list(known)
    if near := get_close_matches(word[:60].lower(), choices, n=1):
        return Refused(f"Unknown {what} {quoted(word)}. Did you mean {near[0]!r}?")
    listed = f" Choose from: {', '.join(choices)}." if 0 < len(choices) <= 24 else ""
    return Refused(f"Unknown {what} {quoted(word)}.{listed}")
