"""Abilities that the Bestiary's rules define for a subtype or for all monsters, where a block gives only the name."""

import re

from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.special.entry import PowerReader, PrintedPower, ReadPower

_RANGE = r"(?:[0-9]+[ -]?(?:ft|feet)\.?)?"
_FEARS = {"fear aura": "", "aura of fear": "", "fear cone": "cone", "fear ray": "ranged touch"}
_FEAR = re.compile(rf"{_RANGE}(?:(?:, )?dc (?P<dc>[0-9]{{1,2}})(?:, (?P<rounds>[0-9d+]{{1,6}}) rounds)?)?")
_ENTRAP = re.compile(
    r"(dc [0-9]{1,2}), ([0-9d+]+ (?:round|minute|hour)s?)(?:[,;] (?:hardness [0-9]+|hp [0-9]+|[0-9]+ hp))*"
)


def _fear(power: PrintedPower) -> ReadPower | None:
    """Each works as the spell does. A ray has one target."""
    found = power.name in _FEARS and not power.prose and _FEAR.fullmatch(power.brackets)
    if not found:
        return None
    does = f"panicked for {found['rounds'] or power.level} rounds, shaken for 1 round on a save"
    save = [f"Will DC {found['dc'] or power.dcs['cha']}", "fear effect", "mind-affecting", "only living"]
    ability = written(power.name, [_FEARS[power.name], does, *save])
    return ReadPower([ability], assumed=[f"its {power.name} works as the spell fear"])


def _menace(power: PrintedPower) -> ReadPower | None:
    """An archon's DC has a racial bonus of 2."""
    if power.name != "aura of menace" or power.prose or not re.fullmatch(_RANGE, power.brackets):
        return None
    dc = power.dcs["cha"] + 2
    return ReadPower([written(power.name, [f"DC {dc}"])], assumed=[f"aura of menace DC {dc}, from hit dice and Cha"])


def _lay_on_hands(power: PrintedPower) -> ReadPower | None:
    """An agathion's is a paladin's, with its hit dice for levels."""
    if power.name != "lay on hands" or power.prose or power.brackets or power.level < 2:
        return None
    figures = [f"{power.level // 2}d6", f"{max(1, power.dcs['cha'] - 10)}/day"]
    return ReadPower([written(power.name, figures)], assumed=["lay on hands as a paladin of its hit dice"])


def _entrap(power: PrintedPower) -> ReadPower | None:
    found = power.name == "entrap" and not power.prose and _ENTRAP.fullmatch(power.brackets)
    if not found:
        return None
    held = [f"helpless for {found[2]} if entangled until a save", f"entangled for {found[2]} until a save"]
    freed = f"its Strength check or broken bonds, for which the save stands in: {power.brackets}"
    return ReadPower([written(power.name, ["on a hit", *held, f"Fort {found[1].upper()}"], [freed])])


READERS: tuple[PowerReader, ...] = (_fear, _menace, _lay_on_hands, _entrap)
