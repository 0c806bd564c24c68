"""The app that runs before a campaign is open: the picker, under the console's name."""

from textual.geometry import Region

from nullpoint_tui.storage.library import Library
from nullpoint_tui.table.ports import GM
from nullpoint_tui.ui.dialogs.help import key_rows
from nullpoint_tui.ui.dialogs.options import options_form
from nullpoint_tui.ui.kit.desk import Desk, Host
from nullpoint_tui.ui.kit.dialogs import Menu
from nullpoint_tui.ui.kit.host import DeskApp
from nullpoint_tui.ui.kit.keys import Key, reachable
from nullpoint_tui.ui.kit.spans import Line, accent, centre, dim, fit, heading, plain
from nullpoint_tui.ui.preferences import load_preferences
from nullpoint_tui.ui.screens.picker import Picker

_NAME = (
    ("┏┓╻╻ ╻╻  ╻  ", "   ", "┏━┓┏━┓╻┏┓╻╺┳╸", " ╭╴╶╮"),
    ("┃┗┫┃ ┃┃  ┃  ", "   ", "┣━┛┃ ┃┃┃┗┫ ┃ ", " │  │"),
    ("╹ ╹┗━┛┗━╸┗━╸", "╺━╸", "╹  ┗━┛╹╹ ╹ ╹ ", " ╰╴╶╯"),
)
_MOST_WIDTH, _MOST_HEIGHT = 96, 27


class Lobby(Desk):
    def __init__(self, host: Host, library: Library) -> None:
        super().__init__(host, load_preferences(GM.name).theme)
        self._picker = Picker(self, library)
        self._corner = (0, 0)

    def screen_keys(self) -> list[Key]:
        self._picker.refresh(self.epoch)
        return [
            *self._picker.keys(),
            Key(",", "options", lambda: self.open(options_form(self, GM.name))),
            Key("q ctrl+c ctrl+q", "quit", self.host.leave),
            Key("?", "help", lambda: self.open(Menu("Keys", key_rows(reachable(self.screen_keys()))))),
        ]

    def draw_screen(self, width: int, height: int) -> tuple[list[Line], Region]:
        blank = fit((), width)
        name = [heading(null) + dim(bar) + accent(point) + dim(call) for null, bar, point, call in _NAME]
        top = [blank, *(centre(line, width) for line in name)]
        top += [centre(dim("An unofficial console for Null_Point() and Netghosts"), width), blank]
        across, down = min(width, _MOST_WIDTH), min(height - len(top), _MOST_HEIGHT)
        top = [blank] * ((height - len(top) - down) // 3) + top
        self._corner = ((width - across) // 2, len(top))
        page = self._picker.draw(across, down, self.epoch, active=not self.dialog)
        lines = top + [fit(plain(" " * self._corner[0]) + line, width) for line in page]
        return lines + [blank] * (height - len(lines)), Region(0, 0, width, height)

    def click_screen(self, x: int, y: int) -> None:
        self._picker.click(x - self._corner[0], y - self._corner[1])

    def scroll_screen(self, x: int, y: int, steps: int) -> None:
        self._picker.scroll(x - self._corner[0], y - self._corner[1], steps)


class LobbyApp(DeskApp):
    """It ends with the campaign picked, or nothing. `trouble` is why the last one did not open."""

    def __init__(self, library: Library, trouble: str = "") -> None:
        super().__init__()
        self.desk = Lobby(self, library)
        if trouble:
            self.desk.say(trouble, refused=True)
