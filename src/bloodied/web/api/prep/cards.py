"""A creature as the page lists and previews it, under the campaign's rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict, TypeVar

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet, Side
from bloodied.formats.abilities.coverage import not_modelled
from bloodied.formats.converting import conversion_notes
from bloodied.formats.fields import CONVERTED, write_fields
from bloodied.library.shelves import Shelf
from bloodied.systems import Rules
from bloodied.table.views.exports import stat_block

PAGE = 200  # creatures in one reply
T = TypeVar("T")


class Note(TypedDict):
    kind: Literal["refused", "converted", "plain", "unread", "unmodelled", "assumed"]
    text: str


class Maximum(TypedDict):
    pool: str
    label: str
    points: int


class Card(TypedDict):
    name: str
    side: Side
    hidden: bool  # it arrives so
    brief: str  # one line, for a list
    maxima: list[Maximum]
    block: list[tuple[str, str]]
    notes: list[Note]
    fields: dict[str, object]  # what the page sends back to mean this creature


def card(sheet: Sheet, rules: Rules) -> Card:
    shown = Card(
        name=sheet.name,
        side=sheet.side,
        hidden=sheet.hidden,
        brief="",
        maxima=[],
        block=[],
        notes=list(_notes(sheet)),
        fields=write_fields(sheet),
    )
    try:
        build = rules.system.build(sheet)
    except Refused as refusal:
        shown["notes"].insert(0, Note(kind="refused", text=str(refusal)))
        return shown
    pools = build.pools(build.fresh)
    figures = [f"{rules.game.rated_by} {rating}"] if (rating := rules.game.rating(sheet)) else []
    figures += [f"{pool.label} {pool.max}" for pool in pools]
    figures += [f"AC {rules.game.ac_words(build.ac)}", *(f"DR {each}" for each in build.dr)]
    shown["brief"] = " · ".join(figure.replace(" ", "\N{NO-BREAK SPACE}", 1) for figure in figures)
    shown["maxima"] = [Maximum(pool=pool.name, label=pool.label, points=pool.max) for pool in pools]
    shown["block"] = list(stat_block(replace(sheet, unread=(), assumed=()), rules, working=False))
    return shown


def _notes(sheet: Sheet) -> Iterator[Note]:
    converted = conversion_notes(sheet)
    yield from (Note(kind="converted", text=note.removeprefix(CONVERTED)) for note in converted)
    if sheet.plain:
        yield Note(kind="plain", text="With no hit dice it has plain HP, and dies at 0.")
    yield from (Note(kind="unread", text=text) for text in sheet.unread)
    if reminders := [each for each in not_modelled(sheet) if each not in sheet.unread]:
        yield Note(kind="unmodelled", text=", ".join(reminders))
    if assumed := [note for note in sheet.assumed if note not in converted]:
        yield Note(kind="assumed", text="; ".join(assumed))


class Newer(TypedDict):
    """How a sheet differs from that of the character of its name who is on the table."""

    name: str
    changes: list[str]


class Listed(TypedDict):
    key: str  # tells it from the others of its search or its file
    card: Card
    shelf: NotRequired[Shelf]
    newer: NotRequired[Newer]


class Listing(TypedDict):
    total: int
    start: int  # the place of the first of these among them all
    creatures: list[Listed]
    problems: list[str]


def listing(items: Sequence[T], start: int, listed: Callable[[T], Listed], problems: Sequence[str] = ()) -> Listing:
    page = [listed(item) for item in items[start : start + PAGE]]
    return Listing(total=len(items), start=start, creatures=page, problems=list(problems))
