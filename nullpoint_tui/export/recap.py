"""A game session's recap as one seat saw it, and the files written when a game session ends."""

from collections.abc import Sequence
from pathlib import Path

from nullpoint_tui.export.document import Document
from nullpoint_tui.export.linear import markdown
from nullpoint_tui.export.story import story
from nullpoint_tui.storage.files import PRIVATE, make_folder, write_atomically
from nullpoint_tui.table import history
from nullpoint_tui.table.ports import GM, Seat
from nullpoint_tui.table.table import Table
from nullpoint_tui.table.views import EVERYONE, Seen, Viewer

RECAPS = "recaps"


def _entries(table: Table, seat: Seat, session: int) -> list[Seen]:
    return list(history.search(table.store, seat, history.Search(session=session)))


def _recap(table: Table, seat: Seat, session: int, entries: Sequence[Seen]) -> Document:
    witness = "as the whole table saw it" if seat == EVERYONE else f"as {seat.title} saw it"
    if seat.gm:
        witness = "the GM's copy, which holds secrets"
    # A viewer of its own, as this runs on a thread and the table's are the event loop's.
    return story(entries, Viewer(seat).view(table.store.state), session, witness)


def recap_for(table: Table, seat: Seat, session: int) -> Document:
    return _recap(table, seat, session, _entries(table, seat, session))


def file_mode(seat: Seat) -> int:
    return 0o644 if seat == EVERYONE else PRIVATE


def write_recaps(table: Table, folder: Path, session: int) -> list[Path]:
    """Writes the group's recap and each seat's under `folder`/recaps. Raises `OSError`."""
    make_folder(folder / RECAPS)
    # The GM hands these out, so none may hold a note or a whisper that was kept from the GM.
    known = {seen.id for seen in _entries(table, GM, session)}
    written = []
    for seat in (EVERYONE, *table.seats().values()):
        entries = [seen for seen in _entries(table, seat, session) if seen.id in known]
        whose = "" if seat == EVERYONE else f"-{'SECRETS' if seat.gm else 'seat'}-{seat.name}"
        path = folder / RECAPS / f"session-{session:03}{whose}.md"
        write_atomically(path, markdown(_recap(table, seat, session, entries)).encode(), file_mode(seat))
        written.append(path)
    return written
