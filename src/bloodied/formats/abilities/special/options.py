"""An action with a list of options, each under its own heading. Each becomes an ability, and they share their uses."""

import re

from bloodied.core.dice import Dice
from bloodied.formats.abilities.descriptions.afflictions import find_affliction
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

MOST = 8

_HEADING = re.compile(r"(?<=[.:]) ?([a-z'-]{3,15}(?: [a-z'-]{2,15}){0,2}): ")
_OFFER = re.compile(
    r"\b(?:one|any) of (?:the following|(?:two|three|four|five|six)(?: different)?) (?:\w+ )?(\w+?)s\b"
    r"(?:,? (?:of (?:its|her|his) choice|\([\w' ]+ choice\)|as (?:detailed|described) below))?"
)
_NOT_CHOSEN = re.compile(r"\b(?:random\w*|roll|determin\w+|depend\w*|based on|created|each (?:type|kind))\b")
_ONLY_OFFERS = re.compile(r"(?!.*(?:[0-9]|\baction\b|\bper\b|\bsav|\bcone\b|\bline\b|\btouch\b)).*")


def with_options(power: PrintedPower) -> ReadPower | None:
    lead, *listed = _HEADING.split(power.prose)
    options = dict(zip(listed[::2], listed[1::2], strict=True))
    if not 1 < len(options) <= MOST or not _OFFER.search(lead) or _NOT_CHOSEN.search(lead):
        return None
    kept = (each for each in SENTENCE.split(lead) if not (_OFFER.search(each) and _ONLY_OFFERS.fullmatch(each)))
    common = _OFFER.sub(r"this \1", " ".join(kept)).rstrip(":. ")
    if power.brackets or any(map(find_affliction, options.values())):
        return None
    abilities = [
        described(f"{power.name} of {heading}", f"{common}. {words}", likely=power.likely, owner=power.owner)
        for heading, words in options.items()
    ]
    played = [each for each in abilities if each.trigger]
    if {each.trigger for each in played} != {"action"}:
        return None
    first = played[0]
    if first.uses or first.recharge != Dice():
        shared = {each: read_ability(each.text.replace("(", f"(shares {first.name}, ", 1)) for each in played[1:]}
        abilities = [shared.get(each, each) for each in abilities]
    return ReadPower(abilities)
