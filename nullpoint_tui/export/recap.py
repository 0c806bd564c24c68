"""A game session's recap, as one seat saw it."""

from pathlib import Path

from nullpoint_tui.table.table import Table


def write_recaps(table: Table, folder: Path, session: int) -> list[Path]:
    """Writes the group's recap and each seat's under `folder`/recaps."""
    return []
