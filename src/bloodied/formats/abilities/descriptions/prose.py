"""A special ability's paragraph, reworded as the phrases of its brackets.

It is read a sentence at a time. One that holds more than was read is kept as not modelled, and so is the whole of an
ability that hangs on some circumstance.
"""

import re
from collections.abc import Iterator, Sequence

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.formats.abilities.descriptions.afflictions import PrintedAffliction, find_affliction
from bloodied.formats.abilities.descriptions.clauses import STRUCK, VICTIM, parse
from bloodied.formats.abilities.descriptions.damages import AS_SPELL, EXPOSES
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, limits, says_more, without_lore
from bloodied.formats.abilities.descriptions.likenesses import likeness
from bloodied.formats.abilities.descriptions.omissions import tells_more
from bloodied.formats.abilities.descriptions.sentences import (
    FATAL,
    Owner,
    ParsedSentence,
    brings_in,
    read_sentences,
    stem,
)
from bloodied.formats.abilities.descriptions.songs import as_a_song
from bloodied.formats.abilities.descriptions.telling import ACTION, AURA, DEATH, FREE, HIT, Telling
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.harms import disables, harms_in, is_endless
from bloodied.formats.abilities.outcomes import ENERGY, SCORE, UNIT
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.usual import usual
from bloodied.formats.words import regex

_LONG_LASTING = ("petrified", "charmed", "dominated")  # for good, or for hours
_TOO_LITTLE = ("", "aura", "gaze")  # for a name to vouch for what the ability does
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "ten": "10"}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)})(?= (?:negative|point|times|saves?\b|consecutive|{UNIT}))")
_WITH_ANOTHER = re.compile(r"\b(?:its|her|his|~'s) (?:rend|constrict|trample|rake|powerful charge)\b")
_CAN = re.compile(r"^[^.]*\b(?:can|may)\b")
_STAYS_NEAR = re.compile(r"\b(?:begin|start|end)s its turn (?:within [0-9]|adjacent to)")
_SAVE_NAMED = re.compile(r"\b(?:fort|ref|will)", re.I)
_BARE_DC = re.compile(r"\b(?:save|the) dc (?:\w+ ){0,6}?is ([0-9]{1,2})\b")
_KINDS = {
    "fear effect": r"(?<!against )(?<!immune to )\bfear (?:\w+ )?[ae]ffect",
    "mind-affecting": "mind-? ?affecting",
    "death effect": "death effect",
    "negative energy effect": "negative energy effect",
    "fatal": FATAL.pattern,
}


def described(
    name: str,
    prose: str,
    given: Sequence[str] = (),
    rest: Sequence[str] = (),
    likely: str = "",
    owner: Owner | None = None,
) -> Ability:
    """`prose` is plain. `given` and `rest` are from brackets printed elsewhere in the block, as understood or not.

    `likely` is the trigger that its place in the block implies: "on a hit", "aura" or "an action".
    """
    owner = owner or Owner()
    prose = _NUMBER.sub(lambda word: _NUMBERS[word[0]], prose).replace("twice per day", "2 times per day")
    prose = re.sub(r"\b(half|negates),? (dc [0-9]+)", r"\2 \1", prose)
    if affliction := find_affliction(prose):
        return _afflicting(name, affliction, prose, likely, owner)
    unrun = shown(name, [*given, *rest], prose)
    prose = as_a_song(prose)
    sentences = list(read_sentences(name, without_lore(SENTENCE.split(prose)) if prose else [], owner))
    telling, for_whom, left = Telling(HIT * (likely == HIT), feet=_feet(given)), list[str](), list[ParsedSentence]()
    telling.touch = next(iter(re.findall(r"(?:ranged|melee) touch", " ".join(rest))), "")
    saves = any(each.parsed.said("SAVE") for each in sentences)
    for each in sentences:
        told, tried = telling.is_whole or bool(telling.harms and not saves), telling.copy()
        fits = tried.take(each.parsed)
        if (
            not told
            and (limits(each.rest) or not fits or _WITH_ANOTHER.search(each.rest))
            and usual(name).words in _TOO_LITTLE
        ):
            return unrun
        if telling.harms and (told or not saves) and (each.parsed.said("CASE") or not fits) and not each.for_whom:
            further = telling.copy()
            if not says_more(each.rest) and not brings_in(each, name, owner) and further.go_on(each.parsed):
                telling = further
                continue
        # After the telling, a limit on whom is for that sentence alone.
        narrower = told and each.for_whom and each.parsed.clauses
        if not fits or narrower or says_more(each.rest) or brings_in(each, name, owner):
            left.append(each)
        if told and each in left:
            telling.amend(each.parsed)
        else:
            telling, for_whom = tried, [*for_whom, *each.for_whom]
    is_attack = (
        bool(prose)
        and any(stem(each.name) == stem(name) for each in owner.attacks)
        and not (telling.area or telling.often)
    )
    trigger = _trigger(name, telling, prose, HIT if is_attack and telling.trigger in ("", ACTION) else likely)
    if trigger in (ACTION, FREE) and telling.needs_a_hit and not (telling.touch or telling.area):
        return unrun  # it would never miss
    if (phrases := _phrases(name, telling, trigger, given, prose, owner)) is None:
        return unrun
    ability = written(name, phrases := [*phrases, *for_whom])
    if ability.trigger and ability.on == "self":
        return unrun if _ends_as_it_attacks(ability, prose) else ability
    retold = is_attack and not ability.dc and all(each.kind == "damage" for each in ability.outcomes)
    if retold or not _believable(ability, trigger, prose):
        return unrun
    if any(each.modifiers and not each.lasts for each in ability.outcomes) and "permanent" not in prose:
        if ability.trigger != "aura":
            return unrun
        phrases, rest = [*phrases, "for 1 minute"], [*rest, "It ends on leaving the aura."]
    more = [_left(each.words) for each in sentences if each in left or tells_more(each.parsed, ability, telling)]
    borrowed = [likeness(each.phrase, prose, owner.level).but for each in telling.harms if AS_SPELL in each.phrase]
    more = list(filter(None, (*rest, *borrowed, *more, *_unsaid(ability, prose))))
    if more and (ability.trigger, ability.attack) == ("struck", "natural"):
        return unrun  # as a whole, it is known to need a foe who fights unarmed
    if more and not any(phrases):
        phrases = [usual(name).words]
    return written(name, map(_capitals, _needed(name, phrases)), more)


def _feet(given: Sequence[str]) -> int:
    found = re.match(r"[0-9]+(?=[ -]f)", " ".join(given))
    return int(found[0]) if found else 0


def _trigger(name: str, telling: Telling, prose: str, likely: str) -> str:
    """Nothing for an ability whose name says when it comes, unless its words make an action of it, or a free one."""
    told, known = telling.trigger, usual(name).words
    if known in ("aura", "gaze") and told == ACTION and not re.search("suppress|resume|activate", prose):
        return ACTION
    if known:
        return FREE if "breath" in name and told == FREE else ""
    if likely in (HIT, AURA):
        return likely
    if not told and not telling.often and _STAYS_NEAR.search(prose):
        return AURA
    aimed = telling.area or telling.touch
    if (told == HIT and aimed and telling.area != "burst") or (not told and set(telling.often) - {"once a day each"}):
        return ACTION
    if not told and not likely and (aimed in ("cone", "line") or telling.touch) and _CAN.search(prose):
        return ACTION  # which is what such a power takes, unless it says otherwise
    return told or next(iter(re.findall(r"\b(gaze|aura)\b", prose.partition(". ")[0])), likely)


def _phrases(
    name: str, telling: Telling, trigger: str, given: Sequence[str], prose: str, owner: Owner
) -> list[str] | None:
    """What the brackets say comes first. If they tell what it does, the paragraph only adds to that."""
    known, listed = usual(name).words, " ".join(given)
    comes = trigger or next((each for each in (DEATH, AURA) if known.startswith(each)), ACTION * ("targets" in known))
    bare = _BARE_DC.search(prose)
    dc = f"dc {bare[1]}" if bare and "dc" not in telling.save else ""
    save = [] if "self" in known or re.search(r"\b(?:fort|ref|will)", listed) else [telling.save, dc]
    reach = [each for each in telling.reach(comes) if each not in listed]
    besides = [each for each in reach if each in telling.often] + [
        kind for kind, words in _KINDS.items() if regex(words).search(prose)
    ]
    if name == "rend" and telling.trigger.startswith("rends") and not re.search(r"[0-9] [a-z]+s\b", listed):
        given = [*given, telling.trigger.removeprefix("rends, ")]
    if given and (printed := written(name, [trigger, *given, *save, *besides])).trigger:
        lasts = {each.lasts for each in telling.harms if each.is_state} | {telling.lasts}
        timed = [f"for {max(lasts)}"] if any(map(is_endless, printed.outcomes)) and len(lasts - {""}) == 1 else []
        halves = telling.halves and not any(each.save == "halves" for each in printed.outcomes)
        return [trigger, *given, *save, "half" * halves, *besides, *timed]
    if (does := [] if "self" in known else telling.outcomes()) is None:
        return None
    if any(each.startswith(AS_SPELL) for each in does):
        return _as_a_spell(does, telling, [trigger, *reach, *given, *save, *besides], comes, prose, owner)
    if any(each.startswith(EXPOSES) for each in does):
        return _spreads_poison(does, telling, [comes, *reach], owner)
    timed = [f"for {telling.lasts}"] if telling.lasts and not does else []
    saving = "" if not telling.rolled or not does else "half" if telling.halves else "negates"
    whom_caught = [each for each in reach if each not in besides]
    return [trigger, *whom_caught, *given, ", ".join(does), *save, saving, *besides, *timed]


def _as_a_spell(
    does: list[str], telling: Telling, told: list[str], comes: str, prose: str, owner: Owner
) -> list[str] | None:
    """What the description tells takes the place of the spell's own. A state that both name is the spell's."""
    harm, *others = sorted(does, key=lambda each: not each.startswith(AS_SPELL))
    if not re.fullmatch(rf"{AS_SPELL}\S+(?: for \S+ \w+)?(?: until a save)?", harm):
        return None
    glossed = [each for each in others if each.split()[0] in likeness(harm, prose, owner.level).does.split()]
    if " for " not in harm:
        harm += next((" for " + each.partition(" for ")[2] for each in glossed if " for " in each), "")
    spell = likeness(harm.removesuffix(" until a save"), prose, owner.level)
    others = [each for each in others if each not in glossed]
    muddled = AS_SPELL in "".join(others) or (" for " in "".join(others) and " for " not in spell.does)
    if muddled or not re.search(r"\bdc [0-9]", " ".join(told)):
        return None
    own_reach = comes != ACTION or telling.area or telling.touch or re.search(rf"\b(?:an?|one|single) {VICTIM}", prose)
    again = " until a save" * (telling.until_saved and "until a save" not in spell.does)
    save = "" if _SAVE_NAMED.search(" ".join(told)) else spell.save
    return [*told, *([] if own_reach else spell.reach), spell.does + again, *others, save, spell.saving, *spell.limits]


def _spreads_poison(does: list[str], telling: Telling, when: list[str], owner: Owner) -> list[str] | None:
    """Its own poison, by a spray or a spine. A save that is named is the poison's, or else one to dodge it."""
    if does != [f"{EXPOSES}poison"] or not owner.poison or not when[0].startswith((ACTION, FREE, STRUCK, DEATH)):
        return None
    dodged = re.fullmatch("reflex dc [0-9]+", telling.save)
    if not dodged and "dc" in telling.save and telling.save not in owner.poison:
        return None
    return ["poison effect", *when, f"{telling.save} avoids" if dodged else "", *owner.poison]


def shown(name: str, phrases: Sequence[str], prose: str) -> Ability:
    """An ability of which nothing is run."""
    listed = _capitals(", ".join(filter(None, phrases)))
    return written(
        name, (), [f"{listed.rstrip('.')}." if listed and prose else listed, *map(_sentence, SENTENCE.split(prose))]
    )


def _needed(name: str, phrases: list[str]) -> list[str]:
    """Without those that say only what would be taken for granted."""
    meant = written(name, phrases)._replace(text="")
    for phrase in ("negates", "half", "an action"):
        fewer = [each for each in phrases if each != phrase]
        if written(name, fewer)._replace(text="") == meant:
            phrases = fewer
    return phrases


def _believable(ability: Ability, trigger: str, prose: str) -> bool:
    """What nobody may dodge or save against is more likely a misreading than not."""
    known = bool(usual(ability.name).words)
    if not ability.trigger or not (trigger or known) or harmless("elsewhere", ability.name):
        return False
    if ability.on != "foes":
        return True
    if not ability.dc and any(disables(each) and not each.own_dc for each in ability.outcomes):
        return False
    if prose and usual(ability.name).words in _TOO_LITTLE and ability.dc and not _SAVE_NAMED.search(ability.text):
        return False
    if sum(each.until_saved for each in ability.outcomes) > 1:  # each would need a save of its own
        return False
    if "free action" in ability.text and not (ability.dc or ability.touch):
        return False
    if ability.trigger != "action":
        return True
    # With only its figures to go by, it may as well be something that happens when the creature dies.
    chosen = known or prose or ability.uses or ability.recharge != Dice()
    return bool(chosen and (ability.dc or ability.touch))


def _ends_as_it_attacks(ability: Ability, prose: str) -> bool:
    """Invisibility does, as the spell's does, unless its description says otherwise."""
    unseen = any(each.to == "invisible" for each in ability.outcomes)
    return bool(unseen and prose and not re.search(r"even (?:when|while|if)|at all times|constant", prose))


def _unsaid(ability: Ability, prose: str) -> Iterator[str]:
    """What the rules need to know, and the words that were read don't tell."""
    endless = [each.to for each in ability.outcomes if is_endless(each) and each.to not in _LONG_LASTING]
    if endless and not re.search(r"\bpermanent", f"{prose} {ability.text}"):
        yield f"How long its victim stays {endless[0]}."
    if "breath" in ability.name and any(each.kind == "damage" and not each.to for each in ability.outcomes):
        yield from ["Its kind of energy."] if re.search(ENERGY, prose) else []


def _afflicting(name: str, affliction: PrintedAffliction, prose: str, likely: str, owner: Owner) -> Ability:
    phrases = []
    before, after = (without_lore(SENTENCE.split(each), 0) for each in (affliction.before, affliction.after))
    leading, telling = list(read_sentences(name, before, owner)), Telling()
    if name not in ("poison", "disease"):
        phrases.append("disease effect" if re.search("disease|fever", f"{name} {affliction.lead}") else "poison effect")
        if likely == HIT or re.search(r"injury|bite|claw|slam|sting", affliction.lead):
            phrases.append(HIT)
        elif any(limits(each.rest) for each in leading):
            return shown(name, (), prose)
        else:
            for each in (*(each.parsed for each in leading), parse(affliction.lead)):
                telling.take(each)
            trigger = _trigger(name, telling, affliction.before + affliction.lead, likely)
            phrases += [trigger, *telling.reach(trigger or ACTION)]
    phrases = [_capitals(phrase) for phrase in (*phrases, *affliction.phrases)]
    label = re.match(r"(?!curse and|disease|poison)([a-z' ]{3,30})(?::|-(?=bite|claw|slam))", affliction.lead)
    if label and phrases:
        phrases[0] = f"{label[1]}: {phrases[0]}"
    has = harms_in(" ".join(phrases).lower()) | {"poisoned", "diseased"}
    left = [
        _left(each.words)
        for each in (*leading, *read_sentences(name, after, owner))
        if says_more(re.sub(r"\b(?:expos|infect|contract)\w*", "", each.rest))
        or harms_in(each.words) - has
        or each.parsed.said("TIME", "ELSE", "PASS", "AGAIN")
    ]
    return written(name, phrases, [_capitals("; ".join(affliction.rest)) + "." * bool(affliction.rest and left), *left])


def _left(sentence: str) -> str:
    """With its full stop, by which the book's own sentence is told from a user's aside."""
    return f"{_sentence(sentence.strip().rstrip('.'))}."


def _sentence(words: str) -> str:
    return _capitals(words[:1].upper() + words[1:])


def _capitals(phrase: str) -> str:
    phrase = re.sub(
        rf"\b(?:{SCORE}|fort(?:itude)?\b|reflex\b|will(?= dc| sav))(?!=)", lambda word: word[0].title(), phrase
    )
    return re.sub(r"\bdc\b", "DC", phrase)
