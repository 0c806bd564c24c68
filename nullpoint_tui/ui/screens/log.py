"""The whole log, newest first, searched and filtered."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from nullpoint_tui.table.entry import Kind
from nullpoint_tui.table.history import Search
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.kit.dialogs import action, choice
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.page import Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph, section
from nullpoint_tui.ui.kit.spans import dim
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.entries import entry_text

_BATCH = 200


class LogPage(Page):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._wanted = Search()
        self._found: list[Seen] = []
        self._exhausted = True
        self._read_to = 0
        self._pane = Pane(self._title, self._rows, watch=lambda: (sitting.feed, sitting.feed.version))

    def columns(self, width: int, height: int) -> list[Column]:
        return [Column(1, [self._pane])]

    def refresh(self, epoch: int) -> None:
        # A cursor on the newest entry stays with the newest, or arrivals would go by above the top.
        following = not self._found or (self._pane.row and self._pane.row.id == str(self._found[0].id))
        super().refresh(epoch)
        if following and self._found:
            self._pane.point_at(str(self._found[0].id), follow=False)

    def _title(self) -> str:
        wanted = self._wanted
        parts = (
            wanted.words and f"“{wanted.words}”",
            wanted.who and f"by {wanted.who}",
            wanted.kind,
            wanted.session and f"session {wanted.session}",
        )
        return " · ".join(["Log", *(str(part) for part in parts if part)])

    def _catch_up(self) -> None:
        entries = self._sitting.feed.entries
        new = [seen for seen in entries if seen.id > self._read_to]
        if len(new) == entries.maxlen:
            # More has happened than the feed holds, and the list must not hide a gap.
            self._found, self._exhausted = [], False
        newest = self._found[0].id if self._found else 0
        self._found[:0] = [seen for seen in new if seen.id > newest and self._wanted.matches(seen)]
        self._read_to = self._newest_id()

    def _newest_id(self) -> int:
        entries = self._sitting.feed.entries
        return entries[0].id if entries else 0

    def _rows(self) -> Iterator[Row]:
        feed = self._sitting.feed
        self._catch_up()
        place = None
        for seen in map(feed.as_it_stands, self._found):
            if place != (place := (seen.session, seen.scene, seen.at.astimezone().date())):
                yield section(
                    f"Session {seen.session}{seen.scene and f' · {seen.scene}'}",
                    dim(f"{seen.at.astimezone():%Y-%m-%d}"),
                )
            text = dim(f"{seen.at.astimezone():%H:%M} ") + entry_text(seen, "full")
            yield Row(text, (), partial(self._entry_keys, seen), str(seen.id), wraps=True, indent=8)
        if not self._found and self._exhausted:
            yield paragraph(
                dim(
                    "Nothing matches. Esc clears the search."
                    if any(self._wanted)
                    else "Nothing has happened yet. Roll some dice on screen 3."
                )
            )
        if not self._exhausted:
            yield action("Look further back", lambda: self._search(self._wanted, len(self._found) + _BATCH))

    def _entry_keys(self, seen: Seen) -> Iterator[Key]:
        if self._sitting.gm and not seen.undone and not seen.targets:
            yield self._sitting.key("u", "undo this", f"undo {seen.id}")
            if seen.kind == "roll":
                yield self._sitting.key("v", "reveal", f"reveal {seen.id}", hint=seen.private)

    def _search(self, wanted: Search, most: int = _BATCH) -> None:
        begun_at = self._newest_id()

        def show(found: list[Seen]) -> None:
            self._read_to = begun_at
            if wanted != self._wanted:
                self._pane.rewind()
            self._wanted, self._found, self._exhausted = wanted, found, len(found) < most

        self._sitting.search(wanted, most, show)

    def _narrow(self, **filters: Any) -> None:
        self._search(self._wanted._replace(**filters))

    def ask_words(self) -> None:
        self._sitting.desk.ask(
            "Search the log for", lambda words: self._narrow(words=words), self._wanted.words
        )

    def _filter_key(self, names: str, field: str, options: dict[str, Any]) -> Key:
        choices = (choice(label, partial(self._narrow, **{field: value})) for label, value in options.items())
        return Key(names, field, partial(self._sitting.menu, f"Filter by {field}", choices))

    def page_keys(self) -> list[Key]:
        view = self._sitting.view
        people = [*(one.name for one in view.characters), *(seat.title for seat in self._sitting.seats())]
        sessions = range(view.session.number, max(0, view.session.number - 500), -1)
        return [
            Key("/", "search", self.ask_words),
            self._filter_key("w", "who", {"anyone": "", **{name: name for name in people}}),
            self._filter_key(
                "k", "kind", {"any": None, **{kind: kind for kind in get_args(Kind) if kind != "lifepath"}}
            ),
            self._filter_key(
                "s", "session", {"any": 0, **{f"Session {number}": number for number in sessions}}
            ),
            *[Key("escape", "clear", lambda: self._search(Search()))] * any(self._wanted),
        ]
