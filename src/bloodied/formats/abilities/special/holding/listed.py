"""The holds that a block lists with their figures: what they bring, and which attack gets them."""

import re

from bloodied.core.abilities import ATTACH, Ability
from bloodied.formats.abilities.descriptions.clauses import named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.holding.harming import amended
from bloodied.formats.abilities.special.holding.holdings import Holdings
from bloodied.formats.abilities.special.holding.insides import gulp_of, takes_inside
from bloodied.formats.abilities.special.holding.occasions import HIT

_GAINS_GRAB = re.compile(
    r"\b(?:can be used to|can(?= grab an? \w+ with)|allows? (?:OWNER|it) to) grab\b|\badds the grab\b"
    r"|\bautomatically grapples\b"
    r"|\bhits\b[^.]*\b(?:attempts?|can start|can initiate) (?:to (?:start a )?|a )grapple (?:check )?as a free action"
)
_PLUS = re.compile(r"(?:^|; )plus ([a-z' -]+?)(?=;|$| [A-Z])")


def gain_grab(block: Holdings, power: PrintedPower) -> None:
    """Where it has something that needs a hold, and only a description says which attack gets one."""
    if block.grabs() or not any(each.trigger in ("grab", "swallow") for each in block.abilities):
        return
    for sentence in SENTENCE.split(power.prose):
        if _GAINS_GRAB.search(named(sentence, power.owner.name)):
            block.ride("grab", f"{power.name} {sentence}")


def gulp(block: Holdings, power: PrintedPower) -> None:
    """It may go by the name of engulfing, which needs no hold."""
    whole, inside = block.named(power.name), block.inside()
    fresh = whole and (whole is inside and whole.trigger == "action" if inside else not whole.trigger)
    if whole and fresh and block.grabs() and (swallowing := gulp_of(power)) and swallowing.trigger:
        block.put(whole, swallowing)


def bring_named(block: Holdings, ability: Ability) -> None:
    """A rend's or a squeeze's "plus" another of its abilities."""
    if not (ability.trigger in ("rend", "grab") or ability.name == "trample" or takes_inside(ability)):
        return
    named_ones = [each for each in _PLUS.finditer(ability.left_out) if each[1] in block.riders() - {ability.name}]
    if ability.trigger and named_ones:
        left = re.sub("|".join(re.escape(each[0]) for each in named_ones), "", ability.left_out)
        block.put(
            ability,
            amended(ability, [f"brings {it[1]}" for it in named_ones if it[1] not in ability.riders], [left]),
        )


def latch(block: Holdings) -> None:
    """One that attaches with one attack of several goes on fighting, so its draining comes with that attack's hits."""
    latches = [each for each in block.attacks if ATTACH in each.riders]
    drains = [each for each in block.abilities if each.trigger == "grab"]
    if len(latches) != 1 or latches[0].number > 1 or block.grabs() or block.named(ATTACH):
        return
    for drain in drains:
        block.put(drain, amended(drain, [HIT]))
    riders = (*(each for each in latches[0].riders if each != ATTACH), *(each.name for each in drains))
    block.attacks = tuple(
        it._replace(riders=tuple(dict.fromkeys(riders))) if it in latches else it for it in block.attacks
    )
    block.guesses.append(f"{ATTACH} ({GUESSED} its {latches[0].name} must hit again each round to go on feeding)")


def loosen_web(block: Holdings) -> None:
    """The DC in its brackets is that of the check to get free."""
    web = block.named("web")
    if web and web.trigger and not web.escape_dc and (dc := re.search(r"\bdc ([0-9]{1,2})", web.left_out.lower())):
        block.put(web, amended(web, [f"escape DC {dc[1]}"]))
