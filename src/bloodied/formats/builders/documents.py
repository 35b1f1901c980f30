"""Telling which builder wrote an XML document."""

from collections.abc import Iterator

from bloodied.formats.builders import herolab, pcgen
from bloodied.formats.builders.herolab_text import old_portfolio_entries
from bloodied.formats.builders.unreadable import other_xml
from bloodied.formats.markup import parse_xml
from bloodied.formats.words import FoundEntry


def xml_entries(text: str) -> Iterator[FoundEntry]:
    document = parse_xml(text)
    if document.find("portfolio/hero") is not None:
        return old_portfolio_entries(document)
    if document.find("public/character") is not None:
        return herolab.export_entries(document)
    if document.find("basics") is not None or document.find("character/basics") is not None:
        return pcgen.export_entries(document)
    raise other_xml(document.tag)
