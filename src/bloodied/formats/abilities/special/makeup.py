"""A body that is made of many, is sheathed in force, or fights on below 0."""

import re

from bloodied.core.sheet import SIZES
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.cues import is_colour, sentences_of
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

_UNTARGETED = re.compile(r"\bimmune to any (?:physical )?spell or effect that targets a specific number of creatures")
_BY_AN_AREA = re.compile(r"\btakes half again as much damage\b.*\barea")
_AS_A_SWARM = re.compile(r"\bmind-affecting\b|\bhive mind\b|\bwinds?\b|\bno discernible anatomy|\bvermin type")
_FIGHTS_ON = re.compile(
    r"\b(?:remains conscious and )?(?:can )?(?:continues?|keeps?) (?:to fight|fighting) (?:even )?(?:if|when"
    r"|while|after) "
    r"[\w' ]*(?:below 0|0 or (?:fewer|less)|0 hit points)(?: hit points)?"
)
_AS_FEROCITY = re.compile(r"\bis (?:still )?staggered and loses 1 hit point (?:each|per) round$|\bstill dies when\b")


def swarmlike(power: PrintedPower) -> ReadPower | None:
    """The swarm rules are its own, at a size where weapons deal their whole damage."""
    sentences, known = sentences_of(power), (_UNTARGETED, _BY_AN_AREA, _AS_A_SWARM)
    if SIZES.index(power.size) <= SIZES.index("tiny") or not (
        _UNTARGETED.search(power.prose) and _BY_AN_AREA.search(power.prose)
    ):
        return None
    if not re.search("critical hits", power.prose) or not all(
        any(it.search(each) for it in known) for each in sentences
    ):
        return None
    return ReadPower(
        special=["swarm"], assumed=[f"its {power.name} makes it a swarm, which also can't be tripped or held"]
    )


def force_field(power: PrintedPower) -> ReadPower | None:
    """One that is listed after its hit points, and so is not among them."""
    if not power.name.endswith("force field") or not (found := re.match("([1-9][0-9]{0,2}) hp", power.brackets)):
        return None
    details = ["while any of these are left, they have its fast healing and it takes no criticals"]
    return ReadPower([written("force field", ["running", f"{found[1]} temporary hp", by_hand(details)])])


def fighting_on(power: PrintedPower) -> ReadPower | None:
    """Ferocity by another name."""
    rests = (_FIGHTS_ON.sub("~", each) for each in sentences_of(power) if not _AS_FEROCITY.search(each))
    if power.name == "ferocity" or not _FIGHTS_ON.search(power.prose) or not all(map(is_colour, rests)):
        return None
    return ReadPower(special=["ferocity"], assumed=[f"its {power.name} is ferocity"])
