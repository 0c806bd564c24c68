"""The rolls in a seat's log, each once, however often it was nudged or revealed."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from nullpoint_tui.rules import odds
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.views import Seen


class Played(NamedTuple):
    first: Seen
    """Where the seat first learnt of it."""
    thrown: Roll
    """As the dice fell, with the Difficulty if the seat ever learnt it."""
    final: Roll
    """After any nudges."""
    private: bool
    """The table never saw it."""


class Chances(NamedTuple):
    success: Fraction
    double_infinite: Fraction


def played(newest_first: Iterable[Seen]) -> Iterator[Played]:
    """In no set order. Undone entries are left out."""
    waiting: dict[int, list[Seen]] = {}
    for seen in newest_first:
        if seen.undone:
            continue
        if seen.kind == "roll":
            yield from _merged([*waiting.pop(seen.id, ()), seen])
        elif seen.roll:
            waiting.setdefault(seen.follows, []).append(seen)
    # These were rolled out of the seat's sight, and revealed.
    for entries in waiting.values():
        yield from _merged(entries)


def _merged(newest_first: list[Seen]) -> Iterator[Played]:
    if rolls := [seen.roll for seen in newest_first if seen.roll]:
        thrown = replace(rolls[-1], difficulty=rolls[0].difficulty)
        yield Played(newest_first[-1], thrown, rolls[0], all(seen.private for seen in newest_first))


def chances(roll: Roll) -> Chances | None:
    """The odds before the dice fell. Free dice have none, and nor has a roll of unknown Difficulty."""
    if not (roll.difficulty and roll.dice) or (roll.overpowered and roll.dice > odds.MOST_EXPLODING):
        return None
    spends = {"dare": roll.dare, "overclock": roll.overclock, "overpowered": roll.overpowered}
    return _chances(replace(Roll(roll.kind, roll.dice, roll.die, roll.difficulty), **spends))


@lru_cache(maxsize=1024)
def _chances(plan: Roll) -> Chances:
    if plan.kind == "pool":
        return Chances(odds.success_chance(plan), Fraction(0))
    exact = odds.tag_odds(plan)
    return Chances(exact.success, exact.double_infinite)
