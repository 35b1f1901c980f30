"""Which of a creature's own abilities a kind of damage sets off, and which spells get past its immunity to magic."""

from bloodied.combat.contract.blows import Blow
from bloodied.core.abilities import Ability
from bloodied.core.sheet import EDGES, Sheet

MUNDANE, STOPPED = "mundane", "stopped"  # tags: of a flask, and of a spell that only sets such an ability off
OPEN_TO = "open to "  # in `special`, before a spell or an energy that its immunity to magic leaves out


def stirs_of(sheet: Sheet) -> list[Ability]:
    return [each for each in sheet.abilities if each.stir]


def is_split(ability: Ability) -> bool:
    return bool(ability.stir and ability.stir.splits_above)


def absorbs(ability: Ability) -> bool:
    """It stops all of the damage that sets it off."""
    return bool(ability.stir and ability.stir.unharmed)


def stirred_by(blow: Blow, energy: str, sheet: Sheet) -> tuple[Ability, ...]:
    """By this part of the blow. A weapon with two edges uses one that sets nothing off, if it has one."""
    kinds = {energy} if energy else blow.tags.intersection(EDGES) if blow.source == "weapon" else set()
    magical = "magic" in blow.tags or (blow.source == "spell" and MUNDANE not in blow.tags)
    return tuple(
        each
        for each in stirs_of(sheet)
        if each.stir and kinds and kinds <= set(each.stir.by) and blow.source != "ongoing"
        if (magical or not each.stir.by_magic) and (blow.critical or blow.doubled or not each.stir.by_critical)
    )


def would_split(blow: Blow, energy: str, sheet: Sheet) -> bool:
    return any(map(is_split, stirred_by(blow, energy, sheet)))


def is_open_to(sheet: Sheet, spell: Ability) -> bool:
    """Whether it is an exception to the creature's immunity to magic."""
    name = spell.name.removeprefix("empowered ").removeprefix("maximized ").removeprefix("quickened ")
    kinds = (name.rpartition(" of ")[2] if spell.is_consumable else name, *(each.to for each in spell.outcomes))
    return any(sheet.has(OPEN_TO + each) for each in (*kinds, *spell.kinds))


def only_stirring(sheet: Sheet, spell: Ability) -> Ability | None:
    """What is left of a spell that it is immune to: the damage that sets something off, with no save."""
    felt = {kind for each in stirs_of(sheet) if each.stir for kind in each.stir.by}
    outcomes = tuple(each for each in spell.outcomes if each.kind == "damage" and each.to in felt)
    return spell._replace(outcomes=outcomes, dc=0) if outcomes else None
