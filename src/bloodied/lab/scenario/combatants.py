"""A scenario's creatures under one system: as they stand, what they fight with, and what is left out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bloodied.combat.actions.turning import TURNING
from bloodied.combat.contract.blows import swings
from bloodied.combat.contract.revision import for_another_system
from bloodied.combat.contract.transfer import carry, rebuild
from bloodied.combat.creature.abilities import arrive, damage_spells, usable
from bloodied.combat.creature.attacking import riders_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.fitting import enter
from bloodied.combat.creature.gaining import splits_of
from bloodied.combat.creature.kinds import SUMMONED
from bloodied.combat.effects.catalogue import Catalogue
from bloodied.combat.morale import can_break
from bloodied.core.abilities import Ability
from bloodied.core.chance import NO_DICE
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet, Side
from bloodied.formats.abilities import coverage
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.abilities.folds.lighting import as_lit, has_lighting, minds_light
from bloodied.formats.abilities.gaps import GUESSED, TOO_SMALL
from bloodied.formats.followers import as_summoned_by, with_companion
from bloodied.lab.scenario.day import MAX_SIDE, Member, Scenario, Wounds
from bloodied.lab.scenario.purposes import only_disables, summons
from bloodied.lab.scenario.steps import MAX_SWINGS, Routine, ways
from bloodied.lab.scenario.summoned import Comer, answer_to, is_minor
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.scenario.unplayed import RUNNING_SPELLS, is_tied, passed_over, untied
from bloodied.lab.scenario.worth import Scales, best_routine
from bloodied.systems import Rules

OVERSTAYS = "the end of its summoning"
UNARMED = "it has no attack"
NEVER_FINISHES = "the fate of its helpless victims, as it deals no damage"
MAX_ABILITIES = 47  # the kernel has room for these and one more
LeftOut = dict[str, list[str]]  # by creature


class Combatant(NamedTuple):
    name: str
    creature: Creature  # as the day finds it
    fresh: Creature  # unhurt, and with nothing on it. Creatures with equal sheets have the same one
    routine: Routine | None  # its full attack
    might: float  # about what that does
    abilities: tuple[Ability, ...]  # those that it can choose
    left_out: tuple[str, ...]
    decisive: tuple[str, ...]
    missile: Routine | None  # its best at range
    scales: Scales
    calls: "tuple[tuple[Ability, Combatant], ...]"  # its ways to summon, and who comes
    follows: bool = False  # its death is not the party's
    is_piece: bool = False  # of one that splits

    @property
    def kind(self) -> int:
        """The same for all who share its sheet."""
        return id(self.fresh)

    @property
    def in_front(self) -> bool:
        return self.melee and self.fresh.sheet.class_group != "arcane"

    @property
    def melee(self) -> bool:
        return self.routine is not None and self.routine[0] == "melee"

    @property
    def can_power_attack(self) -> bool:
        sheet = self.fresh.sheet
        return self.melee and sheet.has("power attack") and not sheet.has("already power-attack")


class Cast(NamedTuple):
    party: tuple[Combatant, ...]
    foes: tuple[tuple[Combatant, ...], ...]  # for each fight

    @property
    def everyone(self) -> list[Combatant]:
        return [each for side in (self.party, *self.foes) for each in side]

    def not_modelled(self) -> LeftOut:
        return self._by_name("left_out")

    def decisive(self) -> LeftOut:
        """What is left out that may decide a fight."""
        return self._by_name("decisive")

    def _by_name(self, field: str) -> LeftOut:
        found: dict[str, dict[str, None]] = {}
        for each in self.everyone:
            found.setdefault(each.fresh.name, {}).update(dict.fromkeys(getattr(each, field)))
        return {name: list(phrases) for name, phrases in found.items() if phrases}


class Roster:
    """Makes the casts of any number of scenarios, working each sheet out once."""

    def __init__(self, rules: Rules, effects: Catalogue) -> None:
        self.rules, self.effects = rules, effects
        self.now = Moment(rules.system, NO_DICE, fighting=True, own_effects={**rules.effects, **effects})
        self.scales = Scales(self.now)
        self._known: dict[tuple[Sheet, Side, Routine | None], Combatant] = {}

    def cast(self, scenario: Scenario) -> Cast:
        duels, tactics = [scenario.is_duel(each) for each in scenario.fights], scenario.tactics
        if tactics.light != Tactics.light and not has_lighting(self.rules.game):
            raise Refused(f"The lab doesn't play the light in the game {self.rules.game.name}.")
        met = [
            each.foes if duel else _with_animals(each.foes) for each, duel in zip(scenario.fights, duels, strict=True)
        ]
        everyone = [foe for each in met for foe in each]
        party = self._side(scenario.party, "party", everyone, tactics, duel=all(duels))
        foes = (
            self._side(each, "foes", scenario.party, tactics, duel=duel) for each, duel in zip(met, duels, strict=True)
        )
        sides = [[*map(_if_unbeatable, side)] for side in foes]
        judged = self._judged(party, [each for side in sides for each in side])
        return Cast(_with_followers(judged), tuple(self._judged(side, party) for side in sides))

    def _judged(self, side: Sequence[Combatant], foes: Sequence[Combatant]) -> tuple[Combatant, ...]:
        """With what no rule runs, which may matter against some foes and not others."""
        sheets = {each.kind: each.fresh.sheet for each in foes}

        def judged(me: Combatant) -> Combatant:
            sheet, others = me.fresh.sheet, list(sheets.values())
            alone = len(side) == 1 and not me.calls
            gaps, decisive = self.scales.once(
                (Cast, me.kind, alone, *sheets),
                lambda: (coverage.explained(sheet, others, alone=alone), coverage.decisive(sheet, others, alone=alone)),
            )
            left_out = tuple(dict.fromkeys((*me.decisive, *gaps, *me.left_out)))
            return me._replace(left_out=left_out, decisive=(*me.decisive, *decisive))

        return tuple(map(judged, side))

    def _side(
        self, members: Sequence[Member], side: Side, others: Sequence[Member], tactics: Tactics, *, duel: bool
    ) -> tuple[Combatant, ...]:
        warded = {each.sheet for each in others if each.sheet.only_harmed_by or splits_of(each.sheet)}
        members = [member._replace(sheet=_unnumbered(member.sheet, members)) for member in members]
        foes = frozenset(each.sheet for each in others)
        allies, wavers = frozenset(each.sheet for each in members), tactics.checks_scores(duel=duel)
        members = [each._replace(sheet=self._as_lit(each.sheet, tactics.light, allies, foes)) for each in members]
        members = [each._replace(sheet=self._as_fought(each.sheet, foes)) for each in members]
        members = [each if wavers else each._replace(sheet=_steadfast(each.sheet)) for each in members]
        return tuple(self._enlist(*each, side, warded) for each in zip(members, _names(members), strict=True))

    def _as_lit(self, sheet: Sheet, light: str, allies: frozenset[Sheet], foes: frozenset[Sheet]) -> Sheet:
        if not minds_light(sheet):
            return sheet
        key = as_lit, sheet, light, allies, foes
        return self.scales.once(key, lambda: as_lit(sheet, light, self.rules.game, allies, foes))

    def _as_fought(self, sheet: Sheet, foes: frozenset[Sheet]) -> Sheet:
        return self.scales.once((as_fought, sheet, foes), lambda: as_fought(sheet, foes))

    def _enlist(self, member: Member, name: str, side: Side, warded: set[Sheet]) -> Combatant:
        sheet, wounds = member
        if wounds and wounds.rules.name != self.rules.name:
            sheet = for_another_system(sheet, wounds.rules.system, self.rules.system)
        key = sheet, side, best_routine(sheet, self.now, warded)[0] if warded else None
        if not (known := self._known.get(key)):
            known = self._known[key] = self._combatant(replace(sheet, side=side), warded)
        if not wounds:
            return known._replace(name=name)
        status = untied(wounds.status)
        staying = status.but(effects=tuple(each for each in status.effects if each.name != SUMMONED.name))
        creature = self._wounded(known.fresh.sheet, member.sheet, wounds._replace(status=staying))
        left_out = (*known.left_out, *[RUNNING_SPELLS] * is_tied(wounds.status), *[OVERSTAYS] * (staying != status))
        return known._replace(name=name, creature=creature, left_out=left_out)

    def _wounded(self, sheet: Sheet, was: Sheet, wounds: Wounds) -> Creature:
        old, new = enter(wounds.rules.system, was, 1, wounds.status), enter(self.rules.system, sheet, 1, wounds.status)
        transfer = rebuild if wounds.rules.name == self.rules.name else carry
        return new.but(health=transfer(old.build, old.health._replace(**wounds.health), new.build))

    def _combatant(self, sheet: Sheet, warded: set[Sheet]) -> Combatant:
        fresh, abilities = enter(self.rules.system, sheet, 1), usable(sheet, self.rules.game)
        abilities += self._turning(sheet)
        calls = () if sheet.follower else filter(summons, abilities[:MAX_ABILITIES])
        answers = {each: answer_to(each, sheet, self.rules.game) for each in calls}
        called = {each: self._called(sheet, each, answer.sheet) for each, answer in answers.items() if answer}
        routine, might = best_routine(sheet, self.now, warded)
        arrivals = ways(arrive, fresh, self.now)
        unplayed = [
            *_past_limits(sheet, routine, abilities),
            *([] if routine or abilities or _is_inoffensive(sheet) else [UNARMED]),
        ]
        unplayed += [NEVER_FINISHES] * _only_holds(sheet, self.now)
        unplayed += [f"{each.name}, on the party's side" for each in splits_of(sheet) if sheet.side == "party"]
        unplayed += ["the morale of its pieces"] * bool(splits_of(sheet) and can_break(sheet))
        passed = dict(passed_over(sheet, abilities, self.now))
        unplayed += filter(passed.get, passed)
        for ability, answer in answers.items():
            phrase, decides = _doubt_of(ability, sheet, answer, called.get(ability))
            unplayed += [phrase] * decides
            passed |= {phrase: decides} if phrase else {}
        return Combatant(
            sheet.name,
            max(arrivals, key=lambda each: arrivals[each]),
            fresh,
            routine,
            might,
            abilities[:MAX_ABILITIES],
            (*unplayed, *passed, *self._details(fresh)),
            tuple(unplayed),
            routine if routine and routine[0] == "ranged" else best_routine(sheet, self.now, warded, "ranged")[0],
            self.scales,
            tuple(called.items()),
        )

    def _turning(self, sheet: Sheet) -> tuple[Ability, ...]:
        times = self.rules.game.turnings_a_day(sheet)
        can_turn = self.rules.game.is_turner(sheet) and (times is None or times > 0)
        return (TURNING.ability._replace(uses=times or 0),) if can_turn else ()

    def _called(self, summoner: Sheet, ability: Ability, sheet: Sheet) -> Combatant:
        member = Member(replace(_steadfast(as_summoned_by(summoner, sheet, ability.name)), follower=True))
        return self._enlist(member, sheet.name, summoner.side, set())._replace(follows=True)

    def _details(self, fresh: Creature) -> Iterator[str]:
        sheet, fights_on = fresh.sheet, fresh.build.fights_on_by
        yield from (name for name in ("ferocity", "diehard") if sheet.has(name) and not fights_on)
        if sheet.regeneration:
            yield "getting up after the fight"
        if self.rules.system.ticks_a_round:
            yield "turns by a rising count, which are played as rounds"


def _doubt_of(ability: Ability, summoner: Sheet, answer: Comer | None, who: Combatant | None) -> tuple[str, bool]:
    """What the report says of a summoning, if anything, and whether that may decide a fight."""
    minor = bool(answer and is_minor(ability, summoner, answer.sheet))
    if not (answer and who) or (answer.made_up and not minor):
        return f"{ability.name}, as no {ability.outcomes[0].to} is in the bestiary or the library", True
    if who.name != summoner.name and (who.decisive or coverage.decisive(who.fresh.sheet)):
        phrase = f"{ability.name}, as part of what a {who.name.lower()} does is left out"
        return f"{phrase} ({TOO_SMALL})" if minor else phrase, not minor
    return f"{ability.name} ({GUESSED} {answer.guess})" * bool(answer.guess), False


def _with_animals(foes: Sequence[Member]) -> Sequence[Member]:
    """With their companions and mounts, unless the fight has animals already, which may be those."""
    if 2 * len(foes) > MAX_SIDE or any(each.sheet.type == "animal" for each in foes):
        return foes
    found = [(each, with_companion(each.sheet)) for each in foes]
    animals = (Member(animal) for _, sheets in found for animal in sheets[1:])
    return [*(each._replace(sheet=sheets[0]) for each, sheets in found), *animals]


def _with_followers(party: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
    """A monster among characters is one, even if its sheet doesn't say so."""
    leaders = [each for each in party if not each.fresh.sheet.follower] or list(party)
    names = {each.name for each in [each for each in leaders if each.fresh.sheet.role == "character"] or leaders}
    return tuple(each if each.name in names else each._replace(follows=True) for each in party)


def _is_inoffensive(sheet: Sheet) -> bool:
    """A published creature of the lowest ratings may really have no attack, as a toad has none."""
    return bool(sheet.source) and sheet.cr in ("1/8", "1/6") and not (sheet.attacks or sheet.unread)


def _only_holds(sheet: Sheet, now: Moment) -> bool:
    """All that it does wears off, so it could never win here. At a table it eats those whom it has paralysed."""
    if not sheet.attacks or any(each.damage.maximum or each.extras for each in sheet.attacks):
        return False
    riders = (rider for each in sheet.attacks for _, rider in riders_of(sheet, each, now.game) if rider)
    known = [*riders, *sheet.abilities, *damage_spells(sheet, now.game)]
    return bool(known) and all(only_disables(each, now) and all(one.lasts for one in each.outcomes) for each in known)


def _steadfast(sheet: Sheet) -> Sheet:
    return sheet if sheet.morale is None else replace(sheet, morale=None)


def _if_unbeatable(foe: Combatant) -> Combatant:
    if not foe.fresh.build.needs_searing:
        return foe
    means = " or ".join(foe.fresh.sheet.regeneration_stopped_by) or "what stops its regeneration"
    phrase = f"that only {means} can beat it, which the party doesn't go looking for"
    return foe._replace(left_out=(phrase, *foe.left_out), decisive=(phrase, *foe.decisive))


def cast_of(scenario: Scenario, rules: Rules) -> Cast:
    return Roster(rules, scenario.effects).cast(scenario)


def _unnumbered(sheet: Sheet, side: Sequence[Member]) -> Sheet:
    """A campaign's Orc 1 and Orc 2 are one kind of creature, and share their tables."""
    stem = re.sub(r" [0-9]+$", "", sheet.name)
    if stem == sheet.name or sheet.role != "monster":
        return sheet
    return replace(sheet, name=stem) if sum(each.sheet.name.startswith(f"{stem} ") for each in side) > 1 else sheet


def _names(members: Sequence[Member]) -> Iterator[str]:
    copies, seen = Counter(member.sheet.name for member in members), Counter[str]()
    for name in (member.sheet.name for member in members):
        seen[name] += 1
        yield f"{name} {seen[name]}" if copies[name] > 1 else name


def _past_limits(sheet: Sheet, routine: Routine | None, abilities: Sequence[Ability]) -> Iterator[str]:
    yield from (each.name for each in abilities[MAX_ABILITIES:])
    yield from [each.name for each in sheet.abilities if each.trigger == "rend"][1:]
    if sum(len(swings(each)) for each in sheet.attacks if (each.kind, each.routine) == routine) > MAX_SWINGS:
        yield f"attacks past the {MAX_SWINGS}th"
