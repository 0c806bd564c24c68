"""The one widget. Textual asks it for whole frames; a change is sent at once, as the cells that differ."""

from collections.abc import Iterator

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.spans import Line, cells, width_of
from nullpoint_tui.ui.kit.themes import NO_COLOUR, style_of, transition

_QUIET_INKS = frozenset(("strong", "dim", "faint", "accent", "heading", "good", "bad", "warn"))
"""Bare spaces look the same in any of these."""


class Difference(CompositorUpdate):
    """The escape codes that turn one frame into the next."""

    def __init__(self, old: list[Line], new: list[Line], theme: str) -> None:
        self.rows = [(y, was, now) for y, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
        self._theme = theme

    def render_segments(self, console: Console) -> str:
        system = console._color_system or ColorSystem.TRUECOLOR
        codes = []
        role = None
        for y, was, now in self.rows:
            cursor = None
            for x, end, text, wanted in _changes(was, now):
                if x != cursor:
                    codes.append(f"\x1b[{y + 1};{x + 1}H")
                if wanted != role and not (wanted == "plain" and role in _QUIET_INKS and text.isspace()):
                    codes.append(transition(self._theme, system, role, wanted))
                    role = wanted
                codes.append(text)
                cursor = end
        return "".join(codes) + "\x1b[0m"


def _changes(was: Line, now: Line) -> Iterator[tuple[int, int, str, str]]:
    """The spans that must be written, each with the column that it starts at and the one after it."""
    first, last, shorter = 0, 0, min(len(was), len(now))
    while first < shorter and was[first] == now[first]:
        first += 1
    while first + last < shorter and was[-1 - last] == now[-1 - last]:
        last += 1
    left = x = width_of(now[:first])
    ending_at = {}
    for span in was[first : len(was) - last]:
        ending_at[x := x + cells(span[0])] = span
    x = left
    for text, role in now[first : len(now) - last]:
        start, x = x, x + cells(text)
        old_text, old_role = ending_at.get(x, ("", ""))
        if old_role != role:
            yield start, x, text, role
        elif not (text + old_text).strip(" "):
            # Most of a wide line is padding, and only what it has grown by needs sending.
            if (grown := len(text) - len(old_text)) > 0:
                yield start, start + grown, " " * grown, role
        elif old_text != text:
            yield start, x, text, role


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self, desk: Desk, *, colour: bool) -> None:
        super().__init__()
        self._desk = desk
        self._colour = colour
        self._frame: list[Line] = []
        self._drawn_for: tuple[Size, str] | None = None

    @property
    def _theme(self) -> str:
        return self._desk.theme if self._colour else NO_COLOUR

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (self.size, self._theme):
            self._drawn_for, self._frame = (self.size, self._theme), self._desk.frame(*self.size)
        theme, width = self._theme, self.size.width
        lines = self._frame[crop.y : crop.bottom]
        strips = [
            Strip([Segment(text, style_of(theme, role)) for text, role in line], width) for line in lines
        ]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def advance(self) -> Difference | None:
        """Moves on to the desk's present frame."""
        if not self._drawn_for or self._drawn_for[1] != self._theme:
            self.refresh()
            return None
        old, self._frame = self._frame, self._desk.frame(*self._drawn_for[0])
        difference = Difference(old, self._frame, self._theme)
        return difference if difference.rows else None
