"""The kernel's records of a scenario, which it only reads, and of a run, which it changes."""

import inspect
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bloodied.lab.scenario.day import MAX_FIGHTS
from bloodied.lab.simulator.arena import FIELDS, Arena, Items, Record
from bloodied.lab.simulator.codes import BINS, MAX_NAMES, THE_FOES, THE_PARTY
from bloodied.lab.simulator.tables.bodies import BodyState
from bloodied.lab.simulator.tables.conditions import Conditions
from bloodied.lab.simulator.tables.events import CommonEvents, Event, Key, Tabled
from bloodied.lab.simulator.tables.moves import Illness, Power
from bloodied.lab.simulator.tables.purses import MAX_PURSES
from bloodied.lab.simulator.tables.statuses import StatusState

MAX_TIMERS, MAX_ILLNESSES = 32, 30
Counts = dict[str, NDArray[np.float64]]


class Carried(Record):
    """What a creature brings to a fight. The lists in each group go item by item together."""

    body: BodyState
    status: StatusState

    uses: Items[int]  # that each of its purses has left
    ready_at: Items[int]
    stocked: int  # a bit for each purse that isn't empty

    endings: Items[Event]  # of its timed effects
    ending_at: Items[int]

    illnesses: Items[Illness]
    save_round: Items[int]  # when its next save is due
    illness_blame: Items[int]


class TacticRow(Record):
    """A `Tactic`, with powers for its abilities."""

    do: int
    when: int
    whom: int
    least_peril: int
    at_once: bool
    powers: Items[Power]
    draws_on: int  # a bit for the purse of each of those, or every bit if it has none
    crowd: int
    worth: int
    paced: bool
    selfish: bool  # all of its powers are for their user
    in_rounds: int  # in 100, if it is only for some


class Playbook(Record):
    """One creature's part in one fight. From `on_turn` down, it is a `Plan`."""

    arrives: Carried
    full_uses: Items[int]  # 0 for what a night never brings back
    short_uses: Items[int]  # the same for a short rest
    reserved: Items[int]  # for the fights that are to come
    resistances: int  # the purse of its legendary ones
    begun: bool  # it arrives as the start of a fight leaves it
    legend: int  # its legendary actions a round
    first_cause: int  # where its attacks and abilities begin, among the scenario's causes of death
    weight: int  # its share of the party's hit points
    might: int
    in_front: bool
    follower: bool
    for_party: bool
    melee: bool  # its attack is
    flies: bool
    mends: int  # in a round, in tenths of a point
    shots: Key  # its missiles, and the same for one attack alone. Each is looked up in its profile
    one_shot: Key
    as_undead: Key  # what a cleric who turns it knows of it, if it is undead
    summoner: int  # 1 more than the place among the tokens of the one who may call it up, or 0
    piece: bool  # it is no summoned creature, but waits to be split off from that one
    stays: int  # rounds, once it is summoned
    gone: BodyState  # its body before and after

    kind: int  # which of these lists' items is for it, in the playbook of a foe
    threats: Items[int]  # what its attack is worth
    even_threat: int  # the same, if that is one figure for all its foes and none of them soars; or else -1
    escapes: Items[int]  # WHEN_HELD and WHEN_SWALLOWED
    cuts: Items[Items[Key]]  # its swings at a stomach
    stomachs: Items[int]  # the damage that cuts one open

    morale: int  # or 0, if it never checks
    on_turn: Items[TacticRow]
    turn_draws_on: int  # all that those do
    harms: Items[TacticRow]  # those of its turn and its idle ones that count as harm, the worthiest first
    tending: Items[TacticRow]
    afterwards: Items[TacticRow]
    beforehand: Items[TacticRow]
    free: Items[TacticRow]
    idle: Items[TacticRow]
    auras: Items[Power]
    gazes: Items[Power]
    halos: Items[Power]
    looks: int
    stands_near: int
    spares: bool
    throes: Items[Power]
    pick: int
    front_line: int
    closes: bool
    soars: bool
    shoots: bool
    chases: bool
    missile_worth: int
    nerve: Power
    called: int  # a cell of 1 more than the number that its summoning brings
    before_action: Items[TacticRow]
    after_action: Items[TacticRow]
    legendary: Items[TacticRow]
    guard: Power


class Battle(Record):
    playbooks: Items[Playbook]  # the party's first
    goes_first: int  # NEITHER, THE_PARTY or THE_FOES
    surprised: int
    gap_rounds: int  # until the next fight
    gap: Event
    sick_gap: Event  # for one who is poisoned or diseased
    restful: bool  # the gap allows a second wind
    new_day: bool
    short_rest: bool
    duel: bool
    opens_far: bool
    intricate: bool  # someone flies, has a gaze or the like, or is proof against another's attack
    glares: bool  # someone has a gaze or a halo
    bursts: bool  # or death throes
    divides: bool  # or may split
    nervous: bool  # or a morale to check
    retreats: bool
    watchful: bool  # the party weighs its chances after every round


class Setup(Record):
    battles: Items[Battle]
    party_size: int
    round_limit: int
    round_seconds: int
    initiative_die: int
    initiative_kind: int
    surprise_is_partial: bool
    morale_roll: int  # a cell
    recovery: int  # a question for each half of a creature, if the day ends with a rest
    survival: int  # the same after a defeat
    sick_day: Event
    cure_rounds: int
    finish_fallen: bool
    heal_between_at: int
    sneak: int
    spares_runners: bool
    congregation: Tabled  # with no undead in it yet
    break_free: Key
    elaborate: bool  # a turn has more to it than one action


class Token(Carried):
    """A creature in a fight."""

    conditions: Conditions  # what its body and its status come to
    side: "Faction"
    rivals: "Items[Token]"  # its enemy's `standing`
    playbook: Playbook
    attacker: "Token"  # the last to provoke it
    holders: "Items[Token]"
    swallower: "Token"
    grabbed_at: int
    own_turn_at: int  # the time within this round at which its turn starts
    turn_at: int  # and that, or its side's
    waited_as: BodyState  # as the other side began its turn
    jarred: bool  # it was struck before it could act, and loses any spell that it casts
    spent_throes: bool
    closing: bool  # it has yet to move up
    aloft: bool
    left_behind: bool
    other_swings: Key  # for this turn, in place of its usual attack
    cut: int  # the damage that it has done to the stomach that holds it
    splits_due: int
    leaves_at: int  # if it was summoned
    blame: int  # the cause that last felled it
    hurt_blame: int  # and that of its ongoing damage
    sap_blame: int  # and that of the last score or level that it lost, which some rules count only as the fight ends
    dropped: bool  # at any time today
    was_poisoned: bool
    died: bool
    outright: bool  # what last felled it did no damage
    seen: int  # a bit for each condition that its wounds have given it
    lasting: int  # and for each that rest leaves it with

    # Where turns are elaborate
    taken: int  # BONUS, FOCUS and the like
    legend_left: int
    focus: Power  # the spell that it concentrates on
    focus_until: int
    linked: "Items[Token]"  # those whom that has reached
    kept_up: Power  # one that it can use again, and that needs no concentration
    kept_until: int
    woke: bool
    steeled: "Items[Token]"  # those who have saved against a power of its that allows that once
    steeled_to: Power

    def __init__(self, arena: Arena, crowd: int) -> None:
        self.uses, self.ready_at = (arena.items(room=MAX_PURSES) for _ in range(2))
        self.linked, self.steeled = arena.items(room=crowd), arena.items(room=crowd)
        self.endings, self.ending_at = arena.items(room=MAX_TIMERS), arena.items(room=MAX_TIMERS)
        self.illnesses, self.holders = arena.items(room=MAX_ILLNESSES), arena.items(room=crowd)
        self.save_round, self.illness_blame = (arena.items(room=MAX_ILLNESSES) for _ in range(2))


class Faction(Record):
    members: Items[Token]
    standing: Items[Token]  # those who aren't out
    front: Items[Token]  # those of them in the front line
    enemy: "Faction"
    which: int  # THE_PARTY or THE_FOES
    reeling: bool  # half of those who aren't followers are out
    wavers: bool  # it may yet have to check morale
    checked_for: int  # a bit for each cause
    checks_passed: int
    dead_before: int  # this fight

    def __init__(self, arena: Arena, crowd: int) -> None:
        self.members, self.standing, self.front = (arena.items(room=crowd) for _ in range(3))


class RunTally(Record):
    """Counts of runs. A mean is kept as a sum and a sum of squares."""

    outcomes: Items[int]  # WON, LOST, DRAWN and FLED
    any_death: int
    death_or_defeat: int
    outright_death: int
    wound_death: int
    ran_long: int
    lost_unhurt: int
    first_death: int  # the number of that run
    all_attacks: int
    fit: int
    never_fit: int
    mean_rounds: Items[int]
    mean_cures: Items[int]
    mean_spells: Items[int]
    mean_reserve: Items[int]
    mean_minutes: Items[int]
    mean_deaths: Items[int]
    mean_followers: Items[int]
    mean_charges: Items[int]
    mean_streak: Items[int]
    mean_spent: Items[int]
    by_rounds: Items[int]
    by_days: Items[int]
    by_seen: Items[int]  # of characters, for each condition's bit
    by_lasting: Items[int]
    fights_reached: Items[int]  # for each fight
    fights_won: Items[int]
    fight_rounds: Items[int]
    fight_squares: Items[int]
    drops: Items[int]  # for each character
    deaths: Items[int]
    poisonings: Items[int]
    killers: Items[int]  # for each cause

    def __init__(self, arena: Arena, crowd: int, causes: int) -> None:
        self.lengths = {name: 2 for name in inspect.get_annotations(RunTally) if name.startswith("mean_")}
        self.lengths |= {"outcomes": 4, "by_rounds": BINS, "by_days": BINS, "killers": causes}
        self.lengths |= dict.fromkeys(("by_seen", "by_lasting"), MAX_NAMES)
        self.lengths |= dict.fromkeys(("fights_reached", "fights_won", "fight_rounds", "fight_squares"), MAX_FIGHTS)
        self.lengths |= dict.fromkeys(("drops", "deaths", "poisonings"), crowd)
        self.set(**{name: arena.items([0] * length) for name, length in self.lengths.items()})

    @cached_property
    def _words(self) -> dict[str, slice]:
        """Where each figure lies in the arena."""
        starts = {name: self.start + FIELDS[name][1] for name in inspect.get_annotations(RunTally)}
        starts |= {name: getattr(self, name).start + Items.size for name in self.lengths}
        return {name: slice(start, start + self.lengths.get(name, 1)) for name, start in starts.items()}

    def clear(self) -> None:
        for words in self._words.values():
            self.arena.array[words] = 0

    def counts(self) -> Counts:
        return {name: self.arena.array[words].astype(np.float64) for name, words in self._words.items()}


class Run(Record):
    """One day as it is played. Each thread has its own."""

    setup: Setup
    common: CommonEvents
    tally: RunTally
    callback: int  # the address of the function by which Python fills a cell
    seed: int
    number: int
    last_number: int
    dice: int  # the generator's state

    tokens: Items[Token]  # the party first
    party: Faction
    foes: Faction
    order: Items[Token]
    acting: Items[Token]  # the same, less those who have been found dead
    last_order: Items[Token]
    initiatives: Items[int]
    picks: Items[Token]  # those whom a power may go to
    time: int  # TURNS for each round, and then the place in the order
    alarm: int  # the time from which there is something to see to between turns
    hurried: bool  # in a surprise round
    any_held: bool
    battle: Battle
    tangled: bool  # a turn takes more than the choice of a target. Most fights never are
    eventful: bool  # it is tangled, elaborate or traced, or someone may be ill or waver
    rounds_tell: bool  # the end of a round may change someone
    far: bool  # nobody is within reach yet
    parting: int  # which round of the party's retreat this is
    least_left: int  # the fewest points that the foes have been down to, and the round of that
    headway: int
    weighed_with: int  # how many of the party were standing when it last thought of running
    beaten: int  # THE_PARTY or THE_FOES, whichever is first all out
    rend_time: int  # the turn and the foe that the hits towards a rend are for
    rend_foe: Token
    rend_hits: int
    actor: Token  # whose elaborate turn it is
    unsettled: bool  # someone may have woken, or been incapacitated
    legends: Items[Token]  # those who have legendary actions
    dealt: int  # by the last swing

    attacks: int
    cures_used: int
    spells_used: int
    charges_used: int
    unhurt: bool  # no character had been damaged as the last fight ended
    reserve_spent: int
    share_spent: int
    rounds: Items[int]  # of each fight so far

    tracing: bool  # for a replay
    told: Items[int]

    def __init__(self, arena: Arena, crowd: int, causes: int) -> None:
        self.tokens, self.order = arena.items(Token(arena, crowd) for _ in range(crowd)), arena.items(room=crowd)
        self.initiatives, self.picks, self.last_order = (arena.items(room=crowd) for _ in range(3))
        self.legends, self.acting = arena.items(room=crowd), arena.items(room=crowd)
        self.rounds, self.told = arena.items(room=MAX_FIGHTS), arena.items([0] * 4)
        self.party, self.foes, self.tally = Faction(arena, crowd), Faction(arena, crowd), RunTally(arena, crowd, causes)
        self.party.set(enemy=self.foes, which=THE_PARTY)
        self.foes.set(enemy=self.party, which=THE_FOES)
