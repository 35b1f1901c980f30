"""Feats and features that a table adds by hand, worked into the lab's copy of a sheet once its foes are known."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import lru_cache, partial

from bloodied.core.abilities import Ability
from bloodied.core.clock import MINUTE, ROUND
from bloodied.core.dice import Dice, dice
from bloodied.core.sheet import Attack, Extra, Sheet, modifier
from bloodied.core.whom import unmet
from bloodied.formats.abilities.coverage import FLURRY, decisive, lacks_its_flurry
from bloodied.formats.abilities.descriptions.whom import sorts_in
from bloodied.formats.abilities.folds.casters import SMITES, caster_folds, smiting
from bloodied.formats.abilities.folds.openings import bane_arrows, described_charge, powerful_charge, spirited_charge
from bloodied.formats.abilities.folds.own_folds import own_folds
from bloodied.formats.abilities.gaps import GUESSED, IN_THE_LAB
from bloodied.formats.abilities.judging.armoury import chosen_foes
from bloodied.formats.abilities.judging.feats import VITAL, may_decide
from bloodied.formats.abilities.judging.features import figure_in
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.weights import best_routine, blows, hits, points
from bloodied.formats.dialect import reading_in
from bloodied.formats.words import split
from bloodied.games import DND35, PATHFINDER

Fold = tuple[str, str, Callable[[Sheet], Sheet]]  # what is worked in, how it is then played, and the working

_CRITICAL_FEATS = {
    "stunning critical": ("stunned for 1d4 rounds", "staggered for 1d4 rounds on a save"),
    "blinding critical": ("blinded", "dazzled for 1d4 rounds on a save"),
    "staggering critical": ("staggered for 1d4+1 rounds", "staggered for 1 round on a save"),
}


def as_fought(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """What is worked in is taken off its lists, and so is no longer a gap. Its `assumed` says how it is played."""
    if sheet.game not in ("", PATHFINDER.name, DND35.name):
        return sheet
    with reading_in(sheet.game):
        return _worked_in(own_folds(foes), _against_anyone(_worked_in(_against(foes), sheet)))


def _worked_in(folds: Iterable[Fold], sheet: Sheet) -> Sheet:
    for name, how, fold in folds:
        if (changed := fold(sheet)) != sheet:
            sheet = replace(changed, assumed=(*changed.assumed, f"{name} ({IN_THE_LAB} {how})"))
    return sheet


def _against(foes: Collection[Sheet]) -> list[Fold]:
    return [
        ("favored enemy", "a bonus on every attack", partial(_favored_enemy, foes=foes)),
        ("its weapon's bane or alignment", "more damage with every hit", partial(_banes, foes=foes)),
        ("bane arrows", "a bonus for the rounds that they last", partial(bane_arrows, foes=foes)),
        ("dogmatic discordance", "+2 on its DCs", partial(_discordance, foes=foes)),
        ("smite", f"a bonus for {SMITES} rounds", partial(smiting, foes=foes)),
    ]


@lru_cache(maxsize=256)  # a review's party comes again with each encounter
def _against_anyone(sheet: Sheet) -> Sheet:
    folds: list[Fold] = [
        ("water mastery", f"-4 on attacks and damage, since {GUESSED} the fight is on land", _on_land),
        (FLURRY, "one more routine", _flurry),
        ("arcane strike", "a bonus on damage", _arcane_strike),
        ("bleeding attack or crippling strike", "half of the harm with every hit", _sneaking_talents),
        ("two-weapon rend", "a rend with the off hand's first hit", _two_weapon_rend),
        ("powerful charge", "one blow in a fight", powerful_charge),
        ("its charge", "one blow in a fight", described_charge),
        ("spirited charge", "one mounted blow in a fight", spirited_charge),
        ("pounce", "a rake on its first turn", _pouncing_rake),
        ("blood drain", "one more routine, a grapple with AC for CMD", _grapple_to_drain),
        ("a critical feat", "a rider on each critical", _critical_feats),
        ("vital strike", "one more routine", _vital_strike),
    ]
    return _worked_in([*folds, *caster_folds()], sheet)


def _discordance(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """The good and the evil save at -2 against a sovereign dragon's spells, breath and aura."""
    name = "dogmatic discordance"
    if name not in sheet.special or not foes or any(unmet(["good or evil"], foe, (), None) for foe in foes):
        return sheet
    harder = (each._replace(dc=each.dc + 2) if each.dc and each.trigger != "hit" else each for each in sheet.abilities)
    return replace(sheet, abilities=tuple(harder), special=tuple(each for each in sheet.special if each != name))


def _on_land(sheet: Sheet) -> Sheet:
    name = "water mastery"
    if name not in (*sheet.special, *(each.name for each in sheet.abilities)):
        return sheet
    sheet = replace(_without(sheet, name), special=tuple(each for each in sheet.special if each != name))
    return _each_attack(sheet, lambda attack: _raised(attack, -4, -4))


def _each_attack(sheet: Sheet, change: Callable[[Attack], Attack]) -> Sheet:
    """Each that is rolled, and deals damage."""
    attacks = (change(each) if each.bonuses and each.damage != Dice() else each for each in sheet.attacks)
    return replace(sheet, attacks=tuple(attacks))


def _without(sheet: Sheet, *names: str) -> Sheet:
    abilities = tuple(each for each in sheet.abilities if each.name not in names)
    return replace(sheet, feats=tuple(each for each in sheet.feats if each not in names), abilities=abilities)


def _with(sheet: Sheet, ability: Ability) -> Sheet:
    return replace(sheet, abilities=(*sheet.abilities, ability))


def _words_of(sheet: Sheet, name: str) -> str:
    return next((each.left_out.lower() for each in sheet.abilities if each.name == name), "")


def _favored_enemy(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """Only if it has the same bonus against them all. In 3.5 that is on damage alone."""
    listed = re.findall(r"([a-z][a-z ()\[\]]*) \+([0-9]{1,2})\b", _words_of(sheet, "favored enemy"))
    sorts = [(sorts_in(words), int(bonus)) for words, bonus in listed if "outsider" not in words]
    bonuses = {
        max((bonus for sort, bonus in sorts if sort and not unmet([sort], foe, (), None)), default=0) for foe in foes
    }
    if len(bonuses) != 1 or not (bonus := min(bonuses)) or any(foe.type == "outsider" for foe in foes):
        return sheet
    aim = 0 if sheet.game == DND35.name else bonus
    return _without(_each_attack(sheet, lambda attack: _raised(attack, aim, bonus)), "favored enemy")


def _banes(sheet: Sheet, foes: Collection[Sheet]) -> Sheet:
    """A holy or a bane weapon's 2d6, if it works on them all. Its name then loses that word."""

    def against_them(attack: Attack) -> Attack:
        power, sort = chosen_foes(attack)
        if (
            not sort
            or "outsider" in power
            or power == "disruption"
            or any(unmet([sort], foe, (), None) for foe in foes)
        ):
            return attack
        name, extra = " ".join(attack.name.replace(power, "").split()), Extra(dice(2, 6))
        if extra in attack.extras:  # the block has printed it
            return attack._replace(name=name)
        more = 2 if "bane" in power else 0
        return _raised(attack._replace(name=name, extras=(*attack.extras, extra)), more, more)

    return _each_attack(sheet, against_them) if foes and any(chosen_foes(each)[0] for each in sheet.attacks) else sheet


def _raised(attack: Attack, aim: int, more: int) -> Attack:
    return attack._replace(bonuses=tuple(each + aim for each in attack.bonuses), damage=attack.damage.plus(more))


def _flurry(sheet: Sheet) -> Sheet:
    """For a monk whose block prints only its plain blows. Its monk levels count in full towards its base attack."""
    level = min(20, figure_in(r"\bmonk ([0-9]{1,2})\b", sheet.source.lower()))
    blow = next((each for each in sheet.attacks if "unarmed" in each.name and each.bonuses), None)
    if not (level and blow and lacks_its_flurry(sheet)) or sheet.game == DND35.name:
        return sheet
    gained = level - level * 3 // 4
    best, usual = blow.bonuses[0] + gained - 2, min(4, (sheet.bab + gained + 4) // 5)
    steps = sorted((*range(max(1, usual)), *range(1 + (level >= 8) + (level >= 15))))
    routine = 1 + max(each.routine for each in sheet.attacks if each.kind == "melee")
    flurry = blow._replace(name=FLURRY, bonuses=tuple(best - 5 * each for each in steps), number=1, routine=routine)
    return replace(sheet, attacks=tuple(sorted((*sheet.attacks, flurry), key=lambda each: (each.kind, each.routine))))


def _arcane_strike(sheet: Sheet) -> Sheet:
    level = max((each.caster_level for each in sheet.abilities if not each.is_consumable), default=0)
    if not level or sheet.game == DND35.name or not may_decide("arcane strike", sheet):
        return sheet
    more = 1 + min(20, level) // 5
    struck = _each_attack(sheet, lambda each: each._replace(damage=each.damage.plus(more), tags=each.tags | {"magic"}))
    return _without(struck, "arcane strike")


def _sneaking_talents(sheet: Sheet) -> Sheet:
    """A rider can't tell a sneak attack from another hit, so each hit brings half."""
    halves = {"bleeding attack": f"bleed {-(-sheet.sneak // 2)}, only living", "crippling strike": "1 Str"}
    talents = split(_words_of(sheet, "rogue talents").replace(";", ","))
    folded = [name for name in halves if any(each.startswith(name) for each in talents)]
    if not folded or not sheet.sneak:
        return sheet
    sheet = _without(sheet, "rogue talents")
    if others := [each for each in talents if not each.startswith(tuple(folded))]:
        sheet = _with(sheet, written("rogue talents", (), [", ".join(others)]))
    for name in folded:
        sheet = _with(sheet, written(name, ["on a hit", halves[name]], ["half is played with every hit"]))
    return _each_attack(sheet, lambda each: each._replace(riders=(*each.riders, *folded)))


def _two_weapon_rend(sheet: Sheet) -> Sheet:
    """With its off hand's first hit, or with the second hit of a pair of like weapons."""
    hands = best_routine(sheet)[:2] if sheet.has("two-weapon rend") else []
    if (
        len(hands) < 2
        or not may_decide("two-weapon rend", sheet)
        or any(each.trigger == "rend" for each in sheet.abilities)
    ):
        return sheet
    dealt = max(0, modifier(sheet.strength)) * 3 // 2
    rend = written("two-weapon rend", ["rends", f"1d10+{dealt} weapon"], ["which hands have hit"])
    rend = rend._replace(attack=hands[1].name, hits=1 + (hands[0].name == hands[1].name))
    return _with(_without(sheet, "two-weapon rend"), rend)


def _vital_strike(sheet: Sheet) -> Sheet:
    """As one more routine, of its best single blow."""
    feats = [feat for feat in VITAL if sheet.has(feat)]
    if not feats or not may_decide(feats[0], sheet):
        return sheet

    def vital(attack: Attack, bonus: int) -> Attack:
        more = Extra(Dice(attack.damage.terms).times(max(VITAL[feat] for feat in feats)), attack.energy)
        routine = 1 + max(each.routine for each in sheet.attacks if each.kind == attack.kind)
        return attack._replace(bonuses=(bonus,), number=1, routine=routine, extras=(*attack.extras, more))

    strikes = [vital(attack, bonus) for attack, bonus in blows(list(sheet.attacks)) if attack.damage.terms]
    best = max(strikes, key=lambda each: hits(each.bonuses[0], sheet) * points(each))
    attacks = sorted((*sheet.attacks, best), key=lambda each: (each.kind, each.routine))
    return _without(replace(sheet, attacks=tuple(attacks)), *feats)


def _pouncing_rake(sheet: Sheet) -> Sheet:
    """It waits a minute, and so comes once in each fight."""
    rake = next((each for each in sheet.abilities if each.name == "rake" and each.on_held), None)
    if not rake or not (sheet.has("pounce") or any(each.name == "pounce" for each in sheet.abilities)):
        return sheet
    waits = Dice((), MINUTE // ROUND)
    return _with(sheet, rake._replace(name="pouncing rake", on_held="", only=(), recharge=waits, but=""))


def _grapple_to_drain(sheet: Sheet) -> Sheet:
    """For one that has no grab. The lab takes it only if it beats the other routines."""
    drain = next((each for each in sheet.abilities if (each.name, each.trigger) == ("blood drain", "grab")), None)
    if not drain or sheet.cmb is None or any("grab" in each.riders for each in sheet.attacks):
        return sheet
    routine = 1 + max((each.routine for each in sheet.attacks if each.kind == "melee"), default=-1)
    bonus = sheet.figure("cmb # grapple") or sheet.cmb
    grapple = Attack("grapple", "melee", (bonus,), Dice(), routine=routine, grip="natural", riders=(drain.name,))
    attacks = sorted((*sheet.attacks, grapple), key=lambda each: (each.kind, each.routine))
    abilities = (each._replace(trigger="hit") if each is drain else each for each in sheet.abilities)
    return replace(sheet, attacks=tuple(attacks), abilities=tuple(abilities))


def _critical_feats(sheet: Sheet) -> Sheet:
    """A critical brings only one of them, so it takes the first that may decide a fight."""
    feat = next((each for each in _CRITICAL_FEATS if sheet.has(each) and each in decisive(sheet)), None)
    if not feat or sheet.has("critical mastery"):
        return sheet
    does = [f"{each} on a critical" for each in _CRITICAL_FEATS[feat]]
    sheet = _with(_without(sheet, *_CRITICAL_FEATS), written(feat, ["on a hit", *does, f"Fort DC {10 + sheet.bab}"]))
    return _each_attack(sheet, lambda each: each._replace(riders=(*each.riders, feat)))
