"""The spells that no rule runs, each judged against what else its caster can do."""

import re
from collections.abc import Callable, Iterator, Sequence

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.gaps import ALLIED, Gap, passed, weighed
from bloodied.formats.abilities.spell_ranks import can_fill_a_fight, in_stopped_time
from bloodied.formats.abilities.summonings import rated
from bloodied.formats.abilities.weights import TURN, challenge, might
from bloodied.formats.words import regex
from bloodied.games.pathfinder.challenge import experience

FEEBLE, MIGHTY = 0.35, 0.75  # of the full attack that is usual at its CR
ONE_ROLL = 0.1  # the share of a fight that one sure save or hit is worth

# How many of each it brings on average, and by how much a template or full hit points raise their CR
_SERVANTS: dict[str, tuple[dict[str, float], int]] = {
    "liveoak": ({"treant": 1}, 0),
    "changestaff": ({"treant": 1}, 0),
    "shambler": ({"shambling mound": 4.5}, 1),
    "elemental swarm": ({"large fire elemental": 5, "huge fire elemental": 2.5, "greater fire elemental": 1}, 1),
}


def _antimagic_field(phrase: str, sheet: Sheet) -> Gap:
    """It is a weapon only for one who can fight without magic, or whose allies can."""
    lives_by_spells = might(sheet) < FEEBLE and can_fill_a_fight(3, sheet.abilities)
    return Gap(phrase, True, against=ALLIED * lives_by_spells)


def _keeps_foes_off(phrase: str, sheet: Sheet) -> Gap:
    """It is no help to one who must close with them."""
    powers = (each for each in sheet.abilities if each.trigger in ("action", "aura") and each.on == "foes")
    from_afar = any(each.touch != "melee" for each in powers) or any(each.kind == "ranged" for each in sheet.attacks)
    calls = any(outcome.kind == "summon" for each in sheet.abilities for outcome in each.outcomes)
    reaches = sheet.steps_above_medium > 0 or re.search(r"\breach", sheet.source, re.I)
    return passed(phrase, "it can't strike from inside it" * (not (from_afar or calls or reaches)))


def _time_stop(phrase: str, sheet: Sheet) -> Gap:
    return passed(phrase, "it has nothing to cast in stopped time" * (not in_stopped_time(sheet.abilities)))


def _from_cr_7(why: str) -> Callable[[str, Sheet], Gap]:
    return lambda phrase, sheet: passed(phrase, why * (challenge(sheet.cr, sheet.level) >= 7))


def _lesser_shape(phrase: str, sheet: Sheet) -> Gap:
    """A new shape takes away its natural attacks, and its weapons meld into it."""
    return passed(phrase, "it would give up a turn, and its own attacks, for that shape" * (might(sheet) >= MIGHTY))


_JUDGES: dict[str, Callable[[str, Sheet], Gap]] = {
    "antimagic field": _antimagic_field,
    "antilife shell|repulsion": _keeps_foes_off,
    "time stop": _time_stop,
    "insect plague": _from_cr_7("it takes a round to cast, and its foes walk out of swarms that can't follow"),
    "(?:beast|plant|vermin) shape [iv]+|elemental body [iv]+|(?:greater )?polymorph": _lesser_shape,
    "rusting grasp": _from_cr_7("characters of its level have magic arms and armour, which don't rust"),
    "transmute metal to wood": lambda phrase, sheet: weighed(phrase, TURN / 2),  # magic gear mostly resists it
    "moment of prescience": lambda phrase, sheet: weighed(phrase, ONE_ROLL),
    "animal growth|animal shapes|(?:mass )?atavism|battlemind link|greater lend judgment": lambda phrase, sheet: Gap(
        phrase, True, against=ALLIED
    ),
}


def of_spells(heading: str, names: Sequence[str], sheet: Sheet) -> Iterator[Gap]:
    """Those that nothing can be said of stay in one list. One that the block describes is judged by its words."""
    described = {each.name for each in sheet.abilities if not each.trigger}
    rest = []
    for name in names:
        gap = _judged(name, f"{heading}: {name}", sheet)
        if gap and gap != Gap(gap.phrase, True):
            yield gap
        elif name not in described:
            rest.append(name)
    if rest:
        yield Gap(f"{heading}: {', '.join(rest)}", True)


def _judged(name: str, phrase: str, sheet: Sheet) -> Gap | None:
    if name in _SERVANTS and (own := experience(sheet.cr)):
        servants, tougher = _SERVANTS[name]
        ratings = [(number, int(known.cr) + tougher) for each, number in servants.items() if (known := rated(each))]
        return weighed(phrase, sum(number * (experience(str(cr)) or 0) for number, cr in ratings) / own)
    return next((judge(phrase, sheet) for names, judge in _JUDGES.items() if regex(names).fullmatch(name)), None)
