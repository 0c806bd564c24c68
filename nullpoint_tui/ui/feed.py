"""The newest log entries that one seat has seen."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from nullpoint_tui.table.views import Seen

_KEPT = 60


class Feed:
    def __init__(self, newest_first: Iterable[Seen]) -> None:
        self.entries = deque(islice(newest_first, _KEPT), _KEPT)
        """Newest first."""
        self.version = 0
        self._undone: dict[int, bool] = {}

    def add(self, seen: Seen) -> None:
        if seen.targets:
            self._undone |= dict.fromkeys(seen.targets, seen.kind == "undo")
            self.entries = deque(map(self.as_it_stands, self.entries), _KEPT)
        self.entries.appendleft(seen)
        self.version += 1

    def as_it_stands(self, seen: Seen) -> Seen:
        """An entry read earlier, after the undos and redos since."""
        undone = self._undone.get(seen.id, seen.undone)
        return seen if undone == seen.undone else replace(seen, undone=undone)
