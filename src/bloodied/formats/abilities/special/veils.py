"""A creature that is hard to see for as long as it likes, or in some light."""

import re

from bloodied.formats.abilities.families import veil_of
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.boons import without_boons
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower
from bloodied.formats.abilities.special.states import is_colour, sentences_of

_FADES = re.compile(
    r"\b(?:becom(?:es?|ing)|turn(?:s|ing)?|rendering (?:it|itself)) invisible(?:,? as (?:per )?the "
    r"(?:invisibility )?spell)?"
    r"|,? as (?:per )?(?:the )?(?:spell )?invisibility(?: spell)?"
)
_QUICKLY = re.compile(r"\bas an? (free|swift|move) action(?: at will)?|\bha(?:s|ve) the ability\b")
_LIGHT = r"(?:bright|normal|dim)(?: light(?:ing)?| illumination)?|darkness|(?:full )?daylight|(?:direct )?sunlight"
_IN_LIGHT = re.compile(
    rf"^(?:(?:while|when) )?in (?:(?:any )?(?:conditions?|areas?) of "
    rf"|an area of )?(?P<but>(?:any )?(?:illumination|light) "
    rf"other than )?(?P<light>(?:{_LIGHT})(?: or (?:{_LIGHT}))?), (?P<rest>.*)"
)
_EVEN_IF = re.compile(r"\beven if [\w ]+ see\w* [\w ]+| but still takes penalties due to [\w ]+")


def fading(power: PrintedPower) -> ReadPower | None:
    """One whose invisibility ends as it attacks, and that has time to fade again on the same turn."""
    whole = ". ".join(sentences_of(power))
    action = next(filter(None, (each[1] for each in _QUICKLY.finditer(whole))), "")
    swings = sum(len(each.bonuses) * each.number for each in power.owner.attacks if each.kind == "melee")
    if not (action and _FADES.search(whole)) or (action == "move" and swings > 1):
        return None
    if not is_colour(_QUICKLY.sub("~", _FADES.sub("~", whole))):
        return None
    guess = f"an attack shows it, and {GUESSED} it fades again each turn with nobody ready to strike it first"
    return ReadPower([written(power.name, ["running", "invisible", by_hand([guess])])])


def by_light(power: PrintedPower) -> ReadPower | None:
    """Every rule in it is for some light. The one for normal light is played, or else one for dim light."""
    cases = [(each, _IN_LIGHT.match(each)) for each in sentences_of(power)]
    lights = [(found["light"], bool(found["but"]), found["rest"]) for _, found in cases if found]
    if not lights or veil_of(power.name, power.prose) or not all(found or is_colour(each) for each, found in cases):
        return None
    if not all(re.search("conceal|miss chance|invisib", rest) for *_, rest in lights):
        return None
    for light in ("normal", "dim"):
        for rest in (rest for told, but, rest in lights if (light in told) != but):
            rest, boons = without_boons(_EVEN_IF.sub("", rest.replace("shadows", "~")), power.level)
            if len(boons) != 1 or not boons[0].startswith("miss=") or re.search(r"\bno ~", rest) or not is_colour(rest):
                return None
            if light == "dim" and boons != ["miss=20"]:  # the light would decide the fight
                return None
            guess = f"it goes by the light, and {GUESSED} the fight is in {light} light"
            return ReadPower([written(power.name, ["running", *boons, by_hand([guess])])])
    return None
