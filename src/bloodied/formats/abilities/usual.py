"""What the well-known abilities do when their brackets don't say, in the same words as the brackets."""

import re
from typing import NamedTuple

from bloodied.combat.effects.spells import ITEM
from bloodied.core.dice import Dice, dice
from bloodied.formats.abilities.outcomes import SCORE
from bloodied.formats.dialect import game_in_use


class Usual(NamedTuple):
    words: str = ""  # whatever the ability's own words override
    bare: str = ""  # what plain dice mean, where that isn't plain damage
    example: str = ""  # given for those that must be written so that they can be run
    saved: bool = False  # its usual effect allows a save, so it needs a DC
    recharge: Dice | None = None  # unless it has uses a day
    runs: bool = True  # false where the figures look like damage, but need a map or a held victim
    but: str = ""  # what the game's text for it has, and no rule runs


_POISON = "poison (Fort DC 17; frequency 1/round for 6 rounds; effect 1d4 Con; cure 2 saves)"
_DISEASE = "disease (Fort DC 13; onset 1d3 days; frequency 1/day; effect 1d3 Dex; cure 2 saves)"
_BREATH = "breath weapon (30-ft. cone, 6d10 fire, Reflex DC 19 half, every 1d4 rounds)"
_FEAR = "Will, fear effect, mind-affecting"
_SAVED = {
    "distraction": "on a hit, only living, nauseated for 1 round",
    "stun": "on a hit, stunned for 1 round",
    "numbing cold": "on a hit, staggered for 1 round",
    "petrification": "on a hit, petrified",
    "paralyzing touch": "on a hit, paralyzed",
    "frightful presence": f"aura, {_FEAR}, only fewer hit dice, once a day each, "
    "shaken for 5d6 rounds if 5 hit dice or more, panicked for 5d6 rounds if 4 hit dice or fewer",
    "stench": "aura, poison effect, only living, not stench, once a day each, sickened for 10 rounds",
    "aura of menace": "aura, Will, once a day each, attack=-2 ac=-2 save=-2 for 1 day",
    "petrifying gaze": "gaze, petrified",
    "charming gaze": "gaze, Will, mind-affecting, charmed",
    "dominate": "Will, mind-affecting, dominated",
    "sleep breath": "Will, 3 targets, every 1d4 rounds, asleep",
    "slow breath": "Fort, 3 targets, every 1d4 rounds, slowed",
    "paralyzing breath": "Fort, 3 targets, every 1d4 rounds, paralyzed",
}
_NOT_RUN = "death roll|powerful charge|pull|push|vortex|rock throwing|crush|tail sweep"
_FRENZY = Usual("free action, self, once hurt, 1/day, str=+2 con=+2 ac=-2 for 1 minute")
_USUAL = {
    "poison": Usual("on a hit, poison effect", example=_POISON),
    "disease": Usual("on a hit, disease effect", example=_DISEASE),
    "paralysis": Usual("on a hit, paralyzed", example="paralysis (1d4+1 rounds, DC 13)", saved=True),
    "energy drain": Usual("on a hit, 1 level", "{0} levels", "energy drain (1 level, DC 14)"),
    "bleed": Usual("on a hit", "bleed {0}", "bleed (1d4)"),
    "burn": Usual(
        "on a hit, Reflex",
        "{0} fire even on a save, {0} fire a round for 1d4 rounds",
        "burn (1d6, DC 14)",
        but="a full round buys a new save, and it burns those who strike it unarmed or with natural weapons",
    ),
    "rend": Usual("rends", "{0} weapon", "rend (2 claws, 1d6+7)"),
    "constrict": Usual("with a grab", "{0} weapon", "constrict (1d8+5)"),
    "rake": Usual("on one it holds", "{0} weapon", but="it must have begun its turn with the hold, or be pouncing"),
    "attach": Usual("on one it holds", "{0} weapon", but="it loses its Dex bonus, and only it need be grappled"),
    "breath weapon": Usual("Reflex, 3 targets", example=_BREATH, recharge=dice(1, 4)),
    "wounding": Usual("on a hit, only living, bleed 1"),
    "unnerving gaze": Usual(f"gaze, {_FEAR}"),
    "fear aura": Usual(f"aura, {_FEAR}"),
    "blood drain": Usual("with a grab, once a turn", but="it also drains as each later turn ends, while it holds on"),
    "swallow whole": Usual("swallows", but="the bite's damage as it swallows, and cutting a way out"),
    "trample": Usual(
        "Reflex, 2 targets, only smaller", "{0} weapon", but="a target may attack it in place of the save"
    ),
    "engulf": Usual("Reflex negates, 2 targets, engulfs", but="a target may attack it in place of the save"),
    "death throes": Usual("as it dies, 3 targets"),
    "death burst": Usual("as it dies, 3 targets"),
    "whirlwind": Usual("Reflex negates, 3 targets, only smaller", "{0} weapon", but="a second save, or be carried off"),
    "channel energy": Usual("Will half, 6 allies", "channels {0} positive"),
    "channel positive energy": Usual("Will half, 6 allies", "channels {0} positive"),
    "channel negative energy": Usual("Will half, 4 targets", "channels {0} negative"),
    "lay on hands": Usual("1 ally, melee touch", "channels {0} positive with no save"),
    "rage": Usual("free action, self, raging"),
    "blood rage": _FRENZY,
    "blood frenzy": _FRENZY,
    "staggered": Usual("running, staggered"),
    "natural invisibility": Usual("running, invisible"),
    **{name: Usual(words, saved=True) for name, words in _SAVED.items()},
    **dict.fromkeys(_NOT_RUN.split("|"), Usual(runs=False)),
}
NAMES = tuple(_USUAL)


def usual(name: str) -> Usual:
    if own := game_in_use().usual_words(name):
        return Usual(own[0], but=own[1])
    if name in _USUAL:
        return _USUAL[name]
    if ITEM.match(name) or name == "breath of life":  # a spell, whatever the rest of its name suggests
        return Usual()
    if re.match(r"[0-9]+(?:d[0-9]+)? ", name):  # "1d6 con drain (DC 17)" gives a save to what an attack spells out
        return Usual(f"on a hit, {name}")
    score, loss = re.search(rf"\b{SCORE}", name), re.search(r"\b(?:damage|drain)\b", name)
    if score and loss:  # "Constitution drain (1d6)" means points of the score
        return Usual("on a hit", f"{{0}} {score[0]} {loss[0]}")
    if re.fullmatch(r"level drain|drain levels?|negative levels?", name):
        return _USUAL["energy drain"]._replace(example="")
    if sight := re.search(r"\b(?:aura|gaze)\b", name):
        return Usual(sight[0])
    if re.search(r"\bbreath\b", name):
        return _USUAL["breath weapon"]._replace(example="")
    if re.search(r"\b(?:poison|venom)$", name) and not name.startswith(("neutralize", "delay", "detect")):
        return _USUAL["poison"]._replace(example="")
    return Usual()
