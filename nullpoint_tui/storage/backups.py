"""Rotating copies of campaign.toml. The log is append-only, so it needs no copy to go back by."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from nullpoint_tui.storage.files import PRIVATE, make_folder, write_atomically

BACKUPS = "backups"
RESTORED = "restored backup"
"""Starts the text of a restore's log entry."""
Reason = Literal["hourly", "ended", "edit", "restore"]
KEPT: dict[str, int] = {"hourly": 24, "ended": 50, "edit": 10, "restore": 10}
"""Each reason rotates by itself, so that a busy evening never pushes out a game session's backup."""
_WHY = {
    "hourly": "during session {}",
    "ended": "end of session {}",
    "edit": "before a hand edit, in session {}",
    "restore": "before a restore, in session {}",
}
_NAME = re.compile(rf"([0-9]+)-([0-9]{{8}}T[0-9]{{6}}Z)-session([0-9]+)-({'|'.join(KEPT)})\.toml")


class Backup(NamedTuple):
    number: int
    """Counts up, so that the order holds whatever the clock does."""
    at: datetime
    session: int
    reason: str
    path: Path

    @property
    def why(self) -> str:
        return _WHY[self.reason].format(self.session)

    @property
    def title(self) -> str:
        return f"{self.at.astimezone():%Y-%m-%d %H:%M}, {self.why}"


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def list_backups(campaign_folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in campaign_folder.glob(f"{BACKUPS}/*.toml") if os.access(campaign_folder, os.X_OK) else ():
        if name := _NAME.fullmatch(path.name):
            try:
                found.append(
                    Backup(int(name[1]), datetime.fromisoformat(name[2]), int(name[3]), name[4], path)
                )
            except ValueError:
                continue
    return sorted(found, reverse=True)


def back_up(campaign_folder: Path, snapshot: bytes, session: int, reason: Reason) -> Backup:
    """Raises `OSError`. An old backup goes only once the new one is safe."""
    earlier = list_backups(campaign_folder)
    number, at = earlier[0].number + 1 if earlier else 1, now()
    path = campaign_folder / BACKUPS / f"{number:04}-{at:%Y%m%dT%H%M%SZ}-session{session}-{reason}.toml"
    make_folder(path.parent)
    write_atomically(path, snapshot, PRIVATE)
    for old in [backup for backup in earlier if backup.reason == reason][KEPT[reason] - 1 :]:
        old.path.unlink(missing_ok=True)
    return Backup(number, at, session, reason, path)
