"""What a subtype or a template gives all of its creatures, so that a block prints only the name. Each is weighed."""

import re
from collections.abc import Callable

from bloodied.combat.creature.saves import ALWAYS_SAVES
from bloodied.core.dice import parse_dice
from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.formats.abilities.descriptions.clouds import only_obscures
from bloodied.formats.abilities.gaps import ALLIED, DEALING, UNARMED, WARDED, Gap, passed, weighed
from bloodied.formats.abilities.judging.asides import (
    AFTERWARDS,
    ELSEWHERE,
    FEW_SAVES,
    FIGURES,
    PLACE,
    SENSES,
    SKILLED,
    SLIGHT,
    SLOW,
)
from bloodied.formats.abilities.judging.occasions import CAUGHT
from bloodied.formats.abilities.outcomes import ENERGY
from bloodied.formats.abilities.spell_ranks import OUTCLASSED
from bloodied.formats.abilities.weights import ROUNDS, TURN, a_round, hits_a_round
from bloodied.formats.words import regex
from bloodied.games.d20.sight import sees_through

MOST_WORDS = 45  # characters in its brackets. A longer sentence describes it, and is judged by its own words

_WHY_NOT = {
    "swift reactions|void form|desecrating aura|soul armor|otherworldly insight|enhanced defenses": FIGURES,
    "emotional focus|integrated weaponry": FIGURES,
    "winding|difficult to create|children of the night|recuperation|mythic creation|easy to call": SLOW,
    "envisaging|extension of all|elusive(?: aura)?|plantspeech|truespeech|subjective appearance": SENSES,
    "(?:merge with )?ward|massive": PLACE,
    "display of strength|master of deception": SKILLED,
    "psychic resilience": FEW_SAVES,
    "dragon cantrips": OUTCLASSED,
    "(?:mythic )?immortality|abyssal resurrection": AFTERWARDS,
    r"regeneration [0-9]+ \((?:deific|mythic| or )+\)": "no ordinary foe can stop it",
}
_AGAINST = {
    "spirit touch|ghost touch": "incorporeal",
    "magical strike": WARDED,
    "paired protectors": "evil",
    "plantbringer|seed of life": ALLIED,
    r"regeneration [0-9]+ \((?:unarmed strikes|natural (?:weapons|attacks)| or |, )+\)": UNARMED,
}
_SHARES = {
    "disease": SLIGHT,  # undescribed, it is taken to run by the day
    "amorphous anatomy": TURN / 2,  # half of criticals and sneak attacks
    "heretical soul|never surprised or flat-footed|verdant burst": SLIGHT,
    "faith-stealing strike|ruinous": 2 * SLIGHT,  # one caster's round, or one spell dispelled
    rf"or (?:{ENERGY}|push|pull)": SLIGHT,  # an attack's other choice
    "(?:emotion|mental static)(?: aura)?|steal": SLIGHT,  # each aura hinders psychic magic, and few other spells
    "second save|unstoppable|recovery": 2 * SLIGHT,  # a party wins few of its fights by a failed save
    "poisonous blood": 2 * SLIGHT,  # only with a critical in melee
    "skip between": TURN / 2,  # it gives up its full attack to come and go
    "block attacks": 3 * SLIGHT,  # one hit in a round, about half of the time
    "hurl foe": 3 * SLIGHT,  # its victim must get up and come back
    "vulnerable to critical hits": 3 * SLIGHT,  # each costs a robot a turn, or half of one
}


def _surges(name: str, words: str, sheet: Sheet) -> Gap:
    """A die added to one roll in a round. Whatever else spends the power is a gap of its own."""
    told = re.fullmatch(r"([0-9]+)/day, surge \+1d([0-9]+)", words)
    return weighed(name, min(ROUNDS, int(told[1])) * SLIGHT * int(told[2]) / 6 if told else 1)


def _nonlethal(name: str, words: str, sheet: Sheet) -> Gap:
    return weighed(name, hits_a_round(sheet) * parse_dice(name.split()[0]).average / a_round(sheet))


def _lingering(name: str, words: str, sheet: Sheet) -> Gap:
    """Those whom its breath catches take it once, and then walk out."""
    told = re.match(rf"([1-4]d[468]) (?:{ENERGY})\b", words)
    return weighed(name, CAUGHT * parse_dice(told[1]).average / a_round(sheet) / ROUNDS if told else 1)


def _kindred(name: str, words: str, sheet: Sheet) -> Gap:
    """An old-school dragon is unharmed by breath like its own, and always saves against spells of that kind."""
    breaths = (outcome.to for each in sheet.abilities if "breath" in each.name for outcome in each.outcomes)
    energy = next((each for each in breaths if each in ENERGIES), "")
    return Gap(name, bool(energy), against=DEALING + energy + " breath" * sheet.has(ALWAYS_SAVES + energy))


def _resists_at_times(name: str, words: str, sheet: Sheet) -> Gap:
    """Spell resistance with a proviso, which the sheet can't hold."""
    against = re.search(r"\bvs\. (good|evil|lawful|chaotic)\b", name)
    in_water = re.search(r"\((?:only )?(?:underwater|in water)(?: only)?\)$", name)
    return passed(name, ELSEWHERE) if in_water else Gap(name, True, against=against[1] if against else "")


def _obscuring(name: str, sheet: Sheet) -> Gap:
    """One that needs no eyes gains a miss chance by it, once it has spent a turn."""
    if sees_through(sheet):
        return weighed(name, 0.2 * (ROUNDS - 1) / ROUNDS)
    return passed(name, "it hides both sides alike")


_JUDGES: dict[str, Callable[[str, str, Sheet], Gap]] = {
    "mythic power": _surges,
    "lingering breath": _lingering,
    r"sr [0-9]+ (?:\(|vs\. ).*": _resists_at_times,
    "blind": lambda name, words, sheet: passed(name, SENSES * (sees_through(sheet) or sheet.has("swarm"))),
    r"[1-9]d[468] nonlethal(?: damage)?": _nonlethal,
}


def weighed_trait(name: str, words: str, sheet: Sheet) -> Gap | None:
    """None if it isn't one of these."""
    if name == "kindred energy":
        return _kindred(name, words, sheet)
    if only_obscures(words):
        return _obscuring(name, sheet)
    if (len(words) > MOST_WORDS and words.endswith(".")) or (words and name == "disease"):
        return None
    gaps = (
        *(passed(name, why) for names, why in _WHY_NOT.items() if regex(names).fullmatch(name)),
        *(Gap(name, True, against=sort) for names, sort in _AGAINST.items() if regex(names).fullmatch(name)),
        *(weighed(name, share) for names, share in _SHARES.items() if regex(names).fullmatch(name)),
        *(judge(name, words, sheet) for names, judge in _JUDGES.items() if regex(names).fullmatch(name)),
    )
    # Its range alone reads like a sentence that tells of no harm.
    unknown = "aura" in name and re.fullmatch(r"[0-9]+[ -]?(?:ft|feet)\.", words)
    return next(iter(gaps), Gap(name, True) if unknown else None)
