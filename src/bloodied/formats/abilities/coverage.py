"""What a sheet holds that no rule runs, and how much of that may decide a fight.

Whatever isn't known to be harmless may decide one. Movement, reach and terrain never count, as there is no map.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from bloodied.core.abilities import Ability
from bloodied.core.clock import HOUR
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import ENERGIES, Sheet
from bloodied.formats.abilities.descriptions.doubts import only_details
from bloodied.formats.abilities.descriptions.whom import SORTS
from bloodied.formats.abilities.fifth_prose.gaps import fifth_gaps
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB, Gap, passed, settled, weighed
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.harms import DETAILS, MILD, harms_in, is_endless
from bloodied.formats.abilities.judging.armoury import of_gear, of_weapons
from bloodied.formats.abilities.judging.asides import FIGURES, PLACE
from bloodied.formats.abilities.judging.bare import bare_quality, bare_rider
from bloodied.formats.abilities.judging.bearing import bearing
from bloodied.formats.abilities.judging.charges import weighed_charge
from bloodied.formats.abilities.judging.circumstances import as_a_weakness
from bloodied.formats.abilities.judging.dangers import FIGHTING, is_dangerous
from bloodied.formats.abilities.judging.feats import unplayed_feats
from bloodied.formats.abilities.judging.features import weighed_feature
from bloodied.formats.abilities.judging.rests import share_of_rest
from bloodied.formats.abilities.judging.self_gaps import healing_at_times, weighed_own
from bloodied.formats.abilities.judging.spell_gaps import of_spells
from bloodied.formats.abilities.judging.stakes import stake
from bloodied.formats.abilities.judging.threats import share_of_threat
from bloodied.formats.abilities.judging.traits import weighed_trait
from bloodied.formats.abilities.spell_ranks import OUTCLASSED, is_outclassed
from bloodied.formats.abilities.spells import SWIFT, formula_for
from bloodied.formats.abilities.summonings import ITS_CHOICE
from bloodied.formats.abilities.weights import ROUNDS, challenge
from bloodied.formats.dialect import reading_in
from bloodied.formats.immunities import is_known
from bloodied.games import DND35, FIFTH

RUN = ("ferocity", "evasion", "improved evasion", "uncanny dodge", "natural cunning", "incorporeal", "swarm")
FLURRY = "flurry of blows"
DETAILS_OF = "details of "
OTHER_SPELLS, UTILITY_SPELLS = "other spells", "utility spells"
LESSER_SPELLS, SLOW_SPELLS, GROUND_SPELLS = "lesser spells", "slow spells", "spells of place"
SPELL_LISTS = (OTHER_SPELLS, UTILITY_SPELLS, LESSER_SPELLS, SLOW_SPELLS, GROUND_SPELLS)
COMBAT_GEAR, MINOR_GEAR = "combat gear", "minor gear"

_IDLE = {
    "spells": UTILITY_SPELLS,
    "listed_spells": UTILITY_SPELLS,
    "slow_spells": SLOW_SPELLS,
    "ground_spells": GROUND_SPELLS,
}
_WHY_LISTED = {LESSER_SPELLS: OUTCLASSED, SLOW_SPELLS: "they take three rounds or more", GROUND_SPELLS: PLACE}
_IN_PLACE_OF_ATTACKS = ("powerful charge", "death roll", "rake", "mandibles")
_SMALLER_VICTIMS = ("swallow whole", "whirlwind")
_ONLY_SOME = re.compile(rf"\b(?:only|unless|except)\b[^;.]{{0,30}}{SORTS}|\bonly (?:if|when|against)\b")
_ITS_END = re.compile(r"\b(?:lasts?|until|while|as long as)\b")
_SAVE = re.compile(r"\b(?:fort|fortitude|reflex|will) (?:save|saving|dc)")
_HURTS = re.compile(r"(?:d[0-9]+(?:\+[0-9]+)?|\b(?:double|twice|triple)(?: the| its)?) (?:points of )?(?:\w+ )?damage")
_MORE = re.compile(r"(?:^|; )plus ([^;]+)")  # one more thing that it does, of which only the name is known
_ATTACK_ROLLS = re.compile(r"(?:^|; )\+[0-9]+(?:/\+[0-9]+)+")
_NOT_MILD = re.compile(r"damage|spell|no actions?|cannot|can't|temporary hit points")
_BRIEF = re.compile(r"\w+ for 1 round\b")


def idle_list(spell: str) -> str:
    """The list that it belongs in, if it has no bearing on a fight whoever casts it."""
    return next((name for group, name in _IDLE.items() if harmless(group, spell)), "")


def _is_harmless(name: str, words: str = "") -> bool:
    if name == "create spawn":  # unless they rise at once, or split off from it, the fight is over first
        return not re.search(r"immediately|\bsplits?\b", words)
    if harmless("elsewhere", name):
        return True
    threatens = _SAVE.search(words) and harms_in(words) - MILD - DETAILS
    return harmless("abilities", name) and not (threatens or _HURTS.search(words))


def _is_counted(name: str) -> bool:
    return name in RUN or harmless("counted", name)


def not_modelled(sheet: Sheet) -> list[str]:
    """Each as a short phrase, to show on the creature's turn. Those that may decide a fight come first."""
    return [gap.phrase for gap in _in_order(sheet, None)]


def explained(sheet: Sheet, foes: Collection[Sheet] | None = None, *, alone: bool = False) -> list[str]:
    """As `not_modelled`, with the reason beside each that was judged not to decide a fight against these foes."""
    return [f"{gap.phrase} ({gap.why})" if gap.why else gap.phrase for gap in _in_order(sheet, foes, alone)]


def decisive(sheet: Sheet, foes: Collection[Sheet] | None = None, *, alone: bool = False) -> list[str]:
    """Those of `not_modelled` that may decide a fight against these foes. If it is `alone`, it has no ally."""
    return [gap.phrase for gap in _in_order(sheet, foes, alone) if gap.decisive]


def _in_order(sheet: Sheet, foes: Collection[Sheet] | None, alone: bool = False) -> list[Gap]:
    return sorted(settled(_gaps(sheet), sheet, foes, alone=alone), key=lambda gap: not gap.decisive)


@lru_cache(maxsize=1024)
def _gaps(sheet: Sheet) -> tuple[Gap, ...]:
    found: dict[str, Gap] = {}
    with reading_in(sheet.game):  # its spells are its own game's
        if sheet.game == FIFTH.name:
            gaps = (*(Gap(*gap) for gap in fifth_gaps(sheet)), *_in_attacks(sheet), *_in_unread(sheet))
        else:
            gaps = (*_in_abilities(sheet), *_in_attacks(sheet), *_in_defences(sheet), *unplayed_feats(sheet))
            guesses = (words for words in sheet.assumed if IN_THE_LAB in words or GUESSED in words)
            gaps += (*of_weapons(sheet), *(Gap(words, False) for words in guesses))
    for gap in gaps:
        if gap.phrase not in found or gap.decisive > found[gap.phrase].decisive:
            found[gap.phrase] = gap
    return tuple(found.values())


def _in_abilities(sheet: Sheet) -> Iterator[Gap]:
    riders = {rider for attack in sheet.attacks for rider in attack.riders}
    riders |= {rider for ability in sheet.abilities for rider in ability.riders}
    on_a_hit = {each.name for each in sheet.abilities if each.trigger == "hit"}
    details = []
    for ability in sheet.abilities:
        rest = ability.left_out.lower()
        if ability.name == COMBAT_GEAR:
            yield of_gear(f"{ability.name}: {rest}", rest.split(", "), sheet)
        elif ability.name == OTHER_SPELLS:
            yield from of_spells(ability.name, rest.split(", "), sheet)
        elif ability.name in (*SPELL_LISTS, MINOR_GEAR):
            yield Gap(f"{ability.name}: {rest}", False, _WHY_LISTED.get(ability.name, ""))
        elif not ability.trigger:
            if not _is_counted(ability.name):
                yield _with_its_threat(_unrun(ability.name, rest, sheet), rest, sheet)
        elif ability.trigger == "hit" and ability.name not in riders:
            yield weighed(f"{ability.name}, which no attack names", 1 if rest else stake(ability, sheet))
        elif ability.name == "rake" and "grab" not in riders:
            yield _unrun(ability.name, ability.text.lower(), sheet)
        elif (ability.trigger in ("grab", "swallow") or ability.on_held) and "grab" not in riders:
            yield Gap(f"{ability.name}, as no attack grabs", True)
        elif rest and _rest_decides(ability, rest, sheet):
            yield _part_of(ability, rest, sheet)
        elif _comes_again(ability):
            yield Gap(f"{ability.name} after the first round", True)
        elif ability.unplayed:
            details.append(ability.name)
        formula = formula_for(ability.name)
        if ability.trigger and formula and formula.guess and formula.rest.lower() in rest:
            yield Gap(f"{ability.name} ({GUESSED} {formula.guess})", False)
        if GUESSED in ability.but:
            yield Gap(f"{ability.name} ({ability.but})", False)
        yield from (Gap(f"{name}, with {ability.name}", True) for name in ability.riders if name not in on_a_hit)
    if details:
        yield Gap(DETAILS_OF + ", ".join(details), False)


def _unless_outclassed(phrase: str, ability: Ability, sheet: Sheet) -> Gap:
    formula, rating = formula_for(ability.name), challenge(sheet.cr, sheet.level)
    lesser = formula and not formula.natural and is_outclassed(ability.name, formula.level, rating, sheet.abilities)
    return passed(phrase, OUTCLASSED if lesser else "")


def _part_of(ability: Ability, rest: str, sheet: Sheet) -> Gap:
    if ability.is_a_guess:  # the lab would cast it, however little else it has
        return Gap(f"part of {ability.name}", True)
    gap = _unless_outclassed(f"part of {ability.name}", ability, sheet)
    return weighed(gap.phrase, share_of_rest(ability, rest, sheet)) if gap.decisive else gap


def _with_its_threat(gap: Gap, words: str, sheet: Sheet) -> Gap:
    """A threat range is in its figures only if some attack has it."""
    light = gap.share or gap.why in ("", FIGURES)
    share = share_of_threat(words, sheet) if light and (gap.share or not gap.decisive) else 0
    return weighed(gap.phrase, gap.share + share) if share else gap


def _unrun(name: str, words: str, sheet: Sheet) -> Gap:
    """For an ability of which nothing is run."""
    harms = harms_in(words)
    if _is_harmless(name, words):
        return Gap(name, False)
    if feature := weighed_trait(name, words, sheet) or weighed_feature(name, words, sheet):
        return feature
    if name in _IN_PLACE_OF_ATTACKS:
        dealt, usual = _damage_in(words), _full_attack(sheet)
        if name == "powerful charge" and dealt > 1.5 * usual > 0:  # it comes once
            return weighed(name, (dealt / usual - 1) / ROUNDS)
        return Gap(name, not 0 < dealt <= 1.5 * usual)
    if name in _SMALLER_VICTIMS:
        return Gap(name, sheet.steps_above_medium > 0)
    if (name in ENERGIES or name == "heat") and (extras := _extras(sheet)):
        return Gap(name, not harms <= extras | DETAILS)
    if harms & MILD and not _NOT_MILD.search(words) and harms <= MILD | DETAILS:
        return passed(name, "its harm is mild")
    gap = bearing(name, words, sheet)
    if gap.decisive and not (gap.share or gap.against):
        gap = weighed_own(name, words, sheet) or gap
    if gap.decisive and not gap.against and (charge := weighed_charge(name, words, sheet)):
        gap = gap if 0 < gap.share < charge.share else charge
    # A few words say too little to be sure of.
    quiet = len(words) >= 60 and not (harms or FIGHTING.search(words) or is_dangerous(words))
    return passed(name, "it says nothing of fighting") if gap.decisive and quiet else gap


def _rest_decides(ability: Ability, rest: str, sheet: Sheet) -> bool:
    """For the part that is left out of an ability that is run."""
    if (formula := formula_for(ability.name)) and rest.removesuffix(SWIFT).strip() == formula.rest.lower():
        return formula.decisive or (rest.endswith(SWIFT) and ability.on == "foes")
    if rest.startswith(ITS_CHOICE):  # the strongest is played
        return False
    if ability.course and ability.course.onset and (ability.course.kind == "disease" or ability.course.every >= HOUR):
        return False
    if ability.name == "inspire courage":
        return "frightening tune" in rest or "deadly performance" in rest
    if ability.course and re.search(r"(?:^|; )(?:frequency|onset) [^;]*\b(?:round|rd|min)", rest):
        return True
    if not ability.outcomes or any(not harms_in(words) for words in _MORE.findall(rest)):
        return True
    sentences = rest.rstrip(")").endswith(".")
    if sentences and only_details(rest):
        return False
    if not _is_mild(ability) and (sentences or _ONLY_SOME.search(rest)):
        return True  # a whole sentence is kept only if it holds some rule
    if any(map(is_endless, ability.outcomes)) and (_ITS_END.search(rest) or "recovery" in harms_in(rest)):
        return True  # what should pass would last for good
    if _ATTACK_ROLLS.search(rest):
        return True  # it would never miss
    run = harms_in(ability.text.lower().replace(rest, ""))
    more = harms_in(_BRIEF.sub("", rest)) - run - MILD - {"recovery"}
    if ability.trigger == "grab" or "recovery" in harms_in(rest):
        more -= DETAILS
    if len(more) == 1 and min(more)[0].isdigit() and not ability.course:
        return _damage_in(rest[rest.index(min(more)) :]) > _full_attack(sheet) / 2
    return bool(more)


def _is_mild(ability: Ability) -> bool:
    return all(each.kind == "effect" and each.to in MILD for each in ability.outcomes)


def _comes_again(ability: Ability) -> bool:
    """The lab uses a free action on one foe only once, unless its words say how often it comes."""
    if ability.trigger != "aura" or ability.on != "foes" or ability.targets > 1 or _is_mild(ability):
        return False
    return not (ability.uses or ability.once_a_turn or ability.once_a_day or ability.recharge != Dice())


def _extras(sheet: Sheet) -> set[str]:
    return {str(extra.damage) for attack in sheet.attacks for extra in attack.extras}


def _damage_in(words: str) -> float:
    """The average of "2 claws +7, 1d4+5", or 0 if it gives no dice."""
    number, roll = re.search(r"\b([0-9]) [a-z]+s \+", words), re.search(r"[0-9]+d[0-9]+(?:\+[0-9]+)?", words)
    try:
        return parse_dice(roll[0]).average * (int(number[1]) if number else 1) if roll else 0
    except Refused:
        return 0


def _full_attack(sheet: Sheet) -> float:
    """The damage of its first routine, if every blow hits."""
    routine = [attack for attack in sheet.attacks if attack.kind == "melee" and not attack.routine]
    return sum(attack.damage.average * attack.number * max(1, len(attack.bonuses)) for attack in routine)


def _by_name(name: str, sheet: Sheet) -> Gap:
    shared = harmless("listed_spells", name) or re.search("invisib|darkness|rage|bleed|daze|ethereal", name)
    if _is_harmless(name) or (idle_list(name) and not shared):
        return Gap(name, False)
    return (
        weighed_trait(name, "", sheet)
        or weighed_feature(name, "", sheet)
        or passed(name, as_a_weakness(name, "", sheet))
    )


def lacks_its_flurry(sheet: Sheet) -> bool:
    """Whether it has one, and no attack is named for it or repeats a bonus as a flurry does."""
    has = FLURRY in (*sheet.special, *(each.name for each in sheet.abilities))
    return has and not any("flurry" in it.name or len(it.bonuses) > len({*it.bonuses}) for it in sheet.attacks)


def _in_attacks(sheet: Sheet) -> Iterator[Gap]:
    if lacks_its_flurry(sheet):
        yield Gap(FLURRY, True)
    listed = {"grab", "trip", *(ability.name for ability in sheet.abilities)}
    for attack in sheet.attacks:
        bare = (rider for rider in attack.riders if rider not in listed)
        yield from (bare_rider(rider, sheet) or _by_name(rider, sheet) for rider in bare)
        if attack.poison:
            yield Gap("what its poison does after the save", True)


def _in_defences(sheet: Sheet) -> Iterator[Gap]:
    for name in sheet.special:
        played = any(each.name == name and each.trigger for each in sheet.abilities)
        if not _is_counted(name) and not played and (name, sheet.game) != ("stability", DND35.name):
            small = name in _SMALLER_VICTIMS and sheet.steps_above_medium <= 0
            yield Gap(name, False) if small else bare_quality(name, sheet) or _by_name(name, sheet)
    yield from (Gap(f"immunity to {name}", False) for name in sheet.immune if not is_known(name))
    yield from _in_unread(sheet)


def _in_unread(sheet: Sheet) -> Iterator[Gap]:
    for words in sheet.unread:
        known = healing_at_times(words, sheet) or weighed_trait(words.lower(), "", sheet)
        yield known or Gap(words, _unread_decides(words.lower()))


def _unread_decides(words: str) -> bool:
    """A party sheet's own columns, such as "Race: Elf", are kept as unread too."""
    if re.match(r"[^:(]{1,40}: ", words):
        return bool(harms_in(words) or FIGHTING.search(words))
    if re.fullmatch(r"dr 10/magic \(ranged .*\)", words):  # protection from arrows
        return False
    return not words.startswith(("immune ", "cmb +", "cmd "))
