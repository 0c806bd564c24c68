"""What opens over a screen: a list to choose from, or text to read."""

from collections.abc import Callable, Iterable
from typing import Literal

from textual.geometry import Region

from nullpoint_tui.text import fold
from nullpoint_tui.ui.kit.editor import LineEditor
from nullpoint_tui.ui.kit.keys import Key, find_key
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, cut, dim, faint, on, plain, text_of, width_of, wrap


class Dialog:
    """It takes every key until it is closed."""

    closed = False
    dims = True
    """Whether the screen beneath it fades."""
    region = Region(0, 0, 0, 0)
    bar: Line = ()
    """What it puts on the bottom line in place of key hints."""

    def close(self) -> None:
        self.closed = True

    def refresh(self, epoch: int) -> None:
        pass

    def keys(self) -> list[Key]:
        return [Key("escape", "close", self.close)]

    def type(self, key: str) -> None:
        """A key that is none of `keys`."""

    def paste(self, text: str) -> None:
        pass

    def click(self, y: int) -> None:
        pass

    def scroll(self, steps: int) -> None:
        pass

    def draw(self, area: Region) -> list[Line]:
        """Its lines, having set `region` to where in `area` they go."""
        raise NotImplementedError

    def place(
        self, area: Region, width: int, height: int, side: Literal["left", "centre"] = "centre"
    ) -> None:
        x = 0 if side == "left" else (area.width - width) // 2
        self.region = Region(area.x + x, area.y + (area.height - height) // 3, width, height)

    def lay_over(self, frame: list[Line], area: Region) -> None:
        lines = self.draw(area)
        left, right = self.region.x, self.region.right
        for y in range(area.y, area.bottom) if self.dims else ():
            beside = cut(frame[y], area.right, width_of(frame[y]))
            frame[y] = faint(text_of(cut(frame[y], 0, area.right))) + beside
        for y, line in enumerate(lines, self.region.y):
            frame[y] = cut(frame[y], 0, left) + on("bar", line) + cut(frame[y], right, width_of(frame[y]))


class PaneDialog(Dialog):
    """A pane over the screen. Beneath it stands the detail of the highlighted row, if any row has one."""

    def __init__(self, pane: Pane, width: int = 56, side: Literal["left", "centre"] = "centre") -> None:
        self.pane = pane
        self._width = width
        self._side = side
        self._detail = Pane("", self._detail_rows, watch=lambda: self.pane.row)
        self._epoch = 0

    def _detail_rows(self) -> list[Row]:
        return [paragraph(plain(self.pane.row.detail))] if self.pane.row else []

    def refresh(self, epoch: int) -> None:
        self._epoch = epoch
        self.pane.refresh(epoch)

    def keys(self) -> list[Key]:
        return [*self.pane.keys(), *super().keys()]

    def click(self, y: int) -> None:
        if self.pane.click(y) and (enter := find_key(self.keys(), "enter")):
            enter.run()

    def scroll(self, steps: int) -> None:
        self.pane.scroll(steps)

    def draw(self, area: Region) -> list[Line]:
        width = min(self._width, area.width)
        details = [len(wrap(plain(row.detail), width - 4)) for row in self.pane.rows[:60] if row.detail]
        below = min(max(details) + 2, area.height // 2) if details else 0
        height = self.pane.height_wanted(width, area.height - below)
        self.place(area, width, height + below, self._side)
        if not (self.pane.row and self.pane.row.detail):
            height, below = self.pane.height_wanted(width, height + below), 0
        self._detail.refresh(self._epoch)
        return self.pane.draw(width, height, True) + (self._detail.draw(width, below, False) if below else [])


class Menu(PaneDialog):
    """Choose one thing. Typing narrows the list."""

    def __init__(
        self, title: str, choices: Iterable[Row], *, width: int = 56, empty: str = "Nothing to choose."
    ) -> None:
        self._choices = list(choices) or [paragraph(dim(empty))]
        self._filter = LineEditor()
        super().__init__(
            Pane(lambda: f"{title}: {self._filter.text}" if self._filter.text else title, self._rows), width
        )

    def _rows(self) -> list[Row]:
        if not (words := fold(self._filter.text).split()):
            return self._choices
        named = [(row, fold(text_of(row.text + plain(" ") + row.right))) for row in self._choices if row.keys]
        found = [(row, name) for row, name in named if all(w in name or w in fold(row.detail) for w in words)]
        found.sort(key=lambda pair: (not all(w in pair[1] for w in words), not pair[1].startswith(words[0])))
        return [row for row, _ in found] or [paragraph(dim("Nothing matches. Backspace widens the search."))]

    def keys(self) -> list[Key]:
        def closing(key: Key) -> Key:
            def run() -> None:
                self.close()
                key.run()

            return key._replace(run=run) if key.label else key

        return [*map(closing, super().keys()), Key("typing", "search", lambda: None, shown="a-z")]

    def type(self, key: str) -> None:
        if self._filter.press(key):
            self.pane.rewind()

    def paste(self, text: str) -> None:
        self._filter.insert(text)
        self.pane.rewind()


def choice(label: str, run: Callable[[], object], note: str = "", detail: str = "") -> Row:
    return Row(plain(label), dim(note) if note else (), lambda: [Key("enter", "choose", run)], label, detail)


def action(label: str, run: Callable[[], object], detail: str = "") -> Row:
    """The quiet last row of a list, which is all that an empty one shows."""
    return Row(dim(f"{label}…"), (), lambda: [Key("enter", label[0].lower() + label[1:], run)], label, detail)


def _paragraphs(text: str) -> list[Row]:
    return [paragraph(plain(line), min(8, len(line) - len(line.lstrip()))) for line in text.split("\n")]


class Reading(PaneDialog):
    """Text to read, such as a handout or a command's reply."""

    def __init__(self, title: str, text: str | list[Row], width: int = 80) -> None:
        self._paragraphs = _paragraphs(text) if isinstance(text, str) else text
        self._room = 0
        super().__init__(Pane(title, self._rows, watch=lambda: self._room), width)

    def _rows(self) -> Iterable[Row]:
        # Wrapped beforehand, so that a paragraph taller than the box scrolls line by line.
        for row in self._paragraphs if self._room else ():
            yield from map(Row, wrap(row.text, self._room, row.indent)) if row.wraps else [row]

    def refresh(self, epoch: int) -> None:
        super().refresh(0)

    def keys(self) -> list[Key]:
        return [
            *super().keys(),
            Key("enter q", "", self.close),
            Key("scrolling", "scroll", lambda: None, shown="↑↓"),
        ]

    def draw(self, area: Region) -> list[Line]:
        self._room = min(self._width, area.width) - 4
        self.refresh(0)
        return super().draw(area)
