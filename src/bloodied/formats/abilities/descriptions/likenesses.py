"""A description that says "as if by hold monster", and leaves the rest to that spell."""

import re
from typing import NamedTuple

from bloodied.formats.abilities.descriptions.damages import AS_SPELL
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.spells import CASTER_LEVEL, cast, formula_for
from bloodied.formats.words import regex

_LIKE = re.compile(
    r"\(?\b(?:(?:functions?|acts?|works?) (?:exactly |just )?(?:as|like)|(?:is )?identical to|duplicates"
    r"|(?:(?:affected|treated) )?as(?! (?:a (?:standard|free|swift|move|full)|long|well))|affected by"
    r"|(?:suffers?|suffering|falls?|falling|experiences?)(?= (?:under )?the effects? of))"
    r"(?: (?:if|though))?(?: (?:it|they) (?:were|was|had been))?(?: affected| targeted| struck)?(?: by| per| with"
    r"| using)?"
    r"(?: (?:under )?the effects? of)?(?: an?| the)?(?: spell)? (?=([a-z'/ ]+))"
)
_AFTER = re.compile(r"(?: spell| effect)?(?: \((?:cl|caster level) \w+\)| at (?:cl|caster level) \w+)?\)?")
_SAVE = re.compile(r"(?:fort|reflex|will)\b(?!=)(?: dc [0-9]+)?(?: (half|negates))?")
_REACH = re.compile(r"[0-9]+ targets|(?:melee|ranged) touch")
_KINDS = {"mind-affecting": "mind-affecting", "fear": "fear effect", "death effects": "death effect"}
_KINDS |= {kind: f"{kind} effect" for kind in ("poison", "sleep", "charm", "paralysis")}


class Likeness(NamedTuple):
    """A spell's phrases, sorted so that a description can put its own in the place of some."""

    does: str
    save: str
    saving: str  # "half" or "negates", if it says
    reach: list[str]
    limits: list[str]
    but: str


def with_spells_marked(sentence: str) -> str:
    """Each spell that it is likened to becomes one word, which the grammar takes for a harm."""
    if re.search("[0-9] points? of", sentence):  # it has figures of its own, and the spell is only how it looks
        return sentence
    for found in reversed(list(_LIKE.finditer(sentence))):
        words = found[1].split()
        names = (" ".join(words[:length]) for length in range(min(len(words), 5), 0, -1))
        name = next(filter(formula_for, names), "")
        after = _AFTER.match(sentence, found.end() + len(name))
        if (
            after
            and _can_be_borrowed(name, sentence)
            and not re.match(r" (?:damage|attack|abilit|aura)", sentence[after.end() :])
        ):
            sentence = f"{sentence[: found.start()]}{AS_SPELL}{name.replace(' ', '_')}{sentence[after.end() :]}"
    return sentence


def _can_be_borrowed(spell: str, sentence: str) -> bool:
    """It harms foes, allows a save, and is played whole."""
    formula = formula_for(spell)
    if not formula or formula.decisive or formula.by_hand or (formula.natural and "spell" not in sentence):
        return False
    return bool(_SAVE.search(formula.does.lower())) and not re.search(
        r"\b(?:self|all(?:y|ies)|summons)\b", formula.does
    )


def likeness(harm: str, prose: str, level: int) -> Likeness:
    """`harm` is a marked spell, perhaps with a time of its own. With no caster level told, `level` stands for it."""
    spell, _, lasts = harm.removeprefix(AS_SPELL).replace("_", " ").partition(" for ")
    told, formula = regex(CASTER_LEVEL).search(prose), formula_for(spell)
    assert formula
    dc = int(next(iter(re.findall(r"\bdc ([1-9][0-9]?)\b", prose)), 0))
    words = cast(spell, int(told[1]) if told else level, dc, 0).text.lower()
    phrases = words.partition("(")[2].partition("; not modelled")[0].removesuffix(")").split(", ")
    save = next(filter(None, map(_SAVE.fullmatch, phrases)), None)
    reach = list(filter(_REACH.fullmatch, phrases))
    does = ", ".join(each for each in phrases if each not in reach and not re.match(rf"cl |{_SAVE.pattern}$", each))
    if lasts:
        does, timed = re.subn(r"(?<=for )[0-9d+]+ \w+", lasts.removesuffix(" until a save"), does, count=1)
        does += "" if timed else f" for {lasts}"
    kinds = [_KINDS[each] for each in formula.kinds if each in _KINDS]
    only = [each if each.startswith("not ") else f"only {each}" for each in formula.only]
    but = "; ".join(filter(None, (formula.but, formula.guess and f"{GUESSED} {formula.guess}")))
    return Likeness(does, save[0].split()[0] if save else "", (save and save[1]) or "", reach, [*kinds, *only], but)
