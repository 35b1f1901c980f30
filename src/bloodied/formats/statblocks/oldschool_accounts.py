"""What a few sentences of an old-school entry say that an ability does."""

import re
from collections.abc import Sequence

from bloodied.formats.statblocks.oldschool_notes import RULE

NUMBERS = {"one": "1", "a": "1", "once": "1", "two": "2", "double": "2", "twice": "2", "three": "3", "ten": "10"}
AMOUNT = r"[0-9]{1,2}(?:d[0-9]{1,2}(?:\+[0-9]{1,2})?)?"
EASED = re.compile(r"([+-][1-6]) (?:to |on )?sav\w+(?: throws?)?|(?:save|at|with an?) ([+-][1-6])\b(?! to[- ]hit)")
_SAVES = {"poi": "poison", "dea": "death", "wan": "wands", "par": "paralysis", "pet": "paralysis", "tur": "paralysis"}
_SAVES |= {"bre": "breath", "dra": "breath", "spe": "spells", "mag": "spells"}
SAVE = re.compile(rf"sav(?:e|ing throw) (?:vs\.?|versus|against) ({'|'.join(_SAVES)})[a-z]*(?: ray| breath| to stone)?")
_STATES = {
    "death": r"causes? (?:instant )?death|or (?:die|be killed|be slain)\b|^(?:lethal|deadly|fatal)\b",
    "paralyzed": r"paraly[sz]ed|causes? paralysis",
    "petrified": r"turn(?:s|ed)? (?:\w+ )?(?:in)?to stone|petrified",
    "charmed": r"be charmed",
    "actions=0": r"stunned|unable to act",
    "asleep": r"falls? asleep",
    "blinded": r"blinded|causes? (?:permanent )?blindness",
}
_LASTS = re.compile(rf"(?:\b(?:for|lasts?|lasting) |\()({AMOUNT}|one|ten) (round|turn|hour|day)s?")
_DELAY = re.compile(rf"\b(?:death|die) (?:in|after|within) ({AMOUNT}) (round|turn)s?")
_PENALTY = re.compile(r"(-[1-6]) (?:penalty )?(?:to[- ]hit|to attack rolls?)(?P<ac> and ac)?")
_AGAIN = r" (?:per|each|a) round| immediately and on each \w+ round"
_DAMAGE = re.compile(rf"({AMOUNT})(?: points of)?(?: automatic)? damage(?P<again>{_AGAIN})?")
_BY_HEALTH = re.compile(r"damage equal to [\w' ]{1,40}(?:hit points|hp)")
_USES = re.compile(r"\b(once|twice|three|[1-9])(?: times)?(?: per | a |/)day")
_SCORE = re.compile(r"\b([1-9]) (?:points? of )?str(?:ength)?\b")
_PLAIN_WORDS = """
a an the of to by for in on or and is are be can up all any anyone who those it its their with within must per both if
victim target creature character hit touched bitten stung caught area suffer cause inflict extra used successful upon
successfully attack negates avoid half bonus penalty long wide high end range diameter save poison lose round same
shape breath weapon cloud cone line meeting attaches doing paw claw hug elves unaffected
"""
_PLAIN = re.compile(rf"\b(?:{'|'.join(_PLAIN_WORDS.split())})s?\b|[^a-z]")
_TACTIC = re.compile(r"\bwill attack\b")


def _time(found: re.Match[str]) -> str:
    number = NUMBERS.get(found[1], found[1])
    return f"{number} {found[2]}{'s' * (number != '1')}"


class Account:
    """What some sentences say of an ability. One that says more than was read is kept whole in `rest`."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.save = self.eased = self.lasts = self.harm = ""
        self.again = False  # its harm comes each round
        self.outcomes: list[str] = []
        self.limits: list[str] = []
        self.rest: list[str] = []
        for sentence in sentences:
            self._words = sentence
            self._read()
            unexplained = len(_PLAIN.sub(" ", self._words).split())
            if (
                unexplained > 2
                and (RULE.search(sentence) or re.search("victim|[0-9] turn", sentence))
                and not _TACTIC.search(sentence)
            ):
                self.rest.append(sentence)

    def _find(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        if found := re.search(pattern, self._words):
            self._words = f"{self._words[: found.start()]} {self._words[found.end() :]}"
        return found

    def _read(self) -> None:
        delay, settled = _DELAY.search(self._words), bool(self.outcomes)
        if save := self._find(SAVE):
            self.save = self.save or f"save vs {_SAVES[save[1]]}"
        if (save or "sav" in self._words) and (eased := self._find(EASED)):
            self.eased = self.eased or f" at {eased[1] or eased[2]}"
        if uses := self._find(_USES):
            self.limits.append(f"{NUMBERS.get(uses[1], uses[1])}/day")
        if re.search(r"\belves\b.*\b(?:unaffected|immune)", self._words):
            self.limits += ["not elf", *["only below huge"] * bool(self._find("larger than ogres"))]
        if self._find(_BY_HEALTH):
            self.harm = self.harm or "its hp"
        elif not self.harm and (damage := _DAMAGE.search(self._words)):
            self.harm, self.again = damage[1], bool(damage["again"])
            self._find(_DAMAGE)
        if not settled:
            self.outcomes += [name for name, form in _STATES.items() if self._find(form)][:1]
            if not self.outcomes and (penalty := self._find(_PENALTY)):
                self.outcomes.append(f"attack={penalty[1]}" + f" ac={penalty[1]}" * bool(penalty["ac"]))
            if score := self._find(_SCORE):
                self.outcomes.append(f"{score[1]} str")
        if delay and self.outcomes == ["death"] and not settled:
            self.outcomes = [f"death in {_time(delay)}"]
        if not self.lasts and (lasts := self._find(_LASTS)):
            self.lasts = f"for {_time(lasts)}"

    @property
    def phrases(self) -> list[str]:
        return [
            each for each in (self.save and self.save + self.eased, *self.outcomes, self.lasts, *self.limits) if each
        ]
