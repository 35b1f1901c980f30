"""The conditions that a creature's wounds and its status make together."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from bloodied.combat.creature.affecting import end_on, is_slipping
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import with_status
from bloodied.combat.creature.grips import is_gripping, is_let_go, is_swallowed
from bloodied.combat.creature.living import recurring
from bloodied.combat.creature.status import UNTOUCHED, Running, Status
from bloodied.combat.creature.whims import whimsical
from bloodied.lab.scenario.castings import is_sightless
from bloodied.lab.scenario.steps import can_heal
from bloodied.lab.simulator.arena import Items, Record
from bloodied.lab.simulator.codes import AT_ALLIES, AT_ANYONE, AT_ATTACKER, AT_FOES
from bloodied.lab.simulator.tables import halves
from bloodied.lab.simulator.tables.arms import Arms
from bloodied.lab.simulator.tables.events import KernelTables, Tabled
from bloodied.lab.simulator.tables.landings import EachTurn, Landing, Struggles
from bloodied.lab.simulator.tables.profiles import ArmourClass, Profile, Stroke
from bloodied.lab.tactics.escapes import is_stuck

# When one of these changes, the kernel has more to do than to note the new conditions.
GRAVE: tuple[str, ...] = (
    "out",
    "inert",
    "dead",
    "helpless",
    "in_danger",
    "poisoned",
    "hurting",
    "strikes_back",
    "fainting",
    "held",
)
GRAVE += ("incapacitated", "unconscious")
# And with one of these, a turn is more than a choice and an attack.
UNUSUAL = ("fallen", "unable", "prone", "loses_attack", "minds_turns", "effects_mind_turns")


class Conditions(Record):
    """What a creature's wounds and its status come to together."""

    profile: Profile
    armour_class: ArmourClass
    usual_swings: Items[Stroke]  # its profile's
    aim: int  # whom its swings go to
    names: int  # a bit for each condition that its wounds give it
    gravity: int  # a bit for each of GRAVE that holds
    unusual: bool  # one of UNUSUAL holds, or its swings don't go to its foes
    touchy: bool  # it wakes, strikes back, or has reprisals
    may_sneak: bool
    rolls_whim: bool  # as its turn starts
    strikes_back: bool
    out: bool  # it no longer fights for its side, which is beaten when all are so
    fallen: bool  # it is out because it has dropped
    inert: bool  # dead, or turned to stone
    dead: bool
    unable: bool  # to attack, for now
    pinned: bool  # it is unable, but can still struggle
    helpless: bool
    incapacitated: bool
    unconscious: bool
    reacts: bool
    enspelled: bool  # it is under a spell that needs concentration
    ends_on_attack: bool  # of its effects
    ends_on_attacked: bool
    in_danger: bool  # it may die if left alone
    poisoned: bool
    prone: bool  # and it can get up
    loses_attack: bool
    no_spells: bool
    sightless: bool
    unhealing: bool
    hurting: bool  # it takes damage each turn
    bleeding: bool  # and healing would stop that
    wakes: bool  # damage ends one of its effects
    fainting: bool  # it is unconscious, which ends one of its effects
    held: bool
    stuck: bool  # in what has an escape DC
    swallowed: bool
    gripping: bool  # it holds another
    has_status: bool
    bodily_effects: bool
    timed: bool  # its health has a timer that is about to run out
    winded: bool  # it wants a second wind
    # Whether these things, which come to everyone, can change it
    minds_turns: bool
    minds_acting: bool
    minds_rounds: bool
    minds_the_end: bool
    effects_mind_turns: bool
    each_turn: Landing
    struggles: Landing
    late_struggles: Landing  # as its turn ends


class WoundSigns(NamedTuple):
    """All that the kernel knows of a body but its peril. Most hits leave it as it is."""

    conditions: tuple[tuple[str, object, bool], ...]  # each one's name, figures, and whether it is passing
    flags: tuple[str, ...]  # the fields of Conditions that it makes true


class BodyWounds(Tabled):
    """Bodies with the same signs, of which `creature` is one. Its cells are by status, and give the conditions."""

    def __init__(
        self, tables: KernelTables, arms: Arms, creature: Creature, signs: WoundSigns, *, helpless: bool
    ) -> None:
        super().__init__(tables)
        self.arms, self.creature, self.signs, self.helpless = arms, creature, signs, helpless

    def work_out(self, key: int) -> int:
        tables, body, state = self.tables, self.creature, self.tables.records[key]
        if state.twin:
            return self.cell(state.twin)
        if body.health.dead:
            return tables.once(self, lambda: self._conditions(body, UNTOUCHED))
        unhurt = state.creature if body.status == UNTOUCHED else body.but(health=body.build.fresh)
        whole = with_status(unhurt, halves.joined(body.status, state.marks), tables.now).but(health=body.health)
        return self._conditions(whole, state.marks)

    def _conditions(self, whole: Creature, status: Status) -> Conditions:
        tables, profile, aim = self.tables, self.arms.profile(whole), _aim(whole)
        true = {*self.signs.flags, *_flags(whole, status, tables.now)}
        found = Conditions(tables, aim=aim, profile=profile, names=self._names, **dict.fromkeys(true, True))
        found.set(
            armour_class=profile.armour_class,
            gravity=sum([1 << GRAVE.index(name) for name in true.intersection(GRAVE)]),
            unusual=aim != AT_FOES or not true.isdisjoint(UNUSUAL),
            usual_swings=profile.swings,
            may_sneak=bool(profile.sneak_swings),
            touchy="wakes" in true or "strikes_back" in true or bool(profile.reprisals),
        )
        if "effects_mind_turns" in true or whole.inert:
            if due := tuple(recurring(whole.status)):
                found.each_turn = tables.once((due, profile), lambda: EachTurn(tables, profile.victim, whole, due))
            found.set(
                struggles=_struggles(whole, profile, late=False), late_struggles=_struggles(whole, profile, late=True)
            )
        return found

    @cached_property
    def _names(self) -> int:
        dropped = (each.name for each in self.creature.status.effects if each.name == self.creature.build.on_dropping)
        return self.tables.bits(name for name, _, _ in self.signs.conditions) | self.tables.bits(dropped)


def _struggles(whole: Creature, profile: Profile, *, late: bool) -> int:
    """As a turn ends, one save is for all that one ability has put on."""
    due = (each for each in whole.status.effects if each.saving and each.saving.late == late)
    saving = tuple({(each.cause, each.saving) if late and each.cause else each: each for each in due}.values())
    return profile.tables.once((saving, profile), lambda: Struggles(profile.tables, whole, saving)) if saving else 0


def _aim(whole: Creature) -> int:
    if whole.stance.strikes_back and whole.has("striking-back"):
        return AT_ATTACKER
    return AT_ANYONE if whole.stance.strikes_wildly else AT_ALLIES if whole.stance.turncoat else AT_FOES


def _flags(whole: Creature, status: Status, now: Moment) -> list[str]:
    """The fields of its conditions that are true."""
    if whole.inert:
        down = ["out", "fallen", "inert", "unable", "helpless", "incapacitated"]
        return [*down, "dead" if whole.health.dead else "has_status"]
    stance, true = whole.stance, [name for each in whole.status.effects for name in _flags_from(each)]
    flags: dict[str, object] = {
        "out": stance.out,
        "fallen": stance.out and (stance.helpless or not stance.turncoat),
        "unable": not stance.actions or stance.no_attacks,
        "pinned": stance.actions and stance.no_attacks and not stance.out,
        "helpless": stance.helpless,
        "incapacitated": stance.is_incapacitated,
        "unconscious": now.game.has_advantage and whole.has("unconscious"),
        "reacts": stance.actions and not stance.no_reactions,
        "in_danger": stance.in_danger,
        "no_spells": stance.no_spells,
        "sightless": is_sightless(whole),
        "unhealing": not (whole.inert or can_heal(whole)),
        "loses_attack": stance.loses_attack,
        "strikes_back": stance.strikes_back,
        "has_status": status != UNTOUCHED,
        "minds_the_end": whole.status != UNTOUCHED,
    }
    if effects := whole.status.effects:
        flags |= {
            "prone": not stance.rooted and any(each.effect.name == "prone" for each in effects),
            "fainting": is_slipping(whole),
            "held": any(each.holder for each in effects) and not is_let_go(whole),
            "stuck": is_stuck(whole),
            "swallowed": is_swallowed(whole),
            "gripping": is_gripping(whole),
            "rolls_whim": whimsical(whole) and end_on(whole, "turn", now, "").stance.actions,
        }
    return true + [name for name, holds in flags.items() if holds]


@lru_cache(maxsize=4096)
def _flags_from(running: Running) -> list[str]:
    """Those that one effect makes true, whatever else is on it."""
    endings, hurts = running.effect.ended_by, any(each.kind != "heal" for each in running.effect.each_turn)
    flags = {
        "enspelled": running.ties.linked,
        "ends_on_attack": "attack" in endings,
        "ends_on_attacked": "attacked" in endings,
        "poisoned": running.name == "poisoned",
        "hurting": hurts,
        "bleeding": hurts and "healing" in endings,
        "wakes": "damage" in endings,
        "effects_mind_turns": running.minds_turns or running.effect.rolls,
    }
    return [name for name, holds in flags.items() if holds]
