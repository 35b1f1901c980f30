"""Unplayed descriptions that wait on a hold or on a hatching."""

import re

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import VICTIM, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.gaps import GUESSED, Gap, passed
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.judging.hold_trifles import can_grab
from bloodied.formats.abilities.weights import might

NO_HOLD = "it needs a hold, and none of its attacks grabs"
HATCHES = "what it implants takes longer than a fight"

_LEAVES_IT = re.compile(rf"^(?:if|when(?:ever)?) an? {VICTIM} (?:leaves|moves out of|exits) OWNER(?:'s)?\b")
_NEEDS_A_HOLD = re.compile(
    rf"\b(?:grappled|pinned)(?:,? (?:or )?(?:helpless|willing|pinned))* (?:\w+ )?(?:{VICTIM}|humanoid|mortal)"
    rf"|\b{VICTIM} (?:that )?(?:it|she|he|OWNER) (?:is (?:currently )?grappling|has (?:grappled|pinned))"
    r"|^(?:if|when|once) (?:OWNER|it|she|he) (?:has )?(?:successfully )?(?:pins|pinned)\b|^OWNER that has pinned"
    rf"|\b{VICTIM} must be (?:grappled|pinned)"
)
_WITHOUT_A_HOLD = re.compile(
    r"\b(?:attempt|start|initiate)s? (?:to |an? )(?:start a )?grapple|\bautomatically grappl|\bgrab\b|\balso\b"
    r"|\b(?:fascinated|stunned|charmed|entangled|prone|dazed|adjacent|unaware)\b|\balternatively\b|\bin addition,"
)
_GRAVE = re.compile(r"possess|dominat|coup de grace|instant|control|petrif|transform|soul|plane|suggestion")
_IMPLANTS = re.compile(
    r"\b(?:implant|inject|lay|deposit)\w*\b[^.]{0,60}\b(?:eggs?|larvae?|seeds?|young|spawn|embryo)\b"
)
_LATER = re.compile(
    r"\b(?:(?:in|after|within|over|onset|takes) (?:a mere |about )?(?:[0-9d+]+|an?|one|several)|each|every"
    r"|per(?<!once per)(?<!times per)) (?:minute|hour|day|week|month)s?\b|\b(?:minute|hour|day|week)s? later"
)
_EARLY = {"helpless", "grappled", "pinned", "1d2", "1d3", "1d4"}  # what implanting itself may need or deal
_SOON = re.compile(r"(?<!full-)(?<!full)\brounds?\b")


def need_of_a_hold(name: str, words: str, sheet: Sheet) -> Gap | None:
    """For a whole description, in lower case, that waits on something which a fight seldom brings."""
    sentences = [named(each, sheet.name) for each in SENTENCE.split(words)]
    if sheet.has("swarm") and _LEAVES_IT.search(sentences[0]):
        return Gap(f"{name} ({GUESSED} its victims stay in the swarm)", False)
    if _IMPLANTS.search(" ".join(sentences[:2])) and _hatches_later(sentences):
        return passed(name, HATCHES)
    if can_grab(sheet):
        return None
    fells = any(each.to in ("asleep", "paralyzed", "helpless") for own in sheet.abilities for each in own.outcomes)
    if fells or not _NEEDS_A_HOLD.search(sentences[0]) or _WITHOUT_A_HOLD.search(words) or _GRAVE.search(words):
        return None
    # Two turns and a check for one victim are a poor trade, unless it kills or the creature's attacks are feeble.
    return passed(name, NO_HOLD) if "death" not in harms_in(words) and might(sheet) >= 0.5 else None


def _hatches_later(sentences: list[str]) -> bool:
    """Whether all but a slight harm comes only after minutes or more."""
    later = next((place for place, each in enumerate(sentences) if _LATER.search(each)), None)
    if later is None or any(_SOON.search(each) for each in sentences[: later + 2]):
        return False
    early = " ".join(sentences[:later])
    return not _GRAVE.search(early) and harms_in(early) <= MILD | _EARLY
