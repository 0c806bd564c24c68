"""Which rolls a recap tells, and how it puts them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from nullpoint_tui.export.document import Line
from nullpoint_tui.export.rolls import Played, chances
from nullpoint_tui.rules.forecast import percent
from nullpoint_tui.rules.pool import score_pool
from nullpoint_tui.rules.results import roll_outcome, roll_title, succeeded
from nullpoint_tui.rules.tags import score_tags
from nullpoint_tui.text import count, shorten

_LONG_ODDS = Fraction(1, 4)
_SURE_THING = Fraction(9, 10)
_MOST_TOLD = 8
"""Turning points in a scene. A large pool is exceptional more often than not."""
_MOST_LISTED = 6


class Turn(NamedTuple):
    rank: int
    """Lower is more worth telling."""
    title: str


def turning_point(one: Played) -> Turn | None:
    roll, won, odds = one.final, succeeded(one.final), chances(one.final)
    tags = score_tags(roll) if roll.kind == "tags" else None
    pool = score_pool(roll.faces, roll.difficulty).outcome if roll.kind == "pool" and roll.difficulty else ""
    reasons = {
        "Team Attack": len(roll.parts) > 1,
        "Dramatic failure": pool == "dramatic_failure",
        "Double Infinite": tags and tags.double_infinite,
        "Against the odds": odds and won and odds.success <= _LONG_ODDS,
        "Saved by a nudge": won and not succeeded(one.thrown),
        "Dare": roll.dare,
        "Overclock": roll.overclock,
        "Overpowered": roll.overpowered,
        "Backfire": tags and tags.power < 0,
        "An upset": odds and won is False and odds.success >= _SURE_THING,
        "Exceptional success": pool == "exceptional",
    }
    met = [(rank, reason) for rank, (reason, holds) in enumerate(reasons.items()) if holds]
    return Turn(met[0][0], " + ".join(reason for _, reason in met)) if met else None


def worth_telling(rolls: Sequence[Played]) -> list[tuple[Played, Turn]]:
    """The best first."""
    found = [(one, turn) for one in rolls if (turn := turning_point(one))]
    return sorted(found, key=lambda pair: (pair[1].rank, not pair[0].final.attempt))[:_MOST_TOLD]


def deed(one: Played) -> str:
    attempt = f", “{one.final.attempt}”" if one.final.attempt else ""
    return f"{one.first.who}{attempt}{' (secret)' * one.private}"


def told(one: Played, turn: Turn) -> Line:
    roll, odds = one.final, chances(one.final)
    faces = shorten(" ".join(map(str, roll.faces)), 60) or "no dice"
    nudged = ", nudged" * (roll.faces != one.thrown.faces)
    chance = f" The chance of success was {percent(odds.success)}." if odds else ""
    title = roll_title(roll).removeprefix("Team Attack ").partition(", Dare")[0].partition(", Over")[0]
    return Line(turn.title, text=f"{deed(one)}: {roll_outcome(roll)} ({title}: {faces}{nudged}).{chance}")


def the_rest(rolls: Sequence[Played]) -> list[Line]:
    """Ordinary rolls, by what was attempted. Those that say nothing of it are only counted."""
    lines = []
    for title, outcome in (("Went well", True), ("Went wrong", False), ("Also rolled", None)):
        alike = [one for one in rolls if succeeded(one.final) is outcome]
        listed = [deed(one) for one in alike if one.final.attempt][:_MOST_LISTED]
        if more := len(alike) - len(listed):
            listed.append(f"and {more} more" if listed else count(more, "roll"))
        if listed:
            lines.append(Line(title, text="; ".join(listed) + "."))
    return lines
