"""Old-school attacks, each dialect reworded as a d20 attack line and then read as one."""

import re
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.core.sheet import Attack
from bloodied.formats.attacks import MAX_TEXT, read_attacks
from bloodied.formats.words import NOTHING, masked, split, unbracketed

_JOIN = re.compile(r",? \bor\b (?!by weapon)|,? \band\b |[,;]|/(?!round|day|turn|rd)")
_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,2}(?![0-9d]| ?(?:point|str|level)))?"
_DAMAGE = re.compile(rf"(?:{_DICE}|(?P<low>[0-9]{{1,2}})-(?P<high>[0-9]{{1,3}})|[0-9]{{1,3}}(?![0-9]))")
_COUNT = re.compile(r"(?:up to )?([0-9]{1,2}(?:d[0-9]{1,2})?)(?: ?(?:-|to) ?[0-9]{1,2})?(?: ?x ?| |$)")
_TIMES = re.compile(r"([0-9]{1,2})(?:-[0-9]{1,2})? ?x ?")
_ASIDE = re.compile(
    r",? (?:\((?:special, )?see below\)|(?:or )?see below)"
    r"| or (?:by |as )?weapon(?: ?[+-] ?[0-9])?|\(each\)|\beach\b|\*"
)
_UNROLLED = re.compile(r"\b(?:breath|gaze|song|aura|spells?|spores?)\b|^magic$")
_HEAD = re.compile(r"\b[a-z]+: ")  # a chimera's "goat: 1 x gore"
_NUMBER_OR_MORE = re.compile(r"\b([0-9]{1,2}) or [0-9]{1,2}(?= ?x)")
_TWO_NAMES = re.compile(r"(?<=x )([a-z]+)(?: or |/)[a-z]+(?= \()")
_MULTIPLIED = re.compile(r"(?<=\()([0-9])d([0-9]{1,2}) ?x ?([0-9]{1,2})(?=\))")
_THROWN = re.compile(r"\b(?:ranged|thrown|range|rocks?|boulders?|(?:long|short|cross)?bow|sling|spit|spikes)\b")


class PrintedBlow(NamedTuple):
    """One item of a list of attacks or of damage."""

    other: bool  # "or" stands before it
    number: int = 1
    name: str = ""
    damage: str = ""  # with its riders
    ranged: bool = False
    to_hit: int = 0


class Routine(NamedTuple):
    attacks: tuple[Attack, ...]
    unrolled: list[PrintedBlow]  # those that take no attack roll, such as a breath
    unread: list[str]
    assumed: list[str]


def read_routine(attacks: str, damage: str, bonus: int) -> Routine:
    """From "2 claws (1d3), bite (1d6)"; from "2 claws, 1 bite" with "1d3 claw, 1d6 bite"; or from "1d3/1d3/1d6"."""
    if max(len(attacks), len(damage)) > MAX_TEXT // 4:
        raise Refused(f"An old-school attack line may be at most {MAX_TEXT // 4:,} characters long.")
    assumed = [f"{_tenfold(found)} for {found[0]}, with the same average" for found in _MULTIPLIED.finditer(attacks)]
    attacks = _MULTIPLIED.sub(_tenfold, re.sub(r"\[([^\[\]]*)\]", r"\1", attacks))
    attacks = _TWO_NAMES.sub(r"\1", _NUMBER_OR_MORE.sub(r"\1", _HEAD.sub("", attacks)))
    if re.search(r",| or ", attacks):  # then a slash joins two names for one attack
        attacks = re.sub(r"(?<=[a-z])/(?=[a-z])(?!round|day|turn)", " ", attacks)
    named = [_named(other, item) for other, item in _items(attacks)]
    blows, spare = _paired(named, [_dealt(other, item) for other, item in _items(damage)])
    line, unread = "", [blow.damage or blow.name for blow in spare]
    unrolled = [blow for blow in blows if _UNROLLED.search(blow.name)]
    for blow in blows:
        if blow in unrolled:
            continue
        if blow.damage and not _idle(blow):
            how = f"{bonus + blow.to_hit:+}{' ranged' * blow.ranged}"
            line += f"{' or ' if blow.other else ', '}{blow.number} {blow.name or 'attack'} {how} ({blow.damage})"
        else:
            unread.append(blow.name or blow.damage)
    read = read_attacks(line.removeprefix(" or "))
    return Routine(read.attacks, unrolled, [*read.unread, *filter(None, unread)], assumed)


def _tenfold(found: re.Match[str]) -> str:
    return f"{int(found[1]) * int(found[3])}d{found[2]}"


def _items(text: str) -> list[tuple[bool, str]]:
    text = _ASIDE.sub(lambda aside: aside[0] if aside[0] == " or weapon" else "", text)
    joins = [join[0] for join in _JOIN.finditer(masked(text))]
    edges = [0, *(edge for join in _JOIN.finditer(masked(text)) for edge in join.span()), len(text)]
    items = [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return [("or" in join, item) for join, item in zip(["", *joins], items, strict=True) if item not in NOTHING]


def _named(other: bool, item: str) -> PrintedBlow:
    """From "2 x claw (1d4 + poison)"."""
    count = _COUNT.match(item)
    number = _average(count[1]) if count else 1
    rest = item[count.end() :] if count else item
    name = re.split(r" ?\+| per ", unbracketed(rest))[0].replace("/", " ").strip()
    inside = re.search(r"\((.*)\)(.*)", rest)
    aside = not inside or re.match(r"or |thrown|[0-9]+/day|[0-9]+'", inside[1])
    dealt = _dealt(other, inside[1] + inside[2]).damage if inside and not aside else ""
    return PrintedBlow(other, number, name, dealt, bool(_THROWN.search(rest)))


def _average(count: str) -> int:
    number, _, sides = count.partition("d")
    return max(1, int(number) * (int(sides or 1) + 1) // 2)


def _dealt(other: bool, item: str) -> PrintedBlow:
    """From "1d4 + poison sting", "8x2d6" or "4d8 with +4 to hit"."""
    times = _TIMES.match(item)
    item = item[times.end() :] if times else item
    to_hit = re.search(r" (?:with |at )?([+-][0-9]{1,2}) to hit", item)
    item = item.replace(to_hit[0], "") if to_hit else item
    ranged = bool(_THROWN.search(item))
    item = item.removesuffix(" ranged")
    blow = PrintedBlow(other, int(times[1]) if times else 1, "", item, ranged, int(to_hit[1]) if to_hit else 0)
    if not (dice := _DAMAGE.match(item)):
        return blow
    rest = item[dice.end() :]
    if rest.startswith("/"):  # "1d6/round" is no blow of its own
        return blow._replace(damage=f"ongoing {item}")
    if "hull" in rest.partition(" or ")[0]:  # it harms only ships
        return blow._replace(damage="")
    name, *riders = re.split(r"\+|\bplus\b", rest)
    riders = [re.sub(r"\bheat$", "fire", rider.partition(" or ")[0].strip()).replace("/", " per ") for rider in riders]
    name = unbracketed(name).partition(" or ")[0].removeprefix("points").removeprefix("point").strip()
    return blow._replace(name=name, damage=" plus ".join([_as_dice(dice), *riders]))


def _as_dice(found: re.Match[str]) -> str:
    """The oldest books print 2d4 as "2-8"."""
    if not found["low"]:
        return found[0].replace(" ", "")
    low, high = int(found["low"]), int(found["high"])
    return f"{low}d{high // low}" if low and high % low == 0 else f"1d{max(1, high - low + 1)}{low - 1:+}"


def _stem(word: str) -> str:
    return re.sub(r"(?:ves|fs|f|es|e|s)$", "", word)


def _paired(named: list[PrintedBlow], dealt: list[PrintedBlow]) -> tuple[list[PrintedBlow], list[PrintedBlow]]:
    """Give each attack its damage: by name where the damage has one, else in order. Also gives the damage left over."""
    dealt = _with_shared_riders(dealt)
    if len(named) <= 1 and not any(blow.name for blow in named):
        number = named[0].number if named and len(dealt) == 1 else 1
        return [blow._replace(number=blow.number * number) for blow in dealt], []
    if len(dealt) == sum(blow.number for blow in named) > len(named) and not any(blow.name for blow in dealt):
        places = [sum(blow.number for blow in named[:place]) for place in range(len(named))]
        dealt = [dealt[place] for place in places]  # "1d3/1d3/1d6" repeats the claw
    spare, found = list(dealt), {}
    for by_name in (True, False):
        for place, blow in enumerate(named):
            fits = (it for it in spare if (_mentions(it, blow) if by_name else not it.damage.startswith("ongoing")))
            if place not in found and not blow.damage and (match := next(fits, None)):
                found[place] = match
                spare.remove(match)
    return [_joined(blow, found[place]) if place in found else blow for place, blow in enumerate(named)], spare


def _idle(blow: PrintedBlow) -> bool:
    """An alternative with no dice, such as "or spell"."""
    return blow.other and not _DAMAGE.match(blow.damage) and (not blow.name or "special" in blow.damage)


def _with_shared_riders(dealt: list[PrintedBlow]) -> list[PrintedBlow]:
    """In "1d4 claw, 1d4 bite, all plus paralysis" the last item belongs to every attack."""
    if dealt[1:] and (shared := re.match(r"(?:all )?(?:plus|\+) (.*)", dealt[-1].damage)):
        return [blow._replace(damage=f"{blow.damage} plus {shared[1]}") for blow in dealt[:-1]]
    return dealt


def _mentions(dealt: PrintedBlow, attack: PrintedBlow) -> bool:
    words = {_stem(word) for word in re.findall(r"[a-z]{3,}", f"{dealt.name} {dealt.damage}")}
    return any(_stem(word) in words for word in attack.name.split())


def _joined(attack: PrintedBlow, dealt: PrintedBlow) -> PrintedBlow:
    own = {_stem(word) for word in attack.name.split()}
    parts = [" ".join(word for word in part.split() if _stem(word) not in own) for part in split(dealt.damage)]
    damage = ", ".join(filter(None, parts)) or dealt.damage
    return attack._replace(damage=damage, ranged=attack.ranged or dealt.ranged, to_hit=dealt.to_hit)
