"""The Textual app around a desk: it feeds it input, paints it, and ends safely if anything breaks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from typing import Any, ClassVar, TypeVar, cast

from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.driver import Driver
from textual.message import Message

from nullpoint_tui.crashes import report_crash
from nullpoint_tui.ui.kit.canvas import Canvas
from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.signals import on_stop_signal
from nullpoint_tui.ui.kit.themes import THEMES

T = TypeVar("T")
_WHEEL_ROWS = 2


class DeskApp(App[Any], inherit_bindings=False):
    # The palette takes screenshots on the server, and parses its entries as markup.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = []
    TITLE = "nullpoint"

    desk: Desk

    def __init__(self, *, remote: bool = False, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class)
        self.remote = remote
        self._canvas: Canvas | None = None
        self._paint_due = False
        self._editor_opening: Awaitable[None] | None = None
        self._own_context = copy_context()

    def run_here(self) -> Any:
        """On this process's own terminal."""

        async def until_stopped() -> Any:
            with on_stop_signal(self.leave):
                return await self.run_async()

        return asyncio.run(until_stopped())

    def compose(self) -> ComposeResult:
        self._own_context = copy_context()
        self._canvas = Canvas(self.desk, colour=not self.no_color)
        yield self._canvas

    @property
    def editing(self) -> bool:
        """Whether the prose editor, which is a Textual screen, is open over the desk."""
        return len(self.screen_stack) > 1

    @property
    def wants_input(self) -> bool:
        """Keys typed after quitting, or after a crash, do nothing."""
        return self.is_running and not self._exit

    async def on_event(self, event: events.Event) -> None:
        if not await self.take(event):
            await super().on_event(event)

    async def take(self, event: Message) -> bool:
        """Gives input straight to the desk, unless it is the editor's."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded or self.editing:
            return False
        if self.wants_input:
            self._guarded(self._act_on, event)
        opening, self._editor_opening = self._editor_opening, None
        if opening:
            # Keys typed ahead belong to the screen that has just been pushed.
            await opening
        return True

    def _act_on(self, event: Message) -> None:
        desk = self.desk
        if isinstance(event, events.Key):
            name = event.character if event.is_printable and event.character != " " else event.key
            desk.handle(lambda: desk.press(name or event.key))
        elif isinstance(event, events.Paste):
            desk.handle(lambda: desk.paste(event.text))
        elif isinstance(event, events.MouseDown) and event.button == 1:
            desk.handle(lambda: desk.click(int(event.screen_x), int(event.screen_y)))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            steps = _WHEEL_ROWS if isinstance(event, events.MouseScrollDown) else -_WHEEL_ROWS
            desk.handle(lambda: desk.scroll(int(event.screen_x), int(event.screen_y), steps))

    def notify(self, message: str, *, severity: str = "information", **_: Any) -> None:
        self.desk.handle(lambda: self.desk.say(message, refused=severity == "error"))

    def repaint(self) -> None:
        """Safe to call from another seat's task. Changes that come together are painted once."""
        if not self._paint_due and self.is_running:
            self._paint_due = True
            asyncio.get_running_loop().call_soon(self._guarded, self._paint, context=self._own_context)

    def _paint(self) -> None:
        self._paint_due = False
        if not self._canvas or not self.is_running or not (difference := self._canvas.advance()):
            return
        if not self.editing:
            # Textual would wait for its next frame, up to 17 ms away, and then resend whole lines.
            self._display(self.screen, cast(Any, difference))
        elif show_header := getattr(self.screen, "show_header", None):
            show_header(self._header_text())

    def _guarded(self, run: Callable[..., None], *arguments: Any) -> None:
        try:
            run(*arguments)
        except Exception as error:  # noqa: BLE001 - it ends this seat alone, with a report
            self._handle_exception(error)

    def leave(self, result: Any = None) -> None:
        """Safe to call from outside the app's own tasks."""
        with self._context():
            self.exit(result)

    def later(self, seconds: float, run: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(seconds, self._guarded, run, context=self._own_context)

    def in_background(self, work: Callable[[], T], done: Callable[[Callable[[], T]], None]) -> None:
        future = asyncio.get_running_loop().run_in_executor(None, work)
        future.add_done_callback(lambda _: self._guarded(done, future.result), context=self._own_context)

    def edit_prose(self, title: str, text: str, save: Callable[[str], None]) -> None:
        from nullpoint_tui.ui.kit.prose import ProseScreen

        screen = ProseScreen(self._header_text(), title, text, save, THEMES[self.desk.theme])
        self._editor_opening = self.push_screen(screen)

    def _header_text(self) -> str:
        return self.desk.glance(self.size.width)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """The browser would open on the server."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own prints every local variable, and those hold secrets."""
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
            self.exit(report_crash(error, show_path=not self.remote), return_code=1)
