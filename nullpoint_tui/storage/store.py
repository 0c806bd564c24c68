"""The table's `Store` on disk: one that only reads, and one that holds the lock and writes."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage.appender import Appender
from nullpoint_tui.storage.files import refusing, shown
from nullpoint_tui.storage.frames import frame
from nullpoint_tui.storage.journal import Journal
from nullpoint_tui.storage.keeper import Keeper
from nullpoint_tui.storage.loading import load
from nullpoint_tui.storage.lock import Holder, locked
from nullpoint_tui.storage.scribe import Scribe
from nullpoint_tui.table.entry import Entry, Kind
from nullpoint_tui.table.state import Campaign

Tell = Callable[[str], None]
"""Takes news for the GM. It is called from any thread."""

_CACHED = 256


class ReadingStore:
    """A campaign as it stood when it was opened, whatever another process adds afterwards."""

    def __init__(self, folder: Path, tell: Tell) -> None:
        self.folder = folder
        self._journal = Journal(folder, tell)
        self._loaded = load(folder, self._journal, tell)
        self._now = self._loaded.state, self._loaded.last_id
        """One value, so that another thread never sees a state with another's entry."""
        self._newest: tuple[Entry, ...] = ()
        """The end of the log, newest first, which every joining seat and every undo reads."""
        self._caching = threading.Lock()

    @property
    def state(self) -> Campaign:
        return self._now[0]

    @property
    def last_id(self) -> int:
        return self._now[1]

    def commit(self, entry: Entry, state: Campaign) -> None:
        raise Refusal("The campaign is open for reading only. Use `nullpoint do` or `nullpoint play`.")

    def advertise(self, hint: str) -> None:
        """Only a writer keeps others out, so a reader has nobody to tell."""

    def backward(self, clue: str = "") -> Iterator[Entry]:
        return self._journal.backward(self.last_id + 1, clue) if clue else self._backward_and_cached()

    def _backward_and_cached(self) -> Iterator[Entry]:
        with self._caching:
            known, last_id = self._newest, self.last_id
        yield from known
        for entry in self._journal.backward(known[-1].id if known else last_id + 1):
            if len(known) < _CACHED:
                with self._caching:
                    unchanged = self._newest is known and self.last_id == last_id
                    known = (*known, entry)
                    if unchanged:
                        self._newest = known
            yield entry

    def forward(self, kinds: Collection[Kind] = ()) -> Iterator[Entry]:
        return self._journal.forward(self.last_id, kinds)


class WritingStore(ReadingStore):
    """Made by `writing`."""

    def __init__(self, folder: Path, tell: Tell, holder: Holder) -> None:
        super().__init__(folder, tell)
        self._holder: Holder | None = holder
        self._appender = Appender(folder, tell)
        self._keeper = Keeper(folder, self._loaded, tell)
        self._scribe = Scribe(lambda: self._keeper.save(*self._now))
        self.session_ended: Callable[[int], None] = lambda session: None
        """Called on the scribe's thread with a game session's number."""
        # On a full disk the campaign still opens, and the first append mends it or is refused.
        with suppress(OSError):
            self._appender.mend()
        self._keeper.settle(self._loaded)
        self._size = self._keeper.size
        """An estimate, on the high side, of the bytes that campaign.toml needs."""

    def commit(self, entry: Entry, state: Campaign) -> None:
        if not self._holder:
            raise Refusal("The campaign has been closed.")
        data = frame(entry)
        size = self._size_after(entry, len(data), state)
        with refusing(f"save that in {shown(self.folder)}, so it did not happen"):
            self._appender.append(data)
        session = self.state.session.number
        with self._caching:
            self._now, self._size = (state, entry.id), size
            self._newest = (entry, *self._newest[: _CACHED - 1])
        self._scribe.changed()
        # A restore, or its undo, can raise the number too, and no game session has ended then.
        if state.session.number == session + 1 and entry.kind != "setting":
            self._scribe.later(partial(self._keeper.back_up_session, state, entry.id, session))
            self._scribe.later(partial(self.session_ended, session))

    def advertise(self, hint: str) -> None:
        """Sets the sentence that tells a second writer how to join this table."""
        if self._holder:
            self._holder.advertise(hint)

    def close(self) -> None:
        if not self._holder:
            return
        self._holder = None
        with suppress(OSError):
            self._appender.take_back()
        self._scribe.close()
        self._keeper.save(*self._now)

    def _size_after(self, entry: Entry, entry_bytes: int, state: Campaign) -> int:
        """Refuses what would make a file too large to open again."""
        size = self._size + 2 * entry_bytes * bool(entry.changes)
        if size > limits.FILE_BYTES:
            size = len(self._keeper.text(state, limits.NUMBER))
        if size > limits.FILE_BYTES or entry_bytes > limits.ENTRY_BYTES:
            raise Refusal(
                f"That would take the campaign past its limit of {limits.FILE_BYTES >> 20} MB. "
                "Remove some notes, handouts or characters first."
            )
        return size


@contextmanager
def writing(folder: Path, purpose: str, tell: Tell) -> Iterator[WritingStore]:
    with locked(folder, purpose) as holder:
        store = WritingStore(folder, tell, holder)
        try:
            yield store
        finally:
            store.close()
