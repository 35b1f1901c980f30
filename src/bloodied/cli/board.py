"""The table and its log, drawn for a terminal."""

from collections.abc import Iterator

from rich.console import Group
from rich.table import Table
from rich.text import Text

from bloodied.combat.contract.game import Game
from bloodied.core.clock import DAY, clock_words, duration_words, span_words
from bloodied.games import game_named
from bloodied.table.storage.entry import Entry, Reason
from bloodied.table.views.creatures import CreatureJson, PoolJson, StateJson, turn_of

BAR = 5
GRAVE = ("dead", "dying", "bleeding", "unconscious", "failing")
NOT_NEWS = ("surge_value", "threshold")  # counters that are always there
SHORT = {"attack": "atk", "damage": "dmg", "save": "save", "defense": "AC"}


def rules_words(state: StateJson) -> str:
    return state["rules_label"] + (f" in {state['game']}" if state["game"] != state["rules"] else "")


def board(state: StateJson, width: int) -> Group:
    """One row for each creature, in turn order."""
    heading = [rules_words(state), state["time"]]
    if state["round"] is not None:
        heading += [
            f"round {state['round']}" if state["round"] else "surprise round",
            turn_of(f"the {state['turn']}" if state.get("by_side") else state["turn"] or "nobody"),
        ]
    heading += [f"{name} {span_words(left)}" for name, left in state.get("timers", {}).items()]
    game = game_named(state["game"])
    order = {name: at for at, name in enumerate(state["order"])}
    creatures = sorted(state["creatures"], key=lambda creature: order.get(creature["name"], len(order)))
    slain = [each for each in creatures if each["side"] == "foes" and each["dead"]]
    shown = [each for each in creatures if each not in slain]
    pools = max((len(each["pools"]) for each in shown), default=0)
    table = Table.grid(padding=(0, 1))
    for justify in ("left", "right", "left", *["left"] * pools, "left"):
        table.add_column(no_wrap=True, justify="right" if justify == "right" else "left", max_width=30)
    table.add_column()
    for creature in shown:
        cells = [_pool(pool, bars=width >= 50 + 18 * pools) for pool in creature["pools"].values()]
        turn = state["turn"] == creature["side" if state.get("by_side") else "name"]
        table.add_row(
            Text("▶" if turn else "", "bold cyan"),
            Text("" if creature["initiative"] is None else str(creature["initiative"]), "dim"),
            Text(creature["name"], "bold reverse" if turn else "bold" if creature["side"] == "party" else ""),
            *cells,
            *[""] * (pools - len(cells)),
            Text(_defences(creature, game), "dim"),
            Text(", ").join(_notes(creature, game)),
        )
    foot = f"dead: {', '.join(each['name'] for each in slain)}" if slain else "" if shown else "Nobody is here yet."
    parts: list[Text | Table] = [Text(" · ".join(heading), "bold")]
    if shown:
        parts.append(table)
    if foot:
        parts.append(Text(foot, "dim"))
    return Group(*parts)


def _pool(pool: PoolJson, bars: bool) -> Text:
    share = max(0, pool["now"]) / max(1, pool["max"])
    colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
    filled = max(round(share * BAR), share > 0)
    bar = [("━" * filled, colour), ("·" * (BAR - filled) + " ", "dim")] if bars else []
    return Text.assemble((f"{pool['label']} ", "dim"), *bar, (str(pool["now"]), colour), (f"/{pool['max']}", "dim"))


def _defences(creature: CreatureJson, game: Game) -> str:
    reductions = ", ".join(each.removesuffix("/-") for each in creature["reductions"])
    return f"AC {game.ac_words(creature['ac'])}" + (f" DR {reductions}" if reductions else "")


def _notes(creature: CreatureJson, game: Game) -> Iterator[Text]:
    if penalties := " ".join(f"{SHORT[name]}{value:+}" for name, value in creature["modifiers"].items() if value):
        yield Text(penalties, "magenta")
    for name in creature["conditions"]:
        left = creature["durations"].get(name)
        lasts = "" if left is None else f" {duration_words(left, game.round)}"
        yield Text(name + lasts, "bold red" if name in GRAVE else "yellow")
    for name, value in creature["counters"].items():
        if value and name not in NOT_NEWS:
            label = "levels drained" if name == "negative_levels" and game.drain_is_for_good else name.replace("_", " ")
            yield Text(f"{label} {value}", "cyan")
    flags = {"hidden": creature["hidden"], "delaying": creature["delaying"]}
    yield from (Text(flag, "dim") for flag, is_so in flags.items() if is_so)


def told(entry: Entry, *, in_full: bool = False) -> Iterator[tuple[str, str]]:
    """An entry's lines, each with its style. A long span is told day by day, unless `in_full`."""
    if entry.days and not in_full:
        yield from ((f"day {(day.clock - 1) // DAY + 1}: {day}", "") for day in entry.days)
        yield from ((str(reason), "") for reason in entry.reasons if not reason.who)
    else:
        timed = len({reason.clock for reason in entry.reasons if reason.who} - {entry.clock}) > 0
        yield from ((_stamped(reason) if timed else str(reason), _style(reason)) for reason in entry.reasons)
    yield from ((f"→ {result}", "bold") for result in entry.results)


def _style(reason: Reason) -> str:
    return "yellow" if reason.caution else ""


def _stamped(reason: Reason) -> str:
    return f"[{clock_words(reason.clock)}] {reason}" if reason.who else str(reason)
