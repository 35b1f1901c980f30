"""The brackets after a CMB or CMD: "+7 (+11 grapple)", "20 (24 vs. bull rush or trip)", "17 (can't be tripped)"."""

import re
from typing import NamedTuple

from bloodied.formats.words import plain

_MANEUVERS = {
    **{"bull rush": "bull[ -]?rush", "grapple": "grappl", "overrun": "overr[ua]n", "dirty trick": "dirty trick"},
    **{name: name for name in ("trip", "disarm", "sunder", "drag", "reposition", "steal")},
}
_IMMUNITIES = {"trip": "trip", "grapple": "grappled"}
_NEVER = re.compile(r"can ?[n']?o?'?t be|immune to")
_NEXT = re.compile(r"[,;] ?(?=[+-]?[0-9]|can ?[n']|immune)")
_FILLER = re.compile(r"\b(?:vs|versus|against|to|with|or|and|attempts?|checks?)\b|[ .,/]")


class Exceptions(NamedTuple):
    special: list[str]
    immune: list[str]
    unread: list[str]


def maneuver_exceptions(cmb: str, cmd: str) -> Exceptions:
    found = Exceptions([], [], [])
    for label, printed in (("cmb", cmb), ("cmd", cmd)):
        if bracket := re.match(r"([+-]? ?[0-9]{1,3})?[^(]{0,3}\(([^()]{1,200})\)", plain(printed[:300])):
            for item in _NEXT.split(bracket[2]):
                if not _read(found, label, int((bracket[1] or "0").replace(" ", "")), item.strip()):
                    found.unread.append(f"{label} {item.strip()}")
    return found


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
