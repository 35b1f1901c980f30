"""A d20 block's special abilities: those that it lists, those that its attacks name, and those that it describes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bloodied.core.abilities import ATTACH, Ability
from bloodied.core.sheet import ENERGIES, SIZES, Attack
from bloodied.formats.abilities.coverage import RUN
from bloodied.formats.abilities.descriptions.afflictions import find_affliction
from bloodied.formats.abilities.descriptions.alternatives import with_its_alternative
from bloodied.formats.abilities.descriptions.brackets import with_its_brackets
from bloodied.formats.abilities.descriptions.facets import with_facets
from bloodied.formats.abilities.descriptions.finishing import finished
from bloodied.formats.abilities.descriptions.poisons import by_the_rules
from bloodied.formats.abilities.descriptions.prose import described, shown
from bloodied.formats.abilities.descriptions.sentences import Owner
from bloodied.formats.abilities.descriptions.whom import whom
from bloodied.formats.abilities.families import by_figures, hardness, protective_aura, second_breath, veil_of
from bloodied.formats.abilities.judging.armoury import weapon_rider
from bloodied.formats.abilities.reading import read_ability, read_rider, understood, written
from bloodied.formats.abilities.riders import as_described, respelt, saved_for_half, without_retold
from bloodied.formats.abilities.special.entry import PrintedPower
from bloodied.formats.abilities.special.feeding import with_feeding
from bloodied.formats.abilities.special.holding.rereading import reread_holds
from bloodied.formats.abilities.special.readers import read_power
from bloodied.formats.abilities.spells import cast
from bloodied.formats.abilities.usual import NAMES, usual
from bloodied.formats.damage import is_rider
from bloodied.formats.statblocks.holds import attaching, grab_sizes, is_like_swallowing, raking, swallowing
from bloodied.formats.statblocks.listings import MAX_POWERS, ListedPower, descriptions, items_of, match_headings
from bloodied.formats.statblocks.namesakes import carriers, with_described_riders
from bloodied.formats.statblocks.spell_lists import SPELL_LIKE, SPELLS
from bloodied.formats.words import split

_PRESENTED = ("4 targets", "will", "mind-affecting", "only living", "not blinded")
# The rules' own DC is 10 + half the hit dice + this score's modifier.
_DC_SCORES = {"energy drain": "cha", "distraction": "con", "frightful presence": "cha", "trample": "str"}
_DC_SCORES |= {"stench": "con", "burn": "con", "engulf": "str"}
_VEILS = ("blink", "blur", "displacement", "death ward")  # listed among its defences, as if always up
_READ_ELSEWHERE = ("skills", "fast healing", "amorphous")


@dataclass
class Powers:
    attacks: tuple[Attack, ...]
    dcs: dict[str, int]  # by the score that they are based on
    size: str
    owner: str = ""  # the creature's name
    level: int = 1
    gear: str = ""  # in plain words
    is_unholy: bool = False  # it is evil or undead, and so any energy that it channels is negative
    names: tuple[str, ...] = ()  # of those that it describes
    listed: tuple[str, ...] = ()  # and of those that it lists
    poison: Sequence[str] = ()  # its phrases, if they are all understood
    abilities: list[Ability] = field(default_factory=list)
    special: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    printed: list[PrintedPower] = field(default_factory=list)

    def read(self, listings: Iterable[ListedPower], text: str) -> None:
        """`text` is the part of the block that describes its abilities, with its lines and capitals."""
        paragraphs = dict(descriptions(text))
        if "poison" in self._riders() and "poison" not in paragraphs:
            self._borrow_poison(paragraphs)
        listed: dict[str, ListedPower] = {}
        for listing in listings:
            for name, brackets in items_of(listing, {*paragraphs, *NAMES}):
                name = next((each for each in (name, f"{name} aura", f"aura of {name}") if each in paragraphs), name)
                if brackets or name not in listed:
                    listed[name] = ListedPower(brackets, listing.likely)
        figured = [name for name, each in listed.items() if each.words and usual(name).words]
        self.attacks = with_described_riders(
            (as_described(respelt(each), paragraphs) for each in self.attacks), paragraphs, figured
        )
        paragraphs |= by_the_rules(self.attacks, paragraphs, self.gear, figured)
        match_headings(listed, paragraphs, self._riders())
        self.names = tuple(paragraphs)
        if (dose := find_affliction(paragraphs.get("poison", ""))) and not dose.rest:
            self.poison = dose.phrases
        if "distraction" in self._riders():  # a swarm's block may leave it out of its list
            listed.setdefault("distraction", ListedPower(""))
        self.listed = tuple(listed)
        for name in list(dict.fromkeys((*listed, *paragraphs)))[:MAX_POWERS]:
            if not self._of_a_kind(name, listed.get(name, ListedPower("")), paragraphs.get(name, "")):
                self._power(name, listed.get(name), paragraphs.get(name, ""))
        self._attach(paragraphs.get(ATTACH, ""))
        self.attacks, self.abilities, guesses = reread_holds(self.attacks, self.abilities, self.printed)
        self.assumed += guesses
        self._without_idle_poison()
        self._drain_by_touch()
        self.abilities = with_feeding(self.abilities, self._itself(), self.level)
        self.attacks = tuple(self._as_ridden(attack) for attack in self.attacks)

    def _as_ridden(self, attack: Attack) -> Attack:
        attack, touch = saved_for_half(without_retold(attack, self.abilities), self.abilities)
        self.abilities += touch
        if deadly := weapon_rider(attack):
            self.abilities += [deadly] * (deadly not in self.abilities)
            return attack._replace(riders=(*attack.riders, deadly.name))
        return attack

    def _itself(self) -> Owner:
        return Owner(self.owner, self.attacks, self.names, self.poison, self.level)

    def _riders(self) -> set[str]:
        return {rider for attack in self.attacks for rider in attack.riders}

    def _borrow_poison(self, paragraphs: dict[str, str]) -> None:
        """A poisoned weapon's dose is described under some other name, such as "poison use"."""
        for name, prose in paragraphs.items():
            if name not in self._riders() and "poison" in name and find_affliction(prose):
                paragraphs["poison"] = paragraphs.pop(name)
                return

    def _of_a_kind(self, name: str, listing: ListedPower, prose: str) -> bool:
        """Whether a reader of its own kind has taken it."""
        likely = "on a hit" if name in self._riders() else listing.likely
        power = PrintedPower(name, listing.words, prose, likely, self._itself(), self.level, self.size, self.dcs)
        self.printed.append(power)
        if (read := read_power(power)) is None:
            return False
        self.special += read.special
        self.assumed += read.assumed
        for ability in read.abilities:
            if ability.trigger == "hit" and ability.name not in self._riders():
                self._come_with_a_hit(ability, prose)
            else:
                self.abilities.append(ability)
        return True

    def _power(self, name: str, listing: ListedPower | None, prose: str) -> None:
        brackets, likely = listing or ListedPower("")
        if name in (*RUN, SPELLS, SPELL_LIKE):
            self.special.append(name)
        elif name in ("grab", "trip"):
            if name not in self._riders() and not self._carry(name, prose, only_attack=True):
                self.special.append(f"{name} (with an attack that isn't named)")
            self.special += grab_sizes(brackets, prose, self.size) if name == "grab" else []
        elif precise := re.fullmatch(r"precise strike \+([1-9][0-9]?)", name):
            needs = "it needs a light or one-handed piercing weapon, and a foe that takes critical hits"
            phrases = ["free action", "self", f"melee_damage=+{precise[1]} for 1 minute"]
            self.abilities.append(written("precise strike", phrases, [needs]))
        elif not brackets + prose and (veil := re.fullmatch(r"([1-9][05])% miss chance", name)):
            self.abilities.append(written("concealment", ["running", f"miss={veil[1]}"]))
        elif not brackets + prose and name in _VEILS:
            self.abilities.append(cast(name, self.level, 0, 0, "running"))
        elif name == "freedom of movement":
            self.special.append("already freedom-of-movement")
        elif name == "protective aura" and (globe := protective_aura(prose)):
            self.abilities.append(globe)
            self.special += ["lesser protective aura", "protective aura for its allies"]
        elif name in _READ_ELSEWHERE and (prose or not listing):
            return
        elif not prose and (hard := re.fullmatch(r"hardness ([1-9][0-9]?)", name)):
            self.abilities.append(hardness(int(hard[1])))
        elif blend := veil_of(name, prose):
            self.abilities.append(blend)
        elif name == "torrent breath" and not brackets + prose and self._as_its_family(name, ""):
            return
        elif brackets or prose or (usual(name).words and name not in ("poison", "disease")):
            self._ability(name, brackets, prose, "on a hit" if name in self._riders() else likely)
        elif name not in self._riders() and not any(name == "poison" and attack.poison for attack in self.attacks):
            self.special.append(name)

    def _ability(self, name: str, brackets: str, prose: str, likely: str) -> None:
        if name == "swallow whole" or is_like_swallowing(brackets, prose, self.size):
            self.abilities.append(swallowing(name, brackets, prose, self.size, (*self.names, *self.listed)))
            return
        if name == ATTACH:  # until its attack is known to be one that can be played so
            self.abilities += [shown(name, [brackets], prose)] if prose else []
            return
        if name == "blood drain" and not brackets + prose and {"create spawn", "dominate"} <= {*self.listed}:
            brackets = "1d4 con"
            self.assumed.append("its blood drain is a vampire's")
        if name == "channel energy" and self.is_unholy and not re.search("positive|neg", brackets + prose):
            name = "channel negative energy"
            self.assumed.append("the energy that it channels is negative, as it is evil or undead")
        if name == "rake":
            brackets = raking(brackets, self.attacks)
        if name == "strength damage" and not brackets + prose and self._shadows_touch():
            return
        if not prose and self._as_its_family(name, brackets):
            return
        brackets = re.sub(r"\bneg\. energy", "negative energy", brackets)
        clauses = [part for clause in split(brackets) for part in _parts(name, clause)]
        given = [clause for clause in clauses if usual(name).runs and understood(name, clause)]
        rest = ["; ".join(clause for clause in clauses if clause not in given)]
        if name in _DC_SCORES and not re.search(r"\bdc\b", brackets + prose):
            given.append(f"dc {self.dcs[_DC_SCORES[name]]}")
            guess = f"{name} DC {self.dcs[_DC_SCORES[name]]}, from hit dice and {_DC_SCORES[name].title()}"
            self.assumed.append(guess + (", and one level" if name == "energy drain" and not brackets + prose else ""))
        if name == "horrific appearance" and "succumb" in prose:  # a qlippoth's, which its subtype describes
            ability = described(name, prose, [*given, *_PRESENTED], rest, "an action", self._itself())
            ability = ability if ability.trigger else shown(name, clauses, prose)
        elif name == "web" and "ranged" in brackets:
            ability = written(name, ["ranged touch", "entangled", "8/day"], [f"breaking free: {brackets}"])
        elif courage := re.search(r"inspire courage \+([1-9])", brackets):
            figures = f"inspired attack=+{courage[1]}:competence damage=+{courage[1]}:competence"
            ability = written("inspire courage", ["allies", figures], [f"its other performances: {brackets}"])
        elif name == "ki pool" and (points := re.match(r"([1-9][0-9]?) points", brackets)):
            flurry = f"extra_attack=true for {points[1]} rounds"
            ability = written(name, ["free action", "self", flurry, "1/day"], [f"it is only for a flurry; {brackets}"])
        elif name == "wounding" and (lost := re.search(r"\blosing ([0-9]{1,2}) hit points? per round", prose)):
            # In 3.5 that name alone means a weapon's Con damage.
            own = name if name in self._riders() else "bleeding wounds"
            ability = written(own, ["on a hit", f"bleed {lost[1]}", "only living"], ["its DC to stop the bleeding"])
        elif name == "whirlwind" and SIZES.index(self.size) <= SIZES.index("medium"):
            ability = shown(name, clauses, prose)
        elif name == "whirlwind" and given and self.attacks and not re.search("[0-9]d[0-9]", brackets):
            ability = described(name, "", [*given, str(self.attacks[0].damage)], ["it can also carry them off"])
        elif likely == "aura" and name in ENERGIES:
            ability = described(
                name, prose, given, [*rest, "it harms those who stay near on every turn"], likely, self._itself()
            )
        else:
            unread = [clause for clause in clauses if clause not in given]
            ability, rest = with_its_brackets(name, prose, given, unread, likely, self._itself())
            if ability.on_held and name != "rake" and "grab" not in self._riders():
                ability = shown(name, clauses, prose)
            if not any(rest):
                ability, *facets = with_its_alternative(ability, prose, given, likely, self._itself())
                if not facets:
                    ability, *facets = with_facets(ability, prose, given, likely, self._itself())
                self.abilities += facets
            ability = finished(ability, self._itself())
        if not ability.trigger and not brackets + prose:
            self.special += [] if name in self._riders() else [name]
        elif ability.trigger == "hit" and name not in self._riders():
            self._come_with_a_hit(ability, prose)
        else:
            self.abilities.append(ability)

    def _as_its_family(self, name: str, brackets: str) -> bool:
        if not brackets or name == "shadow breath":
            ability = second_breath(name, self.owner, self.abilities)
        else:
            ability = by_figures(name, brackets, self.owner)
        self.abilities += [ability] if ability else []
        return bool(ability)

    def _shadows_touch(self) -> bool:
        """A greater shadow's block names the shadow's ability, and leaves the dice to its attack."""
        touches = (attack for attack in self.attacks if "incorporeal" in attack.name)
        riders = filter(None, (read_rider(rider) for attack in touches for rider in attack.riders))
        weakening = [rider for rider in riders if [each.to for each in rider.outcomes] == ["str"]]
        self.abilities += [
            written(rider.name, ["negative energy effect", "fatal", "only living"]) for rider in weakening
        ]
        return bool(weakening)

    def _come_with_a_hit(self, ability: Ability, prose: str) -> None:
        """For an ability that no attack names. It may be one that an attack spells out, told again with its save."""
        does = [(outcome.kind, outcome.amount, outcome.to) for outcome in ability.outcomes]
        for rider in filter(None, map(read_rider, self._riders())):
            if does == [(outcome.kind, outcome.amount, outcome.to) for outcome in rider.outcomes]:
                if ability.dc or ability.kinds or ability.left_out:
                    self.abilities.append(described(rider.name, prose, likely="on a hit", owner=self._itself()))
                return
        extras = [("damage", *extra) for attack in self.attacks for extra in attack.extras]
        if len(does) == 1 and does[0] in extras and not ability.left_out:
            return
        printed = [*extras, *(("damage", attack.damage, attack.energy) for attack in self.attacks)]
        if any(each in printed for each in does):  # it would be dealt twice
            self.abilities.append(shown(ability.name, (), prose))
            return
        affliction = find_affliction(prose)
        if affliction and ability.course and "diseased" in ability.course and "disease" in self._riders():
            self.abilities.append(described("disease", prose, owner=self._itself()))
            return
        self._carry(ability.name, affliction.lead if affliction else prose, only_attack=not prose)
        self.abilities.append(ability)

    def _carry(self, rider: str, prose: str, only_attack: bool) -> bool:
        """Add a rider to the attacks that its description names, or else perhaps to the creature's one attack."""
        if not is_rider(rider):
            return False
        named = carriers(rider, prose, self.attacks, only_attack=only_attack)
        if not prose and len({each.name for each in named}) > 1:
            self.assumed.append(f"its {rider} comes with every melee attack")
        self.attacks = tuple(
            attack._replace(riders=(*attack.riders, rider)) if attack in named else attack for attack in self.attacks
        )
        return bool(named)

    def _attach(self, prose: str) -> None:
        if any(ATTACH in each.riders for each in self.attacks) and (
            latched := attaching(self.attacks, self.abilities, prose)
        ):
            self.attacks, self.abilities = latched
            self.special = [each for each in self.special if each != ATTACH]

    def _drain_by_touch(self) -> None:
        """A swarm holds nobody, so its attack names its blood drain."""
        for place, each in enumerate(self.abilities):
            if each.trigger == "grab" and each.name in self._riders() and "grab" not in self._riders():
                self.abilities[place] = read_ability(each.text.replace("(", "(on a hit, ", 1))

    def _without_idle_poison(self) -> None:
        """One that no attack names is only the dose of a spray or a spine, which has its figures by now."""
        dose = next((each for each in self.abilities if each.name == "poison" and each.course), None)
        brought = {*self._riders(), *(name for each in self.abilities for name in each.riders)}
        if dose and "poison" not in brought and not dose.left_out:
            spread = any(each is not dose and each.course == dose.course for each in self.abilities)
            self.abilities = [each for each in self.abilities if not (spread and each is dose)]


def _parts(name: str, clause: str) -> list[str]:
    """Of "2d6+10 plus crushing coils", the first part can still be read."""
    for_whom, rest = whom(clause)
    if for_whom and not rest and understood(name, ", ".join(for_whom)):
        return for_whom
    parts = re.split(r" (?=plus )", clause.replace(" and ", " plus "))
    if name in ("engulf", "constrict", "trample"):
        parts = [each for each in parts if each != "plus grab"]  # which it has made already
        parts = [re.sub(r"^plus (?=(?:disease|poison|paralysis|burn)$)", "brings ", each) for each in parts]
    return [clause] if understood(name, clause) or not understood(name, parts[0]) else parts
