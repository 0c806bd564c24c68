"""A table in play, beside the baseline: rolls, keys, traffic, memory and idling."""

import os
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from bench.campaigns import Size
from bench.figures import Figure, p95
from bench.tables import Seated, our_table, stock_table
from bench.timing import in_turn, until_repainted
from tests.ssh.clients import DOWN, ESCAPE, LEFT, RIGHT, UP, Client, Terminal

_ROLLS = 60
_PRESSES = 60
_IDLE_SECONDS = 10
_MEGABYTES = {8: 150, 32: 250}
_KEYS = (
    # What is timed; whose screen; the keys that lead there; those that are pressed by turns.
    ("a wizard choice", 7, "1", (DOWN, "\r", LEFT, UP, "\r", LEFT)),
    ("a wizard step", 7, "R", (LEFT,) * 10 + (RIGHT,) * 10),
    ("a Tag tick, with odds", 1, "", ("k", " ", DOWN, " ", DOWN, " ", DOWN, " ", "\x7f", "k", "k")),
    ("a token", 0, "", "++-"),
    ("a return to a screen", 0, "1235", "41235"),
    ("the command bar and help", 4, "", (*":roll pool REF", ESCAPE, *"?dare", ESCAPE)),
)


def seats(scratch: Path) -> Iterator[Figure]:
    for count in _MEGABYTES:
        size = Size(players=count - 1, runners=count - 2)
        with our_table(scratch, size) as ours, stock_table(scratch, count) as stock:
            yield from _rolls(ours, stock)
            yield Figure(
                f"memory, {count} seats", ours.venue.server.megabytes, "MB", target=_MEGABYTES[count]
            )


def _rolls(ours: Seated, stock: Seated) -> Iterator[Figure]:
    sent: list[int] = []

    def roll() -> float:
        before = [len(screen.received) for screen in ours.screens]
        taken = ours.roll()
        sent.extend(len(screen.received) - had for screen, had in zip(ours.screens, before, strict=True))
        return taken

    mine, theirs = in_turn(_ROLLS, roll, stock.roll)
    what = f"a roll, saved and shown on {len(ours.screens)} seats"
    yield Figure(f"{what}: median", median(mine), "ms", median(theirs), "baseline", 0.5)
    yield Figure(f"{what}: 95th percentile", p95(mine), "ms", p95(theirs), "baseline", 0.5)
    yield Figure(
        f"most traffic to one of {len(ours.screens)} seats for a roll", max(sent) / 1000, "KB", target=8
    )


def keys(scratch: Path) -> Iterator[Figure]:
    with our_table(scratch, Size()) as ours, stock_table(scratch, len(ours.screens)) as stock:
        for what, seat, leading, pressed in _KEYS:
            screen = ours.screens[seat]
            for key in leading:
                screen.send(key)
                time.sleep(0.2)
            mine, theirs = in_turn(_PRESSES, partial(_press, screen, cycle(pressed)), stock.roll)
            yield Figure(
                f"{what}: 95th percentile", p95(mine), "ms", median(theirs), "baseline's median", 0.5
            )
            yield Figure(f"{what}: slowest", max(mine), "ms")


def _press(screen: Terminal, turns: Iterator[str]) -> float:
    return until_repainted(screen, next(turns))


def idle(scratch: Path) -> Iterator[Figure]:
    with our_table(scratch, Size()) as ours:
        ours.roll()
        time.sleep(2)
        sent, used = _bytes_sent(ours), _cpu_seconds(ours.venue.server)
        time.sleep(_IDLE_SECONDS)
        sent, used = _bytes_sent(ours) - sent, _cpu_seconds(ours.venue.server) - used
    yield Figure("an idle table of 8: output", sent, "bytes", target=0)
    yield Figure("an idle table of 8: share of a core", 100 * used / _IDLE_SECONDS, "%", target=1)


def _bytes_sent(table: Seated) -> int:
    return sum(len(screen.received) for screen in table.screens)


def _cpu_seconds(server: Client) -> float:
    after_name = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(after_name[11]) + int(after_name[12])) / os.sysconf("SC_CLK_TCK")
