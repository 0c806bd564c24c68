"""The themes: a colour for each ink and surface. Nothing on screen is told by colour alone."""

from functools import cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style
from textual.strip import Strip


class Theme(NamedTuple):
    back: str
    bar: str
    """The header, the key hints and dialogs."""
    cursor: str
    plain: str
    strong: str
    dim: str
    faint: str
    accent: str
    heading: str
    good: str
    bad: str
    warn: str


# fmt: off
THEMES = {
    "cyberpunk": Theme(
        back="#0b0b17", bar="#1e1e27", cursor="#261a78", plain="#d3d6ee", strong="#ffffff", dim="#9ea2c9",
        faint="#5b5f91", accent="#2ee6e6", heading="#ff5fc4", good="#62f59a", bad="#ff6b7d", warn="#ffd157",
    ),
    "light": Theme(
        back="#fbfaf6", bar="#ececec", cursor="#d9e0ff", plain="#26263a", strong="#000000", dim="#5a5c74",
        faint="#9191a6", accent="#00627d", heading="#a3116f", good="#0d672f", bad="#b3142c", warn="#7d5200",
    ),
    "high contrast": Theme(
        back="#000000", bar="#000000", cursor="#0000b8", plain="#ffffff", strong="#ffffff", dim="#dadada",
        faint="#b2b2b2", accent="#00ffff", heading="#ffff00", good="#5fff5f", bad="#ff9c9c", warn="#ffd700",
    ),
}
# fmt: on
NO_COLOUR = "no colour"
_BOLD = ("strong", "heading", "alert")


@cache
def style_of(theme: str, role: str) -> Style:
    """Beside the theme's inks there are `alert`, `caret` and `struck`."""
    ink, _, surface = role.partition("@")
    marks = Style(
        bold=ink in _BOLD or None, reverse=ink in ("alert", "caret") or None, strike=ink == "struck" or None
    )
    if theme == NO_COLOUR:
        return marks + Style(reverse=surface == "cursor" or None, dim=ink == "faint" or None)
    colours = THEMES[theme]
    ink = {"alert": "warn", "caret": "accent", "struck": "dim"}.get(ink, ink)
    return marks + Style(color=getattr(colours, ink), bgcolor=getattr(colours, surface or "back"))


@cache
def transition(theme: str, system: ColorSystem, before: str | None, after: str) -> str:
    """The shortest escape code from one role to the next. Most change only the ink."""
    new = style_of(theme, after)
    if before is not None:
        old = style_of(theme, before)
        if old == new:
            return ""
        if new.color and (old.bgcolor, old.without_color) == (new.bgcolor, new.without_color):
            return f"\x1b[{Strip.render_ansi(Style(color=new.color), system)}m"
    # A copy, as Textual keeps the first code made for a Style, whatever the colour depth of the next seat.
    return f"\x1b[0;{Strip.render_ansi(new.copy(), system)}m".replace(";m", "m")
