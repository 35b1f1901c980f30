"""A state that a creature enters: a rage, a burst of speed, a stance or a veil. All of it is read, or none."""

import re
from dataclasses import dataclass, field

from bloodied.core.abilities import Ability
from bloodied.core.sheet import EDGES, ENERGIES
from bloodied.formats.abilities.asides import SKILLS
from bloodied.formats.abilities.clauses import named
from bloodied.formats.abilities.doubts import SENTENCE, is_idle, says_more
from bloodied.formats.abilities.families import veil_of
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.outcomes import AMOUNT
from bloodied.formats.abilities.reading import by_hand, written
from bloodied.formats.abilities.special.boons import ITS, in_order, without_boons
from bloodied.formats.abilities.special.entry import PrintedPower, ReadPower

WHO = "(?:OWNER|it|she|he|they)"
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "ten": "10"}
_NUMBER = re.compile(rf"\b({'|'.join(_NUMBERS)})(?= (?:times|rounds?|minutes?|hours?|hit points?)\b)")
_KIND = rf"(?:{'|'.join((*EDGES, *ENERGIES))}|electrical)(?: energy)?"
KINDS = rf"{_KIND}(?:(?:,? (?:or|and) |, ){_KIND})*"
_STATE = r"(?:[\w'-]+ ){0,2}?(?:state|form|rage|frenzy|fury|stance|mode|trance|ability|power|effects?|NAME)"
_FOE = r"(?:an?|the|that) (?:living )?(?:creature|target|foe|opponent|enemy|victim)"
_WHEN = r"(?:when(?:ever)?|if|once|after|as soon as|any ?time|each time|the first time|while|as long as)"
_HALF = rf"half(?: of)?(?: {ITS})?(?: (?:total|normal|maximum|full|original))* hit points?(?: total)?"
_SPAN = rf"({AMOUNT}) ((?:round|minute|hour)s?)"
_HIT_DICE = rf"(?:a number of rounds equal to {ITS} (?:hit dice|hd|level)|1 round per (?:level|hit die|hd))"

# What brings it on, each with the phrases that say so. {0} is the first thing that it names
_OCCASIONS = {
    rf"(?:{_WHEN} (?:{WHO} (?:is |has been )?)?)?(?:(?:reduced|brought|drops|falls) (?:to |below )|has "
    rf"|at or below |below )"
    rf"(?:(?:fewer|less) than |below )?{_HALF}(?: or (?:fewer|less|lower|below))?(?: \([^)]*\))?": "at half hp",
    rf"(?:{_WHEN} {WHO} |that |after |upon )(?:takes|taking|suffers|is dealt) (?:any )?damage(?: in combat)?"
    rf"|{_WHEN} (?:{WHO} is )?(?:wounded|injured)": "once hurt",
    rf"{_WHEN} {WHO} (?:takes|would (?:normally )?take|is (?:subjected to|struck by|hit by|damaged by|dealt|targeted"
    rf" (?:with|by)|affected by)) (?:an? |any )?({KINDS})(?: damage| attack"
    rf"| effect)?s?(?: \([^)]*\))?": "when dealt {0}",
    rf"\b(?:an?y? )?magical (?:attack|effect) that (?:deals|uses) ({KINDS})(?: damage)?": "when dealt {0}, by magic",
    rf"\b(?:an?y? )?(?:attack|effect) that deals ({KINDS}) damage": "when dealt {0}",
    rf"{_WHEN} {WHO} (?:successfully )?(?:hits|bites|damages|wounds|strikes) {_FOE}"
    rf"(?: with (?:an?|{ITS}) [\w ]{{1,20}}?(?=[,.]| it ))?": "on a hit",
    r"(?:on|during|in) the first round of (?:any )?combat": "free action",
}
_ACTION = re.compile(r"\b(?:as|with|by (?:spending|taking)) an? (free|swift|immediate|move|standard|full-round) action")
_OFTEN = {
    r"(?:up to )?([0-9]) times (?:per|a|each) day": "{0}/day",
    r"once (?:per|a|each) day": "1/day",
    r"twice (?:per|a|each) day": "2/day",
    r"once (?:per|every|an?) (minute|hour)": "every 1 {0}",
    rf"once every {_SPAN}": "every {0} {1}",
}
_LASTS = {
    rf"(?:for |(?<=lasts ))(?:up to )?{_HIT_DICE}": "for {level} rounds",
    r"for (?:up to |a total of )?([0-9]{1,2}) rounds (?:per|each|a) day": "for {0} rounds",
    rf"(?:until the end of|as long as) (?:the )?(?:battle|combat|encounter) or (?:for )?{_SPAN}, whichever \w+ \w+": (
        "for {0} {1}"
    ),
    rf"(?:for |(?<=lasts )|(?<=last ))(?:up to |the next )?{_SPAN}(?: or until {WHO} \w+ (?:it|them))?": "for {0} {1}",
    rf"until the (?:end|start|beginning) of {ITS} next turn|for the (?:remainder|rest) of the round"
    r"|for the (?:following|next) round": "for 1 round",
    rf"until the end of the (?:battle|combat|encounter)|until either {WHO} or {ITS} opponent is dead": "for 10 minutes",
}
# Small things that it also does or can't do, which are left to the game master
_DETAILS = re.compile(
    rf"(?:cannot|can't) use (?:any )?(?:ability that requires patience|charisma-)[^.]*?(?=,? but |$)"
    rf"|automatically fails (?:{SKILLS}) checks|(?:cannot|can't) speak\b(?! or cast)|\(or use items [^)]*\)"
    rf"|{ITS} (?:land |base |fly )?(?:speed|reach) (?:is |are )?(?:increases?d?|reduced|decreases|drops|doubles|halved)"
    r"(?: (?:by|to) [0-9]+ f\w+)?|moves at half speed"
    r"|(?:also )?move through [^.,]*(?:crack|hole)[^.]*|(?:can take|gains?) (?:one|an) (?:additional|extra) move action"
    r"(?: each round)?|^true seeing [^.]*|^unlike actual total concealment[^.]*"
    r"|^(?:these|this|the) (?:\w+ )?(?:bonus(?:es)?|effects?) (?:do|does) not stack[^.,]*"
    rf"|{ITS} critical threat range (?:becomes|increases to) 1[89]-20|\b{WHO} gets no saving throw against \w+ effects"
    rf"|{ITS} \w+ attacks? deals? bludgeoning, piercing, and slashing damage|,? (?:except"
    rf"|but) (?:that )?it cannot be dispelled"
    r"|^this ability otherwise functions as the (?:greater )?rage barbarian class feature.*"
    r"|(?:,? (?:and|but) )?(?:creatures immune to [\w ]+ are immune to this effect)"
)
_AFTERMATH = re.compile(
    rf"(?:after which|afterwards?,?|{_WHEN} (?:{WHO} ends {ITS}|the|this"
    rf"|{ITS}) {_STATE}(?: ends)?,) {WHO} (?:is|becomes)"
    rf" (?:staggered|fatigued|exhausted)(?: for {_SPAN})?(?: and can't resume [\w ]+)?"
)
_SAYS_NOTHING = re.compile(
    rf"(?:,? (?:but|and) )?(?:these|the) rounds (?:do not|don't|need not) (?:need to |have to )?be consecutive"
    rf"|(?:cannot|can't|can|may) (?:voluntarily )?(?:end|dismiss|suppress|leave|resume|activate)(?: (?:or|and) \w+)? "
    rf"(?:the effects of )?(?:{ITS}|this|the) {_STATE}(?: voluntarily| early| at (?:any \w+|will)| as a \w+ action)*"
    rf"|^(?:reverting|returning|changing back)\b[\w ]* is an? \w+ action"
    r"|(?:that|which) does(?:n't| not) provoke (?:an )?attacks? of opportunity|\bat will\b|\(no save\)"
    r"|,? with no saving throw|(?:in |on )?(?:the following round|its next turn)"
    rf"|\b(?:while|when) (?:{WHO} is )?(?:in|using) (?:this|the|{ITS}|a) {_STATE}(?: of [\w ]+?(?=,))?"
    r"|\bwhile \w+ing(?=,)|\bwhen it does so|\bin (?:this|that) (?:form|state)|\bin addition\b"
    rf"|\b(?:this|the|these|{ITS}) {_STATE}(?= lasts?\b)|\b(?:use|maintain|activate|trigger) (?:this|its|the) {_STATE}"
    rf"|{_WHEN} {WHO} is aware of [\w ]*attack|against living observers|\balways\b|\bconstantly\b|\bin combat\b"
    rf"|\b(?:unarmed strikes|{ITS} (?:melee |natural |weapon )*attacks)(?: with [^~]*?)?(?= ~)"
    rf"|\bthis (?:ability|effect)\b"
)
_JOINS = re.compile(
    r"\b(?:gains?|gaining|grants?|granting|gives?|giving|receives?|takes?|taking|lasts?|continue|suffers?|functions?)\b"
)
_OF_THE_GAME = re.compile(
    r"\b(?:attack|damag|sav(?:e|ing)|creature|target|foe|opponent|enem|all(?:y|ies)|spell|action|size|feat\b|hit\b"
    r"|incorporeal|ethereal|swarm|subtype|statistic|included|calculated|reflected|corpse|ac\b|cover\b|round|victim"
    r"|any(?:one|thing)|those|whoever|larger|smaller|lose|replace|petrif|split|miss\b|see\b|ignor|resist)"
)
# Beside a gain, these tell of some need or of some other gainer
_OF_A_NEED = re.compile(
    r"\b(?:abilit|type\b|armor|weapon|crush|consum|eat|aura|light|dark|shadow|water|dose|speed|reach|move"
    r"|class\b|condition"
    r"|others?\b|master|rider|wielder|host|touch|cloud|mist|fog|smoke|near|within|adjacent)"
)
_ONE_FOE = re.compile(
    r"against (?:that|the chosen|the challenged) (?:target|foe|enemy|opponent|creature)"
    r"|(?:except )?against attacks made by the (?:challenged \w+|target(?: of its challenge)?)"
)
_CHALLENGES = re.compile(
    r"challenge (?:a|one) (?:single )?(?:foe|target|opponent)(?: to (?:single )?combat)?"
    r"|until (?:either )?(?:that|the) (?:foe|target) is [\w ,]+? or (?:until )?the combat ends"
    r"|(?:increase (?:in|its) size|grow(?: in size| larger| to \w+ size))(?=[^.]*enlarge person)"
)


def sentences_of(power: PrintedPower) -> list[str]:
    """Each `named`, with figures for numbers and no full stop."""
    prose = _NUMBER.sub(lambda word: _NUMBERS[word[0]], power.prose)
    sentences = [named(each, power.owner.name).rstrip(".") for each in SENTENCE.split(prose) if each]
    alone = not re.search(r"\b(?:an?|any|all|each|another) (?:\w+ )?creature", prose)
    return [re.sub(r"\bth(?:e|is) creature\b", "OWNER", each) if alone else each for each in sentences]


def kinds_in(words: str) -> str:
    return " or ".join(
        dict.fromkeys(re.findall("|".join((*EDGES, *ENERGIES)), words.replace("electrical", "electricity")))
    )


def is_colour(rest: str) -> bool:
    """Whether what is left of a sentence, once all that was read is struck out, holds no rule."""
    needy = "~" in rest
    rest = _JOINS.sub("~", _SAYS_NOTHING.sub("~", rest)).replace("OWNER", "~")
    return not (says_more(rest) or _OF_THE_GAME.search(rest) or (needy and _OF_A_NEED.search(rest)))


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
    follows: bool = False  # some weariness does

    def take(self, sentence: str) -> bool:
        """Says whether all of it was understood."""
        if is_idle(sentence):
            return True
        was_under_way = self._is_under_way
        self.follows |= bool(_AFTERMATH.search(sentence))
        sentence = _CHALLENGES.sub("~", sentence)
        sentence = (
            re.sub(rf"\b{re.escape(self.power.name)}\b(?! spell)", "NAME", sentence) if self._is_own_word else sentence
        )
        for minor in (_AFTERMATH, _DETAILS):
            self.details += (found[0].strip(" ,()") for found in minor.finditer(sentence))
            sentence = minor.sub("~", sentence)
        if _ONE_FOE.search(sentence):
            self.details.append(f"{GUESSED} what it has against one foe holds against all")
        sentence = _ONE_FOE.sub("~", sentence)
        if re.search(r"rounds (?:per|each|a) day", sentence):
            self.often.append("1/day")
        for table, said in ((_OCCASIONS, self.occasions), (_LASTS, self.lasts), (_OFTEN, self.often)):
            for words, phrase in table.items():
                for found in re.finditer(words, sentence):
                    named_things = [kinds_in(each or "") or each for each in found.groups()]
                    said.append(phrase.format(*named_things, level=self.power.level))
                sentence = re.sub(words, "~", sentence)
        sentence, boons = without_boons(_SAYS_NOTHING.sub("~", sentence), self.power.level)
        self.actions += _ACTION.findall(sentence)
        if boons and not was_under_way and self._is_under_way:  # any before these always hold, and are in its figures
            self.boons = [each for each in self.boons if not re.match("[a-z_]+=[+-]", each)]
        self.boons += boons
        return is_colour(_ACTION.sub("~", sentence))

    @property
    def _is_under_way(self) -> bool:
        return bool(self.occasions or self.actions or self.often)

    @property
    def _is_own_word(self) -> bool:
        """Its name is no spell's or boon's, and so may be passed over where it comes again."""
        return self.power.name != "rage" and not without_boons(f"as {self.power.name}", 1)[1]

    def ability(self) -> Ability | None:
        occasions, actions, lasts = ({*each} for each in (self.occasions, self.actions, self.lasts))
        if not self.boons or max(map(len, (occasions, actions, lasts, {*self.often}))) > 1:
            return None
        occasion, action, span = (next(iter(each), "") for each in (occasions, actions, lasts))
        span = span or "for 1 round" * (occasion == "free action")
        if self.follows and re.fullmatch("for [12] rounds?", span):
            return None  # its weariness would come within the fight
        if not occasion.startswith(("when dealt", "on a hit")):
            phrases = self._chosen(occasion, action, span)
        else:
            phrases = [] if action in ("standard", "full-round") or self.often else self._set_off(occasion, span)
        if any(each.startswith("damage=") and "d" in each[7:] for each in self.boons):
            self.details.append("its extra dice are rolled once, and have no energy")
        details = (
            each.replace("OWNER's", "its").replace("OWNER", "it").replace("NAME", self.power.name)
            for each in self.details
        )
        return written(self.power.name, [*phrases, by_hand(details)]) if phrases else None

    def _set_off(self, occasion: str, span: str) -> list[str]:
        """By a hit of its own, or by a kind of damage."""
        timeless = all(each.startswith("heals") or "temporary" in each for each in self.boons)
        if not (span or timeless) or "invisibility" in self.boons:
            return []
        does = list(in_order(self.power.name, self.boons, span or "for 1 hour"))
        return [occasion, f"its user gains {', '.join(does)}"] if occasion == "on a hit" else [occasion, *does]

    def _chosen(self, cue: str, action: str, span: str) -> list[str]:
        name, boons = self.power.name, self.boons
        lone_blow = sum(len(it.bonuses) * it.number for it in self.power.owner.attacks if it.kind == "melee") < 2
        is_free = action not in ("standard", "full-round") and (action != "move" or lone_blow)
        if not (cue or action or self.often):  # any other bonus that always holds is in its figures
            veiled = all(re.fullmatch("miss=.*|blurred|displaced|invisible", each) for each in boons)
            return ["running", *in_order(name, boons, "")] if veiled and not span else []
        if "invisibility" in boons:
            return []
        helps = any(not re.search("=-|staggered|slowed|no_spells", each) for each in boons)
        if not helps and not (cue == "at half hp" and not action):
            return []
        if not (cue or action):  # with no word on what it costs
            is_free = False
        if any(each.startswith(("heals", "fast healing")) for each in boons):
            cue = cue or ("once hurt" if span else "at half hp" * is_free)
        brief = bool(re.fullmatch(r"for [1-3](?:d[0-9])? rounds?", span)) and not self.follows
        again = "once a turn" * (is_free and brief and cue != "free action" and "1/day" not in self.often)
        when = ["free action" if is_free else "an action", "self", cue, *self.often, again]
        return [*when, *in_order(name, boons, span or "for 10 minutes" * is_free or "for 1 minute")]


def state(power: PrintedPower) -> ReadPower | None:
    if not power.prose or power.likely == "on a hit" or re.search(r"\bdc\b", power.brackets):
        return None
    if veil_of(power.name, power.prose):
        return None
    telling = StateTelling(power)
    if not all(map(telling.take, sentences_of(power))) or not (ability := telling.ability()):
        return None
    return ReadPower([ability]) if ability.trigger else None
