"""An ability whose user picks one of several harms. It is played with the worst of them."""

import re

from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

OTHERS = "It has other choices."

_ITS_CHOICE = r"(?:[\w' -]{1,30}'s|its|her|his) choice"
_OPTION = r"[^,.;:()]+"
_LISTS = (
    re.compile(rf"^{_ITS_CHOICE}: (?P<options>(?:{_OPTION}, )+or {_OPTION})"),
    re.compile(
        rf"\beither (?P<options>{_OPTION} or {_OPTION}) (?:\({_ITS_CHOICE}\)|\({_ITS_CHOICE}, (?=(?P<open>\w)))"
    ),
    re.compile(rf"\b(?P<options>(?:\w+, )*\w+,? or \w+(?: for [0-9d+]+ \w+)?) \({_ITS_CHOICE}\)"),
)
_ON_ONE_FIGURE = re.compile(
    rf"(?: or gain an? \+[0-9] bonus)? (?:on|to) one of the following \({_ITS_CHOICE}\): [\w ,]*\battack rolls[\w ,]*"
)
_WORST_FIRST = (
    *("death", "petrified", "paralyzed", "unconscious", "asleep", "stunned", "cowering", "panicked", "dazed"),
    *("nauseated", "confused", "frightened", "blinded", "con", "staggered", "slowed", "exhausted", "entangled"),
)


def _rank(option: str) -> float:
    """Low for the worse. Plain damage comes before a mild condition."""
    harms = harms_in(option) | set(re.findall(r"\bcon(?=stitution)", option))
    return min((_WORST_FIRST.index(each) for each in harms if each in _WORST_FIRST), default=99 + (harms <= MILD))


def _worst(found: re.Match[str]) -> str:
    options = re.split(r",? or |, ", found["options"])
    lasts = re.search(r" for [0-9d+]+ \w+$", options[-1])
    worst = min(options, key=_rank)
    shared = lasts[0] if lasts and " for " not in worst and " " not in worst else ""
    return worst + shared + " (" * bool(found.groupdict().get("open"))


def with_a_choice(power: PrintedPower) -> ReadPower | None:
    prose = _ON_ONE_FIGURE.sub(" on attack rolls", power.prose)
    for listed in _LISTS:
        prose = listed.sub(lambda found: _worst(found) if harms_in(found["options"]) else found[0], prose)
    if prose == power.prose or (power.brackets and re.search(r"[0-9]d[0-9]", power.brackets)):
        return None
    ability = described(power.name, prose, (), [OTHERS], power.likely, power.owner)
    return ReadPower([ability]) if ability.trigger else None
