import asyncio
import errno
import json
import signal
import socket

import pytest

from nullpoint_tui.errors import Refusal
from nullpoint_tui.opening import open_table
from nullpoint_tui.ssh import listener
from nullpoint_tui.ssh.server import TableServer
from nullpoint_tui.storage.seats import SeatFile
from nullpoint_tui.table.ports import GM


def test_a_port_in_use_is_a_plain_refusal(venue):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = venue.cli("serve", "table", "--port", str(port))
    assert refused.returncode == 1
    assert f"Port {port} is already in use" in refused.stderr
    assert len(refused.stderr.splitlines()) == 1


def test_a_second_writer_is_told_how_to_join(served):
    assert f"ssh -p {served.port} " in served.cli("do", "table", "say hello").stderr


def test_the_invite_says_who_can_reach_the_table(venue):
    assert "Nobody can connect yet" in venue.cli("invite", "table", "cleo").stdout
    venue.serve()
    text = venue.cli("invite", "table", "d" * 32).stdout
    assert "Only this machine can reach" in text
    assert max(map(len, text.splitlines())) <= 72
    venue.stop(signal.SIGKILL)
    assert json.loads(venue.cli("seats", "table", "--json").stdout)["reach"] == "nobody"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_shutdown_restores_every_terminal(served, how):
    clients = [served.screen("alice"), served.screen("gm"), served.lines("bob")]
    assert served.stop(how) == 0
    for client in clients:
        client.wait_for_exit()
        assert "The table has closed" in client.text
    assert clients[0].restored
    assert clients[1].restored


def test_opening_to_the_network_moves_the_listener_and_keeps_connections(venue, monkeypatch):
    folder, bound = venue.saves / "table", []
    create_server = socket.create_server

    def on_loopback_only(where, **options):
        bound.append(where[0])
        if bound.count("0.0.0.0") == 2 and where[0] == "0.0.0.0":
            raise OSError(errno.EADDRINUSE, "In use")
        return create_server(("127.0.0.1", where[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback_only)
    monkeypatch.setattr("nullpoint_tui.ssh.server.address_to_dial", lambda address: f"<{address}>")

    async def evening(table):
        server = TableServer(table, SeatFile(folder), "127.0.0.1", 0, lambda doorway: None)
        async with server.running():
            venue.port = table.roster.doorway().port
            alice = await asyncio.to_thread(venue.lines, "alice")
            assert "open to the network" in table.run(GM, "listen network").text
            assert table.hosting.summary == f"port {venue.port}, open to the network"
            assert table.run(GM, "invite cleo").data["ssh"] == f"ssh -p {venue.port} cleo@<0.0.0.0>"
            await asyncio.to_thread(venue.do, "bob", "say through the new door")
            table.run(GM, "listen local")
            with pytest.raises(Refusal, match="already in use"):
                table.run(GM, "listen network")
            assert not table.hosting.open_to_network
            await asyncio.to_thread(venue.do, "bob", "say through the old one")
            await asyncio.to_thread(alice.wait_for, "new door\nbob: through the old one")

    with open_table(folder) as table:
        asyncio.run(evening(table))
    assert bound == ["127.0.0.1", "0.0.0.0", "127.0.0.1", "0.0.0.0", "127.0.0.1"]


@pytest.mark.parametrize(
    ("typed", "address"), [("LocalHost", "127.0.0.1"), ("Network", "0.0.0.0"), ("[::1]", "::1")]
)
def test_what_listen_is_given(typed, address):
    assert listener.resolve(typed) == address
