"""Attack lines and abilities, where a bonus, a caster's level and what a rider does may all be left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Attack, Sheet
from bloodied.formats import values
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.abilities.riders import joined
from bloodied.formats.abilities.spells import cast
from bloodied.formats.attacks import write_attacks
from bloodied.formats.words import NOTHING, masked, plain, split
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school.figures import attack_bonus
from bloodied.games.old_school.tables import modifier

UNSAID = 999  # stands for a bonus that the line leaves to THAC0
_RIDERS = {
    "poison": "poison (save vs poison, death)",
    "paralysis": "paralysis (2d4 turns, save vs paralysis)",
    "energy drain": "energy drain (1 level)",
    "petrification": "petrification (save vs paralysis)",
}
_MANOEUVRES = {"grab": "grabs", "trip": "trips"}  # which no rule of this game settles
_BRACKETS = re.compile(r"(?P<bonus>(?:[+-] ?[0-9]{1,3}|\bauto)(?: melee| ranged)? ?)?\(_*\)")
_LOOSE_DICE = re.compile(r"(?<=[a-z0-9]),? ([0-9]{0,2}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?)(?=$|[,;]| or | and )")
_SPELL = re.compile(r"(?:([1-9]) ?x? )?(.+?)(?: ?x ?([1-9]))?(?: ?\(([^()]*)\))?")
_FIGURE = re.compile(r"(?:cl|level) ?([1-9][0-9]?)|([1-9][0-9]?)(?:/day)?|at will")
_SPELLINGS = {"fireball": "fire ball", "silence": "silence 15' radius", "neutralise poison": "neutralize poison"}


def attack_line(value: object) -> str:
    """As the shared reader takes it."""
    line = re.sub(r"\b([0-9]{1,2}) ?x (?=[a-z+])", r"\1 ", plain(values.attack_line(value)))
    line = line if "(" in line else _LOOSE_DICE.sub(r" (\1)", line)
    for found in reversed(list(_BRACKETS.finditer(masked(line)))):
        if not found["bonus"] and not re.match(r" ?[+-] ?[0-9]| ?\(", line[found.end() :]):
            line = f"{line[: found.start()].rstrip()} +{UNSAID} {line[found.start() :]}"
    return line


def armed(sheet: Sheet) -> Sheet:
    """With each bonus filled in, and an ability for each well-known rider that has none."""
    attacks = tuple(_as_played(_with_plus(each, sheet), sheet) for each in sheet.attacks)
    doubts = [
        f"{each.name} {each.bonuses[0]:+} is its whole bonus to hit; a magic one is '{each.bonuses[0]:+} {each.name}'"
        for each in attacks
        if _may_be_plus(each, sheet) and each.bonuses[0] != attack_bonus(sheet, each)
    ]
    named = {each.name for each in sheet.abilities}
    lacking = dict.fromkeys(rider for each in attacks for rider in each.riders if rider in _RIDERS.keys() - named)
    added = [read_ability(_RIDERS[rider]) for rider in lacking]
    attacks, abilities = joined(attacks, (*sheet.abilities, *added))
    unread = tuple(text.replace(f" +{UNSAID}", "") for text in sheet.unread)
    assumed = tuple(dict.fromkeys((*sheet.assumed, *doubts, *(f"the usual {each.text}" for each in added))))
    return replace(sheet, attacks=attacks, abilities=abilities, unread=unread, assumed=assumed)


def _may_be_plus(attack: Attack, sheet: Sheet) -> bool:
    return bool(sheet.career) and not attack.enhancement and attack.bonuses in ((1,), (2,), (3,))


def _with_plus(attack: Attack, sheet: Sheet) -> Attack:
    """A character's "sword +1" is a magic one if its damage holds that plus, and Str can't be the reason."""
    if not _may_be_plus(attack, sheet):
        return attack
    plus, melee = attack.bonuses[0], attack.kind == "melee"
    strength_unsaid = melee and sheet.strength in (None, 10) and plus >= attack_bonus(sheet, attack)
    if strength_unsaid or attack.damage.bonus != plus + melee * modifier(sheet.strength):
        return attack
    return attack._replace(
        name=f"+{plus} {attack.name}", bonuses=(UNSAID,), enhancement=plus, tags=attack.tags | {"magic"}
    )


def _as_played(attack: Attack, sheet: Sheet) -> Attack:
    if len(set(attack.bonuses)) > 1:
        raise Refused(f"{attack.name}: no level brings extra attacks in this game. For two, write '2 {attack.name}'.")
    if attack.threat != 20 or attack.multiplier != 2:
        raise Refused(f"{attack.name}: this game has no threat ranges or multipliers. Give just the damage.")
    riders = [_MANOEUVRES.get(each, each) for each in attack.riders]
    riders += ["poison"] if attack.poison and "poison" not in riders else []
    bonuses = tuple(attack_bonus(sheet, attack) if each == UNSAID else each for each in attack.bonuses)
    return attack._replace(bonuses=bonuses, riders=tuple(riders), poison=0, touch=False)


def written_line(sheet: Sheet, kind: str) -> str:
    """A bonus that follows from THAC0 is left out, so that it goes on following."""
    attacks = (each for each in sheet.attacks if each.kind == kind)
    unsaid = [
        each._replace(bonuses=(UNSAID,)) if each.bonuses == (attack_bonus(sheet, each),) else each for each in attacks
    ]
    return write_attacks(unsaid, sheet.strength).replace(f" +{UNSAID}", "")


def listed(value: object) -> list[object]:
    if isinstance(value, str):
        return [item for line in values.paragraphs(value).split("\n") for item in split(line)]
    return values.items(value)


def with_spells(items: Sequence[object], level: int, career: str, *, all_spells: bool) -> Iterator[object]:
    """Each spell of the game's, as in "sleep" or "fire ball (CL 5, 2/day)", is worked out for its caster."""
    casts: dict[tuple[str, int], int] = {}
    for item in items:
        if spell := _spell(plain(item), level) if isinstance(item, str) else None:
            casts[spell[:2]] = casts.get(spell[:2], 0) + spell[2]
        elif all_spells and plain(str(item)) not in NOTHING:
            if "(" in str(item):
                raise Refused(f"spells: {quoted(item)} is none of this game's. Put it in abilities.")
            yield f"{item} (not modelled: a spell that doesn't bear on a fight, or isn't this game's)"
        else:
            yield item
    for (name, caster_level), uses in casts.items():
        yield _cast(name, caster_level, uses, career).text


def _spell(words: str, level: int) -> tuple[str, int, int] | None:
    """Its name, its caster's level, and its uses a day."""
    found = _SPELL.fullmatch(words)
    if not found or (name := _SPELLINGS.get(found[2], found[2])) not in OLD_SCHOOL.spells:
        return None
    uses = int(found[1] or found[3] or 1)
    for phrase in split(found[4] or ""):
        if not (figure := _FIGURE.fullmatch(phrase)):
            return None
        level, uses = (int(figure[1]), uses) if figure[1] else (level, int(figure[2] or 0))
    return name, level, uses


def _cast(name: str, level: int, uses: int, career: str) -> Ability:
    arcane = f"{name} (arcane)" if career in ("magic-user", "elf") else ""
    return cast(name, level, 0, uses, row=arcane if arcane in OLD_SCHOOL.spells else name)
