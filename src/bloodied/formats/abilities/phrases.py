"""The phrases of an ability's brackets that say when it comes, whom it catches and what saves against it."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from bloodied.core.clock import DAY, HOUR, ROUND
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import SIZES
from bloodied.core.whom import WHOM, limit_of
from bloodied.formats.abilities import fifth, old_school, own_body
from bloodied.formats.abilities.outcomes import (
    AMOUNT,
    UNIT,
    Outcomes,
    amount_of,
    skip_filler,
    span_of,
)
from bloodied.formats.dialect import game_in_use

EVERYONE = 100  # the targets of an aura

_SAVE = r"(fort|ref|will)(?:itude|lex)?\b\.?(?: (?:saves?|saving throw)\b)?"
_FEET = r"[0-9]{1,4}[ -]?(?:ft\b\.?|feet|foot)"
_WEAPON = "slashing|piercing|bludgeoning|natural|manufactured|light|one-handed|metal|wooden"
_CAUGHT = {"line": 2, "cone": 3, "radius": 3, "burst": 3, "spread": 3, "cloud": 3}
_KINDS = "fear|poison|disease|sleep|paralysis|death|negative energy|charm|necromancy|illusion|force"
_GAZE = "each foe in range saves again as each of its turns starts, unless it looks away"
_TRIGGERS = {"on a hit": "hit", "with a grab": "grab", "swallows": "swallow", "rends": "rend", "an action": "action"}
_TRIGGERS |= {"aura": "aura", "gaze": "aura", "free action": "aura", "running": "running", "as it dies": "death"}
_TRIGGERS |= {"when hit in melee": "struck"}


class Puzzling(Refused):
    """The words may make sense, but not as anything that the rules can run."""


class AbilityDraft:
    """What the phrases have said so far."""

    def __init__(self, name: str) -> None:
        self.fields: dict[str, Any] = {}
        self.course: dict[str, Any] = {}
        self.first, self.second, self.gains = Outcomes(name), Outcomes(name), Outcomes(name)
        self.outcomes = self.first
        self.saving = ""  # "half" or "negates", if it says
        self.engulfs = self.incurable = self.worsens = False
        self.metamagic: set[str] = set()

    def read(self, text: str) -> None:
        text = re.sub(r":(?![\w-])|[();]", ",", text)
        at = skip_filler(text, 0)
        while at < len(text):
            end = self._phrase(text, at)
            if end == at or (text[end - 1 : end + 1].isalnum() and end < len(text)):
                raise Puzzling(f"can't understand {quoted(text[at:].partition(',')[0])}.")
            at = skip_filler(text, end)

    def _phrase(self, text: str, at: int) -> int:
        for phrase, read in _phrases(game_in_use().name):
            if found := phrase.match(text, at):
                read(self, found)
                return found.end()
        return self.outcomes.take(text, at)

    def set(self, **fields: object) -> None:
        self.fields |= fields


def _within(what: str, number: str, high: int) -> int:
    if not 1 <= int(number) <= high:
        raise Refused(f"{what} {number} is outside the range 1 to {high:,}.")
    return int(number)


def _frequency(draft: AbilityDraft, found: re.Match[str]) -> None:
    every = span_of(found["number"] or "1", found["unit"])
    draft.course["every"] = every.number.maximum * every.unit
    if found["long"]:
        length = span_of(found["long"], found["of"])
        draft.course["times"] = max(1, int(length.number.average * length.unit) // draft.course["every"])


def _recharge(draft: AbilityDraft, found: re.Match[str]) -> None:
    span = span_of(found[1] or "1", found[2])
    if span.unit >= HOUR:
        draft.set(uses=max(1, DAY // (span.unit * span.number.maximum)), recharge=Dice((), HOUR // ROUND))
    elif span.unit > ROUND:
        draft.set(recharge=Dice((), int(span.number.average * span.unit) // ROUND))
    else:
        draft.set(recharge=Dice() if span.number == Dice((), 1) else span.number)


def _section(draft: AbilityDraft, found: re.Match[str]) -> None:
    draft.worsens |= found[1] == "on later failures"
    draft.outcomes = draft.first if found[1] in ("initial", "primary", "effect") else draft.second


def _saving(draft: AbilityDraft, found: re.Match[str]) -> None:
    draft.saving = "half" if found[1].startswith("hal") else "negates"


def _kind(draft: AbilityDraft, found: re.Match[str]) -> None:
    kind = {"death": "death effects", "negative energy": "negative"}.get(found[1]) or found[1] or found[0]
    draft.set(kinds=tuple(dict.fromkeys((*draft.fields.get("kinds", ()), kind))))


def _only(draft: AbilityDraft, found: re.Match[str]) -> None:
    if points := re.fullmatch("([0-9]+) hp or (?:fewer|less)", found[2]):
        draft.set(limit=_within("limit", points[1], 100_000))
    elif " hp or " in found[2]:
        raise Puzzling(f"can't understand {quoted(found[0])}.")
    else:
        draft.set(only=(*draft.fields.get("only", ()), limit_of(found[2], barred=found[1] == "not")))


def _trigger(draft: AbilityDraft, found: re.Match[str]) -> None:
    draft.set(trigger=_TRIGGERS[found[1]])
    if found[1] == "gaze":
        draft.read("not blinded")
        draft.set(kinds=tuple(dict.fromkeys((*draft.fields.get("kinds", ()), "gaze"))), but=_GAZE)


def _rends(draft: AbilityDraft, found: re.Match[str]) -> None:
    if draft.fields.get("trigger") != "rend":
        raise Puzzling(f"can't understand {quoted(found[0])}.")
    draft.set(hits=_within("the number of hits", found[1], 20), attack=found[2])


def _insides(draft: AbilityDraft, found: re.Match[str]) -> None:
    """The figures for cutting a way out, which are only shown."""
    if draft.fields.get("trigger") != "swallow":
        raise Puzzling(f"can't understand {quoted(found[0])}.")


def _by_weapon(draft: AbilityDraft, found: re.Match[str]) -> None:
    if draft.fields.get("trigger") != "struck":
        raise Puzzling(f"{quoted(found[0])} goes after 'when hit in melee'.")
    draft.set(attack=found[1])


def _on_held(draft: AbilityDraft, found: re.Match[str]) -> None:
    draft.read("only grappled")
    draft.set(trigger="action" if found[2] else "aura", on="foes", targets=1, says_once_a_turn=not found[2])
    draft.set(on_held="by a check" if found[1] else "freely")


def _gulps_up_to(draft: AbilityDraft, found: re.Match[str]) -> None:
    _insides(draft, found)
    draft.set(smaller_than=SIZES[SIZES.index(found[1]) + 1])


def _strikes(draft: AbilityDraft, found: re.Match[str]) -> None:
    """A rake's claws, or a dying creature's, each with its own attack roll."""
    if not draft.fields.get("on_held") and draft.fields.get("trigger") != "death":
        return _rends(draft, found)
    if not found[3]:
        raise Puzzling("it needs an attack bonus.")
    return draft.set(shots=_within("the number of claws", found[1], 12), touch="melee", attack_bonus=int(found[3]))


def _second_save(draft: AbilityDraft, found: re.Match[str]) -> None:
    dc = _within("DC", found[2], 99)
    draft.outcomes.qualify(found[0], lambda each: each._replace(throw=found[1], own_dc=dc))
    draft.outcomes.settled.update(range(draft.outcomes.latest, len(draft.outcomes.listed)))


def _row(draft: AbilityDraft, found: re.Match[str]) -> None:
    draft.outcomes.qualify(found[0], lambda each: each._replace(face=int(found[1]), throw=found[2] or ""))


_READERS: dict[str, Callable[[AbilityDraft, re.Match[str]], None]] = {
    rf"with its own {_SAVE} dc ([0-9]{{1,6}})": _second_save,
    r"ref(?:lex)? dc ([0-9]{1,6}) avoids": lambda to, it: to.set(dodge_dc=_within("DC", it[1], 99)),
    r"on one it holds( by a grapple check)?( as an action)?": _on_held,
    rf"by ((?:{_WEAPON})(?: or (?:{_WEAPON}))*)(?: weapons?)?": _by_weapon,
    rf"(?:save )?{_SAVE}(?!=)": lambda to, it: to.set(save=it[1]),
    r"(?:save )?dc ?(-?[0-9]{1,6})(?: save\b)?": lambda to, it: to.set(dc=_within("DC", it[1], 99)),
    r"(?:for )?(half(?: damage)?|halves|negates|partial)\b": _saving,
    rf"(?:range )?(?:{_FEET}[ -]?)?(?:radius (?=[bs]))?({'|'.join(_CAUGHT)})\b": lambda to, it: to.set(
        targets=_CAUGHT[it[1]]
    ),
    rf"(?:range )?{_FEET}(?: range| long)?|no save": lambda to, it: None,
    r"no cure|cure (?:-|none)": lambda to, it: setattr(to, "incurable", True),
    r"(?:[a-z ]{1,40}-+ ?)?(?:injury|contact|inhaled|ingested)\b": lambda to, it: None,
    r"([0-9]{1,6}) (?:targets?|foes?)\b": lambda to, it: to.set(targets=_within("targets", it[1], EVERYONE), on="foes"),
    r"([0-9]{1,6}) all(?:y|ies)\b": lambda to, it: to.set(targets=_within("allies", it[1], EVERYONE), on="allies"),
    r"allies\b": lambda to, it: to.set(targets=EVERYONE, on="allies"),
    r"ac [0-9]{1,2}(?:, ?(?:hp [0-9]{1,4}|[0-9]{1,4} hp))?": _insides,
    rf"up to ({'|'.join(SIZES[:-1])})\b": _gulps_up_to,
    r"escape dc ([0-9]{1,6})": lambda to, it: to.set(escape_dc=_within("DC", it[1], 99)),
    r"at will": lambda to, it: to.set(uses=0),
    r"self\b": lambda to, it: to.set(targets=1, on="self"),
    rf"frequency:? (?:1|once) ?(?:/|per |a |every |) ?(?P<number>[0-9]{{1,3}} )?(?P<unit>{UNIT})"
    rf"(?: for (?P<long>{AMOUNT}) (?P<of>{UNIT}))?": _frequency,
    r"(?:frequency:? )?once(?=,|$)": lambda to, it: to.course.update(times=1),
    rf"(?:onset|incubation(?: period)?):? ({AMOUNT}) ({UNIT})": lambda to, it: to.course.update(
        onset=span_of(it[1], it[2])
    ),
    r"onset:? immediate(?:ly)?": lambda to, it: None,
    r"cure:? ([0-9]{1,6}) (?:consecutive )?saves?": lambda to, it: to.course.update(cure=_within("cure", it[1], 20)),
    r"(initial|primary|secondary|then|effect|on later failures)\b(?: effect| damage)?": _section,
    rf"(?:usable )?(?:once )?every (?:({AMOUNT}) )?({UNIT})": _recharge,
    r"(?:usable )?(?:once (?:per|an?) |1/)()(minute|hour)": _recharge,
    r"(?:usable )?(once|twice) (?:per|a) day(?! each)": lambda to, it: to.set(uses=1 + (it[1] == "twice")),
    r"(?:usable )?([0-9]{1,6})(?:/| times (?:a|per) )day": lambda to, it: to.set(uses=_within("uses", it[1], 100)),
    r"([0-9]{1,6}) (?:charge|dose)s?\b(?: left| remaining)?": lambda to, it: to.set(
        uses=_within("charges", it[1], 200), charges=True
    ),
    r"(?:cl|caster level) ([0-9]{1,6})(?:st|nd|rd|th)?": lambda to, it: to.set(caster_level=_within("CL", it[1], 200)),
    r"(melee|ranged) touch": lambda to, it: to.set(touch=it[1]),
    r"limit ([0-9]{1,2}) hit dice": lambda to, it: to.set(most_hit_dice=_within("limit", it[1], 99)),
    r"(?:limit|up to) ([0-9]{1,6}) hp": lambda to, it: to.set(limit=_within("limit", it[1], 100_000)),
    rf"({_KINDS}) effect\b|mind-affecting|splash|fatal": _kind,
    rf"({'|'.join(_TRIGGERS)})\b": _trigger,
    rf"(only|not) ({WHOM})": _only,
    r"engulfs\b": lambda to, it: setattr(to, "engulfs", True),
    r"brings ([a-z' -]{1,40})(?=,|$)": lambda to, it: to.set(riders=(*to.fields.get("riders", ()), it[1])),
    r"([0-9]{1,3})% chance": lambda to, it: to.set(chance=_within("chance", it[1], 100)),
    r"in ([0-9]{1,3})% of rounds": lambda to, it: to.set(in_rounds=_within("percentage", it[1], 100)),
    r"shares ([a-z' -]{1,40})(?=,|$)": lambda to, it: to.set(shares=it[1]),
    r"once a turn": lambda to, it: to.set(says_once_a_turn=True),
    r"once a day each": lambda to, it: to.set(once_a_day=True),
    r"([0-9]{1,2}) (?:rays?|missiles?)\b": lambda to, it: to.set(shots=_within("rays", it[1], 12)),
    rf"({AMOUNT}) hit dice in all": lambda to, it: to.set(hit_dice=amount_of(it[1])),
    r"\+([0-9]{1,2}) in a fight": lambda to, it: to.set(wary=int(it[1])),
    r"(?:cmb|grapple) \+([0-9]{1,2})\b": lambda to, it: to.set(cmb=int(it[1])),
    rf"on an? ([1-9]|1[0-2])\b(?: by {_SAVE})?": _row,
    r"disbelief first": lambda to, it: to.set(disbelief=True),
    r"(empowered|extended)\b": lambda to, it: to.metamagic.add(it[1]),
    r"(?:with )?(?:bite|claw|tail(?: slap)?|tentacle|arm|slam|tongue|pincer|vine)s?\b(?=,|$| [0-9]+d)": lambda to, it: (
        None
    ),
    r"([0-9]{1,2}) (claw|talon|bite|slam|tentacle|pincer|wing|arm|gore|hit)s?\b(?:,? \+([0-9]{1,2})\b)?": _strikes,
}


@cache
def _phrases(game: str) -> list[tuple[re.Pattern[str], Callable[[AbilityDraft, re.Match[str]], None]]]:
    """Compiled when first needed, as most commands read no ability."""
    own: dict[str, Any] = {"old-school": old_school.READERS, "dnd5e": fifth.READERS}
    readers = [*own.get(game, {}).items(), *own_body.READERS.items(), *_READERS.items()]
    return [(re.compile(phrase), read) for phrase, read in readers]


def is_old_school() -> bool:
    return not game_in_use().has_dcs
