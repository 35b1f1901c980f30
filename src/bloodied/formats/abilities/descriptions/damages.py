"""The ways in which a description tells of one harm, and the phrase of an ability's brackets for each."""

import re

from bloodied.formats.abilities.harms import VERBS, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, CONDITIONS, ENERGY, SCORE

EXPOSES = "exposes to "  # starts the phrase for a poison or a disease that the creature has under its own name
AS_SPELL = "as-spell:"  # and that for whatever a spell does

_FIGURES = {
    "attack rolls|attacks|attack(?=,| and)": "attack",
    "(?:weapon )?damage(?: rolls)?": "damage",
    "(?<!tude )(?<!flex )(?<!will )(?:saving throws|saves)": "save",
    "fortitude sav(?:es|ing throws)": "fort",
    "reflex sav(?:es|ing throws)": "ref",
    "will sav(?:es|ing throws)": "will",
    "(?:skill|ability|concentration|caster level|perception(?: skill)?) checks|checks": "check",
    "ac|armor class": "ac",
    "initiative(?: checks)?": "initiative",
}
_FIGURE = rf"(?:(?:all|its|their) )?(?:{'|'.join(_FIGURES)}|{SCORE}(?: score)?)"
_SPELLS = {"charm": "charmed", "fear": "panicked", "slow": "slowed", "confusion": "confused"}
_DOING = {"blinding": "blinded", "dazing": "dazed", "deafening": "deafened", "sickening": "sickened"}
_DOING |= {"staggering": "staggered", "stunning": "stunned", "paralyzing": "paralyzed", "entangling": "entangled"}
_AS_BY = r"\b(?:as (?:(?:if |though )?(?:affected )?by |per |with )?|affected by |(?:functions?|acts?) (?:as|like) )"
_HELD_OR_ILL = {"grappled", "pinned", "poisoned", "diseased"}  # which need a holder, or a course
_STATES = "|".join(
    sorted({*CONDITIONS.values(), "blind", "deaf", "cower", "turn to stone", "turned to stone"} - _HELD_OR_ILL)
)
_STATING = (
    "be|becomes?|becoming|being|is|are|falls?|falling|go|stand|knocked|or|and|then|also|instead|merely|only|victim"
    "|target|them|it|rendered|left|gains? the|gaining the|imposing the"
)
_TYPE = (
    rf"(?:{ENERGY}|bludgeoning|piercing|slashing|divine|holy|unholy|precision|untyped|crushing|physical"
    "|bite|claw|slam|swarm|weapon|nonlethal)"
)
_POINTS = r"(?:(?:additional|extra) )?(?:points? of )?"
_SCORES = rf"{SCORE}(?:(?:,|,? and) {SCORE})*"
HARM = (
    rf"(?P<like>{AS_SPELL}[\w'/]+)"
    r"|\b(?P<unlucky>ill-luck)\b"
    rf"|\bdrains (?P<drained>{AMOUNT}) points? of (?P<of>{SCORE})"
    rf"|\b(?P<points>{AMOUNT}) {_POINTS}(?:permanent |temporary )?(?P<score>{_SCORES} (?:damage|drain))"
    rf"|\b(?P<seeps>{AMOUNT}) {_POINTS}(?P<from>{SCORE}) bleed(?: damage)?"
    rf"|\b(?P<levels>{AMOUNT}) negative levels?"
    rf"|\b(?P<bleed>{AMOUNT}) {_POINTS}bleed(?: damage)?"
    rf"|\+?\b(?P<damage>{AMOUNT}) {_POINTS}(?:(?P<types>(?:{_TYPE},? (?:and )?)*)damage(?: from (?P<source>{ENERGY}))?"
    rf"(?: \((?P<part>half {ENERGY}),? (?:and )?half (?:un)?holy[\w ]*\))?|(?P<bare>{ENERGY}))"
    r"|\ban? -(?P<penalty>[1-9]) (?:\w+ )?penalty (?:on|to) "
    rf"(?P<figures>{_FIGURE}(?:(?:,|,? and) (?:on |to )?{_FIGURE})*)"
    r"(?= TIME|\.|$| \(|,? and (?:is|are|be|takes?)\b)"
    rf"|(?:^|(?<=TIME, )|\b(?=(?:{_STATING}) ))(?:(?!or )(?:{_STATING}) )?(?:\w+ly )?"
    rf"(?P<state>{_STATES})\b(?! (?:creature|victim|target|foe|opponent|by (?:this|OWNER)))(?: condition)?"
    r"(?: (?:by|in|with) fear)?"
    rf"|(?<=or )(?P<bare_state>{_STATES})\b"
    rf"|\b(?P<doing>{'|'.join(_DOING)})(?= (?:the \w+|it|them|those|creatures) )"
    rf"|^(?P<noun>sleep|paralysis|confusion)(?= TIME)"
    rf"|\b(?P<verb>{VERBS}|(?:entangle|stun)(?= the| a))\b"
    r"|^(?P<slays>death)(?= ONLY)"
    r"|(?:(?<=or )|(?<=or be ))(?P<death>(?:instantly )?(?:die|slain|killed))\b"
    rf"|{_AS_BY}(?:an? |the )?(?:spell )?(?P<spell>{'|'.join(_SPELLS)})\b(?: person| monster)?(?: spell)?"
    r"|\ba (?P<also>slow) effect"
    r"|\b(?:(?:exposed|subject(?:ed)?|exposing (?:them|the attacker)) to|affected by|spit|spray)"
    r" (?:OWNER's|its|her|his|the) "
    r"(?P<exposed>poison|venom|disease)\b(?! (?:of|damage|effect))"
)


def harm_phrase(harm: re.Match[str]) -> str:
    if harm["like"]:
        return harm["like"]
    if harm["unlucky"]:
        return "disadvantage=attack disadvantage=save"
    if harm["penalty"]:
        stats = [stat for words, stat in _FIGURES.items() if re.search(rf"\b(?:{words})(?!\w)", harm["figures"])]
        stats += [score[:3] for score in re.findall(rf"\b{SCORE}", harm["figures"])]
        return " ".join(f"{stat}=-{harm['penalty']}" for stat in stats)
    if harm["drained"]:
        return f"{harm['drained']} {harm['of']} drain"
    if harm["score"]:
        return f"{harm['points']} {harm['score']}"
    if harm["levels"]:
        return f"{harm['levels']} levels"
    if harm["seeps"]:
        return f"bleed {harm['seeps']} {harm['from']}"
    if harm["bleed"]:
        return f"bleed {harm['bleed']}"
    if harm["damage"]:
        energies = re.findall(rf"{ENERGY}|nonlethal", harm["types"] or "")
        energy = harm["part"] or harm["source"] or harm["bare"] or " and ".join(energies)
        return f"{harm['damage']} {energy}".strip()
    if harm["doing"]:
        return _DOING[harm["doing"]]
    if harm["death"] or harm["slays"]:
        return "death"
    if harm["exposed"]:
        return EXPOSES + harm["exposed"].replace("venom", "poison")
    if spell := harm["spell"] or harm["also"]:
        return _SPELLS[spell]
    return min(harms_in(harm["verb"] or harm["state"] or harm["bare_state"] or harm["noun"]))
