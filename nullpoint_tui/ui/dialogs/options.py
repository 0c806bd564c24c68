"""A seat's own options."""

from collections.abc import Callable

from nullpoint_tui.ui.kit.desk import Desk
from nullpoint_tui.ui.kit.form import Form, Pick, same
from nullpoint_tui.ui.kit.themes import THEMES
from nullpoint_tui.ui.preferences import Preferences, load_preferences, save_preferences


def options_form(desk: Desk, seat_name: str, changed: Callable[[Preferences], None] = lambda _: None) -> Form:
    def keep(theme: str, animation: str) -> None:
        chosen = Preferences(theme, animation == "on")
        desk.theme = theme
        changed(chosen)
        save_preferences(seat_name, chosen)

    animation = "on" if load_preferences(seat_name).animation else "off"
    fields = [Pick("Theme", same(*THEMES), desk.theme), Pick("Dice animation", same("on", "off"), animation)]
    return Form("Options", fields, keep)
