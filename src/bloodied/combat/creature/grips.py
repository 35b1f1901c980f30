"""Trips and grapples: who holds whom. There is no map, so a grip lasts until it is broken or let go."""

from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.creature.affecting import immunity, put_on, take_off
from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import OWN_GRIP
from bloodied.core.abilities import ATTACH, Modifier
from bloodied.core.sheet import Attack, Sheet
from bloodied.core.sway import SAID

MANOEUVRES = {"trip": "prone", "grab": "grappled"}


def overpowers(attacker: Creature, target: Creature, name: str, now: Moment) -> bool:
    """The check of a trip or a grab."""
    if immunity(target, (name, MANOEUVRES[name])):
        now.say(target, "immune to {}", name)
        return False
    if name == "trip" and target.has("prone"):
        return False
    if name == "grab" and attaches(attacker.sheet):
        now.say(target, "the grab needs no check, as {} attaches itself", attacker.name)
        return True
    return now.game.overpowers(attacker.fighter, target.fighter, name, now.dice_of(attacker))


def overpowered(target: Creature, name: str, holder: int, now: Moment) -> Creature:
    return put_on(target, now.catalogue[MANOEUVRES[name]], 0, now, cause=name, holder=holder if name == "grab" else 0)


def is_gripping(creature: Creature) -> bool:
    return any(each.cause == OWN_GRIP for each in creature.status.effects)


def attaches(sheet: Sheet) -> bool:
    return any(each.name == ATTACH and each.on_held for each in sheet.abilities)


def is_attached(creature: Creature, attack: Attack) -> bool:
    """Whether it is holding on with this attack, and so can't make it."""
    return "grab" in attack.riders and is_gripping(creature) and attaches(creature.sheet)


def grip(holder: Creature, now: Moment) -> Creature:
    """One who holds another is grappled too."""
    if not now.game.holders_are_held:
        return holder
    return holder if is_gripping(holder) else put_on(holder, now.catalogue["grappled"], 0, now, cause=OWN_GRIP)


def let_go(holder: Creature, now: Moment) -> Creature:
    return take_off(holder, lambda each: each.cause == OWN_GRIP, now, "ends")


def is_swallowed(creature: Creature) -> bool:
    return any(each.swallows for each in creature.status.effects)


def is_held_by(victim: Creature, holder: int) -> bool:
    """And not swallowed, which leaves the swallower free."""
    return any(each.holder == holder for each in victim.status.effects) and not is_swallowed(victim)


def is_pinned_by(victim: Creature, holder: int) -> bool:
    return any((each.name, each.holder) == ("pinned", holder) for each in victim.status.effects)


def are_held_apart(one: Creature, other: Creature) -> bool:
    """Whether each is in a grip, and neither holds the other. A grapple put on by hand could be with anyone."""

    def holders(creature: Creature) -> set[int]:
        return {each.holder for each in creature.status.effects if each.holder}

    in_grips = all(holders(each) or is_gripping(each) for each in (one, other))
    return in_grips and one.id not in holders(other) and other.id not in holders(one)


def is_let_go(held: Creature) -> bool:
    """Whether it has dropped, and is no longer worth holding. Nobody lets go of what it has swallowed."""
    return held.health.dead or (
        held.has("unconscious") and not is_swallowed(held) and not held.build.game.holds_the_fallen()
    )


def _trying(victim: Creature, now: Moment) -> Fighter:
    """With any advantage or disadvantage that the game master gives its check."""
    said = ((Modifier(word, 1, "check"), SAID) for word in now.said)
    return victim.fighter._replace(stance=victim.stance._replace(sways=(*victim.stance.sways, *said)))


def break_free(victim: Creature, now: Moment) -> Creature | None:
    """From the first hold that has an escape DC. None if there is none."""
    if not (hold := next((each for each in victim.status.effects if each.ties.escape_dc), None)):
        return None
    ties, alike = hold.ties, (hold.cause, hold.holder)
    free = now.game.breaks_free(_trying(victim, now), ties.escape_dc, now.dice_of(victim), by_strength=ties.by_strength)
    return take_off(victim, lambda it: free and it.ties.escape_dc and (it.cause, it.holder) == alike, now, "ends")


def escape(victim: Creature, holder: Creature, now: Moment) -> Creature:
    """The check that it spends its turn on. From a stomach, that brings it back only as far as the mouth."""
    free = immunity(victim, ["grappled"]) or now.game.overpowers(
        _trying(victim, now), holder.fighter, "escape", now.dice_of(victim)
    )
    inside = is_swallowed(victim)
    if now.game.escapes_by_steps and is_pinned_by(victim, holder.id):
        return take_off(victim, lambda each: free and (each.name, each.holder) == ("pinned", holder.id), now, "ends")
    return take_off(victim, lambda each: free and each.holder == holder.id and each.swallows == inside, now, "ends")
