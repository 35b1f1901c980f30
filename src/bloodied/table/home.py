"""The user's data folder: the last campaign, new ones, and the sample fight."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from bloodied.core.errors import Refused
from bloodied.systems import Rules
from bloodied.table.campaign import Campaign

SAMPLE_RULES = "vigour"
SAMPLE_FIGHT = (
    "add sample:3",
    "add ogre",
    "add 3 orc",
    "fight Rogue=19 Ogre=16 Fighter=14 orc*=11 Wizard=9 Cleric=6",
    "orc1 5",
    "next",
    "rogue 19",
    "next",
)


def data_folder() -> Path:
    try:
        return user_data_path("bloodied", ensure_exists=True)
    except OSError as error:
        raise Refused(f"Can't make the data folder {error.filename}: {error.strerror}. Name a campaign file.") from None


def last_campaign() -> Path | None:
    with suppress(OSError, ValueError, TypeError):
        path = Path(json.loads((data_folder() / "last.json").read_bytes()))
        return path if path.is_file() else None
    return None


def remember(path: Path) -> None:
    # A convenience: a read-only home folder must not stop the game.
    with suppress(OSError, Refused):
        (data_folder() / "last.json").write_text(json.dumps(str(path.resolve())))


def unused_path(stem: str) -> Path:
    names = (f"{stem}.db" if number == 1 else f"{stem}-{number}.db" for number in count(1))
    return next(path for name in names if not (path := data_folder() / name).exists())


def open_campaign(
    path: Path | None,
    rules: str | Rules | None = None,
    options: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    sample: bool = False,
) -> Campaign:
    """The named campaign, else the last, else a new one. `sample` starts a new one in the middle of a fight."""
    if sample and path and path.exists():
        raise Refused(f"{path} already exists, and the sample fight needs a new campaign.")
    if not (path or rules or sample) and (last := last_campaign()):
        try:
            with Campaign(last, create=False) as campaign:
                campaign.snapshot()
        except Refused as refusal:
            raise Refused(
                f"The last campaign was {last}. {refusal} Or name another campaign, or use --sample."
            ) from None
    path = path or (unused_path("sample") if sample else last_campaign() or unused_path("campaign"))
    campaign = Campaign(path, rules or (SAMPLE_RULES if sample else None), options, seed=seed)
    for line in SAMPLE_FIGHT if sample else ():
        campaign.run(line)
    remember(path)
    return campaign
