"""Plays lines such as `alice: roll 2d6` at a table."""

import nullpoint_tui.export.commands  # noqa: F401
from tests.support import MARA, VEX, make_table


def play(script, table=None):
    if not table:
        table = make_table(characters=[VEX, MARA])
        table.run(table.seat("gm"), "setting faces on")
    for line in script.strip().splitlines():
        seat, _, command = line.strip().partition(": ")
        table.run(table.seat(seat), command)
    return table
