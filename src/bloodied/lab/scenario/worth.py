"""Rough guesses at what an attack or an ability will do, in points of damage. They only ever choose between them."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import reduce
from itertools import groupby
from typing import Any, TypeVar

from bloodied.combat.contract.attacks import blow_of
from bloodied.combat.contract.blows import Blow, Swing, swings
from bloodied.combat.contract.stirs import is_open_to, would_split
from bloodied.combat.creature.attacking import riders_of
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.kinds import kind_of, usual_points
from bloodied.combat.creature.kinds.kind import ROUNDS
from bloodied.combat.creature.outcomes import harms, immune_to
from bloodied.combat.creature.reaching import hit_points_now, meet, shrugs_off, throw_against
from bloodied.core.abilities import Ability, Outcome
from bloodied.core.chance import outcomes
from bloodied.core.dice import Dice
from bloodied.core.sheet import Attack, Sheet, modifier
from bloodied.lab.scenario.castings import is_resisted
from bloodied.lab.scenario.purposes import only_delays, suborns
from bloodied.lab.scenario.steps import Routine, armour_of, at_best, blows_of, chance_of, swings_of

T = TypeVar("T")
DELAY = 0.5  # of the worth of putting a foe out for that long, since it comes back unhurt


def _times(ability: Ability, now: Moment) -> float:
    """How often its outcomes come within a fight."""
    if not ability.course:
        return 1
    return 0 if ability.course.onset else 1 if ability.course.every > now.game.round or ability.course.then else 2


def _riders(swing: Swing, sheet: Sheet, now: Moment) -> Iterable[Ability]:
    return filter(None, (rider for _, rider in riders_of(sheet, swing.attack, now.game)))


def best_routine(
    sheet: Sheet, now: Moment, warded: Collection[Sheet] = (), kind: str = ""
) -> tuple[Routine | None, float]:
    """The printed full attack that does most to a foe like itself, so that every system gets the same one.

    One that can harm all of the `warded`, as a silver dagger may, and splits none, comes before any other.
    """

    def harms_all(key: Routine) -> bool:
        blows = [
            (Blow(Dice(), tags=each.tags), each.energy) for each in sheet.attacks if (each.kind, each.routine) == key
        ]
        splits = any(would_split(*blow, foe) for blow in blows for foe in warded)
        return not splits and all(any(now.game.share_taken(foe, *blow)[0] for blow in blows) for foe in warded)

    def worth(swing: Swing) -> float:
        attack = swing.attack
        points = attack.damage.average + sum(extra.damage.average for extra in attack.extras)
        if attack.kind == "melee":
            points += 1.75 * sheet.sneak
        for rider in _riders(swing, sheet, now):
            felt = sum(kind_of(each).worth(each, sheet, now) for each in rider.outcomes)
            points += felt * _times(rider, now) * (0.4 if rider.dc else 1)
        if swing.bonus is None:
            return points
        return points * chance_of((12 if attack.touch else 12 + sheet.level) - swing.bonus)

    routines = groupby(
        (each for each in sheet.attacks if kind in ("", each.kind)), lambda attack: (attack.kind, attack.routine)
    )
    worths = {key: sum(worth(swing) for attack in attacks for swing in swings(attack)) for key, attacks in routines}
    return max(worths.items(), key=lambda each: (harms_all(each[0]), each[1]), default=(None, 0.0))


def _through(blow: Blow, foe: Creature, now: Moment) -> float:
    hits = outcomes(lambda chance: now.system.damage(blow, foe.build, chance).amount)
    return min(usual_points(foe.sheet), sum(amount * chance for amount, chance in hits.items()))


def _flat(dice: Dice) -> Dice:
    return Dice((), round(dice.average))


def _share_of_failures(needed: int, margin: int) -> float:
    """Those that are by that margin or more; or for a negative one, by less."""
    wide = max(0, min(20, needed - abs(margin))) / max(1, min(20, needed - 1))
    return wide if margin > 0 else 1 - wide


def ability_worth(ability: Ability, user: Sheet, foe: Creature, now: Moment) -> float:
    """Against this one foe."""
    delivery, sheet = Delivery(ability), foe.sheet
    stopped = ability.caster_level and "magic" in sheet.immune and not is_open_to(sheet, ability)
    if stopped or shrugs_off(foe, Delivery(ability._replace(limit=0)), now):
        return 0
    ability = meet(foe, ability, min(hit_points_now(foe), ability.limit or 10**9))
    throw = throw_against(foe, Delivery(ability), now)
    saved = chance_of(throw.dc - throw.bonus) if throw else 0
    if (legends := sheet.legendary_resistance) and is_resisted(ability, sheet, now):
        saved = 1 - (1 - saved) ** (1 + legends) / (1 + legends)  # each takes another turn, and another failed save
    evades = ability.save == now.game.saves.dodge and (sheet.has("evasion") or sheet.has("improved evasion"))
    shares = {"negates": 1 - saved, "halves": 1 - saved / (1 if evades else 2), "no": 1, "only": saved}
    total = 0.0
    for outcome in ability.outcomes:
        if not harms(foe, outcome) or immune_to(foe, outcome, delivery, now):
            continue
        kind = kind_of(outcome)
        blow = kind.blow(sheet, outcome._replace(amount=Dice((), round(outcome.average))), delivery)
        worth = (
            _through(blow._replace(damage=_flat(blow.damage)), foe, now) if blow else kind.worth(outcome, sheet, now)
        )
        worth /= ROUNDS if outcome.until else 1
        if outcome.fails_by and throw:
            worth *= _share_of_failures(throw.dc - throw.bonus, outcome.fails_by)
        total += shares[outcome.save] * worth * ability.shots * (DELAY if only_delays(outcome, now) else 1)
    if rows := max((each.face for each in ability.outcomes), default=0):
        total /= rows
    if ability.cmb is not None:
        total *= outcomes(lambda dice: now.game.seizes(ability.name, ability.cmb or 0, foe.fighter, dice)).get(True, 0)
    if ability.disbelief:
        total /= 2
    if ability.caster_level and sheet.sr:
        total *= min(20, max(0, 21 - sheet.sr + ability.caster_level)) / 20
    if ability.attack_bonus is not None:
        total *= chance_of(foe.build.ac - ability.attack_bonus)
    elif ability.touch:
        aim = max(modifier(user.strength), modifier(user.dexterity))
        total *= chance_of(_touch_ac(sheet) - user.bab - aim)
    turned = any(suborns(each, now) for each in ability.outcomes)  # so that it then fights as well as being out
    return min(usual_points(sheet), total * _times(ability, now)) * (1 + turned)


def _touch_ac(sheet: Sheet) -> int:
    return sheet.ac - sheet.armor - sheet.natural_armor - sheet.shield if sheet.touch_ac is None else sheet.touch_ac


def _attack_worth(me: Creature, routine: Routine | None, foe: Creature, scales: "Scales") -> float:
    """Of a full attack, with all that both stances do to it."""
    total, mine, theirs, now = 0.0, me.stance, foe.stance, scales.now
    hits: dict[Attack, float] = {}
    for each in swings_of(me, routine):
        swing = now.system.readied(each, me.fighter)
        if each.attack not in hits:
            riders = sum(scales.ability(rider, me, foe) for rider in _riders(each, me.sheet, now))
            hits[each.attack] = scales.hit(swing, me, foe) + riders
        edge = mine.attack + mine.melee_attack * (swing.attack.kind == "melee")
        needed = None if swing.bonus is None else now.game.armor_class(foe.fighter, swing.attack) - swing.bonus - edge
        lands = 1 if needed is None else chance_of(needed)
        if mine.sways or theirs.sways:
            lands = 1 - blows_of(each, me.fighter, foe.fighter, now).get(None, 0)
        total += hits[each.attack] * each.arrows * lands
    return total * (1 - max(mine.own_miss, theirs.miss) / 100) / (1 + theirs.images / 3)


def _blow_worth(blow: Blow, sneak: int, foe: Creature, now: Moment) -> float:
    """Where an average blow is stopped, the best one may still do a little."""
    extras = tuple(extra._replace(damage=_flat(extra.damage)) for extra in blow.extras)
    usual = _through(blow._replace(damage=_flat(blow.damage).plus(round(1.75 * sneak)), extras=extras), foe, now)
    return usual or _through(blow._replace(damage=Dice((), blow.damage.maximum + 6 * sneak)), foe, now) / 6


class Scales:
    """Remembers worths, since a study brings the same creatures together again and again.

    Creatures are known by their identity, so whoever asks must keep them.
    """

    def __init__(self, now: Moment) -> None:
        self.now = now
        self._known: dict[Hashable, Any] = {}

    def once(self, key: Hashable, weigh: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = weigh()
        known: T = self._known[key]
        return known

    def attack(self, me: Creature, routine: Routine | None, foe: Creature) -> float:
        return self.once((id(me), routine, id(foe)), lambda: _attack_worth(me, routine, foe, self))

    def hit(self, swing: Swing, me: Creature, foe: Creature) -> float:
        """What gets through, without its riders."""
        blow = blow_of(swing, me.fighter, foe.fighter, critical=False)
        sneak = me.sheet.sneak * (swing.attack.kind == "melee")
        key = blow, sneak, id(foe.sheet), self.once((armour_of, id(foe)), lambda: armour_of(foe))
        return self.once(key, lambda: _blow_worth(blow._replace(sneak=0, typed=True), sneak, foe, self.now))

    def ability(self, ability: Ability, user: Creature, foe: Creature) -> float:
        return self.once((ability, id(user.sheet), id(foe)), lambda: ability_worth(ability, user.sheet, foe, self.now))

    def met(self, ability: Ability, foe: Creature) -> tuple[Outcome, ...]:
        """Those of its outcomes that are for such a creature."""
        return self.once((meet, ability, id(foe)), lambda: meet(foe, ability, None).outcomes)

    def given(self, buff: Ability, ally: Creature) -> Creature:
        """As that buff leaves it."""

        def make() -> Creature:
            return reduce(lambda each, deed: deed(each, self.now), at_best(buff, ally, self.now), ally)

        return self.once((buff, id(ally)), make)
