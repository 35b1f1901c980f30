"""What every builder's reader gathers, and the Sheet that it comes to by way of a stat block's parts."""

import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import Sheet
from bloodied.formats import values
from bloodied.formats.builders.arms import Armoury, BuilderWeapon
from bloodied.formats.builders.features import Features, feat_list, listed
from bloodied.formats.builders.spells import INNATE, KnownSpell, spell_lists
from bloodied.formats.classes import CLASSES, TYPE_DICE, Levels, class_named
from bloodied.formats.statblocks.d20 import BlockParts, d20_sheet
from bloodied.formats.words import plain, split, unbracketed

MAX_LISTED = 2000  # weapons, or anything else of one kind
NOT_WORN = ("bracers", "mage armor", "robe", "natural", "shield", "buckler")
_SPENT = re.compile(r"(?:wand|staff|scroll|potion) of ")


@dataclass
class Character:
    parts: BlockParts  # with the figures that need no rewording
    player: bool  # a player's character, or one's companion
    classes: list[tuple[str, str]] = field(default_factory=list)  # each one's name and level
    feats: list[str] = field(default_factory=list)
    melee: list[BuilderWeapon] = field(default_factory=list)
    ranged: list[BuilderWeapon] = field(default_factory=list)
    features: Features = field(default_factory=Features)
    spells: list[KnownSpell] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def sheet(self) -> Sheet:
        if not self.parts.hp.strip("0 ") or not self.parts.hit_dice.strip():
            raise Refused("It has no hit points or no hit dice. Give it a class or a race, and save it again.")
        levels = class_levels(self.classes)
        feats = feat_list(self.feats)
        trained = "improved unarmed strike" in feats or any(name in ("monk", "brawler") for name, _ in levels)
        armoury = Armoury(trained, self.features)
        melee, ranged = armoury.line(self.melee), armoury.line(self.ranged)
        if armoury.left_out:
            self.assumed.append(f"no attack with {', '.join(dict.fromkeys(armoury.left_out))}")
        if any(not spell.dc and spell.heading == INNATE for spell in self.spells):
            self.assumed.append("its spell-like abilities' caster level and DCs, from hit dice and Cha")
        parts = replace(
            self.parts,
            classes="/".join(f"{name} {level}" for name, level in levels),
            feats=feats,
            melee=melee,
            ranged=ranged,
            immune=listed(self.features.immune),
            resist=listed(self.features.resist),
            aura=listed(self.features.auras),
            special_attacks=listed(self.features.attacks),
            abilities=listed(self.features.others),
            descriptions="\n".join(self.features.paragraphs),
            combat_gear=listed((item for item in split(self.parts.gear) if _SPENT.match(item.lower())), ", "),
            spells=spell_lists(self.spells),
            unread=(*self.unread, *self.features.unread, *armoury.unread),
            assumed=tuple(self.assumed),
        )
        sheet = d20_sheet(parts)
        read = {ability.name for ability in sheet.abilities}
        first = CLASSES.get(levels[0].name, (0, ""))[0] if levels else 0
        return replace(
            sheet,
            role="character" if self.player and sheet.hit_dice else sheet.role,
            abilities=(*sheet.abilities, *(each for each in self.features.only_shown if each.name not in read)),
            side="party" if self.player else "foes",
            feats=values.words(split(feats)[: values.MAX_ITEMS]),
            hit_dice=tuple(sorted(sheet.hit_dice, key=lambda sides: sides != first)),
        )


def class_levels(classes: list[tuple[str, str]]) -> list[Levels]:
    """From each one's name and level as printed, without the racial hit dice."""
    levels = [Levels(_class(name), int(level[:3])) for name, level in classes if level.isdecimal()]
    return [each for each in levels if each.name and each.level]


def racial_dice(hit_dice: str, classes: list[tuple[str, str]]) -> int:
    dice = sum(map(int, re.findall(r"(?<![0-9])([0-9]{1,3})d[0-9]", hit_dice)))
    return max(0, dice - sum(level for _, level in class_levels(classes)))


def dex_cap(printed: str) -> int | None:
    """Builders write no cap as a huge one."""
    found = re.fullmatch(r"\+?([0-9]{1,2})", printed)
    return int(found[1]) if found and int(found[1]) < 50 else None


def _class(name: str) -> str:
    """Builders count racial hit dice as a class, which has no name here. One that isn't known is an adventurer."""
    bare = unbracketed(plain(name[:200])).removeprefix("unchained ")
    if bare in (*TYPE_DICE, "beast", "shapechanger") or bare.endswith(("companion", "eidolon", "familiar")):
        return ""
    return class_named(bare) or "adventurer"


def check_size(hero: Element) -> None:
    for each in hero.iter():
        if len(each) > MAX_LISTED:
            raise Refused(f"Its list of {quoted(each.tag)} is past the limit of {MAX_LISTED:,}.")


def armor_class(total: str, parts: dict[str, str]) -> str:
    """As a stat block prints it, with those of its parts that are bonuses."""
    bonuses = [f"+{amount.lstrip('+')} {part}" for part, amount in parts.items() if amount.lstrip("+").isdecimal()]
    return f"{total} ({', '.join(bonuses) or '+0 armor'})"


def armor_parts(bonus: str, pieces: list[tuple[str, str]]) -> dict[str, str]:
    """An armour bonus as what comes from the pieces worn, each a name and a bonus, or else from magic."""
    amounts = [amount for name, amount in pieces if not any(word in name.lower() for word in NOT_WORN)]
    worn = min(_number(bonus), sum(map(_number, amounts)))
    return {"armor": str(worn)} if worn else {"mage armor": bonus}


def _number(text: str) -> int:
    return int(text[:4]) if text.lstrip("+").isdecimal() and not text.startswith("++") else 0
