"""Saving throws and spell resistance."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bloodied.combat.creature.creature import Creature, Moment
from bloodied.combat.creature.status import tallied
from bloodied.core.abilities import Save
from bloodied.core.chance import Foreseen
from bloodied.core.sway import Sway

Edges = tuple[tuple[int, str], ...]  # bonuses that hold for one save, each with its reason
PENETRATION = ("spell penetration", "greater spell penetration")  # +2 each
INCIDENTAL = "incidental"  # a kind of save that a line's `adv` isn't meant for, such as one against a rider
LEGENDARY_RESISTANCE = "legendary resistance"
ALWAYS_SAVES = "always saves against "  # and an energy, in `special`
MAY_RESIST = "it can use legendary resistance"


class Throw(NamedTuple):
    """A save that is about to be made. A prompt and the roll both take their figures from it."""

    creature: Creature
    save: Save
    dc: int
    against: str = ""
    edges: Edges = ()
    kinds: frozenset[str] = frozenset()  # of what it is against

    def sway(self, now: Moment) -> Sway:
        if not now.game.has_advantage:
            return now.game.sway(self.creature.fighter, "save") if self.creature.stance.sways else Sway()
        kinds = {*self.kinds, self.against, *["in a fight"] * now.fighting}
        own = now.game.sway(self.creature.fighter, f"{self.save}_save", kinds)
        return own if INCIDENTAL in kinds else Sway.said(now.said).plus(own)

    @property
    def sure_against(self) -> str:
        """The energy in it against which this creature never fails, if there is one."""
        sheet = self.creature.sheet
        kinds = sorted({*self.kinds, self.against}) if sheet.special else ()
        return next((kind for kind in kinds if sheet.has(ALWAYS_SAVES + kind)), "")

    @property
    def bonus(self) -> int:
        return save_bonus(self.creature, self.save) + sum(edge for edge, _ in self.edges)

    @property
    def purpose(self) -> str:
        return f"{self.creature.build.game.saves.names[self.save]} save" + (
            f" against {self.against}" if self.against else ""
        )


def save_bonus(creature: Creature, save: Save) -> int:
    return creature.build.save_bonus(creature.stance, save)


def edge_against(creature: Creature, kinds: Collection[str]) -> Edges:
    stance = creature.stance
    edges = {"fear": stance.save_fear, "charm": stance.save_charm, "death effects": stance.save_death}
    edges["spell"] = stance.save_spell
    if "channel" in kinds:
        edges["channel"] = creature.sheet.figure("channel resistance #") or 0
    if "ignores cover" in kinds:
        covers = (each for one in creature.status.effects for each in one.effect.modifiers if each.type == "cover")
        if cover := max((each.amount for each in covers), default=0):
            return ((-cover, "as cover is no help"),)
    return tuple((edge, f"against {kind}") for kind, edge in edges.items() if edge and kind in kinds)


def _explain_edges(throw: Throw, now: Moment) -> None:
    for edge, why in throw.edges:
        now.say(throw.creature, "{:+} on the save {}", edge, why)


def saves(throw: Throw, now: Moment) -> bool:
    if energy := throw.sure_against:
        now.say(throw.creature, "it always saves against {}", energy)
        return True
    _explain_edges(throw, now)
    if not now.game.has_dcs:
        creature = throw.creature
        number = now.game.save_figure(creature.sheet, creature.stance, throw.save)
        if moved := number - throw.dc + throw.bonus:
            now.say(creature, "its save is {}, at {:+} in all, so it needs {}", number, moved, number - moved)
    dice = throw.sway(now).on(now.dice_of(throw.creature))
    return now.game.roll_save(throw.bonus, throw.dc, throw.purpose, dice) or _resists(throw.creature, now)


def shortfall(throw: Throw, margins: Collection[int], now: Moment) -> int | None:
    """The greatest of these that it fails by, or else 0. None if it saves. A natural 1 or 20 is nothing special."""
    words = {"success": None, "failure": 0} | {f"failure by {each} or more": each for each in sorted(margins)}

    def verdict(face: int, extra: int) -> str:
        short = throw.dc - throw.bonus - face - extra
        return "success" if short <= 0 else [each for each, by in words.items() if (by or 0) <= short][-1]

    if (sway := throw.sway(now)).fails or throw.sure_against:
        return None if saves(throw, now) else 0
    _explain_edges(throw, now)
    by = words[sway.roll(verdict, throw.purpose, throw.bonus, f"DC {throw.dc}", now.dice_of(throw.creature))]
    return None if by is None or _resists(throw.creature, now) else by


def resistances_left(creature: Creature) -> int:
    return max(0, creature.sheet.legendary_resistance - tallied(creature.status.spent, LEGENDARY_RESISTANCE))


def _resists(creature: Creature, now: Moment) -> bool:
    if creature.id in now.resisting:
        now.say(creature, "legendary resistance: it succeeds instead")
    elif creature.sheet.legendary_resistance and (left := resistances_left(creature)):
        now.chance.caution(creature.name, f"{MAY_RESIST} ({left} left), with: {creature.name} resists")
    return creature.id in now.resisting


def foresee_saves(throws: Iterable[Throw], now: Moment) -> None:
    players = (each for each in throws if each.creature.sheet.side == "party")
    players = (each for each in players if not (each.sway(now).fails or each.sure_against))
    asks = now.game.save_asks
    now.chance.foresee(
        [Foreseen(each.creature.name, each.purpose, *asks(each.bonus, each.dc), each.creature.id) for each in players]
    )


def halves_taken(creature: Creature, save: Save, saved: bool, now: Moment) -> int:
    """Of damage that a save halves: 2 for all of it, 1 for half, 0 for none."""
    sheet = creature.sheet
    if now.game.has_advantage and save == now.game.saves.dodge and sheet.has("evasion"):
        now.say(creature, "evasion: it takes none" if saved else "evasion: it takes half")
        return 0 if saved else 1
    improved = sheet.has("improved evasion")
    if save == now.game.saves.dodge and (improved or sheet.has("evasion")) and (saved or improved):
        if not creature.stance.helpless:
            now.say(creature, "evasion: it takes none" if saved else "improved evasion: it takes half")
            return 0 if saved else 1
        now.say(creature, "the helpless get no evasion")
    return 1 if saved else 2


def resists_spell(target: Creature, caster: Creature | None, caster_level: int, now: Moment) -> bool:
    sheet = target.sheet
    if not caster_level:
        return False
    if "magic" in sheet.immune:
        now.say(target, "immune to magic")
        return True
    if not (resistance := max(sheet.sr, target.stance.sr)):
        return False
    dice = now.dice_of(caster) if caster else now.dice_on(target)
    bonus = caster_level + (2 * sum(map(caster.sheet.has, PENETRATION)) if caster else 0)
    purpose = f"caster level check against {target.name}'s spell resistance"
    return not dice.check(bonus, resistance, purpose, one_fails=False, twenty_succeeds=False)
