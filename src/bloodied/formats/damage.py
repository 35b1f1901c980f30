"""What stands in an attack's brackets: `1d8+4/19-20/x3 plus 1d6 fire and grab`."""

import re
from contextlib import suppress
from functools import lru_cache

from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import EDGES, ENERGIES, Attack, Extra
from bloodied.formats.dialect import game_in_use

_ENERGY_WORDS = {name: name for name in ENERGIES} | {
    "negative energy": "negative",
    "positive energy": "positive",
    "electrical": "electricity",
    "electric": "electricity",
    "elect": "electricity",
    "lightning": "electricity",
}
_THREAT = re.compile(r"[/(,; ] ?([0-9]{1,2}) ?- ?20(?![0-9d])|[/,;] ?(20)(?= ?(?:$|[/,;x]|plus|and|\+))")
_MULTIPLIER = re.compile(r"(?:/ ?x? ?|(?<=[0-9 ])x ?)([2-9])(?![0-9]|(?!plus)[a-z])")
_NEXT = re.compile(r"\bplus\b|\band\b|[,;]| (?=or )|\+ ?(?=[a-ce-z]|d[a-z]|[0-9]{1,4}d[0-9]{1,4} (?!plus|and)[a-z])")
_AMOUNT = re.compile(r"(-?[0-9]*d[0-9]+|-?[0-9]+)((?: ?[+-] ?-?(?:[0-9]*d)?[0-9]+)*)(?: (.*))?")
_NOT_HIT_POINTS = re.compile(
    r"\b(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|bleed|levels?|drain)\b"
)
_POISON = re.compile(r"poison,? (?:fort )?dc ?([1-9][0-9]?)|dc ?([1-9][0-9]?) poison")
# A scanned book has letters for some figures, as in "ld6+3" and "1d1O".
_SCANNED = re.compile(r"\b[0-9li][0-9lio]{0,2} ?d[0-9li][0-9lio]{0,2}(?: ?[+-] ?[0-9li][0-9lio]?)?\b")
_FIGURES = str.maketrans("lio", "110", " ")
_BROKEN_DICE = re.compile(r"[^\s]{0,2}d ?[0-9]|[0-9]+ ?d[a-z]?\b")
_BLANK = Attack("", "melee", (), Dice())


def energy_named(words: str) -> str:
    """By the game's own name for it."""
    word, game = words.removesuffix("damage").strip(), game_in_use()
    energy = word if word in game.energies else _ENERGY_WORDS.get(word, "")
    return game.energy_words.get(energy, energy)


def read_damage(text: str) -> Attack:
    """A nameless attack that deals this."""
    return _read_damage(text, game_in_use().name)


@lru_cache(maxsize=4096)
def _read_damage(text: str, game: str) -> Attack:
    attack = _read(text)
    # A rider is free text, so one that would read back as something else is a mistyped figure.
    again = _read(print_damage(attack).lower()) if attack.riders or attack.energy else attack
    slipped = re.match("[0-9]+x[0-9]", text) or any(re.match(r"x ?[0-9]|[a-z]$", rider) for rider in attack.riders)
    if slipped or again._replace(tags=attack.tags) != attack:
        raise Refused(f"Can't understand the damage {quoted(text)}.")
    return attack


def _read(text: str) -> Attack:
    threat, multiplier = _THREAT.search(text), _MULTIPLIER.search(text)
    attack = _BLANK._replace(
        threat=int(threat[1] or threat[2]) if threat else 20, multiplier=int(multiplier[1]) if multiplier else 2
    )
    if not 2 <= attack.threat <= 20:
        raise Refused(f"The threat range in {quoted(text)} is impossible.")
    rest = _MULTIPLIER.sub(" ", _THREAT.sub(" ", text))
    rest = _SCANNED.sub(lambda roll: roll[0].translate(_FIGURES) if re.search("[0-9]", roll[0]) else roll[0], rest)
    # An aside such as "(+1d6 on a critical)" is one rider, whatever dice it holds.
    rest = re.sub(r"[(\[] ?(?:\+|plus)?(?= ?[0-9])", ", ", rest)
    parts = [" ".join(re.sub(r"[()\[\]/]", " ", part).split()) for part in _NEXT.split(rest.replace("/d", " d"))]
    for place, part in enumerate(filter(None, parts)):
        attack = _with_part(attack, part, first=not place)
    if re.search(r"[0-9] ?/ ?[0-9]", rest):
        raise Refused(f"Can't understand the damage {quoted(text)}.")
    return attack


def _with_part(attack: Attack, part: str, first: bool) -> Attack:
    if poison := _POISON.fullmatch(part):
        return attack._replace(poison=int(poison[1] or poison[2]))
    if part in ("nonlethal", "nonlethal damage"):
        return attack._replace(nonlethal=True)
    amount = _AMOUNT.fullmatch(part)
    if not amount and ((first and re.match(r"[-+]?[0-9]", part)) or _BROKEN_DICE.match(part)):
        raise Refused(f"Can't understand the damage {quoted(part)}.")
    words = (amount[3] or "") if amount else ""
    if not amount or _NOT_HIT_POINTS.search(words):
        return attack._replace(riders=(*attack.riders, part))
    damage, energy = parse_dice(amount[1] + amount[2]), energy_named(words)
    if first:
        attack = attack._replace(damage=damage, energy=energy)
        return attack if energy or words in ("", "damage") else _with_word(attack, words)
    if game_in_use().has_advantage and words.removesuffix(" damage") in EDGES:
        energy = words.removesuffix(" damage")
    if energy or words in ("", "damage"):
        return attack._replace(extras=(*attack.extras, Extra(damage, energy)))
    return attack._replace(riders=(*attack.riders, part))


def _with_word(attack: Attack, words: str) -> Attack:
    if (kind := words.removesuffix(" damage")) in ("bludgeoning", "piercing", "slashing"):
        return attack._replace(tags=frozenset({kind}))
    if not words[0].isalpha():
        raise Refused(f"Can't understand {quoted(words)} after the damage.")
    return _with_part(attack, words, first=False)


def is_rider(name: str) -> bool:
    """Whether an attack could name it: "thunder and lightning" would read back as two."""
    try:
        return read_damage(f"1 plus {name}").riders == (name,)
    except Refused:
        return False


def rolled(attack: Attack) -> tuple[Dice, str]:
    """The dice that a hit rolls, and what they deal: "damage", or a shadow's "strength damage"."""
    if attack.damage == Dice() and attack.riders and (amount := _AMOUNT.fullmatch(attack.riders[0])):
        with suppress(Refused):
            return parse_dice(amount[1] + amount[2]), amount[3] or "damage"
    return attack.damage, "damage"


def print_damage(attack: Attack) -> str:
    main = str(attack.damage)
    if attack.energy or attack.nonlethal:
        main += f" {attack.energy or 'nonlethal'}"
    if attack.threat != 20:
        main += f"/{attack.threat}-20"
    if attack.multiplier != 2:
        main += f"/x{attack.multiplier}"
    more = [f"{damage} {energy}".strip() for damage, energy in attack.extras]
    if attack.energy and attack.nonlethal:
        more.append("nonlethal")
    if attack.poison:
        more.append(f"poison DC {attack.poison}")
    more += attack.riders
    if main == "0" and more and (more[0][0].isalpha() or _NOT_HIT_POINTS.search(more[0])):
        return ", ".join(more)
    return f"{main} plus {', '.join(more)}" if more else main
