"""Lines that only ask."""

from bloodied.combat.contract.options import settings, spelled
from bloodied.combat.effects.catalogue import known_as
from bloodied.core.clock import clock_words
from bloodied.table.language.help import help_for
from bloodied.table.language.sentence import Answer, Sentence
from bloodied.table.language.words import joined, no_more
from bloodied.table.views import creatures, working
from bloodied.table.views.effects import catalogue_json, catalogue_of
from bloodied.table.views.outlooks import outlook_json


def why(line: Sentence) -> Answer:
    no_more(line.words, "why")
    return Answer([(each.name, text) for each in line.subjects for text in working.why(each, line.state)])


def outlook(line: Sentence) -> Answer:
    no_more(line.words, "outlook")
    return Answer((each.name, outlook_json(each, line.state)["words"]) for each in line.subjects)


def show(line: Sentence) -> Answer:
    no_more(line.words, "show")
    heading = "", f"{line.state.rules.label}, {clock_words(line.state.clock)}"
    return Answer([heading, *((each.name, creatures.standing(each)) for each in line.everyone)])


def help(line: Sentence) -> Answer:
    topic = joined(line.words).lower()
    lines = help_for(line.game)
    found = [(example, meaning) for example, meaning in lines if topic in f"{example} {meaning}".lower()]
    return Answer([("", f"{example:<34} {meaning}") for example, meaning in found or lines])


def effects(line: Sentence) -> Answer:
    topic, listed = joined(line.words).lower(), catalogue_json(line.state)
    meant = known_as(topic, catalogue_of(line.state))
    named = [each for each in listed if each["name"] == meant or topic in each["kinds"]]
    found = named + [
        each for each in listed if each not in named and topic in f"{each['name']} {each['words']}".lower()
    ]
    return Answer([(each["name"], each["words"]) for each in found or listed])


def rules(line: Sentence) -> Answer:
    rules = line.state.rules
    shown = (each for each in settings(rules.system.options) if each.choices or each.value != each.default)
    options = [("", f"{each.name}={spelled(each.value)}: {each.help}") for each in shown]
    return Answer([*options, ("", f"{rules.label}: {rules.system.summary}")])
