"""Keeps campaign.toml, its last good copy and the backups in step with the journal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from nullpoint_tui.storage import backups
from nullpoint_tui.storage.files import (
    PRIVATE,
    STAGING,
    cause,
    replacing,
    set_aside,
    shown,
    sync_file,
    write_atomically,
)
from nullpoint_tui.storage.loading import Loaded
from nullpoint_tui.storage.snapshot import CAMPAIGN, LAST_GOOD, SnapshotWriter
from nullpoint_tui.table.state import Campaign

_BETWEEN_BACKUPS = timedelta(hours=1)
_ABANDONED_SECONDS = 600


class Keeper:
    """Its failures are news and not refusals, since every action is in the journal by then."""

    def __init__(self, folder: Path, loaded: Loaded, tell: Callable[[str], None]) -> None:
        self._folder = folder
        self._path = folder / CAMPAIGN
        self._tell = tell
        self._writer = SnapshotWriter()
        if loaded.vouched and not loaded.stale:
            self._writer.remember(loaded.state, loaded.on_disk)
        self._on_disk = loaded.on_disk
        self._session = loaded.state.session.number
        self._failing: set[str] = set()
        self._saved_id = -1 if loaded.stale else loaded.last_id

    @property
    def size(self) -> int:
        return len(self._on_disk)

    def text(self, state: Campaign, last_id: int) -> bytes:
        return self._writer.text(state, last_id)

    def settle(self, loaded: Loaded) -> None:
        """Tidies up after a crash or a hand edit."""
        with suppress(OSError):
            for leftover in [*self._folder.glob(f"{STAGING}*"), *self._folder.glob(f"*/{STAGING}*")]:
                # A fresh one may belong to a process that needs no lock, such as one making a host key.
                if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                    leftover.unlink()
        if loaded.unedited:
            with self._trying("The state before the hand edit could not be backed up"):
                before = self.text(loaded.unedited, loaded.last_id)
                backup = backups.back_up(self._folder, before, loaded.unedited.session.number, "edit")
                self._tell(
                    f"The hand edit to {CAMPAIGN} is in play. Backup {backup.number} is from before it."
                )
        if loaded.stale:
            self.save(loaded.state, loaded.last_id)
        elif not loaded.vouched:
            # campaign.toml itself stays as its editor left it until there is something to add.
            with self._trying("The last good state could not be recorded"):
                write_atomically(self._folder / LAST_GOOD, self.text(loaded.state, loaded.last_id), PRIVATE)

    def save(self, state: Campaign, last_id: int) -> None:
        if last_id == self._saved_id:
            return
        with self._trying("A backup could not be made"):
            self._back_up_hourly()
        with self._trying(f"{shown(self._path)} could not be brought up to date"):
            data = self.text(state, last_id)
            write_atomically(self._folder / LAST_GOOD, data, PRIVATE)
            try:
                with replacing(self._path, PRIVATE) as file:
                    file.write(data)
                    sync_file(file)
                    self._keep_hand_edit()
            except OSError:
                # If only the folder's sync failed, the new file must not be taken for a hand edit.
                if self._path.read_bytes() == data:
                    self._on_disk = data
                raise
            self._on_disk, self._session, self._saved_id = data, state.session.number, last_id

    def back_up_session(self, state: Campaign, last_id: int, session: int) -> None:
        with self._trying(f"Session {session} could not be backed up"):
            backups.back_up(self._folder, self.text(state, last_id), session, "ended")

    def _back_up_hourly(self) -> None:
        """Keeps the file that is about to go, so that an evening's first backup is from before play."""
        earlier = backups.list_backups(self._folder)
        if not earlier or abs(backups.now() - earlier[0].at) >= _BETWEEN_BACKUPS:
            backups.back_up(self._folder, self._on_disk, self._session, "hourly")

    def _keep_hand_edit(self) -> None:
        if self._path.exists() and (found := self._path.read_bytes()) != self._on_disk:
            kept = set_aside(self._path, "edited", found)
            self._tell(
                f"{CAMPAIGN} was edited while the campaign was open. The edit is not in play, and is kept as "
                f"{shown(kept)}. To use it, close the campaign and copy it over {CAMPAIGN}: the actions "
                "taken since go on top of it."
            )

    @contextmanager
    def _trying(self, failure: str) -> Iterator[None]:
        """Tells of a failure once, however often it recurs before the next success."""
        try:
            yield
        except OSError as error:
            if failure not in self._failing:
                self._failing.add(failure)
                self._tell(f"{failure}: {cause(error)}. Every action so far is safe in the journal.")
        else:
            self._failing.discard(failure)
