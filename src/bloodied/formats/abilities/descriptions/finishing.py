"""The sentences that only add to an ability which is played already: a second save, a lesser harm, a time."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.clauses import SPAN, THROW, VICTIM, named, parse
from bloodied.formats.abilities.descriptions.damages import EXPOSES
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, plain_part, says_more
from bloodied.formats.abilities.descriptions.poisons import SAVERS_TOO
from bloodied.formats.abilities.descriptions.sentences import Owner
from bloodied.formats.abilities.harms import MILD, harms_in, is_endless
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITION, CONDITIONS, ENERGY, SCORE
from bloodied.formats.abilities.reading import phrases_of, written
from bloodied.formats.words import regex

_LEAD = r"(?:(?:furthermore|in addition|additionally|finally)(?: to taking \w+ damage)?, )?"
_ONE = rf"(?:(?:an?y?|all|the|each|one) )?(?:living )?(?:{VICTIM}|it|one)"
_A_SUCCESS = rf"an? successful (?:dc [0-9]+ )?(?:\w+ )?{THROW}"
_IN_IT = (
    rf"{_ONE} (?:(?:that|who) (?:is |are )?)?(?:(?:damaged|harmed|struck|hit|takes? (?:\w+ )?damage) (?:by|from) "
    r"(?:th(?:e|is)|OWNER's) \w+(?: weapon)?"
    r"|(?:caught )?(?:with)?in th(?:e|is) (?:area(?: of effect)?|cone|line|burst))"
    r"(?: \(or that attempts to enter the area\))?"
)
_FAILED = (
    rf"(?:{_ONE} (?:that|who) fail(?:s|ed)?|(?:if|when) {_ONE} fails) (?:its|their|the|this|a) (?:\w+ )?{THROW}"
    r"(?: against th(?:e|is) \w+)?"
    rf"|if {_ONE} is (?:{CONDITION}) by this \w+|{_ONE} (?:{CONDITION}) (?:by this \w+|in this way)"
)
_THIS = r"(?:th(?:e|is)|OWNER's) \w+(?: attack)?"
_MORE_OR_LESS = r"(?:fewer|less|more)"
_HD = r"(?:hit dice|hd)"
_NO_END = re.compile(r"how long its victim stays \w+\.")
_LEAVES = re.compile(r"\b(?:leaves?|leaving|exits?) the (?:aura|area)")
_ON_FIRE = "1d6 fire a round until a Reflex save"


class _Told(NamedTuple):
    """An ability as far as it has been read."""

    ability: Ability
    said: str  # its phrases
    owner: Owner

    @property
    def states(self) -> list[str]:
        return [each.to for each in self.ability.outcomes if each.kind == "effect" and each.save != "only"]

    def plus(self, phrases: list[str], how: str) -> str:
        """Nothing if there are none. One that was taken for the main harm is put right."""
        said = self.said
        for phrase in phrases:
            said = re.sub(rf"(?:^|, ){re.escape(phrase)}(?=,|$)", "", said, flags=re.I).lstrip(", ")
        return ", ".join((said, *(f"{each} {how}".strip() for each in phrases))) if phrases else ""


def _harms(words: str, lasts: str = "") -> list[str]:
    """The phrase of each harm, if they tell of no more. A condition needs its time, or else takes `lasts`."""
    parsed = parse(f"or {words}")
    if says_more(plain_part(parsed.rest)) or {each.kind for each in parsed.clauses} - {"HARM", "TIME"}:
        return []
    phrases: list[str] = []
    for clause in parsed.clauses:
        if clause.kind == "HARM":
            phrases.append(clause.says)
        elif clause.says and any(each in CONDITIONS for each in phrases):
            phrases = [f"{each} for {clause.says}" if each in CONDITIONS else each for each in phrases]
        else:
            return []
    phrases = [f"{each} for {lasts}" if lasts and each in CONDITIONS else each for each in phrases]
    untimed = (CONDITIONS.keys() & phrases) - {"petrified", "prone", "fatigued", "exhausted"}
    if untimed or any("=" in each or each.startswith(EXPOSES) for each in phrases):
        return []
    return [re.sub("^1 levels", "1 level", each) + " negated by a save" * each.endswith("levels") for each in phrases]


def _time_of(told: _Told) -> str:
    """That of its conditions, if they all have the same."""
    times = set(re.findall(rf"\bfor ({SPAN})", told.said))
    return times.pop() if len(times) == 1 else ""


def _second_save(found: re.Match[str], told: _Told) -> str:
    anyone = "even on a save " * bool(found["anyone"] and told.ability.dc)
    if found["anyone"] and not any(each.save in ("halves", "no") for each in told.ability.outcomes):
        anyone *= "area" in found["anyone"]  # only those who fail are damaged
    return told.plus(_harms(found["harm"]), f"{anyone}with its own {found['save']} DC {found['dc']}")


def _shorter(found: re.Match[str], told: _Told) -> str:
    if "halves" in found[0] and not any(each.save == "halves" for each in told.ability.outcomes):
        return ""
    states = [CONDITIONS[found["of"]]] if found["of"] in CONDITIONS else told.states
    return told.plus([f"{each} for {found['span']}" for each in states if each in told.states], "on a save")


def _halved(found: re.Match[str], told: _Told) -> str:
    said, number = re.subn(rf"(?<=, ){AMOUNT} [\w ]*damage(?=,)", r"\g<0> halved by a save", told.said)
    return said if number == len(told.ability.outcomes) == 1 else ""


def _lesser(found: re.Match[str], told: _Told) -> str:
    return told.plus(_harms(found["harm"] or found["other"], _time_of(told)), "on a save")


def _on_failing(found: re.Match[str], told: _Told) -> str:
    phrases = _harms(found["harm"])
    fresh = told.ability.dc and not harms_in(" ".join(phrases)) & harms_in(told.said.lower())
    return told.plus(phrases, "negated by a save") if fresh else ""


def _a_round_later(found: re.Match[str], told: _Told) -> str:
    phrases = _harms(found["harm"].replace("an additional ", ""))
    damage = len(phrases) == 1 and re.fullmatch(rf"{AMOUNT}(?: {ENERGY})?", phrases[0])
    return told.plus([f"{phrases[0]} a round for 1 round"], "negated by a save") if damage else ""


def _fails_badly(found: re.Match[str], told: _Told) -> str:
    return told.plus(_harms(found["harm"]), f"if it fails by {found['by']}") if "instead" not in found[0] else ""


def _while_it_lasts(found: re.Match[str], told: _Told) -> str:
    phrases, lasts = _harms(found["harm"]), _time_of(told)
    if len(phrases) != 1 or not phrases[0][0].isdigit() or not lasts or "until" in told.said:
        return ""
    return told.plus(phrases, f"a round for {lasts} negated by a save")


def _if_already(found: re.Match[str], told: _Told) -> str:
    state = CONDITIONS[found["state"] or found["held"]]
    harm = re.sub(r" \((?:fortitude )?dc [0-9]+ to remove[^)]*\)", "", found["harm"] or found["or"])
    return told.plus(_harms(harm, _time_of(told)), f"if {state}")


def _by_hit_dice(found: re.Match[str], told: _Told) -> str:
    """Those on one side of a number of hit dice meet another condition."""
    number, weaker = int(re.findall("[0-9]+", found["dice"])[0]), bool(re.search("fewer|less", found["dice"]))
    most = number - (("than" in found["dice"]) == weaker)
    sides = (f"if {most + 1} hit dice or more", f"if {most} hit dice or fewer")
    said, limited = re.subn(rf"\b(?:{CONDITION}) for {SPAN}(?=,|$)", rf"\g<0> {sides[not weaker]}", told.said)
    fits = limited == len(told.ability.outcomes)
    return told._replace(said=said).plus(_harms(found["harm"], _time_of(told)), sides[weaker]) if fits else ""


def _saves_again(found: re.Match[str], told: _Told) -> str:
    said, timed = re.subn(rf"\b(?:{CONDITION}) for {SPAN}(?=,|$)", r"\g<0> until a save", told.said)
    return said if timed == 1 and len(told.states) == 1 else ""


def _at_zero(found: re.Match[str], told: _Told) -> str:
    """Only what the ability itself takes can bring its victim to that."""
    fate = "kills at 0" if found["dies"] else "petrifies at 0"
    score = found["score"] or found["drained"]
    dealt = rf"{score[:3]}\w*(?: damage| drain)?" if score else rf"(?:{ENERGY})?"
    said, number = re.subn(
        rf"(?:^|(?<=, )|(?<=effect )){AMOUNT} ?{dealt}(?=[,;]|$)", rf"\g<0> {fate}", told.said, flags=re.I
    )
    return said if number == 1 and (score or found["dies"]) else ""


def _on_a_critical(found: re.Match[str], told: _Told) -> str:
    return told.plus(_harms(found["harm"]), "on a critical") if told.ability.trigger == "hit" else ""


def _poisons(found: re.Match[str], told: _Told) -> str:
    fits = told.owner.poison and told.ability.trigger in ("action", "aura")
    return "" if not fits else told.said if told.ability.riders else told.plus(["brings poison"], "")


def _at_half(found: re.Match[str], told: _Told) -> str:
    """It waits until its user is that badly hurt."""
    rest = re.sub(r" or (?:fewer|less)| \([^)]*\)|[;,] this effect happens automatically.*", "", found["rest"])
    if harms_in(found[0]) or says_more(rest) or told.ability.trigger not in ("action", "aura"):
        return ""
    free = ["free action", f"{told.ability.targets} targets"] if "automatically" in found[0] else []
    return told.plus([*free, "at half hp"], "")


_FINISHERS: dict[str, Callable[[re.Match[str], _Told], str]] = {
    rf"{_LEAD}(?:(?P<anyone>{_IN_IT})|(?:{_FAILED})(?:, it)?) must (?:also |then )?(?:succeed (?:at|on)|make) an? "
    rf"(?:successful |additional |second )*dc (?P<dc>[0-9]+) (?P<save>fortitude|reflex|will) {THROW} "
    r"or (?P<harm>.*)": _second_save,
    rf"{_A_SUCCESS} (?:halves the (?:\w+ )?damage and )?reduces the "
    rf"(?:duration(?: of th(?:e|is) \w+)?|(?P<of>{CONDITION})(?: duration)?) "
    rf"to (?:only )?(?P<span>{SPAN})": _shorter,
    rf"{_A_SUCCESS} halves th(?:e|is) (?:\w+ )?damage": _halved,
    rf"(?:this|the effect) (?:can be|is) reduced to (?P<harm>.*) (?:with|on) {_A_SUCCESS}"
    rf"|{_A_SUCCESS} reduces (?:this|the)(?: effect| condition)? to (?P<other>.*)": _lesser,
    rf"{_LEAD}(?:{_FAILED})(?:, it)? (?:also )?catch(?:es)? (?:on )?fire"
    r"(?:,? (?:taking|and takes?) 1d6 points of fire damage (?:each|per) round(?: until [\w ]+)?)?": lambda it, told: (
        told.plus([_ON_FIRE], "negated by a save")
    ),
    rf"{_LEAD}(?:{_FAILED})(?:, it)? (?P<harm>(?:(?:is|are) )?also .*)": _on_failing,
    rf"(?:on the (?:following|next) round|1 round later), (?:{_FAILED}) (?P<harm>takes? .*)": _a_round_later,
    rf"(?:if )?{_ONE} (?:that |who )?fails? (?:the|this|its|their) (?:\w+ )?{THROW} by (?P<by>5|10) or more(?:, it)? "
    r"(?P<harm>.*)": _fails_badly,
    rf"each round (?:that )?{_ONE} (?:is|remains) (?:affected|{CONDITION}),? it (?P<harm>takes .*)": _while_it_lasts,
    rf"(?:if )?(?:{_ONE} (?:that |who )?(?:is |was )?already (?P<state>{CONDITION})(?: (?:by|from) {_THIS})?"
    rf"|an? (?P<held>{CONDITION}) {VICTIM}(?: (?:struck|hit|affected) by {_THIS} (?:a second time|again))?)"
    rf"(?: (?:when it|and|that|who) fails (?:the|this|its|an?|another) (?:\w+ )?{THROW}"
    rf"(?: (?:against {_THIS}|to resist being \w+ for [\w ]+?))?)?(?:, it)? (?:(?P<harm>(?:becomes|is|gains|takes) .*)"
    rf"|must (?:make|succeed (?:at|on)) (?:an additional|another|a second|its) {THROW} or (?P<or>.*))": _if_already,
    rf"(?:if {_ONE} has|{_ONE} with) (?P<dice>[0-9]+ (?:or {_MORE_OR_LESS} {_HD}|{_HD} or {_MORE_OR_LESS})"
    rf"|{_MORE_OR_LESS} than [0-9]+ {_HD})(?:, it)? (?=.*\b(?:instead|merely)\b)(?P<harm>.*)": _by_hit_dice,
    rf"(?:{_ONE}|an affected creature) can end (?:the|this) effect(?: early)? (?:by succeeding (?:at|on)|with) an? "
    rf"(?:successful )?(?:dc [0-9]+ )?\w+ {THROW} (?:each round|at the end of (?:any|each|its) turn)": _saves_again,
    rf"{_LEAD}(?:(?P<anyone>{_IN_IT})|(?:{_FAILED})(?:, it)?) (?:(?:is|are) (?:also )?(?:exposed|subject(?:ed)?) to"
    rf"|must (?:also )?save against|must (?:also )?succeed (?:at|on) an? (?:additional )?dc [0-9]+ fortitude {THROW} "
    r"or be affected by) (?:OWNER's |its )?(?:[a-z]+ ){0,2}(?:poison|venom)(?: \(see \w+\))?": _poisons,
    r"(?!.*\bdc\b)(?:once per day, )?[\w' ]*\b(?:reduced to|(?:fewer|less) than|below) half (?:of )?(?:its|her|his) "
    r"(?:\w+ )?hit points(?P<rest>.*)": _at_half,
    rf"(?:if )?{_ONE}(?: (?:that |who )?(?:is )?reduced to 0 (?:hit points|(?P<score>{SCORE}))"
    rf"|(?: whose|'s) (?P<drained>{SCORE})(?: score)? is (?:reduced|drained) to 0)(?: or (?:fewer|less))?"
    r"(?: in this (?:way|manner)| by (?:this|the|OWNER's) \w+(?: \w+)?)?(?:, it)? (?:is )?(?:\w+ly )?"
    r"(?:(?P<dies>dies|slain|killed|disintegrated)|petrified"
    r"|(?:turn(?:s|ed)|transformed) (?:in)?to\b.*\bstone\b.*)": _at_zero,
    rf"(?:on a (?:successful |confirmed )?critical hit|if th(?:e|is) (?:attack|hit) is a critical hit), {_ONE} "
    r"(?P<harm>(?:is|becomes) .*)": _on_a_critical,
    rf"{VICTIM} (?:that are )?immune to poison are (?:also )?immune to this \w+": lambda it, told: told.plus(
        ["poison effect"], ""
    ),
    rf"{_ONE} (?:that|who) (?:succeeds|saves|makes)\b[\w' ]* (?:cannot|can't) be (?:subject|affected)\b[\w' ]* "
    "for 24 hours": lambda it, told: told.plus(["once a day each"], ""),
}


def finished(ability: Ability, owner: Owner) -> Ability:
    """With those of its left-out sentences that can be played after all. The rest stay as they are."""
    if not ability.trigger or not ability.left_out.endswith(".") or ability.on != "foes":
        return ability
    said = phrases_of(ability)
    left = SENTENCE.split(ability.left_out)
    told = _with_its_end(_Told(ability, said, owner), left)
    if told.said != said:
        left = [each for each in left if not _NO_END.fullmatch(each.lower())]
    for sentence in [*left]:
        words = named(sentence.lower().rstrip("."), owner.name)
        # A poison's phrases have an order, so nothing is added after them.
        ways = {form: finish for form, finish in _FINISHERS.items() if not ability.course or finish is _at_zero}
        readings = (finish(found, told) for form, finish in ways.items() if (found := regex(form).fullmatch(words)))
        if (more := next(filter(None, readings), "")) and (read := written(ability.name, [more])).trigger:
            told = _Told(read, more, owner)
            anyone = read.riders and re.match(_LEAD + _IN_IT, words)
            left = [
                SAVERS_TOO.capitalize() if each == sentence else each for each in left if anyone or each != sentence
            ]
    return ability if told.ability is ability else written(ability.name, [told.said], left)


def _with_its_end(told: _Told, left: list[str]) -> _Told:
    """A condition's time may stand in a sentence that says more, as in "for 2d4 rounds or until it is attacked"."""
    endless = {each.to for each in told.ability.outcomes if is_endless(each)}
    about = [each for each in map(str.lower, left) if harms_in(each) & endless and not _NO_END.fullmatch(each)]
    timed = rf"(?:\b(?:{CONDITION})(?: for)?|\b(?:{CONDITION})(?: effect| condition)? lasts(?: for)?) ({SPAN})"
    times = {each.rstrip(".") for words in about for each in re.findall(timed, words)}
    stays = told.ability.trigger == "aura" and any(map(_LEAVES.search, left))
    if stays and not times and told.states in (["exhausted"], ["staggered"], ["slowed"]):
        # those who fight it stay in its aura
        times, about = {"1 minute"}, [""]
    if len(endless) != 1 or len(about) != 1 or len(times) != 1 or harms_in(about[0]) - endless - MILD:
        return told
    said = re.sub(rf"\b(?:{CONDITION})(?=,|$)", rf"\g<0> for {times.pop()}", told.said)
    read = written(told.ability.name, [said])
    return told._replace(ability=read, said=said) if read.trigger else told
