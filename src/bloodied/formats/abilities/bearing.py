"""What bearing a described ability has on a fight, by the words of its description.

It has none only if each sentence is about something that has none, and no sentence has a word of danger.
"""

import re

from bloodied.core.dice import parse_dice
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.asides import (
    AFTERWARDS,
    FEW_SAVES,
    FIGURES,
    MANOEUVRES,
    PLACE,
    SENSES,
    SKILLED,
    SKILLS,
    THINGS,
    without_asides,
)
from bloodied.formats.abilities.bounds import at_most
from bloodied.formats.abilities.circumstances import more_than_a_fight, what_it_needs
from bloodied.formats.abilities.clauses import named
from bloodied.formats.abilities.dangers import has_harmless_likeness, in_short, is_dangerous
from bloodied.formats.abilities.doubts import DAYS_IMMUNITY, SENTENCE, is_idle
from bloodied.formats.abilities.gaps import ALLIED, Gap, passed, weighed
from bloodied.formats.abilities.harms import DETAILS, MILD, harms_in
from bloodied.formats.abilities.spell_ranks import OUTCLASSED
from bloodied.formats.abilities.weights import ROUNDS, a_round, bonus_share

_BONUS = re.compile(r"([+-][0-9]+) (?:\w+ ){0,2}(?:bonus|penalty)\b((?:(?![+-][0-9]).)*)")
_AT_TIMES = re.compile(
    r"\b(?:when(?:ever)?|while|if|against|after|during|each time|once|action|per day|for [0-9]|until|within|allies|all"
    r"|as long as|any|every|opponents?|foes?|targets?|creatures?)\b"
)
# What a sentence may be about, each with why that is passed over
_TOPICS = {
    FIGURES: r"\b(?:primary|secondary) (?:natural )?(?:attack|weapon)|threat range|threatens? a critical|proficien"
    r"|\bbonus feats?\b|\b(?:twice|double|times|full) (?:its|his|her|their) strength|\b(?:natural )?armor bonus\b"
    r"|\binitiative\b|\badds (?:its|his|her) \w+ (?:modifier|bonus)|\b(?:two|multiple) weapons\b|armor check penalt"
    r"|\b(?:is|are) treated as (?:an? )?(?:\+[1-5]|masterwork)|\bwields? (?:an? |it|them)"
    r"|\bincluded in\b|\brange increment|\b(?:bludgeoning|piercing|slashing) (?:and \w+ )?damage"
    r"|\+[1-5] (?!\w* ?bonus)[a-z]",
    SKILLED: rf"\b(?:{SKILLS})\b[\w ,()]{{0,60}}\bchecks?\b|\bclass skills?\b|\btake 10\b",
    MANOEUVRES: r"\b(?:bonus|penalty)\b[^.]{0,60}\b(?:cm[bd]|combat maneuver|bull rush|trip|grapple"
    r"|disarm|sunder|overrun)\b|\bnot gain the grappled condition|\b(?:cannot|can't) be (?:disarmed|tripped)",
    FEW_SAVES: r"\+[1-8] (?:\w+ )?bonus on (?:all )?(?:\w+ )?"
    r"sav\w+ (?:throws )?(?:made )?(?:against|to)",
    PLACE: r"\b(?:speed|climb|cling|burrow|swim|fly|flies|flight|glid|terrain|teleport|travel|squeez|square"
    r"|provok|jump|leap"
    r"|reach\b|(?:form|shape)s?\b|move[sd]? (?:through|across|over|at|up to)"
    r"|movement|walk|underwater|breathe\b)",
    SENSES: r"\b(?:sens(?:e|es|ing)|detect|sees?|scent|knows?|telepath|speak|language"
    r"|communicat|vision|aware|track|mimic|disguis|locat(?:e|ion))",
    THINGS: r"\b(?:objects?|structures?|traps?|ships?|boats?)\b",
}
_VICTIM = re.compile(r"\b(?:foes?|opponents?|victims?|enem\w+|targets?|attackers?|those|anyone|any creature)\b")
_COUNTS = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|dc\b|ac\b|armor class|resist|grappl|grab|roll|bonus|penalt|strik|spell)"
)
_APART = (FIGURES, THINGS, AFTERWARDS)
_TAKES_FOES = (FIGURES, MANOEUVRES, SKILLED, SENSES)
_RULING = re.compile(
    r"[0-9]|\b(?:can|may|must|gains?|tak(?:es?|ing)|deal(?:s|ing)?|los(?:es?|ing)|treat\w*|becomes?|caus\w+|forc\w+"
    r"|allow\w*"
    r"|grant\w*|inflict\w*|mak(?:es?|ing)|affect\w*|suffers?|receives?|us(?:es?|ing)|rounds?|sav(?:es?|ing)|rolls?"
    r"|bonus\w*"
    r"|penalt\w+|exposed|subject\w*|damaged|struck|ac|cannot|can't|never|always|(?<!an attack )actions?|spells?"
    r"|considered|counts?|ha(?:s|ve) the|no|not)\b"
)
_FIGHTS_AS_MIST = re.compile(r"(?:gaseous form|wind walk).*\bcan (?:still )?(?:make [\w ]*attacks|attack|cast)\b")
_SAVE_DC = re.compile(r"\bdc [0-9]+ (?:fort|ref|will)|\b(?:fortitude|reflex|will)(?: save)?,? \(?dc")
_BRIEFLY = re.compile(r"\bcharg(?:e|es|ing)\b|\b(?:surprise|first) rounds?\b|\bfor 1 round\b.*\bonce per day")
_LEADS_IN = re.compile(
    r"^(?:(?:in addition|additionally|also|furthermore|however|once per day"
    r"|as an? (?:free|swift|immediate) action),? )+"
    r"|^if (?:successful|(?:it|OWNER|the attack|this attack) (?:is successful|(?:successfully )?hits[\w ]{0,40})),"
)
_MAKES_A_CHARGE = re.compile(r"(?:making|makes) a charge attack(?:, OWNER makes a single \w+ attack)?")
_SAVED = re.compile(r"\bsav(?:e|ing)\b")
_SAVES_AND_HARMS = re.compile(
    r"must \w+|(?:takes?|deals?) (?:an? (?:additional|extra) )?[0-9]|points? of|touch attack|half damage|negates?"
    r"|(?:poison|disease) effect|magical healing|(?:additional|extra) (?=[0-9]|point)"
    r"|\b(?:ability )?(?:drain|bleed)\b|precision damage|\bwith a coup de grace attack|\bflat-footed|\bdexterity bonus"
)
_STRANGE = re.compile(
    r"\b(?:cannot|can't|unable|only|loses?|drops?|forced|compelled|turns? (?:in)?to|transform|destroy|broken|bonus"
    r"|stuck|grappl|table|following|see (?:below|text|page)|cumulative|stack|attack (?:the|its) |increas|trip)"
)
_ON_A_HIT = re.compile(
    r"\b(?:with|on) (?:each|every|a) (?:successful )?hit|\bif it hits|\b(?:each time|whenever) OWNER hits"
)
_AN_ACTION = re.compile(r"\bas a (?:standard|full-?round) action\b|\bin place of a melee attack")
_AREA = re.compile(r"\b(?:cone|line|burst|radius|spread|cloud|all|any|each|targets|creatures|rays|two|three|four)\b")


def bearing(name: str, words: str, sheet: Sheet) -> Gap:
    """`words` are its description in lower case. It may decide a fight unless they show that it can't."""
    if words.endswith("...") or not words.rstrip(")").endswith("."):  # some of it is cut off, or it has only figures
        return passed(name, more_than_a_fight(name, words, sheet) if words.endswith("...") else "")
    if _FIGHTS_AS_MIST.search(words):
        return Gap(name, True)
    if gap := what_it_needs(name, words, sheet):
        return gap
    if _is_weaker(words, sheet):
        return passed(name, OUTCLASSED)
    sentences = SENTENCE.split(words)
    gap = by_sentence(name, sentences, sheet)
    if not gap.decisive or gap.share or gap.against:
        return gap
    # Those that are passed over by themselves leave the rest to be bounded together.
    judged = {each: by_sentence(name, [each], sheet, at_times=True) for each in sentences}
    aside = {
        each: it.share for each, it in judged.items() if it.why in _APART or (it.share and "~" in _struck(each, sheet))
    }
    harmful = [each for each in sentences if each not in aside]
    if all(map(is_plain, harmful)):
        return weighed(name, at_most(words, sheet, harms_in(" ".join(harmful))) + sum(aside.values()))
    return gap


def _struck(sentence: str, sheet: Sheet) -> str:
    return without_asides(named(sentence, sheet.name), sheet)[0]


def is_plain(sentence: str) -> bool:
    """Whether it tells of nothing but saves and the harms that `harms_in` knows."""
    harms = harms_in(sentence)
    if not harms and re.search(r"\bor (?!more|less|fewer|by|half)", sentence) and _SAVED.search(sentence):
        return False
    rest = _SAVES_AND_HARMS.sub("", DAYS_IMMUNITY.sub("", sentence))
    return not (is_dangerous(rest) or _STRANGE.search(rest))


def _is_weaker(words: str, sheet: Sheet) -> bool:
    """An action that only deals damage, and less of it than the attacks that it would replace."""
    rolls = re.findall(r"\b[0-9]{1,2}d[0-9]{1,2}(?:\+[0-9]{1,3})?(?![0-9+]| (?:round|minute|hour|day))", words)
    others = {harm for harm in harms_in(words) - MILD if not harm[0].isdigit()}
    if not rolls or others or not _AN_ACTION.search(words) or not all(map(is_plain, SENTENCE.split(words))):
        return False
    dealt = sum(parse_dice(roll).average for roll in set(rolls) if not re.search(r"\b0d|d0", roll))
    caught = 3 if _AREA.search(words) else 1
    return 0.75 * caught * dealt <= a_round(sheet) and not re.search("free|swift", words)


def by_sentence(name: str, sentences: list[str], sheet: Sheet, *, at_times: bool = False) -> Gap:
    at_times = at_times or bool(_AT_TIMES.search(" ".join(sentences)))
    gaps = [gap for each in sentences for gap in of_sentence(name, each, sheet, at_times)]
    share, needs = sum(gap.share for gap in gaps), {gap.against for gap in gaps} - {""}
    if any(gap.decisive and not gap.share and not gap.against for gap in gaps):
        return Gap(name, True)
    if ALLIED in needs:
        return Gap(name, True, against=ALLIED * (not share and len(needs) == 1))
    if share:
        return weighed(name, share + 0.1 * len(needs))
    if needs:
        return Gap(name, True, against=" or ".join(sorted(needs)))
    return passed(name, next((gap.why for gap in gaps if gap.why), ""))


def of_sentence(name: str, sentence: str, sheet: Sheet, at_times: bool = True) -> list[Gap]:
    """Its asides, and then whatever else it says."""
    rest, asides = without_asides(sentence := named(sentence, sheet.name), sheet)
    if is_idle(sentence) and not re.search("slain|killed|dies|primary|secondary", sentence):
        return asides
    return [
        *asides,
        _of_the_rest(
            name,
            in_short(_LEADS_IN.sub("", rest) if asides else _MAKES_A_CHARGE.sub("charging", rest)),
            sheet,
            at_times,
        ),
    ]


def _of_the_rest(name: str, sentence: str, sheet: Sheet, at_times: bool) -> Gap:
    """A bonus that holds at all times is in the printed figures."""
    if re.search(r"[0-9][\w ]{0,20} nonlethal|^[^,]*deals nonlethal", sentence) and not any(
        attack.nonlethal for attack in sheet.attacks
    ):
        return Gap(name, True)
    harms = harms_in(sentence) - {"penalty"}
    if harms and harms <= _printed(sheet) and not _AT_TIMES.search(_ON_A_HIT.sub("", sentence)):
        return passed(name, FIGURES)
    if harms - MILD - DETAILS or is_dangerous(sentence):
        return Gap(name, True)
    if "flanking" in sentence and sheet.sneak:
        return Gap(name, True, against=ALLIED)
    if share := _bonuses(sentence, sheet) + 0.1 * len(harms & MILD):
        share /= ROUNDS if _BRIEFLY.search(sentence) else 1
        return weighed(name, share) if at_times or harms else passed(name, FIGURES)
    if re.search(r"\bbonus\b.*\bequal to\b", sentence) and not re.search(_TOPICS[SKILLED], sentence):
        return passed(name, "" if at_times else FIGURES)
    topic = next((why for why, words in _TOPICS.items() if re.search(words, sentence)), "")
    topic = topic or "it is as a spell of little use in a fight" * has_harmless_likeness(sentence)
    if _SAVE_DC.search(sentence) and topic != SENSES:
        return Gap(name, True)
    if not topic and not _RULING.search(sentence):
        return Gap(name, False)  # it is only colour
    if _VICTIM.search(sentence):
        return passed(name, topic if topic in _TAKES_FOES else "")
    own = any(attack.name.split()[-1].rstrip("s") in sentence for attack in sheet.attacks)
    topic = topic or FIGURES * (own and not _AT_TIMES.search(sentence))
    return passed(name, topic) if topic or _COUNTS.search(sentence) else Gap(name, False)


def _printed(sheet: Sheet) -> set[str]:
    """The dice of its attacks, as `harms_in` names them."""
    rolls = (roll for attack in sheet.attacks for roll in (attack.damage, *(each.damage for each in attack.extras)))
    return {str(roll).partition("+")[0] for roll in rolls}


def _bonuses(sentence: str, sheet: Sheet) -> float:
    """What those to attack, damage and AC would come to."""
    share = 0.0
    for size, of in _BONUS.findall(sentence):
        points = abs(int(size))
        attack, more = (points * bool(re.search(rf"\b{what}\b(?! of opp)", of)) for what in ("attack rolls?", "damage"))
        share += bonus_share(sheet, attack, more, points * bool(re.search(r"\b(?:ac|armor class)\b", of)))
        share += points * bool(re.search(r"\b(?:strength|dexterity|constitution)\b(?!-| check)", of)) * 0.1
    return share + 0.1 * ("flanking" in sentence)
