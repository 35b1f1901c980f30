"""What the well-known abilities do when their brackets don't say, in the same words as the brackets."""

import re
from typing import NamedTuple


class Usual(NamedTuple):
    words: str = ""  # whatever the ability's own words override
    bare: str = ""  # what plain dice mean, where that isn't plain damage
    example: str = ""  # given for those that must be written so that they can be run


_POISON = "poison (Fort DC 17; frequency 1/round for 6 rounds; effect 1d4 Con; cure 2 saves)"
_DISEASE = "disease (Fort DC 13; onset 1d3 days; frequency 1/day; effect 1d3 Dex; cure 2 saves)"
_BREATH = "breath weapon (30-ft. cone, 6d10 fire, Reflex DC 19 half, every 1d4 rounds)"
_FEAR = "Will, fear effect, mind-affecting"
_USUAL = {
    "poison": Usual("on a hit, poison effect", example=_POISON),
    "disease": Usual("on a hit, disease effect", example=_DISEASE),
    "paralysis": Usual("on a hit, paralyzed", example="paralysis (1d4+1 rounds, DC 13)"),
    "energy drain": Usual("on a hit, 1 level", "{0} levels", "energy drain (1 level, DC 14)"),
    "bleed": Usual("on a hit", "bleed {0}", "bleed (1d4)"),
    "burn": Usual("on a hit, Reflex", "{0} fire even on a save, {0} fire a round for 1d4 rounds", "burn (1d6, DC 14)"),
    "rend": Usual("rends", "{0} weapon", "rend (2 claws, 1d6+7)"),
    "constrict": Usual("with a grab", "{0} weapon", "constrict (1d8+5)"),
    "breath weapon": Usual("Reflex, 3 targets", example=_BREATH),
    "blood drain": Usual("with a grab"),
    "distraction": Usual("on a hit, nauseated for 1 round"),
    "stun": Usual("on a hit, stunned for 1 round"),
    "petrification": Usual("on a hit, petrified"),
    "trample": Usual("Reflex, 2 targets", "{0} weapon"),
    "crush": Usual("Reflex negates, 2 targets", "{0} weapon"),
    "tail sweep": Usual("Reflex, 3 targets", "{0} weapon"),
    "frightful presence": Usual(f"aura, {_FEAR}, shaken for 5d6 rounds"),
    "fear aura": Usual(f"aura, {_FEAR}"),
    "stench": Usual("aura, poison effect, sickened for 10 rounds"),
    "petrifying gaze": Usual("gaze, petrified"),
    "channel energy": Usual("Will half, 6 allies", "channels {0} positive"),
    "channel positive energy": Usual("Will half, 6 allies", "channels {0} positive"),
    "channel negative energy": Usual("Will half, 4 targets", "channels {0} negative"),
    "lay on hands": Usual("1 ally", "heals {0}"),
    "rage": Usual("self, raging"),
}


def usual(name: str) -> Usual:
    if name in _USUAL:
        return _USUAL[name]
    if re.search(r"\b(?:aura|gaze)\b", name):
        return Usual("aura")
    if re.search(r"\bbreath\b", name):
        return _USUAL["breath weapon"]._replace(example="")
    if re.search(r"\b(?:poison|venom)$", name):
        return _USUAL["poison"]._replace(example="")
    return Usual()
