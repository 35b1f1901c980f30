"""What a creature can be immune to, each under the one name that the rules use."""

import re
from functools import cache

from bloodied.core.sheet import ENERGIES

NO_VITALS = ("critical hits", "precision damage")

# Each name, with the other ways that books word it.
_WORDINGS = {
    **{energy: f"{energy}(?: energy)?" for energy in ENERGIES},
    "electricity": "electricity|electrical|electric|lightning",
    "weapon damage": "weapon damage|weapons",
    **{kind: f"{kind}(?: weapons)?" for kind in ("slashing", "piercing", "bludgeoning")},
    "critical hits": "critical hits?|criticals",
    "precision damage": "precision(?: damage)?|sneak attacks?",
    "nonlethal damage": "(?:non-?lethal|subdual)(?: damage)?",
    "stunned": "stun(?:ned|ning)?",
    "paralyzed": "paraly(?:sis|zed|sed|zation)",
    "asleep": "(?:magic(?:al)? )?a?sleep",
    "fatigued": "fatigued?",
    "exhausted": "exhaust(?:ed|ion)",
    "petrified": "petrifi(?:ed|cation)",
    "blinded": "blind(?:ed|ness)",
    "deafened": "deaf(?:ened|ness)",
    "nauseated": "nausea(?:ted)?",
    "sickened": "sicken(?:ed|ing)",
    "dazed": "daz(?:ed?|ing)",
    "confused": "confus(?:ed|ion)",
    "charmed": "charm(?:ed|s)?",
    "grappled": "grappl(?:ed?|ing)",
    "prone": "",
    "trip": "trip(?:ped|ping)?",
    "slowed": "slow(?:ed)?",
    **dict.fromkeys(("staggered", "shaken", "entangled", "dazzled", "fear", "bleed"), ""),
    "hold": "hold(?: person| monster| spells)?",
    "poison": "poisons?",
    "disease": "diseases?",
    "mind-affecting": "mind[- ]?(?:affecting|influencing)",
    "death effects": "death(?: effects| magic| spells)?",
    "energy drain": "(?:energy|level) drain|negative levels",
    "ability damage": "ability(?: score)? damage",
    "ability drain": "ability(?: score)? drain",
    "magic": "magic|spells",
    # No rule inflicts these, so there is nothing to apply.
    **dict.fromkeys(("polymorph", "compulsion", "flanking", "permanent wounds", "transformation"), ""),
    **{word: f"{word}s?" for word in ("phantasm", "curse", "illusion", "gaze")},
}
_TRAITS = re.compile(r"[a-z]+(?: lord)? traits\b")
_BETWEEN = re.compile(r"(?: |\b(?:and|or|all|to)\b|[/.])*")
_MINDLESS = ("mind-affecting",)
_UNSHAKEN = ("poison", "paralyzed", "asleep", "stunned")
_UNHELD = (*NO_VITALS, "grappled", "prone")
_LIFELESS = ("poison", "nonlethal damage", *_MINDLESS, "death effects")
IMPLIED = {
    **{"undead": _LIFELESS, "construct": _LIFELESS, "vermin": _MINDLESS, "fire": ("fire",), "cold": ("cold",)},
    **{"elemental": (*_UNSHAKEN, "bleed", *NO_VITALS), "ooze": (*_UNSHAKEN, *_MINDLESS, *NO_VITALS)},
    **{"plant": (*_UNSHAKEN, *_MINDLESS), "swarm": _UNHELD, "incorporeal": _UNHELD, "amorphous": NO_VITALS},
    "inevitable": _LIFELESS,
    "kaiju": ("flanking",),  # but by the Huge
}


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    suffix = r"(?: effects?| damage| attacks| spells)?\b(?!-)"
    return [(name, re.compile(f"(?:{words or name}){suffix}")) for name, words in _WORDINGS.items()]


def read_immunities(words: str) -> tuple[list[str], str]:
    """The immunities in one item of a list, which may have lost its commas, and the words from the first unknown on."""
    if words in _WORDINGS:
        return [words], ""
    words = re.sub(r"\bability damage (?:and|or) drain", "ability damage and ability drain", words)
    found: list[str] = []
    at = _after_gap(words, 0)
    while at < len(words):
        matches = [(match.end(), name) for name, pattern in _patterns() if (match := pattern.match(words, at))]
        if traits := _TRAITS.match(words, at):
            matches.append((traits.end(), traits[0]))
        if not matches:
            # In "poison gas" or "magic missile" the known word is only part of a name.
            joined = found and not re.search(r"\b(?:and|or) $", words[:at])
            return (found[:-1], words) if joined else (found, words[at:])
        end, name = max(matches)
        found.append(name)
        at = _after_gap(words, end)
    return found, ""


def _after_gap(words: str, at: int) -> int:
    gap = _BETWEEN.match(words, at)
    return gap.end() if gap else at


def is_known(name: str) -> bool:
    return name in _WORDINGS or bool(_TRAITS.fullmatch(name))
