"""What each seat likes its screen to look like. It is kept on this machine, apart from any campaign."""

from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_config_path

from nullpoint_tui.storage.files import refusing, write_atomically
from nullpoint_tui.ui.kit.themes import THEMES


class Preferences(msgspec.Struct, frozen=True):
    theme: str = "cyberpunk"
    animation: bool = True


def _path(seat_name: str) -> Path:
    return user_config_path("nullpoint", appauthor=False) / f"seat-{seat_name}.toml"


def load_preferences(seat_name: str) -> Preferences:
    # Nothing is lost by starting over, so a missing or damaged file never keeps anyone from the table.
    with suppress(OSError, ValueError):
        found = msgspec.toml.decode(_path(seat_name).read_bytes(), type=Preferences)
        if found.theme in THEMES:
            return found
    return Preferences()


def save_preferences(seat_name: str, preferences: Preferences) -> None:
    with refusing("keep your options"):
        _path(seat_name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(seat_name), msgspec.toml.encode(preferences))
