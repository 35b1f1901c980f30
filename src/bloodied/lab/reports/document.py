"""A report as plain blocks, so that one report serves the terminal, Markdown, HTML and the web page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bloodied.core.tabular import escape_markdown, markdown_table
from bloodied.lab.estimates import Estimate


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A table whose first column names its rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    detail: bool = False  # left out of the terminal and Markdown, and folded away in HTML


class Panel(NamedTuple):
    title: str
    labels: Sequence[str]  # one for each bar or point
    series: dict[str, Sequence[Estimate | None]]
    axis: str = ""  # what the labels are


@dataclass(frozen=True)
class Chart:
    """Its figures are always in a grid too, so a format without pictures loses nothing."""

    title: str  # also the text for those who can't see it
    kind: Literal["bars", "lines"]
    panels: Sequence[Panel]

    def svg(self, dark: bool = False) -> str:
        from bloodied.lab.reports.charts import draw

        return draw(self, dark)


Block = Heading | Paragraph | Bullets | Grid | Chart


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    def markdown(self) -> str:
        return "\n".join(
            [f"# {escape_markdown(self.title)}\n", *(text for block in self.blocks for text in _markdown(block))]
        )

    def html(self) -> str:
        """One page that needs nothing else, and no network."""
        from jinja2 import Environment, PackageLoader

        pages = Environment(loader=PackageLoader("bloodied.lab.reports", "."), autoescape=True, trim_blocks=True)
        return pages.get_template("report.html").render(
            title=self.title, blocks=[(type(each).__name__, each) for each in self.blocks]
        )


def _markdown(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"## {escape_markdown(text)}\n"
        case Paragraph(text):
            yield f"{escape_markdown(text)}\n"
        case Bullets(items):
            yield "".join(f"- {escape_markdown(item)}\n" for item in items)
        case Grid(header, rows, detail=False):
            yield markdown_table(header, rows)
