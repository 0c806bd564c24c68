"""Sending only what changed must leave a terminal just as a whole frame would."""

import pyte
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from nullpoint_tui.ui.kit.canvas import Difference
from nullpoint_tui.ui.kit.spans import fit

WIDTH, HEIGHT = 14, 2
CONSOLE = Console(color_system="truecolor")
spans = st.tuples(
    st.sampled_from(["", " ", "  ", "     ", "a", "ab", "b ", "影", "│"]),
    st.sampled_from(["plain", "plain", "strong", "dim", "caret", "struck", "plain@cursor"]),
)
lines = st.lists(spans, max_size=7).map(lambda found: fit(tuple(found), WIDTH))
frames = st.lists(lines, min_size=HEIGHT, max_size=HEIGHT)


def looks_after(*shown):
    screen = pyte.Screen(WIDTH, HEIGHT)
    stream, old = pyte.Stream(screen), [()] * HEIGHT
    for new in shown:
        stream.feed(Difference(old, new, "cyberpunk").render_segments(CONSOLE))
        old = new
    cells = (screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [
        cell.bg if cell[0] == " " and not (cell.reverse or cell.strikethrough) else cell for cell in cells
    ]


@given(st.lists(frames, min_size=2, max_size=6))
def test_differences_add_up_to_the_last_frame(shown):
    assert looks_after(*shown) == looks_after(shown[-1])


def test_padding_and_what_lies_between_two_changes_are_not_sent_again():
    def frame(left, right):
        return [(*fit(((left, "good"),), 50), ("between", "dim"), *fit(((right, "bad"),), 50))]

    sent = Difference(frame("one", "three"), frame("seven", "six"), "cyberpunk").render_segments(CONSOLE)
    assert ("between" in sent, sent.count(" ")) == (False, 2)
