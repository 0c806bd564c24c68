"""The last roll: its dice, and its outcome in words."""

from collections.abc import Iterator

from nullpoint_tui.rules.results import roll_fallout, roll_title
from nullpoint_tui.table.reports import privacy
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, dim, join, plain, warn, wrap
from nullpoint_tui.ui.widgets.dice import draw_dice
from nullpoint_tui.ui.widgets.entries import outcome


def result_title(seen: Seen | None) -> str:
    if not seen or not seen.roll:
        return "Result"
    mark = f"({privacy(seen)}) " if seen.private else ""
    return f"{mark}{seen.roll.attempt or roll_title(seen.roll)}"


def result_rows(seen: Seen | None, width: int, height: int, frame: int) -> Iterator[Row]:
    if not seen:
        yield paragraph(dim("Choose on the left, then press r to roll."))
        return
    if not (roll := seen.roll):
        yield paragraph(plain(f"You {seen.text}"))
        return
    verdict: Line = tuple((text.upper(), role) for text, role in outcome(roll))
    fallout = warn(text) if (text := roll_fallout(roll)) else ()
    remarks = join(
        plain(" "), (dim("Real dice, typed in.") if roll.typed else (), plain(seen.text) if seen.text else ())
    )
    words = [line for part in (verdict, fallout, remarks) if part for line in wrap(part, width)]
    dice = draw_dice(roll, width, max(min(3, height - 1), height - len(words)), frame)
    yield from map(Row, dice + words)
