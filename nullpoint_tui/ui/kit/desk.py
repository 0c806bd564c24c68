"""All that one terminal shows: a screen, the dialogs over it, a message, and the line of key hints."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any, Protocol, TypeVar

from textual.geometry import Region

from nullpoint_tui.errors import Refusal
from nullpoint_tui.ui.kit.dialogs import Dialog, Reading
from nullpoint_tui.ui.kit.form import Form, Text
from nullpoint_tui.ui.kit.hints import Target, hint_line
from nullpoint_tui.ui.kit.keys import Key, find_key, reachable
from nullpoint_tui.ui.kit.spans import (
    Line,
    accent,
    bad,
    centre,
    cut,
    fit,
    good,
    on,
    plain,
    text_of,
    wrap,
)

T = TypeVar("T")
SMALLEST = (70, 20)
_MESSAGE_LINES = 3
_SPINNER = "◐◓◑◒"
_SPIN_SECONDS = 0.12


class Host(Protocol):
    """What a desk needs from the Textual app around it."""

    remote: bool

    def repaint(self) -> None: ...

    def leave(self, result: Any = None) -> None: ...

    def later(self, seconds: float, run: Callable[[], None]) -> None: ...

    def in_background(self, work: Callable[[], T], done: Callable[[Callable[[], T]], None]) -> None:
        """`done` gets a function that gives the work's result, or raises what it raised."""

    def edit_prose(self, title: str, text: str, save: Callable[[str], None]) -> None: ...


class Desk:
    def __init__(self, host: Host, theme: str) -> None:
        self.host = host
        self.theme = theme
        self.epoch = 1
        """Moves on with each thing that the user does, after which every pane is built afresh."""
        self.dialogs: list[Dialog] = []
        self.targets: list[Target] = []
        """What can be clicked outside the panes."""
        self._message: Line = ()
        self._working: Line = ()
        self._spinner: Iterator[str] | None = None
        self._hints: tuple[object, Line, list[Target]] = (None, (), [])

    def draw_screen(self, width: int, height: int) -> tuple[list[Line], Region]:
        """All but the bottom line, and the part of it that dialogs and messages may cover."""
        raise NotImplementedError

    def screen_keys(self) -> list[Key]:
        raise NotImplementedError

    def click_screen(self, x: int, y: int) -> None:
        raise NotImplementedError

    def scroll_screen(self, x: int, y: int, steps: int) -> None:
        raise NotImplementedError

    def glance(self, width: int) -> str:
        """What stays in sight above the editor."""
        return ""

    def hints_depend_on(self) -> object:
        """What, beside the user's own doing, can change the keys on offer."""
        return None

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def ask(
        self,
        title: str,
        submit: Callable[[str], object],
        value: str = "",
        placeholder: str = "",
        about: str = "",
    ) -> None:
        self.open(Form(title, [Text("", value, placeholder)], submit, about))

    def say(self, text: str, *, refused: bool = False) -> None:
        """Shown until the next key."""
        if len(text) > 60 * _MESSAGE_LINES or "\n" in text:
            self.open(Reading("Not done" if refused else "", text))
        else:
            self._message = bad("✗ ") + plain(text) if refused else good("✓ ") + plain(text)

    def work(
        self, label: str, job: Callable[[], T], done: Callable[[T], object], progress: Callable[[], str] = str
    ) -> None:
        """Runs slow work off the event loop, so that no seat waits for it. `progress` says how far it is."""
        if self._working:
            raise Refusal(f"Still busy, so try again in a moment: {text_of(self._working)}")
        spinner = self._spinner = cycle(_SPINNER)

        def spin() -> None:
            if self._spinner is spinner:
                self._working = accent(f"{next(spinner)} {label}… {progress()}")
                self.host.repaint()
                self.host.later(_SPIN_SECONDS, spin)

        def finished(result: Callable[[], T]) -> None:
            self._working, self._spinner = (), None
            self.handle(lambda: done(result()))

        self.host.in_background(job, finished)
        spin()

    @property
    def dialog(self) -> Dialog | None:
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        return self.dialogs[-1] if self.dialogs else None

    def keys(self) -> list[Key]:
        if dialog := self.dialog:
            dialog.refresh(self.epoch)
            return dialog.keys()
        return self.screen_keys()

    def handle(self, event: Callable[[], object]) -> None:
        """Runs one thing that the user did."""
        self._message = ()
        try:
            event()
        except Refusal as refusal:
            self.say(str(refusal), refused=True)
        self.epoch += 1
        self.host.repaint()

    def press(self, name: str) -> None:
        if key := find_key(self.keys(), name):
            key.run()
        elif self.dialog:
            self.dialog.type(name)

    def paste(self, text: str) -> None:
        if self.dialog:
            self.dialog.paste(text)

    def click(self, x: int, y: int) -> None:
        if run := next((run for region, run in self.targets if region.contains(x, y)), None):
            run()
        elif not (dialog := self.dialog):
            self.click_screen(x, y)
        elif dialog.region.contains(x, y):
            dialog.click(y - dialog.region.y)
        elif not isinstance(dialog, Form):
            dialog.close()

    def scroll(self, x: int, y: int, steps: int) -> None:
        if self.dialog:
            self.dialog.scroll(steps)
        else:
            self.scroll_screen(x, y, steps)

    def frame(self, width: int, height: int) -> list[Line]:
        self.targets = []
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return _too_small(width, height)
        lines, area = self.draw_screen(width, height - 1)
        if dialog := self.dialog:
            self.targets = []
            dialog.refresh(self.epoch)
            dialog.lay_over(lines, area)
        if message := self._message or self._working:
            wrapped = wrap(message, area.width - 2, 2)[:_MESSAGE_LINES]
            for y, line in enumerate(wrapped, area.bottom - len(wrapped)):
                lines[y] = on("cursor", fit(plain(" ") + line, area.width)) + cut(lines[y], area.width, width)
        return [
            *lines,
            on("bar", fit(dialog.bar, width))
            if dialog and dialog.bar
            else self._hint_line(width, height - 1),
        ]

    def _hint_line(self, width: int, y: int) -> Line:
        stamp = (self.epoch, width, y, self.hints_depend_on())
        if stamp != self._hints[0]:
            self._hints = (stamp, *hint_line([key for key in reachable(self.keys()) if key.hint], width, y))
        self.targets += self._hints[2]
        return self._hints[1]


def _too_small(width: int, height: int) -> list[Line]:
    text = (
        f"This terminal is too small: {width}x{height}. Enlarge it to at least {SMALLEST[0]}x{SMALLEST[1]}."
    )
    lines = [centre(line, width) for line in wrap(plain(text), max(2, width))]
    blank = fit((), width)
    return ([blank] * ((height - len(lines)) // 2) + lines + [blank] * height)[:height]
