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
from bloodied.formats.abilities.doubts import SENTENCE, is_idle, plain_part, says_more
from bloodied.formats.abilities.gaps import GUESSED
from bloodied.formats.abilities.harmless import harmless
from bloodied.formats.abilities.harms import DETAILS, harms_in
from bloodied.formats.abilities.holding import occasions
from bloodied.formats.abilities.holding.harming import HoldHarm, amended, as_shown, harm_of, parts_of
from bloodied.formats.abilities.holding.insides import gulp_of, retells_engulfing, takes_inside
from bloodied.formats.abilities.holding.occasions import GRIP, HIT, INSIDE, KEPT, WITH, HoldOccasion
from bloodied.formats.abilities.holding.trifles import trifle
from bloodied.formats.abilities.holding.weapons import weapon_harm
from bloodied.formats.abilities.outcomes import AMOUNT, ENERGY
from bloodied.formats.abilities.prose import shown
from bloodied.formats.abilities.reading import read_ability, written
from bloodied.formats.abilities.sentences import stem
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.usual import usual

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
    r"\b(?:can be used to|can(?= grab an? \w+ with)|allows? (?:OWNER|it) to) grab\b|\badds the grab\b|\bautomatically grapples\b"
    r"|\bhits\b[^.]*\b(?:attempts?|can start|can initiate) (?:to (?:start a )?|a )grapple (?:check )?as a free action"
)
_A_CHOICE = re.compile(r"\bone (?:of the following|additional ability)")
_HANGS = re.compile(r"\b(?:action|if|when|while|as long as|per day)\b")  # what follows may hold only then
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
        powers = [
            each for each in self.printed if not (harmless("elsewhere", each.name) or _A_CHOICE.search(each.prose))
        ]
        for power in powers:
            self._gain_grab(power)
        for power in powers:
            self._gulp(power)
        for power in powers:
            if (whole := self._named(power.name)) and whole.left_out and _OF_HOLDS.search(power.prose):
                self._reread_best(power, whole)
        for ability in self.abilities:
            self._bring_named(ability)
        self._loosen_web()

    def _loosen_web(self) -> None:
        """The DC in its brackets is that of the check to get free."""
        web = self._named("web")
        if web and web.trigger and not web.escape_dc and (dc := re.search(r"\bdc ([0-9]{1,2})", web.left_out.lower())):
            self._put(web, amended(web, [f"escape DC {dc[1]}"]))

    def _gulp(self, power: PrintedPower) -> None:
        """It may go by the name of engulfing, which needs no hold."""
        whole, inside = self._named(power.name), self._inside()
        fresh = whole and (whole is inside and whole.trigger == "action" if inside else not whole.trigger)
        if whole and fresh and self._grabs() and (gulp := gulp_of(power)) and gulp.trigger:
            self._put(whole, gulp)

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
            self._put(
                ability,
                amended(ability, [f"brings {it[1]}" for it in named_ones if it[1] not in ability.riders], [left]),
            )

    def _reread_best(self, power: PrintedPower, whole: Ability) -> None:
        """What was half read is also tried afresh, and the reading that leaves less is kept."""
        was = self._as_it_is()
        self._reread(power, whole)
        if not whole.trigger or power.brackets or usual(power.name).words or whole.course:
            return
        kept, least = self._as_it_is(), sum(len(each.left_out) for each in self.abilities)
        self.attacks, self.abilities, self.guesses = was
        self._put(whole, unread := shown(power.name, (), power.prose))
        self._reread(power, unread)
        dealt = {(each.kind, each.amount) for own in self.abilities for each in own.outcomes}
        lost = any((each.kind, each.amount) not in dealt for each in whole.outcomes)
        if lost or sum(len(each.left_out) for each in self.abilities) >= least:
            self.attacks, self.abilities, self.guesses = kept

    def _reread(self, power: PrintedPower, whole: Ability) -> None:
        unplayed, was = whole.left_out.lower(), self._as_it_is()
        told = {each: named(each, power.owner.name) for each in SENTENCE.split(power.prose)}
        left = [each for each in told if not whole.trigger or each.rstrip(".") in unplayed]
        engulfs = takes_inside(whole) and whole.trigger == "action"
        used = [each for each in left if engulfs and retells_engulfing(told[each])]
        used += self._harm_weapons(power, {each: told[each] for each in left})
        used += [each for each in left if each not in used and self._on_the_hindered(power, told[each])]
        colour = []
        for passage in _passages({each: told[each] for each in left if each not in used}):
            earlier = (each for each in left[: left.index(passage.sentences[0])] if each not in (*used, *colour))
            if any(
                _HANGS.search(it) and self._rules(it) and not self._is_trifle(it)
                for it in map(told.__getitem__, earlier)
            ):
                break
            if self._play(power, passage):
                used += passage.sentences
            elif not says_more(plain_part(passage.first)):
                colour.append(passage.sentences[0])
        rest = [each for each in left if each not in (*used, *colour) and not is_idle(told[each])]
        rest = [each for each in rest if self._rules(told[each])]
        made = self.abilities[len(was[1]) :]
        unsaid = [
            named(it.lower(), power.owner.name) for it in (*rest, *(it for each in made for it in parts_of(each)[1]))
        ]
        if made and all(each.attack == "natural" for each in made) and not all(map(self._is_trifle, unsaid)):
            self.attacks, self.abilities, self.guesses = was  # as a whole, it is known to need an unarmed foe
        elif used:
            self._settle(power, [*used, *colour], rest, made)

    def _is_trifle(self, sentence: str) -> bool:
        return bool(trifle(sentence, grabs=self._grabs()))

    def _as_it_is(self) -> tuple[tuple[Attack, ...], list[Ability], list[str]]:
        return self.attacks, [*self.abilities], [*self.guesses]

    def _settle(self, power: PrintedPower, used: Sequence[str], rest: Sequence[str], made: Sequence[Ability]) -> None:
        """What is still unplayed stays with the ability, or else goes to the first that was made of it."""
        if not (whole := self._named(power.name)):
            return
        again = [each for each in made if each.trigger == whole.trigger and {*whole.outcomes} & {*each.outcomes}]
        idle = whole.trigger == "hit" and not any(power.name in it.riders for it in (*self.attacks, *self.abilities))
        hits = [each for each in made if each.trigger == "hit"]  # which an attack may name
        if whole.trigger and not again and not (idle and not rest):
            left = [each for each in parts_of(whole)[1] if not any(it.rstrip(".") in each.lower() for it in used)]
            self._put(whole, amended(whole, (), left))
        elif first := next(iter([*again, *hits, *made]), None):
            played, left = parts_of(first)
            own = written(power.name, [played], left := [*as_shown(rest), *left])
            self.abilities.remove(whole)
            self._put(first, own if _does(own) == _does(first) else (own := amended(first, (), left)))
            self._rename(first.name, own.name)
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
        was = self._as_it_is()
        recurs = occasions.recurs(named(passage.sentences[0], power.owner.name))
        if all(self._play_on(power, each, harm, recurs=recurs) for each in passage.occasions):
            return True
        self.attacks, self.abilities, self.guesses = was
        return False

    def _play_on(self, power: PrintedPower, occasion: HoldOccasion, harm: HoldHarm, *, recurs: bool) -> bool:
        when, phrases = occasion.when, [*harm.phrases, *(f"brings {each}" for each in harm.brings)]
        when = HELD if harm.strikes and when == GRIP else when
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
            if any(each.kind == "energy-drain" for each in alone.outcomes):  # in place of the one that was assumed
                self._put(leader, leader := read_ability(leader.text.replace(", 1 level,", ",", 1)))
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


def _does(ability: Ability) -> tuple[object, ...]:
    """By which to see whether a name implies more than its brackets say."""
    return (
        ability.trigger,
        ability.targets,
        ability.kinds,
        ability.only,
        [(it.kind, it.amount) for it in ability.outcomes],
    )


def _beyond(whole: Dice, part: Dice) -> Dice | None:
    """The dice that make one roll up to another, if both are of one sort."""
    if len(whole.terms) != 1 or len(part.terms) != 1 or whole.bonus != part.bonus or whole.number <= part.number:
        return None
    sides = {(each.maximum - each.bonus) // each.number for each in (whole, part)}
    return parse_dice(f"{whole.number - part.number}d{min(sides)}") if len(sides) == 1 else None
