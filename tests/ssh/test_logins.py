import json
import socket
import subprocess
from contextlib import ExitStack

import pytest

from nullpoint_tui import limits
from tests.ssh.clients import Lines


def test_only_a_seats_own_code_gets_in(served):
    for seat, code in [("alice", served.codes["bob"]), ("nobody", served.codes["alice"])]:
        refused = served.ssh(seat, "say hello", code=code, options=["-o", "NumberOfPasswordPrompts=1"])
        assert (refused.returncode, refused.stdout) == (255, b"")
    spoken = served.codes["alice"].upper().replace("-", " ")
    assert served.ssh("Alice", "say hello", code=spoken).stdout == b"alice: hello\n"
    assert served.cli("log", "table").stdout.count("hello") == 1


def test_the_invite_is_all_that_a_player_needs(served):
    invite = json.loads(served.cli("invite", "table", "Cleo", "--json").stdout)
    assert (invite["user"], invite["ssh"]) == ("cleo", f"ssh -p {served.port} cleo@127.0.0.1")
    asking = served.ssh_command("cleo", "-o", "StrictHostKeyChecking=yes")
    assert subprocess.run(asking, env=served.env, capture_output=True).returncode == 255
    assert served.ssh("cleo", "seats", code=invite["code"]).returncode == 0
    known = subprocess.run(
        ["ssh-keygen", "-lf", served.folder / "known_hosts"], capture_output=True, text=True
    )
    assert invite["fingerprint"] in known.stdout


def test_wrong_codes_end_that_connection_and_lock_nobody_out(served):
    with ExitStack() as strangers:
        command = served.ssh_command("alice", "-T", "-o", "NumberOfPasswordPrompts=50")
        guessing = [Lines(command, served.ssh_env("alice", "guess")) for _ in range(12)]
        for stranger in guessing:
            strangers.callback(stranger.close)
        assert served.do("alice", "say during") == "alice: during\n"
        for stranger in guessing:
            assert stranger.wait_for_exit() == 255
            assert stranger.text.count("try again") == limits.WRONG_CODES - 1
            assert "wrong seat or code" in stranger.text
    assert served.do("alice", "say after") == "alice: after\n"


def test_connections_that_never_log_in_make_way_for_a_player(served):
    with ExitStack() as idle:
        sockets = []
        for _ in range(limits.LOGINS_WAITING + 5):
            sockets.append(idle.enter_context(socket.create_connection((served.address, served.port), 60)))
            assert sockets[-1].recv(100).startswith(b"SSH-2.0-nullpoint")
        assert sockets[0].recv(100) == b""
        assert served.do("alice", "say in") == "alice: in\n"


def test_thirty_two_seats_connect_at_once_from_one_address(served):
    names = [f"p{number}" for number in range(32)]
    served.invite(*names).do("gm", "seats")
    with ExitStack() as stack:
        clients = [Lines(served.ssh_command(name, "-T"), served.ssh_env(name)) for name in names]
        for client in clients:
            stack.callback(client.close)
        for client in clients:
            client.wait_for("`quit` leaves")
        served.do("gm", "say all here")
        for client in clients:
            client.wait_for("GM: all here")


def test_one_seat_cannot_take_every_connection(served):
    for _ in range(limits.SEAT_CONNECTIONS):
        served.lines("alice")
    assert b"limit of 40 connections" in served.ssh("alice", "seats").stderr
    assert "alice: player, connected 40 times" in served.do("bob", "seats")


def test_keys_from_an_invite_or_added_inside(served):
    first, second = served.new_key("first"), served.new_key("second")
    assert served.cli("invite", "table", "cleo", "--key", f"{first}.pub").returncode == 0
    assert served.ssh("cleo", "seats", key=second).returncode == 255
    assert served.ssh("alice", "seats", key=first).returncode == 255
    public = second.with_suffix(".pub").read_text()
    assert served.ssh("cleo", f"key add {public}", key=first).returncode == 0
    assert served.ssh("cleo", "key remove 1", key=second).returncode == 0
    assert served.ssh("cleo", "seats", key=first).returncode == 255
    assert served.ssh("cleo", "key list", key=second).stdout.endswith(b" second\n")


@pytest.mark.parametrize("verb", ["revoke", "reissue"])
@pytest.mark.parametrize("where", ["table", "command line"])
def test_a_revoke_or_a_reissue_ends_live_connections(served, verb, where):
    screen, lines, bob = served.screen("alice"), served.lines("alice"), served.lines("bob")
    if where == "table":
        served.do("gm", f"{verb} alice")
    else:
        assert served.cli(verb, "table", "alice").returncode == 0
    screen.command("say too late")
    bob.command("say behind her back")
    for client in (screen, lines):
        assert client.wait_for_exit() == 1
        assert f"{verb[:-1]}ed" in client.text
        assert b"behind her back" not in client.received
    assert screen.restored
    bob.wait_for("bob: behind her back")
    assert "too late" not in served.do("gm", "log")
    assert served.ssh("alice", "seats", options=["-o", "NumberOfPasswordPrompts=1"]).returncode == 255


def test_a_gm_cannot_cut_off_the_connection_that_would_show_the_new_code(served):
    assert b"cut off your own seat" in served.ssh("gm", "reissue gm").stderr


def test_a_damaged_seat_file_keeps_the_seated_and_admits_nobody(served):
    gm = served.lines("gm")
    (served.saves / "table" / "seats.toml").write_text("[[seats")
    gm.wait_for("Nobody new can connect")
    assert served.ssh("alice", "seats", options=["-o", "NumberOfPasswordPrompts=1"]).returncode == 255
    gm.command("say still here")
    gm.wait_for("GM: still here")


def test_there_is_no_shell_file_transfer_or_forwarding(served):
    marker = served.folder / "touched"
    assert b"is not a command" in served.ssh("gm", f"touch {marker}").stderr
    assert not marker.exists()
    assert b"subsystem request failed" in served.ssh("gm", "sftp", options=["-s"]).stderr
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert b"forwarding failed" in served.ssh("gm", options=["-W", target]).stderr
        remote = ["-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"]
        assert b"forwarding failed" in served.ssh("gm", "seats", options=remote).stderr
