"""Effects as data and in words: what each does, what is left of it, and the catalogue."""

from collections.abc import Sequence
from typing import TypedDict

from bloodied.combat.contract.conditions import Condition
from bloodied.combat.contract.game import Game
from bloodied.combat.creature.afflictions import next_harm
from bloodied.combat.creature.fitting import effect_conditions
from bloodied.combat.creature.kinds import kind_of
from bloodied.combat.creature.status import Affliction, Running
from bloodied.combat.effects.catalogue import SPELLINGS, Catalogue, ladder_of
from bloodied.combat.effects.effect import ENDINGS, Effect
from bloodied.combat.effects.stance import FLAGS, NONE, SINGLE, Stance
from bloodied.core.abilities import SCORES, Modifier, Outcome
from bloodied.core.clock import duration_words
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.core.names import several
from bloodied.games.old_school.figures import ac_words
from bloodied.table.state import Creature, State
from bloodied.table.views.sways import FLAG_WORDS, all_sways, in_own_words, sway_words, sway_worth

# These are read off the pools, so putting one on or taking it off would make the pools lie.
FROM_POOLS = ("dying", "stable", "disabled", "swooned", "bloodied", "wounded", "bleeding")
_STATS = {
    **{"ac": "AC", "ac_melee": "AC against melee", "ac_ranged": "AC against ranged", "save": "saves"},
    **{"fort": "Fortitude", "ref": "Reflex", "will": "Will", "check": "checks"},
    **{"ac_incorporeal": "AC against incorporeal touches", "cmb": "CMB", "cmd": "CMD", "grapple": "grapple checks"},
    **{
        "save_fear": "saves against fear",
        "save_charm": "saves against charms",
        "save_death": "saves against death effects",
        "save_spell": "saves against spells",
    },
    **{score: score.title() for score in SCORES},
}
_FLAGS = {
    "helpless": "helpless",
    "flat_footed": "no Dex or dodge to AC",
    "loses_attack": "loses its next attack",
    "extra_attack": "one more attack in a full attack",
    "no_attacks": "no attacks",
    "no_spells": "no spells",
    "half_dice": "half its dice of damage",
    "power_attack": "trades melee attack for damage",
    "deadly_aim": "trades ranged attack for damage",
    "rapid_shot": "one more shot in a full attack, and -2 on each",
    "larger": "one size larger, with its weapons",
    "full_bab": "a base attack bonus equal to its level",
    "grappling": "-4 attack, and no Dex or dodge to AC against those outside the grapple",
    "immobile": "a Dex of 0 for AC",
    "sneak": "sneak dice in melee",
    "unseen": "+2 attack, and its target loses Dex",
    "unharmed": "takes no turns or harm",
    "turncoat": "fights for the other side",
    "double_attacks": "twice the attacks in a full attack",
    "double_damage": "double damage",
    "striking": "its weapon is magical, and deals 1d6 more",
    "strikes_back": "attacks whoever has attacked it",
    "strikes_wildly": "attacks the nearest creature, friend or foe",
    **FLAG_WORDS,
}
_ACTIONS = {NONE: "no actions", SINGLE: "one action"}


class CatalogueEntry(TypedDict):
    name: str
    spellings: list[str]  # the other names that a line takes for it
    kinds: list[str]
    words: str
    but: str
    lasts: str  # when no duration is given; empty for until cleared
    helpful: bool
    needs_energy: bool
    needs_power: bool  # a Power Attack whose number is chosen
    own: bool


def catalogue_of(state: State) -> Catalogue:
    return {**state.rules.game.catalogue, **state.rules.effects, **state.effects}


def catalogue_json(state: State) -> list[CatalogueEntry]:
    catalogue = catalogue_of(state)
    return [
        CatalogueEntry(
            name=name,
            spellings=[other for other, meant in SPELLINGS.items() if meant == name and other not in catalogue],
            kinds=list(effect.kinds),
            words=in_own_words(effect_words(effect), state.rules.game),
            but=effect.but,
            lasts=duration_words(effect.lasts, state.rules.game.round) if effect.lasts else "",
            helpful=helps(effect.modifiers) or effect.temp != Dice(),
            needs_energy=any(each.stat in ("resist", "immune") and not each.type for each in effect.modifiers),
            needs_power=_needs_power(effect, state),
            own=state.rules.game.catalogue.get(name) is not effect,
        )
        for name, effect in sorted(catalogue.items())
        if name not in FROM_POOLS
    ]


def _needs_power(effect: Effect, state: State) -> bool:
    """A game in which it is chosen refuses one that has none."""
    try:
        state.rules.game.check_effect(effect, ())
    except Refused:
        return any(each.stat == "power_attack" for each in effect.modifiers)
    return False


def helps(modifiers: Sequence[Modifier]) -> bool:
    good: tuple[str, ...] = (
        "miss",
        "images",
        "dr",
        "resist",
        "immune",
        "extra_attack",
        "power_attack",
        "sneak",
        "unseen",
    )
    good += ("full_bab", "double_attacks", "double_damage", "striking", "deadly_aim", "rapid_shot", "arrows", "larger")
    if any(each.type == "dodge" and each.amount > 0 for each in modifiers):  # whatever it has given up for that
        return True

    def worth(figure: Modifier) -> int:
        if (own := sway_worth(figure)) is not None:
            return own
        return 1 if figure.stat in good else -1 if figure.stat in (*_FLAGS, "actions", "own_miss") else figure.amount

    return sum(map(worth, modifiers)) > 0


def _modifier_words(modifier: Modifier) -> str:
    stat, amount, kind = modifier
    if (words := sway_words(modifier)) is not None:
        return words
    match stat:
        case "actions":
            return _ACTIONS[amount]
        case "miss" | "own_miss":
            return f"{'attacks on it' if stat == 'miss' else 'its attacks'} miss {amount}%"
        case "dr":
            return f"DR {amount}/{kind or '-'}"
        case "resist":
            return f"resist {kind or 'one energy'} {amount}"
        case "immune":
            return f"immune to {kind or 'one energy'}"
        case "images":
            return f"{several(amount, 'image')}, which attacks may strike in its place"
        case "least_ac" | "least_ac_ranged":
            return f"AC no worse than {ac_words(amount)} against {'melee' if stat == 'least_ac' else 'missiles'}"
        case "sr":
            return f"spell resistance {amount}"
        case "arrows":
            return f"{amount} arrows on one attack roll"
        case "power":
            return f"by {amount}"
        case "points":
            return f"for {amount} more points"
    if kind == "spell":
        return f"{amount:+} {_STATS.get(stat, stat.replace('_', ' '))} (no other spell adds to it)"
    if stat in FLAGS:
        return _FLAGS.get(stat, "")
    return f"{amount:+} {f'{kind} ' if kind else ''}{_STATS.get(stat, stat.replace('_', ' '))}"


def _outcome_words(outcome: Outcome) -> str:
    return kind_of(outcome).words(outcome)


def effect_words(effect: Effect) -> str:
    parts = [*effect.includes, *map(_modifier_words, effect.modifiers)]
    if effect.temp != Dice():
        parts.append(f"{effect.temp} temporary HP")
    parts += [f"{_outcome_words(each)} a turn" for each in effect.each_turn]
    if effect.rolls:
        parts.append(f"each turn it is {' or '.join(dict.fromkeys(effect.rolls))}")
    if effect.then:
        lasting = f"until {ENDINGS[effect.then_until]}" if effect.then_until else "for twice as long"
        parts.append(f"then {effect.then} {lasting}")
    if effect.worsens:
        parts.append(f"{effect.worsens} if a save to end it fails")
    return ", ".join(filter(None, parts)) or "a label, which changes no figure"


def stance_words(stance: Stance) -> str:
    figures = {
        **{"attack": stance.attack, "melee attack": stance.melee_attack, "damage": stance.damage},
        **{"melee damage": stance.melee_damage, "save": stance.save, "defense": stance.defense},
        **{"AC against melee": stance.against_melee, "AC against ranged": stance.against_ranged},
        **{"checks": stance.check, "Fortitude": stance.fort, "Reflex": stance.ref, "Will": stance.will},
        **{
            _STATS[stat]: getattr(stance, stat)
            for stat in ("cmb", "cmd", "grapple", "save_fear", "save_charm", "save_death", "save_spell")
        },
        **{"morale": stance.morale, "Str modifier": stance.strength, "Dex modifier": stance.dexterity},
    }
    parts = [f"{value:+} {name}" for name, value in figures.items() if value]
    parts.append(f"saves as {several(stance.levels_lost, 'level')} lower" if stance.levels_lost else "")
    parts += [
        _modifier_words(Modifier(stat, getattr(stance, stat)))
        for stat in ("miss", "own_miss", "images", "least_ac", "least_ac_ranged", "sr")
        if getattr(stance, stat)
    ]
    parts += all_sways(stance.sways)
    parts += [_ACTIONS.get(stance.actions, ""), *(words for flag, words in _FLAGS.items() if getattr(stance, flag))]
    return ", ".join(filter(None, parts))


def affliction_words(affliction: Affliction, clock: int, game: Game) -> str:
    course = affliction.course
    does = " and ".join(map(_outcome_words, next_harm(affliction))) or "what its sheet says"
    wait = (affliction.due or 0) - clock
    when = "each turn" if wait <= 0 else f"in {duration_words(wait, game.round)}"
    if course.saves_once:
        return f"{does} {when}, with no further save"
    parts = [f"{game.save_words(game.saves.body, affliction.dc)} {when}, or {does}"]
    if affliction.left:
        parts.append(several(affliction.left, "more time"))
    if course.cure:
        parts.append(f"cured by {several(course.cure - affliction.saved, 'more save')} in a row")
    return "; ".join(parts)


def condition_words(creature: Creature, condition: Condition, clock: int) -> str:
    """What it does."""
    afflictions = [each for each in creature.status.afflictions if each.course.condition == condition.name]
    if afflictions:
        return " | ".join(affliction_words(each, clock, creature.build.game) for each in afflictions)
    for each in creature.status.effects:
        if each.name == condition.name and each.effect.modifiers == condition.effect:
            return "" if each.effect.inert else in_own_words(effect_words(each.effect), creature.build.game)
    return in_own_words(stance_words(condition.stance), creature.build.game)


def seconds_left(running: Running, state: State) -> int | None:
    """In a fight, a round counts until the count that ends it has come, so a running effect never shows 0."""
    a_round = state.rules.game.round
    if running.ends is None:
        return running.times * a_round or None
    fight = state.fight
    if fight and running.tick is not None:
        return a_round * -((fight.tick - running.tick) // (state.rules.system.ticks_a_round or 1))
    to_come = fight and running.count and (not fight.count or running.count.comes_after(fight.count))
    return running.ends - state.clock + (a_round if to_come else 0)


def time_to_run(affliction: Affliction, clock: int) -> int | None:
    waits = max(0, (affliction.due or 0) - clock)
    times = affliction.left - 1 if waits else affliction.left
    return waits + times * affliction.course.every if affliction.left else None


def durations(creature: Creature, state: State) -> dict[str, int]:
    """The seconds left of each condition that will end by itself."""
    effects, lefts = creature.status.effects, dict[str, int | None]()
    for each in effects:
        left = seconds_left(each, state)
        for name in (each.name, *each.effect.includes):
            longest = lefts.get(name, 0)
            lefts[name] = None if left is None or longest is None else max(left, longest)
    if sum(bool(ladder_of(each.name)) for each in effects) > 1:
        lefts = {name: left for name, left in lefts.items() if not ladder_of(name)} | _degrees_left(effects, state)
    for affliction in creature.status.afflictions:
        left, longest = time_to_run(affliction, state.clock), lefts.get(affliction.course.condition, 0)
        lefts[affliction.course.condition] = None if left is None or longest is None else max(left, longest)
    return {name: left for name, left in lefts.items() if left}


def _degrees_left(effects: tuple[Running, ...], state: State) -> dict[str, int]:
    """Fear and fatigue ease as soon as one of their causes ends."""
    causes = [(each, seconds_left(each, state)) for each in effects if ladder_of(each.name)]

    def degrees(after: int) -> set[str]:
        return {each.name for each in effect_conditions(each for each, left in causes if left is None or left > after)}

    ends = sorted((left for _, left in causes if left), reverse=True)
    return {name: after for after in ends for name in degrees(0) - degrees(after)}
