"""What a sheet holds that no rule runs, and how much of that may decide a fight."""

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.reading import left_out

_RUN = ("ferocity", "evasion", "improved evasion", "uncanny dodge", "natural cunning", "incorporeal", "swarm")


def not_modelled(sheet: Sheet) -> list[str]:
    """Each as a short phrase, to show on the creature's turn."""
    run = {"grab", "trip", *(ability.name for ability in sheet.abilities)}
    found = [ability.name for ability in sheet.abilities if left_out(ability)]
    found += [rider for attack in sheet.attacks for rider in attack.riders if rider not in run]
    if any(attack.poison for attack in sheet.attacks):
        found.append("what its poison does after the save")
    found += [name for name in sheet.special if name not in _RUN]
    return list(dict.fromkeys([*found, *sheet.unread]))


def decisive(sheet: Sheet) -> list[str]:
    """Those of `not_modelled` that may decide a fight. Whatever isn't known to be harmless is one."""
    return not_modelled(sheet)
