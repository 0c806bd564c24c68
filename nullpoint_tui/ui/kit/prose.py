"""The editor for text of several lines."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static, TextArea
from textual.widgets.text_area import EditResult, TextAreaTheme

from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean_prose
from nullpoint_tui.ui.kit.themes import Theme


class ProseArea(TextArea):
    def _replace_via_keyboard(
        self, insert: str, start: tuple[int, int], end: tuple[int, int]
    ) -> EditResult | None:
        # Pasted escape codes would otherwise go straight back to the terminal.
        return super()._replace_via_keyboard(clean_prose(f".{insert}.")[1:-1], start, end)


class ProseScreen(Screen[None]):
    CSS_PATH = "prose.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "save", priority=True)]

    def __init__(
        self, header: str, title: str, text: str, save: Callable[[str], None], colours: Theme
    ) -> None:
        super().__init__()
        self._before = text
        self._save = save
        self._header = Static(Content(header), classes="bar")
        self._status = Static(Content(" esc save and close   ctrl+z undo typing"), classes="bar")
        self._area = ProseArea(text, highlight_cursor_line=False)
        self._area.cursor_blink = False
        # Textual's own cursor and selection are made for a dark background.
        caret = Style(color=colours.back, bgcolor=colours.accent)
        selection = Style(color=colours.strong, bgcolor=colours.cursor)
        self._area.register_theme(TextAreaTheme("own", cursor_style=caret, selection_style=selection))
        self._area.theme = "own"
        self._area.border_title = Content(title)
        self._area.styles.border = ("heavy", colours.accent)
        self._area.styles.border_title_color = colours.heading
        for widget, back in (
            (self._area, colours.back),
            (self._header, colours.bar),
            (self._status, colours.bar),
        ):
            widget.styles.background, widget.styles.color = back, colours.plain

    def compose(self) -> ComposeResult:
        yield from (self._header, self._area, self._status)

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)
        self.set_focus(self._area)

    def show_header(self, header: str) -> None:
        self._header.update(Content(header))

    def _keep(self) -> None:
        if self._area.text != self._before:
            self._save(self._area.text)
            self._before = self._area.text

    def on_unmount(self) -> None:
        """A dropped connection costs nothing that was typed."""
        with suppress(Refusal):
            self._keep()

    def action_save(self) -> None:
        try:
            self._keep()
        except Refusal as refusal:
            self._status.update(Content(f" ✗ {refusal}"))
        else:
            self.app.pop_screen()
