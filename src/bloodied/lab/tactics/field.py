"""The creatures of a fight that is played by the table's rules, and who can get at whom."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from bloodied.combat.creature.creature import Creature
from bloodied.combat.scene import Board, Scene
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Side
from bloodied.lab.scenario import castings
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.respites import Respite
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics import choices
from bloodied.lab.tactics.choices import peril
from bloodied.lab.tactics.lineup import Entrant
from bloodied.lab.tactics.rows import Pick, Plan, Whom
from bloodied.lab.tactics.sizing import Opening, threat

RIVAL: dict[Side, Side] = {"party": "foes", "foes": "party"}


class Field:
    """`lots` settles its choices, and the scene's chance rolls the game's dice."""

    def __init__(self, scene: Scene[Board], tactics: Tactics, lots: Random) -> None:
        self.scene, self.tactics, self.lots, self.now = scene, tactics, lots, scene.now._replace(fighting=True, clock=0)
        self.cast: dict[int, Combatant] = {}
        self.respite, self.elaborate = Respite(), self.now.game.has_advantage
        self.open({}, Opening(True, "melee", None))

    def open(self, seats: Mapping[int, Entrant], opening: Opening) -> None:
        self.seats, self.opening, self.far = seats, opening, False
        self.plans: dict[int, Plan] = {key: each.plan for key, each in seats.items()}
        self.used: set[tuple[int, str]] = set()  # what is worth using only once in a fight
        self.jarred: set[int] = set()  # those who lose any spell that they cast this turn
        self.have_cast: set[int] = set()  # a spell of some level, since their turns began
        self.shooting: set[int] = set()  # those whose last attack was with a missile, for want of reach
        self.beaten: Side | None = None
        self.aloft = {key for key, each in self.plans.items() if each.soars}
        self.closing = {key for key, each in self.plans.items() if each.closes}
        self.cut = Counter[int]()  # into the stomach that holds each
        self.left_behind: set[int] = set()

    def seat(self, cast: Mapping[int, Combatant]) -> None:
        self.cast |= cast
        for key, me in cast.items():
            self.scene.put(me.creature.but(id=key, status=me.creature.status.shifted(self.scene.state.clock)))

    def side(self, side: Side) -> list[Creature]:
        return [each for each in self.scene.everyone() if each.sheet.side == side]

    def standing(self, side: Side) -> list[Creature]:
        return [each for each in self.side(side) if not each.stance.out]

    def foes_of(self, me: Creature) -> list[Creature]:
        return self.standing(RIVAL[me.sheet.side])

    def is_here(self, key: int) -> bool:
        return key in self.scene.state.creatures

    def shuffled(self, creatures: Sequence[Creature]) -> list[Creature]:
        return self.lots.sample(creatures, len(creatures))

    def swallower(self, creature: Creature) -> int:
        """Of a duel's two, neither is ever out of the other's reach."""
        return 0 if self.opening.duel else next((each.holder for each in creature.status.effects if each.swallows), 0)

    def is_aloft(self, creature: Creature) -> bool:
        return creature.id in self.aloft and choices.is_able(creature)

    def can_reach(self, me: Creature, foe: Creature, *, close: bool) -> bool:
        if self.swallower(me) or self.swallower(foe):
            return self.swallower(me) == foe.id
        return not close or not (self.far or (self.is_aloft(foe) and not me.sheet.flies))

    def can_help(self, me: Creature, ally: Creature) -> bool:
        return ally.id == me.id or not (self.swallower(me) or self.swallower(ally) or ally.id in self.left_behind)

    def can_hurt(self, me: Creature, foe: Creature) -> bool:
        return threat(self.cast[me.id], self.cast[foe.id]) > 0

    def can_pay(self, me: Creature, ability: Ability, *, paced: bool = False) -> bool:
        kept = self.respite.kept(dict(me.sheet.slots).get(ability.slot, 0)) * (paced and me.sheet.side == "party")
        if not castings.has_left(me, ability, kept) or (me.id, ability.name) in self.used:
            return False
        second = me.place and me.id in self.have_cast and castings.is_levelled(ability)
        return not self.elaborate or (castings.has_room(me, ability) and not second)

    def pick(self, me: Creature, foes: Sequence[Creature]) -> Creature:
        if (pick := self.plans[me.id].pick) == Pick.FIRST:
            return foes[0]
        if pick == Pick.RANDOM:
            return self.lots.choice(foes)
        return max(self.shuffled(foes), key=peril if pick == Pick.WEAKEST else choices.points_left)

    def within_reach(self, me: Creature, foes: list[Creature], front: Sequence[Creature]) -> list[Creature]:
        """On most turns a front line keeps it from those behind."""
        screened = front and self.lots.randrange(100) < self.plans[me.id].front_line
        return [each for each in foes if not screened or self.cast[each.id].in_front]

    def is_worth_a_swing(self, me: Creature, foe: Creature) -> bool:
        return self.can_hurt(me, foe) and not (self.plans[me.id].spares and choices.is_among(foe, Whom.UNABLE))

    def targets(self, me: Creature, *, close: bool) -> Iterator[Creature]:
        """Whom it goes for, and then whom, as each drops."""
        if (provoker := choices.provoker(me)) or me.stance.strikes_wildly:
            others = [each for each in self.scene.everyone() if each.id != me.id and not choices.has_fallen(each)]
            yield from sorted(self.shuffled(others), key=lambda each: each.name != provoker)
            return
        if me.stance.turncoat:
            foes = self.standing(me.sheet.side)
        else:
            foes = [each for each in self.foes_of(me) if self.can_reach(me, each, close=close)]
        while foes:
            open_to_it = [each for each in foes if me.stance.turncoat or self.is_worth_a_swing(me, each)] or foes
            front = [each for each in open_to_it if self.cast[each.id].in_front]
            foes.remove(foe := self.pick(me, self.within_reach(me, open_to_it, front if close else ())))
            yield foe
