"""Commands that hurt: typed damage, attacks, falls and Con loss."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from bloodied.combat.contract.blows import Blow, Swing, swings
from bloodied.combat.contract.build import Fighter
from bloodied.combat.contract.conditions import FULL
from bloodied.core.dice import MINUS_SIGNS, Dice, parse_dice
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import ENERGIES, WEAPON_TAGS
from bloodied.table.language.names import find, fold, words_in_name
from bloodied.table.language.sheets import drain
from bloodied.table.language.words import Word, joined, no_more, whole
from bloodied.table.rolls import Area
from bloodied.table.scene import Scene, Target
from bloodied.table.state import Creature, Imposed

FLAGS: dict[str, dict[str, Any]] = {
    "crit": {"critical": True},
    "critical": {"critical": True},
    "coup": {"critical": True, "coup": True},
    "nonlethal": {"nonlethal": True},
    "nl": {"nonlethal": True},
    "spell": {"source": "spell"},
    "half": {"half": True},
    "lightning": {"energy": "electricity"},
    **{f"x{times}": {"critical": True, "multiplier": times} for times in range(2, 7)},
    **{energy: {"energy": energy} for energy in ENERGIES},
}
FIGURES = {"dice": (1, 1000), "sneak": (0, 100), "wounding": (0, 1_000_000), "poison": (1, 200)}
TAGS = {tag.replace(" ", "-"): tag for tag in WEAPON_TAGS}


def take_dice(words: list[Word], example: str) -> tuple[Dice, list[Word]]:
    """Dice from the front of `words`, which may have spaces around their signs."""
    texts = [word.plain.translate(MINUS_SIGNS) for word in words]
    if not texts or not texts[0]:
        raise Refused(f"How much? Try: {example}")
    end = 1
    while end < len(texts) and texts[end] and (texts[end][0] in "+-" or texts[end - 1][-1] in "+-"):
        end += 1
    dice = parse_dice(" ".join(texts[:end]))
    if texts[0].startswith("-") or (not dice.terms and dice.bonus < 0):
        raise Refused(f"{quoted(joined(words[:end]))} is negative. Type 7 for damage, and +7 for healing.")
    return dice, words[end:]


def read_blow(words: list[Word]) -> Blow:
    dice, rest = take_dice(words, "br 7")
    blow = Blow(dice, typed=not dice.terms)
    for word in re.sub("cold[ _]iron", "cold-iron", joined(rest).lower().replace("×", "x")).split():
        key, _, value = word.partition("=")
        if key in FIGURES and value:
            blow = blow._replace(**{key: whole(value, key, *FIGURES[key])})  # type: ignore[arg-type]
        elif key in FIGURES:
            raise Refused(f"{key} needs a number, such as {key}=3.")
        elif word in TAGS:
            blow = blow._replace(tags=blow.tags | {TAGS[word]})
        elif word not in FLAGS:
            raise unknown("kind of damage", word, [*FLAGS, *TAGS, *FIGURES])
        elif blow.energy and FLAGS[word].get("energy", blow.energy) != blow.energy:
            raise Refused("A line deals one kind of energy. Give each its own line.")
        else:
            blow = blow._replace(**FLAGS[word])
    return blow


def land(scene: Scene, key: int, blow: Blow, area: Area, roller: Creature | None = None) -> None:
    """Roll a blow and apply it. The damage dice are the attacker's to roll, and the saves the target's."""
    target, chance = scene[key], scene.chance
    chance.speak_of((roller or target).name, bool(roller and roller.sheet.role == "character"))
    with chance.sharing(area):
        hit = scene.system.damage(blow, target.build, chance)
    chance.hand_over(target.name)
    with scene.about(target):
        health, poisoned = target.build.suffer(target.health, hit, chance)
    scene.set_health(target.under(target.imposed, ()) if health != target.health else target, health)
    if poisoned:
        scene.impose(key, Imposed("poisoned"))


def _area(scene: Scene, targets: list[Target], blow: Blow) -> None:
    area: Area = {}
    for target in targets:
        land(scene, target.id, blow._replace(half=blow.half or target.half), area)


def damage(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    _area(scene, targets, read_blow(words))


def fall(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    feet = whole(re.sub(r" ?(ft\.?|feet|')$", "", joined(words).lower()), "The height in feet")
    _area(scene, targets, scene.system.fall(feet))


def con_loss(permanent: bool, scene: Scene, target: Target, words: list[Word]) -> None:
    creature, chance = scene[target.id], scene.chance
    dice, rest = take_dice(words, "br con-damage 2")
    no_more(rest, "Con loss")
    chance.speak_of(creature.name)
    points = max(0, chance.total(dice, "Con loss"))
    if creature.sheet.lifeless or creature.sheet.constitution is None or creature.health.dead or not points:
        scene.say(creature.name, "already dead" if creature.health.dead else "loses no Constitution")
    elif not permanent:
        scene.apply(target.id, lambda build, health: build.con_damage(health, points, chance))
    else:
        scene.apply(target.id, lambda build, health: build.con_drain(health, points, chance))
        if scene.system.drain_waits and scene.state.fight:
            scene.put(replace(scene[target.id], drain_due=creature.drain_due + points))
            scene.say(creature.name, f"Con will drop by {points} when the fight ends")
        else:
            drain(scene, target.id, points)


def act(scene: Scene, target: Target, words: list[Word]) -> None:
    """A standard action, which breaks a rest and costs the disabled."""
    no_more(words, "acts")
    _check_able(scene[target.id])
    scene.say(scene[target.id].name, "takes a standard action")
    _acted(scene, target.id)


def _acted(scene: Scene, key: int) -> None:
    scene.apply(key, lambda build, health: build.act(health, scene.chance))


def _check_able(creature: Creature) -> None:
    if barred := [condition.name for condition in creature.conditions if not condition.stance.actions]:
        raise Refused(f"{creature.name} is {barred[0]}, and can't act.")


def attack(scene: Scene, attackers: list[Target], words: list[Word]) -> None:
    if not words or words[0].key:
        raise Refused("Attacks whom? Try: ogre attacks br")
    named = words_in_name([str(word) for word in words], scene.everyone())
    target = find(joined(words[:named]), scene.everyone())
    if target.health.dead:
        raise Refused(f"{target.name} is already dead.")
    for attacker in attackers:
        _check_able(scene[attacker.id])
        with scene.about(scene[attacker.id]):
            planned = _plan(scene[attacker.id], words[named:])
        for swing in planned:
            if not scene[target.id].health.dead:
                _swing(scene, scene[attacker.id], scene[target.id], swing)
        _acted(scene, attacker.id)


def _plan(attacker: Creature, words: list[Word]) -> list[Swing]:
    flags, weapon, shift, edge = set(), "", None, 0
    attacks = attacker.build.attacks
    for word, after in zip_longest(words, words[1:], fillvalue=Word("")):
        if after.plain and any(each.name.startswith(f"{word} {after.plain}") for each in attacks):
            weapon = f"{weapon} {word}".strip()  # the +1 of a +1 longsword is no modifier
        elif word.key.lower() == "shift":
            shift = whole(word.text, "shift", 0, 100)
        elif word.plain in ("full", "sneak", "coup", "nonlethal"):
            flags.add(word.plain)
        elif re.fullmatch("[+-][0-9]+", word.plain.translate(MINUS_SIGNS)):
            edge += whole(word.text, "A modifier", -100, 100)
        else:
            weapon = f"{weapon} {word}".strip()
    if not attacks:
        raise Refused('the sheet has no attack. Type the damage, or give it one: set melee="club +2 (1d6+1)"')
    chosen = next(
        (each for each in attacks if not weapon or fold(weapon) in fold(each.name) or weapon.lower() == each.kind), None
    )
    if not chosen:
        raise unknown("weapon", weapon, dict.fromkeys(each.name for each in attacks))
    if flags & {"full", "coup"} and attacker.stance.actions < FULL:
        raise Refused("with only one action, there is no full attack or coup de grace")
    routine = [each for each in attacks if (each.kind, each.routine) == (chosen.kind, chosen.routine)]
    planned = [swing for each in routine for swing in swings(each)] if "full" in flags else swings(chosen)[:1]
    return [
        Swing(
            attack._replace(nonlethal=attack.nonlethal or "nonlethal" in flags),
            None if bonus is None else bonus + edge,
            "sneak" in flags,
            "coup" in flags,
            shift,
        )
        for attack, bonus, *_ in planned
    ]


def _swing(scene: Scene, attacker: Creature, target: Creature, swing: Swing) -> None:
    if attacker.stance.loses_attack:
        scene.say(attacker.name, "loses this attack")
        scene.set_health(attacker, attacker.build.clear(attacker.health, "loses-attack"))
        scene.put(scene[attacker.id].without("loses-attack"))
        return
    if swing.coup and not target.stance.helpless:
        raise Refused(f"{target.name} isn't helpless, so there is no coup de grace.")
    with scene.about(attacker):
        blow = scene.system.strike(
            swing, Fighter(attacker.build, attacker.stance), Fighter(target.build, target.stance), scene.chance
        )
    if blow:
        land(scene, target.id, blow, {}, attacker)
        if swing.attack.riders:
            scene.say(attacker.name, f"also {', '.join(swing.attack.riders)}: settle that at the table")
