"""One seat at the table, as its screens know it: what it may see, and a way to give commands."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice
from pathlib import Path

from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.storage.files import expanded, refusing, shown
from nullpoint_tui.table import history, previews
from nullpoint_tui.table.action import Reply
from nullpoint_tui.table.commands.arrivals import admit
from nullpoint_tui.table.ports import Hosting, Seat
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.table.table import Table
from nullpoint_tui.table.views import Seen, controls, seat_character
from nullpoint_tui.ui.feed import Feed
from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.dialogs import Menu
from nullpoint_tui.ui.kit.form import Field, Form
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Row
from nullpoint_tui.words import quote


class Sitting:
    """Screens reach the table only through this, so they never hold the whole state."""

    def __init__(self, table: Table, seat: Seat, desk: Desk) -> None:
        self._table = table
        self._seat = seat
        self.desk = desk
        self.read_feed()
        self.gm = seat.gm
        self._chosen = ""
        self._cast: tuple[object, Character | None, Character | None] = (None, None, None)

    def read_feed(self) -> None:
        self.feed = Feed(history.newest_first(self._table.store, self._seat))

    @property
    def view(self) -> Campaign:
        return self._table.view(self._seat)

    @property
    def content(self) -> Content:
        return self._table.content

    @property
    def seat(self) -> Seat:
        return self._seat._replace(playing=self.character.name) if self.character else self._seat

    @property
    def hosting(self) -> Hosting | None:
        return self._table.hosting

    def seats(self) -> list[Seat]:
        return list(self._table.seats().values())

    def present(self) -> frozenset[str]:
        return frozenset(presence.seat.name for presence in self._table.present)

    @property
    def shown(self) -> Character | None:
        """The character on the sheet, who may be someone else's."""
        return self._characters()[0]

    @property
    def character(self) -> Character | None:
        """The character that this seat's commands mean."""
        return self._characters()[1]

    def _characters(self) -> tuple[Character | None, Character | None]:
        view = self.view
        stamp = (view.characters, view.playing, self._chosen)
        if stamp != self._cast[0]:
            own = seat_character(view, self._seat._replace(playing=self._chosen))
            if self.gm and not own:
                own = next((one for one in view.characters if not one.retired), None)
            self._cast = stamp, find(view.characters, self._chosen) or own, own
        return self._cast[1:]

    def choose(self, name: str) -> None:
        self._chosen = name

    def controls(self, character: Character) -> bool:
        return controls(self._seat, character)

    def run(self, line: str) -> Reply:
        """Gives a command, and shows whatever of its reply the log does not."""
        before, was = self.view, self.shown
        reply = self._table.run(self.seat, line)
        self._keep_character(before, was)
        if reply.job:
            self.desk.work(line.split()[0], reply.job, self._show)
        else:
            self._show(reply)
        return reply

    def _keep_character(self, before: Campaign, was: Character | None) -> None:
        """The sheet follows a rename, and turns to a character that this seat has just made or taken up."""
        now = self.view.characters
        if len(now) > len(before.characters) or self.view.playing != before.playing:
            self._chosen = ""
        elif was and len(now) == len(before.characters) and not find(now, was.name):
            self._chosen = now[before.characters.index(was)].name

    def _show(self, reply: Reply) -> None:
        if reply.file:
            self.desk.say(f"{self._hand_over(*reply.file)} {reply.text}".strip())
        elif "undoes" in reply.data:
            if reply.data["undoes"]:
                self.desk.say(" ".join(reply.data["undoes"]))
        elif reply.text and not reply.seen:
            self.desk.say(reply.text)

    def _hand_over(self, name: str, data: bytes) -> str:
        if self.desk.host.remote:
            ask = "recap md" if "recap" in name else f"sheet {Path(name).suffix[1:]}"
            return f"A screen cannot send a file. From your own shell, add to your ssh line: {ask} > {name}"
        names = (Path(name).with_stem(f"{Path(name).stem}-{n}") if n > 1 else Path(name) for n in count(1))
        path = next(one for one in names if not one.exists()).absolute()
        with refusing(f"write {shown(path)}"), path.open("xb") as file:
            file.write(data)
        return f"Saved as {shown(path)}."

    def import_runner(self, typed: str) -> None:
        """For the host's own screen alone, as it reads the host's files."""
        from nullpoint_tui.runner_file import read_runner

        found = read_runner(expanded(Path(typed)))
        self._table.perform(self._seat, lambda act, _: admit(act, found.character, found.meters))
        self._chosen = ""

    def planned_roll(self, line: str) -> Roll | None:
        return previews.planned_roll(self._table, self.seat, line)

    def completions(self, typed: str) -> list[tuple[str, str]]:
        return previews.completions(self._table, self.seat, typed)

    def usage(self, typed: str) -> str:
        return previews.usage(self._table, self.seat, typed)

    def search(self, wanted: history.Search, most: int, show: Callable[[list[Seen]], None]) -> None:
        found: list[Seen] = []
        matches = islice(history.search(self._table.store, self._seat, wanted), most)
        self.desk.work(
            "searching the log",
            lambda: found.extend(matches),
            lambda _: show(found),
            lambda: f"{len(found)} found",
        )

    def do(self, line: str) -> Callable[[], object]:
        return lambda: self.run(line)

    def key(self, names: str, label: str, line: str, *, hint: bool = True) -> Key:
        return Key(names, label, self.do(line), hint)

    def asking(self, title: str, start: str, value: str = "", placeholder: str = "") -> Callable[[], None]:
        """Asks for one line of text, to go on the end of a command."""
        return lambda: self.desk.ask(
            title, lambda text: self.run(f"{start} {quote(text)}"), value, placeholder
        )

    def form(self, title: str, fields: Sequence[Field], line: Callable[..., str], about: str = "") -> None:
        """`line` makes the command from the fields' values."""
        self.desk.open(Form(title, fields, lambda *values: self.run(line(*values)), about))

    def menu(self, title: str, choices: Iterable[Row], empty: str = "Nothing to choose.") -> None:
        self.desk.open(Menu(title, choices, empty=empty))

    def edit_prose(self, title: str, start: str, text: str) -> None:
        def save(written: str) -> None:
            self.run(f"{start} {quote(written)}")

        self.desk.host.edit_prose(title, text, save)


def remark(text: str) -> str:
    """The `# text` that ends a command, or nothing."""
    return f" # {quote(text)}" if text else ""
