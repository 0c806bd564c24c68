"""Log entries in plain text and JSON."""

from typing import Any

from nullpoint_tui.rules.results import roll_json, roll_line
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.views import Seen

_PRIVATE = {"roll": "secret", "nudge": "secret", "note": "note", "whisper": "whisper"}


def privacy(seen: Seen) -> str:
    """The word that marks an entry which not everyone saw."""
    return _PRIVATE.get(seen.kind, "private") if seen.private else ""


def entry_line(seen: Seen) -> str:
    marks = "".join(f"({mark}) " for mark in (privacy(seen), "undone" * seen.undone) if mark)
    body = " ".join(part for part in (seen.roll and roll_line(seen.roll), seen.text) if part)
    return f"{marks}{seen.who}: {body}" if seen.who else marks + body


def log_line(seen: Seen, seat: Seat) -> str:
    """One line of the printed log, with the number that a GM's `undo` and `reveal` take."""
    number = f"#{seen.id} " if seat.gm else ""
    return f"{number}{seen.at.astimezone():%Y-%m-%d %H:%M} {entry_line(seen)}"


def entry_json(seen: Seen, seat: Seat) -> dict[str, Any]:
    return {
        **({"id": seen.id} if seat.gm else {}),
        "at": seen.at.isoformat(),
        "kind": seen.kind,
        "session": seen.session,
        "scene": seen.scene,
        "seat": seen.seat or None,
        "who": seen.who or None,
        "text": seen.text,
        "private": seen.private,
        "undone": seen.undone,
        **(roll_json(seen.roll) if seen.roll else {}),
    }
