"""The Textual app for one seat."""

from functools import cache
from importlib import import_module

from textual.driver import Driver

from nullpoint_tui.packs.starter import starter
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.table import Table
from nullpoint_tui.ui.console import Console
from nullpoint_tui.ui.kit.host import DeskApp

_FIRST_FRAME_SECONDS = 0.05


@cache
def _load_ahead() -> None:
    """What the first screen does without, and the first roll or odds would otherwise wait for."""
    starter()
    import_module("icepool")


class ConsoleApp(DeskApp):
    desk: Console

    def __init__(
        self, table: Table, seat: Seat, *, remote: bool = False, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(remote=remote, driver_class=driver_class)
        self._table = table
        self._seat = seat

    def on_load(self) -> None:
        # Together, so that no entry falls between the log that the desk reads and those that it is sent.
        self.desk = Console(self, self._table, self._seat)
        self.desk.join()

    def on_ready(self) -> None:
        self.later(_FIRST_FRAME_SECONDS, lambda: self.in_background(_load_ahead, lambda result: result()))

    async def _shutdown(self) -> None:
        """Textual runs this however the app ends, which is not so of `on_unmount`."""
        if hasattr(self, "desk"):
            self.desk.part()
        await super()._shutdown()
