"""What a table needs from the world outside it: somewhere to write, and who may sit down."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, Protocol

from nullpoint_tui.table.entry import Entry, Kind
from nullpoint_tui.table.state import Campaign


class Seat(NamedTuple):
    name: str
    """Folded, so that it compares as it is."""
    gm: bool = False
    borrowed: bool = False
    """A GM looking through this seat: it can change nothing, and shows nothing private to the player."""

    @property
    def title(self) -> str:
        return seat_title(self.name)


def seat_title(name: str) -> str:
    return "GM" if name == "gm" else name


GM = Seat("gm", gm=True)
"""The seat of the local console. It always exists."""


class Store(Protocol):
    """A campaign's state and log. `backward` and `forward` may be called from other threads."""

    @property
    def state(self) -> Campaign: ...

    @property
    def last_id(self) -> int: ...

    def commit(self, entry: Entry, state: Campaign) -> None:
        """Makes the entry durable and `state` current, or raises `Refusal` and changes nothing."""

    def backward(self, containing: str = "") -> Iterator[Entry]:
        """Entries, newest first, read only as far as the caller goes.

        With `containing` (one folded word), those that cannot hold it may be left out.
        """

    def forward(self, kinds: Collection[Kind] = ()) -> Iterator[Entry]:
        """Entries, oldest first: all of them, or only those of some kinds."""


class Roster(Protocol):
    """The seats, and the ways in to them. Kept apart from the state, so that a campaign can be shared."""

    def seats(self) -> list[Seat]: ...
