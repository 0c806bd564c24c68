"""Log entries as lines. Seats that see an entry alike share the work of drawing it."""

from collections.abc import Iterable
from functools import lru_cache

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

_DOT = dim(" · ")
_MOST_LINES = 8


def outcome(roll: Roll) -> Line:
    return {True: good, False: bad, None: strong}[succeeded(roll)](roll_outcome(roll))


@lru_cache(maxsize=1024)
def entry_text(seen: Seen, *, in_full: bool = False) -> Line:
    """A roll takes two lines: what was tried, and what came of it."""
    marks = "".join(f"({mark}) " for mark in (privacy(seen), "undone" * seen.undone) if mark)
    who = shorten(seen.who, 24) + (": " if seen.kind == "say" else " ") if seen.who else ""
    if roll := seen.roll:
        sources = roll_sources(roll) if in_full else ""
        tried = join(
            _DOT,
            (
                (roll.attempt and strong(roll.attempt)) or (),
                plain(roll_title(roll)),
                dim(sources) if sources else (),
            ),
        )
        rest = [warn(text) for text in (roll_fallout(roll),) if text]
        rest += [dim(text) for text in ("real dice, typed in" * roll.typed, seen.text) if text]
        body = tried + plain("\n") + face_list(roll) + plain("  ") + join(_DOT, (outcome(roll), *rest))
    else:
        ink = {"say": strong, "whisper": strong, "scene": heading, "session": heading, "safety": warn}
        body = ink.get(seen.kind, plain)(seen.text)
    if seen.undone:
        return (*dim(marks + who), *((text, "struck") for text, _ in body))
    return warn(marks) + accent(who) + body


@lru_cache(maxsize=1024)
def _entry_lines(seen: Seen, width: int, most: int) -> list[Line]:
    text = entry_text(seen)
    lines = wrap(text, width, 2)
    if len(lines) > most and seen.roll and most > 1:
        # The result matters more than the end of a long attempt.
        at = text.index(("\n", "plain"))
        lines = [clip(text[:at], width), *wrap(plain("  ") + text[at + 1 :], width, 2)]
    if len(lines) > most:
        lines[most - 1 :] = [lines[most - 1] + plain(" " * width)]
    return [plain(" ") + fit(line, width) + plain(" ") for line in lines]


def newest_lines(newest_first: Iterable[Seen], width: int, height: int) -> list[Line]:
    """The end of the log, with the newest entry at the bottom and never scrolled out."""
    lines: list[Line] = []
    for seen in newest_first:
        more = _entry_lines(seen, width - 2, min(height, _MOST_LINES))
        if len(lines) + len(more) > height:
            lines[:0] = _entry_lines(seen, width - 2, height - len(lines)) if len(lines) < height else []
            break
        lines[:0] = more
    lines = lines or [fit(dim(" The log is empty. Rolls and all else show here."), width)]
    return [fit((), width)] * (height - len(lines)) + lines
