"""A log entry: what happened, who may know, and exactly what it changed."""

from datetime import datetime
from typing import Any, Literal

from nullpoint_tui.rules.record import Record
from nullpoint_tui.rules.roll import Roll

Kind = Literal[
    "roll",  # has `roll`; so do nudge and reveal, which follow one
    "nudge",
    "reveal",
    "potential",
    "draw",  # from a random table
    "tokens",
    "meter",
    "scene",
    "session",
    "turn",
    "call",
    "team",
    "npc",
    "say",
    "whisper",
    "note",
    "handout",
    "safety",
    "runner",  # a character arrives, retires or changes hands
    "sheet",
    "funds",
    "static",
    "card",
    "advance",
    "lifepath",  # a wizard step: saved and undoable, but not shown in the log
    "setting",
    "undo",
    "redo",
]
GMS = "@gm"
"""In an audience: every GM seat. No seat's name can hold an @."""


class Change(Record, frozen=True):
    """One value before and after, as plain data. A missing side means that it did not exist."""

    path: tuple[str, ...]
    before: Any = None
    after: Any = None
    place: int = 0
    """Where in its list an item was added or removed."""


class Entry(Record, frozen=True):
    id: int
    at: datetime
    kind: Kind
    session: int
    seat: str = ""
    """Empty for what nobody may be named for."""
    who: str = ""
    """The name that it is shown under: a character's, or the seat's."""
    text: str = ""
    scene: str = ""
    audience: tuple[str, ...] = ()
    """The seats that may see it. None at all means everyone."""
    aside: str = ""
    """More text, for GMs only."""
    cover: str = ""
    """What the acting seat is told when it is not in the audience, as on a blind roll."""
    hides_difficulty: bool = False
    quiet: bool = False
    """Kept out of every seat's log."""
    follows: int = 0
    """The roll that this came of, and is undone with."""
    targets: tuple[int, ...] = ()
    """The entries that an undo or a redo acts on, oldest first."""
    roll: Roll | None = None
    changes: tuple[Change, ...] = ()
