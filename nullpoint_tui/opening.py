"""Opens a campaign's folder as a `Table`: its store, its seats, its content and its recaps."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import nullpoint_tui.export.commands  # noqa: F401 - importing registers the commands
from nullpoint_tui.errors import Refusal
from nullpoint_tui.packs import load_content
from nullpoint_tui.storage.backups import now
from nullpoint_tui.storage.files import refusing
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.storage.store import ReadingStore, Tell, writing
from nullpoint_tui.table.table import Table

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


@contextmanager
def open_table(
    folder: Path, *, purpose: str = "play", dice: Random | None = None, clock: Callable[[], datetime] = now
) -> Iterator[Table]:
    """The table, with the campaign's write lock held. `purpose` is the command that opened it.

    Closing can add to `table.notices`, so print them afterwards.
    """
    mail = _Mail()
    try:
        with writing(folder, purpose, mail.post) as store:
            table = Table(store, SeatFile(folder), partial(load_content, folder=folder), dice, clock)
            store.session_ended = partial(_write_recaps, table, folder, mail.post)
            table.after_commit.append(lambda entry: mail.deliver())
            mail.table = table
            mail.deliver()
            yield table
    finally:
        mail.deliver()


def read_table(folder: Path) -> Table:
    """The table as it stands now, even if another process has it open. It refuses every change."""
    # No GM listens at such a table, so its news goes straight to the list, from any thread.
    notices: list[str] = []
    table = Table(
        ReadingStore(folder, notices.append), SeatFile(folder), partial(load_content, folder=folder)
    )
    table.notices = notices
    return table


def _write_recaps(table: Table, folder: Path, tell: Tell, session: int) -> None:
    from nullpoint_tui.export.recap import write_recaps

    try:
        with refusing(f"write the recap of session {session}"):
            write_recaps(table, folder, session)
    except Refusal as refusal:
        tell(f"{refusal} `nullpoint export` makes a recap at any time.")


class _Mail:
    """Carries the store's news from whichever thread finds it to the thread that the seats are on."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self._waiting: deque[str] = deque()
        self._loop: AbstractEventLoop | None = None

    def post(self, text: str) -> None:
        self._waiting.append(text)
        if loop := _running_loop() or self._loop:
            # If the loop has closed, the news is delivered as the table closes.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self.deliver)

    def deliver(self) -> None:
        self._loop = _running_loop() or self._loop
        while self.table and self._waiting:
            self.table.notice(self._waiting.popleft())


def _running_loop() -> "AbstractEventLoop | None":
    if "asyncio" not in sys.modules:
        return None
    from asyncio import get_running_loop

    try:
        return get_running_loop()
    except RuntimeError:
        return None
