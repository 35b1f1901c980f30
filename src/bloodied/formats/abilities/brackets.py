"""An ability that a block tells of twice: in brackets where it is listed, and in a description."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import Ability
from bloodied.core.sheet import ENERGIES
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.poisons import SAVERS_TOO
from bloodied.formats.abilities.prose import described
from bloodied.formats.abilities.sentences import Owner

_HOLDS = ("engulf", "constrict", "trample", "rend", "swallow whole")  # whose brackets have rules of their own


def with_its_brackets(
    name: str, prose: str, given: Sequence[str], unread: Sequence[str], likely: str, owner: Owner
) -> tuple[Ability, list[str]]:
    """The ability, and what its brackets have that is neither played nor told of in its description.

    The brackets come first. Where they are only a summary, the description may give more of it.
    """
    if name in _HOLDS:
        rest = ["; ".join(unread)]
        return described(name, prose, given, rest, likely, owner), rest
    poisons = "plus poison" in unread and owner.poison and not prose
    left = [
        each for each in unread if not (poisons and each == "plus poison") and not _is_described(each, prose, owner)
    ]
    if not prose and len(left) == 1 and left[0].removeprefix("plus ") in ENERGIES:
        left = ["Its kind of energy."]  # the same dice are of two kinds
    if poisons and not left and "half" in " ".join(given):
        left = [SAVERS_TOO.capitalize()]
    rest = ["; ".join(left)]
    ability = described(name, prose, [*given, *["brings poison"] * bool(poisons)], rest, likely, owner)
    frame = [each for each in given if not harms_in(each)]
    if ability.trigger and ability.left_out and prose and frame != [*given]:
        fuller = described(name, prose, frame, rest, likely, owner)
        if _covers(fuller, ability) and len(fuller.left_out) < len(ability.left_out):
            return fuller, rest
    return ability, rest


def _is_described(clause: str, prose: str, owner: Owner) -> bool:
    """Whether it is only a name for something that the description has a sentence on."""
    words = re.sub(r"^(?:plus|or) ", "", clause)
    if not re.fullmatch(r"[a-z]{4,}(?: [a-z]+)?", words) or (words in owner.powers and words != "poison"):
        return False
    return bool(re.search(rf"\b{words.removesuffix('e')}", prose)) and not clause.startswith("or ")


def _covers(fuller: Ability, brief: Ability) -> bool:
    """Whether it is the same ability, with all of the other's harms."""
    harms = [{(it.kind, it.amount, it.to, it.save) for it in each.outcomes} for each in (fuller, brief)]
    frames = {(each.trigger, each.dc, each.save, each.recharge, each.uses, each.targets) for each in (fuller, brief)}
    return len(frames) == 1 and harms[0] >= harms[1]
