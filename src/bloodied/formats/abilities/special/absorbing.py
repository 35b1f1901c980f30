"""An energy that heals a creature or changes its pace, and the exceptions to its immunity to magic."""

import re

from bloodied.combat.contract.stirs import OPEN_TO
from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.prose import shown
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.cues import KINDS, is_colour, kinds_in, sentences_of
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower
from bloodied.formats.abilities.special.states import StateTelling
from bloodied.formats.abilities.spells import formula_for

IMMUNITY = "immunity to magic"

_RUN_ON = re.compile(r"(?<=[a-z)])\.(?: ?•)? ?(?=[a-z])")
_HEALS = re.compile(
    r"\b(?:heals?|restores?|regains?|gains?) (?:\w+ )?1 (?:temporary )?(?:hit )?point(?: of damage)? (?:for "
    r"(?:each|every)"
    r"|per) ([0-9]{1,2}) points|\bheals? (half|that (?:number|amount|many)|an equal)"
)
_OVERFLOWS = re.compile(r"\b(?:excess|exceed|beyond|above)\b.*\btemporary hit points|gains 1 temporary hit point")
_NO_SAVE = re.compile(r"\b(?:gets|receives) no sav\w+")
_GIVES_NOTHING = re.compile(
    r"^OWNER (?:is immune to|(?:takes no|does not take) damage from) [\w -]+$|^these temporary"
    r"|^[\w ]+ (?:damage|attacks?) (?:heals?|does not harm|do not harm) OWNER(?: (?:instead of"
    r"|rather than) \w+ing it)?$"
)
_EXCEPT = re.compile(
    r"spell resistance,? (?:except(?: for)?|save for|with the exception of|other than|aside from) (.*)"
    r"|(?:^|\b)OWNER is affected normally by (.*)|^([\w ]+) affects OWNER normally"
)


def _healing(name: str, sentence: str, whole: str) -> Ability | None:
    heals, kinds = _HEALS.search(sentence), re.search(KINDS, sentence) or re.search(KINDS, whole)
    if not heals or not kinds:
        return None
    one_in = heals[1] or ("2" if heals[2] == "half" else "1")
    when = [f"when dealt {kinds_in(kinds[0])}", "by magic" * ("magical" in sentence), "unharmed by it"]
    details = re.findall(r"(?:breaks|ends|dispels) any \w+ effects?|to a maximum of [\w ]+", whole)
    overflows = "the excess as temporary hp" * bool(_OVERFLOWS.search(whole))
    return written(name, [*when, f"heals 1 in {one_in}", overflows, by_hand(details)])


def absorption(power: PrintedPower) -> ReadPower | None:
    """A description of nothing else."""
    sentences = sentences_of(power)
    told = next((each for each in sentences if _HEALS.search(each)), "")
    known = (_OVERFLOWS, _NO_SAVE, _GIVES_NOTHING)
    others = (each for each in sentences if each != told and not any(it.search(each) for it in known))
    dealt = re.search(r"\b(?:would|struck|subjected|damaged by|deals)\b", told) and not re.search(
        r"\baction\b|\bdc\b", told
    )
    if not dealt or re.search(r"\b(?:creatures?|targets?|foes?|victims?)\b|\b(?:OWNER|it) deals", told):
        return None
    if not all(is_colour(re.sub(KINDS, "~", each)) for each in others):
        return None
    ability = _healing(power.name, told, " ".join(sentences))
    return ReadPower([ability]) if ability and ability.trigger else None


def magic_immunity(power: PrintedPower) -> ReadPower | None:
    """What energies do to it is played, and what named spells do is only shown."""
    if power.name not in (IMMUNITY, "immune to magic") or "spell resistance" not in power.prose:
        return None
    power = power._replace(prose=_RUN_ON.sub(". ", power.prose), name=IMMUNITY)
    abilities, special, kept = list[Ability](), list[str](), list[str]()
    sentences = sentences_of(power)
    for place, (sentence, printed) in enumerate(
        zip(sentences, re.split(r"(?<=\.) (?=[a-z])", power.prose), strict=False)
    ):
        special += _exceptions(sentence)
        if ability := _by_energy(power, sentence, " ".join(sentences[place : place + 2])):
            abilities.append(ability)
        elif not (abilities and (_OVERFLOWS.search(sentence) or _NO_SAVE.search(sentence))):
            kept.append(printed)
    return ReadPower([shown(IMMUNITY, (), " ".join(kept)), *abilities], special)


def _by_energy(power: PrintedPower, sentence: str, with_next: str) -> Ability | None:
    if not (found := re.match(rf"an?y? (?:magical )?(?:attack|effect) that deals ({KINDS})", sentence)):
        return None
    name = f"answer to {kinds_in(found[1])}"
    telling = StateTelling(power._replace(name=name))
    ability = _healing(name, sentence, with_next) or (telling.ability() if telling.take(sentence) else None)
    return ability if ability and ability.trigger else None


def _exceptions(sentence: str) -> list[str]:
    if not (found := _EXCEPT.search(sentence)):
        return []
    words = next(filter(None, found.groups()))
    spells = (each for each in re.split(",? and |, ", words) if formula_for(each))
    energies = kinds_in(words).split(" or ") if re.search("descriptor|deal", words) else []
    return [OPEN_TO + each for each in (*spells, *energies) if each]
