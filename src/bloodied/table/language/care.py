"""Commands that help, and conditions put on or cleared by hand."""

import re
from difflib import get_close_matches
from math import inf

from bloodied.combat.contract.conditions import EFFECTS, MARKERS
from bloodied.core.clock import ROUND, span_words
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.table.language.harm import take_dice
from bloodied.table.language.passing import pass_time, read_span
from bloodied.table.language.words import Word, joined, no_more, whole
from bloodied.table.rolls import Rolls
from bloodied.table.scene import Scene, Target
from bloodied.table.state import Creature, Imposed

MAX_CONDITIONS = 30
# These are read off the pools, so putting one on or taking it off would make the pools lie.
FROM_POOLS = ("dying", "stable", "disabled", "swooned", "bloodied", "wounded", "bleeding")
CONDITIONS = sorted({*EFFECTS, *MARKERS} - set(FROM_POOLS))


def _alive(scene: Scene, target: Target) -> Creature:
    creature = scene[target.id]
    if creature.health.dead:
        pool = min(creature.build.pools(creature.health)[::-1], key=lambda pool: pool.now).name
        raise Refused(f"{creature.name} is dead. Use undo for a mistake, or set now.{pool} to raise the dead.")
    return creature


def _amount(scene: Scene, words: list[Word], purpose: str) -> int:
    dice, rest = take_dice(words, f"br {purpose} 5")
    no_more(rest, purpose)
    scene.chance.speak_of("")
    return max(0, scene.chance.total(dice, purpose))


def heal(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    amount = _amount(scene, words, "heal")
    for target in targets:
        points = amount // 2 if target.half else amount
        with scene.about(creature := _alive(scene, target)):
            scene.set_health(creature, creature.build.heal(creature.health, points, scene.chance))


def temp(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    amount = _amount(scene, words, "temp")
    for target in targets:
        creature = _alive(scene, target)
        had = creature.health.temp
        scene.say(
            creature.name, f"{amount} temporary" + (f" against the {had} it has: the higher is kept" if had else "")
        )
        scene.set_health(creature, creature.health._replace(temp=max(had, amount)))


def cure(scene: Scene, target: Target, words: list[Word]) -> None:
    creature, chance = _alive(scene, target), scene.chance
    pools = [word for word in words if word.plain in [pool.name for pool in creature.build.pools(creature.health)]]
    levels = [word for word in words if word.key.lower() == "level"]
    tier = whole(joined([word for word in words if word not in pools + levels]) or "1", "A cure's tier", 1, 4)
    level = whole(levels[-1].text, "The caster level", 1, 200) if levels else 2 * tier - 1
    if pools:
        scene.apply(target.id, lambda build, health: build.cure_pool(health, pools[-1].plain, tier, level, chance))
    else:
        scene.apply(target.id, lambda build, health: build.cure(health, tier, level, chance))


def treat(scene: Scene, target: Target, words: list[Word]) -> None:
    creature = _alive(scene, target)
    amount = whole(joined(words), "The points treated") if words else creature.sheet.level
    scene.apply(target.id, lambda build, health: build.treat(health, amount, scene.chance))


def stabilize(scene: Scene, target: Target, words: list[Word]) -> None:
    no_more(words, "stabilize")
    scene.apply(_alive(scene, target).id, lambda build, health: build.stabilize(health, scene.chance))


def bind(scene: Scene, target: Target, words: list[Word]) -> None:
    no_more(words, "bind")
    scene.apply(_alive(scene, target).id, lambda build, health: build.bind(health, scene.chance))


def wind(scene: Scene, targets: list[Target], words: list[Word]) -> None:
    no_more(words, "wind")
    fighting = bool(scene.state.fight)
    if scene.system.wind_takes:
        # Find out whether it is allowed before anyone spends the time.
        for target in targets:
            with scene.about(creature := _alive(scene, target)):
                creature.build.wind(creature.health, fighting, Rolls(""))
        pass_time(scene, scene.system.wind_takes, "rest", {})
    for target in targets:
        scene.apply(_alive(scene, target).id, lambda build, health: build.wind(health, fighting, scene.chance))


def _condition(words: list[Word]) -> tuple[str, list[Word], bool]:
    rest = [word for word in words if word.plain not in ("force", "forced", "for")]
    if not rest or not re.fullmatch(r"[^\W\d][\w -]{0,39}", str(rest[0])):
        raise Refused("Name the condition in a word, such as: br is shaken 3r, or br not shaken")
    return rest[0].text.lower(), rest[1:], any(word.plain.startswith("force") for word in words)


def impose(scene: Scene, target: Target, words: list[Word]) -> None:
    name, rest, forced = _condition(words)
    creature, state = scene[target.id], scene.state
    if name in ("stable", "dead"):
        no_more(rest, f"is {name}")
    if name == "stable":
        return stabilize(scene, target, [])
    if name == "dead":
        scene.say(creature.name, "dead, by the game master's word")
        return scene.set_health(creature, creature.health._replace(dead=True))
    if name in FROM_POOLS:
        raise Refused(f"{name} follows from wounds. Deal the damage, or use set now.POOL.")
    near = [] if name in CONDITIONS or forced else get_close_matches(name, CONDITIONS, n=1, cutoff=0.8)
    if near:
        raise Refused(f"Unknown condition {quoted(name)}. Did you mean {near[0]!r}? Add force to keep your word.")
    if len(creature.without(name).imposed) >= MAX_CONDITIONS:
        raise Refused(f"A creature can have at most {MAX_CONDITIONS} conditions put on it.")
    seconds = read_span(scene, joined(rest)) if rest else None
    condition = Imposed(name, state.clock + seconds) if seconds else Imposed(name)
    if seconds and state.fight and (ticks := scene.system.ticks_a_round):
        condition = condition._replace(on_tick=state.fight.tick + ticks * -(-seconds // ROUND))
    elif seconds and state.fight:
        condition = condition._replace(on_turn_of=state.fight.turn)
    if any(each.name == name and (each.ends or inf) > (condition.ends or inf) for each in creature.imposed):
        return scene.say(creature.name, f"already {name} for longer than that")
    scene.impose(target.id, condition)
    lasting = f" for {span_words(seconds)}" if seconds else " until cleared"
    return scene.say(creature.name, name + lasting + ("" if name in EFFECTS else "; it changes no figure here"))


def clear(scene: Scene, target: Target, words: list[Word]) -> None:
    name, rest, forced = _condition(words)
    no_more(rest, "not")
    before = _alive(scene, target)
    if name not in (held := [condition.name for condition in before.conditions]):
        raise unknown(f"condition on {before.name}:", name, held)
    creature = before.without(name)
    scene.put(creature)
    scene.set_health(creature, creature.build.clear(creature.health, name))
    cause = next((condition for condition in scene[target.id].conditions if condition.name == name), None)
    if not cause:
        scene.say(creature.name, f"{name} cleared")
    elif forced and name not in ("dying", "stable", "swooned"):
        scene.put(scene[target.id].under(creature.imposed, creature.waived | {name}))
        scene.say(creature.name, f"{name} lifted by force, until the next hit; the wounds remain")
    elif creature.imposed != before.imposed:
        scene.say(creature.name, f"still {name}: {cause.why}")
    else:
        way = "Heal it, or use set now.POOL" if name in ("dying", "stable", "swooned") else "Heal it, or add force"
        raise Refused(f"{creature.name} is {name} from wounds: {cause.why}. {way}.")
