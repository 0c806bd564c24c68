"""A served table with its seats taken: ours, or the baseline."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from bench.campaigns import Size, campaign, empty_venue, module, player, sheet_rolls
from bench.timing import SIZE, marker, until_repainted, until_shown
from nullpoint_tui.opening import read_table
from tests.ssh.clients import Client, Lines, Terminal
from tests.ssh.venue import Venue

_SCREEN_KEYS = "35142"
"""The players' screens, by turns. The GM stays on the panel."""
_STOCK_LINE = "4d8 vs 2: 8 8 5 3, Power 3"


class Seated:
    def __init__(
        self, venue: Venue, screens: Sequence[Terminal], roller: Client, rolls: Sequence[str]
    ) -> None:
        self.venue = venue
        self.screens = screens
        self.roller = roller
        self._rolls = cycle(rolls)

    def roll(self) -> float:
        """From the command's being typed into `ssh -T` to its showing on the last of the screens."""
        word = marker()
        line = f"{next(self._rolls)} # {word}\n"
        return until_shown(self.screens, word, lambda: self.roller.send(line))


@contextmanager
def our_table(scratch: Path, size: Size) -> Iterator[Seated]:
    with campaign(scratch, size) as venue:
        yield take_seats(venue, size.players)


def take_seats(venue: Venue, players: int) -> Seated:
    runner = read_table(venue.saves / venue.campaign).store.state.characters[0]
    venue.serve()
    screens = [venue.screen(seat, SIZE) for seat in ("gm", *map(player, range(players)))]
    for screen, key in zip(screens[1:], cycle(_SCREEN_KEYS)):
        until_repainted(screen, f"4{key}" if key != "4" else key)
    return Seated(venue, screens, venue.lines(player(0)), sheet_rolls(runner))


@contextmanager
def stock_table(scratch: Path, seats: int) -> Iterator[Seated]:
    with empty_venue(scratch) as venue:
        venue.server = venue.keep(Lines(module("bench.stock"), venue.env))
        venue.server.wait_for("\n")
        venue.port = int(venue.server.text)
        screens = [venue.screen("anyone", SIZE) for _ in range(seats)]
        roller = venue.keep(Lines(venue.ssh_command("anyone", "-T"), venue.env))
        table = Seated(venue, screens, roller, [_STOCK_LINE])
        # Its line mode has no greeting, so the first line waits out the login.
        table.roll()
        yield table
