"""A sentence of a description, as its clauses: when it comes, a save, a harm, how long that lasts, and so on.

Each clause that is found gives way to a word in capitals, which later patterns can name. Whatever is still in lower
case at the end was not understood.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from bloodied.core.dice import parse_dice
from bloodied.formats.abilities.descriptions.damages import HARM, harm_phrase
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITION, CONDITIONS, ENERGY, SCORE, UNIT
from bloodied.formats.words import regex

VICTIM = r"(?:creatures?|targets?|victims?|opponents?|foes?|enemy|enemies|anyone|those|characters?)"
STRUCK = "when hit in melee"
HELD = "on one it holds"
CRITICAL = "on a critical"
DYING = r"\b(?:when|upon being) (?:[\w' -]{1,40} )?(?:killed|slain|destroyed|dies)\b"

IT = r"(?:OWNER|it|she|he)"
_NAMELY = r"(?:OWNER|(?:an?|the) [\w'-]+(?: [\w'-]+){0,2})"  # a block may call its creature by a second name
ITS = r"(?:OWNER's|its|her|his|their)"
ITS_OWN = r"(?:OWNER's|its|her|his)"  # where "their" would be its victims'
_ONE = rf"(?:(?:an?|any|the|each|that|its|one|all) )?(?:single )?{VICTIM}"
_SAVE_NAME = r"(fort|ref|will)(?:itude|lex)?"
THROW = r"(?:saving throws?|saves?)"
SPAN = rf"{AMOUNT} {UNIT}"
_HURT = "hit|struck|bitten|damaged|stung|touched|wounded|injured"
_HURTS = "hits|damages|strikes|bites|stings|wounds|deals damage to"
_STRIKES = r"strik(?:es?|ing)|hit(?:s|ting)?|attack(?:s|ing)?|damag(?:es|ing)|deals damage to"
_WEAPON_WORD = (
    r"(?:an?|or|its|unarmed|natural|non-?reach|melee|handheld|metal|manufactured|slashing|piercing|bludgeoning|light"
    r"|one-handed|weapons?|strikes?|attacks?|without reach|that (?:doesn't|does not) have reach)\b"
)
_WEAPONS = rf"{_WEAPON_WORD}(?:,? {_WEAPON_WORD})+(?<! a)(?<! or)(?! made|,? (?:or|and) | weapon)"
_STAYS = r"(?:for )?as long as (?:it|they|the \w+) (?:remains?|stays?|is|are) (?:with)?in (?:the|this|OWNER's) "
_DEGREES = "shaken|sickened|slowed|staggered|nauseated|stunned|fatigued|entangled|paralyzed|frightened"
_TURN = rf"(?:at|on) the (?:end|start|beginning) of (?:each of )?(?:{ITS}|the victim's) turns?|on {ITS} turn"
_ROUND = r"(?:each|every|per) (?:subsequent )?round(?: thereafter)?"
_RECOVER = r"(?:end|shake off|negate|recover(?: from)?|throw off|overcome|break)"
_REFERENCE = r"(?:the|this|its) (?:effects?|damage|conditions?|attack)"
STEELED = (
    rf"(?:(?:whether or not|regardless of whether) (?:(?:the|its) save (?:is successful|succeeds)"
    r"|it succeeds at (?:its|the) save),? "
    rf"(?:(?:an affected|that|the|a) )?{VICTIM}(?: (?:with)?in the \w+)?"
    rf"|(?:once |if )?(?:(?:an?y?|the) )?{VICTIM} (?:that |who )?(?:are affected by this \w+ or that )?"
    r"(?:(?:successfully )?saves?|succeeds?|makes?|(?:has )?resist(?:s|ed))\b[^,.]{0,70}(?:,? it)?)"
    r"(?: in the area)? (?:can(?:not|'t) be (?:further )?affected|(?:is|are|becomes?) (?:immune|not subject))\b"
    r"[^.]{0,90} for (?:the next )?(?:24 hours|1 day)(?: thereafter)?\.?"
)


class Clause(NamedTuple):
    kind: str  # the word in capitals that took its place
    says: str  # as a phrase of an ability's brackets, where it has one
    words: str
    lead: str = ""  # what stands between it and the clause before


class Parsed(NamedTuple):
    clauses: tuple[Clause, ...]
    rest: str  # with "~" for each clause
    size: int  # in feet, of the first area whose shape it gives; else 0

    @property
    def words(self) -> str:
        """All of them, though not in their order."""
        return " ".join((self.rest, *(each.words for each in self.clauses)))

    def said(self, *kinds: str) -> list[str]:
        return [each.says for each in self.clauses if each.kind in kinds]


Says = str | Callable[[re.Match[str]], str]


def _save(found: re.Match[str]) -> str:
    name, dc = re.search(rf"\b{_SAVE_NAME}", found[0]), re.search(r"[0-9]+", found[0])
    return " ".join(filter(None, (name and name[1].replace("ref", "reflex"), dc and f"dc {dc[0]}")))


def _struck(found: re.Match[str]) -> str:
    """With the sorts of weapon that set it off, unless any does."""
    weapons = found[1] or ""
    sorts = re.findall(r"slashing|piercing|bludgeoning|light|one-handed", weapons)
    bare = bool(re.search("natural|unarmed", weapons))
    armed = bool(re.search(r"melee|handheld|metal|manufactured|reach|(?:\ba|,|or) weapon", weapons))
    if not sorts and weapons and bare != armed and "melee" not in weapons:
        sorts = ["manufactured"] * armed
    elif not sorts:
        return STRUCK
    return f"{STRUCK}, by {' or '.join((*sorts, *['natural'] * bare))}"


def _after_leaving(found: re.Match[str]) -> str:
    """A cloud is left on the next turn. Those who fight a creature stay in its aura."""
    if re.search("paraly|stun|daze|asleep|sleep|helpless|unconscious|petrif|fascinat", found.string):
        return ""
    if "aura" in found[1]:
        return "" if re.search("nause|panick|frighten", found.string) else "1 minute"
    if not found[2]:
        return "1 round"
    return f"{parse_dice(found[2]).plus(1)} rounds"


def _already(found: re.Match[str]) -> str:
    return f"if {CONDITIONS[_group(found)]}"


def _by_dice(found: re.Match[str]) -> str:
    number, side = (int(found[1]) + 1, "more") if found[1] else (found[2] or found[4], found[3] or found[5])
    return f"if {number} hit dice or {side.replace('less', 'fewer')}"


def _group(found: re.Match[str]) -> str:
    return next(filter(None, found.groups()), "").rstrip(".")


# In the order in which they are looked for. A pattern may look at a word in capitals, but takes none away.
_GRAMMAR: dict[str, dict[str, Says]] = {
    "STEELED": {STEELED: "once a day each"},
    "AGAIN": {
        rf"(?:(?:{_ROUND}|{_TURN}),? )*\b(?:(?:can|may) (?:attempt|make)|gets?|receives?|is allowed) (?:a new|another) "
        rf"(?:dc [0-9]+ )?(?:\w+ )?{THROW}(?: (?:{_ROUND}|{_TURN}|to {_RECOVER}(?: (?:the|this) \w+)?))+": "",
    },
    "OFTEN": {
        rf"\bonce [\w' ]{{1,60}}, {IT} can(?:not|'t) (?:do so|use it) again for ({SPAN})"
        rf"|\b(?:only )?(?:once )?every ({SPAN})|\bmust wait (?:at least )?({SPAN}) before \w+ing [\w ]+ again": (
            lambda it: f"every {_group(it)}"
        ),
        r"\b(?:once|1 time) (?:per|every|each|an?) (minute|hour)": lambda it: f"every 1 {it[1]}",
        r"\b(?:up to )?([0-9]+)(?: times (?:per|a|each) |/)day": lambda it: f"{it[1]}/day",
        r"\bonce (?:per|a|each) day": "1/day",
        r"\bonce (?:per|each|a) round|^(?:each|every) round(?=,? as a)": "once a turn",
    },
    "CASE": {
        rf"\b(?:if|when(?:ever)?) {IT} (?:successfully )?(?:confirms|scores) a critical hit"
        rf"(?: with (?:an?|{ITS}) \w+(?: attack)?| against {_ONE}| on {_ONE})*(?=,)"
        rf"|\bon a (?:successful |confirmed )?critical hit(?: with (?:an?|{ITS}) \w+(?: attack)?)?(?=,)"
        r"|\bif th(?:e|is) (?:strike|attack|hit) is a critical hit(?: and)?": CRITICAL,
        rf"(?:\b(?:that|who|if {IT}|if {_ONE}) (?:is|are|was) )?\balready ({_DEGREES})"
        r"(?: (?:by|from) (?:this|the) \w+(?: attack)?)?": _already,
    },
    "ONLY": {  # for the harms just before it
        rf"\(?(?:\bif (?:(?:{IT}|they|{_ONE}) (?:has|have) )?|(?<=\())(?:(?:more than ([0-9]+)|([0-9]+) or (fewer"
        rf"|less|more))"
        r" (?:hd|hit dice)|([0-9]+) (?:hd|hit dice) or (fewer|less|more))\)?": _by_dice,
    },
    "TIME": {
        rf"\b{_STAYS}(cloud|area|fog|aura)(?:'s area| of effect)?"
        rf"(?:,? (?:and|plus) (?:for )?(?:an additional )?({AMOUNT}) (?:additional )?rounds?"
        r"(?: thereafter| after (?:it leaves|they leave|leaving)(?: it| the \w+)?)?)?(?=[.,;]|$)": _after_leaving,
        rf"\b(?:for|lasting|duration of|(?:lasts?|persists?)(?: for)?) (?:an additional |the next |another )?({SPAN})"
        r"(?! after\b| or until| per | for every)": _group,
        r"\bfor (?:the|that|this|the same) (?:duration|time)\b": "",
        r"\bfor that round\b|\buntil the end of (?:its|their|the \w+'s) next turn|\buntil the (?:start"
        r"|beginning) of OWNER's next turn": "1 round",
    },
    "HARM": {HARM: harm_phrase},
    "SAVE": {
        rf"\(?\bdc [0-9]{{1,2}}\)? {_SAVE_NAME}\b(?: (?:{THROW}|check))?"
        rf"|\b{_SAVE_NAME}(?: {THROW})?,? \(?dc [0-9]{{1,2}}\b"
        rf"|\b(?:{_SAVE_NAME} )?(?:saving throws?|(?<!successfully )saves?)\b(?! dc| that)(?: \(dc [0-9]{{1,2}}\))?"
        rf"|\bdc [0-9]{{1,2}} {THROW}|\b(?:fort(?:itude)?|reflex|will)(?= half| negates| partial)": _save,
    },
    "LATER": {r"\b(?:on|in) the (?:following|next) round|\b1 round later|\bon the round after(?: the attack)?": ""},
    "EACH": {
        rf"\b{_ROUND} (?:that )?the grapple (?:is maintained|persists)"
        rf"|\b(?:{_ROUND}|{_TURN})(?:,? (?:{_ROUND}|{_TURN}))*(?! of )"
        rf"|(?:\b{_ROUND} )?\b(?:(?:that|who|when(?:ever)? an? \w+|an? \w+) )?(?:enters or )?"
        rf"(?:start|begin|end)(?:s|n?ing)? {ITS} turn(?= (?:with)?in)": "",
    },
    "WHEN": {
        rf"^{DYING}(?=,)|(?<=explodes ){DYING}"
        rf"|^when (?:(?:{IT}|{_NAMELY}) )?(?:(?:is )?reduced to|reaches) 0 (?:or fewer )?hit points(?: or fewer)?"
        r"(?=, )": "as it dies",
        rf"\b(?:(?:if|when(?:ever)?) {IT}|(?<=OWNER )that) (?:successfully )?(?:pins|maintains (?:a|{ITS}) grapple)"
        rf"(?: (?:on |with |against )?an? (?:grappled )?{VICTIM}(?: it is grappling)?)?(?!,? and)": (
            f"{HELD} by a grapple check"
        ),
        rf"\bif {IT} begins (?:{ITS} turn|a round) with an? (?:grappled|grabbed) {VICTIM}"
        r"(?=, it automatically)": HELD,
        rf"\b(?:if|when(?:ever)?) {IT} (?:strikes|hits) {_ONE} twice in (?:1|one|a single|the same) round"
        rf" with {ITS} (\w+)": "rends, 2 hits",
        rf"\b(?:if|when(?:ever)?) {IT} hits(?: {_ONE})? "
        rf"with (?:both|two or more|at least two|two)(?: of)?(?: {ITS})? (\w+?)s?\b(?: attacks)?"
        r"(?: in (?:the same|a single|one|1) round)?": lambda it: f"rends, 2 {it[1]}s",
        rf"\b(?:if|when(?:ever)?) {IT} hits(?: {_ONE})? with all three(?: of)?(?: {ITS})? (?!natural)\w+s\b"
        r"(?: in (?:the same|a single|one|1) round)?": "rends, 3 hits",
        rf"\b(?:(?:if|when(?:ever)?) {IT} (?:makes|succeeds (?:at|on))|with|on) a (?:successful )?grapple check"
        rf"(?: after grabbing| against {_ONE})?|\b(?:if|when(?:ever)?) {IT} successfully (?:grapples|grabs)\b"
        rf"|\bEACH (?:that )?(?:{IT} maintains (?:{ITS}|a|the) (?:grapple|hold)|(?:an?|the) \w+ is grappled)"
        rf"|(?:\b(?:an?y? )?{VICTIM} )?\b(?:that|who) (?:grapples (?:OWNER )?or )?is grappled by (?:OWNER|one)"
        rf"|\bthe target of an?y? successful grapple (?:combat maneuver )?check(?: made by OWNER)?"
        r"|\b(?:is )?attached to|\bheld in(?= the)": "with a grab",
        rf"(?:\b(?:that|who|when(?:ever)? {_ONE}|if {_ONE}) (?:is|are) )?\b(?:{_HURT}) (?:by|in melee)"
        rf"|\b(?:that|who) takes? (?:\w+ )?damage from|^an? hit from"
        r"|(?:(?<=creature )|(?<=target )|(?<=foe ))(?:it|she|he) (?:hits|bites|strikes)\b"
        rf"|\b(?:if|when(?:ever)?|(?:each|every|any) ?time) {IT} (?:successfully )?(?:{_HURTS})\b"
        r"(?! [\w ]{0,30}with (?:both|two|three|all|at least|[0-9]))"
        r"|\b(?:on|with) (?:an?|each|any|every) (?:successful hit|hit|successful (?:\w+ )?attack)\b"
        rf"|\bif (?:the|this) (?:attack|{VICTIM}) (?:hits|is (?:hit|successful))|\b(?:a )?successful (?:\w+ )?attack"
        r"|(?:(?<=attack )|(?<=attacks )|(?<=weapons ))(?:also )?(?=deals? an? (?:additional |extra )HARM)deals?"
        r"|(?<!ranged )\btouch (?:of OWNER )?(?=deals)": "on a hit",
        rf"(?:^|\b(?:an?y?|each|(?:if|when(?:ever)?|each time) an?) ){VICTIM} (?:(?:that|who) )?(?:successfully )?"
        rf"(?:{_STRIKES}) {_NAMELY} (?:in melee\b(?! with)|(?:in melee )?with ({_WEAPONS}))"
        r"(?![^.]*\b(?:weapon takes|to the [\w ]*weapon))": _struck,
        r"(?:\b(?:as|uses?|using|spends?) )?\ban? (?:standard|full-? ?round) action": "an action",
        r"(?:\bas )?\ban? (?:free|swift) action": "free action",
    },
    "TOUCH": {r"\b(ranged|melee) touch attack|\b(?<=a )touch attack": lambda it: f"{it[1] or 'melee'} touch"},
    "AREA": {
        r"\b(cone|line(?! of (?:effect|sight))|burst(?! of)|spread|cloud|radius)\b": _group,
        rf"\b(?:all|any|each|every) (?:other )?(?:creatures|{VICTIM}(?= (?:~ )?within (?!5 f)))"
        rf"|\b(?:creatures|those|anyone)(?= within (?!5 f))"
        rf"|\b(?:(?:any|each|every) {VICTIM}|creatures|targets)(?= (?:caught )?in th(?:e|is|at) area)": "burst",
    },
    "FEET": {r"\b(?:up to |range(?: increment)? (?:of )?)?([0-9]+)[ -](?:foot|feet|ft\.?)(?:-long)?": _group},
    "HALF": {
        r"\b(?:for |takes? |results in |or )?(?:only )?hal(?:f|ves?|ved)\b(?! (?:of |its |as |speed|the (?:dur|speed)))"
        rf"(?: (?:the|this))?(?: (?:{ENERGY}|{SCORE}|initial))?(?: damage)?"
        r"|\b(?:reduces|to reduce) (?:the|this) (?:\w+ )?damage (?:by|to) half": "",
    },
    "SPARES": {  # the harms that a save does nothing against
        r"\bbut not the ([\w ]+?)(?=[.,;)]|$)|\b(no) SAVE(?=[,.)]|$)": _group,
    },
    "NEGATES": {
        rf"\band is not ({CONDITION})|\b(?:negates?|resists|avoids|prevents|to (?:negate|avoid|resist))"
        r"(?! (?:be|fall|tak|becom|gain))"
        rf"(?: both| {_REFERENCE}| (?:the |this )?(?:negative (?=level))?((?:{CONDITION}|bleed|ongoing|levels?"
        rf"|{SCORE}|{ENERGY})\b)"
        r"(?: (?:effect|condition|damage|drain))?)?": _group,
    },
    "PASS": {
        rf"\bon a (?:success\b|successful(?= SAVE))|\b(?:that|who|if {IT}|if {_ONE}) (?:successfully saves?"
        r"|succeeds?(?: (?:at|on))?|(?=SAVE)|makes?(?= (?:the|this|its|their) SAVE))"
        r"|\bif the(?= SAVE (?:is successful|succeeds))|(?<=SAVE )(?:reduces (?:this|the)(?: \w+)? to|leaves)\b": "",
    },
    "FAIL": {
        rf"\b(?:that|who|if (?:{IT}|they|{_ONE})) fails?\b|\bon a fail(?:ure|ed)\b|^(?:an? |the )?affected {VICTIM}"
        rf"|^(?:an? )?{VICTIM} (?:so )?affected(?: by)?|\bthat succumbs? to\b|\bsuccumbs to\b"
        rf"|^(?:the|an?y?) {VICTIM} of (?:this|the|OWNER's) (?:curse|effect|ability)|^(?:an?|the) cursed {VICTIM}"
        r"|\botherwise(?= the victim)": "",
    },
    "ELSE": {
        r"(?<=SAVE)\)?(?: against (?:this|the|OWNER's) \w+| EACH)*,? "
        r"(?:or|(?:in order )?to (?:avoid|resist)(?= \w+ing))\b": ""
    },
    "UNLESS": {rf"\bunless (?:{IT}|they|{_ONE})(?: resists? the \w+ with)?(?=[\w ]{{1,30}}SAVE)": ""},
}
_SIZED = re.compile(r"\b([0-9]{1,3})[- ]f(?:oo|ee)?t\.?[- ](?:radius|square|cube|cone|burst|spread)")
_NAMED = re.compile(rf"\b(?:{CONDITION})\b")
_TOKEN = re.compile(rf"\b(?:{'|'.join(_GRAMMAR)}|NAMED)\b")
_ARTICLES = ("a", "an", "the", "that", "this", "same", "particular", "OWNER")
_NOT_A_NAME = re.compile(r"(?:damage|(?:effect|energy|aura|subtype|spell)s?)\b")


@lru_cache(maxsize=4096)
def named(sentence: str, owner: str) -> str:
    """With OWNER for "an ash hag", "that same hag" and "hags"."""
    name = re.findall(r"[a-z'-]{2,}", owner.lower())
    stems = {word[:-1] if len(word) > 4 else word for word in name} - {"of", "the", "in"}
    words, kept = sentence.split(" "), list[str]()
    for place, word in enumerate(words):
        if not any(each in word for each in stems):
            kept.append(word)
            continue
        bare, tail = re.findall(r"^(.*?)((?:'s|(?<=s)')?\W*)$", word)[0]
        stem = bare.removeprefix("non-")
        own = any(stem.startswith(each) and len(stem) - len(each) <= 3 for each in stems)
        led = not kept or kept[-1] in (*_ARTICLES, "another") or stem != bare
        plural = stem.endswith("s") and stem not in name
        harm = not tail and _NOT_A_NAME.match(" ".join(words[place + 1 : place + 2]))  # "the fire damage"
        if own and not harm and (led or plural):
            while kept and kept[-1] in (*_ARTICLES, *name):
                kept.pop()
            word = "non-" * (stem != bare) + "OWNER" + re.sub("^'s?", "'s", tail)
        kept.append(word)
    return " ".join(kept)


@lru_cache(maxsize=4096)
def parse(sentence: str) -> Parsed:
    """`sentence` is plain, and `named`."""
    found: dict[str, list[Clause]] = {}
    sized = _SIZED.search(sentence)
    for kind, told in _GRAMMAR.items():
        ways = list(told.items())
        found[kind], pieces, at = [], [], 0
        for match in _any_of(kind).finditer(sentence):
            way, says = ways[int(str(match.lastgroup)[1:])]
            if callable(says):  # it is matched again by itself, so that its groups have their own numbers
                says = says(regex(way).match(sentence, match.start()) or match)
            found[kind].append(Clause(kind, says, match[0]))
            pieces += [sentence[at : match.start()], " ".join(("", kind, *_TOKEN.findall(match[0]), ""))]
            at = match.end()
        sentence = re.sub(r" +(?=[ ,.;)])|^ +", "", "".join((*pieces, sentence[at:]))) if pieces else sentence
    found["NAMED"] = [Clause("NAMED", CONDITIONS[word], word) for word in _NAMED.findall(sentence)]
    sentence = _NAMED.sub("NAMED", sentence)
    placed = zip(_TOKEN.findall(sentence), _TOKEN.split(sentence), strict=False)
    clauses = tuple(found[kind].pop(0)._replace(lead=lead.strip()) for kind, lead in placed)
    return Parsed(clauses, _TOKEN.sub("~", sentence), int(sized[1]) if sized else 0)


@cache
def _any_of(kind: str) -> re.Pattern[str]:
    """Compiled when first needed, as most commands read no description."""
    return re.compile("|".join(f"(?P<_{place}>{way})" for place, way in enumerate(_GRAMMAR[kind])))
