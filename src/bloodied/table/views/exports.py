"""The table and its log as Markdown and CSV, and a creature as a stat block under the chosen rules."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bloodied.combat.contract.attacks import armor_class, nimbleness
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.creature.abilities import in_hands_of
from bloodied.combat.effects.stance import Stance
from bloodied.core.abilities import SCORES
from bloodied.core.clock import clock_words
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet
from bloodied.core.tabular import Row
from bloodied.formats.abilities.riders import spelt_out
from bloodied.formats.attacks import print_attacks
from bloodied.formats.values import print_bonus, print_hit_dice, print_spell
from bloodied.games import game_named
from bloodied.systems import Rules
from bloodied.table.storage.entry import Entry
from bloodied.table.views.creatures import CreatureJson, StateJson, plain_dr


def state_rows(state: StateJson) -> list[Row]:
    """A row for each creature in what `Campaign.state` gives."""
    game = game_named(state["game"])
    ac_words, descends = game.ac_words, not game.ac_words(0).isdecimal()
    return [
        {
            "name": creature["name"],
            "role": creature["role"],
            "side": creature["side"],
            "ac": ac_words(creature["ac"]) if descends else creature["ac"],
            "dr": _reductions(creature),
        }
        | {
            key: points
            for name, pool in creature["pools"].items()
            for key, points in ((name, pool["now"]), (f"max_{name}", pool["max"]))
        }
        | creature["counters"]
        | {"conditions": ", ".join(creature["conditions"])}
        | creature["modifiers"]
        | {f"{save}_save": figure for save, figure in creature["saves"].items()}
        for creature in state["creatures"]
    ]


def _reductions(creature: CreatureJson) -> int | str:
    """A bare figure is DR that nothing gets past."""
    listed = creature["reductions"]
    return creature["dr"] if all(each.endswith("/-") for each in listed) else ", ".join(listed)


def log_rows(entries: Iterable[Entry], marks: Mapping[int, object]) -> list[Row]:
    """`marks` say which entries have since been undone or amended."""
    return [
        {
            "entry": entry.number,
            "time": clock_words(entry.clock),
            "line": entry.line,
            "working": "\n".join(map(str, entry.reasons)),
            "result": "\n".join(map(str, entry.results)),
            "since": str(marks.get(entry.number, "")),
            "by": entry.by,
        }
        for entry in entries
    ]


def converted_json(sheet: Sheet, rules: Rules) -> dict[str, Any]:
    build = rules.system.build(sheet)
    return {
        "rules": rules.name,
        "pools": {pool.name: pool.max for pool in build.pools(build.fresh)},
        "counters": build.counters(build.fresh),
        "ac": build.ac,
        "dr": plain_dr(build),
        **{kind: print_attacks([each for each in build.attacks if each.kind == kind]) for kind in ("melee", "ranged")},
        "working": build.working,
    }


def stat_block(sheet: Sheet, rules: Rules, *, working: bool = True) -> Iterator[tuple[str, str]]:
    """A label and its text for each line under the creature's name."""
    build, converted = rules.system.build(sheet), converted_json(sheet, rules)
    dice = " + ".join(filter(None, map(print_hit_dice, (sheet.racial_hit_dice, sheet.hit_dice))))
    named = ((score.title(), sheet.score(score)) for score in SCORES)
    fresh, touch = Fighter(build, Stance()), Attack("", "melee", (), Dice(), touch=True)
    counters = [f"{name.replace('_', ' ')} {value}" for name, value in converted["counters"].items() if value]
    stoppers = f" ({' or '.join(sheet.regeneration_stopped_by)})" if sheet.regeneration_stopped_by else ""
    side = "in the party" if sheet.side == "party" else "a foe"
    kind = f"{sheet.size} {sheet.type or sheet.role}" + (f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else "")
    lines: dict[str, list[object]] = {
        "Kind": [f"{sheet.alignment} {kind}".strip(), sheet.cr and f"CR {sheet.cr}", dice, side],
        "Pools": [*(f"{pool.label} {pool.max}" for pool in build.pools(build.fresh)), *counters],
        "Defence": [
            f"AC {build.ac}",
            f"touch {armor_class(fresh, touch)}",
            f"flat-footed {build.ac - nimbleness(fresh)}",
            sheet.max_dex is not None and f"max Dex {sheet.max_dex:+}",
            sheet.cmd is not None and f"CMD {sheet.cmd}",
            sheet.sr and f"SR {sheet.sr}",
            *(f"DR {each}" for each in build.dr),
            *(f"resist {energy} {n or 'half'}" for energy, n in sheet.resist),
        ],
        "Saves": [
            f"Fort {sheet.fort:+}",
            f"Ref {sheet.ref:+}",
            f"Will {sheet.will:+}",
            sheet.save and f"old-school save {sheet.save}",
        ],
        "Counted": [*map(print_bonus, sheet.bonuses)],
        "Immune": [*sheet.immune],
        "Vulnerable": [*sheet.vulnerable],
        "Heals": [
            sheet.fast_healing and f"fast healing {sheet.fast_healing}",
            sheet.regeneration and f"regeneration {sheet.regeneration}{stoppers}",
        ],
        "Offence": [
            f"initiative {sheet.initiative:+}",
            f"BAB {sheet.bab:+}",
            sheet.grapple is not None and f"grapple {sheet.grapple:+}",
            sheet.cmb is not None and f"CMB {sheet.cmb:+}",
            sheet.sneak and f"sneak attack {sheet.sneak}d6",
        ],
        "Melee": [converted["melee"]],
        "Ranged": [converted["ranged"]],
        "Spells": [*map(print_spell, sheet.spells), *(f"cure {tier} ×{casts}" for tier, casts in sheet.cures)],
        "Scores": [f"{name} {'–' if score is None else score}" for name, score in named],
        "Feats": [*sheet.feats],
        "Special": [*sheet.special],
    }
    lines |= build.game.block_lines(build.sheet, build.ac)
    yield from ((label, ", ".join(map(str, filter(None, parts)))) for label, parts in lines.items() if any(parts))
    own = (in_hands_of(sheet, each, build.game) for each in sheet.abilities if not spelt_out(each, sheet.attacks))
    yield from (("Ability", build.game.ability_words(each)) for each in own)
    yield from (("Notes", line) for line in sheet.notes.splitlines())
    yield from (("Working", line) for line in build.working if working)
    yield from (("Assumed", line) for line in sheet.assumed)
    yield from (("Not understood", line) for line in sheet.unread)
