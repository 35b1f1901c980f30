"""Lines that call up a creature: by the game master's word, or by an ability."""

from dataclasses import replace

from bloodied.combat.actions.effects import Use
from bloodied.core.abilities import OWN_KIND, Outcome
from bloodied.core.dice import Dice
from bloodied.core.errors import Refused
from bloodied.formats.fields import MAX_COUNT
from bloodied.library import read_creatures
from bloodied.table.keeping.splitting import Split
from bloodied.table.keeping.summoning import Summon
from bloodied.table.language import harm
from bloodied.table.language.sentence import Sentence
from bloodied.table.language.words import joined, read_span, take_dice, take_flags
from bloodied.table.roll_call import unnumbered

_EXAMPLE = "mira summons 2 wolf 5r"


def summons(line: Sentence) -> Summon:
    linked, words = take_flags(line.words, *(["concentrating"] if line.game.has_advantage else []))
    number = Dice((), 1)
    if words and words[0].plain[:1].isdecimal():
        number, words = take_dice(words, _EXAMPLE)
    named = next((at for at, word in enumerate(words) if word.plain[:1].isdecimal() or word.plain == "for"), len(words))
    if not named or len(line.targets) > 1:
        raise Refused(f"One creature summons one kind at a time, as in: {_EXAMPLE}")
    time = joined(words[named:]).removeprefix("for ")
    calls = Outcome("summon", number, joined(words[:named]), read_span(time, line.game) if time else None)
    return _summon(line, calls, linked=bool(linked))


def splits(line: Sentence) -> Split:
    if line.words or len(line.targets) > 1:
        raise Refused("One creature splits at a time, as in: pudding splits")
    (whole,) = line.subjects
    return Split(line.state.next_id, ((unnumbered(whole.sheet), 1),), whole=whole.id)


def uses(line: Sentence) -> Use | Summon:
    use, (user,) = harm.use(line), line.subjects
    own = (each for each in user.sheet.abilities if each.name == use.ability)
    calls = next((outcome for each in own for outcome in each.outcomes if outcome.kind == "summon"), None)
    return _summon(line, calls, use) if calls else use


def _summon(line: Sentence, outcome: Outcome, use: Use | None = None, *, linked: bool = False) -> Summon:
    (summoner,) = line.subjects
    if outcome.to == OWN_KIND:
        sheet, *others = [unnumbered(summoner.sheet)]
    else:
        sheet, *others = read_creatures({"from": outcome.to}, game=line.game)
    if others or not 1 <= outcome.amount.minimum <= outcome.amount.maximum <= MAX_COUNT:
        raise Refused(f"A summoning brings from 1 to {MAX_COUNT} creatures of one kind.")
    group = replace(sheet, side=summoner.sheet.side, role="monster", follower=True), outcome.amount.maximum
    return Summon(line.state.next_id, (group,), summoner=summoner.id, outcome=outcome, use=use, linked=linked)
