"""What a d20 block's creature does to one whom it has hold of: raking, attaching, and swallowing by any name."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import ATTACH, Ability, Outcome
from bloodied.core.dice import Dice
from bloodied.core.sheet import SIZES, Attack
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.prose import shown
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.reading import read_rider, understood, written
from bloodied.formats.abilities.usual import usual
from bloodied.formats.words import split

_SIZE = "|".join(SIZES)
_LIKE_SWALLOWING = re.compile(
    r"\b(?:works|functions|acts) (?:like|as) (?:the )?swallow whole\b(?: ability)?(?: \(([^()]+)\))?"
)
_GETTING_IN_OR_OUT = re.compile(
    r"\bcut(?:s|ting)?\b|\btrapped in|\bonly one\b|\bgrappl\w+|\btendrils heal|\bdc is \w+-based"
    rf"|\bswallow (?:[\w ]+ )?(?:up to )?(?:{_SIZE})\b"
)
_HOLDING_ON = re.compile(
    r"\b(?:grappl\w+|attach\w*|latch\w*|loses its dexterity|automatic(?:ally)? [\w ]{0,20}damage|removed)\b"
)
_MORE_THAN_HOLDING = re.compile(r"[0-9]d[0-9]|\bdc\b|\bfree [\w ]+ attack|\bspells?\b|\bhalf\b|\bcannot\b|\bcan't\b")


def grab_sizes(brackets: str, prose: str, size: str) -> list[str]:
    """As an item of `special`, if it can hold foes larger than itself."""
    stated = re.match(rf"(?:up to )?({_SIZE}|any)\b", brackets)
    told = re.search(rf"\b(any) size|\bup to ({_SIZE})\b|\b({_SIZE}) (?:size )?or smaller", prose)
    if found := stated or told:
        return [f"grab ({found[found.lastindex or 0]})"]
    if larger := re.search(r"\b(one|two) size(?:s| categor\w+)? larger than", prose):
        return [f"grab ({SIZES[min(len(SIZES) - 1, SIZES.index(size) + 1 + (larger[1] == 'two'))]})"]
    return ["its grab on larger foes"] if "larger" in prose else []


def is_like_swallowing(brackets: str, prose: str, size: str) -> bool:
    """Under another name. One that is no bigger than a character must say that it can take one."""
    found = _LIKE_SWALLOWING.search(prose)
    roomy = SIZES.index(size) > SIZES.index("medium") or _largest(prose, size)
    return bool(found and roomy and re.search(r"[0-9]d[0-9]", found[1] or brackets))


def swallowing(name: str, brackets: str, prose: str, size: str, others: Sequence[str]) -> Ability:
    """Pathfinder gives the damage in brackets, and 3.5 in a sentence. `others` name its other abilities."""
    like = _LIKE_SWALLOWING.search(prose)
    told = re.search(r"\btakes? ([0-9]+d[0-9].{0,100}?) (?:per|each) round", prose)
    if not (damage := (like and like[1]) or brackets) and told:
        damage, prose = told[1].replace("crushing", "bludgeoning"), ""
    parts = [part for item in split(damage.replace(";", ",")) for part in re.split(r" (?:plus|and) ", item)]
    inside = damage.replace("ac ", "AC ")
    parts = [each for each in parts if not re.search(r"\b(?:ac|hp|hit points|dc)\b", each)]
    known = [each for each in parts if understood("swallow whole", each) and each[0].isdigit()]
    brought = [_as_a_rider(each) for each in parts if each in others or each == "energy drain"]
    unknown = [f"plus {each}" for each in parts if each not in known and _as_a_rider(each) not in brought]
    rest = [each for each in SENTENCE.split(prose) if not _only_tells_how(each)] if damage else []
    phrases = ["swallows" * bool(like), " plus ".join(known), *brought, _largest(prose, size), _inside(inside)]
    ability = written("swallow whole" if usual(name).words else name, phrases, [*unknown, *rest])
    return ability if ability.trigger and known else shown(name, [brackets], prose)


def _as_a_rider(name: str) -> str:
    return "1 level" if name == "energy drain" else f"brings {name}"


def _inside(figures: str) -> str:
    ac, points = (
        re.search(r"AC [0-9]+", figures),
        re.search(r"hp [0-9]+|[0-9]+ hp", figures.replace("hit points", "hp")),
    )
    return ", ".join(each[0] for each in (ac, ac and points) if each)


def _largest(prose: str, size: str) -> str:
    """The phrase for the largest that it can swallow, where that is stated."""
    if re.search(r"\b(?:swallow|engulf)\b[^.]{0,40}\bof its (?:own )?size or smaller", prose):
        return f"up to {size}"
    found = re.search(rf"\bswallow\b[\w ]{{0,20}}\bup to ({_SIZE})\b", prose)
    return f"up to {found[1]}" if found else ""


def _only_tells_how(sentence: str) -> bool:
    sentence = _LIKE_SWALLOWING.sub("cut", sentence)
    harms = harms_in(sentence) - DETAILS - {"engulf", "engulfs", "engulfed"}
    return (
        bool(_GETTING_IN_OR_OUT.search(sentence))
        and not harms
        and not re.search(r"\b(?:not|no|sav\w+|trampl\w+)\b(?! hole)", sentence)
    )


def raking(brackets: str, attacks: Sequence[Attack]) -> str:
    """With the bonus of its claws, where the brackets give none. Its own threat range is too slight to keep."""
    brackets = re.sub(r"/[0-9]+-20\b", "", re.sub(r"s[;,] \+", "s +", brackets))
    if found := re.match(r"[0-9] (claw|talon)s(?=[;,])", brackets):
        bonus = next((each.bonuses[0] for each in attacks if found[1] in each.name and each.bonuses), None)
        return brackets if bonus is None else f"{found[0]} {bonus:+}{brackets[found.end() :]}"
    return brackets


def attaching(
    attacks: tuple[Attack, ...], abilities: Sequence[Ability], prose: str
) -> tuple[tuple[Attack, ...], list[Ability]] | None:
    """Its hit is a grab that needs no check. Each later turn brings that hit's damage, and any draining."""
    latches = [each for each in attacks if ATTACH in each.riders]
    beside = {(each.kind, each.routine) for each in latches}
    rivals = (each for each in attacks if "grab" in each.riders or (each.kind, each.routine) in beside)
    if len(latches) != 1 or latches[0].number > 1 or any(each not in latches for each in rivals):
        return None  # it could go on fighting with the others
    bite, drains = latches[0], [each for each in abilities if each.trigger == "grab"]
    harms = [f"{bite.damage} {bite.energy or 'weapon'}"] if bite.damage.maximum > 0 else []
    harms += ["1 nonlethal"] * (bite.damage != Dice() and not harms)  # the least that a hit deals
    harms += [f"{each.damage} {each.energy}".strip() for each in bite.extras]
    harms += filter(read_rider, bite.riders)
    harms += [_phrase(outcome) for each in drains for outcome in each.outcomes]
    if not all(harms) or any(each.dc for each in drains):
        return None
    riders = [f"brings {each}" for each in bite.riders if any(it.name == each != ATTACH for it in abilities)]
    rest = [each for each in SENTENCE.split(prose) if each and (_MORE_THAN_HOLDING.search(each) or _is_odd(each))]
    attach = written(ATTACH, [", ".join(harms), *(riders if harms else ())], rest)
    grabbing = tuple(dict.fromkeys("grab" if each == ATTACH else each for each in bite.riders))
    attacks = tuple(each._replace(riders=grabbing) if each in latches else each for each in attacks)
    return (attacks, [*(each for each in abilities if each.name != ATTACH), attach]) if attach.trigger else None


def _is_odd(sentence: str) -> bool:
    return not _HOLDING_ON.search(sentence) or bool(harms_in(sentence) - DETAILS)


def _phrase(outcome: Outcome) -> str:
    """Nothing for a harm that has no plain words."""
    nouns = {"damage": outcome.to, "ability-damage": outcome.to.title(), "ability-drain": f"{outcome.to.title()} drain"}
    return f"{outcome.amount} {nouns[outcome.kind]}".strip() if outcome.kind in nouns else ""
