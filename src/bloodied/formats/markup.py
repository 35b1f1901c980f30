"""XML, with no entity expanded and nothing fetched."""

from collections.abc import Callable
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from bloodied.core.errors import Refused

MAX_TREE_TAGS = 1_000_000
MAX_STREAMED_TAGS = 10_000_000
MAX_DEPTH = 100


def stream_xml(
    data: bytes | str,
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object] = str,
    text: Callable[[str], object] = str,
    limit: int = MAX_STREAMED_TAGS,
) -> None:
    """Call these for each tag, without its prefix, and for the text between."""
    if (data.count("<") if isinstance(data, str) else data.count(b"<")) > limit:
        raise Refused(f"Its XML is past the limit of {limit:,} tags.")
    depth = 0

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise Refused(f"Its XML is nested past the limit of {MAX_DEPTH} deep.")
        start(tag.rpartition(":")[2], attributes)

    def closed(tag: str) -> None:
        nonlocal depth
        depth -= 1
        end(tag.rpartition(":")[2])

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = opened, closed, text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _declared
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, UnicodeError) as error:
        raise Refused(f"Its XML is damaged or cut short ({error}). Save or export it again.") from None


def _declared(*_: object) -> NoReturn:
    raise Refused("Its XML declares entities or defaults of its own, which Bloodied never expands.")


def parse_xml(data: bytes | str) -> Element:
    tree = TreeBuilder()
    stream_xml(data, tree.start, tree.end, tree.data, MAX_TREE_TAGS)
    return tree.close()
