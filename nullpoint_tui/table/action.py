"""One command in progress. It builds a new state and a log entry; only the table commits them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.record import by_name, find, put
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.entry import GMS, Entry, Kind
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.views import Seen, controls, seat_character
from nullpoint_tui.words import Words

if TYPE_CHECKING:
    from nullpoint_tui.table.table import Table


@dataclass
class Reply:
    """What the seat that gave a command is told."""

    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    """The same for JSON."""
    seen: Seen | None = None
    """The command's log entry."""
    file: tuple[str, bytes] | None = None
    """A safe file name, and a document to hand over."""
    job: Callable[[], "Reply"] | None = None
    """Slow work that gives the real reply. It changes no state, and may run on another thread."""

    def finished(self) -> "Reply":
        return self.job() if self.job else self


class Action:
    """Commands can be tried and thrown away, for completion and previews, so they have no side effects."""

    def __init__(self, table: "Table", seat: Seat, dice: Random) -> None:
        self.table = table
        self.seat = seat
        self.dice = dice
        self.state = table.store.state
        self.view = table.view(seat)
        """Names are looked up here, so that neither a match nor a refusal gives a secret away."""
        self.entry_id = table.store.last_id + 1
        self.entry: Entry | None = None
        self.reply = Reply()
        self.effect: Callable[[], Reply] | None = None
        """Work outside the state, such as issuing a code. It runs only if the command is for real."""
        self.named: Character | None = None
        """The character given with `as NAME`."""
        self.planned: Roll | None = None
        """A roll whose odds were asked for."""

    @property
    def content(self) -> Content:
        return self.table.content

    def update(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def record(self, kind: Kind, text: str = "", **fields: Any) -> None:
        """Sets the log entry. It belongs to the game session in which the command began."""
        fields = {"seat": self.seat.name, "who": self.seat.title, "scene": self.state.scene, **fields}
        self.entry = Entry(
            self.entry_id, self.table.clock(), kind, self.view.session.number, text=text, **fields
        )

    def require_gm(self, what: str) -> None:
        if not self.seat.gm:
            raise Refusal(f"Only the GM can {what}.")

    def pick_character(self, words: Words) -> Character:
        return words.pick(by_name(self.view.characters), "a character at this table")

    def own_character(self) -> Character | None:
        """The character named with `as`, or else the seat's own, as it stands in this action."""
        character = self.named or seat_character(self.view, self.seat)
        if character and not controls(self.seat, character):
            raise Refusal(f"{character.name} is not yours to play. Ask the GM.")
        return character and find(self.state.characters, character.name)

    def character(self) -> Character:
        if character := self.own_character():
            return character
        if self.seat.gm and self.view.characters:
            raise Refusal(
                f"Say whose it is: start the command with, for one, `as {self.view.characters[0].name}`."
            )
        raise Refusal("This seat has no character yet. Make one with `lifepath` or `runner random`.")

    def runner(self) -> Character:
        character = self.character()
        if character.kind != "runner":
            raise Refusal(f"{character.name} is a Tamer, and has cards in place of Attributes and gear.")
        return character

    def save(self, character: Character) -> None:
        self.update(characters=put(self.state.characters, character))

    def between(self, character: Character) -> tuple[str, ...]:
        """The audience for what only a character's player and the GMs may know."""
        return (GMS, character.seat.casefold()) if character.seat else (GMS,)
