"""Tactics as data. The kernel, the exact duel and the player each read these, and decide nothing else."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.lab.scenario.combatants import Combatant

DROPPING = 10_000  # the peril at which a creature drops, as the lab counts it
PERCENT = DROPPING // 100
TENDED_ROUNDS = 100  # after a fight. Whatever is slower is left to the time between fights
HURTING_ROUNDS = 600  # what hasn't killed it in an hour is seen to
MOST_TURNED = 24  # undead that one try can reach
MAX_HELP = 200  # uses, after a fight, of an ability that has no limit


class Do(IntEnum):
    HELP = 0  # use the first of the abilities that helps the ally in most peril; or for a buff, the hardest hitter
    HARM = 1  # use the first of the abilities that can do something to a foe
    FIRST_AID = 2  # on the ally in most peril of those who are dying or bleeding
    SECOND_WIND = 3
    FINISH = 4  # a coup de grace on a fallen foe, if it has a whole turn for that
    BREAK_OUT = 5  # of a grip or a stomach, in the way that its plan has for that holder
    TURN_UNDEAD = 6  # until a try affects nobody
    SUMMON = 7  # once in a fight
    STRIKE = 8  # make the attacks that an ability names
    ESCAPE = 9  # from what has an escape DC, if it does more than hold it in place
    LET_GO = 10  # of those that it holds. That takes no action, so it goes on down its list


class When(IntEnum):
    ALWAYS = 0
    FIRST_ROUND = 1  # which is the surprise round, if there is one
    WORSENING = 2  # someone on its side is ill, or is hurt each round by an effect
    LANDED = 3  # it isn't in the air
    SOMETIMES = 4  # on the share of its turns that its ability says, by a new roll on each
    TWO_DOWN = 5  # two or more on its side have dropped, and aren't dead
    CUED = 6  # it is in the row's peril itself


class Whom(IntEnum):
    ANYONE = 0
    UNABLE = 1  # to act
    ILL = 2  # with a poison or a disease
    BLEEDING = 3


class Pick(IntEnum):
    FIRST = 0  # as listed
    RANDOM = 1
    WEAKEST = 2  # in most peril
    STRONGEST = 3  # with most points left


class Tactic(NamedTuple):
    """An action and its conditions. It applies if they hold, and there is someone for whom it would do something."""

    do: Do
    abilities: tuple[Ability, ...] = ()
    when: When = When.ALWAYS
    whom: Whom = Whom.ANYONE  # the allies that it may help
    peril: int = 0  # the least that such an ally must be in; or the creature itself, if cued or for a wind
    at_once: bool = True  # help must lessen peril, end danger or give back actions. If not, any gain will do
    crowd: int = 1  # the fewest foes for whom its harm is worth a turn, or allies for its first round's buff
    worth: int = 0  # about the damage that a use is worth, in tenths of a point
    paced: bool = False  # it leaves the spell slots that are kept for later fights


def when_used(ability: Ability) -> When:
    return When.ALWAYS if ability.in_rounds == 100 else When.SOMETIMES


class Inside(NamedTuple):
    """What it takes to cut a way out of a creature."""

    ac: int
    points: int


class WayOut(NamedTuple):
    """What a creature does when one kind of foe has hold of it."""

    when_held: bool = False  # it tries to escape
    when_swallowed: bool = False
    inside: Inside | None = None  # it cuts its way out instead


class Call(NamedTuple):
    """The summoning that it has chosen."""

    ability: Ability
    who: Combatant
    numbers: Mapping[int, float]  # how many may come, each with its chance
    rounds: int


class Plan(NamedTuple):
    """One creature's tactics for one fight. Of a list, unless it says otherwise, it follows the first that applies."""

    turn: tuple[Tactic, ...]  # on its turn. If none applies, it attacks
    tending: tuple[Tactic, ...]  # each round after a win, while an ally is in danger or worsening
    afterwards: tuple[Tactic, ...]  # then, again and again until none applies
    beforehand: tuple[Tactic, ...]  # all of these, before the fight
    free: tuple[Tactic, ...]  # all of these as its turn starts, since they cost no action
    idle: tuple[Tactic, ...]  # in place of a missile, when its attack can't reach or can't hurt anyone
    auras: tuple[Ability, ...]  # met by every foe as the fight starts
    gazes: tuple[Ability, ...]  # met by each foe as its turn starts, if it looks
    halos: tuple[Ability, ...]  # and these by each foe who stands near
    stands_near: int  # the percentage of its turns on which it does
    looks: int  # the percentage of its turns on which it meets a foe's gaze
    pick: Pick  # how it chooses among foes
    front_line: int  # the percentage of those choices, for an attack, that it makes from the foes' front line
    spares: bool  # its attack only disables, so it passes over those who can't act
    throes: tuple[Ability, ...]  # met by its foes as it dies
    closes: bool  # it has to move before its first melee attack, which is then a single one
    soars: bool  # it starts in the air, and stays there until it fights in melee
    shoots: bool  # it never comes down
    missile_worth: int  # in tenths of a point, if anyone can be out of reach
    chases: bool  # it is faster than a foe who runs
    nerve: Ability | None  # the save that it makes in place of a morale check
    ways_out: Mapping[int, WayOut]  # by the `kind` of its holder
    call: Call | None
    first: tuple[Tactic, ...] = ()  # all of these that its turn has room for, before its action
    then: tuple[Tactic, ...] = ()  # and these after it
    legendary: tuple[Tactic, ...] = ()  # as another's turn ends
    guard: Ability | None = None  # its reaction to a swing that would then miss
