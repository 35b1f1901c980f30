"""What an old-school creature's notes say that it ignores or recovers from."""

import re
from typing import Any

from bloodied.formats.statblocks.oldschool_notes import PrintedNote
from bloodied.games.old_school.blows import HALVES_ALL, HALVES_SILVER

_HARMED = r"(?:harmed|hit|hurt|damaged|struck|wounded|injured)"
_ONLY = re.compile(
    rf"(?:only (?:be )?{_HARMED}|{_HARMED} only) (?:by|with) (.+)"
    r"|(?:unharmed by|immune to) all (?:\w+ ){1,3}(?:except|but) (.+)"
    r"|(?:requires? |needs? )(.{1,80}) to (?:be )?hit|^(.{1,80}) (?:required|needed) to (?:be )?hit"
)
_MUNDANE = re.compile(
    rf"(?:immune to|unharmed by|not (?:be )?{_HARMED} by) (?:all )?(?:normal|non-?magical|mundane) weapons"
)
_IGNORES = re.compile(
    r"\b(?:immun(?:e|ity) to|un(?:harmed|affected) by|not (?:affected|harmed) by|no damage from) (.+)"
)
_ENERGIES = {
    "fire": r"fire|flames?|heat",
    "cold": "cold",
    "electricity": "lightning|electric(?:ity|al)?",
    "acid": "acid",
}
_MEANS = {"silver": "silver(?:ed)?", "magic": r"magic(?:al)?|enchanted|\+[1-5]", **_ENERGIES}
_IGNORED = {
    **_ENERGIES,
    **{"poison": "poisons?", "disease": "diseases?", "sleep": "sleep", "charm": "charm", "hold": "hold"},
    **{"paralysis": "paralysis", "fear": "fear", "mind-affecting": "mind[- ]affecting"},
}
_FILLER = re.compile(
    r"\b(?:and|or|all|any|other|such|most|by|of|a|as|the|only|based|better|weapons?|attacks?|spells?|effects?|damage"
    r"|magic(?:al)?|normal|non|forms?)\b|[^a-z]"
)
# A sentence about someone else, or about one case only.
_PROVISO = re.compile(r"\b(?:if|while|when|unless|who|victims?|characters?|own|in (?!animal)\w+ form)\b")
# Whatever stands before the word shows whether the creature is one, or only lives near them or makes them.
_UNDEAD = re.compile(
    r"(?:^|, |\b(?:are|is|as|an?|all|other|these|the|most|\w+ed|\w+ful|\w+less|\w+ous|\w+al) )undead\b"
)
_UNDEAD_NAMES = re.compile(r"\b(?:skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spect(?:re|er)|vampire|ghost|lich)s?$")
_TRAITS = re.compile(r"^make no noise|affect living|mind-|^undead\.?$|\b(?:poison|sleep|charm|hold)\b")
_REGAINS = re.compile(
    r"\b(?:regenerat\w+|(?:re)?gain\w*|heals?)(?: at)? \(?([0-9]{1,2})(?: ?(?:hp|hit points?|points?))?(?: of damage)?"
    r"(?: ?/ ?| per | a | each | every | at the start of each )(?:round|rd)"
)
_UNMENDED = re.compile(r"(?:cannot|not|can't) (?:be )?regenerate")
_LIKE_A_TROLL = re.compile(rf"{_UNMENDED.pattern}|rounds after being|regenerate and fight again")
_HALVED = {
    HALVES_SILVER: r"half damage from silver(?: weapons)?\.?",
    HALVES_ALL: r"all damage (?:is )?(?:reduced by half|halved)\.?",
}
_SUBJECT = re.compile(r"\b(?:half|halved|but|except|although|however)\b")


def read_defences(name: str, notes: list[PrintedNote], fields: dict[str, Any]) -> list[PrintedNote]:
    """Sets the fields, and gives back the notes without the sentences that those now hold."""
    if any(note.label == "undead" or (not note.label and _UNDEAD.search(note.text)) for note in notes):
        fields["type"] = "undead"
    elif _UNDEAD_NAMES.search(re.split(r" ?[,(]", name.lower())[0]) and not any(
        "not undead" in it.text for it in notes
    ):
        fields["type"] = "undead"
        fields["assumed"].append("it is undead, going by its name")
    if any("regenerat" in note.label + note.text for note in notes):
        notes = _regeneration(name, notes, fields)
    left = []
    for note in notes:
        rest = [each for each in note.sentences if not _taken(note.label, each, fields)]
        if rest:
            left.append(PrintedNote(note.label, " ".join(rest)))
    return left


def _regeneration(name: str, notes: list[PrintedNote], fields: dict[str, Any]) -> list[PrintedNote]:
    """A troll's is slow to start, and brings it back from death. Any other only heals the living."""
    words = " ".join(f"{note.label}: {note.text}" for note in notes)
    if not (rate := _REGAINS.search(words)):
        return notes
    slow = re.search(r"\btroll", name.lower()) or _LIKE_A_TROLL.search(words)
    fields["regeneration" if slow else "fast_healing"] = int(rate[1])
    if slow:
        burns = " ".join(f"{note.label} {it}" for note in notes for it in note.sentences if _UNMENDED.search(it))
        fields["regeneration_stopped_by"] = _named(burns, _ENERGIES)[0] or ["fire", "acid"]
        if not re.search(r"3 rounds after.*2d6 rounds", words):
            fields["assumed"].append("it regenerates as a troll: 3 rounds after a wound, and back from 0 unless burnt")
    played = re.compile(f"{_REGAINS.pattern}|{_LIKE_A_TROLL.pattern}|limbs reattach|permanently kill a troll")
    rest = (PrintedNote(note.label, " ".join(it for it in note.sentences if not played.search(it))) for note in notes)
    return [note for note in rest if note.text]


def _taken(label: str, sentence: str, fields: dict[str, Any]) -> bool:
    if label == "undead" or sentence.rstrip(".") == "undead":
        return bool(_TRAITS.search(sentence))
    if halved := [mark for mark, form in _HALVED.items() if re.fullmatch(f"(?:takes? )?{form}", sentence)]:
        fields["special"] = [*fields.get("special", ()), *halved]
        return True
    if _PROVISO.search(sentence):
        return False
    if only := _ONLY.search(sentence):
        means, rest = _named(only[only.lastindex or 0], _MEANS)
        if means:
            fields["only_harmed_by"] = means
        return bool(means) and not rest and not re.search(r"\+[2-5]", sentence)
    if _MUNDANE.search(sentence):
        fields.setdefault("only_harmed_by", ["silver", "magic"] if "silver" in sentence else ["magic"])
        return not _SUBJECT.search(sentence)
    if ignores := _IGNORES.search(sentence):
        listed, *excepted = _SUBJECT.split(ignores[1], maxsplit=1)
        # "Immune to non-magical fire" is no immunity to a fire ball, nor is "bees' poison" to every poison.
        items = re.split(r",| and | or |\(e\.g\.", re.sub(r"normal|non-?magical", "ordinary", listed))
        read = [_named(item, _IGNORED) for item in items]
        names, partly = [name for found, more in read if not more for name in found], any(more for _, more in read)
        fields["immune"] = [*fields.get("immune", ()), *names]
        return bool(names) and not partly and not excepted
    return False


def _named(words: str, wordings: dict[str, str]) -> tuple[list[str], str]:
    """Those that the words name, and whatever else they say."""
    words = re.sub(r"magic(?:al)? (?=fire|cold|missile)", "", words)
    names = [name for name, form in wordings.items() if re.search(rf"(?<![a-z])(?:{form})\b", words)]
    rest = re.sub(rf"(?<![a-z])(?:{'|'.join(wordings.values())})\b|un(?:harmed|affected)|immune to", "", words)
    return names, _FILLER.sub("", rest)
