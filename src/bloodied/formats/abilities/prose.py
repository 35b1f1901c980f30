"""A special ability's paragraph, reworded as the phrases of its brackets.

Only a plain telling is read: a save, and what comes of failing it. The sentences that tell of any other harm are kept
as not modelled, and so is the whole of an ability that hangs on some circumstance.
"""

import re
from collections.abc import Sequence

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.afflictions import Affliction, find_affliction
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITION, CONDITIONS, ENERGY, SCORE, UNIT
from bloodied.formats.abilities.reading import understood, written
from bloodied.formats.abilities.usual import usual

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "ten": "10"}
_SENTENCE = re.compile(r"(?<=[.!?])(?<! ft\.)(?<! vs\.)(?<! lb\.) |(?<=\.\)) ")
_NAME = r"(fort|ref|will)(?:itude|lex)?"
_SAVE = re.compile(rf"\bdc ([0-9]{{1,2}}) {_NAME}\b|\b{_NAME}(?: save| saving throw|,| half)?,? \(?dc ([0-9]{{1,2}})\b")
_BARE_DC = re.compile(r"\b(?:save|the) dc (?:\w+ ){0,6}?is ([0-9]{1,2})\b")
_SPELL_LIKE = re.compile(r"\bas (?:if by |per |with )?(?:an? |the )?(?P<spell>charm|fear)\b|\ba (?P<also>slow) effect")
_SPELL_EFFECTS = {"charm": "charmed", "fear": "panicked", "slow": "slowed"}
_HARM = re.compile(
    rf"\bdrains (?P<drained>{AMOUNT}) points? of (?P<of>{SCORE})"
    rf"|\b(?P<points>{AMOUNT}) (?:additional )?(?:points? of )?(?:permanent |temporary )?"
    rf"(?P<score>{SCORE}(?: and {SCORE})? (?:damage|drain))"
    rf"|\b(?P<levels>{AMOUNT}) negative levels?"
    rf"|\b(?P<bleed>{AMOUNT}) (?:points? of )?bleed"
    rf"|\b(?P<damage>{AMOUNT}) (?:(?:additional |extra )?points? of (?:(?P<energy>{ENERGY}) |\w+ )?damage"
    rf"|(?P<bare>{ENERGY}))"
    rf"|(?:^|\b(?:be|becomes?|becoming|being|is|are|fall|falls|stand|knocked|or|and) )(?:\w+ly )?"
    rf"(?P<condition>{CONDITION})\b(?: (?:by|in|with) fear)?(?: (?:for|lasting) (?P<lasts>{AMOUNT} {UNIT}))?"
    r"|\bor (?P<death>(?:instantly )?die|be (?:instantly )?(?:slain|killed))\b"
)
_DURATION = re.compile(rf"\b(?:duration of|for|lasts) ({AMOUNT} {UNIT})")
_CIRCUMSTANCE = re.compile(
    r"\b(?:under ?water|is (?:slain|killed|destroyed)|when (?:slain|killed)|slays|charges|already|critical hit"
    r"|[0-9]% chance|(?:that|who) (?:strikes?|attacks?|hits?|touch(?:es)?|contacts?)|(?:striking|attacking) an?"
    r"|helpless|sleeping|worn by|willing|following|roll 1?d[0-9])\b"
)
_TRIGGERS = {
    "with a grab": r"\b(?:successful grapple|is attached|attached to|grappl(?:es|ing) a|held in|maintains its|pins)",
    "on a hit": r"\b(?:hit|struck|bitten|damaged|stung|touched|wounded) (?:by|in melee)|\bhits (?:with|an?)\b"
    r"|(?<!ranged )\btouch (?:of an? [\w ]+ )?deals|successful (?:melee|bite|claw|slam) attack",
    "an action": r"\b(?:standard|full-?round) action|times? (?:per|a) day|once per day|once every",
    "free action": r"\bfree action",
    "gaze": r"\bgaze\b|\baura\b",
}
_LIMITS = (
    (rf"\bevery ({AMOUNT} {UNIT})", "every {0}"),
    (r"\bonce per (minute|hour)", "every 1 {0}"),
    (r"\b([0-9]+) times (?:per|a) day", "{0}/day"),
    (r"\bonce (?:per|a) day", "1/day"),
    (r"\b(ranged|melee) touch attack", "{0} touch"),
    (r"\bmaking a touch attack", "melee touch"),
)
_KINDS = {
    "fear effect": r"\bfear (?:\w+ )?[ae]ffect",
    "mind-affecting": "mind-?affecting",
    "death effect": "death effect",
    "negative energy effect": "negative energy effect",
}
_AREA = re.compile(r"\b(cone|line|burst|spread|cloud|radius)\b|\b(?:all|any) (?:\w+ )?creatures|\bcreatures within")
_AFTERMATH = re.compile(r"\b(?:rises?|spawn|immun\w+|again|cannot be brought back|this is an?|save dc|victim dies)\b")
_FATAL = re.compile(r"dies if this \w+ damage|reduced to \w+ 0 by an? [\w ]+ dies")


def described(name: str, prose: str, given: Sequence[str] = (), rest: Sequence[str] = (), likely: str = "") -> Ability:
    """`prose` is plain. `given` and `rest` are from brackets printed elsewhere in the block, as understood or not.

    `likely` is the trigger that its place in the block implies: "on a hit", "aura" or "an action".
    """
    prose = re.sub(
        rf"\b({'|'.join(_NUMBERS)})(?= (?:negative|point|times|saves?\b|consecutive|{UNIT}))",
        lambda word: _NUMBERS[word[0]],
        prose,
    )
    if affliction := find_affliction(prose):
        return _afflicting(name, affliction, prose, likely)
    sentences = _SENTENCE.split(prose) if prose else []
    last = next((place for place, sentence in enumerate(sentences) if _SAVE.search(sentence)), 0)
    telling = " ".join(sentences[: last + 1])
    trigger = _trigger(name, telling, likely)
    opening = " ".join(sentences[: last + 2])
    save = "" if re.search(rf"\b{_NAME}\b", " ".join(given)) else _save(prose)
    given = [*given, *_rending(name, telling)] if not re.search(r"[0-9] [a-z]+s\b", " ".join(given)) else given
    phrases = [trigger, *given, save, *_limits(opening), *_kinds(prose)]
    ability = written(name, phrases)
    if ability.trigger and ability.on == "self":
        return ability
    if not (ability.trigger and given) and (does := _outcomes(telling) or _outcomes(opening)):
        if _CIRCUMSTANCE.search(telling) and not usual(name).example:
            return shown(name, [*given, *rest], prose)
        phrases = [trigger, *_area(name, trigger, telling), *given, does, save, _saving(opening)]
        phrases += [*_limits(opening), *_kinds(prose)]
        ability = written(name, phrases)
    if not _believable(ability, trigger):
        return shown(name, [*given, *rest], prose)
    left = list(filter(None, (*rest, *map(_sentence, _left_over(sentences, ability)))))
    if left and not any(phrases):
        phrases = [usual(name).words]
    return written(name, map(_capitals, _needed(name, phrases)), left)


def shown(name: str, phrases: Sequence[str], prose: str) -> Ability:
    """An ability of which nothing is run."""
    listed = _capitals(", ".join(filter(None, phrases)))
    return written(
        name, (), [f"{listed.rstrip('.')}." if listed and prose else listed, *map(_sentence, _SENTENCE.split(prose))]
    )


def _needed(name: str, phrases: list[str]) -> list[str]:
    """Without those that say only what would be taken for granted."""
    meant = written(name, phrases)._replace(text="")
    for phrase in ("negates", "half", "an action"):
        fewer = [each for each in phrases if each != phrase]
        if written(name, fewer)._replace(text="") == meant:
            phrases = fewer
    return phrases


def _believable(ability: Ability, trigger: str) -> bool:
    """An action that nobody may dodge or save against is more likely a misreading than not."""
    if not ability.trigger or not (trigger or usual(ability.name).words):
        return False
    return ability.trigger != "action" or bool(ability.dc or ability.touch) or ability.on != "foes"


def _afflicting(name: str, affliction: Affliction, prose: str, likely: str) -> Ability:
    phrases = []
    if name not in ("poison", "disease"):
        before = prose.partition(affliction.phrases[0])[0] if affliction.phrases else prose
        phrases.append("disease effect" if re.search("disease|fever", f"{name} {affliction.lead}") else "poison effect")
        if likely == "on a hit" or re.search(r"injury|bite|claw|slam|sting", affliction.lead):
            phrases.append("on a hit")
        elif _CIRCUMSTANCE.search(before):
            return shown(name, (), prose)
        else:
            trigger = _trigger(name, before, likely)
            phrases += [trigger, *_area(name, trigger, before), *_limits(before)]
    phrases = [_capitals(phrase) for phrase in (*phrases, *affliction.phrases)]
    label = re.match(r"(?!curse and|disease|poison)([a-z' ]{3,30})(?::|-(?=bite|claw|slam))", affliction.lead)
    if label and phrases:
        phrases[0] = f"{label[1]}: {phrases[0]}"
    return written(name, phrases, [_capitals("; ".join(affliction.rest))])


def _trigger(name: str, telling: str, likely: str) -> str:
    """Nothing for an ability whose name says when it comes, unless a breath turns out to be a free action."""
    told = next((trigger for trigger, words in _TRIGGERS.items() if re.search(words, telling)), "")
    if usual(name).words:
        return "free action" if "breath" in name and "free action" in telling else ""
    if likely in ("on a hit", "aura"):
        return likely
    if told == "on a hit" and re.search(r"\b(?:cone|line|burst|radius)\b", telling):  # "those struck by this acid"
        told = "an action"
    if "free action" in telling and told == "an action":
        return "free action"
    return told or likely


def _save(prose: str) -> str:
    if found := _SAVE.search(prose):
        return f"{found[2] or found[3]} dc {found[1] or found[4]}".replace("ref ", "reflex ")
    bare = _BARE_DC.search(prose)
    return f"dc {bare[1]}" if bare else ""


def _limits(telling: str) -> list[str]:
    found = ((re.search(words, telling), phrase) for words, phrase in _LIMITS)
    return [phrase.format(*match.groups()).rstrip(".") for match, phrase in found if match]


def _kinds(prose: str) -> list[str]:
    return [kind for kind, words in _KINDS.items() if re.search(words, prose)] + [
        "fatal" for _ in _FATAL.findall(prose)
    ]


def _area(name: str, trigger: str, telling: str) -> list[str]:
    area = _AREA.search(telling)
    if area and (trigger == "an action" or "breath" in name):
        return [area[1] or "burst"]
    return ["1 target"] if trigger == "free action" and not area else []


def _saving(telling: str) -> str:
    if not (save := _SAVE.search(telling)):
        return ""
    sentence = _SENTENCE.split(telling[max(0, save.start() - 10) :], maxsplit=2)
    halves = any(re.search(r"\bhal(?:f|ves?)\b", words) for words in sentence[:2])
    return "half" if halves else "negates"


def _rending(name: str, telling: str) -> list[str]:
    both = re.search(r"\b(?:both|two)(?: of its| its)? ([a-z]+?)s?\b", telling)
    return [f"2 {both[1]}s"] if name == "rend" and both and understood(name, f"2 {both[1]}s") else []


def _outcomes(telling: str) -> str:
    """Damage that is told of before "save or" comes whatever the save gives, unless the save halves it."""
    save = _SAVE.search(telling)
    halves = _saving(telling) == "half"
    either = re.compile(r"\bor\b").search(telling, save.end()) if save else None
    phrases = []
    for harm in _HARM.finditer(telling):
        phrase = _phrase(harm, telling)
        if save and either and harm.start() < save.start():
            if harm["condition"]:
                continue
            phrase += "" if halves else " even on a save"
        phrases.append(phrase)
    if not phrases and (like := _SPELL_LIKE.search(telling)):
        lasts = _DURATION.search(telling)
        phrases.append(
            f"{_SPELL_EFFECTS[like['spell'] or like['also']]}" + (f" for {lasts[1].rstrip('.')}" if lasts else "")
        )
    return ", ".join(dict.fromkeys(phrases))


def _phrase(harm: re.Match[str], telling: str) -> str:
    if harm["drained"]:
        return f"{harm['drained']} {harm['of']} drain"
    if harm["score"]:
        return f"{harm['points']} {harm['score']}"
    if harm["levels"]:
        return f"{harm['levels']} levels"
    if harm["bleed"]:
        return f"bleed {harm['bleed']}"
    if harm["damage"]:
        return f"{harm['damage']} {harm['energy'] or harm['bare'] or ''}".strip()
    if harm["death"]:
        return "death"
    later = _DURATION.search(telling, harm.end(), harm.end() + 60)
    lasts = harm["lasts"] or (later and later[1])
    return CONDITIONS[harm["condition"]] + (f" for {lasts.rstrip('.')}" if lasts else "")


def _left_over(sentences: list[str], ability: Ability) -> list[str]:
    run = harms_in(f"{ability.text.lower()} {usual(ability.name).words}")
    if "levels" in run:
        run.add("temporary hit points")
    if "fatal" in ability.kinds:
        run.add("death")
    if (
        ability.trigger == "grab"
        or ability.course
        or any(each.kind in ("bleed", "ongoing") for each in ability.outcomes)
    ):
        run.add("recurs")
    return [sentence for sentence in sentences if harms_in(sentence) - run and not _AFTERMATH.search(sentence)]


def _sentence(words: str) -> str:
    return _capitals(words[:1].upper() + words[1:])


def _capitals(phrase: str) -> str:
    phrase = re.sub(
        rf"\b(?:{SCORE}|fort(?:itude)?\b|reflex\b|will(?= dc| sav))(?!=)", lambda word: word[0].title(), phrase
    )
    return re.sub(r"\bdc\b", "DC", phrase)
