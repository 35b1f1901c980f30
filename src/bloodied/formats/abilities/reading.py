"""One ability, as a name and the phrases in its brackets: `paralysis (1d4+1 rounds, DC 13)`.

The phrases may come in any order. Whatever follows "not modelled:" is only shown.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import LEFT_OUT, Ability, Course, Outcome
from bloodied.core.clock import DAY, HOUR, ROUND
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.whom import WHOM, limit_of
from bloodied.formats.abilities import old_school
from bloodied.formats.abilities.outcomes import (
    AMOUNT,
    UNIT,
    Outcomes,
    amount_of,
    read_outcomes,
    saved_each_turn,
    skip_filler,
    span_of,
)
from bloodied.formats.abilities.usual import Usual, usual
from bloodied.formats.dialect import game_in_use
from bloodied.formats.words import keyboard, plain, printable

MAX_TEXT = 3000
MAX_SHOWN = 1200  # characters of a description
EVERYONE = 100  # the targets of an aura
NOT_MODELLED = "not modelled: "

_NAME = re.compile(r"(.*?) ?(?=[(:]| [0-9]{1,3}/day|$)")
_LABEL = re.compile(r"^(?:\((?:ex|su|sp)\))?[(: ]*(?:[a-z' -]{1,40}: )?")
_SAVE = r"(fort|ref|will)(?:itude|lex)?\b\.?(?: (?:saves?|saving throw)\b)?"
_FEET = r"[0-9]{1,4}[ -]?(?:ft\b\.?|feet|foot)"
_CAUGHT = {"line": 2, "cone": 3, "radius": 3, "burst": 3, "spread": 3, "cloud": 3}
_KINDS = "fear|poison|disease|sleep|paralysis|death|negative energy|charm|necromancy|illusion|force"
_GAZE = "each foe in range saves again as each of its turns starts, unless it looks away"
_TRIGGERS = {"on a hit": "hit", "with a grab": "grab", "swallows": "swallow", "rends": "rend", "an action": "action"}
_TRIGGERS |= {"aura": "aura", "gaze": "aura", "free action": "aura", "running": "running", "as it dies": "death"}


class Puzzling(Refused):
    """The words may make sense, but not as anything that the rules can run."""


class _Draft:
    """What the phrases have said so far."""

    def __init__(self, name: str) -> None:
        self.fields: dict[str, Any] = {}
        self.course: dict[str, Any] = {}
        self.first, self.second = Outcomes(name), Outcomes(name)
        self.outcomes = self.first
        self.saving = ""  # "half" or "negates", if it says
        self.engulfs = self.incurable = False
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
        for phrase, read in _phrases(_is_old_school()):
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


def _frequency(draft: _Draft, found: re.Match[str]) -> None:
    every = span_of(found["number"] or "1", found["unit"])
    draft.course["every"] = every.number.maximum * every.unit
    if found["long"]:
        length = span_of(found["long"], found["of"])
        draft.course["times"] = max(1, int(length.number.average * length.unit) // draft.course["every"])


def _recharge(draft: _Draft, found: re.Match[str]) -> None:
    span = span_of(found[1] or "1", found[2])
    if span.unit >= HOUR:
        draft.set(uses=max(1, DAY // (span.unit * span.number.maximum)), recharge=Dice((), HOUR // ROUND))
    elif span.unit > ROUND:
        draft.set(recharge=Dice((), int(span.number.average * span.unit) // ROUND))
    else:
        draft.set(recharge=Dice() if span.number == Dice((), 1) else span.number)


def _section(draft: _Draft, found: re.Match[str]) -> None:
    draft.outcomes = draft.second if found[1] in ("secondary", "then") else draft.first


def _saving(draft: _Draft, found: re.Match[str]) -> None:
    draft.saving = "half" if found[1].startswith("hal") else "negates"


def _kind(draft: _Draft, found: re.Match[str]) -> None:
    kind = {"death": "death effects", "negative energy": "negative"}.get(found[1]) or found[1] or found[0]
    draft.set(kinds=tuple(dict.fromkeys((*draft.fields.get("kinds", ()), kind))))


def _only(draft: _Draft, found: re.Match[str]) -> None:
    if points := re.fullmatch("([0-9]+) hp or (?:fewer|less)", found[2]):
        draft.set(limit=_within("limit", points[1], 100_000))
    elif " hp or " in found[2]:
        raise Puzzling(f"can't understand {quoted(found[0])}.")
    else:
        draft.set(only=(*draft.fields.get("only", ()), limit_of(found[2], barred=found[1] == "not")))


def _trigger(draft: _Draft, found: re.Match[str]) -> None:
    draft.set(trigger=_TRIGGERS[found[1]])
    if found[1] == "gaze":
        draft.read("not blinded")
        draft.set(kinds=tuple(dict.fromkeys((*draft.fields.get("kinds", ()), "gaze"))), but=_GAZE)


def _rends(draft: _Draft, found: re.Match[str]) -> None:
    if draft.fields.get("trigger") != "rend":
        raise Puzzling(f"can't understand {quoted(found[0])}.")
    draft.set(hits=_within("the number of hits", found[1], 20), attack=found[2])


def _insides(draft: _Draft, found: re.Match[str]) -> None:
    """The figures for cutting a way out, which are only shown."""
    if draft.fields.get("trigger") != "swallow":
        raise Puzzling(f"can't understand {quoted(found[0])}.")


_READERS: dict[str, Callable[[_Draft, re.Match[str]], None]] = {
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
    r"(initial|primary|secondary|then|effect)\b(?: effect| damage)?": _section,
    rf"(?:usable )?(?:once )?every (?:({AMOUNT}) )?({UNIT})": _recharge,
    r"(?:usable )?([0-9]{1,6})(?:/| times (?:a|per) )day": lambda to, it: to.set(uses=_within("uses", it[1], 100)),
    r"(?:cl|caster level) ([0-9]{1,6})(?:st|nd|rd|th)?": lambda to, it: to.set(caster_level=_within("CL", it[1], 200)),
    r"(melee|ranged) touch": lambda to, it: to.set(touch=it[1]),
    r"limit ([0-9]{1,2}) hit dice": lambda to, it: to.set(most_hit_dice=_within("limit", it[1], 99)),
    r"(?:limit|up to) ([0-9]{1,6}) hp": lambda to, it: to.set(limit=_within("limit", it[1], 100_000)),
    rf"({_KINDS}) effect\b|mind-affecting|splash|fatal": _kind,
    rf"({'|'.join(_TRIGGERS)})\b": _trigger,
    rf"(only|not) ({WHOM})": _only,
    r"engulfs\b": lambda to, it: setattr(to, "engulfs", True),
    r"brings ([a-z' -]{1,40})(?=,|$)": lambda to, it: to.set(riders=(*to.fields.get("riders", ()), it[1])),
    r"once a day each": lambda to, it: to.set(once_a_day=True),
    r"([0-9]{1,2}) (?:rays?|missiles?)\b": lambda to, it: to.set(shots=_within("rays", it[1], 12)),
    rf"({AMOUNT}) hit dice in all": lambda to, it: to.set(hit_dice=amount_of(it[1])),
    r"\+([0-9]{1,2}) in a fight": lambda to, it: to.set(wary=int(it[1])),
    r"disbelief first": lambda to, it: to.set(disbelief=True),
    r"(empowered|extended)\b": lambda to, it: to.metamagic.add(it[1]),
    r"(?:with )?(?:bite|claw|tail(?: slap)?|tentacle|arm|slam|tongue|pincer|vine)s?\b(?=,|$)": lambda to, it: None,
    r"([0-9]{1,2}) (claw|talon|bite|slam|tentacle|pincer|wing|arm|gore|hit)s?\b(?: \+[0-9]{1,2}\b)?": _rends,
}


@cache
def _phrases(old: bool) -> list[tuple[re.Pattern[str], Callable[[_Draft, re.Match[str]], None]]]:
    """Compiled when first needed, as most commands read no ability."""
    readers = [*(old_school.READERS.items() if old else ()), *_READERS.items()]
    return [(re.compile(phrase), read) for phrase, read in readers]


def _is_old_school() -> bool:
    return not game_in_use().has_dcs


def _usual(name: str) -> Usual:
    return old_school.usual(name) if _is_old_school() else usual(name)


def read_ability(words: str) -> Ability:
    """One that isn't understood has no trigger. It is refused if it is senseless, or a well-known one miswritten."""
    return _read_ability(words, game_in_use().name)


@lru_cache(maxsize=4096)
def _read_ability(words: str, game: str) -> Ability:
    """Remembered for each game, since the same words may name an effect in one and nothing in another."""
    text = printable(keyboard(words))
    if len(text) > MAX_TEXT:
        raise Refused(f"{quoted(text)} is past the limit of {MAX_TEXT:,} characters.")
    said, *excused = LEFT_OUT.split(plain(text), maxsplit=1)
    if rider := read_rider(said):
        return rider
    name = next(_NAME.finditer(said))[1]
    if not re.search(r"[^\W\d_]", name) or len(name) > 100:
        raise Refused(f"{quoted(text)} needs a name before its brackets, as in 'paralysis (1d4 rounds, DC 13)'.")
    known, brackets = _usual(name), _LABEL.sub("", said[len(name) :].strip())
    if (excused and not brackets.strip("(;, ")) or not known.runs:
        return Ability(name, text)
    try:
        return _ability(name, known, brackets, whole=not excused)._replace(text=text)
    except Puzzling as puzzle:
        if known.example:
            hint = f"Write it like {known.example!r}, or put {NOT_MODELLED.strip()!r} before words that are only shown."
            raise Refused(f"{name}: {puzzle} {hint}") from None
        return Ability(name, text)
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None


def understood(name: str, phrases: str) -> bool:
    """Whether these would be read in the brackets of an ability of this name."""
    draft = _Draft(name)
    try:
        draft.read(f"{_usual(name).words}, {phrases}".lower())
    except Refused:
        return False
    return True


def written(name: str, phrases: Iterable[str], rest: Iterable[str] = ()) -> Ability:
    """The ability with these phrases, and the rest only shown. If they don't make one, all of it is only shown."""
    listed = list(dict.fromkeys(filter(None, phrases)))
    said = ("; " if any(phrase.startswith(("effect", "frequency")) for phrase in listed) else ", ").join(listed)
    shown = " ".join(filter(None, rest)).strip(" ;,")
    if len(shown) > MAX_SHOWN:
        shown = shown[:MAX_SHOWN].rpartition(" ")[0] + "..."
    shown += ")" * (shown.count("(") - shown.count(")"))
    with suppress(Refused):
        inside = "; ".join(filter(None, (said, shown and NOT_MODELLED + shown)))
        ability = read_ability(f"{name} ({inside})" if inside else name)
        if ability.trigger or not said:
            return ability
    return read_ability(f"{name} ({NOT_MODELLED}{'; '.join(filter(None, (said[:MAX_SHOWN], shown))) or name})")


def read_rider(words: str) -> Ability | None:
    """What an attack's brackets spell out in full, such as "1d4 str damage" or "bleed 2". Its words are its name."""
    if not re.fullmatch(r"(?:bleed )?[0-9][^(:]*", words):
        return None
    try:
        return Ability(words, words, "hit", read_outcomes(words))
    except Refused:
        return None


def _ability(name: str, known: Usual, brackets: str, whole: bool) -> Ability:
    draft = _Draft(name)
    draft.read(known.words.lower())
    implied, draft.first = draft.first, Outcomes(name)
    draft.outcomes = draft.first
    if draft.engulfs:  # "and paralysis" is the ability of that name, with its own save
        brackets = re.sub(r" (?:and|plus) (?=[a-z]+(?:[,;)]|$))", ", brings ", brackets)
    draft.read(re.sub(r"initial and secondary(?: damage| effect)? ([^;()]+)", r"initial \1; secondary \1", brackets))
    fields: dict[str, Any] = {"trigger": "action", "but": known.but, "save": game_in_use().saves.body} | draft.fields
    if not draft.first.listed and not draft.second.listed:
        if known.saved and not fields.get("dc"):
            raise Puzzling("it needs a DC.")
        draft.first.listed = [each._replace(lasts=draft.first.lasts or each.lasts) for each in implied.listed]
    outcomes = _outcomes(draft, known)
    if name == "bleed" and any(each.kind != "bleed" for each in outcomes):
        return Ability(name, "")  # of a score, which no rule runs from round to round
    course = old_school.delayed(draft) if _is_old_school() else _course(name, draft)
    for each in outcomes:
        Effect(name, each.modifiers).check()
        if _is_old_school():
            old_school.check(name, each)
    if not outcomes and not (course and (course.then or not whole)):
        raise Puzzling("it doesn't say what it does.")
    if fields["trigger"] == "aura" and "on" not in fields:
        fields["targets"] = EVERYONE
    if fields["trigger"] == "death":
        fields["uses"] = 1
    if any(each.kind == "summon" for each in outcomes) and (len(outcomes) > 1 or fields["trigger"] != "action"):
        raise Puzzling("a summoning is an action, and does nothing else.")
    if fields["trigger"] == "running" or (outcomes and outcomes[0].kind == "summon"):
        fields["on"] = "self"
    if known.recharge and "uses" not in fields:
        fields.setdefault("recharge", known.recharge)
    outcomes = tuple(_with_metamagic(each, draft.metamagic) for each in outcomes)
    if _is_old_school():
        outcomes = tuple(each._replace(lasts=old_school.in_long_rounds(each.lasts)) for each in outcomes)
    return Ability(name, "", outcomes=outcomes, course=course, **fields)


def _with_metamagic(outcome: Outcome, feats: set[str]) -> Outcome:
    if "empowered" in feats and outcome.amount.terms and outcome.kind != "ongoing":
        outcome = outcome._replace(percent=outcome.percent * 3 // 2)
    if "extended" in feats and outcome.lasts:
        outcome = outcome._replace(lasts=outcome.lasts._replace(unit=2 * outcome.lasts.unit))
    return outcome


def _outcomes(draft: _Draft, known: Usual) -> tuple[Outcome, ...]:
    halves = draft.saving == "half" or (not draft.saving and draft.fields.get("save") == "ref")
    outcomes: list[Outcome] = []
    for place, given in enumerate(draft.first.listed):
        bare = known.bare and given.kind == "damage" and not given.to
        for outcome in read_outcomes(known.bare.format(given.amount)) if bare else (given,):
            if bare:
                outcome = outcome._replace(only=given.only)
            if outcome.kind in ("effect", "ongoing") and not outcome.lasts and not outcome.only:
                outcome = outcome._replace(lasts=draft.first.lasts)
            open_to_halving = outcome.kind in ("damage", "channel") and outcome.save == "negates"
            if halves and open_to_halving and place not in draft.first.settled:
                outcome = outcome._replace(save="halves")
            outcomes.append(saved_each_turn(outcome, draft.fields.get("dc", 0)) if outcome.until_saved else outcome)
    if draft.engulfs:
        if not draft.fields.get("dc"):
            raise Puzzling("it needs a DC.")
        return tuple(each._replace(kind="engulf") for each in _each_round(outcomes)) or (Outcome("engulf"),)
    return _each_round(outcomes) if draft.fields.get("trigger") == "swallow" else tuple(outcomes)


def _each_round(outcomes: list[Outcome]) -> tuple[Outcome, ...]:
    """Being swallowed, as one ongoing harm for each energy."""
    amounts: dict[str, Dice] = {}
    for each in outcomes:
        if each.kind not in ("damage", "ongoing"):
            raise Puzzling("only damage can come each round.")
        energy = "" if each.to == "weapon" else each.to
        amounts[energy] = amounts.get(energy, Dice()).plus(each.amount)
    return tuple(Outcome("ongoing", amount, energy) for energy, amount in amounts.items())


def _course(name: str, draft: _Draft) -> Course | None:
    kinds = draft.fields.get("kinds", ())
    if not (draft.course or draft.second.listed or name in ("poison", "disease")):
        return None
    if not draft.fields.get("dc"):
        raise Puzzling("it needs a DC.")
    slow = "poison" not in kinds and draft.course.get("every", ROUND) >= DAY
    diseased = "disease" in kinds or slow
    draft.set(kinds=kinds or ("disease" if diseased else "poison",))
    if diseased and not draft.incurable and (cure := game_in_use().usual_course(Course("diseased")).cure):
        draft.course.setdefault("cure", cure)
    if "every" not in draft.course:
        if diseased:
            draft.course["every"] = DAY
        elif "cure" not in draft.course:
            draft.course["times"] = 1
    return Course("diseased" if diseased else "poisoned", then=tuple(draft.second.listed), **draft.course)


def ability_json(ability: Ability) -> dict[str, object]:
    """Its name and words, with the figures that apply."""
    listed = (*ability.outcomes, *(ability.course.then if ability.course else ()))
    first = next((each for each in listed if each.amount != Dice()), listed[0] if listed else Outcome("death"))
    amount = first.amount if first.amount != Dice() or not first.lasts else first.lasts.number
    figures: dict[str, object] = {
        "trigger": ability.trigger,
        "dc": ability.dc,
        "save": ability.save if ability.dc else "",
        "dice": "" if amount == Dice() else str(amount),
        "to": first.to,
        "times": ability.course.times if ability.course else 0,
        "cure": ability.course.cure if ability.course else 0,
        "uses": ability.uses,
        "recharge": "" if ability.recharge == Dice() else str(ability.recharge),
        "not_modelled": ability.left_out,
    }
    return {"name": ability.name, "text": ability.text} | {key: value for key, value in figures.items() if value}
