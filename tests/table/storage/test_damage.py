"""Flipped bits and cut files: the right answer or a refusal that names `repair`, and then the campaign back."""

import shutil
from random import Random

import pytest
from killing import killed_at
from tabletop import ROOT, bloodied

from bloodied import Campaign, Refused
from bloodied.table import home
from bloodied.table.storage.repair import repair

PAGE = 4096
EVENING = [
    "add sample:3",
    "add 3 Orc hp=500",
    "fight",
    *["o1 2d4", "next", "o2 o3 1", "undo", "redo"] * 12,
    "end",
    "o3 remove",
    "fighter 9",
]


def seen(path):
    with Campaign(path, create=False) as campaign:
        return campaign.state(), campaign.log()


def figures(state):
    return {key: value for key, value in state.items() if key not in ("can_undo", "can_redo")}


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Its bytes, and the state after each entry."""
    states = {}
    with Campaign(None, "vigour", seed=1) as campaign:
        for line in ["", *EVENING]:
            campaign.run(line)
            states[campaign.position] = figures(campaign.state())
        campaign.backup(path := tmp_path_factory.mktemp("evening") / "game.db")
    return path.read_bytes(), states


@pytest.fixture(params=[1, 2])
def sound(request, evening, tmp_path):
    path = tmp_path / "game.db"
    path.write_bytes(evening[0] if request.param == 2 else (ROOT / "tests/fixtures/format-1.db").read_bytes())
    return path


def is_right_or_refused(path, state, log):
    def copied(campaign):
        campaign.backup(copy := path.with_name("copy.db"))
        try:
            return seen(copy)
        except Refused as refusal:
            pytest.fail(f"a damaged copy was made: {refusal}")
        finally:
            copy.unlink()

    for read, expected in [(Campaign.state, state), (Campaign.log, log), (copied, (state, log))]:
        try:
            with Campaign(path, create=False) as campaign:
                assert read(campaign) == expected
        except Refused as refusal:
            assert "bloodied repair" in str(refusal)


def repaired(path, backups=()):
    before = path.read_bytes()
    (target := path.with_name("repaired.db")).unlink(missing_ok=True)
    done = repair(path, target, backups)
    assert path.read_bytes() == before
    return done, *seen(target)


def test_single_flipped_bits(sound):
    data, (state, log), dice = sound.read_bytes(), seen(sound), Random(1)
    # Anywhere, and then where SQLite keeps its own structure: the file's header and those of its pages.
    places = [dice.randrange(len(data)) for _ in range(60)] + dice.sample(range(110), 20)
    places += [dice.randrange(0, len(data), PAGE) + dice.randrange(14) for _ in range(40)]
    for place in places:
        sound.write_bytes(data[:place] + bytes([data[place] ^ 1 << dice.randrange(8)]) + data[place + 1 :])
        is_right_or_refused(sound, state, log)
        done, found, _ = repaired(sound)
        assert (done.whole, figures(found)) == (True, figures(state)), place


def test_a_flip_in_a_record_is_turned_back(sound):
    state, log = seen(sound)
    sound.write_bytes(sound.read_bytes().replace(b"a new campaign", b"a new sampaign"))
    assert repaired(sound)[1:] == (state, log)


def test_a_cut_file_gives_a_true_state_and_says_which(evening, tmp_path):
    data, states = evening
    (path := tmp_path / "game.db").write_bytes(data)
    state, log = seen(path)
    # Where SQLite puts the log's first page varies, and some builds leave a stale copy of it in an earlier one.
    positions, first_page_ends = [], (data.rindex(b"a new campaign") // PAGE + 1) * PAGE
    for size in range(len(data) - 1, 0, -1300):
        path.write_bytes(data[:size])
        for read in (Campaign.state, Campaign.log):
            with pytest.raises(Refused, match="bloodied repair"):
                read(Campaign(path))
        try:
            done, found, kept = repaired(path)
        except Refused as refusal:
            assert "Nothing in" in str(refusal) and size < first_page_ends
            continue
        assert figures(found) == states[found["position"]]
        assert done.whole == (found["position"] == state["position"])
        assert all(entry == log[entry.number - 1] or entry.line == "(lost)" for entry in kept)
        assert done.whole or f"after entry {found['position']}" in done.report[0]
        positions.append(found["position"])
    assert positions[0] == state["position"]


def test_any_one_page_wiped(sound):
    data, (state, whole_log) = sound.read_bytes(), seen(sound)
    for start in range(0, len(data), PAGE):
        sound.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
        _, found, log = repaired(sound)
        assert found["creatures"] == state["creatures"], start
        if log == whole_log:
            continue
        with Campaign(sound.with_name("repaired.db")) as campaign:
            while campaign.state()["can_undo"]:
                assert "(lost)" not in campaign.run("undo").line
            campaign.run("add Newcomer hp=5")
            assert campaign.log()[: len(log)] == log


def test_a_log_that_has_lost_entries_keeps_its_numbers_and_says_so(evening, tmp_path):
    (path := tmp_path / "game.db").write_bytes(evening[0].replace(b'"o3 remove"', b'"xx xxxxxx"'))
    done, state, log = repaired(path)
    assert [entry.line for entry in log[-3:]] == ["end", "(lost)", "fighter 9"]
    assert f"lost entry {state['position'] - 1}." in done.report[1]


def test_automatic_backups_fill_what_a_file_has_lost(tmp_path):
    path = tmp_path / "game.db"
    for line in EVENING[:9]:
        with home.open_campaign(path, "vigour") as campaign:
            campaign.run(line)
    assert [backup.position for backup in home.backups(path)] == [10, 9, 8]
    expected = seen(path)
    for size in (2 * PAGE + 5, 0):
        path.write_bytes(path.read_bytes()[:size])
        with pytest.raises(Refused, match="bloodied repair"):
            home.open_campaign(path)
        target, report = home.repair_campaign(path)
        assert (seen(target), "The backup" in report[-1]) == (expected, True)


def test_a_backup_of_another_history_is_not_used(tmp_path):
    path, older, other = (tmp_path / name for name in ("game.db", "older.db", "other.db"))
    with Campaign(path, "vigour", seed=1) as campaign:
        campaign.run("add Orc hp=50")
        campaign.backup(older)
        campaign.run("orc 11")
        campaign.backup(other)
    shutil.copyfile(older, path)
    with Campaign(path) as campaign:
        campaign.run("orc 22")
    path.write_bytes(path.read_bytes().replace(b'"orc 22"', b'"xxxxxx"'))
    _, state, log = repaired(path, [other])
    assert (state["creatures"][0]["pools"]["hp"]["now"], log[-1].line) == (28, "(lost)")


def test_a_damaged_log_is_told_and_pushes_out_no_backup(evening, tmp_path):
    (path := tmp_path / "game.db").write_bytes(evening[0].replace(b"a new campaign", b"a new sampaign"))
    done = bloodied("play", path, script="fighter 1")
    assert (done.returncode, "bloodied repair" in done.stderr, home.backups(path)) == (0, True, [])


def test_the_commands(evening, tmp_path):
    (path := tmp_path / "game.db").write_bytes(evening[0][:-2600])
    for command in (["log"], ["show"], ["backup", tmp_path / "copy.db"]):
        done = bloodied(command[0], path, *command[1:])
        assert (done.returncode, done.stdout, "bloodied repair" in done.stderr) == (1, "", True)
    done = bloodied("repair", path, tmp_path / "new.db")
    assert (done.returncode, "The present state is whole" in done.stdout) == (0, True)
    assert sorted(file.name for file in tmp_path.glob("*.db")) == ["game.db", "new.db"]


def test_repair_never_overwrites_and_makes_nothing_of_nothing(sound, tmp_path):
    with pytest.raises(Refused, match="already exists"):
        repair(sound, sound)
    sound.write_bytes(Random(1).randbytes(200_000))
    with pytest.raises(Refused, match="Nothing in"):
        repair(sound, tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()


def test_a_half_written_line_is_not_repaired_into_the_campaign(evening, tmp_path):
    path, journal = tmp_path / "game.db", tmp_path / "game.db-journal"
    path.write_bytes(evening[0])
    expected = seen(path)
    assert killed_at(150, path, "add 40 troll")
    assert journal.exists() and path.read_bytes() != evening[0]
    assert repaired(path)[1:] == expected
    assert journal.exists()
