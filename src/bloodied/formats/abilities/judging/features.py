"""The class features and universal abilities that a block gives by name and figures alone, each weighed."""

import re
from collections.abc import Callable

from bloodied.core.sheet import Sheet, modifier
from bloodied.formats.abilities.descriptions.whom import sorts_in
from bloodied.formats.abilities.gaps import ALLIED, RESISTING, TOO_SMALL, Gap, passed, weighed
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.judging.asides import FIGURES, UNNOTICED
from bloodied.formats.abilities.spell_ranks import OUTCLASSED, is_outclassed
from bloodied.formats.abilities.spells import WARDS_OFF
from bloodied.formats.abilities.weights import (
    ROUNDS,
    TURN,
    a_round,
    best_routine,
    blows,
    bonus_share,
    challenge,
    criticals_a_round,
    fails,
    hits,
    hits_a_round,
)
from bloodied.formats.words import regex, split

COSTS_A_TURN = "it gains less than the turn that it takes"
IN_ITS_ATTACKS = "it is in its attacks"
SMITTEN = {"smite good": "good", "smite evil": "evil", "smite law": "lawful", "smite chaos": "chaotic"}
OWN_HEXES = re.compile(r"\b(?:swift|free|immediate) action|[0-9]d[0-9]")  # and not a witch's
_HEXES = {"evil eye": 0.05, "misfortune": 0.08, "retribution": 0.1, "healing": 0.1, "fortune": 0.05}
SNEAKS = 0.5  # the share of a rogue's turns with sneak attacks


def figure_in(pattern: str, words: str, default: int = 0) -> int:
    found = re.search(pattern, words)
    return int(found[1]) if found else default


def _stunning_fist(name: str, words: str, sheet: Sheet) -> Gap:
    """One try a round. From 12th level a monk can do worse than stun."""
    tries = min(ROUNDS, figure_in(r"([0-9]+)/day", words, ROUNDS)) / ROUNDS
    lands = max((hits(bonus, sheet) for _, bonus in blows(best_routine(sheet))), default=1)
    turns = 1.5 if sheet.level < 16 else ROUNDS
    return weighed(name, tries * lands * fails(figure_in(r"dc ([0-9]+)", words, 99), sheet) * turns * TURN)


def _talents(name: str, words: str, sheet: Sheet) -> Gap:
    sneaks, bleed = SNEAKS * hits_a_round(sheet), figure_in(r"attack \+([0-9]+)", words, sheet.sneak)
    shares = {
        "bleeding attack": min(SNEAKS, sneaks) * 2 * bleed / a_round(sheet),
        "crippling strike": sneaks * 0.15 * TURN * ROUNDS / 2,
        "terrifying howl": TURN / 2,  # a whole turn, for one whom it has first made shaken
        "lesser elemental rage": bonus_share(sheet, more=4) / ROUNDS,
        "elemental rage": bonus_share(sheet, more=4),
    }
    talents = (re.sub(r" ?[\[(+0-9].*", "", each) for each in split(words))
    share = sum(shares.get(each, 1) for each in talents if not harmless("talents", each))
    return weighed(name, share) if share else Gap(name, False)


def _hexes(name: str, words: str, sheet: Sheet) -> Gap:
    """Each that hinders one foe takes the witch's own turn. One with a heading of its own is weighed there."""
    listed = [name.removesuffix(" hex")] if name.endswith(" hex") else hexes_in(words)
    if OWN_HEXES.search(words):
        return Gap(name, True)
    own = {each.name for each in sheet.abilities} - {name}
    shares = [_HEXES.get(each, 1) for each in listed if not harmless("hexes", each) and f"{each} hex" not in own]
    return weighed(name, sum(shares)) if shares else Gap(name, not listed)


def hexes_in(words: str) -> list[str]:
    """Those that its brackets list, before any description."""
    listed = re.split(r"\b(?:an?|the) [\w' -]{1,30} (?:can|has|may)\b", re.sub(r" ?\[[^\]]*\]", "", words))[0]
    names = (each.strip(" .") for each in re.split("[,;]", listed))
    return [each for each in names if each and not re.fullmatch("dc [0-9]+", each)]


def _death_attack(name: str, words: str, sheet: Sheet) -> Gap:
    """An assassin's takes three rounds of study, and fails against one who knows it for a foe."""
    hidden = re.search("invisib|hide in plain sight", sheet.source, re.I)
    return passed(name, UNNOTICED * (len(words) < 20 and not hidden))


def _energy_absorption(name: str, words: str, sheet: Sheet) -> Gap | None:
    """An abjurer's. Energy is one character's share of a party's damage."""
    points = figure_in(r"^([0-9]+)/day$", words)
    return weighed(name, min(TURN, points / (sheet.hp or 1))) if points else None


def _enhance_arrows(name: str, words: str, sheet: Sheet) -> Gap:
    """Its +1 adds nothing to a magic bow's."""
    bows = [each for each in sheet.attacks if each.kind == "ranged" and "bow" in each.name]
    plus = any(not each.enhancement for each in bows)
    more = 4 * ("elemental" in words and not all(each.extras for each in bows)) + 7 * ("aligned" in words)
    return weighed(name, bonus_share(sheet, plus, plus + more))


def _favored_enemy(name: str, words: str, sheet: Sheet) -> Gap:
    return Gap(name, True, against=sorts_in(words)) if sorts_in(words) or not words else Gap(name, False)


def _quarry(name: str, words: str, sheet: Sheet) -> Gap:
    enemies = next((each.left_out for each in sheet.abilities if each.name == "favored enemy"), "")
    return passed(name, COSTS_A_TURN) if name == "quarry" else _favored_enemy(name, enemies.lower(), sheet)


def _smite(name: str, words: str, sheet: Sheet) -> Gap:
    """A party is seldom all lawful or all chaotic, so such a smite is weighed for the two rounds that one foe lasts."""
    sort = SMITTEN[name]
    if sort in ("good", "evil") or len(words) > 60:
        return Gap(name, True, against=sort)
    rounds = min(ROUNDS, 2 * figure_in(r"([0-9])/day", words, 1))
    share = bonus_share(sheet, max(0, modifier(sheet.charisma)), sheet.level) * rounds / ROUNDS
    return weighed(name, share)._replace(against=sort)


def _divine_bond(name: str, words: str, sheet: Sheet) -> Gap:
    """A mount is another creature, which fights."""
    if not (bonus := figure_in(r"weapon,? \+([0-9])", words, 0)):
        return Gap(name, True)
    gain = (bonus_share(sheet, bonus, bonus) * (ROUNDS - 1) - 1) / ROUNDS
    return weighed(name, gain) if gain > 0 else passed(name, COSTS_A_TURN)


def _wild_shape(name: str, words: str, sheet: Sheet) -> Gap:
    """It is as the spell that a druid of its level copies, for one who has spells to cast in its place."""
    level = min(7, 1 + sheet.level // 2)
    return passed(name, OUTCLASSED if is_outclassed(name, level, 0, sheet.abilities) else "")


def _claws(name: str, words: str, sheet: Sheet) -> Gap:
    """A bloodline's, which are no match for a first spell."""
    grown, rating = "rounds/day" in words, challenge(sheet.cr, sheet.level)
    listed = any(name.removeprefix("dragon ").rstrip("s") in attack.name for attack in sheet.attacks)
    if listed:
        return passed(name, IN_ITS_ATTACKS)
    return passed(name, OUTCLASSED if grown and is_outclassed(name, 1, rating, sheet.abilities) else "")


def _protective_aura(name: str, words: str, sheet: Sheet) -> Gap:
    """The greater one also stops lesser spells, whoever casts them."""
    return Gap(name, True, against="evil" if name.startswith("lesser") else ALLIED * name.endswith("allies"))


def _reprisal(name: str, words: str, sheet: Sheet) -> Gap:
    """Of a spell whose other bonuses are played or printed."""
    return Gap(name, True, against=WARDS_OFF[name.removeprefix("the reprisal of ")] * (len(words) < 60))


def _attach(name: str, words: str, sheet: Sheet) -> Gap:
    """At the most its one attack never misses again."""
    routine = blows(best_routine(sheet))
    return weighed(name, (1 - hits(routine[0][1], sheet)) * (ROUNDS - 1) / ROUNDS if routine else 1)


def _strangle(name: str, words: str, sheet: Sheet) -> Gap:
    """It silences one whom it holds, who could seldom cast in any case."""
    plain = not re.search(r"damage|[0-9]d[0-9]|\bdc\b", words)
    return weighed(name, 0.2 * TURN if plain else 1)


def _chance_to_negate(name: str, words: str, sheet: Sheet) -> Gap:
    """Criticals and sneak attacks are about a quarter of a party's damage."""
    return weighed(name, TURN * figure_in(r"([0-9]+)%", f"{name} {words}", 75) / 100)


def _undescribed(judge: Callable[[str], Gap]) -> Callable[[str, str, Sheet], Gap]:
    """For what a family of dragons has by that name. Another creature's may be anything."""
    return lambda name, words, sheet: judge(name) if sheet.type == "dragon" and len(words) < 40 else Gap(name, True)


def _if_named(judge: Callable[[str], Gap]) -> Callable[[str, str, Sheet], Gap | None]:
    """For a class's feature. A creature that describes one of that name is judged by its words."""
    return lambda name, words, sheet: judge(name) if len(words) < 40 else None


def _briefly(share: float) -> Callable[[str, str, Sheet], Gap | None]:
    return _if_named(lambda name: weighed(name, share))


_JUDGES: dict[str, Callable[[str, str, Sheet], Gap | None]] = {
    "stunning fist": _stunning_fist,
    r"(?:rogue|advanced) talents?|rage powers?": _talents,
    r"(?:\w+ )?hexes|[\w' ]+ hex": _hexes,
    "death attack": _death_attack,
    "enhance arrows": _enhance_arrows,
    "moment of prescience|destiny realized|stalwart|exploit weakness|hail of arrows": _briefly(0.1),
    "aura of protection": _briefly(0.15),
    "energy absorption": _energy_absorption,
    "(?:spell|crippling) critical": lambda name, words, sheet: (
        None if words else weighed(name, criticals_a_round(sheet))
    ),
    # Its aura of destruction strengthens every attack on all who stand in it, so that one against four loses by it
    "destructive aura|inspire action|solo tactics|aura of (?:courage|resolve|justice|faith|righteousness)": _if_named(
        lambda name: Gap(name, True, against=ALLIED)
    ),
    "aberrant form|alien resistance|demonic might|ascension|power of (?:wyrms|the pit)|soul of the fey|one of us"
    "|cunning initiative|natural armor increase|ability boost|ac bonus": _if_named(lambda name: passed(name, FIGURES)),
    "favored enemy": _favored_enemy,
    "(?:improved )?quarry": _quarry,
    "|".join(SMITTEN): _smite,
    "divine bond": _divine_bond,
    "wild shape": _wild_shape,
    "claws|dragon bite": _claws,
    "(?:lesser )?protective aura(?: for its allies)?": _protective_aura,
    "superheated|(?:acidic|fiery|freezing|electric|shocking|thundering) bite": lambda name, words, sheet: passed(
        name, IN_ITS_ATTACKS * any("bite" in each.name and bool(each.extras) for each in sheet.attacks)
    ),
    "unusual anatomy": lambda name, words, sheet: weighed(name, TURN / 2),
    f"(?:the reprisal of )?(?:{'|'.join(WARDS_OFF)})": _reprisal,
    "holy champion": lambda name, words, sheet: Gap(name, True, against="evil"),
    "sun's blessing|nimbus of light": lambda name, words, sheet: Gap(name, True, against="undead"),
    "primal (?:fire|lightning)|absolute cold": _undescribed(lambda name: Gap(name, True, against=RESISTING)),
    "dogmatic discordance": _undescribed(lambda name: Gap(name, True, against="good or evil")),
    # A dragon's few more immunities, and its answers to a critical hit, a ray that fails, or a flier
    "umbral scion": _undescribed(lambda name: weighed(name, 0.1)),
    "read the threads|violent retort|ray reflection|reflect rays|grounding breath": _undescribed(
        lambda name: weighed(name, 0.05)
    ),
    "fragmented strike|sea strider": _undescribed(lambda name: passed(name, "there is no map")),
    "attach": _attach,
    "strangle|smother": _strangle,
    "(?:light |moderate )?fortification|[0-9]+% chance to negate critical hits?.*": _chance_to_negate,
    "(?:greater|mighty) rage": lambda name, words, sheet: Gap(name, not sheet.has("already raging")),
    "divine presence|freedom's call|ward against death": lambda name, words, sheet: passed(name, COSTS_A_TURN),
    "protective ward|wholeness of body|(?:holy lance|chaos blade|scythe of evil|staff of order)": (
        lambda name, words, sheet: passed(name, COSTS_A_TURN)
    ),
    "destructive smite": lambda name, words, sheet: weighed(
        name, bonus_share(sheet, more=figure_in(r"\+([0-9]+)", words, sheet.level // 2)) / max(1, hits_a_round(sheet))
    ),
    "parry|riposte|elaborate defense.*": lambda name, words, sheet: passed(name, "it gives up an attack for it"),
    "hand of the (?:acolyte|apprentice)|wooden fist": lambda name, words, sheet: passed(name, TOO_SMALL),
}


def weighed_feature(name: str, words: str, sheet: Sheet) -> Gap | None:
    """None if it isn't one of these."""
    if harmless("undescribed", name) and len(words) < 40:
        return passed(name, "it is known to matter little")
    return next((judge(name, words, sheet) for names, judge in _JUDGES.items() if regex(names).fullmatch(name)), None)
