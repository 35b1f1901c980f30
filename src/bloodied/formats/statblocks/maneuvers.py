"""CMB and CMD, with their brackets: "+7 (+11 grapple)", "20 (24 vs. bull rush or trip)", "17 (can't be tripped)"."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from bloodied.core.sheet import Sheet, modifier
from bloodied.formats.words import plain

_MANEUVERS = {
    **{"bull rush": "bull[ -]?rush", "grapple": "grappl", "overrun": "overr[ua]n", "dirty trick": "dirty trick"},
    **{name: name for name in ("trip", "disarm", "sunder", "drag", "reposition", "steal")},
}
_IMMUNITIES = {"trip": "trip", "grapple": "grappled"}
_NEVER = re.compile(r"can ?[n']?o?'?t be|immune to")
_NEXT = re.compile(r"(?:[,;] ?|(?<=[a-z]))(?=[+-]?[0-9]|can ?[n']|immune)")
_FILLER = re.compile(r"\b(?:vs|versus|against|to|with|or|and|attempts?|checks?)\b|[ .,/]")


class Exceptions(NamedTuple):
    special: list[str]
    immune: list[str]
    unread: list[str]


def maneuver_exceptions(cmb: str, cmd: str) -> Exceptions:
    found = Exceptions([], [], [])
    for label, printed in (("cmb", cmb), ("cmd", cmd)):
        if bracket := re.match(r"([+-]? ?[0-9]{1,3})?[^(]{0,3}\(([^()]{1,400})\)", plain(printed[:500])):
            for item in _NEXT.split(bracket[2]):
                if not _read(found, label, int((bracket[1] or "0").replace(" ", "")), item.strip()):
                    found.unread.append(f"{label} {item.strip()}")
    return found


def derived_cmd(fields: Mapping[str, Any]) -> int:
    """Touch AC has every bonus that CMD takes, but size counts the other way, and armour holds back no Dex."""
    dex, cap = modifier(fields.get("dex", 10)), fields["max_dex"]
    held_back = 0 if cap is None else max(0, dex - cap)
    hit_dice = len(fields["hit_dice"].sides) + len(fields["racial_hit_dice"].sides)
    training = hit_dice if "defensive combat training" in fields["feats"] else fields["bab"]
    size = Sheet("", size=fields["size"]).size_modifier
    return int(fields["touch_ac"] + held_back + training + modifier(fields.get("str", 10)) - 2 * size)


def with_exceptions(label: str, usual: str, figures: Mapping[str, str]) -> str:
    """A CMB or CMD as a stat block prints it, from a builder's figure for each maneuver."""
    others = [
        f"can't be {name}" if figure.lower() == "immune" else f"{figure} {'vs. ' if label == 'cmd' else ''}{name}"
        for name, figure in figures.items()
        if figure not in ("", usual)
    ]
    return f"{usual} ({', '.join(others)})" if usual and others else usual


def _read(found: Exceptions, label: str, usual: int, item: str) -> bool:
    opening = _NEVER.match(item) or re.match(r"[+-]?[0-9]{1,3}", item)
    rest = item[opening.end() :] if opening else ""
    names = [name for name, stem in _MANEUVERS.items() if re.search(stem, rest)]
    proviso = _FILLER.sub("", re.sub(rf"(?:{'|'.join(_MANEUVERS.values())})[a-z]*", "", rest))
    if not opening or not names or proviso:
        return False
    if opening.re is _NEVER:
        found.immune.extend(_IMMUNITIES[name] for name in names if name in _IMMUNITIES)
        return all(name in _IMMUNITIES for name in names)
    figure = int(opening[0])
    if label == "cmb":
        found.special.extend(f"cmb {figure:+} {name}" for name in names)
    else:
        total = usual + figure if opening[0].startswith("+") and figure < usual else figure  # "20 (+2 vs. disarm)"
        found.special.extend(f"cmd {total} vs {name}" for name in names)
    return True
