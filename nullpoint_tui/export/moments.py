"""Which rolls a recap tells, and how it puts them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from nullpoint_tui.export.document import Line
from nullpoint_tui.export.rolls import Played, chances
from nullpoint_tui.rules.forecast import percent
from nullpoint_tui.rules.pool import score_pool
from nullpoint_tui.rules.results import roll_outcome, succeeded
from nullpoint_tui.rules.tags import score_tags
from nullpoint_tui.text import count, listing, shorten

_LONG_ODDS = Fraction(1, 4)
_SURE_THING = Fraction(9, 10)
_MOST_TOLD = 8
"""Turning points in a scene."""
_MOST_LISTED = 6


class TurningPoint(NamedTuple):
    rank: int
    """Lower is more worth telling."""
    title: str


def turning_point(one: Played) -> TurningPoint | None:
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
        "An upset": odds and won is False and odds.success >= _SURE_THING and pool != "dramatic_failure",
        "The Static": _static_news(one),
        # A large pool is exceptional more often than not, so only what it achieved makes it news.
        "Exceptional success": pool == "exceptional"
        and (roll.attempt or (odds and odds.success < _SURE_THING)),
    }
    met = [(rank, reason) for rank, (reason, holds) in enumerate(reasons.items()) if holds]
    return TurningPoint(met[0][0], " + ".join(reason for _, reason in met)) if met else None


def worth_telling(rolls: Sequence[Played]) -> list[tuple[Played, TurningPoint]]:
    """The best first."""
    found = [(one, turn) for one in rolls if (turn := turning_point(one))]
    return sorted(found, key=lambda pair: (pair[1].rank, not pair[0].final.attempt))[:_MOST_TOLD]


def deed(one: Played) -> str:
    attempt = f", “{one.final.attempt}”" if one.final.attempt else ""
    return f"{one.first.who}{attempt}{' (secret)' * one.private}"


def _static_news(one: Played) -> str:
    """Burn, backlash and surges. Of pool rolls, only a use of the Static has words of its own."""
    return one.first.text if one.first.kind == "roll" and one.first.roll and one.final.kind == "pool" else ""


def told(one: Played, turn: TurningPoint) -> Line:
    roll, odds = one.final, chances(one.final)
    faces = shorten(" ".join(map(str, roll.faces)), 60) or "no dice"
    nudged = ", nudged" * (roll.faces != one.thrown.faces)
    chance = f"; {percent(odds.success)} to succeed" if odds else ""
    dice = f"{roll.formula} {roll.dice}d{roll.die} vs {roll.difficulty or '?'}".strip()
    outcome = roll_outcome(roll).removesuffix(f", {turn.title.lower()}")
    text = f"{deed(one)}. {outcome[0].upper()}{outcome[1:]} ({dice}: {faces}{nudged}{chance})."
    return Line(label=turn.title, text=f"{text} {_static_news(one)}")


def the_rest(rolls: Sequence[Played]) -> Iterator[Line]:
    """Ordinary rolls, by what was attempted. Those that say nothing of it are only counted."""
    unlisted = Counter(succeeded(one.final) for one in rolls)
    for label, outcome in (("Went well", True), ("Went wrong", False), ("Also tried", None)):
        alike = [one for one in rolls if one.final.attempt and succeeded(one.final) is outcome]
        if listed := [deed(one) for one in alike[:_MOST_LISTED]]:
            unlisted[outcome] -= len(listed)
            yield Line(label=label, text="; ".join(listed) + ".")
    if unlisted.total():
        parts = {
            count(unlisted[True], "success", "successes"): unlisted[True],
            count(unlisted[False], "failure"): unlisted[False],
            f"{unlisted[None]} with no known Difficulty": unlisted[None],
        }
        yield Line(label="Other rolls", text=listing(part for part in parts if parts[part]) + ".")
