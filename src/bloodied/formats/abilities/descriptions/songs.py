"""Songs and lures, which hold their victims for as long as they go on. Most are told in the same few sentences."""

import re

from bloodied.formats.abilities.descriptions.doubts import SENTENCE

FIGHT_LONG = "1 minute"

_HOLDS = re.compile(r"\b(?:captivated|fascinated)\b")
_KEPT_UP = re.compile(r"\bconcentrat|\bmaintain|\bsuggestion|\bflat-footed|\bhelpless|\bper day\b.*\brounds\b")
# What the effects themselves play, or what needs a map
_GOES_WITHOUT_SAYING = re.compile(
    r"[\w' ]{1,50} moves? toward [\w' ]{1,30} (?:using|by) the most direct means available"
    r"|if (?:the|this) path leads [\w ]{0,20}into a dangerous area\b[^.]*"
    r"|captivated creatures can take no actions other than to defend themselves"
    r"|a victim (?:that is )?within 5 feet of [\w' -]{1,30} simply stands and (?:listens|offers no resistance[\w' ]*)"
    r"|[^.]*\b(?:approach|animation|view)\w*\b[^.]*\b(?:threat|without breaking the effect)\b[^.]*\battacks?\b[^.0-9]*"
    r"|[\w' ]{1,30} has the power to infect the minds of those that hear it[^.0-9]*"
)
_GOES_ON = re.compile(
    r"(?:this effect|fascination) (?:continues|lasts) (?:for )?as long as [\w' -]{1,90}"
    r"(?:,? (?:and for|plus) [0-9d]{1,3} (?:additional )?rounds?(?: thereafter)?)?"
)
_COMES_NEAR = re.compile(
    r",? and(?:,? on their turn,)? (?:compelled to take no other action than to approach|move toward) [^.]*"
)


def as_a_song(prose: str) -> str:
    """The description without those sentences, and with a time that the reader knows. Any other is left as it is."""
    if not _HOLDS.search(prose) or _KEPT_UP.search(prose):
        return prose
    sentences = [each.rstrip(".") for each in SENTENCE.split(prose)]
    lasts = any(map(_GOES_ON.fullmatch, sentences)) or "until attacked" in prose
    kept = (each for each in sentences if not _GOES_WITHOUT_SAYING.fullmatch(each) and not _GOES_ON.fullmatch(each))
    retold = " ".join(f"{_COMES_NEAR.sub('', each) if _HOLDS.search(each) else each}." for each in kept)
    return _HOLDS.sub(rf"\g<0> for {FIGHT_LONG}", retold, count=1) if lasts else retold
