"""The Core Rulebook's poisons and diseases that a wound can carry, for a block that gives one only by its name."""

import re
from collections.abc import Collection, Mapping, Sequence

from bloodied.core.sheet import Attack

# Each has its DC, the rounds for which it runs, its effect, and the saves that cure it.
_POISONS = {
    "black adder venom": (11, 6, "1d2 con", 1),
    "bloodroot": (12, 4, "1 con and 1 wis; onset 1 round", 1),
    "blue whinnis": (14, 2, "1 con; secondary effect unconscious for 1d3 hours", 1),
    "deathblade": (20, 6, "1d3 con", 2),
    "dragon bile": (26, 6, "1d3 str", 0),
    "giant wasp poison": (18, 6, "1d2 dex", 1),
    "greenblood oil": (13, 4, "1 con", 1),
    "large scorpion venom": (17, 6, "1d2 str", 1),
    "medium spider venom": (14, 4, "1d2 str", 1),
    "purple worm poison": (24, 6, "1d3 str", 2),
    "shadow essence": (17, 6, "1 str drain; secondary effect 1d2 str", 1),
    "small centipede poison": (11, 4, "1 dex", 1),
    "wyvern poison": (17, 6, "1d4 con", 2),
}
# And each of these its DC, its onset, its effect, and the saves that cure it.
_DISEASES = {
    "bubonic plague": (17, "1 day", "1d4 con and 1 cha and fatigued", 2),
    "demon fever": (18, "1 day", "1d6 con and a second save or 1 point of it is drain", 2),
    "devil chills": (14, "1d4 days", "1d4 str", 3),
    "filth fever": (12, "1d3 days", "1d3 dex and 1d3 con", 2),
    "red ache": (15, "1d3 days", "1d6 str", 2),
    "shakes": (13, "1 day", "1d8 dex", 2),
    "slimy doom": (14, "1 day", "1d4 con and a second save or 1 point of it is drain", 2),
}
_LINES = {
    **{
        name: f"dc {dc}; frequency 1/round for {rounds} rounds; effect {effect}" + f"; cure {cure} saves" * bool(cure)
        for name, (dc, rounds, effect, cure) in _POISONS.items()
    },
    "drow poison": "dc 13; frequency 1/minute for 2 minutes; effect unconscious for 1 minute; "
    "secondary effect unconscious for 2d4 hours; cure 1 save",
    **{
        name: f"dc {dc}; onset {onset}; frequency 1/day; effect {effect}; cure {cure} saves"
        for name, (dc, onset, effect, cure) in _DISEASES.items()
    },
}
_NAMED = re.compile(rf"\b(?:{'|'.join(_LINES)})\b")

SAVERS_TOO = "what it brings falls on those who save too."
ONE_DOSE = "a dose lasts for only one hit, and the table applies it with each."


def by_the_rules(
    attacks: Sequence[Attack], paragraphs: Mapping[str, str], gear: str, figured: Collection[str]
) -> dict[str, str]:
    """A description for each rider that is one of these. Which poison it is, the gear or a paragraph may say."""
    found = {}
    coated = [each for each in attacks if "poison" in each.riders and each.grip != "natural"]
    for rider in sorted({rider for each in attacks for rider in each.riders}.difference(figured)):
        words = prose = paragraphs.get(rider, "")
        if rider == "poison" and coated:
            words += f" {paragraphs.get('poison use', '')} {gear}"
        line = _line(words, poison=rider == "poison") if rider in ("poison", "disease") else ""
        line = line or _line(rider, poison=True) or _line(rider, poison=False)
        if line and not re.search(r"\bdc\b", prose):
            wears_off = rider == "poison" and any(each.kind == "melee" for each in coated)
            found[rider] = " ".join(filter(None, (line, prose, ONE_DOSE * wears_off)))
    return found


def _line(words: str, *, poison: bool) -> str:
    """The line that would describe the first of that kind which these words name, or nothing."""
    name = next((each for each in _NAMED.findall(words) if (each not in _DISEASES) == poison), "")
    return name and f"{name}: injury; save fort {_LINES[name].replace('1 saves', '1 save')}."
