"""What a description says that the creature itself gains, as the phrases of an ability's brackets."""

import re
from collections.abc import Callable, Iterator

from bloodied.combat.effects.effect import BONUS_TYPES
from bloodied.core.abilities import SCORES
from bloodied.core.sheet import ENERGIES, WEAPON_TAGS
from bloodied.formats.abilities.descriptions.clauses import ITS
from bloodied.formats.abilities.families import hardness
from bloodied.formats.abilities.judging.asides import SKILLS
from bloodied.formats.abilities.outcomes import AMOUNT
from bloodied.formats.words import regex

Boon = Callable[[re.Match[str], int], list[str]]  # given its creature's hit dice

# What a bonus can be on. The first that fits is taken, and those with no figure are for the game master
_ON = {
    "melee (?:weapon )?attack(?: rolls)? and damage rolls": "melee_attack melee_damage",
    "(?:weapon )?attack(?: rolls)? and (?:weapon )?damage(?: rolls)?": "attack damage",
    "melee (?:attack rolls|attacks)": "melee_attack",
    "melee (?:weapon )?damage(?: rolls)?|damage done with melee attacks": "melee_damage",
    "attack rolls|attacks|attack": "attack",
    "(?:weapon )?damage(?: rolls)?": "damage",
    "natural armor(?: bonus)?(?: to ac)?": "natural",
    "ac|armor class": "ac",
    "fortitude(?: saves| saving throws)?": "fort",
    "reflex(?: saves| saving throws)?": "ref",
    "will(?: saves| saving throws)?": "will",
    "saves|saving throws": "save",
    "cmd|combat maneuver defense": "cmd",
    "cmb|combat maneuver checks": "cmb",
    rf"(?:(?:opposed )?skill|ability|initiative|grapple|concentration|{SKILLS})(?: checks?)?": "",
    **{f"{score}(?: scores?)?(?! checks|-)": short for short, score in SCORES.items()},
}
# It is never tried again as two, since "attack and damage" could be, and each such in a list would double the work
_ONE = rf"(?>(?:all |{ITS} )*(?:{'|'.join(_ON)})\b)"
_LIST = rf"{_ONE}(?:(?:,? and |, )(?:on |to )?{_ONE})*"
_EQUAL = rf" equal to {ITS} \w+ (?:modifier|bonus) \(\+(?P<usual>[0-9]{{1,2}})[^)]*\)"
_TYPE = "|".join(BONUS_TYPES)
_ENERGY = "|".join(ENERGIES)
_ENERGIES = rf"(?:{_ENERGY})(?:(?:,? (?:and|or) |, )(?:{_ENERGY}))*"
_TAG = "|".join(WEAPON_TAGS)
_SPELLS = {
    "haste": "hasted",
    "blur": "blurred",
    "displacement": "displaced",
    "blink": "miss=50 own_miss=20",
    "greater invisibility": "invisible",
    "invisibility": "invisibility",
    "mirror image": "images=1d4+{third}",
    "enlarge person": "enlarged",
    "heroism": "heroism",
    "freedom of movement": "freedom-of-movement",
    "rage": "str=+2:morale con=+2:morale will=+1:morale ac=-2",
}
_LIKE = (
    r"(?:(?:functions?|acts?|moves?|works?|is treated) )?(?:as (?:if|though) (?:it (?:were|was) )?(?:constantly )?"
    r"(?:affected by|under(?: the (?:effects?|influence) of)?)|the (?:benefits?|effects?) of|(?:identical|similar) to"
    r"|as(?: per| with)?|like|(?:use|cast)(?= \w+ on itself))"
)


def _bonus(found: re.Match[str], level: int) -> list[str]:
    said = found.groupdict()
    points = int(said.get("points") or said["usual"])
    figures = []
    for each in regex(_ONE).findall(found["on"]):
        stats = next(stats for words, stats in _ON.items() if re.fullmatch(rf"(?:all |{ITS} )*(?:{words})", each))
        for stat in stats.split():
            kind = "natural" if stat == "natural" else said.get("type")
            figures.append(f"{'ac' if stat == 'natural' else stat}={points:+}" + f":{kind}" * bool(kind))
    return figures


def _reduction(found: re.Match[str], level: int) -> list[str]:
    """Only the best DR counts, so one for each kind of weapon needs them all."""
    return [f"dr={found[1]}:{each}" for each in found[2].split(" and ")]


def _hard(points: int) -> list[str]:
    return [f"{stat}={amount}:{against}" for stat, amount, against in hardness(points).outcomes[0].modifiers]


def _rage(found: re.Match[str], level: int) -> list[str]:
    """A barbarian's, which is greater from 11th level and mighty at 20th."""
    grade = 2 + (int(found[1] or 1) >= 11) + (int(found[1] or 1) >= 20)
    return [f"str=+{2 * grade}:morale con=+{2 * grade}:morale will=+{grade}:morale", "ac=-2"]


def _spell(found: re.Match[str], level: int) -> list[str]:
    return _SPELLS[found[1]].format(third=max(1, int(found[2] or level) // 3)).split()


_BOONS: dict[str, Boon] = {
    rf"(?:an? )?(?P<points>[+-][0-9]{{1,2}}) (?:(?P<type>{_TYPE}) )?(?:(?:bonus|penalty) )?(?:(?:on|to) )?"
    rf"(?P<on>{_LIST})(?: bonus)?": _bonus,
    rf"an? (?:(?P<type>{_TYPE}) )?bonus (?:on|to) (?P<on>{_LIST}){_EQUAL}": _bonus,
    rf"{ITS} (?P<on>{_LIST}) (?:increases?|improves?) by \+?(?P<points>[0-9]{{1,2}})": _bonus,
    rf"\(?{_LIKE} (?:an? |the )?(?:constant |permanent )?(?:spell )?({'|'.join(_SPELLS)})\b(?: spell| effect)?\)?"
    r"(?: \((?:cl|caster level) ([0-9]+)\w*\))?": _spell,
    rf"(?:{ITS} )?(?:dr|damage reduction) (?:(?:becomes|(?:rises|increases|improves|changes) to) (?:dr )?)?"
    rf"([0-9]{{1,2}})/((?:{_TAG})(?: and (?:{_TAG}))?(?! or)|-)-*": _reduction,
    rf"({_ENERGIES}) resistance ([0-9]{{1,2}})": lambda it, _: [
        f"resist={it[2]}:{each}" for each in re.findall(_ENERGY, it[1])
    ],
    rf"resistance ([0-9]{{1,2}}) (?:to|against) ({_ENERGIES})": lambda it, _: [
        f"resist={it[1]}:{each}" for each in re.findall(_ENERGY, it[2])
    ],
    rf"({AMOUNT}) temporary hit points": lambda it, _: [f"{it[1]} temporary hp"],
    r"\b(?:is|remains) (?:naturally |constantly |permanently |always )?invisible(?: at all times)?,?(?: and remains"
    r" (?:so|invisible))? even (?:when|while) (?:it attacks|attacking)": lambda *_: ["invisible"],
    r"\b(?:all )?attacks (?:made )?against (?:OWNER|it|her|him) (?:suffer|have|take|incur)(?= an? [0-9]+% miss)": (
        lambda *_: []
    ),
    r"hardness (?:of )?([1-9][0-9]?)\b": lambda it, _: _hard(int(it[1])),
    r"\b(?:a )?rage,? (?:as|like) (?:an?|the) (?:([0-9]{1,2})\w\w-level )?barbarian(?:'s)?(?: (?:class )?"
    r"(?:ability|feature))?": _rage,
    r"fast healing ([0-9]{1,2})\b": lambda it, _: [f"fast healing {it[1]}"],
    rf"(?:heals?|regains?|regenerates?|repairs?|restores?)(?: itself| herself| himself)?(?: of)? ({AMOUNT})"
    r" (?:hit points?(?: of damage)?|hp|points? of damage)": lambda it, _: [f"heals {it[1]}"],
    r"(?:the benefits? of )?(?:(?:partial |total )?concealment \((?:an? )?([1-7][05])% miss chance\)"
    r"|an? ([1-7][05])% miss chance(?: as if it had (?:total )?concealment)?|([25]0)% concealment)": lambda it, _: [
        f"miss={it[1] or it[2] or it[3]}"
    ],
    r"(?:the benefits? of )?(partial |total )?concealment": lambda it, _: [f"miss={50 if it[1] == 'total ' else 20}"],
    rf"(?:makes? )?(?:an|one|1) (?:extra|additional) (?:melee )?attack(?: (?:each"
    rf"|per) round)?(?: at {ITS} (?:highest|full)"
    r" (?:base )?attack bonus)?(?: (?:when|as part of|during) (?:making )?a full[ -]attack(?: action)?)?": lambda *_: [
        "extra_attack=true"
    ],
    r"(?:deals?|dealing|inflicts?) (?:an (?:additional|extra) |\+)([0-9]d[0-9]{1,2})(?: points of)?(?: \w+)? damage"
    r"(?: of (?:the|that) [\w ]{0,20}type)?|increasing all damage it deals by ([0-9]d[0-9])": lambda it, _: [
        f"damage=+{it[1] or it[2]}"
    ],
    rf"(?:cannot|can't) (?:speak or )?(?:cast spells(?: that use verbal components)?|use {ITS} spell-like abilities)": (
        lambda *_: ["no_spells=true"]
    ),
    r"\b(?:is|becomes) (staggered|slowed|hasted)\b": lambda it, _: [it[1]],
    r"\b(slow|haste|stagger|speed)s?(?: up)? (?:OWNER|it)(?: \(as (?:per )?(?:the )?(?:slow|haste)(?: spell)?\))?": (
        lambda it, _: [{"slow": "slowed", "stagger": "staggered"}.get(it[1], "hasted")]
    ),
}


def without_boons(sentence: str, level: int) -> tuple[str, list[str]]:
    """With ~ where each stood. `sentence` is `named`."""
    phrases: list[str] = []
    for words, boon in _BOONS.items():
        if told := list(regex(words).finditer(sentence)):
            phrases += (phrase for found in told for phrase in boon(found, level))
            sentence = regex(words).sub("~", sentence)
    return sentence, phrases


def in_order(name: str, boons: list[str], lasts: str) -> Iterator[str]:
    """Figures would join a named effect that stood before them, and rolled ones must have an effect to themselves."""
    boons = list(dict.fromkeys(boons))
    rolled = [each for each in boons if re.search("=.*[0-9]d[0-9]", each)]
    figures = [each for each in boons if each not in rolled and ("=" in each or "temporary" in each)]
    healing = [each for each in boons if each.startswith("heals")]
    named = [each for each in boons if each not in (*rolled, *figures, *healing)]
    lasting = [
        " ".join(figures),
        *named,
        *(f'"{name[:30]} dice" {each}' if figures or place else each for place, each in enumerate(rolled)),
    ]
    yield from (f"{each} {lasts}".strip() for each in lasting if each)
    yield from healing
