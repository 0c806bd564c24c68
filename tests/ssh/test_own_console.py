"""`nullpoint host`: the GM's own terminal, beside the seats."""

import re
import sys

import pytest

from tests.ssh.clients import DOWN

LOOPBACK_ONLY = """
import socket
from nullpoint_tui.cli import main
from nullpoint_tui.ssh import server

create_server = socket.create_server
socket.create_server = lambda where, **options: create_server(("127.0.0.1", where[1]), **options)
server.address_to_dial = lambda address: "127.0.0.1"
main()
"""


@pytest.mark.parametrize("how", ["quit", "signal"])
def test_the_gm_plays_along_and_every_terminal_is_restored(venue, how):
    gm = venue.host()
    alice = venue.screen("alice", COLORTERM="truecolor")
    alice.command("say from afar")
    gm.wait_for("from afar")
    gm.command("say from the host")
    alice.wait_for("from the host")
    assert (b"8;2;" in gm.received, b"8;5;" in alice.received) == (False, False)
    if how == "quit":
        gm.press("q", "disconnect alice")
        gm.send("\r")
    else:
        gm.process.terminate()
    assert (gm.wait_for_exit(), alice.wait_for_exit()) == (0, 1)
    assert (gm.restored, alice.restored) == (True, True)
    assert "The table has closed" in alice.text


def test_the_panel_opens_the_table_to_the_network_invites_and_revokes(venue):
    gm = venue.host([sys.executable, "-c", LOOPBACK_ONLY])
    gm.press("L", "open to the network")
    gm.press("\ri\x1b[F\rcleo\r", f"ssh -p {venue.port} cleo@127.0.0.1")
    gm.wait_for("SHA256:")
    [venue.codes["cleo"]] = re.findall(r"\b\w{4}-\w{4}-\w{4}\b", gm.text)
    cleo = venue.screen("cleo")
    cleo.wait_for("[1 Lifepath]")
    gm.press(f"\r\x1b[H{DOWN * 3}", "cleo is connected")
    gm.send("\x7f\r")
    assert (cleo.wait_for_exit(), "revoked" in cleo.text) == (1, True)


def test_a_host_terminal_that_stalls_holds_up_nobody_and_catches_up(venue):
    gm = venue.host(size=(160, 50))
    gm.reading.clear()
    alice = venue.lines("alice")
    for number in range(150):
        alice.command(f"say {number} {'and so on ' * 20}")
        alice.wait_for(f"alice: {number} ")
    venue.do("alice", "say farewell")
    gm.reading.set()
    gm.wait_for("farewell")
