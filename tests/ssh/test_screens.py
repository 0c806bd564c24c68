import asyncio
import re

import asyncssh

from nullpoint_tui import limits
from tests.ssh.clients import PATIENCE
from tests.ssh.venue import FAULTY


def test_each_client_gets_its_own_colours_whatever_the_server_has(venue):
    venue.serve(NO_COLOR="1", TERM="xterm", COLORTERM="")
    few = venue.screen("alice", TERM="xterm")
    many = venue.screen("alice", COLORTERM="truecolor")
    some = venue.screen("alice")
    none = venue.screen("alice", COLORTERM="truecolor", NO_COLOR="1")

    def hues(client):
        return {
            rgb for rgb in re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", client.received) if len(set(rgb)) > 1
        }

    assert not re.search(rb"[\[;][34]8;[25];", few.received)
    assert (b"8;5;" in some.received, b"8;2;" in some.received) == (True, False)
    assert (bool(hues(many)), b"8;5;" in many.received) == (True, False)
    assert not hues(none)


def test_resize_is_followed_within_bounds(served):
    def drawn_to(columns, rows):
        return lambda text: alice.screen.buffer[rows - 1][columns - 1].bg != "default"

    alice = served.screen("alice")
    alice.resize(120, 40)
    alice.wait_for(drawn_to(120, 40))
    alice.resize(limits.COLUMNS + 50, limits.ROWS + 50)
    alice.wait_for(drawn_to(limits.COLUMNS, limits.ROWS))
    assert not drawn_to(limits.COLUMNS + 1, limits.ROWS)("")
    assert not drawn_to(limits.COLUMNS, limits.ROWS + 1)("")


def test_paste_other_scripts_and_bad_bytes(served):
    alice, bob = served.screen("alice"), served.lines("bob")
    alice.send(b"\xff\xfe" + ":say Привет ".encode())
    alice.paste("影の中で [b]")
    alice.send("\r")
    bob.wait_for("alice: Привет 影の中で [b]\n")
    alice.paste("x" * (limits.COMMAND + 1))
    alice.wait_for("That paste is past the limit")


def test_keys_typed_ahead_act_in_order(served):
    alice, bob = served.screen("alice", wait=False), served.lines("bob")
    alice.wait_for(lambda text: b"\x1b[?1049h" in alice.received)
    alice.send("".join(f":say n{number}\r" for number in range(10)))
    bob.wait_for("".join(f"alice: n{number}\n" for number in range(10)))


def test_quitting_restores_the_terminal_and_frees_the_seat(served):
    alice = served.screen("alice")
    assert "alice: player, connected" in served.do("bob", "seats")
    alice.send("\x11")
    assert (alice.wait_for_exit(), alice.restored) == (0, True)
    assert "alice: player, away" in served.do("bob", "seats")


def test_a_seat_that_crashes_ends_alone_and_is_shown_no_details(venue):
    venue.serve(FAULTY)
    alice, bob = venue.screen("alice"), venue.screen("bob")
    alice.command("trip")
    assert (alice.wait_for_exit(), alice.restored) == (1, True)
    tripped = venue.ssh("alice", "trip")
    assert (tripped.returncode, b"connect again" in tripped.stderr) == (1, True)
    assert b"vault" not in alice.received + tripped.stderr
    bob.command("say unharmed")
    venue.screen("alice").wait_for("unharmed")


def test_a_seat_that_floods_does_not_hold_up_another(served):
    alice, bob = served.screen("alice"), served.screen("bob")
    alice.send("\t" * 20_000)
    served.do("gm", "say through the noise")
    bob.wait_for("through the noise")
    alice.wait_for("through the noise")


def test_a_screen_that_stops_reading_is_sent_no_backlog_and_catches_up(served):
    # OpenSSH would take in 2 MB before it pushed back, so this client has a window of a few frames.
    async def stall_and_resume():
        login = {"username": "alice", "password": served.codes["alice"], "client_keys": None, "config": None}
        async with asyncssh.connect(served.address, served.port, known_hosts=None, **login) as connection:
            alice = await connection.create_process(
                term_type="xterm-256color", term_size=(160, 50), encoding=None, window=4096
            )
            for number in range(400):
                gm.command(f"say {number} {'and so on ' * 20}")
                await asyncio.to_thread(gm.wait_for, f"GM: {number} ")
            await asyncio.to_thread(served.do, "gm", "say farewell")
            received = b""
            while b"farewell" not in received:
                received += await asyncio.wait_for(alice.stdout.read(1 << 16), PATIENCE)
            return received

    gm = served.lines("gm")
    assert len(asyncio.run(stall_and_resume())) < 200_000
