"""One reader for each kind of field value. Each takes a TOML value or typed text, and refuses what makes no sense."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import NamedTuple

from bloodied.combat.effects.effect import BONUSES, read_effect
from bloodied.core.abilities import Ability, Modifier
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import ENERGIES, SIZES, WEAPON_TAGS, DamageShorthand, Reduction
from bloodied.formats import gear
from bloodied.formats.abilities.typed import typed_ability
from bloodied.formats.classes import CLASSES
from bloodied.formats.damage import energy_named
from bloodied.formats.dialect import game_in_use
from bloodied.formats.immunities import read_immunities
from bloodied.formats.words import NOTHING, plain, printable, split, unbracketed

MAX_HIT_DICE = 200
MAX_POINTS = 100_000
MAX_ITEMS = 200
MAX_TEXT = 4000
MAX_PARAGRAPHS = 100_000  # characters of notes, or of a whole stat block
HIT_DIE_SIDES = (4, 6, 8, 10, 12)
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?:[.,]00?)?")
_YES = ("true", "yes", "y", "x", "1")
_DESCRIBED = re.compile(r"[^(,;]{1,100}(?:\((?:ex|su|sp)\)|:)", re.I)  # its commas are its own
_ALIGNMENT = re.compile(r"(?:(lawful|neutral|chaotic|true|[lnct])[ /-]?)?(good|neutral|evil|[gne])")
_SIZE_WORDS = {size[0]: size for size in SIZES} | {"sm": "small", "med": "medium", "lg": "large"}


class HitDice(NamedTuple):
    sides: tuple[int, ...] = ()
    bonus: int = 0


def raw_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Refused(f"expected text or a number, not {quoted(value)}.")
    if len(str(value)) > MAX_TEXT:
        raise Refused(f"it is past the limit of {MAX_TEXT:,} characters.")
    return str(value)


def text(value: object) -> str:
    return plain(raw_text(value))


def whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if type(value) is int:
            number = value
        elif found := _WHOLE.fullmatch(text(value)):
            number = int(found[1] + found[2].replace(",", ""))
        else:
            raise Refused(f"{quoted(value)} is not a whole number.")
        if not low <= number <= high:
            raise Refused(f"{quoted(number)} is outside the range {low:,} to {high:,}.")
        return number

    return read


def optional(read: Callable[[object], int]) -> Callable[[object], int | None]:
    return lambda value: None if value is None or (isinstance(value, str) and text(value) in NOTHING) else read(value)


def percent(value: object) -> int:
    return whole(-1000, 100)(text(value).removesuffix("%").strip())


def one_of(what: str, choices: Sequence[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := text(value)) not in choices:
            raise unknown(what, word, choices)
        return word

    return read


def creature_type(value: object) -> str:
    return unbracketed(text(value))


def subtypes_in(kind: str) -> tuple[str, ...]:
    """From a type line such as "outsider (chaotic, evil)"."""
    listed = (item for bracket in re.findall(r"\(([^()]*)", text(kind)) for item in split(bracket))
    return words(list(listed)[:MAX_ITEMS])


def size(value: object) -> str:
    word = text(value).removesuffix(".")
    return one_of("size", SIZES)(_SIZE_WORDS.get(word, word))


def worn(part: str) -> Callable[[object], int]:
    """The bonus of the "armor" or the "shield", as a figure or by its name."""

    def read(value: object) -> int:
        if named := gear.named(part, text(value)):
            return named.bonus
        if re.search(r"[a-z]{3}", text(value)):
            raise Refused(f"Bloodied doesn't know {quoted(value)}. Give its bonus to AC, such as 2.")
        return whole(0, 200)(value)

    return read


def alignment(value: object) -> str:
    if text(value) in NOTHING:
        return ""
    found = _ALIGNMENT.fullmatch(text(value))
    letters = ((found[1] or "")[:1] + found[2][0]).upper() if found else ""
    if letters in ("N", "NN", "TN"):
        return "N"
    if not re.fullmatch("[LNC][GNE]", letters):
        raise Refused(f"{quoted(value)} is not an alignment such as LG, N or chaotic evil.")
    return letters


def bonuses(value: object) -> tuple[Modifier, ...]:
    figures = [item.partition("=")[::2] for item in words(value)]
    try:
        found = read_effect("bonuses", figures).modifiers if all(figure for _, figure in figures) else ()
    except Refused as refusal:
        raise Refused(str(refusal).removeprefix("bonuses: ")) from None
    if len(found) < len(figures) or not all(each.stat in BONUSES and each.type and each.amount > 0 for each in found):
        raise Refused(f"{quoted(value)} is not a list of typed bonuses such as 'ac=+2:deflection, str=+2:enhancement'.")
    return gear.best_of_each(found)


def print_bonus(bonus: Modifier) -> str:
    return f"{bonus.stat}={bonus.amount:+}:{bonus.type}"


def items(value: object) -> list[object]:
    """A list, or text with commas."""
    listed: list[object] = list(value) if isinstance(value, list | tuple) else list(split(raw_text(value)))
    if len(listed) > MAX_ITEMS:
        raise Refused(f"it is past the limit of {MAX_ITEMS} items.")
    return listed


def words(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in map(text, items(value)) if word not in NOTHING))


def harms(value: object) -> tuple[str, ...]:
    """Words, with each energy under its usual name."""
    return tuple(dict.fromkeys(energy_named(word) or word for word in words(value)))


def immunities(value: object) -> tuple[str, ...]:
    """Each under the name that the rules use. An unknown one is kept, since a house rule may know it."""
    read = ((word, *read_immunities(word)) for word in words(value))
    return tuple(dict.fromkeys(name for word, known, rest in read for name in ([word] if rest else known)))


def score(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\+ ?[0-9]{1,3}", text(value)):
        raise Refused(f"{quoted(value)} is a modifier. Give the score, such as {10 + 2 * int(text(value)[1:])}.")
    return optional(whole(0, 200))(value)


def yes_or_no(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if text(value) not in (*_YES, "false", "no", "n", "0", *NOTHING):
        raise Refused(f"{quoted(value)} is not yes or no.")
    return text(value) in _YES


def class_group(value: object) -> str:
    """A group, or a class in it."""
    return CLASSES[text(value)][1] if text(value) in CLASSES else text(value)


def notes(value: object) -> tuple[str, ...]:
    listed = items(value if isinstance(value, list | tuple) else [value])
    return tuple(dict.fromkeys(filter(None, (printable(raw_text(note)) for note in listed))))


def paragraphs(value: object) -> str:
    """Text that keeps its lines and tabs, with nothing that a terminal would obey."""
    words = value if isinstance(value, str) else raw_text(value)
    if len(words) > MAX_PARAGRAPHS:
        raise Refused(f"it is past the limit of {MAX_PARAGRAPHS:,} characters.")
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in words.splitlines()).strip()


def abilities(value: object) -> tuple[Ability, ...]:
    """A list, or text with one on each line or with commas between them."""
    if isinstance(value, str):
        lines = paragraphs(value).split("\n")
        value = [item for line in lines for item in ([line] if _DESCRIBED.match(line) else split(line))]
    texts = (raw_text(item.get("text") if isinstance(item, Mapping) else item) for item in items(value))
    listed = tuple(dict.fromkeys(typed_ability(words) for words in texts if plain(words) not in NOTHING))
    for name, number in Counter(ability.name for ability in listed).items():
        if number > 1:
            raise Refused(f"two are named {quoted(name)}. Rename one, so that an attack or a line can tell them apart.")
    return listed


def attack_line(value: object) -> str:
    return " or ".join(map(raw_text, items(value))) if isinstance(value, list | tuple) else raw_text(value)


def hit_dice(value: object) -> HitDice:
    if text(value) in NOTHING:
        return HitDice()
    roll = parse_dice(text(value).replace(" plus ", "+"))
    allowed = (*HIT_DIE_SIDES, 20) if game_in_use().has_advantage else HIT_DIE_SIDES  # a Gargantuan monster's
    if not roll.terms or any(number < 0 or sides not in allowed for number, sides in roll.terms):
        raise Refused(f"{quoted(value)} is not hit dice such as 4d10 or 3d8+2d10, with d4, d6, d8, d10 or d12.")
    return HitDice(tuple(sides for number, sides in roll.terms for _ in range(number)), roll.bonus)


def print_hit_dice(dice: Sequence[int]) -> str:
    return "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(dice))


def challenge_rating(value: object) -> str:
    """A whole number or a fraction such as 1/3, which spreadsheets keep as 0.33."""
    rating = text(value).removeprefix("cr").strip()
    if rating in NOTHING:
        return ""
    if re.fullmatch(r"1/(?:[2-9]|10)", rating):
        return rating
    if re.fullmatch(r"0?[.,][1-5][0-9]*", rating):
        share = float(rating.replace(",", "."))
        return "1/" + str(min((2, 3, 4, 6, 8, 10), key=lambda part: abs(1 / part - share)))
    if not _WHOLE.fullmatch(rating):
        raise Refused(f"{quoted(value)} is not a challenge rating such as 5 or 1/3.")
    return str(whole(0, 100)(rating))


def sneak_dice(value: object) -> int:
    return whole(0, 100)(text(value).removesuffix("d6"))


def reductions(value: object) -> tuple[Reduction, ...]:
    return tuple(filter(None, (_reduction(item.removeprefix("dr").strip()) for item in words(value))))


def _reduction(item: str) -> Reduction | None:
    amount, _, bypass = (part.strip() for part in item.partition("/"))
    if plus := re.fullmatch(r"\+([1-9][0-9]?)", bypass):  # the older way to write it
        bypass = "magic" if int(plus[1]) <= 5 else "epic"
    bypass = "-" if bypass in NOTHING else bypass
    for word in re.split(" and | or ", bypass):
        # Books have rarer ones, such as "wood" and "vorpal", so only a near miss counts as a slip.
        if word not in ("-", *WEAPON_TAGS) and (
            get_close_matches(word, WEAPON_TAGS, cutoff=0.8) or not re.fullmatch(r"[a-z][a-z -]{2,29}", word)
        ):
            raise unknown("kind of weapon", word, WEAPON_TAGS)
    points = whole(0, 1000)(amount)
    return Reduction(points, bypass) if points else None


def energy(value: object) -> str:
    if name := energy_named(text(value)):
        return name
    raise unknown("energy", text(value), ENERGIES)


def resistances(value: object) -> tuple[tuple[str, int], ...]:
    listed = [f"{key} {amount}" for key, amount in value.items()] if isinstance(value, Mapping) else value
    found = {}
    for item in words(listed):
        if not (parts := re.fullmatch(r"([a-z ]*[a-z])[ :=]{0,3}([0-9]*)", item)):
            raise Refused(f"{quoted(item)} is not a resistance such as 'fire 10'.")
        if not parts[2]:
            found[energy(parts[1])] = 0  # fifth edition's, which halves
        elif amount := whole(0, 1000)(parts[2]):
            found[energy(parts[1])] = amount
    return tuple(found.items())


def pairs(value: object) -> dict[str, object]:
    """A table, or text such as "1:3, 2:1"."""
    if isinstance(value, Mapping):
        return {text(key): amount for key, amount in value.items()}
    found = [re.fullmatch(r"(\w+) ?[:=] ?(\w+)", item.strip("{} ")) for item in words(value)]
    if not all(found):
        raise Refused(f"{quoted(value)} is not a list of pairs such as '1:3, 2:1'.")
    return {pair[1]: pair[2] for pair in found if pair}


def maxima(value: object) -> tuple[tuple[str, int], ...]:
    found = {pool: optional(whole(0, MAX_POINTS))(amount) for pool, amount in pairs(value).items()}
    if len(found) > 20 or not all(re.fullmatch(r"[a-z][a-z0-9_-]{0,19}", pool) for pool in found):
        raise Refused("name each pool with one word, as in max.vp=25.")
    if found.get("hp") == 0:
        raise Refused("max.hp must be at least 1.")
    return tuple(sorted((pool, amount) for pool, amount in found.items() if amount is not None))


def cures(value: object) -> tuple[tuple[int, int], ...]:
    casts = {whole(1, 4)(tier): whole(0, 100)(number) for tier, number in pairs(value).items()}
    return tuple(sorted((tier, number) for tier, number in casts.items() if number))


def print_spell(spell: DamageShorthand) -> str:
    parts = [f"{spell.damage} {spell.energy}".strip()]
    if spell.dc:
        parts.append(f"DC {spell.dc} {spell.save}")
    if spell.targets > 1:
        parts.append(f"{spell.targets} targets")
    return f"{spell.name} ({', '.join(parts)}, {spell.casts}/day)"
