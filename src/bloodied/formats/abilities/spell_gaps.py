"""The spells that no rule runs, each judged against what else its caster can do."""

import re
from collections.abc import Callable, Iterator, Sequence

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.gaps import ALLIED, Gap, passed, weighed
from bloodied.formats.abilities.spell_ranks import can_fill_a_fight, in_stopped_time
from bloodied.formats.abilities.weights import TURN, challenge, might
from bloodied.games.pathfinder.challenge import experience

FEEBLE, MIGHTY = 0.35, 0.75  # of the full attack that is usual at its CR
ONE_ROLL = 0.1  # the share of a fight that one sure save or hit is worth

# The experience for the creatures that each brings, on average
_SERVANTS = {
    "liveoak": 4_800,  # a treant
    "changestaff": 4_800,
    "shambler": 14_400,  # 1d4+2 advanced shambling mounds
    "elemental swarm": 33_000,  # all three waves, and half as much again for their full hit points
}


def _antimagic_field(phrase: str, sheet: Sheet) -> Gap:
    """It is a weapon only for one who can fight without magic."""
    lives_by_spells = might(sheet) < FEEBLE and can_fill_a_fight(3, sheet.abilities)
    return passed(phrase, "it would stop its own spells, and it has little else" * lives_by_spells)


def _antilife_shell(phrase: str, sheet: Sheet) -> Gap:
    """It keeps the living 10 feet off, and falls if its caster presses on them."""
    powers = (each for each in sheet.abilities if each.trigger in ("action", "aura") and each.on == "foes")
    from_afar = any(each.touch != "melee" for each in powers) or any(each.kind == "ranged" for each in sheet.attacks)
    calls = any(outcome.kind == "summon" for each in sheet.abilities for outcome in each.outcomes)
    reaches = sheet.steps_above_medium > 0 or re.search(r"\breach", sheet.source, re.I)
    return passed(phrase, "it can't strike from inside it" * (not (from_afar or calls or reaches)))


def _time_stop(phrase: str, sheet: Sheet) -> Gap:
    return passed(phrase, "it has nothing to cast in stopped time" * (not in_stopped_time(sheet.abilities)))


def _insect_plague(phrase: str, sheet: Sheet) -> Gap:
    outgrown = challenge(sheet.cr, sheet.level) >= 7
    return passed(phrase, "it takes a round to cast, and its foes walk out of swarms that can't follow" * outgrown)


def _lesser_shape(phrase: str, sheet: Sheet) -> Gap:
    """A new shape takes away its natural attacks, and its weapons meld into it."""
    return passed(phrase, "it would give up a turn, and its own attacks, for that shape" * (might(sheet) >= MIGHTY))


def _rusting_grasp(phrase: str, sheet: Sheet) -> Gap:
    outgrown = challenge(sheet.cr, sheet.level) >= 7
    return passed(phrase, "characters of its level have magic arms and armour, which don't rust" * outgrown)


_JUDGES: dict[str, Callable[[str, Sheet], Gap]] = {
    "antimagic field": _antimagic_field,
    "antilife shell": _antilife_shell,
    "time stop": _time_stop,
    "insect plague": _insect_plague,
    "(?:beast|plant|vermin) shape [iv]+|elemental body [iv]+|(?:greater )?polymorph": _lesser_shape,
    "rusting grasp": _rusting_grasp,
    # Half of the two who close are kept off, and shoot instead. Magic gear mostly resists being turned to wood.
    "repulsion|transmute metal to wood": lambda phrase, sheet: weighed(phrase, TURN / 2),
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
        return weighed(phrase, _SERVANTS[name] / own)
    return next((judge(phrase, sheet) for names, judge in _JUDGES.items() if re.fullmatch(names, name)), None)
