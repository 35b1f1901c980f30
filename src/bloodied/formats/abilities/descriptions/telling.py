"""What the clauses of a paragraph come to together, as the phrases of an ability's brackets."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bloodied.formats.abilities.descriptions.clauses import CRITICAL, HELD, Clause, Parsed
from bloodied.formats.abilities.descriptions.damages import AS_SPELL, EXPOSES
from bloodied.formats.abilities.harms import MILD, harms_in
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY

UNTIL_SAVED = "until a save"
HIT, ACTION, FREE, AURA, DEATH = "on a hit", "an action", "free action", "aura", "as it dies"

_DAMAGE = re.compile(rf"{AMOUNT}(?: (?:half )?(?:{ENERGY}|nonlethal))?")
_GOES_ON = re.compile(
    r"(?:(?:in addition|additionally|furthermore), )?(?:they|such|these|the (?:victim|target|creature))\b"
)
_FOLLOWS = re.compile(r"\b(?:also|then|additional|second|in addition|furthermore|within the area|damaged by this)\b")
_DENIED = re.compile(r"(?:\bnot|n't|\bnever)\b(?! provoke| modified| stack)")
_SMALL = 10  # feet. An area of no more catches two, as a spell's does
_CAUGHT = {"line": "2 targets", "": "1 target"}


class ToldHarm(NamedTuple):
    phrase: str
    branch: str  # "FAIL" or "PASS", where it is told as what comes of a save
    lasts: str = ""
    recurs: bool = False
    case: str = ""  # the phrase that says when it comes, if not always

    @property
    def is_damage(self) -> bool:
        return bool(_DAMAGE.fullmatch(self.phrase))

    @property
    def is_state(self) -> bool:
        return not re.match(rf"[0-9]|bleed|death|{EXPOSES}", self.phrase)


@dataclass
class Telling:
    """It takes a sentence at a time."""

    trigger: str = ""
    save: str = ""  # its name, or its DC, or both
    area: str = ""
    touch: str = ""
    feet: int = 0
    size: int = 0  # of its area in feet, as against its range
    lasts: str = ""  # for the states that have no time of their own
    halves: bool = False
    rolled: bool = False  # some sentence has called for its save
    each_round: bool = False
    until_saved: bool = False
    needs_a_hit: bool = False
    owes: bool = False  # the last sentence told of a failed save only in colour
    once_each: bool = False  # it is never met twice, whatever the save
    case: str = ""  # what all of it hangs on
    sequels: list[str] = field(default_factory=list)  # the phrases of harms that have a case or a save of their own
    harms: list[ToldHarm] = field(default_factory=list)
    negated: list[str] = field(default_factory=list)  # what a save is said to negate; "" for all of it
    spared: list[str] = field(default_factory=list)  # and what it is said not to
    often: list[str] = field(default_factory=list)

    def copy(self) -> "Telling":
        told = replace(self, harms=[*self.harms], sequels=[*self.sequels], often=[*self.often])
        return replace(told, negated=[*self.negated], spared=[*self.spared])

    @property
    def is_whole(self) -> bool:
        """Whether it has told of a save, and of what hangs on that."""
        at_stake = self.halves or self.negated or any(each.branch for each in self.harms)
        return bool(self.rolled and self.harms and at_stake)

    def take(self, sentence: Parsed) -> bool:
        """False if it holds more than one ability can: a second save, or a second way to use it."""
        kinds, told_before = [each.kind for each in sentence.clauses], bool(self.harms)
        fits = [self._when(each) for each in sentence.clauses if each.kind == "WHEN"]
        if cases := sentence.said("CASE"):
            fits.append(cases == [CRITICAL] and not self.harms and self._when(Clause("WHEN", HIT, "")))
            self.case = self.case if self.harms else cases[0]
        fits += [self._saves(sentence), self._harms(sentence)]
        whole_before = self.is_whole and "HARM" in kinds and self.area
        for kind, says, *_ in sentence.clauses:
            if kind == "AREA" and (not self.area or (self.area == "burst" and not whole_before)):
                self.area = says
            elif kind == "TOUCH":
                self.touch = says
            elif kind == "FEET":
                self.feet = self.feet or int(says)
        self.amend(sentence)
        self.negated += sentence.said("NEGATES")
        self.spared += sentence.said("SPARES")
        if "AGAIN" in kinds:
            words = next(each.words for each in sentence.clauses if each.kind == "AGAIN")
            self.until_saved = "EACH" in kinds or bool(re.search("round|turn", words))
            # A harm may be told of first, if it is what the first save is against.
            first = not told_before and bool({"ELSE", "FAIL"} & {*kinds[: kinds.index("AGAIN")]})
            first = first and not re.search(r"\b(?:provided|only|unless|long as|while|when)\b", sentence.rest)
            fits.append(self.until_saved and "HARM" not in (kinds[kinds.index("AGAIN") :] if first else kinds))
        elif "EACH" in kinds and not any(each.recurs for each in self.harms):
            self.each_round = True
        return all(fits)

    def go_on(self, sentence: Parsed) -> bool:
        """Take a later sentence that adds a harm for some case, or one with a second save. False if it is neither."""
        later, cases = Telling(), sentence.said("CASE")
        clauses = tuple(each for each in sentence.clauses if each.kind != "CASE")
        if not self.harms or self.case or len(cases) > 1 or not later.take(sentence._replace(clauses=clauses)):
            return False
        odd = later.halves or later.each_round or later.until_saved or later.often or later.touch
        if odd or not later.harms or later.trigger not in ("", self.trigger) or any(it.recurs for it in later.harms):
            return False
        if any(each.branch == "PASS" or re.search(f"{EXPOSES}|{AS_SPELL}|=", each.phrase) for each in later.harms):
            return False
        second = re.fullmatch(r"[a-z]+ dc [0-9]+", later.save) and later.save.split()[0] not in self.save
        failed, instead = bool(sentence.said("FAIL")), "instead" in sentence.words
        follows = _FOLLOWS.search(sentence.words) and not self.sequels
        if second and follows and later.is_whole and all(each.branch for each in later.harms):
            saving = f"{'' if failed else ' even on a save'} with its own {later.save}"
        elif cases and not second and (later.rolled or failed or instead if self.rolled else not later.rolled):
            saving = ""
        else:
            return False
        if any(each.is_state and not each.lasts and each.phrase not in MILD for each in later.harms):
            return False
        for harm in later.harms:
            negated = harm.phrase.endswith("levels") and self.rolled and not saving  # as levels seldom are
            phrase = " ".join((harm.phrase, *[f"for {harm.lasts}"] * bool(harm.lasts), *cases))
            self.sequels.append(phrase + saving + " negated by a save" * negated)
        if cases and instead:
            otherwise = "on a plain hit" if cases == [CRITICAL] else cases[0].replace("if", "unless")
            replaced = {(each.is_state, each.is_damage) for each in later.harms}
            self.harms = [
                each._replace(case=otherwise) if (each.is_state, each.is_damage) in replaced else each
                for each in self.harms
            ]
        return True

    def amend(self, sentence: Parsed) -> None:
        """With what holds for the whole ability, even where the rest of its sentence isn't understood."""
        self.size = self.size or sentence.size
        self.often += sentence.said("OFTEN", "STEELED")
        self.once_each |= any(each.kind == "STEELED" and "whether" in each.words for each in sentence.clauses)
        self.once_each |= sentence.rest.startswith("the first time")
        self.halves |= bool(sentence.said("HALF") and sentence.said("SAVE", "PASS"))

    def _when(self, clause: Clause) -> bool:
        self.needs_a_hit |= clause.says == HIT
        if not self.trigger or ((self.trigger, clause.says) == (ACTION, FREE) and not self.harms):
            self.trigger = clause.says
        # What a ray or a spray has hit is no second trigger, and nor is the action that makes a listed attack.
        if self.trigger.startswith(HELD) and clause.says == FREE:
            return True
        return clause.says == self.trigger or {self.trigger, clause.says} in ({HIT, ACTION}, {HIT, FREE})

    def _saves(self, sentence: Parsed) -> bool:
        told = [each.split() for each in sentence.said("SAVE")]
        again = self.is_whole and sentence.said("ELSE", "UNLESS")
        self.rolled |= bool(told)
        names = {word for save in (self.save.split(), *told) for word in save if word.isalpha() and word != "dc"}
        dcs = {save[-1] for save in (self.save.split(), *told) if "dc" in save}
        if len(names) > 1 or len(dcs) > 1:
            self.save = self.save or " ".join(told[0])
            return False
        self.save = " ".join((*names, *(f"dc {dc}" for dc in dcs)))
        restated = set(sentence.said("HARM")) <= {each.phrase for each in self.harms}
        return len(sentence.said("ELSE")) <= 1 and (not again or bool(sentence.said("HARM") and restated))

    def _harms(self, sentence: Parsed) -> bool:
        """A time goes with the states before it. "Unless" and a closing "if it fails" reach back to their harms."""
        told: list[ToldHarm] = []
        # A harm that follows a failed save's, with no word on saves, is more of the same only if it is told so.
        follows = any(each.branch == "FAIL" for each in self.harms) and not sentence.said("SAVE", "PASS", "FAIL")
        owed = self.owes and sentence.rest.startswith("this ")
        branch, last = "FAIL" * bool(owed or (follows and _GOES_ON.match(sentence.rest))), ""
        self.owes = bool(sentence.said("ELSE") and not sentence.said("HARM"))
        fresh = set(sentence.said("HARM")) - {each.phrase for each in self.harms}
        fits = not fresh or not (_DENIED.search(sentence.rest) or (follows and not branch))
        choice = 0  # where the harms after the last "or" begin
        for kind, says, words, lead in sentence.clauses:
            goes_on = not lead and last in ("HARM", "EACH", "TIME") and bool(told) and told[-1].is_damage
            if kind == "HARM":
                choice = len(told) if re.search(r"(?:^|[ (])or\b", f"{lead} {words}") and last != "ELSE" else choice
                told.append(ToldHarm(says, branch))
            elif kind == "ONLY":
                fits &= bool(told)
                otherwise = says.replace("if", "unless")
                told = [it._replace(case=it.case or (otherwise if at < choice else says)) for at, it in enumerate(told)]
            elif kind in ("ELSE", "PASS", "FAIL", "UNLESS"):
                closes = kind == "UNLESS" or (kind == "FAIL" and not _has_harm_after(sentence, kind))
                branch = "PASS" if kind == "PASS" else "FAIL"
                told = [each._replace(branch=each.branch or branch) if closes else each for each in told]
            elif kind in ("TIME", "EACH", "LATER") and goes_on:
                lasts = "1 round" if kind == "LATER" else says or told[-1].lasts
                told[-1] = told[-1]._replace(lasts=lasts, recurs=bool(lasts))
            elif kind == "TIME" and not says and self.lasts:
                continue
            elif kind == "TIME" and any(each.is_state and not each.lasts for each in told):
                told = [each._replace(lasts=each.lasts or says) if each.is_state else each for each in told]
            elif kind == "TIME":
                fits &= self._lasts(says, sentence) and not told
            elif kind == "LATER":
                fits = False
            last = kind
        for harm in told:
            self._add(harm)
        return fits

    def _lasts(self, span: str, sentence: Parsed) -> bool:
        """A time by itself is that of the states, if nothing else is said to last."""
        about = re.match(
            r"(?:this|these|the) (?:effects?|conditions?|~(?: effect| condition)?) ~|.*~\)? ~", sentence.rest
        )
        felt = not self.harms and re.search(
            r", \w+ ~|overwhelmed|overcome|filled", sentence.rest
        )  # its states are told of next
        if (
            not (about or felt)
            or self.lasts not in ("", span)
            or any(each.lasts for each in self.harms if each.is_state)
        ):
            return span in {each.lasts for each in self.harms}
        self.lasts = span
        return True

    def _add(self, harm: ToldHarm) -> None:
        """One that was told of before is told again, more exactly."""
        for place, each in enumerate(self.harms):
            same = each.phrase == harm.phrase and each.recurs == harm.recurs
            if same and "PASS" not in {each.branch, harm.branch} and len({each.lasts, harm.lasts} - {""}) < 2:
                self.harms[place] = harm._replace(
                    branch=harm.branch or each.branch, lasts=harm.lasts or each.lasts, case=harm.case or each.case
                )
                return
        self.harms.append(harm)

    def outcomes(self) -> list[str] | None:
        """None if it isn't plain what a save does, or if two rolls of one energy may be for different victims."""
        failed = any(each.branch == "FAIL" for each in self.harms)
        # "A shriek that stuns" is only its name for what a failed save is then said to do.
        harms = [
            each
            for each in self.harms
            if each.branch or each.lasts or AS_SPELL in each.phrase or not (each.is_state and failed)
        ]
        dealt = [each.phrase.partition(" ")[2] for each in harms if each.is_damage and not each.recurs]
        if len(dealt) > len(set(dealt)) and not any(each.branch == "PASS" for each in harms):
            return None
        harms.sort(key=lambda each: ("=" not in each.phrase, each.branch == "PASS"))  # figures would join a state
        phrases = [self._phrase(each, failed) for each in harms]
        if None in phrases:
            return None
        cased = (f"{phrase} {each.case or self.case}".strip() for phrase, each in zip(phrases, harms, strict=True))
        return [*cased, *self.sequels]

    def _phrase(self, harm: ToldHarm, failed: bool) -> str | None:
        lasts = harm.lasts or (self.lasts if harm.is_state else "")
        lasts = lasts or next((each.lasts for each in self.harms if each.is_state and harm.branch == "PASS"), "")
        timed = (harm.is_state or harm.recurs) and lasts
        phrase = harm.phrase + " a round" * harm.recurs + (f" for {lasts}" if timed else "")
        negated = "" in self.negated or self._is_named(harm, self.negated)
        if harm.phrase.endswith("levels") and (harm.branch or negated):  # or else its DC is only that of the next day
            return f"{re.sub('^1 levels', '1 level', phrase)} negated by a save" if harm.branch != "PASS" else None
        if harm.branch == "PASS":
            return f"{phrase} on a save"
        if self.until_saved and harm.is_state:
            phrase += f" {UNTIL_SAVED}"
        if not self.rolled or harm.branch or harm.phrase.startswith((EXPOSES, AS_SPELL)):
            return phrase
        if self._is_named(harm, self.spared):
            return f"{phrase} even on a save"
        if self._is_named(harm, self.negated) or (self.halves and harm.is_damage and not harm.recurs):
            return phrase
        if self.halves and not harm.is_state and not any(each.is_damage for each in self.harms):
            return f"{phrase} halved by a save"
        if self.halves and not self.negated:
            return phrase if harm.phrase in MILD else None
        if "" in self.negated or not (failed or self.negated):
            return phrase
        return f"{phrase} even on a save"

    def _is_named(self, harm: ToldHarm, names: list[str]) -> bool:
        return any(
            name in harm.phrase or harm.phrase in harms_in(name) or (harm.recurs and name == "ongoing")
            or (harm.is_damage and name.endswith("damage") and name.removesuffix("damage").strip() in harm.phrase)
            for name in names
            if name
        )  # fmt: skip

    def reach(self, trigger: str) -> list[str]:
        """Whom it catches in the lab, and how often."""
        often = list(dict.fromkeys(self.often))
        if trigger in (ACTION, DEATH, FREE) and self.area and 0 < self.size <= _SMALL:
            return ["2 targets", self.touch, *often]
        if (trigger == DEATH and self.feet >= 30) or (trigger == ACTION and self.area == "spread" and self.feet >= 100):
            return ["100 targets", *often]  # nobody in the fight is further off
        if trigger in (ACTION, DEATH):
            return [self.area, self.touch, *often]
        if trigger == FREE:
            return [
                _CAUGHT.get(self.area, "3 targets" if self.feet < 30 or self.area == "cone" else ""),
                self.touch,
                *often,
            ]
        if trigger == "with a grab" and self.each_round:
            return [*dict.fromkeys(("once a turn", *often))]
        if trigger == AURA and not any(each.is_damage for each in self.harms):
            recurs = self.each_round and not self.once_each
            return ["2 targets" * (0 < self.feet <= _SMALL), "once a turn" * recurs, *often]
        return often


def _has_harm_after(sentence: Parsed, kind: str) -> bool:
    kinds = [each.kind for each in sentence.clauses]
    return "HARM" in kinds[kinds.index(kind) :]
