"""Whether an ability, as it was written, has all that a sentence of its description tells."""

from bloodied.core.abilities import Ability
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.formats.abilities.descriptions.clauses import Parsed
from bloodied.formats.abilities.descriptions.damages import AS_SPELL, EXPOSES
from bloodied.formats.abilities.descriptions.telling import Telling
from bloodied.formats.abilities.outcomes import read_outcomes


def tells_more(sentence: Parsed, ability: Ability, telling: Telling) -> bool:
    """Whether any of its clauses is missing from the ability as it was written."""
    outcomes = (*ability.outcomes, *(ability.course.then if ability.course else ()))
    has = {(each.kind.replace("ongoing", "damage"), each.amount, each.to.removesuffix("weapon")) for each in outcomes}
    states = {each.to for each in outcomes} | {
        "grappled" * (ability.trigger == "grab" or bool(ability.on_held)),
        "poisoned" * bool(ability.course),
    }
    for phrase in sentence.said("HARM"):
        flavour = not sentence.said("TIME", "SAVE", "PASS", "FAIL") and telling.is_whole and phrase.isalpha()
        if phrase.startswith(AS_SPELL):
            found = any(each.phrase == phrase for each in telling.harms)
        elif "=" in phrase or phrase.startswith(EXPOSES):
            found = phrase in ability.text.lower() or bool(ability.course)
        else:
            found = (flavour and telling.harms[0].phrase == phrase) or _outcomes_of(phrase) <= has
        if not found:
            return True
    recurs = ability.trigger == "grab" or ability.once_a_turn or "gaze" in ability.kinds or bool(ability.course)
    recurs = recurs or any(each.kind in ("bleed", "ongoing") or each.until_saved for each in outcomes)
    recurs = recurs or (ability.trigger == "aura" and any(each.kind == "damage" for each in outcomes))
    lost = (
        not set(sentence.said("NAMED")) <= states,
        sentence.said("EACH") and not (recurs or (telling.once_each and ability.trigger == "aura")),
        ability.trigger == "hit" and set(sentence.said("AREA")) - {"burst"},
        sentence.said("AGAIN") and not any(each.until_saved for each in outcomes),
        sentence.said("HALF") and not any(each.save == "halves" for each in outcomes),
        sentence.said("OFTEN") and ability.trigger not in ("action", "aura") and not ability.once_a_turn,
        sentence.said("SAVE") and not (ability.dc or any(each.own_dc for each in outcomes)),
        sentence.said("CASE", "ONLY") and not any(each.only or each.on_critical for each in outcomes),
        sentence.said("ELSE") and not sentence.said("HARM") and not any(each.branch for each in telling.harms),
        sentence.said("PASS") and not sentence.said("HARM", "HALF", "NEGATES"),
    )
    return any(lost)


def _outcomes_of(phrase: str) -> set[tuple[str, Dice, str]]:
    try:
        return {(each.kind, each.amount, each.to) for each in read_outcomes(phrase)}
    except Refused:
        return {(phrase, Dice(), "")}
