"""Reads the log for a seat. Whether an entry stands is told by the undo and redo entries after it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nullpoint_tui.table.clues import clue
from nullpoint_tui.table.entry import Entry, Kind
from nullpoint_tui.table.ports import Seat, Store
from nullpoint_tui.table.reports import entry_line
from nullpoint_tui.table.views import Seen, see
from nullpoint_tui.text import fold, fold_name


class Search(NamedTuple):
    words: str = ""
    who: str = ""
    kind: Kind | None = None
    session: int = 0

    def matches(self, seen: Seen) -> bool:
        if (self.kind and seen.kind != self.kind) or (self.session and seen.session != self.session):
            return False
        team = [part.key for part in seen.roll.parts] if seen.roll else []
        if self.who and fold_name(self.who) not in (fold_name(seen.who), seen.seat, *team):
            return False
        line = fold(entry_line(seen)) if self.words else ""
        return all(word in line for word in fold_name(self.words).split())


def with_standing(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether it is undone now."""
    undone: dict[int, bool] = {}
    for entry in newest_first:
        for target in entry.targets:
            undone.setdefault(target, entry.kind == "undo")
        yield entry, undone.pop(entry.id, False)


def _shown(entries: Iterable[tuple[Entry, bool]], seat: Seat) -> Iterator[Seen]:
    for entry, undone in entries:
        if not entry.quiet and (seen := see(entry, seat, undone=undone)):
            yield seen


def newest_first(store: Store, seat: Seat) -> Iterator[Seen]:
    return _shown(with_standing(store.backward()), seat)


def _undone_ids(store: Store) -> set[int]:
    undone: set[int] = set()
    for entry in store.forward(kinds=("undo", "redo")):
        (undone.update if entry.kind == "undo" else undone.difference_update)(entry.targets)
    return undone


def oldest_first(store: Store, seat: Seat) -> Iterator[Seen]:
    """The whole log, never all in memory at once."""
    undone = _undone_ids(store)
    return _shown(((entry, entry.id in undone) for entry in store.forward()), seat)


def search(store: Store, seat: Seat, wanted: Search) -> Iterator[Seen]:
    """Matching entries, newest first."""
    for seen in _shown(with_standing(store.backward(clue(wanted.words))), seat):
        # Undoing the end of a game session, and redoing it, puts older numbers among the newer.
        if seen.session < wanted.session and not (seen.targets or seen.undone):
            return
        if wanted.matches(seen):
            yield seen
