"""A campaign's folder of backups: what each is called, and which of the automatic ones stay."""

import re
from collections.abc import Collection
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bloodied.core.errors import Refused
from bloodied.table.storage.rows import Latest
from bloodied.table.storage.store import Store

LATEST = 3  # automatic backups that stay
EARLIER_DAYS = 3  # and the last of each of this many days before those
_MOMENT = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(?P<made>[0-9_-]{17})_entry-(?P<position>[0-9]+)(?P<kept>_kept)?\.db")


class Backup(NamedTuple):
    made: datetime
    position: int  # its last log entry
    automatic: bool
    path: Path


def backup_path(folder: Path, position: int, *, automatic: bool) -> Path:
    return folder / f"{datetime.now():{_MOMENT}}_entry-{position}{'' if automatic else '_kept'}.db"


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(name["made"], _MOMENT)
                found.append(Backup(made, int(name["position"]), not name["kept"], path))
    return sorted(found, reverse=True)


def roll(store: Store, folder: Path) -> None:
    """Make an automatic backup, unless the newest has everything. A damaged file never pushes out a sound backup."""
    with store.reading() as tables:
        latest = tables.latest()
    if latest.head.number == 1 or any(_end_of(backup.path) == latest for backup in backups_in(folder)[:1]):
        return
    target = backup_path(folder, latest.head.number, automatic=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not target.exists():  # else another program that has the campaign open was quicker
            store.backup(target)
            thin_out(folder, target, [each.path for each in of_other_histories(store, folder)])
    except OSError as error:
        raise Refused(f"Can't write in {folder}: {error.strerror}.") from error


def _end_of(backup: Path) -> Latest | None:
    with suppress(Refused), closing(Store(backup)) as store, store.reading() as tables:
        return tables.latest()
    return None


def of_other_histories(store: Store, folder: Path) -> list[Backup]:
    """Those with play that the file lacks, as it has been deleted or overwritten since. They may be the only copies."""
    ends = [(backup, _end_of(backup.path)) for backup in backups_in(folder)]
    with store.reading() as tables:
        return [backup for backup, end in ends if end and not tables.holds(end)]


def thin_out(folder: Path, newest: Path, spared: Collection[Path] = ()) -> None:
    """`newest` stays whatever its name says, since clocks are put back."""
    others = [each for each in backups_in(folder) if each.automatic and each.path not in (newest, *spared)]
    days = {each.made.date() for each in others[: LATEST - 1]}
    room = EARLIER_DAYS
    for backup in others[LATEST - 1 :]:
        if room and backup.made.date() not in days:
            days.add(backup.made.date())
            room -= 1
        else:
            backup.path.unlink(missing_ok=True)
