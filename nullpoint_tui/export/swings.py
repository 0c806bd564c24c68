"""How the tokens and the Meters moved over a stretch of the log."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nullpoint_tui.export.document import Line
from nullpoint_tui.table.views import Seen

_MOST_REASONS = 6
_READING = r"(?P<reading>[\d/]+(?:, full|, beaten)?)"
_WHY = r"(?:\.|: (?P<why>.*))"
# What a seat sees of a Meter's entry is its words. Any that these do not match are told as they stand.
_MADE = re.compile(rf"set (?P<meter>.{{1,200}}?) at {_READING}, for the \w+{_WHY}")
_TICK = re.compile(rf"(?P<meter>.{{1,200}}?) (?P<step>[+-]\d+), now {_READING}{_WHY}")


def _because(reasons: Sequence[str]) -> str:
    told = list(dict.fromkeys(reason.rstrip(".") for reason in reasons if reason))[:_MOST_REASONS]
    return f" ({'; '.join(told)})" if told else ""


def token_swings(entries: Sequence[Seen], *, with_reasons: bool) -> Iterator[Line]:
    reasons = {seen.id: seen.text.partition(": ")[2] for seen in entries if seen.kind == "tokens"}
    swings = []
    for index, pool in enumerate(("Positive", "Negative")):
        # A nudge is netted against its roll, as a token that it takes back was not spent.
        steps: Counter[int] = Counter()
        for seen in entries:
            steps[seen.follows or seen.id] += seen.tokens[index]
        moves = []
        for sign, verb in ((1, "gained"), (-1, "spent")):
            if alike := {entry: abs(step) for entry, step in steps.items() if sign * step > 0}:
                why = _because([reasons.get(entry, "") for entry in alike]) if with_reasons else ""
                moves.append(f"{sum(alike.values())} {verb}{why}")
        if moves:
            swings.append(f"{pool} {', '.join(moves)}.")
    if swings:
        yield Line(label="Tokens", text=" ".join(swings))


def meter_moves(entries: Sequence[Seen]) -> Iterator[Line]:
    """A Meter's making and its ticks are told as one."""
    runs: dict[tuple[str, str], list[re.Match[str]]] = {}
    others = []
    for seen in entries:
        if seen.kind != "meter" or (seen.follows and seen.text.endswith(" excess Power pass.")):
            continue
        label = "Hidden Meter" if seen.private else "Meter"
        if move := _MADE.fullmatch(seen.text) or _TICK.fullmatch(seen.text):
            runs.setdefault((label, move["meter"]), []).append(move)
        else:
            others.append(Line(label=label, text=f"{seen.who} {seen.text}"))
    for (label, meter), moves in runs.items():
        reasons = _because([move["why"] for move in moves])
        yield Line(label=label, text=f"{meter} {_course(moves)} {moves[-1]['reading']}{reasons}.")
    yield from others


def _course(moves: Sequence[re.Match[str]]) -> str:
    if any(move.re is _MADE for move in moves):
        return "appears at" if len(moves) == 1 else "appears, and ends at"
    net = sum(int(move["step"]) for move in moves)
    return f"{'rises' if net > 0 else 'falls'} by {abs(net)} to" if net else "ends where it began, at"
