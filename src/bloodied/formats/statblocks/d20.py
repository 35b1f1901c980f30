"""The parts of a Pathfinder or 3.5 creature, however they were laid out, to a Sheet."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bloodied.core.abilities import SCORES
from bloodied.core.errors import Refused, quoted
from bloodied.core.sheet import SIZES, Attack, Reduction, Sheet, modifier
from bloodied.formats import classes, values
from bloodied.formats.abilities.gear import combat_gear
from bloodied.formats.abilities.special.universal import TRUE_FORM
from bloodied.formats.abilities.weights import challenge
from bloodied.formats.attacks import read_attacks
from bloodied.formats.dialect import reading_in
from bloodied.formats.fields import make_sheet, read_value
from bloodied.formats.statblocks.armor import Armor
from bloodied.formats.statblocks.buffs import counted_effects, printed_buffs
from bloodied.formats.statblocks.defences import DefenceLine, read_feats, stoppers
from bloodied.formats.statblocks.listings import descriptions
from bloodied.formats.statblocks.maneuvers import derived_cmd, maneuver_exceptions
from bloodied.formats.statblocks.powers import Powers
from bloodied.formats.statblocks.spell_lists import Caster, Spells
from bloodied.formats.statblocks.srd35_special import amended
from bloodied.formats.words import NOTHING, plain, unbracketed
from bloodied.games import DND35, PATHFINDER

KINDS = "|".join(sorted(classes.TYPE_DICE, key=len, reverse=True))
SIZE = rf"({'|'.join(SIZES)})(?:-sized?)?"
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,3}(?:,[0-9]{3}|[0-9]{0,3})(?![0-9d]|[.,][0-9])")
_DICE = re.compile(r"(?<![0-9])(?:(1/[0-9]) ?|([0-9]{1,4}))d([0-9]{1,3})")
_BONUS = re.compile(r"([+-]) ?([0-9]{1,3}(?:,[0-9]{3}|[0-9]{0,2}))(?![0-9d])")
_SCORE = re.compile(
    r"(?<![a-z])(str|dex|con|int|wis|cha):? ?(?:[0-9]{1,3} ?/ ?)?([0-9]{1,3}|-|none)"
)  # of 16/20, base and present, the second
_TWO_SCORES = re.compile(r"(?:str|dex|con|int|wis|cha):? ?[0-9]{1,3} ?[(\[][0-9]{1,3}[)\]]")
_SAVE = re.compile(r"(?<![a-z])(fort|ref|will)(?:itude|lex)?:? ?([+-]? ?[0-9]{1,3})")
_OTHER_ACS = {
    "touch_ac": re.compile(r"touch(?: ac)?:? (-?[0-9]+)"),
    "flat_footed_ac": re.compile(r"flat-? ?footed(?: ac)?:? (-?[0-9]+)"),
}
_SIZE_BONUSES = (8, 4, 2, 1, 0, -1, -2, -4, -8)
_HOW_OFTEN = re.compile(r"^(?:always|usually|often) ")
_ALIGNMENTS = frozenset({"good", "evil", "lawful", "chaotic"})


@dataclass
class BlockParts:
    """Each as printed, and empty where the source lacks it."""

    name: str
    pathfinder: bool = True
    published: bool = True  # a player's own block isn't, and has no CR or XP
    cr: str = ""
    size: str = ""
    type: str = ""  # with its subtypes
    alignment: str = ""
    classes: str = ""
    hp: str = ""
    hit_dice: str = ""
    ac: str = ""
    touch: str = ""  # these two are also looked for in `ac`
    flat_footed: str = ""
    initiative: str = ""
    speed: str = ""
    bab: str = ""
    cmb: str = ""
    cmd: str = ""
    grapple: str = ""  # 3.5 has this in place of those two
    saves: str = ""
    scores: str = ""
    melee: str = ""
    ranged: str = ""
    feats: str = ""
    skills: str = ""
    immune: str = ""
    resist: str = ""
    aura: str = ""
    special_attacks: str = ""
    abilities: str = ""  # a list of everything else: DR, SR, regeneration, weaknesses
    spells: str = ""  # its lists, each under its heading: "Spells Prepared (CL 5th) 2nd-hold person (DC 15) 1st-..."
    descriptions: str = ""  # paragraphs that start as "Poison (Ex)" does, with their lines and capitals
    gear: str = ""
    combat_gear: str = ""  # wands, potions and the like
    prose: str = ""  # the whole block, in plain words
    stated: Mapping[str, Any] | None = None  # `max_dex` and `bonuses`, from a source that has them
    unread: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()


class _BlockDraft:
    """The fields read so far, with what could not be read and what stands in for it."""

    def __init__(self, parts: BlockParts) -> None:
        self.parts = parts
        self.fields: dict[str, Any] = {"name": read_value("name", parts.name)}
        self.unread, self.assumed = list(parts.unread), list(parts.assumed)

    def number(self, field: str, text: str) -> bool:
        """Take the number that `text` starts with."""
        text = values.text(text)
        if found := _NUMBER.match(text):
            self.fields[field] = read_value(field, found[0])
        elif text not in NOTHING:
            self.unread.append(f"{field} {text}")
        return bool(found)


def d20_sheet(parts: BlockParts) -> Sheet:
    """A sheet of the block's own game, whichever is being played."""
    with reading_in(PATHFINDER if parts.pathfinder else DND35):
        return _sheet(parts)


def _sheet(parts: BlockParts) -> Sheet:
    draft = _BlockDraft(parts)
    subtypes = _identity(draft)
    _hit_dice(draft)
    _figures(draft)
    _armor(draft)
    draft.fields["speed"] = read_value("speed", parts.speed)
    special, immune, unread = maneuver_exceptions(parts.cmb, parts.cmd)
    defences = DefenceLine(special=special, immune=immune, unread=unread, turned=not parts.pathfinder)
    defences.read(parts.abilities)
    defences.read(parts.special_attacks, "an action")
    defences.read(parts.aura, "aura")
    defences.read_list("immune", parts.immune)
    defences.read_list("resist", parts.resist)
    draft.assumed += defences.inherit(draft.fields["subtypes"]) if parts.pathfinder else []
    if "protean" in subtypes and re.search(r"\bchange shape \((?:greater )?polymorph", parts.prose):
        defences.read(TRUE_FORM)
    defences.imply([draft.fields["type"], *subtypes], parts.pathfinder)
    draft.fields |= defences.fields()
    _attacks(draft, subtypes)
    _regeneration(draft)
    _abilities(draft, defences)
    notes = {"unread": (*draft.unread, *defences.unread), "assumed": draft.assumed}
    if parts.published:
        draft.fields["side"] = "foes"
    return make_sheet(draft.fields | notes)


def _identity(draft: _BlockDraft) -> list[str]:
    parts, fields = draft.parts, draft.fields
    kind, _, subtypes = values.text(parts.type).partition("(")
    fields["type"], fields["subtypes"] = read_value("type", kind), values.subtypes_in(parts.type)
    # "Usually chaotic evil" is one alignment, and "any evil" is none.
    with suppress(Refused):
        fields["alignment"] = values.alignment(_HOW_OFTEN.sub("", unbracketed(values.text(parts.alignment[:200]))))
    if parts.size:
        fields["size"] = read_value("size", parts.size)
    else:
        part = re.search(r"([+-][1248]) size", values.text(parts.ac))
        fields["size"] = SIZES[_SIZE_BONUSES.index(int(part[1]) if part else 0)]
        draft.assumed.append(f"size {fields['size']}, from its AC")
    try:
        fields["cr"] = read_value("cr", re.split(r"(?<=[0-9])[ ;(]", values.text(parts.cr))[0])
    except Refused:
        draft.unread.append(f"cr {values.text(parts.cr)}")
    return re.findall(r"[a-z]+", subtypes)


def _hit_dice(draft: _BlockDraft) -> None:
    text, fields = values.text(draft.parts.hit_dice), draft.fields
    roll = "+".join(f"{number or 1}d{sides}" for _, number, sides in _DICE.findall(text))
    if not roll and (counted := re.search(r"\b([0-9]{1,3}) hd\b", text)):
        roll = f"{counted[1]}d{classes.TYPE_DICE.get(fields['type'], 8)}"
        draft.assumed.append(f"hit dice {roll}, from its type")
    if not roll and text:
        raise Refused(f"Can't find hit dice such as 4d8+8 in {quoted(text)}.")
    if not roll:
        draft.assumed.append("plain hit points, as it has no hit dice")
    levels = classes.class_levels(values.text(draft.parts.classes))
    own, racial = classes.split_dice(read_value("hit_dice", roll).sides, levels, fields["type"])
    bonus = sum(int(sign + amount.replace(",", "")) for sign, amount in _BONUS.findall(text))
    heroic = any(name not in classes.NPC_CLASSES for name, _ in levels) and fields["type"] != "undead"
    fields |= {"hit_dice": values.HitDice(own), "racial_hit_dice": values.HitDice(racial, bonus)}
    fields |= {"role": "character" if heroic and not racial else "monster", "class_group": classes.class_group(levels)}
    fields["npc_levels"] = min(len(own), sum(level for name, level in levels if name in classes.NPC_CLASSES))
    if not draft.number("hp", draft.parts.hp) and values.text(draft.parts.hp) not in NOTHING:
        raise Refused(f"hp: {quoted(draft.parts.hp)} is not a whole number.")


def _figures(draft: _BlockDraft) -> None:
    parts, fields = draft.parts, draft.fields
    # Reversed, so that of two printed values the first stands.
    for field, figure in reversed(_SCORE.findall(values.text(parts.scores)) + _SAVE.findall(values.text(parts.saves))):
        fields[field] = read_value(field, figure)
    for twice in _TWO_SCORES.finditer(values.text(parts.scores)):
        draft.assumed.append(f"the first figure of {twice[0]}")
    if fields["type"] in ("undead", "construct"):
        fields.setdefault("con", None)
    if lacking := [ability for ability in SCORES if ability not in fields]:
        draft.assumed.append(f"{', '.join(lacking)} 10")
    if lacking := [save for save in ("fort", "ref", "will") if save not in fields]:
        draft.assumed.append(f"{', '.join(lacking)}: the ability modifier alone")
    fields["feats"] = read_feats(parts.feats)
    if not draft.number("bab", parts.bab):
        fields["bab"] = classes.derived_bab(fields["hit_dice"].sides, fields["racial_hit_dice"].sides)
        draft.assumed.append(f"bab {fields['bab']}, from hit dice")
    if not draft.number("initiative", parts.initiative):
        draft.assumed.append("initiative from Dex and feats")
    manoeuvres = {"cmb": parts.cmb, "cmd": parts.cmd} if parts.pathfinder else {"grapple": parts.grapple}
    for field, text in manoeuvres.items():
        draft.number(field, re.sub(r"^[-–—]+ *[(;].*", "", text))
    if heal := re.search(r"\bHeal ?([+–-][0-9]{1,2})", parts.skills, re.I):
        draft.number("heal_skill", heal[1])


def _armor(draft: _BlockDraft) -> None:
    parts, fields = draft.parts, draft.fields
    text = values.text(parts.ac)
    if not draft.number("ac", text):
        raise Refused(f"ac: {quoted(parts.ac)} is not a whole number." if text else "It has no AC.")
    for field, figure in zip(_OTHER_ACS, (parts.touch, parts.flat_footed), strict=True):
        printed = _OTHER_ACS[field].search(text)
        draft.number(field, figure or (printed[1] if printed else ""))
    armor = Armor(text, plain(parts.gear), parts.prose, fields)
    if parts.pathfinder:
        armor.tell_force_from_worn()
    fields |= armor.figures(parts.stated or {})
    draft.assumed += armor.assumed
    if parts.pathfinder and not parts.cmd and "touch_ac" in fields:
        fields["cmd"] = read_value("cmd", derived_cmd(fields))
        draft.assumed.append(f"CMD {fields['cmd']}, from its touch AC, base attack and Str")


def _attacks(draft: _BlockDraft, subtypes: list[str]) -> None:
    parts, fields = draft.parts, draft.fields
    attacks, unread = read_attacks(parts.melee, parts.ranged, fields.get("str", 10))
    fields["attacks"] = tuple(_empowered(attack, subtypes, fields["dr"]) for attack in attacks)
    draft.unread += unread


def _abilities(draft: _BlockDraft, defences: DefenceLine) -> None:
    parts, fields = draft.parts, draft.fields
    level = max(1, len(fields["hit_dice"].sides) + len(fields["racial_hit_dice"].sides))
    bonuses = {score: modifier(fields.get(score, 10)) for score in SCORES}
    dcs = {score: 10 + level // 2 + bonus for score, bonus in bonuses.items()}
    gear = plain(f"{parts.combat_gear}, {parts.gear}")
    is_unholy = fields.get("type") == "undead" or fields.get("alignment", "").endswith("E")
    powers = Powers(fields["attacks"], dcs, fields["size"], parts.name, level, gear, is_unholy)
    powers.read(defences.others, parts.descriptions)
    buffs = printed_buffs(parts.prose)
    if buffs:
        draft.assumed.append(f"its figures are as printed, with {', '.join(buffs)} already counted")
    best = max(bonuses["int"], bonuses["wis"], bonuses["cha"])
    rating = challenge(fields.get("cr", ""), level)
    caster = Caster(level, bonuses["cha"], best, frozenset(buffs), rating, parts.name)
    spells = Spells(caster._replace(feats=tuple(fields["feats"]), prose=parts.prose))
    spells.read(parts.spells)
    abilities = {ability.name: ability for ability in (*spells.abilities(), *powers.abilities)}
    abilities |= {ability.name: ability for ability in combat_gear(parts.combat_gear, rating, [*abilities.values()])}
    abilities = {name: ability for name, ability in abilities.items() if name not in buffs}
    abilities |= {ability.name: ability for ability in defences.limited}
    played = {name for name, ability in abilities.items() if ability.trigger}
    special = [*defences.special, *powers.special, *counted_effects(buffs)]
    special = [name for name in special if name not in spells.kinds and f"the reprisal of {name}" not in played]
    if not parts.pathfinder:
        levels = classes.class_levels(values.text(parts.classes))
        special = amended(special, dict(descriptions(parts.descriptions)), fields["size"], levels)
    fields |= {"attacks": powers.attacks, "abilities": tuple(abilities.values())}
    fields |= {"cures": values.cures(spells.cures)}
    fields |= {"caster_level": spells.cure_level, "special": values.words(special[: values.MAX_ITEMS])}
    draft.assumed += [*powers.assumed, *spells.assumed]


def _empowered(attack: Attack, subtypes: list[str], dr: tuple[Reduction, ...]) -> Attack:
    """An aligned creature's weapons share its alignment, and claws get past the DR/magic that their owner has."""
    tags = set(_ALIGNMENTS.intersection(subtypes))
    if attack.grip == "natural":
        needed = {word for reduction in dr for word in reduction.bypass.split()}
        tags |= {"magic", "epic"} if "epic" in needed else needed & {"magic"}
    sap = re.search(r"\bsaps?$", attack.name) and attack.grip == "light"  # books don't always say that it is nonlethal
    return attack._replace(tags=attack.tags | tags, nonlethal=attack.nonlethal or bool(sap))


def _regeneration(draft: _BlockDraft) -> None:
    """3.5 says what stops regeneration only in the description."""
    fields = draft.fields
    if not fields.get("regeneration") or fields["regeneration_stopped_by"] or draft.parts.pathfinder:
        return
    sentence = re.search(r"regeneration \((?:ex|su)\):? ([^.]{1,200})", draft.parts.prose)
    words = sentence[1] if sentence else ""
    both = re.search(r"\b(good|evil|lawful|chaotic)-aligned (silver|cold iron|adamantine)(?:ed)? weapons", words)
    fields["regeneration_stopped_by"] = (f"{both[1]} and {both[2]}",) if both else stoppers(words)
    if "descriptor" in words:
        draft.unread.append("the spells that stop its regeneration")
    if not fields["regeneration_stopped_by"]:
        draft.assumed.append("nothing stops its regeneration")
