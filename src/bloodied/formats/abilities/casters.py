"""What a caster does by hand at the table, worked into the lab's copy of its sheet."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from statistics import fmean

from bloodied.core.abilities import LEFT_OUT, Ability
from bloodied.core.dice import dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.core.whom import unmet
from bloodied.formats.abilities.coverage import OTHER_SPELLS, decisive
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.spell_ranks import level_of
from bloodied.formats.abilities.spells import SWIFT
from bloodied.formats.abilities.weights import ROUNDS
from bloodied.games import DND35

SMITES = 2  # rounds for which one foe stands up to a smite
LANDING = 2 / 3  # of a foe's blows

_EVERY_ROUND = ("spiritual weapon", "eyebite", "ball lightning", "contagious flame")  # at no cost of a standard action
_MUTED = ("silenced", "feebleminded")
_AGAIN = ("sunbeam", "implosion", "fire seeds")  # with a later standard action


def caster_folds(foes: Collection[Sheet]) -> list[tuple[str, str, Callable[[Sheet], Sheet]]]:
    """As `folding` takes them."""
    return [
        ("quickened spells", "more castings of the highest", _one_swift_spell),
        ("a spell that strikes each round", "a free action, from the first round", _every_round),
        ("a spell that is used again", "more castings", _again),
        ("silence or feeblemind", "a spell for casters alone", _against_casters),
        ("fire shield", "damage once a round to each foe in melee", partial(_fire_shield, foes=foes)),
        ("wild shape", "one more routine, with the claws and bite of a great cat", _wild_shape),
        ("smite good", f"a bonus for {SMITES} rounds", partial(_smite_good, foes=foes)),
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


def _telling(sheet: Sheet, names: Collection[str]) -> list[Ability]:
    """Those of its spells of these names whose later rounds may decide a fight."""
    known = (each for each in sheet.abilities if each.name in names and each.trigger == "action")
    return [each for each in known if f"part of {each.name}" in decisive(sheet)]


def _every_round(sheet: Sheet) -> Sheet:
    spells = _telling(sheet, _EVERY_ROUND)[:1]
    abilities = (_as_free_action(each, ROUNDS * each.uses) if each in spells else each for each in sheet.abilities)
    return replace(sheet, abilities=tuple(abilities)) if spells else sheet


def _again(sheet: Sheet) -> Sheet:
    """Fire seeds have dice for a second acorn at the most."""
    spells = _telling(sheet, _AGAIN)
    more = {each: _whole(each)._replace(uses=each.uses * (ROUNDS - (each.name == "fire seeds"))) for each in spells}
    return replace(sheet, abilities=tuple(more.get(each, each) for each in sheet.abilities)) if spells else sheet


def _against_casters(sheet: Sheet) -> Sheet:
    muting = [each for each in sheet.abilities if any(one.to in _MUTED for one in each.outcomes)]
    aimed = (each._replace(only=(*each.only, "caster")) if each in muting else each for each in sheet.abilities)
    return replace(sheet, abilities=tuple(aimed)) if muting else sheet


def _fire_shield(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    listed = next((each for each in sheet.abilities if each.name == OTHER_SPELLS), None)
    if not listed or not foes or "fire shield" not in (names := listed.left_out.split(", ")):
        return sheet
    level = max((each.caster_level for each in sheet.abilities if not each.is_consumable), default=0) or sheet.level
    hits = max(1, round(LANDING * fmean(foe.attacks_a_round for foe in foes)))
    shield = written("fire shield", ["aura", f"{hits}d6+{hits * min(15, level)} fire"], ["half damage from cold"])
    rest = ", ".join(name for name in names if name != "fire shield")
    others = [written(OTHER_SPELLS, (), [rest])] if rest else []
    return replace(sheet, abilities=(*(each for each in sheet.abilities if each != listed), _whole(shield), *others))


def _wild_shape(sheet: Sheet) -> Sheet:
    """A leopard's attacks with one use a day, and a dire tiger's with more. Its own armour stands for the hide."""
    shape = next((each for each in sheet.abilities if each.name == "wild shape"), None)
    if not shape or sheet.game == DND35.name or shape.name not in decisive(sheet):
        return sheet
    large = not shape.left_out.startswith("1/day")
    might = modifier(sheet.strength) + 1 + large
    bonus = sheet.bab + might - large
    routine = 1 + max((each.routine for each in sheet.attacks if each.kind == "melee"), default=-1)
    bite = Attack("bite", "melee", (bonus,), dice(1 + large, 6, might), routine=routine, grip="natural")
    claws = bite._replace(name="claws", number=2, damage=dice(2, 4, might) if large else dice(1, 3, might))
    attacks = sorted((*sheet.attacks, bite, claws), key=lambda each: (each.kind, each.routine))
    return replace(sheet, attacks=tuple(attacks), abilities=tuple(each for each in sheet.abilities if each != shape))


def _smite_good(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """Pathfinder's lasts until its one foe is dead. It also passes DR and adds to AC, which isn't played."""
    smite = next((each for each in sheet.abilities if each.name == "smite good"), None)
    daily = smite and re.fullmatch(r"([1-9])/day(?:[;,] [^.]{0,60})?", smite.left_out.lower())
    if not daily or sheet.game == DND35.name or not foes or any(unmet(["good"], foe, (), None) for foe in foes):
        return sheet
    figures = f"attack=+{max(0, modifier(sheet.charisma))} damage=+{sheet.level} for {SMITES * int(daily[1])} rounds"
    played = written("smite good", ["free action", "self", figures, "1/day"])
    return replace(sheet, abilities=tuple(played if each == smite else each for each in sheet.abilities))
