"""What bearing a described ability has on a fight: the most that its deeds could do, by how often each comes."""

import re
from functools import lru_cache

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.descriptions.clauses import named
from bloodied.formats.abilities.descriptions.doubts import SENTENCE, is_idle
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.gaps import ALLIED, Gap, passed, weighed
from bloodied.formats.abilities.harms import harms_in
from bloodied.formats.abilities.judging.asides import FIGURES, PLACE, SENSES, SKILLED, SLIGHT, THINGS, without_asides
from bloodied.formats.abilities.judging.circumstances import more_than_a_fight, what_it_needs
from bloodied.formats.abilities.judging.dangers import in_short, is_dangerous, spells_named
from bloodied.formats.abilities.judging.deeds import LIKE_A_SPELL, Doings, deeds_in
from bloodied.formats.abilities.judging.occasions import QUICK, is_at_times, is_on_one, is_rare, occasion_of, powers
from bloodied.formats.abilities.judging.retold import attacks_meant, beyond_the_attack
from bloodied.formats.abilities.judging.subjects import idle_subject
from bloodied.formats.abilities.spell_ranks import OUTCLASSED
from bloodied.formats.abilities.weights import ROUNDS, TURN, fails, might

NO_DEED = "it tells of no harm to a foe, and no gain in a fight"
OUT = 2 * TURN  # the most that a harm can do to one character, short of killing

_FIGHTS_AS_MIST = re.compile(r"(?:gaseous form|wind walk).*\bcan (?:still )?(?:make [\w ]*attacks|attack|cast)\b")
_ANY_BLOW = re.compile(r"\b(?:attacks?|weapons?|strikes?|hits?|blows?|touch)\b")
_OF_A_FIGHT = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|dc\b|hit|rounds?\b|spell|(?:swift|free|immediate) action|effect|range|weapon"
    r"|grappl|feat\b|abilit|cloud|aura)"
)
_DEFENCES = re.compile(
    r"\b(?:immun|conceal|invisib|incorporeal|ethereal|darkness|hit points?|regenerat|mythic|duplicat)"
)
_ONE_BLOW = re.compile(
    r"\bmakes? (?:a single|one|an?) (?:(?:melee|bite|claw|slam|gore) )?attack(?! (?:roll|against (?:each|all|every)))"
)
_RISES_AT_ONCE = re.compile(
    r"\b(?:rises?|animates?|reanimates?) (?:immediately|instantly)|\b(?:immediately|instantly) (?:rises?"
    r"|(?:re)?animates?)"
)
_NAMESAKE = re.compile(r"(?<=the )(?:[\w']+ )?(?:spell|ability|class feature) of the same name")
_OR_ELSE = re.compile(r"\bsav(?:e|ing throw)(?: \([^)]*\))?(?: \w+){0,6}? (?:or|to avoid)\b|\bfail")
_OR_A_PENALTY = re.compile(r"\bor [\w ]*-[0-9]|fail[^.]*-[0-9]")
_HOLDS = re.compile(r"\b(?:bonus|benefit|lasts?|only|until|action|per day)")
_HAS_A_REASON = re.compile("slain|killed|dies|primary|secondary|overcom")  # of the idle sentences
_WORSE_THAN_OUT = re.compile(
    r"\b(?:dominat|possess(?:ion|ed| an?| the)|magic jar|control|command|swap|trade|merge|inhabit|infest|host|allies"
    r"|swallow|engulf|summon|creat(?:es?|ing)\b|transform|polymorph|damage|drain|gains?\b|heals?\b|regains?"
    r"|other targets"
    r"|following|below|table|'s [\w ]+ (?:ability|attack)|poison|disease|hex|functions?\b)"
)
_WITH_EACH_HIT = re.compile(
    r"\b(?:each time|whenever|when) (?:OWNER|it) (?:makes a successful attack|hits|damages)\b|\bto (?:the|its) target"
)
_ONLY_SAYS_WHERE = re.compile(
    r"^any condition that .*|^as long as OWNER is active|\bas well as any\b|"
    r"\bloses? th\w+ bonus\w* (?:when|if|while) [\w ]*(?:unconscious|helpless)|\bany (?=\w* ?weapon)"
)
_AS_WELL = re.compile(
    r"\b(?:in addition to (?!being)|as well as|in the same round|as part of|in place of)\b[^.]*\battacks?\b"
)
_BESIDES = re.compile(r"\b(?:in addition to (?!being)|in the same round)[^.]*\battacks\b")
_BURSTS = re.compile(
    r"[0-9]d[0-9][^.]*\b(?:burst|radius|cone|spread)\b|\b(?:burst|radius|cone|spread)\b[^.]*[0-9]d[0-9]"
)
_RECURS = re.compile(r"\b(?:each|every|per|subsequent|following) round")


def bearing(name: str, words: str, sheet: Sheet) -> Gap:
    """`words` are its description in lower case. It may decide a fight unless they show that it can't."""
    if words.endswith("...") or not words.rstrip(")").endswith("."):  # some of it is cut off, or it has only figures
        return passed(name, more_than_a_fight(name, words, sheet) if words.endswith("...") else "")
    if _FIGHTS_AS_MIST.search(words) or _RISES_AT_ONCE.search(words):
        return Gap(name, True)
    if gap := what_it_needs(name, words, sheet):
        return gap
    sentences = [named(each, sheet.name) for each in SENTENCE.split(_NAMESAKE.sub(lambda _: name, words))]
    told = [each for each in sentences if not is_idle(each) or _HAS_A_REASON.search(each)]
    if why := idle_subject(" ".join(told)):
        return passed(name, why)
    own = attacks_meant(name, sheet)
    if (_BESIDES.search(words) or _BURSTS.search(words)) and any(each.kind != "melee" for each in own):
        return Gap(name, True)
    if own and not QUICK.search(words) and not _AS_WELL.search(words):
        told = [each if is_rare(each) else beyond_the_attack(each, own, sheet) for each in told]
    if not told:
        return passed(name, NO_DEED)
    at_times = any(
        is_at_times(_ONLY_SAYS_WHERE.sub("", each)) for each in told if each is told[0] or _HOLDS.search(each)
    )
    lead, told = told[0], told[1:] if _only_announces(name, told, sheet) else told
    gaps = [gap for power in powers(told) for gap in of_power(name, power, sheet, lead=lead, at_times=at_times)]
    share, needs = sum(gap.share for gap in gaps), {gap.against for gap in gaps} - {""}
    if any(gap.decisive and not gap.share and not gap.against for gap in gaps):
        return Gap(name, True)
    if ALLIED in needs:
        return Gap(name, True, against=ALLIED * (not share and len(needs) == 1))
    if share:
        return weighed(name, share + 0.1 * len(needs))
    if needs:
        return Gap(name, True, against=" or ".join(sorted(needs)))
    why = next((gap.why for gap in gaps if gap.why), "")
    # Words of moving are too common to vouch for a description. With no better reason, even a mention counts.
    whole = (in_short(without_asides(each, sheet)[0]) for each in told if not is_idle(each))
    if why in ("", PLACE) and any(is_dangerous(_ONE_BLOW.sub("~", each)) or _DEFENCES.search(each) for each in whole):
        return Gap(name, True)
    return passed(name, why or NO_DEED * (not _OF_A_FIGHT.search(" ".join(told))))


def of_power(
    name: str, power: list[str], sheet: Sheet, *, lead: str = "", at_times: bool = True, played: Ability | None = None
) -> list[Gap]:
    """Its asides, and then whatever else it does, beyond the part of its ability that is `played`.

    `lead` is its description's first sentence. A bonus that holds at all times is in the printed figures.
    """
    occasion, words = occasion_of(power, sheet), " ".join(power)
    if occasion.never:
        return [passed("", occasion.never)]
    struck = [without_asides(each, sheet) for each in power]
    asides = [gap for _, gaps in struck for gap in gaps]
    known = harms_in(played.text.lower().replace(played.left_out.lower(), "")) if played else set()
    rests = [_ONE_BLOW.sub("~", rest) if occasion.action else rest for rest, _ in struck]
    deeds = [_beyond_its_attacks(name, rest, sheet, known, lead) for rest in rests]
    topic = next((each.topic for each in deeds if each.topic), "")
    if any(each.grave for each in deeds):
        return [Gap("", True)]
    if "flanking" in words and sheet.sneak:
        return [Gap("", True, against=ALLIED)]
    saved, weighs = any(each.saved for each in deeds), any(each.share for each in deeds)
    explained = topic not in ("", PLACE) or asides or weighs or played or "flanking" in words
    vague = any(each.vague for each in deeds) and not explained
    # A save against nothing that has a name is against something unknown, unless it only sees through a trick.
    named_harm = (harms_in(words) - {"penalty"} or _OR_A_PENALTY.search(words)) and (weighs or played)
    unnamed = saved and not named_harm and (_OR_ELSE.search(words) or not _is_placid(lead, sheet))
    unknown = bool(vague or unnamed or any(each.unknown for each in deeds))
    dc = max(map(int, re.findall(r"\bdc ([0-9]{1,2})\b", words)), default=played.dc if played else 0)
    # The most that an action on one foe can do is to take that foe out, unless it turns the foe or feeds its user.
    bounded = occasion.action and saved and dc and is_on_one(power) and not played
    bounded = bounded and not (_WORSE_THAN_OUT.search(words) or spells_named(words))
    if unknown and not (occasion.seldom or bounded):
        return [Gap("", True)]
    lands, times = fails(dc, sheet) if dc and saved else 1, occasion.times * (2 if _RECURS.search(words) else 1)
    wounds = sum(each.wounds for each in deeds) * times * (1 + lands) / 2
    hinders = (sum(each.hinders for each in deeds) + OUT * unknown) * times * lands
    helps = sum(each.helps for each in deeds)
    if (
        occasion.action
        and (occasion.times == 1 or hinders < TURN)
        and 0 < wounds + ROUNDS * (hinders + helps) / might(sheet) <= 1
    ):
        return [*asides, passed("", OUTCLASSED)]
    if unknown and not occasion.seldom:
        return [Gap("", True)]
    share = wounds + hinders + helps * occasion.uptime * at_times + 2 * SLIGHT * ("flanking" in words)
    return [*asides, weighed("", share) if share else Gap("", False, FIGURES if helps else topic)]


def _only_announces(name: str, told: list[str], sheet: Sheet) -> bool:
    """Whether the first sentence says in colour what a later one puts in figures."""
    if len(told) < 2 or not re.search(r"[+-][0-9]|[0-9]d[0-9]", told[1]):
        return False
    first, second = (_beyond_its_attacks(name, each, sheet, set(), told[0]) for each in told[:2])
    figures = second.share or second.topic == FIGURES
    return bool(figures and first.faint and not (first.share or first.grave or occasion_of(told[:1], sheet).never))


@lru_cache(maxsize=16)  # it is asked again for each sentence
def _is_placid(lead: str, sheet: Sheet) -> bool:
    """Whether a description opens with a skill, a sense or the like, and so is about that."""
    first = deeds_in(lead, sheet)
    return first.topic in (SKILLED, SENSES, THINGS, LIKE_A_SPELL) and not (first.share or first.unknown)


def _beyond_its_attacks(name: str, sentence: str, sheet: Sheet, played: set[str], lead: str) -> Doings:
    """A sentence may only tell of an attack that the block has printed, and of its dice."""
    if is_idle(sentence):
        return Doings(topic=FIGURES if re.search("primary|secondary", sentence) else "")
    itself, quick = attacks_meant(name, sheet), QUICK.search(lead)
    told = [*itself, *(each for each in sheet.attacks if stem(each.name) in sentence)]
    if itself and quick and "attack" in sentence and not is_rare(lead):
        return Doings(unknown=True)  # it comes beside the full attack
    always = not is_at_times(_WITH_EACH_HIT.sub("", sentence))
    if quick or not always or ("nonlethal" in sentence and not any(it.nonlethal for it in sheet.attacks)):
        meant = [each for each in itself if each.kind != "melee"]
    else:
        meant = list(sheet.attacks) if _ANY_BLOW.search(sentence) else told
    rolls = (roll for attack in meant for roll in (attack.damage, *(each.damage for each in attack.extras)))
    printed = {str(roll).partition("+")[0] for roll in rolls} & harms_in(sentence)
    if any(each.damage == Dice((), 1) for each in itself):
        sentence = re.sub(r"\bdeals 1 point of damage", "~", sentence)
    return deeds_in(sentence, sheet, played | printed, own=bool(told or printed), placid=_is_placid(lead, sheet))
