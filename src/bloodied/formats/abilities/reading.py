"""One ability, as a name and the phrases in its brackets: `paralysis (1d4+1 rounds, DC 13)`.

The phrases may come in any order. Whatever follows "by hand:" or "not modelled:" is only shown.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from bloodied.combat.effects.effect import Effect
from bloodied.core.abilities import ATTACH, LEFT_OUT, USED_UP, WHILE_HELD, Ability, Course, Outcome
from bloodied.core.clock import DAY, ROUND
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused, quoted
from bloodied.formats.abilities import old_school, own_body
from bloodied.formats.abilities.outcomes import (
    Outcomes,
    read_outcomes,
    saved_each_turn,
)
from bloodied.formats.abilities.phrases import EVERYONE, AbilityDraft, Puzzling, is_old_school
from bloodied.formats.abilities.usual import Usual, usual
from bloodied.formats.dialect import game_in_use
from bloodied.formats.words import keyboard, plain, printable

MAX_TEXT = 3000
MAX_SHOWN = 1200  # characters of a description
NOT_MODELLED = "not modelled: "
BY_HAND = "by hand: "  # starts what is as small as that, and so decides no fight

_NAME = re.compile(r"(.*?) ?(?=[(:]| [0-9]{1,3}/day|$)")
_LABEL = re.compile(r"^(?:\((?:ex|su|sp)\))?[(: ]*(?:[a-z' -]{1,40}: )?")


def _usual(name: str) -> Usual:
    if game_in_use().has_advantage:  # where no name has a rule of its own
        return Usual()
    return old_school.usual(name) if is_old_school() else usual(name)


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
    said, _, minor = said.partition(BY_HAND)
    if rider := read_rider(said):
        return rider
    name = next(_NAME.finditer(said))[1]
    if not re.search(r"[^\W\d_]", name) or len(name) > 100:
        raise Refused(f"{quoted(text)} needs a name before its brackets, as in 'paralysis (1d4 rounds, DC 13)'.")
    known, brackets = _usual(name), _LABEL.sub("", said[len(name) :].strip())
    if (excused and not brackets.strip("(;, ")) or not known.runs:
        return Ability(name, text)
    try:
        ability = _ability(name, known, brackets, whole=not excused)
        minor = minor.strip("; ,") if excused else minor.removesuffix(")")
        return ability._replace(text=text, but="; ".join(filter(None, (minor, ability.but))))
    except Puzzling as puzzle:
        if known.example:
            hint = f"Write it like {known.example!r}, or put {NOT_MODELLED.strip()!r} before words that are only shown."
            raise Refused(f"{name}: {puzzle} {hint}") from None
        return Ability(name, text)
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None


def understood(name: str, phrases: str) -> bool:
    """Whether these would be read in the brackets of an ability of this name."""
    draft = AbilityDraft(name)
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


def by_hand(details: Iterable[str]) -> str:
    """The phrase for these, which must be an ability's last."""
    return BY_HAND + listed if (listed := "; ".join(dict.fromkeys(details))) else ""


def phrases_of(ability: Ability) -> str:
    """What its brackets have before the words that aren't modelled."""
    said = LEFT_OUT.split(ability.text, maxsplit=1)[0][len(ability.name) :].strip().removeprefix("(")
    return said.strip("; ,") if ability.left_out else said.removesuffix(")")


def reworded(ability: Ability, phrases: Iterable[str], rest: Iterable[str]) -> Ability:
    """With these phrases too, and this in place of what was not modelled."""
    said, by, minor = phrases_of(ability).partition(BY_HAND)
    return written(ability.name, [said.strip("; ,"), *phrases, by + minor], rest)


def read_rider(words: str) -> Ability | None:
    """What an attack's brackets spell out in full, such as "1d4 str damage" or "bleed 2". Its words are its name."""
    if not re.fullmatch(r"(?:bleed )?[0-9][^(:]*", words):
        return None
    try:
        return Ability(words, words, "hit", read_outcomes(words))
    except Refused:
        return None


def _ability(name: str, known: Usual, brackets: str, whole: bool) -> Ability:
    draft = AbilityDraft(name)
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
    if name == "bleed":
        outcomes = tuple(
            each if each.kind == "bleed" else _each_round([each])[0]._replace(kind="bleed") for each in outcomes
        )
    course = old_school.delayed(draft) if is_old_school() else _course(name, draft)
    for each in outcomes:
        Effect(name, each.modifiers).check()
        if is_old_school():
            old_school.check(name, each)
    if fields["trigger"] != "hit" and any(each.on_critical is not None for each in outcomes):
        raise Puzzling("only what comes with a hit can go by a critical.")
    if any(each.until == WHILE_HELD for each in outcomes) and not (fields["trigger"] == "grab" or "on_held" in fields):
        raise Puzzling("only what comes with a grab, or on one it holds, can last while held.")
    if draft.gains.listed:
        fields["gains"] = tuple(draft.gains.listed)
    if why := own_body.senseless(fields, outcomes):
        raise Puzzling(why)
    acts = any(map(fields.get, ("strikes", "gains", "stir")))
    if not outcomes and name != ATTACH and not acts and not (course and (course.secondary or not whole)):
        raise Puzzling("it doesn't say what it does.")
    if fields["trigger"] == "aura" and "on" not in fields:
        fields["targets"] = EVERYONE
    if fields["trigger"] == "death":
        fields["uses"] = 1
    if USED_UP.search(name) and fields["trigger"] == "action" and "uses" not in fields:
        fields |= {"uses": 1, "charges": True}
    if any(each.kind == "summon" for each in outcomes) and (len(outcomes) > 1 or fields["trigger"] != "action"):
        raise Puzzling("a summoning is an action, and does nothing else.")
    if "chance" in fields and not any(each.kind == "summon" for each in outcomes):
        raise Puzzling("only a summoning has a chance.")
    if fields["trigger"] == "running" or (outcomes and outcomes[0].kind == "summon"):
        fields["on"] = "self"
    if name == "rake" and fields.get("attack_bonus") is None:
        raise Puzzling("it needs its claws and their attack bonus.")
    if known.recharge and "uses" not in fields:
        fields.setdefault("recharge", known.recharge)
    outcomes = tuple(_with_metamagic(each, draft.metamagic) for each in outcomes)
    if is_old_school():
        outcomes = tuple(each._replace(lasts=old_school.in_long_rounds(each.lasts)) for each in outcomes)
    return Ability(name, "", outcomes=outcomes, course=course, **fields)


def _with_metamagic(outcome: Outcome, feats: set[str]) -> Outcome:
    if "empowered" in feats and outcome.amount.terms and outcome.kind != "ongoing":
        outcome = outcome._replace(percent=outcome.percent * 3 // 2)
    if "extended" in feats and outcome.lasts:
        outcome = outcome._replace(lasts=outcome.lasts._replace(unit=2 * outcome.lasts.unit))
    return outcome


def _outcomes(draft: AbilityDraft, known: Usual) -> tuple[Outcome, ...]:
    halves = draft.saving == "half" or (not draft.saving and draft.fields.get("save") == "ref")
    outcomes: list[Outcome] = []
    for place, given in enumerate(draft.first.listed):
        bare = known.bare and given.kind == "damage" and not given.to
        for outcome in read_outcomes(known.bare.format(given.amount)) if bare else (given,):
            if bare:
                outcome = outcome._replace(only=given.only)
            if outcome.kind in ("effect", "ongoing") and not outcome.lasts and not outcome.only:
                outcome = outcome._replace(lasts=draft.first.lasts)
            open_to_halving = outcome.kind in ("damage", "channel", "wear") and outcome.save == "negates"
            if halves and open_to_halving and place not in draft.first.settled:
                outcome = outcome._replace(save="halves")
            outcomes.append(saved_each_turn(outcome, draft.fields.get("dc", 0)) if outcome.until_saved else outcome)
    if draft.engulfs:
        if not draft.fields.get("dc"):
            raise Puzzling("it needs a DC.")
        return tuple(each._replace(kind="engulf") for each in _each_round(outcomes)) or (Outcome("engulf"),)
    return _each_round(outcomes) if draft.fields.get("trigger") == "swallow" else tuple(outcomes)


def _each_round(outcomes: list[Outcome]) -> tuple[Outcome, ...]:
    """Being swallowed, as one ongoing harm for each energy or score."""
    if [each.to for each in outcomes] == ["swallowed"]:
        return tuple(outcomes)
    amounts: dict[str, Dice] = {}
    for each in outcomes:
        losses = {"ability-damage": each.to, "ability-drain": f"{each.to} drain", "energy-drain": "levels"}
        if each.kind not in ("damage", "ongoing", *losses) or each.to == "nonlethal":
            raise Puzzling("only damage, and the loss of scores or levels, can come each round.")
        energy = losses.get(each.kind, "" if each.to == "weapon" else each.to)
        amounts[energy] = amounts.get(energy, Dice()).plus(each.amount)
    return tuple(Outcome("ongoing", amount, energy) for energy, amount in amounts.items())


def _course(name: str, draft: AbilityDraft) -> Course | None:
    kinds = draft.fields.get("kinds", ())
    by_name = name in ("poison", "disease") and not game_in_use().has_advantage
    if not (draft.course or draft.second.listed or by_name):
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
    secondary: dict[str, Any] = {"later" if draft.worsens else "then": tuple(draft.second.listed)}
    return Course("diseased" if diseased else "poisoned", **secondary, **draft.course)


def ability_json(ability: Ability) -> dict[str, object]:
    """Its name and words, with the figures that apply."""
    listed = (*ability.outcomes, *(ability.course.secondary if ability.course else ()))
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
        "consumable": ability.is_consumable,
        "recharge": "" if ability.recharge == Dice() else str(ability.recharge),
        "not_modelled": ability.left_out,
    }
    return {"name": ability.name, "text": ability.text} | {key: value for key, value in figures.items() if value}
