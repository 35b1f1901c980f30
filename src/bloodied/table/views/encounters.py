"""Prepared encounters, as data and in words."""

from collections.abc import Sequence
from typing import TypedDict

from bloodied.combat.contract.game import Game
from bloodied.table.roll_call import numbered
from bloodied.table.state import Encounter, State


class EncounterJson(TypedDict):
    name: str
    creatures: list[str]
    xp: int
    cr: str
    difficulty: str
    unrated: int  # foes with no CR, which add nothing


def encounter_json(encounter: Encounter, party_levels: Sequence[int], game: Game) -> EncounterJson:
    sheets = encounter.sheets
    xp, cr, difficulty, unrated = game.challenge((sheet for sheet in sheets if sheet.side == "foes"), party_levels)
    names = numbered(sheets)
    return EncounterJson(name=encounter.name, creatures=names, xp=xp, cr=cr, difficulty=difficulty, unrated=unrated)


def encounter_words(encounter: Encounter, state: State) -> str:
    who = ", ".join(f"{count} × {sheet.name}" if count > 1 else sheet.name for sheet, count in encounter.groups)
    xp, cr, difficulty, unrated = state.rating(encounter.sheets)
    parts = [f"{encounter.name}: {who or 'nobody yet'}"]
    figures = [cr and f"CR {cr}", f"{xp:,} XP" if xp else "", difficulty and f"{difficulty} for this party"]
    parts += filter(None, [", ".join(each for each in figures if each)])
    if unrated:
        parts.append(f"{unrated} with no CR, and not counted")
    return "; ".join(parts)
