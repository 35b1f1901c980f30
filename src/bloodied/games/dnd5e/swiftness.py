"""A spell that is cast as a bonus action leaves room in its turn only for a cantrip that takes one action."""

import re

from bloodied.combat.contract.game import Casting
from bloodied.combat.effects.spells import Spellbook
from bloodied.core.abilities import Ability
from bloodied.core.sheet import Sheet

# Of the SRD's spells that are only named
_SWIFT = (
    *("branding smite", "divine word", "expeditious retreat", "flame blade", "hunter's mark", "misty step"),
    *("sanctuary", "shillelagh"),
)
_CANTRIPS = (
    *("dancing lights", "druidcraft", "guidance", "light", "mage hand", "message", "minor illusion"),
    *("prestidigitation", "resistance", "thaumaturgy", "true strike"),
)


def casting(ability: Ability, caster: Sheet, spells: Spellbook) -> Casting:
    if "again" in ability.kinds or re.search(r"\b(?:potion|oil|elixir) of ", ability.name):
        return ""
    if ability.is_spell and (formula := spells.formula_for(ability.name)):
        return "bonus" if ability.cost == "bonus" else "other" if formula.level or ability.cost else "cantrip"
    if not any(re.match(rf"{re.escape(ability.name)}(?:$| at will| [0-9])", each) for each in caster.casts):
        return ""
    return "bonus" if ability.name in _SWIFT else "cantrip" if ability.name in _CANTRIPS else "other"
