"""Taking down what the party could see of an entry, from typed facts and never from the game master's words."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bloodied.core.chance import Swayed
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.table.rolls import Rolls
from bloodied.table.sight import PLAIN_TO_SEE, is_a_hidden_turn, without_the_hidden
from bloodied.table.state import Creature, State
from bloodied.table.storage.glimpse import Glimpse, Phrase, Sighting, Sort
from bloodied.table.views.creatures import condition_names, losses, status_word

# A rule names the roll first, and only after one of these words the foe or the ability that called for it.
_THE_ROLL = re.compile(r"(.+?)(?: (?:against|from|to|for|of|on|in|by|with|among) | \(|, |$)")
_WHOLE = re.compile(
    r"Constitution (?:check to [a-z ]+|save against losing concentration)|roll (?:for being [a-z-]+|among the images)"
)
_WHICH_DIE = re.compile(r", (?:roll [0-9]+ of [0-9]+|second d20 for (?:dis)?advantage|die for [a-z-]+)$")
_SEEN_OF_A_FOE = {"hit": "hits", "miss": "misses", "critical": "hits critically", "threat": "hits"}
_TONES: dict[str, Sort] = {"hit": "good", "critical": "good", "success": "good", "miss": "bad", "failure": "bad"}
# A margin would give the foe's figure away, and a roll's total is shown already.
_FIGURES = re.compile(r" by [0-9]+(?: or more)?$|^which counts as .+")
_CONTESTED = {"success": ("succeeds", "resists"), "failure": ("fails", "fails to resist")}  # of its maker; its target
_GO_WITHOUT_SAYING = ("flat-footed", "standing-up", "readied", "reacted", "bonus-used")
# What the party can see that it has done to a foe. Whether a charm or a curse took hold, it can't.
_SHOWS = frozenset(
    {"prone", "grappled", "pinned", "disarmed", "entangled", "restrained", "held-fast", "burning", "outlined"}
    | {"fleeing", "turned", "rebuked", "cowering", "panicked", "stunned", "dancing", "laughing", "polymorphed"}
)


class Author(NamedTuple):
    """The seat that makes an entry."""

    seat: int  # its creature's id
    name: str


class Doing(NamedTuple):
    doers: tuple[int, ...] = ()
    verb: str = ""  # what anyone can see the doers do to the targets
    targets: tuple[int, ...] = ()
    detail: str = ""  # in place of the verb, where the party knows what is done
    contested: bool = False  # anyone can see who wins

    @property
    def concerns(self) -> tuple[int, ...]:
        return (*self.doers, *self.targets)


class SeenRoll(NamedTuple):
    """A roll as it fell."""

    creature: int
    purpose: str
    figure: str
    verdict: str = ""


def plain_purpose(purpose: str, roller: Creature) -> str:
    """What a roll is for, without whom or what it is against."""
    part = "".join(_WHICH_DIE.findall(purpose))
    own = (f"{each.name} attack" for each in roller.build.attacks)
    if named := next((each for each in own if purpose.startswith(each)), ""):
        return named + part
    found = _THE_ROLL.match(purpose)
    return purpose if _WHOLE.fullmatch(purpose.removesuffix(part)) else (found[1] if found else "roll") + part


class Witness(Rolls):
    """The table's dice, which also keep how each roll came out."""

    by: Author | None = None
    _scene: tuple[Doing, State] | None = None
    _casts: tuple[SeenRoll, ...] = ()

    @property
    def author(self) -> str:
        return self.by.name if self.by else ""

    def watch(self, doing: Doing, before: State) -> None:
        self._scene = doing, before

    @contextmanager
    def attempt(self) -> Iterator[None]:
        casts = self._casts
        try:
            with super().attempt():
                yield
        except Refused:
            self._casts = casts
            raise

    def total(self, dice: Dice, purpose: str) -> int:
        total = super().total(dice, purpose)
        if dice.terms and (self.player or (self.by and not self.who)):
            self._casts += (SeenRoll(self.creature, purpose, f"{dice} = {total}"),)
        return total

    def judge(self, sides: int, verdict: Callable[[int], str], purpose: str, bonus: int = 0, against: str = "") -> str:
        result = super().judge(sides, verdict, purpose, bonus, against)
        self._judged(purpose, str(face := self.rolls[-1].result), face, bonus, result)
        return result

    def swayed(self, roll: Swayed, verdict: Callable[[int, int], str], purpose: str, bonus: int, against: str) -> str:
        casts, first, kept = self._casts, len(self.rolls), list[int]()

        def noted(face: int, extra: int) -> str:
            kept[:] = face, extra
            return verdict(face, extra)

        result = super().swayed(roll, noted, purpose, bonus, against)
        faces = " and ".join(str(each.result) for each in self.rolls[first : first + 2])
        self._casts = casts
        self._judged(
            purpose, f"{faces}, so {kept[0]}" if roll.keeps else str(kept[0]), kept[0], bonus + kept[1], result
        )
        return result

    def _judged(self, purpose: str, shown: str, face: int, bonus: int, verdict: str) -> None:
        figure = f"{shown} {'+' if bonus > 0 else '−'} {abs(bonus)} = {face + bonus}" if bonus else shown
        roller = self._scene[1].creatures.get(self.creature) if self._scene else None
        if roller and (self.player or roller.sheet.side != "party"):
            self._casts += (SeenRoll(self.creature, purpose, figure if self.player else "", _FIGURES.sub("", verdict)),)

    def glimpse(self, after: State | None = None) -> Glimpse | None:
        """With no state `after`, it is of a line that has yet to finish."""
        if not self._scene:
            return None
        doing, before = self._scene
        visible = {key: each for key, each in before.creatures.items() if not each.hidden}
        headline = _headline(doing, visible, bool(self.by))
        unseen = bool(doing.targets) and visible.keys().isdisjoint(doing.targets)
        rolls = () if unseen else _rolls(self._casts, visible, doing if headline or not doing.doers else Doing())
        marks = _marks(doing, visible, after) if after and headline else ()
        return glimpse_of(before, after or before, headline, (*rolls, *marks))


def glimpse_of(before: State, after: State, headline: Phrase, rolls: Iterable[Sighting] = ()) -> Glimpse | None:
    sightings, turn = [*rolls, *_changes(_as_seen(before), _as_seen(after))], _new_turn(before, after)
    renamed = [key for key, _ in set(before.masks.items()) ^ set(after.masks.items()) if not _hides(after, key)]
    if not (headline or sightings or turn or renamed):
        return None
    keys = [*(each for each in (*headline, *turn) if isinstance(each, int)), *(each["who"] for each in sightings)]
    names = {key: _lasting_name(key, after if key in after.creatures else before) for key in (*keys, *renamed) if key}
    return Glimpse(headline=headline, sightings=sightings, turn=turn, names=names)


def _as_seen(state: State) -> State:
    return without_the_hidden(state) if is_a_hidden_turn(state) else state


def _lasting_name(key: int, state: State) -> str:
    """Without its number, which may count creatures that players never saw."""
    return state.masks.get(key) or re.sub(" [0-9]+$", "", state.creatures[key].name)


def _listed(keys: Iterable[int]) -> Phrase:
    phrase: Phrase = []
    for key in keys:
        phrase += [", ", key] if phrase else [key]
    return phrase


def _headline(doing: Doing, visible: dict[int, Creature], by_a_seat: bool) -> Phrase:
    doers, targets = ([key for key in keys if key in visible] for keys in (doing.doers, doing.targets))
    if (doing.doers and not doers) or (doing.targets and not targets):
        return []
    ours = all(visible[key].sheet.side == "party" for key in doers) if doers else by_a_seat
    if not (words := (ours and doing.detail) or doing.verb):
        return []
    return [*_listed(doers), f"{' ' * bool(doers)}{words}{' ' * bool(targets)}", *_listed(targets)]


def _rolls(casts: Iterable[SeenRoll], visible: dict[int, Creature], seen: Doing) -> Iterator[Sighting]:
    """The party's own in full. Of a foe that has a part in what is `seen`, only whether it hit, saved or won."""
    watched = set(seen.concerns)
    for key, purpose, figure, verdict in casts:
        if not key:
            yield Sighting(who=0, text=figure, sort="roll")
        elif key not in visible:
            continue
        elif figure:
            said = "not confirmed" if (purpose, verdict) == ("confirmation", "hit") else verdict
            text = f"{plain_purpose(purpose, visible[key])}: {figure}" + f", {said}" * said[:1].isalpha()
            yield Sighting(who=key, text=text, sort=_TONES.get(said, "roll"))
        elif key not in watched:
            continue
        elif purpose.endswith(" attack") and verdict in _SEEN_OF_A_FOE:
            yield Sighting(who=key, text=_SEEN_OF_A_FOE[verdict], sort="roll")
        elif (purpose, verdict) == ("confirmation", "critical"):
            yield Sighting(who=key, text="confirms a critical", sort="roll")
        elif verdict in ("success", "failure") and _is_a_throw(purpose, visible[key]):
            yield Sighting(who=key, text="saves" if verdict == "success" else "fails its save", sort="roll")
        elif seen.contested and verdict in _CONTESTED:
            yield Sighting(who=key, text=_CONTESTED[verdict][key in seen.targets], sort="roll")


def _marks(doing: Doing, visible: dict[int, Creature], after: State) -> Iterator[Sighting]:
    """What one of the party has just done to a foe, where that shows."""
    if not any(visible[key].sheet.side == "party" for key in doing.doers if key in visible):
        return
    for key in dict.fromkeys(doing.targets):
        old, new = visible.get(key), after.creatures.get(key)
        if old and new and new.sheet.side != "party" and status_word(new) not in PLAIN_TO_SEE:
            had = condition_names(old)
            if gained := [name for name in condition_names(new) if name in _SHOWS and name not in had]:
                yield Sighting(who=key, text=f"is {', '.join(gained)}", sort="news")


def _is_a_throw(purpose: str, creature: Creature) -> bool:
    return purpose.startswith(tuple(creature.build.game.saves.names.values()))


def _changes(before: State, after: State) -> Iterator[Sighting]:
    """Comings and goings are left out, or the log would tell of those whom the game master added and then hid."""
    for key, new in after.creatures.items():
        if not (old := before.creatures.get(key)) or old is new or old.hidden or new.hidden:
            continue
        if new.sheet.side == old.sheet.side == "party":
            yield from _own_changes(old, new)
        elif (word := status_word(new)) != status_word(old):
            yield Sighting(who=key, text=f"is {word}", sort="news" if word in PLAIN_TO_SEE else "health")


def _own_changes(old: Creature, new: Creature) -> Iterator[Sighting]:
    was = {pool.name: pool.now for pool in old.build.pools(old.health)}
    for pool in new.build.pools(new.health):
        if by := pool.now - was.get(pool.name, pool.now):
            text = f"{by:+} {pool.label}, to {pool.now}/{pool.max}".replace("-", "−")
            yield Sighting(who=new.id, text=text, sort="good" if by > 0 else "bad")
    lost = losses(old)
    for name, points in losses(new).items():
        if points != lost.get(name):
            yield Sighting(who=new.id, text=f"{name.replace('_', ' ')} {points}", sort="news")
    had, has = ([name for name in condition_names(each) if name not in _GO_WITHOUT_SAYING] for each in (old, new))
    if gained := [name for name in has if name not in had]:
        yield Sighting(who=new.id, text=f"is {_states(gained, new)}", sort="news")
    if (ended := [name for name in had if name not in has]) and not new.health.dead:
        yield Sighting(who=new.id, text=f"is no longer {_states(ended, new)}", sort="news")


def _states(names: Iterable[str], creature: Creature) -> str:
    """To follow "is": prone, using power attack, fighting defensively, in cover."""
    catalogue = creature.build.game.catalogue

    def state(name: str) -> str:
        words = name.replace("-", " ")
        if name in catalogue and "stance" in catalogue[name].kinds:
            return words if words.split()[0].endswith("ing") else f"using {words}"
        return f"in {words}" if name.endswith("cover") else name

    return ", ".join(map(state, names))


def _new_turn(before: State, after: State) -> Phrase:
    if not (before.fight or after.fight):
        return []
    if before.fight == after.fight and all(_hides(before, key) == _hides(after, key) for key in _takers(before)):
        return []
    was, now = seen_turn(before), seen_turn(after)
    return [] if was == now else now or ["The fight ends"]


def _takers(state: State) -> Iterable[int]:
    return [state.fight.turn] if state.fight and state.fight.turn else state.creatures


def _hides(state: State, key: int) -> bool:
    return key not in state.creatures or state.creatures[key].hidden


def seen_turn(state: State) -> Phrase:
    """The round and whose turn it is, as players are shown them."""
    return turn_words(without_the_hidden(state))


def turn_words(seen: State) -> Phrase:
    if (
        not (fight := seen.fight)
        or not (fight.turn or fight.side)
        or not any(each.place for each in seen.creatures.values())
    ):
        return []
    when = f"Round {fight.round}: " if fight.round else "Surprise round: "
    return [when, fight.turn] if fight.turn else [f"{when}the {fight.side}"]
