"""Making abilities of the sentences that tell of a hold, a reprisal, or harm to a weapon."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.whom import CONDITIONS
from bloodied.formats.abilities.descriptions.clauses import HELD, VICTIM, named
from bloodied.formats.abilities.descriptions.doubts import says_more
from bloodied.formats.abilities.descriptions.sentences import attacks_named, stem
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY
from bloodied.formats.abilities.reading import read_ability, written
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.holding import occasions
from bloodied.formats.abilities.special.holding.harming import HoldHarm, amended, harm_of, parts_of
from bloodied.formats.abilities.special.holding.holdings import Holdings
from bloodied.formats.abilities.special.holding.insides import takes_inside
from bloodied.formats.abilities.special.holding.occasions import ACTION, GRIP, HIT, INSIDE, KEPT, WITH, HoldOccasion
from bloodied.formats.abilities.special.holding.weapons import weapon_harm

_STATE = "|".join(CONDITIONS)
_HINDERED = rf"(?:against|to) (?:an?y? )?(?P<whom>(?:{_STATE})(?:,? (?:or )?(?:{_STATE}))*) {VICTIM}"
_WORSE = (
    rf"(?P<by>[\w' ]+?) (?:deals?|inflicts?) (?P<more>an (?:additional|extra) )?(?P<dice>{AMOUNT}) (?:points of )?"
    rf"(?:(?P<energy>{ENERGY}) )?damage"
)
_OF_A_THING = re.compile(r"(?<!natural )\b(?:weapon|object|item|armor|ammunition)s? (?:takes?|must|is|are|gains?)\b")
# It catches bystanders too, or only some weapons set it off in words that weren't read.
_WIDER = re.compile(r"\b(?:adjacent|nearby|within [0-9]|with an? [\w -]+ weapon)")
_ON_THE_HINDERED = (re.compile(rf"{_HINDERED}, {_WORSE}\."), re.compile(rf"{_WORSE} {_HINDERED}\."))


class Passage(NamedTuple):
    """A sentence that tells when something comes, and those that go on from it."""

    occasions: list[HoldOccasion]
    first: str  # named, and without its occasions
    sentences: list[str]


def passages(told: Mapping[str, str]) -> Iterator[Passage]:
    passage = None
    for sentence, words in told.items():
        found, rest = occasions.occasions_in(words)
        if found:
            yield from [passage] if passage else []
            passage = Passage(found, rest, [sentence])
        elif passage:
            passage.sentences.append(sentence)
    yield from [passage] if passage else []


def play(block: Holdings, power: PrintedPower, passage: Passage) -> bool:
    """All of a passage's occasions, or none."""
    whens = {each.when for each in passage.occasions}
    held = any(each.startswith((GRIP, HELD)) for each in whens)
    if (held and not block.grabs()) or _OF_A_THING.search(passage.first) or _WIDER.search(passage.first):
        return False
    owner, later = power.owner._replace(attacks=block.attacks), passage.sentences[1:]
    harm = harm_of(passage.first, later, owner, block.riders(), held=held, inside=whens == {INSIDE})
    if not harm:
        return False
    was = block.as_it_is()
    recurs = occasions.recurs(named(passage.sentences[0], power.owner.name))
    acts = any(occasions.takes_an_action(named(each, power.owner.name)) for each in later)
    told = (it._replace(when=it.when + ACTION) if acts and it.when in (HELD, KEPT) else it for it in passage.occasions)
    if all(_play_on(block, power, each, harm, recurs=recurs) for each in told):
        return True
    block.go_back(was)
    return False


def _play_on(block: Holdings, power: PrintedPower, occasion: HoldOccasion, harm: HoldHarm, *, recurs: bool) -> bool:
    when, phrases = occasion.when, [*harm.phrases, *(f"brings {each}" for each in harm.brings)]
    when = HELD if harm.strikes and when == GRIP else when
    if when == INSIDE or (when.startswith(WITH) and when != GRIP):
        leader = block.inside() if when == INSIDE else block.named(when.removeprefix(WITH))
        return bool(leader and leader.trigger and _join(block, power, leader, harm, recurs=recurs))
    if when == HIT:
        ability = None if harm.brings else block.add(power, when, phrases, harm.left)
        return bool(ability and block.ride(ability.name, occasion.words))
    ability = block.add(power, when, [*phrases, "once a turn" * (recurs and when == GRIP)], harm.left)
    if ability and when == KEPT:
        guess = "a grapple check on one whom it holds is enough, and costs it no attacks"
        block.guesses.append(f"{ability.name} ({GUESSED} {guess})")
    return bool(ability)


def _join(block: Holdings, power: PrintedPower, leader: Ability, harm: HoldHarm, *, recurs: bool) -> bool:
    """A plain harm inside is one more of each round's. Any other comes once, as a rider."""
    more, left = [f"brings {each}" for each in harm.brings], [*parts_of(leader)[1], *harm.left]
    alone = written(power.name + " harm", [HIT, *harm.phrases])
    plain = not alone.dc and all(each.kind not in ("effect", "bleed", "death") for each in alone.outcomes)
    if takes_inside(leader) and plain:
        dealt = " ".join(str(each.amount) for each in leader.outcomes) + f" {leader.text.partition('not mod')[0]}"
        retold = [bool(each.amount.terms) and str(each.amount) in dealt for each in alone.outcomes]
        if any(retold) and not all(retold):
            return False
        if any(each.kind == "energy-drain" for each in alone.outcomes):  # in place of the one that was assumed
            block.put(leader, leader := read_ability(leader.text.replace(", 1 level,", ",", 1)))
        more = [*(() if any(retold) else harm.phrases), *more]
    elif recurs and harms_in(" ".join(harm.phrases)) - DETAILS:
        return False
    elif rider := block.add(power, HIT, harm.phrases, harm.left):
        more, left = [f"brings {rider.name}", *more], parts_of(leader)[1]
    else:
        return False
    joined = amended(leader, [each for each in more if each.removeprefix("brings ") not in leader.riders], left)
    block.put(leader, joined)
    return joined.trigger == leader.trigger


def harm_weapons(block: Holdings, power: PrintedPower, told: Mapping[str, str]) -> list[str]:
    if not (found := weapon_harm(list(told.values()))):
        return []
    (when, *phrases), used = found[0], [list(told)[place] for place in found[1]]
    meant = f"{power.name} {used[0]}"
    if when == HIT and not any(stem(each.name) in meant or power.name in each.riders for each in block.attacks):
        return []
    if not (ability := block.add(power, when, phrases)):
        return []
    aim = "it goes for weapons and never armour, and " * (when == HIT and block.ride(ability.name, meant))
    block.guesses.append(f"{ability.name} ({GUESSED} {aim}one who loses a weapon fights on with a makeshift one)")
    return used


def on_the_hindered(block: Holdings, power: PrintedPower, sentence: str) -> bool:
    """An attack that deals more to one who is prone, say."""
    if not (found := next(filter(None, (each.fullmatch(sentence) for each in _ON_THE_HINDERED)), None)):
        return False
    by = found["by"].replace("OWNER", power.owner.name.lower())
    blow = next(iter(attacks_named(by, block.attacks)), None)
    if not blow or says_more(found["by"].replace("OWNER", "")):
        return False
    more = parse_dice(found["dice"]) if found["more"] else _beyond(parse_dice(found["dice"]), blow.damage)
    whom = found["whom"].replace(",", " or").replace("or or", "or")
    whom = whom.replace("helpless", "helpless or paralyzed or asleep or unconscious")
    ability = more and block.add(power, HIT, [f"{more} {found['energy'] or 'weapon'} if {whom}"])
    return bool(ability and block.ride(ability.name, by))


def _beyond(whole: Dice, part: Dice) -> Dice | None:
    """The dice that make one roll up to another, if both are of one sort."""
    if len(whole.terms) != 1 or len(part.terms) != 1 or whole.bonus != part.bonus or whole.number <= part.number:
        return None
    sides = {(each.maximum - each.bonus) // each.number for each in (whole, part)}
    return parse_dice(f"{whole.number - part.number}d{min(sides)}") if len(sides) == 1 else None
