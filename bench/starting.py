"""Start-up, beside that of a bare Textual app."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.campaigns import Size, campaign, module
from bench.figures import Figure
from bench.timing import medians, to_exit, to_first_screen
from tests.ssh.venue import NULLPOINT

_ROUNDS = 15
_ROLL = ("roll", "tags 4 vs 2")


def start(scratch: Path) -> Iterator[Figure]:
    with campaign(scratch, Size()) as venue:
        bare, play, roll = medians(
            _ROUNDS,
            lambda: to_first_screen(venue, module("bench.bare")),
            lambda: to_first_screen(venue, [*NULLPOINT, "play", venue.campaign]),
            lambda: to_exit(venue, [*NULLPOINT, *_ROLL]),
        )
        traced = [sys.executable, "-X", "importtime", *NULLPOINT[1:], *_ROLL]
        imports = subprocess.run(traced, env=venue.env, capture_output=True, text=True, check=True).stderr
    yield Figure("`play` to its first screen, six runners", play, "ms", bare, "bare app", 2)
    yield Figure("`nullpoint roll`", roll, "ms", bare, "bare app", 0.5)
    heavy = {"textual", "asyncssh"} & set(imports.split())
    yield Figure("Textual or asyncssh loaded by `nullpoint roll`", len(heavy), "packages", target=0)
