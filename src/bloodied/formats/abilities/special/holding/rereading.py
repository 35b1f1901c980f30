"""A second reading of what the reader of descriptions has left, for whatever tells of a hold or a reprisal."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import Ability
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.descriptions.clauses import named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle, plain_part, says_more
from bloodied.formats.abilities.descriptions.prose import shown
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.judging.hold_trifles import trifle
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.holding import listed
from bloodied.formats.abilities.special.holding.harming import amended, as_shown, parts_of
from bloodied.formats.abilities.special.holding.holdings import Holdings, Saved
from bloodied.formats.abilities.special.holding.insides import retells_engulfing, takes_inside
from bloodied.formats.abilities.special.holding.passages import harm_weapons, on_the_hindered, passages, play
from bloodied.formats.abilities.usual import usual

_OF_HOLDS = re.compile(
    r"grappl|grab|swallow|engulf|attach|\bpin|constrict|\bheld\b|weapon|unarmed|melee|trampl|\brends?\b|stomach"
    r"|\bmetal\b|\b(?:against|to) (?:an? )?(?:helpless|prone|entangled)|creature (?:that )?(?:attacks|strikes|hits)"
)
_A_CHOICE = re.compile(r"\bone (?:of the following|additional ability)")
_LIMITED = re.compile(r"/day|\bevery\b|\bper\b")
_A_RULE = re.compile(
    r"[0-9]|\b(?:can|may|must|gains?|grants?|takes?|deals?|immun\w+|treated|functions?|action|if|when\w*|while|only|not"
    r"|spells?|bonus|round|damage|automatically|as (?:per|long))\b|n't\b"
)
_NOT_THE_STRIKER = re.compile(
    r"\bdamage to (?:all )?(?:adjacent creatures|creatures (?:adjacent|within))|\b(?:armor|shield) takes [0-9]"
    r"|\b(?:all|each|every) (?:adjacent creatures?|creatures? (?:adjacent|within))"
)
_HANGS = re.compile(r"\b(?:action|if|when|while|as long as|per day)\b")  # what follows may hold only then


def reread_holds(attacks: tuple[Attack, ...], abilities: Sequence[Ability], printed: Sequence[PrintedPower]) -> Saved:
    """The attacks and abilities, and the lab's guesses."""
    block = Holdings(attacks, [*abilities])
    powers = [each for each in printed if not (harmless("elsewhere", each.name) or _A_CHOICE.search(each.prose))]
    powers = [_with_its_dc(each) for each in powers if not _LIMITED.search(each.brackets)]
    for power in powers:
        listed.gain_grab(block, power)
    for power in powers:
        listed.gulp(block, power)
    for power in powers:
        whole = block.named(power.name)
        if whole and whole.trigger == "struck" and not whole.left_out and _NOT_THE_STRIKER.search(power.prose):
            block.put(whole, shown(power.name, (), power.prose))
        elif whole and (whole.left_out or _is_doubtful(block, power, whole)) and _OF_HOLDS.search(power.prose):
            _reread_best(block, power, whole)
    for ability in block.abilities:
        listed.bring_named(block, ability)
    listed.loosen_web(block)
    listed.latch(block)
    return block.as_it_is()


def _is_doubtful(block: Holdings, power: PrintedPower, whole: Ability) -> bool:
    """Whether it was given its trigger for want of another."""
    return block.is_idle(whole) or (whole.trigger == "action" and whole.targets == 1 and "action" not in power.prose)


def _with_its_dc(power: PrintedPower) -> PrintedPower:
    """The DC may stand only in its brackets."""
    dc = re.search(r"\bdc [0-9]+", power.brackets)
    if not dc or re.search(r"\bdc [0-9]", power.prose) or usual(power.name).words:
        return power
    return power._replace(prose=re.sub(r"\b(?=(?:fortitude|reflex|will) sav)", f"{dc[0]} ", power.prose, count=1))


def _reread_best(block: Holdings, power: PrintedPower, whole: Ability) -> None:
    """What was half read is also tried afresh, and the reading that leaves less is kept."""
    was, doubtful = block.as_it_is(), _is_doubtful(block, power, whole)
    _reread(block, power, whole)
    if not whole.trigger or power.brackets or usual(power.name).words or whole.course:
        return
    kept, least = block.as_it_is(), sum(len(each.left_out) for each in block.abilities)
    block.go_back(was)
    block.put(whole, unread := shown(power.name, (), power.prose))
    _reread(block, power, unread)
    dealt = {each.amount for own in block.abilities for each in own.outcomes}
    lost = any(each.amount not in dealt for each in whole.outcomes)
    if lost or unread in block.abilities or sum(len(each.left_out) for each in block.abilities) >= least + doubtful:
        block.go_back(kept)


def _reread(block: Holdings, power: PrintedPower, whole: Ability) -> None:
    unplayed, was = whole.left_out.lower(), block.as_it_is()
    told = {each: named(each, power.owner.name) for each in SENTENCE.split(power.prose)}
    left = [each for each in told if not whole.trigger or each.rstrip(".") in unplayed]
    engulfs = takes_inside(whole) and whole.trigger == "action"
    used = [each for each in left if engulfs and retells_engulfing(told[each])]
    used += harm_weapons(block, power, {each: told[each] for each in left})
    used += [each for each in left if each not in used and on_the_hindered(block, power, told[each])]
    colour = list[str]()
    for passage in passages({each: told[each] for each in left if each not in used}):
        earlier = (each for each in left[: left.index(passage.sentences[0])] if each not in (*used, *colour))
        if any(
            _HANGS.search(it) and _rules(block, it) and not trifle(it, grabs=block.grabs())
            for it in map(told.__getitem__, earlier)
        ):
            break
        if play(block, power, passage):
            used += passage.sentences
        elif not says_more(plain_part(passage.first)):
            colour.append(passage.sentences[0])
    rest = [each for each in left if each not in (*used, *colour) and not is_idle(told[each])]
    rest = [each for each in rest if _rules(block, told[each])]
    opening = left[: min(map(left.index, used), default=0)]  # which may only set the scene
    rest = [each for each in rest if each not in opening or harms_in(each) or _A_RULE.search(each)]
    made = block.abilities[len(was[1]) :]
    unsaid = [named(it.lower(), power.owner.name) for it in (*rest, *(it for each in made for it in parts_of(each)[1]))]
    if (
        made
        and all(each.attack == "natural" for each in made)
        and not all(trifle(each, grabs=block.grabs()) for each in unsaid)
    ):
        block.go_back(was)  # as a whole, it is known to need an unarmed foe
    elif used:
        _settle(block, power, [*used, *colour], rest, made)


def _settle(
    block: Holdings, power: PrintedPower, used: Sequence[str], rest: Sequence[str], made: Sequence[Ability]
) -> None:
    """What is still unplayed stays with the ability, or else goes to the first that was made of it."""
    if not (whole := block.named(power.name)):
        return
    again = [each for each in made if each.trigger == whole.trigger and {*whole.outcomes} & {*each.outcomes}]
    hits = [each for each in made if each.trigger == "hit"]  # which an attack may name
    if whole.trigger and not again and not (block.is_idle(whole) and not rest):
        left = [each for each in parts_of(whole)[1] if not any(it.rstrip(".") in each.lower() for it in used)]
        block.put(whole, amended(whole, (), left))
    elif first := next(iter([*again, *hits, *made]), None):
        played, left = parts_of(first)
        own = written(power.name, [played], left := [*as_shown(rest), *left])
        block.abilities.remove(whole)
        block.put(first, own if _does(own) == _does(first) else (own := amended(first, (), left)))
        block.rename(first.name, own.name)
    elif rest:
        block.put(whole, written(power.name, (), as_shown(rest)))
    else:
        block.abilities.remove(whole)


def _rules(block: Holdings, sentence: str) -> bool:
    """Whether it holds more than colour, and more than the extra dice that an attack prints."""
    printed = {str(it.damage) for each in block.attacks for it in each.extras}
    harms = harms_in(sentence)
    retold = harms and harms <= printed and not re.search(r"action|\bwithin|\bdc\b|\bwhile|\bif\b", sentence)
    return says_more(sentence) and not retold


def _does(ability: Ability) -> tuple[object, ...]:
    """By which to see whether a name implies more than its brackets say."""
    return (
        ability.trigger,
        ability.targets,
        ability.kinds,
        ability.only,
        [(it.kind, it.amount) for it in ability.outcomes],
    )
