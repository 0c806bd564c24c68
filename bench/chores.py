"""The long jobs, at a usual size and ten times that, and what they cost the seats that are playing."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench.campaigns import Size, add_copies, campaign, player
from bench.figures import Figure
from bench.tables import Seated, take_seats
from bench.timing import medians, to_exit, to_first_screen, until_shown
from tests.ssh.clients import Lines
from tests.ssh.venue import NULLPOINT, Venue

_USUAL, _TENFOLD = Size(runners=6, entries=2_000), Size(runners=60, entries=20_000)
_CAMPAIGNS = 5
_ROUNDS = 5
_SEARCH, _SLOWEST_SEARCH = "log zeppelin", "log overclock"
"""Nothing matches either. The second is a word that rolls are told in, so every entry must be parsed."""


def chores(scratch: Path) -> Iterator[Figure]:
    with campaign(scratch, _TENFOLD) as large, campaign(scratch, _USUAL) as usual:
        add_copies(large, 10 * _CAMPAIGNS - 1)
        add_copies(usual, _CAMPAIGNS - 1)

        def compared(what: str, measure: Callable[[Venue], float]) -> Figure:
            tenfold, once = medians(_ROUNDS, partial(measure, large), partial(measure, usual))
            return Figure(f"ten times the size: {what}", tenfold, "ms", once, "usual size")

        yield compared("the picker", lambda venue: to_first_screen(venue, NULLPOINT, venue.campaign))
        yield compared(
            "`check`", lambda venue: to_exit(venue, [*NULLPOINT, "check", str(venue.saves / "table")])
        )
        yield compared("export of a recap", partial(_export, "recap", "recap.md"))
        yield compared("export of a PDF sheet", partial(_export, "sheet Runner0", "sheet.pdf"))
        yield compared("export of the campaign", partial(_export, "campaign", "campaign.toml"))
        table = take_seats(large, _TENFOLD.players)
        usual.serve()
        askers = {venue: venue.lines("gm") for venue in (large, usual)}
        yield compared("a search of the whole log", lambda venue: _ask(askers[venue], _SEARCH))
        yield compared("the slowest kind of search", lambda venue: _ask(askers[venue], _SLOWEST_SEARCH))
        yield compared("`recap` at the table", lambda venue: _ask(askers[venue], "recap"))
        [alone] = medians(30, table.roll)
        for what, line in (("search", _SLOWEST_SEARCH), ("recap", "recap"), ("PDF", "sheet pdf")):
            slowest = max(_rolls_during(table, line))
            yield Figure(f"slowest roll during another seat's {what}", slowest, "ms", alone, "median without")


def _export(what: str, name: str, venue: Venue) -> float:
    target = venue.folder / name
    target.unlink(missing_ok=True)
    return to_exit(venue, [*NULLPOINT, "export", venue.campaign, *what.split(), "-o", str(target)])


def _ask(client: Lines, line: str) -> float:
    """The reply to `seats` comes straight after, and marks the end."""
    return until_shown([client], "p7: player", lambda: client.command(f"{line}\nseats"))


def _rolls_during(table: Seated, line: str) -> Iterator[float]:
    venue, seat = table.venue, player(2)
    for _ in range(_ROUNDS):
        job = venue.keep(Lines([*venue.ssh_command(seat, "-T"), line], venue.ssh_env(seat)))
        while job.process.poll() is None:
            yield table.roll()
            time.sleep(0.01)
        assert job.wait_for_exit() == 0, job.text
