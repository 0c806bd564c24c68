"""What a listing says of each campaign. One broken campaign is a line in it, and harms no other."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from nullpoint_tui.documents import Mistakes, read_bytes
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Game
from nullpoint_tui.storage.files import shown
from nullpoint_tui.storage.loading import Broken, is_last_good
from nullpoint_tui.storage.snapshot import CAMPAIGN, parse_own_snapshot, parse_snapshot
from nullpoint_tui.text import clean


class Summary(NamedTuple):
    folder: Path
    name: str
    """For a campaign that cannot be read, its folder's."""
    played: datetime
    rules: Game = "both"
    die: int = 10
    session: int = 0
    scene: str = ""
    characters: int = 0
    problem: str = ""
    """Why it cannot be opened, a mistake a line."""
    recoverable: bool = False


def summarise(folder: Path) -> Summary:
    path = folder / CAMPAIGN
    try:
        played = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError:
        played = datetime.fromtimestamp(0, UTC)
    try:
        data = read_bytes(path)
        if is_last_good(folder, data):
            # Nobody has edited it, so all that is needed comes before its first list.
            state = parse_own_snapshot(data.partition(b"\n[[")[0], shown(path)).state
            characters = data.count(b"\n\n[[characters]]\nname = ")
        else:
            state = parse_snapshot(data, shown(path)).state
            characters = len(state.characters)
    except Refusal as refusal:
        recoverable = isinstance(refusal, Mistakes) and Broken(folder, refusal).recoverable
        return Summary(folder, clean(folder.name), played, problem=str(refusal), recoverable=recoverable)
    rules, die = state.settings.rules, state.settings.die
    return Summary(folder, state.name, played, rules, die, state.session.number, state.scene, characters)
