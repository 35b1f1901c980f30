"""Pathfinder stat blocks. Line breaks are dropped first, so it can't matter where a paste was wrapped."""

import re
from collections.abc import Iterator

from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.gear import arms_among, may_fight
from bloodied.formats.statblocks.d20 import KINDS, SIZE, BlockParts, d20_sheet
from bloodied.formats.statblocks.spell_lines import HEADING
from bloodied.formats.statblocks.spell_lists import kind_of
from bloodied.formats.words import flat, name_above, plain, split

_HEADING = re.compile(
    r"(?<![a-z])CR:?\s{0,9}([0-9]{1,2}(?:/[0-9]{1,2})?|-)(?:\s?/\s?MR\s[0-9]{1,2})?\)?"
    r"(?=[ \t]{0,40}(?:$|\(?XP\b|\(?[0-9,]{2,9} XP|Source\b))",
    re.I | re.M,
)
_POINTS = r"\bhp:?\s{0,9}(?:-?[0-9]{1,4} ?/ ?)?([0-9][0-9,]{0,6})"
# Words may stand on either side of the bracket: "hp 30, currently 12 (4d10+8)" or "hp 30 (normally 34; 4d10+8)".
_HP = re.compile(
    rf"{_POINTS}\s{{0,9}}(?:each\s{{1,9}}|\([^()]{{1,40}}\)\s?|(?:currently|normally|plus|with)\s[^();\n]{{1,30}})??"
    r"[(\[]\s?(?:[^()\[\]]{1,60}?[ ;,])??(?=[0-9]{1,3}(?:d[0-9]|\s{1,9}HD))([^()\[\]]{1,150})[)\]]",
    re.I,
)
_WOUNDED = re.compile(r"\bcurrently,? -?[0-9]+|\bnormally,? [0-9]+|(?<=hp )-?[0-9]+ ?/ ?[0-9]+", re.I)
_BEGUN = re.compile(r"\b(?:XP|Init|AC|hp):?\s{0,9}[+-]?[0-9]", re.I)
_INIT = re.compile(r"\bInit(?:iative)?:? ?([+-]? ?[0-9]{1,3})", re.I)
_COUNTS = re.compile(r"\bInit(?:iative)?:? ?([+-]?[0-9]{1,3})M? ?/ ?([+-]?[0-9]{1,3})", re.I)
_WRAPPED_KINDS = KINDS.replace(" ", r"\s")
_KIND = re.compile(
    rf"(?:\b(?:[LNC][GNE]|N|any alignment(?: \([a-z ]{{1,30}}\))?)\s{{1,9}})?\b{SIZE}\s{{1,9}}"
    rf"((?:{_WRAPPED_KINDS})\b(?:\s\([^()]{{0,200}}\))?)",
    re.I,
)
_PREAMBLE = re.compile(r"(?:XP|Source)\b|.* [0-9]{1,2}(?: \(Pathfinder [^()]*\))?$", re.I)
_AC = re.compile(r"\bAC:? ?(?=[0-9])", re.I)
_AC_LINE = re.compile(r"\bAC:? ?[0-9]+[,;]? touch", re.I)
_SAVES = re.compile(r"\bFort(?:itude)?:? ?[+-]? ?[0-9].{0,120}?Will:? ?[+-]? ?[0-9]{1,3}", re.I)
_SCORES = re.compile(r"\bStr:? ?[0-9-](?:(?!Str\b).){0,120}?(?<![a-z])Cha:? ?(?:[0-9]{1,3}|-)", re.I)
_BAB = re.compile(r"\b(?:Base Atk|Base Attack(?: Bonus)?|BAB)[:.]? ?([+-]? ?[0-9]{1,3})", re.I)
_MANEUVERS = re.compile(r"\b(CM[BD]):? ?((?:[+-]? ?[0-9]{1,3}|-(?= ?\())(?: ?\([^()]{1,200}\))?)", re.I)
_GRAPPLE = re.compile(r"\b(?:Grp|Grapple):? ?([+-] ?[0-9]{1,3}|-)")
_NAMES = (
    "Defensive Abilities|Defensive Ability|Immune|Immunities|Resist|Weaknesses|Weakness|Offense|Offence|Speed|Spd"
    "|Melee|Ranged|Space|Reach|Special Attacks|Special Attack|Special Actions|Atk Options|Base Atk|Feats|Skills"
    "|Languages|Combat Gear|Other Gear|Gear|Possessions|Ecology|Environment|Organization|Treasure|Aura|Defenses"
    "|Defense|Defence|Statistics"
)
_CAPITALISED = "|".join(f"{name[0]}(?i:{name[1:]})" for name in _NAMES.split("|"))
_UNCAPITALISED = re.compile(r"(?<![0-9]\n)^(?:(?:melee|ranged)(?=:? [^\n().]{1,60}[+-][0-9])|dr(?=:? [0-9]))", re.M)
_LABEL = re.compile(rf"\b(?:({_CAPITALISED}|DR|SR|SQ)|{HEADING.pattern})(?![\w-]):?")
_ANY_CASE_LABEL = re.compile(
    rf"(?!(?<=[0-9] )(?:melee|ranged))\b(?:({_NAMES}|DR|SR|SQ)|(?:[a-z]+ )?(Spell-like Abilities|Spells))(?![\w-]):?",
    re.I,
)
_ABILITY_LABELS = ("defensive abilities", "defensive ability", "weakness", "weaknesses")
_BARE_ENERGY = re.compile(r"^(?:acid|cold|electricity|fire|sonic)(?=$|[,;])", re.I)  # as a weakness
_PLAYED_SENSES = re.compile("all-around vision|blindsight|(?:life|spirit|thought)sense|see invisibility|true seeing")
_ATTACK_LABELS = ("special attack", "special attacks", "special actions", "atk options")


def starts(text: str) -> Iterator[tuple[int, str]]:
    """Where each block begins, and its creature's name."""
    headings = list(_HEADING.finditer(text))
    named = []
    for heading, following in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        if _BEGUN.search(text, heading.end(), min(following, heading.end() + 1500)):
            named.append(heading.start())
            yield name_above(text, heading.start())
    # A player's character has no CR, so its name is the line above its class and size.
    before, later = 0, iter([*named, len(text)])
    upcoming = next(later)
    for hp in _HP.finditer(text):
        if upcoming > hp.start():
            yield _unrated(text, max(before, hp.start() - 1500), hp.start())
        while upcoming < hp.start():
            upcoming = next(later)
        before = hp.end()


def _unrated(text: str, earliest: int, hp: int) -> tuple[int, str]:
    for mark in (_KIND, _INIT, _AC):
        if found := list(mark.finditer(text, earliest, hp)):
            at, name = name_above(text, found[-1].start())
            for _ in range(3):
                if _PREAMBLE.match(name) and (higher := name_above(text, at))[1]:
                    at, name = higher
            return at, name
    return name_above(text, hp)


def read(name: str, block: str) -> Sheet:
    text = flat(_UNCAPITALISED.sub(lambda label: label[0].upper(), block) if not block.islower() else block)
    hp = _HP.search(text) or re.search(
        rf"{_POINTS}(?:[;,] ([0-9]{{1,3}}d[0-9][0-9d+-]*))?", _SAVES.split(text)[0], re.I
    )
    if not hp:
        raise Refused("It has no hp line such as 'hp 30 (4d8+12)'.")
    head, body = text[: hp.start()], text[hp.end() :]
    scores = _scores(body)
    fighting, rest = (body[: scores.start()], body[scores.end() :]) if scores else (body, body)
    # Tactics may quote a second set of figures, for the creature without its spells or rage.
    fighting = re.split(
        r"\b(?:Tactics|TACTICS|(?i:(?:tactics )?(?:before|during) combat|base statistics))\b", fighting
    )[0]
    rest = re.split(r"\b(?:Special Abilities|SPECIAL ABILITIES|Description|DESCRIPTION)\b", rest)[0]
    saves = _SAVES.search(fighting)
    healing, fighting = (fighting[: saves.start()], fighting[saves.end() :]) if saves else ("", fighting)
    above, below, after = _sections(head), _sections(fighting), _sections(rest)
    parts = BlockParts(name, hp=hp[1].rstrip(","), hit_dice=hp[2] or "", saves=_found(saves), scores=_found(scores))
    if wounded := _WOUNDED.search(text, hp.start(), hp.end() + 20):
        parts.assumed = (f"full health at {parts.hp} hp, though the block says {wounded[0]}",)
    _read_head(parts, head)
    parts.bab = _found(_BAB.search(rest[:300]) or _BAB.search(fighting), 1)
    parts.melee, parts.ranged = below.get("melee", ""), below.get("ranged", "")
    parts.immune, parts.resist = below.get("immune") or below.get("immunities", ""), below.get("resist", "")
    parts.feats, parts.skills = after.get("feats", ""), after.get("skills", "")
    parts.gear = ", ".join(after.get(label, "") for label in ("gear", "other gear", "possessions", "treasure"))
    parts.combat_gear = ", ".join((after.get("combat gear", ""), *arms_among(parts.gear)))
    parts.speed = below.get("speed") or below.get("spd", "")
    parts.prose = plain(text)
    maneuvers = {label.lower(): figure for label, figure in reversed(_MANEUVERS.findall(rest[:300] or fighting))}
    parts.cmb, parts.cmd = maneuvers.get("cmb", ""), maneuvers.get("cmd", "")
    # The last books of 3.5 have this layout too.
    if not maneuvers and (grapple := _GRAPPLE.search(rest[:300]) or _GRAPPLE.search(fighting)):
        parts.pathfinder, parts.grapple = False, grapple[1]
    parts.abilities = _abilities(healing, below, after.get("sq", ""))
    parts.abilities += "".join(f"; {sense}" for sense in _PLAYED_SENSES.findall(head.lower()))
    parts.abilities += "; dual initiative" * _has_two_turns(head)
    parts.special_attacks = "; ".join(_closed(below.get(label, "")) for label in _ATTACK_LABELS)
    parts.aura = _AC_LINE.split(above.get("aura", ""))[0]
    parts.spells = fighting[casting.start() :] if (casting := HEADING.search(fighting)) else ""
    parts.descriptions = block
    return d20_sheet(parts)


def _has_two_turns(head: str) -> bool:
    """Its second count is 20 lower. Any other second figure is for some other form or place."""
    counts = _COUNTS.search(head)
    return "dual initiative" in head.lower() or bool(counts and int(counts[1]) - int(counts[2]) == 20)


def _found(match: re.Match[str] | None, group: int = 0) -> str:
    return match[group] if match else ""


def _scores(body: str) -> re.Match[str] | None:
    """The set that Base Atk follows, where there are several."""
    every = list(_SCORES.finditer(body))
    followed = [found for found in every if _BAB.search(body, found.end(), found.end() + 30)]
    return next(iter(followed or every), None)


def _sections(text: str) -> dict[str, str]:
    """The text after each label, by the label in lower case."""
    cased = not (text.islower() or text.isupper())
    labels = list((_LABEL if cased else _ANY_CASE_LABEL).finditer(text))
    sections = {"": text[: labels[0].start()] if labels else ""}
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), len(text)], strict=False):
        name, value = (label[1] or label[2]).lower(), text[label.end() : end].strip(" ;,")
        if name in sections and name in ("melee", "ranged", "dr"):
            sections[name] += (", dr " if name == "dr" else " or ") + value
        sections.setdefault(name, value)
    return sections


def _read_head(parts: BlockParts, head: str) -> None:
    heading, initiative, acs = _HEADING.search(head), _INIT.search(head), list(_AC.finditer(head))
    rating = heading or re.search(r"\bCR:? ?([0-9]{1,2}(?:/[0-9]{1,2})?)", head, re.I)
    parts.cr, parts.initiative = _found(rating, 1), _found(initiative, 1)
    parts.published = bool(rating or re.search(r"\bXP:? [0-9]", head))
    # An aura may quote an AC too, but only the creature's own goes on to its touch AC.
    if own := [ac for ac in acs if "touch" in head[ac.end() : ac.end() + 40].lower()] or acs[-1:]:
        parts.ac = head[own[0].end() :]
    between = (rating.end() if rating else 0, initiative.start() if initiative else len(head))
    if kinds := list(_KIND.finditer(head, *between)):
        parts.size, parts.type = kinds[-1][1], kinds[-1][2]
        parts.alignment = kinds[-1][0].split()[0]
        line = head[rating.end() if rating else len(parts.name) : kinds[-1].start()]
        parts.classes = re.sub(r"(?i)\bSource .{0,200}?(?=XP)|\bXP:? [0-9,]+|\bpg\. [0-9]+", " ", line)[-300:]


def _abilities(healing: str, sections: dict[str, str], qualities: str) -> str:
    listed = [healing, *(sections.get(label, "") for label in _ABILITY_LABELS)]
    listed[-2:] = [_BARE_ENERGY.sub(r"vulnerable to \g<0>", each) for each in listed[-2:]]
    # What follows the saves. The commas of "+2 vs. poison, spells, and spell-like abilities" part no items.
    listed.append(re.sub(r"\bvs\. [^;+]*[^;+, ]", lambda bonus: re.sub(",( and)?", " and", bonus[0]), sections[""]))
    listed += [f"{label} {sections[label]}" for label in ("dr", "sr") if label in sections]
    listed += [kind_of(label) for label in sections if label.startswith(("spell", "extracts", "psychic"))]
    listed += [item for item in split(qualities) if may_fight(item)]
    return "; ".join(map(_closed, listed))


def _closed(text: str) -> str:
    """A bracket left open must not swallow the next list."""
    return text + ")" * (text.count("(") - text.count(")"))
