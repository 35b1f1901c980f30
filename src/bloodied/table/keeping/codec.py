"""Every action as JSON, for the log."""

from functools import cache, reduce
from operator import or_

import msgspec

from bloodied.combat.actions import care, casting, effects, harm, manoeuvres, raising, readying, referee, turning, turns
from bloodied.combat.actions.action import Action, OnEach
from bloodied.table.keeping import carrying, encounters, masks, roster, rules, sheets, splitting, summoning
from bloodied.table.storage.records import dump


@cache
def _decoder() -> msgspec.json.Decoder[Action]:
    playing = (care, casting, effects, harm, manoeuvres, raising, readying, referee, turning, turns)
    modules = (*playing, carrying, encounters, masks, roster, rules, sheets, splitting, summoning)
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    return msgspec.json.Decoder(reduce(or_, (each for each in kinds - {Action, OnEach} if issubclass(each, Action))))


def encode_action(action: Action) -> str:
    return dump(action)


def kind_of(text: str) -> str:
    """The name of a stored action's class, without the work of reading its sheets."""
    return msgspec.json.decode(msgspec.json.decode(text, type=dict[str, msgspec.Raw])["type"], type=str) if text else ""


def decode_action(text: str) -> Action:
    return _decoder().decode(text)
