import os
import time
from pathlib import Path
from random import Random

import pytest

from nullpoint_tui.opening import open_table
from nullpoint_tui.storage.library import Library
from nullpoint_tui.ui.app import ConsoleApp
from nullpoint_tui.ui.preferences import Preferences, save_preferences
from tests.support import GM, NOON


@pytest.fixture(params=[(80, 24), (120, 40)], ids=["80x24", "120x40"])
def size(request):
    return request.param


@pytest.fixture
def library(tmp_path, monkeypatch):
    """The demo, with nothing on screen that depends on the machine or the moment."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    save_preferences("gm", Preferences(animation=False))
    library = Library(Path("saves"))
    os.utime(library.demo() / "campaign.toml", (NOON.timestamp(), NOON.timestamp()))
    return library


@pytest.fixture
def table(library):
    with open_table(library.demo(), dice=Random(3), clock=lambda: NOON) as table:
        yield table


@pytest.fixture
def looks_right(snap_compare, table, size):
    def compare(*keys, seat=GM):
        async def press(pilot):
            await pilot.press(*keys)
            pilot.app.screen.refresh()
            await pilot.pause()

        return snap_compare(ConsoleApp(table, seat), terminal_size=size, run_before=press)

    return compare
