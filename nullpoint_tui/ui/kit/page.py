"""Panes laid out in columns, one of which has the focus."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from textual.geometry import Region

from nullpoint_tui.ui.kit.keys import Key, find_key
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph, section
from nullpoint_tui.ui.kit.spans import Line, fit, plain, text_of, wrap

TALL, WIDE = 28, 124
"""The height and the width from which a page spreads out."""
REST_KEY = "z"
"""Opens what a page had no room for."""
_SMALLEST_PANE = 3


class Column(NamedTuple):
    share: int
    panes: Sequence[Pane]
    stretch: int = -1
    """Which pane takes the height that none needs."""
    heights: Sequence[int | None] = ()
    """For the panes that should keep a height whatever they hold."""


def _heights(column: Column, width: int, total: int) -> list[int]:
    fixed = [*column.heights, *[None] * len(column.panes)]
    heights = [fixed[n] or pane.height_wanted(width, total) for n, pane in enumerate(column.panes)]
    yielding = [n for n in range(len(heights)) if not fixed[n]]
    while sum(heights) > total:
        tallest = max(
            [n for n in yielding if heights[n] > _SMALLEST_PANE] or range(len(heights)),
            key=heights.__getitem__,
        )
        heights[tallest] -= 1
    heights[column.stretch] += total - sum(heights)
    return heights


class Page:
    has_detail = False
    """Whether the highlighted row's detail is shown beneath the panes."""

    def __init__(self) -> None:
        self.focus: Pane | None = None
        self._placed: list[tuple[Pane, Region]] = []
        self._size = (80, 18)
        self._epoch = 0
        self._visited: list[Pane] = []
        self._detail = Pane("", lambda: [paragraph(plain(self._detail_text()))], watch=self._detail_text)

    def columns(self, width: int, height: int) -> list[Column]:
        raise NotImplementedError

    def page_keys(self) -> list[Key]:
        return []

    def _panes(self) -> list[Pane]:
        return [pane for column in self.columns(*self._size) for pane in column.panes]

    def refresh(self, epoch: int) -> None:
        self._epoch = epoch
        panes = self._panes()
        # The focused pane goes first, as others may show the detail of its highlighted row.
        for pane in sorted(panes, key=lambda pane: pane is not self.focus):
            pane.refresh(epoch)
        if self.focus not in panes or (self.focus and not self.focus.row):
            self.focus = next((pane for pane in panes if pane.row), None)
            for pane in panes:
                pane.refresh(epoch)

    def point_at(self, pane: Pane, row_id: str) -> None:
        pane.refresh(-self._epoch)
        self.focus = pane
        pane.point_at(row_id)

    def keys(self) -> list[Key]:
        columns = [[pane for pane in column.panes if pane.row] for column in self.columns(*self._size)]
        columns = [panes for panes in columns if panes]
        if not self.focus or not (own := next((panes for panes in columns if self.focus in panes), None)):
            return self.page_keys()
        every = list(chain(*columns))

        def beside(step: int) -> None:
            panes = columns[(columns.index(own) + step) % len(columns)]
            self.focus = next((pane for pane in reversed(self._visited) if pane in panes), panes[0])

        def turn(step: int) -> None:
            self.focus = every[(at + step) % len(every)]

        at, self._visited = (
            every.index(self.focus),
            [*(p for p in self._visited if p is not self.focus), self.focus],
        )
        return [
            *self._crossing_keys(own, self.focus),
            *self.focus.keys(),
            *self.page_keys(),
            Key("tab", "next pane", lambda: turn(+1), hint=len(every) > 1),
            Key("shift+tab", "", lambda: turn(-1)),
            Key("right", "", lambda: beside(+1)),
            Key("left", "", lambda: beside(-1)),
        ]

    def _crossing_keys(self, column: list[Pane], focus: Pane) -> Iterator[Key]:
        """Up and Down run on from the end of one pane into its neighbour."""

        def cross(pane: Pane, step: int) -> None:
            self.focus = pane
            pane.move(-step * len(pane.rows))

        for name, step in (("up", -1), ("down", +1)):
            if 0 <= (at := column.index(focus) + step) < len(column) and focus.at_end(step):
                yield Key(name, "", partial(cross, column[at], step))

    def draw(self, width: int, height: int, epoch: int, *, active: bool = True) -> list[Line]:
        self._size = (width, height)
        self.refresh(epoch)
        columns = self.columns(width, height)
        detail = self._draw_detail(width, height) if self.has_detail else []
        height -= len(detail)
        shares = sum(column.share for column in columns)
        self._placed, drawn, x = [], [], 0
        for column in columns:
            across = width - x if column is columns[-1] else width * column.share // shares
            lines: list[Line] = []
            for pane, tall in zip(column.panes, _heights(column, across, height), strict=True):
                self._placed.append((pane, Region(x, len(lines), across, tall)))
                lines += pane.draw(across, tall, active and pane is self.focus, REST_KEY)
            drawn.append(lines)
            x += across
        return [tuple(chain(*parts)) for parts in zip(*drawn, strict=True)] + detail

    def rest(self) -> list[Row]:
        """In full, the panes that were cut short and the highlighted row's detail."""
        parts = [[section(pane.title), *pane.rows] for pane, _ in self._placed if pane.cut_short]
        if self.has_detail and (detail := self._detail_text()):
            parts.append([paragraph(plain(detail))])
        return [row for part in parts for row in (Row(), *part)][1:]

    def _detail_text(self) -> str:
        return self.focus.row.detail if self.focus and self.focus.row else ""

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if height >= TALL:
            self._detail.refresh(0)
            return self._detail.draw(width, 5, False, REST_KEY)
        text = self._detail_text()[: 2 * width].replace("\n", " ")
        first = wrap(plain(text), width - 4)[0]
        rest = plain(text[len(text_of(first)) :].lstrip())
        return [plain("  ") + fit(line, width - 4) + plain("  ") for line in (first, rest)]

    def _pane_at(self, x: int, y: int) -> tuple[Pane, int] | None:
        return next(((pane, y - region.y) for pane, region in self._placed if region.contains(x, y)), None)

    def click(self, x: int, y: int) -> None:
        """A first click highlights a row, and a second acts on it."""
        if not (found := self._pane_at(x, y)) or not found[0].row:
            return
        pane, line = found
        again = pane.click(line) and pane is self.focus
        self.focus = pane
        if again and (enter := find_key(pane.keys(), "enter")):
            enter.run()

    def scroll(self, x: int, y: int, steps: int) -> None:
        if found := self._pane_at(x, y):
            found[0].scroll(steps)
