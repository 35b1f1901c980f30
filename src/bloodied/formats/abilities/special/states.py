"""A state that a creature enters: a rage, a burst of speed, a stance or a veil. All of it is read, or none."""

import re
from dataclasses import dataclass, field

from bloodied.core.abilities import Ability
from bloodied.formats.abilities.descriptions.doubts import is_idle
from bloodied.formats.abilities.descriptions.sentences import stem
from bloodied.formats.abilities.descriptions.telling import FREE, HIT
from bloodied.formats.abilities.families import veil_of
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special import cues
from bloodied.formats.abilities.special.boons import in_order, without_boons
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower
from bloodied.formats.words import regex

_FROM_THE_START = FREE
_ONE_FOE = re.compile(
    r"against (?:that|the chosen|the challenged) (?:target|foe|enemy|opponent|creature)"
    r"|(?:except )?against attacks made by the (?:challenged \w+|target(?: of its challenge)?)"
)
_RETOLD = re.compile(
    r"challenge (?:a|one) (?:single )?(?:foe|target|opponent)(?: to (?:single )?combat)?"
    r"|until (?:either )?(?:that|the) (?:foe|target) is [\w ,]+? or (?:until )?the combat ends"
    r"|(?:increase (?:in|its) size(?: by one (?:size )?category)?|grow(?: in size| larger| to \w+ size))"
    r"(?=[^.]*enlarge person)"
)
_BY_ITS_DAMAGE = re.compile(
    r"(?:a number of hit points|an amount of damage|hit points) equal to (half )?(?:of )?the (?:amount of )?damage"
    r" (?:dealt|it deals|inflicted)(?: (?:by|with) (?:its|the|her|his) (\w+)(?: attacks?)?)?"
)
_IN_PLACE_OF_HARM = re.compile(
    rf"^(?:although|though|while) {cues.WHO} (?:is immune to(?: damage from)?|takes no damage from) ({cues.KINDS})"
    r"(?: damage)?, (.*)\bsuch damage"
)
_DRAWBACK = re.compile("=-|staggered|slowed|no_spells")


@dataclass
class StateTelling:
    """What the sentences have said so far."""

    power: PrintedPower
    boons: list[str] = field(default_factory=list)
    occasions: list[str] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    often: list[str] = field(default_factory=list)
    lasts: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    wearies: bool = False  # afterwards
    is_unharmed: bool = False  # by the energy that sets it off

    def take(self, sentence: str) -> bool:
        """Says whether all of it was understood."""
        if is_idle(sentence):
            return True
        was_under_way = self._is_under_way
        if immune := _IN_PLACE_OF_HARM.match(sentence):
            sentence = f"{immune[2]}{immune[1]} damage{sentence[immune.end() :].replace(' instead', '')}"
            self.is_unharmed = True
        sentence = self._without_cues(self._without_details(self._with_its_dice(_RETOLD.sub("~", sentence))))
        sentence, boons = without_boons(cues.SAYS_NOTHING.sub("~", sentence), self.power.level)
        self.actions += cues.ACTION.findall(sentence)
        if boons and not was_under_way and self._is_under_way:  # any before these always hold, and are in its figures
            self.boons = [each for each in self.boons if not re.match("[a-z_]+=[+-]", each)]
        self.boons += boons
        return cues.is_colour(cues.ACTION.sub("~", sentence))

    @property
    def _is_under_way(self) -> bool:
        return bool(self.occasions or self.actions or self.often)

    def _with_its_dice(self, sentence: str) -> str:
        """In place of "hit points equal to the damage that it deals"."""
        if not (found := _BY_ITS_DAMAGE.search(sentence)):
            return sentence
        meant = [it for it in self.power.owner.attacks if it.damage.terms and stem(it.name) in self.power.prose]
        if len({each.damage for each in meant}) != 1:
            return sentence
        self.occasions.append(HIT)
        self.details.append(f"it really heals by the damage dealt, and {GUESSED} this comes to the same")
        amount = max(1, int(meant[0].damage.average / 2)) if found[1] else meant[0].damage
        return sentence.replace(found[0], f"{amount} hit points")

    def _without_details(self, sentence: str) -> str:
        name = self.power.name
        self.wearies |= bool(cues.AFTERMATH.search(sentence))
        # its own name says nothing, unless it is a spell's
        if name != "rage" and not without_boons(f"as {name}", 1)[1]:
            sentence = re.sub(rf"\b{re.escape(name)}\b(?! spell| damage)", "NAME", sentence)
        for minor in (cues.AFTERMATH, cues.DETAILS):
            found = [each[0].strip(" ,()").replace("NAME", name) for each in minor.finditer(sentence)]
            self.details += (each.replace("OWNER's", "its").replace("OWNER", "it") for each in found)
            sentence = minor.sub("~", sentence) if found else sentence
        if _ONE_FOE.search(sentence):
            self.details.append(f"{GUESSED} what it has against one foe holds against all")
        return _ONE_FOE.sub("~", sentence)

    def _without_cues(self, sentence: str) -> str:
        if re.search(r"(?:round|minute)s (?:per|each|a) day", sentence):
            self.often.append("1/day")
        for table, said in ((cues.LASTS, self.lasts), (cues.OCCASIONS, self.occasions), (cues.OFTEN, self.often)):
            for words, phrase in table.items():
                for found in regex(words).finditer(sentence):
                    things = [cues.kinds_in(each or "") or each for each in found.groups()]
                    said.append(phrase.format(*things, level=self.power.level))
                sentence = regex(words).sub("~", sentence)
        return sentence

    def ability(self) -> Ability | None:
        told = [{*each} for each in (self.occasions, self.actions, self.lasts, self.often)]
        if not self.boons or max(map(len, told)) > 1:
            return None
        if any(each.startswith(("cha=", "int=")) for each in self.boons):
            return None  # no effect moves the DCs, or an undead's hit points, that go by these
        occasion, action, span, often = (next(iter(each), "") for each in told)
        span = span or "for 1 round" * (occasion == _FROM_THE_START)
        if self.wearies and re.fullmatch("for [12] rounds?", span):
            return None  # its weariness would come within the fight
        if not occasion.startswith(("when dealt", HIT)):
            phrases = self._chosen(occasion, action, span, often)
        else:
            phrases = [] if action in ("standard", "full") or often else self._set_off(occasion, span)
        if any(re.match("damage=.*d", each) for each in self.boons):
            self.details.append("its extra dice are rolled once, and have no energy")
        ability = written(self.power.name, [*phrases, by_hand(self.details)]) if phrases else None
        return ability if ability and ability.trigger else None

    def _set_off(self, occasion: str, span: str) -> list[str]:
        """By a hit of its own, or by a kind of damage."""
        timeless = all(each.startswith("heals") or "temporary" in each for each in self.boons)
        if not (span or timeless) or "invisibility" in self.boons:
            return []
        does = list(in_order(self.power.name, self.boons, span or "for 1 hour"))
        if occasion != HIT:
            return [occasion, "unharmed by it" * self.is_unharmed, *does]
        # After a hit, "it is slowed" tells of its victim.
        return [] if any(map(_DRAWBACK.search, self.boons)) else [occasion, f"its user gains {', '.join(does)}"]

    def _chosen(self, cue: str, action: str, span: str, often: str) -> list[str]:
        name, boons = self.power.name, self.boons
        if not (cue or action or often):  # any other bonus that always holds is in its figures
            veiled = all(re.fullmatch("miss=.*|blurred|displaced|invisible", each) for each in boons)
            return ["running", *in_order(name, boons, "")] if veiled and not span else []
        if "invisibility" in boons or (all(map(_DRAWBACK.search, boons)) and (cue != "at half hp" or action)):
            return []
        # With no word on what it costs, it takes an action.
        is_free = action in ("free", "swift", "immediate") or (action == "move" and cues.has_one_blow(self.power))
        is_free |= bool(cue and not action)
        if any(each.startswith("heals") for each in boons):
            often, cue = often or "1/day" * bool(cue), cue or "at half hp" * is_free
        elif any(each.startswith("fast healing") for each in boons):
            cue = cue or "once hurt"
        brief = bool(re.fullmatch(r"for [1-3](?:d[0-9])? rounds?", span)) and not self.wearies
        again = "once a turn" * (is_free and brief and cue != _FROM_THE_START and often != "1/day")
        when = ["free action" if is_free else "an action", "self", cue, often, again]
        return [*when, *in_order(name, boons, span or ("for 10 minutes" if is_free else "for 1 minute"))]


def state(power: PrintedPower) -> ReadPower | None:
    if not power.prose or power.likely == HIT or re.search(r"\bdc\b", power.brackets + power.prose):
        return None
    telling = StateTelling(power)
    if veil_of(power.name, power.prose) or not all(map(telling.take, cues.sentences_of(power))):
        return None
    return ReadPower([ability]) if (ability := telling.ability()) else None
