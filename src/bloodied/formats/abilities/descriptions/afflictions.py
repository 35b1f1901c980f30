"""The line that describes a poison or a disease, in Pathfinder's form or 3.5's."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from bloodied.core.abilities import SCORES
from bloodied.formats.abilities.descriptions.clauses import parse
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITIONS, SCORE, UNIT
from bloodied.formats.abilities.reading import understood
from bloodied.formats.words import regex

_PATHFINDER = re.compile(
    r"\b(?:save:? (?:fort\w* |will )?(?:dc ?)?|fort\w* (?:save )?dc ?)([0-9]+)(?: negates)?"
    r"(?=[;, ]{0,3}(?:onset|freq|effect))"
)
_BY_A_DOSE = re.compile(r"\b(?:injury|contact|inhaled|ingested)\b")
_LINE_END = re.compile(r"(?<!\brd)(?<!\brds)(?<!\bmin)(?<!\bfreq)\.(?: |$)|\. (?=the |this )")
_OLDER = re.compile(r"\bfortitude (?:save )?dc ?[0-9]+(?: negates)?[,;] (?:initial|incubation)")
# Two ways in which 3.5 tells of one in a sentence
_INFECTS = re.compile(
    r"^[^.]*\b(bite|claw|slam|sting)\b[^.]*\bdc ([0-9]+) fortitude save or be infected with [a-z ]*known as ([a-z' ]+)"
    r" \((incubation[^()]*)\)"
)
_PUTS_TO_SLEEP = re.compile(r"(?<=injury, )(fortitude dc [0-9]+) or [a-z -]{1,40}\b(sleep for [^.]*)")
_CURES = {"devil chills": "cure 3 saves", "mummy rot": "no cure"}  # by 3.5's table of diseases, the rest take 2
_CLAUSE = re.compile(
    r";|,? (?<!and )(?=(?:onset|frequency|cure|initial|secondary|incubation)\b)|(?<!ial|ary) (?=effect )|, (?=damage )"
)
_EFFECT = re.compile(r"(initial and secondary|initial|secondary|effect|damage)(?: effect| damage)?:? (.*)")
_SPELLINGS = {
    r"\b(?:cure|save) ([1-9]) (?:(consecutive )|successful )*sav(?:es?|ing throws?)": r"cure \1 \2saves",
    r"\bcure 1 saves(?: or (?:neutralize poison|remove disease))?": "cure 1 save",
    r"\bfrequency ([0-9]+ rounds)(?=;)": r"frequency 1/round for \1",
    r" until cured| \(see (?:below|text)\)": "",
    r"\b(?:to|from) (?:all|each) (?:six )?ability scores?": "str, dex, con, int, wis, and cha",
}
_ASIDE = re.compile(r"(?<=[a-z]) \(((?:an?y?|if|creatures?|victims?|those) (?:[^() ]* ){4}[^()]*)\)")
_EITHER = re.compile(rf"{AMOUNT} {SCORE}(?: damage| drain)?(?: or {AMOUNT} {SCORE}(?: damage| drain)?)+")
_EACH_TIME = re.compile(r"\bfrequency:? 1/(round|minute)")
_CHOICE = re.compile(r" \([\w' -]+ choice\)$")
_ANY_SCORE = re.compile(rf"({AMOUNT}) ((?:{SCORE},? )+or {SCORE})( damage| drain|)")


class PrintedAffliction(NamedTuple):
    phrases: list[str]  # for the ability's brackets
    rest: list[str]  # what it does that no rule runs
    lead: str  # the words before the save, which name it and the attack that carries it
    before: str  # the sentences around the line
    after: str


def find_affliction(prose: str) -> PrintedAffliction | None:
    """`prose` is plain: "bite-injury; save fort dc 17; frequency 1/round; effect 1d4 con; cure 2 saves"."""
    prose = re.sub(r" \(includes (?:a )?\+[0-9] racial bonus\)", "", prose)
    prose = _PUTS_TO_SLEEP.sub(r"\1, initial \2", _INFECTS.sub(r"\3-\1, fortitude dc \2, \4", prose))
    start = _PATHFINDER.search(prose) or _OLDER.search(prose)
    if not start:
        return None
    lead = prose[: start.start()].rpartition(". ")[2]
    is_dose = _BY_A_DOSE.search(lead) and (_EACH_TIME.search(prose) or "disease" in prose) and "curse" not in prose
    if "will" in start[0] and not is_dose:  # a curse's line looks the same
        return None
    older = start.re is _OLDER
    line, *after = _LINE_END.split(prose[start.start() :], maxsplit=1)
    found = PrintedAffliction([], [], lead, prose[: start.start() - len(lead)], "".join(after))
    if not older:
        line = re.sub(r"\bfreq\b\.?", "frequency", line[len(start[0]) :])
        line = f"{'will' if 'will' in start[0] else 'fort'} dc {start[1]};{line}"
        for form, instead in _SPELLINGS.items():
            line = regex(form).sub(instead, line)
        if aside := _ASIDE.search(line):  # it is a sentence of its own
            line, found = line.replace(aside[0], ""), found._replace(after=f"{aside[1]}. {found.after}".strip())
    for clause in filter(None, (part.strip(" ,") for part in _CLAUSE.split(line))):
        effect = _EFFECT.fullmatch(clause)
        if not effect:
            _keep(clause, found)
        elif older:
            _effects(effect[1].replace("damage", "effect"), effect[2], found)
        elif effect[1] == "secondary" and re.search(r"frequency once[;,]", line):  # no later save would bring it
            found.rest.append(clause)
        else:
            each_time = _EACH_TIME.search(line)
            heading = "on later failures" if effect[1] == "secondary" else "effect"
            _effects(heading, _chosen(effect[2]), found, f"1 {each_time[1]}" if each_time else "")
    if older and "incubation" in line:
        cure = next((cure for name, cure in _CURES.items() if name in prose), "cure 2 saves")
        found.phrases.extend(("frequency 1/day", cure))
    return found


def _keep(clause: str, found: PrintedAffliction) -> None:
    """A cure or an onset may run on into words of its own: "cure 2 saves and remove curse"."""
    words = clause.split(" ")
    for length in range(min(len(words), 12), 1, -1):
        if understood("poison", known := " ".join(words[:length])):
            found.phrases.append(known)
            found.rest.extend(filter(None, [" ".join(words[length:])]))
            return
    found.rest.append(clause)


def _chosen(words: str) -> str:
    """Of the scores that its user may choose among, Constitution, or else the first."""
    if found := _ANY_SCORE.fullmatch(_CHOICE.sub("", words)):
        return f"{found[1]} {'con' if 'con' in found[2] else found[2][:3]}{found[3]}"
    if found := _EITHER.fullmatch(_CHOICE.sub("", words)):
        return max(found[0].split(" or "), key=lambda each: " con" in each)
    return words


def _spelt_rightly(word: re.Match[str]) -> str:
    return next(iter(get_close_matches(word[0], SCORES.values(), cutoff=0.9)), word[0])


def _timed(piece: str, lasts: str) -> str:
    """A condition with no time of its own holds until the next save."""
    piece = re.sub(r"^(?:(?:the )?(?:target|victim) (?:is|becomes|falls)|becomes?) | condition$", "", piece)
    passing = CONDITIONS.get(piece, "prone") not in ("petrified", "fatigued", "exhausted", "prone")
    return f"{piece} for {lasts}" if lasts and passing else piece


def _effects(heading: str, words: str, found: PrintedAffliction, lasts: str = "") -> None:
    if words in ("none", "0"):
        return
    words = re.sub(r"(?<=[0-9] )[a-z]{7,}", _spelt_rightly, words.replace(" for another ", " for "))
    if words.startswith("same") and found.phrases:
        words = found.phrases[-1].removeprefix("initial ")
    if re.match(r"(?:an? )?-[1-9] penalty", words):
        told = parse(re.sub(r"^(?:an? )?", "a ", words))
        if not told.rest.strip("~ ") and (time := next(iter(told.said("TIME")), lasts)):
            words = f"{' '.join(told.said('HARM'))} for {time}"
    pieces = re.split(r",? and |,? plus |, | \+ ", words)
    if not re.search(rf"\b{UNIT}|permanent", words) and (timed := [_timed(each, lasts) for each in pieces]) != pieces:
        words, pieces = " and ".join(timed), timed
    pieces = [words] if understood("poison", words) else pieces
    known = [piece for piece in pieces if understood("poison", piece)]
    if known:
        found.phrases.append(f"{heading} {' and '.join(known)}")
    found.rest.extend(f"plus {piece}" if known else piece for piece in pieces if piece not in known)
