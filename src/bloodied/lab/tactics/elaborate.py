"""Plans for a game whose turns have more to them than one action: slots, bonus actions, and legendary ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bloodied.combat.creature.attacking import rider_named
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.kinds import effect_of, usual_points
from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.lab.scenario import castings, purposes
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.purposes import FOLLOWS, STAYS
from bloodied.lab.scenario.steps import chance_of
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics import poise
from bloodied.lab.tactics.plans import plan_of
from bloodied.lab.tactics.repertoire import buffs_of, points_of
from bloodied.lab.tactics.rows import DROPPING, PERCENT, Do, Plan, Tactic, When, when_used
from bloodied.lab.tactics.sizing import ROUNDS_LEFT, Opening, Sizing, tenths, threat

PRICE_OF_A_LEVEL = 0.08  # of a slot, as a share of what the spell does
WORTH_A_SLOT = 1.2  # times what it could do with none
GREAT_HEALING = 0.35  # of an ally's points. Less is worth an action only for the fallen
ROWS_A_LEVEL = 3
CROWD = 3


def whole_plan(
    me: Combatant, allies: Sequence[Combatant], foes: Sequence[Combatant], tactics: Tactics, opening: Opening
) -> Plan:
    now, sheet = me.scales.now, me.fresh.sheet
    if not now.game.has_advantage:
        return plan_of(me, allies, foes, tactics, opening)
    hoarded = sheet.side == "party" and not tactics.consumables
    known = (each for each in me.abilities if not castings.is_unplayed(each, now))
    ways = [way for each in known if not (hoarded and each.is_consumable) for way in castings.castings(each, sheet)]
    hostile = [each for each in ways if each.on == "foes" and (each.trigger == "action" or _is_free(each))]
    hostile = [each for each in hostile if tactics.spells or each.strikes or each.trigger == "aura"]
    # The usual plan is for what takes an action. Of a spell against foes it needs only one casting.
    plain = {
        each.name: each
        for each in reversed(hostile)
        if not (each.cost or each.legendary or each.strikes or _is_free(each))
    }
    others = (each for each in ways if each.on != "foes" or not (each.trigger == "action" or _is_free(each)))
    usual = (each for each in others if not (each.legendary or each.strikes or each.cost == "reaction"))
    plan = plan_of(me._replace(abilities=(*plain.values(), *usual)), allies, foes, tactics, opening)
    sizing = Sizing(me, allies, foes)
    plan = _Planner(sizing, tactics, plan, ways, hostile).plan()
    if opening.duel or plan.missile_worth or not _may_have_no_target(sizing):
        return plan
    return plan._replace(idle=(*plan.idle, *(Tactic(Do.HELP, (each,)) for each in poise.dodging(sizing))))


def _may_have_no_target(sizing: Sizing) -> bool:
    me = sizing.me
    return any(not threat(me, foe) or (poise.can_soar(foe) and not me.fresh.sheet.flies) for foe, _ in sizing.targets)


def _is_halo(ability: Ability) -> bool:
    """As a stench is, it is met by each foe as that foe's turn starts."""
    return ability.trigger == "aura" and any(each.until == "its next turn" for each in ability.outcomes)


def _is_free(ability: Ability) -> bool:
    """It takes no action, and is worth using again. A presence that all meet at once, and once a day, is not."""
    if ability.trigger != "aura" or _is_halo(ability):
        return False
    waits = ability.recharge_on or ability.recharge != Dice()
    once = ability.once_a_day and ability.targets > CROWD
    return bool(ability.strikes or waits or not (once or poise.is_gaze(ability) or poise.is_halo(ability)))


def _by_slot(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """The cheapest first, and of those the strongest."""
    return tuple(sorted(abilities, key=lambda each: (each.is_consumable, each.slot, -points_of(each))))


def _helping(abilities: Iterable[Ability], peril: int, *, paced: bool = False) -> Iterator[Tactic]:
    if chosen := _by_slot(abilities):
        yield Tactic(Do.HELP, chosen, peril=peril, paced=paced)


def _rank(row: Tactic) -> float:
    return -row.worth / (1 + PRICE_OF_A_LEVEL * row.abilities[0].slot)


class _Planner:
    def __init__(
        self, sizing: Sizing, tactics: Tactics, usual: Plan, ways: Sequence[Ability], hostile: Sequence[Ability]
    ) -> None:
        self.sizing, self.tactics, self.usual, self.ways, self.me = sizing, tactics, usual, ways, sizing.me
        self.harms = sorted((row for each in hostile for row in self._rows(each) if row.worth), key=_rank)
        cures = (each for each in ways if purposes.heals(each) and "out of a fight" not in each.kinds)
        self.cures = list(cures) if tactics.healing else []

    def plan(self) -> Plan:
        usual, attack = self.usual, self.usual.missile_worth if self.usual.shoots else tenths(self.sizing.attack)
        late = (each._replace(paced=True) for each in usual.turn if each.when == When.FIRST_ROUND)
        late = (row for row in late if not row.abilities[0].cost)
        choices = sorted([*late, *self._better_than(attack)], key=_rank)
        bonus, free = self._costing("bonus"), self._costing("free")
        # A bonus action's spell leaves only a cantrip, so it comes first only if the two beat any other spell.
        best, floor = max((row.worth for row in choices), default=0), _floor(choices, attack)
        early = [row for row in bonus if row.abilities[0].slot and row.worth + floor > best]
        # A long spell that was cast beforehand would keep it from the one that it wants in the fight.
        busy = any(row.abilities[0].concentration for row in (*choices, *bonus))
        buffs = [row._replace(paced=True) for row in usual.beforehand if not (busy and row.abilities[0].concentration)]
        renewed = [row for row in buffs if self._lasts_a_turn(row.abilities[0])]
        lesser = any(row.do == Do.HARM for row in usual.idle)
        idle = [row._replace(crowd=1) for row in self._better_than(usual.missile_worth)] if lesser else []
        return usual._replace(
            beforehand=tuple(row for row in buffs if row not in renewed),
            auras=tuple(each for each in usual.auras if not _is_halo(each)),
            halos=(*usual.halos, *filter(_is_halo, usual.auras)),
            first=(
                *renewed,
                *self._quick_cures(),
                *self._quick_buffs(busy),
                *(row for row in free if row.do == Do.HARM),
                *early,
            ),
            turn=(*self._needs(), *choices),
            idle=tuple(idle),
            then=(*(row for row in free if row.do == Do.STRIKE), *bonus),
            legendary=tuple(self._legendary()),
            guard=next(filter(castings.is_guard, self.ways), None) if self.tactics.buffs != "none" else None,
            tending=tuple(row._replace(abilities=_by_slot(row.abilities)) for row in usual.tending),
            afterwards=(
                *_helping(self.cures, DROPPING),
                *(row._replace(abilities=_by_slot(row.abilities), paced=True) for row in usual.afterwards),
            ),
        )

    def _lasts_a_turn(self, buff: Ability) -> bool:
        effects = [effect for each in buff.outcomes if (effect := effect_of(each, self.sizing.now))]
        return buff.trigger == "aura" and any("turn" in each.ended_by for each in effects)

    # Help

    def _quick_cures(self) -> Iterator[Tactic]:
        """Its own when it is hurt, and others when they have dropped."""
        quick = [each for each in self.cures if each.cost == "bonus"]
        for row in _helping((each for each in quick if each.targets > 1), max(DROPPING, self._heal_at)):
            yield row._replace(when=When.TWO_DOWN)
        yield from _helping((each for each in quick if each.on != "self"), max(DROPPING, self._heal_at))
        yield from _helping((each for each in quick if each.on == "self"), PERCENT * self.tactics.wind_at)

    def _quick_buffs(self, busy: bool) -> Iterator[Tactic]:
        """Such as a rage, which takes no action from it."""
        early = [row.abilities[0] for row in self.usual.beforehand]
        for buff, *_ in buffs_of(self.me._replace(abilities=tuple(self.ways)), self.sizing.foes):
            wanted = self.tactics.buffs != "none" and buff not in early and not (busy and buff.concentration)
            if wanted and buff.cost == "bonus":
                yield Tactic(Do.HELP, (buff,), paced=True)

    @property
    def _heal_at(self) -> int:
        return PERCENT * self.tactics.heal_at

    def _needs(self) -> Iterator[Tactic]:
        """What comes before any attack."""
        points = sum(share * usual_points(each.fresh.sheet) for each, share in self.sizing.friends)
        slow = [each for each in self.cures if not (each.cost or each.legendary)]
        great = _by_slot(each for each in slow if points_of(each) * min(2, each.targets) >= GREAT_HEALING * points)
        best = tuple(sorted(great, key=lambda each: (each.is_consumable, -points_of(each) / (each.slot or 1))))
        for row in self.usual.turn:
            if row.do == Do.HELP and purposes.heals(row.abilities[0]):
                yield from _helping(slow, max(DROPPING, self._heal_at))
                yield from [Tactic(Do.HELP, best, peril=self._heal_at, paced=True)] if best else ()
            elif row.do != Do.HARM and row.when != When.FIRST_ROUND:
                yield row

    # Harm

    def _rows(self, ability: Ability) -> Iterator[Tactic]:
        """For it, and for using it again while it runs."""
        if ability.strikes:
            worth = self.sizing.on_average(lambda foe: self._strikes_worth(ability, foe))
            yield Tactic(Do.STRIKE, (ability,), worth=tenths(worth), paced=True)
            return
        worth = tenths(self.sizing.on_average(lambda foe: self._worth(ability, foe)))
        repeats = ability.sustained and not ability.uses and STAYS not in ability.kinds
        if repeats:
            yield Tactic(Do.HARM, (castings.again(ability),), worth=worth)
        gratis = repeats and (ability.cost or FOLLOWS in ability.kinds)
        worth *= 1 + ROUNDS_LEFT * bool(gratis)
        yield Tactic(Do.HARM, (ability,), when_used(ability), worth=worth, paced=True)

    def _worth(self, ability: Ability, foe: Creature) -> float:
        caught = min(ability.targets, len(self.sizing.foes))
        if castings.by_points(ability):
            caught = min(caught, int(ability.hit_dice.average / usual_points(foe.sheet)))
        if purposes.ends_on_damage(ability, self.sizing.now):  # its allies would have nobody else to hit
            caught = min(caught, len(self.sizing.foes) - (len(self.sizing.allies) > 1))
        # One that is only for the prone, or the like, is weighed as if its time had come.
        now, me = self.sizing.now, self.me
        ability = ability._replace(only=tuple(each for each in ability.only if each not in now.catalogue))
        brought = filter(None, (rider_named(me.fresh.sheet, name, now.game) for name in ability.riders))
        return caught * sum(me.scales.ability(each, me.fresh, foe) for each in (ability, *brought))

    def _strikes_worth(self, ability: Ability, foe: Creature) -> float:
        total = 0.0
        for swing in castings.strikes_of(self.me.fresh, ability, self.me.routine):
            points = self.me.scales.hit(swing, self.me.fresh, foe)
            total += points * (1 if swing.bonus is None else chance_of(foe.build.ac - swing.bonus))
        return total

    def _costing(self, cost: str) -> list[Tactic]:
        def cost_of(ability: Ability) -> str:
            follows = {FOLLOWS, castings.AGAIN} <= set(ability.kinds)
            free = "free" if follows or ability.trigger == "aura" else ""
            return "legendary" if ability.legendary else ability.cost or free

        return [row for row in self.harms if cost_of(row.abilities[0]) == cost]

    def _better_than(self, attack: int) -> Iterator[Tactic]:
        """A slot has to do better than a cantrip too, and for an area that takes a crowd."""
        rows, kept = [each for each in self._costing("") if each.worth > attack], Counter[int]()
        floor = _floor(rows, attack)
        for row in rows:
            ability = row.abilities[0]
            if ability.slot and (row.worth <= WORTH_A_SLOT * floor or kept[ability.slot] == ROWS_A_LEVEL):
                continue
            kept[ability.slot] += 1
            caught, least = min(ability.targets, len(self.sizing.foes)), floor if ability.slot else attack
            yield row._replace(crowd=max(1, min(caught, 1 + least * caught // row.worth)))

    def _legendary(self) -> Iterator[Tactic]:
        """The best for its cost, unless there are too few turns in a round to spend them all on that."""
        turns = len(self.sizing.foes) + len(self.sizing.allies) - 1
        share = self.me.fresh.sheet.legendary_actions / turns
        yield from _helping((each for each in self.cures if each.legendary), self._heal_at)
        rows = (
            row._replace(when=When.LANDED) if purposes.is_close(row.abilities[0]) else row
            for row in self._costing("legendary")
        )
        yield from sorted(rows, key=lambda row: -row.worth / max(share, row.abilities[0].legendary))


def _floor(rows: Iterable[Tactic], attack: int) -> int:
    """What it can do on every turn."""
    return max([attack, *(row.worth for row in rows if row.do != Do.HELP and _is_endless(row.abilities[0]))])


def _is_endless(ability: Ability) -> bool:
    waits = ability.recharge_on or ability.shares or ability.recharge != Dice() or castings.AGAIN in ability.kinds
    return not (ability.slot or ability.uses or waits)
