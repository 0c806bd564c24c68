"""What a player has chosen so far in the wizard. The character is always computed from this alone."""

from typing import Annotated, Literal

from msgspec import Meta

from nullpoint_tui.rules.character import Attribute, Path, Registration
from nullpoint_tui.rules.content import DeckKind
from nullpoint_tui.rules.record import BOUNDED, Label, Name, Rating, Record, Text

Slot = Literal["netghost", "tamer", "first", "second", "third", "fourth"]


class Writing(Record, frozen=True):
    """One card of a Tamer's deck, as far as it is written."""

    kind: DeckKind
    main: Label = ""
    positive: Label = ""
    another: Label = ""
    negative: Label = ""
    inherit: Text = ""

    @property
    def tags(self) -> tuple[str, str, str, str]:
        return self.main, self.positive, self.another, self.negative


class Choices(Record, frozen=True):
    origin: Label = ""
    background: Label = ""
    event: Label = ""
    archetype: Label = ""
    attributes: dict[Attribute, Rating] = {}  # noqa: RUF012 - msgspec copies it
    """Free points spent, not ratings. So are `skills`."""
    skills: Annotated[dict[Name, Rating], BOUNDED] = {}  # noqa: RUF012
    born: Annotated[int, Meta(ge=0, le=9999)] = 0
    path: Path | None = None
    registration: Registration | None = None
    gear: Annotated[tuple[Name, ...], BOUNDED] = ()
    """Purchases, oldest first, with a name once for each one bought."""
    implants: Annotated[tuple[Name, ...], BOUNDED] = ()
    contacts: Annotated[tuple[Name, ...], BOUNDED] = ()
    rewordings: Annotated[dict[Name, Name], BOUNDED] = {}  # noqa: RUF012
    """The player's words for Tags that the lifepath dealt."""
    deck: dict[Slot, Writing] = {}  # noqa: RUF012
    reserve: Annotated[tuple[Slot, ...], Meta(min_length=2, max_length=2)] = ("third", "fourth")
    """A Tamer's two cards that start out of play."""
    name: Label = ""
