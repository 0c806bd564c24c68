"""The campaign picker's list, and what can be done to a campaign that is not open."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, cast

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Game
from nullpoint_tui.storage.files import expanded, shown
from nullpoint_tui.storage.library import Library
from nullpoint_tui.storage.summary import Summary
from nullpoint_tui.table.state import new_campaign
from nullpoint_tui.text import count, listing
from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.dialogs import Menu, Reading, action, choice
from nullpoint_tui.ui.kit.form import Form, Pick, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.page import Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph
from nullpoint_tui.ui.kit.spans import bad, dim, strong

_GAMES: dict[Game, tuple[str, str]] = {
    "both": ("both games", "Runners who also hold Tag cards. Pool and Tag rolls."),
    "nullpoint": ("Null_Point()", "Runners and pool rolls, with no cards."),
    "netghosts": ("Netghosts", "Tamers with six-card decks, and Tag rolls."),
}
_DICE: tuple[Literal[10, 6], ...] = (10, 6)


class Picked(NamedTuple):
    folder: Path
    hosted: bool = False


class Picker(Page):
    has_detail = True

    def __init__(self, desk: Desk, library: Library) -> None:
        super().__init__()
        self._desk = desk
        self._library = library
        self._listing = library.listing()
        self._pane = Pane("Campaigns", self._rows)

    def columns(self, width: int, height: int) -> list[Column]:
        return [Column(1, [self._pane])]

    def _rows(self) -> Iterator[Row]:
        for one in self._listing:
            facts = f"{_GAMES[one.rules][0]} · session {one.session} · {one.played.astimezone():%Y-%m-%d}"
            scene = one.scene and f", in the scene {one.scene}"
            detail = f"{count(one.characters, 'character')}{scene}. Kept in {shown(one.folder)}"
            right = bad("cannot be opened") if one.problem else dim(facts)
            yield Row(
                strong(one.name),
                right,
                partial(self._campaign_keys, one),
                one.folder.name,
                one.problem or detail,
            )
        if not self._listing:
            yield paragraph(dim("No campaigns yet. Start one, or look around the demo first."))
        yield Row()
        yield action(
            "Start a new campaign",
            self._new,
            f"It is kept in {shown(self._library.folder)}, and saves itself.",
        )
        yield action("Play the demo", self._demo, "A copy of Neon Rain: four runners, and a scene under way.")

    def page_keys(self) -> list[Key]:
        load = partial(
            self._desk.ask,
            "Import the file",
            lambda path: self._slowly(
                "importing", lambda: self._library.import_campaign(expanded(Path(path)))
            ),
        )
        return [
            Key("n", "new", self._new),
            Key("d", "demo", self._demo),
            Key("i", "import a campaign", load, hint=False),
            Key("A", "bring one back from the archive", self._archive_menu, hint=False),
        ]

    def _campaign_keys(self, one: Summary) -> Iterator[Key]:
        desk, library, folder = self._desk, self._library, one.folder
        if one.problem:
            yield Key("enter", "why not", lambda: desk.open(Reading(one.name, one.problem)))
            if one.recoverable:
                yield Key(
                    "R",
                    "recover the last good state",
                    partial(self._slowly, "recovering", lambda: library.recover(folder)),
                )
        else:
            yield Key("enter", "play", lambda: desk.host.leave(Picked(folder)))
            yield Key("h", "host", lambda: desk.host.leave(Picked(folder, hosted=True)))
            yield Key(
                "r",
                "rename",
                lambda: desk.ask("New name", lambda name: self._done(library.rename(folder, name)), one.name),
                hint=False,
            )
            copy = partial(
                desk.ask,
                "The copy's name",
                lambda name: self._slowly("copying", lambda: library.duplicate(folder, name)),
                f"{one.name} 2",
            )
            yield Key("c", "duplicate", copy, hint=False)
            yield Key(
                "e",
                "export as one file",
                partial(desk.ask, "Export to", partial(self._export, folder), f"{folder.name}.toml"),
                hint=False,
            )
        yield Key("b", "backups", partial(self._backup_menu, one))
        yield Key("a", "archive", partial(self._archive, one), hint=False)

    def _archive(self, one: Summary) -> None:
        self._library.archive(one.folder)
        self._done([f"Archived {one.name}. Press A to bring it back."])

    def _done(self, result: Path | list[str]) -> None:
        """`result` is a campaign to point at, or sentences to show."""
        self._listing = self._library.listing()
        if isinstance(result, Path):
            self.point_at(self._pane, result.name)
        elif result:
            self._desk.say(" ".join(result))

    def _slowly(self, label: str, job: Callable[[], Path | list[str]]) -> None:
        self._desk.work(label, job, self._done)

    def _export(self, folder: Path, typed: str) -> None:
        target = expanded(Path(typed))
        if not typed or target.exists():
            raise Refusal("Give the name of a file that is not there yet.")
        self._slowly(
            "exporting",
            lambda: [f"Saved as {shown(target.absolute())}.", *self._library.export(folder, target)],
        )

    def _backup_menu(self, one: Summary) -> None:
        about = "What it replaces is backed up first."
        choices = (
            choice(
                backup.title,
                partial(self._slowly, "restoring", partial(self._library.restore, one.folder, backup.number)),
                detail=about,
            )
            for backup in self._library.backups(one.folder)
        )
        self._desk.open(
            Menu(f"Restore {one.name}", choices, width=66, empty="No backups yet. They are made as you play.")
        )

    def _archive_menu(self) -> None:
        def bring_back(folder: Path) -> None:
            self._done(self._library.unarchive(folder))

        choices = (
            choice(one.name, partial(bring_back, one.folder)) for one in self._library.archived.listing()
        )
        self._desk.open(Menu("Bring back", choices, empty="The archive is empty."))

    def _demo(self) -> None:
        self._desk.host.leave(Picked(self._library.demo()))

    def _new(self) -> None:
        from nullpoint_tui.rules.forecast import chances, percent
        from nullpoint_tui.rules.roll import Roll

        def create(name: str, rules: str, die: str) -> None:
            campaign = new_campaign(name, cast(Game, rules), 6 if die == "6" else 10)
            self._desk.host.leave(Picked(self._library.create(campaign)))

        odds = listing(f"{percent(chances(Roll('pool', 3, die, 6))['success'])} on d{die}" for die in _DICE)
        fields = [
            Text("Name"),
            Pick(
                "Rules",
                {name: game for game, (name, _) in _GAMES.items()},
                notes=[about for _, about in _GAMES.values()],
            ),
            Pick(
                "Pool die",
                {f"d{die}": str(die) for die in _DICE},
                notes=[f"3 dice at Difficulty 6 succeed {odds}."] * 2,
            ),
        ]
        self._desk.open(Form("New campaign", fields, create))
