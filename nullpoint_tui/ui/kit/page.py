"""Panes laid out in columns, one of which has the focus."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from textual.geometry import Region

from nullpoint_tui.ui.kit.keys import Key, find_key
from nullpoint_tui.ui.kit.pane import Pane, paragraph
from nullpoint_tui.ui.kit.spans import Line, fit, join, plain, wrap

TALL, WIDE = 28, 124
"""The height and the width from which a page spreads out."""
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
        return [
            *(self.focus.keys() if self.focus else ()),
            *self.page_keys(),
            Key(
                "tab right",
                "next pane",
                lambda: self._turn(+1),
                hint=sum(bool(p.row) for p in self._panes()) > 1,
            ),
            Key("shift+tab left", "", lambda: self._turn(-1)),
        ]

    def _turn(self, step: int) -> None:
        panes = [pane for pane in self._panes() if pane.row]
        if self.focus in panes:
            self.focus = panes[(panes.index(self.focus) + step) % len(panes)]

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
                lines += pane.draw(across, tall, active and pane is self.focus)
            drawn.append(lines)
            x += across
        return [tuple(chain(*parts)) for parts in zip(*drawn, strict=True)] + detail

    def _detail_text(self) -> str:
        return self.focus.row.detail if self.focus and self.focus.row else ""

    def _draw_detail(self, width: int, height: int) -> list[Line]:
        if height >= TALL:
            self._detail.refresh(0)
            return self._detail.draw(width, 5, False)
        first, *rest = wrap(plain(self._detail_text().replace("\n", " ")), width - 4)
        return [plain("  ") + fit(line, width - 2) for line in (first, join(plain(" "), rest))]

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
