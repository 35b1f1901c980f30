"""One thing that no rule runs, and whether a fight can be trusted without it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.core.whom import ALIGNMENTS, TYPES, unmet

SMALL = 0.2  # of one side's damage, for all of a creature's weighed gaps together
TOO_SMALL = "too small to decide it"
IN_THE_LAB = "not applied at the table; the lab plays it as"
GUESSED = "the lab assumes that"
ALLIED = "allied"  # what a gap may need, not of a foe, but of its own side
DEALING = "armed with "  # and an energy, or "fire breath"
RESISTING = "resistance"
UNARMED, WARDED = "unarmed", "damage reduction"  # beside the words of `core.whom`, what a gap may need of a foe
_OF_A_PARTY = {"human", "humanoid", "good", "lawful", "chaotic", "living"}


class Gap(NamedTuple):
    phrase: str
    decisive: bool
    why: str = ""  # it is passed over, if it is
    share: float = 0  # if it can be weighed: of one side's damage, the most that it would add or take
    against: str = ""  # it matters only against such a foe


def passed(phrase: str, why: str) -> Gap:
    """It may decide a fight if there is no reason why not."""
    return Gap(phrase, not why, why)


def weighed(phrase: str, share: float) -> Gap:
    return Gap(phrase, True, share=max(share, 0.001))


def settled(gaps: Iterable[Gap], owner: Sheet, foes: Collection[Sheet] | None, *, alone: bool = False) -> list[Gap]:
    """Against these foes. The lightest of the weighed gaps are passed over, for as long as they stay small together."""
    listed = [
        passed(gap.phrase, "it fights alone" * alone) if gap.against == ALLIED else _in_fight(gap, owner, foes)
        for gap in gaps
    ]
    total = 0.0
    for place, gap in sorted(enumerate(listed), key=lambda each: each[1].share):
        if gap.decisive and gap.share and (total := total + gap.share) <= SMALL:
            listed[place] = passed(gap.phrase, TOO_SMALL)
    return listed


def _in_fight(gap: Gap, owner: Sheet, foes: Collection[Sheet] | None) -> Gap:
    """With no foes given, a monster's are armed humans, none of them evil, and a character's may be anything."""
    if not gap.decisive or not gap.against:
        return gap
    if foes is None:
        met = owner.side == "party" or not _OF_A_PARTY.isdisjoint(gap.against.split(" or "))
    else:
        met = any(_is_such(foe, gap.against, is_monster=owner.side == "party") for foe in foes)
    sorts = {UNARMED: "fights unarmed", WARDED: "has damage reduction", RESISTING: "resists any energy"}
    sort = sorts.get(gap.against, f"is {gap.against}")
    return gap if met else passed(gap.phrase, f"no foe {sort}")


def _is_such(foe: Sheet, sort: str, *, is_monster: bool) -> bool:
    """What its sheet doesn't say may be so, but that a character is evil."""
    if " or " in sort:
        return any(_is_such(foe, each, is_monster=is_monster) for each in sort.split(" or "))
    if sort.startswith(DEALING):
        dealt = (*(each.to for own in foe.abilities for each in own.outcomes), *(each.energy for each in foe.spells))
        breathed = (f"{each.to} breath" for own in foe.abilities if "breath" in own.name for each in own.outcomes)
        return sort.removeprefix(DEALING) in (*dealt, *breathed)
    if sort == "incorporeal":
        return foe.has(sort)
    if sort == UNARMED:
        return any(attack.grip == "natural" or "unarmed" in attack.name for attack in foe.attacks)
    if sort == WARDED:
        return bool(foe.dr or foe.regeneration)
    if sort == RESISTING:
        return bool(foe.resist) or not set(ENERGIES).isdisjoint(foe.immune)
    if sort in ALIGNMENTS:
        unsaid = not foe.alignment and (is_monster or sort != "evil")
    elif sort in TYPES:
        unsaid = is_monster and not foe.type
    else:
        unsaid = not foe.subtypes and foe.type in ("", "humanoid")
    return unsaid or not unmet([sort], foe, (), None)
