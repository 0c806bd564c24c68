"""Each terminal's own colour depth.

Textual keeps a style's escape code on the style, and apps in one process share styles: whichever drew one
first would decide its depth for all. So every app draws in 24 bits, and its driver reduces what it sends.
"""

import re
from functools import lru_cache
from typing import Any

from rich.color import Color, ColorSystem
from textual.app import App
from textual.filter import Monochrome, NoColor

_TRUE_COLOUR = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)(?=[;m])")
_STYLE_CODE = re.compile(r"(\x1b\[[\d;]*8;2;[\d;]+m)")
_TRUE_COLOUR_TERMINALS = ("direct", "truecolor", "kitty", "alacritty", "foot", "ghostty", "wezterm")


def depth_of(term: str, colorterm: str) -> ColorSystem:
    term = term.lower()
    if colorterm.lower() in ("truecolor", "24bit") or any(name in term for name in _TRUE_COLOUR_TERMINALS):
        return ColorSystem.TRUECOLOR
    return ColorSystem.EIGHT_BIT if "256" in term else ColorSystem.STANDARD


def reduce_colours(output: str, depth: ColorSystem) -> str:
    if depth == ColorSystem.TRUECOLOR:
        return output
    parts = _STYLE_CODE.split(output)
    parts[1::2] = [_reduce_code(code, depth) for code in parts[1::2]]
    return "".join(parts)


@lru_cache(maxsize=4096)
def _reduce_code(code: str, depth: ColorSystem) -> str:
    def nearest(match: re.Match[str]) -> str:
        colour = Color.from_rgb(*map(int, match.groups()[1:])).downgrade(depth)
        return ";".join(colour.get_ansi_codes(foreground=match[1] == "3"))

    return _TRUE_COLOUR.sub(nearest, code)


def draw_for_client(app: App[Any], *, no_colour: bool) -> None:
    """Undoes what a new app took from the server's environment."""
    app.console._color_system = ColorSystem.TRUECOLOR
    app.no_color = no_colour
    app._filters = [one for one in app._filters if not isinstance(one, Monochrome | NoColor)]
    if no_colour:
        app._filters.append(Monochrome())
