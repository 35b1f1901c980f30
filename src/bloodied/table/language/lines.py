"""The table language: which words are names, which is the command, and what action they make."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bloodied.combat.actions.action import Action
from bloodied.combat.actions.care import Bind, Stabilize, Wind
from bloodied.combat.actions.casting import MarkSpent, Resist
from bloodied.combat.actions.harm import Act, Escape, Release, Stand
from bloodied.combat.actions.turns import EndFight
from bloodied.combat.contract.deeds import MANOEUVRE_VERBS
from bloodied.core.abilities import SCORES
from bloodied.core.clock import PASTIMES
from bloodied.core.errors import Refused
from bloodied.table.keeping.roster import ClearFoes, Hide, Remove
from bloodied.table.language import (
    care,
    deeds,
    effects,
    harm,
    masking,
    questions,
    referee,
    roster,
    summoning,
    swaying,
    turns,
)
from bloodied.table.language.names import matches, words_in_name
from bloodied.table.language.sentence import Answer, Sentence, take_targets
from bloodied.table.language.words import Word, no_more, refuse_lacking, whole
from bloodied.table.state import State

Reader = Callable[[Sentence], Action | Answer]


def _wind(line: Sentence) -> Action:
    numbered = bool(line.words) and line.words[0].plain.isdecimal()
    no_more(line.words[numbered:], "wind")
    return Wind(line.ids, whole(line.words[0].plain, "The number of hit dice", 1, 100) if numbered else 0)


def _bare(word: str, make: Callable[..., Action]) -> Reader:
    """A command or a verb that nothing follows."""

    def read(line: Sentence) -> Action:
        no_more(line.words, word)
        return make(line.ids) if line.targets else make()

    return read


COMMANDS: dict[str, Reader] = {
    "add": roster.add,
    "load": roster.load,
    "bring": roster.bring,
    "encounters": roster.encounters,
    "clear": _bare("clear", ClearFoes),
    "option": roster.option,
    "rules": lambda line: roster.change_rules(line) if line.words else questions.rules(line),
    "effect": effects.define,
    "effects": questions.effects,
    "fight": turns.fight,
    "next": turns.next_turn,
    "delay": turns.delay,
    "end": _bare("end", EndFight),
    **{name: partial(turns.spend_time, activity) for name, activity in PASTIMES.items()},
    "night": turns.night,
    "timer": referee.timer,
    "roll": referee.roll,
    "note": referee.note,
    "show": questions.show,
    "help": questions.help,
}
VERBS: dict[str, Reader] = {
    "attacks": harm.attack,
    "turns": harm.turn_undead,
    "uses": summoning.uses,
    "summons": summoning.summons,
    "splits": summoning.splits,
    "acts": _bare("acts", Act),
    "stands": _bare("stands", Stand),
    "escapes": _bare("escapes", Escape),
    "releases": _bare("releases", Release),
    **{verb: partial(deeds.manoeuvre, name) for name, verb in MANOEUVRE_VERBS.items()},
    "carries": deeds.carries,
    "drops": deeds.drops,
    "drinks": deeds.drinks,
    "raise": deeds.raise_dead,
    "fall": harm.fall,
    "heal": care.heal,
    "temp": care.temp,
    "cure": care.cure,
    "treat": care.treat,
    "stabilize": _bare("stabilize", Stabilize),
    "bind": _bare("bind", Bind),
    "wind": _wind,
    "is": effects.impose,
    "not": effects.clear,
    "save": effects.save,
    "bleed": effects.bleed,
    "ongoing": effects.ongoing,
    "poison": partial(effects.afflict, "poison"),
    "disease": partial(effects.afflict, "disease"),
    **{f"{score}-damage": partial(effects.lose_score, score, False) for score in SCORES},
    **{f"{score}-drain": partial(effects.lose_score, score, True) for score in SCORES},
    "energy-drain": effects.energy_drain,
    "restore": effects.restore,
    "set": roster.edit,
    "level": roster.level_up,
    "hide": _bare("hide", Hide),
    "reveal": _bare("reveal", partial(Hide, hidden=False)),
    "mask": masking.mask,
    "unmask": masking.unmask,
    "remove": _bare("remove", Remove),
    "delay": turns.delay,
    "ready": turns.ready,
    "go": turns.go,
    "init": turns.initiative,
    "before": partial(turns.reorder, False),
    "after": partial(turns.reorder, True),
    "morale": referee.morale,
    "resists": _bare("resists", Resist),
    "reacts": _bare("reacts", MarkSpent),
    "bonus-acts": _bare("bonus-acts", partial(MarkSpent, cost="bonus")),
    "why": questions.why,
    "outlook": questions.outlook,
}
SPELLINGS = {
    **{"attack": "attacks", "use": "uses", "casts": "uses", "stand": "stands", "escape": "escapes", "falls": "fall"},
    **{"stabilise": "stabilize", "are": "is", "saves": "save", "bleeds": "bleed", "delays": "delay", "?": "why"},
    **{name.replace(" ", "-"): verb for name, verb in MANOEUVRE_VERBS.items()},
    **{"readies": "ready", "goes": "go", "carry": "carries", "drink": "drinks", "release": "releases"},
}


def parse(
    words: list[Word], state: State, folder: Path | None = None, *, has_rolls: bool = False, was: Action | None = None
) -> Action | Answer:
    """Files are read from `folder`, and None forbids them. Nothing is rolled, and nothing changes."""
    words, said = swaying.take_said(words, state)
    return swaying.with_said(_parse(words, Sentence(state, words[1:], (), folder, has_rolls, was)), said)


def _parse(words: list[Word], line: Sentence) -> Action | Answer:
    if command := _command(words, line):
        return command(line)
    flags = (*harm.FLAGS, *harm.TAGS, *harm.FIGURES.keys() - VERBS.keys())
    targets, rest = take_targets(line.everyone, words, (*VERBS, *SPELLINGS), flags)
    verb = SPELLINGS.get(rest[0].plain, rest[0].plain) if rest else "why"
    if verb not in VERBS:
        return (care.heal if verb.startswith("+") else harm.damage)(line._replace(words=rest, targets=targets))
    refuse_lacking([Word(verb)], line.game)
    if any(target.half for target in targets) and verb not in ("heal", "fall"):
        raise Refused(f"A / after a name halves damage or healing, not {verb}.")
    return VERBS[verb](line._replace(words=rest[1:], targets=targets))


def _command(words: list[Word], line: Sentence) -> Reader | None:
    first, state = words[0].plain, line.state
    costed = state.rules.system.ticks_a_round and state.fight and len(words) == 2 and words[1].plain.isdecimal()
    if first == "n" and costed and matches("n", line.everyone):
        raise Refused(f"'n {words[1]}' could be a turn or damage. Type next {words[1]}, or more of the name.")
    if first == "n" and (len(words) == 1 or costed):
        first = "next"
    if first in ("quit", "exit"):
        raise Refused(
            "Everything is saved already. At the prompt, quit goes on a line by itself; a page can be closed."
        )
    # A night hag is no night, and nor is `night 7` with one on the table.
    if first in COMMANDS and len(words) > 1 and words_in_name([str(word) for word in words], line.everyone) > 1:
        return None
    if first in ("night", "clear") and len(words) > 1 and not words[1].key and matches(first, line.everyone):
        return None
    return COMMANDS.get("help" if first == "?" else first)
