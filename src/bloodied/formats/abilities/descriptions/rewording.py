"""Books have many ways to say one thing. Each is put here into the way that the grammar of clauses knows."""

import re
from collections.abc import Callable

from bloodied.formats.abilities.descriptions.clauses import IT, ITS_OWN, VICTIM
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITION, SCORE, UNIT
from bloodied.formats.words import regex

_WHEN = r"(?:if|when(?:ever)?|(?:each|every|any) ?time)"
_SOME = rf"(?:an?y?|the|one) (?:single )?(?:living )?{VICTIM}"
_EQUAL = r"equal to [\w' /+-]{1,60}?"
_USUALLY = (
    rf"\((?:typically |usually |normally )?({AMOUNT})(?: (?:{UNIT}|times|points?|uses)[\w /]*?)?"
    r"(?: for (?:most|an?|the) [\w' -]+)?\)"
)
_LATER = r"(?:dc [0-9]+ )?(?:\w+ )?sav\w+ (?:throw )?(?:(?:each|every) round|at the \w+ of each of its turns)[\w ]*?"
_ENDS = r"(?:end|shake off|recover|throw off)\b"
_ANEW = r"[^.]*\b(?:a new|another) (?:dc [0-9]+ )?(?:\w+ )?sav"
_NO_ACTIONS = (
    r"\b(?:(?:is |are |be )?unable to|cannot|can't) (?:take (?:any )?actions?|act)\b(?! (?:other|except|that|as|on))"
    r"|\b(?:can )?takes? no actions\b(?! (?:other|except|but|save))"
)
_BY_HIT_DICE = re.compile(
    rf"\ba number of (round|minute)s equal to {ITS_OWN} (?:hit dice|hd)\b|\b1 (round|minute) per (?:hit die|hd)\b"
    rf"(?: of OWNER)?"
)


def _idle(found: re.Match[str]) -> str:
    """It only explains a condition that is named beside it, if there is one."""
    named = harms_in(found.string.replace(found[0], "")) - MILD
    return "" if any(re.fullmatch(CONDITION, each) for each in named) else "is dazed"


def _unlucky(found: re.Match[str]) -> str:
    """Only where it is the worse of the two, on every attack and save."""
    words = found[0]
    always = "calls for a d20 roll" in words or ("attack" in words and "sav" in words)
    if not always or not re.search(r"\b(?:lower|lowest|worse)\b", found["how"]) or re.search(r"\b(?:but|if)\b", words):
        return words
    near = re.fullmatch(rf"{_WHEN} an? (.*?) attempts .* (within [0-9]+ feet) of OWNER, it", found["who"])
    who = f"any {near[1]} {near[2]}" if near else found["who"].rpartition("d20 roll, ")[2]
    return f"{who} has ill-luck"


def _colour(found: re.Match[str]) -> str:
    tells = harms_in(found[0]) or re.search(r"[0-9]|\b(?:within|remain|stay|sav|must|can|is|are|in)", found[0])
    return found[0] if tells else ""


_WORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\bth(?:e|is) monster\b|\bthis creature(?='s)": "OWNER",
    r"\bfull-round-action\b": "full-round action",
    # A figure that is worked out in brackets
    rf"\ba number of (rounds|minutes|hours|days) {_EQUAL} {_USUALLY}": r"\2 \1",
    rf"\ba (?:total )?number of times (?:per|a|each) day {_EQUAL} {_USUALLY}": r"\1 times per day",
    rf"\ba number of d[0-9]+ {_EQUAL} in damage {_USUALLY}": r"\1 points of damage",
    rf"\b(?:an amount of )?((?:\w+ )?damage) {_EQUAL} {_USUALLY}": r"\2 points of \1",
    rf"\b1 (round|minute) per [\w' ]{{1,30}} {_USUALLY}": r"\2 \1s",
    r"\bdc (?:=|equal to) 10 \+ [^()]*?, typically (?=dc [0-9])": "",
    # When it comes
    rf"\b{_WHEN} {_SOME} takes damage from\b": "a creature damaged by",
    rf"\b{_WHEN} {IT} (?:makes a successful (?:melee )?attack|(?:successfully )?deals damage)(?= with)": "if it hits",
    rf"\b({VICTIM}) that {IT} (?:strikes|hits|damages)\b": r"\1 hit by it",
    r"^if (?:successful|(?:it|the (?:\w+ )?(?:attack|ray|beam|bolt)) (?:successfully )?(?:hits|succeeds))(?=,)": (
        "if the attack hits"
    ),
    rf"\b{_WHEN} {_SOME}(?= (?:begins|starts|ends) its turn)": "any creature that",
    rf"\b{_WHEN} {_SOME} (?:comes|is|moves)(?= within [0-9])": "any creature",
    rf"\b({VICTIM}) (?:entering|(?:that|who) enters?)(?= (?:this|the|{ITS_OWN}) (?:area|aura)\b)": r"\1 within",
    rf"\b({VICTIM}) (?:that|who) (?:comes?|is|are)(?= within [0-9])": r"\1",
    r"\b(?:during|on|at the (?:start|beginning|end) of) OWNER's turn\b": "each round",
    rf"\bwhen (?:{IT}|the \w+) (?:activates|uses) this (?:ability|power|attack), ": "",
    rf"\bwhen (?={IT} \w+ {ITS_OWN} \w+ as a standard action)": "",
    r"\bcan only be (?:performed|used|made)(?= once)": "can be used",
    r",? but (?:not|no) more (?:often )?than(?= once)": "",
    r"\bhits with a coup de grace(?: attack)?(?: using its \w+)?,? or (?=confirms)": "",
    rf" while \w+ing (?:back |out )?{ITS_OWN} \w+(?=,)": "",
    # Whom it is aimed at
    rf"(?<=touch attack) (?:roll )?against(?= {_SOME})": " at",
    r"\b(creatures?) (?:and|or) (?:unattended )?objects?\b": r"\1",
    r"\b(an?y?|all|each) (?:target|adjacent|nearby|chosen)(?= (?:living )?(?:creature|foe|opponent))": r"\1",
    rf"\b({VICTIM}) (?:that )?{IT} (?:can (?:see|perceive)|is able to communicate [\w ]+ with)": r"\1",
    rf",? (?:to which {IT} has|(?:and )?(?:with)?in(?: {ITS_OWN})?) line of (?:effect|sight)": "",
    r"^all targets[\w ]{0,20} must be within [0-9]+ feet of each other,? and each\b": "each target",
    r"\b(?:is|are) subject to OWNER's [\w -]{0,30}gaze": "meets its gaze",
    rf"\b({VICTIM}) (?:that|who) (?:ends|begins|starts) its turn (?:adjacent to OWNER|in OWNER's (?:space|square))": (
        r"\1 that begins its turn within 5 feet"
    ),
    rf"^(?:an? )?(shaken|frightened|fatigued|sickened) {VICTIM} ((?:that|who) fails? [^.]*? becomes?) (?!.*instead)": (
        r"a creature already \1 \2 instead "
    ),
    # What it does
    r"^(?P<who>.*?) (?:must )?(?:continue to )?rolls? (?:twice|two d20s)\b(?P<how>.*?)(?= for (?:as long|[0-9])"
    r"|\.?$)": _unlucky,
    rf"\bturns (?:{VICTIM}|them|it) to stone": "petrifies them",
    r"\bbecomes? permanently cursed\b[\w ]*": "be cursed permanently",
    r"\b(penalty (?:on|to) (?:all )?)attack and (?:weapon )?damage rolls": r"\1attack rolls and damage rolls",
    rf"\bbecome passive (for {AMOUNT} {UNIT}) and refuse to attack OWNER during this time"
    rf"|\bbecomes passive (for {AMOUNT} {UNIT}) and refuses to attack OWNER during this time": r"is captivated \1\2",
    r"\b(?:causing|causes) (?:the|its) \w+ to (?:gain the (\w+) condition)": r"it becomes \1",
    r"(?<=or )move (?:at (?:its|their) full speed )?toward [\w ]+ until (?:it is"
    r"|they are) adjacent to it": "be captivated",
    r"\b(?:as|for as) long as (?:it|they|the \w+) remains? (?:with)?in OWNER's aura and for an additional": (
        "for as long as it remains in the aura and for"
    ),
    r"(?<=for )up to (?=[0-9]+ rounds)": "",
    r" and (?:cannot|can't) move(?=,? as (?:if|though|per)\b)": "",
    r"\b(?:can take|takes) no actions, takes a -2 penalty to (?:its )?ac, and loses its dexterity bonus"
    r"(?: to ac)?(?: \(if any\))?": "is stunned",
    r",? and can take no actions other than attempting(?= a new)": " and can attempt",
    # A later save that ends it
    rf"\b(?:(?:attempt|make) (?:an additional|a(?= dc [0-9]))|repeat (?:the|its|this))(?= {_LATER}to {_ENDS})": (
        "attempt a new"
    ),
    rf"^once (?:per|each) round(?=, {_ANEW})": "each round",
    rf"^(?:every 24 hours|once (?:per|each|a) day)(?=, {_ANEW})": "each day",
    r" \(a new (?:\w+ )?sav\w+ (?:throw )?is allowed each round[\w ]*\)": " and can attempt a new save each round",
    r"(?<=save)[;,] (?:a )?success(?:ful save)? ends(?= th(?:e|is) \w+\.$)": " to end",
    r"\bat the end of the following round \(and each round thereafter\)": "each round",
    r"\b(?:be |is |are )?(?:compelled|forced) to (?:move toward|approach) OWNER,? and take no other actions?"
    r"|(?<=or )move toward OWNER (?:using|by) the most direct means \w+": "be captivated",
    _NO_ACTIONS: _idle,
    rf"\bability (damage|drain) to (?:{SCORE},? (?:or )?)*constitution \({ITS_OWN} choice\)": r"constitution \1",
    r"\bability (damage|drain)([\w' ]{0,40}?)(?: \(|-)the (?:exact |type of )?ability [\w ]+ chosen by [^.]*": (
        r"constitution \1\2"
    ),
    r"^this (?:\w+ )?does(?: not|n't) [\w' ]+, but (?:it )?does\b": "this does",
    r"(?<=for )only (?=[0-9])|(?<=successful )(?:first|initial) (?=sav)": "",
    r"(?<=round) and (?:doesn't|does not) take (?:the |any )?(?:\w+ )?damage": "",
    r"(?:(?<=round)|(?<=rounds)|(?<=minute)) while [^.]*": _colour,
    r"\bto steel \w+ against [\w ]+": "",
    r"\(this damage [^()0-9]*\bdamage type\)": "",
}


def in_usual_words(sentence: str, hit_dice: int) -> str:
    """`sentence` is `named`."""
    for words, usual in _WORDINGS.items():
        sentence = regex(words).sub(usual, sentence)
    return _BY_HIT_DICE.sub(lambda found: f"{hit_dice} {found[1] or found[2]}s", sentence)
