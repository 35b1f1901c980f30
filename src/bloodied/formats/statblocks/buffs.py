"""The rage and spells that a block's printed figures already count."""

import re

from bloodied.formats.abilities.spells import cast, formula_for

_WITHOUT = re.compile(r"base statistics:? (?:without|when not|when|if not) (.{1,300}?),? (?:the|his|her|its|their) (?:[^ ,]+ ){0,3}statistics are")
_ALREADY_CAST = re.compile(r"([a-z' ]{3,40}) \(already cast\)")
_RAGING = re.compile(r"-2 rag(?:e|ing)\b|base statistics:? [^.;]{0,80}\b(?:rage|raging|calm)\b")


def printed_buffs(prose: str) -> list[str]:
    """Their names as the block gives them, with "rage" first. `prose` is the whole block in plain words."""
    names = ["rage"] if _RAGING.search(prose) else []
    if without := _WITHOUT.search(prose):
        items = re.split(r",? and |, ", re.sub(r" ?\([^()]*\)", "", without[1]))
        names += [item.partition(" from ")[0] for item in items if not re.search(r"\b(?:rage|raging|calm)\b", item)]
    names += [name.strip().removeprefix("extended ") for name in _ALREADY_CAST.findall(prose)]
    return list(dict.fromkeys(filter(None, names)))[:20]


def effect_of(buff: str) -> str:
    """The catalogue's name for it, where it has one."""
    if buff == "rage":
        return "raging"
    outcomes = cast(buff, 1, 10, 1).outcomes if formula_for(buff) else ()
    return outcomes[0].to if outcomes and outcomes[0].kind == "effect" else buff
