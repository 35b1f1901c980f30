"""The interactive prompt: completion, history, and asking for the players' dice."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession, prompt
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.validation import Validator

from bloodied.cli.board import board, told
from bloodied.cli.output import console, harmless
from bloodied.core.errors import Refused
from bloodied.table.campaign import Campaign
from bloodied.table.home import data_folder
from bloodied.table.language.completion import completions
from bloodied.table.rolls import RollNeeded
from bloodied.table.storage.entry import Entry

THE_REST = "r"


class TableCompleter(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        start = len(typed) - typed.rfind(" ") - 1
        return (Completion(word, -start) for word in completions(self.campaign.snapshot(), typed))


def converse(campaign: Campaign) -> None:
    session: PromptSession[str] = PromptSession(
        "> ", history=_history(), completer=TableCompleter(campaign), complete_while_typing=False
    )
    console().print(f"{campaign.path}\nType help for the commands, Tab to complete, and quit to leave.", style="dim")
    seen = _draw(campaign)
    while True:
        try:
            line = session.prompt().strip()
            if line.lower() in ("quit", "exit", "q"):
                return
            for part in line.splitlines():
                seen = _play(campaign, part, seen)
            seen = seen if line else _draw(campaign)
        except Refused as refusal:
            console().print(harmless(str(refusal)), style="red")
        except KeyboardInterrupt:
            console().print("Cancelled. Type quit to leave.", style="dim")
        except EOFError:
            return


def _history() -> History:
    try:
        path = data_folder() / "history"
        path.touch()
    except (OSError, Refused):
        return InMemoryHistory()
    return FileHistory(path)


def _draw(campaign: Campaign) -> int:
    state = campaign.state()
    console().print(board(state, console().width))
    return int(state["position"])


def _play(campaign: Campaign, line: str, seen: int) -> int:
    if line.lower() == "show":
        return _draw(campaign)
    if (position := campaign.position) > seen:
        _print((f"elsewhere: {entry.line}", "cyan") for entry in campaign.log(min(10, position - seen)))
    entry, shown = _run_asking(campaign, line)
    _print(told(entry._replace(reasons=entry.reasons[shown:])))
    _print((notice, "cyan") for notice in campaign.take_notices())
    if not entry.number:
        return position
    console().print()
    return _draw(campaign)


def _print(lines: Iterable[tuple[str, str]]) -> None:
    for text, style in lines:
        console().print(harmless(text), style=style)


def _run_asking(campaign: Campaign, line: str) -> tuple[Entry, int]:
    """The entry, and how many of its reasons were shown on the way."""
    answers: list[int | None] = []
    ask, seen, shown = True, None, 0
    while True:
        position = campaign.position
        try:
            return campaign.run(line, ask=ask, answers=answers, seen=seen), shown
        except RollNeeded as needed:
            # The answers belong to these rolls only while nobody else changes the table.
            seen = position
            _print((str(reason), "dim") for reason in needed.so_far[shown:])
            shown = len(needed.so_far)
            answer = _ask(needed)
            ask = answer != THE_REST
            answers.append(int(answer) if answer.isdecimal() else None)


def _ask(needed: RollNeeded) -> str:
    keys = KeyBindings()

    @keys.add(THE_REST)
    def roll_the_rest(event: KeyPressEvent) -> None:
        event.app.exit(result=THE_REST)

    def possible(text: str) -> bool:
        return not text.strip() or (
            text.strip().isdecimal() and len(text) < 9 and needed.low <= int(text) <= needed.high
        )

    validator = Validator.from_callable(possible, f"{needed.dice} gives {needed.low} to {needed.high}")
    question = f"{needed} (Enter rolls it, {THE_REST} rolls the rest): "
    return prompt(question, key_bindings=keys, validator=validator, validate_while_typing=False).strip()
