"""What a kind of creature fights with: the swings of each stance, their riders, and its powers."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct

from bloodied.combat.contract.blows import Hit, Swing
from bloodied.combat.creature.abilities import in_hands_of, with_points
from bloodied.combat.creature.attacking import (
    as_it_comes,
    drunk,
    needs_damage,
    rider_named,
    riders_of,
    with_a_grab,
    withering,
)
from bloodied.combat.creature.costs import charge_of, slot_name
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.grips import MANOEUVRES
from bloodied.combat.creature.kinds import effect_of, kind_of
from bloodied.combat.creature.reprisals import answering, brought_by, reprisals_of
from bloodied.combat.creature.saves import save_bonus
from bloodied.combat.effects.stance import FULL
from bloodied.core.abilities import Ability
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack
from bloodied.lab.scenario import castings, purposes, steps
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.deeds import Deed, Gains, Healed
from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items
from bloodied.lab.simulator.codes import FORTITUDE_BIAS, TURNS
from bloodied.lab.simulator.tables import halves, prices
from bloodied.lab.simulator.tables.events import BODY_FIRST, BOTH, CURABLE, ByPoints, Helps, Key, Rule
from bloodied.lab.simulator.tables.guards import ByDamage, ByStroke
from bloodied.lab.simulator.tables.landings import Victim, shared_outcome, shared_rolls
from bloodied.lab.simulator.tables.moves import Aimed, Overpowering, Power, Rider
from bloodied.lab.simulator.tables.profiles import LaterArrow, PowerAttack, Profile, Stroke
from bloodied.lab.simulator.tables.purses import SPARE, purses_of


def _clamped(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


class Missiles(Struct, frozen=True):
    """Asks a profile for its swings at range."""

    arms: "Arms"
    single: bool

    def against(self, profile: Profile) -> Rule:
        return lambda chance: self.arms.missiles(profile, single=self.single)


class Strikes(Struct, frozen=True):
    """And for those that an ability makes."""

    arms: "Arms"
    ability: Ability

    def against(self, profile: Profile) -> Rule:
        swings = list(castings.strikes_of(profile.creature, self.ability, self.arms.me.routine))
        return lambda chance: self.arms.strokes(profile, swings, None)


class Arms:
    def __init__(self, victim: Victim, me: Combatant, power_attack: bool) -> None:
        self.victim, self.tables, self.me, self.sheet = victim, victim.tables, me, me.fresh.sheet
        self.power_attack, self.purses = power_attack, purses_of(me)
        named: tuple[Attack | Ability, ...] = (*me.fresh.build.attacks, *self.sheet.abilities, *me.abilities)
        self.causes = list(dict.fromkeys([*(each.name for each in named), "poison"]))  # what it can kill with
        self._profiles: dict[Hashable, Profile] = {}
        self._riders: dict[Attack, int] = {}
        self._powers: dict[Ability, Power] = {}
        struck = [in_hands_of(self.sheet, each, self.tables.now.game) for each in reprisals_of(self.sheet)]
        self._reprisals = self.tables.items(each for one in struck for each in self._reprisal(one)) if struck else 0

    def profile(self, creature: Creature) -> Profile:
        key = steps.fighter_of(creature)
        if key not in self._profiles:
            self._profiles[key] = self._arm(Profile(self.tables, self.victim, creature))
        return self._profiles[key]

    def _arm(self, profile: Profile) -> Profile:
        creature, stance, choice = profile.creature, profile.creature.stance, None
        fights = stance.actions and (stance.turncoat or not stance.out)
        swings = steps.swings_of(creature, self.me.routine) if fights else []
        if self.power_attack:
            key = self, profile.offence, len(swings)
            choice = self.tables.once(key, lambda: PowerAttack(profile, self.me.routine))
        profile.swings = self.strokes(profile, swings, choice)
        if swings and stance.actions == FULL:
            coup = swings[0]._replace(coup=True, rapid=False, arrows=1)
            profile.coup = self.tables.once((self, profile.offence, coup), lambda: self._stroke(profile, coup, None))
        if swings and steps.gains_by_flanking(self.sheet, self.tables.now.game):
            profile.sneak_swings = self.strokes(profile, [each._replace(flanks=True) for each in swings], choice)
        # As at the table, the higher printed modifier wins a tie.
        initiative = _clamped(creature.build.initiative(creature.health), 1000)
        profile.initiative = 256 * initiative + _clamped(self.sheet.initiative, 127)
        keeps = self.tables.now.game.sway(profile.fighter, "dex_check").keeps
        profile.second_die = codes.HIGHER if keeps > 0 else codes.LOWER if keeps else 0
        profile.set(reprisals=self._reprisals)
        profile.morale_bonus = creature.stance.morale
        profile.fortitude = _clamped(save_bonus(creature, self.tables.now.game.saves.body), FORTITUDE_BIAS - 1)
        return profile

    def missiles(self, profile: Profile, *, single: bool) -> Items[Stroke]:
        """Few profiles ever need these, so they are made only when the kernel asks."""
        return self.strokes(profile, steps.swings_of(profile.creature, self.me.missile, single=single), None)

    def strokes(self, profile: Profile, swings: Sequence[Swing], choice: PowerAttack | None) -> Items[Stroke]:
        """Stances that attack alike share one list, which keeps their foes' cells few."""
        strokes = (self._stroke(profile, each, choice) for each in swings)
        return self.tables.once((self, Items, profile.offence, *swings), lambda: self.tables.items(strokes))

    def _stroke(self, profile: Profile, swing: Swing, choice: PowerAttack | None) -> Stroke:
        if swing.attack not in self._riders:
            tags = self.tables.now.system.readied(swing, profile.fighter).attack.tags
            self._riders[swing.attack] = self.tables.items(self._each_rider(swing.attack, tags))
        stroke = Stroke(self.tables, profile, swing, choice)
        stroke.set(cause=self.causes.index(swing.attack.name), riders=self._riders[swing.attack])
        stroke.has_more = swing.arrows > 1 or len(stroke.riders) > 0
        if swing.arrows > 1:
            stroke.set(later_arrows=swing.arrows - 1, later_arrow=Key(self.tables, LaterArrow(stroke)))
        if self.sheet.sneak and self.tables.now.game.has_advantage and not swing.concealed:
            stroke.plainer = self._stroke(profile, swing._replace(concealed=True), choice)
        return stroke

    def _each_rider(self, attack: Attack, tags: frozenset[str]) -> Iterator[Rider]:
        """In the order in which the table takes them."""
        for name, rider in riders_of(self.sheet, attack, self.tables.now.game):
            if name in MANOEUVRES:
                sort, move = codes.GRABS if name == "grab" else codes.TRIPS, self.tables.key(Overpowering(name))
                yield Rider(
                    self.tables, sort=sort, cause=self.causes.index(attack.name), moves=self.tables.items([move] * 4)
                )
                for each in with_a_grab(self.sheet, attack) if name == "grab" else ():
                    yield self._rider(
                        codes.WITH_GRAB if each.trigger == "grab" else codes.SWALLOWS, each, [each] * 4, tags
                    )
            elif rider and withering(rider, Hit(1)) != rider:
                yield self._withering(rider, tags)
            elif rider and rider.gains and not rider.outcomes:
                gains, needs = self.tables.event(Gains(rider), **BOTH), needs_damage(attack, self.tables.now.game)
                moves = self.tables.items([gains, gains, *[0 if needs else gains] * 2])
                yield Rider(self.tables, sort=codes.SPURS, moves=moves)
            elif rider:
                variants = [
                    as_it_comes(
                        rider, stopped=stopped and needs_damage(attack, self.tables.now.game), critical=critical
                    )
                    for stopped in (False, True)
                    for critical in (False, True)
                ]
                poisons = rider.course and rider.course.condition == "poisoned"
                yield self._rider(codes.POISONS_WOUND if poisons else codes.RIDES, rider, variants, tags)
        rend = next((each for each in self.sheet.abilities if each.trigger == "rend"), None)
        if rend and rend.attack in ("", attack.name):
            yield self._rider(codes.RENDS, rend, [rend] * 4, tags)
            yield from self._following(rend, tags)

    def _following(self, leader: Ability, tags: frozenset[str]) -> Iterator[Rider]:
        for each in brought_by(leader, self.sheet, self.tables.now.game):
            yield self._rider(codes.FOLLOWS, each, [each] * 4, tags)

    def _rider(self, sort: int, rider: Ability, variants: Sequence[Ability | None], tags: frozenset[str]) -> Rider:
        def move(ability: Ability, critical: bool) -> int:
            delivery = Delivery(ability, tags=tags | {"critical"} if critical and ability != rider else tags)
            return self.tables.once(delivery, lambda: Key(self.tables, Aimed(None, delivery)))

        moves = self.tables.items(move(each, n % 2 == 1) if each else 0 for n, each in enumerate(variants))
        cause, hits = self.causes.index(rider.name), max(1, rider.hits)
        first = not self.sheet.has("fast swallow") if sort == codes.SWALLOWS else rider.once_a_turn
        limit = self._limit(rider)
        return Rider(self.tables, sort=sort, cause=cause, limit=limit, first_grab=first, hits=hits, moves=moves)

    def _reprisal(self, ability: Ability) -> Iterator[Rider]:
        def move(attack: Attack) -> int:
            delivery = Delivery(answering(attack, ability))
            return self.tables.once(delivery, lambda: Key(self.tables, Aimed(None, delivery)))

        found = self._rider(codes.RIDES, ability, [ability], frozenset())
        found.by_damage = ByStroke(self.tables, ability, move)
        yield found
        yield from self._following(ability, frozenset())

    def _withering(self, rider: Ability, tags: frozenset[str]) -> Rider:
        def move(points: int) -> int:
            return Key(self.tables, Aimed(None, Delivery(withering(rider, Hit(points)), tags=tags)))

        def drink(points: int) -> int:
            taken = sum(drunk(rider, each) for each in withering(rider, Hit(points)).outcomes)
            return self.tables.event(Healed(taken), **BODY_FIRST) if taken > 0 else self.tables.common.nothing

        found = self._rider(codes.WITHERS, rider, [rider] * 4, tags)
        found.by_damage = ByDamage(self.tables, move)
        if "feeds" in rider.kinds and not rider.dc:
            found.drinks = ByDamage(self.tables, drink)
        return found

    def _limit(self, ability: Ability) -> int:
        return self.tables.within([f"{ability.limit} hp or fewer"] if ability.limit else [])

    def purse(self, name: str) -> int:
        """Those of one name share their uses. One that isn't on its sheet has the spare purse, with no limit."""
        names = [each.name for each in self.purses]
        return names.index(name if name in names else SPARE)

    def power(self, ability: Ability) -> Power:
        if ability not in self._powers:
            power = self._powers[ability] = Power(self.tables, ability)
            power.slot, power.limit, power.limited = (
                self.purse(ability.name),
                self._limit(ability),
                bool(ability.uses or ability.slot),
            )
            power.purse = self.purse(slot_name(ability.slot)) if ability.slot else power.slot
            power.charge = self.purse(charge_of(ability))
            power.set(spell=ability.is_spell, close=purposes.is_close(ability), consumable=ability.is_consumable)
            power.spoken, power.aimed = ability.is_cast, castings.is_aimed(ability)
            power.targets = max(1, min(TURNS, ability.targets))
            power.care = purposes.is_care(self.me.abilities[power.slot] if ability.uses else ability)
            if (shared := shared_outcome(ability)) >= 0:
                power.rolls = shared_rolls(self.tables, ability.outcomes[shared])[1]
            if ability.recharge != Dice():
                power.recharge = self.tables.cell(outcomes(lambda dice: max(1, dice.total(ability.recharge, ""))))
            if self.tables.now.game.has_advantage:
                self._elaborate(power, ability)
            (self._make_hostile if ability.on == "foes" else self._make_helpful)(power, ability)
        return self._powers[ability]

    def _elaborate(self, power: Power, ability: Ability) -> None:
        power.set(**prices.fields_of(ability, self.sheet, self.tables))
        if ability.strikes:
            power.strikes = Key(self.tables, Strikes(self, ability))
        if castings.AGAIN in ability.kinds:
            known = (each for each in self.me.abilities if each.name == ability.name)
            power.repeats = self.power(next(castings.castings(next(known), self.sheet)))

    def _make_hostile(self, power: Power, ability: Ability) -> None:
        power.hostile, power.cause = True, self.causes.index(ability.name)
        if any(each.of_user for each in ability.outcomes):
            power.by_points = self.tables.key(ByPoints(cache(partial(self._move_with, ability))))
        if each_takes := ability.hit_dice_each:
            power.catches = self.tables.cell(outcomes(lambda dice: 1 + dice.total(ability.hit_dice, "") // each_takes))
        if ability.attack_bonus is not None and ability.shots > 1:
            power.attack_rolls = ability.shots
        power.links = any(kind_of(each).links for each in ability.outcomes)
        brought = filter(None, (rider_named(self.sheet, name, self.tables.now.game) for name in ability.riders))
        power.brings = self.tables.items(self._rider(codes.RIDES, each, [each], frozenset()) for each in brought)
        power.once = castings.is_for_once(ability, self.tables.now)
        power.disables = ability.trigger == "action" and purposes.only_disables(ability, self.tables.now)

    def _move_with(self, ability: Ability, points: int) -> Key:
        return Key(self.tables, Aimed(self.me.fresh, Delivery(with_points(ability, points))))

    def _make_helpful(self, power: Power, ability: Ability) -> None:
        @cache
        def at_best(ally: Creature) -> list[Deed]:
            return steps.at_best(ability, ally, self.tables.now)

        power.healing, power.buff, power.on_self = (
            purposes.heals(ability),
            purposes.is_buff(ability),
            ability.on == "self",
        )
        effects = (effect_of(each, self.tables.now) for each in ability.outcomes)
        ended = (self.tables.now.catalogue.get(each.to) for each in ability.outcomes if each.kind == "end")
        power.inward = any(halves.is_inward(each) for each in (*effects, *ended) if each)
        power.restores = any(each.kind == "restore" for each in ability.outcomes)
        power.cures_of = sum({CURABLE.get(each.to, 0) for each in ability.outcomes if each.kind == "end"})
        sort = "healing" if power.healing else "buff" if power.buff else "remedy"
        power.helps_now, power.helps_later = (self.tables.key(Helps(at_best, sort, now)) for now in (True, False))
