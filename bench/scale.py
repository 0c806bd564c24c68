"""A very long log, and a very full table, beside a new campaign."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.campaigns import Size, campaign, player
from bench.figures import Figure
from bench.tables import Seated, our_table, take_seats
from bench.timing import marker, medians, to_first_screen, until_shown
from tests.ssh.clients import Lines
from tests.ssh.venue import NULLPOINT, Venue

_ENTRIES = 100_000
_CROWD = 200
_STARTS = 15
_ACTIONS = 100


def history(scratch: Path) -> Iterator[Figure]:
    def compared(what: str, values: list[float], unit: str = "ms") -> Figure:
        return Figure(f"{_ENTRIES:,} entries: {what}", values[0], unit, values[1], "new campaign", 1.2)

    with campaign(scratch, Size(entries=_ENTRIES)) as long, campaign(scratch, Size()) as new:
        venues = (long, new)
        yield compared("opening", medians(_STARTS, *(partial(_open, venue) for venue in venues)))
        tables = [take_seats(venue, Size().players) for venue in venues]
        yield compared("joining", medians(_STARTS, *(partial(_join, venue) for venue in venues)))
        yield compared("a roll", medians(_ACTIONS, *(table.roll for table in tables)))
        undoing = (partial(_undo, table, table.venue.lines("gm")) for table in tables)
        yield compared("an undo", medians(_ACTIONS // 2, *undoing))
        yield compared("memory after these", [venue.server.megabytes for venue in venues], "MB")


def crowd(scratch: Path) -> Iterator[Figure]:
    with our_table(scratch, Size(runners=_CROWD, meters=_CROWD)) as full, our_table(scratch, Size()) as usual:
        many, few = medians(_ACTIONS, full.roll, usual.roll)
    yield Figure(f"a roll with {_CROWD} characters and {_CROWD} Meters", many, "ms", few, "with 6", 1.5)


def _open(venue: Venue) -> float:
    return to_first_screen(venue, [*NULLPOINT, "play", venue.campaign])


def _join(venue: Venue) -> float:
    return to_first_screen(venue, venue.ssh_command(player(1)), seat=player(1))


def _undo(table: Seated, gm: Lines) -> float:
    word = marker()
    until_shown(table.screens, word, lambda: gm.command(f"roll tags 4 vs 2 # {word}"))
    time.sleep(0.02)
    return until_shown(table.screens, "undone", lambda: gm.command("undo"))
