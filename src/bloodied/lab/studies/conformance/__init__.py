"""The checks that every system has to pass, built in or not."""

from collections.abc import Callable, Iterator

from bloodied.core.errors import Refused
from bloodied.lab.studies.conformance import fights, healths, table
from bloodied.lab.studies.conformance.trial import Breach, Examination
from bloodied.systems import Rules
from bloodied.systems.finding import crash_words

CHECKS: tuple[Callable[[Examination], None], ...] = (
    healths.every_creature_converts,
    healths.every_rule_returns_a_health,
    healths.chances_sum_to_one,
    healths.pools_stay_in_range,
    healths.damage_never_heals,
    healths.plain_damage_adds_up_where_it_is_said_to,
    healths.scratches_are_ignored_where_they_are_said_to_be,
    healths.time_in_pieces_equals_the_whole,
    table.a_refused_line_changes_nothing,
    table.undo_restores_exactly,
    table.a_span_in_pieces_equals_the_whole,
    table.reloading_changes_nothing,
    fights.the_simulator_agrees_with_exact_odds,
    fights.a_mirror_match_is_even,
)


def fault_in(trial: Examination, check: Callable[[Examination], None]) -> str:
    """What is wrong, or "" if it passes."""
    try:
        check(trial)
    except (Breach, Refused) as error:
        return str(error)
    except Exception as error:  # a crash in someone's new rules is a result, and they need to know where
        return crash_words(error)
    return ""


def run_checks(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each check's name, with its fault."""
    trial = Examination(rules)
    for check in CHECKS:
        yield check.__name__.replace("_", " "), fault_in(trial, check)
