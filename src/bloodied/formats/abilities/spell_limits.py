"""What the brackets after a listed spell say of it, besides its DC and its uses: "(vermin only)", "(2 rays only)"."""

import re

from bloodied.core.abilities import LEFT_OUT, Ability
from bloodied.core.sheet import ENERGIES
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.abilities.spells import CHANGED, cast, formula_for
from bloodied.formats.words import split

_NO_CHARACTER = r"(?:(?:animal|vermin|elemental|plant|undead|construct|ooze|magical beast|dragon|object)s?|aquatic \w+)"
_ONLY_OTHERS = re.compile(
    rf"(?:^|[,;] |affects ){_NO_CHARACTER}(?:(?:,| and| or) {_NO_CHARACTER})* only|willing \w+ only"
)
_ELSEWHERE = re.compile(r"\b(?:(?:in|under) ?(?:the )?(?:water|forests?|swamps?)) only|\bonly (?:in|under) ?water")
# Read elsewhere, or of no account without a map
_PLAIN = re.compile(
    r"dc ?[0-9]+|x?[0-9]|cl [0-9]+\w*|self only|already cast|see .*|[0-9]+(?: rounds)?/day"
    r"|[+-][0-9]+ (?:melee |ranged )?touch|(?:range )?[0-9]+[- ]f(?:ee|oo)?t\b.*"
    rf"|(?:[0-9]+d[0-9]+(?:\+[0-9]+)? ?)?(?:{'|'.join(ENERGIES)})?(?: damage| only)?"
)
_ONE_TARGET = re.compile(r"(?:single|one|1) (?:target|creature) only")
_RAYS = re.compile(r"([1-9]) (?:rays?|missiles?)(?: only)?")
_TOUCH = re.compile(r"(?:as an? )?(ranged|melee) touch(?: attack)?")


def spares_a_party(name: str, brackets: str) -> bool:
    """It is for sorts of creature that no character is, or is an attack that its caster can only turn on itself."""
    if name.startswith("summon "):
        return False
    on_itself = "self only" in brackets and formula_for(name) and cast(name, 1, 0, 0).on == "foes"
    return bool(on_itself or _ONLY_OTHERS.search(brackets))


def needs_a_place(brackets: str) -> bool:
    return bool(_ELSEWHERE.search(brackets))


def is_narrowed(name: str, brackets: str) -> bool:
    """An attack with a limit that isn't understood. Played without it, it would be too strong."""
    if not re.search(r"\b(?:only|unless|except)\b", brackets) or not formula_for(name):
        return False
    _, _, unread = as_limited(cast(name, 1, 0, 0), brackets).left_out.partition(CHANGED)
    return bool(re.search(r"\b(?:only|unless|except)\b", unread)) and "at a time" not in unread


def as_limited(spell: Ability, brackets: str) -> Ability:
    """Words that aren't understood go with what it leaves out, if it is an attack."""
    if spell.on != "foes" or not spell.trigger:
        return spell
    played, *rest = LEFT_OUT.split(spell.text.removesuffix(")"), maxsplit=1)
    played, unread = played.rstrip("; "), []
    for words in split(re.sub(r"\) ?\(", ", ", brackets).rstrip(") ")):
        if _ONE_TARGET.fullmatch(words):
            played = re.sub(r"[0-9]+ targets", "1 target", played)
        elif rays := _RAYS.fullmatch(words):
            played = re.sub(r"[0-9]+(?= (?:rays|missiles))", rays[1], played)
        elif (touch := _TOUCH.fullmatch(words)) and spell.touch:
            played = played.replace(f"{spell.touch} touch", f"{touch[1]} touch")
        elif not _PLAIN.fullmatch(words):
            unread.append(words)
    rest += [f"{CHANGED} {', '.join(unread)}."] * bool(unread)
    return read_ability(f"{played}{'; not modelled: ' * bool(rest)}{'. '.join(rest)})")
