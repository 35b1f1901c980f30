"""A description of two things between which its creature chooses, such as a breath of fire and one of gas."""

import re
from collections.abc import Sequence

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.formats.abilities.descriptions.doubts import SENTENCE
from bloodied.formats.abilities.descriptions.finishing import finished
from bloodied.formats.abilities.descriptions.prose import described
from bloodied.formats.abilities.descriptions.sentences import Owner

_OR_ELSE = re.compile(
    r"^(?:alternatively|alternately|instead of (?!taking|making|attempting)[\w' -]{1,50}), (?=.*\bcan\b)"
    r"|(?<=\bcan )(?:instead|alternatively) (?=breathe|exhale|expel|spit|spray|emit|release)"
)


def with_its_alternative(
    whole: Ability, prose: str, given: Sequence[str], likely: str, owner: Owner
) -> tuple[Ability, ...]:
    """`whole` is the description read as one. If each half reads as an ability, the second spends the first's uses."""
    sentences = SENTENCE.split(prose)
    place = next((place for place, each in enumerate(sentences) if _OR_ELSE.search(each)), None)
    if place is None or not (place or given) or not whole.left_out:
        return (whole,)
    first = described(whole.name, " ".join(sentences[:place]), given, (), likely, owner)
    limits = [f"{first.uses}/day"] * bool(first.uses) + [f"every {first.recharge} rounds"] * (first.recharge != Dice())
    words = " ".join((_OR_ELSE.sub("", sentences[place], count=1), *sentences[place + 1 :]))
    shared = [*limits, f"shares {first.name}"] if limits and first.trigger == "action" else []
    if first.dc and not re.search(r"\bdc [0-9]", words):
        shared.append(f"dc {first.dc}")
    second = described(f"second {whole.name}", words, shared, (), "an action", owner)
    if not first.trigger or second.trigger != "action":
        return (whole,)
    return first, finished(second, owner)
