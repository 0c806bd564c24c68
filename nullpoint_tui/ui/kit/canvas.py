"""The one widget. Textual asks it for whole frames; a change is sent at once, as the cells that differ."""

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.spans import Line, width_of
from nullpoint_tui.ui.kit.themes import NO_COLOUR, style_of, transition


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
            start, end, shorter = 0, 0, min(len(was), len(now))
            while start < shorter and was[start] == now[start]:
                start += 1
            while start + end < shorter and was[-1 - end] == now[-1 - end]:
                end += 1
            codes.append(f"\x1b[{y + 1};{width_of(now[:start]) + 1}H")
            for text, wanted in now[start : len(now) - end]:
                # Bare spaces look the same in any quiet ink.
                if (
                    wanted != role
                    and text
                    and not (wanted == "plain" and role in _QUIET_INKS and text.isspace())
                ):
                    codes.append(transition(self._theme, system, role, wanted))
                    role = wanted
                codes.append(text)
        return "".join(codes) + "\x1b[0m"


_QUIET_INKS = frozenset(("strong", "dim", "faint", "accent", "heading", "good", "bad", "warn"))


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
