"""Joining a creature's attacks to the abilities that come with their hits."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import Attack, Extra
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, SCORE
from bloodied.formats.abilities.reading import read_ability, read_rider, written
from bloodied.formats.damage import is_rider
from bloodied.formats.words import regex

_UNTYPED = rf"({AMOUNT}) ((?:un)?holy|divine|profane|sacred|untyped|precision|energy)(?: damage)?"
_OF_A_SCORE = rf"({AMOUNT}) {SCORE}"
_SPELLINGS = {
    rf"^({AMOUNT}) ({SCORE}) bleed$": r"bleed \1 \2",
    r" nonlethal (?:cold|fire)$": " nonlethal",
    r" hellfire$": " half fire",
    r" on (?:a )?crit(?:ical)?(?: hit)?s?$": " on a critical",
    r" (?:vs\.?|against) (\w+?)s?(?: creatures| foes)?$": r" if \1",
}
_SAVED_FOR_HALF = re.compile(r"(fort|ref|will)[a-z]*\.? dc ([0-9]{1,2}) half")


def joined(
    attacks: tuple[Attack, ...], abilities: tuple[Ability, ...]
) -> tuple[tuple[Attack, ...], tuple[Ability, ...]]:
    """Each rider that is an ability is named as the ability is, and each ability that an attack names is a rider."""
    own = [ability for ability in abilities if not spelt_out(ability, attacks)]
    if any(ability.name == "poison" and ability.trigger for ability in own):
        attacks = tuple(map(_without_label, attacks))
    named = {rider for attack in attacks for rider in attack.riders}
    own = [_on_a_hit(ability) if ability.name in named else ability for ability in own]
    own = [_rending(ability, attacks) for ability in own]
    listed = {ability.name for ability in own}
    riders = (read_rider(rider) for attack in attacks for rider in attack.riders if rider not in listed)
    return attacks, tuple(dict.fromkeys([*own, *filter(None, riders)]))


def respelt(attack: Attack) -> Attack:
    """With its riders' dice in the words that the rules read: "1 con bleed" as "bleed 1 con"."""
    riders: list[str] = []
    for rider in attack.riders:
        if untyped := regex(_UNTYPED).fullmatch(rider):
            # An aligned weapon's dice go with its name, as they work only on some.
            if not re.search(rf"\b{untyped[2]}\b", attack.name):
                attack = attack._replace(extras=(*attack.extras, Extra(parse_dice(untyped[1]))))
            continue
        if (
            riders
            and re.fullmatch(rf"{SCORE}(?: damage| drain)", rider)
            and (last := regex(_OF_A_SCORE).fullmatch(riders[-1]))
        ):
            riders[-1], rider = f"{last[0]} {rider.split()[1]}", f"{last[1]} {rider}"
        words = rider
        for form, instead in _SPELLINGS.items():
            words = regex(form).sub(instead, words)
        riders.append(words if read_rider(words) and is_rider(words) else rider)
    return attack._replace(riders=tuple(riders))


def as_described(attack: Attack, paragraphs: Mapping[str, str]) -> Attack:
    """That a spit or a ray need only touch may be said in its description alone."""
    is_touch = attack.kind == "ranged" and "ranged touch attack" in paragraphs.get(attack.name, "")
    return attack._replace(touch=True) if is_touch else attack


def spelt_out(ability: Ability, attacks: Iterable[Attack]) -> bool:
    """Whether an attack's brackets already say all of it, as with "1d4 str damage"."""
    return ability == read_rider(ability.name) and any(ability.name in attack.riders for attack in attacks)


def without_retold(attack: Attack, abilities: Iterable[Ability]) -> Attack:
    """Its "plus blind" or "plus 1d4 Con" is no more than the described ability that comes with the same hit."""
    played = {each.name: each for each in abilities if each.trigger == "hit"}
    states = {each.to for name in attack.riders if name in played for each in played[name].outcomes}
    bare = [name for name in attack.riders if name not in played and " " not in name]
    retold = [name for name in bare if harms_in(f"{name} {name}s") & states]
    does = {(it.kind, it.amount, it.to) for name in attack.riders if name in played for it in played[name].outcomes}
    for rider in filter(None, (read_rider(name) for name in attack.riders if name not in played)):
        retold += [rider.name] * all((each.kind, each.amount, each.to) in does for each in rider.outcomes)
    return attack._replace(riders=tuple(name for name in attack.riders if name not in retold))


def saved_for_half(attack: Attack, others: Sequence[Ability]) -> tuple[Attack, list[Ability]]:
    """A touch of "7d6, Fort DC 18 half" deals its damage by an ability of its own name."""
    save = next(filter(None, map(_SAVED_FOR_HALF.fullmatch, attack.riders)), None)
    if not save or not is_rider(attack.name) or any(each.name == attack.name for each in others):
        return attack, []
    dealt = f"{attack.damage} {attack.energy}".strip()
    touch = written(attack.name, ["on a hit", dealt, f"{save[1].title()} DC {save[2]} half"])
    riders = tuple(attack.name if rider == save[0] else rider for rider in attack.riders)
    return attack._replace(damage=Dice(), energy="", riders=riders), [touch]


def _without_label(attack: Attack) -> Attack:
    if not attack.poison:
        return attack
    return attack._replace(poison=0, riders=tuple(dict.fromkeys(("poison", *attack.riders))))


def _on_a_hit(ability: Ability) -> Ability:
    """A spell or a breath stays an action, though an attack may share its name."""
    if ability.trigger != "action" or ability.targets > 1 or ability.touch or "(" not in ability.text:
        return ability
    return read_ability(ability.text.replace("(", "(on a hit, ", 1))


def _rending(ability: Ability, attacks: tuple[Attack, ...]) -> Ability:
    """A rend names its attack as the attack line does. With none named, it goes with the first pair."""
    if ability.trigger != "rend":
        return ability
    melee = [attack for attack in attacks if attack.kind == "melee"]
    fitting = [attack for attack in melee if ability.attack and ability.attack in attack.name]
    fitting = fitting or [attack for attack in melee if attack.number >= ability.hits]
    return ability._replace(attack=fitting[0].name) if fitting else ability
