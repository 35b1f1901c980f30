"""The interactive prompt: completion, history, and asking for the players' dice."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from prompt_toolkit import PromptSession, prompt
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import confirm
from prompt_toolkit.validation import Validator

from bloodied.cli.agreeing import agree
from bloodied.cli.board import board, told
from bloodied.cli.output import console, harmless
from bloodied.core.errors import Refused
from bloodied.table.campaign import Campaign
from bloodied.table.home import data_folder
from bloodied.table.language.completion import completions
from bloodied.table.rolls import RollNeeded
from bloodied.table.storage.entry import Entry
from bloodied.table.views.choices import reminders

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
    now = campaign.snapshot()
    if now.fight and now.fight.turn and (by_hand := reminders(now.creatures[now.fight.turn])):
        _print([(f"Not applied for {now.creatures[now.fight.turn].name}: {'; '.join(by_hand)}", "yellow")])
    return int(state["position"])


def _play(campaign: Campaign, line: str, seen: int) -> int:
    if line.lower() == "show":
        return _draw(campaign)
    if (position := campaign.position) > seen:
        _print((f"elsewhere: {entry.line}", "cyan") for entry in campaign.log(min(10, position - seen)))
    if line.lower().split()[:1] == ["amend"]:
        entry = _amend(campaign, line)
    elif (changing := campaign.who_would_change(line)) and not agree(changing):
        _print([("Nothing has changed.", "dim")])
        return position
    else:
        entry, asked = _asking(campaign, campaign.run, line, position if changing else None)
        _print(told(entry._replace(reasons=entry.reasons[asked.shown :])))
    _print((notice, "cyan") for notice in campaign.take_notices())
    if not entry.number:
        return position
    console().print()
    return _draw(campaign)


def _print(lines: Iterable[tuple[str, str]]) -> None:
    for text, style in lines:
        console().print(harmless(text), style=style)


@dataclass
class Asked:
    answers: list[int | None] = field(default_factory=list)
    more: bool = True  # whether to ask for further rolls
    seen: int | None = None  # the answers belong to these rolls only while nobody else changes the table
    shown: int = 0  # how many of the entry's reasons were printed on the way


def _asking(campaign: Campaign, run: Callable[..., Entry], line: str, seen: int | None = None) -> tuple[Entry, Asked]:
    asked = Asked(seen=seen)
    while True:
        position = campaign.position
        try:
            return run(line, ask=asked.more, answers=asked.answers, seen=asked.seen), asked
        except RollNeeded as needed:
            _print((str(reason), "dim") for reason in needed.so_far[asked.shown :])
            asked.seen, asked.shown = position, len(needed.so_far)
            answer = _ask(needed)
            asked.more = answer != THE_REST
            asked.answers.append(int(answer) if answer.isdecimal() else None)


def _amend(campaign: Campaign, line: str) -> Entry:
    """Show what will differ, and ask before doing it."""
    preview, asked = _asking(campaign, campaign.preview, line, campaign.position)
    _print(told(preview))
    if not confirm("Amend it?"):
        _print([("Nothing has changed.", "dim")])
        return preview
    return campaign.run(line, ask=asked.more, answers=asked.answers, seen=asked.seen)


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
