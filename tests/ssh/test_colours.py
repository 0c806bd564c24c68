import pytest
from rich.color import ColorSystem

from nullpoint_tui.ssh.colours import depth_of, reduce_colours


@pytest.mark.parametrize(
    ("term", "colorterm", "depth"),
    [
        ("xterm-256color", "truecolor", ColorSystem.TRUECOLOR),
        ("xterm-kitty", "", ColorSystem.TRUECOLOR),
        ("tmux-256color", "", ColorSystem.EIGHT_BIT),
        ("xterm", "", ColorSystem.STANDARD),
        ("", "", ColorSystem.STANDARD),
    ],
)
def test_depth(term, colorterm, depth):
    assert depth_of(term, colorterm) == depth


@pytest.mark.parametrize(
    ("depth", "code"),
    [
        (ColorSystem.TRUECOLOR, "1;38;2;255;0;0;48;2;0;0;0"),
        (ColorSystem.EIGHT_BIT, "1;38;5;196;48;5;16"),
        (ColorSystem.STANDARD, "1;31;40"),
    ],
)
def test_codes_are_reduced_and_text_that_looks_like_one_is_not(depth, code):
    text = "[38;2;1;2;3m\x1b[0m\x1b[38;2H"
    assert reduce_colours(f"\x1b[1;38;2;255;0;0;48;2;0;0;0m{text}", depth) == f"\x1b[{code}m{text}"
