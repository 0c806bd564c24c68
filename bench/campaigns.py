"""Campaigns of a given size, made by playing them with seeded dice."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import NamedTuple
from unittest.mock import patch

from nullpoint_tui.opening import open_table
from nullpoint_tui.rules.cards import active_cards
from nullpoint_tui.rules.character import Character
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.table import Table
from nullpoint_tui.words import quote
from tests.ssh.venue import Venue

_SESSIONS = 8
_PLAY = (
    "roll pool 5 vs 4 # loop the cameras",
    "say The stairwell is clear, but I can hear a drone.",
    "roll tags 4 vs 2 # vault the wall",
    "tokens positive +1",
    "roll 2d6+1",
)
_ENTRIES_A_SCENE = 50


class Size(NamedTuple):
    players: int = 7
    runners: int = 6
    meters: int = 0
    entries: int = 0
    """Beside those that make the runners and Meters."""


def player(number: int) -> str:
    return f"p{number + 1}"


@contextmanager
def campaign(scratch: Path, size: Size) -> Iterator[Venue]:
    """Each player has a runner while they last, and the rest are the GM's."""
    with empty_venue(scratch) as venue:
        venue.new().invite("gm", *map(player, range(size.players)))
        # Only the making is spared its syncs. What is timed runs in processes of its own.
        with patch("os.fsync"), open_table(venue.saves / venue.campaign, dice=Random(1)) as table:
            _play(table, size)
        yield venue


def empty_venue(scratch: Path) -> Venue:
    return Venue(Path(mkdtemp(dir=scratch)))


def _play(table: Table, size: Size) -> None:
    for number in range(size.runners):
        table.run(
            table.seat(player(number)) if number < size.players else GM, f"runner random Runner{number}"
        )
    for number in range(size.meters):
        table.run(GM, f"meter Gauge{number} +1 for campaign")
    for session in range(_SESSIONS if size.entries else 0):
        if session:
            table.run(GM, "session end")
        for number, line in enumerate(islice(cycle(_PLAY), size.entries // _SESSIONS)):
            table.run(GM, line if number % _ENTRIES_A_SCENE else f"scene Rooftop {session}.{number}")


def sheet_rolls(runner: Character) -> list[str]:
    """One roll of each game."""
    card = active_cards(runner)[0]
    tags = ", ".join(quote(f"{card.name}/{tag.name}") for tag in card.tags[:2])
    return ["roll pool REF vs 4", f"roll tags {tags} vs 2"]


def add_copies(venue: Venue, copies: int) -> None:
    for number in range(copies):
        shutil.copytree(venue.saves / venue.campaign, venue.saves / f"copy-{number}")


def module(name: str) -> list[str]:
    return [sys.executable, "-m", name]
