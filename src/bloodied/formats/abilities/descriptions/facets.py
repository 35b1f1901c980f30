"""A description of several things, each with its own occasion: a hot body that burns its prey and its attackers."""

import re
from collections.abc import Iterator, Sequence

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.clauses import HELD, STRUCK, named, parse
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.prose import described, shown
from bloodied.formats.abilities.descriptions.sentences import Owner

GRIP = "with a grab"

_SUFFIXES = {STRUCK: "reprisal", GRIP: "grip", HELD: "grip"}
_HANGS_ON_ANOTHER = re.compile(r"\b(?:this|these|the same|that damage|as well|also|instead)\b")


def with_facets(whole: Ability, prose: str, given: Sequence[str], likely: str, owner: Owner) -> list[Ability]:
    """`whole` is the description read as one. Later sentences that read as abilities by themselves are made so."""
    if not whole.left_out:
        return [whole]
    sentences, facets = SENTENCE.split(prose), dict[str, Ability]()
    for sentence, facet in _facets(whole, sentences[1:], owner):
        if facet.name not in {each.name for each in facets.values()}:
            facets[sentence] = facet
    if not facets:
        return [whole]
    rest = " ".join(each for each in sentences if each not in facets)
    first = described(whole.name, rest, given, (), likely, owner) if whole.trigger else shown(whole.name, given, rest)
    return [first, *facets.values()] if bool(first.trigger) == bool(whole.trigger) else [whole]


def _facets(whole: Ability, sentences: list[str], owner: Owner) -> Iterator[tuple[str, Ability]]:
    grabs = any("grab" in each.riders for each in owner.attacks)
    for sentence in sentences:
        when = " ".join(parse(named(sentence, owner.name)).said("WHEN"))
        suffix = next((suffix for words, suffix in _SUFFIXES.items() if when.startswith(words)), "")
        unplayed = sentence.rstrip(".") in whole.left_out.lower()
        if not suffix or not unplayed or (suffix == "grip" and not grabs) or _HANGS_ON_ANOTHER.search(sentence):
            continue
        facet = described(f"{whole.name} {suffix}", sentence, owner=owner)
        if facet.trigger and facet.trigger != whole.trigger and facet.attack != "natural" and not facet.left_out:
            yield sentence, facet
