"""A second reading of what the reader of descriptions has left, for whatever tells of a hold or a reprisal."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice, parse_dice
from bloodied.core.sheet import Attack
from bloodied.core.whom import CONDITIONS
from bloodied.formats.abilities.clauses import HELD, STRUCK, VICTIM, named
from bloodied.formats.abilities.doubts import SENTENCE, is_idle, says_more
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.holding import occasions
from bloodied.formats.abilities.holding.harming import HoldHarm, amended, as_shown, harm_of, parts_of
from bloodied.formats.abilities.holding.insides import gulp_of, retells_engulfing, takes_inside
from bloodied.formats.abilities.holding.occasions import GRIP, HIT, INSIDE, KEPT, WITH, HoldOccasion
from bloodied.formats.abilities.holding.weapons import weapon_harm
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY
from bloodied.formats.abilities.reading import written
from bloodied.formats.abilities.sentences import stem
from bloodied.formats.abilities.special.entry import PrintedPower

_OF_HOLDS = re.compile(
    r"grappl|grab|swallow|engulf|attach|\bpin|constrict|\bheld\b|weapon|unarmed|melee|trampl|\brends?\b|stomach"
    r"|\bmetal\b|\b(?:against|to) (?:an? )?(?:helpless|prone|entangled)|creature (?:that )?(?:attacks|strikes|hits)"
)
_STATE = "|".join(CONDITIONS)
_HINDERED = rf"(?:against|to) (?:an?y? )?(?P<whom>(?:{_STATE})(?:,? (?:or )?(?:{_STATE}))*) {VICTIM}"
_WORSE = (
    rf"(?P<by>[\w' ]+?) (?:deals?|inflicts?) (?P<more>an (?:additional|extra) )?(?P<dice>{AMOUNT}) (?:points of )?"
    rf"(?:(?P<energy>{ENERGY}) )?damage"
)
_ON_THE_HINDERED = (re.compile(rf"{_HINDERED}, {_WORSE}\."), re.compile(rf"{_WORSE} {_HINDERED}\."))
_GAINS_GRAB = re.compile(
    r"\b(?:can be used to|allows? (?:OWNER|it) to) grab\b|\badds the grab\b|\bautomatically grapples\b"
    r"|\bhits\b[^.]*\b(?:attempts?|can start|can initiate) (?:to (?:start a )?|a )grapple (?:check )?as a free action"
)
_PLUS = re.compile(r"(?:^|; )plus ([a-z' -]+?)(?=;|$| [A-Z])")
_SUFFIXES = {STRUCK: "reprisal", GRIP: "grip", HELD: "grip"}


class Passage(NamedTuple):
    """A sentence that tells when something comes, and those that go on from it."""

    occasions: list[HoldOccasion]
    first: str  # named, and without its occasions
    sentences: list[str]


@dataclass
class Holdings:
    """A block's attacks and abilities, as they are read again."""

    attacks: tuple[Attack, ...]
    abilities: list[Ability]
    printed: Sequence[PrintedPower]
    guesses: list[str] = field(default_factory=list)

    def reread(self) -> None:
        for power in self.printed:
            self._gain_grab(power)
        for power in self.printed:
            if (whole := self._named(power.name)) and not whole.trigger and self._grabs() and not self._inside():
                self._put(whole, gulp) if (gulp := gulp_of(power)) and gulp.trigger else None
        for power in self.printed:
            if (whole := self._named(power.name)) and whole.left_out and _OF_HOLDS.search(power.prose):
                self._reread(power, whole)
        for ability in self.abilities:
            self._bring_named(ability)

    def _named(self, name: str) -> Ability | None:
        return next((each for each in self.abilities if each.name == name), None)

    def _inside(self) -> Ability | None:
        return next(filter(takes_inside, self.abilities), None)

    def _grabs(self) -> bool:
        return any("grab" in each.riders for each in self.attacks)

    def _riders(self) -> set[str]:
        return {each.name for each in self.abilities if each.trigger == "hit"}

    def _put(self, old: Ability, new: Ability) -> None:
        self.abilities[self.abilities.index(old)] = new

    def _ride(self, rider: str, words: str) -> bool:
        """Add a rider to the attacks that these words name. It comes before any that would change its victim."""
        words = words.replace("bitten", "bite")
        meant = [each for each in self.attacks if re.search(rf"\b{re.escape(stem(each.name))}", words)]
        self.attacks = tuple(
            each._replace(riders=(rider, *each.riders)) if each in meant and rider not in each.riders else each
            for each in self.attacks
        )
        return bool(meant) or any(rider in each.riders for each in self.attacks)

    def _gain_grab(self, power: PrintedPower) -> None:
        """Where it has something that needs a hold, and only a description says which attack gets one."""
        if self._grabs() or not any(each.trigger in ("grab", "swallow") for each in self.abilities):
            return
        for sentence in SENTENCE.split(power.prose):
            if _GAINS_GRAB.search(named(sentence, power.owner.name)):
                self._ride("grab", f"{power.name} {sentence}")

    def _bring_named(self, ability: Ability) -> None:
        """A rend's or a squeeze's "plus" another of its abilities."""
        if not (ability.trigger in ("rend", "grab") or ability.name == "trample" or takes_inside(ability)):
            return
        named_ones = [each for each in _PLUS.finditer(ability.left_out) if each[1] in self._riders() - {ability.name}]
        if ability.trigger and named_ones:
            left = re.sub("|".join(re.escape(each[0]) for each in named_ones), "", ability.left_out)
            self._put(ability, amended(ability, [f"brings {each[1]}" for each in named_ones], [left]))

    def _reread(self, power: PrintedPower, whole: Ability) -> None:
        unplayed = whole.left_out.lower()
        told = {each: named(each, power.owner.name) for each in SENTENCE.split(power.prose)}
        left = [each for each in told if not whole.trigger or each.rstrip(".") in unplayed]
        engulfs = takes_inside(whole) and whole.trigger == "action"
        used = [each for each in left if engulfs and retells_engulfing(told[each])]
        before = len(self.abilities)
        used += self._harm_weapons(power, {each: told[each] for each in left})
        used += [each for each in left if each not in used and self._on_the_hindered(power, told[each])]
        for passage in _passages({each: told[each] for each in left if each not in used}):
            used += passage.sentences if self._play(power, passage) else []
        if used:
            rest = [each for each in left if each not in used and not is_idle(told[each])]
            self._settle(power, used, [each for each in rest if self._rules(told[each])], before)

    def _settle(self, power: PrintedPower, used: Sequence[str], rest: Sequence[str], before: int) -> None:
        """What is still unplayed stays with the ability, or else goes to the first that was made of it."""
        whole = self._named(power.name)
        assert whole
        if whole.trigger:
            left = [each for each in parts_of(whole)[1] if not any(it.rstrip(".") in each.lower() for it in used)]
            self._put(whole, amended(whole, (), left))
        elif made := self.abilities[before:]:
            played, left = parts_of(made[0])
            self.abilities.remove(whole)
            self._put(made[0], first := written(power.name, [played], [*as_shown(rest), *left]))
            if first.trigger != made[0].trigger or (first.outcomes, first.targets) != (
                made[0].outcomes,
                made[0].targets,
            ):
                self._put(first, first := amended(made[0], (), [*as_shown(rest), *left]))  # its name implies more
            self._rename(made[0].name, first.name)
        elif rest:
            self._put(whole, written(power.name, (), as_shown(rest)))
        else:
            self.abilities.remove(whole)

    def _rename(self, old: str, new: str) -> None:
        def renamed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(new if each == old else each for each in names))

        self.attacks = tuple(each._replace(riders=renamed(each.riders)) for each in self.attacks)
        self.guesses = [each.replace(f"{old} (", f"{new} (") for each in self.guesses]
        for each in [each for each in self.abilities if old in each.riders]:
            played, left = parts_of(each)
            self._put(each, written(each.name, [played.replace(f"brings {old}", f"brings {new}")], left))

    def _rules(self, sentence: str) -> bool:
        """Whether it holds more than colour, and more than the extra dice that an attack prints."""
        printed = {str(it.damage) for each in self.attacks for it in each.extras}
        harms = harms_in(sentence)
        retold = harms and harms <= printed and not re.search(r"action|\bwithin|\bdc\b|\bwhile|\bif\b", sentence)
        return says_more(sentence) and not retold

    def _add(self, power: PrintedPower, when: str, phrases: Sequence[str], left: Sequence[str] = ()) -> Ability | None:
        suffix = next((suffix for words, suffix in _SUFFIXES.items() if when.startswith(words)), "hit")
        names = (f"{power.name} {suffix}", f"{power.name} second {suffix}", f"{power.name} third {suffix}")
        name = next((each for each in names if not self._named(each)), "")
        ability = written(name, [when, *phrases], left) if name else None
        if not ability or not ability.trigger:
            return None
        self.abilities.append(ability)
        return ability

    def _harm_weapons(self, power: PrintedPower, told: Mapping[str, str]) -> list[str]:
        if not (found := weapon_harm(list(told.values()))):
            return []
        (when, *phrases), used = found[0], [list(told)[place] for place in found[1]]
        meant = f"{power.name} {used[0]}"
        if when == HIT and not any(stem(each.name) in meant or power.name in each.riders for each in self.attacks):
            return []
        if not (ability := self._add(power, when, phrases)):
            return []
        aim = "it goes for weapons and never armour, and " * (when == HIT and self._ride(ability.name, meant))
        self.guesses.append(f"{ability.name} ({GUESSED} {aim}one who loses a weapon fights on with a makeshift one)")
        return used

    def _on_the_hindered(self, power: PrintedPower, sentence: str) -> bool:
        """An attack that deals more to one who is prone, say."""
        if not (found := next(filter(None, (each.fullmatch(sentence) for each in _ON_THE_HINDERED)), None)):
            return False
        by = found["by"].replace("OWNER", power.owner.name.lower())
        blow = next((each for each in self.attacks if re.search(rf"\b{re.escape(stem(each.name))}", by)), None)
        if not blow or says_more(found["by"].replace("OWNER", "")):
            return False
        more = parse_dice(found["dice"]) if found["more"] else _beyond(parse_dice(found["dice"]), blow.damage)
        whom = found["whom"].replace(",", " or").replace("or or", "or")
        whom = whom.replace("helpless", "helpless or paralyzed or asleep or unconscious")
        ability = more and self._add(power, HIT, [f"{more} {found['energy'] or 'weapon'} if {whom}"])
        return bool(ability and self._ride(ability.name, by))

    def _play(self, power: PrintedPower, passage: Passage) -> bool:
        """All of a passage's occasions, or none."""
        whens = {each.when for each in passage.occasions}
        held = any(each.startswith((GRIP, HELD)) for each in whens)
        if held and not self._grabs():
            return False
        owner, later = power.owner._replace(attacks=self.attacks), passage.sentences[1:]
        harm = harm_of(passage.first, later, owner, self._riders(), held=held, inside=whens == {INSIDE})
        if not harm:
            return False
        was = self.attacks, [*self.abilities], [*self.guesses]
        recurs = occasions.recurs(named(passage.sentences[0], power.owner.name))
        if all(self._play_on(power, each, harm, recurs=recurs) for each in passage.occasions):
            return True
        self.attacks, self.abilities, self.guesses = was
        return False

    def _play_on(self, power: PrintedPower, occasion: HoldOccasion, harm: HoldHarm, *, recurs: bool) -> bool:
        when, phrases = occasion.when, [*harm.phrases, *(f"brings {each}" for each in harm.brings)]
        if when == INSIDE or when.startswith(WITH) and when != GRIP:
            leader = self._inside() if when == INSIDE else self._named(when.removeprefix(WITH))
            return bool(leader and leader.trigger and self._join(power, leader, harm, recurs=recurs))
        if when == HIT:
            ability = None if harm.brings else self._add(power, when, phrases, harm.left)
            return bool(ability and self._ride(ability.name, occasion.words))
        ability = self._add(power, when, [*phrases, "once a turn" * (recurs and when == GRIP)], harm.left)
        if ability and when == KEPT:
            guess = "a grapple check on one whom it holds is enough, and costs it no attacks"
            self.guesses.append(f"{ability.name} ({GUESSED} {guess})")
        return bool(ability)

    def _join(self, power: PrintedPower, leader: Ability, harm: HoldHarm, *, recurs: bool) -> bool:
        """A plain harm inside is one more of each round's. Any other comes once, as a rider."""
        more, left = [f"brings {each}" for each in harm.brings], [*parts_of(leader)[1], *harm.left]
        alone = written(power.name + " harm", [HIT, *harm.phrases])
        plain = not alone.dc and all(each.kind not in ("effect", "bleed", "death") for each in alone.outcomes)
        if takes_inside(leader) and plain:
            dealt = " ".join(str(each.amount) for each in leader.outcomes) + f" {leader.text.partition('not mod')[0]}"
            retold = [bool(each.amount.terms) and str(each.amount) in dealt for each in alone.outcomes]
            if any(retold) and not all(retold):
                return False
            more = [*(() if any(retold) else harm.phrases), *more]
        elif recurs and harms_in(" ".join(harm.phrases)) - DETAILS:
            return False
        elif rider := self._add(power, HIT, harm.phrases, harm.left):
            more, left = [f"brings {rider.name}", *more], parts_of(leader)[1]
        else:
            return False
        joined = amended(leader, [each for each in more if each.removeprefix("brings ") not in leader.riders], left)
        self._put(leader, joined)
        return joined.trigger == leader.trigger


def reread_holds(
    attacks: tuple[Attack, ...], abilities: Sequence[Ability], printed: Sequence[PrintedPower]
) -> tuple[tuple[Attack, ...], list[Ability], list[str]]:
    """The attacks and abilities, and the lab's guesses."""
    holdings = Holdings(attacks, [*abilities], printed)
    holdings.reread()
    return holdings.attacks, holdings.abilities, holdings.guesses


def _passages(told: Mapping[str, str]) -> Iterator[Passage]:
    passage = None
    for sentence, words in told.items():
        found, rest = occasions.occasions_in(words)
        if found:
            yield from [passage] if passage else []
            passage = Passage(found, rest, [sentence])
        elif passage:
            passage.sentences.append(sentence)
    yield from [passage] if passage else []


def _beyond(whole: Dice, part: Dice) -> Dice | None:
    """The dice that make one roll up to another, if both are of one sort."""
    if len(whole.terms) != 1 or len(part.terms) != 1 or whole.bonus != part.bonus or whole.number <= part.number:
        return None
    sides = {(each.maximum - each.bonus) // each.number for each in (whole, part)}
    return parse_dice(f"{whole.number - part.number}d{min(sides)}") if len(sides) == 1 else None
