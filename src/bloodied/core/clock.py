"""Game time, in seconds."""

import re
from typing import Literal

from bloodied.core.errors import Refused, quoted

ROUND = 6  # in most games
MINUTE = 60
LONG_ROUND = 10  # of the old-school game, which also counts in turns
TURN = 10 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MAX_SPAN = 3660 * DAY

Activity = Literal["rest", "light", "travel", "fight"]
PASTIMES: dict[str, Activity] = {"rest": "rest", "light": "light", "travel": "travel"}

_UNITS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
    }.items()
    for name in names.split()
}
_ROUNDS = ("r", "rd", "rds", "round", "rounds")
_TURNS = ("t", "turn", "turns")
_PART = r"([0-9]{1,12}(?:\.[0-9]{1,6})?) ?([a-z]+) ?"


def parse_span(text: str, a_round: int = ROUND) -> int:
    """Seconds in `6h`, `1d 12h` or `3 rounds`."""
    plain = text.lower().strip()
    if re.search("[0-9]d[0-9]", plain):
        raise Refused(f"{quoted(text)} could be days or dice. Put in a space, as in 1d 12h or 1d12 h.")
    parts = re.findall(_PART, plain) if re.fullmatch(f"(?:{_PART})+", plain) else []
    units = _UNITS | dict.fromkeys(_ROUNDS, a_round) | dict.fromkeys(_TURNS if a_round == LONG_ROUND else (), TURN)
    if not parts or any(unit not in units for _, unit in parts):
        letters = "s r m t h d w" if "t" in units else "s r m h d w"
        raise Refused(f"{quoted(text)} is not a time. Write a number and one of {letters}, such as 6h.")
    seconds = round(sum(float(number) * units[unit] for number, unit in parts))
    if not 0 < seconds <= MAX_SPAN:
        raise Refused(f"A span must be from 1 second to {MAX_SPAN // DAY} days.")
    return seconds


def span_words(seconds: int) -> str:
    """`1d 6h`: what `parse_span` reads."""
    words = []
    for unit, length in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        number, seconds = divmod(seconds, length)
        if number:
            words.append(f"{number}{unit}")
    return " ".join(words) or "0s"


def duration_words(seconds: int, a_round: int = ROUND) -> str:
    """In rounds while that is how a table would count it."""
    if a_round == LONG_ROUND and seconds >= TURN and (minutes := -(-seconds // MINUTE)) <= 8 * 60:
        turns, minutes = divmod(minutes, TURN // MINUTE)
        return f"{turns}t {minutes}m" if minutes else f"{turns}t"
    if a_round == LONG_ROUND and seconds < 3 * MINUTE:
        return f"{-(-seconds // a_round)}r"
    in_rounds = seconds < MINUTE or (seconds % MINUTE and seconds < 3 * MINUTE)
    return f"{-(-seconds // a_round)}r" if in_rounds else span_words(-(-seconds // MINUTE) * MINUTE)


def clock_words(clock: int) -> str:
    time = f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
    return f"day {clock // DAY + 1}, {time}" + (f":{clock % MINUTE:02}" if clock % MINUTE else "")


def soonest(*waits: int | None) -> int | None:
    """The shortest of some waits, where None is never."""
    return min((wait for wait in waits if wait is not None), default=None)
