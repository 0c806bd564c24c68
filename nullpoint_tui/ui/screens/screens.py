"""A seat's five screens. Each is loaded and built when it is first shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from nullpoint_tui.ui.kit.page import Page
from nullpoint_tui.ui.sitting import Sitting

if TYPE_CHECKING:
    from nullpoint_tui.ui.screens.log import LogPage
    from nullpoint_tui.ui.screens.tray.page import Tray

LIFEPATH, SHEET, DICE, PANEL, LOG = range(5)


class Screens:
    def __init__(self, sitting: Sitting, animated: Callable[[], bool]) -> None:
        self._sitting = sitting
        self._animated = animated
        self._pages: dict[int, Page] = {}
        self.at = PANEL

    @property
    def titles(self) -> tuple[str, ...]:
        first = "Lifepath" if self._sitting.view.settings.has_runners else "New Tamer"
        return first, "Sheet", "Dice", "Facilitator" if self._sitting.gm else "Table", "Log"

    def show(self, at: int) -> None:
        self.at = at

    @property
    def page(self) -> Page:
        if self.at not in self._pages:
            self._pages[self.at] = self._build()
        return self._pages[self.at]

    def tray(self) -> "Tray":
        self.show(DICE)
        return cast("Tray", self.page)

    def log(self) -> "LogPage":
        self.show(LOG)
        return cast("LogPage", self.page)

    def _build(self) -> Page:
        sitting = self._sitting
        if self.at == LIFEPATH:
            from nullpoint_tui.ui.screens.wizard import Wizard

            return Wizard(sitting, finished=lambda: self.show(SHEET))
        if self.at == SHEET:
            from nullpoint_tui.ui.screens.sheet.page import Sheet

            return Sheet(sitting, self.tray, make_one=lambda: self.show(LIFEPATH))
        if self.at == DICE:
            from nullpoint_tui.ui.screens.tray.page import Tray

            return Tray(sitting, self._animated)
        if self.at == LOG:
            from nullpoint_tui.ui.screens.log import LogPage

            return LogPage(sitting)
        from nullpoint_tui.ui.screens.panel.page import Panel

        return Panel(sitting, open_sheet=lambda: self.show(SHEET))
