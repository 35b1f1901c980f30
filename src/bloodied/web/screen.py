"""The game master's screen: what `show` gives, and what the page needs besides."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import TypedDict, cast

from bloodied.combat.contract.build import Build
from bloodied.combat.creature.abilities import throes
from bloodied.combat.creature.gaining import SPLITTING, can_split
from bloodied.combat.morale import can_break
from bloodied.core.abilities import SCORES
from bloodied.table.language import harm
from bloodied.table.language.lines import COMMANDS, SPELLINGS, VERBS
from bloodied.table.language.names import matches
from bloodied.table.live import WaitingLine
from bloodied.table.roll_call import RESERVED
from bloodied.table.seating.aliases import Told
from bloodied.table.sight import acting
from bloodied.table.state import Creature, State
from bloodied.table.views.chips import Chip, chips
from bloodied.table.views.choices import (
    AbilityChoice,
    AttackChoice,
    ability_choices,
    attack_choices,
    passive_abilities,
    reminders,
)
from bloodied.table.views.creatures import CampaignJson, CreatureJson, PlaceJson, SceneJson
from bloodied.table.views.figures import Change, changes, defence_words, defences, save_edges, saves_words
from bloodied.table.views.offers import Offer, offers
from bloodied.web.knocks import KnockJson
from bloodied.web.terms import GameTerms, Lookout, lookout_of, terms_of

_KEYWORDS = {
    *(*RESERVED, *COMMANDS, *VERBS, *SPELLINGS, *harm.FLAGS, *harm.TAGS, *harm.FIGURES),
    *("roll", "rolls", "surprise", "surprised", "together", "on"),
}
# Conditions that say no more than a counter does
_COUNTED = {
    "energy-drained": "negative_levels",
    **{f"{score}-damaged": f"{score}_damage" for score in SCORES},
    **{f"{score}-drained": f"{score}_drain" for score in SCORES},
}


class ScreenCreature(CreatureJson):
    word: str  # what a button calls it in a line
    alias: str  # what the players' page calls it
    masked: bool
    reserve: str | None
    defences: dict[str, int]  # its AC as it stands, against each kind of attack
    ac_words: str
    defence_words: str
    saves_words: str
    morale: int | None  # if it ever checks
    changes: list[Change]
    save_edges: list[Change]
    tallies: dict[str, int]
    chips: list[Chip]
    throes: list[str]  # what its death has set off, and has yet to be played
    splitting: bool  # a blow has split it, and its other half is not on the table
    cure_picks_pool: bool
    ailing: bool  # it has an outlook worth showing


class Weapon(AttackChoice):
    repeats: bool  # its words tell of several swings, of which its button makes the first


class FullAttack(TypedDict):
    word: str
    names: list[str]
    swings: int


class Choices(TypedDict):
    """What a creature can do, and what has to be remembered for it."""

    id: int
    attacks: list[Weapon]
    full_attacks: list[FullAttack]
    abilities: list[AbilityChoice]
    passive: list[str]
    reminders: list[str]
    turnable: list[int]  # the undead that it could try to turn
    offers: list[Offer]


class OpenCampaign(TypedDict):
    id: str  # what a write must quote
    key: str  # its file, among the campaigns
    name: str
    sample: bool


class Proposed(TypedDict):
    """A player's entry that is yet to be played."""

    key: str
    by: str
    line: str
    approved: bool  # then it waits only for the table to be free


class SeatingJson(TypedDict):
    approving: bool
    health_words: bool
    moves: list[Proposed]
    done: list[int]  # with their part of their side's turn


class Company(TypedDict):
    knocks: list[KnockJson]
    seated: list[int]  # those whose players have a page open


class Screen(SceneJson, PlaceJson):
    creatures: list[ScreenCreature]
    acting: list[int]  # whose turn it is: one creature's, or a side's
    actor: Choices | None
    terms: GameTerms
    lookout: Lookout
    campaign: OpenCampaign
    notices: list[str]  # to be told once
    waiting: WaitingLine | None
    fault: str  # why the file can't be read now
    seating: SeatingJson
    company: Company


def screen_of(
    shown: CampaignJson, state: State, campaign: OpenCampaign, told: Told, last: tuple[Screen, State] | None
) -> Screen:
    """Whatever still holds of the `last` one is used again."""
    everyone, old = state.creatures.values(), last[0]["creatures"] if last else []
    kept = _rows_that_hold(*last, state) if last else {}
    same_names = [(row["id"], row["name"]) for row in old] == [(each.id, each.name) for each in everyone]
    words = [row["word"] for row in old] if same_names else _words(everyone)
    rows = []
    for creature, figures, word in zip(everyone, shown["creatures"], words, strict=True):
        called = state.masks.get(creature.id, creature.name)
        alias, row = told.get((creature.id, called), called), kept.get(creature.id)
        if not row or (row["word"], row["alias"], row["masked"]) != (word, alias, creature.id in state.masks):
            row = screen_creature(creature, figures, state, word, alias)
        rows.append(row)
    turn = state.fight.turn if state.fight else None
    actor = choices_of(state.creatures[turn], state) if turn else None
    return {
        **cast(Screen, shown),
        "creatures": rows,
        "acting": acting(state),
        "actor": actor,
        "terms": terms_of(state),
        "lookout": lookout_of(state),
        "campaign": campaign,
        "notices": [],
        "fault": "",
    }


def _rows_that_hold(screen: Screen, was: State, now: State) -> dict[int, ScreenCreature]:
    """A hit changes one creature of a hundred, and the others' rows needn't be worked out again."""
    if was.rules is not now.rules or (was.clock, was.fight) != (now.clock, now.fight):
        return {}
    return {row["id"]: row for row in screen["creatures"] if was.creatures[row["id"]] is now.creatures.get(row["id"])}


def screen_creature(creature: Creature, shown: CreatureJson, state: State, word: str, alias: str) -> ScreenCreature:
    build = creature.build
    unhurt = build.counters(build.fresh)
    # A counter that an unhurt creature also has is a figure of its sheet, not news.
    tallies = {name: value for name, value in shown["counters"].items() if value and not unhurt.get(name)}
    return ScreenCreature(
        **shown,
        word=word,
        alias=alias,
        masked=creature.id in state.masks,
        reserve=build.reserve,
        defences=(armor := defences(creature)),
        ac_words=build.game.ac_words(armor["melee"]),
        defence_words=defence_words(creature),
        saves_words=saves_words(creature),
        morale=creature.sheet.morale if can_break(creature.sheet) else None,
        changes=changes(creature, state.rules.system),
        save_edges=save_edges(creature),
        tallies=tallies,
        throes=[each.name for each in throes(creature)],
        splitting=SPLITTING in creature.status.effects and can_split(creature),
        chips=[chip for chip in chips(creature, state) if _COUNTED.get(chip["name"]) not in tallies],
        cure_picks_pool=type(build).cure_pool is not Build.cure_pool,
        ailing=is_ailing(creature),
    )


def is_ailing(creature: Creature) -> bool:
    """One of the party who is hurt, or whom something is still hurting."""
    status = creature.status
    if creature.sheet.side != "party" or creature.health.dead:
        return False
    harmed = status.afflictions or status.damage or status.drain or status.levels
    recurring = (each for running in status.effects for each in running.effect.each_turn)
    return bool(harmed) or any(each.kind != "heal" for each in recurring) or not creature.build.fit(creature.health)


def choices_of(creature: Creature, state: State) -> Choices:
    weapons: list[Weapon] = []
    routines: defaultdict[tuple[str, int], list[AttackChoice]] = defaultdict(list)
    for attack, choice in zip(creature.build.attacks, attack_choices(creature, state), strict=True):
        weapons.append(Weapon(**choice, repeats=len(attack.bonuses) * attack.number > 1))
        routines[attack.kind, attack.routine].append(choice)
    return Choices(
        id=creature.id,
        attacks=weapons,
        full_attacks=[
            FullAttack(word=parts[0]["word"], names=[each["name"] for each in parts], swings=parts[0]["swings"])
            for parts in routines.values()
            if parts[0]["swings"] > 1
        ],
        abilities=ability_choices(creature),
        passive=passive_abilities(creature),
        reminders=reminders(creature),
        turnable=_turnable(creature, state),
        offers=offers(creature, state),
    )


def _turnable(cleric: Creature, state: State) -> list[int]:
    if not state.rules.game.is_turner(cleric.sheet):
        return []
    others = (each for each in state.creatures.values() if each.sheet.side != cleric.sheet.side and not each.hidden)
    return [each.id for each in others if each.sheet.type == "undead" and not each.inert and not each.stance.out]


def _words(everyone: Collection[Creature]) -> list[str]:
    """Each name that is a plain word or a numbered one, and can't be misread. The log spells an id as the name."""
    taken = _KEYWORDS | {each.name.casefold().split()[0] for each in everyone if " " in each.name}

    def word_for(creature: Creature) -> str:
        word = creature.name.replace(" ", "")
        plain = re.fullmatch("[A-Za-z]{2,}( ?[0-9]+)?", creature.name) and word.lower() not in taken
        # Once the wolf has gone, a late click on "Wolf" would find the wolfhound.
        return (
            word
            if plain and not matches(word, (each for each in everyone if each is not creature))
            else f"@{creature.id}"
        )

    return list(map(word_for, everyone))
