"""What a table would bring to a dangerous foe. The sample party is fitted out for nobody in particular."""

from collections.abc import Iterator, Sequence

from bloodied.combat.contract.game import Game
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.folds.lighting import blinds
from bloodied.lab.scenario.day import Scenario
from bloodied.lab.scenario.purposes import is_close
from bloodied.library.samples import sample

WARDED = ("acid", "cold", "electricity", "fire", "lightning", "poison", "sonic", "thunder")


def wanted(scenario: Scenario, game: Game, *, slain_outright: bool) -> list[str]:
    """Each to follow "no". A party of the user's own has what its sheets say, and so wants nothing."""
    party = [each.sheet for each in scenario.party if each.sheet.role == "character"]
    if not party or not all(_is_seasoned_sample(each, game) for each in party):
        return []
    foes = dict.fromkeys(foe.sheet for fight in scenario.fights for foe in fight.foes)
    found = [each for foe in foes for each in _against(foe, party, breath_is_warded=scenario.tactics.resist_breath)]
    light, sides = scenario.tactics.light, ([foe.sheet for foe in fight.foes] for fight in scenario.fights)
    found += ["light to undo a darkness"] * any(blinds(side, party, light, game) for side in sides)
    return list(dict.fromkeys(found + ["guard against stoning, poison or the like"] * slain_outright))


def _is_seasoned_sample(sheet: Sheet, game: Game) -> bool:
    career = sheet.name.lower()
    seasoned = game.prepares_from is not None and game.prepares_from <= sheet.level <= game.top_level
    return seasoned and career in game.careers and sheet == sample(career, sheet.level, game)


def _against(foe: Sheet, party: Sequence[Sheet], *, breath_is_warded: bool) -> Iterator[str]:
    powers = [each for each in foe.abilities if each.on == "foes" and each.trigger]
    unwarded = (each for each in powers if not (breath_is_warded and "breath" in each.name))
    harms = [(one.to, one.average) for each in unwarded for one in each.outcomes if one.kind == "damage"]
    harms += [(each.energy, each.damage.average) for each in foe.attacks]
    harms += [(one.energy, one.damage.average) for each in foe.attacks for one in each.extras]
    slight = max(each.level for each in party) / 2
    yield from (f"ward against {energy}" for energy, points in harms if energy in WARDED and points > slight)

    casts = any(each.trigger == "action" and not is_close(each) for each in powers)
    if foe.flies and (casts or any(each.kind == "ranged" for each in foe.attacks)):
        yield "way to reach a flier"

    weapons = [each.tags for sheet in party for each in sheet.attacks if each.kind == "melee"]
    for reduction in foe.dr:
        if reduction.bypass != "-" and not any(map(reduction.bypassed_by, weapons)):
            yield f"weapon that passes DR {reduction}"
