"""The Textual app for one seat."""

from textual.driver import Driver

from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.table import Table
from nullpoint_tui.ui.console import Console
from nullpoint_tui.ui.kit.host import DeskApp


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

    async def _shutdown(self) -> None:
        """Textual runs this however the app ends, which is not so of `on_unmount`."""
        if hasattr(self, "desk"):
            self.desk.part()
        await super()._shutdown()
