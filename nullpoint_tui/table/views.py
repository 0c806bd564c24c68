"""The one place where secrets are removed. Screens, completion, line mode, JSON and exports start here."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.record import Record, find
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.entry import GMS, Entry, Kind
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.state import Campaign, Meter

EVERYONE = Seat("")
"""No seat at all: it sees only what every player saw."""


class Seen(Record, frozen=True):
    """A log entry as one seat may know it."""

    id: int
    """Printed for GMs only, as gaps would tell a player that something was done in secret."""
    at: datetime
    kind: Kind
    session: int
    scene: str
    seat: str
    who: str
    text: str
    private: bool = False
    """Not everyone at the table saw it."""
    roll: Roll | None = None
    follows: int = 0
    targets: tuple[int, ...] = ()
    undone: bool = False
    tokens: tuple[int, int] = (0, 0)
    """What it added to the Positive and Negative pools."""


def may_see(entry: Entry, seat: Seat) -> bool:
    if not entry.audience:
        return True
    if seat.borrowed and GMS not in entry.audience:
        return False
    return seat.name in entry.audience or (seat.gm and GMS in entry.audience)


def see(entry: Entry, seat: Seat, *, undone: bool = False) -> Seen | None:
    """The entry as the seat may know it, quiet or not, or nothing."""
    text, roll, tokens = entry.text, entry.roll, _token_swing(entry)
    if not may_see(entry, seat):
        if not entry.cover or seat.name != entry.seat:
            return None
        text, roll = entry.cover, None
    elif seat.gm:
        text = f"{text} {entry.aside}".strip()
    elif roll and entry.hides_difficulty:
        roll = replace(roll, difficulty=0)
    return Seen(
        entry.id, entry.at, entry.kind, entry.session, entry.scene, entry.seat, entry.who, text,
        bool(entry.audience), roll, entry.follows, entry.targets, undone, tokens,
    )  # fmt: skip


def _token_swing(entry: Entry) -> tuple[int, int]:
    swing = {
        change.path[1]: change.after - change.before for change in entry.changes if change.path[0] == "tokens"
    }
    return swing.get("positive", 0), swing.get("negative", 0)


def controls(seat: Seat, character: Character) -> bool:
    return seat.gm or (seat != EVERYONE and character.seat.casefold() == seat.name)


def seat_character(view: Campaign, seat: Seat) -> Character | None:
    """The character that a seat's commands mean: the one it chose to play, or else its newest."""
    choice = find(view.playing, seat.name)
    for name in filter(None, (seat.playing, choice.character if choice else "")):
        if (chosen := find(view.characters, name)) and controls(seat, chosen) and not chosen.retired:
            return chosen
    return next(
        (one for one in reversed(view.characters) if one.seat.casefold() == seat.name and not one.retired),
        None,
    )


def _own_names(state: Campaign, seat: Seat) -> set[str]:
    return {character.name for character in state.characters if controls(seat, character)}


def _characters(state: Campaign, seat: Seat) -> Any:
    return tuple(
        one if controls(seat, one) else replace(one, notes="", hooks=(), saved_rolls=(), ledger=())
        for one in state.characters
    )


def _npcs(state: Campaign, seat: Seat) -> Any:
    return tuple(replace(npc, notes="") for npc in state.npcs if npc.revealed)


def _meters(state: Campaign, seat: Seat) -> Any:
    return tuple(meter for meter in state.meters if is_open(state, meter))


def _turns(state: Campaign, seat: Seat) -> Any:
    return tuple(turn for turn in state.turns if not turn.npc or is_revealed(state, turn.name))


def _handouts(state: Campaign, seat: Seat) -> Any:
    return tuple(replace(h, seats=()) for h in state.handouts if h.public or seat.name in h.seats)


def _calls(state: Campaign, seat: Seat) -> Any:
    own = _own_names(state, seat) if state.calls else set()
    return tuple(
        replace(call, difficulty=0) if call.hidden else call for call in state.calls if call.name in own
    )


def _offers(state: Campaign, seat: Seat) -> Any:
    potential = [offer for offer in state.offers if offer.kind == "potential"]
    own = _own_names(state, seat) if potential else set()
    return tuple(offer for offer in potential if offer.character in own)


def is_open(state: Campaign, meter: Meter) -> bool:
    return not meter.hidden and (not meter.npc or is_revealed(state, meter.owner))


def is_revealed(state: Campaign, npc_name: str) -> bool:
    npc = find(state.npcs, npc_name)
    return npc is not None and npc.revealed


_Filter = tuple[Callable[[Campaign, Seat], Any], tuple[str, ...]]
"""How to filter one field, and the other fields that the result depends on."""

_FOR_ALL: dict[str, _Filter] = {
    "drafts": (lambda state, seat: tuple(d for d in state.drafts if d.name == seat.name), ()),
    "playing": (lambda state, seat: tuple(p for p in state.playing if p.name == seat.name), ()),
}
_FOR_PLAYERS: dict[str, _Filter] = {
    **_FOR_ALL,
    "settings": (lambda state, seat: replace(state.settings, packs=()), ()),
    "characters": (_characters, ()),
    "npcs": (_npcs, ()),
    "meters": (_meters, ("npcs",)),
    "turns": (_turns, ("npcs",)),
    "handouts": (_handouts, ()),
    "calls": (_calls, ("characters",)),
    "offers": (_offers, ("characters",)),
}


class Viewer:
    """One seat's view of the state. Only the parts that changed are filtered again."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._last: tuple[Campaign, Campaign] | None = None

    def view(self, state: Campaign) -> Campaign:
        if self._last and self._last[0] is state:
            return self._last[1]
        fields = {}
        for field, (keep, others) in (_FOR_ALL if self._seat.gm else _FOR_PLAYERS).items():
            if self._last and all(getattr(state, f) is getattr(self._last[0], f) for f in (field, *others)):
                fields[field] = getattr(self._last[1], field)
            else:
                fields[field] = keep(state, self._seat)
        self._last = state, replace(state, **fields)
        return self._last[1]
