"""The figures on a sheet: where each comes from, and how it moves with a level or a score."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from bloodied.core.dice import Dice
from bloodied.core.names import several
from bloodied.core.sheet import Attack, Sheet
from bloodied.core.whom import hit_dice
from bloodied.games.old_school.tables import BOTH_WAYS, SAVES, band, experience, initiative_modifier, modifier

UNARMOURED = 10  # ascending


def ac_words(ascending: int) -> str:
    return f"{BOTH_WAYS - ascending} [{ascending}]"


def thac0_words(bonus: int) -> str:
    return f"{BOTH_WAYS - bonus} [{bonus:+}]"


def hit_dice_words(sheet: Sheet) -> str:
    """A monster's, such as 4+1* or 1/2. Nothing if they aren't d8s."""
    half = sheet.racial_hit_dice == (4,)
    if sheet.hit_dice or not (half or set(sheet.racial_hit_dice) == {8}):
        return ""
    return f"{'1/2' if half else sheet.level}{f'{sheet.hd_bonus:+}' if sheet.hd_bonus else ''}{'*' * sheet.hd_stars}"


def save_numbers(sheet: Sheet, drained: int = 0) -> tuple[int, ...]:
    """Numbers that the sheet gives move with its level as far as the table's do."""
    whole, now = band(sheet).saves, band(sheet, drained).saves
    given = sheet.saves or ((sheet.save,) * len(SAVES) if sheet.save else whole)
    if sheet.save and not sheet.saves:
        return tuple(number + now[0] - whole[0] for number in given)
    return tuple(number + after - before for number, before, after in zip(given, whole, now, strict=True))


def saves_words(numbers: tuple[int, ...]) -> str:
    return " ".join(f"{name[0].upper()}{number}" for name, number in zip(SAVES, numbers, strict=True))


def attack_bonus(sheet: Sheet, attack: Attack) -> int:
    """From THAC0, Str or Dex, a magic weapon's plus, and a halfling's aim."""
    if attack.kind == "melee":
        return sheet.bab + modifier(sheet.strength) + attack.enhancement
    return sheet.bab + modifier(sheet.dexterity) + attack.enhancement + (sheet.career == "halfling")


def takes_strength(attack: Attack) -> bool:
    return attack.kind == "melee" and not attack.energy and attack.damage != Dice()


def revised(old: Sheet, new: Sheet, fixed: Collection[str]) -> Sheet:
    """`new`, with the totals that weren't set moved as far as what lies behind them."""
    moved: dict[str, Any] = {}
    was, now = band(old), band(new)
    if {"thac0", "attack_bonus", "bab"}.isdisjoint(fixed):
        moved["bab"] = old.bab + was.thac0 - now.thac0
    if {"save", "saves"}.isdisjoint(fixed):
        gains = [after - before for before, after in zip(was.saves, now.saves, strict=True)]
        moved["saves"] = tuple(max(2, number + gain) for number, gain in zip(old.saves, gains, strict=False))
        moved["save"] = old.save and max(2, old.save + gains[0])
    if {"ac", "aac", "dac"}.isdisjoint(fixed):
        # A bare AC holds the armour that is first named now.
        unexplained = max(0, old.ac - UNARMOURED - modifier(old.dexterity) - old.shield)
        worn = new.armor - (old.armor or (unexplained if new.armor else 0)) + new.shield - old.shield
        moved["ac"] = old.ac + worn + modifier(new.dexterity) - modifier(old.dexterity)
    if "initiative" not in fixed:
        moved["initiative"] = old.initiative + initiative_modifier(new.dexterity) - initiative_modifier(old.dexterity)
    new = replace(new, **moved)
    kinds = ("melee", "ranged")
    attacks = [each for each in new.attacks if each.kind in fixed]
    attacks += [_follow(each, old, new) for each in old.attacks if each.kind not in fixed]
    return replace(new, attacks=tuple(sorted(attacks, key=lambda each: kinds.index(each.kind))))


def _follow(attack: Attack, old: Sheet, new: Sheet) -> Attack:
    gain = attack_bonus(new, attack) - attack_bonus(old, attack)
    stronger = modifier(new.strength) - modifier(old.strength) if takes_strength(attack) else 0
    return attack._replace(bonuses=tuple(each + gain for each in attack.bonuses), damage=attack.damage.plus(stronger))


def block_lines(sheet: Sheet, ac: int) -> dict[str, list[object]]:
    kind = f"{sheet.career} {sheet.level}" if sheet.career else sheet.type or sheet.role
    alignment = {"L": "lawful", "N": "neutral", "C": "chaotic"}.get(sheet.alignment[:1], "")
    dice = hit_dice_words(sheet) or (not sheet.plain and not sheet.career and sheet.level)
    size, foe = "" if sheet.size == "medium" else sheet.size, sheet.side == "foes"
    return {
        "Kind": [
            " ".join(filter(None, (alignment, size, kind))),
            *(each for each in sheet.subtypes if each != sheet.career),
            dice and f"HD {dice}",
            "a foe" if foe else "in the party",
            sheet.morale and f"morale {sheet.morale}",
            foe and f"{experience(sheet):,} XP",
            sheet.appearing and f"number appearing {sheet.appearing}",
        ],
        "Defence": [
            f"AC {ac_words(ac)}",
            sheet.only_harmed_by and f"only harmed by {' or '.join(sheet.only_harmed_by)}",
            *(f"resist {energy} {points or 'half'}" for energy, points in sheet.resist),
        ],
        "Saves": [sheet.save or saves_words(save_numbers(sheet))],
        "Offence": [f"THAC0 {thac0_words(sheet.bab)}", sheet.initiative and f"initiative {sheet.initiative:+}"],
    }


def source_words(sheet: Sheet) -> str:
    if sheet.career:
        return f"a level {sheet.level} {sheet.career}'s"
    return f"a monster's of {hit_dice_words(sheet).rstrip('*') or hit_dice(sheet)} HD"


def working(sheet: Sheet, drained: int) -> Iterator[str]:
    usual, source = band(sheet), source_words(sheet)
    parts = {"armour": sheet.armor, "a shield": sheet.shield, "Dex": modifier(sheet.dexterity)}
    if any(parts.values()) and sheet.ac == UNARMOURED + sum(parts.values()):
        gains = (f"{abs(by)} {'better' if by > 0 else 'worse'} for {why}" for why, by in parts.items() if by)
        yield f"that AC is {ac_words(UNARMOURED)} unarmoured, {', '.join(gains)}"
    lost = band(sheet, drained).thac0 - usual.thac0
    since = f" with {several(drained, 'level')} drained" if drained else ""
    whence = source if BOTH_WAYS - sheet.bab == usual.thac0 else "as on the sheet"
    yield f"THAC0 {thac0_words(sheet.bab)}, {whence}" + (f"; {thac0_words(sheet.bab - lost)}{since}" if lost else "")
    for attack in sheet.attacks:
        if attack.bonuses:
            yield f"{attack.name} {attack.bonuses[0]:+}: {_attack_working(sheet, attack)}"
    numbers = save_numbers(sheet, drained)
    listed = (
        f"save {numbers[0]} against everything" if sheet.save and not sheet.saves else f"saves {saves_words(numbers)}"
    )
    yield f"{listed}, {'as on the sheet' if sheet.save or sheet.saves else source}{since}"
    if wisdom := modifier(sheet.wisdom):
        yield f"Wis {sheet.wisdom}: {wisdom:+} on saves against spells and wands"
    if sheet.career == "halfling":
        yield "a halfling's AC is 2 better against a foe whose size is large or more"
    if sheet.regeneration:
        burns = " or ".join(sheet.regeneration_stopped_by)
        yield f"it regains {sheet.regeneration} HP a round from the third after a wound, but none lost to {burns}"
        yield f"at 0 HP it rises again in 2d6 rounds, unless {burns} has felled it or is put to it there"
    if sheet.only_harmed_by:
        yield f"only {' or '.join(sheet.only_harmed_by)} harms it"
    if sheet.side == "foes":
        yield f"{experience(sheet):,} XP, " + ("for its hit dice and asterisks" if sheet.xp is None else "as printed")


def _attack_working(sheet: Sheet, attack: Attack) -> str:
    if attack.bonuses[0] != attack_bonus(sheet, attack):
        return "as on the sheet"
    melee = attack.kind == "melee"
    parts = {
        "Str" if melee else "Dex": modifier(sheet.strength if melee else sheet.dexterity),
        "magic": attack.enhancement,
        "a halfling's aim": int(sheet.career == "halfling" and not melee),
    }
    return ", ".join([f"{sheet.bab:+} for THAC0", *(f"{by:+} for {why}" for why, by in parts.items() if by)])
