"""What the Bestiary describes once for a whole family, so that a block gives only its name or its DC."""

import re
from collections.abc import Iterable

from bloodied.core.abilities import Ability
from bloodied.core.sheet import ENERGIES
from bloodied.formats.abilities.descriptions.doubts import says_more
from bloodied.formats.abilities.reading import written

_AGES = (
    *("wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult", "old", "very old"),
    *("ancient", "wyrm", "great wyrm"),
)
# A dragon's second breath, where {0} is its age category
_BREATHS = {
    "sleep breath": "Will, asleep for 1d6+{0} rounds",
    "slow breath": "Fort, slowed for 1d6+{0} rounds",
    "paralyzing breath": "Fort, paralyzed for 1d6+{0} rounds",
    "repulsion breath": "Will, mind-affecting, fleeing for 1d6+{0} rounds",
    "weakening breath": "Fort, {0} Str",
    "shadow breath": "Fort, blinded for 1d4 rounds, {0} Str drain, 1d4 Str drain on a save",
}
_PRESENCES = {  # an outer dragon's, by its kind
    "lunar": "int=-1d6 wis=-1d6 cha=-1d6 for 5d6 rounds if 5 hit dice or more, "
    "feebleminded for 5d6 rounds if 4 hit dice or fewer, mind-affecting",
    "solar": "blinded for 5d6 rounds if 5 hit dice or more, blinded if 4 hit dice or fewer",
    "time": "staggered for 5d6 rounds if 5 hit dice or more, stunned for 5d6 rounds if 4 hit dice or fewer",
    "void": "sickened for 5d6 rounds if 5 hit dice or more, nauseated for 5d6 rounds if 4 hit dice or fewer",
    "vortex": "own_miss=20 for 5d6 rounds if 5 hit dice or more, own_miss=50 for 5d6 rounds if 4 hit dice or fewer",
}
_PER_DAY = re.compile(r"(?:dc (?P<dc>[0-9]{1,2}), )?(?P<rounds>[1-9][0-9]?) rounds/day")
_BLENDS = re.compile(
    r"in [\w ]+ other than (bright light|full daylight), [\w ]+ disappears into the shadows, "
    r"giving it concealment \(([25]0)% miss chance\)\.(?: [^.]*(?:illumination|daylight|suspend)[^.]*\.)*"
)
_VEILED = re.compile(
    r"(?:(?:functions|acts|works) (?:as|like)|as (?:if|though) (?:it were )?(?:constantly )?under the effects? of"
    r"|(?:gains|has) the benefits? of) (?:an? |the )?(?:constant |permanent )?(blur|displacement)(?: spell| effect)?"
    r"|(?:gains|has|granting it|giving it) (?:partial |total )?concealment \(([25]0)% miss chance\)"
)
_UNVEILS = re.compile(r"\((?:cl|caster level) \w+\)|,? (?:except|but) (?:that )?it cannot be dispelled")


def second_breath(name: str, owner: str, others: Iterable[Ability]) -> Ability | None:
    """It takes the place of the breath weapon, and has that one's DC."""
    first = next((each for each in others if each.name == "breath weapon" and each.dc), None)
    if not first or not (age := _age(owner)):
        return None
    if name == "torrent breath" and first.outcomes:
        does = f"Reflex half, {first.outcomes[0].amount} bludgeoning, line"
    elif name in _BREATHS:
        does = _BREATHS[name].format(age) + ", cone"
    else:
        return None
    often = ["it has three of these a day"] * (name == "shadow breath")
    return written(name, [does, f"DC {first.dc}", "every 1d4 rounds", "shares breath weapon"], often)


def _age(owner: str) -> int:
    """A dragon's age category, from its name; or 0."""
    ages = [age for age in _AGES if re.search(rf"\b{age}\b", owner.lower())]
    return 1 + _AGES.index(max(ages, key=len)) if ages and "dragon" in owner.lower() else 0


def by_figures(name: str, brackets: str, owner: str) -> Ability | None:
    """A universal ability, or a class's or a dragon's, that a block gives no description."""
    if name == "aura of despair" and (found := _PER_DAY.fullmatch(brackets)):
        figures = f"attack=-2 damage=-2 save=-2 check=-2 for {found['rounds']} rounds"
        return written(name, ["an action", "4 targets", figures, "mind-affecting", "1/day"], ["leaving its 30 feet"])
    if name == "aura of madness" and (found := _PER_DAY.fullmatch(brackets)) and found["dc"]:
        does = [f"confused for {found['rounds']} rounds", f"Will DC {found['dc']}", "mind-affecting", "1/day"]
        return written(name, ["an action", "4 targets", *does], ["leaving its 30 feet"])
    if name == "void gaze" and _age(owner) and (found := re.search(r"\bdc ([0-9]{1,2})\b", brackets)):
        return written(name, ["gaze", "confused for 1d6 rounds", f"Will DC {found[1]}", "mind-affecting"])
    if name == "alien presence" and (found := re.search(r"\bdc ([0-9]{1,2})\b", brackets)):
        kind = next((each for each in _PRESENCES if each in owner.lower() and _age(owner)), "")
        does = [_PRESENCES.get(kind, ""), f"Will DC {found[1]}", "once a day each"]
        return written(name, ["aura", *does]) if kind else None
    if name == "frightful moan" and (found := re.fullmatch(r"dc [0-9]{1,2}", brackets)):
        does = ["spread", "panicked for 2d4 rounds", f"Will {found[0].upper()}", "fear effect", "mind-affecting"]
        return written(name, [*does, "only living", "once a day each"])
    if name == "channel life" and _age(owner) and (found := re.search(r"\b[1-9][0-9]?/day", brackets)):
        return written(name, [f"heals {(_age(owner) + 3) // 2}d6", "6 allies", "only living", found[0]])
    return None


def veil_of(name: str, prose: str) -> Ability | None:
    """A miss chance that it always has, or has in all but bright light."""
    if found := _BLENDS.fullmatch(prose):
        return written(name, ["running", f"miss={found[2]}"], [f"{found[1]} takes it away"])
    found = _VEILED.search(prose)
    others = _UNVEILS.sub("", prose.replace(found[0], "")) if found else ""
    if not found or says_more(others) or re.search(r"\b(?:can|in \w+ light|darkness|action|per day)\b", others):
        return None
    return written(name, ["running", f"miss={found[2] or (20 if found[1] == 'blur' else 50)}"])


def protective_aura(prose: str) -> Ability | None:
    """An angel's, as far as it holds against everyone. The rest is a gap against the evil."""
    if prose and "lesser globe of invulnerability" not in prose:
        return None
    return written("protective aura", ["running", "lesser-globe"])


def hardness(points: int) -> Ability:
    """It comes off all damage, but for an adamantine weapon's while it is under 20."""
    wards = [
        f"dr={points}:{'adamantine' if points < 20 else '-'}",
        *(f"resist={points}:{each}" for each in ENERGIES[:6]),
    ]
    return written("hardness", ["running", " ".join(wards)])
