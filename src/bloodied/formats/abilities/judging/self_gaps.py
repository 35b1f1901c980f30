"""What a creature does with its own body and no rule plays, weighed: second saves, ways to hide, and some healing."""

import re
from collections.abc import Callable

from bloodied.core.dice import parse_dice
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import THROW, named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.gaps import Gap, passed, weighed
from bloodied.formats.abilities.judging.asides import ELSEWHERE, FIGURES, RANGED, SLIGHT
from bloodied.formats.abilities.judging.bearing import bearing
from bloodied.formats.abilities.spell_ranks import OUTCLASSED
from bloodied.formats.abilities.weights import ROUNDS, TURN
from bloodied.formats.words import regex

HIDES = "it can't attack in that form, and so can only flee or hide"

Weigh = Callable[[re.Match[str], Sheet], float]

_HARMS = re.compile(r"\bdc [0-9]|\b(?:deals?|takes?|dealing|inflicts?) (?:an? \w+ )?[0-9]+d[0-9]|\bswarm attack")
_TAKES_A_FORM = re.compile(r"\b(?:form|state|shell|becomes?|turns? (?:in)?to|transforms?|withdraw|retract|ethereal)")
_DISARMED = re.compile(
    r"\b(?:cannot|can't|is unable to|may not|loses (?:its|the) ability to) (?:\w+,? (?:or )?){0,2}?"
    r"(?:attack|make (?:any |physical |natural |melee )*attacks|take (?:any )?(?:physical |other )?actions|act)\b"
    r"|\b(?:can take|takes) no (?:other )?actions|\b(?:as|like)(?: per| if using| the spell)* (?:an? )?gaseous form\b"
)
_STILL_FIGHTS = re.compile(
    r"\b(?:can|may) (?:still |also |continue to )?(?:make [\w ]*attacks|attack|cast|use (?:its|her|his|all|any))"
    r"|\b(?:creatures?|targets?|foes?|opponents?|victims?) (?:\w+ ){0,3}(?:cannot|can't|is unable)|\bheals?\b"
    r"|fast healing"
    r"|\bfree action|\bpossess|\bcontrol"
)
_FADES = re.compile(r"\bas (?:per |if by )?(?:the )?(?:spell )?invisibility\b|\binvisible (?:until|as long as) it\b")
_STAYS_UNSEEN = re.compile(
    r"greater|natural invisibility[^.]|even (?:when|if|while)|(?:does not|doesn't) end|(?:free|swift|move) action"
)
_SANE = r"[1-9][0-9]?(?:d[1-9][0-9]?(?:\+[0-9]{1,3})?)?"
_MENDS = re.compile(
    rf"as an? (?:standard|full[ -]round) action[^.]*?\b(?:heal(?:s|ing)?|restores?|regains?|repair)\b[^.]*? ({_SANE})"
    r" (?:hit )?points"
)
_ONLY_THERE = re.compile(r"\b(?:water|earth|ground|stone|soil|fire|flames?|lava|snow|ice|swamp|forest|sand|mud|storm)")
_SOMETIMES_HEALS = re.compile(r"fast healing ([0-9]+) \((.*)\)")


def _healing(found: re.Match[str], sheet: Sheet) -> float:
    """Beyond any that the block prints, which is played at all times."""
    points = int(found[1])
    return (ROUNDS - 1) * (points - sheet.fast_healing if points >= sheet.fast_healing else points) / (sheet.hp or 1)


def _missiles(found: re.Match[str], sheet: Sheet) -> float:
    if re.search(r"\ball attacks|\bmelee\b|%.*%", found.string):
        return 1
    percent = re.search("([0-9]+)%", found.string)
    return RANGED * (int(percent[1]) if percent else 50 if "total" in found.string else 20) / 100


# Sentences, each with the most that it could be worth. A party wins few of its fights by a failed save
_SENTENCES: dict[str, float | Weigh] = {
    rf"\b(?:rolls?|attempts?|makes?) (?:the |its |each |all )?(?:\w+ )?{THROW} twice|\btwo (?:\w+ )?{THROW}\b"
    rf"|{THROW}[^.]*\brolls? (?:twice|two d20s)[^.]*\b(?:better|higher|best)"
    rf"|\brolls? twice[^.]*{THROW}[^.]*\b(?:better|higher|best)"
    rf"|\breroll (?:an?y? |one )?(?:failed )?(?:\w+ )?{THROW}": 2 * SLIGHT,
    rf"^if (?:either|one|both) (?:\w+ )?{THROW} (?:succeeds?|fails?)": 0,
    rf"\b(?:conditions?|effects?) ends? at the end of (?:its|her|his) turn|\b(?:additional|new|another|second) {THROW}"
    r"[^.]*\b(?:start|beginning|end) of (?:each of )?(?:its|her|his) (?:next )?turns?"
    r"|\bstart of its next turn[^.]* returns to its (?:normal|true|natural) form": SLIGHT,
    rf"\bsucceeds (?:at|on) a [\w ]*{THROW}[^.]*\bpartial effect[^.]*\b(?:unaffected|avoids|no effect)": 2 * SLIGHT,
    r"\branged (?:weapon )?attacks?\b[^.]*(?:miss chance|concealment)|(?:miss chance"
    r"|concealment)[^.]*\bagainst ranged": _missiles,
    # It would have been unharmed in any case, so only the caster is worse off
    r"\b(?:spell|effect|ray)s?\b[^.]*\bfails? to (?:penetrate|overcome|affect)[^.]*\b(?:reflect|rebound"
    r"|turn(?:s|ed)? back)": 2 * SLIGHT,
    r"\b(?:rays?|spells?) that (?:miss|fail)\w*\b[^.]*% chance[^.]*\breflect": SLIGHT,
    r"^once per day[^.]*\b(?:turn back|reflect|absorb|negate) (?:a|one) (?:single )?(?:spell|ray)": TURN / ROUNDS,
    r"\bimmune to (?:any|all) spells? [^.]*\b(?:descriptor|school)": TURN / 2,
    r"\b(?:gains?|has|grants?|gaining) (?:\w+ )?fast healing ([0-9]+)\b": _healing,
    r"\btakes no penalties from (?:energy drain|negative levels)": SLIGHT,
}
_OF_THE_SAME = re.compile(
    r"^(?:OWNER|it|she|he) (?:loses|cannot use|can't use) this ability|^this (?:ability"
    r"|effect) (?:has no effect on|ends)"
    r"|^after 24 hours"
)
_OTHERS_TOO = re.compile(r"\b(?:must|forc\w+|all(?:y|ies)|worse|lower|lowest)\b|(?<!\()[0-9]d[0-9]+ points")


def weighed_own(name: str, words: str, sheet: Sheet) -> Gap | None:
    """None if it is of none of these kinds. `words` are its description, in lower case."""
    if not words.rstrip(")").endswith(".") or words.endswith("...") or _HARMS.search(words):
        return None
    if name == "force field" and re.search(r"plus [0-9]+[ -]hp force field", sheet.source):  # its hit points include it
        heals = re.search("fast healing ([0-9]+)", words)
        return weighed(name, SLIGHT + int(heals[1] if heals else 0) / (sheet.hp or 1))
    if _TAKES_A_FORM.search(SENTENCE.split(words)[0]) and _DISARMED.search(words) and not _STILL_FIGHTS.search(words):
        if re.search("(?:physical|natural|melee) attacks", words) and any(
            it.trigger == "action" for it in sheet.abilities
        ):
            return None  # it may still cast
        return weighed(name, TURN / 2) if "immediate action" in words else passed(name, HIDES)
    if _FADES.search(words) and not _STAYS_UNSEEN.search(words) and not re.search(r"\btouch|\bcreature", words):
        return weighed(name, TURN / 2)  # it gets one blow in unseen
    if (
        (mends := _MENDS.search(words))
        and _is_feeble(mends[1], sheet)
        and not re.search(r"\ball\b|\beach allied|attack(?!s? of)", words)
    ):
        return passed(name, OUTCLASSED)
    shares, others = list[float](), list[str]()
    for printed in SENTENCE.split(words):
        sentence = named(printed, sheet.name)
        if (share := _share(sentence, sheet)) is not None:
            shares.append(share)
        elif not _OF_THE_SAME.match(sentence):
            others.append(printed)
    rest = bearing(name, " ".join(others), sheet) if shares and others else Gap(name, False)
    if not shares or (rest.decisive and not rest.share):
        return None
    return weighed(name, total) if (total := sum(shares) + rest.share) else passed(name, FIGURES)


def _is_feeble(amount: str, sheet: Sheet) -> bool:
    """It heals less than half of what a round of the party's takes."""
    return parse_dice(amount).average < (sheet.hp or 0) / ROUNDS / 2


def _share(sentence: str, sheet: Sheet) -> float | None:
    for words, weigh in _SENTENCES.items():
        if (found := regex(words).search(sentence)) and not _OTHERS_TOO.search(
            re.sub(r"must make a \w+ save", "", sentence)
        ):
            more = re.search(r"\band (?:an? )?(?:\+[0-9]|dr\b|haste)|\bhaste\b", sentence)
            return None if more else weigh(found, sheet) if callable(weigh) else weigh
    return None


def healing_at_times(words: str, sheet: Sheet) -> Gap | None:
    """For "fast healing 5 (in water only)", which the sheet leaves out."""
    if not (found := _SOMETIMES_HEALS.fullmatch(words.lower())):
        return None
    if _ONLY_THERE.search(found[2]) and not found[2].startswith("see") and "ground" not in found[2]:
        return passed(words, ELSEWHERE)
    return weighed(words, _healing(found, sheet))
