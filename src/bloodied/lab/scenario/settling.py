"""One game for a scenario and all the rules that it is tried under, so that only the wounds differ."""

from collections.abc import Iterable
from dataclasses import replace

from bloodied.combat.contract.game import Game
from bloodied.core.errors import Refused
from bloodied.formats.converting import for_game
from bloodied.games import PATHFINDER, game_named
from bloodied.lab.scenario.day import AnyRules, Member, Scenario
from bloodied.systems import Rules, load_rules

OF_THE_GAME = ("initiative",)  # options that every system has, and that are no rule of its own


def game_of(systems: Iterable[Rules]) -> Game:
    """The first that was named for any of them, else the first system's home."""
    ranked = sorted(systems, key=lambda rules: not rules.game_chosen)
    return game_named(ranked[0].game.name) if ranked else PATHFINDER


def in_one_game(rules: Iterable[AnyRules], game: str | None = None, *, overrules: bool = True) -> list[Rules]:
    """A `game` that `overrules` does so even for rules that name their own."""
    systems = [load_rules(each, game=game if overrules else None) for each in rules]
    played = game_named(game) if game else game_of(systems)
    try:
        return [each.held_to(played, "what it is tried on") for each in systems]
    except Refused as refusal:
        raise Refused(f"{refusal} Everything is played in one game, which --game can name.") from None


def settled(scenario: Scenario, rules: Iterable[AnyRules], game: str | None = None) -> tuple[Scenario, list[Rules]]:
    """In `game`, else the scenario's, else that of the rules. With no rules, a campaign's or the game's own."""
    systems = in_one_game(rules, game or scenario.game, overrules=bool(game))
    systems = systems or [scenario.rules or load_rules(game=game or scenario.game)]
    return _moved(scenario, game_named(game or systems[0].game.name)), systems


def under(scenario: Scenario, rules: AnyRules | None, game: str | None = None) -> tuple[Scenario, Rules]:
    scenario, (chosen,) = settled(scenario, [rules] if rules else [], game)
    return scenario, chosen


def _moved(scenario: Scenario, game: Game) -> Scenario:
    if scenario.rules and scenario.rules.game.name != game.name:
        raise Refused(f"That campaign is played in {scenario.rules.game.name}, and can't be tried in {game.name}.")
    source = scenario.source
    if source and source.game != game.name and (source.party, source.fights) == (scenario.party, scenario.fights):
        again = source.read(game=game.name)  # so that "ogre" is that game's ogre
        scenario = replace(scenario, party=again.party, fights=again.fights)

    def converted(side: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(member._replace(sheet=for_game(member.sheet, game)) for member in side)

    fights = tuple(fight._replace(foes=converted(fight.foes)) for fight in scenario.fights)
    return replace(scenario, party=converted(scenario.party), fights=fights, game=game.name, source=None)


def beside(rules: Rules, other: Rules | None = None) -> Rules:
    """`other`, or the game's own hit points, in the game and with the initiative of `rules`."""
    held = other.in_game(rules.game.name) if other else load_rules(game=rules.game.name)
    return held.with_options({name: value for name, value in rules.changes.items() if name in OF_THE_GAME})
