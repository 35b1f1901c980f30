"""What a creature brings about around it: summoned kin, and clouds and pools that last."""

import re

from bloodied.formats.abilities.descriptions.clauses import named
from bloodied.formats.abilities.descriptions.clouds import lasting
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle, says_more
from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.reading import phrases_of, understood, written
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower
from bloodied.formats.abilities.summonings import rated, summoning
from bloodied.formats.words import split

_COUNTS = {"once": 1, "twice": 2, "an": 1, "a": 1, "another": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_OFTEN = r"(?P<often>once|twice|(?:two|three|four|five|[2-5]) times) (?:per|a) day"
_CALLS = re.compile(
    r"(?:as a standard action,? )?(?:[\w' -]{1,40}) (?:can|may) (?:attempt to |automatically )?summon (?P<whom>[^.]+?)"
    r"(?:,? as a standard action)?(?:,? with an? (?P<chance>[0-9]{1,3}%) chance(?: of success)?)?"
    r"(?: as a standard action)?\."
)
_ITS_LEVEL = re.compile(r"th(?:is|e) \w+ (?:is|counts as) (?:the )?equivalent (?:of|to) an? [1-9]\w\w[- ]level spell\.")
_CHOICES = re.compile(r"(?:[0-9][0-9d+]* (?:(?!\b(?:that|who|which|of|for|from|to|and)\b)[a-z' -])+?(?:,? or |, |$))+")
_POISONS = re.compile(
    r"(?:any|a|each) \w+ that fails [^.]*\bis (?:also )?exposed to [\w' -]{1,40} poison(?: \(see \w+\))?\."
)


def described_summoning(power: PrintedPower) -> ReadPower | None:
    """As in "Once per day it can summon 1d4 imps or another of its kind, with a 35% chance of success"."""
    first, *later = SENTENCE.split(power.prose)
    often = re.search(rf"^{_OFTEN},? |,? {_OFTEN.replace('<often>', '<after>')}", first)
    found = often and _CALLS.fullmatch(first.replace(often[0], "", 1))
    rules = (each for each in later if not _ITS_LEVEL.fullmatch(each) and not is_idle(named(each, power.owner.name)))
    if not (often and found) or any(map(says_more, rules)):
        return None
    whom = re.sub(rf"\b(?:{'|'.join(_COUNTS)})\b", lambda word: str(_COUNTS[word[0]]), found["whom"])
    if not _CHOICES.fullmatch(whom):
        return None
    times = (often["often"] or often["after"]).split()[0]
    choices, uses = f"{whom} {found['chance'] or ''}".strip(), _COUNTS.get(times) or int(times)
    ability = summoning(power.name, choices, uses, power.owner.name, power.level - 1, "1 hour")
    called = ability.outcomes[0].to if ability and ability.trigger else ""
    # It may well be a thing that it summons, unless it has a chance or is of a known kind.
    return ReadPower([ability]) if ability and called and (found["chance"] or rated(called)) else None


def lasting_cloud(power: PrintedPower) -> ReadPower | None:
    cloud = lasting(power.prose)
    if not cloud or cloud.is_wide or power.likely in ("aura", "on a hit") or cloud.first == power.prose:
        return None
    clauses = split(power.brackets)
    given = [each for each in clauses if understood(power.name, each)]
    rest = ["; ".join(each for each in clauses if each not in given)]
    if not (besides := _besides(cloud.then, power)) and cloud.then:
        return None
    first, brought = _POISONS.subn("", cloud.first) if "poison" in power.owner.powers else (cloud.first, 0)
    ability = described(power.name, first.strip(), given, rest, power.likely, power.owner)
    if (besides or brought) and (played := phrases_of(ability)):
        ability = written(power.name, [played, besides, "brings poison" * brought], [ability.left_out])
    if ability.on != "foes" or ability.trigger not in ("action", "aura", "death", "struck"):
        return None
    note = f"what {power.name} leaves behind ({IN_THE_LAB} met once, since {GUESSED} those whom it catches walk out)"
    return ReadPower([ability], assumed=[note])


def _besides(sentence: str, power: PrintedPower) -> str:
    """The phrase for a cloud's one harm, which has its own save."""
    told = described("cloud", sentence, likely="an action", owner=power.owner) if sentence else None
    found = told and re.fullmatch(r"cloud \((?:\w+, )?([^,;]+), (\w+ DC [0-9]+)(?:, only living)?\)", told.text)
    return f"{found[1]} even on a save with its own {found[2]}" if found else ""
