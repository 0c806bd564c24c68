"""The console on a real pseudo-terminal, which it must give back however it ends."""

import signal

import pytest

from tests.ssh.clients import Terminal
from tests.ssh.venue import FAULTY, NULLPOINT, Venue
from tests.support import VEX


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path) as venue:
        yield venue.new(VEX)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_restores_the_terminal_and_keeps_what_was_being_written(venue, how):
    gm = venue.keep(Terminal([*NULLPOINT, "play", venue.campaign], venue.env))
    gm.wait_for("Positive")
    gm.press("2nhalf a thought", "half a thought")
    gm.process.send_signal(how)
    assert (gm.wait_for_exit(), gm.restored) == (0, True)
    assert "half a thought" in venue.cli("do", venue.campaign, "as Vex notes").stdout


def test_a_signal_at_the_picker_restores_the_terminal(venue):
    picker = venue.keep(Terminal(NULLPOINT, venue.env))
    picker.wait_for(venue.campaign)
    picker.process.terminate()
    assert (picker.wait_for_exit(), picker.restored) == (0, True)


def test_a_crash_restores_the_terminal_and_is_logged_without_its_details(venue):
    gm = venue.keep(Terminal([*FAULTY, "play", venue.campaign], venue.env))
    gm.wait_for("Positive")
    gm.command("trip")
    assert (gm.wait_for_exit(), gm.restored) == (1, True)
    [log] = venue.folder.rglob("crash-*.log")
    assert "RuntimeError" in log.read_text()
    assert b"safe" in gm.received
    assert b"vault" not in gm.received + log.read_bytes()
