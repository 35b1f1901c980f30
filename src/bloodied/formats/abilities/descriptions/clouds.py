"""A cloud, a storm or a pool that stays where it is put. The lab guesses that it catches its foes once.

They then walk out, so the words of its description that tell only of its staying can be set aside.
"""

import re
from typing import NamedTuple

from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.words import regex

WIDEST = 40  # feet of radius

_THING = (
    r"(?:cloud|fog|mist|smoke|steam|gas|fumes|vapors?|miasma|haze|spores|pollen|dust|(?:sand|dust|snow)?storm|pool"
    r"|puddle|slick)"
)
_IT = rf"(?:(?:the|this|that|its|an?|these) )?(?:[\w'-]+ ){{0,3}}?(?:{_THING}|area|effect|it|breath|spray|cone)"
_WHILE = (
    r"(?:only |up to |about )?(?:[0-9][0-9d+]*|one|a single|an?|two|three|ten) (?:additional |full )?"
    r"(?:round|minute|hour)s?(?: only| per hit di\w+[\w ]*(?:\([^)]*\))?)?"
)
_STAYS = (
    rf"(?:then |also )?(?:persists?|lasts?|lingers?|remains?|hangs?|stays?)(?: in (?:place|the \w+))? (?:for |until )?"
    rf"(?:{_WHILE}|the (?:start|beginning|end) of [\w' -]{{1,30}} turn)"
    r"(?: once created)?"
    r"(?:,? (?:before|and then|after which it) (?:\w+ing|\w+s)(?: harmlessly| away)?)?"
)
_WIND = r"[^.]*\bwinds?\b[^.]*\b(?:dispers|dissipat|blow)\w*[^.]*|[^.]*\b(?:dispers|blown)\w*[^.]*\bwinds?\b[^.]*"
_MAKES = re.compile(rf"\b(?:{_THING})\b")
# It isn't one that can be walked out of, or it isn't met on dry land
_OTHERWISE = re.compile(
    r"\b(?:moves?|moving|travel\w*) with\b|\bsurround|\baura\b|\bfills its space|\bunderwater|\bin (?:the )?water"
    r"|\bengulf|\bconcentrat|\bfloat around|\bconstantly"
)
_SIGHT = re.compile(
    r"\b(?:obscur\w+|concealment|(?:hamper|impede|block)s? (?:all )?(?:vision|sight)|fog cloud|visibility"
    r"|functions as an? (?:sand|dust)storm)"
)
_FADES = rf"(?:dissipates|disperses|fades|evaporates) (?:in|after) {_WHILE}"
_SAVES_AGAIN = (
    r"\b(?:remains|stays) (?:with)?in [^.]*\bcontinue to (?:attempt |make )?(?:a )?sav"
    r"|\b(?:a new|another) sav\w+ must [^.]*\b(?:each|every) round [^.]*\b(?:remains|stays) (?:with)?in"
)
_ONLY_STAYING = re.compile(
    rf"{_IT} (?:{_STAYS}|{_FADES})(?:(?:,? but|,? though|;|-| -)(?:{_WIND}))?"
    rf"|{_WIND}|this duration [^.]*\bwinds?\b[^.]*|[^.]*(?:{_SAVES_AGAIN})[^.]*"
)
_LASTS = re.compile(rf"\b(?:{_THING}|it|which|that|and) (?:{_STAYS}|{_FADES})|{_SAVES_AGAIN}|\bwinds?\b[^.]*\bdispers")
_THERE = re.compile(
    rf"\b(?:with)?in (?:the|this) (?:[\w-]+ )?(?:{_THING}|area)\b"
    rf"|^(?:the|this) (?:\w+ )?{_THING}\b|, the {_THING}\b|\bcloud of\b"
)
_LATER = re.compile(
    r"^(?:one|1) round (?:after|later)|\b(?:on |in )?the (?:second|next|following) round\b"
    r"|\b(?:each|every|on) (?:subsequent|following|later) rounds?\b"
    r"|\b(?:ends?|ending) (?:its|their) turns? (?:with)?in\b"
)
_MORE = re.compile(
    r"\b(?:dc|sav\w+|damage|bonus|penalty|attack|darkness|solid"
    r"|spell(?! ?,)|see through|can see|unaffected|immune)\b"
)
_WORDINGS = {
    rf",? (?:that|which|and|but it) {_STAYS}": "",
    r" (?:or|and)(?: that| who| any(?:one| creature) that)? "
    r"(?:enters?|entering|(?:moves?|pass(?:es)?) (?:through|into))"
    rf"(?: (?:it|the (?:\w+ )?(?:{_THING}|area)))?(?: before it \w+)?(?= must| takes?| is| are)": "",
    r"\b(?:(?:that|who) )?(?:(?:enters?|entering) or )?(?:(?:begin|start)(?:s|n?ing)?) (?:its|their) turns? "
    r"(?:with)?in\b(?= the| this)": "in",
    r"(?:-|;|,) ?(?:this save need be made|a creature needs? (?:to )?save) only once[^.]*": "",
    r" \((?:as well as|and|including) any[\w ]* (?:pass\w*|mov\w+) through[^)]*\)": "",
    r" when (?:it|the \w+) is (?:released|exhaled|created)": "",
    r"this functions as an? [\w ]+ (?:cloud|fog), dealing": "it deals",
    r"(?<=damage) (?:per|each) round(?= (?:that )?(?:\w+ )?(?:remains?|stays?|while) (?:with)?in the)[^.,(]*": " ",
}


class Lasting(NamedTuple):
    first: str  # the description, as far as it tells of those who are caught at once
    is_wide: bool  # too much so to be left before it harms again
    then: str  # what the cloud does to them besides, where that has a save of its own


def lasting(prose: str) -> Lasting | None:
    """None unless it tells of such a thing."""
    if not _MAKES.search(prose) or _OTHERWISE.search(prose) or not _LASTS.search(prose):
        return None
    first, *later = SENTENCE.split(prose)
    kept, delayed = [first], False
    for each in later:
        delayed = bool((delayed or _LATER.search(each)) and _THERE.search(each))
        only_sight = _SIGHT.search(each) and not harms_in(_SIGHT.sub("", each)) and not re.search(r"\bdc\b", each)
        if not (
            delayed
            or only_sight
            or (_ONLY_STAYING.fullmatch(each.rstrip(".")) and not harms_in(re.sub(_WHILE, "", each)) - {"recovery"})
        ):
            kept.append(each)
    words = " ".join(kept)
    for wording, plainer in _WORDINGS.items():
        words = regex(wording).sub(plainer, words)
    feet = max(map(int, re.findall(r"\b([0-9]{1,3})[- ]f(?:oo|ee)?t\.?[- ]radius", prose)), default=0)
    is_wide = feet > WIDEST and not re.search(r"(?:persists|lasts|lingers|remains) for (?:1|one) round", prose)
    sentences = SENTENCE.split(words)
    saves = [place for place, each in enumerate(sentences) if re.search(r"\bdc [0-9]", each)]
    if len(saves) != 2 or not re.search(rf"\b(?:{_THING}|area)\b", then := sentences[saves[1]]):
        return Lasting(words, is_wide, "")
    return Lasting(
        words.replace(f" {then}", ""), is_wide, re.sub(r"^(?:furthermore|in addition|additionally), ", "", then)
    )


def only_obscures(prose: str) -> bool:
    """Whether it takes an action, and leaves something that does nothing but hide what is in it."""
    cloud = lasting(prose)
    if not (cloud and _SIGHT.search(prose) and re.search(r"\b(?:standard|full-round) action", cloud.first)):
        return False
    return not (harms_in(re.sub(_WHILE, "", prose)) - {"recovery"} or _MORE.search(prose))
