"""What a creature gains by draining its foes, which may be told with the draining or apart from it."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import SCORES, Ability
from bloodied.formats.abilities.descriptions.clauses import ITS, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.descriptions.sentences import Owner
from bloodied.formats.abilities.outcomes import AMOUNT
from bloodied.formats.abilities.own_body import SAPS
from bloodied.formats.abilities.reading import read_rider, reworded
from bloodied.formats.abilities.special.boons import in_order, without_boons
from bloodied.formats.abilities.special.cues import WHO, is_colour

_SCORE = "|".join(SCORES.values())
_LOSS = rf"(?:(?:{_SCORE})(?: (?:damage|drain)(?: or drain)?)?|ability (?:damage|drain)|damage|drain|negative levels?)"
_SO = r"(?: (?:in this (?:way|manner|fashion)|this way|with this (?:ability|attack)|to a (?:living )?\w+|from a \w+))*"
_EACH_POINT = re.compile(
    rf"\b(?:for (?:each|every)|per) (?:point of {_LOSS}|negative level|level)(?: (?:that )?{WHO} \w+s| \w+ed"
    rf"| dealt){_SO}"
    rf"|\b(?:for (?:each|every)|per) (?:point of {_LOSS}|negative level)"
)
_EACH_TIME = re.compile(
    rf"\b(?:when(?:ever)?|(?:each|every) (?:time|round)|if|any ?time) {WHO} (?:successfully )?(?:(?:deals"
    rf"|causes|inflicts"
    rf"|drains) (?:{_LOSS}|blood|a level)|damages a \w+ in this \w+|does so|uses this ability){_SO}"
    r"|\b(?:on|with|for) each successful (?:\w+ )?attack"
)
_OR_TEMP = re.compile(rf" or gains {AMOUNT} temporary hit points(?: for 1 hour)?(?: \(up to [^)]*\))?")
_EXCESS = re.compile(
    r"^(?=OWNER|it |she |he |any |excess|hit points|healing)[\w' ]*\b(?:excess|above|beyond"
    r"|over)\b[\w' ]* temporary hit points"
    r"(?:,? (?:to a maximum|up to|that \w+|for 1 hour|which \w+|and \w+ after)[\w' ,]*)?$"
)
_FADE = re.compile(r"^(?:these|the) temporary hit points (?:last|fade|vanish|disappear|dissipate)[\w ]*$")
_LASTS = re.compile(
    rf"\b(?:that last )?for (?:up to )?({AMOUNT} (?:round|minute|hour)s?)|until the end of {ITS} next turn"
)


def with_feeding(abilities: Sequence[Ability], owner: Owner, level: int) -> list[Ability]:
    """The sentences on feeding are taken out of what isn't modelled, and are played with the harm that they follow."""
    found = dict(enumerate(abilities))
    for place, ability in enumerate(abilities):
        if not ability.left_out or ability.course or not (told := _feeding(ability, owner, level)):
            continue
        phrases, kept, words = told
        if ability.trigger:
            fed = reworded(ability, phrases, kept)
            found[place] = fed if fed.gains else ability
        elif not kept and (drains := _drains(found, owner, words)):
            feeds = {
                key: reworded(each, phrases, [each.left_out] * bool(each.left_out)) for key, each in drains.items()
            }
            if all(each.gains for each in feeds.values()):
                found |= feeds
                del found[place]
    return list(found.values())


def _feeding(ability: Ability, owner: Owner, level: int) -> tuple[list[str], list[str], str] | None:
    """Its phrases, the sentences that are about something else, and the words that say what it feeds on."""
    boons, kept, on, overflows, per_point, lasts = list[str](), list[str](), "", False, False, ""
    for printed in SENTENCE.split(ability.left_out):
        sentence = named(printed.lower(), owner.name).rstrip(".")
        rest = _OR_TEMP.sub("", _EACH_TIME.sub("~", _EACH_POINT.sub("~", sentence)))
        spans = [f"for {each[1] or '2 rounds'}" for each in _LASTS.finditer(rest)]
        left, gains = without_boons(_LASTS.sub("~", rest), level)
        when = _EACH_POINT.search(sentence) or _EACH_TIME.search(sentence)
        if gains and (when or (boons and " also " in sentence)) and is_colour(left) and not (boons and when):
            boons, on, lasts = [*boons, *gains], on or sentence, lasts or "".join(spans[:1])
            per_point |= bool(_EACH_POINT.search(sentence))
            overflows |= bool(_OR_TEMP.search(sentence))
        elif boons and (_EXCESS.match(sentence) or _FADE.match(sentence)):
            overflows |= bool(_EXCESS.match(sentence))
        elif not is_idle(sentence) and (ability.trigger or not is_colour(sentence)):
            kept.append(printed)
    if not boons or (not lasts and not all(each.startswith("heals") or "temporary" in each for each in boons)):
        return None
    does = ", ".join(in_order(ability.name, boons, lasts or "for 1 hour"))
    return [f"its user gains {does}", "for each point" * per_point, "the excess as temporary hp" * overflows], kept, on


def _drains(abilities: dict[int, Ability], owner: Owner, words: str) -> dict[int, Ability]:
    """Those that take what these words name. One that an attack spells out gets a place of its own."""
    scores = {short for short, score in SCORES.items() if score in words} | ({"con"} if "blood" in words else set())
    names = {each.name for each in abilities.values()}
    spelt = (read_rider(rider) for each in owner.attacks for rider in each.riders if rider not in names)
    every = abilities | dict(enumerate(dict.fromkeys(filter(None, spelt)), 1000))

    def takes(ability: Ability) -> bool:
        harms = (each for each in ability.outcomes if each.kind in SAPS)
        return any(each.to in scores or (not each.to and "level" in words) for each in harms)

    return {
        key: each for key, each in every.items() if takes(each) and not (each.course or each.is_spell or each.gains)
    }
