"""Log entries as lines. Seats that see an entry alike share the work of drawing it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from nullpoint_tui.rules.results import roll_fallout, roll_outcome, roll_sources, roll_title, succeeded
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.reports import privacy
from nullpoint_tui.table.views import Seen
from nullpoint_tui.text import shorten
from nullpoint_tui.ui.kit.spans import (
    Line,
    accent,
    bad,
    clip,
    dim,
    fit,
    good,
    heading,
    join,
    plain,
    strong,
    warn,
    wrap,
)
from nullpoint_tui.ui.widgets.dice import face_list

Layout = Literal["strip", "column", "full"]
_DOT = dim(" · ")
_BREAK = plain("\n")
_MOST_LINES = 10
_INKS = {"say": strong, "whisper": strong, "scene": heading, "session": heading, "safety": warn}


def outcome(roll: Roll) -> Line:
    return {True: good, False: bad, None: strong}[succeeded(roll)](roll_outcome(roll))


def _roll_parts(seen: Seen, roll: Roll) -> tuple[Line, Line, Line, Line]:
    """What was tried, the dice, the outcome, and what else came of it."""
    notes = (
        (warn, roll_fallout(roll)),
        (dim, "real dice, typed in" * roll.typed),
        (dim, seen.text),
    )
    more = join(_DOT, (ink(text) for ink, text in notes if text))
    return strong(roll.attempt) if roll.attempt else (), face_list(roll), outcome(roll), more


@lru_cache(maxsize=1024)
def entry_text(seen: Seen, layout: Layout) -> Line:
    marks = "".join(f"({mark}) " for mark in (privacy(seen), "undone" * seen.undone) if mark)
    # Most entries read on from the name, as in "Vex buys a rope".
    reads_on = seen.roll or (seen.text[:1].islower() and seen.kind not in ("say", "note"))
    who = shorten(seen.who, 24) + (" " if reads_on else ": ") if seen.who else ""
    if roll := seen.roll:
        attempt, faces, result, more = _roll_parts(seen, roll)
        title = plain(roll_title(roll))
        if layout == "column":
            body = join(_BREAK, (attempt, title, faces, result, more))
        else:
            sources = roll_sources(roll) if layout == "full" else ""
            tried = join(_DOT, (attempt, title, dim(sources) if sources else ()))
            body = tried + _BREAK + faces + plain("  ") + join(_DOT, (result, more))
    else:
        body = _INKS.get(seen.kind, plain)(seen.text)
    if seen.undone:
        return (*dim(marks + who), *((text, "struck" if text != "\n" else role) for text, role in body))
    return warn(marks) + accent(who) + body


@lru_cache(maxsize=1024)
def _entry_lines(seen: Seen, width: int, most: int, layout: Layout) -> list[Line]:
    lines = wrap(entry_text(seen, layout), width, 2)
    if len(lines) > most > 1 and seen.roll:
        # The result matters more than the end of a long attempt.
        text = entry_text(seen, "strip")
        at = text.index(_BREAK[0])
        lines = [clip(text[:at], width), *wrap(plain("  ") + text[at + 1 :], width, 2)]
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1] + dim(" …")]
    return [plain(" ") + fit(line, width) + plain(" ") for line in lines]


def newest_lines(newest_first: Iterable[Seen], width: int, height: int, layout: Layout) -> list[Line]:
    """The end of the log, with the newest entry at the bottom and never scrolled out."""
    lines: list[Line] = []
    blank, below = fit((), width), None
    for seen in newest_first:
        if layout == "column" and below and (seen.roll or below.roll or below.kind == "scene"):
            lines.insert(0, blank)
        if (room := height - len(lines)) <= 0:
            break
        lines[:0] = _entry_lines(seen, width - 2, min(room, _MOST_LINES), layout)
        below = seen
    lines = lines or [fit(dim(" Rolls and all else will show here."), width)]
    return ([blank] * height + lines)[-height:] if height > 0 else []
