"""Abilities that the Bestiary's rules define for a subtype or for all monsters, where a block gives only the name."""

import re

from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.entry import PowerReader, PrintedPower, ReadPower

TRUE_FORM = "change of shape and back"

_RANGE = r"(?:[0-9]+[ -]?(?:ft|feet)\.?)?"
_FEARS = {"fear aura": "", "aura of fear": "", "fear cone": "cone", "fear ray": "ranged touch"}
_FEAR = re.compile(rf"{_RANGE}(?:(?:, )?dc (?P<dc>[0-9]{{1,2}})(?:, (?P<rounds>[0-9d+]{{1,6}}) rounds)?)?")
_HEAT = re.compile(r"([1-9]d(?:[468]|1[02]))(?: fire)?(?: damage)?")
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


def _heat(power: PrintedPower) -> ReadPower | None:
    """For a block whose attacks leave it out."""
    found = power.name == "heat" and not power.prose and _HEAT.fullmatch(power.brackets)
    if not found or any(each.extras or each.energy for each in power.owner.attacks):
        return None
    return ReadPower([written(power.name, ["on a hit", f"{found[1]} fire"])])


def _true_form(power: PrintedPower) -> ReadPower | None:
    """A protean that changes shape and back again is healed as by the spell, with its hit dice for levels."""
    if power.name != TRUE_FORM:
        return None
    phrases = ["self", f"heals {min(150, 10 * power.level)}", "1/day", by_hand(["the conditions that heal ends"])]
    return ReadPower([written(power.name, phrases)])


READERS: tuple[PowerReader, ...] = (_fear, _menace, _lay_on_hands, _entrap, _heat, _true_form)
