"""Spells, shapes and feats that a table applies by hand, worked into the lab's copy of its sheet."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from bloodied.combat.effects.spells import AGAIN, Formula
from bloodied.core.abilities import LEFT_OUT, Ability
from bloodied.core.dice import dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.core.whom import unmet
from bloodied.formats.abilities.coverage import OTHER_SPELLS, decisive
from bloodied.formats.abilities.folds.class_folds import class_folds
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.judging.feats import cleaving, may_decide
from bloodied.formats.abilities.judging.features import SMITTEN
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.spell_ranks import in_stopped_time, level_of
from bloodied.formats.abilities.spells import SHIELDS, SWIFT, VANISHING, WARDS_OFF, cast, formula_for, reprisal_of
from bloodied.formats.abilities.weights import ROUNDS, hits
from bloodied.games import DND35

SMITES = 2  # rounds for which one foe stands up to a smite
STOPPED_TURNS = 2  # that a time stop gains

_WARDS = ("spell turning", "globe of invulnerability", "lesser globe of invulnerability")
_LONGER = f"{IN_THE_LAB} a spell of several turns"
_MUTED = ("silenced", "feebleminded")


def caster_folds() -> list[tuple[str, str, Callable[[Sheet], Sheet]]]:
    """As `folding` takes them."""
    return [
        ("quickened spells", "more castings of the highest", _one_swift_spell),
        (
            "a spell that strikes each round",
            f"its casting, and {ROUNDS - 1} more strikes as free actions",
            _every_round,
        ),
        ("a spell that is used again", "more castings", _again),
        ("silence or feeblemind", "a spell for casters alone", _against_casters),
        ("fire shield or its like", "a reprisal, from the first round", _fire_shield),
        ("a spell among its defences", "running from the start", _standing_wards),
        ("time stop", f"free actions, since {GUESSED} it casts its two highest lasting spells in it", _time_stop),
        ("quickened invisibility", "a 50% miss chance, for a round a use", _vanishing),
        ("cleave", "one more routine, with a second blow that hits as often as a cleave would", _cleave),
        ("snatch", "a grab with its bite", _snatch),
        ("wild shape", "one more routine, with the claws and bite of a great cat", _wild_shape),
        *class_folds(),
    ]


def _whole(spell: Ability) -> Ability:
    """With nothing left out."""
    return spell._replace(text=LEFT_OUT.split(spell.text)[0].rstrip("; ") + ")")


def _as_free_action(spell: Ability, uses: int) -> Ability:
    return _whole(spell)._replace(trigger="aura", uses=uses, says_once_a_turn=True)


def _one_swift_spell(sheet: Sheet) -> Sheet:
    """A turn has one swift action, and the lab would use every free one that it has."""
    quick = [each for each in sheet.abilities if each.on == "foes" and each.left_out.endswith(SWIFT)]
    if not quick:
        return sheet
    best = max(quick, key=lambda each: (any(one.kind == "damage" for one in each.outcomes), level_of(each.name) or 0))
    swift = _as_free_action(best, sum(each.uses for each in quick) if best.uses else 0)
    return replace(sheet, abilities=(*(each for each in sheet.abilities if each not in quick), swift))


def _telling(sheet: Sheet, *ways: str) -> dict[Ability, Formula]:
    """Those of its spells that strike again in these ways, and whose later rounds may decide a fight."""
    rows = {each: formula_for(each.name) for each in sheet.abilities if each.trigger == "action"}
    known = {each: row for each, row in rows.items() if row and row.again in ways and each.left_out == row.rest}
    return {each: row for each, row in known.items() if f"part of {each.name}" in decisive(sheet)}


def _replaced(sheet: Sheet, spells: Mapping[Ability, Ability]) -> Sheet:
    """What the lab assumes of each is still said."""
    if not spells:
        return sheet
    guesses = ((each.name, row.guess) for each in spells if (row := formula_for(each.name)) and row.guess)
    assumed = (*sheet.assumed, *(f"{name} ({_LONGER}, and {GUESSED} {guess})" for name, guess in guesses))
    return replace(sheet, abilities=tuple(spells.get(each, each) for each in sheet.abilities), assumed=assumed)


def _every_round(sheet: Sheet) -> Sheet:
    """Only the highest. Its first strike takes the turn of its casting, and those of a fight's other turns are free."""
    known = _telling(sheet, "freely")
    if not (spell := max(known, key=lambda each: known[each].level, default=None)):
        return sheet
    later = _as_free_action(spell, ROUNDS - 1)
    later = later._replace(name=spell.name + AGAIN, text=later.text.replace(spell.name, spell.name + AGAIN, 1))
    sheet = _replaced(sheet, {spell: _whole(spell)})
    return replace(sheet, abilities=(*sheet.abilities, later))


def _again(sheet: Sheet) -> Sheet:
    times = {
        each: 2 if row.again == "once" else ROUNDS for each, row in _telling(sheet, "with an action", "once").items()
    }
    return _replaced(sheet, {each: _whole(each)._replace(uses=each.uses * more) for each, more in times.items()})


def _against_casters(sheet: Sheet) -> Sheet:
    muting = [each for each in sheet.abilities if any(it.kind == "effect" and it.to in _MUTED for it in each.outcomes)]
    aimed = (each._replace(only=(*each.only, "caster")) if each in muting else each for each in sheet.abilities)
    return replace(sheet, abilities=tuple(aimed)) if muting else sheet


def _unrun(sheet: Sheet) -> list[str]:
    return next((each.left_out.split(", ") for each in sheet.abilities if each.name == OTHER_SPELLS), [])


def _now_run(sheet: Sheet, name: str, *played: Ability) -> Sheet:
    rest = ", ".join(each for each in _unrun(sheet) if each != name)
    others = [written(OTHER_SPELLS, (), [rest])] if rest else []
    kept = (each for each in sheet.abilities if each.name != OTHER_SPELLS)
    return replace(sheet, abilities=(*kept, *played, *others))


def _vanishing(sheet: Sheet) -> Sheet:
    """It strikes, and is gone again before the answer. The feat gives three uses a day."""
    if VANISHING not in _unrun(sheet):
        return sheet
    return _now_run(sheet, VANISHING, written(VANISHING, ["free action", "self", "miss=50 for 3 rounds", "1/day"]))


def _cleave(sheet: Sheet) -> Sheet:
    if not (may_decide("cleave", sheet) or may_decide("great cleave", sheet)):
        return sheet
    attack, bonus, more = cleaving(sheet)
    routine = 1 + max(each.routine for each in sheet.attacks if each.kind == "melee")
    second = bonus - max(0, round(20 * (hits(bonus, sheet) - more)))
    attacks = (*sheet.attacks, attack._replace(bonuses=(bonus, second), number=1, routine=routine))
    feats = tuple(each for each in sheet.feats if each not in ("cleave", "great cleave"))
    return replace(sheet, attacks=tuple(sorted(attacks, key=lambda each: (each.kind, each.routine))), feats=feats)


def _snatch(sheet: Sheet) -> Sheet:
    if not may_decide("snatch", sheet) or not any(each.name == "bite" for each in sheet.attacks):
        return sheet
    grabs = (each._replace(riders=tuple(dict.fromkeys((*each.riders, "grab")))) for each in sheet.attacks)
    attacks = tuple(new if old.name == "bite" else old for old, new in zip(sheet.attacks, grabs, strict=True))
    return replace(sheet, attacks=attacks, feats=tuple(each for each in sheet.feats if each != "snatch"))


def _fire_shield(sheet: Sheet) -> Sheet:
    name = next((each for each in _unrun(sheet) if each in SHIELDS), None)
    if not name:
        return sheet
    level = max((each.caster_level for each in sheet.abilities if not each.is_consumable), default=0) or sheet.level
    harm = "cold" if name == "fire shield" and "chill shield" in sheet.source.lower() else SHIELDS[name]
    return _now_run(sheet, name, written(name, ["when hit in melee", f"1d6+{min(15, level)} {harm}"]))


def _standing_wards(sheet: Sheet) -> Sheet:
    """Spells that a block names among its defences or auras, and so are up already."""
    names = {each.name for each in sheet.abilities if each.trigger and each.trigger != "action"}
    listed = [each for each in sheet.special if each in _WARDS and each not in names and formula_for(each)]
    played = [cast(name, sheet.level, 0, 0, "running") for name in listed]
    told = {each: re.fullmatch(r"(?:[0-9]+ ft\.?[,;] )?DC ([0-9]{2})", each.left_out) for each in sheet.abilities}
    auras = {each: int(dc[1]) for each, dc in told.items() if dc and each.name in WARDS_OFF}
    played += [reprisal_of(each.name, sheet.level, dc) for each, dc in auras.items()]
    if not played:
        return sheet
    kept = (each for each in sheet.abilities if each not in auras and each.name not in listed)
    abilities = (*kept, *(each for each in played if each.name not in names))
    return replace(sheet, abilities=abilities, special=tuple(each for each in sheet.special if each not in listed))


def _time_stop(sheet: Sheet) -> Sheet:
    """Its 1d4+1 rounds cost one turn. A summoning can't be a free action, so a summoner keeps the gap."""
    spells = in_stopped_time(sheet.abilities)[:STOPPED_TURNS] if "time stop" in _unrun(sheet) else []
    if not spells or any(outcome.kind == "summon" for each in spells for outcome in each.outcomes):
        return sheet
    free = (each._replace(name=f"quickened {each.name}", trigger="aura", uses=1) for each in spells)
    unspent = (each for each in sheet.abilities if each not in spells or each.uses != 1)
    left = (each._replace(uses=max(0, each.uses - 1)) if each in spells else each for each in unspent)
    stopped = (each._replace(says_once_a_turn=True) for each in free)
    return _now_run(replace(sheet, abilities=tuple(left)), "time stop", *stopped)


def _wild_shape(sheet: Sheet) -> Sheet:
    """A leopard's attacks at first, and a dire tiger's from 6th level. Its own armour stands for the hide."""
    shape = next((each for each in sheet.abilities if each.name == "wild shape"), None)
    if not shape or sheet.game == DND35.name or shape.name not in decisive(sheet):
        return sheet
    druid = re.search(r"\bdruid ([0-9]+)", sheet.source, re.I)
    large = int(druid[1]) >= 6 if druid else not shape.left_out.startswith("1/day")
    power = modifier(sheet.strength) + 1 + large
    bonus = sheet.bab + power - large
    routine = 1 + max((each.routine for each in sheet.attacks if each.kind == "melee"), default=-1)
    bite = Attack("bite", "melee", (bonus,), dice(1 + large, 6, power), routine=routine, grip="natural")
    claws = bite._replace(name="claws", number=2, damage=dice(2, 4, power) if large else dice(1, 3, power))
    attacks = sorted((*sheet.attacks, bite, claws), key=lambda each: (each.kind, each.routine))
    return replace(sheet, attacks=tuple(attacks), abilities=tuple(each for each in sheet.abilities if each != shape))


def smiting(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """Pathfinder's lasts until its one foe is dead. It also passes DR and adds to AC, which isn't played."""
    smite = next((each for each in sheet.abilities if each.name in SMITTEN and each.name != "smite evil"), None)
    daily = smite and re.fullmatch(r"([1-9])/day(?:[;,] [^.]{0,60})?", smite.left_out.lower())
    if not (smite and daily and foes) or sheet.game == DND35.name:
        return sheet
    if any(unmet([SMITTEN[smite.name]], foe, (), None) for foe in foes):
        return sheet
    figures = f"attack=+{max(0, modifier(sheet.charisma))} damage=+{sheet.level} for {SMITES * int(daily[1])} rounds"
    played = written(smite.name, ["free action", "self", figures, "1/day"])
    return replace(sheet, abilities=tuple(played if each == smite else each for each in sheet.abilities))
