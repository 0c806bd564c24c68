"""Turning to another character or another seat's view, and leaving."""

from collections.abc import Callable
from functools import partial

from nullpoint_tui.table.overview import role
from nullpoint_tui.table.ports import Seat, seat_title
from nullpoint_tui.text import listing
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.sitting import Sitting


def character_menu(sitting: Sitting) -> None:
    characters = sorted(sitting.view.characters, key=lambda one: (one.retired, not sitting.controls(one)))
    choices = (
        choice(
            one.name,
            partial(sitting.choose, one.name),
            f"{role(one)} · {'retired' if one.retired else seat_title(one.seat)}".strip(" ·"),
        )
        for one in characters
    )
    sitting.menu("Character", choices, "No characters yet. Make one on screen 1.")


def seat_menu(sitting: Sitting, sit: Callable[[Seat], None]) -> None:
    players = (seat for seat in sitting.seats() if not seat.gm)
    choices = (choice(seat.title, partial(sit, seat._replace(borrowed=True))) for seat in players)
    sitting.menu("View the table as", choices, "No player has a seat yet. Invite one with i on screen 4.")


def confirm_quit(sitting: Sitting) -> None:
    """Everything is saved, so the only thing to ask about is cutting other people off."""
    host, hosting = sitting.desk.host, sitting.hosting
    connected = [seat.title for seat in sitting.seats() if hosting and hosting.is_connected(seat.name)]
    if host.remote or not connected:
        host.leave()
    else:
        sitting.menu(
            "Close the table?",
            [choice(f"Yes, and disconnect {listing(connected)}", host.leave), choice("No", lambda: None)],
        )
