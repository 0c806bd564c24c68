"""What a table needs from the world outside it: somewhere to write, who may sit down, and a server."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, Protocol

from nullpoint_tui.table.entry import Entry, Kind
from nullpoint_tui.table.state import Campaign


class Seat(NamedTuple):
    name: str
    """Folded, so that it compares as it is."""
    gm: bool = False
    borrowed: bool = False
    """A GM looking through this seat: it can change nothing, and shows nothing private to the player."""
    playing: str = ""
    """The character that a screen is showing, which its commands mean if the seat controls it."""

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

    def backward(self, clue: str = "") -> Iterator[Entry]:
        """Entries, newest first, read only as far as the caller goes.

        Those that do not hold `clue`, a run of folded letters, may be left out, unless they undo or redo.
        """

    def forward(self, kinds: Collection[Kind] = ()) -> Iterator[Entry]:
        """Entries, oldest first: all of them, or only those of some kinds."""

    def advertise(self, hint: str) -> None:
        """Sets the sentence that tells a second writer how to join this table."""


class Invitation(NamedTuple):
    seat: Seat
    code: str
    """The seat's SSH password. Only its hash is kept, so this is the one chance to read it."""


class PublicKey(NamedTuple):
    algorithm: str
    blob: bytes
    comment: str
    fingerprint: str


DEFAULT_PORT = 2222


class Doorway(NamedTuple):
    """How players reach the table."""

    fingerprint: str
    address: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    reach: Literal["nobody", "machine", "network"] = "nobody"


class Roster(Protocol):
    """The seats, and the ways in to them. Kept apart from the state, so that a campaign can be shared."""

    def seats(self) -> list[Seat]:
        """Quick enough for every redraw, and never raises."""

    def invite(self, name: str, *, gm: bool = False, keys: str = "") -> Invitation:
        """Makes a seat. `keys` holds public keys, one a line."""

    def reissue(self, name: str, *, keys: str = "") -> Invitation:
        """Replaces the seat's code and keys, which ends its connections."""

    def revoke(self, name: str) -> Seat:
        """Removes the seat, which ends its connections."""

    def keys(self, name: str) -> list[PublicKey]: ...

    def add_keys(self, name: str, keys: str) -> list[PublicKey]: ...

    def remove_key(self, name: str, key: PublicKey) -> None: ...

    def doorway(self) -> Doorway:
        """The way to the campaign's server, in whichever process it runs, or the default if none does."""


class Hosting(Protocol):
    """The SSH server of a table that has one."""

    @property
    def summary(self) -> str:
        """One short line, such as "port 2222, this machine only"."""

    @property
    def open_to_network(self) -> bool: ...

    def listen(self, *, network: bool) -> None:
        """Changes who can connect from now on, or raises `Refusal`. Live connections stay."""

    def is_connected(self, name: str) -> bool:
        """Whether anyone is logged in to the seat over SSH."""

    def review_logins(self) -> None:
        """Ends at once the connections of seats that were revoked or reissued."""
