"""A block's features that are no plain attack, to abilities."""

import re
from dataclasses import replace
from typing import NamedTuple

from bloodied.formats.abilities.fifth_prose.details import detail
from bloodied.formats.abilities.fifth_prose.wording import pattern, sentences
from bloodied.formats.fifth.account import ActionAccount
from bloodied.formats.fifth.arms import PrintedArms, add_riders
from bloodied.formats.fifth.block import Feature
from bloodied.formats.fifth.casting import Spellcasting
from bloodied.formats.fifth.clauses import SAVE_CALL
from bloodied.formats.fifth.draft import costs, other_notes, tidy_name
from bloodied.formats.fifth.multiattack import Multiattack, marked, read_multiattack
from bloodied.formats.fifth.prose import read_harms
from bloodied.formats.fifth.strikes import PrintedAttack, read_strike
from bloodied.formats.fifth.victims import Victims, read_victims

_OCCASIONS = {
    "as it dies": r"(?:when|if) USER dies|USER explodes when it dies",
    "aura": r"(?:that|who) starts? (?:its|their) turn(?= within| in a)|unless USER is incapacitated",
}
_CHARGE = (
    r"if USER moves at least FEET straight towards? an? (?:target|creature) and then hits it with ([\w ]{1,40}?)"
    r" (?:on|in) the same turn"
)
_LEAPS = r"^if USER jumps at least FEET as part of its movement it can then use this action to land"
_ONE_RUN = "every 1 minute"  # with no map, there is taken to be room for one run-up in a fight
_SWALLOWS = r"USER makes one bite attack against ([\w ]{1,40}) it is grappling\. if the attack hits"
_VANISHES = (
    r"USER(?: and its light)? (?:magically )?(?:turns|becomes?) invisible until (?:it|he|she) attacks.*concentr.*"
)
_HEALS = (
    r"(?P<who>the target|USER) (?:magically )?regains (?P<dice>DICE) hit points"
    r"(?P<frees> and is freed from any curse disease poison blindness or deafness)?"
)
_HALO = (
    r"at the (?:start|end) of each of (?:USER's|ITS) turns each creature(?: of (?:USER's|ITS) choice)?"
    r" (?P<near>within FEET of USER|in a FEET emanation originating from USER)"
    r" takes (?P<dice>DICE) (?P<type>TYPE) damage"
    r"(?: unless USER is incapacitated| and flammable objects .*)?"
)
_REPRISAL = (
    r"(?:^|(?<=\.\s))(?:a|any) creature that touches USER or (?:that )?hits it with a melee attack"
    r" while within 5 ?(?:feet|ft) of (?:it|USER) takes (?P<damage>DICE TYPE) damage(?:\.\s?|$)"
)
_GAZE = (
    r"(?:if|when) a creature (?:that can see USER's eyes )?starts its turn within FEET of USER"
    r"(?: and the two of them can see each other)? USER can force (?:it|the creature) to make"
    r" (?P<save>a dc [0-9]+ SCORE SAVE) if USER isn't incapacitated(?: and can see the creature)?"
)
_AVERTS = (
    r"(?:a creature that isn't surprised|unless surprised a creature) can avert its eyes [^.]*\."
    r" if (?:it|the creature) does so it can't see [^.]*\. if (?:it|the creature) looks at [^.]*\.?"
)
_CASTS = r"USER (?:uses spellcasting to cast|casts(?: the)?) ([a-z' /]+?)(?: spell)?(?: (?:requiring|using) .*)?"


class Told(NamedTuple):
    phrases: list[str]
    left: list[str]


class Actions:
    def __init__(self, arms: PrintedArms, casting: Spellcasting) -> None:
        self.arms, self.casting, self.draft = arms, casting, arms.draft
        self.unlimited: dict[str, Told] = {}  # the actions that a legendary one may use

    def read(self, feature: Feature, text: str) -> bool:
        """Whether any of it can be run. `text` is in plain words."""
        if feature.section == "trait" and not feature.note and (found := pattern(_REPRISAL).search(text)):
            return self._with_reprisal(feature, found)
        readers = (
            self._charge,
            self._swallow,
            self._attack,
            _gaze,
            self._save,
            _halo,
            _healing,
            _vanishing,
            self._spell,
            self._borrowed,
        )
        if not (told := next(filter(None, (read(feature, text) for read in readers)), None)):
            return False
        how = costs(feature)
        if not how:
            self.unlimited[feature.name] = told
        if feature.name in self.arms.multiattack.along and feature.section == "action":
            counted = any(re.search("target|ally|self", phrase) for phrase in told.phrases)
            how += ["free action", "" if counted else "1 target"]
        if feature.shares:
            how.append(f"shares {tidy_name(feature.shares)}")
        taken = feature.section == "legendary" and tidy_name(feature.name) in self.draft.abilities
        self.draft.add("legendary " * taken + feature.name, told.phrases + how, told.left + other_notes(feature))
        return True

    def _with_reprisal(self, feature: Feature, found: re.Match[str]) -> bool:
        """Whatever else the trait says keeps its name."""
        rest = f"{found.string[: found.start()]}{found.string[found.end() :]}".strip()
        if rest and not self.read(feature, rest):
            self.draft.name_only(feature, sentences(rest))
        self.draft.add(feature.name + " reprisal" * bool(rest), ["when hit in melee", found["damage"]])
        return True

    def _with_a_roll(self, strike: PrintedAttack) -> Told:
        """What needs no save comes with the hit, and the rest are its riders."""
        plain = [harm for harm in strike.harms[:1] if not (harm.save and strike.damage)]
        riders = add_riders(replace(strike, harms=strike.harms[len(plain) :]), [], self.draft)
        damage = [f"{dice} {kind or 'damage'}" for dice, kind in strike.damage]
        phrases = [*damage, *(phrase for harm in plain for phrase in harm.phrases), *strike.needs]
        roll = f"{strike.kinds[-1]} attack {strike.bonus:+}"
        return Told([*phrases, roll, *(f"brings {rider}" for rider in riders)], strike.left)

    def _charge(self, feature: Feature, text: str) -> Told | None:
        """Its attack, with what the run adds."""
        if feature.section != "trait" or not (found := pattern(_CHARGE).match(text)):
            return None
        named = re.search("<([0-9]+)>", marked(found[1], [each.name for each in self.arms.strikes], ()))
        account = read_harms(text[found.end() :])
        if not named or not account.harms:
            return None
        strike = self.arms.strikes[int(named[1])]
        told = self._with_a_roll(replace(strike, name=feature.name, harms=account.harms + strike.harms))
        return Told([*told.phrases, _ONE_RUN], account.left)

    def _swallow(self, feature: Feature, text: str) -> Told | None:
        bite = next((each for each in self.arms.strikes if each.name == "bite"), None)
        if not bite or not (found := pattern(_SWALLOWS).match(text)):
            return None
        account = read_harms(text[found.end() :])
        read_victims(found[1], account.victims)
        needs = ["only grappled", *account.victims.limits]
        return self._with_a_roll(replace(bite, name=feature.name, harms=account.harms, needs=needs, left=account.left))

    def _attack(self, feature: Feature, text: str) -> Told | None:
        strike = read_strike(feature.name, text) if feature.section != "trait" else None
        return self._with_a_roll(strike) if strike and (strike.damage or strike.harms) else None

    def _save(self, feature: Feature, text: str) -> Told | None:
        """A trait is run only if it is plain when it comes."""
        occasion = ""
        if feature.section == "trait":
            occasion = next((name for name, words in _OCCASIONS.items() if pattern(words).search(text)), "")
            text = pattern(_OCCASIONS[occasion]).sub("", text) if occasion else ""
        if not (call := pattern(SAVE_CALL).search(text)):
            return None
        account, (lead, leaps) = ActionAccount(), pattern(_LEAPS).subn("it lands", text[: call.start()])
        account.left += read_victims(lead, account.victims)
        if occasion and (account.left or read_victims(call["whom"] or "", Victims())):
            return None
        account = read_harms(text[call.start() :], account)
        number = account.victims.number
        caught = f"{number} targets" if number > 1 else "1 target" * bool(occasion)
        if not account.harms:
            return None
        if re.search(r"\bmagical(?:ly)?\b", lead) and "magical" not in account.harm.notes:
            account.harm.note("magical")
        return Told(
            [occasion, *account.harms[0].phrases, *account.victims.limits, caught, _ONE_RUN * leaps], account.left
        )

    def _spell(self, feature: Feature, text: str) -> Told | None:
        first, *rest = sentences(text) or [""]
        found = pattern(_CASTS).fullmatch(first)
        phrases = self.casting.phrases(found[1]) if found else None
        return Told(phrases, rest) if phrases else None

    def _borrowed(self, feature: Feature, text: str) -> Told | None:
        """A legendary or bonus action that makes one of its attacks, or uses another action."""
        if feature.section not in ("legendary", "bonus action"):
            return None
        first, *left = sentences(text) or [""]
        if moves := detail().match(first):
            first, left = re.sub(r"^,? (?:and |then )+", "", first[moves.end() :]), [moves[0], *left]
        read, strikes = Multiattack(), self.arms.strikes
        if read_multiattack(first, strikes, list(self.unlimited), read):
            return None
        left += [f"it has a choice: {first}"] * (len(read.routines) + len(read.along) > 1)
        if read.routines:
            best = max(read.routines, key=lambda routine: sum(strikes[at].average for at in routine))
            return Told([f"attacks with {strikes[at].weapon}" for at in best], left)
        used = self.unlimited[read.along[0]] if read.along else None
        return Told(used.phrases, used.left + left) if used else None


def _gaze(feature: Feature, text: str) -> Told | None:
    """One that a creature can look away from."""
    text, averts = pattern(_AVERTS).subn("", text)
    if feature.section != "trait" or not averts or not (found := pattern(_GAZE).match(text)):
        return None
    account = read_harms(f"it must make {found['save']}{text[found.end() :]}")
    if len(account.harms) != 1:
        return None
    late = ["the second save is due a turn later than it is asked for"] * account.harm.has("petrifying")
    return Told(["gaze", *account.harm.phrases], late + account.left)


def _halo(feature: Feature, text: str) -> Told | None:
    first, *rest = sentences(text) or [""]
    if feature.section != "trait" or not (found := pattern(_HALO).fullmatch(first)):
        return None
    victims = Victims()
    read_victims(f"each creature {found['near']}", victims)
    return Told(["aura", f"{found['dice']} {found['type']}", f"{victims.number} targets"], rest)


def _vanishing(feature: Feature, text: str) -> Told | None:
    first, *rest = sentences(text) or [""]
    return Told(["vanished for 1 hour", "self", "concentration"], rest) if pattern(_VANISHES).fullmatch(first) else None


def _healing(feature: Feature, text: str) -> Told | None:
    first, *rest = sentences(text) or [""]
    if rest and re.search(r"\btouches (?:another|a) creature", first):
        first, *rest = rest
    if feature.section == "trait" or not (found := pattern(_HEALS).fullmatch(first)):
        return None
    ends = "ends poisoned/diseased/blinded/deafened" * bool(found["frees"])
    return Told([f"heals {found['dice']}", ends, "1 ally" if found["who"] == "the target" else "self"], rest)
