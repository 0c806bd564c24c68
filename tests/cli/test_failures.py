"""What the command line says when something goes wrong that is no refusal of a command."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from nullpoint_tui.cli import nullpoint


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gets_one_message():
    with Path("/dev/full").open("w") as full:
        call = [sys.executable, "-m", "nullpoint_tui", "roll", "2d6"]
        done = subprocess.run(call, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "Could not read or write: No space left on device.\n")


def test_an_unexpected_error_shows_no_details(monkeypatch):
    def trip(self):
        raise RuntimeError("xyzzy")

    monkeypatch.setattr("nullpoint_tui.storage.library.Library.listing", trip)
    result = CliRunner().invoke(nullpoint, ["list"])
    assert (result.exit_code, "campaign is safe" in result.stderr, "xyzzy" in result.output) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("call", [[], ["demo"]])
def test_the_console_is_refused_without_a_terminal(call):
    result = CliRunner().invoke(nullpoint, call)
    assert (result.exit_code, "needs a terminal" in result.stderr) == (1, True)
