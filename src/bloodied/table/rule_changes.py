"""What a change of rules would do, before it is made."""

from dataclasses import replace
from pathlib import Path

from bloodied.systems import Rules
from bloodied.table.keeping.rules import ChangeRules, SetOptions, upheaval
from bloodied.table.language.lines import parse
from bloodied.table.language.words import split_line, take_rolls
from bloodied.table.playing import play
from bloodied.table.rolls import Rolls
from bloodied.table.state import State


def who_would_change(before: State, change: Rules | str, chance: Rolls, folder: Path | None) -> list[str]:
    """Nobody, for a line that isn't about the rules."""
    if isinstance(change, Rules):
        change = change.held_to(before.rules.game, "this campaign")
        return _changed(replace(before, code=change.code or before.code), ChangeRules(change.record()), chance)
    words, given = take_rolls(split_line(change))
    action = parse(words, before, folder) if words and words[0].plain in ("rules", "option") else None
    chance.given.extend(given)
    return _changed(before, action, chance) if isinstance(action, ChangeRules | SetOptions) else []


def _changed(before: State, action: ChangeRules | SetOptions, chance: Rolls) -> list[str]:
    after = play(action, before, chance)[0].creatures
    return [f"{each.name}: {text}" for key, each in before.creatures.items() if (text := upheaval(each, after[key]))]
