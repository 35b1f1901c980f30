"""Old-school abilities. The attack line names them, and the notes, if there are any, say what they do."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bloodied.core.names import several
from bloodied.core.sheet import Attack
from bloodied.formats.statblocks.oldschool_accounts import AMOUNT, EASED, NUMBERS, SAVE, Account
from bloodied.formats.statblocks.oldschool_attacks import PrintedBlow
from bloodied.formats.statblocks.oldschool_notes import RULE, PrintedNote

HABITS = "habits"
MAX_SHOWN = 900

_COUNT = r"(?:[1-9]|one|two|three|double)"
_DRAIN = (
    rf"(?:{_COUNT} )?(?:(?:energy|level|life)[ -])?drain(?:s|ing)?(?: {_COUNT} (?:energy )?levels?)?"
    rf"(?: \({_COUNT} levels?\))?(?: (?:with|per|on) (?:a )?hit)?|{_COUNT} levels?"
)


class Known(NamedTuple):
    """A rider that a block may give by its name alone."""

    named: str  # as an attack line or a list of specials words it
    told: str  # as prose does
    phrases: tuple[str, ...]
    assumed: str = ""


_KNOWN = {
    "poison": Known(
        r"(?:(?:lethal|deadly|fatal) )?(?:poison(?:ous)?|venom)(?: (?:bite|sting))?|save(?: vs\.? \w+)? or die",
        r"poison|venom",
        ("save vs poison", "death"),
        "its poison is save or die",
    ),
    "energy drain": Known(
        _DRAIN, r"(?:energy|level)s? drain|drains? .{0,20}levels?", ("1 level",), "it drains one level with each hit"
    ),
    "paralysis": Known(
        r"paraly\w+(?: touch)?",
        r"paraly[sz](?:ed|es?|ing|ation)|(?<!vs\. )paralysis",
        ("save vs paralysis", "paralyzed", "for 2d4 turns"),
        "its paralysis lasts 2d4 turns",
    ),
    "petrification": Known(
        r"petrif\w+(?: touch)?|turns? to stone", r"petrif|to stone", ("save vs paralysis", "petrified")
    ),
}
_LABELS = {"poison": "poisoned", "disease": "diseased"}  # for one whose effect no rule runs
_CONDITIONS = {"unconsciousness": "unconscious", "blindness": "blinded", "sleep": "asleep"}
_SHAPE = re.compile(r"\b(line|cone|cloud)\b")
_ENERGIES = {"fire": "fire|flame|heat", "cold": "cold|frost", "electricity": "lightning", "acid": "acid"}
# Plain prose is mostly lore, so it takes more to show that a sentence of it is a rule.
_FIGURED = re.compile(
    r"[0-9]d[0-9]|[+-][1-9]|\b(?:sav(?:es?|ing)|damage|hit|immun|harmed|unaffected|rounds?|spells?|regenerat)"
)
_SOMETIMES = re.compile(r"\b[0-9]+(?:-in-[0-9]+|%) chance")
_HUG = re.compile(r"\bhug\b")
_UNBIDDEN = re.compile(r"\b(?:stench|gaze|aura)\b")  # these cost no action


class OldSchoolPowers(NamedTuple):
    attacks: tuple[Attack, ...]
    abilities: list[str]
    special: list[str]  # a list's items that told of none of these
    assumed: list[str]
    unread: list[str]


def _known(words: str) -> str:
    bare = EASED.sub("", words).replace("()", "").strip(" ,.")
    bare = re.sub(r"(?<=[a-z]) \([^()]*turns[^()]*\)", "", bare)
    return next((name for name, known in _KNOWN.items() if re.fullmatch(known.named, bare)), "")


def read_powers(
    attacks: Sequence[Attack], unrolled: Sequence[PrintedBlow], specials: list[str], notes: list[PrintedNote]
) -> OldSchoolPowers:
    """`unrolled` are the attacks that need no roll, such as a breath, and `specials` the block's short list."""
    reader = _PowerReader([*notes, *(PrintedNote("", each) for each in specials)])
    alone = len({attack.name for attack in attacks}) == 1
    attacks = tuple(each._replace(riders=reader.riders(each, _listed_for(each, specials, alone))) for each in attacks)
    for blow in unrolled:
        reader.unrolled(blow)
    for note in list(reader.left):
        reader.unnamed(note, attacks)
    special = [note.text for note in reader.left if not note.label and note.text in specials]
    rest = _not_modelled([note for note in reader.left if note.text not in special])
    unread = [f"which attack has its {each}" for each in special if _known(each) not in ("", *reader.abilities)]
    return OldSchoolPowers(attacks, list((dict(rest) | reader.abilities).values()), special, reader.assumed, unread)


def _listed_for(attack: Attack, specials: Sequence[str], alone: bool) -> list[str]:
    """The specials that go with its only attack, with the one that they name, or as a touch with every hit."""
    found = []
    for words in specials:
        name, named = _known(words), "touch" in words or _stems(attack.name.removesuffix("s")) & _stems(words)
        if name and (named or (alone and name != "petrification")):  # which may as well be a gaze or a breath
            found.append(name)
    return found


def _not_modelled(notes: Sequence[PrintedNote]) -> Iterator[tuple[str, str]]:
    rules = [note for note in notes if RULE.search(f"{note.label} {note.text}")]
    shown = {note.label: note.text for note in rules if note.label}
    shown["description"] = " ".join(note.text for note in rules if not note.label and _FIGURED.search(note.text))
    shown[HABITS] = ", ".join(note.label for note in notes if note.label and note not in rules)
    return ((name, _worded(name, [], [words])) for name, words in shown.items() if words)


def _worded(name: str, phrases: Sequence[str], rest: Sequence[str]) -> str:
    shown = " ".join(rest).rstrip(".")
    if len(shown) > MAX_SHOWN:
        shown = shown[:MAX_SHOWN].rpartition(" ")[0] + "..."
    shown += ")" * (shown.count("(") - shown.count(")"))
    inside = "; ".join(filter(None, (", ".join(dict.fromkeys(phrases)), shown and f"not modelled: {shown}")))
    return f"{name} ({inside})"


def _stems(words: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", words)} - {"weapo", "attac", "magic", "damag"}


class _PowerReader:
    def __init__(self, notes: list[PrintedNote]) -> None:
        self.left = notes
        self.abilities: dict[str, str] = {}
        self.assumed: list[str] = []

    def _take(self, name: str, means: str) -> list[str]:
        """The sentences on an ability: those of the note with the nearest label, or else the prose that tells of it."""

        def nearness(note: PrintedNote) -> float:
            own = _stems(note.label)
            foreign = own - _stems(f"{name} {means}")
            astray = foreign & {"gaze", "breat", "immun", "drain", "resis"} or (own & _stems(name) == {"drain"})
            return 0 if astray else len(own & _stems(name)) + 0.6 * len(own & _stems(means)) - 0.1 * len(foreign)

        best = max(self.left, key=nearness, default=None)
        if best and nearness(best) > 0.2:
            taken = [best]
        else:
            told = _KNOWN[name].told if name in _KNOWN else "|".join(_stems(name)) or "$^"
            prose = (note for note in self.left if not note.label)
            taken = [note for note in prose if re.search(told, note.text) or _known(note.text) == name]
            taken = [note for note in taken if name not in _KNOWN or not re.search(r"gaze|breath\b", note.text)]
        self.left = [note for note in self.left if note not in taken]
        return [sentence for note in taken for sentence in note.sentences]

    def riders(self, attack: Attack, listed: Sequence[str]) -> tuple[str, ...]:
        named = {_known(rider) or rider: rider for rider in (*listed, *attack.riders) if not EASED.fullmatch(rider)}
        for name, printed in named.items():
            if name not in self.abilities:
                eased = [each for each in (printed, *attack.riders) if EASED.search(each)][:1]
                self._rider(name, [*self._take(name, attack.name), *(eased or [printed] * (name == "energy drain"))])
        return tuple(named)

    def _rider(self, name: str, sentences: list[str]) -> None:
        if name == "energy drain":
            self._drain(sentences)
            return
        told = Account(sentences)
        if any(map(_SOMETIMES.search, sentences[:1])):
            self.abilities[name] = _worded(name, [], sentences)
            return
        otherwise = name == "poison" and (told.rest or told.lasts or told.harm)  # than save or die
        if name == "poison" and told.harm and not told.again and not told.outcomes:
            told.outcomes = [told.harm, "half" if "half" in " ".join(sentences) else "negates"]
        if (known := _KNOWN.get(name)) and not told.outcomes and not otherwise:
            told.outcomes = [each for each in known.phrases[1:] if not (told.lasts and each.startswith("for "))]
            self.assumed += [known.assumed] if known.assumed and not told.lasts else []
        elif name in _CONDITIONS and told.save and not told.outcomes:
            told.outcomes = [_CONDITIONS[name]]
        elif name in _LABELS and not told.outcomes:
            told.outcomes, told.rest = [_LABELS[name]], sentences
        elif name == "paralysis" and not told.lasts:
            told.lasts = _KNOWN[name].phrases[-1]
            self.assumed.append(_KNOWN[name].assumed)
        elif told.again and not told.outcomes and re.search(r"attach|constrict|locks on|wraps", " ".join(sentences)):
            told.outcomes = [f"{told.harm} a round", "attached"]
        told.save = told.save or (known.phrases[0] if known else "")
        if sentences or known:
            self._add(name, [] if known else ["on a hit"], told, sentences)

    def _drain(self, sentences: list[str]) -> None:
        words = " ".join(sentences)
        count = re.search(rf"\b({_COUNT}) (?:(?:energy |experience |life )*levels?|(?:energy )?drain)", words)
        if not count:
            self.assumed.append(_KNOWN["energy drain"].assumed)
        levels = int(NUMBERS.get(count[1], count[1])) if count else 1
        rest = [each for each in sentences if SAVE.search(each)]
        self.abilities["energy drain"] = _worded("energy drain", [several(levels, "level")], rest)
        if spawn := [each for each in sentences if re.search(r"\b(?:becomes?|rises?)\b", each)]:
            self.abilities["create spawn"] = _worded("create spawn", [], spawn)

    def _add(self, name: str, how: list[str], told: Account, sentences: Sequence[str]) -> None:
        if told.outcomes:
            self.abilities[name] = _worded(name, [*how, *told.phrases], told.rest)
        else:
            self.abilities[name] = _worded(name, [], sentences or ["the block doesn't say what it does"])

    def unrolled(self, blow: PrintedBlow) -> None:
        effect = "" if blow.damage[:1].isdigit() else blow.damage
        sentences = self._take(blow.name, effect)
        name = "breath weapon" if blow.name == "breath" else effect if effect and "magic" in blow.name else blow.name
        self._power(name, sentences, blow.damage)

    def _power(self, name: str, sentences: list[str], damage: str = "") -> None:
        told, words = Account(sentences), " ".join((name, *sentences))
        if dice := re.match(AMOUNT, damage):
            told.harm = dice[0]
        if not told.outcomes and not told.harm and re.search(r"petrif|to stone", f"{name} {damage} {words}"):
            told.outcomes, told.save = ["petrified"], told.save or "save vs paralysis"
        if not told.outcomes and told.save and name == "charm":
            told.outcomes = ["charmed"]
        if told.harm:
            said = " ".join((name, damage, *sentences[: "breath" in name]))
            energy = next((kind for kind, form in _ENERGIES.items() if re.search(rf"\b(?:{form})\b", said)), "")
            # A dragon that spits death doesn't deal its family's damage too.
            told.outcomes = told.outcomes or [f"{told.harm} {energy}".strip()]
        if "breath" in name and told.outcomes and not told.save:
            told.save = "save vs breath"
            self.assumed.append("a save against breath halves its breath's damage")
        if "breath" in name and told.harm and not told.limits and not told.rest:
            told.rest.append("the block doesn't say how often it can breathe")
        unbidden = _UNBIDDEN.search(name) and "charmed" not in told.outcomes
        how = ["an action" if not unbidden else "gaze" if "gaze" in name else "aura"]
        how += ["1 target"] if "one target" in words else []
        how += _SHAPE.findall(" ".join(sentences[:1]))[:1] if "breath" in name else ["3 targets"] * (name == "song")
        self._add(name, how, told, sentences)

    def unnamed(self, note: PrintedNote, attacks: Sequence[Attack]) -> None:
        """A note that no attack names is run only if it is of a kind that says when it comes."""
        name, told = note.label or note.text, Account(note.sentences)
        if _HUG.search(name) and told.harm and any(attack.number == 2 for attack in attacks):
            self.abilities["hug"] = _worded("hug", ["rends", told.harm], [])
        elif not note.label and re.fullmatch(r"petrif\w+ gaze|gaze (?:turns|petrifies).*", name):
            self._power("petrifying gaze", [])
        elif not note.label and (breath := re.fullmatch(r"(?:\w+ )?breath[\w ]{0,20}\(([0-9]+d[0-9].*)\)\.?", name)):
            self._power("breath weapon", [name], breath[1])
        elif told.outcomes == ["petrified"] and re.match(r"anyone who looks", note.text):
            self._power("petrifying gaze", note.sentences)
        elif (
            note.label and re.search(r"\b(?:stench|gaze|breath)\b", name) and told.save and (told.outcomes or told.harm)
        ):
            self._power(name, note.sentences)
        else:
            return
        self.left.remove(note)
