"""The words for what an ability does: `6d10 fire`, `1d4 Con drain`, `paralyzed for 1d4 rounds`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from bloodied.combat.contract.game import Game
from bloodied.combat.effects.effect import read_effect
from bloodied.core.abilities import SCORES, WHILE_HELD, Outcome, Span
from bloodied.core.clock import DAY, HOUR, MAX_SPAN, MINUTE, ROUND, WEEK
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import ENERGIES
from bloodied.core.whom import WHOM, limit_of
from bloodied.formats.damage import energy_named
from bloodied.formats.dialect import game_in_use
from bloodied.formats.words import plain

UNITS = {"round": ROUND, "rd": ROUND, "minute": MINUTE, "min": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
AMOUNT = r"(?:[0-9]{0,4}d[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?![0-9d]))?|[0-9]{1,6}(?![0-9d]))"
UNIT = rf"(?:{'|'.join(UNITS)})s?\b\.?"
SCORE = rf"(?:{'|'.join((*SCORES.values(), *SCORES))})\b"
ENERGY = rf"(?:(?:negative|positive) energy|electrical|electric|elect|lightning|{'|'.join(ENERGIES)})\b"

# Each condition, with the other words that books use for it.
_CONDITIONS = {
    "asleep": "sleep",
    "blinded": "blind|blindness",
    "captivated": "",
    "charmed": "",
    "confused": "confusion",
    "cowering": "cower",
    "dazed": "daze",
    "dazzled": "dazzle",
    "deafened": "deaf|deafness",
    "diseased": "",
    "dominated": "",
    "entangled": "entangle",
    "exhausted": "exhaustion",
    "fascinated": "",
    "fatigued": "fatigue",
    "frightened": "",
    "grappled": "",
    "helpless": "",
    "nauseated": "nausea",
    "panicked": "panic",
    "paralyzed": "paralysed|paralysis|paralyze",
    "petrified": "petrification|turn to stone|turned to stone",
    "pinned": "",
    "poisoned": "",
    "prone": "",
    "shaken": "",
    "sickened": "",
    "slowed": "slow",
    "staggered": "",
    "stunned": "stun",
    "unconscious": "unconsciousness",
}
CONDITIONS = {word: name for name, others in _CONDITIONS.items() for word in (name, *others.split("|")) if word}
CONDITION = "|".join(sorted(CONDITIONS, key=len, reverse=True))
_EFFECT = "<effect>"  # stands for the names that the game has
_FILLER = re.compile(r"(?:[ ,.]|(?:and|plus|or|of|also)\b)*")
_POINTS = r"(?: (?:hit )?points?(?: of)?| hp)?"


def amount_of(words: str) -> Dice:
    amount = parse_dice(words)
    if amount.maximum < 1:
        raise Refused(f"{quoted(words)} comes to nothing.")
    return amount


def seconds_in(unit: str) -> int:
    return UNITS[unit.rstrip(".").removesuffix("s")]


def span_of(number: str, unit: str) -> Span:
    span = Span(amount_of(number), seconds_in(unit))
    if span.number.maximum * span.unit > MAX_SPAN:
        raise Refused(f"{quoted(f'{number} {unit}')} is past the limit of {MAX_SPAN // DAY} days.")
    return span


@dataclass
class Outcomes:
    """A list that grows a phrase at a time. A duration or a save's part goes with what stands before it."""

    name: str = ""  # for an effect that is given only by its figures
    listed: list[Outcome] = field(default_factory=list)
    lasts: Span | None = None  # a duration with nothing before it
    settled: set[int] = field(default_factory=set)  # the places of those whose words say what a save does
    latest: int = 0  # where those of the last phrase that gave any begin

    def take(self, text: str, at: int) -> int:
        """Read the phrase that starts here, if it is one, and give where it ends."""
        for phrase, read in _phrases(game_in_use()):
            if found := phrase.match(text, at):
                before = len(self.listed)
                read(self, found)
                self.latest = before if len(self.listed) > before else self.latest
                return found.end()
        return at

    def qualify(self, words: str, change: Callable[[Outcome], Outcome]) -> None:
        """Change what the last phrase gave."""
        if not self.listed:
            raise Refused(f"{quoted(words)} needs something before it.")
        self.listed[self.latest :] = map(change, self.listed[self.latest :])

    def add(self, outcome: Outcome) -> None:
        self.listed.append(outcome)

    def last_for(self, span: Span) -> None:
        def waits(place: int, outcome: Outcome) -> bool:
            last = place >= self.latest
            timed = outcome.kind in ("effect", "ongoing") or (last and outcome.kind in ("energy-drain", "summon"))
            return timed and not outcome.lasts and not outcome.until and (last or not outcome.only)

        waiting = [place for place, each in enumerate(self.listed) if waits(place, each)]
        for place in waiting:
            self.listed[place] = self.listed[place]._replace(lasts=span)
        if not waiting:
            self.lasts = span

    def effect(self) -> Outcome:
        """Takes off the effect that figures belong to: the one just named, or else one named after the ability."""
        if self.listed and self.listed[-1].kind == "effect" and not self.listed[-1].lasts:
            return self.listed.pop()
        return Outcome("effect", to=self.name)


def skip_filler(text: str, at: int) -> int:
    found = _FILLER.match(text, at)
    return found.end() if found else at


def _scores(outcomes: Outcomes, found: re.Match[str]) -> None:
    drains = found["permanent"] or found["how"] == "drain"
    for score in re.findall(SCORE, found["scores"]):
        if found["again"]:
            outcomes.add(Outcome("ongoing", amount_of(found[1]), score[:3] + " drain" * bool(drains)))
        else:
            outcomes.add(Outcome("ability-drain" if drains else "ability-damage", amount_of(found[1]), score[:3]))


def _damage(outcomes: Outcomes, found: re.Match[str]) -> None:
    to = "weapon" if found["weapon"] else found["nonlethal"] or energy_named(found["energy"] or "")
    to = f"half {to}" if found["half"] else to
    outcomes.add(Outcome("ongoing" if found["again"] else "damage", amount_of(found[1]), to))


def _wear(outcomes: Outcomes, found: re.Match[str]) -> None:
    how: Any = found[2] or ""
    outcomes.add(Outcome("wear", amount_of(found[1]) if found[1] else Dice(), found[3] or "", wear=how))


def _restore(outcomes: Outcomes, found: re.Match[str]) -> None:
    to = "" if found[2] == "everything" else "levels" if re.match("negative|level", found[2]) else found[2]
    outcomes.add(Outcome("restore", amount_of(found[1]) if found[1] else Dice(), to[:3] if to[:3] in SCORES else to))


def _effect_named(word: str) -> str:
    return word if word in game_in_use().catalogue else CONDITIONS.get(word, word)


def _ends(outcomes: Outcomes, found: re.Match[str]) -> None:
    for name in found[2].split("/"):
        outcomes.add(Outcome("end", Dice((), int(found[1] == "eases")), _effect_named(name)))


def _only(outcomes: Outcomes, found: re.Match[str]) -> None:
    limit = limit_of(found[2], barred=found[1] == "unless")
    outcomes.qualify(found[0], lambda each: each._replace(only=(*each.only, limit)))


def _margin(outcomes: Outcomes, found: re.Match[str]) -> None:
    by = int(found[2]) if found[1] == "if" else -int(found[2])
    outcomes.qualify(found[0], lambda each: each._replace(fails_by=by))


def _rolled_figure(outcomes: Outcomes, found: re.Match[str]) -> None:
    """All of an effect's figures then share the one roll."""
    (figure,), effect = read_effect("its figures", [(found[1], f"{found[2]}1")]).modifiers, outcomes.effect()
    if effect.modifiers and (not effect.rolls_figures or effect.amount != amount_of(found[3])):
        raise Refused(f"{quoted(found[0])} can go only with figures that have the same dice.")
    outcomes.add(effect._replace(modifiers=(*effect.modifiers, figure), amount=amount_of(found[3]), rolls_figures=True))


def _modifier(outcomes: Outcomes, found: re.Match[str]) -> None:
    """As an effect's line at the table has it."""
    figure = read_effect("its figures", [(found[1], found[2])])
    if not figure.modifiers and figure.temp == Dice():
        raise Refused(f"{quoted(found[0])} is not a figure such as attack=+2:morale.")
    effect = outcomes.effect()
    amount = effect.amount if figure.modifiers else figure.temp
    outcomes.add(effect._replace(modifiers=effect.modifiers + figure.modifiers, amount=amount))


def _saved(outcomes: Outcomes, found: re.Match[str]) -> None:
    save: Literal["no", "halves", "only", "negates"] = "no" if found["no"] else "halves" if found["halves"] else "only"
    save = "negates" if found["negates"] else save
    outcomes.qualify(found[0], lambda each: each._replace(save=save))
    outcomes.settled.update(range(outcomes.latest, len(outcomes.listed)))


def saved_each_turn(outcome: Outcome, dc: int) -> Outcome:
    if outcome.kind not in ("effect", "ongoing") or outcome.to == "petrified":
        raise Refused("A save each turn can end only an effect, and only one that leaves its victim turns.")
    if not dc:
        raise Refused("A save each turn needs its DC.")
    return outcome._replace(until_saved=True)


_QUALIFIERS: dict[str, dict[str, Any]] = {
    **{"until a save": {"until_saved": True}, "until saved": {"until_saved": True}},
    **{"halved": {"percent": 50}, "doubled": {"percent": 200}, "leaves 1 hp": {"at_zero": "spares"}},
    **{"on a critical": {"on_critical": True}, "on a plain hit": {"on_critical": False}},
    **{"while held": {"until": WHILE_HELD}, "which breaks it": {"wear": "breaks"}},
    **{"kills at 0": {"at_zero": "kills"}, "petrifies at 0": {"at_zero": "petrifies"}},
}


_READERS: dict[str, Callable[[Outcomes, re.Match[str]], None]] = {
    rf"(?:for |lasts |duration )?((?:[0-9]+d[0-9]+\+){{0,2}}{AMOUNT}) ?({UNIT})": lambda to, it: to.last_for(
        span_of(it[1], it[2])
    ),
    rf"({'|'.join(_QUALIFIERS)})\b(?! by)": lambda to, it: to.qualify(
        it[0], lambda each: each._replace(**_QUALIFIERS[it[1]])
    ),
    r"until a reflex save\b": lambda to, it: to.qualify(it[0], lambda one: one._replace(until_saved=True, throw="ref")),
    r"(if|unless) it fails by ([1-9][0-9]?)(?: or more)?\b": _margin,
    rf"(if|unless) ({WHOM})": _only,
    r"permanent(?:ly)?\b": lambda to, it: None,
    r"unharmed inside\b": lambda to, it: to.add(Outcome("effect", to="swallowed")),
    rf"(?:({AMOUNT}) to|(ruins|destroys)) a (?:(metal|wooden) )?weapon": _wear,
    rf"bleed ({AMOUNT}){_POINTS} ({SCORE})(?: damage|( drain))?": lambda to, it: to.add(
        Outcome("bleed", amount_of(it[1]), it[2][:3] + (it[3] or ""))
    ),
    rf"bleed ({AMOUNT})|({AMOUNT}){_POINTS} bleed(?: damage)?": lambda to, it: to.add(
        Outcome("bleed", amount_of(it[1] or it[2]))
    ),
    rf"(?:damage )?({AMOUNT}){_POINTS}(?P<permanent> permanent)?(?: temporary)? "
    rf"(?P<scores>{SCORE}(?:(?:,? and |, ){SCORE})*)(?: (?P<how>damage|drain))?(?P<again> a round\b)?": _scores,
    rf"({AMOUNT}) (?:negative |energy )?levels?\b": lambda to, it: to.add(
        Outcome("energy-drain", amount_of(it[1]), save="no")
    ),
    rf"({AMOUNT}) temporary (?:hp|hit points)": lambda to, it: to.add(to.effect()._replace(amount=amount_of(it[1]))),
    rf"heals ({AMOUNT}){_POINTS}": lambda to, it: to.add(Outcome("heal", amount_of(it[1]))),
    rf"summons (?:({AMOUNT}) )?([a-z' -]{{1,60}}?)(?= for |,|$)": lambda to, it: to.add(
        Outcome("summon", amount_of(it[1] or "1"), it[2])
    ),
    r"cures? tier ([1-4])\b": lambda to, it: to.add(Outcome("cure", amount_of(it[1]))),
    rf"channels ({AMOUNT}) (positive|negative)(?: energy)?": lambda to, it: to.add(
        Outcome("channel", amount_of(it[1]), it[2])
    ),
    rf"restores (?:({AMOUNT}) )?({SCORE}|(?:negative )?levels?|passing levels|scores|damage|drain|everything)": (
        _restore
    ),
    rf"(ends|eases) ((?:{_EFFECT}|bleed)(?:/(?:{_EFFECT}|bleed))*)\b": _ends,
    r"(?!temp=)([a-z_]{1,20})=([+-]?)([0-9]{1,2}d[0-9]{1,3}(?:\+[0-9]{1,3})?)\b": _rolled_figure,
    r"([a-z_]{1,20})=((?:cold iron|[\w+:/-]){1,40})": _modifier,
    rf"(?:damage )?({AMOUNT}){_POINTS}"
    rf"(?: (?:(?P<half>half )?(?P<energy>{ENERGY})|(?P<weapon>weapon|bludgeoning|piercing|slashing)"
    r"|(?P<nonlethal>nonlethal)(?!(?: damage)?(?: a | per | each |/)round)))?"
    r"(?: damage)?(?P<again>(?: a | per | each |/)round)?": _damage,
    r"(?P<no>even on a save|with no save)|(?P<halves>halved by a save)|(?P<negates>negated by a save)"
    r"|(?:only )?on a save": _saved,
    r"(?:death|dead|dies?)\b(?! ?-| effect| ward)": lambda to, it: to.add(Outcome("death")),
    rf"({_EFFECT})(?![\w-])": lambda to, it: to.add(Outcome("effect", to=_effect_named(it[1]))),
    r'"([^"]{1,40})"': lambda to, it: to.add(Outcome("effect", to=it[1])),
}


@cache
def _phrases(game: Game) -> list[tuple[re.Pattern[str], Callable[[Outcomes, re.Match[str]], None]]]:
    """Compiled when first needed, as most commands read no ability."""
    effect = "|".join(map(re.escape, sorted({*CONDITIONS, *game.catalogue}, key=len, reverse=True)))
    return [(re.compile(phrase.replace(_EFFECT, effect)), read) for phrase, read in _READERS.items()]


def read_outcomes(words: str) -> tuple[Outcome, ...]:
    """All of `words`, such as "2d6 con" or "1d4 Str and paralyzed for 1 minute", or a refusal."""
    text, outcomes = plain(words[:1000]), Outcomes()
    at = skip_filler(text, 0)
    while at < len(text) and (end := outcomes.take(text, at)) > at:
        at = skip_filler(text, end)
    if at < len(text) or not outcomes.listed or outcomes.lasts:
        raise Refused(f"{quoted(words)} is not an effect such as '2d6 con' or 'paralyzed for 1d4 rounds'.")
    return tuple(outcomes.listed)
