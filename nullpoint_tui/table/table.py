"""The table: every change to a campaign passes through `run`, and reaches the disk before any seat."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random, SystemRandom

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.content import Content
from nullpoint_tui.table import changes, commands  # noqa: F401 - importing registers the commands
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.entry import Entry
from nullpoint_tui.table.ports import GM, Hosting, Roster, Seat, Store
from nullpoint_tui.table.registry import Handler, dispatch
from nullpoint_tui.table.reports import entry_json, entry_line
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.table.views import Seen, Viewer, see
from nullpoint_tui.text import clean, fold, shorten, suggestion
from nullpoint_tui.words import Words

logger = logging.getLogger(__name__)

_WHILE_PAUSED = ("say", "whisper", "note", "safety")


@dataclass(eq=False)
class Presence:
    """A screen or a line-mode connection, listening to the table as one seat."""

    seat: Seat
    changed: Callable[[Seen | None], None]
    """Called after each change, with its log entry if this seat may see one. It must not block."""
    noticed: Callable[[str], None] | None = None
    """Called on a GM's seat with news about the files, which is not part of the game's log."""


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Table:
    def __init__(
        self,
        store: Store,
        roster: Roster,
        load_content: Callable[[tuple[str, ...]], Content],
        dice: Random | None = None,
        clock: Callable[[], datetime] = _now,
    ) -> None:
        self.store = store
        self.roster = roster
        self.load_content = load_content
        """Gives the starter content with the named packs laid over it."""
        self.dice = dice or SystemRandom()
        self.clock = clock
        self.hosting: Hosting | None = None
        self.present: list[Presence] = []
        self.after_commit: list[Callable[[Entry], None]] = []
        """Housekeeping, such as backups and recaps. Nothing that talks to a seat belongs here."""
        self.notices: list[str] = []
        """News for the GM that no GM was present to get."""
        self._viewers: dict[Seat, Viewer] = {}
        self._content: tuple[tuple[str, ...], Content] | None = None

    @property
    def content(self) -> Content:
        packs = self.store.state.settings.packs
        if not self._content or self._content[0] != packs:
            self._content = packs, self.load_content(packs)
            for problem in self._content[1].problems:
                self.notice(problem)
        return self._content[1]

    def forget_content(self) -> None:
        self._content = None

    def check_packs(self) -> None:
        """Has the GM told of a broken pack now, not at the first roll that needs it."""
        if self.store.state.settings.packs:
            _ = self.content

    def seats(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in (GM, *self.roster.seats())}

    def seat(self, name: str) -> Seat:
        seats = self.seats()
        if fold(name) not in seats:
            hint = suggestion(name, seats) or " Make it with `invite`."
            raise Refusal(f'There is no seat "{shorten(clean(name))}".{hint}')
        return seats[fold(name)]

    def view(self, seat: Seat) -> Campaign:
        seat = seat._replace(playing="") if seat.playing else seat
        if seat not in self._viewers:
            self._viewers[seat] = Viewer(seat)
        return self._viewers[seat].view(self.store.state)

    def join(self, presence: Presence) -> None:
        self.present.append(presence)
        waiting, self.notices = self.notices, []
        for text in waiting:
            self.notice(text)
        self.check_packs()
        self.announce()

    def notice(self, text: str) -> None:
        """Tells the GMs something, now or when one next joins."""
        listeners = [one.noticed for one in self.present if one.seat.gm and one.noticed]
        for noticed in listeners or [self.notices.append]:
            noticed(text)

    def leave(self, presence: Presence) -> None:
        if presence in self.present:
            self.present.remove(presence)
            self.announce()

    def run(self, seat: Seat, line: str) -> Reply:
        """Carries out one command, or raises `Refusal` and changes nothing."""
        return self.perform(seat, dispatch, line)

    def perform(self, seat: Seat, handler: Handler, line: str = "") -> Reply:
        """As `run`, for an action that brings more than a line of text, such as a file to import."""
        act = Action(self, seat, self.dice)
        handler(act, Words(line))
        if seat.borrowed and (act.entry or act.effect):
            raise Refusal(f"You are only looking through {seat.title}'s seat. Go back to your own to act.")
        if act.entry:
            self._commit(act, act.entry)
        return act.effect() if act.effect else act.reply

    def rehearse(self, seat: Seat, words: Words) -> Action:
        """Runs a command with throwaway dice and commits nothing."""
        act = Action(self, seat, Random(0))
        dispatch(act, words)
        return act

    def _commit(self, act: Action, entry: Entry) -> None:
        before = self.store.state
        if before.paused and not act.seat.gm and entry.kind not in _WHILE_PAUSED:
            raise Refusal("The table is paused. You can still talk; the GM resumes play.")
        entry = replace(entry, changes=changes.difference(before, act.state))
        # Going by the entry, not by `act.state`, keeps memory exactly what a replay would give.
        self.store.commit(entry, changes.apply(before, entry.changes))
        if seen := see(entry, act.seat):
            act.reply.seen = None if entry.quiet else seen
            act.reply.text = act.reply.text or entry_line(seen)
            act.reply.data = entry_json(seen, act.seat) | act.reply.data
        self.announce(entry)
        for housekeeping in self.after_commit:
            housekeeping(entry)

    def announce(self, entry: Entry | None = None) -> None:
        """Tells every seat to look again."""
        for presence in list(self.present):
            try:
                presence.changed(see(entry, presence.seat) if entry and not entry.quiet else None)
            except Exception:
                # The action is saved, and one broken seat must not keep it from the others.
                logger.exception("Seat %s could not be updated", presence.seat.name)
