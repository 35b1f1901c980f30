"""The sentences of a description that may hold a rule, each parsed with its creature in mind."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from bloodied.core.dice import Dice
from bloodied.core.sheet import ENERGIES, Attack
from bloodied.formats.abilities.descriptions.clauses import Clause, Parsed, named, parse
from bloodied.formats.abilities.descriptions.doubts import is_idle, limits, plain_part, says_more
from bloodied.formats.abilities.descriptions.likenesses import with_spells_marked
from bloodied.formats.abilities.descriptions.rewording import in_usual_words
from bloodied.formats.abilities.descriptions.telling import ACTION, HIT
from bloodied.formats.abilities.descriptions.whom import whom
from bloodied.formats.abilities.reading import understood

_AND_THEN = re.compile(r"(?<=for 1 round)(?:,? and|,) then (\w+) for (?:an additional )?([0-9]d[0-9]+) rounds")
_GLOSS = re.compile(
    r"(?<=ed) \(as (?:per |by )?(?:the spell (?:confusion|slow)|(?:the|a) (?:confusion|slow) spell)\)"
    r"| \(a standard action (?:rouses|wakes) the \w+, as does damage\)"
    r"|^(?:furthermore|additionally), (?=any|all)"
)
_RULING = ("WHEN", "SAVE", "HARM", "TIME", "OFTEN", "CASE", "EACH", "PASS", "FAIL", "TOUCH", "STEELED", "AGAIN")
_BINDS = re.compile(
    r"[0-9]|\b(?:can|cannot|can't|may|must|only|if|when\w*|while|unless|except|until|after|once|no|not|never|immun\w+"
    r"|water|underwater|submerged|helpless|willing|sleeping|critical|damage\w*|gains?|bonus|penalt\w+|spells?|attack\w*"
    r"|ability|functions?|treat\w*|as|takes?|checks?|rounds?|actions?|affects?|following|below)\b"
)
FATAL = re.compile(r"(?:dies if this \w+ damage|reduced to \w+ 0 by an? [\w ]+ dies)[^.]*")


class Owner(NamedTuple):
    """The creature that a paragraph is about."""

    name: str = ""
    attacks: tuple[Attack, ...] = ()
    powers: Collection[str] = ()  # the names of its described abilities
    poison: Sequence[str] = ()  # the phrases of its poison, which another of its abilities may spread
    level: int = 1  # its hit dice


class ParsedSentence(NamedTuple):
    words: str
    parsed: Parsed
    for_whom: list[str]

    @property
    def rest(self) -> str:
        return plain_part(self.parsed.rest)

    @property
    def is_colour(self) -> bool:
        """It only tells how the thing looks or feels, in words that would be limits in a rule."""
        return not (set(self.parsed.said(*_RULING)) or self.for_whom or _BINDS.search(self.rest))


def read_sentences(name: str, sentences: list[str], owner: Owner) -> Iterator[ParsedSentence]:
    """Those that may hold a rule."""
    for place, words in enumerate(sentences):
        general = _GLOSS.sub("", FATAL.sub("", _AND_THEN.sub(r" and \1 for \2+1 rounds", words.strip())))
        general = named(general, owner.name)
        if is_idle(general):
            continue
        general = with_spells_marked(in_usual_words(general, owner.level))
        for_whom, anyones = whom(general)
        if not understood(name, ", ".join(for_whom)):
            for_whom, anyones = [], general
        sentence = ParsedSentence(words, parse(anyones), for_whom)
        if not place and sentences[1:] and sentence.is_colour and limits(sentence.rest):
            continue
        if beyond := _beyond_its_attacks(name, sentence, owner):
            yield beyond


def _beyond_its_attacks(name: str, sentence: ParsedSentence, owner: Owner) -> ParsedSentence | None:
    """Without the damage that the block has printed with an attack which the sentence names."""
    words, parsed = f"{sentence.words} {name}", sentence.parsed
    if set(parsed.said("WHEN")) - {HIT, ACTION}:
        return sentence
    any_blow = re.search(r"\b(?:natural|melee) (?:attack|weapon)|\bon a (?:successful )?hit", words)
    attacks = [each for each in owner.attacks if any_blow or stem(each.name) in words.replace("bitten", "bite")]
    rolls = [roll for each in attacks for roll in ((each.damage, each.energy), *each.extras)]
    printed = {f"{amount} {energy}".strip() for amount, energy in rolls}
    printed |= {rider for each in attacks for rider in each.riders if rider.endswith(" nonlethal")}
    printed |= {f"{each.damage} {energy}" for each in attacks if not each.energy for energy in ENERGIES}
    if not re.search("additional|extra", words):  # its dice, without the bonus that the block adds
        printed |= {str(Dice(each.damage.terms)) for each in attacks}
    kept = tuple(each for each in parsed.clauses if each.says.removesuffix(" energy") not in printed)
    if kept == parsed.clauses or (parsed.said("AREA", "ELSE", "HALF", "EACH") and not parsed.said("HARM")[1:]):
        return sentence
    if not any(each.kind in ("HARM", "SAVE") for each in kept) and not says_more(sentence.rest):
        return None
    return sentence._replace(parsed=parsed._replace(clauses=(Clause("WHEN", HIT, ""), *kept)))


def brings_in(sentence: ParsedSentence, name: str, owner: Owner) -> bool:
    """Whether it names another of the creature's abilities beside a harm."""
    others = (each for each in owner.powers if each not in name and not any(each in it.name for it in owner.attacks))
    return bool(sentence.parsed.said("HARM")) and any(
        re.search(rf"'s {re.escape(each)}\b", sentence.rest) for each in others
    )


def attacks_named(words: str, attacks: Iterable[Attack]) -> list[Attack]:
    return [each for each in attacks if re.search(rf"\b{re.escape(stem(each.name))}", words)]


def stem(attack: str) -> str:
    return re.sub(r"e?s$", "", attack.split()[-1])
