"""A call loads only what it needs, which is what keeps it quick."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from nullpoint_tui.cli import nullpoint

HEAVY = {"textual", "asyncssh", "rich", "fpdf", "asyncio"}


def modules(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "nullpoint_tui", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "click" in loaded
    return loaded


@pytest.mark.parametrize("roll", ["pool 5 vs 4", "tags 3 vs 2", "2d6+1"])
def test_a_roll_loads_only_the_rules(roll):
    assert not modules("roll", roll) & {*HEAVY, "icepool", "nullpoint_tui.table", "nullpoint_tui.storage"}


def test_a_table_command_loads_no_screen_and_no_server():
    CliRunner().invoke(nullpoint, ["new", "rain"])
    assert not modules("do", "rain", "roll pool 5 vs 4") & {"textual", "asyncssh", "rich", "fpdf", "icepool"}
