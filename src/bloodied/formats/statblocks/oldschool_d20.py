"""An old-school creature for a campaign of a d20 game, with the same odds on its saves and on those against it."""

import re

from bloodied.combat.contract.game import Game
from bloodied.core.abilities import PLAIN_SAVE, Ability
from bloodied.core.clock import MINUTE, TURN
from bloodied.core.dice import parse_dice
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.attacks import write_attacks
from bloodied.formats.dialect import reading_in
from bloodied.formats.fields import read_fields, write_fields
from bloodied.formats.values import print_hit_dice
from bloodied.games import OLD_SCHOOL
from bloodied.games.old_school.figures import save_numbers
from bloodied.games.old_school.tables import hit_rolls

SAVE_DC = 15  # the DC against which an old-school save is turned into a bonus
PROOF = 1000  # as DR, it stops any weapon

_OWN = ("game", "class", "thac0", "saves", "xp", "appearing", "only_harmed_by", "armor", "shield")
_SAVES = {"breath": "Reflex", "wands": "Reflex", "spells": "Will"}
_SAVE = re.compile(r"save (?:vs\.?|versus|against) \w+(?: at [+-][0-9])?(?:, )?")
_TURNS = re.compile(r"\b(?:(for|in) )?([0-9]{1,3}(?:d[0-9]{1,3}(?:\+[0-9]{1,3})?)?) turns?\b")


def as_d20(sheet: Sheet, game: Game | str = "pathfinder") -> Sheet:
    save = save_numbers(sheet)[0]
    fields = {field: value for field, value in write_fields(sheet).items() if field not in _OWN}
    notes = [*sheet.assumed, f"fort, ref and will {SAVE_DC - save:+}, to match its save of {save} against DC {SAVE_DC}"]
    notes += ["ability scores 10"] if sheet.racial_hit_dice else []
    fields |= {
        "hit_dice": print_hit_dice(sheet.hit_dice),
        "racial_hit_dice": print_hit_dice(sheet.racial_hit_dice),
        "hp": sheet.hp or (None if sheet.plain else max(1, int(sum(each.average for each in hit_rolls(sheet))))),
        "ac": sheet.ac,
        "bab": max(0, sheet.bab),
        "save": save,
        **dict.fromkeys(("fort", "ref", "will"), SAVE_DC - save),
        **{
            kind: write_attacks([each for each in sheet.attacks if each.kind == kind], sheet.strength)
            for kind in ("melee", "ranged")
        },
    }
    if rating := re.search(r"(?:CL|HDE|Challenge Level)/XP:?\s{1,9}([0-9]{1,2})/", sheet.source, re.I):
        fields["cr"] = rating[1]
    if metals := [each for each in sheet.only_harmed_by if each in ("silver", "magic")]:
        fields["dr"] = f"{PROOF}/{' or '.join(metals)}"
        notes.append(f"DR {fields['dr']}, as no other weapon harms it")
    elif sheet.only_harmed_by:
        fields["immune"] = [*sheet.immune, "weapon damage"]
        fields["special"] = [*sheet.special, f"only harmed by {' or '.join(sheet.only_harmed_by)}"]
    with reading_in(game):
        fields["abilities"] = [_reworded(each, sheet, notes) for each in sheet.abilities]
        return read_fields(fields | {"assumed": notes})


def _reworded(ability: Ability, user: Sheet, notes: list[str]) -> str:
    """What the other game has no words for is only shown."""
    if not ability.trigger:
        return ability.text

    def minutes(found: re.Match[str]) -> str:
        length = int(parse_dice(found[2]).average * TURN) // MINUTE
        if found[1] == "in":
            notes.append(f"its {ability.name} acts at once, and not {found[0]}")
            return ""
        notes.append(f"its {ability.name} lasts {length} minutes, the average of {found[2]} turns")
        return f"for {length} minutes"

    said, mark, shown = ability.text.partition("(")[2].removesuffix(")").partition("not modelled:")
    said = _TURNS.sub(minutes, _SAVE.sub("", said)).replace("its hp", str(user.hp or 1))
    save = f"{_SAVES.get(ability.save, 'Fort')} DC {SAVE_DC + ability.dc - PLAIN_SAVE}, " if ability.dc else ""
    said = re.sub(r"[ ,;]+$", "", f"{save}{'rends, ' * (ability.trigger == 'rend' and 'rends' not in said)}{said}")
    text = f"{ability.name} ({'; '.join(filter(None, (said, mark + shown)))})"
    try:
        if not OLD_SCHOOL.spells.formula_for(ability.name) and read_ability(text).trigger:
            return text
    except Refused:
        pass
    return f"{ability.name} (not modelled: an old-school ability: {ability.text.partition('(')[2]}"
