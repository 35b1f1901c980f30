"""Lines that help."""

from bloodied.combat.actions.care import Cure, Heal, Temp, Treat
from bloodied.table.language.sentence import Sentence
from bloodied.table.language.words import joined, no_more, refuse_lacking, take_dice, take_flags, take_keys, whole


def heal(line: Sentence) -> Heal:
    dice, rest = take_dice(line.words, "br heal 5")
    no_more(rest, "heal")
    return Heal(line.targets, dice)


def temp(line: Sentence) -> Temp:
    dice, rest = take_dice(line.words, "br temp 5")
    no_more(rest, "temp")
    return Temp(line.ids, dice)


def cure(line: Sentence) -> Cure:
    refuse_lacking(line.words, line.game)
    keys, words = take_keys(line.words, "level", "dc")
    pools, words = take_flags(words, *(pool.name for each in line.subjects for pool in each.build.pools(each.health)))
    tier = whole(joined(words) or "1", "A cure's tier", 1, line.game.cure_tiers)
    level = whole(keys["level"], "The caster level", 1, 200) if "level" in keys else 2 * tier - 1
    return Cure(line.ids, tier, level, max(pools, default=""), whole(keys.get("dc", "0"), "dc", 0, 200))


def treat(line: Sentence) -> Treat:
    return Treat(line.ids, whole(joined(line.words), "The points treated") if line.words else None)
