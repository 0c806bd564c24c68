"""A seat's desk: five screens inside the chrome, and the keys that work on all of them."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from textual.geometry import Region

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.table import Presence, Table
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui import chrome
from nullpoint_tui.ui.dialogs.command_bar import CommandBar
from nullpoint_tui.ui.dialogs.help import open_help
from nullpoint_tui.ui.dialogs.options import options_form
from nullpoint_tui.ui.dialogs.switching import character_menu, confirm_quit, seat_menu
from nullpoint_tui.ui.kit.desk import Desk, Host
from nullpoint_tui.ui.kit.dialogs import Reading
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.page import REST_KEY
from nullpoint_tui.ui.kit.spans import Line, text_of
from nullpoint_tui.ui.preferences import load_preferences
from nullpoint_tui.ui.screens.screens import DICE, LIFEPATH, LOG, PANEL, SHEET, Screens
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.waiting import banners

_LOG_BESIDE_FROM = 112
_HEAD_LINES = 2


class Console(Desk):
    def __init__(self, host: Host, table: Table, seat: Seat) -> None:
        self.preferences = load_preferences(seat.name)
        super().__init__(host, self.preferences.theme)
        self._table = table
        self._own_seat = seat
        self._history: list[str] = []
        self._log: tuple[object, list[Line]] = (None, [])
        self._presence = Presence(seat, self._changed, self._noticed)
        self._sit(seat)

    def _sit(self, seat: Seat) -> None:
        self.sitting = Sitting(self._table, seat, self)
        self.screens = Screens(self.sitting, lambda: self.preferences.animation)
        self._banners: tuple[object, list[chrome.Banner]] = (None, [])
        making_one = find(self.sitting.view.drafts, seat.name) or not self.sitting.character
        self.screens.show(PANEL if seat.gm else LIFEPATH if making_one else SHEET)

    def join(self) -> None:
        self._table.join(self._presence)

    def part(self) -> None:
        self._table.leave(self._presence)

    def _changed(self, seen: Seen | None) -> None:
        if self.sitting.seat.borrowed:
            self.sitting.read_feed()
        elif seen:
            self.sitting.feed.add(seen)
        self.host.repaint()

    def _noticed(self, text: str) -> None:
        # It goes beneath whatever is open, so that it takes no keys from a half-filled form.
        self.dialogs.insert(0, Reading("Notice", text))
        self.epoch += 1
        self.host.repaint()

    def banners(self) -> list[chrome.Banner]:
        view, tray = self.sitting.view, self.screens.tray
        stamp = (view.paused, view.calls, view.teams, view.offers, self.sitting.gm and self.sitting.present())
        if stamp != self._banners[0]:
            found = banners(self.sitting, lambda call: tray().answer(call), lambda: tray().join_team())
            if (seat := self.sitting.seat).borrowed:
                back = Key("V", "go back", partial(self._sit, self._own_seat), hint=False)
                self._banners = stamp, [chrome.Banner(f"You see what {seat.title} sees.", back), *found]
            else:
                self._banners = stamp, list(islice(found, 12))
        return self._banners[1]

    def hints_depend_on(self) -> object:
        page = self.screens.page
        return (
            self.dialog,
            page.focus,
            page.focus and page.focus.row,
            self.sitting.view.calls,
            self.sitting.view.teams,
        )

    def screen_keys(self) -> list[Key]:
        self.screens.page.refresh(self.epoch)
        return [*self.screens.page.keys(), *self.global_keys()]

    def global_keys(self) -> list[Key]:
        sitting, screens = self.sitting, self.screens

        def quiet(names: str, label: str, run: Callable[[], object]) -> Key:
            return Key(names, label, run, hint=False)

        keys = [
            *(banner.key for banner in self.banners() if banner.key),
            Key(":", "command|the command bar", self.open_command_bar),
            Key(
                "?",
                "help",
                lambda: open_help(sitting, screens.page.keys(), self.global_keys(), self.open_command_bar),
            ),
            *(
                quiet(str(at + 1), f"go to {title}", partial(screens.show, at))
                for at, title in enumerate(screens.titles)
            ),
            Key(
                "c",
                "character|turn to another character",
                lambda: character_menu(sitting),
                hint=screens.at in (SHEET, DICE),
            ),
            sitting.key("u", "undo", "undo"),
            sitting.key("U", "redo", "redo", hint=False),
            quiet("t", "talk to the table", lambda: self.open_command_bar("say ")),
            quiet("T", "whisper", lambda: self.open_command_bar("whisper ")),
            quiet("/", "search the log", lambda: screens.log().ask_words()),
            quiet(REST_KEY, "read what is cut short", self._read_rest),
            sitting.key("!", "pause the table, unnamed", "pause", hint=False),
            quiet(",", "options: theme and animation", self._options),
            Key("q", "quit", lambda: confirm_quit(sitting)),
        ]
        if sitting.gm:
            keys.append(quiet("V", "view the table as a player", lambda: seat_menu(sitting, self._sit)))
        return keys

    def open_command_bar(self, text: str = "") -> None:
        self.open(CommandBar(self.sitting, self._history, text))

    def _read_rest(self) -> None:
        if not (rows := self.screens.page.rest()):
            raise Refusal("There is nothing more to read here.")
        self.open(Reading("In full", rows))

    def _options(self) -> None:
        self.open(
            options_form(self, self._own_seat.name, lambda chosen: setattr(self, "preferences", chosen))
        )

    def press(self, name: str) -> None:
        if name in ("ctrl+c", "ctrl+q") and not self.dialog:
            confirm_quit(self.sitting)
        else:
            super().press("escape" if name in ("ctrl+c", "ctrl+q") else name)

    def draw_screen(self, width: int, height: int) -> tuple[list[Line], Region]:
        view, screens, seat = self.sitting.view, self.screens, self.sitting.seat
        head = [
            chrome.header(view.name, view.scene, view.tokens, width),
            chrome.tabs(screens.titles, screens.at, view.session, seat.title, width),
        ]
        height -= _HEAD_LINES
        beside = width >= _LOG_BESIDE_FROM and screens.at != LOG
        log_width = min(60, max(36, width * 3 // 10)) if beside else width
        log_height = height if beside else (screens.at == PANEL) + (3 if height < 30 else 5)
        area = Region(0, _HEAD_LINES, width - log_width * beside, height - log_height * (not beside))
        page = screens.page.draw(area.width, area.height, self.epoch, active=not self.dialog)
        stamp = (self.sitting.feed, self.sitting.feed.version, self.banners(), beside, log_width, log_height)
        if stamp != self._log[0]:
            draw = chrome.log_column if beside else chrome.log_strip
            self._log = stamp, draw(self.sitting.feed, self.banners(), log_width, log_height)
        log = self._log[1]
        x, y = (area.right, area.y) if beside else (0, area.bottom)
        for line, key in chrome.banner_buttons(log, self.banners()):
            self.targets.append((Region(x, y + line, log_width, 1), key.run))
        body = [left + right for left, right in zip(page, log, strict=True)] if beside else page + log
        return head + body, area

    def glance(self, width: int) -> str:
        view = self.sitting.view
        header = chrome.header(view.name, view.scene, view.tokens, width)
        return "\n".join(map(text_of, [header, *chrome.log_strip(self.sitting.feed, (), width, 2)]))

    def click_screen(self, x: int, y: int) -> None:
        if y == 1 and (tab := chrome.tab_at(self.screens.titles, x)) is not None:
            self.screens.show(tab)
        else:
            self.screens.page.click(x, y - _HEAD_LINES)

    def scroll_screen(self, x: int, y: int, steps: int) -> None:
        self.screens.page.scroll(x, y - _HEAD_LINES, steps)
