"""Campaigns by name in the data folder."""

import pytest

from bloodied import Campaign, Refused
from bloodied.table import home
from bloodied.table.storage.backups import backups_in, thin_out
from bloodied.table.storage.naming import campaign_name


def started(name, *lines):
    with home.open_campaign(home.unused_path(name), "vigour") as campaign:
        for line in lines:
            campaign.run(line)
        return campaign.path


def names_in(path):
    with Campaign(path, create=False) as campaign:
        return [creature["name"] for creature in campaign.state()["creatures"]]


@pytest.mark.parametrize(
    "name",
    [
        "Dungeons & Dragons 3.5",
        "महाभारत की कहानी",
        'Act 2: "Who?" <A/B> *\\|',
        "../../up",
        "100%25 sure, 5% not",
        "CON",
        "nul.txt",
        "Wait...",
        "Søren's",
    ],
)
def test_a_name_is_kept_whole_in_a_file_that_windows_allows(name):
    path = started(name)
    assert [campaign_name(each) for each in home.campaigns()] == [name]
    assert path.parent == home.data_folder()
    assert not set(path.name) & set('<>:"/\\|?*')
    assert path.name.partition(".")[0].strip().upper() not in ("CON", "NUL")
    assert not path.name.startswith(".")


@pytest.mark.parametrize(("name", "cause"), [("?!", "letter or a digit"), ("a\x00", "control"), ("क" * 99, "too long")])
def test_a_name_that_no_file_can_have(name, cause):
    with pytest.raises(Refused, match=cause):
        home.unused_path(name)


def test_names_that_differ_only_in_case_are_numbered():
    assert [campaign_name(started(name)) for name in ("Keep", "keep")] == ["Keep", "keep-2"]


def test_renaming_keeps_the_backups_and_never_overwrites():
    other, path = started("Tower"), started("Keep", "add Bran 4d10")
    kept = home.back_up(path)
    with pytest.raises(Refused, match="already a campaign"):
        home.rename_campaign(path, "tower")
    path = home.rename_campaign(home.rename_campaign(path, "KEEP"), "Keep: part 2")
    assert (set(home.campaigns()), home.last_campaign()) == ({other, path}, path)
    assert kept.name in [backup.path.name for backup in home.backups(path)]


def test_a_backup_is_restored_beside_the_campaign():
    path = started("Keep", "add Bran 4d10")
    home.back_up(path)
    with Campaign(path) as campaign:
        campaign.run("add Mira 4d6")
    (kept,) = (backup for backup in home.backups(path) if not backup.automatic)
    assert (names_in(home.restore_backup(path, kept)), names_in(path)) == (["Bran"], ["Bran", "Mira"])


def test_deleting_can_be_taken_back_after_the_name_is_used_again():
    first = started("Keep", "add Bran 4d10")
    home.back_up(first)
    deleted = home.delete_campaign(first)
    assert (home.campaigns(), home.last_campaign(), home.deleted_campaigns()) == ([], None, [deleted])
    assert home.backups(first) == []
    second = started("Keep", "add Mira 4d6")
    back = home.restore_campaign(deleted)
    assert (names_in(back), names_in(second), home.deleted_campaigns()) == (["Bran"], ["Mira"], [])
    assert any(not backup.automatic for backup in home.backups(back))


def test_automatic_backups_thin_out_to_the_latest_and_one_for_each_earlier_day(tmp_path):
    (tmp_path / "2020-01-01_090000_entry-0_kept.db").touch()
    for day in range(1, 8):
        for hour in range(10, 15):
            (newest := tmp_path / f"2020-01-0{day}_{hour}0000_entry-{day}{hour}.db").touch()
            thin_out(tmp_path, newest)
    assert [backup.position for backup in backups_in(tmp_path)] == [714, 713, 712, 614, 514, 414, 0]


def test_a_file_that_was_deleted_by_hand_is_repaired_from_its_backups(tmp_path):
    (path := started("Keep", "add Bran 4d10")).unlink()
    target, report = home.repair_campaign(path, tmp_path / "repaired.db")
    assert names_in(target) == ["Bran"] and "comes from its last backup" in report[0]


def test_a_new_campaign_at_that_path_never_pushes_out_the_old_ones_backups(tmp_path):
    (path := started("Keep", "add Bran 4d10")).unlink()
    (old,) = home.backups(path)
    for number in range(6):
        with home.open_campaign(path) as campaign:
            assert [str(old.path) in notice for notice in campaign.take_notices()] == [True] * (not number)
            campaign.run("add 2 orc")
            campaign.run("clear")
    assert (names_in(old.path), len(home.backups(path))) == (["Bran"], 4)
    assert str(old.path) in home.repair_campaign(path, tmp_path / "repaired.db")[1][-1]
