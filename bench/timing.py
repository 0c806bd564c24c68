"""Stopwatches, in milliseconds. They stop when bytes reach the client, not when this process looks."""

import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from random import Random
from statistics import median

from tests.ssh.clients import PATIENCE, Client, Terminal
from tests.ssh.venue import Venue

SIZE = (120, 40)
_QUIET_SECONDS = 0.03
_markers = count()
_chance = Random(0)


def marker() -> str:
    """A word that no screen has shown yet."""
    return f"m{next(_markers):05}"


def until_shown(clients: Sequence[Client], word: str, act: Callable[[], object]) -> float:
    """From `act` until the last of the clients has been sent the word."""
    offsets = [len(client.received) for client in clients]
    start = time.perf_counter()
    act()
    return (
        max(_arrival(client, word, at) for client, at in zip(clients, offsets, strict=True)) - start
    ) * 1000


def _arrival(client: Client, word: str, offset: int) -> float:
    deadline = time.monotonic() + PATIENCE
    while (found := client.received.find(word.encode(), offset)) < 0:
        assert time.monotonic() < deadline, f"Never showed {word}:\n{client.text[-6000:]}"
        time.sleep(0.01)
    return next(when for total, when in client.arrivals if total >= found + len(word))


def until_repainted(client: Terminal, key: str) -> float:
    """From a key to the last byte that it brings."""
    reads, start = len(client.arrivals), time.perf_counter()
    client.send(key)
    while len(client.arrivals) == reads or time.perf_counter() - client.arrivals[-1][1] < _QUIET_SECONDS:
        assert time.perf_counter() - start < PATIENCE, f"{key!r} changed nothing:\n{client.text}"
        time.sleep(0.01)
    return (client.arrivals[-1][1] - start) * 1000


def to_first_screen(venue: Venue, command: Sequence[str], word: str = "Positive", seat: str = "") -> float:
    """From starting a program in a terminal. `seat` gives it that seat's code."""
    start = time.perf_counter()
    with closing(Terminal(command, venue.ssh_env(seat), SIZE)) as terminal:
        shown = _arrival(terminal, word, 0)
        # Ctrl+Q quits every app here, and shows that it was taking keys.
        terminal.send("\x11")
        assert terminal.wait_for_exit() == 0, terminal.text
    return (shown - start) * 1000


def to_exit(venue: Venue, command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=venue.env, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def in_turn(rounds: int, *measures: Callable[[], float]) -> list[list[float]]:
    """Samples of each measure, taken by turns so that other load on the machine falls on all alike."""
    samples: list[list[float]] = [[] for _ in measures]
    for _ in range(rounds):
        for taken, measure in zip(samples, measures, strict=True):
            # Uneven gaps keep the samples out of step with Textual's frame clock.
            time.sleep(_chance.uniform(0.02, 0.04))
            taken.append(measure())
    return samples


def medians(rounds: int, *measures: Callable[[], float]) -> list[float]:
    return [median(taken) for taken in in_turn(rounds, *measures)]
