"""An injury table: a d20 when a character drops, for harm that outlasts the wound."""

import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple
from zlib import crc32

from bloodied.combat.contract.conditions import Condition, Stance
from bloodied.core.chance import Chance
from bloodied.core.clock import MAX_SPAN, MINUTE, Activity, duration_words, parse_span
from bloodied.core.dice import MINUS_SIGNS, Dice, parse_dice
from bloodied.core.errors import Refused, quoted
from bloodied.systems.mixing.rows import WANTED, InjuryRow, effect_of
from bloodied.systems.parts import Harm, Health, Part

FOR_GOOD = -1
MAX_SPREAD = 100  # the different times that one injury can last, each of which is a state to the lab
BRIEF = MINUTE  # with more than this to go, a fight's rounds don't count towards healing


class Injury(NamedTuple):
    name: str
    field: str  # of the health: seconds to go, or FOR_GOOD
    effect: Stance | None
    lasts: Dice | None  # in units; None is for good
    unit: int
    dead: bool


class Injuries(Part):
    rulings = (
        "Only a character rolls for an injury, and only on being dropped by lethal damage that it survives.",
        "Different injuries add up. The same one again counts once, and lasts the longer of its two times.",
        "An injury heals with time, whatever the creature does, but a fight's rounds count only in its last minute."
        " Magic doesn't shorten it: end it by hand with `not`.",
    )
    reach = "heroes"
    table: ClassVar[dict[str, Injury]]  # by what the d20 is said to give
    results: ClassVar[dict[int, str]]  # by face
    names: ClassVar[dict[str, Injury]]  # one for each field

    def _held(self, health: Health) -> list[tuple[Injury, int]]:
        return [(injury, left) for field, injury in self.names.items() if (left := getattr(health, field))]

    def fit(self, health: Health) -> bool:
        return super().fit(health) and all(left == FOR_GOOD for _, left in self._held(health))

    def why_no_healing(self, health: Health) -> str:
        mending = [(left, injury.name) for injury, left in self._held(health) if left != FOR_GOOD]
        if not mending or not super().fit(health):
            return super().why_no_healing(health)
        left, name = min(mending)
        return f"its {name} has {duration_words(left)} to go"

    def gives(self, health: Health) -> Iterator[Condition]:
        for injury, left in self._held(health):
            why = "an injury, for good" if left == FOR_GOOD else f"an injury, with {duration_words(left)} to go"
            yield Condition(injury.name, why, injury.effect, passing=0 < left <= BRIEF)

    def on_clear(self, health: Health, condition: str) -> Health:
        return health._replace(**{injury.field: 0 for injury, _ in self._held(health) if injury.name == condition})

    def on_hurt(self, health: Health, harm: Harm, chance: Chance) -> Health:
        if harm.hit.nonlethal or not self.dropped(health) or self.dropped(harm.before) or self.slain(health):
            return health
        result = chance.judge(20, lambda face: self.results.get(face, "no injury"), "injury roll")
        if not (injury := self.table.get(result)):
            return health
        if injury.dead:
            return health._replace(dead=not self.spared(health))
        held = getattr(health, injury.field)
        if not injury.lasts or held == FOR_GOOD:
            return health._replace(**{injury.field: FOR_GOOD})
        seconds = injury.unit * max(1, chance.total(injury.lasts, f"time to heal the {injury.name}"))
        return health._replace(**{injury.field: max(held, seconds)})

    def _mending(self, health: Health, activity: Activity) -> dict[str, int]:
        longest = BRIEF if activity == "fight" else MAX_SPAN
        return {field: left for field in self.names if 0 < (left := getattr(health, field)) <= longest}

    def waits(self, health: Health, activity: Activity) -> int | None:
        return min(self._mending(health, activity).values(), default=None)

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        for field, left in self._mending(health, activity).items():
            if left <= seconds:
                chance.explain("the {} has healed", self.names[field].name)
            health = health._replace(**{field: max(0, left - seconds)})
        return health


def injury_table(rows: list[InjuryRow]) -> type[Part]:
    table: dict[str, Injury] = {}
    results: dict[int, str] = {}
    names: dict[str, Injury] = {}
    for number, row in enumerate(rows, 1):
        try:
            injury = _injury(row)
            for face in faces(row["roll"]):
                if face in results:
                    raise Refused(f"a roll of {face} is in an earlier row too.")
                results[face] = _words(row)
            if not injury.dead and names.setdefault(injury.field, injury).effect != injury.effect:
                raise Refused(f"an earlier row gives {injury.name} another penalty. Give one of them another name.")
        except Refused as refusal:
            raise Refused(f"Row {number} of injuries: {refusal}") from None
        table[_words(row)] = injury
    summary = "A character who drops rolls a d20. " + "; ".join(f"{row['roll']}: {_words(row)}" for row in rows)
    members = {
        "summary": summary,
        "keeps": tuple((field, 0) for field in names),
        "table": table,
        "results": results,
        "names": names,
        "lasting": tuple(names),
    }
    return type("OwnInjuries", (Injuries,), members)


def faces(roll: str) -> range:
    if found := re.fullmatch(r"([0-9]{1,2})(?: ?(?:-|to|\.\.) ?([0-9]{1,2})|(\+))?", roll.translate(MINUS_SIGNS)):
        low, high = int(found[1]), 20 if found[3] else int(found[2] or found[1])
        if 1 <= low <= high <= 20:
            return range(low, high + 1)
    raise Refused(f"roll must be {WANTED['roll']}, not {quoted(roll)}.")


def field_of(name: str) -> str:
    """It goes by the name, so that a character keeps its injuries when the table is rearranged."""
    return f"injury_{crc32(name.encode()):08x}"


def _injury(row: InjuryRow) -> Injury:
    dead, name = row.get("dead", False), row.get("name", "")
    if dead and ("lasts" in row or "penalty" in row):
        raise Refused("one that kills has no penalty, and no time that it lasts.")
    if not dead and not name:
        raise Refused(f"it needs a name: {WANTED['name']}.")
    lasts, unit = _time(row["lasts"]) if "lasts" in row else (None, 0)
    return Injury(name, field_of(name), effect_of(name, row.get("penalty", 0)), lasts, unit, dead)


def _time(text: str) -> tuple[Dice, int]:
    """So many units of so many seconds."""
    rolled = re.fullmatch(r"([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?) ?([a-z]+)", text)
    try:
        units, unit = (
            (parse_dice(rolled[1]), parse_span(f"1{rolled[2]}")) if rolled else (Dice((), 1), parse_span(text))
        )
    except Refused:
        raise Refused(f"lasts must be {WANTED['lasts']}, not {quoted(text)}. Leave it out for good.") from None
    if units.maximum * unit > MAX_SPAN or units.maximum - units.minimum > MAX_SPREAD:
        raise Refused(f"lasts can be at most ten years, and its dice can differ by at most {MAX_SPREAD}.")
    return units, unit


def _words(row: InjuryRow) -> str:
    if row.get("dead"):
        return f"{row['name']}, which kills" if "name" in row else "death"
    cost = f" (−{row['penalty']})" if "penalty" in row else ""
    return f"{row['name']}{cost} for {row.get('lasts', 'good')}"
