"""Most SSH clients get 256 colours, and some 16, so a theme must survive being reduced."""

import pytest
from rich.color import ColorSystem

from nullpoint_tui.ui.kit.themes import THEMES, style_of

INKS = ["plain", "strong", "dim", "accent", "heading", "good", "bad", "warn"]
LEAST_CONTRAST = {ColorSystem.TRUECOLOR: 4.5, ColorSystem.EIGHT_BIT: 4, ColorSystem.STANDARD: 2}


def luminance(colour, depth):
    linear = [
        (part / 255 / 12.92 if part < 11 else ((part / 255 + 0.055) / 1.055) ** 2.4)
        for part in colour.downgrade(depth).get_truecolor()
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def contrast(style, depth):
    ink, back = luminance(style.color, depth), luminance(style.bgcolor, depth)
    return round(max(ink, back) / min(ink, back), 2)


@pytest.mark.parametrize("depth", LEAST_CONTRAST, ids=lambda depth: depth.name)
@pytest.mark.parametrize("theme", THEMES)
def test_every_ink_can_be_read_on_every_surface(theme, depth):
    least = {
        f"{ink}@{surface}": LEAST_CONTRAST[depth] for ink in INKS for surface in ("back", "bar", "cursor")
    }
    least |= {f"faint@{surface}": 1.5 for surface in ("back", "bar", "cursor")}
    found = {role: contrast(style_of(theme, role), depth) for role in least}
    assert {role: ratio for role, ratio in found.items() if ratio < least[role]} == {}
