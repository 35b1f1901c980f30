"""The items of a block's lines that have no description, and are bounded by what their few words say."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.gaps import Gap, passed, weighed
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.judging.asides import FIGURES, SLIGHT, SLOW
from bloodied.formats.abilities.weights import TURN, a_round, best_routine, blows, damage, hits, routines

_A_SWARMS = re.compile(r"(?:takes )?half damage from (?:(?:slashing|piercing|and) )*weapons|immune to weapon damage")
_SHOVES = ("disarm", "knockdown", "knockback", "bull rush")


def bare_rider(name: str, sheet: Sheet) -> Gap | None:
    """For what an attack's brackets name. A net holds one foe for a while, and then has to be folded."""
    carriers = [each for each in sheet.attacks if name in each.riders]
    if all(each.name.endswith("net") for each in carriers) and re.fullmatch("special|entangled?|see text", name):
        return weighed(name, SLIGHT)
    if name == "energy":  # its dice are dealt, as of no kind
        return weighed(name, SLIGHT)
    if name == "lycanthropy":
        return passed(name, SLOW)
    if re.fullmatch(r"(?:only (?:for|on) )?attacks? of opportunity(?: only)?", name):
        return weighed(name, damage(carriers, sheet) / a_round(sheet) * all(map(best_routine(sheet).count, carriers)))
    harms = harms_in(f"{name} {name}s")
    if name in _SHOVES or (harms and harms <= MILD and re.fullmatch(r"\w+(?: for)?(?: [0-9d+]+ rounds?)?", name)):
        landing = (sum(hits(bonus, sheet) for it, bonus in blows(each) if it in carriers) for each in routines(sheet))
        return weighed(name, max(1, *landing) * TURN * (0.5 if name in _SHOVES else 0.3))
    return None


def bare_quality(name: str, sheet: Sheet) -> Gap | None:
    """For an item of its other lines."""
    if name in ("blind", "sightless", "eyeless") and re.search(r"blindsight|tremorsense", sheet.source, re.I):
        return weighed(name, SLIGHT)  # it is safe from what must be seen
    if _A_SWARMS.fullmatch(name) and sheet.has("swarm"):
        return passed(name, FIGURES)
    return None
