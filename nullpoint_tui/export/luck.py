"""The dice view: what each player rolled, against what the odds of those very rolls promised."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from nullpoint_tui.export.linear import wrap
from nullpoint_tui.export.rolls import Chances, Played, chances
from nullpoint_tui.rules.results import succeeded
from nullpoint_tui.rules.tags import score_tags
from nullpoint_tui.table.ports import GM, seat_title
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.text import count, fold_name

_WIDTH = 72
_NAME = 14
_ARM = 5
"""Cells on either side of a bar's middle, each half a standard deviation."""
_FEWEST = 3


@dataclass
class Luck:
    successes: int = 0
    double_infinites: int = 0
    typed: int = 0
    odds: Counter[Chances] = field(default_factory=Counter)

    @property
    def rolls(self) -> int:
        return self.odds.total()

    @property
    def expected(self) -> Fraction:
        return sum((times * one.success for one, times in self.odds.items()), Fraction(0))

    @property
    def expected_double_infinites(self) -> Fraction:
        return sum((times * one.double_infinite for one, times in self.odds.items()), Fraction(0))

    @property
    def deviations(self) -> float:
        """How far the successes are from the expected number, in standard deviations."""
        variance = sum(float(times * one.success * (1 - one.success)) for one, times in self.odds.items())
        return float(self.successes - self.expected) / sqrt(variance) if variance else 0.0

    @property
    def verdict(self) -> str:
        if self.rolls < _FEWEST:
            return "too early"
        far = abs(self.deviations)
        return "even" if far < 1 else "very " * (far >= 2) + ("lucky" if self.deviations > 0 else "unlucky")


class Tally(NamedTuple):
    players: dict[str, Luck]
    """Luckiest first."""
    uncounted: int


def tally(rolls: Iterable[Played], view: Campaign) -> Tally:
    seats = {one.key: one.seat for one in view.characters if fold_name(one.seat) != GM.name}
    players: defaultdict[str, Luck] = defaultdict(Luck)
    uncounted = 0
    for first, roll, _, _ in rolls:
        if not (odds := chances(roll)):
            uncounted += 1
            continue
        # A character that no player holds has a row of its own, as at a table that shares one screen.
        unnamed = seat_title(first.seat) if first.kind == "roll" else first.who
        luck = players[seats.get(fold_name(roll.character)) or roll.character or unnamed]
        luck.odds[odds] += 1
        luck.successes += bool(succeeded(roll))
        luck.double_infinites += roll.kind == "tags" and score_tags(roll).double_infinite
        luck.typed += roll.typed
    return Tally(dict(sorted(players.items(), key=lambda pair: (-pair[1].deviations, pair[0]))), uncounted)


def _bar(deviations: float) -> str:
    cells = "█" * min(_ARM, round(abs(deviations) * 2))
    left, right = ("", cells) if deviations > 0 else (cells, "")
    return f"{left:·>{_ARM}}│{right:·<{_ARM}}"


def luck_text(found: Tally, session: int) -> str:
    lines = [f"Luck in {f'game session {session}' if session else 'the whole campaign'}", ""]
    everyone = found.players.values()
    tags = any(luck.expected_double_infinites for luck in everyone)
    if everyone:
        lines.append(f"{'':{_NAME}} Rolls   Won   Odds  bad  │ good" + f"{'∞  Odds':>26}" * tags)
        lines += [line for name, luck in found.players.items() for line in _row(name, luck, tags)]
    else:
        lines.append("No rolls to weigh yet. Roll against a Difficulty, and look again.")
    typed, uncounted = sum(luck.typed for luck in everyone), found.uncounted
    notes = {
        "Odds: what those very rolls would give on average, before any nudge.": everyone,
        "∞: Double Infinites.": tags,
        f"Counted too: {count(typed, 'roll')} of real dice, typed in.": typed,
        f"Not counted: {count(uncounted, 'roll')} without odds (free dice, a hidden Difficulty).": uncounted,
    }
    lines += ["", *(line for note, apt in notes.items() if apt for line in wrap(note, width=_WIDTH))]
    return "\n".join(lines).rstrip()


def _row(name: str, luck: Luck, tags: bool) -> list[str]:
    """A long name gets a line of its own."""
    above = wrap(name, width=_WIDTH) if cell_len(name) > _NAME else []
    row = f"{set_cell_size('' if above else name, _NAME)}{luck.rolls:6}{luck.successes:6}"
    row += f"{_mean(luck.expected):>7}  {_bar(luck.deviations)}  {luck.verdict:12}"
    row += f"{luck.double_infinites:6}{_mean(luck.expected_double_infinites):>6}" * tags
    return [*above, row.rstrip()]


def _mean(expected: Fraction) -> str:
    return f"{float(expected):.{1 if expected < 999 else 0}f}"


def luck_json(found: Tally, session: int) -> dict[str, Any]:
    players = [
        {
            "name": name,
            "rolls": luck.rolls,
            "typed": luck.typed,
            "successes": luck.successes,
            "expected": str(luck.expected),
            "deviations": round(luck.deviations, 3),
            "verdict": luck.verdict,
            "double_infinites": luck.double_infinites,
            "expected_double_infinites": str(luck.expected_double_infinites),
        }
        for name, luck in found.players.items()
    ]
    return {"session": session or None, "players": players, "uncounted": found.uncounted}
