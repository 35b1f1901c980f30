"""An effect, and reading one from the figures that users write: `attack=+2:morale`."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from bloodied.combat.effects.stance import FLAGS
from bloodied.core.abilities import SCORES, Modifier, Outcome
from bloodied.core.clock import ROUND, parse_span
from bloodied.core.dice import MINUS_SIGNS, NOUGHT, Dice, parse_dice
from bloodied.core.errors import Refused, quoted, unknown
from bloodied.core.sheet import DAMAGE_TYPES, EDGES, ENERGIES, WEAPON_TAGS

BONUSES = (
    *("attack", "melee_attack", "damage", "melee_damage", "ac", "ac_melee", "ac_ranged", "ac_incorporeal"),
    *("cmb", "cmd", "grapple", "save", "fort", "ref", "will", "save_fear", "save_charm", "save_death"),
    *("save_spell", "check", "initiative", "morale", *SCORES),
)
BONUS_TYPES = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent"),
    *("insight", "luck", "morale", "natural", "profane", "racial", "resistance", "sacred", "shield", "size", "trait"),
    *("spell", "cover"),
)
WARDS = ("dr", "resist", "immune", "halves")
# What advantage and disadvantage can be on. Those that end in "against" are others' attacks on its bearer
ROLLS = (
    *("attack", "melee_attack", "against", "near_against", "far_against", "save", "death_save", "check"),
    *("poison_save", "poisoned_save"),
    *(f"{score}_{roll}" for score in SCORES for roll in ("save", "check")),
)
BONUS_DICE = ("attack_die", "save_die", "damage_die")
RANGES = {"miss": (1, 100), "own_miss": (1, 100), "points": (1, 100_000), "images": (1, 19), "actions": (0, 1)}
RANGES |= {"power": (1, 200), "arrows": (2, 4)}
RANGES |= dict.fromkeys(("least_ac", "least_ac_ranged", "ac_floor", "sr"), (1, 100))
RANGES |= {"max_hp": (-100_000, 100_000), "max_percent": (1, 100), "turn_temp": (1, 1000), "base_ac": (1, 100)}
STATS = (*BONUSES, "temp", *WARDS, *RANGES, "ongoing", "heals", *sorted(FLAGS))
STATS += ("advantage", "disadvantage", "fails", *BONUS_DICE)
# What a catalogue entry can say besides its figures
RELATIONS: tuple[str, ...] = (
    "lasts",
    "includes",
    "cancels",
    "then",
    "then_until",
    "ended_by",
    "kinds",
    "barred_by",
    "rolls",
    "but",
)
RELATIONS += ("worsens",)
ENDINGS = {
    **{"damage": "it is hurt", "healing": "it is healed or tended", "turn": "its turn", "fight": "the fight ends"},
    **{"attack": "it attacks", "fainting": "it falls unconscious"},
    **{"attacked": "it is attacked", "casting": "it casts a spell", "long rest": "long rests end it"},
    **{"next turn's end": "its next turn ends", "turn's end": "this turn ends"},
}
_SPELLINGS = {
    **{"saves": "save", "fortitude": "fort", "reflex": "ref", "checks": "check", "init": "initiative"},
    **{"attacks": "attack", "defense": "ac", "defence": "ac", "extra": "extra_attack"},
    **{long: short for short, long in SCORES.items()},
}
_TYPE_SPELLINGS = {"armour": "armor", "natural armor": "natural", "natural armour": "natural", "untyped": ""}
_FIGURE = re.compile(r"([+-]?) ?([0-9]{1,6}) ?[:/ ]? ?(.*)")


class Effect(Struct, frozen=True, omit_defaults=True, cache_hash=True, dict=True):
    name: str
    modifiers: tuple[Modifier, ...] = ()
    temp: Dice = Dice()
    each_turn: tuple[Outcome, ...] = ()  # damage or healing
    lasts: int = 0  # seconds, when none are given; 0 is until cleared
    includes: tuple[str, ...] = ()  # conditions that come with it
    cancels: tuple[str, ...] = ()  # it and these end each other
    then: str = ""  # what follows it, for twice as long as it ran
    ended_by: tuple[str, ...] = ()  # from ENDINGS
    kinds: tuple[str, ...] = ()  # a creature that is immune to one of these is immune to it
    barred_by: tuple[str, ...] = ()  # conditions in which a creature can't take it up
    but: str = ""  # the clauses of its text that no rule runs
    rolls: tuple[str, ...] = ()  # each turn in a fight, one of these, as likely as another
    then_until: str = ""  # one of ENDINGS, for what follows it to last until that instead
    builds_up: bool = True  # where its name is a degree of fear or fatigue: put on again, it becomes the next
    worsens: str = ""  # what takes its place, until cleared, when a save to end it fails

    @cached_property
    def energies(self) -> frozenset[str]:
        """Resisting fire and resisting cold go by one name, but neither stands in for the other."""
        warded = (each.type for each in self.modifiers if each.stat in ("resist", "immune", "halves"))
        return frozenset([*warded, *(each.to for each in self.each_turn)])

    @cached_property
    def stats(self) -> frozenset[str]:
        """Those that it has a figure for."""
        return frozenset([each.stat for each in self.modifiers])

    def figure(self, stat: str) -> int:
        return sum(each.amount for each in self.modifiers if each.stat == stat) if stat in self.stats else 0

    @property
    def climbs(self) -> bool:
        return self.builds_up and not self.inert

    @property
    def inert(self) -> bool:
        return not (self.modifiers or self.each_turn or self.includes or self.rolls) and self.temp == NOUGHT

    @cached_property
    def strength(self) -> float:
        """For telling which of two castings of one effect is the stronger."""
        recurring = sum(each.amount.average for each in self.each_turn)
        return sum(abs(each.amount) for each in self.modifiers) + recurring

    def revised(self, figures: "Effect") -> "Effect":
        """With these figures in place of its own. One that names no type keeps the type that it had."""
        types = {each.stat: each.type for each in self.modifiers}
        given = [each._replace(type=each.type or types.get(each.stat, "")) for each in figures.modifiers]
        kept = [each for each in self.modifiers if each.stat not in {new.stat for new in given}]
        return replace(
            self,
            modifiers=tuple(each for each in (*kept, *given) if each.amount or each.stat == "actions"),
            temp=self.temp if figures.temp == NOUGHT else figures.temp,
            each_turn=figures.each_turn or self.each_turn,
        )

    def check(self) -> None:
        """Refuse one that could do nothing as it stands."""
        if any(each.stat in ("resist", "immune") and not each.type for each in self.modifiers):
            raise Refused(f"{self.name} needs its energy, as in: is {self.name} fire")
        if "points" in self.stats and self.stats.isdisjoint(WARDS):
            raise Refused(f"{self.name}: points limits a dr, resist or immune, and there is none.")


def effect_name(text: str) -> str:
    name = " ".join(text.lower().split())
    if not re.fullmatch(r"[^\W\d][^\x00-\x1f\"=#<>]{0,39}", name):
        raise Refused(f"An effect's name starts with a letter and has at most 40 characters, unlike {quoted(text)}.")
    return name


def read_effect(name: str, figures: Iterable[tuple[str, object]], a_round: int = ROUND) -> Effect:
    """From the keys of a catalogue's table or a line. A key may come twice, or hold a list."""
    effect = Effect(effect_name(name))
    for key, given in figures:
        stat = key.strip().lower().replace("-", "_").replace(" ", "_")
        stat = _SPELLINGS.get(stat, stat)
        if stat == "but":
            effect = replace(effect, but=" ".join(str(given).split())[:300])
            continue
        for value in given if isinstance(given, list) else [given]:
            try:
                effect = _with(effect, stat, str(value).translate(MINUS_SIGNS).strip().lower(), a_round)
            except Refused as refusal:
                raise Refused(f"{effect.name}: {refusal}") from None
    if len(effect.modifiers) + len(effect.each_turn) > 30:
        raise Refused(f"{effect.name} is past the limit of 30 figures.")
    return effect


def read_catalogue(tables: object, a_round: int) -> dict[str, Effect]:
    """From `[effects.NAME]` tables."""
    if not isinstance(tables, Mapping) or not all(isinstance(table, Mapping) for table in tables.values()):
        raise Refused('Each effect is a table of its own, headed like [effects."war song"].')
    effects = (read_effect(name, table.items(), a_round) for name, table in tables.items())
    return {effect.name: effect for effect in effects}


def _with(effect: Effect, stat: str, text: str, a_round: int) -> Effect:
    match stat:
        case "temp":
            return replace(effect, temp=_amount(stat, text))
        case "ongoing":
            amount, _, energy = text.replace(":", " ").partition(" ")
            harm = Outcome("damage", _amount(stat, amount), energy if energy in ("", "weapon") else _energy(energy))
            return replace(effect, each_turn=(*effect.each_turn, harm))
        case "heals":
            return replace(effect, each_turn=(*effect.each_turn, Outcome("heal", _amount(stat, text))))
        case "lasts":
            return replace(effect, lasts=parse_span(text, a_round))
        case "then" | "worsens":
            return replace(effect, **{stat: effect_name(text)})
        case "ended_by" | "then_until" if text not in ENDINGS:
            raise unknown("ending", text, ENDINGS)
        case "then_until":
            return replace(effect, then_until=text)
        case "builds_up":
            return replace(effect, builds_up=text in ("true", "yes", "1"))
        case "attack" | "save" | "damage" if re.match("[+-]?1?d[0-9]", text):
            stat += "_die"
        case "includes" | "cancels" | "ended_by" | "kinds" | "barred_by" | "rolls":
            return replace(effect, **{stat: (*getattr(effect, stat), effect_name(text))})
    return replace(effect, modifiers=(*effect.modifiers, _modifier(stat, text)))


def _amount(stat: str, text: str) -> Dice:
    amount = parse_dice(text)
    if amount.maximum < 1:
        raise Refused(f"{stat} must be above 0, not {quoted(text)}.")
    return amount


def _energy(text: str) -> str:
    if text not in (known := dict.fromkeys((*ENERGIES, *DAMAGE_TYPES, *EDGES))):
        raise unknown("energy", text, known)
    return text


def _modifier(stat: str, text: str) -> Modifier:
    if stat not in STATS:
        raise unknown("figure", stat, (*STATS, *RELATIONS))
    if stat in FLAGS:
        if text not in ("true", "yes", "1", "+1", "false", "no", "0"):
            raise Refused(f"{stat} must be true or false, not {quoted(text)}.")
        return Modifier(stat, int(text not in ("false", "no", "0")))
    if stat in ("advantage", "disadvantage", "fails"):
        if (roll := re.sub("[- ]", "_", text).removesuffix("s")) not in ROLLS:
            raise unknown("roll", text, ROLLS)
        return Modifier(stat, 1, roll)
    if stat in BONUS_DICE:
        if not (die := re.fullmatch(r"([+-]?)(?:1?d)?([2-9]|1[0-9]|20)(?:[: ]([a-z]+))?", text)):
            raise Refused(f"{stat} needs one die, such as {stat}=+1d4, not {quoted(text)}.")
        return Modifier(stat, int(die[1] + die[2]), _energy(die[3]) if die[3] else "")
    if stat == "halves":
        kind, _, unless = text.partition(" unless ")
        if unless not in ("", "magic"):
            raise Refused(f"halves takes a type of damage, and perhaps 'unless magic', not {quoted(text)}.")
        return Modifier(stat, 1, text if kind == "all" or _energy(kind) else "")
    if stat == "immune":
        return Modifier(stat, 1, "" if text == "energy" else effect_name(text))
    if stat == "resist":
        text = re.sub(r"^([a-z]+)[ :]([0-9]+)$", r"\2:\1", text)
    if not (figure := _FIGURE.fullmatch(text.removesuffix("%"))):
        raise Refused(f"{stat} needs a number, such as {stat}=2, not {quoted(text)}.")
    amount, kind = int(figure[1] + figure[2]), figure[3]
    low, high = RANGES.get(stat, (-100, 100) if stat in BONUSES else (1, 1000))
    if not low <= amount <= high:
        raise Refused(f"{stat} must be from {low} to {high}, not {amount}.")
    return Modifier(stat, amount, _type(stat, kind) if kind else "")


def _type(stat: str, text: str) -> str:
    if stat == "resist":
        return _energy(text)
    if stat == "dr":
        bypass = text if text == "-" else text.replace("cold-iron", "cold iron")
        for tag in re.split(" and | or ", bypass):
            if tag not in ("-", *WEAPON_TAGS):
                raise unknown("way past DR", tag, WEAPON_TAGS)
        return bypass
    if stat not in BONUSES:
        raise Refused(f"{stat} is a plain number, with no {quoted(text)}.")
    kind = _TYPE_SPELLINGS.get(spaced := re.sub("[-_]", " ", text), spaced)
    if kind and kind not in BONUS_TYPES:
        raise unknown("bonus type", text, BONUS_TYPES)
    return kind
