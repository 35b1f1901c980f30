"""Swallowing and engulfing, where a description tells the rule over again or gives it under another name."""

import re

from bloodied.core.abilities import Ability
from bloodied.core.sheet import SIZES
from bloodied.formats.abilities.descriptions.clauses import VICTIM, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY, SCORE
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.holding.harming import as_shown
from bloodied.formats.abilities.usual import usual

_RETOLD = re.compile(
    r"\bengulf [\w ]*in its path|\bother attacks\b|\bround in which it engulfs|\bmove over\b|\battacks? of opportunity"
    r"|\bpushed (?:back|aside)|\bcan engulf (?:foes|creatures)(?:, as per the universal[\w ]*)?\.$"
    r"|\bdc to avoid\b[\w ]*-based\.$"
)
_GULPS = re.compile(
    r"\b(?:works|functions|acts|identical|similar(?:ly)?|treated) (?:like|as|to) (?:the )?swallow whole"
    r"|\b(?:swallows?|engulfs?) (?:the|its|that) (?:prey|opponent|foe|victim|target|creature)"
)
_HOW_IT_GULPS = re.compile(
    r"\b(?:begins|starts) its turn\b[^.]*\bgrappl|\b(?:grapples|grappled|grabs|pinned)\b[^.]*"
    r"\b(?:transfer|shove|stuff|absorb|swallow|engulf|mouth)|\bswallow whole\b|\b(?:form|kind) of pin"
    r"|^if (?:it succeeds|successful), [\w ]*(?:swallow|engulf)"
)
_A_LOSS = re.compile(
    rf"({AMOUNT}) (?:points? of )?(?:(negative levels?)|({SCORE} (?:damage|drain))|(?:({ENERGY})"
    r"|\w+(?: and \w+)?)? ?damage)"
)
_STAYS = re.compile(r"\b(?:each|every|per) round|\bengulfs the|\bswallow whole \(")
_EVERYDAY = DETAILS | {"pinned", "engulf", "engulfs", "engulfed"}
_WALL = re.compile(r"\bac ([0-9]{1,2})\b[^.]{0,20}?\b([0-9]{1,3}) (?:hp|hit points)")


def takes_inside(ability: Ability) -> bool:
    return ability.trigger == "swallow" or any(each.kind == "engulf" for each in ability.outcomes)


def retells_engulfing(sentence: str) -> bool:
    return bool(_RETOLD.search(sentence)) and not (
        harms_in(sentence) - _EVERYDAY or re.search(r"\bfree action|swift", sentence)
    )


def gulp_of(power: PrintedPower) -> Ability | None:
    """For a description of taking a held foe inside, which the rule for swallowing whole then plays."""
    sentences = SENTENCE.split(power.prose)
    told = {each: named(each, power.owner.name) for each in sentences}
    stated = re.search(rf"\b({'|'.join(SIZES[:-1])})(?: size)? or smaller|\bsize (small) or smaller", power.prose)
    roomy = SIZES.index(power.size) > SIZES.index("medium") or stated or re.search("own size|its size", power.prose)
    if not _GULPS.search(power.prose) or not roomy or not any(map(_HOW_IT_GULPS.search, told.values())):
        return None
    harming = next((each for each in sentences if _A_LOSS.search(each) and _STAYS.search(each)), "")
    figures = harming or power.brackets
    losses = [_loss(each) for each in _A_LOSS.finditer(figures)]
    if re.search(r"\bsav(?:e|ing)|\bdc\b", harming) or (not losses and re.search("[0-9]d[0-9]", power.brackets)):
        return None
    unplayed = harms_in(_A_LOSS.sub("", harming)) - _EVERYDAY or "catches" in harming
    left = [
        each
        for each, words in told.items()
        if not is_idle(words) and (unplayed if each == harming else not _only_gulps(words))
    ]
    smaller = re.search(rf"\b{VICTIM} at least two size categories smaller", power.prose)
    largest = stated[stated.lastindex or 0] if stated else SIZES[max(0, SIZES.index(power.size) - 2)] if smaller else ""
    wall = _WALL.search(f"{power.brackets} {power.prose}")
    phrases = ["swallows", *(losses or ["unharmed inside"]), largest and f"up to {largest}"]
    name = "swallow whole" if usual(power.name).words else power.name
    return written(name, [*phrases, f"AC {wall[1]}, {wall[2]} hp" if wall else ""], as_shown(left))


def _only_gulps(sentence: str) -> bool:
    more = harms_in(sentence) - _EVERYDAY or re.search(r"\bdc\b|\bheal|\bexcept (?!no hole)|\bfollowing\b", sentence)
    return bool(_HOW_IT_GULPS.search(sentence)) and not more


def _loss(found: re.Match[str]) -> str:
    return f"{found[1]} {'levels' if found[2] else found[3] or found[4] or ''}".strip()
