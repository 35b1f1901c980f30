import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from tabletop import D20_SYSTEMS
from web.serving import stream

from bloodied import Campaign, read_text

FIGHT = ("add Bran 4d10 con=14", "add Orc hp=60", "fight Bran=15 Orc=10")


def test_the_game_masters_state_is_what_show_prints(serve):
    table = serve(*FIGHT)
    with Campaign(table.path) as prompt:
        prompt.run("orc 7")
        assert table.state() == prompt.state()


def test_the_prompt_and_the_page_see_each_others_changes(serve):
    table = serve(*FIGHT)
    with Campaign(table.path) as prompt, stream(table.gm, "/api/events") as screens:
        next(screens)
        prompt.run("orc 7")
        assert next(screens)["creatures"][1]["pools"]["hp"]["now"] == 53
        table.run("orc 3")
        assert prompt.state()["creatures"][1]["pools"]["hp"]["now"] == 50


def test_of_many_writes_from_one_position_one_lands(serve):
    table = serve(*FIGHT)
    body = table.seen() | {"line": "orc 7"}
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: table.gm.post("/api/run", json=body).status_code, range(6))
    assert sorted(answers) == [200, 409, 409, 409, 409, 409]
    assert table.creature("Orc")["pools"]["hp"]["now"] == 53


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("run", {"line": "undo"}),
        ("creatures", {"creatures": [{"from": "ogre"}]}),
        ("rules", {"rules": {"system": "dnd35"}}),
    ],
)
def test_every_write_names_the_position_and_the_campaign(serve, route, body):
    table = serve(*FIGHT)
    assert table.write(route, **body, seen=1).status_code == 409
    assert table.write(route, **body, campaign="another").status_code == 409
    assert table.gm.post(f"/api/{route}", json=body).status_code == 422
    assert table.lines()[-1] == FIGHT[-1]


def test_a_roll_is_asked_for_and_nothing_happens_until_it_comes(serve):
    table = serve("add Mira 1d8 max.hp=20", "add Orc hp=6", "mira 21", "fight Orc=15 Mira=10", rules="journey")
    waiting = table.write("run", line="next", ask=True).json()["screen"]["waiting"]
    (roll,) = waiting["wanted"]
    assert (roll["who"], roll["dice"], table.state()["turn"]) == ("Mira", "1d20", "Orc")

    def answer(result):
        return table.write("waiting/answer", key=waiting["key"], answers=[roll | {"result": result}])

    assert "21 is impossible" in answer(21).json()["error"]
    assert [answer(result).status_code for result in ("five", 5, 5)] == [422, 200, 409]
    assert table.creature("Mira")["counters"]["death_tokens"] == 1


def test_a_buttons_word_always_means_its_own_creature(serve):
    names = ["Orc", "Orc 2", "Orc Chief", "Chief", "Heal", "Fire", "N", "D6", "Éowyn", "<b>Bob</b>", "D'Arcy", "Totals"]
    table = serve()
    table.write("creatures", creatures=[{"name": name, "hp": 50} for name in names]).raise_for_status()
    words = [each["word"] for each in table.room.gm.view["creatures"]]
    table.run(*(f"{word} 2" for word in words), f"{' '.join(words)} 2 fire", f"{'/ '.join(words)}/ 2")
    table.run(f"fight {' '.join(f'{word}={at}' for at, word in enumerate(words))}")
    found = [(each["name"], each["pools"]["hp"]["now"], each["initiative"]) for each in table.state()["creatures"]]
    assert found == [(name, 45, at) for at, name in enumerate(names)]


def test_exports_keep_a_name_as_text(serve):
    table = serve('add "=Bran" 4d10')
    rows = list(csv.DictReader(io.StringIO(table.gm.get("/api/export/table.csv").content.decode("utf-8-sig"))))
    assert rows[0]["name"] == "'=Bran"
    assert 'add "=Bran" 4d10' in table.gm.get("/api/export/log.md").text
    assert read_text(table.gm.get("/api/export/creatures.toml").text).sheets == [table.room.state.creatures[1].sheet]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("run", {"line": "zed 5"}, "Unknown command or creature 'zed'"),
        ("run", {"line": 5}, "line: Input should be a valid string"),
        ("creatures", {"creatures": [{"name": "Zed", "hp": [1]}]}, "hp"),
        ("creatures", {"creatures": [{"from": "orc", "count": 200}] * 3}, "500 creatures"),
        ("rules", {"rules": {"system": ":table", "options": {"magic_cost": 0}}}, "magic_cost must be a number from 1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(serve, route, body, cause):
    table = serve(*FIGHT)
    assert cause in table.write(route, **body).json()["error"]
    assert table.lines()[-1] == FIGHT[-1]


@pytest.mark.parametrize("system", D20_SYSTEMS)
def test_every_system_fills_both_pages(serve, system):
    table = serve("add sample:3", "add ogre", "fight", "rogue 12", rules=system)
    rogue = table.creature("Rogue")
    assert table.players.get("/api/state").json()["creatures"][1]["pools"] == rogue["pools"]
    assert list(table.gm.get("/api/outlooks").json()) == [str(rogue["id"])]
    assert table.gm.get(f"/api/creatures/{rogue['id']}/why").json()["why"] == table.room.campaign.why("Rogue")
    # The rules form sends values back as it was given them.
    system = table.state()["rules"]
    form = next(each for each in table.gm.get("/api/rules").json() if each["key"] == system)
    choice = {"system": system, "options": {each["name"]: each["value"] for each in form["options"]}}
    assert table.write("rules", rules=choice).json()["screen"]["options"] == {}


def test_the_seed_holds_for_campaigns_started_in_the_page(serve):
    table, totals = serve(), []
    for name in ("One", "Two"):
        table.gm.post("/api/campaigns", json={"name": name, "rules": {"system": "dnd35"}})
        table.run("add Orc hp=90000")
        totals.append(table.write("run", line="orc 100d100").json()["entry"]["rolls"])
    assert totals[0] == totals[1] != []
