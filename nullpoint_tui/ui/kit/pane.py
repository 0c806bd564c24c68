"""A titled box of rows, with a cursor on those that can be acted on. Only visible rows are drawn."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.spans import (
    Line,
    accent,
    clip,
    dim,
    fit,
    heading,
    on,
    plain,
    spread,
    width_of,
    wrap,
)


class Row(NamedTuple):
    text: Line = ()
    right: Line = ()
    keys: Callable[[], Iterable[Key]] | None = None
    """Having keys makes the row selectable. They are built only for the row under the cursor."""
    id: str = ""
    """Keeps the cursor on this row when another seat's action moves it."""
    detail: str = ""
    wraps: bool = False
    indent: int = 0


def paragraph(text: Line, indent: int = 0) -> Row:
    return Row(text, wraps=True, indent=indent)


def section(title: str, right: Line = ()) -> Row:
    return Row(heading(title.upper()), right)


def box(lines: list[Line], width: int, title: Line, *, focused: bool = False, foot: Line = ()) -> list[Line]:
    """A border around lines that are `width` less two cells wide."""
    corners, across, down, role = ("┏┓┗┛", "━", "┃", "accent") if focused else ("╭╮╰╯", "─", "│", "faint")
    title, foot = (clip(plain(" ") + text, width - 5) + plain(" ") if text else () for text in (title, foot))
    top = ((corners[0] + across, role), *title, (across * (width - 3 - width_of(title)) + corners[1], role))
    bottom = ((corners[2] + across * (width - 3 - width_of(foot)), role), *foot, (across + corners[3], role))
    side = (down, role)
    return [top, *((side, *line, side) for line in lines), bottom]


class Pane:
    def __init__(
        self,
        title: str | Callable[[], str],
        rows: Callable[[], Iterable[Row]],
        *,
        watch: Callable[[], object] = tuple,
        keys: Callable[[], Iterable[Key]] = tuple,
    ) -> None:
        """`watch` gives what the rows depend on, so that another seat's action redraws only that."""
        self._title = title
        self._make_rows = rows
        self._watch = watch
        self._own_keys = keys
        self.rows: list[Row] = []
        self.cursor = -1
        self._top = 0
        self._follow = True
        self._stamp: object = None
        self._drawn: tuple[object, list[Line]] = (None, [])
        self._row_at: list[int] = []
        self._more_below = False

    def refresh(self, epoch: int) -> None:
        """`epoch` moves on with each thing that this seat's own user does."""
        stamp = (epoch, self._watch())
        if stamp == self._stamp:
            return
        held = self.row
        self._stamp, self.rows, self._drawn = stamp, list(self._make_rows()), (None, [])
        if not (held and held.id and self.point_at(held.id, follow=False)):
            ahead = self._selectable(max(0, self.cursor), +1)
            self.cursor = ahead if ahead >= 0 else self._selectable(len(self.rows) - 1, -1)

    @property
    def row(self) -> Row | None:
        return self.rows[self.cursor] if 0 <= self.cursor < len(self.rows) else None

    @property
    def title(self) -> str:
        return self._title if isinstance(self._title, str) else self._title()

    @property
    def cut_short(self) -> bool:
        """Whether, as last drawn, it hides text that no cursor can bring into sight."""
        return not self.row and (self._top > 0 or self._more_below)

    def point_at(self, row_id: str, *, follow: bool = True) -> bool:
        index = next((index for index, row in enumerate(self.rows) if row.id == row_id and row.keys), None)
        if index is not None:
            self._follow = self._follow or follow or index != self.cursor
            self.cursor = index
        return index is not None

    def rewind(self) -> None:
        self.rows, self.cursor, self._top, self._stamp, self._follow = [], -1, 0, None, True

    def _selectable(self, start: int, step: int) -> int:
        end = len(self.rows) if step > 0 else -1
        return next((index for index in range(start, end, step) if self.rows[index].keys), -1)

    def at_end(self, step: int) -> bool:
        return self._selectable(self.cursor + step, step) < 0

    def move(self, steps: int) -> None:
        step = 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            if self.cursor < 0 or (index := self._selectable(self.cursor + step, step)) < 0:
                self.scroll(steps)
                return
            self.cursor, self._follow = index, True

    def scroll(self, steps: int) -> None:
        if steps < 0 or self._more_below:
            self._top = max(0, min(len(self.rows) - 1, self._top + steps))

    def keys(self) -> list[Key]:
        page = max(1, len(set(self._row_at)) - 1)
        moves = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -len(self.rows),
            "end": len(self.rows),
        }
        return [
            *(self.row.keys() if self.row and self.row.keys else ()),
            *self._own_keys(),
            *(Key(name, "", partial(self.move, steps)) for name, steps in moves.items()),
        ]

    def click(self, y: int) -> bool:
        """Puts the cursor on the row at that line of the box, and tells whether it was there already."""
        if not 0 < y <= len(self._row_at) or not self.rows[index := self._row_at[y - 1]].keys:
            return False
        was, self.cursor = self.cursor, index
        return was == index

    def height_wanted(self, width: int, most: int) -> int:
        lines = sum(len(self._lines(row, width - 4)) if row.wraps else 1 for row in self.rows[:most])
        return min(most, max(1, lines) + 2)

    def _lines(self, row: Row, room: int) -> list[Line]:
        return wrap(row.text, room, row.indent) if row.wraps else [row.text]

    def _first_that_fits(self, last: int, room: int, height: int) -> int:
        """The topmost row from which `last` is still wholly in sight."""
        for index in range(last, -1, -1):
            height -= len(self._lines(self.rows[index], room))
            if height < 0:
                return min(index + 1, last)
        return 0

    def draw(self, width: int, height: int, focused: bool, rest_key: str = "") -> list[Line]:
        if self._drawn[0] == (width, height, focused, self.cursor, self._top) and not self._follow:
            return self._drawn[1]
        room, inside = width - 4, height - 2
        if self._follow and self.cursor >= 0:
            # The heading over the cursor comes into sight with it.
            above = self._selectable(self.cursor - 1, -1) + 1
            self._top = max(min(self._top, above), self._first_that_fits(self.cursor, room, inside))
        self._follow = False
        self._top = min(self._top, self._first_that_fits(len(self.rows) - 1, room, inside))
        lines: list[Line] = []
        self._row_at = []
        for index in range(self._top, len(self.rows)):
            if len(lines) > inside:
                break
            row, chosen = self.rows[index], focused and index == self.cursor
            for number, text in enumerate(self._lines(row, room)):
                line = (
                    (accent("▸") if chosen and not number else plain(" "))
                    + spread(text, row.right, room)
                    + plain(" ")
                )
                lines.append(on("cursor", line) if chosen else line)
                self._row_at.append(index)
        self._more_below = len(lines) > inside
        self._row_at = self._row_at[:inside]
        lines = lines[:inside] + [fit((), width - 2)] * (inside - len(lines))
        title = self.title
        more = "▲" * (self._top > 0) + "▼" * self._more_below
        foot = dim(f"{more} more") if more else ()
        if rest_key and self.cut_short:
            foot = accent(f"{rest_key} ") + foot
        drawn = box(
            lines, width, (heading if focused else plain)(title) if title else (), focused=focused, foot=foot
        )
        self._drawn = (width, height, focused, self.cursor, self._top), drawn
        return drawn
