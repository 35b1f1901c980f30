"""Attack lines, read and printed: `+1 longsword +9/+4 (1d8+5/19-20), bite +2 (1d6+2) or 2 claws +7 (1d4+4)`.

Square brackets after an attack correct what its name implies: `sword +7 (1d8+6) [two-handed, silver]`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple, get_args

from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import WEAPON_TAGS, Attack, Grip, modifier
from bloodied.formats.damage import print_damage, read_damage
from bloodied.formats.dialect import game_in_use
from bloodied.formats.weapons import enhancement, weapon
from bloodied.formats.words import NOTHING, masked, plain

Kind = Literal["melee", "ranged"]
MAX_TEXT = 4000
MAX_ATTACKS = 40
MAX_NUMBER = 100

_HOW = r"(?: ?\b(?:melee|ranged|touch|incorporeal|to hit)\b| ?(?:melee|ranged)\b){0,3}"
_BONUSES = r"[+-] ?[0-9]{1,3}(?: ?/ ?[+-]? ?[0-9]{1,3}){0,19}"
_BODY = re.compile(
    rf"(?P<bonuses>{_BONUSES}|\bauto\b|(?<=swarm)|(?<=troop))(?P<how>{_HOW})"
    rf"(?: ?\((?P<damage>_*)\)?(?P<after>{_HOW})|(?= ?\[)|$)(?: ?\[(?P<notes>_*)\])?"
)
# A web page's line break may vanish, and leave "or2 claws" or "(1d6) orbite".
_SEPARATOR = re.compile(
    r"(?P<or>[,;]? ?\bor(?![^\W\d]|-)|(?<=\)) ?or(?!(?:c|cish|bs?|nate|namental)\b))"
    r"|[,;]? ?\band(?![^\W\d]|-)|(?<=\)) ?and|[,;]|(?<=\)) plus "
)
_BOOK_MARK = re.compile(r"[*†]|(?<=[a-z])(?:UC|UE|UM|APG|ARG|ACG)\b")
_BARE_DICE = re.compile(
    r"(?<=[0-9]),? (?:for )?([0-9]{0,3}d[0-9]{1,3}(?:[+-][0-9]{1,4})?(?:/[0-9x/-]{1,9})?)(?=$|[,;]| or | and )"
)
_ONE_END = r"[0-9]+d[0-9]+(?:[+-][0-9]+)?(?:/[0-9]+-20)?(?:/x[0-9])?"
_TWO_ENDS = re.compile(rf"({_ONE_END})(?: ?/ ?|, )({_ONE_END})")
_NUMBER = re.compile(r"([0-9]{1,4}(?:d[0-9]{1,2}(?:\+[0-9])?)?)(?: x)? ")
_NAME = re.compile(r"(?:\+[0-9]{1,2}(?:/\+[0-9])? |[^\W\d_][\w'.-]*(?:/[^\W\d_]+)? |\(_*\) )*")
_INVERTED = re.compile(r"\b(?P<kind>[a-z]+), (?P<variety>[a-z-]+(?: [a-z]+){0,2})(?= [+-][0-9]| \()")
_TOUCHING = re.compile(r"\b(?:(?<!ghost )touch|touches|incorporeal|rays?)\b|\b(?:bombs?|net|alchemist's fire)$")
_FINESSE = re.compile(r"\b(?:dagger|rapier|scimitar|short ?sword|whip)s?\b")
_LIKELIEST = ("piercing", "slashing", "bludgeoning")
_GRIPS: tuple[Grip, ...] = get_args(Grip)
_TAGS = tuple(dict.fromkeys((*WEAPON_TAGS, "force", "ghost touch")))
_NOTES = (*_GRIPS, "off hand", "main hand", "finesse", "not finesse", *_TAGS, *(f"not {tag}" for tag in _TAGS))


class Attacks(NamedTuple):
    attacks: tuple[Attack, ...]
    unread: tuple[str, ...]


def read_attacks(melee: str, ranged: str = "", strength: int | None = 10) -> Attacks:
    """Melee first. An attack that says "melee" or "ranged" itself, as in 3.5, goes by that."""
    found: dict[Kind, list[Attack]] = {"melee": [], "ranged": []}
    unread: list[str] = []
    lines: tuple[tuple[Kind, str], ...] = (("melee", melee), ("ranged", ranged))
    for kind, line in lines:
        for pieces in _routines(line):
            routine: list[Attack] = []
            for piece in pieces:
                unread += _read_piece(piece, kind, modifier(strength), routine)
            starts = {side: before[-1].routine + 1 if before else 0 for side, before in found.items()}
            for attack in routine:
                found[attack.kind].append(attack._replace(routine=starts[attack.kind]))
    attacks = (*found["melee"], *found["ranged"])
    if len(attacks) > MAX_ATTACKS:
        raise Refused(f"A creature may list at most {MAX_ATTACKS} attacks.")
    return Attacks(attacks, tuple(unread))


def _routines(line: str) -> Iterator[list[str]]:
    if len(line) > MAX_TEXT:
        raise Refused(f"An attack line may be at most {MAX_TEXT:,} characters long.")
    text = plain(_BOOK_MARK.sub("", line)).rstrip(". ")
    if text in NOTHING:
        return
    pieces, at = [], 0
    text = _INVERTED.sub(_uninverted, text)
    if "(" not in text:
        text = _BARE_DICE.sub(r" (\1)", text)
    for separator in _SEPARATOR.finditer(masked(text)):
        pieces.append(text[at : separator.start()].strip())
        at = separator.end()
        if separator["or"]:
            yield pieces
            pieces = []
    yield [*pieces, text[at:].strip()]


def _uninverted(found: re.Match[str]) -> str:
    """Equipment lists and character builders write "Crossbow, Hand", which is one weapon and not two."""
    kind, variety = found["kind"], found["variety"]
    listed = weapon(kind).listed or kind in ("sword", "axe", "chain", "blade")
    if listed and weapon(kind).grip != "natural" and not weapon(variety).listed:
        return f"{variety} {kind}"
    return found[0]


def _read_piece(text: str, kind: Kind, strength: int, routine: list[Attack]) -> list[str]:
    """Add its attacks to the routine (a paste can lose the comma between two), and give back what is left."""
    at, mask = 0, masked(text)
    while body := _BODY.search(mask, at):
        try:
            attacks = _attacks(text[at : body.start()].strip(), text, body, kind)
            notes = text[slice(*body.span("notes"))] if body["notes"] else ""
            for attack in attacks:
                routine.append(_noted(_held(attack, strength, routine), notes))
        except Refused:
            break
        if body.end() == at:
            break
        at = body.end()
    return [rest] if (rest := text[at:].strip()) else []


def _attacks(name: str, text: str, body: re.Match[str], kind: Kind) -> list[Attack]:
    number = 1
    if counted := _NUMBER.match(name):
        number, name = int(parse_dice(counted[1]).average), name[counted.end() :]
    name = name or "attack"
    bonuses = tuple(int(bonus) for bonus in re.findall(r"[+-]?[0-9]+", body["bonuses"].replace(" ", "")))
    damage = text[slice(*body.span("damage"))].strip() if body["damage"] else ""
    if not _sensible(name) or not 1 <= number <= MAX_NUMBER or (not damage and (not bonuses or weapon(name).tags)):
        raise Refused(f"Can't understand the attack {quoted(text)}.")
    if number > 1 and bonuses[:number] == bonuses[:1] * number:
        number = 1  # "2 short swords +6/+6" already lists both
    how = body["how"] + (body["after"] or "")
    kind = "ranged" if "ranged" in how else "melee" if "melee" in how else kind
    touch = "touch" in how or "incorporeal" in how or _touches(name)

    def attack(damage: str, bonuses: tuple[int, ...], number: int) -> Attack:
        return read_damage(damage)._replace(name=name, kind=kind, bonuses=bonuses, number=number, touch=touch)

    if ends := _TWO_ENDS.fullmatch(damage):
        main = tuple(dict.fromkeys(bonuses))
        other = tuple(bonus for bonus in main if bonuses.count(bonus) > 1) or bonuses[:1]
        return [attack(ends[1], main, 1)._replace(grip="light"), attack(ends[2], other, 1)._replace(grip="light")]
    return [attack(damage, bonuses, number)]


def _sensible(name: str) -> bool:
    """Whether this could be a weapon's name, and not the remains of a mistyped attack."""
    mask = masked(name).replace("(", " (").replace("  ", " ").strip()
    return (
        len(name) <= 100
        and bool(_NAME.fullmatch(mask + " "))
        and not re.search(r"\b[0-9]*d[0-9]|[0-9]$|(?:swarm|troop|auto|[0-9]) ?\(|\bauto$", name)
    )


def _touches(name: str) -> bool:
    return bool(_TOUCHING.search(name))


def _held(attack: Attack, strength: int, routine: Sequence[Attack]) -> Attack:
    """Work out the grip, the hand and the tags, which a stat block leaves unsaid."""
    known = weapon(attack.name)
    earlier = next((other for other in routine if other.kind == "melee"), None)
    grip: Grip
    if attack.kind == "ranged":
        grip = "ranged"
    elif attack.grip == "light" and known.grip in ("two-handed", None):  # one end of a double weapon
        grip = "light" if earlier and earlier.name == attack.name else "one-handed"
    elif known.grip and known.grip != "ranged":
        grip = known.grip
    elif attack.touch or attack.damage == Dice():
        grip = "natural"
    else:
        grip = "two-handed" if strength >= 2 and _own_bonus(attack) == strength * 3 // 2 else "one-handed"
    finesse = attack.kind == "melee" and (known.finesse or grip in ("light", "natural"))
    tags = attack.tags | known.tags
    if game_in_use().has_advantage:  # where a weapon deals one type of damage, and few have finesse
        finesse = attack.kind == "melee" and bool(_FINESSE.search(attack.name))
        named = (edge for own in (attack.tags, known.tags) for edge in _LIKELIEST if edge in own)
        tags = tags.difference(_LIKELIEST).union([] if attack.energy else islice(named, 1))
    attack = attack._replace(grip=grip, finesse=finesse, tags=tags, enhancement=enhancement(attack.name))
    return attack._replace(off_hand=True) if earlier and _is_second(attack, earlier) else attack


def _own_bonus(attack: Attack) -> int:
    return attack.damage.bonus - enhancement(attack.name)


def _is_second(attack: Attack, first: Attack) -> bool:
    """Whether it got half the Strength bonus: a weapon in the off hand, or a secondary natural attack."""
    if attack.kind == "ranged" or not attack.damage.terms or not 0 <= _own_bonus(attack) < _own_bonus(first):
        return False
    if attack.grip == "natural":
        return bool(attack.bonuses and first.bonuses) and attack.bonuses[0] <= first.bonuses[0] - 2
    return {attack.grip, first.grip} <= {"light", "one-handed"}


def _noted(attack: Attack, notes: str) -> Attack:
    for note in filter(None, map(str.strip, notes.replace("off-hand", "off hand").split(","))):
        word = note.removeprefix("not ")
        if note not in _NOTES:
            raise unknown("weapon note", note, _NOTES)
        if word in _TAGS:
            attack = attack._replace(tags=attack.tags | {word} if word == note else attack.tags - {word})
        elif word == "finesse":
            attack = attack._replace(finesse=word == note)
        elif word in ("off hand", "main hand"):
            attack = attack._replace(off_hand=word == "off hand")
        else:
            attack = attack._replace(grip=_GRIPS[_NOTES.index(word)])
    return attack


def print_attack(attack: Attack) -> str:
    """As a stat block would have it: `2 claws +8 (1d6+5 plus grab)`."""
    words = [attack.name if attack.number == 1 else f"{attack.number} {attack.name}"]
    if attack.bonuses:
        words.append("/".join(f"{bonus:+}" for bonus in attack.bonuses))
    elif attack.name not in ("swarm", "troop"):
        words.append("auto")
    if attack.touch and not _touches(attack.name):
        words.append("touch")
    return f"{' '.join(words)} ({print_damage(attack)})"


def print_attacks(attacks: Sequence[Attack]) -> str:
    """Attacks of one kind, as a line of a stat block."""
    routines = groupby(attacks, lambda attack: attack.routine)
    return " or ".join(", ".join(map(print_attack, routine)) for _, routine in routines)


def write_attacks(attacks: Sequence[Attack], strength: int | None) -> str:
    """Like `print_attacks`, with the notes that it takes to read back the same."""
    routines = [list(routine) for _, routine in groupby(attacks, lambda attack: attack.routine)]
    return " or ".join(
        ", ".join(_written(attack, modifier(strength), routine[:place]) for place, attack in enumerate(routine))
        for routine in routines
    )


def _written(attack: Attack, strength: int, earlier: Sequence[Attack]) -> str:
    implied = _held(attack._replace(grip="one-handed", off_hand=False, tags=frozenset()), strength, earlier)
    # A grip that was judged from Strength is written down, so that it outlasts a change of Strength.
    judged = weapon(attack.name).grip in (None, "ranged") and implied.grip in ("one-handed", "two-handed")
    notes: list[str] = []
    if judged or attack.grip != implied.grip:
        notes.append(attack.grip)
    if attack.off_hand != implied.off_hand:
        notes.append("off hand" if attack.off_hand else "main hand")
    if attack.finesse != implied.finesse:
        notes.append("finesse" if attack.finesse else "not finesse")
    notes += [*sorted(attack.tags - implied.tags), *(f"not {tag}" for tag in sorted(implied.tags - attack.tags))]
    return print_attack(attack) + (f" [{', '.join(notes)}]" if notes else "")
