"""A block's lists of spells and spell-like abilities, to cures and abilities."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.coverage import (
    GROUND_SPELLS,
    LESSER_SPELLS,
    OTHER_SPELLS,
    SPELL_LISTS,
    UTILITY_SPELLS,
    idle_list,
)
from bloodied.formats.abilities.metamagic import best_uses
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.spell_limits import as_limited, is_narrowed, needs_a_place, spares_a_party
from bloodied.formats.abilities.spell_ranks import SPONTANEOUS, is_outclassed, level_of
from bloodied.formats.abilities.spells import (
    CASTER_LEVEL,
    CHANGED,
    CURES,
    METAMAGIC,
    SHIELDS,
    VANISHING,
    WARDS_OFF,
    cast,
    formula_for,
    is_swift,
    reprisal_of,
)
from bloodied.formats.abilities.summonings import rated, summoning
from bloodied.formats.statblocks.spell_lines import ListedSpell, listed_in, lists_in, with_slots
from bloodied.formats.words import plain, regex

SPELLS, SPELL_LIKE = "spells", "spell-like abilities"  # as a block names the two kinds of list
MAX_SPELLS = 60
MAX_USES = 100  # a day, which stands for at will among cures

_CASTS_AS = re.compile(r"\bas an? ([1-9][0-9]?)(?:st|nd|rd|th)-level")
# Constant, yet in none of the block's figures.
_UNPRINTED = re.compile(
    "blur|displacement|blink|greater invisibility|freedom of movement|protection from spells|death ward|mirror image"
    "|spell turning|(?:lesser )?globe of invulnerability|statue|mislead"
)
# Cast long before a fight, and so often in its tactics and not in its lists.
_SERVANTS = re.compile(
    r"\b(?:liveoak|shambler|changestaff|elemental swarm|contingency|simulacrum|planar (?:ally|binding))\b"
)
_ELEMENTALS = {2: "small", 4: "medium", 5: "large", 6: "huge", 7: "greater", 8: "elder"}  # by the spell's level
_ARCANA = re.compile(r"\b(acid|cold|electricity|fire) spells deal \+1 (?:point of )?damage per die")
_FORM_FEAT = re.compile(r"(quicken|empower) spell-like ability \((.+)\)")
_SENSES = ("true seeing", "see invisibility")  # the rules look for these among its abilities


class Caster(NamedTuple):
    level: int  # its hit dice, for a list that gives no caster level
    charisma: int  # the modifiers that set a DC that isn't printed
    best: int
    running: frozenset[str]  # the spells that its printed figures already count
    challenge: float = 0
    name: str = ""
    feats: tuple[str, ...] = ()
    prose: str = ""  # its whole block, in plain words

    @property
    def names(self) -> str:
        """With any other that its descriptions go on calling it by."""
        subjects = Counter(re.findall(r"\b(?:an?|the) ([a-z]{4,20})(?:'s| can) ", self.prose))
        return " ".join((self.name, *(word for word, times in subjects.most_common(1) if times > 1)))

    @property
    def tactics(self) -> str:
        found = re.search(
            r"\b(?:before|during) combat\b(.{0,1500}?)\b(?:base statistics|statistics|str [0-9])", self.prose
        )
        return found[1] if found else ""


class Casting(NamedTuple):
    """What `cast` needs to know of a spell."""

    caster_level: int
    dc: int
    uses: int
    how: str
    energy: str = ""
    affinity: str = ""
    brackets: str = ""

    def of(self, name: str, *, swift: bool = False) -> Ability:
        spell = cast(name, self.caster_level, self.dc, self.uses, self.how, self.energy, self.affinity, swift=swift)
        return as_limited(spell, self.brackets)


@dataclass
class Spells:
    caster: Caster
    cures: Counter[int] = field(default_factory=Counter)
    cure_level: int = 0
    kinds: set[str] = field(default_factory=set)  # of the lists that were found
    assumed: list[str] = field(default_factory=list)
    _castings: dict[str, Casting] = field(default_factory=dict)
    _shown: dict[str, list[str]] = field(default_factory=lambda: {name: [] for name in SPELL_LISTS})
    _others: list[Ability] = field(default_factory=list)  # summonings and reprisals
    _unrun: list[tuple[str, int | None]] = field(default_factory=list)  # each with its level, if that is known
    _slots: dict[int, int] = field(default_factory=dict)  # of a caster who doesn't prepare, by level
    _levels: dict[str, int] = field(default_factory=dict)  # of the spells that it knows

    def read(self, text: str) -> None:
        """`text` keeps its capitals, and may hold several lists, each under its heading."""
        for heading, body in lists_in(text):
            stated = regex(CASTER_LEVEL).search(plain(body)) or _CASTS_AS.search(text)
            level = int(stated[1]) if stated else self.caster.level
            if not stated:
                self.assumed.append(f"caster level {level}, from hit dice")
            score = self.caster.best if "Prepared" in heading else self.caster.charisma
            base = re.search(r"DC ([0-9]{1,2}) ?\+ ?spell level", body)
            listed = list(with_slots(listed_in(body), body) if "Known" in heading else listed_in(body))
            self.kinds.add(kind_of(heading))
            if not listed:
                self._shown[OTHER_SPELLS].append(heading.lower())
            if "Known" in heading and any(spell.level for spell in listed):
                self.assumed.append(SPONTANEOUS)
                self._slots |= {spell.level: spell.uses for spell in listed if spell.level}
                self._levels |= {spell.name: spell.level for spell in listed if spell.level}
            for spell in listed:
                self._add(spell, level, int(base[1]) if base else 10 + score)
        if self.caster.level >= 4 and re.search(r"\bDomains? (?:\w+, )?Animal\b", text):
            self._shown["animal companion"] = ["of its domain"]
        self._unrun += [(name, None) for name in _SERVANTS.findall(self.caster.tactics) if self.kinds]

    def _add(self, spell: ListedSpell, caster_level: int, base_dc: int) -> None:
        if "already cast" in spell.brackets or (spell.name in self.caster.running and spell.uses == 1):
            return
        formula = formula_for(spell.name)
        printed = re.search(r"\bdc ?([1-9][0-9]?)\b", spell.brackets)
        if formula and spell.name in WARDS_OFF and spell.constant:
            self._others.append(reprisal_of(spell.name, caster_level, int(printed[1]) if printed else base_dc + 8))
        elif formula and spell.name in WARDS_OFF:
            self._shown[f"the reprisal of {spell.name}"] = ["on those who strike it"]
        if tier := CURES.get(METAMAGIC.sub("", spell.name, count=1)):
            self.cures[tier] = min(MAX_USES, self.cures[tier] + (spell.uses or MAX_USES))
            self.cure_level = max(caster_level, self.cure_level)
        elif spell.constant and spell.name in _SENSES:
            self._shown[spell.name] = ["constant"]
        elif _stands_ready(spell, self.caster):
            self._unrun.append((spell.name, None))
        elif idle := _idle_list(spell, self.caster):
            self._shown[idle].append(spell.name)
        elif _says_what_comes(spell):
            lasts, caster = f"{caster_level} rounds" if formula else "1 hour", self.caster
            call = summoning(spell.name, _what_comes(spell), spell.uses, caster.names, caster.challenge, lasts)
            self._others += [call] if call else []
            self._unrun += [] if call else [(spell.name, _level(spell, base_dc))]
        elif earlier := self._castings.get(spell.name):
            uses = min(MAX_USES, earlier.uses + spell.uses) if earlier.uses and spell.uses else 0
            self._castings[spell.name] = earlier._replace(uses=uses)
        elif formula and len(self._castings) < MAX_SPELLS and not is_narrowed(spell.name, spell.brackets):
            dc = int(printed[1]) if printed else base_dc + (spell.level or formula.level)
            how = "running" if spell.constant else "self" if "self only" in spell.brackets else ""
            energy = re.search(r"\b(?:acid|cold|electricity|fire|sonic)\b|$", spell.brackets)
            arcana = _ARCANA.search(self.caster.prose) if spell.level else None
            choices = energy[0] if energy else "", arcana[1] if arcana else ""
            own_level = regex(CASTER_LEVEL).search(spell.brackets)
            level = int(own_level[1]) if own_level else caster_level
            self._castings[spell.name] = Casting(level, dc, spell.uses, how, *choices, spell.brackets)
        else:
            self._unrun.append((spell.name, _level(spell, base_dc)))

    def _by_feats(self) -> dict[str, Casting]:
        """The forms that its feats give its spell-like abilities, where its lists don't show them."""
        chosen = filter(None, map(_FORM_FEAT.fullmatch, self.caster.feats))
        forms = {f"{each[1]}ed {each[2]}": self._castings[each[2]] for each in chosen if each[2] in self._castings}
        unlisted = {name: casting for name, casting in forms.items() if name not in self._castings}
        return {name: casting._replace(uses=min(3, casting.uses or 3)) for name, casting in unlisted.items()}

    def _stays_slow(self, spell: Ability) -> bool:
        """A summoning can't be a free action. One that is far beneath its caster loses little by taking a turn."""
        calls = any(each.kind == "summon" for each in spell.outcomes)
        return calls and is_outclassed("", level_of(spell.name), self.caster.challenge, ())

    def abilities(self) -> list[Ability]:
        """One for each spell that can be run, and then the lists of those that can't."""
        castings = dict(self._castings)
        known = {castings[name].of(name): level for name, level in self._levels.items() if name in castings}
        for prefix, name, uses in best_uses(self.caster.feats, known, self._slots):
            castings.setdefault(prefix + name, castings[name]._replace(uses=uses))
        castings |= self._by_feats()
        run = [casting.of(name) for name, casting in castings.items()]
        quick = [place for place, each in enumerate(run) if is_swift(each.name) and not self._stays_slow(each)]
        quick = [place for place in quick if run[place].on == "foes"] or quick[:1]
        if len(quick) == 1:  # a turn has only one swift action
            run[quick[0]] = castings[run[quick[0]].name].of(run[quick[0]].name, swift=True)
        shown = {name: list(names) for name, names in self._shown.items()}
        changed = [(each.name, level_of(each.name)) for each in run if CHANGED in each.text]
        for name, level in (*self._unrun, *changed):
            lesser = is_outclassed(name, level, self.caster.challenge, run)
            shown[LESSER_SPELLS if lesser else OTHER_SPELLS].append(name)
        return [
            *run,
            *self._others,
            *(written(name, (), [", ".join(dict.fromkeys(names))]) for name, names in shown.items() if names),
        ]


def kind_of(heading: str) -> str:
    return SPELL_LIKE if heading.lower().startswith("spell-") else SPELLS


def _idle_list(spell: ListedSpell, caster: Caster) -> str:
    """The list for one that has no bearing on a fight."""
    name = METAMAGIC.sub("", spell.name, count=1)
    if name in ("darkness", "deeper darkness"):  # what they do hangs on the light, and on who sees in it
        return ""
    if name == "plane shift":  # unless it is limited, a touch sends a foe away for good
        return UTILITY_SPELLS if re.search(r"self|willing|only", spell.brackets) else ""
    if needs_a_place(spell.brackets):
        return GROUND_SPELLS
    if spell.constant and formula_for(name):
        return "" if _UNPRINTED.fullmatch(name) else UTILITY_SPELLS
    return UTILITY_SPELLS if spell.level == 0 or spares_a_party(name, spell.brackets) else idle_list(name)


def _stands_ready(spell: ListedSpell, caster: Caster) -> bool:
    """It takes no turn of the fight, and does what no rule runs."""
    if spell.constant and formula_for(spell.name) and not _idle_list(spell._replace(constant=False), caster):
        return cast(spell.name, 1, 0, 0).on == "foes"
    unseen = spell.name == VANISHING or (spell.constant and spell.name == "invisibility")
    return unseen or (spell.name in SHIELDS and spell.name in caster.tactics)


def _what_comes(spell: ListedSpell) -> str:
    """Its brackets, with "water elementals only" as the one elemental that its level allows."""
    found = re.search(
        r"\b(air|earth|fire|water) elementals? only|(?:swimming|sea|aquatic) creatures only", spell.brackets
    )
    size = _ELEMENTALS.get(level_of(spell.name) or 0)
    if found and size:
        return f"1 {size} {found[1] or 'water'} elemental"
    one = re.fullmatch(r"([a-z' -]+?)(?: only)?\)?", spell.brackets)
    return f"1 {one[1]}" if one and rated(one[1]) else spell.brackets


def _says_what_comes(spell: ListedSpell) -> bool:
    """Whether it is a summoning that leaves no free choice from the spell's list."""
    limited = re.search(r"[a-z]{4}", spell.brackets) and spell.name.startswith("summon ")
    return spell.name == "summon" or bool(limited and (formula_for(spell.name) or spell.brackets.startswith("level ")))


def _level(spell: ListedSpell, base_dc: int) -> int | None:
    """None for one that takes no turn. A summoning of its own kind is stronger than its level says."""
    if spell.constant or spell.name == "summon":
        return None
    printed = re.match(r"dc ([1-9][0-9]?)\b", spell.brackets)
    by_dc = int(printed[1]) - base_dc if printed else 0
    return spell.level or level_of(METAMAGIC.sub("", spell.name, count=1)) or (by_dc if by_dc > 0 else None)
