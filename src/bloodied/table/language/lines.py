"""The table language: which words are names, which is the command, and who carries it out."""

import re
from collections.abc import Callable
from functools import partial

from bloodied.combat.contract.options import settings, spelled
from bloodied.core.clock import PASTIMES, clock_words
from bloodied.core.dice import MINUS_SIGNS
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.table.language import care, harm, passing, roster, sheets, turns
from bloodied.table.language.help import HELP
from bloodied.table.language.names import GROUPS, RESERVED, find_all, matches, words_in_name
from bloodied.table.language.words import Word, joined, no_more
from bloodied.table.scene import Scene, Target
from bloodied.table.views import creatures as views

OnMany = Callable[[Scene, list[Target], list[Word]], None]
_AMOUNT = re.compile(r"[+-]|[0-9]|d[0-9%]+($|[+-])")


def each(command: Callable[[Scene, Target, list[Word]], None]) -> OnMany:
    def on_many(scene: Scene, targets: list[Target], words: list[Word]) -> None:
        for target in targets:
            command(scene, target, words)

    return on_many


def _set(scene: Scene, target: Target, words: list[Word]) -> None:
    sheets.override(scene, target, words)
    if scene.state.fight and not scene[target.id].place and not scene[target.id].health.dead:
        turns.join(scene, target.id)  # raised from the dead


def _why(scene: Scene, target: Target, words: list[Word]) -> None:
    no_more(words, "why")
    for line in views.why(scene[target.id]):
        scene.answer(scene[target.id].name, line)


def _outlook(scene: Scene, target: Target, words: list[Word]) -> None:
    no_more(words, "outlook")
    scene.answer(scene[target.id].name, views.outlook_json(scene[target.id], scene.state.clock)["words"])


def _show(scene: Scene, words: list[Word]) -> None:
    no_more(words, "show")
    scene.answer("", f"{scene.state.rules.label}, {clock_words(scene.state.clock)}")
    for creature in scene.everyone():
        scene.answer(creature.name, views.standing(creature))


def _help(scene: Scene, words: list[Word]) -> None:
    topic = joined(words).lower()
    found = [(line, meaning) for line, meaning in HELP if topic in f"{line} {meaning}".lower()]
    for line, meaning in found or HELP:
        scene.answer("", f"{line:<34} {meaning}")


def _rules(scene: Scene, words: list[Word]) -> None:
    if words:
        return roster.set_rules(scene, words)
    for setting in settings(scene.system.options):
        if setting.choices or setting.value != setting.default:
            scene.answer("", f"{setting.name}={spelled(setting.value)}: {setting.help}")
    return scene.answer("", f"{scene.state.rules.label}: {scene.system.summary}")


COMMANDS: dict[str, Callable[[Scene, list[Word]], None]] = {
    "add": roster.add,
    "load": roster.load,
    "option": roster.set_options,
    "rules": _rules,
    "fight": turns.start_fight,
    "next": turns.next_turn,
    "delay": turns.delay_turn,
    "end": turns.end_fight,
    **{name: partial(passing.spend_time, activity) for name, activity in PASTIMES.items()},
    "show": _show,
    "help": _help,
}
VERBS: dict[str, OnMany] = {
    "attacks": harm.attack,
    "acts": each(harm.act),
    "fall": harm.fall,
    "con-damage": each(partial(harm.con_loss, False)),
    "con-drain": each(partial(harm.con_loss, True)),
    "heal": care.heal,
    "temp": care.temp,
    "cure": each(care.cure),
    "treat": each(care.treat),
    "stabilize": each(care.stabilize),
    "bind": each(care.bind),
    "wind": care.wind,
    "is": each(care.impose),
    "not": each(care.clear),
    "set": each(_set),
    "level": each(sheets.level_up),
    "hide": each(partial(roster.hide, True)),
    "reveal": each(partial(roster.hide, False)),
    "remove": roster.remove,
    "delay": each(turns.delay),
    "go": each(turns.go),
    "init": each(turns.set_initiative),
    "before": each(partial(turns.reorder, False)),
    "after": each(partial(turns.reorder, True)),
    "why": each(_why),
    "outlook": each(_outlook),
}
SPELLINGS = {"attack": "attacks", "stabilise": "stabilize", "are": "is", "falls": "fall", "delays": "delay", "?": "why"}


def carry_out(scene: Scene, words: list[Word]) -> None:
    first = words[0].plain
    costed = scene.system.ticks_a_round and scene.state.fight and len(words) == 2 and words[1].plain.isdecimal()
    if first == "n" and costed and matches("n", scene.everyone()):
        raise Refused(f"'n {words[1]}' could be a turn or damage. Type next {words[1]}, or more of the name.")
    if first == "n" and (len(words) == 1 or costed):
        first = "next"
    if first in ("quit", "exit"):
        raise Refused(
            "Everything is saved already. At the prompt, quit goes on a line by itself; a page can be closed."
        )
    if command := COMMANDS.get("help" if first == "?" else first):
        return command(scene, words[1:])
    targets, rest = _take_targets(scene, words)
    verb = SPELLINGS.get(rest[0].plain, rest[0].plain) if rest else "why"
    if any(target.half for target in targets) and verb in VERBS and verb not in ("heal", "fall"):
        raise Refused(f"A / after a name halves damage or healing, not {verb}.")
    if verb in VERBS:
        return VERBS[verb](scene, targets, rest[1:])
    return (care.heal if verb.startswith("+") else harm.damage)(scene, targets, rest)


def _is_amount(word: Word) -> bool:
    return bool(_AMOUNT.match(word.plain.translate(MINUS_SIGNS)))


def _is_verb(word: Word) -> bool:
    return word.plain in VERBS or word.plain in SPELLINGS


def _take_targets(scene: Scene, words: list[Word]) -> tuple[list[Target], list[Word]]:
    everyone = scene.everyone()

    def is_name(text: str) -> bool:
        return text.lower() in GROUPS or text.endswith("*") or bool(matches(text.removesuffix("/"), everyone))

    def goes_on(rest: list[Word]) -> bool:
        """Whether these words can follow a name. It tells `orc 2 7` from `orc 2`, and Dragon 6 from a d6."""
        if not rest or rest[0].key or rest[0].plain in harm.FLAGS or rest[0].plain in harm.TAGS:
            return False
        return _is_verb(rest[0]) or _is_amount(rest[0]) or is_name(rest[0].text)

    targets: dict[int, Target] = {}
    while words and not (targets and _is_verb(words[0])):
        if (
            targets
            and _is_amount(words[0])
            and not (words[0].plain[0] == "d" and is_name(words[0].text) and goes_on(words[1:]))
        ):
            break
        length = words_in_name([str(word).removesuffix("/") for word in words], everyone)
        length = length if not _is_amount(words[length - 1]) or goes_on(words[length:]) else 1
        if targets and length == 1 and words[0].plain in (*harm.FLAGS, *harm.TAGS, *harm.FIGURES):
            raise Refused(f"The amount comes first, as in: br 7 {words[0]}. For a creature, type more of its name.")
        name, words = joined(words[:length]), words[length:]
        if not is_name(name):
            known = [*(VERBS if targets else sorted(RESERVED)), *(creature.name.lower() for creature in everyone)]
            raise unknown("command or creature", name, known)
        for creature in find_all(name.removesuffix("/"), everyone):
            if targets.get(creature.id) and not name.endswith("/"):
                raise Refused(f"{creature.name} is named twice, the second time as {quoted(name)}.")
            targets[creature.id] = Target(creature.id, name.endswith("/"))
    return list(targets.values()), words
