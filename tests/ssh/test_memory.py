import asyncio
import sys
import time

import asyncssh

from tests.ssh.clients import PATIENCE

COUNTING = """
import gc
from nullpoint_tui.cli import main
from nullpoint_tui.table.registry import command

@command("census", "", "Table")
def census(act, words):
    gc.unfreeze()
    gc.collect()
    kinds = [type(one).__name__ for one in gc.get_objects()]
    counted = ("ConsoleApp", "Console", "Canvas", "StylesCache", "XTermParser", "ANSIToTruecolor", "Link")
    act.reply.text = " ".join(str(kinds.count(kind)) for kind in counted)

main()
"""


def test_eight_seats_stay_under_150_megabytes(party):
    for seat in ("gm", "alice", "bob", "cleo") * 2:
        party.screen(seat, (120, 40)).press("123k45", "[5 Log]")
    assert party.server.megabytes < 150


def test_two_hundred_joins_and_leaves_leave_memory_flat(venue):
    venue.serve([sys.executable, "-c", COUNTING])
    venue.do("alice", "runner random")
    key = venue.new_key("alice")
    venue.do("alice", f"key add {key.with_suffix('.pub').read_text()}")

    async def visit(number):
        """It leaves by quitting, by dropping, or by dropping with the editor open."""
        login = {"username": "alice", "client_keys": [key], "config": None, "agent_path": None}
        async with asyncssh.connect(venue.address, venue.port, known_hosts=None, **login) as connection:
            seat = await connection.create_process(term_type="xterm", term_size=(80, 24), encoding=None)
            await seat.stdout.readuntil(b"Positive")
            keys, shown = ((b"3q", b"\x1b[?1049l"), (b"3", b"[3 Dice]"), (b"n", b"undo typing"))[
                2 if number % 10 == 0 else number % 2
            ]
            seat.stdin.write(keys)
            await seat.stdout.readuntil(shown)

    async def visits(count):
        for number in range(count):
            await asyncio.wait_for(visit(number), PATIENCE)

    asyncio.run(visits(30))
    settled = venue.server.megabytes
    asyncio.run(visits(200))
    assert venue.server.megabytes < settled + 5
    # The last seat may still be closing.
    deadline = time.monotonic() + PATIENCE
    while (left := venue.do("gm", "census").split()) != ["0"] * 6 + ["1"]:
        assert time.monotonic() < deadline, left
