"""The working behind a creature's figures, and what will become of it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypedDict

from bloodied.combat.creature.outlook import Outlook, outlook
from bloodied.combat.creature.saves import save_bonus
from bloodied.combat.effects.catalogue import worse_than
from bloodied.core.abilities import SAVES
from bloodied.core.chance import Enumerator, outcomes
from bloodied.core.clock import HOUR, Activity, clock_words, span_words
from bloodied.table.state import Creature, State
from bloodied.table.views.creatures import condition_names, modifiers, standing
from bloodied.table.views.effects import condition_words, stance_words


class OutlookJson(TypedDict):
    name: str
    death_unaided: float
    hours_to_full: float | None  # the median among survivors
    hours_range: list[float | None]  # nine in ten of them fall within it; None is never
    words: str


def why(creature: Creature, state: State) -> Iterator[str]:
    """The working behind its maxima, defences, conditions and modifiers."""
    build, sheet = creature.build, creature.sheet
    yield standing(creature)
    if build.sheet.con_modifier != sheet.con_modifier or build.sheet.constitution != sheet.constitution:
        now = build.sheet
        yield f"Con {sheet.constitution} counts as {now.constitution}, with a modifier of {now.con_modifier:+}"
    yield from build.working
    yield f"AC {build.ac}" + (f", from a printed {sheet.ac}" if build.ac != sheet.ac else ", as printed")
    if build.dr:
        yield f"DR {', '.join(map(str, build.dr))}: only the best applies, and only to weapon damage"
    yield from _conditions(creature, state)
    yield from (f"assumed: {text}" for text in sheet.assumed)
    yield from (f"not understood: {text}" for text in sheet.unread)


def _conditions(creature: Creature, state: State) -> Iterator[str]:
    names, status, sheet = condition_names(creature), creature.status, creature.sheet
    for condition in creature.conditions:
        cover = next((name for name in worse_than(condition.name) if name in names), "")
        effect = f"covered by {cover}" if cover else condition_words(creature, condition, state.clock)
        yield f"{condition.name}: {condition.why}" + (f" → {effect}" if effect else "")
    yield from (f"{name} is lifted by force, though its wounds remain" for name in sorted(status.waived))
    for level in status.levels:
        when = (
            "until it is restored" if level.due is None else f"until a DC {level.dc} save, on {clock_words(level.due)}"
        )
        yield f"a negative level, {when}"
    if status.drain_due:
        yield f"Con will drop by {status.drain_due} when the fight ends"
    if creature.health.dead or not (total := stance_words(creature.stance)):
        return
    if len(names) > 1:
        yield f"in all, counting each condition once and the best bonus of each type: {total}"
    if creature.stance.strength or creature.stance.dexterity or creature.stance.power_attack:
        found = modifiers(creature.fighter, state.rules.system)
        yield f"with a melee weapon that adds Str once: {found['attack']:+} attack and {found['damage']:+} damage"
    saves = ((name, getattr(sheet, save), save_bonus(creature, save)) for save, name in SAVES.items())
    if moved := [f"{name} {now:+}, from {printed:+}" for name, printed, now in saves if now != printed]:
        yield "; ".join(moved)


def outlook_json(creature: Creature, state: State) -> OutlookJson:
    found = outlook(creature.but(place=None), state.moment(Enumerator[object]()))

    def hours(seconds: int | None) -> float | None:
        return None if seconds is None else seconds // HOUR if seconds % HOUR == 0 else seconds / HOUR

    return OutlookJson(
        name=creature.name,
        death_unaided=round(found.death_unaided, 14),
        hours_to_full=hours(found.seconds_to_full),
        hours_range=[hours(found.soonest), hours(found.latest)],
        words="dead" if creature.health.dead else "; ".join(_outlook_words(creature, found)),
    )


def _outlook_words(creature: Creature, found: Outlook) -> Iterator[str]:
    death, seconds, soonest, latest = found
    fraction = Fraction(death).limit_denominator(20_000)
    exact = f" ({fraction})" if fraction.denominator > 1 and abs(fraction - death) < 1e-13 else ""
    causes = [each.name for each in creature.status.afflictions]
    causes += [each.name for each in creature.status.effects if each.name in ("bleed", "ongoing")]
    counting = f", counting its {' and '.join(dict.fromkeys(causes))}" if causes else ""
    share = f"{death:.2%}" if death >= 0.00005 else "under 0.01%"
    yield f"{share}{exact} chance of dying unaided{counting}" if death else f"in no danger of dying{counting}"
    who = "a survivor is " if death else ""
    if seconds is None and death < 1 - 1e-9:
        yield "rest alone won't bring full health" if soonest is None else "rest alone may never bring full health"
    elif seconds == 0:
        yield "at full health"
    elif seconds and soonest == latest:
        yield f"{who}at full health after {span_words(seconds)} of rest"
    elif seconds:
        spread = f"from {span_words(soonest or 0)} to {span_words(latest) if latest else 'never'}"
        yield f"{who}typically at full health after {span_words(seconds)} of rest ({spread})"


def endangered_by(activity: Activity, state: State) -> list[Creature]:
    """Those who are safe now, and whom setting out would put in danger, as moving undoes a binding."""

    def endangered(creature: Creature) -> bool:
        build = creature.build
        ways = outcomes(lambda chance: build.elapse(creature.health, 1, build.spends(activity), chance))
        return any(build.stance(health).in_danger for health in ways)

    return [
        each for each in state.creatures.values() if not each.inert and not each.stance.in_danger and endangered(each)
    ]
