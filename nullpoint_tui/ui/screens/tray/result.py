"""The last roll: its dice, and its outcome in words."""

from collections.abc import Iterator
from itertools import islice

from nullpoint_tui.rules.results import roll_fallout, roll_title
from nullpoint_tui.table.reports import privacy
from nullpoint_tui.table.views import Seen
from nullpoint_tui.ui.kit.pane import Row, paragraph
from nullpoint_tui.ui.kit.spans import Line, centre, dim, join, plain, warn, wrap
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.dice import draw_dice
from nullpoint_tui.ui.widgets.entries import outcome

_EARLIER = 20


def own_rolls(sitting: Sitting) -> Iterator[Seen]:
    """Newest first, each as it now stands. Another seat's roll never sweeps these dice off the tray."""
    seat, character = sitting.seat, sitting.character
    superseded = set()
    for seen in sitting.feed.entries:
        if (
            seen.undone
            or seen.kind not in ("roll", "nudge", "reveal")
            or (seen.follows or seen.id) in superseded
        ):
            continue
        superseded.add(seen.follows)
        rollers = [seen.roll.character, *(part.character for part in seen.roll.parts)] if seen.roll else []
        nobodys = (seen.seat, seen.kind) == (seat.name, "roll") and not any(rollers)
        if nobodys or (character and character.name in rollers):
            yield seen


def earlier_rows(sitting: Sitting) -> Iterator[Row]:
    rolls = [seen.roll for seen in islice(own_rolls(sitting), 1, _EARLIER) if seen.roll]
    for roll in rolls:
        yield Row(plain(roll.attempt or roll_title(roll)), outcome(roll))
    if not rolls:
        yield paragraph(dim("Your rolls before the last are listed here."))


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
    # A Tag roll's remarks are in the log too, so they give way to large dice. The Static's are the story.
    needed = len(words) - (len(wrap(remarks, width)) if remarks and roll.kind == "tags" else 0)
    dice = draw_dice(roll, width, max(min(3, height - 1), height - needed), frame)
    words = words[: height - len(dice)]
    above = max(0, height - len(dice + words)) // 2
    yield from (Row(centre(line, width)) for line in [()] * above + dice + words)
