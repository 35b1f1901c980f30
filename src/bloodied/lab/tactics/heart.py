"""Whether each side of a fight that is played by the table's rules goes on with it."""

from collections.abc import Sequence

from bloodied.combat import morale
from bloodied.combat.creature.creature import Creature
from bloodied.combat.creature.kinds import is_summoned, usual_points
from bloodied.core.sheet import Side
from bloodied.lab.scenario.castings import has_left
from bloodied.lab.scenario.purposes import is_close
from bloodied.lab.tactics import retreat
from bloodied.lab.tactics.choices import is_able, is_turncoat, peril, points_left
from bloodied.lab.tactics.field import RIVAL, Field
from bloodied.lab.tactics.lineup import is_thwarted
from bloodied.lab.tactics.rows import DROPPING, Do
from bloodied.lab.tactics.sizing import threat


class Heart:
    """For one fight."""

    def __init__(self, field: Field) -> None:
        self.field, seats = field, list(field.seats.values())
        self.watchful = any(is_thwarted(each, seats) for each in seats if each.who.fresh.sheet.side == "party")
        self.gone = {each.id for each in field.scene.everyone() if each.health.dead}  # before this fight
        self.checked: set[tuple[Side, str]] = set()
        self.least_left = self.headway = self.weighed_with = 0

    def points(self, creatures: Sequence[Creature]) -> int:
        return sum(points_left(each) for each in creatures if not each.stance.out)

    def harm(self, side: Side, number: int) -> int:
        """What that side does in a round, less what its foes mend. One who is paralysed for now counts by half."""
        field, foes = self.field, self.field.standing(RIVAL[side])

        def is_above(foe: Creature) -> bool:
            return field.is_aloft(foe) and retreat.stays_up(field.plans[foe.id].shoots, number)

        def most(me: Creature) -> int:
            mine, plan = field.cast[me.id], field.plans[me.id]
            worths = [
                plan.missile_worth
                if plan.shoots or (mine.melee and is_above(foe) and not me.sheet.flies)
                else threat(mine, field.cast[foe.id])
                for foe in foes
            ]
            powers = (each for each in (*plan.turn, *plan.idle) if each.do in (Do.HARM, Do.TURN_UNDEAD))
            if not me.sheet.flies and all(map(is_above, foes)):
                powers = (each for each in powers if not is_close(each.abilities[0]))
            ready = (
                each.worth
                for each in powers
                if has_left(me, each.abilities[0]) and (me.id, each.abilities[0].name) not in field.used
            )
            return max([sum(worths) // len(worths), *ready])

        mended = sum(10 * (each.sheet.regeneration + each.sheet.fast_healing) for each in foes) // len(foes)
        return sum(most(each) // (1 + each.stance.helpless) for each in field.standing(side)) - mended

    def runners(self) -> list[Creature]:
        free = (each for each in self.field.side("party") if not any(one.holder for one in each.status.effects))
        return [each for each in free if is_able(each) and not is_summoned(each)]

    def gives_up(self, number: int) -> bool:
        """As that round ends. A party that has got nowhere for long, and lies helpless, is beaten."""
        field = self.field
        characters = [each for each in field.side("party") if not field.cast[each.id].follows]
        reeling = 2 * sum(each.stance.out for each in characters) >= len(characters)
        standing = len(field.standing("party"))
        if not ((reeling and standing != self.weighed_with) or self.watchful or number % retreat.WEIGHS_EVERY == 0):
            return False
        self.weighed_with = standing
        ours, theirs = self.points(field.side("party")), self.points(field.side("foes"))
        if theirs < self.least_left or not self.least_left:
            self.least_left, self.headway = theirs, number
        stuck = number - self.headway >= retreat.STALEMATE
        if stuck and all(each.stance.helpless for each in field.standing("party")):
            field.beaten = "party"
        our_harm = self.harm("party", number)
        far = retreat.win_is_far(reeling, our_harm, theirs)
        lost = far and retreat.is_outmatched(ours, our_harm, theirs, self.harm("foes", number))
        return bool(self.runners()) and (stuck or lost)

    def left_behind(self) -> set[int]:
        """The held, turncoats, and the fallen for whom there are no hands. Characters are carried first."""
        party = [each for each in self.field.side("party") if not each.inert]
        held = {each.id for each in party if any(one.holder for one in each.status.effects)}
        fallen = [each.id for each in party if each.stance.helpless and each.id not in held]
        fallen.sort(key=lambda key: (self.field.cast[key].follows, list(self.field.cast).index(key)))
        turned = {each.id for each in party if is_turncoat(each)}
        return held | turned | set(fallen[len(self.runners()) :])

    def shaken(self, side: Side) -> list[Creature]:
        """Those of a losing side who must now save or run, at the moments of a morale check."""
        field = self.field
        members = [each for each in field.side(side) if each.id not in self.gone and not is_summoned(each)]
        wavering = [each for each in members if field.plans[each.id].nerve and not morale.is_down(each)]
        holds = {
            "death": any(each.health.dead for each in members),
            "half": 2 * sum(map(morale.is_down, members)) >= len(members),
            "alone": len(members) == 1 and 2 * peril(members[0]) >= DROPPING,
        }
        due = {(side, cause) for cause, is_so in holds.items() if is_so} - self.checked
        if not (wavering and due) or self._share(side) >= self._share(RIVAL[side]):
            return []
        self.checked |= due
        return wavering

    def _share(self, side: Side) -> int:
        members = [each for each in self.field.side(side) if not is_summoned(each)]
        return 100 * self.points(members) // sum(round(usual_points(each.sheet)) for each in members)
