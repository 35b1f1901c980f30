"""What a creature gains on a charge, in any wording. It is one blow in a fight, in place of a full attack."""

import re
from typing import NamedTuple

from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.gaps import Gap, weighed
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.judging.asides import SLIGHT
from bloodied.formats.abilities.judging.bearing import bearing
from bloodied.formats.abilities.weights import ROUNDS, a_round, hits, points

CHARGING = 2  # on the attack roll

_CHARGES = re.compile(
    r"\b(?:(?:on|during|of|makes|with) an? (?:[\w-]+ ){0,2}charge\b|when(?:ever)? (?:[\w'-]+ ){1,4}charges\b"
    r"|(?:while|when|a) charging\b|if it charges\b)"
)
_GOES_ON = re.compile(r"^(?:if (?:th(?:e|is) attack|it) (?:hits|is successful|succeeds)|this attack|it also gains)\b")
# With any of these it is more than one plain blow at one foe, or may come on every turn.
_MORE = re.compile(
    r"\b(?:dc|sav\w+|each|every|all|any(?! point)|rounds?|minutes?|trampl\w+|gra[bp]\w*|swallow\w*|impal\w+|pin\w*"
    r"|drain\w*|poison\w*|rak(?:e|es|ing)|rend|spell\w*|ability|special|critical hit|automatic\w*|path|line|radius"
    r"|burst|cone|creatures|foes|targets|opponents|including|or (?:when|while|if|against)|invisib\w+|conceal\w+"
    r"|equal to(?![\w' ]*(?:bite|gore|slam) damage)|(?:swift|immediate|move) action|additional attack"
    r"|(?:once|times) per|breath\w*|ranged|heal\w*|hit points|maxim\w+|quadrupl\w+|(?:three|four|[3-9]) times)\b"
)
_DICE = re.compile(r"\b[1-9][0-9]?d[1-9][0-9]?(?:\+[0-9]{1,3})?")
_POINTS = re.compile(r"\+([0-9]{1,2}) (?:\w+ )?bonus (?:on|to) (?:\w+ ){0,4}damage|\b([0-9]{1,2}) (?:\w+ )?points? of")
_TIMES = {r"\btriple": 3, r"\b(?:double|twice)\b(?! its (?:base )?speed| its strength)|\bboth an? |\btwo (?!times)": 2}
_STRENGTH = re.compile(r"\b(?:twice|times|double) its strength")
_SHOVES = re.compile(r"\b(?:trip|bull rush|prone|overrun|push|knock)")
_SURE = re.compile(r"\btouch ac|\btouch attack|\bflat-footed|\+[0-9]+ (?:\w+ )?bonus (?:on|to) (?:\w+ ){0,2}attack")
_POUNCES = re.compile(r"\bfull[ -]attack")
_NOT_PLAIN = re.compile(r"\b(?:both|two|twice with|attack twice|acid|cold|fire|electricity|sonic|nonlethal|penalty)\b")


class Charge(NamedTuple):
    attack: Attack
    dealt: Dice  # at the most
    told: str  # the sentences about it
    others: str

    @property
    def is_plain(self) -> bool:
        """Whether its damage is all that there is to it."""
        more = (each.search(self.told) for each in (_SHOVES, _SURE, _POUNCES, _NOT_PLAIN))
        return not (self.others or any(more) or self.attack.riders or self.attack.touch)


def charge_in(words: str, sheet: Sheet) -> Charge | None:
    """None if they tell of no charge, or of one that does more than harm and shove one foe."""
    charge, others = list[str](), list[str]()
    for each in SENTENCE.split(words):
        (charge if _CHARGES.search(each) or (charge and _GOES_ON.match(each)) else others).append(each)
    told, melee = " ".join(charge), [each for each in sheet.attacks if each.kind == "melee" and each.bonuses]
    undiced = _DICE.sub("", told)
    if not melee or not words.endswith(".") or words.endswith("...") or _MORE.search(told):
        return None
    if harms_in(undiced) - {"prone", "penalty"} or not re.search(r"\b(?:damage|prone|touch ac|full)\b", told):
        return None
    attack = max([each for each in melee if stem(each.name) in told] or melee, key=points)
    rolls, times = _DICE.findall(told), max((n for said, n in _TIMES.items() if re.search(said, told)), default=1)
    is_whole = "+" in "".join(rolls) and not re.search("addition|extra", told)  # it is printed with its bonus
    dealt = Dice() if is_whole else attack.damage.times(times)
    for roll in rolls:
        dealt = dealt.plus(parse_dice(roll))
    more = sum(int("".join(each)) for each in _POINTS.findall(undiced))
    more += max(0, modifier(sheet.strength)) * bool(_STRENGTH.search(told))
    return Charge(attack, dealt.plus(more), told, " ".join(others))


def weighed_charge(name: str, words: str, sheet: Sheet) -> Gap | None:
    if not (charge := charge_in(words, sheet)):
        return None
    rest = bearing(name, charge.others, sheet) if charge.others else Gap(name, False)
    if rest.decisive and not rest.share:
        return None
    lands = 0.95 if _SURE.search(charge.told) else hits(charge.attack.bonuses[0] + CHARGING, sheet)
    dealt = lands * points(charge.attack._replace(damage=charge.dealt))
    gain = max(0, dealt / a_round(sheet) - (not _POUNCES.search(charge.told)))
    return weighed(name, gain / ROUNDS + SLIGHT * (1 + bool(_SHOVES.search(charge.told))) + rest.share)
