"""What a creature can do now besides attack and cast, each with the line that does it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, TypedDict

from bloodied.combat.actions.readying import can_ready, has_readied
from bloodied.combat.contract.deeds import MANOEUVRE_VERBS
from bloodied.combat.creature.abilities import usable, uses_left
from bloodied.combat.creature.grips import is_gripping, is_held_by
from bloodied.core.names import several
from bloodied.table.state import Creature, State
from bloodied.table.views.effects import effect_words
from bloodied.table.views.sways import in_own_words

Kind = Literal["stance", "manoeuvre", "item", "turn", "remedy"]
_RESULTS = {
    **{"trip": "knock a foe down", "grapple": "take hold of a foe", "pin": "hold a grappled foe still"},
    **{"disarm": "make a foe drop what it holds", "bull rush": "push a foe back"},
    "sunder": "roll damage to what a foe holds, which the game master then settles",
    **{"overrun": "run through a foe, or knock it down", "shove": "knock a foe down, or push it back"},
}


class Offer(TypedDict):
    kind: Kind
    name: str
    number: int  # of a stance for which one is chosen; else 0
    label: str
    words: str  # what it does. They tell nothing of any other creature
    line: str  # follows the creature's name
    target: Literal["", "foe", "ally"]  # whose name then follows the line
    on: bool  # a stance that is taken up, which the line then ends


def offers(creature: Creature, state: State) -> list[Offer]:
    if creature.inert or not creature.stance.actions:
        return []
    return [*_turn(creature, state), *_stances(creature), *_manoeuvres(creature, state), *_items(creature)]


def _offer(kind: Kind, label: str, words: str, line: str, target: Literal["", "foe", "ally"] = "") -> Offer:
    return Offer(
        kind=kind,
        name=label,
        number=0,
        label=label[0].upper() + label[1:],
        words=words,
        line=line,
        target=target,
        on=False,
    )


def _turn(creature: Creature, state: State) -> Iterator[Offer]:
    fight, game = state.fight, state.rules.game
    in_order = fight and not fight.sides and not state.rules.system.ticks_a_round
    if has_readied(creature):
        yield _offer("turn", "go", "take the readied action now", "go")
    elif creature.place and creature.place.delaying:
        yield _offer("turn", "go", "step back in, after the present turn", "go")
    elif fight and can_ready(creature, fight):
        if "ready" not in game.lacks:
            yield _offer("turn", "ready", "end the turn, and keep one action to interrupt another's", "ready")
        if in_order and "delay" not in game.lacks:
            yield _offer("turn", "delay", "take the whole turn later", "delay")
    if fight and game.has_advantage:
        if not creature.stance.no_reactions:
            yield _offer("turn", "use reaction", "mark its reaction as spent until its turn", "reacts")
        if not creature.has("bonus-used"):
            yield _offer("turn", "use bonus action", "mark its bonus action as spent until its turn", "bonus-acts")
    if creature.has("prone") and "stands" not in game.lacks:
        yield _offer("remedy", "stand up", "get up from prone", "stands")
    if any(each.holder or each.ties.escape_dc for each in creature.status.effects) and "escapes" not in game.lacks:
        yield _offer("remedy", "try to escape", "break the hold", "escapes")


def _stances(creature: Creature) -> Iterator[Offer]:
    """One whose number is chosen is offered for each number."""
    stances, taken = creature.build.game.stances(creature.fighter), [each.effect for each in creature.status.effects]
    choices = Counter(each.name for each in stances)
    for effect in stances:
        chosen = next((each for each in effect.modifiers if each.stat in ("power", "arrows")), None)
        if not chosen and choices[effect.name] > 1:
            chosen = effect.modifiers[0]._replace(stat="power", amount=abs(effect.modifiers[0].amount))
        label = effect.name.replace("-", " ") + (f" {chosen.amount}" if chosen else "")
        line = f"is {effect.name}" + (f" {chosen.stat}={chosen.amount}" if chosen else "")
        on = any((each.name, set(each.modifiers)) == (effect.name, set(effect.modifiers)) for each in taken)
        offer = _offer(
            "stance",
            label,
            in_own_words(effect_words(effect), creature.build.game),
            f"not {effect.name}" if on else line,
        )
        offer.update({"name": effect.name, "number": chosen.amount if chosen else 0, "on": on})
        yield offer


def _manoeuvres(creature: Creature, state: State) -> Iterator[Offer]:
    if is_gripping(creature) or any(is_held_by(each, creature.id) for each in state.creatures.values()):
        yield _offer("remedy", "let go", "release whoever it holds", "releases")
    for name in () if creature.stance.no_attacks else creature.build.game.manoeuvres:
        if creature.build.game.labels.get(name) != "" and (name != "pin" or creature.has("grappled")):
            yield _offer("manoeuvre", name, _RESULTS[name], MANOEUVRE_VERBS[name], "foe")


def _items(creature: Creature) -> Iterator[Offer]:
    for item in usable(creature.sheet, creature.build.game):
        if item.is_consumable and (left := uses_left(creature, item)):
            words, line = f"{several(left, 'charge')} left", f'uses "{item.name}"'
            if item.on == "self":
                yield _offer("item", item.name, words, line)
            else:
                yield _offer("item", item.name, words, f"{line} on", "foe" if item.on == "foes" else "ally")
